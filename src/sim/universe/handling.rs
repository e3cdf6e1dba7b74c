//! Brushes, events and the editor in a universe: each is passed on to the islands that it concerns.

use bevy::prelude::*;

use super::{Insular, Islands, Map, Universe, atlas, islands};
use crate::sim::{Canvas, Dice, Handling, Ids, Living, Sheet, SpeciesId, Treatment, turnover};

impl<M: Insular> Handling for Universe<M> {
    const NATIVE_WORLD: &'static str = M::NATIVE_WORLD;
    const WEATHER: Option<[&'static str; 2]> = M::WEATHER;
    const WIDE_TOOLS: &'static [usize] = M::WIDE_TOOLS;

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
        world.resource::<atlas::Atlas>().outer(number, species?)
    }

    fn spawn(world: &mut World, arrivals: Vec<(M::Genome, Vec2)>, dice: &mut Dice) {
        let (map, next) = (Map::of(world), world.resource::<Ids>().next.div_ceil(islands(world).len() as u64));
        let located = arrivals.into_iter().map(|(genome, at)| (map.locate(at).0, (genome, map.locate(at).1)));
        share_out::<M, _>(world, located.collect(), |island, mut arrivals| {
            arrivals.retain(|(genome, _)| M::check_genome(island.resource(), genome).is_ok());
            // So that these are the youngest of the whole universe, as they would be of a world.
            let ids = &mut *island.resource_mut::<Ids>();
            ids.next = ids.next.max(next);
            turnover::admitting::<M, _>(island, |island| M::spawn(island, arrivals, dice));
        });
    }

    fn treat(world: &mut World, organisms: &[Living], treatment: Treatment<&M::Genome>, dice: &mut Dice) {
        let map = Map::of(world);
        let mut located: Vec<_> = organisms.iter().map(|organism| at_home(&map, organism)).collect();
        let treatment = match treatment {
            Treatment::Move(to) => {
                let (island, to) = map.locate(to);
                located.retain(|&(home, _)| home == island);
                Treatment::Move(to)
            }
            other => other,
        };
        share_out::<M, _>(world, located, |island, organisms| {
            if !matches!(treatment, Treatment::Rewrite(genome) if M::check_genome(island.resource(), genome).is_err()) {
                turnover::treat::<M>(island, &organisms, treatment, dice);
            }
        });
    }

    fn drought(world: &mut World, dice: &mut Dice) {
        world.resource_mut::<Islands>().all.iter_mut().for_each(|island| M::drought(&mut island.world, dice));
        settle::<M>(world);
    }

    fn bloom(world: &mut World, dice: &mut Dice) {
        world.resource_mut::<Islands>().all.iter_mut().for_each(|island| M::bloom(&mut island.world, dice));
        settle::<M>(world);
    }

    fn aim(world: &World, point: Vec2) -> Vec2 {
        let map = Map::of(world);
        let (number, point) = map.locate(point);
        M::aim(&islands(world)[number].world, point) + map.offset(number)
    }

    fn edit_genome(params: &Self::Params, genome: &mut M::Genome, cursor: &mut usize, sheet: &mut dyn Sheet) {
        if let Ok(params) = params.suiting(|params| M::check_genome(params, genome)) {
            M::edit_genome(&params, genome, cursor, sheet);
        }
    }

    fn portrait(params: &Self::Params, genome: &M::Genome, canvas: &mut Canvas) -> Option<Rect> {
        M::portrait(&params.suiting(|params| M::check_genome(params, genome)).ok()?, genome, canvas)
    }
}

/// An organism's island, and the organism as that has it.
fn at_home(map: &Map, organism: &Living) -> (usize, Living) {
    let (island, id) = map.inner_id(organism.id);
    (island, Living { id, at: organism.at - map.offset(island), ..*organism })
}

/// Gives each island its items, if it has any.
fn share_out<M: Insular, T>(world: &mut World, items: Vec<(usize, T)>, mut act: impl FnMut(&mut World, Vec<T>)) {
    let mut shares = std::collections::BTreeMap::<_, Vec<_>>::new();
    items.into_iter().for_each(|(island, item)| shares.entry(island).or_default().push(item));
    for (island, share) in shares {
        act(&mut world.resource_mut::<Islands>().all[island].world, share);
    }
    settle::<M>(world);
}

/// Ends an edit on every island.
pub fn settle<M: Insular>(world: &mut World) {
    world.resource_mut::<Islands>().all.iter_mut().for_each(|island| island.kind.settle_species(&mut island.world));
    world.resource_mut::<Islands>().summarise::<M>();
    atlas::take_census::<M>(world);
}
