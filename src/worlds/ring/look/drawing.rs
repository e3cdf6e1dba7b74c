//! The picture of the ring: a bar at each position, which close up is a stack of creatures, beside the band.

use super::{band::Band, layout::*, stacks::*, views::Palette, *};

pub const LAYERS: &[&str] = &["Wake inside the ring"];
const WAKE: usize = 0;

const BACKDROP: Rgba = Rgba::hex(0x050A11);
const SOIL: Rgba = Rgba::hex(0x3E7A66);
const DESERT: Rgba = Rgba::hex(0x4A4034);
const FAINT: Rgba = Rgba::hex(0x8494A6);
/// The width of a bar, in pixels, from which its things have shapes of their own.
const SHAPES_FROM: f32 = 6.0;

pub fn draw(world: &World, viewport: &Viewport, canvas: &mut Canvas) {
    let (stacks, palette, params) =
        (Stacks::new(world, viewport), Palette::new(world, viewport), world.resource::<Params>());
    let (layout, band) = (&stacks.layout, world.resource::<Band>());
    canvas.backdrop = BACKDROP;
    let painted = band.paint(layout, &palette);
    canvas.rasters.extend(viewport.shows(WAKE).then(|| band::wake(&painted, layout, viewport)).flatten());
    canvas.rasters.push(painted);
    label_band(band, layout, viewport, canvas);

    let mut painter =
        Painter { stacks: &stacks, energies: world.resource(), palette, viewport, sprites: &mut canvas.sprites };
    for position in stacks.positions_in(viewport.area) {
        painter.ground(position, if params.is_fertile(position) { SOIL } else { DESERT });
        painter.bar(position);
    }
    if viewport.gizmos {
        draw_gazes(&stacks, params, viewport, canvas);
    }
}

struct Painter<'a> {
    stacks: &'a Stacks<'a>,
    energies: &'a EnergyParams,
    palette: Palette<'a>,
    viewport: &'a Viewport,
    sprites: &'a mut Vec<Sprite>,
}

impl Painter<'_> {
    fn ground(&mut self, position: u32, colour: Rgba) {
        let Stacks { layout, width, .. } = self.stacks;
        let (heading, depth) = (layout.outward(position as f32), (0.12 * width).max(1.2 / self.viewport.scale));
        let radii = vec2(depth, 0.5 * width + 0.4 / self.viewport.scale);
        let at = heading * (layout.radius - depth);
        self.sprites.push(Sprite { at, radii, heading, shape: Shape::Block, colour });
    }

    fn bar(&mut self, position: u32) {
        let stack = self.stacks.at(position);
        // Of a pile, no more are drawn than there are pixels for.
        let skip = (stack.len() as f32 / (self.stacks.layout.headroom * self.viewport.scale)).ceil().max(1.0);
        for (thing, placement) in stack.step_by(skip as usize) {
            let (heading, colour) =
                (self.stacks.outward(thing, self.viewport), self.palette.thing(&self.stacks.things, thing));
            let radii = 0.5 * vec2(placement.height * skip, self.stacks.width);
            let block = Sprite { at: heading * placement.distance, radii, heading, shape: Shape::Block, colour };
            if !self.viewport.sees(block.at, radii.max_element()) {
                continue;
            }
            if self.stacks.width.min(placement.height) * self.viewport.scale >= SHAPES_FROM {
                self.portrait(thing, placement, block);
            } else {
                let colour = if matches!(thing, Occupant::Food(_)) { self.fade(thing, colour) } else { colour };
                self.sprites.push(Sprite { radii: radii + vec2(0.0, 0.15 / self.viewport.scale), colour, ..block });
            }
        }
    }

    /// How much a thing holds, from 0 to 1.
    fn fullness(&self, thing: Occupant) -> f32 {
        let things = &self.stacks.things;
        let (energy, full) = match thing {
            Occupant::Animal(row) => {
                let body = &things.bodies[row];
                (body.energy, self.energies.full * body.look.bulk())
            }
            Occupant::Food(row) => {
                let food = &things.foods[row];
                (food.energy, if food.is_plant() { self.energies.ripe } else { self.energies.flesh * food.look.bulk() })
            }
        };
        (energy as f32 / full.max(1) as f32).min(1.0)
    }

    fn fade(&self, food: Occupant, colour: Rgba) -> Rgba {
        BACKDROP.mix(colour, 0.35 + 0.6 * self.fullness(food))
    }

    /// A leaf, a husk, or an animal with an eye on the side that it faces.
    fn portrait(&mut self, thing: Occupant, placement: Placement, block: Sprite) {
        let (room, colour) = (0.5 * self.stacks.width.min(placement.height), block.colour);
        let row = match thing {
            Occupant::Animal(row) => row,
            Occupant::Food(row) => {
                let (shape, radii) = match self.stacks.things.foods[row].look.kind {
                    Appearance::PLANT => (Shape::Diamond, vec2(1.05, 0.75)),
                    _ => (Shape::Tile, vec2(0.55, 0.8)),
                };
                let radii = radii * room * (0.55 + 0.45 * self.fullness(thing));
                return self.sprites.push(Sprite { shape, radii, colour: self.fade(thing, colour), ..block });
            }
        };
        let body = &self.stacks.things.bodies[row];
        let (radius, ahead) =
            (room * (0.72 + 0.04 * f32::from(body.look.size)), block.heading.perp() * f32::from(body.facing));
        let tail = Sprite::new(Shape::Triangle, block.at - 0.75 * radius * ahead, 0.5 * radius, colour);
        let eye = block.at + (0.48 * ahead + 0.2 * block.heading) * radius;
        self.sprites.extend([
            Sprite::new(Shape::Glow, block.at, 2.2 * radius, colour.with_opacity(0.15 + 0.55 * self.fullness(thing))),
            Sprite { heading: ahead, ..tail },
            Sprite::new(Shape::Disc, block.at, radius, colour),
            Sprite::new(Shape::Disc, eye, 0.24 * radius, BACKDROP),
        ]);
    }
}

