//! Every reader, fed seeded damage: it refuses with a message, or gives a scene that runs.

use biotope::{Scene, Simulation, scene::SceneForm};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};

use crate::{
    conformance::kinds,
    properties::{check, run_briefly},
    support::{Folder, start, written},
};

const SCRAPS: &[&str] = &[
    "",
    "(",
    ")",
    "[",
    "{",
    "\"",
    ",",
    ":",
    "=",
    "@",
    "#",
    "-",
    "\n",
    "\0",
    "é",
    "A",
    "/",
    "0",
    "1e99",
    "99999999999",
    "NaN",
];

/// Replaces a few short stretches of `text`, and opens the result under `name`.
fn try_damaged(name: &str, text: &str, cases: u32) {
    let folder = Folder::new();
    Scene::open(folder.write(name, text)).unwrap();
    check(cases, vec((any::<Index>(), 0..4usize, select(SCRAPS)), 1..3), |changes| {
        let mut bytes = text.as_bytes().to_vec();
        for (at, length, scrap) in changes {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + length).min(bytes.len()), scrap.bytes());
        }
        match Scene::open(folder.write(name, bytes)) {
            Ok(scene) => run_briefly(&mut Simulation::new(scene), 3),
            Err(error) => assert!(error.to_string().contains(name) && !error.error.cause.is_empty(), "{error}"),
        }
    });
}

#[test]
fn other_programs_files() {
    let json = r#"{"width": 80, "height": 60, "cellSize": 2, "firstCellGenome": [3, 6], "enableSeasons": true, "randomSeed": 1}"#;
    try_damaged("pond.json", json, 400);
    let ini = "# mine\nsizeX = 32\nsizeY = 32\npopulation = 50\nchallenge = 6\nbarrierType@3 = 1\nRNGSeed = 1\n";
    try_damaged("arena.ini", ini, 400);
}

#[test]
fn saves_in_words_and_packed() {
    for kind in kinds() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        simulation.run(20).unwrap();
        for form in [SceneForm::Plain, SceneForm::Packed] {
            try_damaged("save.ron", &written(&simulation.snapshot(), form), 24);
        }
    }
}
