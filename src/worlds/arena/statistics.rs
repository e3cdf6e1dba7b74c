//! Running totals, and the metrics and figures of the arena.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use strum::EnumMessage;

use super::{
    challenges::Challenge,
    changes::Change,
    diversity, founders,
    genome::Genome,
    params::Params,
    rounds::Round,
    rules::Rules,
    terrain::{Coat, Paint},
    views,
};
use crate::sim::{Curve, Fact, Metric, Pooling, Rgba, Taxonomy, Turnover, grouped};

pub const CURVES: &[Curve] =
    &[Curve { metric: "survival", colour: views::SAFE }, Curve { metric: "diversity", colour: Rgba::hex(0xB98CFF) }];

/// Totals since tick 0. They count every creature in and out, so the metrics take the [`Turnover`] off them.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ledger {
    /// With those who arrived.
    pub births: u64,
    /// With those who were struck, and those who left.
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

fn survival(round: &Round) -> Metric {
    Metric::mean("survival", round.survivors.into(), round.entrants as usize).described(
        "share",
        "`survivors` over those who took part in that round, with the dead and without those who left. Under `Altruism` it can pass 1.",
    )
}

pub fn metrics(world: &World) -> Vec<Metric> {
    let (round, ledger) = (world.resource::<Round>(), world.resource::<Ledger>());
    let turnover = world.resource::<Turnover>();
    let births = ledger.births.saturating_sub(turnover.arrivals);
    let killed = ledger.deaths_killed.saturating_sub(turnover.deaths_struck + turnover.departures);
    let creatures = |name, count: u64, help| Metric::count(name, count).described("creatures", help);
    let mut metrics = vec![
        Metric::count("generation", round.finished)
            .pooled(Pooling::Least)
            .described("rounds", "The rounds that have finished."),
        creatures(
            "survivors",
            round.survivors.into(),
            "Those who passed the last finished round. Under `Altruism`, one can count several times.",
        )
        .only_if(round.finished > 0),
        survival(round),
        diversity::metric(world),
        creatures("creatures", ledger.living() as u64, "The living creatures."),
        world.resource::<Taxonomy<Genome>>().richness(),
        creatures("births", births, "All of every generation so far, with the first."),
        creatures("deaths_killed", killed, "Those killed by another creature since tick 0."),
        creatures("deaths_radiation", ledger.deaths_radiation, "Those killed by a radioactive edge since tick 0."),
        creatures("deaths_unfit", ledger.deaths_unfit, "Those who have lived to the end of a round, and failed it."),
        creatures("deaths_old", ledger.deaths_old, "The survivors who have made way for their children."),
        founders::marker_share(world),
    ];
    metrics.extend(turnover.metrics("creatures", 0));
    metrics.push(
        Metric::real("diversity_sampled", round.diversity).measured_on(round.entrants as usize).only_if(round.entrants > 1).described(
            "share",
            "The estimate of `diversity` that biosim4 logs: from up to 1,000 pairs of the last finished round, the dead too.",
        ),
    );
    metrics
}

pub fn figures(world: &World) -> Vec<Fact> {
    let (round, rules) = (world.resource::<Round>(), world.resource::<Rules>());
    let survivors = match survival(round).number() {
        None => "not yet counted".to_owned(),
        Some(share) => format!("{} ({:.0}%)", grouped(round.survivors), 100.0 * share),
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
        Fact::measured("Diversity", diversity::metric(world).number().map(|share| format!("{share:.2}"))),
    ];
    if !rules.founders.is_empty() {
        figures.push(Fact::percent("With the marker", founders::marker_share(world).number()));
    }
    let changes = world.resource::<Params>().changes.iter().filter(|change| u64::from(change.0) <= round.playing());
    if let Some(Change(generation, name, value)) = changes.max_by_key(|change| change.0) {
        figures.push(Fact::new(format!("Since generation {generation}"), format!("{name} is {value}")));
    }
    figures
}
