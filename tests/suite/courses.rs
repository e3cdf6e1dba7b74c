//! One database holds one run.

use std::ops::ControlFlow;

use biotope::{Edit, Scene, Simulation, database::Recorder, history::History, sim::Event};
use rusqlite::types::Value;

use crate::{
    database::{expect_same_contents, expect_whole, number, pond, rows},
    history::RESTLESS,
    kept::kept,
    support::Folder,
};

/// `plain.db` and `struck.db`, which part at tick 310 and end at 330, and the saves of tick 100 that they go on from.
fn two_courses() -> Folder {
    let folder = pond();
    folder.run("run pond.ron --ticks 100 --history plain.db --save plain.ron");
    folder.write("struck.db", folder.bytes("plain.db"));
    folder.edit("plain.ron", "struck.ron", "events: []", "events: [(310, Meteor)]");
    for course in ["plain", "struck"] {
        folder.run(&format!("run {course}.ron --ticks 230 --history {course}.db --save {course}-330.ron"));
    }
    folder
}

#[test]
fn an_event_that_only_one_of_them_has_tells_a_save_from_a_file() {
    let folder = two_courses();
    for (own, other) in [("plain", "struck"), ("struck", "plain")] {
        folder.run(&format!("run {own}-330.ron --ticks 70 --save {own}-400.ron"));
        for (save, cause) in [("", "another course after tick 100"), ("-330", "another run"), ("-400", "another run")] {
            folder.expect_refusal(
                &format!("run {own}{save}.ron --ticks 400 --history {other}.db --stats new.csv"),
                cause,
            );
        }
        for save in ["", "-330", "-400"] {
            folder.write("copy.db", folder.bytes(&format!("{own}.db")));
            folder.run(&format!("run {own}{save}.ron --ticks 400 --history copy.db"));
        }
    }
    // An event after the file's end is this run's to have.
    folder.edit("plain.ron", "later.ron", "events: []", "events: [(331, Meteor)]");
    folder.run("run later.ron --ticks 400 --history plain.db");
    assert_eq!(number(&folder, "plain.db", "SELECT tick FROM journal WHERE subject = 'meteor'"), 331);
}

#[test]
fn a_state_that_was_edited_by_hand_is_another_run() {
    let folder = two_courses();
    // It changes no metric.
    let edit = |from| folder.edit(from, "edited.ron", "next_id: ", "next_id: 9");
    for save in ["plain.ron", "plain-330.ron"] {
        edit(save);
        folder.expect_refusal("run edited.ron --ticks 400 --history plain.db", "holds another run");
    }
    // The file has no hash of this tick, so it shows at the next that has one.
    folder.run("run plain.ron --ticks 100 --save between.ron");
    rows(&folder, "plain.db", "DELETE FROM states WHERE tick = 200");
    edit("between.ron");
    folder.expect_refusal("run edited.ron --ticks 400 --history plain.db --save edited.ron", "which differs at tick");
}

#[test]
fn a_parameter_may_change_at_the_files_end_even_if_that_alters_the_state() {
    let folder = Folder::new();
    folder.run("run arena/default --ticks 33 --history run.db --save run.ron");
    folder.run("run run.ron --ticks 9 --set neurons=1 --history run.db");
    assert_eq!(number(&folder, "run.db", "SELECT tick FROM journal WHERE subject = 'neurons'"), 33);
    folder.expect_refusal("run run.ron --ticks 20 --history run.db", "holds another run");
}

#[test]
fn force_drops_only_what_is_not_this_runs() {
    let folder = two_courses();
    folder.run("run struck.ron --ticks 230 --history plain.db --force");
    expect_same_contents(&folder, "struck.db", "plain.db");
    folder.run("run struck.ron --ticks 10 --history plain.db --force");
    expect_same_contents(&folder, "struck.db", "plain.db");
    folder.run("run meadow/small --ticks 9 --history plain.db --force");
    assert_eq!(number(&folder, "plain.db", "SELECT last_tick FROM run WHERE world = 'meadow'"), 9);
}

