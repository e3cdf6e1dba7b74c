//! The Muller plot: species stacked over time, each growing out of its parent.

use bevy_egui::egui::{self, Color32, FontId, Rect, RichText, pos2, vec2};

use super::{Cached, Stage, axis, species, theme};
use crate::{
    basics::SpeciesId,
    history::{Flow, Span, summed},
    view::Rgba,
};

pub const MOST_SPECIES: usize = 100;
/// Pixels are averaged over this many slices of time, which smooths steep edges.
const SLICES: usize = 2;
/// The colour of species that are too rare to show, and have no ancestor that is shown.
const OTHERS: Rgba = Rgba::hex(0x33475A);
const NAME_SIZE: f32 = 11.5;

#[derive(Default)]
pub struct Muller {
    /// Whether the stack is as tall as the population, and not always the full height.
    in_numbers: bool,
    painting: Cached<(Span, [usize; 2], bool, Option<SpeciesId>), Painting>,
}

/// The stack at one time, from the top: each band's branch, and its top and bottom as shares of the height.
type Stack = Vec<(Option<usize>, f32, f32)>;

struct Painting {
    flow: Flow,
    /// One for each column of pixels.
    stacks: Vec<Stack>,
    texture: egui::TextureHandle,
    /// Each name that fits its band, and its centre as a share of the picture.
    names: Vec<(usize, String, egui::Vec2)>,
}

impl Muller {
    pub fn show(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.in_numbers, false, RichText::new("Shares").small());
            ui.selectable_value(&mut self.in_numbers, true, RichText::new("Numbers").small());
            stage
                .axis
                .show_help(ui, "Each band is a species, growing out of its parent. Click one; scroll to zoom in time.");
        });
        let (history, span, chosen) = (stage.history(), stage.span(), *stage.chosen);
        let plot = axis::plain("muller").show_axes([true, false]).show_grid(false);
        let area = stage.axis.show(ui, history, plot, (0.0..=1.0, 0.0), |_| {});
        let frame = *area.transform.frame();
        let size = (frame.size() * ui.pixels_per_point()).clamp(vec2(1.0, 1.0), vec2(2048.0, 1024.0));
        let size = [size.x as usize, size.y as usize];
        let painting = self.painting.get(stage.survey, (span.clone(), size, self.in_numbers, chosen), || {
            let flow = history.flow(&span, MOST_SPECIES, chosen, frame.width() as usize / 3);
            Painting::new(ui, flow, &span, (size, frame.size()), self.in_numbers, chosen)
        });
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        area.painter.image(painting.texture.id(), frame, whole, Color32::WHITE);
        for (branch, name, at) in &painting.names {
            let is_dimmed = chosen.is_some_and(|chosen| chosen != painting.flow.branches[*branch].record.id);
            let ink = if is_dimmed { theme::TEXT.gamma_multiply(0.7) } else { theme::WELL };
            area.painter.text(
                frame.lerp_inside(*at),
                egui::Align2::CENTER_CENTER,
                name,
                FontId::proportional(NAME_SIZE),
                ink,
            );
        }
        stage.axis.show_marks(history, &area);

        let Some(pointer) = area.pointer else { return };
        let at = (pointer - frame.min) / frame.size();
        let record = painting.branch_at(at).map(|branch| &painting.flow.branches[branch].record);
        area.painter.vline(pointer.x, frame.y_range(), (1.0, Color32::from_white_alpha(90)));
        area.tip(|ui| {
            ui.label(theme::note(axis::when(history, area.tick_at(pointer))));
            if let Some(record) = record {
                species::show_brief(ui, record);
                ui.label(format!("{:.0}% of all then, with its rare descendants", 100.0 * painting.share_at(at)));
            }
        });
        if area.response.clicked() {
            stage.choose(record.map(|record| record.id));
        }
    }
}

impl Painting {
    fn new(
        ui: &egui::Ui,
        flow: Flow,
        span: &Span,
        ([width, height], points): ([usize; 2], egui::Vec2),
        in_numbers: bool,
        chosen: Option<SpeciesId>,
    ) -> Self {
        let slices = stacks(&flow, span, width * SLICES, in_numbers);
        let chosen = chosen.filter(|&id| flow.branches.iter().any(|branch| branch.record.id == id));
        let colour = |branch: Option<usize>| {
            let record = branch.map(|branch| &flow.branches[branch].record);
            let colour = record.map_or(OTHERS, |record| record.colour());
            let is_dimmed = chosen.is_some() && chosen != record.map(|record| record.id);
            if is_dimmed { colour.mix(Rgba::hex(0x0E1822), 0.68) } else { colour }
        };
        let mut image = egui::ColorImage::filled([width, height], Color32::TRANSPARENT);
        let mut column = vec![[0.0; 4]; height];
        for (x, slices) in slices.chunks(SLICES).enumerate() {
            column.fill([0.0; 4]);
            slices.iter().for_each(|stack| paint(&mut column, stack, colour));
            for (pixel, sum) in image.pixels[x..].iter_mut().step_by(width).zip(&column) {
                let [red, green, blue, opacity] = sum.map(|channel| (channel / SLICES as f32 + 0.5) as u8);
                *pixel = Color32::from_rgba_premultiplied(red, green, blue, opacity);
            }
        }
        let texture = ui.ctx().load_texture("muller", image, egui::TextureOptions::LINEAR);
        let mut painting =
            Self { flow, stacks: slices.into_iter().step_by(SLICES).collect(), texture, names: Vec::new() };
        painting.place_names(ui, points);
        painting
    }

