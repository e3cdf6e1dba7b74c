//! A [`super::Model`] with its types hidden.

use std::{io::BufWriter, marker::PhantomData};

use bevy::platform::collections::HashMap;
use xxhash_rust::xxh3::Xxh3;

use super::{any_organisms::AnyOrganisms, state::State, *};
use crate::format;

pub(super) struct Erased<M>(pub PhantomData<M>);

/// The part of [`super::Model`] that needs its types, as an object. Those methods document these.
pub trait AnyModel: AnyOrganisms + Send + Sync {
    fn default_params(&self) -> Box<dyn Parameters>;
    fn read_state(&self, from: &mut dyn erased_serde::Deserializer) -> erased_serde::Result<Box<dyn SavedState>>;
    fn unpack_state(&self, bytes: &[u8], format: u32) -> Result<Box<dyn SavedState>, Error>;
    fn upgrade_params(&self, params: &mut dyn Parameters, format: u32);
    fn give_way(&self, params: &mut dyn Parameters, name: &str, rounds: u64);
    fn check(&self, params: &dyn Parameters, state: Option<&dyn SavedState>) -> Result<(), Error>;
    fn start(&self, app: &mut App, params: Box<dyn Parameters>, state: Option<Box<dyn SavedState>>);
    fn params<'w>(&self, world: &'w World) -> &'w dyn Parameters;
    fn retune(&self, world: &mut World, params: Box<dyn Parameters>);
    fn settle_species(&self, world: &mut World);
    fn forget_ended_species(&self, world: &mut World);
    fn species<'w>(&self, world: &'w World) -> &'w dyn AnyTaxonomy;
    fn save(&self, world: &World) -> Box<dyn SavedState>;
    fn hash(&self, world: &World) -> u64;
    fn audit_species(&self, world: &World) -> Result<(), Error>;
}

/// Only for what has passed [`AnyModel::check`], which refuses another world's types.
fn reveal<T: Any>(checked: Box<dyn Any>) -> T {
    *checked.downcast().expect("a scene's parts belong to its kind of world")
}

fn feed(hasher: &mut BufWriter<Xxh3>, value: &impl Serialize) {
    format::hashing(|| postcard::to_io(value, hasher)).expect("saved state is plain data");
}

impl<M: Organisms> AnyModel for Erased<M> {
    fn default_params(&self) -> Box<dyn Parameters> {
        Box::new(M::Params::default())
    }

    fn read_state(&self, from: &mut dyn erased_serde::Deserializer) -> erased_serde::Result<Box<dyn SavedState>> {
        Ok(Box::new(erased_serde::deserialize::<State<M>>(from)?))
    }

    fn unpack_state(&self, bytes: &[u8], format: u32) -> Result<Box<dyn SavedState>, Error> {
        let unpacked = format::reading(format, || postcard::take_from_bytes::<State<M>>(bytes));
        let (state, rest) = unpacked.map_err(Error::invalid)?;
        ensure!(rest.is_empty(), "it goes on past its end");
        Ok(Box::new(state))
    }

    fn upgrade_params(&self, params: &mut dyn Parameters, format: u32) {
        (params as &mut dyn Any).downcast_mut().into_iter().for_each(|params| M::upgrade_params(params, format));
    }

    fn give_way(&self, params: &mut dyn Parameters, name: &str, rounds: u64) {
        (params as &mut dyn Any).downcast_mut().into_iter().for_each(|params| M::give_way(params, name, rounds));
    }

    fn check(&self, params: &dyn Parameters, state: Option<&dyn SavedState>) -> Result<(), Error> {
        let foreign = || format!("the parameters or the state are not those of the {}", M::ABOUT.name);
        let params = (params as &dyn Any).downcast_ref().ok_or_else(foreign)?;
        M::check_params(params)?;
        match state {
            Some(state) => (state as &dyn Any).downcast_ref::<State<M>>().ok_or_else(foreign)?.check(params),
            None => Ok(()),
        }
    }

    fn start(&self, app: &mut App, params: Box<dyn Parameters>, state: Option<Box<dyn SavedState>>) {
        app.insert_resource(reveal::<M::Params>(params)).init_resource::<Taxonomy<M::Genome>>();
        M::plugin(app);
        let world = app.world_mut();
        let Some(state) = state else { return M::populate(world) };
        let State::<M> { tick, next_id, next_species, turnover, globals, species, entities } = reveal(state);
        world.insert_resource(turnover);
        world.resource_mut::<Clock>().tick = tick;
        world.resource_mut::<Ids>().next = next_id;
        let members = entities.iter().filter_map(|entity| Some((entity.species()?, entity.is_unborn())));
        world.insert_resource(Taxonomy::restore(next_species, species, members));
        M::restore(world, globals, entities);
        self.settle_species(world);
        self.forget_ended_species(world);
    }

    fn params<'w>(&self, world: &'w World) -> &'w dyn Parameters {
        world.resource::<M::Params>()
    }

    fn retune(&self, world: &mut World, params: Box<dyn Parameters>) {
        world.insert_resource(reveal::<M::Params>(params));
        M::retune(world);
    }

    fn settle_species(&self, world: &mut World) {
        let tick = world.resource::<Clock>().tick;
        world.resource_mut::<Taxonomy<M::Genome>>().settle(tick);
    }

    fn forget_ended_species(&self, world: &mut World) {
        world.resource_mut::<Taxonomy<M::Genome>>().forget_ended();
    }

    fn species<'w>(&self, world: &'w World) -> &'w dyn AnyTaxonomy {
        world.resource::<Taxonomy<M::Genome>>()
    }

    fn save(&self, world: &World) -> Box<dyn SavedState> {
        Box::new(State::<M>::of(world))
    }

    // It hashes what `save` would hold, one entity at a time, so that it needs no copy of the world.
    fn hash(&self, world: &World) -> u64 {
        if let Some(hash) = M::hash_of_parts(world) {
            return hash;
        }
        let mut hasher = BufWriter::new(Xxh3::new());
        feed(&mut hasher, &(world.resource::<Clock>().tick, world.resource::<Ids>().next, M::save_globals(world)));
        let taxonomy = world.resource::<Taxonomy<M::Genome>>();
        feed(&mut hasher, &(taxonomy.next_id(), taxonomy.oldest_first()));
        M::save_entities(world).for_each(|entity| feed(&mut hasher, &entity));
        let (mut hasher, unwritten) = hasher.into_parts();
        hasher.update(&unwritten.unwrap_or_default());
        hasher.digest()
    }

    fn audit_species(&self, world: &World) -> Result<(), Error> {
        let mut members = HashMap::<_, [u32; 2]>::new();
        for entity in M::save_entities(world) {
            let Some(species) = entity.species() else { continue };
            members.entry(species).or_default()[usize::from(entity.is_unborn())] += 1;
        }
        let counted = world.resource::<Taxonomy<M::Genome>>().oldest_first().into_iter();
        let counted = counted.map(|species| (species.id, [species.members, species.unborn]));
        ensure!(members == counted.collect(), "species are miscounted");
        Ok(())
    }
}
