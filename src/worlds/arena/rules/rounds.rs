//! Rounds, and the new generation that starts each.
//!
//! Survivors are counted in a round's last tick and replaced at the start of the next tick, so
//! the state between the two shows how the round ended.

use rand::seq::SliceRandom;

use super::{births::Newborn, *};
use crate::storage::map_in_parallel;

const PLACING: Purpose = Purpose::named("placing");
const BREEDING: Purpose = Purpose::named("breeding");

pub fn is_over(round: Res<Round>) -> bool {
    round.parents.is_some()
}

pub fn count_step(mut round: ResMut<Round>) {
    round.step += 1;
}

pub fn is_out_of_steps(round: Res<Round>, params: Res<ActiveParams>) -> bool {
    round.step >= params.steps
}

pub fn start_first(world: &mut World) {
    world.insert_resource(Pheromone::new(world.resource::<Params>().size(), 0, std::iter::empty()));
    world.init_resource::<Round>();
    world.init_resource::<Totals>();
    world.init_resource::<Paint>();
    start_next(world);
    let similarity = world.resource::<ActiveParams>().similarity;
    let diversity = similarity.sampled_diversity(CreatureColumns::of(world).genomes, world.resource());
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
    let creatures = CreatureColumns::of(world);
    let parents: Vec<_> = parents.into_iter().filter_map(|id| creatures.row(id)).collect();
    retire(world, &parents);
    changes::enact(world);
    world.resource_mut::<Pheromone>().clear();
    let newborns = conceive(CreatureColumns::of(world), &parents, world.resource(), world.resource(), world.resource());
    births::replace_all(world, newborns);
}

/// Counts the living out. Their brains go at once, which makes room for the children's genomes.
pub fn retire(world: &mut World, parents: &[Row<Creature>]) {
    world.insert_resource(BrainBlocks::default());
    world.resource_scope(|world, mut taxonomy: Mut<Taxonomy<Genome>>| {
        let creatures = CreatureColumns::of(world);
        creatures.living().for_each(|row| taxonomy.leave(creatures.origins[row].species));
    });
    let mut survivors = parents.to_vec();
    survivors.sort_unstable();
    survivors.dedup();
    let totals = &mut *world.resource_mut::<Totals>();
    totals.deaths_unfit += (totals.living() - survivors.len()) as u64;
    totals.deaths_old += survivors.len() as u64;
}

fn conceive(
    creatures: CreatureColumns,
    parents: &[Row<Creature>],
    params: &ActiveParams,
    grid: &Grid,
    clock: &Clock,
) -> Vec<Newborn> {
    let genomes: Vec<_> = parents.iter().map(|&row| &creatures.genomes[row]).collect();
    let sites = free_sites(grid, params.population as usize, &mut clock.stream(PLACING).numbered(0));
    let stream = clock.stream(BREEDING);
    let child = |(number, site)| {
        let rng = &mut stream.numbered(number as u64);
        if parents.is_empty() {
            let genome = founder(params, number).unwrap_or_else(|| params.random_genome(rng));
            return Newborn { genome, parent: None, site };
        }
        let (genome, model) = breeding::breed(&genomes, params, rng);
        Newborn { genome, parent: Some(creatures.origins[parents[model]].species), site }
    };
    let mut newborns = Vec::with_capacity(sites.len());
    newborns.extend(map_in_parallel(sites.into_iter().enumerate(), child));
    if parents.is_empty() && !params.founders.is_empty() {
        // Diversity is sampled from creatures that follow each other, so these must not come sorted by genome.
        newborns.shuffle(&mut stream.numbered(u64::MAX));
    }
    newborns
}

/// The genome of the creature with this number in a generation that has no parents, if the scene has founders.
fn founder(params: &Params, number: usize) -> Option<Genome> {
    let (first, others) = params.founders.split_first()?;
    let marked = (params.marker_start * params.population as f32).round() as usize;
    let other = number.checked_sub(marked).and_then(|rank| rank.checked_rem(others.len()));
    Some(other.map_or(first, |index| &others[index]).clone())
}

/// So many different free sites at random, or all of them if painted walls leave fewer.
fn free_sites(grid: &Grid, count: usize, rng: &mut Random) -> Vec<Site> {
    let size = grid.size();
    if grid.count(|bits| bits == 0) < count + size.sites() / 2 {
        let all = (0..size.sites()).map(|number| size.numbered(number));
        let mut free: Vec<_> = all.filter(|&site| grid.is_free(site)).collect();
        return free.partial_shuffle(rng, count).0.to_vec();
    }
    // At least every other draw finds one.
    let mut chosen = vec![false; size.sites()];
    let draws = std::iter::repeat_with(|| size.numbered(rng.random_range(0..size.sites())));
    let is_new = |&site: &Site| grid.is_free(site) && !std::mem::replace(&mut chosen[size.number(site)], true);
    draws.filter(is_new).take(count).collect()
}
