//! The curves of the population chart, in memory that does not grow with the run.

use crate::sim::{Simulation, Tick};

const MOST_SAMPLES: usize = 600;

/// The values of a world's curves at one tick.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// The tick.
    pub tick: Tick,
    /// Its place along the chart: the tick or, where time runs in rounds, the generation that has just finished.
    pub time: u64,
    /// One value for each of the world's curves.
    pub values: Vec<f64>,
}

/// Evenly spaced samples of a whole run. When it is full, every other one goes.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    samples: Vec<Sample>,
    spacing: u64,
}

impl Default for Series {
    fn default() -> Self {
        Self { samples: Vec::new(), spacing: 1 }
    }
}

impl Series {
    /// The samples, oldest first.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// Takes a sample if one is due. Call it after every tick.
    pub fn observe(&mut self, simulation: &Simulation) {
        let tick = simulation.tick();
        let Some(time) = simulation.rounds().map_or(Some(tick), |finished| finished.checked_sub(1)) else { return };
        if self.samples.last().is_some_and(|last| time < last.time + self.spacing) {
            return;
        }
        let metrics = simulation.metrics();
        let value = |name| metrics.iter().find(|metric| metric.name == name).map_or(0.0, |metric| metric.value.into());
        let values = simulation.kind().about().curves.iter().map(|curve| value(curve.metric)).collect();
        self.samples.push(Sample { tick, time, values });
        if self.samples.len() > MOST_SAMPLES {
            self.samples = std::mem::take(&mut self.samples).into_iter().step_by(2).collect();
            self.spacing *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::Scene;

    #[test]
    fn a_long_run_is_thinned_evenly_and_still_spans_it_all() {
        let mut simulation = Simulation::new(Scene::open("reservoir/classic").unwrap());
        let mut series = Series::default();
        let observe = |simulation: &Simulation| {
            series.observe(simulation);
            ControlFlow::Continue(())
        };
        simulation.run_with(5001, observe).unwrap();
        let ticks: Vec<_> = series.samples().iter().map(|sample| sample.tick).collect();
        assert_eq!(ticks, (1..=5001).step_by(16).collect::<Vec<_>>());
    }
}
