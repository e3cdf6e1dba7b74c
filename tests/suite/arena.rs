//! What evolves in the arena, and biosim4's files and results.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use biotope::{Edit, Scene, Simulation};
use serde::Deserialize;

use crate::support::{Folder, peer_file, start};

fn seeded(source: impl AsRef<Path>, seed: u64) -> Simulation {
    let mut scene = Scene::open(source).unwrap();
    scene.seed = seed;
    Simulation::new(scene)
}

/// Runs to the end of a generation, counted from 0, and gives a metric.
fn at_end_of(generation: u64, simulation: &mut Simulation, metric: &str) -> f64 {
    while simulation.rounds() <= Some(generation) {
        simulation.run(1).unwrap();
    }
    simulation.metric(metric).unwrap()
}

#[test]
fn the_default_crowd_learns_to_go_east() {
    let mut simulation = seeded("arena/default", 0);
    assert!(at_end_of(0, &mut simulation, "survival") < 0.5);
    assert!(at_end_of(30, &mut simulation, "survival") > 0.9);
}

#[test]
#[ignore = "prints the table of outcomes in docs/arena.md"]
fn survival_rises_in_every_preset() {
    for preset in biotope::worlds::named("arena").unwrap().about.presets {
        let run = |seed| {
            let mut simulation = seeded(preset.name, seed);
            [0, 10, 100].map(|generation| 100.0 * at_end_of(generation, &mut simulation, "survival"))
        };
        let runs: Vec<_> = (1..=10).map(run).collect();
        let span = |index: usize| {
            let [least, most] = [f64::min, f64::max].map(|end| runs.iter().map(|run| run[index]).reduce(end).unwrap());
            format!("{least:.0} to {most:.0}%")
        };
        println!("| `{}` | {} | {} | {} |", preset.name, span(0), span(1), span(2));
        assert!(runs.iter().all(|[first, _, last]| *last > first + 10.0), "{}: {runs:?}", preset.name);
    }
}

#[derive(Deserialize)]
struct Case {
    ini: BTreeMap<String, u32>,
    survivors: BTreeMap<u64, Vec<f64>>,
}

#[test]
fn survivors_are_within_biosim4s_range() {
    let (Some(cases), Some(defaults)) = (peer_file("biosim4/survivors.jsonl"), peer_file("biosim4/biosim4.ini")) else {
        return;
    };
    let folder = Folder::new();
    for line in std::fs::read_to_string(cases).unwrap().lines() {
        let Case { ini, survivors } = serde_json::from_str(line).unwrap();
        let mut text = std::fs::read_to_string(&defaults).unwrap();
        ini.iter().for_each(|(key, value)| writeln!(text, "{key} = {value}").unwrap());
        let file = folder.write("case.ini", text);
        let mut runs: Vec<_> = (1..=5).map(|seed| seeded(&file, seed)).collect();
        for (generation, theirs) in survivors {
            let mut ours: Vec<_> = runs.iter_mut().map(|run| at_end_of(generation, run, "survivors")).collect();
            ours.sort_by(f64::total_cmp);
            let slack = 0.05 * f64::from(ini["population"]);
            let range = theirs[0] - slack..=theirs[theirs.len() - 1] + slack;
            println!("challenge {}, generation {generation}: {ours:?} against {theirs:?}", ini["challenge"]);
            assert!(range.contains(&ours[2]), "{ini:?} at generation {generation}: {ours:?} against {theirs:?}");
        }
    }
}

fn opened(text: &str) -> Result<Scene, String> {
    let folder = Folder::new();
    Scene::open(folder.write("a.ini", text)).map_err(|error| error.to_string().split_once("a.ini").unwrap().1.into())
}

fn values(text: &str) -> Vec<String> {
    opened(text).unwrap().params().values()
}

#[test]
fn an_ini_as_people_type_it_gives_the_clean_files_result() {
    let typed = "\u{feff}# mine\r\n\r\n  SIZEX=64.0 # wide\r\npopulation = 1 000\r\nkillEnable = True\r\nlogDir = my logs\r\n\
                 pointMutationRate = +1E-2\r\nupdateGraphLogStride = videoStride";
    assert_eq!(values(typed), values("sizeX = 64\npopulation = 1000\nkillEnable = 1\npointMutationRate = 0.01\n"));
    assert_ne!(values(typed), values(""));
    assert_eq!(opened("RNGSeed = 7").unwrap().seed, 7);
    if let Some(file) = peer_file("biosim4/biosim4.ini") {
        assert_eq!(Scene::open(file).unwrap().params().values(), values(""));
    }
}

#[test]
fn a_folder_that_is_not_used_may_be_left_blank() {
    assert!(opened("imageDir =\nlogDir = \"\"").is_ok());
}

#[test]
fn the_last_line_that_applies_wins() {
    let populations = |lines: &str| {
        let mut simulation = Simulation::new(opened(&format!("stepsPerGeneration = 1\n{lines}")).unwrap());
        [0, 1, 2, 3].map(|generation| at_end_of(generation, &mut simulation, "creatures"))
    };
    assert_eq!(populations("population = 5\npopulation@1 = 9\npopulation@3 = 2"), [5.0, 9.0, 9.0, 2.0]);
    assert_eq!(populations("population = 5\npopulation@3 = 2\npopulation@2 = 9"), [5.0, 5.0, 9.0, 9.0]);
    assert_eq!(populations("population@2 = 9\npopulation = 5"), [5.0; 4]);
}

