//! The meadow's parameters. The defaults are those of `meadow/default`.

use super::*;

parameters! {
    /// The meadow's parameters.
    pub struct Params {
        "Plants" {
            /// Whether each cluster rolls `sprout_chance` every tick, or waits `sprout_interval`.
            growth: Growth = Growth::Chance;
            /// The chance that a cluster sprouts in a tick.
            sprout_chance: f32 = 0.15, range(0, 1);
            /// The wait between two sproutings of a cluster.
            sprout_interval: u32 = 7, range(1, 100_000), unit("ticks");
            /// The seeds that a cluster scatters when it sprouts. Those that fall on free ground grow.
            seeds: u8 = 1, range(1, 20);
            /// How far from its centre a cluster scatters seeds.
            cluster_radius: f32 = 90.0, range(1, 2000), unit("units");
            /// How long a cluster lasts.
            cluster_life: u32 = 8000, range(1, 1_000_000_000), unit("ticks");
            /// The chance of a new cluster in a tick, in each square of 1,000 by 1,000 units.
            cluster_chance: f32 = 0.0034, range(0, 0.1);
            /// The least distance between two plants.
            plant_gap: f32 = 16.0, range(4, 200), unit("units");
            /// The energy of a sprout.
            sprout_energy: f32 = 8.0, range(0.1, 1000), unit("energy");
            /// Energy that a plant gains from light in a tick.
            photosynthesis: f32 = 0.05, range(0, 10), unit("energy");
            /// The energy at which a plant stops growing.
            plant_energy: f32 = 24.0, range(0.1, 1000), unit("energy");
        }
        "Hunting" {
            /// A predator starts no chase while another is this near.
            territory: f32 = 75.0, range(0, 500), unit("units");
            /// The odds of a kill when predator and prey are of one bulk.
            kill_odds: f32 = 1.0, range(0, 100), unit("to 1");
            /// The odds of a kill grow with the ratio of bulks, raised to this power.
            bulk_advantage: f32 = 2.0, range(0, 8);
            /// How long a predator rests after a meal. Without this rest, predators eat themselves out.
            meal_rest: u16 = 60, range(0, 10_000), unit("ticks");
            /// How long a predator rests after a miss.
            miss_rest: u16 = 30, range(0, 10_000), unit("ticks");
            /// The share of a meat meal that is lost.
            meat_loss: f32 = 0.2, range(0, 1);
            /// Whether predators eat the eggs of prey.
            eat_eggs: bool = true;
            /// Whether predators eat carrion.
            eat_carrion: bool = true;
            /// Energy that carrion loses in a tick. With none left, it sprouts a plant.
            rot: f32 = 0.1, range(0.001, 100), unit("energy");
        }
        "Grazing and moving" {
            /// How long prey of size 1 stand still to chew one energy. Larger prey chew faster.
            chewing: f32 = 13.0, range(0, 100), unit("ticks");
            /// The strongest pull of one thing, before its weight.
            max_force: f32 = 0.15, range(0, 5);
            /// How much each unit of size slows an animal.
            drag: f32 = 0.08, range(0, 1);
            /// The share of their overlap by which touching animals step apart in a tick.
            pushing: f32 = 0.1, range(0, 0.5);
            /// Energy that it takes to pick a plant up.
            carrying_cost: f32 = 4.0, range(0, 100), unit("energy");
            /// How long the cluster that a dropped plant starts lasts.
            dropped_cluster_life: u32 = 40, range(1, 100_000), unit("ticks");
        }
        "Pheromones" {
            /// Whether animals follow the marks of their species.
            following: bool = true;
            /// How far away a mark can be smelt.
            smell_range: f32 = 40.0, range(0, 500), unit("units");
            /// The marks in a trail. The next meal ends it.
            trail_marks: u8 = 4, range(1, 100);
            /// The time between two marks of a trail.
            mark_interval: u16 = 10, range(1, 1000), unit("ticks");
            /// How long a mark lasts.
            mark_life: u16 = 150, range(1, 10_000), unit("ticks");
            /// Energy that it takes to lay a mark.
            mark_cost: f32 = 0.3, range(0, 100), unit("energy");
        }
        "Upkeep" {
            /// What prey spend in a tick, besides the cost of their genes.
            prey_upkeep: f32 = 0.012, range(0, 10), unit("energy");
            /// What predators spend in a tick, besides the cost of their genes.
            predator_upkeep: f32 = 0.22, range(0, 10), unit("energy");
            /// How many times as much as prey predators pay for their genes.
            predator_costs: f32 = 2.0, range(0, 10);
            /// The cost in a tick of the top speed, squared.
            speed_cost: f32 = 0.006, range(0, 1), unit("energy");
            /// The cost in a tick of the size, squared.
            size_cost: f32 = 0.0005, range(0, 1), unit("energy");
            /// The cost in a tick of the greatest length, squared.
            length_cost: f32 = 0.00015, range(0, 1), unit("energy");
            /// The cost in a tick of the life span in thousands of ticks, squared.
            life_cost: f32 = 0.0005, range(0, 1), unit("energy");
            /// The cost in a tick of seeing 1,000 square units.
            sight_cost: f32 = 0.001, range(0, 1), unit("energy");
            /// The cost in a tick of each weight, squared.
            brain_cost: f32 = 0.001, range(0, 1), unit("energy");
            /// The cost in a tick of the memory span in hundreds of ticks, squared.
            memory_cost: f32 = 0.004, range(0, 1), unit("energy");
            /// The most energy that an animal of middling length holds, for each unit of its size.
            store: f32 = 40.0, range(1, 1000), unit("energy");
        }
        "Breeding" {
            /// The way of breeding: each animal's gene decides, or one way holds for all.
            breeding: Breeding = Breeding::Genes;
            /// With `Chance`, the chance in a tick that an animal that can pay for an egg lays one.
            clone_chance: f32 = 0.002, range(0, 1);
            /// Whether the genes of two parents' child are the mean of theirs, or each from one of them.
            inheritance: Inheritance = Inheritance::Mean;
            /// The least pull of its own species on an animal that is ready to mate.
            courtship: f32 = 1.5, range(0, 5);
            /// The age at which an animal has its full length, and can mate.
            adult_age: u32 = 400, range(1, 10_000), unit("ticks");
            /// How long an egg takes to hatch.
            hatching: u16 = 60, range(1, 10_000), unit("ticks");
            /// The energy that it takes to build any body.
            least_body: f32 = 20.0, range(0, 200), unit("energy");
            /// What a body takes on top of that, for its size squared.
            body_per_size: f32 = 1.0, range(0, 10), unit("energy");
            /// The chance in a tick that prey with the founder genes walks in.
            prey_immigration: f32 = 0.0, range(0, 1);
            /// The chance in a tick that a predator with the founder genes walks in.
            predator_immigration: f32 = 0.0, range(0, 1);
        }
        "Mutation" {
            /// Whether genes mutate at all.
            mutation: bool = true;
            /// The chance that a gene of the body or of sight mutates.
            body_mutation: f32 = 0.15, range(0, 1);
            /// The furthest that it then steps.
            body_step: f32 = 0.06, range(0, 1), unit("of its range");
            /// The chance that a gene of the brain mutates.
            brain_mutation: f32 = 0.25, range(0, 1);
            /// The furthest that it then steps.
            brain_step: f32 = 0.08, range(0, 1), unit("of its range");
            /// The chance that a gene of energy and breeding mutates.
            energy_mutation: f32 = 0.15, range(0, 1);
            /// The furthest that it then steps.
            energy_step: f32 = 0.1, range(0, 1), unit("of its range");
            /// The chance that a gene of looks mutates.
            looks_mutation: f32 = 0.15, range(0, 1);
            /// The furthest that it then steps.
            looks_step: f32 = 0.07, range(0, 1), unit("of its range");
        }
        "Species" {
            /// A newborn founds a species if half its genes are further than this from its species' founder's.
            species_small_step: f32 = 0.15, range(0, 1), unit("of a range");
            /// It also does if one channel of a colour is further than this.
            species_colour_step: u8 = 78, range(0, 255), unit("of 255");
            /// It also does if any one gene is further than this.
            species_large_step: f32 = 0.5, range(0, 1), unit("of its range");
        }
        "The start" {
            /// The width of the field.
            width: f32 = 4800.0, range(100, 100_000), unit("units"), restart();
            /// The height of the field.
            height: f32 = 2700.0, range(100, 100_000), unit("units"), restart();
            /// The number of clusters.
            clusters: u32 = 350, range(0, 1_000_000), restart();
            /// Whether they lie at random, or as far apart as they can.
            cluster_layout: Layout = Layout::Random, restart();
            /// The number of plants, as far as the clusters have room for them.
            plants: u32 = 8000, range(0, 20_000_000), restart();
            /// The number of founding species of prey.
            prey_species: u16 = 7, range(0, 10_000), restart();
            /// The animals in each of them.
            prey_per_species: u32 = 200, range(0, 8_000_000), restart();
            /// The number of founding species of predators.
            predator_species: u16 = 3, range(0, 10_000), restart();
            /// The animals in each of them.
            predators_per_species: u32 = 40, range(0, 8_000_000), restart();
            /// How far founding species stray from the founder genes: 0 gives clones, 1 any genes at all.
            spread: f32 = 0.03, range(0, 1), restart();
            /// The same for their looks.
            looks_spread: f32 = 0.55, range(0, 1), restart();
            /// The rounds of mutation between a founding species' reference genome and each of its members.
            founder_mutations: u8 = 12, range(0, 100), restart();
            /// Changes to the founder genes of prey, as in `["SPD=1.5", "FVR=30"]`. Later, only immigrants and clicks into a field with no prey get them.
            prey_genes: Vec<GeneValue> = Vec::new();
            /// Changes to the founder genes of predators.
            predator_genes: Vec<GeneValue> = Vec::new();
        }
        "Drawing" {
            /// Whether animals are drawn as plain circles and triangles.
            plain_bodies: bool = false;
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Growth {
    Chance,
    Timed,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Breeding {
    Genes,
    Asexual,
    Sexual,
    Chance,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Inheritance {
    Mean,
    Either,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Layout {
    Random,
    Even,
}

impl Choice for Growth {}
impl Choice for Breeding {}
impl Choice for Inheritance {}
impl Choice for Layout {}

impl Params {
    /// The field's far corner.
    pub fn field(&self) -> Vec2 {
        Vec2::new(self.width, self.height)
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.field() }
    }

    pub fn founder_genome(&self, role: Role) -> Genome {
        Genome::with(role, if role == Role::Prey { &self.prey_genes } else { &self.predator_genes })
    }

    /// The number of founding species, and of animals in each.
    pub fn founders(&self, role: Role) -> (u16, u32) {
        match role {
            Role::Prey => (self.prey_species, self.prey_per_species),
            Role::Predator => (self.predator_species, self.predators_per_species),
        }
    }

    pub fn check(&self) -> Result<(), Error> {
        /// In square units: about one head.
        const LEAST_ROOM: f32 = 100.0;
        const CULPRITS: &[&str] =
            &["prey_per_species", "predators_per_species", "prey_species", "predator_species", "width", "height"];
        let animals = self.extent().organisms;
        let most = ((self.width * self.height / LEAST_ROOM) as usize).min(MAX_ORGANISMS);
        if animals > most {
            let (animals, most, Self { width, height, .. }) = (grouped(animals), grouped(most), self);
            let cause = format!("{animals} founders are too many: a field of {width} by {height} takes up to {most}");
            return Err(Error::at(Place::Params(CULPRITS), cause));
        }
        let lists = [(&["prey_genes"], &self.prey_genes), (&["predator_genes"], &self.predator_genes)];
        Role::BOTH.into_iter().zip(lists).try_for_each(|(role, (names, settings))| {
            GeneValue::check_all(settings, role)
                .map_err(|cause| Error::at(Place::Params(names), format!("`{}`: {cause}", names[0])))
        })
    }

    pub fn extent(&self) -> Extent {
        /// So many square units of bare ground take the memory of one site of a grid.
        const SITE: f32 = 1000.0;
        let founders = Role::BOTH.map(|role| self.founders(role));
        Extent {
            sites: (self.width * self.height / SITE) as usize + self.plants as usize,
            organisms: founders.iter().map(|&(species, each)| species as usize * each as usize).sum(),
        }
    }
}
