//! The picture of the meadow, from the ground up. The further out, the less of each thing is drawn.

mod afar;
mod bodies;
mod chases;
mod gizmos;
mod ground;
mod litter;
mod shapes;

use self::bodies::Pose;
use super::{views::Palette, *};

pub const LAYERS: &[&str] = &["Ground", "Plants", "Pheromones", "Chases"];
const GROUND: usize = 0;
const PLANTS: usize = 1;
const PHEROMONES: usize = 2;
const CHASES: usize = 3;

/// No part of an animal is further than this from its head.
pub const LONGEST_BODY: f32 = 150.0;
const BACKDROP: Rgba = Rgba::hex(0x050A0A);

/// What every part of the picture draws from.
struct Scenery<'w> {
    world: &'w World,
    params: &'w Params,
    viewport: &'w Viewport,
    animals: AnimalColumns<'w>,
    palette: Palette<'w>,
    /// In ticks. It wraps round, so that it stays precise.
    time: f32,
    /// The width of a pixel in the world's units.
    pixel: f32,
}

pub fn draw(world: &World, viewport: &Viewport, canvas: &mut Canvas) {
    let (animals, palette) = (AnimalColumns::of(world), Palette::new(world, viewport));
    let time = (world.resource::<Clock>().tick % (1 << 16)) as f32 + viewport.blend;
    let scenery =
        Scenery { world, params: world.resource(), viewport, animals, palette, time, pixel: viewport.scale.recip() };
    canvas.backdrop = BACKDROP;
    ground::draw(&scenery, viewport.shows(GROUND), canvas);
    let most = if viewport.scale < bodies::DOTS_BELOW { afar::FROM } else { usize::MAX };
    let Some(mut rows) = animals_in(world, viewport.area.inflate(LONGEST_BODY), most) else {
        return canvas.rasters.push(afar::paint(&scenery, viewport.shows(GROUND)));
    };
    if viewport.shows(GROUND) {
        ground::dress(&scenery, &mut canvas.sprites);
    }
    if viewport.shows(PHEROMONES) {
        litter::draw_marks(&scenery, &mut canvas.sprites);
    }
    if viewport.shows(PLANTS) {
        litter::draw_plants(&scenery, &mut canvas.sprites);
    }
    litter::draw_carrion_and_eggs(&scenery, &mut canvas.sprites);

    if viewport.scale < bodies::DOTS_BELOW {
        canvas.sprites.extend(rows.iter().map(|&row| bodies::dot(&scenery, row)));
    } else {
        // Rows change places, and which of two animals is on top must not.
        rows.sort_unstable_by_key(|&row| (animals.vitals[row].role, animals.ids[row]));
        if viewport.shows(CHASES) {
            chases::draw_pursuits(&scenery, &rows, &mut canvas.sprites);
        }
        for &row in &rows {
            Pose::new(&scenery, row).draw(canvas);
        }
        if viewport.shows(CHASES) {
            chases::draw_strikes(&scenery, &mut canvas.sprites);
        }
    }
    gizmos::draw(&scenery, rows, canvas);
}

/// A close view of the place with the most animals, or of the middle if there are none.
pub fn busiest_area(world: &World) -> Rect {
    const SIZE: Vec2 = Vec2::new(880.0, 620.0);
    /// The view is so many cells each way.
    const CELLS: usize = 4;
    let (animals, field) = (AnimalColumns::of(world), world.resource::<Params>().field());
    if field.x <= 2.0 * SIZE.x && field.y <= 2.0 * SIZE.y {
        return Rect { min: Vec2::ZERO, max: field };
    }
    let cell = SIZE / CELLS as f32;
    let [columns, bands] = (field / cell).to_array().map(|cells| (cells as usize).max(CELLS));
    let mut bustle = vec![0; columns * bands];
    for row in animals.rows() {
        let [column, band] = (animals.positions[row].at / cell).to_array().map(|place| place as usize);
        bustle[band.min(bands - 1) * columns + column.min(columns - 1)] +=
            if animals.vitals[row].role == Some(Role::Predator) { 4 } else { 1 };
    }
    let corners = (0..=bands - CELLS).flat_map(|band| (0..=columns - CELLS).map(move |column| (column, band)));
    let score = |&(column, band): &(usize, usize)| {
        (band..band + CELLS).flat_map(|band| &bustle[band * columns + column..][..CELLS]).sum::<u32>()
    };
    let busiest = corners.max_by_key(score).filter(|corner| score(corner) > 0);
    let centre =
        busiest.map_or(field / 2.0, |(column, band)| Vec2::new(column as f32, band as f32) * cell + SIZE / 2.0);
    Rect::from_center_size(centre, SIZE)
}
