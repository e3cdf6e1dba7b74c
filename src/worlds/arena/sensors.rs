//! What each sensor reads. All give 0 to 1.

use std::{f64::consts::TAU, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    creature::Body,
    genome::Genome,
    grid::{Field, Grid, Heading, TAKEN, WALL},
    level::{self, HALF, ONE, Share, Value},
    neighbourhood::Neighbourhood,
    params::Params,
    rules::Rules,
    sensing::Block,
};
use crate::sim::{Dealer, OrganismId};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Sensor {
    /// How far east it is.
    XLoc,
    /// How far north it is.
    YLoc,
    /// Its distance from the north edge.
    DstNorth,
    /// Its distance from the south edge.
    DstSouth,
    /// Its distance from the west edge.
    DstWest,
    /// Its distance from the east edge.
    DstEast,
    /// How many of the eight sites around it are taken.
    DensityAround,
    /// Whether a creature is within three sites ahead.
    ViewForward,
    /// The pheromone in the 5 by 5 sites around it.
    PheromonesAround,
    /// How much of the round has passed.
    Age,
    /// Its own sine wave.
    Oscillator,
    /// Its distance from the nearer of the west and east edges.
    EdgeEw,
    /// Its distance from the nearest edge.
    Edge,
    /// Its distance from the nearer of the south and north edges.
    EdgeNs,
    /// How like its own the genome of the creature just ahead is.
    KinForward,
    /// Whether its last step went west, neither way, or east.
    HeadingEw,
    /// Whether its last step went south, neither way, or north.
    HeadingNs,
    /// How far ahead the next creature is.
    ProbeCreature,
    /// How far ahead the next wall is.
    ProbeWall,
    /// How crowded it is nearby.
    Crowd,
    /// Whether it is more crowded ahead than behind.
    CrowdFr,
    /// Whether it is more crowded to the right than to the left.
    CrowdLr,
    /// Whether there is more room before a wall ahead than behind.
    WallFr,
    /// Whether there is more room before a wall to the right than to the left.
    WallLr,
    /// A random number, drawn anew for each synapse.
    Random,
    /// The pheromone nearby.
    Scent,
    /// Whether there is more pheromone ahead than behind.
    ScentFr,
    /// Whether there is more pheromone to the right than to the left.
    ScentLr,
}

impl Sensor {
    /// The sensors of the simple model.
    pub const SIMPLE: &[Self] = Self::VARIANTS.split_at(Self::Oscillator as usize + 1).0;

    #[inline]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}

const VIEW_DISTANCE: u16 = 3;
const WAVE_STEPS: u32 = 2048;

static WAVE: LazyLock<[Value; WAVE_STEPS as usize]> = LazyLock::new(|| {
    std::array::from_fn(|step| level::value((1.0 - libm::cos(TAU * step as f64 / f64::from(WAVE_STEPS))) / 2.0))
});

/// What the sensors work out from the parameters beforehand.
pub struct Gauges {
    width: Share,
    height: Share,
    half_width: Share,
    half_height: Share,
    half_longer_side: Share,
    wall_span: Share,
    crowd: Neighbourhood,
    scent: Neighbourhood,
    pheromones: Neighbourhood,
}

impl Gauges {
    pub fn new(params: &Params) -> Self {
        let size = params.size();
        Self {
            width: Share::of(size.width - 1),
            height: Share::of(size.height - 1),
            half_width: Share::of(f64::from(size.width) / 2.0),
            half_height: Share::of(f64::from(size.height) / 2.0),
            half_longer_side: Share::of(size.width.max(size.height) / 2 - 1),
            wall_span: Share::of(2 * u32::from(params.wall_distance)),
            crowd: Neighbourhood::disc(params.crowd_radius, TAKEN, size),
            scent: Neighbourhood::disc(params.scent_radius, u8::MAX, size),
            pheromones: Neighbourhood::square(2, u8::MAX, size),
        }
    }

    /// How far past the edge the sensors read.
    pub fn margin(&self) -> usize {
        self.crowd.reach().max(self.scent.reach()).max(self.pheromones.reach())
    }
}

/// All that there is to sense in one step.
pub struct Surroundings<'a> {
    pub rules: &'a Rules,
    pub grid: &'a Grid,
    pub pheromone: &'a Field,
    pub ids: &'a [OrganismId],
    pub genomes: &'a [Genome],
    /// The steps of the round before this one.
    pub step: u32,
    pub dealer: Dealer,
}

