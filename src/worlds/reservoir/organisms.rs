//! Cells as brushes, events, the editor and migration handle them.

use super::{movement::relocate, mutation::mutate, *};

/// The genes that one dose of radiation mutates.
const DOSE: usize = 3;

/// How far from its place, in sites each way, a cell may land.
const ELBOW_ROOM: i16 = 8;

/// All that is in a cell.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: i32,
    minerals: u16,
    counter: u8,
    facing: u8,
    born: Tick,
    diet: Diet,
}

impl Organisms for Reservoir {
    type Condition = Condition;

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let Pieces { ids, bodies, .. } = Pieces::of(world);
        let cells = bodies.iter().enumerate().filter(|(_, body)| body.phase == Phase::Living);
        cells.map(|(row, body)| Living { id: ids[row], at: body.site.centre(), row })
    }

    fn genome(world: &World, cell: &Living) -> Tape {
        Tape(world.resource::<TapeStore>().tape(Pieces::of(world).bodies[cell.row].genome).into())
    }

    fn species(world: &World, cell: &Living) -> Option<SpeciesId> {
        Some(Pieces::of(world).histories[cell.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Tape, Vec2)>, rng: &mut Random) {
        let arrivals = arrivals.iter().map(|(Tape(genes), at)| (&genes[..], likely_diet(genes), *at));
        // In solid water it takes another's place, as a click does.
        spawning::spawn(world, arrivals, |grid, site| {
            (grid.room_near(site).unwrap_or(site), spawning::level_facing(rng))
        });
    }

    fn treat(world: &mut World, cells: &[Living], edit: OrganismEdit<&Tape>, rng: &mut Random) {
        Population::edit(world, 0, |population, totals, params| {
            for cell in cells.iter().map(|cell| Row::new(cell.row)) {
                let Population { things, grid, tapes, .. } = population;
                match edit {
                    OrganismEdit::Kill => population.kill(cell),
                    OrganismEdit::Remove => population.remove(cell, totals),
                    OrganismEdit::Feed => fill(&mut things.bodies[cell], params, totals),
                    OrganismEdit::Irradiate => (0..DOSE).for_each(|_| mutate(things, cell, tapes, grid, rng)),
                    OrganismEdit::Move(to) => {
                        let wanted = grid.site_at(to).filter(|&site| site != things.bodies[cell].site);
                        if let Some(site) = wanted.and_then(|site| grid.room_near(site)) {
                            relocate(things, cell, site, grid);
                        }
                    }
                    OrganismEdit::Rewrite(tape) => rewrite(population, cell, tape),
                }
            }
        });
    }

    fn condition(world: &World, cell: &Living) -> Condition {
        let Pieces { bodies, histories, diets, .. } = Pieces::of(world);
        let Body { energy, minerals, counter, facing, .. } = bodies[cell.row];
        let (facing, born, diet) = (facing.number(), histories[cell.row].born, diets[cell.row]);
        Condition { energy, minerals, counter, facing, born, diet }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        let mut landed = Vec::new();
        Population::edit(world, migrants.len(), |population, totals, _| {
            landed.extend(migrants.into_iter().map(|migrant| land(population, migrant, totals).is_some()));
        });
        landed
    }

    fn traits(_: &World, genome: &Self::Genome) -> GeneValues {
        commands::traits(genome)
    }

    fn edit_genome(params: &Params, tape: &mut Tape, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
        editor::edit(params, &mut tape.0, cursor, editor);
    }
}

/// A first colour for a cell that has never fed, which its own meals soon outweigh.
fn likely_diet(genes: &[u8]) -> Diet {
    let count = |command| genes.iter().filter(|&&gene| Opcode::of(gene) == command).count() as u32;
    Diet::from([Opcode::Photosynthesise, Opcode::UseMinerals, Opcode::Eat].map(count)).faded()
}

fn fill(body: &mut Body, params: &Params, totals: &mut Totals) {
    let gift = (params.max_energy - body.energy).max(0);
    body.energy += gift;
    totals.introduced += i64::from(gift);
}

fn rewrite(Population { things, grid, tapes, taxonomy, clock, .. }: &mut Population, cell: Row<Piece>, tape: &Tape) {
    let (body, history) = (&mut things.bodies[cell], &mut things.histories[cell]);
    tapes.release(body.genome);
    (body.genome, body.counter) = (tapes.add(&tape.0), 0);
    grid.put(cell, body);
    taxonomy.leave(history.species);
    history.species = taxonomy.introduce(tape.clone(), clock);
}

fn land(population: &mut Population, migrant: Migrant<Reservoir>, totals: &mut Totals) -> Option<()> {
    let Condition { energy, minerals, counter, facing, born, diet } = migrant.condition;
    let site = free_site_around(population.grid, population.grid.site_at(migrant.at)?)?;
    let species = population.taxonomy.join(migrant.species?);
    let (genome, facing) = (population.tapes.add(&migrant.genome.0), Direction::UP.turned(facing));
    let cell =
        population.add_cell(Body { site, energy, genome, minerals, counter, facing, ..default() }, diet, species);
    population.things.histories[cell].born = born;
    totals.introduced += i64::from(energy);
    Some(())
}

/// The first free site on the smallest square about a site that has one.
fn free_site_around(grid: &Grid, Site(column, row): Site) -> Option<Site> {
    let square = |reach: i16| {
        let offsets = (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (right, down)));
        offsets.filter(move |(right, down)| right.abs().max(down.abs()) == reach)
    };
    let sites = (0..=ELBOW_ROOM).flat_map(square).map(|(right, down)| Site(column + right, row + down));
    sites.filter_map(|site| grid.site_at(site.centre())).find(|&site| grid.entry(site).is_free())
}
