//! The curves of the sidebar's chart.

use serde::{Deserialize, Serialize};

use super::{History, Sample};
use crate::{basics::Tick, sim::Simulation};

/// The values of a world's curves at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The tick.
    pub tick: Tick,
    /// Its place along the chart: the tick or, where time runs in rounds, the generation that has just finished.
    pub time: u64,
    /// One value for each of the world's curves, unless it is missing.
    pub values: Vec<Option<f64>>,
}

/// A world's curves over a whole run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Series(Vec<Point>);

impl Series {
    /// The points, oldest first.
    pub fn samples(&self) -> &[Point] {
        &self.0
    }

    /// The parts of a curve that lie between its gaps, as points with their values.
    pub fn stretches(&self, curve: usize) -> impl Iterator<Item = Vec<(&Point, f64)>> {
        let parts = self.0.split(move |point| point.values[curve].is_none()).filter(|part| !part.is_empty());
        parts.map(move |part| part.iter().filter_map(|point| Some((point, point.values[curve]?))).collect())
    }
}

impl History {
    /// The world's curves, from the start to the present of `simulation`.
    pub fn series(&self, simulation: &Simulation) -> Series {
        let columns: Vec<_> = simulation.kind().about.curves.iter().map(|curve| self.column(curve.metric)).collect();
        let now = Sample::of(simulation, Vec::new());
        let earlier = self.samples().iter().map(|sample| &**sample).take_while(|sample| sample.tick < now.tick);
        let point = |sample: &Sample| {
            let time = sample.rounds.map_or(Some(sample.tick), |finished| finished.checked_sub(1))?;
            let values = columns.iter().map(|&column| sample.values[column?]).collect();
            Some(Point { tick: sample.tick, time, values })
        };
        let mut points: Vec<_> = earlier.chain([&now]).filter_map(point).collect();
        points.dedup_by_key(|point| point.time);
        Series(points)
    }
}