impl Surroundings<'_> {
    /// Reads one sensor for those in a block who have it, so that the choice of sensor is made once for all.
    #[inline]
    pub fn read(&self, sensor: Sensor, block: Block) {
        let Self { rules, grid, pheromone, step, .. } = *self;
        let (gauges, size) = (&rules.gauges, grid.size());
        let east = |body: &Body| gauges.width.taken_by(body.site.0.into());
        let north = |body: &Body| gauges.height.taken_by(body.site.1.into());
        let probe = |body: &Body, sought, blocking| {
            let passed = grid.look(body.site, body.heading, body.probe, sought, blocking);
            (u32::from(passed) * ONE as u32 / u32::from(body.probe)) as Value
        };
        let walls = |body: &Body, heading: Heading| {
            let room = |heading| i32::from(grid.look(body.site, heading, rules.wall_distance, WALL, 0));
            HALF + gauges.wall_span.taken_by(room(heading) - room(heading.reverse()))
        };
        match sensor {
            Sensor::XLoc | Sensor::DstWest => block.fill(|_, body| east(body)),
            Sensor::YLoc | Sensor::DstSouth => block.fill(|_, body| north(body)),
            Sensor::DstEast => block.fill(|_, body| ONE - east(body)),
            Sensor::DstNorth => block.fill(|_, body| ONE - north(body)),
            Sensor::EdgeEw => block.fill(|_, body| gauges.half_width.taken_by(size.to_edges(body.site).x)),
            Sensor::EdgeNs => block.fill(|_, body| gauges.half_height.taken_by(size.to_edges(body.site).y)),
            Sensor::Edge => block.fill(|_, body| {
                let most = size.width.max(size.height) / 2 - 1;
                gauges.half_longer_side.taken_by(size.to_edges(body.site).min_element().min(most))
            }),
            Sensor::HeadingEw => block.fill(|_, body| HALF + HALF * body.heading.step().x as Value),
            Sensor::HeadingNs => block.fill(|_, body| HALF + HALF * body.heading.step().y as Value),
            Sensor::Age => {
                let age = Share::of(rules.steps).taken_by(rules.steps.min(step + 1) as i32);
                block.fill(|_, _| age);
            }
            Sensor::Oscillator => {
                let wave = &*WAVE;
                block.fill(|_, body| wave[(step * WAVE_STEPS / u32::from(body.period) % WAVE_STEPS) as usize]);
            }
            Sensor::Random => block.fill(|row, _| level::random(&mut self.dealer.dice(self.ids[row]))),
            Sensor::DensityAround => block.fill(|_, body| Value::from(grid.neighbours(body.site)) * (ONE / 8)),
            Sensor::ViewForward => block.fill(|_, body| {
                ONE * Value::from(grid.look(body.site, body.heading, VIEW_DISTANCE, TAKEN, WALL) < VIEW_DISTANCE)
            }),
            Sensor::KinForward => block.fill(|row, body| match grid.occupant_ahead(body.site, body.heading) {
                Some(other) => {
                    (rules.similarity.of(&self.genomes[row], &self.genomes[other]) * f32::from(ONE)) as Value
                }
                None => 0,
            }),
            Sensor::ProbeCreature => block.fill(|_, body| probe(body, TAKEN, WALL)),
            Sensor::ProbeWall if !grid.may_have_walls => block.fill(|_, _| ONE),
            Sensor::WallFr | Sensor::WallLr if !grid.may_have_walls => block.fill(|_, _| HALF),
            Sensor::ProbeWall => block.fill(|_, body| probe(body, WALL, 0)),
            Sensor::WallFr => block.fill(|_, body| walls(body, body.heading)),
            Sensor::WallLr => block.fill(|_, body| walls(body, body.heading.right())),
            Sensor::Crowd => block.fill(|_, body| gauges.crowd.mean(&grid.field, body.site)),
            Sensor::CrowdFr => block.fill(|_, body| gauges.crowd.slope(&grid.field, body.site, body.heading)),
            Sensor::CrowdLr => block.fill(|_, body| gauges.crowd.slope(&grid.field, body.site, body.heading.right())),
            Sensor::PheromonesAround => block.fill(|_, body| gauges.pheromones.mean(pheromone, body.site)),
            Sensor::Scent => block.fill(|_, body| gauges.scent.mean(pheromone, body.site)),
            Sensor::ScentFr => block.fill(|_, body| gauges.scent.slope(pheromone, body.site, body.heading)),
            Sensor::ScentLr => block.fill(|_, body| gauges.scent.slope(pheromone, body.site, body.heading.right())),
        }
    }
}
