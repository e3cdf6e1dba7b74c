//! Means and confidence intervals, built up one run at a time in bounded memory.

use super::{Ending, Outcome, Plan, Run, Sample, Sweep};
use crate::{
    scene::FileError,
    sim::{Rgba, Tick},
};

const MOST_POINTS: u64 = 200;
const MOST_FAILURES: usize = 10;

/// Paul Tol's colours, which colour-blind eyes can tell apart. There is one for each curve.
const COLOURS: [u32; 8] = [0x33BBEE, 0xEE7733, 0x44BB99, 0xEE3377, 0xBBCC33, 0xAA77DD, 0xEEDD88, 0xBBBBBB];

/// The mean of some values, and how sure it is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// The number of values.
    pub count: u32,
    /// Their mean.
    pub mean: f64,
    squared_deviations: f64,
}

impl Estimate {
    /// Takes one more value into account (Welford's method).
    pub fn add(&mut self, value: f64) {
        let deviation = value - self.mean;
        self.count += 1;
        self.mean += deviation / f64::from(self.count);
        self.squared_deviations += deviation * (value - self.mean);
    }

    /// Half the width of the 95% confidence interval of the mean (Student's t). One value gives none.
    pub fn margin(&self) -> Option<f64> {
        let count = f64::from(self.count);
        (self.count > 1).then(|| student(self.count - 1) * (self.squared_deviations / (count - 1.0) / count).sqrt())
    }

    /// The ends of that interval.
    pub fn interval(&self) -> [f64; 2] {
        [-1.0, 1.0].map(|side| self.mean + side * self.margin().unwrap_or(0.0))
    }
}

/// The 97.5th percentile of Student's t. Past the table, the Cornish–Fisher series is good to 0.001.
fn student(freedom: u32) -> f64 {
    const TABLE: [f64; 7] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365];
    let inverse = 1.0 / f64::from(freedom);
    let series = 1.959_964 + inverse * (2.372_271 + inverse * (2.822_499 + inverse * 2.555_85));
    TABLE.get(freedom as usize - 1).copied().unwrap_or(series)
}

/// How the metrics of one combination went over time.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The combination.
    pub combination: usize,
    /// Its colour in plots.
    pub colour: Rgba,
    /// An estimate for each of [`Summary::ticks`], then each metric.
    pub points: Vec<Vec<Estimate>>,
}

/// What the runs so far add up to.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The ticks that curves have points at.
    pub ticks: Vec<Tick>,
    /// A curve for each combination or, if there are many, for a few that are evenly spread.
    pub curves: Vec<Curve>,
    /// An estimate of the last sample for each factor, then each of its values, then each metric.
    pub effects: Vec<Vec<Vec<Estimate>>>,
    /// The number of runs taken in.
    pub done: usize,
    /// How many of them met a stop condition.
    pub stopped: usize,
    /// How many of them failed.
    pub failed: usize,
    /// The number and error of the first few that did.
    pub failures: Vec<(usize, String)>,
}

impl Summary {
    /// The summary of no runs.
    pub fn new(plan: &Plan) -> Self {
        let spacing = plan.every * plan.ticks.div_ceil(plan.every).div_ceil(MOST_POINTS);
        let ticks = (0..=plan.ticks.div_ceil(spacing)).map(|point| plan.first_tick + plan.ticks.min(point * spacing));
        let (ticks, blank) = (ticks.collect::<Vec<_>>(), vec![Estimate::default(); plan.metrics.len()]);
        let shown = plan.combinations().min(COLOURS.len());
        let curve = |index: usize| Curve {
            combination: index * (plan.combinations() - 1) / (shown - 1).max(1),
            colour: Rgba::hex(COLOURS[index]),
            points: vec![blank.clone(); ticks.len()],
        };
        Self {
            curves: (0..shown).map(curve).collect(),
            effects: plan.factors.iter().map(|factor| vec![blank.clone(); factor.values.len()]).collect(),
            ticks,
            done: 0,
            stopped: 0,
            failed: 0,
            failures: Vec::new(),
        }
    }

    /// Reads a run that is on record and takes it in, showing each of its samples to `each`.
    pub fn add(&mut self, sweep: &Sweep, run: Run, mut each: impl FnMut(&Sample)) -> Result<Outcome, FileError> {
        let curve = self.curves.iter_mut().find(|curve| curve.combination == run.combination);
        let mut points = Vec::new();
        let outcome = sweep.read(run.number, |sample| {
            each(sample);
            if curve.is_some() && self.ticks.get(points.len()) == Some(&sample.tick) {
                points.push(sample.values.clone());
            }
        })?;
        self.done += 1;
        self.stopped += usize::from(outcome.ending == Ending::Stopped);
        if outcome.ending == Ending::Failed {
            self.failed += 1;
            self.failures.extend((self.failed <= MOST_FAILURES).then(|| (run.number, outcome.error.clone())));
            return Ok(outcome);
        }
        for (index, estimates) in curve.into_iter().flat_map(|curve| &mut curve.points).enumerate() {
            // A run that has stopped keeps its last values, or the mean would be of survivors only.
            add_each(estimates, points.get(index).unwrap_or(&outcome.last.values));
        }
        for (effect, level) in self.effects.iter_mut().zip(sweep.plan.levels(run.combination)) {
            add_each(&mut effect[level], &outcome.last.values);
        }
        Ok(outcome)
    }
}

pub(super) fn add_each(estimates: &mut [Estimate], values: &[f64]) {
    estimates.iter_mut().zip(values).for_each(|(estimate, &value)| estimate.add(value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_students() {
        let mut estimate = Estimate::default();
        estimate.add(2.0);
        assert_eq!(estimate.margin(), None);
        [4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].into_iter().for_each(|value| estimate.add(value));
        assert_eq!(estimate.mean, 5.0);
        assert!((estimate.margin().unwrap() - 1.7875).abs() < 1e-3);
        for (freedom, tabled) in [(8, 2.306), (15, 2.131), (30, 2.042), (1000, 1.962)] {
            assert!((student(freedom) - tabled).abs() < 1e-3, "{freedom}");
        }
    }
}
