//! Creatures as brushes, events, the editor and migration handle them.

use bevy::platform::collections::HashSet;

use super::{births::Newborn, deaths::Deaths, *};

/// How far from its place, in sites, a creature may land if there is no room.
const ELBOW_ROOM: f32 = 4.0;

impl Organisms for Arena {
    type Condition = ();

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let (creatures, size) = (CreatureColumns::of(world), world.resource::<Grid>().size());
        let at = move |row: Row<Creature>| size.in_picture(creatures.bodies[row].site);
        creatures.living().map(move |row| Living { id: creatures.ids[row], at: at(row), row: row.index() })
    }

    fn genome(world: &World, creature: &Living) -> Genome {
        CreatureColumns::of(world).genomes[row_of(creature)].clone()
    }

    fn species(world: &World, creature: &Living) -> Option<SpeciesId> {
        Some(CreatureColumns::of(world).origins[row_of(creature)].species)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Genome, Vec2)>, _: &mut Random) {
        admit(world, arrivals.into_iter().map(|(genome, at)| (genome, None, at)));
    }

    fn treat(world: &mut World, creatures: &[Living], edit: OrganismEdit<&Genome>, rng: &mut Random) {
        match edit {
            OrganismEdit::Kill => take_out(world, creatures),
            OrganismEdit::Remove => {
                take_out(world, creatures);
                world.resource_mut::<Round>().departed += creatures.len() as u32;
            }
            OrganismEdit::Feed => {}
            OrganismEdit::Irradiate => change_genomes(world, creatures, |Genome(genes)| {
                genes[rng.random_range(0..genes.len() as u32) as usize] = Gene(rng.random());
            }),
            OrganismEdit::Move(to) => creatures.iter().for_each(|creature| carry(world, row_of(creature), to)),
            OrganismEdit::Rewrite(genome) => {
                change_genomes(world, creatures, |own| own.clone_from(genome));
                reclassify(world, creatures, genome);
            }
        }
    }

    fn condition(_: &World, _: &Living) {}

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        admit(world, migrants.into_iter().map(|migrant| (migrant.genome, migrant.species, migrant.at)))
    }

    /// The summed weight of the synapses to each action, and of those from each sensor.
    fn traits(world: &World, genome: &Self::Genome) -> GeneValues {
        let params = world.resource::<ActiveParams>();
        let synapses: Vec<_> = params.code.synapses(genome).collect();
        let weight = |node| {
            let joined = synapses.iter().filter(|synapse| synapse.source == node || synapse.target == node);
            joined.fold(0.0, |sum, synapse| sum + synapse.strength() * params.max_weight)
        };
        let actions = params.actions.iter().map(|&action| ("to", Node::Action(action)));
        let nodes = actions.chain(params.sensors.iter().map(|&sensor| ("from", Node::Sensor(sensor))));
        nodes.map(|(way, node)| (format!("Weight {way} {}", inspection::name(node)).into(), weight(node))).collect()
    }

    fn genes(world: &World, genome: &Self::Genome) -> Vec<Fact> {
        let params = world.resource::<ActiveParams>();
        params.code.synapses(genome).map(|synapse| inspection::line(&synapse, params)).collect()
    }

    fn edit_genome(params: &Params, genome: &mut Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
        editor::edit(params, genome, cursor, editor);
    }
}

fn row_of(creature: &Living) -> Row<Creature> {
    Row::new(creature.row)
}

/// Adds each creature, in any species that it brings, if there is room near its place. It says for each whether there was.
fn admit(world: &mut World, arrivals: impl Iterator<Item = (Genome, Option<SpeciesId>, Vec2)>) -> Vec<bool> {
    let (grid, mut claimed, mut newborns) = (world.resource::<Grid>(), HashSet::new(), Vec::new());
    let settle = |(genome, parent, at)| {
        let site = room_near(grid, at, |site| !claimed.contains(&(site.0, site.1)));
        claimed.extend(site.map(|site| (site.0, site.1)));
        newborns.extend(site.map(|site| Newborn { genome, parent, site }));
        site.is_some()
    };
    let admitted = arrivals.map(settle).collect();
    births::add(world, newborns);
    admitted
}

/// The free site that is nearest to a place.
fn room_near(grid: &Grid, at: Vec2, suits: impl Fn(Site) -> bool) -> Option<Site> {
    let point = grid.size().under(at);
    let free = grid.size().sites_around(point, ELBOW_ROOM).filter(|&site| grid.is_free(site) && suits(site));
    free.min_by_key(|site| site.point().distance_squared(point))
}

fn take_out(world: &mut World, chosen: &[Living]) {
    if let Some(parents) = &mut world.resource_mut::<Round>().parents {
        parents.retain(|id| chosen.binary_search_by_key(id, |creature| creature.id).is_err());
    }
    with_access::<(Pool<Creature>, Deaths)>(world, |(mut creatures, mut deaths)| {
        let mut creatures = creatures.write();
        chosen.iter().for_each(|creature| _ = deaths.strike(&mut creatures, row_of(creature)));
        deaths.totals.deaths_killed += chosen.len() as u64;
    });
}

fn carry(world: &mut World, row: Row<Creature>, to: Vec2) {
    with_access::<(Pool<Creature>, ResMut<Grid>)>(world, |(mut creatures, mut grid)| {
        let body = &mut creatures.write().bodies[row];
        grid.leave(body.site);
        (body.site, body.intent) = (room_near(&grid, to, |_| true).unwrap_or(body.site), default());
        grid.enter(body.site, row);
    });
}

fn change_genomes(world: &mut World, chosen: &[Living], mut change: impl FnMut(&mut Genome)) {
    with_access::<(Pool<Creature>, Res<ActiveParams>, ResMut<BrainBlocks>)>(world, |(mut pool, params, mut brains)| {
        let (creatures, rows) = (pool.write(), chosen.iter().map(row_of));
        for row in rows.clone() {
            change(&mut creatures.genomes[row]);
            creatures.origins[row].colour = Embedding::of(&creatures.genomes[row], &params.code).colour();
        }
        brains.rewire(creatures, &params.code, rows);
    });
}

fn reclassify(world: &mut World, chosen: &[Living], genome: &Genome) {
    let (rows, clock) = (chosen.iter().map(row_of), *world.resource::<Clock>());
    with_access::<(Pool<Creature>, Res<ActiveParams>, ResMut<Taxonomy<_>>)>(
        world,
        |(mut pool, params, mut taxonomy)| {
            let (origins, embedding) = (pool.write().origins, Embedding::of(genome, &params.code));
            rows.clone().for_each(|row| taxonomy.leave(origins[row].species));
            let mut classifier = Classifier::new(&mut taxonomy, &params);
            rows.for_each(|row| origins[row].species = classifier.classify(genome, embedding, None, &clock));
        },
    );
}
