//! `biotope sweep`, called as users call it.

use std::{
    collections::HashMap,
    path::Path,
    process::{Command, Stdio},
};

use crate::support::{Folder, eventually};

const PLAN: &str = r#"(scene: "reservoir/classic", ticks: 400, replicates: 3, vary: {"max_energy": [200, 400]})"#;

pub type Row = HashMap<String, String>;

pub fn rows(folder: &Folder, file: &str) -> Vec<Row> {
    csv::Reader::from_path(folder.path(file)).unwrap().deserialize().map(Result::unwrap).collect()
}

/// All that a sweep wrote, timings aside.
fn outputs(folder: &Folder, out: &str) -> (Vec<Row>, [String; 3]) {
    let mut results = rows(folder, &format!("{out}/results.csv"));
    results.iter_mut().for_each(|row| drop(row.remove("sim_seconds").unwrap()));
    (results, ["series.csv", "summary.csv", "report.html"].map(|name| folder.read(&format!("{out}/{name}"))))
}

fn with_plan(plan: &str) -> Folder {
    let folder = Folder::new();
    folder.write("plan.ron", plan);
    folder
}

fn records(folder: &Folder, out: &str) -> Option<std::path::PathBuf> {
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

#[test]
fn slurm_gives_the_same_results() {
    let cluster = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/tools/with-slurm");
    if std::env::var_os("SLURM_TEST").is_none() || !cluster.exists() {
        return eprintln!("skipped: it needs SLURM_TEST=1, and {} to start a cluster", cluster.display());
    }
    let (folder, out) = (with_plan(PLAN), "it's 100%a sweep");
    folder.run("sweep plan.ron --out here");
    let mut sweep = Command::new(cluster);
    sweep.arg(env!("CARGO_BIN_EXE_biotope")).args(["sweep", "plan.ron", "--slurm", "--out", out]);
    let output = sweep.current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(outputs(&folder, out) == outputs(&folder, "here"));
    assert_eq!(folder.path(out).join("logs").read_dir().unwrap().count(), 6);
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
        (r#"stop: AtMost("cels", 0)"#, "did you mean `cells`?"),
    ] {
        let folder = with_plan(&format!("(scene: \"reservoir/classic\", ticks: 5,\n{parts})"));
        let error = folder.fail(1, "sweep plan.ron --out out");
        assert!(error.contains(message) && !folder.path("out").exists(), "{parts}: {error}");
    }
}

#[test]
fn a_title_stays_text() {
    let folder = with_plan(r#"(title: "=1+1 <script>alert(1)</script>", scene: "reservoir/classic", ticks: 1)"#);
    folder.run("sweep plan.ron --out out");
    assert_eq!(rows(&folder, "out/results.csv")[0]["title"], "'=1+1 <script>alert(1)</script>");
    let page = folder.read("out/report.html");
    assert!(page.contains("<h1>=1+1 &lt;script&gt;") && !page.contains("<script") && !page.contains("NaN"));
}
