//! What is remembered of a run, in every world.

use std::{collections::HashMap, ops::ControlFlow};

use biotope::{
    Edit, Scene, Simulation,
    basics::{SpeciesId, Tick},
    history::{Figure, History},
    measure::{Chart, Topic},
};

use crate::{
    conformance::kinds,
    support::{Folder, text_of},
};

/// A small pond in which most births found a species.
pub const RESTLESS: &str = r#"(world: "reservoir", params: (
    columns: 24, rows: 16, founder_column: 12, species_distance: 0, child_mutation: 0.5, gamma_period: 2,
    pinning: false, organic_decay: 1.0, idle_ends_turn: true, surface_light: 20,
))"#;

pub fn advance((simulation, history): &mut (Simulation, History), ticks: Tick) {
    let observe = |simulation: &Simulation| {
        history.observe(simulation);
        ControlFlow::Continue(())
    };
    simulation.run_with(ticks, observe).unwrap();
}

fn restless() -> (Simulation, History) {
    History::start(Scene::from_ron(RESTLESS).unwrap())
}

fn saved((simulation, history): &(Simulation, History)) -> String {
    text_of(&history.snapshot(simulation))
}

#[test]
fn a_history_changes_nothing_and_carries_on_through_a_save_as_if_never_stopped() {
    let defaults = kinds().map(|kind| text_of(&Scene::open(kind.about.presets[0].name).unwrap()));
    for text in defaults.chain([RESTLESS.to_owned()]) {
        let scene = || Scene::from_ron(&text).unwrap();
        let (mut whole, mut plain) = (History::start(scene()), Simulation::new(scene()));
        advance(&mut whole, 677);
        let mut resumed = History::start(Scene::from_ron(&saved(&whole)).unwrap());
        advance(&mut whole, 623);
        advance(&mut resumed, 623);
        plain.run(1300).unwrap();
        assert_eq!(whole.0.state_hash(), plain.state_hash());
        assert!(saved(&whole) == saved(&resumed), "{}", plain.kind().about.name);
        assert_eq!(resumed.1.samples()[0].tick, 0);
    }
}

/// Checks that every living species leads back to the first one, through its true ancestors only.
fn expect_true_lines((simulation, history): &(Simulation, History), parents: &HashMap<SpeciesId, Option<SpeciesId>>) {
    let survey = history.survey(simulation, None);
    for species in simulation.species().living() {
        let mut truth = std::iter::successors(Some(species.id), |id| parents[id]);
        let line: Vec<_> = survey.lineage().line_of(species.id).map(|record| record.id).collect();
        assert!(line.iter().all(|&id| truth.any(|ancestor| ancestor == id)) && line.ends_with(&[SpeciesId(0)]));
    }
}

#[test]
fn a_long_run_stays_small_and_its_tree_stays_true_even_when_cut_back() {
    let (mut run, mut parents) = (restless(), HashMap::new());
    let (mut largest, mut earlier) = (Vec::new(), None);
    for stretch in 1..=20 {
        let (simulation, history) = &mut run;
        let observe = |simulation: &Simulation| {
            history.observe(simulation);
            let register = simulation.species();
            let newest = (parents.len() as u64..register.next_id()).map(|id| register.find(SpeciesId(id)).unwrap());
            parents.extend(newest.map(|species| (species.id, species.parent)));
            ControlFlow::Continue(())
        };
        simulation.run_with(1500, observe).unwrap();
        largest.push(history.lineage().oldest_first().len());
        earlier = if stretch == 15 { Some(simulation.snapshot()) } else { earlier };
    }
    assert!(parents.len() > 50_000 && largest.iter().all(|&records| records < 5000), "{} {largest:?}", parents.len());
    expect_true_lines(&run, &parents);
    for sample in run.1.samples() {
        assert!(sample.bands.iter().all(|&(id, _)| run.1.lineage().get(id).is_some()));
        assert!(sample.bands.iter().map(|band| band.1).sum::<u32>() <= sample.population);
    }

    run.0 = Simulation::new(earlier.unwrap());
    run.1.cut_back(&run.0);
    assert_eq!(run.1.samples().last().unwrap().tick, 22_500);
    assert!(run.1.journal().since(22_501).is_empty());
    expect_true_lines(&run, &parents);
    advance(&mut run, 500);
    expect_true_lines(&run, &parents);
    Scene::from_ron(&saved(&run)).unwrap();
}

