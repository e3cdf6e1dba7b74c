//! `biotope sweep`, called as users call it.

use std::{collections::HashMap, process::Stdio};

use biotope::{
    Scene,
    experiment::sweep::{Plan, Sweep, SweepRun},
};

use crate::support::{Folder, eventually};

const PLAN: &str = r#"(scene: "reservoir/classic", ticks: 400, replicates: 3, vary: {"max_energy": [200, 400]})"#;

/// A biosim4 file that asks for a fresh seed.
pub const FRESH_SEED: &str = "sizeX = 16\nsizeY = 16\npopulation = 10\ndeterministic = false\n";

pub type Row = HashMap<String, String>;

pub fn rows(folder: &Folder, file: &str) -> Vec<Row> {
    csv::Reader::from_path(folder.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

/// All that a sweep wrote, timings aside.
pub fn outputs(folder: &Folder, out: &str) -> (Vec<Row>, [String; 3]) {
    let mut results = rows(folder, &format!("{out}/results.csv"));
    results.iter_mut().for_each(|row| drop(row.remove("sim_seconds").unwrap()));
    (results, ["series.csv", "summary.csv", "report.html"].map(|name| folder.read(&format!("{out}/{name}"))))
}

pub fn with_plan(plan: &str) -> Folder {
    let folder = Folder::new();
    folder.write("plan.ron", plan);
    folder
}

pub fn records(folder: &Folder, out: &str) -> Option<std::path::PathBuf> {
    Some(folder.path(out).join("runs").read_dir().ok()?.next()?.ok()?.path().join("0"))
}

#[test]
fn each_run_has_a_row_and_replays_alone() {
    let folder = with_plan(PLAN);
    folder.run("sweep plan.ron --out out");
    let results = rows(&folder, "out/results.csv");
    let column = |name: &str| results.iter().map(|row| row[name].as_str()).collect::<Vec<_>>();
    assert_eq!(column("max_energy"), ["200", "200", "200", "400", "400", "400"]);
    assert_eq!(column("seed"), ["0", "1", "2", "3", "4", "5"]);
    for row in [&results[1], &results[5]] {
        let (seed, energy) = (&row["seed"], &row["max_energy"]);
        let alone = folder.run_json(&format!("run out/scene.ron --ticks 400 --seed {seed} --set max_energy={energy}"));
        assert_eq!(alone["state_hash"], row["state_hash"]);
        assert_eq!(alone["metrics"]["cells"].to_string(), row["cells"]);
    }
    assert_eq!(rows(&folder, "out/series.csv").len(), 6 * 101);
    let mean = column("cells")[..3].iter().map(|cells| cells.parse::<f64>().unwrap()).sum::<f64>() / 3.0;
    assert!((rows(&folder, "out/summary.csv")[0]["cells_mean"].parse::<f64>().unwrap() - mean).abs() < 1e-9);
}

#[test]
fn threads_and_being_killed_change_no_result() {
    let folder = with_plan(&PLAN.replace("replicates: 3", "replicates: 20"));
    folder.run("sweep plan.ron --out one --threads 1");
    folder.run("sweep plan.ron --out two --threads 2");
    let mut child = folder.command("sweep plan.ron --out killed --threads 1").stdout(Stdio::null()).spawn().unwrap();
    eventually(|| records(&folder, "killed").is_some_and(|records| records.join("1.csv").exists()));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(!folder.path("killed/results.csv").exists(), "the sweep ended before it was killed");
    assert!(folder.run("sweep plan.ron --out killed").contains("from before"));
    assert!(
        outputs(&folder, "two") == outputs(&folder, "one") && outputs(&folder, "killed") == outputs(&folder, "one")
    );
}

fn numbers(rows: &[Row], name: &str) -> Vec<f64> {
    rows.iter().filter(|row| !row[name].is_empty()).map(|row| row[name].parse().unwrap()).collect()
}

fn assert_mean(cell: &str, values: &[f64]) {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    assert!((cell.parse::<f64>().unwrap() - mean).abs() < 1e-9, "{cell} is not the mean of {values:?}");
}

#[test]
fn a_mean_is_of_the_runs_that_have_a_value() {
    let folder = with_plan(
        r#"(scene: "meadow/small", ticks: 3000, every: 500, replicates: 8, seed: 1, stop: AtMost("predator_speed", 1),
            vary: {"predator_species": [1, 0]})"#,
    );
    folder.run("sweep plan.ron --out out");
    let [results, series, summary] = ["results", "series", "summary"].map(|it| rows(&folder, &format!("out/{it}.csv")));
    assert!(results.iter().all(|row| row["status"] == "finished"), "a missing speed is not a low one");
    assert!(results.iter().chain(&series).all(|row| row["predator_speed"].is_empty() == (row["predators"] == "0")));
    let speeds = numbers(&results, "predator_speed");
    assert!((1..8).contains(&speeds.len()), "some runs have to lose their predators, and some not");
    assert_mean(&summary[0]["predator_speed_mean"], &speeds);
    assert!(summary[0]["predator_speed_n"] == speeds.len().to_string() && summary[0]["predators_n"] == "8");
    let of_none = ["runs", "predator_speed_mean", "predator_speed_ci95", "predator_speed_n"];
    assert_eq!(of_none.map(|name| &summary[1][name]), ["8", "", "", "0"]);
    assert!(folder.read("out/report.html").contains(&format!("(n = {})", speeds.len())));
}

#[test]
fn a_stopped_run_is_counted_with_its_tick_and_in_no_later_mean() {
    let folder = with_plan(
        r#"(scene: "lessons/drift", ticks: 600, every: 30, replicates: 12, set: (population: 10), stop: AtMost("species", 1))"#,
    );
    let sweep = Sweep::prepare(Plan::open(&folder.path("plan.ron")).unwrap(), &folder.path("out")).unwrap();
    folder.run("sweep plan.ron --out out");
    let [mut results, series, summary] =
        ["results", "series", "summary"].map(|it| rows(&folder, &format!("out/{it}.csv")));
    assert!(folder.read("out/report.html").contains(&format!("--ticks {}<", results[0]["tick"])));
    results.retain(|row| row["status"] == "stopped");
    let mut ticks = numbers(&results, "tick");
    ticks.sort_by(f64::total_cmp);
    assert_mean(&summary[0]["stop_tick_mean"], &ticks);
    let stated = ["stopped", "stop_tick_min", "stop_tick_max"].map(|name| numbers(&summary, name)[0]);
    assert!(stated == [ticks.len() as f64, ticks[0], ticks[ticks.len() - 1]] && stated[1] < stated[2]);

    let over_time = sweep.gather().unwrap();
    for (tick, estimate) in over_time.course(&over_time.curves[0], 0) {
        let samples = numbers(&series, "tick").into_iter().filter(|&sampled| sampled == tick);
        assert_eq!(estimate.count as usize, samples.count(), "at tick {tick}");
    }
}

#[test]
fn a_fresh_seed_is_drawn_once_for_each_folder() {
    let folder = with_plan(r#"(scene: "fresh.ini", ticks: 2, replicates: 2)"#);
    folder.write("fresh.ini", FRESH_SEED);
    let [first, second] = ["one", "two"].map(|out| {
        folder.run(&format!("sweep plan.ron --out {out}"));
        outputs(&folder, out)
    });
    assert_ne!(first.0[0]["seed"], second.0[0]["seed"]);
    std::fs::remove_file(records(&folder, "one").unwrap().join("1.csv")).unwrap();
    assert!(folder.run("sweep plan.ron --out one").contains("(1 from before)"));
    assert!(outputs(&folder, "one") == first);
}

#[test]
fn a_whole_number_can_be_written_as_any_number() {
    let text = r#"(scene: "reservoir/classic", ticks: 1e4, seed: 7.0, replicates: 2.0, stop: AtLeast("cells", 5),
        vary: {"max_energy": [2e2,400.0], "max_meal": [1,2, 30]})"#;
    let plan = Plan::from_ron(text, |name| Scene::open(name)).unwrap();
    assert_eq!((plan.ticks, plan.seed, plan.runs()), (10_000, 7, 12));
}

#[test]
fn a_changed_plan_or_scene_is_never_mixed_in() {
    let plan = PLAN.replace("reservoir/classic", "pond.ron").replace("400,", "10,");
    let folder = with_plan(&plan);
    folder.write("pond.ron", folder.run("new reservoir/classic"));
    folder.run("sweep plan.ron --out out");
    folder.write("retitled.ron", plan.replace("(scene", "(title: \"New\", scene"));
    assert!(folder.run("sweep retitled.ron --out out").contains("(6 from before)"));
    assert!(folder.run("sweep out/plan.ron --out out").contains("(6 from before)"));
    let before = outputs(&folder, "out");
    folder.write("longer.ron", plan.replace("10,", "11,"));
    assert!(folder.fail(1, "sweep longer.ron --out out").contains("another plan"));
    assert!(folder.fail(1, "sweep plan.ron --out .").contains("would overwrite its `plan.ron`"));
    folder.write("pond.ron", folder.run("new reservoir/classic --set max_meal=3"));
    assert!(folder.fail(1, "sweep plan.ron --out out").contains("another plan"));
    assert!(outputs(&folder, "out") == before);
}

#[test]
fn a_run_that_fails_stops_no_other() {
    let folder = with_plan(PLAN);
    folder.run("sweep plan.ron --out out");
    let (whole, records) = (outputs(&folder, "out"), records(&folder, "out").unwrap());
    std::fs::remove_dir_all(&records).unwrap();
    std::fs::create_dir_all(records.join("0.csv")).unwrap();
    assert!(folder.fail(1, "sweep plan.ron --out out --threads 1").contains("0.csv: cannot write it"));
    assert_eq!(outputs(&folder, "out").0, whole.0[1..]);
    assert!(folder.read("out/report.html").contains("Unfinished"));
    std::fs::remove_dir(records.join("0.csv")).unwrap();
    folder.run("sweep plan.ron --out out");
    assert!(outputs(&folder, "out") == whole);
}

#[test]
fn ranges_sampling_and_stop_conditions_are_followed() {
    let folder = with_plan(
        r#"(Scene: "reservoir/classic", ticks: 1e3, every: 50.0, stop: [Extinction, AtLeast("cells", 20)],
            set: (surface_light: 12), vary: {"can_photosynthesise": [true, false], "shading": (from: 0, to: 0.3, step: 0.1)})"#,
    );
    folder.run("sweep plan.ron --out out");
    let results = rows(&folder, "out/results.csv");
    assert_eq!(results[..4].iter().map(|row| &row["shading"]).collect::<Vec<_>>(), ["0.0", "0.1", "0.2", "0.3"]);
    for row in &results {
        let [tick, cells] = ["tick", "cells"].map(|name| row[name].parse::<u64>().unwrap());
        let as_planned = if row["can_photosynthesise"] == "true" {
            cells >= 20 && tick % 50 == 0
        } else {
            (tick, cells) == (120, 0)
        };
        assert!(as_planned && row["status"] == "stopped", "{row:?}");
    }
}

