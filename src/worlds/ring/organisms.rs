//! Animals as brushes, events, the editor and migration handle them.

use std::{cmp::Reverse, sync::Arc};

use super::{arrivals::Arrivals, death::Burial, layout::Layout, senses::BUILT_IN, *};

/// The mutations that one dose of radiation makes.
const DOSE: usize = 3;

/// All that is in an animal, but for what it has learned.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: Energy,
    flesh: Energy,
    age: Tick,
    generation: u32,
    facing: i8,
    eaten: [u32; 2],
}

impl Organisms for Ring {
    type Condition = Condition;

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let (things, layout) = (Occupants::of(world), Layout::of(world));
        let at = move |row| layout.foot(things.position(Occupant::Animal(row)));
        things.animals().map(move |row| Living { id: things.ids[row], at: at(row), row: row.index() })
    }

    fn genome(world: &World, animal: &Living) -> Genome {
        AnimalColumns::of(world).minds[animal.row].brain.genome()
    }

    fn species(world: &World, animal: &Living) -> Option<SpeciesId> {
        AnimalColumns::of(world).records[animal.row].species
    }

    fn pack(genome: &Genome) -> Vec<u8> {
        packing::write(genome)
    }

    fn unpack(bytes: &[u8]) -> Result<Genome, Error> {
        packing::read(bytes).map_err(Error::invalid)
    }

    fn spawn(world: &mut World, newcomers: Vec<(Genome, Vec2)>, rng: &mut Random) {
        let layout = Layout::of(world);
        indexing::edit::<(Arrivals, ResMut<Taxonomy<Genome>>)>(world, |(mut arrivals, mut taxonomy)| {
            for (genome, at) in newcomers {
                let species = taxonomy.introduce(genome.clone(), &arrivals.clock);
                arrivals.admit_fed(&genome, Some(species), layout.position_at(at), rng);
            }
        });
    }

    fn treat(world: &mut World, animals: &[Living], edit: OrganismEdit<&Genome>, rng: &mut Random) {
        let mut rows: Vec<Row<Animal>> = animals.iter().map(|animal| Row::new(animal.row)).collect();
        if matches!(edit, OrganismEdit::Kill | OrganismEdit::Remove) {
            // The last animal takes over the row of one that dies.
            rows.sort_unstable_by_key(|&row| Reverse(row));
        }
        let (layout, mut dead) = (Layout::of(world), Vec::new());
        with_access::<(Arrivals, ResMut<Taxonomy<Genome>>)>(world, |(arrivals, mut taxonomy)| {
            let Arrivals { mut animals, params, energies, senses, clock, mut census, mut ledger, .. } = arrivals;
            let mut animals = animals.open();
            for row in rows {
                match edit {
                    OrganismEdit::Kill | OrganismEdit::Remove => {
                        if matches!(edit, OrganismEdit::Remove) {
                            ledger.spent += std::mem::take(&mut animals.records[row].flesh);
                        }
                        dead.push(Remains::of(animals.read(), row));
                        animals.vacate(row);
                    }
                    OrganismEdit::Feed => {
                        let body = &mut animals.bodies[row];
                        let gift = (energies.full * body.look.bulk() - body.energy).max(0);
                        body.energy += gift;
                        ledger.introduced += gift;
                    }
                    OrganismEdit::Irradiate => {
                        let mut genome = animals.minds[row].brain.genome();
                        (0..DOSE).for_each(|_| mutation::mutate(&mut genome, &params, &senses, rng));
                        express(&mut animals, row, Brain::new(&genome, &params), &mut census);
                    }
                    OrganismEdit::Move(to) => {
                        (animals.bodies[row].position, animals.bodies[row].stepped) = (layout.position_at(to), 0);
                    }
                    OrganismEdit::Rewrite(genome) => {
                        let species = taxonomy.introduce(genome.clone(), &clock);
                        if let Some(left) = animals.records[row].species.replace(species) {
                            taxonomy.leave(left);
                        }
                        express(&mut animals, row, Brain::new(genome, &params), &mut census);
                    }
                }
            }
        });
        indexing::edit::<Burial>(world, |mut burial| burial.bury(dead));
    }

    fn condition(world: &World, animal: &Living) -> Condition {
        let AnimalColumns { bodies, records, .. } = AnimalColumns::of(world);
        let (Body { energy, facing, eaten, .. }, Origin { born, generation, flesh, .. }) =
            (bodies[animal.row], records[animal.row]);
        Condition { energy, flesh, age: world.resource::<Clock>().tick - born, generation, facing, eaten }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        let (layout, landed) = (Layout::of(world), vec![true; migrants.len()]);
        indexing::edit::<(Arrivals, ResMut<Taxonomy<Genome>>)>(world, |(mut arrivals, mut taxonomy)| {
            for Migrant { genome, condition, species, at } in migrants {
                let Condition { energy, flesh, age, generation, facing, eaten } = condition;
                let body =
                    Body { energy, position: layout.position_at(at), look: genome.look, facing, eaten, ..default() };
                let (id, brain) = (arrivals.ids.issue(), Brain::new(&genome, &arrivals.params));
                let (species, born) = (species.map(|id| taxonomy.join(id)), arrivals.clock.tick.saturating_sub(age));
                arrivals.add([Animal::new(id, body, brain, Origin { species, born, generation, flesh })]);
            }
        });
        landed
    }

    fn traits(_: &World, genome: &Self::Genome) -> GeneValues {
        let look = [("Size", genome.look.size), ("Type", genome.look.kind), ("Shape", genome.look.shape)];
        let mut traits: GeneValues = look.map(|(name, value)| (name.into(), value.into())).into();
        for (tracts, sense) in genome.senses.iter().zip(BUILT_IN) {
            let affinity =
                tracts.iter().map(|tract| f32::from(tract.affinity)).sum::<f32>() / tracts.len().max(1) as f32;
            traits.push((format!("Number of {} tracts", sense.name).into(), tracts.len() as f32));
            traits.push((format!("Affinity of {} tracts", sense.name).into(), affinity));
        }
        traits
    }

    fn edit_genome(params: &Params, genome: &mut Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
        editor::edit(params, genome, cursor, editor);
    }
}

/// Gives a living animal another genome's brain. It forgets what it has learned.
fn express(animals: &mut AnimalColumnsMut, row: Row<Animal>, brain: Arc<Brain>, census: &mut Census) {
    let (body, record) = (&mut animals.bodies[row], &animals.records[row]);
    census.count_animal(body, record, -1);
    body.look = brain.look;
    census.count_animal(body, record, 1);
    animals.minds[row] = Mind::new(brain, body.energy);
}
