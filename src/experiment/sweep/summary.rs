//! Means and confidence intervals, built up one run at a time in bounded memory.

use super::*;

const MOST_POINTS: u64 = 200;
const MOST_FAILURES: usize = 10;

/// Paul Tol's colours, which colour-blind eyes can tell apart. There is one for each curve.
const COLOURS: [u32; 8] = [0x33BBEE, 0xEE7733, 0x44BB99, 0xEE3377, 0xBBCC33, 0xAA77DD, 0xEEDD88, 0xBBBBBB];

/// How the metrics of one combination went over time.
#[derive(Clone, Debug)]
pub struct MeanCurve {
    /// The combination.
    pub combination: usize,
    /// Its colour in plots.
    pub colour: Rgba,
    /// An estimate for each of [`Summary::ticks`], then each metric.
    pub points: Vec<Vec<Estimate>>,
    /// For each of those ticks, the number of runs that reached it.
    pub runs: Vec<u32>,
}

/// How the runs of one combination ended.
#[derive(Clone, Debug, Default)]
pub struct Finals {
    /// The number that finished or stopped.
    pub runs: u32,
    /// The number that failed.
    pub failed: u32,
    /// The last tick of those that met a stop condition.
    pub stop_tick: Estimate,
    /// The earliest and the latest such tick.
    pub stop_span: Option<[Tick; 2]>,
    /// The last sample of each metric, in the runs that have a value for it.
    pub metrics: Vec<Estimate>,
}

impl Finals {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { metrics: vec![Estimate::default(); plan.metrics.len()], ..Self::default() }
    }

    pub(super) fn add(&mut self, RunResult { ending, last, .. }: &RunResult) {
        if *ending == Ending::Failed {
            self.failed += 1;
            return;
        }
        self.runs += 1;
        add_each(&mut self.metrics, &last.values);
        if *ending == Ending::Stopped {
            self.stop_tick.add(last.tick as f64);
            let [earliest, latest] = self.stop_span.unwrap_or([last.tick; 2]);
            self.stop_span = Some([earliest.min(last.tick), latest.max(last.tick)]);
        }
    }
}

/// What the runs so far add up to.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The ticks that curves have points at.
    pub ticks: Vec<Tick>,
    /// A curve for each combination or, if there are many, for a few that are evenly spread.
    pub curves: Vec<MeanCurve>,
    /// An estimate of the last sample for each factor, then each of its values, then each metric.
    pub effects: Vec<Vec<Vec<Estimate>>>,
    /// The number of runs taken in.
    pub done: usize,
    /// How many of them met a stop condition.
    pub stopped: usize,
    /// How many of them are on record in format 1, and so lack some metrics.
    pub of_format_1: usize,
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
        let curve = |index: usize| MeanCurve {
            combination: index * (plan.combinations() - 1) / (shown - 1).max(1),
            colour: Rgba::hex(COLOURS[index]),
            points: vec![blank.clone(); ticks.len()],
            runs: vec![0; ticks.len()],
        };
        Self {
            curves: (0..shown).map(curve).collect(),
            effects: plan.factors.iter().map(|factor| vec![blank.clone(); factor.values.len()]).collect(),
            ticks,
            done: 0,
            stopped: 0,
            of_format_1: 0,
            failed: 0,
            failures: Vec::new(),
        }
    }

    /// The ticks of a curve, each with the estimate of one metric.
    pub fn course(&self, curve: &MeanCurve, metric: usize) -> Vec<(f64, Estimate)> {
        self.ticks.iter().zip(&curve.points).map(|(&tick, at)| (tick as f64, at[metric])).collect()
    }

    /// Reads a run that is on record and takes it in, showing each of its samples to `each`.
    pub fn add(
        &mut self,
        sweep: &Sweep,
        run: SweepRun,
        mut each: impl FnMut(&Reading),
    ) -> Result<RunResult, FileError> {
        let curve = self.curves.iter_mut().find(|curve| curve.combination == run.combination);
        let mut points = Vec::new();
        let outcome = sweep.read(run.number, |sample| {
            each(sample);
            if curve.is_some() && self.ticks.get(points.len()) == Some(&sample.tick) {
                points.push(sample.values.clone());
            }
        })?;
        self.done += 1;
        self.of_format_1 += usize::from(outcome.is_of_format_1);
        self.stopped += usize::from(outcome.ending == Ending::Stopped);
        if outcome.ending == Ending::Failed {
            self.failed += 1;
            self.failures.extend((self.failed <= MOST_FAILURES).then(|| (run.number, outcome.error.clone())));
            return Ok(outcome);
        }
        let slots = curve.into_iter().flat_map(|curve| curve.points.iter_mut().zip(&mut curve.runs));
        for ((estimates, runs), values) in slots.zip(&points) {
            add_each(estimates, values);
            *runs += 1;
        }
        for (effect, level) in self.effects.iter_mut().zip(sweep.plan.levels(run.combination)) {
            add_each(&mut effect[level], &outcome.last.values);
        }
        Ok(outcome)
    }
}

fn add_each(estimates: &mut [Estimate], values: &[Option<f64>]) {
    for (estimate, value) in estimates.iter_mut().zip(values) {
        value.iter().for_each(|&value| estimate.add(value));
    }
}
