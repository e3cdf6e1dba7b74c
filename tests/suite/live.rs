//! The simulation on its own thread, as the window steers it.

use std::time::{Duration, Instant};

use bevy::math::Vec2;
use biotope::{
    Edit, Scene,
    live::{Live, Look, News, Notice, Pace},
    sim::Lens,
};

use crate::support::{Folder, start};

/// The news once all that was asked is done.
pub fn settled(live: &Live) -> News {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !live.is_settled() {
        assert!(Instant::now() < deadline, "the runner does not answer");
        std::thread::sleep(Duration::from_millis(1));
    }
    live.news()
}

/// The classic reservoir, paused at tick 0.
pub fn paused() -> (Live, Lens) {
    let live = Live::start(Scene::open("reservoir/classic").unwrap());
    live.ask(|runner| runner.set_paused(true));
    live.ask(|runner| runner.restart(0, &[]));
    let bounds = settled(&live).started.unwrap().bounds;
    (live, Lens::on(bounds, 5.0))
}

fn look(live: &Live, lens: &Lens) -> News {
    let look = Look { lens: lens.clone(), pointer: Some(Vec2::new(50.5, 2.5)), every: 1 };
    live.ask(|runner| runner.look(look));
    settled(live)
}

#[test]
fn a_watched_run_is_the_unwatched_run_and_its_save_outlives_the_window() {
    let ((live, lens), folder) = (paused(), Folder::new());
    live.ask(|runner| runner.set_pace(Pace::Full));
    live.ask(|runner| runner.set_paused(false));
    while look(&live, &lens).sight.unwrap().tick < 500 {}
    let path = folder.path("pond.ron");
    live.ask(move |runner| runner.save(&path));
    drop(live);
    let (watched, mut unwatched) = (start(folder.path("pond.ron"), &[]), start("reservoir/classic", &[]));
    unwatched.run(watched.tick()).unwrap();
    assert_eq!(watched.state_hash(), unwatched.state_hash());
}

#[test]
fn bad_input_is_told_and_leaves_the_world_untouched() {
    let ((live, _), folder) = (paused(), Folder::new());
    let broken = folder.write("broken.ron", "(world: \"reservoir\", params: (rows: 0))");
    live.ask(|runner| runner.step());
    live.ask(move |runner| runner.open(&broken));
    live.ask(|runner| runner.restart(1, &[("rows", "1".into())]));
    live.ask(|runner| runner.apply(&Edit::Set { name: "max_energy".into(), value: "-1".into() }));
    let news = settled(&live);
    assert!(
        matches!(&news.notices[..], [Notice::Failed(first), Notice::Failed(_), Notice::Failed(_)] if first.contains("broken.ron:1:"))
    );
    let status = news.status.unwrap();
    assert!(news.started.is_none() && status.tick == 1);
    assert_eq!(status.values, start("reservoir/classic", &[]).params().values());
}

#[test]
fn a_selected_organism_keeps_its_card_when_it_dies() {
    let (live, lens) = paused();
    let (founder, selecting) = (Vec2::new(50.5, 2.5), lens.clone());
    live.ask(move |runner| runner.select(&selecting, Some(founder)));
    let before = look(&live, &lens).sight.unwrap();
    live.ask(move |runner| runner.apply(&Edit::Use { tool: 0, at: founder }));
    let after = look(&live, &lens).sight.unwrap();
    assert!(before.frame.selected.is_some() && !before.selection_ended && after.selection_ended);
    assert_eq!(after.frame.selected, before.frame.selected);
    assert_ne!(after.frame.hovered, before.frame.hovered);
}

#[test]
fn thinned_drawing_shows_only_every_nth_tick() {
    let (live, lens) = paused();
    live.ask(|runner| runner.set_pace(Pace::Full));
    live.ask(|runner| runner.set_paused(false));
    live.ask(|runner| runner.look(Look { lens, pointer: None, every: 1000 }));
    let sight = std::iter::repeat_with(|| settled(&live)).find_map(|news| news.sight).unwrap();
    assert!(sight.tick > 0 && sight.tick.is_multiple_of(1000));
}

#[test]
fn skipping_ends_with_the_last_round_and_charts_each_generation() {
    let (live, _) = paused();
    live.ask(|runner| runner.open("arena/default".as_ref()));
    live.ask(|runner| runner.skip(3));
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
        live.ask(move |runner| runner.save(&path));
    }
    let notices = settled(&live).notices;
    assert!(matches!(notices[..], [Notice::Failed(_), Notice::Failed(_), Notice::Done(_), Notice::Done(_)]));
    assert_eq!([folder.read("mine.ron"), folder.read("notes.txt")], [scene, "notes"]);
}
