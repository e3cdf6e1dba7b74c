//! The saved form of the creatures, the round, the pheromone and the paint.

use bevy::platform::collections::HashSet;

use super::*;
use crate::{neural::*, sim::save_in_parallel, storage::*};

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Globals {
    pub round: Round,
    totals: Totals,
    pheromone: Runs,
    painted_safety: Runs,
    painted_walls: Runs,
}

/// A byte for each site, row by row from the south, as (count, byte). Zeros at the end are left out.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
struct Runs(Vec<(u32, u8)>);

impl Runs {
    fn of(bytes: impl Iterator<Item = u8>) -> Self {
        let mut runs: Vec<(u32, u8)> = Vec::new();
        bytes.for_each(|byte| match runs.last_mut() {
            Some((count, last)) if *last == byte => *count += 1,
            _ => runs.push((1, byte)),
        });
        runs.pop_if(|(_, byte)| *byte == 0);
        Self(runs)
    }

    fn bytes(self) -> impl Iterator<Item = u8> {
        self.0.into_iter().flat_map(|(count, byte)| std::iter::repeat_n(byte, count as usize))
    }

    fn check(&self, name: &str, size: Size, highest: u8) -> Result<(), Error> {
        let sites = self.0.iter().map(|&(count, _)| u64::from(count)).sum::<u64>();
        ensure!(sites <= size.sites() as u64, "`{name}` covers {sites} sites, and the grid has {}", size.sites());
        ensure!(self.0.iter().all(|&(_, byte)| byte <= highest), "`{name}` has a value over {highest}");
        Ok(())
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Saved {
    id: OrganismId,
    /// The dead have none.
    species: Option<SpeciesId>,
    at: Site,
    born_at: Site,
    heading: u8,
    period: u16,
    probe: u16,
    progress: u8,
    neurons: Vec<Value>,
    genome: Genome,
}

impl SavedEntity for Saved {
    fn id(&self) -> OrganismId {
        self.id
    }

    fn species(&self) -> Option<SpeciesId> {
        self.species
    }
}

pub fn globals(world: &World) -> Globals {
    let (paint, runs) =
        (world.resource::<Paint>(), |layer: &PaintLayer| Runs::of(layer.0.iter().map(|&mark| mark as u8)));
    Globals {
        round: world.resource::<Round>().clone(),
        totals: world.resource::<Totals>().clone(),
        pheromone: Runs::of(world.resource::<Pheromone>().amounts()),
        painted_safety: runs(&paint.safety),
        painted_walls: runs(&paint.walls),
    }
}

pub fn save(world: &World) -> impl Iterator<Item = Saved> {
    let (creatures, brains) = (CreatureColumns::of(world), world.resource::<BrainBlocks>());
    save_in_parallel(creatures.ids.len(), move |row| {
        let row = Row::new(row);
        let Body { site, heading, alive, period, probe, progress, .. } = creatures.bodies[row];
        Saved {
            id: creatures.ids[row],
            species: alive.then_some(creatures.origins[row].species),
            at: site,
            born_at: creatures.origins[row].birthplace,
            heading: heading.number() as u8,
            period,
            probe,
            progress,
            neurons: brains.neurons(row, &creatures.brains[row]).collect(),
            genome: creatures.genomes[row].clone(),
        }
    })
}

pub fn check(params: &Params, globals: &Globals, saved: &[Saved]) -> Result<(), Error> {
    let size = params.size();
    let mut taken = vec![false; size.sites()];
    for (index, creature) in saved.iter().enumerate() {
        check_creature(creature, size, &mut taken).map_err(|error| Error { place: Place::entity(index), ..error })?;
    }
    globals.pheromone.check("pheromone", size, u8::MAX)?;
    globals.painted_safety.check("painted_safety", size, Mark::Erased as u8)?;
    globals.painted_walls.check("painted_walls", size, Mark::Erased as u8)?;

    let Globals { round, totals, .. } = globals;
    let living: HashSet<_> = saved.iter().filter(|each| each.species.is_some()).map(|each| each.id).collect();
    let deaths = totals.deaths().into_iter().fold(0, u64::saturating_add);
    ensure!(totals.births.max(round.finished) <= MAX_COUNT, "`births` and `finished` cannot be over {MAX_COUNT}");
    ensure!(
        totals.births.checked_sub(deaths) == Some(living.len() as u64),
        "`births` less the deaths is not the {} creatures that are alive",
        living.len()
    );
    let gone = saved.len() - living.len();
    ensure!(round.departed as usize <= gone, "`departed` is more than the {gone} creatures that are not alive");
    let last_step = MAX_STEPS - u32::from(round.parents.is_none());
    ensure!(round.step <= last_step, "`step` is {}; it takes 0 to {last_step}", round.step);
    ensure!((0.0..=1.0).contains(&round.diversity), "`diversity` is {}; it takes 0 to 1", round.diversity);
    ensure!(round.finished > 0 || round.parents.is_none(), "there are `parents`, and yet no round has finished");
    ensure!(round.founded <= round.playing(), "`founded` is after the present generation");
    ensure!(round.parents.iter().flatten().all(|id| living.contains(id)), "one of the `parents` is not alive");
    Ok(())
}

fn check_creature(creature: &Saved, size: Size, taken: &mut [bool]) -> Result<(), Error> {
    let &Saved { at, born_at, heading, period, probe, .. } = creature;
    for Site(x, y) in [at, born_at] {
        let inside = size.site(Site(x, y).point()).is_some();
        ensure!(inside, "({x}, {y}) is outside the grid of {} by {}", size.width, size.height);
    }
    if creature.species.is_some() {
        ensure!(!std::mem::replace(&mut taken[size.number(at)], true), "two creatures are at ({}, {})", at.0, at.1);
    }
    ensure!(heading < 8, "`heading` is {heading}; it takes 0 to 7");
    ensure!(period > 0 && probe > 0, "`period` and `probe` cannot be 0");
    ensure!(creature.neurons.iter().all(|value| (-ONE..=ONE).contains(value)), "`neurons` take -{ONE} to {ONE}");
    creature.genome.check()
}

pub fn restore(world: &mut World, globals: Globals, mut saved: Vec<Saved>) {
    let layer = |runs: Runs| PaintLayer(runs.bytes().map(|mark| Mark::VARIANTS[usize::from(mark)]).collect());
    world.insert_resource(Paint { safety: layer(globals.painted_safety), walls: layer(globals.painted_walls) });
    world.insert_resource(Pheromone::new(world.resource::<Params>().size(), 0, globals.pheromone.bytes()));
    world.insert_resource(globals.round);
    world.insert_resource(globals.totals);
    changes::enact(world);

    saved.sort_unstable_by_key(|creature| creature.id);
    resize(world, saved.len(), Creature::default());
    with_access::<(Pool<Creature>, Res<ActiveParams>)>(world, |(mut creatures, params)| {
        let restored = map_in_parallel(&mut saved, |saved| {
            let Saved { id, species, at: site, born_at: birthplace, period, probe, progress, .. } = *saved;
            let (heading, alive) = (Heading::numbered(saved.heading), species.is_some());
            let colour = Embedding::of(&saved.genome, &params.code).colour();
            let body = Body { site, heading, alive, period, probe, progress, intent: default() };
            let origin = Origin { species: species.unwrap_or_default(), birthplace, colour };
            Creature { id, body, origin, genome: std::mem::take(&mut saved.genome), brain: default() }
        });
        let mut creatures = creatures.open();
        restored.enumerate().for_each(|(row, creature)| creatures.put(Row::new(row), creature));
    });
    births::bring_to_life(world, 0);
    world.resource_scope(|world, mut brains: Mut<BrainBlocks>| {
        for (row, (saved, brain)) in saved.into_iter().zip(CreatureColumns::of(world).brains).enumerate() {
            // A parameter set on a save can give the same genome another brain, which starts at rest.
            if usize::from(brain.neurons) == saved.neurons.len() {
                brains.set_neurons(Row::new(row), &saved.neurons);
            }
        }
    });
}
