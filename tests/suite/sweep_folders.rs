//! What a sweep's folder keeps: the user's own files, the runs of other rules, and those of format 1.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use biotope::{
    experiment::sweep::{Plan, Sweep},
    sim::Provenance,
    worlds,
};

use crate::{
    support::Folder,
    sweeps::{outputs, records, rows, with_plan},
};

const PLAN: &str = r#"(scene: "reservoir/classic", ticks: 5, replicates: 2)"#;

/// Every file under a folder, by its path from there.
fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let of_entry = |entry: fs::DirEntry| match (entry.path(), PathBuf::from(entry.file_name())) {
        (path, name) if path.is_dir() => {
            contents(&path).into_iter().map(|(it, bytes)| (name.join(it), bytes)).collect()
        }
        (path, name) => vec![(name, fs::read(path).unwrap())],
    };
    folder.read_dir().unwrap().map(Result::unwrap).flat_map(of_entry).collect()
}

/// A scratch folder whose `old` is a copy of a partly finished sweep of format 1.
fn with_kept(name: &str) -> Folder {
    let folder = Folder::new();
    for (path, bytes) in contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept/sweep-1").join(name)) {
        let path = folder.path("old").join(path);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, bytes)).unwrap();
    }
    folder
}

fn refusal(folder: &Folder, plan: &str, out: &str) -> String {
    let before = contents(&folder.path(out));
    let error = folder.fail(1, &format!("sweep {plan} --out {out}"));
    assert!(contents(&folder.path(out)) == before, "{error}");
    error
}

#[test]
fn a_users_own_file_is_never_replaced() {
    for name in ["plan.ron", "scene.ron", "results.csv", "series.csv", "summary.csv", "report.html"] {
        let folder = with_plan(PLAN);
        fs::create_dir_all(folder.path("new/runs")).unwrap();
        folder.run("sweep plan.ron --out used");
        for out in ["new", "used"] {
            folder.write(&format!("{out}/{name}"), "run,my notes\n");
            assert!(refusal(&folder, "plan.ron", out).contains(name));
            fs::remove_file(folder.path(out).join(name)).unwrap();
            folder.run(&format!("sweep plan.ron --out {out}"));
            assert!(folder.path(out).join(name).exists());
        }
    }
}

#[test]
fn what_a_user_adds_to_a_sweeps_files_stays() {
    let folder = with_plan(PLAN);
    folder.run("sweep plan.ron --out out");
    for name in ["out/plan.ron", "out/scene.ron"] {
        folder.write(name, format!("// For chapter 3.\n{}", folder.read(name)));
        assert!(folder.run("sweep out/plan.ron --out out").contains("(2 from before)"));
        assert!(folder.read(name).starts_with("// For chapter 3."));
    }
    let plan = folder.read("out/plan.ron");
    folder.write("out/plan.ron", plan.replace("ticks: 5", "ticks: 6"));
    assert!(refusal(&folder, "out/plan.ron", "out").contains("another plan"));
    folder.write("out/plan.ron", plan);
    folder.write("out/results.csv", folder.read("out/results.csv").replace('\n', ",mine\n"));
    assert!(refusal(&folder, "plan.ron", "out").contains("would overwrite its `results.csv`"));
}

#[test]
fn a_folder_names_its_rules_and_refuses_others() {
    let folder = with_plan(PLAN);
    folder.run("sweep plan.ron --out out");
    let (row, own) = (&rows(&folder, "out/results.csv")[0], Provenance::of(worlds::named("reservoir").unwrap()));
    assert!(own.rules == row["rules"] && own.version == row["version"]);
    assert!(folder.read("out/report.html").contains(&row["rules"]));

    let path = records(&folder, "out").unwrap().with_file_name("provenance.ron");
    let stamp = fs::read_to_string(&path).unwrap();
    fs::write(&path, stamp.replace(&row["rules"], "0123")).unwrap();
    for plan in ["plan.ron", "plan.ron --share 0/1"] {
        let error = refusal(&folder, plan, "out");
        assert!(error.contains("other rules") && error.contains("0123") && error.contains(&row["rules"]), "{error}");
    }
    fs::write(&path, stamp.replace(&row["version"], "0.0.1")).unwrap();
    assert!(folder.run("sweep plan.ron --out out").contains("(2 from before)"));

    assert!(refusal(&with_kept("universe"), "old/plan.ron", "old").contains("other rules"));
}

