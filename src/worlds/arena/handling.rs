//! Creatures as brushes, events and the editor handle them.

use bevy::{platform::collections::HashSet, prelude::*};
use rand::RngExt;

use super::{
    Arena,
    births::{self, Newborn},
    circuit,
    creature::{self, Table},
    editor,
    genome::{Gene, Genome},
    grid::{Grid, Site},
    kinship::{Bearing, Classifier},
    params::Params,
    rounds::Round,
    rules::Rules,
    statistics::Ledger,
    tools::Use,
};
use crate::sim::{Clock, Dice, Handling, Living, Sheet, SpeciesId, Taxonomy, Treatment};

/// How far from its place, in sites, a creature may land if there is no room.
const ELBOW_ROOM: f32 = 4.0;

impl Handling for Arena {
    const WIDE_TOOLS: &'static [usize] =
        &[Use::Wall as usize, Use::EraseWall as usize, Use::SafeArea as usize, Use::EraseArea as usize];

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let (Table { ids, bodies, .. }, size) = (Table::of(world), world.resource::<Grid>().size());
        let rows = (0..ids.len()).filter(|&row| bodies[row].alive);
        rows.map(move |row| Living { id: ids[row], at: size.in_picture(bodies[row].site), row })
    }

    fn genome(world: &World, creature: &Living) -> Genome {
        Table::of(world).genomes[creature.row].clone()
    }

    fn species(world: &World, creature: &Living) -> Option<SpeciesId> {
        Some(Table::of(world).records[creature.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, _: &mut Dice) {
        admit(world, arrivals.into_iter().map(|(genome, at)| (genome, None, at)));
    }

    fn treat(world: &mut World, creatures: &[Living], treatment: Treatment<&Genome>, dice: &mut Dice) {
        match treatment {
            Treatment::Kill => take_out(world, creatures),
            Treatment::Remove => {
                take_out(world, creatures);
                world.resource_mut::<Round>().departed += creatures.len() as u32;
            }
            Treatment::Feed => {}
            Treatment::Irradiate => change_genomes(world, creatures, |Genome(genes)| {
                genes[dice.random_range(0..genes.len() as u32) as usize] = Gene(dice.random());
            }),
            Treatment::Move(to) => creatures.iter().for_each(|creature| carry(world, creature.row, to)),
            Treatment::Rewrite(genome) => {
                change_genomes(world, creatures, |own| own.clone_from(genome));
                reclassify(world, creatures, genome);
            }
        }
    }

    fn edit_genome(params: &Params, genome: &mut Genome, cursor: &mut usize, sheet: &mut dyn Sheet) {
        editor::edit(params, genome, cursor, sheet);
    }
}

/// Adds each creature, in any species that it brings, if there is room near its place. It says for each whether there was.
pub fn admit(world: &mut World, arrivals: impl Iterator<Item = (Genome, Option<SpeciesId>, Vec2)>) -> Vec<bool> {
    let (grid, mut claimed, mut newborns) = (world.resource::<Grid>(), HashSet::new(), Vec::new());
    let settle = |(genome, parent, at)| {
        let site = room_near(grid, at, |site| !claimed.contains(&(site.0, site.1)));
        claimed.extend(site.map(|site| (site.0, site.1)));
        newborns.extend(site.map(|site| Newborn { genome, parent, site }));
        site.is_some()
    };
    let admitted = arrivals.map(settle).collect();
    births::add(world, Table::of(world).ids.len(), newborns);
    admitted
}

/// The free site that is nearest to a place.
fn room_near(grid: &Grid, at: Vec2, suits: impl Fn(Site) -> bool) -> Option<Site> {
    let point = grid.size().under(at);
    let free = grid.size().sites_around(point, ELBOW_ROOM).filter(|&site| grid.is_free(site) && suits(site));
    free.min_by_key(|site| site.point().distance_squared(point))
}

fn take_out(world: &mut World, creatures: &[Living]) {
    world.resource_mut::<Ledger>().deaths_killed += creatures.len() as u64;
    if let Some(parents) = &mut world.resource_mut::<Round>().parents {
        parents.retain(|id| creatures.binary_search_by_key(id, |creature| creature.id).is_err());
    }
    world.resource_scope(|world, mut grid: Mut<Grid>| {
        let bodies = Table::of(world).bodies;
        creatures.iter().for_each(|creature| grid.leave(bodies[creature.row].site));
    });
    world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
        creature::edit(world, |columns| {
            for &Living { row, .. } in creatures {
                (columns.bodies[row].alive, columns.bodies[row].intent) = (false, default());
                taxonomy.leave(columns.records[row].species);
            }
        });
    });
}

fn carry(world: &mut World, row: usize, to: Vec2) {
    let from = Table::of(world).bodies[row].site;
    let grid = &mut *world.resource_mut::<Grid>();
    grid.leave(from);
    let site = room_near(grid, to, |_| true).unwrap_or(from);
    grid.enter(site, row);
    creature::edit(world, |columns| (columns.bodies[row].site, columns.bodies[row].intent) = (site, default()));
}

fn change_genomes(world: &mut World, creatures: &[Living], mut change: impl FnMut(&mut Genome)) {
    let repertoire = world.resource::<Rules>().repertoire.clone();
    creature::edit(world, |columns| {
        for &Living { row, .. } in creatures {
            change(&mut columns.genomes[row]);
            columns.records[row].colour = Bearing::of(&columns.genomes[row], &repertoire).colour();
        }
    });
    circuit::rewire(world, &repertoire, creatures.iter().map(|creature| creature.row));
}

fn reclassify(world: &mut World, creatures: &[Living], genome: &Genome) {
    let (rules, clock) = (world.resource::<Rules>(), *world.resource::<Clock>());
    let (repertoire, reach) = (rules.repertoire.clone(), rules.species_distance);
    world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
        creature::edit(world, |columns| {
            creatures.iter().for_each(|creature| taxonomy.leave(columns.records[creature.row].species));
            let (mut classifier, bearing) =
                (Classifier::new(&mut taxonomy, &repertoire, reach), Bearing::of(genome, &repertoire));
            for &Living { row, .. } in creatures {
                columns.records[row].species = classifier.classify(genome, bearing, None, &clock);
            }
        });
    });
}
