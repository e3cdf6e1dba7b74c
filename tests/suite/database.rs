//! Recording a history in SQLite, and exporting it.

use std::{ops::ControlFlow, process::Command};

use biotope::{Edit, Scene, Simulation, database::Recorder, history::History};
use rusqlite::{Connection, types::Value};

use crate::{
    conformance::kinds,
    history::RESTLESS,
    support::{Folder, say_skipped},
};

pub fn pond() -> Folder {
    let folder = Folder::new();
    folder.write("pond.ron", RESTLESS);
    folder
}

pub fn rows(folder: &Folder, file: &str, query: &str) -> Vec<Vec<Value>> {
    let connection = Connection::open(folder.path(file)).unwrap();
    let mut query = connection.prepare(query).unwrap();
    let columns = query.column_count();
    let rows = query.query_map([], |row| (0..columns).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

pub fn number(folder: &Folder, file: &str, query: &str) -> i64 {
    let Value::Integer(number) = rows(folder, file, query)[0][0] else { panic!("{query}") };
    number
}

pub fn expect_same_contents(folder: &Folder, first: &str, second: &str) {
    for table in ["run", "series", "species", "census", "journal"] {
        let query = format!("SELECT * FROM {table} ORDER BY 1, 2, 3");
        assert!(rows(folder, first, &query) == rows(folder, second, &query), "{table} of {second}");
    }
}

/// Checks that the tables agree with each other, up to the file's last tick.
pub fn expect_whole(folder: &Folder, file: &str) {
    assert_eq!(rows(folder, file, "PRAGMA integrity_check"), [[Value::Text("ok".into())]]);
    for errors in [
        "SELECT count(*) - 1 - (SELECT last_tick / 100 FROM run) FROM series WHERE tick % 100 = 0",
        "SELECT count(*) - 1 - max(id) FROM species",
        "SELECT count(*) FROM species AS child JOIN species ON child.parent = species.id
         WHERE child.born NOT BETWEEN species.born AND ifnull(species.ended, child.born)",
        "SELECT count(*) FROM (SELECT * FROM series ORDER BY tick DESC LIMIT 20) AS sample WHERE sample.species !=
         (SELECT count(*) FROM species WHERE born <= tick AND (ended IS NULL OR ended > tick))",
        "SELECT count(*) FROM census JOIN species ON id = census.species WHERE members NOT BETWEEN 1 AND peak",
        "SELECT count(*) FROM species WHERE genome LIKE '\"%'",
    ] {
        assert_eq!(number(folder, file, errors), 0, "{errors}");
    }
}

/// Reads `tree.nwk` with DendroPy and `tree.csv` with phyloframe, and gives each one's count of nodes and leaves.
fn read_trees(folder: &Folder) -> Option<String> {
    const SCRIPT: &str = "
import dendropy, pandas
from phyloframe import legacy
tree, table = dendropy.Tree.get(path='tree.nwk', schema='newick'), pandas.read_csv('tree.csv')
assert legacy.alifestd_validate(table) and legacy.alifestd_is_asexual(table)
assert legacy.alifestd_is_chronologically_ordered(table) and not legacy.alifestd_has_multiple_roots(table)
print(len(tree.nodes()), len(tree.leaf_nodes()), len(table), len(legacy.alifestd_find_leaf_ids(table)))";
    let Some(python) = std::env::var_os("READERS_PYTHON") else {
        assert!(std::env::var_os("CI").is_none(), "READERS_PYTHON is not set");
        say_skipped("READERS_PYTHON does not name a Python that has dendropy and phyloframe");
        return None;
    };
    let output = Command::new(python).args(["-c", SCRIPT]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).ok()
}

#[test]
fn every_world_records_without_changing_and_exports_what_others_can_read() {
    for preset in kinds().map(|kind| kind.about.presets[0].name) {
        let folder = Folder::new();
        let plain = folder.run_json(&format!("run {preset} --ticks 950 --stats stats.csv"));
        let recorded = folder.run_json(&format!("run {preset} --ticks 950 --history run.db"));
        assert_eq!(plain["state_hash"], recorded["state_hash"]);
        expect_whole(&folder, "run.db");
        folder.run("export run.db --series series.csv --lineage tree.csv --newick tree.nwk");
        assert_eq!(folder.read("series.csv"), folder.read("stats.csv"));
        assert_eq!(folder.read("tree.csv").matches(",[],").count(), 1);

        let count = |condition| number(&folder, "run.db", &format!("SELECT count(*) FROM species WHERE {condition}"));
        let nodes = count("TRUE") + i64::from(count("parent IS NULL") != 1);
        let leaves = count("id NOT IN (SELECT parent FROM species WHERE parent IS NOT NULL)");
        let expected = format!("{nodes} {leaves} {nodes} {leaves}\n");
        assert!(read_trees(&folder).is_none_or(|read| read == expected), "{preset}");
    }
}

#[test]
fn a_resumed_run_carries_on_and_another_run_is_refused() {
    let folder = pond();
    folder.run("run pond.ron --ticks 1500 --history whole.db");
    folder.run("run pond.ron --ticks 500 --history parts.db --save early.ron");
    folder.run("run early.ron --ticks 500 --history parts.db");
    // From a save that the file has passed, a short run takes nothing away and a long one goes on.
    folder.run("run early.ron --ticks 10 --history parts.db");
    folder.run("run early.ron --ticks 1000 --history parts.db");
    folder.run("run pond.ron --ticks 500 --set max_energy=200 --save other.ron");
    for (scene, cause) in [
        ("pond.ron", "holds another run"),
        ("reservoir/classic --seed 1", "holds another run"),
        ("other.ron", "holds another run"),
        ("early.ron --seed 1", "holds another run"),
        ("early.ron --set max_energy=200", "takes another course after tick 500"),
    ] {
        let error = folder.fail(1, &format!("run {scene} --ticks 2000 --history parts.db"));
        assert!(error.contains("parts.db: ") && error.contains(cause), "{scene}: {error}");
    }
    expect_same_contents(&folder, "whole.db", "parts.db");
}

#[test]
fn recording_can_start_late_and_skip_a_stretch() {
    let folder = pond();
    folder.run("run pond.ron --ticks 2000 --history whole.db");
    folder.run("run pond.ron --ticks 500 --save pond.ron --force");
    folder.run("run pond.ron --ticks 500 --save pond.ron --history late.db");
    folder.run("run pond.ron --ticks 500 --save pond.ron");
    folder.run("run pond.ron --ticks 500 --history late.db");
    for query in
        ["SELECT * FROM series", "SELECT * FROM journal ORDER BY 1, 2, 3", "SELECT * FROM species WHERE ended IS NULL"]
    {
        assert!(rows(&folder, "whole.db", query) == rows(&folder, "late.db", query), "{query}");
    }
    assert_eq!(
        number(&folder, "late.db", "SELECT count(*) FROM species WHERE parent NOT IN (SELECT id FROM species)"),
        0
    );
}

#[test]
fn going_back_keeps_what_lies_ahead_until_the_run_takes_another_course() {
    let folder = Folder::new();
    let record = |file: &str, detour: bool| {
        let (mut simulation, mut history) = History::start(Scene::from_ron(RESTLESS).unwrap());
        let mut recorder = Recorder::start(&folder.path(file), 100, &simulation, &history).unwrap();
        let advance = |simulation: &mut Simulation, history: &mut History, recorder: &mut Recorder, ticks| {
            let observe = |simulation: &Simulation| {
                history.observe(simulation);
                recorder.observe(simulation, history).map_or(ControlFlow::Break(()), ControlFlow::Continue)
            };
            simulation.run_with(ticks, observe).unwrap();
        };
        advance(&mut simulation, &mut history, &mut recorder, 500);
        if detour {
            let earlier = (Simulation::new(simulation.snapshot()), history.clone());
            advance(&mut simulation, &mut history, &mut recorder, 2000);
            recorder.flush(&simulation, &history).unwrap();
            (simulation, history) = earlier;
            recorder.jump(&simulation, &history, None);
        }
        advance(&mut simulation, &mut history, &mut recorder, 250);
        simulation.apply(&Edit::Set { name: "surface_light".into(), value: "15".into() }).unwrap();
        advance(&mut simulation, &mut history, &mut recorder, 750);
        recorder.finish(&simulation, &history).unwrap();
    };
    record("straight.db", false);
    record("rewound.db", true);
    expect_same_contents(&folder, "straight.db", "rewound.db");
}

#[test]
fn a_killed_run_leaves_all_up_to_its_last_batch_and_resumes() {
    let folder = pond();
    folder.run("run pond.ron --ticks 300 --history run.db --save pond.ron --force");
    let mut child = folder.command("run pond.ron --ticks 999999999 --history run.db --threads 1").spawn().unwrap();
    let last_tick = || number(&folder, "run.db", "SELECT last_tick FROM run");
    let progressed = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        last_tick() > 300
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(progressed);
    folder.run("export run.db --newick tree.nwk");
    expect_whole(&folder, "run.db");
    let ticks = last_tick();
    folder.run(&format!("run pond.ron --ticks {ticks} --history run.db"));
    assert_eq!(last_tick(), ticks + 300);
    expect_whole(&folder, "run.db");
}

#[cfg(unix)]
#[test]
fn a_file_that_cannot_grow_stops_the_run_with_a_clear_error() {
    let folder = pond();
    let script = "ulimit -f 400; exec \"$0\" run pond.ron --ticks 999999999 --history run.db";
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_biotope")]).current_dir(folder.path("")).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.code() == Some(1) && error.contains("run.db: ") && error.contains("full"), "{error}");
    expect_whole(&folder, "run.db");
}

#[test]
fn a_file_that_is_not_a_history_is_refused_and_left_alone() {
    let folder = pond();
    folder.run("run pond.ron --ticks 500 --history run.db");
    let whole = std::fs::read(folder.path("run.db")).unwrap();
    folder.write("short.db", &whole[..whole.len() / 2]);
    folder.write("later.db", &whole);
    rows(&folder, "later.db", "PRAGMA user_version = 3");
    rows(&folder, "other.db", "CREATE TABLE notes (text)");
    folder.write("notes.db", "not a database at all");
    folder.write("line.db", "\n");
    let foreign = "not a Biotope history";
    for (file, cause) in [
        ("notes.db", foreign),
        ("line.db", foreign),
        ("other.db", foreign),
        ("short.db", "cut short"),
        ("later.db", "format 3"),
    ] {
        let before = std::fs::read(folder.path(file)).unwrap();
        for command in [format!("export {file} --series out.csv"), format!("run pond.ron --ticks 5 --history {file}")] {
            let error = folder.fail(1, &command);
            assert!(error.contains(file) && error.contains(cause), "{command}: {error}");
        }
        assert!(std::fs::read(folder.path(file)).unwrap() == before && !folder.path("out.csv").exists());
    }
    for (command, cause) in [
        ("export absent.db --series out.csv", "no such file"),
        ("export run.db --series run.db", "--series would overwrite the history"),
        ("run pond.ron --ticks 5 --history absent/run.db", "cannot write it"),
        ("run pond.ron --ticks 5 --history new.db --save new.db", "--history would overwrite --save"),
    ] {
        assert!(folder.fail(1, command).contains(cause), "{command}");
    }
    folder.fail(2, "export run.db");
}

#[test]
fn the_census_counts_those_that_the_metrics_count() {
    let folder = Folder::new();
    folder.run("run meadow/small --ticks 1500 --every 10 --history run.db");
    let count = |condition| number(&folder, "run.db", &format!("SELECT count(*) FROM series WHERE {condition}"));
    assert!(count("eggs > 0 AND prey + predators <= 100") > 0);
    let members = "(SELECT total(members) FROM census WHERE census.tick = series.tick)";
    assert_eq!(count(&format!("prey + predators <= 100 AND prey + predators != {members}")), 0);
}

#[test]
fn a_measure_of_nobody_is_missing_in_every_output() {
    let (folder, run) = (Folder::new(), "run meadow/small --set predators_per_species=0 --ticks 5");
    let report = folder.run_json(&format!("{run} --stats stats.csv --history run.db"));
    assert_eq!(report["metrics"].get("predator_speed"), Some(&serde_json::Value::Null));
    assert!(folder.run(run).lines().any(|line| line.contains("predator_speed") && line.ends_with("none to measure")));
    assert_eq!(rows(&folder, "run.db", "SELECT predator_speed FROM series"), [[Value::Null], [Value::Null]]);
    folder.run("export run.db --series series.csv");
    assert_eq!(folder.read("series.csv"), folder.read("stats.csv"));
    let mut table = csv::Reader::from_path(folder.path("stats.csv")).unwrap();
    let column = table.headers().unwrap().iter().position(|name| name == "predator_speed").unwrap();
    assert_eq!(Vec::from_iter(table.records().map(|row| row.unwrap()[column].to_owned())), ["", ""]);
}

#[test]
fn a_finished_history_is_one_file_and_the_logs_of_a_deleted_one_do_no_harm() {
    let folder = pond();
    folder.run("run pond.ron --ticks 300 --history whole.db");
    // A log that is in use, and whose database is then deleted.
    let old = Connection::open(folder.path("run.db")).unwrap();
    old.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE notes (text); INSERT INTO notes VALUES (1)").unwrap();
    std::fs::remove_file(folder.path("run.db")).unwrap();
    folder.write("run.db-journal", "left over");
    folder.run("run pond.ron --ticks 300 --history run.db");
    expect_same_contents(&folder, "whole.db", "run.db");
    assert_eq!(folder.contents().len(), 3);
    assert_eq!(rows(&folder, "run.db", "PRAGMA journal_mode"), [[Value::Text("delete".into())]]);
}

#[cfg(unix)]
#[test]
fn a_history_of_any_format_exports_from_a_read_only_folder() {
    use std::os::unix::{fs::MetadataExt, fs::PermissionsExt, process::CommandExt};
    const NOBODY: u32 = 65534;
    let (folder, out) = (pond(), Folder::new());
    folder.run("run pond.ron --ticks 600 --history new%20?.db");
    std::fs::copy(crate::kept::kept("history-1.db"), folder.path("old%20?.db")).unwrap();
    std::fs::copy(env!("CARGO_BIN_EXE_biotope"), out.path("biotope")).unwrap();
    let allow =
        |folder: &Folder, mode| std::fs::set_permissions(folder.path(""), PermissionsExt::from_mode(mode)).unwrap();
    allow(&out, 0o777);
    std::fs::set_permissions(folder.path("old%20?.db"), PermissionsExt::from_mode(0o444)).unwrap();
    for (name, mode) in [("new%20?.db", 0o555), ("old%20?.db", 0o555), ("old%20?.db", 0o777)] {
        allow(&folder, mode);
        let mut export = Command::new(out.path("biotope"));
        export.arg("export").arg(folder.path(name)).arg("--series").arg(out.path("series.csv"));
        // No permission holds root back.
        if out.path("").metadata().unwrap().uid() == 0 {
            export.uid(NOBODY).gid(NOBODY);
        }
        // Another test's child can hold the fresh copy of the program open for a moment.
        let mut output = None;
        crate::support::eventually(|| export.output().map(|done| output = Some(done)).is_ok());
        assert!(output.as_ref().is_some_and(|output| output.status.success()), "{name}: {output:?}");
        assert_eq!(out.read("series.csv").lines().count(), 8);
    }
    assert_eq!(folder.contents().len(), 3);
}

#[test]
fn a_typed_name_stays_text() {
    let folder = pond();
    folder.run("run pond.ron --ticks 0 --save pond.ron --force");
    let (simulation, _) = History::start(Scene::from_ron(RESTLESS).unwrap());
    let name = &simulation.species().living().next().unwrap().name;
    folder.write("pond.ron", folder.read("pond.ron").replace(name, "=1+1, (it's);\\n\\\"odd\\\""));
    folder.run("run pond.ron --ticks 200 --history run.db");
    folder.run("export run.db --lineage tree.csv --newick tree.nwk");
    assert!(folder.read("tree.nwk").ends_with(")'=1+1, (it''s); \"odd\" #0':0;\n"));
    let mut table = csv::Reader::from_path(folder.path("tree.csv")).unwrap();
    assert!(table.records().all(|row| row.unwrap()[4].starts_with("'=1+1,")));
    read_trees(&folder);
}
