//! The picture of the arena: the floor as images, and the creatures as shapes or, from afar, as one more image.

use super::{
    views::{Colouring, Palette},
    *,
};
use crate::worlds::arena::rules::deaths::dose;

pub const LAYERS: &[&str] = &["Safe areas", "Pheromone", "The dead"];
const AREAS: usize = 0;
const PHEROMONE: usize = 1;
const THE_DEAD: usize = 2;

const BACKDROP: Rgba = Rgba::hex(0x06090F);
const FLOOR: Rgba = Rgba::hex(0x111826);
const RIM: Rgba = Rgba::hex(0x34425A);
const RADIATION: Rgba = Rgba::hex(0xFFB020);
/// Pixels to a site from which creatures are shapes, and from which they have a face.
const SHAPES_FROM: f32 = 3.0;
const DETAIL_FROM: f32 = 13.0;
/// What is faint is drawn no finer than this many pixels.
const FAINT_GRAIN: f32 = 2.0;

struct Painter<'w> {
    world: &'w World,
    viewport: &'w Viewport,
    params: &'w ActiveParams,
    grid: &'w Grid,
    size: Size,
    palette: Palette<'w>,
    /// The whole sites that the viewport sees.
    area: Rect,
}

pub fn draw(world: &World, viewport: &Viewport, canvas: &mut Canvas) {
    let (params, grid) = (world.resource::<ActiveParams>(), world.resource::<Grid>());
    let size = grid.size();
    canvas.backdrop = BACKDROP;
    let area = Rect { min: viewport.area.min.floor(), max: viewport.area.max.ceil() }.intersect(size.bounds());
    if area.is_empty() {
        return;
    }
    let painter = Painter { world, viewport, params, grid, size, palette: Palette::new(world, viewport), area };
    painter.draw_floor(canvas);
    painter.draw_pheromone(canvas);
    if grid.may_have_walls {
        canvas.rasters.push(painter.raster(1.0, false, |site| painter.wall_colour(site)));
    }
    painter.draw_creatures(canvas);
    canvas.outlines.push(Outline::rectangle(size.bounds(), 1.5, RIM));
    if viewport.gizmos || params.challenge == Challenge::Sequence {
        for (centre, nth) in grid.centres.iter().zip(1..) {
            let label = |site| Label { at: size.in_picture(site), text: format!("{nth}"), colour: Rgba::WHITE };
            canvas.labels.extend(size.site(*centre).map(label));
        }
    }
}

/// Where a creature is drawn, part of the way through its last step.
#[inline]
pub fn place(body: &Body, size: Size, viewport: &Viewport) -> Vec2 {
    size.in_picture(body.site) - body.intent.step.map_or(Vec2::ZERO, on_screen) * (1.0 - viewport.blend)
}

#[inline]
fn on_screen(heading: Heading) -> Vec2 {
    heading.step().as_vec2() * Vec2::new(1.0, -1.0)
}

