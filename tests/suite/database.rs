//! Recording a history in SQLite, and exporting it.

use std::{ops::ControlFlow, process::Command};

use biotope::{
    Edit, Scene, Simulation,
    history::{History, Recorder},
};
use rusqlite::{Connection, types::Value};

use crate::{conformance::kinds, history::RESTLESS, support::Folder};

fn pond() -> Folder {
    let folder = Folder::new();
    folder.write("pond.ron", RESTLESS);
    folder
}

fn rows(folder: &Folder, file: &str, query: &str) -> Vec<Vec<Value>> {
    let connection = Connection::open(folder.path(file)).unwrap();
    let mut query = connection.prepare(query).unwrap();
    let columns = query.column_count();
    let rows = query.query_map([], |row| (0..columns).map(|column| row.get(column)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

fn number(folder: &Folder, file: &str, query: &str) -> i64 {
    let Value::Integer(number) = rows(folder, file, query)[0][0] else { panic!("{query}") };
    number
}

fn expect_same_contents(folder: &Folder, first: &str, second: &str) {
    for table in ["run", "series", "species", "census", "journal"] {
        let query = format!("SELECT * FROM {table} ORDER BY 1, 2, 3");
        assert!(rows(folder, first, &query) == rows(folder, second, &query), "{table} of {second}");
    }
}

/// Checks that the tables agree with each other, up to the file's last tick.
fn expect_whole(folder: &Folder, file: &str) {
    assert_eq!(rows(folder, file, "PRAGMA integrity_check"), [[Value::Text("ok".into())]]);
    for faults in [
        "SELECT count(*) - 1 - (SELECT last_tick / 100 FROM run) FROM series WHERE tick % 100 = 0",
        "SELECT count(*) - 1 - max(id) FROM species",
        "SELECT count(*) FROM species AS child JOIN species ON child.parent = species.id
         WHERE child.born NOT BETWEEN species.born AND ifnull(species.ended, child.born)",
        "SELECT count(*) FROM (SELECT * FROM series ORDER BY tick DESC LIMIT 20) AS sample WHERE sample.species !=
         (SELECT count(*) FROM species WHERE born <= tick AND (ended IS NULL OR ended > tick))",
        "SELECT count(*) FROM census JOIN species ON id = census.species WHERE members > peak",
    ] {
        assert_eq!(number(folder, file, faults), 0, "{faults}");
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
        eprintln!("skipped: READERS_PYTHON does not name a Python that has dendropy and phyloframe");
        return None;
    };
    let output = Command::new(python).args(["-c", SCRIPT]).current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).ok()
}

#[test]
fn every_world_records_without_changing_and_exports_what_others_can_read() {
    for preset in kinds().map(|kind| kind.about().presets[0].name) {
        let folder = Folder::new();
        let plain = folder.run_json(&format!("run {preset} --ticks 950 --stats stats.csv"));
        let recorded = folder.run_json(&format!("run {preset} --ticks 950 --history run.db"));
        assert_eq!(plain["state_hash"], recorded["state_hash"]);
        expect_whole(&folder, "run.db");
        folder.run("export run.db --series series.csv --lineage tree.csv --newick tree.nwk");
        assert_eq!(folder.read("series.csv"), folder.read("stats.csv"));
        assert_eq!(folder.read("tree.csv").matches("[none]").count(), 1);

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
    folder.run("run pond.ron --ticks 500 --save pond.ron");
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
    folder.run("run pond.ron --ticks 300 --history run.db --save pond.ron");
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
    let script = "trap '' XFSZ; ulimit -f 400; exec \"$0\" run pond.ron --ticks 999999999 --history run.db";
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
    rows(&folder, "later.db", "PRAGMA user_version = 2");
    rows(&folder, "other.db", "CREATE TABLE notes (text)");
    folder.write("notes.db", "not a database at all");
    folder.write("line.db", "\n");
    let foreign = "not a Biotope history";
    for (file, cause) in [
        ("notes.db", foreign),
        ("line.db", foreign),
        ("other.db", foreign),
        ("short.db", "cut short"),
        ("later.db", "format 2"),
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
        ("run pond.ron --ticks 5 --history absent/run.db", "cannot open it"),
        ("run pond.ron --ticks 5 --history new.db --save new.db", "--history would overwrite the scene"),
    ] {
        assert!(folder.fail(1, command).contains(cause), "{command}");
    }
    folder.fail(2, "export run.db");
}

#[test]
fn a_typed_name_stays_text() {
    let folder = pond();
    folder.run("run pond.ron --ticks 0 --save pond.ron");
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
