//! The water: dark or sunlit, with light playing on clouds of algae, and close up the specks that they are made of.

use super::{
    ripples::{MESH, Ripples, swing},
    *,
};

const DIM: Vec3 = vec3(4.0, 16.0, 38.0);
const SUNLIT: Vec3 = vec3(6.0, 58.0, 96.0);
const DIM_ALGAE: Vec3 = vec3(8.0, 56.0, 58.0);
const SUNLIT_ALGAE: Vec3 = vec3(24.0, 108.0, 76.0);
const SUNBEAM: Vec3 = vec3(62.0, 92.0, 80.0);
const SPECK: Rgba = Rgba::hex(0x9CF0A0);
/// Past so many ticks to a frame, the water holds still, or it would only flicker.
const BRISKEST: f32 = 24.0;

pub fn draw(scenery: &Scenery, is_rippling: bool, canvas: &mut Canvas) {
    let Scenery { params, viewport, .. } = scenery;
    let water = Water {
        field: params.bounds(),
        plots: scenery.world.resource(),
        // Grazed water holds a small share of the most, and its differences are what matters.
        half_thick: 0.17 * params.full_algae,
        time: if is_rippling && viewport.ticks_per_frame <= BRISKEST { scenery.time } else { 0.0 },
        brightness: if scenery.palette.is_natural() { 1.0 } else { 0.4 },
    };
    let seen = viewport.area.intersect(water.field);
    if !seen.is_empty() {
        canvas.rasters.push(water.paint(seen, viewport.scale));
        water.scatter_specks(seen, viewport.scale, &mut canvas.sprites);
    }
}

struct Water<'w> {
    field: Rect,
    plots: &'w Plots,
    /// The algae in a plot that look half as thick as any can.
    half_thick: f32,
    /// In ticks.
    time: f32,
    /// From 0 to 1: less where the animals' colours have to stand out.
    brightness: f32,
}

impl Water<'_> {
    /// The light and the thickness of algae at a place, blended from the nine nearest plots so that none shows.
    #[inline]
    fn at(&self, place: Vec2) -> (f32, f32) {
        let (Plots { columns, rows, light, algae, .. }, place) = (self.plots, place / PLOT);
        let nearest = |along: f32, count: usize| {
            let (plot, part) = ((along as usize).min(count - 1), along - along as i32 as f32);
            let (before, after) = (0.5 * (1.0 - part) * (1.0 - part), 0.5 * part * part);
            [(plot.saturating_sub(1), before), (plot, 1.0 - before - after), ((plot + 1).min(count - 1), after)]
        };
        let (across, mut sum) = (nearest(place.x, *columns), Vec2::ZERO);
        for (row, down) in nearest(place.y, *rows) {
            for (column, weight) in across {
                let plot = row * columns + column;
                sum += vec2(light[plot], algae[plot].amount()) * (weight * down);
            }
        }
        (sum.x, 1.25 * sum.y / (sum.y + self.half_thick))
    }

    fn paint(&self, seen: Rect, scale: f32) -> Raster {
        /// The width of the image's pixels on screen, at the least.
        const GRAIN: f32 = 4.0;
        // The image's pixels divide the field evenly, so that the pattern holds still while the view moves.
        let wanted = ops::exp2((2.0 * ops::log2((GRAIN / scale).max(1.0))).ceil() / 2.0);
        let grain = self.field.size() / (self.field.size() / wanted).ceil();
        let (min, max) = ((seen.min / grain - 1.0).floor() * grain, (seen.max / grain + 1.0).ceil() * grain);
        let area = Rect { min, max }.intersect(self.field);
        // Patterns that are too fine for the image fade to their means.
        let (ripples, clarity) = (Ripples::at(self.time), ramp(MESH * scale, 10.0, 50.0));
        Raster::paint(area, (area.size() / grain).round().as_uvec2().max(UVec2::ONE), true, |at| {
            let (light, algae) = self.at(at);
            let (net, cloud) = if clarity > 0.0 { ripples.sample(at) } else { (0.0, 0.0) };
            let (net, cloud) = (0.08.lerp(net, clarity), 0.5.lerp(cloud, clarity));
            let thickness = (algae * (0.45 + 1.1 * cloud)).min(1.15);
            let water = DIM.lerp(SUNLIT, light).lerp(DIM_ALGAE.lerp(SUNLIT_ALGAE, light), thickness * thickness);
            let colour = DIM.lerp(water + SUNBEAM * net * (0.06 + light), self.brightness);
            Rgba([colour.x as u8, colour.y as u8, colour.z as u8, 255])
        })
    }

    /// Each speck shows while the algae round it are thick enough, so a grazer clears a path through them.
    fn scatter_specks(&self, seen: Rect, scale: f32, sprites: &mut Vec<Sprite>) {
        const SPACING: f32 = 7.0;
        let presence = ramp(scale, 1.2, 2.4) * self.brightness;
        if presence == 0.0 {
            return;
        }
        let IRect { min, max } = Rect { min: seen.min / SPACING - 1.0, max: seen.max / SPACING + 1.0 }.as_irect();
        for cell in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| ivec2(x, y))) {
            let [x, y, need, size] = quirks_at(cell);
            let drift = vec2(swing(self.time / 470.0 + 5.0 * y), swing(self.time / 590.0 + 5.0 * x));
            let at = (cell.as_vec2() + vec2(x, y)) * SPACING + 1.8 * drift;
            if !self.field.contains(at) {
                continue;
            }
            let (light, algae) = self.at(at);
            let shown = presence * ramp(algae * algae - need, 0.0, 0.15);
            if shown > 0.0 {
                let colour =
                    SPECK.with_opacity(shown * (0.3 + 0.3 * light) * (0.6 + 0.4 * drift.x * drift.y + 0.4 * x));
                sprites.push(Sprite::new(Shape::Disc, at, 0.25 + 0.5 * size * size, colour));
            }
        }
    }
}
