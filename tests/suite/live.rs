//! The simulation on its own thread, as the window steers it.

use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

use bevy::math::Vec2;
use biotope::{
    Edit, Scene,
    live::{Command, FrameReply, FrameRequest, Live, Notice, Pace, Setup, Status, Survey, Update},
    view::Viewport,
};

use crate::support::{Folder, start};

/// Updates, by their sort.
#[derive(Default)]
pub struct Heard {
    pub started: Option<Setup>,
    pub status: Option<Status>,
    pub frame: Option<FrameReply>,
    pub survey: Option<Arc<Survey>>,
    pub notices: Vec<Notice>,
}

/// What there is to hear once all that was asked is done.
pub fn settled(live: &Live) -> Heard {
    sorted(settled_updates(live))
}

fn sorted(updates: Vec<Update>) -> Heard {
    let mut heard = Heard::default();
    for update in updates {
        match update {
            Update::Started(setup) => assert!(heard.started.replace(setup).is_none()),
            Update::Status(status) => assert!(heard.status.replace(status).is_none()),
            Update::Frame(reply) => assert!(heard.frame.replace(*reply).is_none()),
            Update::Survey(survey) => assert!(heard.survey.replace(survey).is_none()),
            Update::Notice(notice) => heard.notices.push(notice),
            Update::File(_) | Update::UnknownKeys(..) | Update::Arrivals(_) | Update::PointedOut(..) => {}
        }
    }
    heard
}

fn settled_updates(live: &Live) -> Vec<Update> {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !live.is_settled() {
        assert!(Instant::now() < deadline, "the runner does not answer");
        std::thread::sleep(Duration::from_millis(1));
    }
    live.updates()
}

/// The classic reservoir, paused at tick 0.
pub fn paused() -> (Live, Viewport) {
    let live = Live::start(Scene::open("reservoir/classic").unwrap(), []);
    live.send(Command::SetPaused(true));
    live.send(Command::Restart(0, Vec::new()));
    let bounds = settled(&live).started.unwrap().bounds;
    (live, Viewport::on(bounds, 5.0))
}

fn look(live: &Live, viewport: &Viewport) -> Heard {
    let look = FrameRequest { viewport: viewport.clone(), pointer: Some(Vec2::new(50.5, 2.5)), every: 1 };
    live.send(Command::SendFrame(look));
    settled(live)
}

#[test]
fn a_watched_run_is_the_unwatched_run_and_its_save_outlives_the_window() {
    let ((live, viewport), folder) = (paused(), Folder::new());
    live.send(Command::SetPace(Pace::Full));
    live.send(Command::SetPaused(false));
    while look(&live, &viewport).frame.unwrap().tick < 500 {}
    let path = folder.path("pond.ron");
    live.send(Command::Save(path));
    drop(live);
    let (watched, mut unwatched) = (start(folder.path("pond.ron"), &[]), start("reservoir/classic", &[]));
    unwatched.run(watched.tick()).unwrap();
    assert_eq!(watched.state_hash(), unwatched.state_hash());
}

#[test]
fn bad_input_is_told_and_leaves_the_world_untouched() {
    let ((live, _), folder) = (paused(), Folder::new());
    let broken = folder.write("broken.ron", "(world: \"reservoir\", params: (rows: 0))");
    live.send(Command::Step);
    live.send(Command::Open(broken));
    live.send(Command::Restart(1, vec![("rows".into(), "1".into())]));
    live.send(Command::Edit(Edit::Set { name: "max_energy".into(), value: "-1".into() }));
    let heard = settled(&live);
    assert!(
        matches!(&heard.notices[..], [Notice::Failed(first), Notice::Failed(_), Notice::Failed(_)] if first.contains("broken.ron:1:"))
    );
    let status = heard.status.unwrap();
    assert!(heard.started.is_none() && status.tick == 1);
    assert_eq!(status.values, start("reservoir/classic", &[]).params().values());
}

#[test]
fn a_selected_organism_keeps_its_card_when_it_dies() {
    let (live, viewport) = paused();
    let (founder, selecting) = (Vec2::new(50.5, 2.5), viewport.clone());
    live.send(Command::Select(selecting, Some(founder)));
    let before = look(&live, &viewport).frame.unwrap();
    live.send(Command::Edit(Edit::Use { tool: 0, at: founder }));
    let after = look(&live, &viewport).frame.unwrap();
    assert!(before.frame.selected.is_some() && !before.selection_ended && after.selection_ended);
    assert_eq!(after.frame.selected, before.frame.selected);
    assert_ne!(after.frame.hovered, before.frame.hovered);
}

#[test]
fn thinned_drawing_shows_only_every_nth_tick() {
    let (live, viewport) = paused();
    live.send(Command::SetPace(Pace::Full));
    live.send(Command::SetPaused(false));
    live.send(Command::SendFrame(FrameRequest { viewport, pointer: None, every: 1000 }));
    let reply = std::iter::repeat_with(|| settled(&live)).find_map(|heard| heard.frame).unwrap();
    assert!(reply.tick > 0 && reply.tick.is_multiple_of(1000));
}

