//! What each sensor reads. All give 0 to 1.

use std::{f64::consts::TAU, sync::LazyLock};

use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    creature::Body,
    grid::{GLANCE, TAKEN, WALL},
    level::{self, HALF, Lanes, ONE, Share, TEAM, Value, lanes},
    neighbourhood::Neighbourhood,
    params::Params,
    sensing::Surroundings,
    team::Team,
};
use crate::sim::Bits;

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
        self.crowd.reach().max(self.scent.reach()).max(self.pheromones.reach()).max(GLANCE)
    }
}

impl Surroundings<'_> {
    /// Reads one sensor for a team: for every lane where that is plain arithmetic, and else for its `readers`.
    #[inline(always)]
    pub fn read(&self, sensor: Sensor, team: &Team, readers: Bits, values: &mut Lanes<Value>) {
        let Self { rules, grid, pheromone, step, .. } = *self;
        let (gauges, size) = (&rules.gauges, grid.size());
        let east = |lane: usize| gauges.width.taken_by(team.east[lane].into());
        let north = |lane: usize| gauges.height.taken_by(team.north[lane].into());
        let to_ends = |along: u16, length: i32| i32::from(along).min(length - 1 - i32::from(along));
        let to_sides = |lane: usize| to_ends(team.east[lane], size.width);
        let to_poles = |lane: usize| to_ends(team.north[lane], size.height);
        match sensor {
            Sensor::XLoc | Sensor::DstWest => *values = lanes(east),
            Sensor::YLoc | Sensor::DstSouth => *values = lanes(north),
            Sensor::DstEast => *values = lanes(|lane| ONE - east(lane)),
            Sensor::DstNorth => *values = lanes(|lane| ONE - north(lane)),
            Sensor::EdgeEw => *values = lanes(|lane| gauges.half_width.taken_by(to_sides(lane))),
            Sensor::EdgeNs => *values = lanes(|lane| gauges.half_height.taken_by(to_poles(lane))),
            Sensor::Edge => {
                let most = size.width.max(size.height) / 2 - 1;
                *values = lanes(|lane| gauges.half_longer_side.taken_by(to_sides(lane).min(to_poles(lane)).min(most)));
            }
            Sensor::HeadingEw => *values = lanes(|lane| HALF + HALF * team.forward[0][lane]),
            Sensor::HeadingNs => *values = lanes(|lane| HALF + HALF * team.forward[1][lane]),
            Sensor::Age => *values = [Share::of(rules.steps).taken_by(rules.steps.min(step + 1) as i32); TEAM],
            Sensor::Oscillator => {
                let wave = &*WAVE;
                team.fill(values, readers, |body| {
                    wave[(step * WAVE_STEPS / u32::from(body.period) % WAVE_STEPS) as usize]
                })
            }
            Sensor::Random => *values = self.random(team),
            Sensor::DensityAround => {
                team.fill(values, readers, |body| Value::from(grid.neighbours(body.site)) * (ONE / 8))
            }
            Sensor::ViewForward => {
                let passed = grid.look(team, readers, 0, &[VIEW_DISTANCE; TEAM], [TAKEN, WALL]);
                *values = lanes(|lane| ONE * Value::from(passed[lane] < VIEW_DISTANCE));
            }
            Sensor::KinForward => {
                let has_company =
                    |(lane, body): (usize, &Body)| u64::from(grid.ahead(body.site, body.heading) & TAKEN) << lane;
                *values = [0; TEAM];
                for (lane, body) in team.members(Bits(team.members(readers).map(has_company).sum())) {
                    let (own, other) = (team.first_row + lane, grid.occupant_ahead(body.site, body.heading));
                    let likeness = rules.similarity.of(&self.genomes[own], &self.genomes[other.unwrap_or(own)]);
                    values[lane] = level::rounded(likeness * f32::from(ONE));
                }
            }
            Sensor::ProbeWall if !grid.may_have_walls => *values = [ONE; TEAM],
            Sensor::WallFr | Sensor::WallLr if !grid.may_have_walls => *values = [HALF; TEAM],
            Sensor::ProbeCreature | Sensor::ProbeWall => {
                let (mut reaches, bits) =
                    ([1; TEAM], if sensor == Sensor::ProbeWall { [WALL, 0] } else { [TAKEN, WALL] });
                team.fill(&mut reaches, readers, |body| body.probe);
                let passed = grid.look(team, readers, 0, &reaches, bits);
                *values =
                    lanes(|lane| level::rounded(f32::from(passed[lane]) * f32::from(ONE) / f32::from(reaches[lane])));
            }
            Sensor::WallFr | Sensor::WallLr => {
                let (turn, reaches) = (if sensor == Sensor::WallLr { 2 } else { 0 }, [rules.wall_distance; TEAM]);
                let ahead = grid.look(team, readers, turn, &reaches, [WALL, 0]);
                let behind = grid.look(team, readers, turn + 4, &reaches, [WALL, 0]);
                *values =
                    lanes(|lane| HALF + gauges.wall_span.taken_by(i32::from(ahead[lane]) - i32::from(behind[lane])));
            }
            Sensor::Crowd => gauges.crowd.means(&grid.field, team, readers, values),
            Sensor::CrowdFr => *values = gauges.crowd.slopes(&grid.field, team, readers, 0),
            Sensor::CrowdLr => *values = gauges.crowd.slopes(&grid.field, team, readers, 2),
            Sensor::PheromonesAround => gauges.pheromones.means(pheromone, team, readers, values),
            Sensor::Scent => gauges.scent.means(pheromone, team, readers, values),
            Sensor::ScentFr => *values = gauges.scent.slopes(pheromone, team, readers, 0),
            Sensor::ScentLr => *values = gauges.scent.slopes(pheromone, team, readers, 2),
        }
    }
}
