//! The card of a cell: its state, and its genome as a tape of named commands.

use bevy::prelude::*;

use super::{
    cell::{Phase, Slot, Table},
    genome::{Command, GenePool},
    grid::{Grid, Occupant},
    params::Params,
    tape::Tape,
    views::{self, Palette},
};
use crate::sim::{Card, Chip, Clock, Fact, Lens, OrganismId, Rgba, Section, Taxonomy, grouped};

pub const GENES_IN_A_ROW: usize = 8;
const FACINGS: [&str; 8] = ["up", "up right", "right", "down right", "down", "down left", "left", "up left"];

pub fn pick(world: &World, at: Vec2) -> Option<OrganismId> {
    let grid = world.resource::<Grid>();
    match grid.at(grid.site_at(at)?) {
        Occupant::Thing(slot) => Some(Table::of(world).ids[slot.index()]),
        _ => None,
    }
}

pub fn card(world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
    let (table, params, tick) = (Table::of(world), world.resource::<Params>(), world.resource::<Clock>().tick);
    let index = table.ids.iter().zip(table.bodies).position(|(&own, body)| own == id && body.phase != Phase::Vacant)?;
    let (body, diet, record) = (table.bodies[index], table.diets[index], table.records[index]);
    let alive = body.phase == Phase::Living;
    let (title, brief, full) = if alive {
        let tape = world.resource::<GenePool>().tape(body.genome).iter().enumerate();
        let chips = tape.map(|(place, &gene)| chip(place, gene, place == usize::from(body.counter), params)).collect();
        let tape = Section::Chips(GENES_IN_A_ROW, chips);
        let [light, minerals, food] = diet.shares().map(|share| (share * 100.0).round());
        let mut facts = vec![
            Fact::new("Species", &world.resource::<Taxonomy<Tape>>().get(record.species).name),
            Fact::new("Energy", format!("{} of {}", grouped(body.energy), grouped(params.max_energy))),
            Fact::new("Age", format!("{} ticks", grouped(tick - record.born))),
        ];
        let brief = vec![Section::Facts(facts.clone()), tape.clone()];
        facts.extend([
            Fact::new("Minerals", format!("{} of {}", body.minerals, params.max_minerals)),
            Fact::new(
                "Site",
                format!("{}, {}, facing {}", body.site.0, body.site.1, FACINGS[usize::from(body.facing.number())]),
            ),
            Fact::new("Fed on", format!("{light}% light, {minerals}% minerals, {food}% food")),
            Fact::new("Gave, less took", format!("{} energy", grouped(record.balance))),
        ]);
        (name(diet.shares()), brief, vec![Section::Facts(facts), Section::Heading("Genome"), tape])
    } else {
        let state = if body.phase == Phase::Pinned { "settled" } else { "sinks when it can" };
        let facts = vec![Section::Facts(vec![Fact::new("Energy", grouped(body.energy)), Fact::new("State", state)])];
        ("Organic matter", facts.clone(), facts)
    };
    let colour = Palette::new(world, lens).colour(Slot(index as u32));
    Some(Card {
        id,
        species: alive.then_some(record.species),
        title: title.to_owned(),
        colour,
        at: body.site.centre(),
        radius: 0.5,
        alive,
        brief,
        full,
    })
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

pub fn chip(place: usize, gene: u8, marked: bool, params: &Params) -> Chip {
    const MOTION: Rgba = Rgba::hex(0xF2C94C);
    const BRANCH: Rgba = Rgba::hex(0x9FB7D4);
    const INERT: Rgba = Rgba::hex(0x2A3A49);
    let command = Command::of(gene);
    let jump = (format!("+{gene}"), format!("jump ahead by {gene}"));
    let (text, help, colour) = match command {
        Command::Idle => ("idle", "do nothing", INERT),
        Command::Turn => ("turn", "turn by the next gene", MOTION),
        Command::Move => ("move", "step to the aimed site", MOTION),
        Command::Photosynthesise => ("sun", "photosynthesise", views::LIGHT),
        Command::UseMinerals => ("min", "turn minerals into energy", views::MINERALS),
        Command::Eat => ("eat", "eat what is at the aim", views::FOOD),
        Command::Bud => ("bud", "bud a child", Rgba::hex(0xF79AD3)),
        Command::Mutate => ("mut", "mutate one of its own genes", Rgba::hex(0xB98CFF)),
        Command::Share => ("give", "share energy with the cell at the aim", Rgba::hex(0x35E3D2)),
        Command::Touch => ("feel", "touch: branch on what is at the aim", BRANCH),
        Command::CompareEnergy => ("en?", "branch on its energy", BRANCH),
        Command::CompareDepth => ("dep?", "branch on its depth", BRANCH),
        Command::CompareLight => ("sun?", "branch on the light here", BRANCH),
        Command::CompareMinerals => ("min?", "branch on the minerals here", BRANCH),
        Command::CompareStore => ("sto?", "branch on the energy in its stored minerals", BRANCH),
        Command::Jump => (jump.0.as_str(), jump.1.as_str(), INERT),
    };
    let off = !matches!(command, Command::Idle | Command::Jump) && !command.acts(params);
    let note = if off { " (switched off)" } else { "" };
    let help = format!("Place {place}, gene {gene}: {help}{note}");
    Chip { text: text.to_owned(), help, colour: if off { INERT } else { colour }, marked }
}
