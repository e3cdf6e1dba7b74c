//! The timeline's budget, undo and branches, and autosave as the window's runner does it.

use std::{ops::ControlFlow, time::Duration};

use bevy::math::Vec2;
use biotope::{
    Edit, Scene, Simulation,
    home::{Autosaves, Home},
    live::{Command, Live, Notice},
    sim::Event,
    timeline::{Gesture, Timeline},
};

use crate::{
    live::{paused, settled},
    support::{Folder, start},
};

const METEOR: Edit = Edit::Event(Event::Meteor);

/// The classic reservoir, run through a timeline.
struct Run {
    simulation: Simulation,
    timeline: Timeline,
}

impl Run {
    fn new(budget: usize) -> Self {
        let simulation = start("reservoir/classic", &[]);
        Self { timeline: Timeline::new(&simulation, budget), simulation }
    }

    fn run(&mut self, ticks: u64) -> u64 {
        self.timeline.run_with(&mut self.simulation, ticks, |_| ControlFlow::Continue(())).unwrap();
        self.simulation.state_hash()
    }

    fn apply(&mut self, edit: &Edit, gesture: u64) -> u64 {
        self.timeline.apply(&mut self.simulation, edit, Gesture(gesture)).unwrap();
        self.simulation.state_hash()
    }

    fn go_to(&mut self, tick: u64) -> u64 {
        self.timeline.go_to(&mut self.simulation, self.timeline.moment_at(tick)).unwrap();
        self.simulation.state_hash()
    }

    fn undo(&mut self) -> u64 {
        self.timeline.go_to(&mut self.simulation, self.timeline.before_last_gesture().unwrap()).unwrap();
        self.simulation.state_hash()
    }
}

fn plant(column: u16) -> Edit {
    Edit::Use { tool: 2, at: Vec2::new((column % 100).into(), 10.0) }
}

#[test]
fn old_snapshots_are_thinned_to_the_budget_and_every_tick_can_still_be_reached() {
    const BUDGET: usize = 150_000;
    let (mut run, mut hashes, mut unthinned) = (Run::new(BUDGET), Vec::new(), 0);
    for _ in 0..100 {
        hashes.push(run.run(20));
        run.timeline.take_snapshot(&run.simulation);
        unthinned += run.simulation.pack().weight();
        assert!(run.timeline.weight() <= BUDGET);
    }
    assert!(unthinned > 3 * BUDGET);
    assert_eq!(run.timeline.span(), 0..=2000);
    for stretch in [3, 70, 20, 99] {
        assert_eq!(run.go_to(20 * (stretch + 1)), hashes[stretch as usize]);
        assert!(run.timeline.weight() <= BUDGET);
    }
}

#[test]
fn endless_edits_move_the_start_on_and_a_budget_too_small_for_a_snapshot_keeps_nothing() {
    for budget in [0, 40_000] {
        let (mut run, mut hashes) = (Run::new(budget), Vec::new());
        for tick in 0..600 {
            hashes.push(run.apply(&plant(tick % 5), 0));
            if tick % 20 == 0 {
                run.timeline.take_snapshot(&run.simulation);
            }
            assert!(run.timeline.weight() <= budget);
            run.run(1);
        }
        let first = *run.timeline.span().start();
        hashes.push(run.simulation.state_hash());
        assert!(first > 0 && (first < 600) == (budget > 0), "{first}");
        assert_eq!(run.go_to(0), hashes[first as usize]);
    }
}

#[test]
fn a_long_journey_shows_its_progress_and_can_be_given_up() {
    let mut run = Run::new(usize::MAX);
    let end = run.run(60);
    run.timeline.set_out(&mut run.simulation, run.timeline.moment_at(59)).unwrap();
    run.timeline.travel(&mut run.simulation, Duration::ZERO).unwrap();
    assert!(run.timeline.progress().is_some_and(|done| done > 0.0 && done < 1.0));
    run.timeline.turn_back();
    assert_eq!((run.timeline.progress(), run.simulation.state_hash()), (None, end));
}

#[test]
fn undo_takes_back_one_gesture_at_a_time_and_redo_brings_it_back() {
    let mut run = Run::new(usize::MAX);
    let before_stroke = run.run(300);
    run.apply(&plant(1), 1);
    run.run(2);
    let after_stroke = run.apply(&plant(2), 1);
    run.apply(&METEOR, 2);
    let end = run.run(50);
    assert_eq!([run.undo(), run.undo()], [after_stroke, before_stroke]);
    assert_eq!(run.timeline.before_last_gesture(), None);
    run.timeline.go_to(&mut run.simulation, run.timeline.after_next_gesture().unwrap()).unwrap();
    assert_eq!([run.simulation.state_hash(), run.go_to(u64::MAX)], [after_stroke, end]);
}

