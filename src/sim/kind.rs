//! A [`super::Model`] with its types hidden, so that the rest of the program handles all worlds alike.

use std::{any::Any, io::BufWriter, marker::PhantomData};

use bevy::{platform::collections::HashMap, prelude::*};
use serde::Serialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::{
    About, Canvas, Card, Clock, Fact, Genotype, Handling, Ids, Lens, Metric, OrganismId, Register, SavedEntity,
    SavedState, Story, Taxonomy, Traits, View,
    any_handling::AnyHandling,
    limits::{MAX_ORGANISMS, Stock},
    state::State,
    turnover,
    universe::Parts,
};
use crate::{ensure, fault::Fault, format, params::Parameters};

/// A kind of world.
pub type Kind = &'static dyn AnyModel;

/// The kind of world that `M` describes.
pub const fn kind<M: Handling>() -> Kind {
    &Erased::<M>(PhantomData)
}

pub(super) struct Erased<M>(PhantomData<M>);

/// The object-safe form of [`super::Model`], which documents these methods.
pub trait AnyModel: AnyHandling + Send + Sync {
    fn about(&self) -> About;
    fn story(&self) -> Story;
    fn parts(&self) -> Option<&'static dyn Parts>;
    fn views(&self) -> Vec<View>;
    fn default_params(&self) -> Box<dyn Parameters>;
    fn read_state(&self, from: &mut dyn erased_serde::Deserializer) -> erased_serde::Result<Box<dyn SavedState>>;
    fn unpack_state(&self, bytes: &[u8], format: u32) -> Result<Box<dyn SavedState>, String>;
    fn upgrade_params(&self, params: &mut dyn Parameters, format: u32);
    fn give_way(&self, params: &mut dyn Parameters, name: &str, rounds: u64);
    fn check(&self, params: &dyn Parameters, state: Option<&dyn SavedState>) -> Result<(), Fault>;
    fn start(&self, app: &mut App, params: Box<dyn Parameters>, state: Option<Box<dyn SavedState>>);
    fn params<'w>(&self, world: &'w World) -> &'w dyn Parameters;
    fn retune(&self, world: &mut World, params: Box<dyn Parameters>);
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2);
    fn settle_species(&self, world: &mut World);
    fn forget_ended_species(&self, world: &mut World);
    fn species<'w>(&self, world: &'w World) -> &'w dyn Register;
    fn save(&self, world: &World) -> Box<dyn SavedState>;
    fn hash(&self, world: &World) -> u64;
    fn audit(&self, world: &World) -> Result<(), String>;
    fn population(&self, world: &World) -> usize;
    /// The first stock that is past its limit, if any is.
    fn overgrown(&self, world: &World) -> Option<Stock>;
    fn rounds(&self, world: &World) -> Option<u64>;
    fn metrics(&self, world: &World) -> Vec<Metric>;
    fn measure_genes(&self, world: &World, most: usize, take: &mut dyn FnMut(&'static str, Traits));
    fn genes_of(&self, world: &World, genome: &str) -> Option<Vec<Fact>>;
    fn figures(&self, world: &World) -> Vec<Fact>;
    fn bounds(&self, world: &World) -> Rect;
    fn opening_area(&self, world: &World) -> Rect;
    fn draw(&self, world: &World, lens: &Lens, canvas: &mut Canvas);
    fn pick(&self, world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId>;
    fn inspect(&self, world: &World, lens: &Lens, id: OrganismId) -> Option<Card>;
}

/// Only for what has passed [`AnyModel::check`], which refuses another world's types.
fn reveal<T: Any>(checked: Box<dyn Any>) -> T {
    *checked.downcast().expect("a scene's parts belong to its kind of world")
}

fn feed(hasher: &mut BufWriter<Xxh3>, value: &impl Serialize) {
    format::hashing(|| postcard::to_io(value, hasher)).expect("saved state is plain data");
}

impl<M: Handling> AnyModel for Erased<M> {
    fn about(&self) -> About {
        M::ABOUT
    }

    fn story(&self) -> Story {
        M::STORY
    }

    fn parts(&self) -> Option<&'static dyn Parts> {
        M::PARTS
    }

    fn views(&self) -> Vec<View> {
        M::views()
    }

    fn default_params(&self) -> Box<dyn Parameters> {
        Box::new(M::Params::default())
    }

    fn read_state(&self, from: &mut dyn erased_serde::Deserializer) -> erased_serde::Result<Box<dyn SavedState>> {
        Ok(Box::new(erased_serde::deserialize::<State<M>>(from)?))
    }

    fn unpack_state(&self, bytes: &[u8], format: u32) -> Result<Box<dyn SavedState>, String> {
        let unpacked = format::reading(format, || postcard::take_from_bytes::<State<M>>(bytes));
        let (state, rest) = unpacked.map_err(|error| error.to_string())?;
        ensure!(rest.is_empty(), "it goes on past its end");
        Ok(Box::new(state))
    }

    fn upgrade_params(&self, params: &mut dyn Parameters, format: u32) {
        (params as &mut dyn Any).downcast_mut().into_iter().for_each(|params| M::upgrade_params(params, format));
    }

    fn give_way(&self, params: &mut dyn Parameters, name: &str, rounds: u64) {
        (params as &mut dyn Any).downcast_mut().into_iter().for_each(|params| M::give_way(params, name, rounds));
    }

    fn check(&self, params: &dyn Parameters, state: Option<&dyn SavedState>) -> Result<(), Fault> {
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
        world.insert_resource(Taxonomy::restore(next_species, species, &entities));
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

    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        turnover::admitting::<M, _>(world, |world| M::use_tool(world, tool, at));
    }

    fn settle_species(&self, world: &mut World) {
        let tick = world.resource::<Clock>().tick;
        world.resource_mut::<Taxonomy<M::Genome>>().settle(tick);
    }

    fn forget_ended_species(&self, world: &mut World) {
        world.resource_mut::<Taxonomy<M::Genome>>().forget_ended();
    }

    fn species<'w>(&self, world: &'w World) -> &'w dyn Register {
        world.resource::<Taxonomy<M::Genome>>()
    }

    fn save(&self, world: &World) -> Box<dyn SavedState> {
        Box::new(State::<M>::of(world))
    }

    // It hashes what `save` would hold, one entity at a time, so that it needs no copy of the world.
    fn hash(&self, world: &World) -> u64 {
        if let Some(parts) = M::PARTS {
            return parts.hash(world);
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

    fn audit(&self, world: &World) -> Result<(), String> {
        if M::PARTS.is_some() {
            return M::audit(world);
        }
        let mut members = HashMap::<_, [u32; 2]>::new();
        for entity in M::save_entities(world) {
            let Some(species) = entity.species() else { continue };
            members.entry(species).or_default()[usize::from(entity.is_unborn())] += 1;
        }
        let counted = world.resource::<Taxonomy<M::Genome>>().oldest_first().into_iter();
        let counted = counted.map(|species| (species.id, [species.members, species.unborn]));
        ensure!(members == counted.collect(), "species are miscounted");
        M::audit(world)
    }

    fn population(&self, world: &World) -> usize {
        M::population(world)
    }

    fn overgrown(&self, world: &World) -> Option<Stock> {
        let organisms = Stock { name: "organisms", count: M::population(world), limit: MAX_ORGANISMS };
        [organisms].into_iter().chain(M::stocks(world)).find(|stock| stock.count > stock.limit)
    }

    fn rounds(&self, world: &World) -> Option<u64> {
        M::rounds(world)
    }

    fn metrics(&self, world: &World) -> Vec<Metric> {
        M::metrics(world)
    }

    fn measure_genes(&self, world: &World, most: usize, take: &mut dyn FnMut(&'static str, Traits)) {
        // Chosen by a hash of the id, which follows neither storage nor the order of births.
        let one_in = M::population(world).div_ceil(most).max(1) as u64;
        for organism in M::living(world).filter(|organism| xxh3_64(&organism.id.0.to_le_bytes()).is_multiple_of(one_in))
        {
            let genome = M::genome(world, &organism);
            take(genome.role(), M::traits(world, &genome));
        }
    }

    fn genes_of(&self, world: &World, genome: &str) -> Option<Vec<Fact>> {
        let genome = ron::from_str(genome).ok()?;
        M::check_genome(world.resource(), &genome).ok().map(|()| M::genes(world, &genome))
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        M::figures(world)
    }

    fn bounds(&self, world: &World) -> Rect {
        M::bounds(world)
    }

    fn opening_area(&self, world: &World) -> Rect {
        M::opening_area(world)
    }

    fn draw(&self, world: &World, lens: &Lens, canvas: &mut Canvas) {
        M::draw(world, lens, canvas);
    }

    fn pick(&self, world: &World, lens: &Lens, at: Vec2) -> Option<OrganismId> {
        M::pick(world, lens, at)
    }

    fn inspect(&self, world: &World, lens: &Lens, id: OrganismId) -> Option<Card> {
        M::inspect(world, lens, id)
    }
}