#[test]
fn a_bad_ini_is_refused_with_its_line() {
    for (line, cause) in [
        ("populaton = 5", "did you mean `population`?"),
        ("challenge = 19", "no such challenge"),
        ("barrierType = 7", "it takes 0 to 6"),
        ("pointMutationRate = 2", "`pointMutationRate` cannot be `2`: it takes 0 to 1"),
        ("pointMutationRate = nan", "it takes a number"),
        ("sizeY = 2.5", "whole number"),
        ("saveVideo = maybe", "true or false"),
        ("sizeY =", "has no value"),
        ("just words", "`key = value`"),
        ("challenge@soon = 1", "not a generation"),
        ("population = 8193", "do not fit on the 8,192 free sites"),
        ("population@9 = 8193", "do not fit"),
        ("sizeY@9 = 64", "cannot change during a run"),
        ("genomeInitialLengthMin = 30", "at least 30 genes and at most 24"),
        ("population = 1000000000", "it takes 1 to"),
    ] {
        let message = opened(&format!("# mine\nsizeX = 64\n{line}\nnumThreads = 2\n")).err().unwrap();
        assert!(message.starts_with(":3:1: ") && message.contains(cause), "{line}: {message}");
    }
}

#[test]
#[ignore = "prints the figures for biosim4's own test in docs/biosim4.md"]
fn biosim4s_own_test() {
    let text = "sizeX = 64\nsizeY = 64\npopulation = 1000\nstepsPerGeneration = 300\nchallenge = 5\n\
                genomeInitialLengthMin = 64\ngenomeInitialLengthMax = 64\nmaxNumberNeurons = 8";
    let folder = Folder::new();
    let file = folder.write("test.ini", text);
    let mut runs: Vec<_> = (1..=5).map(|seed| seeded(&file, seed)).collect();
    for (metric, expected) in [("survivors", 267.0..=284.0), ("diversity_sampled", 0.326..=0.56)] {
        let mut ours: Vec<_> = runs.iter_mut().map(|run| at_end_of(100, run, metric)).collect();
        ours.sort_by(f64::total_cmp);
        println!("{metric}: {ours:.3?} against {expected:?}");
        assert!(expected.contains(&ours[2]));
    }
}

#[test]
fn a_file_that_is_not_deterministic_gives_a_fresh_seed_that_repeats_its_run() {
    let folder = Folder::new();
    folder.write("fresh.ini", "population = 50\ndeterministic = false\nRNGSeed = 7");
    folder.write("fixed.ini", "population = 50\ndeterministic = true\nRNGSeed = 7");
    let [first, second] = [(); 2].map(|()| folder.run_json("run fresh.ini --ticks 5"));
    assert_ne!(first["state_hash"], second["state_hash"]);
    let again = folder.run_json(&format!("run fresh.ini --ticks 5 --seed {}", first["seed"]));
    assert_eq!(again["state_hash"], first["state_hash"]);
    assert_eq!(folder.run_json("run fixed.ini --ticks 0")["seed"], 7);
}

#[test]
fn the_keys_that_once_replaced_a_barrier_mean_what_they_meant() {
    let folder = Folder::new();
    let values = |text: &str| Scene::open(folder.write("old.ini", text)).unwrap().params().values();
    for (generation, today) in
        [("-1", "barrierType = 1"), ("0", "barrierType = 3"), ("5", "barrierType = 1\nbarrierType@5 = 3")]
    {
        let old = format!("replaceBarrierTypeGenerationNumber = {generation}\nreplaceBarrierType = 3\nbarrierType = 1");
        assert_eq!(values(&old), values(today));
    }
}

#[test]
fn all_of_a_forks_keys_are_named_at_once_and_can_be_skipped() {
    let folder = Folder::new();
    folder.write("fork.ini", "gravity = 2\npopulation = 50\nfoodRate@3 = 0.1");
    folder.write("fork.json", r#"{"gravity": "down", "maxEnergy": 500, "foodRate": 0.1}"#);
    for name in ["fork.ini", "fork.json"] {
        let message = folder.fail(1, &format!("check {name}"));
        assert!(["`gravity`", "`foodRate`", "--skip-unknown"].iter().all(|part| message.contains(part)), "{message}");
    }
    assert_eq!(folder.run_json("run fork.ini --ticks 0 --skip-unknown")["metrics"]["creatures"], 50);
    assert!(folder.run("new fork.json --skip-unknown").contains("max_energy: 500,"));
}

#[test]
fn a_value_that_is_set_overrules_the_changes_that_are_in_force() {
    let mut arena = start("lessons/drift", &[("changes", r#"[(1, "population", "20"), (4, "population", "30")]"#)]);
    arena.run(45).unwrap();
    let mut saved = arena.snapshot();
    saved.set(&[("population", "10")]).unwrap();
    arena.apply(&Edit::Set { name: "population".into(), value: "10".into() }).unwrap();
    for mut arena in [arena, Simulation::new(saved)] {
        assert_eq!([2, 4].map(|generation| at_end_of(generation, &mut arena, "creatures")), [10.0, 30.0]);
    }
}

#[test]
fn a_challenge_that_is_set_overrules_the_one_that_would_judge_this_round() {
    let mut scene = opened("population = 200\nstepsPerGeneration = 1\nchallenge@1 = 11").unwrap();
    scene.set(&[("challenge", "Migration")]).unwrap();
    assert!(at_end_of(0, &mut Simulation::new(scene), "survival") > 0.9);
}
