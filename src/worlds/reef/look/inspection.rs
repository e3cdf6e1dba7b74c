//! Finding what is under the pointer, and what there is to read about it.

use super::*;
use crate::worlds::reef::rules::sensing::activity_of;

/// In radii of the trunk: a circle that holds it, and the roots of its parts.
const BULK: f32 = 1.9;

/// The nearest animal within some pixels, or else a piece of meat.
pub fn pick(scenery: &Scenery, at: Vec2) -> Option<OrganismId> {
    const SLACK_IN_PIXELS: f32 = 7.0;
    let (animals, slack) = (scenery.animals, SLACK_IN_PIXELS / scenery.viewport.scale);
    let around = Rect::from_center_half_size(at, Vec2::splat(slack + 2.0 * BULK * radius_of(*SIZES.end())));
    // In shares of its own reach, so that a small animal can be picked out from over a large one.
    let gap = |row| (scenery.place(row).distance(at) / (BULK * animals.vitals[row].radius() + slack), animals.ids[row]);
    let nearest =
        animals.within(around).map(gap).filter(|(gap, _)| *gap < 1.0).min_by_key(|(gap, id)| (gap.to_bits(), *id));
    let meat = Meat::pieces(scenery.world).iter().filter(|piece| piece.at.distance(at) < 1.5 * MEAT_RADIUS);
    nearest.map(|(_, id)| id).or_else(|| meat.map(|piece| piece.id).min())
}

pub fn inspect(scenery: &Scenery, id: OrganismId) -> Option<Inspection> {
    let meat = || Meat::pieces(scenery.world).iter().find(|piece| piece.id == id).map(of_meat);
    scenery.animals.find(id).map(|row| of_animal(scenery, row)).or_else(meat)
}

fn of_meat(piece: &Piece) -> Inspection {
    let full = vec![Section::Facts(vec![
        Fact::new("Energy", format!("{:.1}", piece.energy.amount())),
        Fact::new("Left by", if piece.kill.is_some() { "a kill" } else { "a death with no killer" }),
    ])];
    let (Piece { id, at, .. }, title, brief) = (*piece, "Meat".into(), full.clone());
    Inspection {
        id,
        species: None,
        title,
        colour: colours::MEAT,
        at,
        radius: 1.5 * MEAT_RADIUS,
        alive: false,
        brief,
        full,
    }
}

fn of_animal(scenery: &Scenery, row: Row<Animal>) -> Inspection {
    let Scenery { animals, params, world, .. } = *scenery;
    let (genome, vitals, biography) = (&animals.genomes[row], &animals.vitals[row], &animals.biographies[row]);
    let way = if animals.is_true_hunter(row) { "true hunter" } else { animals.way_of_life(row).name() };
    let share = |name, share: f32| Fact::percent(name, Some(share.into()));
    let mut life = vec![
        Fact::new("Lives as", format!("a {way}")),
        Fact::new("Now", doing(scenery, row)),
        share("Energy", vitals.fullness(params)),
        share("Health", vitals.health),
        Fact::new("Age", format!("{} of {} ticks", grouped(vitals.age), grouped(params.life))),
    ];
    let parts = Section::Chips(2, parts(genome, params));
    let genes = [("size", genome.size), ("gut", genome.gut), ("gift", genome.gift)];
    let genes = genes.map(|(name, value)| format!("{name} {value:.2}")).join(", ");
    let brief = vec![Section::Facts([&life[..], &[Fact::new("Genes", &genes)]].concat()), parts.clone()];

    life.extend(genome.has(PartKind::Jaw).then(|| share("Stomach", vitals.satiety(params))));
    life.extend([Fact::new("Fed on", diet(vitals.diet)), Fact::new("Generation", grouped(biography.generation))]);
    let full = vec![
        Section::Facts(life),
        Section::Heading("Brain"),
        Section::Graph(brain::graph(genome, &activity_of(world, row))),
        Section::Heading("Body"),
        parts,
        Section::Facts([Fact::new("Genes", genes)].into_iter().chain(abilities(scenery, row)).collect()),
    ];
    Inspection {
        id: animals.ids[row],
        species: Some(biography.species),
        title: world.resource::<Taxonomy<Genome>>().get(biography.species).name.clone(),
        colour: scenery.palette.coat(row),
        at: scenery.place(row),
        radius: BULK * vitals.radius(),
        alive: true,
        brief,
        full,
    }
}

/// Each part in the colour that it is drawn in.
fn parts(genome: &Genome, params: &Params) -> Vec<Chip> {
    let chip = |part: &Part| Chip {
        text: format!("{} {:.1} at {}°", part.kind.name(), part.size, part.angle),
        help: format!(
            "Its size, and its angle from the nose. Upkeep for a trunk of 1: {:.4} a tick.",
            params.upkeep_of(part)
        ),
        colour: colours::of_part(part.kind).mix(colours::INK, 0.68),
        marked: false,
    };
    PartKind::VARIANTS.iter().flat_map(|&kind| genome.parts_of(kind)).map(chip).collect()
}

fn abilities(scenery: &Scenery, row: Row<Animal>) -> impl Iterator<Item = Fact> {
    let (body, trunk) = (&scenery.animals.bodies[row], scenery.animals.vitals[row].trunk);
    let stature = stature_of(trunk);
    [
        Some(Fact::percent("Grown", Some((trunk / scenery.animals.genomes[row].size).into()))),
        Some(Fact::new("Top speed", format!("{:.2} a tick", body.cruise * stature))),
        (body.jet > 0.0).then(|| Fact::new("Dash", format!("{:+.2} a tick", body.dash * stature))),
        Some(Fact::new("Turns", format!("{:.1}° a tick", (body.agility / stature).to_degrees()))),
        (body.sight > 0.0).then(|| Fact::new("Sees", format!("as far as {:.0}", body.sight * stature))),
        Some(Fact::new("Upkeep at rest", format!("{:.3} a tick", body.overhead + trunk * body.upkeep))),
    ]
    .into_iter()
    .flatten()
}

/// `80% algae, 20% light`
fn diet(diet: Diet) -> String {
    let eaten = diet
        .shares()
        .into_iter()
        .zip(Food::VARIANTS.iter().map(|food| food.name()))
        .filter(|(share, _)| *share >= 0.005);
    let words = Vec::from_iter(eaten.map(|(share, food)| format!("{:.0}% {food}", 100.0 * share)));
    if words.is_empty() { "nothing yet".into() } else { words.join(", ") }
}

fn doing(scenery: &Scenery, row: Row<Animal>) -> &'static str {
    let Scenery { animals, params, .. } = *scenery;
    let (vitals, body) = (&animals.vitals[row], &animals.bodies[row]);
    let is_still = animals.motions[row].speed.abs() < params.stillness;
    match () {
        _ if vitals.stunned > 0 => "stunned",
        _ if vitals.since_bite < 30 => "biting",
        _ if vitals.pain > 0.0 => "hurt",
        _ if body.jet > 0.0 && animals.minds[row].will.burst > 0.3 => "dashing",
        _ if vitals.satiety(params) >= 0.5 => "digesting",
        _ if is_still && body.frond > 0.0 => "basking",
        _ if is_still => "drifting",
        _ if body.jaw > 0.0 => "prowling",
        _ if body.filter > 0.0 => "grazing",
        _ => "swimming",
    }
}
