//! The genome editor: a slider for each gene, and a portrait of the animal that they make.

use bevy::prelude::*;

use super::{Meadow, genes::Gene, genome::Genome, herd::Animals, params::Params, path::SPACING, statistics::Books};
use crate::sim::{Canvas, Clock, Ids, Lens, Model, Section, Sheet, Taxonomy, with_access};

pub fn edit(genome: &mut Genome, sheet: &mut dyn Sheet) {
    let genes: Vec<_> = Gene::of(genome.role).collect();
    for group in genes.chunk_by(|a, b| a.spec().group == b.spec().group) {
        sheet.section(&Section::Heading(group[0].spec().group.name()));
        for &gene in group {
            let (spec, mut value) = (gene.spec(), genome.get(gene));
            sheet.slider(spec.name, &mut value, spec.least..=spec.most);
            genome.set(gene, value);
        }
    }
}

/// Draws a grown animal alone in a bare meadow, so that it looks just as it would in a real one.
pub fn portrait(params: &Params, genome: Genome, canvas: &mut Canvas) -> Rect {
    const FIELD: Vec2 = Vec2::splat(600.0);
    /// Pixels to a unit, enough for every detail to be drawn.
    const CLOSE: f32 = 6.0;
    let mut app = App::empty();
    app.insert_resource(Params { width: FIELD.x, height: FIELD.y, ..params.clone() });
    app.insert_resource(Clock { tick: 0, seed: 0 }).init_resource::<Ids>().init_resource::<Taxonomy<Genome>>();
    Meadow::plugin(&mut app);
    let (world, head) = (app.world_mut(), FIELD / 2.0);
    with_access::<(Animals, Books)>(world, |(mut animals, mut books)| {
        let species = books.taxonomy.introduce(genome, &books.clock);
        animals.introduce(genome, species, head - Vec2::X, params.adult_age, 1.0, &mut books);
    });
    with_access::<Animals>(world, |mut animals| animals.carry(0, head));

    let size = genome.get(Gene::Size);
    let (ahead, behind) = (3.0 * size, (SPACING * genome.get(Gene::Length) + 3.5) * size);
    // Small animals do not fill the frame, so that a change of size shows.
    let width = (ahead + behind).max(84.0);
    let area = Rect::from_center_size(head + Vec2::X * (ahead - behind) / 2.0, vec2(width, 0.45 * width));
    Meadow::draw(world, &Lens { hidden_layers: u32::MAX, ..Lens::on(area, CLOSE) }, canvas);
    area
}
