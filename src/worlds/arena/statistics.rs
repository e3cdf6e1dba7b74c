//! Running totals, and the metrics and figures of the arena.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::EnumMessage;

use super::{
    challenges::Challenge,
    changes::Change,
    founders,
    genome::Genome,
    params::Params,
    rounds::Round,
    rules::Rules,
    terrain::{Coat, Paint},
    views,
};
use crate::sim::{Curve, Fact, Metric, Rgba, Taxonomy, grouped};

pub const CURVES: &[Curve] =
    &[Curve { metric: "survival", colour: views::SAFE }, Curve { metric: "diversity", colour: Rgba::hex(0xB98CFF) }];

/// Totals since tick 0.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    pub births: u64,
    pub deaths_killed: u64,
    pub deaths_radiation: u64,
    /// Those who lived to the end of a round and failed.
    pub deaths_unfit: u64,
    /// Survivors, who make way for their children.
    pub deaths_old: u64,
}

impl Ledger {
    pub fn deaths(&self) -> [u64; 4] {
        [self.deaths_killed, self.deaths_radiation, self.deaths_unfit, self.deaths_old]
    }

    #[inline]
    pub fn living(&self) -> usize {
        (self.births - self.deaths().iter().sum::<u64>()) as usize
    }
}

/// The share of the last finished round that survived. Under `Altruism` one creature can count several times.
fn survival(round: &Round) -> f64 {
    f64::from(round.survivors) / f64::from(round.entrants.max(1))
}

pub fn metrics(world: &World) -> Vec<Metric> {
    let (round, ledger) = (world.resource::<Round>(), world.resource::<Ledger>());
    vec![
        Metric::count("generation", round.finished),
        Metric::count("survivors", round.survivors),
        Metric::real("survival", survival(round)),
        Metric::real("diversity", round.diversity),
        Metric::count("creatures", ledger.living()),
        Metric::count("species", world.resource::<Taxonomy<Genome>>().count()),
        Metric::count("births", ledger.births),
        Metric::count("deaths_killed", ledger.deaths_killed),
        Metric::count("deaths_radiation", ledger.deaths_radiation),
        Metric::count("deaths_unfit", ledger.deaths_unfit),
        Metric::count("deaths_old", ledger.deaths_old),
        Metric::real("marker_share", founders::marker_share(world).unwrap_or(0.0)),
    ]
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (round, rules) = (world.resource::<Round>(), world.resource::<Rules>());
    let survivors = match round.finished {
        0 => "not yet counted".to_owned(),
        _ => format!("{} ({:.0}%)", grouped(round.survivors), 100.0 * survival(round)),
    };
    let (rule, paint) = (rules.challenge.get_documentation().unwrap_or_default(), &world.resource::<Paint>().safety.0);
    let rule = match paint.contains(&Coat::Unpainted) {
        _ if paint.is_empty() || rules.challenge == Challenge::Areas => rule.to_owned(),
        true => format!("{rule}, or as painted"),
        false => "End in the painted area".to_owned(),
    };
    let mut figures = vec![
        Fact::new("To survive", rule),
        Fact::new("Generation", grouped(round.playing())),
        Fact::new("Step", format!("{} of {}", grouped(round.step), grouped(rules.steps))),
        Fact::new("Creatures", grouped(world.resource::<Ledger>().living())),
        Fact::new("Last survivors", survivors),
        Fact::new("Diversity", format!("{:.2}", round.diversity)),
    ];
    figures.extend(
        founders::marker_share(world).map(|share| Fact::new("With the marker", format!("{:.0}%", 100.0 * share))),
    );
    let changes = world.resource::<Params>().changes.iter().filter(|change| u64::from(change.0) <= round.playing());
    if let Some(Change(generation, name, value)) = changes.max_by_key(|change| change.0) {
        figures.push(Fact::new(format!("Since generation {generation}"), format!("{name} is {value}")));
    }
    figures
}
