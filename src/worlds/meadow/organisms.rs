//! Animals as brushes, events, the editor and migration handle them.

use super::{arrivals::*, rotting::leave_remains, *};

/// All that is in an animal. What it remembers of places stays behind.
#[derive(Serialize, Deserialize)]
pub struct Condition {
    energy: Energy,
    body: Energy,
    load: Energy,
    age: u32,
    rest: u16,
    diet: Diet,
}

impl Organisms for Meadow {
    type Condition = Condition;

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let all = AnimalColumns::of(world);
        all.rows().map(move |row| Living { id: all.ids[row], at: all.positions[row].at, row: row.index() })
    }

    fn genome(world: &World, animal: &Living) -> Genome {
        AnimalColumns::of(world).genomes[animal.row]
    }

    fn species(world: &World, animal: &Living) -> Option<SpeciesId> {
        Some(AnimalColumns::of(world).biographies[animal.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, _: &mut Random) {
        with_access::<Newcomers>(world, |mut newcomers| {
            for (genome, at) in arrivals {
                let (species, params) =
                    (newcomers.animals.taxonomy.introduce(genome, &newcomers.clock), &*newcomers.params);
                newcomers.add(Arrival::young_adult(genome, species, at.clamp(Vec2::ZERO, params.field()), params));
            }
        });
    }

    fn treat(world: &mut World, chosen: &[Living], edit: OrganismEdit<&Genome>, rng: &mut Random) {
        with_access::<(Newcomers, Things<Carrion>)>(world, |(newcomers, mut carrion)| {
            let Newcomers { mut animals, mut ledger, mut ids, params, clock } = newcomers;
            for (row, at) in chosen.iter().map(|animal| (Row::new(animal.row), animal.at)) {
                match edit {
                    OrganismEdit::Kill => leave_remains(&mut carrion, at, animals.remove(row), &mut ids),
                    OrganismEdit::Remove => ledger.spent += animals.remove(row),
                    OrganismEdit::Feed => {
                        let vitals = &mut animals.write().vitals[row];
                        let gift = Energy(vitals.needs.store.0.saturating_sub(vitals.energy.0));
                        vitals.energy += gift;
                        ledger.introduced += gift;
                    }
                    OrganismEdit::Irradiate => {
                        let genome = animals.read().genomes[row].irradiated(rng);
                        animals.rewrite(row, genome, &params);
                    }
                    OrganismEdit::Move(to) => animals.carry(row, to.clamp(Vec2::ZERO, params.field())),
                    OrganismEdit::Rewrite(&genome) => {
                        let biography = &mut animals.pool.write().biographies[row];
                        animals.taxonomy.leave(biography.species);
                        biography.species = animals.taxonomy.introduce(genome, &clock);
                        animals.rewrite(row, genome, &params);
                    }
                }
            }
        });
    }

    fn condition(world: &World, animal: &Living) -> Condition {
        let AnimalColumns { vitals, biographies, .. } = AnimalColumns::of(world);
        let (Vitals { energy, load, age, rest, .. }, Biography { body, diet, .. }) =
            (vitals[animal.row], biographies[animal.row]);
        Condition { energy, body, load, age, rest, diet }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        let landed = migrants.iter().map(|migrant| migrant.species.is_some()).collect();
        with_access::<Newcomers>(world, |Newcomers { mut animals, mut ledger, mut ids, params, clock }| {
            for Migrant { genome, condition, species, at } in migrants {
                let (Condition { energy, body, load, age, rest, diet }, Some(species)) = (condition, species) else {
                    continue;
                };
                let at = at.clamp(Vec2::ZERO, params.field());
                let mut animal = Arrival { genome, species: animals.taxonomy.join(species), at, energy, age }
                    .embodied(&params, &clock, &mut ids);
                (animal.vitals.load, animal.vitals.rest) = (load, rest);
                (animal.biography.body, animal.biography.diet) = (body, diet);
                ledger.introduced += energy + body + load;
                animals.add(animal);
            }
        });
        landed
    }

    fn traits(_: &World, genome: &Self::Genome) -> GeneValues {
        Gene::of(genome.role).map(|gene| (gene.spec().name.into(), genome.get(gene))).collect()
    }

    fn edit_genome(_: &Params, genome: &mut Genome, _: &mut usize, editor: &mut dyn GenomeEditor) {
        let genes: Vec<_> = Gene::of(genome.role).collect();
        for group in genes.chunk_by(|a, b| a.spec().group == b.spec().group) {
            editor.section(&Section::Heading(group[0].spec().group.into()));
            for &gene in group {
                let (spec, mut value) = (gene.spec(), genome.get(gene));
                editor.slider(spec.name, &mut value, spec.least..=spec.most);
                genome.set(gene, value);
            }
        }
    }

    fn portrait(params: &Params, genome: &Genome, canvas: &mut Canvas) -> Option<Rect> {
        Some(portrait::portrait(params, *genome, canvas))
    }
}
