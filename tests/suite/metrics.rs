//! What the metrics say, above all when there is nobody to measure, and their page of the manual.

use biotope::{
    Edit, Simulation,
    measure::{Metric, Pooling},
    sim::{Event, OrganismEdit},
    worlds,
};

use crate::{
    conformance::{kinds, kinds_and_universes},
    support::{expect_file, start},
};

fn treat_all(simulation: &mut Simulation, edit: OrganismEdit<biotope::sim::AnyGenome>) {
    let all = simulation.living().iter().map(|organism| organism.id).collect();
    simulation.apply(&Edit::Treat(all, edit)).unwrap();
}

#[test]
fn with_nobody_alive_every_mean_is_missing() {
    for kind in kinds_and_universes() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        simulation.run(90).unwrap();
        treat_all(&mut simulation, OrganismEdit::Kill);
        for Metric { name, value, pooling, .. } in simulation.metrics() {
            assert!(value.is_none() || !matches!(pooling, Pooling::Mean(_)), "{name} of the {}", kind.about.name);
        }
        assert_eq!(simulation.metric("species"), Some(0.0));
    }
}

#[test]
fn an_island_with_no_predators_does_not_shrink_the_others() {
    let mut universe =
        start("universes/meadow", &[("per_island", r#"[{}, {"predator_species": 0}]"#), ("islands", "2")]);
    universe.apply(&Edit::Set { name: "migration".into(), value: "0".into() }).unwrap();
    let islands = universe.kind().parts().unwrap().split(&universe.snapshot());
    let sizes: Vec<_> = islands.into_iter().map(|island| Simulation::new(island).metric("predator_size")).collect();
    assert!((universe.metric("predator_size").unwrap() - sizes[0].unwrap()).abs() < 1e-9 && sizes[1].is_none());
}

#[test]
fn the_diversity_of_two_colours_follows_from_their_numbers() {
    let mut drift = start("lessons/drift", &[]);
    for _ in 0..20 {
        let marked = 40.0 * drift.metric("marker_share").unwrap();
        assert!((drift.metric("diversity").unwrap() - marked * (40.0 - marked) / 780.0).abs() < 1e-9);
        drift.run(30).unwrap();
    }
}

#[test]
fn the_arena_has_no_survival_before_a_round_ends_and_no_marker_without_founders() {
    let arena = start("arena/default", &[]);
    assert_eq!(["survivors", "survival", "marker_share"].map(|name| arena.metric(name)), [None; 3]);
}

#[test]
fn species_count_the_living_and_not_their_eggs() {
    let mut meadow = start("meadow/small", &[]);
    meadow.run(300).unwrap();
    let members: u32 = meadow.species().living().map(|species| species.members).sum();
    assert!(meadow.metric("eggs") > Some(0.0) && members as usize == meadow.population());
}

#[test]
fn a_meteors_victims_are_struck_and_those_removed_depart() {
    for kind in kinds_and_universes() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        simulation.run(190).unwrap();
        let others = |simulation: &Simulation| {
            let mut metrics = simulation.metrics();
            metrics.retain(|it| it.name == "births" || it.name.starts_with("deaths_") && it.name != "deaths_struck");
            metrics
        };
        let (before, counts, gone) = (simulation.population(), others(&simulation), simulation.metric("departures"));
        simulation.apply(&Edit::Event(Event::Meteor)).unwrap();
        let left = simulation.population();
        treat_all(&mut simulation, OrganismEdit::Remove);
        assert!(left < before && others(&simulation) == counts, "{}", kind.about.name);
        assert_eq!(simulation.metric("deaths_struck"), Some((before - left) as f64));
        assert_eq!(simulation.metric("departures"), gone.map(|gone| gone + left as f64));
    }
}

fn table<'m>(title: &str, metrics: impl Iterator<Item = &'m Metric>, pooled: bool) -> String {
    let (heading, rule) = if pooled { (" Over islands |", "---|") } else { ("", "") };
    let mut text = format!("\n## {title}\n\n| Name | Unit | Meaning |{heading}\n|---|---|---|{rule}\n");
    for Metric { name, unit, help, pooling, .. } in metrics {
        assert!(!unit.is_empty() && help.ends_with('.'), "{name} is not described");
        let pooling = match pooling {
            _ if !pooled => "",
            Pooling::Sum => " sum |",
            Pooling::Least => " least |",
            Pooling::Mean(_) => " mean |",
            Pooling::Species => " each once |",
        };
        text += &format!("| `{name}` | {unit} | {help} |{pooling}\n");
    }
    text
}

#[test]
fn the_list_of_metrics_is_up_to_date() {
    let mut page = "# Metrics

This page is generated from the code: `BLESS=1 cargo test --release` rewrites it.

A mean, share or chance with nobody to measure is **missing**: `null` in JSON, empty in CSV, `NULL` in SQLite and a gap in a chart.
A mean over [islands](islands.md) is weighted by those measured on each.

Between any two ticks, in every world, the change in the living is that in `births` + `arrivals` − `departures` − all `deaths_*`.
"
    .to_owned();
    let metrics = |kind: biotope::sim::Kind| start(kind.about.presets[0].name, &[]).metrics();
    for kind in worlds::all() {
        page += &table(&format!("The {}", kind.about.name), metrics(kind).iter(), true);
    }
    let own = metrics(worlds::all().next().unwrap()).len();
    page += &table(
        "A universe, besides those of its world",
        metrics(worlds::universes().next().unwrap())[own..].iter(),
        false,
    );
    expect_file("docs/metrics.md", &page);
}

#[test]
fn no_two_metrics_have_one_name() {
    for kind in kinds() {
        let mut names: Vec<_> = start(kind.about.presets[0].name, &[]).metrics().iter().map(|it| it.name).collect();
        names.sort_unstable();
        assert!(names.array_windows().all(|[a, b]| a != b), "{names:?}");
    }
}