    fn stack_at(&self, at: egui::Vec2) -> &[(Option<usize>, f32, f32)] {
        let column = (0.0..1.0).contains(&at.x).then_some((at.x * self.stacks.len() as f32) as usize);
        column.and_then(|column| self.stacks.get(column)).map_or(&[], Vec::as_slice)
    }

    fn branch_at(&self, at: egui::Vec2) -> Option<usize> {
        self.stack_at(at).iter().find(|(_, top, bottom)| (*top..*bottom).contains(&at.y))?.0
    }

    fn share_at(&self, at: egui::Vec2) -> f32 {
        let (branch, bands) = (self.branch_at(at), self.stack_at(at).iter());
        let own: f32 = bands.clone().filter(|band| band.0 == branch).map(|band| band.2 - band.1).sum();
        own / bands.map(|band| band.2 - band.1).sum::<f32>()
    }

    /// Names each band at the thickest place where its name, or the end of its name, fits.
    fn place_names(&mut self, ui: &egui::Ui, points: egui::Vec2) {
        let mut places = Vec::new();
        for (x, stack) in self.stacks.iter().enumerate().step_by(6) {
            let thick = stack.iter().filter(|(_, top, bottom)| (bottom - top) * points.y > NAME_SIZE);
            let x = x as f32 / self.stacks.len() as f32;
            places.extend(
                thick.filter_map(|&(branch, top, bottom)| Some((bottom - top, branch?, vec2(x, (top + bottom) / 2.0)))),
            );
        }
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (labels, mut is_named) = (self.flow.labels(), vec![false; self.flow.branches.len()]);
        for words_left_out in [0, 1] {
            for &(_, branch, at) in &places {
                if is_named[branch] {
                    continue;
                }
                let name = labels[branch].splitn(words_left_out + 1, ' ').last().unwrap_or_default();
                let text = ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(NAME_SIZE), theme::WELL);
                let reach = vec2(text.size().x / 2.0 + 2.0, 0.35 * NAME_SIZE) / points;
                let is_inside =
                    |x: f32| [-1.0, 1.0].iter().all(|&y| self.branch_at(at + reach * vec2(x, y)) == Some(branch));
                if [-1.0, -0.5, 0.5, 1.0].into_iter().all(is_inside) {
                    self.names.push((branch, name.to_owned(), at));
                    is_named[branch] = true;
                }
            }
        }
    }
}

/// The stack at so many evenly spaced times.
fn stacks(flow: &Flow, span: &Span, count: usize, in_numbers: bool) -> Vec<Stack> {
    let strips = flow.strips();
    let mut places = vec![Vec::new(); flow.branches.len()];
    strips.iter().enumerate().for_each(|(place, &branch)| places[branch].push(place));
    let most = flow.columns.iter().fold(1.0, |most, column| column.population.max(most)) * 1.04;
    let stack = |slice: usize| {
        let tick = egui::lerp(span.clone(), (slice as f64 + 0.5) / count as f64);
        let next = flow.columns.partition_point(|column| column.tick < tick);
        let (before, after) =
            (flow.columns.get(next.saturating_sub(1))?, flow.columns.get(next).or(flow.columns.last())?);
        let along = ((tick - before.tick) / (after.tick - before.tick).max(1.0)).clamp(0.0, 1.0) as f32;
        let (mut sizes, mut total) = (Vec::new(), 0.0);
        for (column, weight) in [(before, 1.0 - along), (after, along)] {
            let scale = weight / if in_numbers { most } else { column.population.max(1.0) };
            total += scale * column.population;
            for &(branch, size) in &column.sizes {
                sizes.extend(places[branch].iter().map(|&place| (place, scale * size / 2.0)));
            }
        }
        let others = total - sizes.iter().map(|size| size.1).sum::<f32>();
        let bands = summed(sizes).into_iter().map(|(place, size)| (Some(strips[place]), size));
        let (mut stack, mut top) = (Stack::new(), (1.0 - total) / 2.0);
        for (branch, size) in bands.chain([(None, others)]).filter(|band| band.1 > 1e-5) {
            match stack.last_mut() {
                Some(last) if last.0 == branch => last.2 += size,
                _ => stack.push((branch, top, top + size)),
            }
            top += size;
        }
        Some(stack)
    };
    (0..count).map(|slice| stack(slice).unwrap_or_default()).collect()
}

/// Adds a stack to a column of pixels. A shadow along its foot sets a band off from a neighbour of like colour.
fn paint(column: &mut [[f32; 4]], stack: &Stack, colour: impl Fn(Option<usize>) -> Rgba) {
    let height = column.len() as f32;
    for &(branch, top, bottom) in stack {
        let (top, bottom, [red, green, blue, opacity]) =
            (top * height, bottom * height, colour(branch).0.map(f32::from));
        let edge = 0.3 * ((bottom - top) / 6.0).min(1.0);
        for (y, pixel) in column.iter_mut().enumerate().take(bottom.ceil() as usize).skip(top as usize) {
            let y = y as f32;
            let cover = bottom.min(y + 1.0) - top.max(y);
            let shadow = edge * (bottom.min(y + 1.0) - (bottom - 1.0).max(top).max(y)).max(0.0);
            let light = (cover - shadow) * (1.0 - 0.14 * y / height);
            *pixel =
                [pixel[0] + red * light, pixel[1] + green * light, pixel[2] + blue * light, pixel[3] + opacity * cover];
        }
    }
}
