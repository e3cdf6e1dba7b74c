//! A ready-made organism, for a world that needs no more than a place and a genome for each.

use super::*;
use crate::storage::{for_macros::only, with_access};

/// The one component of an organism. A [`Model`] that saves these gets brushes, events and migration with no more code.
#[derive(Component, Clone, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Individual<G: Genotype> {
    /// Its id.
    pub id: OrganismId,
    /// Its place in the picture.
    #[serde(with = "crate::basics::serde_with::point")]
    pub at: Vec2,
    /// Its genome.
    pub genome: G,
}

/// The genome of an [`Individual`].
pub trait Mutate: Genotype {
    /// Changes it a little.
    fn mutate(&mut self, rng: &mut Random);
}

impl<G: Genotype> SavedEntity for Individual<G> {
    fn id(&self) -> OrganismId {
        self.id
    }
}

impl<G: Genotype> Individual<G> {
    /// All that live in a world, in no fixed order.
    pub fn all(world: &World) -> &[Self] {
        world.try_query::<&Self>().and_then(|mut query| only(query.contiguous_iter(world))).unwrap_or_default()
    }

    /// Copies of them, oldest first.
    pub fn oldest_first(all: impl IntoIterator<Item = impl std::borrow::Borrow<Self>>) -> Vec<Self> {
        let mut all: Vec<_> = all.into_iter().map(|individual| individual.borrow().clone()).collect();
        all.sort_unstable_by_key(|individual| individual.id);
        all
    }

    /// A system that counts a turn for each of them, which is what a run's speed is measured in.
    pub fn count_turns(all: Query<(), With<Self>>, mut turns: ResMut<Turns>) {
        turns.0 += all.count() as u64;
    }

    /// Adds one, within the world's bounds.
    pub fn add(world: &mut World, genome: G, at: Vec2) {
        let (Rect { min, max }, id) = (WorldKind::of(world).look.bounds(world), world.resource_mut::<Ids>().issue());
        world.spawn(Self { id, at: at.clamp(min, max), genome });
    }
}

impl<G: Mutate, M: Model<Genome = G, Saved = Individual<G>>> Organisms for M {
    type Condition = ();

    fn living(world: &World) -> impl Iterator<Item = Living> {
        Individual::<G>::all(world).iter().enumerate().map(|(row, it)| Living { id: it.id, at: it.at, row })
    }

    fn genome(world: &World, organism: &Living) -> G {
        Individual::<G>::all(world)[organism.row].genome.clone()
    }

    fn spawn(world: &mut World, arrivals: Vec<(G, Vec2)>, _: &mut Random) {
        arrivals.into_iter().for_each(|(genome, at)| Individual::add(world, genome, at));
    }

    fn treat(world: &mut World, chosen: &[Living], edit: OrganismEdit<&G>, rng: &mut Random) {
        let Rect { min, max } = WorldKind::of(world).look.bounds(world);
        with_access::<(Query<(Entity, &mut Individual<G>)>, Commands)>(world, |(mut all, mut commands)| {
            let all = all.iter_mut().sort_by_key::<&Individual<G>, _>(|individual| individual.id);
            for (entity, mut it) in all.filter(|(_, it)| chosen.binary_search_by_key(&it.id, |one| one.id).is_ok()) {
                match edit {
                    OrganismEdit::Kill | OrganismEdit::Remove => commands.entity(entity).despawn(),
                    OrganismEdit::Irradiate => it.genome.mutate(rng),
                    OrganismEdit::Move(to) => it.at = to.clamp(min, max),
                    OrganismEdit::Rewrite(genome) => it.genome = genome.clone(),
                    OrganismEdit::Feed => {}
                }
            }
        });
    }

    fn condition(_: &World, _: &Living) {}

    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, _: &mut Random) -> Vec<bool> {
        let landed = vec![true; migrants.len()];
        migrants.into_iter().for_each(|migrant| Individual::add(world, migrant.genome, migrant.at));
        landed
    }

    fn traits(_: &World, genome: &G) -> GeneValues {
        genome.genes().into_iter().filter_map(|gene| Some((gene.name.into(), gene.value.parse().ok()?))).collect()
    }

    fn edit_genome(_: &M::Params, genome: &mut G, _: &mut usize, editor: &mut dyn GenomeEditor) {
        editor.section(&Section::Facts(genome.genes()));
    }
}
