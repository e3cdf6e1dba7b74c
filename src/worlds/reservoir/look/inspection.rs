//! The card of a cell: its state, and its genome as a tape of named commands.

use super::{views::Palette, *};

const FACINGS: [&str; 8] = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

pub fn card(world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
    let (things, params, tick) = (Pieces::of(world), world.resource::<Params>(), world.resource::<Clock>().tick);
    let mut rows = Row::<Piece>::first(things.ids.len());
    let row = rows.find(|&row| things.ids[row] == id && things.bodies[row].phase != Phase::Vacant)?;
    let (body, diet, history) = (things.bodies[row], things.diets[row], things.histories[row]);
    let alive = body.phase == Phase::Living;
    let (title, brief, full) = if alive {
        let tape = commands::chips(world.resource::<TapeStore>().tape(body.genome), body.counter.into(), params);
        let Body { site: Site(x, y), facing, .. } = body;
        let [light, minerals, food] = diet.shares().map(|share| (share * 100.0).round());
        let mut facts = vec![
            Fact::new("Species", &world.resource::<Taxonomy<Tape>>().get(history.species).name),
            Fact::new("Energy", format!("{} of {}", grouped(body.energy), grouped(params.max_energy))),
            Fact::new("Age", format!("{} ticks", grouped(tick - history.born))),
        ];
        let brief = vec![Section::Facts(facts.clone()), tape.clone()];
        facts.extend([
            Fact::new("Minerals", format!("{} of {}", body.minerals, params.max_minerals)),
            Fact::new("Site", format!("{x}, {y}, facing {}", FACINGS[usize::from(facing.number())])),
            Fact::new("Fed on", format!("{light}% light, {minerals}% minerals, {food}% food")),
            Fact::new("Gave, less took", format!("{} energy", grouped(history.balance))),
        ]);
        (name(diet.shares()), brief, vec![Section::Facts(facts), Section::Heading("Genome"), tape])
    } else {
        let state = if body.phase == Phase::Pinned { "settled" } else { "sinks when it can" };
        let facts = vec![Section::Facts(vec![Fact::new("Energy", grouped(body.energy)), Fact::new("State", state)])];
        ("Organic matter", facts.clone(), facts)
    };
    let (colour, species) = (Palette::new(world, viewport).colour(row), alive.then_some(history.species));
    let (title, at) = (title.to_owned(), body.site.centre());
    Some(Inspection { id, species, title, colour, at, radius: 0.5, alive, brief, full })
}

/// What to call a cell, by what it has fed on.
fn name([light, minerals, food]: [f32; 3]) -> &'static str {
    if food >= 0.5 {
        "Eater"
    } else if light >= 0.8 {
        "Light feeder"
    } else if minerals >= 0.8 {
        "Mineral feeder"
    } else if light + minerals + food > 0.0 {
        "Mixed feeder"
    } else {
        "Unfed cell"
    }
}
