//! Animals as brushes, events, the editor and migration handle them.

use super::{death::turn_to_meat, mutation::irradiated, saving::check_vitals, story::editor, *};

/// What a migrant takes along besides its genome.
#[derive(Serialize, Deserialize)]
pub struct Passage {
    vitals: Vitals,
    generation: u32,
    line: Vec<Forebear>,
}

impl Organisms for Reef {
    type Condition = Passage;

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let all = AnimalColumns::living(world);
        all.rows().map(move |row| Living { id: all.ids[row], at: all.positions[row].at, row: row.index() })
    }

    fn genome(world: &World, animal: &Living) -> Genome {
        AnimalColumns::of(world).genomes[animal.row].clone()
    }

    fn species(world: &World, animal: &Living) -> Option<SpeciesId> {
        Some(AnimalColumns::of(world).biographies[animal.row].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, rng: &mut Random) {
        with_access::<(Animals, Res<Clock>)>(world, |(mut animals, clock)| {
            for (genome, at) in arrivals {
                let species = animals.taxonomy.introduce(genome.clone(), &clock);
                animals.admit(genome, species, [at, any_heading(rng)], |_| {});
            }
        });
    }

    fn treat(world: &mut World, chosen: &[Living], edit: OrganismEdit<&Genome>, rng: &mut Random) {
        let rows = Vec::from_iter(chosen.iter().map(|animal| Row::<Animal>::new(animal.row)));
        with_access::<(Animals, Res<Params>, Res<Clock>)>(world, |(mut animals, params, clock)| match edit {
            OrganismEdit::Kill => turn_to_meat(&mut animals, rows),
            OrganismEdit::Remove => {
                for &row in &rows {
                    let worth = animals.read().vitals[row].worth();
                    animals.ledger.spent += worth;
                }
                animals.remove(rows);
            }
            OrganismEdit::Feed => {
                for row in rows {
                    let vitals = &mut animals.pool.write().vitals[row];
                    let gift = vitals.energy.short_of(Energy::of(params.store * vitals.trunk));
                    vitals.energy += gift;
                    animals.ledger.introduced += gift;
                }
            }
            OrganismEdit::Irradiate => {
                for row in rows {
                    let genome = irradiated(&animals.read().genomes[row], rng);
                    animals.rewrite(row, genome);
                }
            }
            OrganismEdit::Move(to) => {
                for row in rows {
                    animals.write().positions[row] = Position::still(to.clamp(Vec2::ZERO, params.field()));
                }
            }
            OrganismEdit::Rewrite(genome) => {
                for row in rows {
                    let biography = &mut animals.pool.write().biographies[row];
                    animals.taxonomy.leave(biography.species);
                    biography.species = animals.taxonomy.introduce(genome.clone(), &clock);
                    animals.rewrite(row, genome.clone());
                }
            }
        });
    }

    fn condition(world: &World, animal: &Living) -> Passage {
        let all = AnimalColumns::of(world);
        let Biography { generation, line, .. } = all.biographies[animal.row];
        Passage { vitals: all.vitals[animal.row], generation, line: world.resource::<Genealogy>().line(line) }
    }

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, rng: &mut Random) -> Vec<bool> {
        let mut landed = Vec::new();
        with_access::<Animals>(world, |mut animals| {
            for Migrant { genome, condition: Passage { vitals, generation, line }, species, at } in migrants {
                let species = species.filter(|_| check_vitals(&vitals).is_ok());
                landed.push(species.is_some());
                if let Some(species) = species {
                    animals.taxonomy.join(species);
                    let biography = Biography { species, generation, line: animals.genealogy.extend(None, line) };
                    animals.admit(genome, species, [at, any_heading(rng)], |it| {
                        (it.vitals, it.biography) = (vitals, biography)
                    });
                }
            }
        });
        landed
    }

    fn traits(_: &World, genome: &Genome) -> GeneValues {
        charts::traits(genome)
    }

    fn edit_genome(params: &Params, genome: &mut Genome, cursor: &mut usize, controls: &mut dyn GenomeEditor) {
        editor::edit(params, genome, cursor, controls);
    }

    fn portrait(params: &Params, genome: &Genome, canvas: &mut Canvas) -> Option<Rect> {
        Some(look::portrait(params, genome, canvas))
    }
}
