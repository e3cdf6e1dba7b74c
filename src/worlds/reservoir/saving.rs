//! The saved form of cells and organic matter.

use bevy::platform::collections::HashMap;

use super::*;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum SavedThing {
    Cell {
        id: OrganismId,
        at: Site,
        species: SpeciesId,
        facing: u8,
        energy: i32,
        minerals: u16,
        born: Tick,
        diet: Diet,
        balance: i32,
        shared: (Transfer, Tick),
        counter: u8,
        genome: Tape,
    },
    Organic {
        id: OrganismId,
        at: Site,
        energy: i32,
        pinned: bool,
    },
}

impl SavedEntity for SavedThing {
    fn id(&self) -> OrganismId {
        let (Self::Cell { id, .. } | Self::Organic { id, .. }) = self;
        *id
    }

    fn species(&self) -> Option<SpeciesId> {
        match self {
            Self::Cell { species, .. } => Some(*species),
            Self::Organic { .. } => None,
        }
    }
}

pub fn save(world: &World) -> impl Iterator<Item = SavedThing> {
    let (things, tapes) = (Pieces::of(world), world.resource::<TapeStore>());
    things.oldest_first().into_iter().map(move |row| {
        let Body { site: at, energy, genome, minerals, counter, facing, phase } = things.bodies[row];
        let id = things.ids[row];
        if phase != Phase::Living {
            return SavedThing::Organic { id, at, energy, pinned: phase == Phase::Pinned };
        }
        let LifeHistory { species, born, balance, last_transfer, transferred_at } = things.histories[row];
        let (facing, diet, shared) = (facing.number(), things.diets[row], (last_transfer, transferred_at));
        let genome = Tape(tapes.tape(genome).into());
        SavedThing::Cell { id, at, species, facing, energy, minerals, born, diet, balance, shared, counter, genome }
    })
}

pub fn check(params: &Params, tick: Tick, totals: &Totals, saved: &[SavedThing]) -> Result<(), Error> {
    let counts = [totals.births, totals.meals, totals.deaths_starved, totals.deaths_eaten, totals.deaths_crowded];
    let energies = [totals.from_light, totals.from_minerals, totals.from_food, totals.introduced, totals.spent];
    let mut all = counts.iter().chain(&energies);
    ensure!(all.all(|total| total.unsigned_abs() <= MAX_COUNT), "a total in `globals` is over {MAX_COUNT}");
    let mut grid = Grid::new(params.columns, params.rows);
    for (index, thing) in saved.iter().enumerate() {
        check_thing(params, tick, &mut grid, thing).map_err(|error| Error::at(Place::entity(index), error.cause))?;
    }
    Ok(())
}

fn check_thing(params: &Params, tick: Tick, grid: &mut Grid, thing: &SavedThing) -> Result<(), Error> {
    // The most that gifts can add to the ceiling between two upkeeps.
    const MOST_ENERGY: i32 = 18 * ENERGY_CEILING;
    let (&SavedThing::Cell { at, energy, .. } | &SavedThing::Organic { at, energy, .. }) = thing;
    let (Site(column, row), Params { columns, rows, genome_length: length, .. }) = (at, params);
    ensure!(grid.site_at(at.centre()).is_some(), "({column}, {row}) is outside the grid of {columns} by {rows}");
    ensure!(grid.entry(at).is_free(), "there are two things at ({column}, {row})");
    grid.put(Row::new(0), &Body { site: at, ..default() });
    ensure!((-1..=MOST_ENERGY).contains(&energy), "`energy` is {energy}; it takes -1 to {MOST_ENERGY}");
    if let SavedThing::Cell { facing, born, shared, counter, genome, .. } = thing {
        let last = length - 1;
        ensure!(energy >= 0, "a living cell's `energy` cannot be below 0");
        ensure!(*facing < 8, "`facing` is {facing}; it takes 0 to 7");
        ensure!(shared.1.max(*born) <= tick, "`born` and `shared` cannot be after the present tick, {tick}");
        ensure!(u16::from(*counter) <= last, "`counter` is {counter}; it takes 0 to {last}");
        genome.check(params)?;
    }
    Ok(())
}

pub fn restore(world: &mut World, totals: Totals, saved: Vec<SavedThing>) {
    world.insert_resource(totals);
    Population::edit(world, saved.len(), |population, _, _| {
        let mut known = HashMap::new();
        for thing in saved {
            let thing = thing.restored(|tape| match known.get(&tape) {
                Some(&shared) => population.tapes.share(shared),
                None => *known.entry(tape).or_insert_with_key(|tape| population.tapes.add(&tape.0)),
            });
            population.add(thing);
        }
    });
}

impl SavedThing {
    #[inline(always)]
    fn restored(self, store: impl FnOnce(Tape) -> TapeId) -> Piece {
        match self {
            Self::Organic { id, at: site, energy, pinned } => {
                let phase = if pinned { Phase::Pinned } else { Phase::Sinking };
                Piece { id, body: Body { site, energy, phase, ..default() }, ..default() }
            }
            Self::Cell { id, at, species, facing, energy, minerals, born, diet, balance, shared, counter, genome } => {
                let (genome, facing) = (store(genome), Direction::UP.turned(facing));
                let body = Body { site: at, energy, genome, minerals, counter, facing, phase: Phase::Living };
                let history = LifeHistory { species, born, balance, last_transfer: shared.0, transferred_at: shared.1 };
                Piece { id, body, diet, history }
            }
        }
    }
}
