//! What stays where it is: plants and their clusters, eggs, carrion and pheromone marks.

use super::*;

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Plant(pub Energy);

impl Stationary for Plant {
    const CELL: Vec2 = Vec2::new(32.0, 150.0);
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cluster {
    pub at: [f32; 2],
    pub age: u32,
    /// The age at which it runs out.
    pub life: u32,
}

impl Cluster {
    pub fn new(at: Vec2, life: u32) -> Self {
        Self { at: at.into(), age: 0, life }
    }
}

/// Oldest first.
#[derive(Resource, Default)]
pub struct Clusters(pub Vec<Cluster>);

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Egg {
    /// Its parent's, which counts it among the unborn.
    pub species: SpeciesId,
    pub energy: Energy,
    pub hatches_in: u16,
    pub genome: Genome,
}

impl Stationary for Egg {
    fn tag(&self) -> u32 {
        self.genome.role as u32
    }
}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Carrion(pub Energy);

impl Stationary for Carrion {}

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Mark {
    /// It may be extinct.
    pub species: SpeciesId,
    /// The place that it leads to.
    pub food: Vec2,
    /// The ticks until it has faded.
    pub strength: u16,
}

impl Stationary for Mark {
    const CELL: Vec2 = Vec2::new(128.0, 128.0);

    fn tag(&self) -> u32 {
        species_tag(self.species)
    }
}

/// Two living species share a tag only if 2³² others were founded between them.
pub fn species_tag(species: SpeciesId) -> u32 {
    species.0 as u32
}

/// Counts a tick off, and says whether it was the last. A vacant row has none.
#[inline]
pub fn count_down(ticks: &mut u16) -> bool {
    std::mem::replace(ticks, ticks.saturating_sub(1)) == 1
}