#[test]
fn skipping_ends_with_the_last_round_and_charts_each_generation() {
    let (live, _) = paused();
    live.send(Command::Open("arena/default".into()));
    live.send(Command::Skip(3));
    let status = loop {
        match settled(&live).status {
            Some(status) if status.paused && status.tick > 0 => break status,
            _ => std::thread::sleep(Duration::from_millis(1)),
        }
    };
    assert_eq!((status.tick, status.rounds, status.skipping), (600, Some(3), 0));
    let samples: Vec<_> = status.series.samples().iter().map(|sample| (sample.time, sample.tick)).collect();
    assert_eq!(samples, [(0, 200), (1, 400), (2, 600)]);
}

#[test]
fn a_save_replaces_another_save_and_no_other_file() {
    let ((live, _), folder) = (paused(), Folder::new());
    let (scene, save) = ("// Mine\n(world: \"reservoir\")", folder.path("save.ron"));
    for path in [folder.write("mine.ron", scene), folder.write("notes.txt", "notes"), save.clone(), save] {
        live.send(Command::Save(path));
    }
    let notices = settled(&live).notices;
    assert!(matches!(notices[..], [Notice::Failed(_), Notice::Failed(_), Notice::Done(_), Notice::Done(_)]));
    assert_eq!([folder.read("mine.ron"), folder.read("notes.txt")], [scene, "notes"]);
}

/// A message that has been written and read back, as RON and then as JSON.
fn carried<T: serde::Serialize + serde::de::DeserializeOwned>(message: &T) -> T {
    let read: T = ron::from_str(&ron::to_string(message).unwrap()).unwrap();
    serde_json::from_str(&serde_json::to_string(&read).unwrap()).unwrap()
}

#[test]
fn commands_that_travel_as_text_make_the_same_run() {
    let ((live, _), folder, mut direct) = (paused(), Folder::new(), start("meadow/default", &[]));
    let genome = direct.genomes(&[direct.living()[0].id]).remove(0);
    let spawn = Edit::Spawn(vec![(genome, Vec2::splat(40.5))]);
    let scene = Box::new(direct.setup());
    for command in [Command::Start(scene), Command::Edit(spawn.clone()), Command::Step] {
        live.send(carried(&command));
    }
    live.send(serde_json::from_str(r#""Step""#).unwrap());
    live.send(carried(&Command::Save(folder.path("end.ron"))));
    drop(live);
    direct.apply(&spawn).unwrap();
    direct.run(2).unwrap();
    assert_eq!(start(folder.path("end.ron"), &[]).state_hash(), direct.state_hash());
}

#[test]
fn a_pace_that_cannot_be_kept_is_refused() {
    let (live, _) = paused();
    for rate in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        live.send(Command::SetPace(Pace::Ticks(rate)));
        assert!(matches!(settled(&live).notices[..], [Notice::Failed(_)]));
    }
}

#[test]
fn every_sort_of_update_travels_as_text_in_every_world() {
    for kind in biotope::worlds::all() {
        let (preset, folder) = (kind.about.presets[0].name, Folder::new());
        let simulation = start(preset, &[]);
        let (viewport, first) = (Viewport::on(simulation.bounds(), 0.5), &simulation.living()[0]);
        let at = simulation.inspect(&viewport, first.id).unwrap().at;
        let live = Live::start(simulation.setup(), [Command::SetPaused(true)]);
        for command in [
            Command::Select(viewport.clone(), Some(at)),
            Command::SpawnAmongLife(simulation.genomes(&[first.id]).remove(0), viewport.area, vec![at]),
            Command::Save(folder.path("save.ron")),
            Command::PointOut(first.id),
            Command::SendSurveys(true, None),
            Command::SendFrame(FrameRequest { viewport, pointer: Some(at), every: 1 }),
        ] {
            live.send(carried(&command));
        }
        let mut updates = settled_updates(&live);
        updates.push(Update::UnknownKeys("other.ini".into(), "no key `x`".into()));
        assert_eq!(updates.iter().map(std::mem::discriminant).collect::<HashSet<_>>().len(), 9, "{preset}");
        let copies: Vec<_> = updates.iter().map(carried).collect();
        let through_ron: Vec<Update> = ron::from_str(&ron::to_string(&updates).unwrap()).unwrap();
        assert!(ron::to_string(&through_ron) == ron::to_string(&updates), "{preset}");

        let (sent, read) = (sorted(updates), sorted(copies));
        assert!(std::ptr::eq(read.started.unwrap().kind, kind));
        assert_eq!(read.status.unwrap().genome, sent.status.unwrap().genome);
        let [sent_frame, read_frame] = [sent.frame, read.frame].map(|reply| reply.unwrap().frame);
        assert!(sent_frame.selected.is_some() && read_frame == sent_frame, "{preset}");
        let [sent_survey, read_survey] = [sent.survey, read.survey].map(Option::unwrap);
        assert_eq!(read_survey.history.lineage().oldest_first(), sent_survey.history.lineage().oldest_first());
    }
}
