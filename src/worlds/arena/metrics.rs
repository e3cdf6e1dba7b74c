//! The metrics, the figures for the sidebar, and the audit.

use strum::EnumMessage;

use super::{charts::CHARTS, *};
use crate::neural::LANES;

fn survival(round: &Round) -> Metric {
    Metric::mean("survival", round.survivors.into(), round.entrants as usize).described(
        "share",
        "`survivors` over those who took part in that round, with the dead and without those who left. Under `Altruism` it can pass 1.",
    )
}

fn marker_share(world: &World) -> Metric {
    let marker = world.resource::<Params>().founders.first().and_then(|founder| founder.0.first());
    let (creatures, living) = (CreatureColumns::of(world), world.resource::<Totals>().living());
    let carriers =
        marker.map_or(0, |marker| creatures.living_genomes().filter(|genome| genome.0.contains(marker)).count());
    Metric::mean("marker_share", carriers as f64, living).only_if(marker.is_some()).described(
        "share",
        "The living that carry the first gene of the first of the `founders`. It is missing with no founders.",
    )
}

impl Measures for Arena {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let (round, totals) = (world.resource::<Round>(), world.resource::<Totals>());
        let turnover = world.resource::<Turnover>();
        let births = totals.births.saturating_sub(turnover.arrivals);
        let killed = totals.deaths_killed.saturating_sub(turnover.deaths_struck + turnover.departures);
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
            creatures("creatures", totals.living() as u64, "The living creatures."),
            world.resource::<Taxonomy<Genome>>().richness(),
            creatures("births", births, "All of every generation so far, with the first."),
            creatures("deaths_killed", killed, "Those killed by another creature since tick 0."),
            creatures("deaths_radiation", totals.deaths_radiation, "Those killed by a radioactive edge since tick 0."),
            creatures(
                "deaths_unfit",
                totals.deaths_unfit,
                "Those who have lived to the end of a round, and failed it.",
            ),
            creatures("deaths_old", totals.deaths_old, "The survivors who have made way for their children."),
            marker_share(world),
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

    fn charts(&self) -> ChartSpecs {
        CHARTS
    }

    fn figures(&self, world: &World) -> Vec<Fact> {
        let (round, params) = (world.resource::<Round>(), world.resource::<ActiveParams>());
        let survivors = match survival(round).number() {
            None => "not yet counted".to_owned(),
            Some(share) => format!("{} ({:.0}%)", grouped(round.survivors), 100.0 * share),
        };
        let (rule, paint) =
            (params.challenge.get_documentation().unwrap_or_default(), &world.resource::<Paint>().safety.0);
        let rule = match paint.contains(&Mark::Unpainted) {
            _ if paint.is_empty() || params.challenge == Challenge::Areas => rule.to_owned(),
            true => format!("{rule}, or as painted"),
            false => "End in the painted area".to_owned(),
        };
        let mut figures = vec![
            Fact::new("To survive", rule),
            Fact::new("Generation", grouped(round.playing())),
            Fact::new("Step", format!("{} of {}", grouped(round.step), grouped(params.steps))),
            Fact::new("Creatures", grouped(world.resource::<Totals>().living())),
            Fact::new("Last survivors", survivors),
            Fact::measured("Diversity", diversity::metric(world).number().map(|share| format!("{share:.2}"))),
        ];
        if !params.founders.is_empty() {
            figures.push(Fact::percent("With the marker", marker_share(world).number()));
        }
        let changes = world.resource::<Params>().changes.iter().filter(|change| u64::from(change.0) <= round.playing());
        if let Some(Change(generation, name, value)) = changes.max_by_key(|change| change.0) {
            figures.push(Fact::new(format!("Since generation {generation}"), format!("{name} is {value}")));
        }
        figures
    }

    fn population(&self, world: &World) -> usize {
        world.resource::<Totals>().living()
    }

    fn stocks(&self, world: &World) -> Vec<Stock> {
        let count = world.resource::<BrainBlocks>().len() * LANES;
        vec![Stock { name: "creatures in one round, with those that are gone", count, limit: 2 * MAX_ORGANISMS }]
    }

    fn rounds(&self, world: &World) -> Option<u64> {
        Some(world.resource::<Round>().finished)
    }

    fn audit(&self, world: &World) -> Result<(), Error> {
        let (creatures, grid) = (CreatureColumns::of(world), world.resource::<Grid>());
        ensure!(creatures.ids.is_sorted(), "the table is not in the order of ids");
        let living: Vec<_> = creatures.living().collect();
        let counted = world.resource::<Totals>().living();
        ensure!(living.len() == counted, "{} creatures are counted as {counted}", living.len());
        ensure!(living.len() == grid.count(|bits| bits & TAKEN != 0), "the grid holds someone who is gone");

        for row in living {
            let site = creatures.bodies[row].site;
            ensure!(grid.occupant(site) == Some(row), "the grid has lost the creature at {site:?}");
        }
        Ok(())
    }
}
