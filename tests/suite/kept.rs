//! Files that were written in each format. Every later version has to open them, whole.
//!
//! They are never rewritten. `BLESS=1` only adds those that a new format lacks.

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
};

use biotope::{
    Scene,
    history::History,
    scene::{FORMAT, Form, files},
};

use crate::support::{Folder, expect_file};

const PRESETS: [&str; 4] = ["meadow/small", "reservoir/default", "arena/default", "ring/default"];

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept").join(name)
}

fn is_to_be_made(path: &Path) -> bool {
    std::env::var_os("BLESS").is_some() && !path.exists()
}

fn write_save(preset: &str, form: Form, path: &Path) {
    let (mut simulation, mut history) = History::start(Scene::open(preset).unwrap());
    let observe = |simulation: &_| {
        history.observe(simulation);
        ControlFlow::Continue(())
    };
    simulation.run_with(333, observe).unwrap();
    std::fs::create_dir_all(kept("")).unwrap();
    files::write_text(path, |out| history.snapshot(&simulation).write(form, out)).unwrap();
}

#[test]
fn saves_open_whole_and_run_on() {
    let mut contents = String::new();
    for (format, preset) in (1..=FORMAT).flat_map(|format| PRESETS.map(|preset| (format, preset))) {
        for (form, suffix) in [(Form::Plain, ""), (Form::Packed, "-packed")] {
            let name = format!("{}-{format}{suffix}.ron.zst", preset.split('/').next().unwrap());
            if format == FORMAT && is_to_be_made(&kept(&name)) {
                write_save(preset, form, &kept(&name));
            }
            let (mut simulation, history) = History::start(Scene::open(kept(&name)).unwrap());
            let (tick, alive, hash) = (simulation.tick(), simulation.population(), simulation.state_hash());
            contents +=
                &format!("{name}: tick {tick}, {alive} alive, {} samples, {hash:016x}\n", history.samples().len());
            simulation.run(50).unwrap();
            assert_eq!(simulation.audit(), Ok(()), "{name}");
        }
    }
    expect_file("tests/kept/saves.txt", &contents);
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
    expect_file("tests/kept/history-1.csv", &folder.read("series.csv"));
    expect_file("tests/kept/history-1.nwk", &folder.read("tree.nwk"));
}
