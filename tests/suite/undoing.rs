//! What the journal says after undo, redo and rewinding.

use bevy::math::Vec2;
use biotope::{
    Edit, Scene,
    basics::Tick,
    live::{Command, Live},
    measure::Topic,
    sim::Event,
    timeline::{Gesture, Timeline},
};

use crate::{
    live::settled,
    support::{Folder, start},
};

const POND: &str =
    r#"(world: "reservoir", params: (columns: 24, rows: 16, founder_column: 12), events: [(20, Bloom)])"#;

/// A paused run in a window's runner.
struct Watched(Live);

impl Watched {
    fn open(scene: Scene) -> Self {
        Self(Live::start(scene, [Command::SetPaused(true)]))
    }

    fn pond(ticks: Tick) -> Self {
        let pond = Self::open(Scene::from_ron(POND).unwrap());
        pond.run(ticks);
        pond
    }

    /// Has the runner do something, and waits for the end of any journey.
    fn send(&self, command: Command) -> &Self {
        self.0.send(command);
        while settled(&self.0).status.is_none_or(|status| status.timeline.progress.is_some()) {
            self.0.send(Command::SendStatus);
        }
        self
    }

    fn run(&self, ticks: Tick) -> &Self {
        (0..ticks).for_each(|_| self.0.send(Command::Step));
        self.send(Command::SendStatus)
    }

    fn edit(&self, edit: Edit) -> &Self {
        self.send(Command::StartGesture).send(Command::Edit(edit))
    }

    fn light(&self, value: u8) -> &Self {
        self.edit(Edit::Set { name: "surface_light".into(), value: value.to_string() })
    }

    fn entries(&self, wanted: impl Fn(Topic) -> bool) -> Vec<String> {
        self.0.send(Command::SendSurveys(true, None));
        let history = &settled(&self.0).survey.unwrap().history;
        let entries = history.journal().since(0).iter().filter(|entry| wanted(entry.topic));
        entries.map(|entry| format!("{} {}", entry.tick, entry.in_words())).collect()
    }

    fn deeds(&self) -> Vec<String> {
        self.entries(|topic| matches!(topic, Topic::Event | Topic::Parameter | Topic::Action))
    }
}

#[test]
fn an_undone_event_leaves_the_journal_and_one_that_the_scene_sets_stays() {
    let pond = Watched::pond(20);
    pond.edit(Edit::Event(Event::Bloom)).edit(Edit::Event(Event::Drought)).run(5);
    let all = ["20 A bloom. (2 times)", "20 A drought."];
    assert_eq!(pond.deeds(), all);
    assert_eq!(pond.send(Command::Undo).deeds(), all[..1]);
    assert_eq!(pond.send(Command::Undo).deeds(), ["20 A bloom."]);
    assert_eq!(pond.send(Command::Redo).send(Command::Redo).deeds(), all);
    assert!(pond.send(Command::GoTo(19)).deeds().is_empty());
    assert_eq!(pond.run(10).deeds(), ["20 A bloom."]);
}

#[test]
fn undoing_a_part_of_a_joined_entry_leaves_what_came_before_it() {
    let (pond, plant) = (Watched::pond(0), || Edit::Use { tool: 2, at: Vec2::splat(5.5) });
    pond.light(1).edit(plant()).run(3).light(2).edit(plant()).run(3).light(3).run(3);
    assert_eq!(pond.send(Command::Undo).deeds()[0], "0 surface_light is set to 2.");
    assert!(pond.deeds()[1].ends_with("(2 times)"));
    assert!(!pond.send(Command::Undo).deeds()[1].contains("times"));
    assert_eq!(pond.send(Command::Undo).run(9).deeds()[0], "0 surface_light is set to 1.");
}

#[test]
fn undoing_after_a_save_was_opened_leaves_the_entries_that_it_had() {
    let (pond, folder) = (Watched::pond(5), Folder::new());
    let path = folder.path("pond.ron");
    pond.light(1).send(Command::Save(path));
    let resumed = Watched::open(Scene::open(folder.path("pond.ron")).unwrap());
    resumed.light(2).run(3).send(Command::Undo);
    assert_eq!(resumed.deeds(), ["5 surface_light is set to 1."]);
}

#[test]
fn a_leader_whose_death_is_undone_leads_on() {
    let (pond, untouched) = (Watched::pond(400), Watched::pond(500));
    pond.edit(Edit::Paint { brush: biotope::sim::Brush::Kill, at: Vec2::splat(10.0), radius: 50.0 }).run(1);
    assert!(pond.entries(|_| true).iter().any(|entry| entry.contains("dies out after")));
    assert_eq!(pond.send(Command::Undo).run(100).entries(|_| true), untouched.entries(|_| true));
}

#[test]
fn a_journey_from_a_snapshot_between_two_edits_knows_of_the_first() {
    let mut simulation = start("reservoir/classic", &[]);
    let mut timeline = Timeline::new(&simulation, usize::MAX);
    for (event, gesture) in [(Event::Bloom, 1), (Event::Drought, 2)] {
        timeline.apply(&mut simulation, &Edit::Event(event), Gesture(gesture)).unwrap();
        timeline.take_snapshot(&simulation);
    }
    timeline.go_to(&mut simulation, timeline.before_last_gesture().unwrap()).unwrap();
    assert_eq!(simulation.journal_events().iter().map(|it| &it.text).collect::<Vec<_>>(), ["A bloom."]);
}
