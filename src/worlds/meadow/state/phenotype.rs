//! What an animal's genes make of it.

use std::f32::consts::PI;

use super::*;

/// What its genes make of an animal's energy.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// Spent every tick.
    pub hunger: Energy,
    /// The most that it holds.
    pub store: Energy,
    /// What it has to hold in order to breed.
    pub to_breed: Energy,
    pub life_span: u32,
}

/// Its genes as sensing and steering use them. The genome itself stays as it was inherited.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Phenotype {
    pub top_speed: f32,
    pub size: f32,
    pub food_vision: f32,
    /// How far prey see predators, and from how far predators attack.
    pub alert_range: f32,
    /// The cosine of half the field of view, times its own magnitude.
    pub cone: f32,
    /// The chances of looking left and right.
    pub gaze: [f32; 2],
    pub to_food: f32,
    pub to_predators: f32,
    pub to_kin: f32,
    pub to_others: f32,
    pub to_marks: f32,
    pub wander: f32,
    /// Its species, as the indexes know it.
    pub tag: u32,
    pub memory_span: u16,
    pub sexual: bool,
}

impl Phenotype {
    pub fn of(genome: &Genome, species: SpeciesId, params: &Params) -> Self {
        let cosine = ops::cos(half_view(genome));
        Self {
            top_speed: genome.get(Gene::Speed) / (1.0 + params.drag * genome.get(Gene::Size)),
            size: genome.get(Gene::Size),
            food_vision: genome.get(Gene::FoodVision),
            alert_range: match genome.role {
                Role::Prey => genome.get(Gene::PredatorVision),
                Role::Predator => genome.get(Gene::Attack).min(genome.get(Gene::FoodVision)),
            },
            cone: cosine * cosine.abs(),
            gaze: [genome.get(Gene::GazeLeft), genome.get(Gene::GazeRight)],
            to_food: genome.get(Gene::ToFood),
            to_predators: genome.get(Gene::ToPredators),
            to_kin: genome.get(Gene::ToKin),
            to_others: genome.get(Gene::ToOthers),
            to_marks: genome.get(Gene::ToMarks),
            wander: genome.get(Gene::Wander),
            tag: species_tag(species),
            memory_span: genome.get(Gene::Memory) as u16,
            sexual: is_sexual(genome, params),
        }
    }

    /// How far from the centre of its head it can bite.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.size + 3.0
    }
}

impl Needs {
    pub fn of(genome: &Genome, params: &Params) -> Self {
        let birth = genome.get(Gene::Birth);
        Self {
            hunger: Energy::of(hunger(genome, params)),
            store: Energy::of(params.store * bulk(genome, genome.get(Gene::Length))),
            to_breed: match params.breeding {
                Breeding::Chance => Energy::of(birth) + Energy(1),
                _ if is_sexual(genome, params) => energy_to_mate(genome),
                _ => Energy::of(2.0 * birth),
            },
            life_span: genome.get(Gene::Life) as u32,
        }
    }
}

fn hunger(genome: &Genome, params: &Params) -> f32 {
    use Gene::*;
    let squared = |genes: &[Gene]| -> f32 {
        genes.iter().filter(|gene| gene.acts_in(genome.role)).map(|&gene| genome.get(gene) * genome.get(gene)).sum()
    };
    let costs = params.speed_cost * squared(&[Speed])
        + params.size_cost * squared(&[Size])
        + params.length_cost * squared(&[Length])
        + params.life_cost * squared(&[Life]) / 1e6
        + params.sight_cost * squared(&[FoodVision, PredatorVision, Attack]) * half_view(genome) / 1e3
        + params.brain_cost * squared(&[ToFood, ToPredators, ToKin, ToOthers, ToMarks, Wander])
        + params.memory_cost * squared(&[Memory]) / 1e4;
    match genome.role {
        Role::Prey => params.prey_upkeep + costs,
        Role::Predator => params.predator_upkeep + params.predator_costs * costs,
    }
}

/// Half its field of view, in radians.
pub fn half_view(genome: &Genome) -> f32 {
    genome.get(Gene::View) / 360.0 * PI
}

fn is_sexual(genome: &Genome, params: &Params) -> bool {
    params.breeding == Breeding::Sexual || params.breeding == Breeding::Genes && genome.get(Gene::Sex) > 0.5
}

/// Enough to pay for half an egg and keep the birthing energy, as a lone parent does.
pub fn energy_to_mate(genome: &Genome) -> Energy {
    Energy::of(1.5 * genome.get(Gene::Birth))
}

/// The energy that it takes to build its body.
pub fn body_energy(genome: &Genome, params: &Params) -> Energy {
    Energy::of(params.least_body + params.body_per_size * genome.get(Gene::Size) * genome.get(Gene::Size))
}

/// The segments that it has at this age: a third of its greatest length at first.
pub fn length(genome: &Genome, age: u32, params: &Params) -> f32 {
    genome.get(Gene::Length) * ((1.0 + 2.0 * age as f32 / params.adult_age as f32) / 3.0).min(1.0)
}

/// What counts in a fight and for storing energy: its size, and a little for each segment.
pub fn bulk(genome: &Genome, length: f32) -> f32 {
    genome.get(Gene::Size) * (0.76 + 0.04 * length)
}