#[test]
fn what_lies_ahead_is_kept_until_the_run_takes_another_course() {
    let mut run = Run::new(usize::MAX);
    run.run(300);
    run.apply(&METEOR, 1);
    run.run(100);
    run.go_to(100);
    run.run(200);
    assert_eq!((run.timeline.span(), run.timeline.branches()), (0..=400, 0));
    assert_eq!(run.run(50), Run::new(0).run(350), "the meteor does not fall again");
    assert_eq!((run.timeline.span(), run.timeline.branches()), (0..=350, 1));
}

fn step(live: &Live, ticks: u64) {
    (0..ticks).for_each(|_| live.send(Command::Step));
}

#[test]
fn a_run_is_kept_when_another_is_opened_and_on_quitting_and_can_be_continued() {
    let folder = Folder::new();
    let (live, autosaves) = autosaving(&folder);
    step(&live, 40);
    live.send(Command::Open("reservoir/flame".into()));
    assert!(matches!(&settled(&live).notices[..], [Notice::Done(text)] if text.contains("kept, at tick 40")));

    let run = autosaves.runs()[0].run;
    live.send(Command::Continue(run));
    step(&live, 5);
    // What is kept is the furthest that the run has come.
    live.send(Command::GoTo(41));
    drop(live);
    let (runs, mut unbroken) = (autosaves.runs(), start("reservoir/classic", &[]));
    unbroken.run(45).unwrap();
    assert_eq!(runs.len(), 1);
    assert_eq!(Simulation::new(Scene::open(&runs[0].path).unwrap()).state_hash(), unbroken.state_hash());
}

#[test]
fn a_run_that_cannot_be_kept_is_left_only_after_a_warning() {
    let ((live, _), folder) = (paused(), Folder::new());
    let nowhere = Home::within(&folder.write("a file", "")).autosaves();
    live.send(Command::AutosaveIn(nowhere));
    step(&live, 3);
    live.send(Command::Restart(1, Vec::new()));
    let heard = settled(&live);
    assert!(heard.started.is_none() && heard.status.unwrap().tick == 3);
    assert!(matches!(heard.notices.last(), Some(Notice::Failed(text)) if text.contains("cannot be autosaved")));
    live.send(Command::Restart(1, Vec::new()));
    assert!(settled(&live).started.is_some());
}

/// The classic reservoir, paused at tick 0 and saving itself in a folder.
fn autosaving(folder: &Folder) -> (Live, Autosaves) {
    let ((live, _), autosaves) = (paused(), Home::within(&folder.path("")).autosaves());
    let kept = autosaves.clone();
    live.send(Command::AutosaveIn(kept));
    (live, autosaves)
}

fn ticks_kept(autosaves: &Autosaves) -> Vec<u64> {
    let mut ticks: Vec<_> = autosaves.runs().iter().map(|save| save.tick).collect();
    ticks.sort_unstable();
    ticks
}

#[test]
fn a_course_that_is_abandoned_far_ahead_is_kept_to_its_last_tick() {
    for go_on in [Command::Step, Command::Edit(plant(3))] {
        let folder = Folder::new();
        let (live, autosaves) = autosaving(&folder);
        live.send(Command::Edit(plant(1)));
        step(&live, 2100);
        // Going to the moment of a snapshot takes no time.
        live.send(Command::Undo);
        settled(&live);
        live.send(go_on);
        let is_told = |notice: &Notice| matches!(notice, Notice::Done(text) if text.contains("kept, at tick 2,100"));
        assert!(settled(&live).notices.iter().any(is_told));
        drop(live);
        let (runs, mut unbroken) = (autosaves.runs(), start("reservoir/classic", &[]));
        unbroken.apply(&plant(1)).unwrap();
        unbroken.run(2100).unwrap();
        assert_eq!(runs.len(), 2);
        assert_eq!(start(&runs[1].path, &[]).state_hash(), unbroken.state_hash());
    }
}

#[test]
fn an_edited_run_outlasts_any_number_of_others_also_when_it_is_continued() {
    let folder = Folder::new();
    let (live, autosaves) = autosaving(&folder);
    live.send(Command::Edit(plant(1)));
    live.send(Command::Restart(1, Vec::new()));
    settled(&live);
    let edited = autosaves.runs()[0].run;
    live.send(Command::Continue(edited));
    step(&live, 1);
    for seed in 0..15 {
        live.send(Command::Restart(seed, Vec::new()));
        step(&live, 5);
    }
    drop(live);
    assert_eq!(ticks_kept(&autosaves), [1, 5, 5, 5, 5, 5, 5, 5, 5, 5, 5]);
}

#[test]
fn two_windows_that_continue_one_run_keep_a_course_each() {
    let folder = Folder::new();
    let (first, autosaves) = autosaving(&folder);
    step(&first, 10);
    drop(first);
    let (windows, run) = ([1, 2].map(|ticks| (autosaving(&folder).0, ticks)), autosaves.runs()[0].run);
    for (window, ticks) in &windows {
        window.send(Command::Continue(run));
        step(window, *ticks);
        settled(window);
    }
    drop(windows);
    assert_eq!(ticks_kept(&autosaves), [11, 12]);
}