#[test]
fn a_bad_plan_is_refused_before_anything_is_written() {
    let wide = "(from: 1, to: 1000, step: 1)";
    for (parts, message) in [
        (
            r#"vary: {"max_enrgy": [1]}"#,
            "plan.ron:2:9: no parameter `max_enrgy` in this world; did you mean `max_energy`?",
        ),
        (r#"vary: {"max_energy": []}"#, "is empty"),
        (r#"vary: {"max_energy": [5, 5.0]}"#, "the value 5 twice"),
        (r#"vary: {"max_energy": [5, -1]}"#, "cannot be `-1`"),
        (r#"vary: {"max_energy": (from: 1, to: 9, step: 0)}"#, "never lead"),
        (r#"vary: {"shading": (from: 0, to: 1, step: 1e-300)}"#, "more than the limit"),
        (r#"vary: {"rows": [75, 2]}"#, "with rows = 2: the founder"),
        (r#"set: {"rows": 9}, vary: {"rows": [8]}"#, "given twice"),
        (&format!("vary: (max_energy: {wide}, max_meal: {wide}, day_length: {wide})"), "1,000,000,000 runs"),
        ("replicates: 1000000000", "from 1 to 1,000,000"),
        ("replicates: 0", "from 1 to"),
        ("replicate: 2", "did you mean `replicates`?"),
        ("ticks: 2", "given twice"),
        (r#"set: {"rows": 90, "ROWS": 80}"#, "set twice"),
        (r#"vary: {"rows": [90], "Rows": [80]}"#, "given twice"),
        ("seed: 7.5", "`seed`: it takes a whole number"),
        ("seed: -1", "`seed`: it takes a whole number"),
        ("every: 1,000", "no commas"),
        ("set: (shading: 0,5)", "no commas"),
        (r#"set: {"shading": 0,5}"#, "no commas"),
        (r#"set: {"shading": 0,5, "rows": 80}"#, "no commas"),
        (r#"stop: AtMost("diversity", 0,5)"#, "no commas"),
        (r#"vary: {"shading": (from: 0, to: 1, step: 0,5)}"#, "no commas"),
        (r#"vary: {"max_energy": [500, 1,000]}"#, "`1,000` could be one number or two"),
        (r#"vary: {"max_meal": [1,000]}"#, "`1,000` could be one number or two"),
        (r#"vary: {"shading": [0,5, 1]}"#, "`0,5` could be one number or two"),
        ("vary: (max-energy: [200])", "did you mean `max_energy`?"),
        ("vary: {max-energy: [200]}", "did you mean `max_energy`?"),
        (r#"vary: {"max-energy": [200]}"#, "did you mean `max_energy`?"),
        (r#"stop: AtMost("cels", 0)"#, "did you mean `cells`?"),
    ] {
        let folder = with_plan(&format!("(scene: \"reservoir/classic\", ticks: 5,\n{parts})"));
        let error = folder.fail(1, "sweep plan.ron --out out");
        assert!(error.contains(message) && !folder.path("out").exists(), "{parts}: {error}");
    }
}

#[test]
fn no_part_of_a_plan_undoes_another() {
    let (light, islands) = (r#""surface_light""#, r#"[{"surface_light": 5}]"#);
    let plan = |parts: &str| {
        Plan::from_ron(&format!(r#"(scene: "universes/reservoir", ticks: 1, {parts})"#), |name| Scene::open(name))
    };
    for parts in [
        format!(r#"set: {{"per_island": {islands}}}, vary: {{{light}: [0, 100]}}"#),
        format!(r#"set: {{{light}: 9}}, vary: {{"per_island": [{islands}]}}"#),
    ] {
        assert!(plan(&parts).err().is_some_and(|error| error.cause.contains("would have no effect")), "{parts}");
    }
    let plan = plan(&format!("vary: {{{light}: [0, 100]}}")).unwrap();
    let [dark, bright] = [0, 1].map(|combination| {
        let mut universe = biotope::Simulation::new(plan.scene(SweepRun { combination, ..plan.run(0) }).unwrap());
        universe.run(20).unwrap();
        universe.metric("from_light").unwrap()
    });
    assert!(dark < bright);
}

#[test]
fn a_title_stays_text() {
    let folder = with_plan(r#"(title: "=1+1 <script>alert(1)</script>", scene: "reservoir/classic", ticks: 1)"#);
    folder.run("sweep plan.ron --out out");
    assert_eq!(rows(&folder, "out/results.csv")[0]["title"], "'=1+1 <script>alert(1)</script>");
    let page = folder.read("out/report.html");
    assert!(page.contains("<h1>=1+1 &lt;script&gt;") && !page.contains("<script") && !page.contains("NaN"));
}