#[test]
fn a_stored_scene_is_compared_by_what_it_means() {
    let folder = with_plan(PLAN);
    folder.run("sweep plan.ron --out out");
    // As a program with fewer parameters and other comments would have written it.
    let path = records(&folder, "out").unwrap().with_file_name("scene.ron");
    let text = fs::read_to_string(&path).unwrap();
    let kept: Vec<_> = text.lines().filter(|line| !line.contains("//") && !line.contains("max_meal")).collect();
    fs::write(path, kept.join("\n")).unwrap();
    assert!(folder.run("sweep plan.ron --out out").contains("(2 from before)"));
}

#[test]
fn a_folder_of_format_1_carries_on_with_no_wrong_value_and_loses_nothing() {
    for (name, done) in [("meadow", 6), ("reservoir", 3), ("arena", 3), ("ring", 3)] {
        let folder = with_kept(name);
        let (before, old_series) = (contents(&folder.path("old")), rows(&folder, "old/series.csv"));
        assert!(folder.run("sweep old/plan.ron --out old").contains(&format!("({done} from before)")));
        let after = contents(&folder.path("old"));
        assert!(before.values().all(|bytes| after.values().any(|kept| kept == bytes)), "{name}");

        folder.run("sweep old/plan.ron --out new");
        let [carried, fresh] = ["old", "new"].map(|out| rows(&folder, &format!("{out}/series.csv")));
        assert_eq!(carried.len(), fresh.len());
        for (carried, fresh) in carried.iter().zip(&fresh) {
            let old = old_series.iter().find(|old| ["run", "tick"].iter().all(|key| old[*key] == fresh[*key]));
            for (metric, value) in fresh {
                // A value may be left out only where format 1 had none, or had it by a rule that has changed.
                let has_changed = ["species", "diversity", "deaths_killed"].contains(&metric.as_str())
                    || metric.ends_with("_by_chance");
                let may_lack = old.is_some_and(|old| !old.contains_key(metric) || has_changed);
                let found = &carried[metric];
                assert!(found == value || may_lack && found.is_empty(), "{name}: {metric} is {found} in {fresh:?}");
            }
        }
        let carried_on = outputs(&folder, "old");
        folder.run("sweep old/plan.ron --out old");
        assert!(outputs(&folder, "old") == carried_on);
    }
}

#[test]
fn runs_of_format_1_that_stopped_on_a_measure_of_nobody_are_made_again() {
    let folder = with_kept("meadow-stopped");
    assert_eq!(rows(&folder, "old/results.csv").iter().filter(|row| row["status"] == "stopped").count(), 4);
    assert!(folder.run("sweep old/plan.ron --out old").contains("(1 from before)"));
    assert!(rows(&folder, "old/results.csv").iter().all(|row| row["status"] == "finished"));
}

#[test]
fn a_folder_of_format_1_knows_its_plan_from_any_other() {
    let folder = with_kept("ring");
    let plan = r#"(scene: "ring/default", ticks: 200, every: 50, replicates: 2,
        set: (positions: 40, init_animals: 300, arrivals: 0), vary: {"plants": [0, 4]})"#;
    folder.write("other.ron", plan.replace("300", "301"));
    assert!(refusal(&folder, "other.ron", "old").contains("another plan"));
    let stored = folder.read("old/plan.ron");
    folder.write("old/plan.ron", stored.replace("ticks: 200", "ticks: 250"));
    assert!(refusal(&folder, "old/plan.ron", "old").contains("another plan"));
    folder.write("old/plan.ron", stored);

    let plan = Plan::open(&folder.write("plan.ron", plan)).unwrap();
    let sweep = Sweep::prepare_under(plan, &folder.path("")).unwrap();
    assert_eq!((sweep.runs_to_make(), sweep.folder), (vec![3], folder.path("old")));
}
