//! Every creature reads the sensors that its brain uses, once each, from the same unchanged grid.

use std::{f64::consts::TAU, sync::LazyLock};

use super::*;
use crate::{
    neural::{self, Divisor, HALF, Lanes, ONE, Value, lanes, splat},
    storage::Bits,
};

const SENSING: Purpose = Purpose::named("sensing");
const VIEW_DISTANCE: u16 = 3;
const WAVE_STEPS: u32 = 2048;

static WAVE: LazyLock<[Value; WAVE_STEPS as usize]> = LazyLock::new(|| {
    std::array::from_fn(|step| neural::value((1.0 - libm::cos(TAU * step as f64 / f64::from(WAVE_STEPS))) / 2.0))
});

/// All that there is to sense in one step.
pub struct Surroundings<'a> {
    pub params: &'a ActiveParams,
    pub grid: &'a Grid,
    pheromone: &'a Field,
    pub ids: &'a [OrganismId],
    genomes: &'a [Genome],
    /// The steps of the round before this one.
    step: u32,
    stream: RandomStream,
}

impl<'a> Surroundings<'a> {
    pub fn new(
        params: &'a ActiveParams,
        (grid, pheromone): (&'a Grid, &'a Pheromone),
        (ids, genomes): (&'a [OrganismId], &'a [Genome]),
        (round, clock): (&Round, &Clock),
    ) -> Self {
        let (pheromone, stream) = (&pheromone.field, clock.stream(SENSING));
        Self { params, grid, pheromone, ids, genomes, step: round.step, stream }
    }

    #[inline]
    pub fn fields(&self) -> [&'a Field; 2] {
        [&self.grid.field, self.pheromone]
    }

    /// Puts what a block senses at the sensors' places.
    #[inline(always)]
    pub fn sense(&self, block: &BodyLanes, brains: &BrainBlock, values: &mut [Lanes<Value>]) {
        for (&sensor, readers) in Sensor::VARIANTS.iter().zip(brains.readers) {
            match Bits(readers.0 & block.living.0) {
                Bits(0) => {}
                readers => self.read(sensor, block, readers, &mut values[sensor as usize]),
            }
        }
        let further = &mut values[FIRST_DRAW.into()..][..brains.draws.into()];
        for (rows, nth) in further.chunks_mut(4).zip(1..) {
            for (row, draw) in rows.iter_mut().zip(&block.roll(self.stream, nth)) {
                *row = lanes(|lane| draw[lane] & (ONE - 1));
            }
        }
    }

    /// Reads one sensor for a block: for every lane where that is plain arithmetic, and else for its `readers`.
    #[inline(always)]
    fn read(&self, sensor: Sensor, block: &BodyLanes, readers: Bits, values: &mut Lanes<Value>) {
        let Self { params, grid, pheromone, step, .. } = *self;
        let (tables, size) = (&params.sensor_tables, grid.size());
        let east = |lane: usize| tables.width.share(block.east[lane].into());
        let north = |lane: usize| tables.height.share(block.north[lane].into());
        let to_ends = |along: u16, length: i32| i32::from(along).min(length - 1 - i32::from(along));
        let to_sides = |lane: usize| to_ends(block.east[lane], size.width);
        let to_poles = |lane: usize| to_ends(block.north[lane], size.height);
        match sensor {
            Sensor::XLoc | Sensor::DstWest => *values = lanes(east),
            Sensor::YLoc | Sensor::DstSouth => *values = lanes(north),
            Sensor::DstEast => *values = lanes(|lane| ONE - east(lane)),
            Sensor::DstNorth => *values = lanes(|lane| ONE - north(lane)),
            Sensor::EdgeEw => *values = lanes(|lane| tables.half_width.share(to_sides(lane))),
            Sensor::EdgeNs => *values = lanes(|lane| tables.half_height.share(to_poles(lane))),
            Sensor::Edge => {
                let most = size.width.max(size.height) / 2 - 1;
                *values = lanes(|lane| tables.half_longer_side.share(to_sides(lane).min(to_poles(lane)).min(most)));
            }
            Sensor::HeadingEw => *values = lanes(|lane| HALF + HALF * block.forward[0][lane]),
            Sensor::HeadingNs => *values = lanes(|lane| HALF + HALF * block.forward[1][lane]),
            Sensor::Age => *values = splat(Divisor::of(params.steps).share(params.steps.min(step + 1) as i32)),
            Sensor::Oscillator => {
                let wave = &*WAVE;
                block.fill(values, readers, |body| {
                    wave[(step * WAVE_STEPS / u32::from(body.period) % WAVE_STEPS) as usize]
                })
            }
            Sensor::Random => {
                let [draw, ..] = block.roll(self.stream, 0);
                *values = lanes(|lane| draw[lane] & (ONE - 1));
            }
            Sensor::DensityAround => {
                block.fill(values, readers, |body| Value::from(grid.neighbours(body.site)) * (ONE / 8))
            }
            Sensor::ViewForward => {
                let passed = block.look(grid, readers, 0, &splat(VIEW_DISTANCE), [TAKEN, WALL]);
                *values = lanes(|lane| ONE * Value::from(passed[lane] < VIEW_DISTANCE));
            }
            Sensor::KinForward => {
                let has_company =
                    |(lane, body): (usize, &Body)| u64::from(grid.ahead(body.site, body.heading) & TAKEN) << lane;
                *values = splat(0);
                for (lane, body) in block.members(Bits(block.members(readers).map(has_company).sum())) {
                    let own = Row::new(block.first_row.index() + lane);
                    let other = grid.occupant_ahead(body.site, body.heading).unwrap_or(own);
                    let likeness = params.similarity.of(&self.genomes[own], &self.genomes[other]);
                    values[lane] = neural::rounded(likeness * f32::from(ONE));
                }
            }
            Sensor::ProbeWall if !grid.may_have_walls => *values = splat(ONE),
            Sensor::WallFr | Sensor::WallLr if !grid.may_have_walls => *values = splat(HALF),
            Sensor::ProbeCreature | Sensor::ProbeWall => {
                let (mut reaches, bits) =
                    (splat(1), if sensor == Sensor::ProbeWall { [WALL, 0] } else { [TAKEN, WALL] });
                block.fill(&mut reaches, readers, |body| body.probe);
                let passed = block.look(grid, readers, 0, &reaches, bits);
                *values =
                    lanes(|lane| neural::rounded(f32::from(passed[lane]) * f32::from(ONE) / f32::from(reaches[lane])));
            }
            Sensor::WallFr | Sensor::WallLr => {
                let (turn, reaches) = (if sensor == Sensor::WallLr { 2 } else { 0 }, splat(params.wall_distance));
                let ahead = block.look(grid, readers, turn, &reaches, [WALL, 0]);
                let behind = block.look(grid, readers, turn + 4, &reaches, [WALL, 0]);
                *values = lanes(|lane| HALF + tables.wall_span.share(i32::from(ahead[lane]) - i32::from(behind[lane])));
            }
            Sensor::Crowd => tables.crowd.means(&grid.field, block, readers, values),
            Sensor::CrowdFr => *values = tables.crowd.slopes(&grid.field, block, readers, 0),
            Sensor::CrowdLr => *values = tables.crowd.slopes(&grid.field, block, readers, 2),
            Sensor::PheromonesAround => tables.pheromones.means(pheromone, block, readers, values),
            Sensor::Scent => tables.scent.means(pheromone, block, readers, values),
            Sensor::ScentFr => *values = tables.scent.slopes(pheromone, block, readers, 0),
            Sensor::ScentLr => *values = tables.scent.slopes(pheromone, block, readers, 2),
        }
    }
}
