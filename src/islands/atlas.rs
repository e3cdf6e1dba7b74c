//! The species of all islands, counted together. It follows the islands, and decides nothing on them.

use bevy::platform::collections::HashMap;

use super::*;

#[derive(Resource, Default)]
pub struct Atlas {
    /// For each island, the universe's id of each of its species.
    links: Vec<HashMap<SpeciesId, SpeciesId>>,
    /// The islands' [`super::IslandTotals::species_revision`] that they are true of.
    revision: Option<u64>,
}

impl Atlas {
    pub fn outer(&self, island: usize, inner: SpeciesId) -> Option<SpeciesId> {
        self.links[island].get(&inner).copied()
    }

    pub fn inner(&self, island: usize, outer: SpeciesId) -> Option<SpeciesId> {
        self.links[island].iter().find(|(_, id)| **id == outer).map(|(&inner, _)| inner)
    }
}

/// Brings the universe's species, and its next id, up to date with the islands.
pub fn take_census<M: Model>(world: &mut World) {
    let Islands { all, totals, .. } = world.resource();
    let (next, revision) = (totals.next_id * all.len() as u64, Some(totals.species_revision));
    let ids = &mut *world.resource_mut::<Ids>();
    ids.next = ids.next.max(next);
    if std::mem::replace(&mut world.resource_mut::<Atlas>().revision, revision) == revision {
        return;
    }
    let (mut atlas, mut members) = (std::mem::take(&mut *world.resource_mut::<Atlas>()), HashMap::new());
    world.resource_scope(|world, mut outer: Mut<Taxonomy<M::Genome>>| {
        let islands = &world.resource::<Islands>().all;
        atlas.links.resize_with(islands.len(), default);
        for (island, links) in islands.iter().zip(&mut atlas.links) {
            let inner = island.world.resource::<Taxonomy<M::Genome>>();
            let mut newcomers: Vec<_> = inner.living().map(|it| it.id).filter(|id| !links.contains_key(id)).collect();
            newcomers.sort_unstable();
            for species in newcomers.into_iter().map(|id| inner.get(id)) {
                let parent = species.parent.and_then(|parent| links.get(&parent).copied());
                links.insert(species.id, outer.adopt(species, parent));
            }
            links.retain(|&id, &mut link| {
                let Some(species) = inner.find(id) else { return false };
                let [living, unborn] = members.entry(link).or_insert([0; 2]);
                (*living, *unborn) = (*living + species.members, *unborn + species.unborn);
                species.is_extant()
            });
        }
        outer.recount(|id| members.get(&id).copied().unwrap_or_default());
    });
    *world.resource_mut() = atlas;
}
