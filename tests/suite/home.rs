//! What the window kept for its user in each format. Every later version has to open it, whole.

use std::path::{Path, PathBuf};

use biotope::{
    Scene,
    home::Settings,
    scene::{Creature, FORMAT},
};

fn kept(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/kept").join(name)
}

#[test]
fn settings_of_format_1_open_whole() {
    let (settings, error) = Settings::read(&kept("settings-1.ron"));
    let Settings { window, scale, tab, inspector, timeline, performance, hint, rewind_megabytes, recent_files, .. } =
        settings;
    assert_eq!((error, window, scale, &*tab, rewind_megabytes), (None, (1100, 700), 1.1, "Library", 64));
    assert_eq!([inspector, timeline, performance, hint], [false, false, true, false]);
    assert_eq!(recent_files, [Path::new("/scenes/meadow-0.ron")]);
}

#[test]
fn creatures_of_format_1_open_whole_and_can_live_where_they_came_from() {
    for preset in ["meadow/small", "reservoir/default", "arena/default", "ring/default"] {
        let scene = Scene::open(preset).unwrap();
        let path = kept(&format!("{}-1.creature.ron", scene.kind().about.name));
        let (creature, text) = (Creature::open(&path).unwrap(), std::fs::read_to_string(path).unwrap());
        assert_eq!(creature.to_ron(), text.replace("format: 1", &format!("format: {FORMAT}")));
        assert_eq!(scene.kind().check_genome(scene.params(), &creature.genome), Ok(()));
    }
}
