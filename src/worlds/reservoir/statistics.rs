//! Counts and running totals, and the figures made from them.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    calendar::Date,
    cell::{Phase, Table},
    gamma,
    params::Params,
    tape::Tape,
    turns::Roster,
    views,
};
use crate::sim::{Clock, Curve, Fact, Metric, Taxonomy, Tick, Turnover, grouped};

pub const CURVES: &[Curve] =
    &[Curve { metric: "cells", colour: views::LIGHT }, Curve { metric: "organic", colour: views::ORGANIC }];

/// What is in the water now.
#[derive(Resource, Default)]
pub struct Census {
    pub cells: usize,
    pub organic: usize,
}

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: i64,
    pub meals: i64,
    pub deaths_starved: i64,
    pub deaths_eaten: i64,
    pub deaths_crowded: i64,
    pub from_light: i64,
    pub from_minerals: i64,
    pub from_food: i64,
    /// Energy that came with the founder and with clicks.
    pub introduced: i64,
    /// Energy that went on upkeep or decay, or left with something eaten.
    pub spent: i64,
}

pub fn metrics(world: &World) -> Vec<Metric> {
    let (census, ledger, bodies) = (world.resource::<Census>(), world.resource::<Ledger>(), Table::of(world).bodies);
    let called = world.resource::<Roster>().called().map(|slot| &bodies[slot.index()]);
    let energy: i64 = called.filter(|body| body.phase == Phase::Living).map(|body| i64::from(body.energy)).sum();
    let taxonomy = world.resource::<Taxonomy<Tape>>();
    let cells = |name, count: i64, help| Metric::count(name, count).described("cells", help);
    let gained = |name, total: i64, help| Metric::count(name, total).described("energy", help);
    let mut metrics = vec![
        cells("cells", census.cells as i64, "The living cells."),
        Metric::count("organic", census.organic).described("pieces", "The organic matter in the water."),
        Metric::count("energy", energy).described("energy", "What the living cells hold."),
        cells("births", ledger.births, "The buds since tick 0."),
        Metric::count("meals", ledger.meals).described("meals", "The cells and organic matter eaten since tick 0."),
        gained("from_light", ledger.from_light, "What cells have gained from light since tick 0."),
        gained("from_minerals", ledger.from_minerals, "What they have gained from minerals."),
        gained("from_food", ledger.from_food, "What they have gained by eating."),
        cells("deaths_starved", ledger.deaths_starved, "Those who have run out of energy since tick 0."),
        cells("deaths_eaten", ledger.deaths_eaten, "Those eaten alive since tick 0."),
        cells("deaths_crowded", ledger.deaths_crowded, "Those who have died since tick 0 of having no room to bud."),
        taxonomy.richness(),
        taxonomy.diversity(),
    ];
    metrics.extend(world.resource::<Turnover>().metrics("cells", 0));
    metrics
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (census, ledger, params) = (world.resource::<Census>(), world.resource::<Ledger>(), world.resource::<Params>());
    let tick = world.resource::<Clock>().tick;
    let date = Date::of(params, tick);
    let period = gamma::period(params);
    let next_flash = match (period - tick % period).div_ceil(Tick::from(params.day_length)) {
        _ if params.gamma_mutations == 0 => "never".to_owned(),
        1 => "within a day".to_owned(),
        days => format!("in {} days", grouped(days)),
    };
    let taken =
        [ledger.from_light, ledger.from_minerals, ledger.from_food].map(|energy| energy as f64).iter().sum::<f64>();
    let with_share = |energy: i64| format!("{} ({:.0}%)", grouped(energy), 100.0 * energy as f64 / taken.max(1.0));
    vec![
        Fact::new("Date", format!("Day {}, {}, year {}", grouped(date.day + 1), date.season, grouped(date.year + 1))),
        Fact::new("Gamma flash", next_flash),
        Fact::new("Living cells", grouped(census.cells)),
        Fact::new("Dead cells", grouped(census.organic)),
        Fact::new("Buds", grouped(ledger.births)),
        Fact::new("From light", with_share(ledger.from_light)),
        Fact::new("From minerals", with_share(ledger.from_minerals)),
        Fact::new("From food", with_share(ledger.from_food)),
    ]
}
