//! What is measured in a world. Measuring changes nothing.

use super::*;
use crate::measure::Metric;

/// What a kind of world counts and checks.
pub trait Measures: Send + Sync {
    /// The same measures, in the same order, at every tick.
    fn metrics(&self, world: &World) -> Vec<Metric>;

    /// Its charts, and what its journal notes. With no charts, each of [`super::About::curves`] gets one.
    fn charts(&self) -> ChartSpecs {
        ChartSpecs::default()
    }

    /// Its firsts, field guide, food web and ancestries, if it has them.
    fn story(&self) -> Option<&dyn Story> {
        None
    }

    /// The figures for the sidebar.
    fn figures(&self, world: &World) -> Vec<Fact> {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let fact = |metric: Metric| Fact::measured(metric.name.replace('_', " "), metric.number().map(rounded));
        self.metrics(world).into_iter().map(fact).collect()
    }

    /// The number of living organisms. It is asked every tick, so a large world keeps a count.
    fn population(&self, world: &World) -> usize {
        WorldKind::of(world).living(world, &|_| true).len()
    }

    /// All else that can pile up, so that a run stops before its memory runs out. It is asked every tick.
    fn stocks(&self, _world: &World) -> Vec<Stock> {
        Vec::new()
    }

    /// The number of rounds that have finished, if time runs in rounds that each make a generation.
    fn rounds(&self, _world: &World) -> Option<u64> {
        None
    }

    /// Checks that counts match the entities, indexes are true and energy is accounted for.
    fn audit(&self, _world: &World) -> Result<(), Error> {
        Ok(())
    }
}

impl Simulation {
    /// The world's measures of itself.
    pub fn metrics(&self) -> Vec<Metric> {
        self.kind.measures.metrics(&self.world)
    }

    /// The value of the metric with this name, unless there is no such metric or nobody to measure.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics().iter().find(|metric| metric.name == name)?.number()
    }

    /// The figures for the sidebar.
    pub fn figures(&self) -> Vec<Fact> {
        self.kind.measures.figures(&self.world)
    }

    /// The number of living organisms.
    pub fn population(&self) -> usize {
        self.kind.measures.population(&self.world)
    }

    /// The number of rounds that have finished, if the world's time runs in rounds.
    pub fn rounds(&self) -> Option<u64> {
        self.kind.measures.rounds(&self.world)
    }

    /// The first stock that is past its limit, if any is.
    pub(super) fn overgrown(&self) -> Option<Stock> {
        let organisms = Stock { name: "organisms", count: self.population(), limit: MAX_ORGANISMS };
        [organisms].into_iter().chain(self.kind.measures.stocks(&self.world)).find(|stock| stock.count > stock.limit)
    }

    /// Checks that counts match the entities, indexes are true and energy is accounted for.
    pub fn audit(&self) -> Result<(), Error> {
        if self.kind.parts.is_none() {
            self.kind.audit_species(&self.world)?;
        }
        self.kind.measures.audit(&self.world)
    }
}
