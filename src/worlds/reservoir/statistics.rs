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
use crate::sim::{Clock, Curve, Fact, Metric, Taxonomy, Tick, grouped};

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
    vec![
        Metric::count("cells", census.cells),
        Metric::count("organic", census.organic),
        Metric::count("energy", energy),
        Metric::count("births", ledger.births),
        Metric::count("meals", ledger.meals),
        Metric::count("from_light", ledger.from_light),
        Metric::count("from_minerals", ledger.from_minerals),
        Metric::count("from_food", ledger.from_food),
        Metric::count("deaths_starved", ledger.deaths_starved),
        Metric::count("deaths_eaten", ledger.deaths_eaten),
        Metric::count("deaths_crowded", ledger.deaths_crowded),
        Metric::count("species", taxonomy.count()),
        Metric::real("diversity", taxonomy.diversity()),
    ]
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
