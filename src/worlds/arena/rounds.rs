//! Rounds, and the new generation that starts each.
//!
//! Survivors are counted in a round's last tick and replaced at the start of the next tick, so
//! the state between the two shows how the round ended.

use bevy::prelude::*;
use rand::{RngExt, seq::SliceRandom};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    births::{self, Newborn},
    breeding,
    circuit::Circuits,
    creature::{self, Table},
    founders,
    genome::Genome,
    grid::{Grid, Site},
    params::Params,
    pheromone::Pheromone,
    rules::{self, Rules},
    similarity,
    statistics::Ledger,
    terrain::Paint,
};
use crate::{
    format::Since,
    sim::{Clock, Dice, OrganismId, Purpose, Taxonomy},
};

const PLACING: Purpose = Purpose::named("placing");
const BREEDING: Purpose = Purpose::named("breeding");

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// The number of rounds that have finished.
    pub finished: u64,
    /// The steps that have been taken in this round.
    pub step: u32,
    /// The creatures that have left this round alive. They keep their rows, and are not among its entrants.
    #[serde(default, with = "Since::<2>")]
    pub departed: u32,
    /// The last generation that was random, and not bred.
    pub founded: u64,
    /// The survivors of the last finished round, of how many, and biosim4's estimate of how varied those were.
    pub survivors: u32,
    pub entrants: u32,
    pub diversity: f32,
    /// Once this round is over, the parents of the next generation, best first.
    pub parents: Option<Vec<OrganismId>>,
}

impl Round {
    /// The number of the generation that is on the grid. The first is 0.
    pub fn playing(&self) -> u64 {
        self.finished - u64::from(self.parents.is_some())
    }

    pub fn finish(&mut self, parents: Vec<OrganismId>, rows: usize, diversity: f32) {
        let (finished, survivors, entrants) = (self.finished + 1, parents.len() as u32, rows as u32 - self.departed);
        *self = Self { finished, survivors, entrants, diversity, parents: Some(parents), ..*self };
    }
}

pub fn is_over(round: Res<Round>) -> bool {
    round.parents.is_some()
}

pub fn count_step(mut round: ResMut<Round>) {
    round.step += 1;
}

pub fn is_out_of_steps(round: Res<Round>, rules: Res<Rules>) -> bool {
    round.step >= rules.steps
}

pub fn start_first(world: &mut World) {
    world.insert_resource(Pheromone::new(world.resource::<Params>().size(), 0, std::iter::empty()));
    world.init_resource::<Round>();
    world.init_resource::<Ledger>();
    world.init_resource::<Paint>();
    start_next(world);
    let diversity =
        similarity::sampled_diversity(Table::of(world).genomes, world.resource::<Rules>(), world.resource());
    world.resource_mut::<Round>().diversity = diversity;
}

/// Replaces everyone with the parents' children, or with random creatures if there are no parents.
pub fn start_next(world: &mut World) {
    let round = &mut *world.resource_mut::<Round>();
    let parents = round.parents.take().unwrap_or_default();
    (round.step, round.departed) = (0, 0);
    if parents.is_empty() {
        round.founded = round.finished;
    }
    let table = Table::of(world);
    let parents: Vec<_> = parents.into_iter().filter_map(|id| table.row(id)).collect();
    retire(world, &parents);
    rules::enact(world);
    world.resource_mut::<Pheromone>().clear();
    let newborns = conceive(world, parents);
    births::add(world, 0, newborns);
}

/// Counts the living out. Their brains go at once, which makes room for the children's genomes.
pub fn retire(world: &mut World, parents: &[usize]) {
    world.insert_resource(Circuits::default());
    world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
        creature::edit(world, |columns| {
            for (_, record) in columns.bodies.iter().zip(&*columns.records).filter(|(body, _)| body.alive) {
                taxonomy.leave(record.species);
            }
        });
    });
    let mut survivors = parents.to_vec();
    survivors.sort_unstable();
    survivors.dedup();
    let ledger = &mut *world.resource_mut::<Ledger>();
    ledger.deaths_unfit += (ledger.living() - survivors.len()) as u64;
    ledger.deaths_old += survivors.len() as u64;
}

fn conceive(world: &World, parents: Vec<usize>) -> Vec<Newborn> {
    let (table, rules, clock) = (Table::of(world), world.resource::<Rules>(), world.resource::<Clock>());
    let genomes: Vec<_> = parents.iter().map(|&row| &table.genomes[row]).collect();
    let sites = free_sites(world.resource(), rules.population as usize, &mut clock.dealer(PLACING).numbered(0));
    let dealer = clock.dealer(BREEDING);
    let child = |(number, site)| {
        let dice = &mut dealer.numbered(number as u64);
        if parents.is_empty() {
            let genome = founders::genome(rules, number).unwrap_or_else(|| Genome::random(rules, dice));
            return Newborn { genome, parent: None, site };
        }
        let (genome, model) = breeding::breed(&genomes, rules, dice);
        Newborn { genome, parent: Some(table.records[parents[model]].species), site }
    };
    let mut newborns: Vec<_> = sites.into_par_iter().enumerate().map(child).collect();
    if parents.is_empty() && !rules.founders.is_empty() {
        // Diversity is sampled from creatures that follow each other, so these must not come sorted by genome.
        newborns.shuffle(&mut dealer.numbered(u64::MAX));
    }
    newborns
}

/// So many different free sites at random, or all of them if painted walls leave fewer.
fn free_sites(grid: &Grid, count: usize, dice: &mut Dice) -> Vec<Site> {
    let size = grid.size();
    if grid.count(|bits| bits == 0) < count + size.sites() / 2 {
        let all = (0..size.sites()).map(|number| size.numbered(number));
        let mut free: Vec<_> = all.filter(|&site| grid.is_free(site)).collect();
        return free.partial_shuffle(dice, count).0.to_vec();
    }
    // At least every other draw finds one.
    let mut chosen = vec![false; size.sites()];
    let draws = std::iter::repeat_with(|| size.numbered(dice.random_range(0..size.sites())));
    let is_new = |&site: &Site| grid.is_free(site) && !std::mem::replace(&mut chosen[size.number(site)], true);
    draws.filter(is_new).take(count).collect()
}
