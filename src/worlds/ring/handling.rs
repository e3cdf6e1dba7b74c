//! Animals as brushes, events and the editor handle them.

use std::{cmp::Reverse, sync::Arc};

use bevy::prelude::*;
use rand::RngExt;

use super::{
    Ring,
    brain::Brain,
    editor,
    genome::Genome,
    habitat::{self, Habitat},
    layout::Layout,
    mutation, packing,
    params::Params,
    things::{Mind, Things},
};
use crate::sim::{Dice, Handling, Living, Sheet, SpeciesId, Treatment, limits::MAX_THINGS};

/// The mutations that one dose of radiation makes.
const DOSE: usize = 3;

impl Handling for Ring {
    const WEATHER: Option<[&'static str; 2]> =
        Some(["Nine plants in ten wither.", "Grown plants spring up all round the ring."]);

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let (things @ Things { ids, bodies, .. }, layout) = (Things::of(world), Layout::of(world));
        things.animals().map(move |row| Living { id: ids[row], at: place(&layout, bodies[row].position), row })
    }

    fn genome(world: &World, animal: &Living) -> Genome {
        Things::of(world).minds[animal.row].brain.genome()
    }

    fn species(world: &World, animal: &Living) -> Option<SpeciesId> {
        Things::of(world).records[animal.row].species
    }

    fn pack(genome: &Genome) -> Vec<u8> {
        packing::write(genome).expect("the parts of a checked genome fit their bits")
    }

    fn unpack(bytes: &[u8]) -> Result<Genome, String> {
        packing::read(bytes).map_err(|error| error.to_string())
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, dice: &mut Dice) {
        let layout = Layout::of(world);
        habitat::edit(world, |habitat| {
            for (genome, at) in arrivals {
                let (brain, energy) = (Brain::new(&genome, habitat.params), habitat.tariff.full * genome.look.bulk());
                let species = habitat.taxonomy.introduce(genome, &habitat.clock);
                habitat.introduce(Arc::new(brain), Some(species), layout.position_at(at), energy, dice);
            }
        });
    }

    fn treat(world: &mut World, animals: &[Living], treatment: Treatment<&Genome>, dice: &mut Dice) {
        let (layout, mut rows) = (Layout::of(world), animals.iter().map(|animal| animal.row).collect::<Vec<_>>());
        if matches!(treatment, Treatment::Kill | Treatment::Remove) {
            // The last animal takes over the row of one that dies.
            rows.sort_unstable_by_key(|&row| Reverse(row));
        }
        habitat::edit(world, |habitat| {
            for row in rows {
                match treatment {
                    Treatment::Kill => habitat.die(row),
                    Treatment::Remove => {
                        habitat.ledger.spent += std::mem::take(&mut habitat.records[row].flesh);
                        habitat.die(row);
                    }
                    Treatment::Feed => {
                        let body = &mut habitat.bodies[row];
                        let gift = (habitat.tariff.full * body.look.bulk() - body.energy).max(0);
                        body.energy += gift;
                        habitat.ledger.introduced += gift;
                    }
                    Treatment::Irradiate => {
                        let mut genome = habitat.minds[row].brain.genome();
                        (0..DOSE).for_each(|_| mutation::mutate(&mut genome, habitat.params, habitat.organs, dice));
                        habitat.express(row, &genome);
                    }
                    Treatment::Move(to) => {
                        (habitat.bodies[row].position, habitat.bodies[row].stepped) = (layout.position_at(to), 0);
                    }
                    Treatment::Rewrite(genome) => {
                        let species = habitat.taxonomy.introduce(genome.clone(), &habitat.clock);
                        if let Some(left) = habitat.records[row].species.replace(species) {
                            habitat.taxonomy.leave(left);
                        }
                        habitat.express(row, genome);
                    }
                }
            }
        });
    }

    fn drought(world: &mut World, dice: &mut Dice) {
        habitat::edit(world, |habitat| {
            let mut rows: Vec<_> = (0..habitat.census.foods).filter(|&row| habitat.foods[row].is_plant()).collect();
            rows.sort_unstable_by_key(|&row| habitat.food_ids[row]);
            rows.retain(|_| dice.random_ratio(9, 10));
            rows.sort_unstable();
            for row in rows.into_iter().rev() {
                habitat.ledger.spent += std::mem::take(&mut habitat.foods[row].energy);
                habitat.remove_food(row);
            }
        });
    }

    fn bloom(world: &mut World, dice: &mut Dice) {
        habitat::edit(world, |habitat| {
            for _ in 0..habitat.params.most_plants().min((MAX_THINGS + 1).saturating_sub(habitat.census.foods)) {
                habitat.plant(dice.random_range(0..habitat.params.positions), habitat.tariff.ripe, dice);
            }
        });
    }

    fn aim(world: &World, point: Vec2) -> Vec2 {
        let layout = Layout::of(world);
        place(&layout, layout.position_at(point))
    }

    fn edit_genome(params: &Params, genome: &mut Genome, cursor: &mut usize, sheet: &mut dyn Sheet) {
        editor::edit(params, genome, cursor, sheet);
    }
}

/// The foot of a position's bar.
fn place(layout: &Layout, position: u32) -> Vec2 {
    layout.outward(position as f32) * layout.radius
}

impl Habitat<'_> {
    /// Gives a living animal another genome. It forgets what it has learned.
    fn express(&mut self, row: usize, genome: &Genome) {
        self.census.count_animal(&self.bodies[row], &self.records[row], -1);
        self.bodies[row].look = genome.look;
        self.minds[row] = Mind::new(Arc::new(Brain::new(genome, self.params)), self.bodies[row].energy);
        self.census.count_animal(&self.bodies[row], &self.records[row], 1);
    }
}
