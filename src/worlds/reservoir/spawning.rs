//! Cells that come from outside: the founder, and those that users click in.

use std::sync::LazyLock;

use super::*;

const FACING: Purpose = Purpose::named("facing");
const PREY: Rgba = Rgba::hex(0xD9D65A);

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "Swims, and grazes on light and organic matter.", colour: PREY, spacing: 1.0 },
    Tool { name: "Predator", help: "Seeks strangers and eats them.", colour: views::FOOD, spacing: 1.0 },
    Tool { name: "Plant", help: "Stays put and photosynthesises.", colour: views::LIGHT, spacing: 1.0 },
];

/// What one of the [`TOOLS`] spawns.
#[derive(Deserialize)]
struct ToolCell {
    diet: Diet,
    genes: Vec<u8>,
}

static TOOL_CELLS: LazyLock<Vec<ToolCell>> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/reservoir-genomes.ron")).expect("the built-in genomes are valid")
});

pub fn add_founder(world: &mut World) {
    Population::edit(world, 1, |population, totals, params| {
        let site = Site(params.founder_column as i16, params.founder_row as i16);
        let facing = Direction::UP.turned(params.founder_facing);
        let body = Body { site, facing, energy: params.founder_energy, ..default() };
        introduce(population, body, &params.founder_genome, Diet::default(), totals);
    });
}

/// Spawns cells, half full. Each takes the place of whatever is on the site that `settle` gives it, with its facing.
pub fn spawn<'a>(
    world: &mut World,
    arrivals: impl ExactSizeIterator<Item = (&'a [u8], Diet, Vec2)>,
    mut settle: impl FnMut(&Grid, Site) -> (Site, Direction),
) {
    let mut struck = 0;
    Population::edit(world, arrivals.len(), |population, totals, params| {
        for (genes, diet, at) in arrivals {
            let Some(wanted) = population.grid.site_at(at) else { continue };
            let (site, facing) = settle(population.grid, wanted);
            if let Some(other) = population.grid.entry(site).thing() {
                struck += u64::from(population.things.bodies[other].phase == Phase::Living);
                population.remove(other, totals);
            }
            let body = Body { site, facing, energy: (params.max_energy + 1) / 2, ..default() };
            introduce(population, body, genes, diet, totals);
        }
    });
    world.resource_mut::<Turnover>().deaths_struck += struck;
}

/// Left or right, since a cell that swims the way that it faces would otherwise leave the light.
pub fn level_facing(rng: &mut Random) -> Direction {
    if rng.random() { Direction::RIGHT } else { Direction::LEFT }
}

/// Adds a cell on a free site. Its genes are cut to length, or padded with the last of them.
pub fn introduce(population: &mut Population, body: Body, genes: &[u8], diet: Diet, totals: &mut Totals) {
    let length = population.tapes.length();
    // Nearly every gene is in range, and a division for each would be most of the work.
    let in_range = |gene: usize| if gene < length { gene } else { gene % length };
    let gene = |place: usize| in_range(genes[place.min(genes.len() - 1)].into()) as u8;
    let tape = Tape((0..length).map(gene).collect());
    let genome = population.tapes.add(&tape.0);
    let species = population.taxonomy.introduce(tape, &population.clock);
    population.add_cell(Body { genome, ..body }, diet, species);
    totals.introduced += i64::from(body.energy);
}

impl Tools for Reservoir {
    /// Spawns a cell on the very site, so that a click always shows.
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        let (ToolCell { diet, genes }, stream) = (&TOOL_CELLS[tool], world.resource::<Clock>().stream(FACING));
        spawn(world, [(&genes[..], *diet, at)].into_iter(), |_, site| {
            (site, level_facing(&mut stream.numbered((site.1 as u64) << 16 | site.0 as u64)))
        });
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        Some(["Every cell loses its minerals and nine tenths of its energy.", "Every cell is filled with energy."])
    }

    fn drought(&self, world: &mut World, _: &mut Random) {
        Population::edit(world, 0, |population, totals, _| {
            for body in population.things.bodies.iter_mut().filter(|body| body.phase == Phase::Living) {
                totals.spent += i64::from(body.energy - body.energy / 10);
                (body.energy, body.minerals) = (body.energy / 10, 0);
            }
        });
    }

    fn bloom(&self, world: &mut World, rng: &mut Random) {
        Self::treat(world, &Self::living(world).collect::<Vec<_>>(), OrganismEdit::Feed, rng);
    }
}
