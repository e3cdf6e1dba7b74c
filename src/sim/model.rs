//! A world's rules and state.

use super::*;

/// The rules and the state of a kind of world.
///
/// Each `World` passed in holds [`Self::Params`], a `Clock`, `Ids`, `Turns`, `Turnover` and a `Taxonomy` of
/// [`Self::Genome`] as resources.
pub trait Model: Send + Sync + 'static {
    /// Its name, presets, tools and other fixed facts.
    const ABOUT: About;

    /// Its parameters, declared with [`crate::parameters`].
    type Params: Parameters + Resource + Clone + Default;
    /// Its genome.
    type Genome: Genotype;
    /// The saved form of all state that belongs to no entity.
    type Globals: Serialize + DeserializeOwned + Clone + Send + Sync;
    /// The saved form of one entity.
    type Saved: SavedEntity;

    /// Adds the rules, as a chain of `FixedUpdate` systems, and the resources that they need.
    fn plugin(app: &mut App);

    /// Checks what the range of each single parameter cannot.
    fn check_params(_params: &Self::Params) -> Result<(), Error> {
        Ok(())
    }

    /// Makes the parameters of a save of an earlier format pass [`Self::check_params`], and mean what they meant.
    fn upgrade_params(_params: &mut Self::Params, _format: u32) {}

    /// Takes out of the other parameters whatever would overrule one that a user has just set, after so many rounds.
    fn give_way(_params: &mut Self::Params, _name: &str, _rounds: u64) {}

    /// How large a world with these parameters starts, so that a universe of too many is refused before it is made.
    fn extent(_params: &Self::Params) -> Extent {
        Extent { sites: 0, organisms: 0 }
    }

    /// Checks that a genome from outside suits a world with these parameters.
    fn check_genome(_params: &Self::Params, _genome: &Self::Genome) -> Result<(), Error> {
        Ok(())
    }

    /// Makes the state of tick 0.
    fn populate(world: &mut World);

    /// Brings what is derived from the parameters up to date, after some changed in mid-run.
    fn retune(_world: &mut World) {}

    /// The state that belongs to no entity.
    fn save_globals(world: &World) -> Self::Globals;

    /// Every entity, in the order of their ids.
    fn save_entities(world: &World) -> impl Iterator<Item = Self::Saved>;

    /// Checks that a state from a file can be restored and run. Ids and species are already checked.
    fn check_state(
        _params: &Self::Params,
        _tick: Tick,
        _globals: &Self::Globals,
        _entities: &[Self::Saved],
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Rebuilds a checked state. The order of the entities must change nothing, and
    /// their species already count them.
    fn restore(world: &mut World, globals: Self::Globals, entities: Vec<Self::Saved>);

    /// The number of rounds that a saved state has finished, if time runs in rounds.
    fn saved_rounds(_globals: &Self::Globals) -> Option<u64> {
        None
    }

    /// The hash of a world that holds whole worlds, and no state of its own to hash.
    fn hash_of_parts(_world: &World) -> Option<u64> {
        None
    }
}

/// The size of a world at its start.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// Its sites and plants.
    pub sites: usize,
    /// Its organisms.
    pub organisms: usize,
}