#[test]
fn it_says_what_made_it_and_is_not_carried_on_under_other_rules() {
    let folder = pond();
    let report = folder.run_json("run pond.ron --ticks 100 --history run.db --save run.ron");
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    let made = ["version", "rules", "state_hash"].map(|key| Value::Text(report[key].as_str().unwrap().into()));
    assert_eq!(rows(&folder, "run.db", "SELECT version, rules, hash FROM run JOIN states ON tick = last_tick"), [made]);
    rows(&folder, "run.db", "UPDATE run SET rules = 'others'");
    folder.expect_refusal("run run.ron --ticks 100 --history run.db", "under other rules");
    folder.run("export run.db --series series.csv");
}

#[test]
fn one_of_format_1_is_carried_on_from_its_save() {
    for world in ["meadow", "reservoir"] {
        let folder = Folder::new();
        for ending in ["db", "ron.zst"] {
            folder
                .write(&format!("run.{ending}"), std::fs::read(kept(&format!("resumed-{world}-1.{ending}"))).unwrap());
        }
        folder.write("run.csv", std::fs::read(kept(&format!("resumed-{world}-1.csv"))).unwrap());
        folder.expect_refusal("run run.ron.zst --ticks 9 --seed 9 --history run.db", "holds another run");
        folder.run("run run.ron.zst --ticks 67 --history run.db --stats run.csv");
        folder.run("run run.ron.zst --ticks 167 --history run.db --stats run.csv");
        expect_whole(&folder, "run.db");
        folder.run("export run.db --series series.csv");
        assert_eq!(folder.read("series.csv"), folder.read("run.csv"));
    }
}

#[test]
fn what_was_undone_leaves_no_rows() {
    fn advance((simulation, history): &mut (Simulation, History), recorder: &mut Recorder, ticks: u64) {
        let observe = |simulation: &Simulation| {
            history.observe(simulation);
            recorder.observe(simulation, history).map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        simulation.run_with(ticks, observe).unwrap();
    }
    let folder = Folder::new();
    let light = |value: &str| Edit::Set { name: "surface_light".into(), value: value.into() };
    let record = |file: &str, undone: Option<&Edit>, ticks_after: u64| {
        let mut run = History::start(Scene::from_ron(RESTLESS).unwrap());
        let mut recorder = Recorder::start(&folder.path(file), 100, &run.0, &run.1).unwrap();
        advance(&mut run, &mut recorder, 200);
        run.0.apply(&light("15")).unwrap();
        advance(&mut run, &mut recorder, 20);
        if let Some(edit) = undone {
            let earlier = (Simulation::new(run.0.snapshot()), run.1.clone());
            run.0.apply(edit).unwrap();
            advance(&mut run, &mut recorder, 150);
            recorder.flush(&run.0, &run.1).unwrap();
            run = earlier;
            recorder.jump(&run.0, &run.1, Some(220));
        }
        advance(&mut run, &mut recorder, ticks_after);
        recorder.finish(&run.0, &run.1).unwrap();
    };
    for ticks_after in [0, 300] {
        record(&format!("straight-{ticks_after}.db"), None, ticks_after);
        for (name, edit) in [("meteor", Edit::Event(Event::Meteor)), ("light", light("3"))] {
            record(&format!("{name}-{ticks_after}.db"), Some(&edit), ticks_after);
            expect_same_contents(&folder, &format!("straight-{ticks_after}.db"), &format!("{name}-{ticks_after}.db"));
        }
    }
}

#[test]
fn a_second_run_is_refused_while_the_first_records() {
    let folder = Folder::new();
    folder.run("run meadow/small --ticks 100 --save run.ron --history run.db");
    let (simulation, history) = History::start(Scene::open(folder.path("run.ron")).unwrap());
    let recorder = Recorder::start(&folder.path("run.db"), 100, &simulation, &history).unwrap();
    assert!(folder.fail(1, "run run.ron --ticks 10 --history run.db --force").contains("another program is recording"));
    recorder.finish(&simulation, &history).unwrap();
    folder.run("run run.ron --ticks 10 --history run.db");
}
