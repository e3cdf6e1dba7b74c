//! The arena's parameters. The defaults are the simple model.

use super::{
    actions::Action,
    areas::{self, Area},
    barriers::Barrier,
    breeding::{Breeding, Mutation},
    challenges::Challenge,
    changes::Change,
    firing::Firing,
    genome::{Genome, MAX_GENES},
    grid::Size,
    sensors::Sensor,
    similarity::Similarity,
    terrain,
};
use crate::{
    fault::{Fault, Place},
    parameters,
    sim::{
        grouped,
        limits::{MAX_ORGANISMS, MAX_SITES},
    },
};

/// The most genes that a random generation may hold.
const MAX_GENES_IN_ALL: u64 = 1 << 28;
/// A gene's numbers have seven bits, so it can name no more sensors or actions than this.
const MAX_CHOICES: usize = 128;
const MAX_POPULATION: u32 = MAX_ORGANISMS as u32;
pub const MAX_STEPS: u32 = 1_000_000;

parameters! {
    /// The arena's parameters.
    pub struct Params {
        "Selection" {
            /// The rule that decides who survives, besides `safe_areas` and painted sites. `Areas` adds no rule.
            challenge: Challenge = Challenge::Areas;
            /// Where a creature is safe: any of `Rectangle(west, south, east, north)` and `Circle(x, y, radius)`,
            /// in shares of the grid from its south-west corner.
            safe_areas: Vec<Area> = vec![Area::Rectangle(0.75, 0.0, 1.0, 1.0)];
            /// Whether a creature with no working synapse fails wherever it stands.
            brainless_fail: bool = false;
        }
        "Rounds" {
            /// The creatures in each new generation.
            population: u32 = 1000, range(1, MAX_POPULATION), unit("creatures");
            /// The length of a round.
            steps: u32 = 200, range(1, MAX_STEPS), unit("ticks");
            /// Values that hold from some generation on, as `(generation, "parameter", "value")`.
            /// Of those that apply to a parameter, the last in the list wins.
            changes: Vec<Change> = Vec::new();
        }
        "Grid" {
            /// Sites from west to east.
            width: u16 = 128, range(2, u16::MAX), unit("sites"), restart();
            /// Sites from south to north.
            height: u16 = 96, range(2, u16::MAX), unit("sites"), restart();
            /// Walls, written as `safe_areas` are.
            walls: Vec<Area> = Vec::new();
            /// One of biosim4's sets of walls, besides `walls`.
            barrier: Barrier = Barrier::Open;
            /// The reach of the tools that paint.
            brush_radius: f32 = 4.0, range(0, 100), unit("sites");
        }
        "Breeding" {
            /// Where a child's genes come from: all survivors' genes pooled, two parents, or one.
            breeding: Breeding = Breeding::Pool;
            /// Whether survivors with better scores are parents more often.
            favour_fittest: bool = false;
            /// What a mutation does to a gene: replace it with a random one, or flip one bit.
            mutation: Mutation = Mutation::Replace;
            /// The chance that a gene mutates in a child.
            mutation_rate: f32 = 0.002, range(0, 1);
            /// The chance that a child gains or loses a gene.
            resize_rate: f32 = 0.0, range(0, 1);
            /// The share of those changes that are losses.
            deletion_share: f32 = 0.5, range(0, 1);
            /// The length from which a genome gains no more genes.
            gene_limit: u16 = 300, range(1, MAX_GENES), unit("genes");
            /// The least length of a random genome.
            min_genes: u16 = 12, range(1, MAX_GENES), unit("genes"), restart();
            /// The greatest length of a random genome.
            max_genes: u16 = 12, range(1, MAX_GENES), unit("genes"), restart();
            /// How two genomes are compared, for diversity, the `kin_forward` sensor and altruism.
            similarity: Similarity = Similarity::SharedGenes;
            /// How far a newborn may be from a species' founder and still belong to it.
            species_distance: f32 = 0.5, range(0, 2);
        }
        "Founders" {
            /// The genomes of the first generation, as a save writes them. With none, it is random.
            founders: Vec<Genome> = Vec::new(), restart();
            /// With `founders`, the share of the first generation that has the first one's genome, whose first gene is the marker.
            marker_start: f32 = 0.5, range(0, 1), restart();
        }
        "Brain" {
            /// The sensors that a gene can name.
            sensors: Vec<Sensor> = Sensor::SIMPLE.into();
            /// The actions that a gene can name. With `kill` among them, creatures can kill.
            actions: Vec<Action> = Action::SIMPLE.into();
            /// The inner neurons that a gene can name.
            neurons: u16 = 3, range(1, u16::MAX), unit("neurons");
            /// The strength of the strongest synapse.
            max_weight: f32 = 5.0, range(0, 16);
            /// An inner neuron's value at birth, which it keeps if nothing else feeds it.
            resting_value: f32 = 0.0, range(-1, 1);
            /// Whether to look up if a neuron is fed under the wrong number, as biosim4 does. Only `.ini` files set it.
            misread_driven: bool = false;
        }
        "Acting" {
            /// Whether each action fires by itself, or urges are summed and scaled by responsiveness as in biosim4.
            firing: Firing = Firing::Separate;
            /// How steeply responsiveness scales summed urges.
            response_curve: u8 = 2, range(1, 20);
            /// Whether a creature can step onto a site that another has left in the same tick.
            follow_closely: bool = true;
        }
        "Senses" {
            /// The reach of the `crowd` sensors.
            crowd_radius: f32 = 2.5, range(0, 100), unit("sites");
            /// The reach of the `scent` sensors.
            scent_radius: f32 = 2.0, range(0, 100), unit("sites");
            /// The reach of the `probe` sensors at birth.
            probe_distance: u16 = 16, range(1, u16::MAX), unit("sites");
            /// The reach of `wall_fr` and `wall_lr`.
            wall_distance: u16 = 4, range(1, u16::MAX), unit("sites");
        }
        "Pheromone" {
            /// What emitting adds to the creature's own site, which holds up to 255.
            pheromone_here: u8 = 48, range(0, 255);
            /// What emitting adds to each of the eight sites around.
            pheromone_around: u8 = 12, range(0, 255);
            /// What each site loses in a tick.
            pheromone_fade: u8 = 3, range(0, 255);
        }
    }
}

