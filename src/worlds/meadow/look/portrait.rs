//! The portrait, in the genome editor, of the animal that some genes make.

use super::*;
use crate::worlds::meadow::{rules::arrivals::*, state};

/// Draws a grown animal alone in a bare meadow, so that it looks just as it would in a real one.
pub fn portrait(params: &Params, genome: Genome, canvas: &mut Canvas) -> Rect {
    const FIELD: Vec2 = Vec2::splat(600.0);
    /// Pixels to a unit, enough for every detail to be drawn.
    const CLOSE: f32 = 6.0;
    let mut app = App::empty();
    app.insert_resource(Params { width: FIELD.x, height: FIELD.y, ..params.clone() });
    app.insert_resource(Clock { tick: 0, seed: 0 }).init_resource::<Ids>().init_resource::<Taxonomy<Genome>>();
    state::plugin(&mut app);
    let (world, head) = (app.world_mut(), FIELD / 2.0);
    with_access::<Newcomers>(world, |mut newcomers| {
        let species = newcomers.animals.taxonomy.introduce(genome, &newcomers.clock);
        newcomers.add(Arrival::fed(genome, species, head - Vec2::X, params.adult_age, 1.0));
    });
    with_access::<Animals>(world, |mut animals| animals.carry(Row::new(0), head));

    let size = genome.get(Gene::Size);
    let (ahead, behind) = (3.0 * size, (SPACING * genome.get(Gene::Length) + 3.5) * size);
    // Small animals do not fill the frame, so that a change of size shows.
    let width = (ahead + behind).max(84.0);
    let area = Rect::from_center_size(head + Vec2::X * (ahead - behind) / 2.0, vec2(width, 0.45 * width));
    drawing::draw(world, &Viewport { hidden_layers: u32::MAX, ..Viewport::on(area, CLOSE) }, canvas);
    area
}
