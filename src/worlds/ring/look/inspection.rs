//! The card of a thing. An animal's reads its tracts out in words.

use std::cmp::Reverse;

use super::{stacks::Stacks, views::Palette, *};
use crate::worlds::ring::rules::senses::{SenseList, vision::SIZES};

/// The hover tip shows no more than this many tracts of a sense.
const BRIEF_TRACTS: usize = 4;

pub fn card(world: &World, viewport: &Viewport, id: OrganismId) -> Option<Inspection> {
    let stacks = Stacks::new(world, viewport);
    let (things, thing) = (&stacks.things, stacks.things.find(id)?);
    let (_, placement) = stacks.at(things.position(thing)).find(|&(other, _)| other == thing)?;
    let (title, species, alive, [brief, full]) = match thing {
        Occupant::Animal(row) => {
            (title(things.bodies[row].look), things.records[row].species, true, describe_animal(world, things, row))
        }
        Occupant::Food(row) => {
            let food = &things.foods[row];
            let title = if food.is_plant() { "Plant" } else { "Corpse" };
            (title.to_owned(), None, food.is_plant(), [describe_food(food), describe_food(food)])
        }
    };
    let colour = Palette::new(world, viewport).thing(things, thing);
    let (at, radius) = (stacks.outward(thing, viewport) * placement.distance, 0.5 * stacks.width.max(placement.height));
    Some(Inspection { id, species, title, colour, at, radius, alive, brief, full })
}

fn title(look: Appearance) -> String {
    let mut title =
        format!("{} {}", SIZES[usize::from(look.size)], if look.eats_meat() { "meat eater" } else { "grazer" });
    title[..1].make_ascii_uppercase();
    title
}

fn rounded(energy: Energy) -> String {
    grouped(in_units(energy).round() as i64)
}

fn looks(Appearance { size, shape, kind }: Appearance) -> Fact {
    Fact::new("Looks", format!("size {size}, shape {shape}, type {kind}"))
}

fn describe_food(food: &Food) -> Vec<Section> {
    let (energy, position) = (Fact::new("Energy", rounded(food.energy)), Fact::new("Position", grouped(food.position)));
    vec![Section::Facts(vec![energy, looks(food.look), position])]
}

/// The brief and the full account of an animal.
fn describe_animal(world: &World, things: &Occupants, row: Row<Animal>) -> [Vec<Section>; 2] {
    let (body, mind, record) = (&things.bodies[row], &things.minds[row], &things.records[row]);
    let (taxonomy, full) =
        (world.resource::<Taxonomy<Genome>>(), world.resource::<EnergyParams>().full * body.look.bulk());
    let mut facts = vec![
        Fact::new("Species", record.species.map_or("none until it breeds", |species| &taxonomy.get(species).name)),
        Fact::new("Energy", format!("{} of {}", rounded(body.energy), rounded(full))),
        Fact::new("Age", format!("{} ticks", grouped(world.resource::<Clock>().tick - record.born))),
        looks(body.look),
    ];
    let mut brief = vec![Section::Facts(facts.clone())];
    let facing = if body.facing > 0 { "clockwise" } else { "anticlockwise" };
    facts.extend([
        Fact::new("Fed on", diet(body)),
        Fact::new("Generation", if record.generation > 0 { grouped(record.generation) } else { "a newcomer".into() }),
        Fact::new("Position", format!("{}, facing {facing}", grouped(body.position))),
    ]);
    facts.extend((body.showing > 0).then(|| Fact::new("Shows", format!("shape {}", body.shown))));
    let mut full = vec![Section::Facts(facts)];
    for (sense, tracts) in mind.brain.genome().senses.iter().enumerate() {
        let mut rules = reflexes(world, mind, sense, tracts);
        if !rules.is_empty() {
            full.extend([words::heading(sense), Section::Reflexes(rules.clone())]);
            // The last to act first, and then the strongest.
            rules.sort_by_key(|rule| !rule.marked);
            rules.truncate(BRIEF_TRACTS);
            brief.push(Section::Reflexes(rules));
        }
    }
    [brief, full]
}

fn diet(body: &Body) -> String {
    match body.eaten.map(|energy| rounded(energy.into())) {
        _ if body.eaten == [0; 2] => "nothing yet".to_owned(),
        [plants, meat] => format!("{plants} from plants, {meat} from meat"),
    }
}

/// The tracts of one sense, strongest first.
fn reflexes(world: &World, mind: &Mind, sense: usize, tracts: &[Tract]) -> Vec<Reflex> {
    let (senses, params) = (world.resource::<SenseList>(), world.resource::<Params>());
    let affinity =
        |index, tract: &Tract| if sense == VISION { mind.tables.vision.priority(index) } else { tract.affinity };
    let mut tracts: Vec<_> = (0..).zip(tracts).collect();
    tracts.sort_by_key(|&(index, tract)| Reverse(affinity(index, tract)));
    let rule = |(index, tract): (u8, &Tract)| {
        let mut reflex = words::reflex(*tract, &senses[sense], params, mind.acted[sense] == Some(index));
        if affinity(index, tract) != tract.affinity {
            reflex.strength = format!("{} (born {})", affinity(index, tract), tract.affinity);
        }
        reflex
    };
    tracts.into_iter().map(rule).collect()
}
