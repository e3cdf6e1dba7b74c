//! Single organisms, as brushes, events, the editor and migration reach them.

use super::*;

/// The part of a kind of world that works on single organisms, between ticks.
///
/// Genomes that are passed in have passed [`Model::check_genome`], and places are finite.
/// A world whose entities are [`super::Individual`]s has this trait already.
pub trait Organisms: Model + Sized {
    /// What a migrant takes along besides its genome, such as its energy and its age.
    type Condition: Serialize + DeserializeOwned;

    /// Every living organism that has a genome, in any order.
    fn living(world: &World) -> impl Iterator<Item = Living>;

    /// The genome of one of them.
    fn genome(world: &World, organism: &Living) -> Self::Genome;

    /// Its species, if it is of one.
    fn species(_world: &World, _organism: &Living) -> Option<SpeciesId> {
        None
    }

    /// A genome in few bytes, as it travels between islands.
    fn pack(genome: &Self::Genome) -> Vec<u8> {
        postcard::to_stdvec(genome).expect("a genome is plain data")
    }

    /// Reads what [`Self::pack`] wrote.
    fn unpack(bytes: &[u8]) -> Result<Self::Genome, Error> {
        postcard::from_bytes(bytes).map_err(Error::invalid)
    }

    /// Adds well-fed organisms that have no parent, each as near to its place as there is room.
    fn spawn(world: &mut World, arrivals: Vec<(Self::Genome, Vec2)>, rng: &mut Random);

    /// Does one thing to each of some living organisms, which come oldest first.
    fn treat(world: &mut World, organisms: &[Living], edit: OrganismEdit<&Self::Genome>, rng: &mut Random);

    /// The condition of a living organism.
    fn condition(world: &World, organism: &Living) -> Self::Condition;

    /// Adds each migrant as it was, if there is room near its place, and says for each whether there was.
    fn land(world: &mut World, migrants: Vec<Migrant<Self>>, rng: &mut Random) -> Vec<bool>;

    /// The numbers whose spread is charted: the same ones, in the same order, for all genomes of one role.
    fn traits(_world: &World, _genome: &Self::Genome) -> GeneValues {
        GeneValues::new()
    }

    /// A genome's genes in words, which a world can make plainer from its parameters.
    fn genes(_world: &World, genome: &Self::Genome) -> Vec<Fact> {
        genome.genes()
    }

    /// Shows a genome in the editor, and changes it as the user asks. `cursor` starts at 0, and is kept between calls.
    fn edit_genome(params: &Self::Params, genome: &mut Self::Genome, cursor: &mut usize, editor: &mut dyn GenomeEditor);

    /// Draws what a genome grows into, if there is anything to see, and gives the area that holds it.
    fn portrait(_params: &Self::Params, _genome: &Self::Genome, _canvas: &mut Canvas) -> Option<Rect> {
        None
    }
}

/// A living organism.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Living {
    /// Its id.
    pub id: OrganismId,
    /// Its place in the picture.
    pub at: Vec2,
    /// Where its world finds its data, until the world next changes. It decides nothing.
    pub row: usize,
}

/// An organism as it comes to another island.
pub struct Migrant<M: Organisms> {
    /// Its genome, which suits this island.
    pub genome: M::Genome,
    /// Its energy, its age and so on.
    pub condition: M::Condition,
    /// Its species here, which does not count it yet.
    pub species: Option<SpeciesId>,
    /// The same part of this island as it left of the other.
    pub at: Vec2,
}

/// Something done to an organism from outside.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum OrganismEdit<G> {
    /// It dies, and leaves what the dead leave.
    Kill,
    /// It vanishes.
    Remove,
    /// It is filled with energy.
    Feed,
    /// A few of its genes mutate. It stays in its species.
    Irradiate,
    /// It goes to a place, if there is room.
    Move(#[serde(with = "crate::basics::serde_with::point")] Vec2),
    /// It has this genome from now on, and is of the species that a spawned copy would be.
    Rewrite(G),
}

impl<G> OrganismEdit<G> {
    /// The same treatment, with any genome in another form.
    pub(super) fn try_map<'a, H, E>(
        &'a self,
        change: impl FnOnce(&'a G) -> Result<H, E>,
    ) -> Result<OrganismEdit<H>, E> {
        Ok(match self {
            Self::Kill => OrganismEdit::Kill,
            Self::Remove => OrganismEdit::Remove,
            Self::Feed => OrganismEdit::Feed,
            Self::Irradiate => OrganismEdit::Irradiate,
            Self::Move(to) => OrganismEdit::Move(*to),
            Self::Rewrite(genome) => OrganismEdit::Rewrite(change(genome)?),
        })
    }
}

/// Does something that may add organisms, and counts them. If they take the place of others, the world counts those.
pub(crate) fn admit<T>(world: &mut World, act: impl FnOnce(&mut World) -> T) -> T {
    let living = |world: &World| WorldKind::of(world).measures.population(world) as u64;
    let ever = |world: &World| living(world) + world.resource::<Turnover>().deaths_struck;
    let (before, outcome) = (ever(world), act(world));
    let after = ever(world);
    let mut turnover = world.resource_mut::<Turnover>();
    turnover.arrivals += after.saturating_sub(before);
    turnover.deaths_struck += before.saturating_sub(after);
    outcome
}

/// Edits organisms, and counts those that it takes out of the world.
pub(crate) fn edit_organisms<M: Organisms>(
    world: &mut World,
    organisms: &[Living],
    edit: OrganismEdit<&M::Genome>,
    rng: &mut Random,
) {
    M::treat(world, organisms, edit, rng);
    match edit {
        OrganismEdit::Kill => world.resource_mut::<Turnover>().deaths_struck += organisms.len() as u64,
        OrganismEdit::Remove => world.resource_mut::<Turnover>().departures += organisms.len() as u64,
        _ => {}
    }
}
