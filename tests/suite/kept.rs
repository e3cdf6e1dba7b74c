//! Files that were written in each format. Every later version has to open them, whole.
//!
//! They are never rewritten. `BLESS=1` only adds those that a new format lacks.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use biotope::{
    Scene, Simulation, files,
    history::History,
    scene::{FORMAT, SceneForm},
    sim::Event,
};

use crate::support::{Folder, start};

const WORLDS: [&str; 4] = ["meadow", "reservoir", "arena", "ring"];

pub fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept").join(name)
}

fn is_to_be_made(path: &Path) -> bool {
    std::env::var_os("BLESS").is_some() && !path.exists()
}

/// Compares text with a file that is written once, and never again.
fn expect_kept(name: &str, text: &str) {
    if is_to_be_made(&kept(name)) {
        std::fs::write(kept(name), text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(kept(name)).unwrap(), text, "{name}");
}

/// The first save of a world. For the reef, which came with format 2, it is a small start.
fn first_scene(world: &str) -> Scene {
    let preset = match world {
        "reef" => "reef/ancient",
        "reef-universe" => "universes/reef",
        _ => return Scene::open(kept(&format!("{world}-1.ron.zst"))).unwrap(),
    };
    let mut simulation = start(preset, &[("width", "480"), ("height", "320"), ("founders", "60")]);
    simulation.run(330).unwrap();
    simulation.snapshot()
}

/// A save in this format is the first one of its world, run on with a meteor.
fn write_save(world: &str, form: SceneForm, path: &Path) {
    let mut scene = first_scene(world);
    scene.set_events(vec![(340, Event::Meteor), (900, Event::Meteor)]).unwrap();
    let (mut simulation, mut history) = History::start(scene);
    let observe = |simulation: &_| {
        history.observe(simulation);
        ControlFlow::Continue(())
    };
    simulation.run_with(20, observe).unwrap();
    files::write_text(path, |out| history.snapshot(&simulation).write(form, out)).unwrap();
}

/// Opens a format's saves of these worlds, runs them on, and says what they held.
fn contents(format: u32, worlds: &[String]) -> String {
    let mut contents = String::new();
    for (world, (form, suffix)) in
        worlds.iter().flat_map(|it| [(it, (SceneForm::Plain, "")), (it, (SceneForm::Packed, "-packed"))])
    {
        let name = format!("{world}-{format}{suffix}.ron.zst");
        if format == FORMAT && is_to_be_made(&kept(&name)) {
            write_save(world, form, &kept(&name));
        }
        let (scene, text) = (Scene::open(kept(&name)).unwrap(), files::read_text(&kept(&name)).unwrap());
        for param in scene.params().table() {
            let mut names = param.former_names.iter().chain([&param.name]);
            let is_named = names.any(|name| text.contains(&format!("\n        {name}: ")));
            assert!(
                is_named || param.former_default(format).is_some(),
                "`{}` needs `before(…)` for {name}",
                param.name
            );
        }
        let (mut simulation, history) = History::start(scene);
        let (tick, alive, hash) = (simulation.tick(), simulation.population(), simulation.state_hash());
        contents += &format!("{name}: tick {tick}, {alive} alive, {} samples, {hash:016x}\n", history.samples().len());
        simulation.run(50).unwrap();
        assert_eq!(simulation.audit(), Ok(()), "{name}");
    }
    contents
}

#[test]
fn saves_open_whole_and_run_on() {
    for format in 1..=FORMAT {
        expect_kept(&format!("saves-{format}.txt"), &contents(format, &WORLDS.map(String::from)));
        let universes = WORLDS.map(|world| format!("{world}-universe"));
        expect_kept(&format!("universes-{format}.txt"), &contents(format, &universes));
    }
    for format in 2..=FORMAT {
        expect_kept(&format!("reefs-{format}.txt"), &contents(format, &["reef", "reef-universe"].map(String::from)));
    }
}

#[test]
fn saves_of_format_1_run_on_as_they_did() {
    let later = |world| {
        let mut simulation = Simulation::new(Scene::open(kept(&format!("{world}-1.ron.zst"))).unwrap());
        simulation.run(50).unwrap();
        format!("{world} at tick {}: {:016x}\n", simulation.tick(), simulation.state_hash())
    };
    expect_kept("later-1.txt", &WORLDS.map(later).concat());
}

#[test]
fn a_save_of_format_1_keeps_its_past_events_and_the_genes_that_had_an_effect() {
    let scene = Scene::open(kept("meadow-universe-1.ron.zst")).unwrap();
    assert_eq!(scene.events_past_and_due(), (&[(100, Event::Meteor)][..], &[(360, Event::Bloom)][..]));
    assert!(scene.params().values().contains(&r#"["SPD=2.7"]"#.to_owned()));
    assert_eq!(scene.made_by().unwrap().version, "0.1.0");
}

#[test]
fn a_history_database_exports_all_that_it_holds() {
    let (folder, path) = (Folder::new(), kept("history-1.db"));
    if is_to_be_made(&path) {
        folder.run("run reservoir/flame --ticks 600 --set species_distance=12 --history run.db");
        std::fs::create_dir_all(kept("")).unwrap();
        std::fs::copy(folder.path("run.db"), &path).unwrap();
    }
    std::fs::copy(path, folder.path("old.db")).unwrap();
    folder.run("export old.db --series series.csv --newick tree.nwk");
    expect_kept("history-1.csv", &folder.read("series.csv"));
    expect_kept("history-1.nwk", &folder.read("tree.nwk"));
}

#[test]
fn an_arena_that_meteors_strike_has_the_hash_that_it_had() {
    let scene = "(world: \"arena\", params: (population: 200, steps: 20), events: [(5, Meteor), (45, Meteor)])";
    let mut arena = Simulation::new(Scene::from_ron(scene).unwrap());
    arena.run(50).unwrap();
    assert_eq!((arena.state_hash(), arena.metric("deaths_killed")), (0x6f67_7e2b_00c4_def5, Some(0.0)));
}