/// Frames and names the band, and marks the same positions on it and on the circle.
fn label_band(band: &Band, layout: &Layout, viewport: &Viewport, canvas: &mut Canvas) {
    let (Rect { min, max }, breadth, pixel) = (layout.band, band_breadth(layout.positions), 1.0 / viewport.scale);
    canvas.outlines.push(Outline::rectangle(layout.band, 1.0, FAINT.with_opacity(0.35)));
    let mut label = |at, text| canvas.labels.push(Label { at, text, colour: FAINT });
    label(vec2(layout.band.center().x, min.y - 14.0 * pixel), "position against time".into());
    label(vec2(max.x - 12.0 * pixel, max.y + 12.0 * pixel), "now".into());
    if let Some((tick, across)) = band.start().filter(|&(_, across)| across < 0.6) {
        label(vec2(min.x.lerp(max.x, across) + 30.0 * pixel, max.y + 12.0 * pixel), format!("tick {}", grouped(tick)));
    }
    for quarter in (0..4).take(layout.positions as usize / 2) {
        let (on_band, on_circle) = (breadth * quarter / 4, layout.positions * quarter / 4);
        label(vec2(min.x - 18.0 * pixel, min.y.lerp(max.y, (on_band as f32 + 0.5) / breadth as f32)), grouped(on_band));
        label(layout.outward(on_circle as f32) * (layout.radius - 24.0 * pixel), grouped(on_circle));
    }
    if breadth < layout.positions {
        canvas.outlines.push(arc(layout, 0.0, breadth as f32, layout.radius - 7.0 * pixel, 3.0, FAINT));
    }
}

fn arc(layout: &Layout, from: f32, to: f32, radius: f32, width: f32, colour: Rgba) -> Outline {
    let points = (0..=24u8).map(|step| layout.outward(from.lerp(to, f32::from(step) / 24.0)) * radius);
    Outline { points: points.collect(), closed: false, width, colour }
}

/// Underlines what the hovered and the selected animal can see, and more heavily what they can reach.
fn draw_gazes(stacks: &Stacks, params: &Params, viewport: &Viewport, canvas: &mut Canvas) {
    for id in [viewport.hovered, viewport.selected].into_iter().flatten() {
        let Some(Occupant::Animal(row)) = stacks.things.find(id) else { continue };
        let (body, layout) = (&stacks.things.bodies[row], &stacks.layout);
        let ahead = |positions: f32| body.position as f32 + f32::from(body.facing) * (positions - 0.5);
        let radius = layout.radius - (0.5 * stacks.width).max(6.0 / viewport.scale);
        for (depth, width) in [(RANGE, 1.5), (u32::from(params.reach) + 1, 4.0)] {
            let end = ahead(depth.min(layout.positions) as f32);
            canvas.outlines.push(arc(layout, ahead(0.0), end, radius, width, Rgba::WHITE.with_opacity(0.8)));
        }
    }
}
