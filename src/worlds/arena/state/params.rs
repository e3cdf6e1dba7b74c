//! The arena's parameters, and the rules that they choose among. The defaults are the simple model.

use strum::EnumMessage;

use super::*;

const MAX_POPULATION: u32 = MAX_ORGANISMS as u32;
pub const MAX_STEPS: u32 = 1_000_000;

/// From this generation on, the parameter of this name has this value, as with biosim4's `name@generation` lines.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change(pub u32, pub String, pub String);

parameters! {
    /// The arena's parameters.
    pub struct Params {
        "Selection" {
            /// The rule that decides who survives, besides `safe_areas` and painted sites. `Areas` adds no rule.
            challenge: Challenge = Challenge::Areas;
            /// Where a creature is safe: any of `Rectangle(west, south, east, north)` and `Circle(x, y, radius)`,
            /// in shares of the grid from its south-west corner.
            safe_areas: Vec<Region> = vec![Region::Rectangle(0.75, 0.0, 1.0, 1.0)];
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
            walls: Vec<Region> = Vec::new();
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

    pub fn random_genome(&self, rng: &mut Random) -> Genome {
        let length = rng.random_range(self.min_genes..=self.max_genes);
        Genome((0..length).map(|_| Gene(rng.random())).collect())
    }

    /// The parameters as they stand in one generation.
    pub fn in_generation(&self, generation: u64) -> Self {
        let mut applied = self.clone();
        for Change(from, name, value) in std::mem::take(&mut applied.changes) {
            if u64::from(from) <= generation {
                applied.set(&name, &value).expect("changes are checked with the other parameters");
            }
        }
        applied
    }

    /// Drops the changes to a parameter that hold by this generation, and would overrule a value that is set now.
    pub fn drop_changes_in_force(&mut self, name: &str, generation: u64) {
        let Ok(param) = self.find(name) else { return };
        // A change to one of these already judges the generation before its own.
        let generation = generation + u64::from(["challenge", "safe_areas", "brainless_fail"].contains(&param.name));
        self.changes.retain(|Change(from, own, _)| u64::from(*from) > generation || !param.answers_to(own));
    }
}

/// After `Areas`, in the order of biosim4's numbers 0 to 18, and then its 40.
#[derive(Clone, Copy, Debug, PartialEq, EnumMessage, VariantArray, IntoStaticStr)]
pub enum Challenge {
    /// End in a safe area
    Areas,
    /// End in the south-west circle
    SouthWestCircle,
    /// End in the east half
    EastHalf,
    /// End in the east quarter
    EastQuarter,
    /// End beside another, off the edge
    Company,
    /// End near the centre
    CentreGraded,
    /// End in a corner
    Corners,
    /// End near a corner
    CornersGraded,
    /// End far from where it began
    Migration,
    /// End in the centre, with 4 to 7 neighbours
    CentreSparse,
    /// End in the west eighth
    WestEighth,
    /// Flee the radioactive edge
    Radioactive,
    /// End on an edge
    OnEdge,
    /// Touch an edge at some time
    TouchEdge,
    /// End in the west or east eighth
    OuterEighths,
    /// End near a round barrier
    NearBarrier,
    /// End in a pair, apart from all others
    Pairs,
    /// Visit the round barriers in order
    Sequence,
    /// End in the south-west, with kin who go north-east
    Altruism,
    /// End in the north-east circle
    NorthEastCircle,
    /// End in the centre
    Centre,
}

impl Choice for Challenge {}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Breeding {
    Pool,
    Sexual,
    Asexual,
}

impl Choice for Breeding {}

#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Mutation {
    Replace,
    Flip,
}

impl Choice for Mutation {}

/// How actions fire.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Firing {
    Separate,
    Summed,
}

impl Choice for Firing {}