impl Params {
    pub fn size(&self) -> Size {
        Size { width: self.width.into(), height: self.height.into() }
    }

    /// Checks the values as they stand, with no regard to `changes`.
    pub fn check(&self) -> Result<(), Fault> {
        let Self { width, height, population, min_genes, max_genes, .. } = *self;
        let refuse = |names, cause: String| Err(Fault::at(Place::Params(names), cause));
        if self.size().sites() > MAX_SITES {
            let cause = format!("a grid of {width} by {height} is past the limit of {} sites", grouped(MAX_SITES));
            return refuse(&["width", "height"], cause);
        }
        if min_genes > max_genes {
            let cause = format!("a random genome cannot have at least {min_genes} genes and at most {max_genes}");
            return refuse(&["min_genes", "max_genes"], cause);
        }
        self.founders.iter().try_for_each(Genome::check).or_else(|cause| refuse(&["founders"], cause))?;
        let max_genes = self.founders.iter().map(|genome| genome.0.len() as u16).fold(max_genes, u16::max);
        if u64::from(population) * u64::from(max_genes) > MAX_GENES_IN_ALL {
            let (population, limit) = (grouped(population), grouped(MAX_GENES_IN_ALL));
            let cause = format!("{population} creatures of {max_genes} genes are past the limit of {limit} genes");
            return refuse(&["max_genes", "population"], cause);
        }
        for (names, length) in [(&["sensors"], self.sensors.len()), (&["actions"], self.actions.len())] {
            if !(1..=MAX_CHOICES).contains(&length) {
                return refuse(names, format!("`{}` has {length} entries; it takes 1 to {MAX_CHOICES}", names[0]));
            }
        }
        for (names, list) in [(&["safe_areas"], &self.safe_areas), (&["walls"], &self.walls)] {
            areas::check(list).or_else(|cause| refuse(names, format!("`{}` {cause}", names[0])))?;
        }
        if let Some(free) = terrain::free_sites_if_fewer(self, population as usize) {
            let (population, free) = (grouped(population), grouped(free));
            let cause = format!("{population} creatures do not fit on the {free} free sites of the grid");
            return refuse(&["population", "width", "height", "barrier", "walls"], cause);
        }
        Ok(())
    }
}
