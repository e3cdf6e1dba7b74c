//! Animals as brushes, events and the editor handle them.

use bevy::prelude::*;
use rand::RngExt;
use strum::VariantArray;

use super::{
    Meadow,
    animal::{Needs, Position, Traits, Velocity},
    carrion::Carrion,
    editor,
    energy::Energy,
    genes::Gene,
    genome::Genome,
    geometry::in_disc,
    herd::{Animals, Table},
    params::Params,
    path::Path,
    plants::{Clusters, Plant},
    statistics::Books,
    things::Things,
};
use crate::sim::{Canvas, Dice, Handling, Living, Sheet, SpeciesId, Treatment, with_access};

impl Handling for Meadow {
    const WEATHER: Option<[&'static str; 2]> =
        Some(["Nine plants in ten wither.", "Every cluster fills with grown plants."]);

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let Table { ids, positions, vitals, .. } = Table::of(world);
        let rows = (0..ids.len()).filter(|&row| vitals[row].role.is_some());
        rows.map(|row| Living { id: ids[row], at: positions[row].at, row })
    }

    fn genome(world: &World, animal: &Living) -> Genome {
        Table::of(world).genomes[animal.row]
    }

    fn species(world: &World, animal: &Living) -> Option<SpeciesId> {
        Some(Table::of(world).records[animal.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, _: &mut Dice) {
        with_access::<(Animals, Books)>(world, |(mut animals, mut books)| {
            for (genome, at) in arrivals {
                let species = books.taxonomy.introduce(genome, &books.clock);
                let age = books.params.adult_age.min(genome.get(Gene::Life) as u32 / 4);
                animals.introduce(genome, species, at.clamp(Vec2::ZERO, books.params.field()), age, 0.7, &mut books);
            }
        });
    }

    fn treat(world: &mut World, chosen: &[Living], treatment: Treatment<&Genome>, dice: &mut Dice) {
        with_access::<(Animals, Things<Carrion>, Books)>(world, |(mut animals, mut carrion, mut books)| {
            for &Living { row, at, .. } in chosen {
                match treatment {
                    Treatment::Kill => carrion.leave(at, animals.remove(row, &mut books), &mut books),
                    Treatment::Remove => {
                        let energy = animals.remove(row, &mut books);
                        books.ledger.spent += energy;
                    }
                    Treatment::Feed => {
                        let vitals = &mut animals.herd().vitals[row];
                        let gift = Energy(vitals.needs.store.0.saturating_sub(vitals.energy.0));
                        vitals.energy += gift;
                        books.ledger.introduced += gift;
                    }
                    Treatment::Irradiate => {
                        let genome = irradiated(animals.herd().genomes[row], dice);
                        animals.express(row, genome, &books.params);
                    }
                    Treatment::Move(to) => animals.carry(row, to.clamp(Vec2::ZERO, books.params.field())),
                    Treatment::Rewrite(&genome) => {
                        let record = &mut animals.herd().records[row];
                        books.taxonomy.leave(record.species);
                        record.species = books.taxonomy.introduce(genome, &books.clock);
                        animals.express(row, genome, &books.params);
                    }
                }
            }
        });
    }

    fn drought(world: &mut World, dice: &mut Dice) {
        with_access::<(Things<Plant>, Books)>(world, |(mut plants, mut books)| {
            let mut rows: Vec<_> = plants.stock().rows().collect();
            rows.sort_unstable_by_key(|&row| plants.stock().id(row as u32));
            for row in rows.into_iter().filter(|_| dice.random_ratio(9, 10)) {
                books.ledger.spent += plants.remove(row).map_or(Energy::NONE, |(_, Plant(energy))| energy);
            }
        });
    }

    fn bloom(world: &mut World, dice: &mut Dice) {
        const SEEDS_FOR_A_CLUSTER: usize = 150;
        with_access::<(Things<Plant>, Res<Clusters>, Books)>(world, |(mut plants, clusters, mut books)| {
            let (energy, reach) = (Energy::of(books.params.plant_energy), 1.2 * books.params.cluster_radius);
            for cluster in clusters.0.iter().flat_map(|cluster| [cluster; SEEDS_FOR_A_CLUSTER]) {
                if plants.root(Vec2::from(cluster.at) + in_disc(dice) * reach, energy, &mut books) {
                    books.ledger.introduced += energy;
                }
            }
        });
    }

    fn edit_genome(_: &Params, genome: &mut Genome, _: &mut usize, sheet: &mut dyn Sheet) {
        editor::edit(genome, sheet);
    }

    fn portrait(params: &Params, genome: &Genome, canvas: &mut Canvas) -> Option<Rect> {
        Some(editor::portrait(params, *genome, canvas))
    }
}

/// A genome of which a few genes have each gone some way toward a random value.
fn irradiated(mut genome: Genome, dice: &mut Dice) -> Genome {
    const GENES: u32 = 5;
    const REACH: f32 = 0.4;
    for gene in Gene::of(genome.role) {
        let drawn = gene.spec().least + gene.spec().span() * dice.random::<f32>();
        if dice.random_ratio(GENES, Gene::VARIANTS.len() as u32) {
            genome.set(gene, genome.get(gene) + (drawn - genome.get(gene)) * REACH);
        }
    }
    genome
}

impl Animals<'_, '_> {
    /// Gives a living animal another genome, which may be of the other role.
    fn express(&mut self, row: usize, genome: Genome, params: &Params) {
        let herd = self.herd();
        let before = std::mem::replace(&mut herd.genomes[row], genome).role;
        (herd.vitals[row].role, herd.vitals[row].needs) = (Some(genome.role), Needs::of(&genome, params));
        herd.traits[row] = Traits::of(&genome, herd.records[row].species, params);
        if before != genome.role {
            // Only predators chase, and only prey are chased.
            let id = herd.ids[row];
            herd.minds[row] = default();
            for mind in herd.minds {
                mind.quarry.take_if(|quarry| quarry.id == id);
            }
        }
        self.roll.counts[before as usize] -= 1;
        self.roll.counts[genome.role as usize] += 1;
    }

    /// Puts an animal down at a place, with its body trailing toward where it was.
    pub(super) fn carry(&mut self, row: usize, at: Vec2) {
        self.roll.unindexed.push(row as u32);
        let herd = self.herd();
        let Some(heading) = (at - herd.positions[row].at).try_normalize() else { return };
        (herd.positions[row], herd.velocities[row]) = (Position { at, before: at }, Velocity(heading * 0.1));
        herd.paths[row] = Path::straight(at, heading);
    }
}