#[test]
fn the_journal_tells_of_firsts_leaders_flashes_edits_and_the_end() {
    let mut scene = Scene::open("reservoir/classic").unwrap();
    scene.set(&[("gamma_period", "1"), ("day_length", "1000"), ("gamma_mutations", "1")]).unwrap();
    let mut run = History::start(scene);
    advance(&mut run, 2000);
    for name in ["can_photosynthesise", "can_use_minerals", "can_eat"] {
        run.0.apply(&Edit::Set { name: name.into(), value: "false".into() }).unwrap();
    }
    run.0.apply(&Edit::Use { tool: 0, at: run.0.bounds().center() }).unwrap();
    let paused = run.1.survey(&run.0, None);
    assert_eq!(paused.journal().since(2000).iter().filter(|entry| entry.is_edit()).count(), 4);
    advance(&mut run, 2000);
    let journal = run.1.journal().since(0);
    for (topic, words) in [
        (Topic::Dominance, "takes the lead"),
        (Topic::Milestone, "The first hunter"),
        (Topic::Event, "gamma flash"),
        (Topic::Parameter, "can_eat is set to false."),
        (Topic::Action, "By hand"),
        (Topic::Crash, "The cells crash from"),
        (Topic::Extinction, "dies out after"),
        (Topic::Extinction, "The last cells die."),
    ] {
        assert!(
            journal.iter().any(|entry| entry.topic == topic && entry.text.contains(words)),
            "{words}: {journal:#?}"
        );
    }
    assert!(journal.iter().all(|entry| entry.times == 1));
}

#[test]
fn a_damaged_history_in_a_save_is_refused_with_its_place() {
    let (mut run, folder) = (restless(), Folder::new());
    advance(&mut run, 300);
    for (whole, damaged, cause) in [
        ("(tick: 300, population", "(tick: 301, population", "after the present tick"),
        ("values: [", "values: [NaN, ", "a finite value for each metric"),
        ("parent: None, skipped", "parent: Some(0), skipped", "does not have a lower id"),
    ] {
        folder.write("pond.ron", saved(&run).replacen(whole, damaged, 1));
        let error = folder.fail(1, "check pond.ron");
        assert!(error.contains("pond.ron:") && error.contains("`history`") && error.contains(cause), "{error}");
    }
}

#[test]
fn plots_account_for_everyone_and_keep_descendants_with_their_ancestors() {
    let mut run = restless();
    advance(&mut run, 6000);
    let history = run.1.survey(&run.0, None);
    let flow = history.flow(&history.span(), 30, None, 100);
    assert!((30..=60).contains(&flow.branches.len()) && (50..=102).contains(&flow.columns.len()));
    for column in &flow.columns {
        let shown: f32 = column.sizes.iter().map(|size| size.1).sum();
        assert!((0.9 * column.population..=column.population + 0.01).contains(&shown), "at {}", column.tick);
    }
    let (strips, rows) = (flow.strips(), flow.rows());
    let extent = |branch| (strips.iter().position(|&own| own == branch), strips.iter().rposition(|&own| own == branch));
    let row = |branch| rows.iter().position(|&own| own == branch).unwrap();
    for (index, branch) in flow.branches.iter().enumerate().skip(1) {
        let parent = branch.parent.unwrap();
        assert!(extent(parent).0 < extent(index).0 && extent(index).1 < extent(parent).1);
        let crossed = &rows[row(index).min(row(parent)) + 1..row(index).max(row(parent))];
        assert!(crossed.iter().all(|&other| flow.branches[other].split >= branch.split), "lines cross");
    }
}

#[test]
fn every_world_charts_its_births_and_its_genes() {
    for kind in kinds() {
        let mut run = History::start(Scene::open(kind.about.presets[0].name).unwrap());
        let first = run.0.metric("births").unwrap();
        advance(&mut run, 900);
        let history = run.1.survey(&run.0, None);
        let chart = kind.charts.charts.iter().find(|chart| chart.title == "Births").unwrap();
        let figure = history.figure(chart, &history.span(), 10);
        let time = |tick| history.samples().iter().find(|sample| sample.tick == tick).unwrap().rounds.unwrap_or(tick);
        let steps = figure.ticks.array_windows().map(|&[from, to]| (time(to) - time(from)) as f64);
        let born: f64 = steps.zip(&figure.traces[0].values[1..]).map(|(step, rate)| step * rate).sum();
        assert_eq!(born.round(), run.0.metric("births").unwrap() - first, "{}", kind.about.name);

        let gene = history.gene_figure(history.most_changed_genes(&history.span(), 1)[0], &history.span());
        let [low, _, mean, _, high] = &gene.traces[..] else { panic!() };
        assert!(mean.values.iter().any(|&value| value.is_finite() && value != mean.values[0]), "{gene:?}");
        assert!(!low.values.iter().zip(&high.values).any(|(low, high)| low > high));
        let species = run.0.species().living().next().unwrap();
        assert!(!run.0.genes_of(&species.reference.to_ron()).unwrap().is_empty());
    }
}

