//! Carrying on a `--stats` file, with no row lost and no two runs mixed.

use crate::{database::pond, kept::kept, support::Folder};

/// A run that was saved at tick 200, and whose table goes on to tick 400. `whole.csv` goes to 600.
fn begun() -> Folder {
    let folder = pond();
    folder.run("run pond.ron --ticks 600 --stats whole.csv");
    folder.run("run pond.ron --ticks 200 --stats run.csv --save early.ron");
    folder.run("run early.ron --ticks 200 --stats run.csv --save late.ron");
    folder
}

pub fn ticks(folder: &Folder, table: &str) -> Vec<u64> {
    folder.read(table).lines().skip(1).map(|row| row.split(',').next().unwrap().parse().unwrap()).collect()
}

#[test]
fn it_is_carried_on_from_its_end_or_from_before() {
    let folder = begun();
    let before = folder.read("run.csv");
    folder.run("run early.ron --ticks 30 --stats run.csv");
    assert_eq!(folder.read("run.csv"), before);
    for run in ["late.ron --ticks 200", "early.ron --ticks 400 --save saved.ron --checkpoint-every 37"] {
        folder.write("run.csv", &before);
        folder.run(&format!("run {run} --stats run.csv"));
        assert_eq!(folder.read("run.csv"), folder.read("whole.csv"), "{run}");
    }
}

#[test]
fn a_torn_last_line_is_written_again() {
    let folder = begun();
    let table = folder.read("run.csv");
    folder.write("run.csv", &table[..table.len() - 4]);
    folder.run("run late.ron --ticks 200 --stats run.csv");
    assert_eq!(folder.read("run.csv"), folder.read("whole.csv"));
}

#[test]
fn another_run_or_course_is_refused_unless_forced() {
    let folder = begun();
    folder.run("run pond.ron --seed 1 --ticks 400 --save other.ron");
    folder.run("run meadow/small --ticks 9 --save meadow.ron");
    folder.run("run late.ron --ticks 9 --stats late.csv");
    folder.run("run pond.ron --seed 2 --ticks 133 --every 1000 --stats short.csv");
    folder.edit("early.ron", "struck.ron", "events: []", "events: [(250, Meteor)]");
    for (run, cause) in [
        ("other.ron --stats run.csv --history new.db", "holds another run"),
        ("meadow.ron --stats run.csv", "another world"),
        ("early.ron --stats late.csv", "begins after"),
        ("late.ron --stats short.csv", "nothing shows"),
        ("early.ron --seed 1 --stats run.csv", "tick 300 is from another course"),
        ("struck.ron --stats run.csv --save struck.ron", "tick 300 is from another course"),
    ] {
        folder.expect_refusal(&format!("run {run} --ticks 500"), cause);
    }
    folder.run("run struck.ron --ticks 150 --stats run.csv --force");
    assert_eq!(ticks(&folder, "run.csv"), [0, 100, 200, 300, 350]);
    folder.run("run other.ron --ticks 100 --stats run.csv --force");
    assert_eq!(ticks(&folder, "run.csv"), [400, 500]);
}

#[test]
fn one_of_format_1_gains_the_new_columns() {
    for world in ["meadow", "reservoir"] {
        let (folder, old) = (Folder::new(), std::fs::read_to_string(kept(&format!("resumed-{world}-1.csv"))).unwrap());
        folder.write("run.csv", &old);
        folder.write("run.ron.zst", std::fs::read(kept(&format!("resumed-{world}-1.ron.zst"))).unwrap());
        folder.run("run run.ron.zst --ticks 167 --stats run.csv");
        assert_eq!(ticks(&folder, "run.csv"), [0, 100, 200, 300, 333, 400, 500]);
        let by_name = |table: &str| -> Vec<std::collections::HashMap<String, String>> {
            csv::Reader::from_reader(table.as_bytes()).deserialize().map(Result::unwrap).collect()
        };
        let (old, new) = (by_name(&old), by_name(&folder.read("run.csv")));
        assert!(old.iter().zip(&new).all(|(old, new)| old.iter().all(|(name, cell)| new[name] == *cell)));
        assert_eq!([&new[4]["arrivals"], &new[5]["departures"]], ["", "0"]);
    }
}
