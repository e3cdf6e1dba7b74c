//! Cells as brushes, events and the editor handle them.

use bevy::prelude::*;

use super::{
    Reservoir,
    cell::{Body, Diet, Phase, Slot, Table},
    editor,
    genome::{Command, GenePool},
    grid::{Direction, Occupant, Site},
    params::Params,
    pond::{self, Pond},
    spawning,
    tape::Tape,
};
use crate::sim::{Dice, Handling, Living, Sheet, SpeciesId, Treatment};

/// The genes that one dose of radiation mutates.
const DOSE: usize = 3;

impl Handling for Reservoir {
    const WEATHER: Option<[&'static str; 2]> =
        Some(["Every cell loses its minerals and nine tenths of its energy.", "Every cell is filled with energy."]);

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let Table { ids, bodies, .. } = Table::of(world);
        let cells = bodies.iter().enumerate().filter(|(_, body)| body.phase == Phase::Living);
        cells.map(|(row, body)| Living { id: ids[row], at: body.site.centre(), row })
    }

    fn genome(world: &World, cell: &Living) -> Tape {
        Tape(world.resource::<GenePool>().tape(Table::of(world).bodies[cell.row].genome).into())
    }

    fn species(world: &World, cell: &Living) -> Option<SpeciesId> {
        Some(Table::of(world).records[cell.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Tape, Vec2)>, dice: &mut Dice) {
        pond::edit(world, arrivals.len(), |pond| {
            for (Tape(genes), at) in arrivals {
                let Some(wanted) = pond.grid.site_at(at) else { continue };
                // In solid water it takes another's place, as a click does.
                let site = pond.room_near(wanted).unwrap_or(wanted);
                pond.make_room_at(site);
                let facing = spawning::level_facing(dice);
                let body = Body { site, facing, energy: (pond.params.max_energy + 1) / 2, ..default() };
                pond.introduce(body, &genes, likely_diet(&genes));
            }
        });
    }

    fn treat(world: &mut World, cells: &[Living], treatment: Treatment<&Tape>, dice: &mut Dice) {
        pond::edit(world, 0, |pond| {
            for slot in cells.iter().map(|cell| Slot(cell.row as u32)) {
                match treatment {
                    Treatment::Kill => pond.kill(slot),
                    Treatment::Remove => pond.remove(slot),
                    Treatment::Feed => pond.fill(slot),
                    Treatment::Irradiate => (0..DOSE).for_each(|_| pond.mutate(slot, dice)),
                    Treatment::Move(to) => pond.carry(slot, to),
                    Treatment::Rewrite(tape) => pond.rewrite(slot, tape),
                }
            }
        });
    }

    fn drought(world: &mut World, _: &mut Dice) {
        pond::edit(world, 0, |pond| {
            for body in pond.bodies.iter_mut().filter(|body| body.phase == Phase::Living) {
                pond.ledger.spent += i64::from(body.energy - body.energy / 10);
                (body.energy, body.minerals) = (body.energy / 10, 0);
            }
        });
    }

    fn bloom(world: &mut World, dice: &mut Dice) {
        Self::treat(world, &Self::living(world).collect::<Vec<_>>(), Treatment::Feed, dice);
    }

    fn edit_genome(params: &Params, tape: &mut Tape, cursor: &mut usize, sheet: &mut dyn Sheet) {
        editor::edit(params, &mut tape.0, cursor, sheet);
    }
}

/// A first colour for a cell that has never fed, which its own meals soon outweigh.
fn likely_diet(genes: &[u8]) -> Diet {
    let count = |command| genes.iter().filter(|&&gene| Command::of(gene) == command).count() as u32;
    Diet::from([Command::Photosynthesise, Command::UseMinerals, Command::Eat].map(count)).faded()
}

impl Pond<'_> {
    /// This site or one beside it, if any is free.
    fn room_near(&self, site: Site) -> Option<Site> {
        let around = (0..8).map(|eighths| self.grid.beside(site, Direction::UP.turned(eighths)));
        [site].into_iter().chain(around).find(|&site| self.grid.at(site) == Occupant::Nothing)
    }

    fn fill(&mut self, slot: Slot) {
        let gift = (self.params.max_energy - self.body(slot).energy).max(0);
        self.body(slot).energy += gift;
        self.ledger.introduced += i64::from(gift);
    }

    fn carry(&mut self, slot: Slot, to: Vec2) {
        let wanted = self.grid.site_at(to).filter(|&site| site != self.bodies[slot.index()].site);
        if let Some(site) = wanted.and_then(|site| self.room_near(site)) {
            self.relocate(slot, site);
        }
    }

    fn rewrite(&mut self, slot: Slot, tape: &Tape) {
        let (body, record) = (&mut self.bodies[slot.index()], &mut self.records[slot.index()]);
        self.genes.release(body.genome);
        (body.genome, body.counter) = (self.genes.add(&tape.0), 0);
        self.grid.put(body.site, slot, body.genome);
        self.taxonomy.leave(record.species);
        record.species = self.taxonomy.introduce(tape.clone(), &self.clock);
    }
}