/// The height of a chart of rates at each tick that has one, in a survey.
fn stacked((simulation, history): &(Simulation, History), title: &str, points: usize) -> Vec<f64> {
    let (history, charts) = (history.survey(simulation, None), simulation.kind().charts.charts);
    let figure = history.figure(charts.iter().find(|chart| chart.title == title).unwrap(), &history.span(), points);
    let height = |index| figure.traces.iter().map(|trace| trace.values[index]).sum::<f64>();
    (0..figure.ticks.len()).map(height).filter(|height| !height.is_nan()).collect()
}

#[test]
fn births_and_fates_are_those_of_whole_generations_at_whatever_tick_the_chart_ends() {
    for changes in [&[][..], &[("steps", "40")], &[("steps", "1")], &[("steps", "130"), ("challenge", "Radioactive")]] {
        let mut scene = Scene::open("lessons/selection").unwrap();
        scene.set(changes).unwrap();
        let (mut run, mut earlier) = (History::start(scene), None);
        let expect_level = |run: &(Simulation, History)| {
            for (title, points) in [("Births", 900), ("Fates", 900), ("Births", 5), ("Fates", 5)] {
                let heights = stacked(run, title, points);
                assert!(run.0.rounds() < Some(3) || !heights.is_empty());
                // Those who die in the first step of a generation count with the one before.
                assert!(heights.iter().all(|height| (height - 400.0).abs() < 40.0), "{changes:?} {title}: {heights:?}");
                assert!(changes.len() > 1 || heights.iter().all(|height| (height - 400.0).abs() < 1e-9));
            }
        };
        while run.0.tick() < 850 {
            advance(&mut run, 2);
            expect_level(&run);
            earlier = if run.0.tick() == 416 { Some(run.0.snapshot()) } else { earlier };
        }
        run.0 = Simulation::new(earlier.unwrap());
        run.1.cut_back(&run.0);
        for _ in 0..20 {
            expect_level(&run);
            advance(&mut run, 16);
        }
    }
}

#[test]
fn what_a_saved_history_did_not_measure_is_a_gap_and_no_news() {
    let mut run = History::start(Scene::open("reservoir/classic").unwrap());
    advance(&mut run, 2000);
    let text = saved(&run).replacen("\"births\"", "\"a\"", 1).replacen("\"cells\"", "\"b\"", 1);
    // The cells have long fed on minerals, which neither the samples nor the journal now know.
    let text = text.replacen("\"from_minerals\"", "\"c\"", 1).replace("from_minerals 1", "");
    let mut run = History::start(Scene::from_ron(&text).unwrap());
    advance(&mut run, 100);
    assert!(run.0.metric("from_minerals") > Some(1.0));
    assert!(run.1.journal().since(2001).iter().all(|entry| entry.topic != Topic::Milestone));
    let born = Chart { traces: &Chart::BIRTHS.traces[..1], ..Chart::BIRTHS };
    let figure = run.1.figure(&born, &run.1.span(), usize::MAX);
    let folder = Folder::new();
    Figure::table(&[figure]).save(&folder.path("births.csv")).unwrap();
    let table = folder.read("births.csv");
    let filled: Vec<_> = table.lines().skip(1).filter(|row| !row.ends_with(',')).collect();
    assert!(matches!(filled[..], [row] if row.starts_with("2100,")) && table.contains("\n2050,\n"), "{table}");
    let cells = run.0.kind().about.curves.iter().position(|curve| curve.metric == "cells").unwrap();
    assert_eq!(run.1.series(&run.0).stretches(cells).map(|part| part[0].0.tick).collect::<Vec<_>>(), [2050]);
}
