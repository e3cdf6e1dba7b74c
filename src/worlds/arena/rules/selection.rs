//! The end of a round: the survivors are counted, and ranked as parents.

use super::{challenges::Judge, *};
use crate::storage::map_in_parallel;

const KIN: Purpose = Purpose::named("saving kin");

/// Under `Altruism`: the generations of a lineage before kin count, the places
/// as a parent that one sacrifice buys, and how alike kin are.
const GENERATIONS_OF_GRACE: u64 = 10;
const SAVED_BY_SACRIFICE: usize = 10;
const KIN_SIMILARITY: f32 = 0.7;

/// A creature that has passed, and its score.
type Pass = (Row<Creature>, f32);

pub fn select(
    creatures: Pool<Creature>,
    (grid, paint): (Res<Grid>, Res<Paint>),
    (params, clock, mut round): (Res<Params>, Res<Clock>, ResMut<Round>),
) {
    // As in biosim4, a change that is set for the next generation already judges this one.
    let (params, creatures) = (&params.in_generation(round.finished + 1), creatures.read());
    let judge = Judge { params, grid: &grid, paint: &paint, creatures };
    let mut passed: Vec<_> = creatures.living().filter_map(|row| Some((row, judge.score(row)?))).collect();
    if params.challenge == Challenge::Altruism && round.finished - round.founded > GENERATIONS_OF_GRACE {
        passed = saved_by_kin(&passed, &judge, &clock);
    }
    passed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
    let parents = passed.iter().map(|&(row, _)| creatures.ids[row]).collect();
    round.finish(parents, creatures.ids.len(), params.similarity.sampled_diversity(creatures.genomes, &clock));
}

/// Those who passed and have a relative in the north-east circle, once for each place that it buys them.
fn saved_by_kin(passed: &[Pass], judge: &Judge, clock: &Clock) -> Vec<Pass> {
    if passed.is_empty() {
        return Vec::new();
    }
    let Judge { params, creatures, .. } = judge;
    let is_sacrificed = |&row: &Row<Creature>| {
        judge.is_eligible(row)
            && judge.ground(Challenge::NorthEastCircle, creatures.bodies[row].site).is_some()
            && judge.score(row).is_none()
    };
    let saved_by = |row: Row<Creature>| {
        let mut rng = clock.stream(KIN).rng(creatures.ids[row]);
        let is_kin = move |(other, _): &Pass| {
            params.similarity.of(&creatures.genomes[row], &creatures.genomes[*other]) >= KIN_SIMILARITY
        };
        Vec::from_iter((0..SAVED_BY_SACRIFICE).map_while(move |_| {
            let (before, after) = passed.split_at(rng.random_range(0..passed.len()));
            after.iter().chain(before).copied().find(is_kin)
        }))
    };
    map_in_parallel(creatures.living().filter(is_sacrificed), saved_by).flatten().collect()
}
