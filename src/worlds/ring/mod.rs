//! A circle of positions, on which animals made of random reflexes have to evolve to eat, move and breed.

mod checks;
mod look;
mod metrics;
mod organisms;
mod rules;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod tools;

use self::{look::*, rules::*, saving::*, state::*};
use crate::{prelude::*, storage::Batched};

pub(super) struct Ring;

impl Model for Ring {
    const ABOUT: About = About {
        name: "ring",
        presets: presets!("ring": "default", "classic", "learning", "social", "crowd"),
        universes: presets!("universes": "ring"),
        importer: None,
        tools: tools::TOOLS,
        layers: drawing::LAYERS,
        curves: metrics::CURVES,
        pace: 60.0,
    };

    type Params = Params;
    type Genome = Genome;
    type Globals = Ledger;
    type Saved = Saved;

    fn plugin(app: &mut App) {
        app.init_resource::<Batched<Animal>>().init_resource::<Dense<FoodItem>>().init_resource::<Places>();
        app.init_resource::<EnergyParams>().insert_resource(senses::SenseList(senses::BUILT_IN.to_vec()));
        app.init_resource::<Agendas>().init_resource::<Census>().init_resource::<Ledger>();
        let act = (
            birth::give_birth,
            (society::give, society::show_shapes).chain().run_if(society::is_on),
            eating::claim_food_and_attack,
            exertion::eat_step_and_pay_upkeep,
        );
        let keep_house = (
            growth::grow_and_decay,
            death::leave_corpses,
            sprouting::sprout,
            arrivals::admit_immigrants,
            (indexing::index_places, indexing::sort_rows).chain().run_if(indexing::sorting_is_due),
            indexing::index_places,
            band::record,
        );
        app.init_resource::<band::Band>();
        app.add_systems(FixedUpdate, (deciding::decide, act.chain(), keep_house.chain()).chain());
    }

    fn check_params(params: &Params) -> Result<(), Error> {
        checks::check_params(params)
    }

    fn check_genome(params: &Params, genome: &Self::Genome) -> Result<(), Error> {
        checks::check_genome(params, genome)
    }

    fn extent(params: &Params) -> Extent {
        Extent { sites: params.positions as usize + params.most_plants(), organisms: params.init_animals as usize }
    }

    fn populate(world: &mut World) {
        arrivals::populate(world);
    }

    fn retune(world: &mut World) {
        let energies = EnergyParams::from_world(world);
        world.insert_resource(energies);
        // What is seen of shapes may have changed.
        indexing::edit::<()>(world, |()| {});
    }

    fn save_globals(world: &World) -> Ledger {
        world.resource::<Ledger>().clone()
    }

    fn save_entities(world: &World) -> impl Iterator<Item = Saved> {
        saving::save(world)
    }

    fn check_state(params: &Params, tick: Tick, ledger: &Ledger, saved: &[Saved]) -> Result<(), Error> {
        saving::check(params, tick, ledger, saved)
    }

    fn restore(world: &mut World, ledger: Ledger, saved: Vec<Saved>) {
        saving::restore(world, ledger, saved);
    }
}
