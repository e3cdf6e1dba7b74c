//! The ring's parameters, and the amounts of energy that they come to.

use super::*;

parameters! {
    /// The ring's parameters.
    pub struct Params {
        "Ring" {
            /// The number of positions round the ring.
            positions: u32 = 1000, range(1, MAX_SITES as u32), unit("positions"), restart();
            /// The number of animals at the start.
            init_animals: u32 = 2000, range(0, MAX_ORGANISMS as u32), unit("animals"), restart();
            /// Genomes that the first animals are copies of, in equal numbers. With none, all are random.
            founders: Vec<Genome> = Vec::new(), restart();
            /// Animals with wholly random genomes that arrive in a tick. At 0 there is no immigration.
            arrivals: f32 = 0.5, range(0, 100), unit("a tick");
            /// The time between two lines of the band.
            band_interval: u16 = 1, range(1, 1000), unit("ticks");
        }
        "Plants" {
            /// The most plants that there can be, on average.
            plants: f32 = 2.0, range(0, 20), unit("a fertile position");
            /// New plants in a tick, while there is room for them.
            sprouts: f32 = 0.1, range(0, 1), unit("a fertile position");
            /// Energy that a new plant holds.
            sprout_energy: f32 = 3.0, range(0.1, 1000), unit("energy");
            /// Energy that a plant gains in a tick.
            plant_growth: f32 = 3.0, range(0, 100), unit("energy");
            /// Energy at which a plant stops growing.
            plant_full: f32 = 40.0, range(1, 10_000), unit("energy");
            /// How many sizes, and how many shapes, new plants come in. At 1 they all look alike.
            plant_looks: u8 = 8, range(1, 8);
            /// Whether a plant that is eaten bare stands, looking as it did, and grows again.
            roots: bool = false;
            /// The part of the ring on which plants sprout.
            fertile: f32 = 1.0, range(0, 1), unit("of the ring");
            /// The number of evenly spaced stretches that the fertile part is split into.
            oases: u16 = 1, range(1, 10_000);
        }
        "Energy" {
            /// The most energy that an animal holds.
            energy_norm: f32 = 100.0, range(1, 10_000), unit("× (size + 1)");
            /// Energy that an animal loses in a tick. A corpse loses this much whatever its size.
            energy_loss: f32 = 2.0, range(0.1, 100), unit("× (size + 1)");
            /// Energy in a body. The parent pays it, and it is meat after death.
            energy_content: f32 = 10.0, range(0, 10_000), unit("× (size + 1)");
            /// Energy that a step costs.
            move_cost: f32 = 0.25, range(0, 100), unit("× (size + 1)");
        }
        "Eating" {
            /// Energy in one bite of the food that suits an animal best.
            bite: f32 = 4.0, range(0, 1000), unit("× (size + 1)");
            /// How fast bites shrink as a type suits a food less: 1 is in proportion, and more favours specialists.
            specialisation: f32 = 1.0, range(0.1, 8);
            /// Energy that an animal loses when one of its own size attacks it. Each size of difference adds or takes 1.
            attack: f32 = 8.0, range(0, 10_000), unit("energy");
            /// How far ahead an animal can eat, attack or give.
            reach: u8 = 1, range(0, 7), unit("positions");
        }
        "Heredity" {
            /// The chance that a child's genome differs from its parent's.
            mutation: f32 = 0.2, range(0, 1);
            /// How far from its parent a child may land.
            scatter: u16 = 12, range(0, 10_000), unit("positions");
            /// The chance that each field of a random vision trigger matches anything. At 0 all triggers are exact.
            wildcards: f32 = 0.5, range(0, 1), restart();
            /// The most vision tracts that an animal has. It has a quarter as many internal ones.
            tracts_per_size: u8 = 10, range(1, 16), unit("× (size + 1)"), restart();
            /// Whether animals can change their affinities during life.
            learning: bool = true;
            /// A child that differs this much from the founder of its species founds a new one.
            species_distance: u16 = 12, range(1, 1000), unit("differences");
        }
        "Society" {
            /// Whether vision can also give energy to an animal, and show another shape.
            social: bool = false;
            /// Energy in one gift.
            gift: f32 = 4.0, range(0, 1000), unit("× (size + 1)");
            /// How long another shape is shown.
            show_ticks: u8 = 4, range(1, 200), unit("ticks");
            /// Which shapes others see as random ones, to test whether those shapes mean anything.
            scramble: Scramble = Scramble::Nothing;
        }
    }
}

/// Which shapes of animals are hidden behind random ones.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Scramble {
    Nothing,
    /// Those that animals choose to show.
    Shown,
    /// Inherited ones too.
    All,
}

impl Choice for Scramble {}

impl Params {
    /// A trigger as it works in this world: where there are no wildcards, their bits have no effect.
    pub fn in_effect(&self, trigger: Trigger) -> Trigger {
        if self.wildcards > 0.0 { trigger } else { Trigger(trigger.0 % (1 << Trigger::EXACT_BITS)) }
    }

    /// The distance from the start of one oasis to the start of the next.
    pub fn oasis_spacing(&self) -> f64 {
        f64::from(self.positions) / f64::from(self.oases)
    }

    pub fn is_fertile(&self, position: u32) -> bool {
        (f64::from(position) / self.oasis_spacing()).fract() < f64::from(self.fertile)
    }

    pub fn fertile_positions(&self) -> f64 {
        f64::from(self.positions) * f64::from(self.fertile)
    }

    pub fn most_plants(&self) -> usize {
        (self.fertile_positions() * f64::from(self.plants)).round() as usize
    }

    /// The position that is `steps` clockwise from `position`.
    #[inline]
    pub fn along(&self, position: u32, steps: i32) -> u32 {
        match position.wrapping_add_signed(steps) {
            reached if reached < self.positions => reached,
            past_the_seam => (past_the_seam as i32).rem_euclid(self.positions as i32) as u32,
        }
    }
}

/// Energy, in whole hundredths of the unit that users see, so that sums are exact in any order.
pub type Energy = i64;

pub const UNIT: Energy = 100;

pub fn in_units(energy: Energy) -> f64 {
    energy as f64 / UNIT as f64
}

/// The parameters that are amounts of energy. Those of an animal are for size 0.
#[derive(Resource)]
pub struct EnergyParams {
    pub full: Energy,
    pub upkeep: Energy,
    pub flesh: Energy,
    pub step: Energy,
    pub attack: Energy,
    pub gift: Energy,
    /// For each type of eater, a bite of a plant and a bite of meat.
    pub bites: [[Energy; 2]; 8],
    pub sprout: Energy,
    pub growth: Energy,
    pub ripe: Energy,
}

impl FromWorld for EnergyParams {
    fn from_world(world: &mut World) -> Self {
        let params = world.resource::<Params>();
        let amount = |units: f32| (f64::from(units) * UNIT as f64).round() as Energy;
        let bites = |kind: usize| {
            let meatiness = Appearance::meatiness(kind as u8);
            [1.0 - meatiness, meatiness].map(|suit| amount(params.bite * libm::powf(suit, params.specialisation)))
        };
        Self {
            full: amount(params.energy_norm),
            upkeep: amount(params.energy_loss),
            flesh: amount(params.energy_content),
            step: amount(params.move_cost),
            attack: amount(params.attack),
            gift: amount(params.gift),
            bites: std::array::from_fn(bites),
            sprout: amount(params.sprout_energy),
            growth: amount(params.plant_growth),
            ripe: amount(params.plant_full),
        }
    }
}
