//! When snapshots are taken, and which of them go when memory is short.
//!
//! They are spaced by the time that ticks take, so a wait is as short on a slow machine as on a quick
//! one. That decides only how soon a moment is reached, and never what it holds.

use super::*;
use crate::sim::Snapshot;

/// The work between two snapshots, which is the most that a journey has to do again.
const SPACING: Duration = Duration::from_millis(120);
/// Where snapshots are slow, they are this many times their own cost apart.
const COST_RATIO: u32 = 32;
/// Snapshots within this many ticks of the end are the last to be thinned.
const RECENT: Tick = 20_000;

#[derive(Default)]
pub struct Snapshots {
    /// The earliest first.
    kept: Vec<(Moment, Snapshot)>,
    weight: usize,
    newest: Moment,
    /// The work done since the newest was taken, and the time that taking one needs.
    work: Duration,
    cost: Duration,
}

impl Snapshots {
    pub fn weight(&self) -> usize {
        self.weight
    }

    pub fn first(&self) -> Option<Moment> {
        self.kept.first().map(|(moment, _)| *moment)
    }

    fn count_by(&self, moment: Moment) -> usize {
        self.kept.partition_point(|(own, _)| *own <= moment)
    }

    /// The last one at or before a moment.
    pub fn last_by(&self, moment: Moment) -> Option<(Moment, &Snapshot)> {
        self.kept[..self.count_by(moment)].last().map(|(moment, packed)| (*moment, packed))
    }

    /// Counts the work that has led to a moment, and takes a snapshot of it if one is due.
    pub fn offer(&mut self, moment: Moment, simulation: &Simulation, work: Duration) {
        self.work += work;
        if self.work >= SPACING.max(COST_RATIO * self.cost) {
            self.take(moment, simulation);
        }
    }

    pub fn take(&mut self, moment: Moment, simulation: &Simulation) {
        let started = Instant::now();
        let packed = simulation.pack();
        // One that was held up by other programs must not open a long gap.
        self.cost = if self.cost.is_zero() { started.elapsed() } else { started.elapsed().min(self.cost * 5 / 4) };
        self.weight += packed.weight();
        self.kept.insert(self.count_by(moment), (moment, packed));
        (self.newest, self.work) = (moment, Duration::ZERO);
    }

    fn remove(&mut self, index: usize) {
        self.weight -= self.kept.remove(index).1.weight();
    }

    pub fn drop_first(&mut self) {
        if !self.kept.is_empty() {
            self.remove(0);
        }
    }

    /// Removes the last that was taken, unless it is the first or has gone already.
    pub fn drop_newest(&mut self) {
        if let Some(index) = self.kept.iter().rposition(|(own, _)| *own == self.newest).filter(|&index| index > 0) {
            self.remove(index);
        }
    }

    pub fn drop_after(&mut self, moment: Moment) {
        self.weight -= self.kept.drain(self.count_by(moment)..).map(|(_, packed)| packed.weight()).sum::<usize>();
    }

    /// Removes the one, if there is any but the first and the last, that will be missed least.
    pub fn thin(&mut self, focus: Tick, end: Tick) -> bool {
        let ticks: Vec<_> = self.kept.iter().map(|(moment, _)| moment.tick).collect();
        least_missed(&ticks, focus, end).map(|index| self.remove(index)).is_some()
    }
}

/// Gaps are let grow in proportion to their distance from the recent ticks, and from the focus.
fn least_missed(ticks: &[Tick], focus: Tick, end: Tick) -> Option<usize> {
    let loss = |index: usize| {
        let distance = (end - ticks[index]).saturating_sub(RECENT).min(ticks[index].abs_diff(focus));
        (ticks[index + 1] - ticks[index - 1]) as f64 / (distance + RECENT / 20) as f64
    };
    (1..ticks.len().saturating_sub(1)).min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thinning_spares_the_recent_ticks_and_spreads_the_rest_over_the_whole_run() {
        const END: Tick = 10_000_000;
        let mut ticks = Vec::new();
        for tick in (0..=END).step_by(500) {
            ticks.push(tick);
            if ticks.len() > 100 {
                ticks.remove(least_missed(&ticks, tick, tick).unwrap());
            }
        }
        assert_eq!(ticks.iter().filter(|&&tick| tick >= END - RECENT).count(), 41);
        assert_eq!(ticks[0], 0);
        assert!(
            ticks.array_windows().all(|[earlier, later]| later - earlier <= (END - earlier) / 2 + 500),
            "{ticks:?}"
        );
    }
}
