//! What clicks, droughts and blooms do to the ring.

use super::{arrivals::Arrivals, indexing::edit, layout::Layout, sprouting::Planting, *};

const CLICKING: Purpose = Purpose::named("clicking");

pub const TOOLS: &[Tool] = &[
    Tool { name: "Prey", help: "A random genome of a type that grazes.", colour: views::GRAZER, spacing: 1.0 },
    Tool { name: "Predator", help: "A random genome of a type that eats meat.", colour: views::HUNTER, spacing: 1.0 },
    Tool { name: "Plant", help: "A full-grown plant.", colour: views::PLANT, spacing: 1.0 },
];

impl Tools for Ring {
    /// Spawns at the position that a place in the picture stands for. An animal starts full.
    fn use_tool(&self, world: &mut World, tool: usize, at: Vec2) {
        let (position, ripe) = (Layout::of(world).position_at(at), world.resource::<EnergyParams>().ripe);
        // By a new id, so that two clicks on one place in one tick give different genomes.
        let rng = &mut world.resource::<Clock>().stream(CLICKING).rng(world.resource_mut::<Ids>().issue());
        match [Appearance::GRAZERS, Appearance::MEAT_EATERS].get(tool) {
            Some(kinds) => edit::<Arrivals>(world, |mut arrivals| {
                let genome = mutation::random_genome(kinds.clone(), &arrivals.params, &arrivals.senses, rng);
                arrivals.admit_fed(&genome, None, position, rng);
            }),
            None => edit::<Planting>(world, |mut planting| planting.plant(1, ripe, rng, |_, _| position)),
        }
    }

    fn weather(&self) -> Option<[&'static str; 2]> {
        Some(["Nine plants in ten wither.", "Grown plants spring up all round the ring."])
    }

    fn drought(&self, world: &mut World, rng: &mut Random) {
        edit::<(Pool<FoodItem>, ResMut<Census>, ResMut<Ledger>)>(world, |(mut foods, mut census, mut ledger)| {
            let mut foods = foods.open();
            let mut rows: Vec<_> = Row::<FoodItem>::first(foods.seating.taken).collect();
            rows.sort_unstable_by_key(|&row| foods.ids[row]);
            rows.retain(|&row| foods.foods[row].is_plant() && rng.random_ratio(9, 10));
            rows.sort_unstable();
            census.plants -= rows.len();
            for row in rows.into_iter().rev() {
                ledger.spent += foods.foods[row].energy;
                foods.remove(row);
            }
        });
    }

    fn bloom(&self, world: &mut World, rng: &mut Random) {
        let room = (MAX_THINGS + 1).saturating_sub(world.resource::<Dense<FoodItem>>().taken);
        let (count, ripe) = (world.resource::<Params>().most_plants().min(room), world.resource::<EnergyParams>().ripe);
        let anywhere = |params: &Params, rng: &mut Random| rng.random_range(0..params.positions);
        edit::<Planting>(world, |mut planting| planting.plant(count, ripe, rng, anywhere));
    }
}
