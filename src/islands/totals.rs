//! What a universe asks of its islands in every tick.
//!
//! An island answers once, just after it has run. With many of them, each further visit would wait on memory.

use super::*;

/// Some figures of one island, or of several together.
#[derive(Clone, Copy, Default)]
pub struct IslandTotals {
    pub population: usize,
    pub turns: u64,
    /// The highest of their next ids.
    pub next_id: u64,
    /// It grows whenever the members of a species change.
    pub species_revision: u64,
    things: usize,
    overgrown: Option<Stock>,
}

impl IslandTotals {
    pub fn of(island: &Simulation) -> Self {
        let stocks = island.kind.measures.stocks(&island.world);
        Self {
            population: island.population(),
            turns: island.organism_ticks(),
            next_id: island.next_id().0,
            species_revision: island.species().revision(),
            things: stocks.iter().map(|stock| stock.count).sum(),
            overgrown: stocks.into_iter().find(|stock| stock.count > stock.limit),
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self {
            population: self.population + other.population,
            turns: self.turns + other.turns,
            next_id: self.next_id.max(other.next_id),
            species_revision: self.species_revision + other.species_revision,
            things: self.things + other.things,
            overgrown: self.overgrown.or(other.overgrown),
        }
    }

    pub fn stocks(self) -> impl Iterator<Item = Stock> {
        let all =
            Stock { name: "plants and other things on all islands", count: self.things, limit: MAX_UNIVERSE_SITES };
        self.overgrown.into_iter().chain([all])
    }
}
