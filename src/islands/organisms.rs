//! Tools, brushes, events and the editor in a universe: each is passed on to the islands that it concerns.

use super::*;

impl<M: Organisms> Organisms for Universe<M> {
    type Condition = ();

    fn living(world: &World) -> impl Iterator<Item = Living> {
        let (map, mut all) = (Map::of(world), Vec::new());
        for (number, island) in islands(world).iter().enumerate() {
            let offset = map.offset(number);
            let outer = |it: Living| Living { id: map.outer_id(number, it.id), at: it.at + offset, ..it };
            all.extend(M::living(&island.world).map(outer));
        }
        all.into_iter()
    }

    fn genome(world: &World, organism: &Living) -> M::Genome {
        let (number, inner) = at_home(&Map::of(world), organism);
        M::genome(&islands(world)[number].world, &inner)
    }

    fn species(world: &World, organism: &Living) -> Option<SpeciesId> {
        let (number, inner) = at_home(&Map::of(world), organism);
        let species = M::species(&islands(world)[number].world, &inner);
        world.resource::<Atlas>().outer(number, species?)
    }

    fn spawn(world: &mut World, arrivals: Vec<(M::Genome, Vec2)>, rng: &mut Random) {
        let (map, next) = (Map::of(world), world.resource::<Ids>().next.div_ceil(islands(world).len() as u64));
        let located = arrivals.into_iter().map(|(genome, at)| (map.locate(at).0, (genome, map.locate(at).1)));
        share_out::<M, _>(world, located.collect(), |island, mut arrivals| {
            arrivals.retain(|(genome, _)| M::check_genome(island.resource(), genome).is_ok());
            // So that these are the youngest of the whole universe, as they would be of a world.
            let ids = &mut *island.resource_mut::<Ids>();
            ids.next = ids.next.max(next);
            admit(island, |island| M::spawn(island, arrivals, rng));
        });
    }

    fn treat(world: &mut World, organisms: &[Living], edit: OrganismEdit<&M::Genome>, rng: &mut Random) {
        let map = Map::of(world);
        let mut located: Vec<_> = organisms.iter().map(|organism| at_home(&map, organism)).collect();
        let edit = match edit {
            OrganismEdit::Move(to) => {
                let (island, to) = map.locate(to);
                located.retain(|&(home, _)| home == island);
                OrganismEdit::Move(to)
            }
            other => other,
        };
        share_out::<M, _>(world, located, |island, organisms| {
            if !matches!(edit, OrganismEdit::Rewrite(genome) if M::check_genome(island.resource(), genome).is_err()) {
                edit_organisms::<M>(island, &organisms, edit, rng);
            }
        });
    }

    fn condition(_: &World, _: &Living) {}

    // There are no universes of universes.
    fn land(_: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        vec![false; migrants.len()]
    }

    fn traits(world: &World, genome: &M::Genome) -> GeneValues {
        M::traits(&islands(world)[0].world, genome)
    }

    fn genes(world: &World, genome: &M::Genome) -> Vec<Fact> {
        M::genes(&islands(world)[0].world, genome)
    }

    fn edit_genome(params: &Self::Params, genome: &mut M::Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor) {
        if let Ok(params) = params.suiting(|params| M::check_genome(params, genome)) {
            M::edit_genome(&params, genome, cursor, editor);
        }
    }

    fn portrait(params: &Self::Params, genome: &M::Genome, canvas: &mut Canvas) -> Option<Rect> {
        M::portrait(&params.suiting(|params| M::check_genome(params, genome)).ok()?, genome, canvas)
    }
}

impl<M: Organisms> Tools for Universe<M> {
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        let place = Map::of(world).locate(at);
        share_out::<M, _>(world, vec![place], |island, at| {
            admit(island, |it| self.island.tools.use_tool(it, tool, at[0]))
        });
    }

    fn wide(&self) -> &'static [usize] {
        self.island.tools.wide()
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        self.island.tools.weather()
    }

    fn drought(&self, world: &mut World, rng: &mut Random) {
        world.resource_mut::<Islands>().all.iter_mut().for_each(|it| self.island.tools.drought(&mut it.world, rng));
        settle::<M>(world);
    }

    fn bloom(&self, world: &mut World, rng: &mut Random) {
        world.resource_mut::<Islands>().all.iter_mut().for_each(|it| self.island.tools.bloom(&mut it.world, rng));
        settle::<M>(world);
    }
}

/// An organism's island, and the organism as that has it.
fn at_home(map: &Map, organism: &Living) -> (usize, Living) {
    let (island, id) = map.inner_id(organism.id);
    (island, Living { id, at: organism.at - map.offset(island), ..*organism })
}

/// Gives each island its items, if it has any.
fn share_out<M: Organisms, T>(world: &mut World, items: Vec<(usize, T)>, mut act: impl FnMut(&mut World, Vec<T>)) {
    let mut shares = std::collections::BTreeMap::<_, Vec<_>>::new();
    items.into_iter().for_each(|(island, item)| shares.entry(island).or_default().push(item));
    for (island, share) in shares {
        act(&mut world.resource_mut::<Islands>().all[island].world, share);
    }
    settle::<M>(world);
}

/// Ends an edit on every island.
pub fn settle<M: Organisms>(world: &mut World) {
    world.resource_mut::<Islands>().all.iter_mut().for_each(Simulation::settle_species);
    world.resource_mut::<Islands>().add_up();
    take_census::<M>(world);
}
