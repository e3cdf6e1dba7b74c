//! The end of a round: the survivors are counted, and ranked as parents.

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{
    challenges::{Challenge, Judge},
    changes,
    params::Params,
    rounds::Round,
    similarity,
};
use crate::sim::{Clock, Purpose};

const KIN: Purpose = Purpose::named("saving kin");

/// Under `Altruism`: the generations of a lineage before kin count, the places
/// as a parent that one sacrifice buys, and how alike kin are.
const GENERATIONS_OF_GRACE: u64 = 10;
const SAVED_BY_SACRIFICE: usize = 10;
const KIN_SIMILARITY: f32 = 0.7;

pub fn select(world: &mut World) {
    let (round, clock) = (world.resource::<Round>(), world.resource::<Clock>());
    // As in biosim4, a change that is set for the next generation already judges this one.
    let params = changes::applied(world.resource(), round.finished + 1);
    let judge = Judge::new(world, &params);
    let mut passed: Vec<_> = (0..judge.table.ids.len()).filter_map(|row| Some((row, judge.score(row)?))).collect();
    if params.challenge == Challenge::Altruism && round.finished - round.founded > GENERATIONS_OF_GRACE {
        passed = saved_by_kin(&passed, &judge, &params, clock);
    }
    passed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let parents: Vec<_> = passed.iter().map(|&(row, _)| judge.table.ids[row]).collect();
    let (rows, diversity) = (judge.table.ids.len(), similarity::sampled_diversity(judge.table.genomes, &params, clock));
    world.resource_mut::<Round>().finish(parents, rows, diversity);
}

/// Those who passed and have a relative in the north-east circle, once for each place that it buys them.
fn saved_by_kin(passed: &[(usize, f32)], judge: &Judge, params: &Params, clock: &Clock) -> Vec<(usize, f32)> {
    if passed.is_empty() {
        return Vec::new();
    }
    let table = &judge.table;
    let is_sacrificed = |&row: &usize| {
        judge.is_eligible(row)
            && judge.ground(Challenge::NorthEastCircle, table.bodies[row].site).is_some()
            && judge.score(row).is_none()
    };
    let saved_by = |row: usize| {
        let mut dice = clock.dealer(KIN).dice(table.ids[row]);
        let is_kin = move |(other, _): &(usize, f32)| {
            params.similarity.of(&table.genomes[row], &table.genomes[*other]) >= KIN_SIMILARITY
        };
        (0..SAVED_BY_SACRIFICE).map_while(move |_| {
            let (before, after) = passed.split_at(dice.random_range(0..passed.len()));
            after.iter().chain(before).copied().find(is_kin)
        })
    };
    (0..table.ids.len()).into_par_iter().filter(is_sacrificed).flat_map_iter(saved_by).collect()
}