impl Painter<'_> {
    /// An image with a pixel for each site in sight, or fewer if the screen has fewer.
    /// Each of its pixels covers at least `grain` of the screen's.
    fn raster(&self, grain: f32, smooth: bool, colour: impl Fn(Site) -> Rgba + Sync) -> Raster {
        let (pixels, top) =
            ((self.area.size() * (self.viewport.scale / grain).min(1.0)).ceil().as_uvec2(), self.size.height - 1);
        let last = self.area.max.as_ivec2() - 1;
        Raster::paint(self.area, pixels, smooth, |at| {
            let point = at.as_ivec2().min(last);
            colour(Site(point.x as u16, (top - point.y) as u16))
        })
    }

    fn sites_in_sight(&self) -> impl Iterator<Item = Site> + use<> {
        self.size.sites_in(IRect::from_corners(self.size.under(self.area.min - 1.0), self.size.under(self.area.max)))
    }

    fn draw_floor(&self, canvas: &mut Canvas) {
        if !self.viewport.shows(AREAS) {
            return canvas.rasters.push(Raster::paint(self.area, UVec2::ONE, false, |_| FLOOR));
        }
        let (judge, challenge) = (&self.palette.judge, self.params.challenge);
        let last_step = self.world.resource::<Round>().step.saturating_sub(1);
        canvas.rasters.push(self.raster(FAINT_GRAIN, false, |site| {
            let ground = judge.safety(site).map_or(FLOOR, |score| FLOOR.mix(views::SAFE, 0.09 + 0.09 * score));
            let ground = if judge.is_ruled_out(site) { ground.mix(views::DOOMED, 0.12) } else { ground };
            match challenge {
                Challenge::Radioactive => ground.mix(RADIATION, 0.7 * dose(self.params, last_step, site).sqrt()),
                Challenge::Altruism if judge.ground(Challenge::NorthEastCircle, site).is_some() => {
                    ground.mix(views::DOOMED, 0.18)
                }
                _ => ground,
            }
        }));
        if self.viewport.scale >= SHAPES_FROM {
            self.draw_rims(&mut canvas.sprites);
        }
    }

    /// A line wherever a safe site meets one that is not.
    fn draw_rims(&self, sprites: &mut Vec<Sprite>) {
        let is_safe = |site| self.palette.judge.safety(site).is_some();
        let (half_width, colour) = (0.75 / self.viewport.scale, FLOOR.mix(views::SAFE, 0.75));
        for site in self.sites_in_sight().filter(|&site| is_safe(site)) {
            for way in [0, 2, 4, 6].map(Heading::numbered) {
                if self.size.site(site.point() + way.step()).is_some_and(|next| !is_safe(next)) {
                    let (heading, radii) = (on_screen(way), Vec2::new(half_width, 0.5 + half_width));
                    let at = self.size.in_picture(site) + heading / 2.0;
                    sprites.push(Sprite { at, radii, heading, shape: Shape::Block, colour });
                }
            }
        }
    }

    fn draw_pheromone(&self, canvas: &mut Canvas) {
        let field = &self.world.resource::<Pheromone>().field;
        // The root brings out faint traces.
        let amount = |site| (f32::from(field.at(site)) / 255.0).sqrt();
        if self.palette.colouring == Colouring::Pheromone {
            let colour = |amount| Rgba::on_scale(views::SCENTS, amount).with_opacity((4.0 * amount).min(0.9));
            canvas.rasters.push(self.raster(1.0, true, |site| colour(amount(site))));
        } else if self.viewport.shows(PHEROMONE) {
            canvas.rasters.push(self.raster(FAINT_GRAIN, true, |site| views::SCENT.with_opacity(0.12 * amount(site))));
        }
    }

    /// A wall is lighter where it is open to the north, and darker to the south, so that it stands up.
    fn wall_colour(&self, site: Site) -> Rgba {
        let is_open = |way: IVec2| self.size.site(site.point() + way).is_some_and(|next| !self.grid.is_wall(next));
        match self.grid.is_wall(site) {
            false => Rgba::CLEAR,
            true if is_open(IVec2::Y) => views::WALL,
            true if is_open(IVec2::NEG_Y) => views::WALL.mix(FLOOR, 0.55),
            true => views::WALL.mix(FLOOR, 0.3),
        }
    }

    fn draw_creatures(&self, canvas: &mut Canvas) {
        let Self { grid, viewport, palette, .. } = self;
        if viewport.scale < SHAPES_FROM {
            let colour = |site| grid.occupant(site).map_or(Rgba::CLEAR, |row| palette.colour(row));
            return canvas.rasters.push(self.raster(1.0, false, colour));
        }
        let bodies = palette.judge.creatures.bodies;
        if viewport.shows(THE_DEAD) && self.world.resource::<Totals>().living() < bodies.len() {
            let graves = bodies.iter().filter(|body| !body.alive).map(|body| self.size.in_picture(body.site));
            let mark = |at| Sprite::new(Shape::Diamond, at, 0.3, views::DEAD);
            canvas.sprites.extend(graves.filter(|&at| viewport.sees(at, 0.5)).map(mark));
        }
        for row in self.sites_in_sight().filter_map(|site| grid.occupant(site)) {
            self.draw_creature(&bodies[row], palette.colour(row), &mut canvas.sprites);
        }
    }

    fn draw_creature(&self, body: &Body, colour: Rgba, sprites: &mut Vec<Sprite>) {
        let (at, heading) = (place(body, self.size, self.viewport), on_screen(body.heading).normalize());
        if body.intent.kills {
            let spike = Sprite::new(Shape::Triangle, at + heading * 0.6, 0.35, views::DOOMED);
            sprites.push(Sprite { heading, ..spike });
        }
        sprites.push(Sprite::new(Shape::Disc, at, 0.47, colour));
        if self.viewport.scale >= DETAIL_FROM {
            for eye in [-0.17, 0.17].map(|side| at + heading * 0.2 + heading.perp() * side) {
                sprites.push(Sprite::new(Shape::Disc, eye, 0.13, Rgba::WHITE));
                sprites.push(Sprite::new(Shape::Disc, eye + heading * 0.04, 0.07, BACKDROP));
            }
        }
        if self.viewport.gizmos {
            let radii = Vec2::new(0.5, 0.08);
            sprites.push(Sprite { at: at + heading * 0.8, radii, heading, shape: Shape::Block, colour });
        }
    }
}
