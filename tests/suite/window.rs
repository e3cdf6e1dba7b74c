//! The real window, driven with a mouse and a keyboard on a virtual screen.

use bevy::math::Vec2;
use biotope::{Scene, Simulation, home::Home, view::Viewport};

use crate::{screen::Screen, support::Folder};

/// Still, dark water 5 sites by 3, whose only cell lasts and does nothing. Each site is large on screen.
const TANK: &str = r#"(world: "reservoir", params: (
    columns: 5, rows: 3, founder_column: 0, founder_row: 0, founder_genome: [0], founder_energy: 100000000,
    forced_budding: false, max_energy: 1000000, random_mutation: 0, commands_per_turn: 0,
    surface_light: 0, floor_minerals: 0,
))"#;

/// A logical pixel well inside each site of the tank's middle row.
fn point(column: usize, scale: u8) -> (usize, usize) {
    ((402 + 195 * column) * usize::from(scale), 365 * usize::from(scale))
}

fn open_tank(scale: u8) -> Option<Screen> {
    let folder = Folder::new();
    folder.write("tank.ron", TANK);
    Screen::open(folder, "tank.ron", scale)
}

/// Saves through the dialog, under the name that it offers.
fn save(screen: &mut Screen) -> Simulation {
    let find = |screen: &Screen| {
        let mut files = screen.folder.path("").read_dir().unwrap().flatten();
        files.find(|file| file.file_name().to_string_lossy().starts_with("reservoir-")).map(|file| file.path())
    };
    screen.act("key ctrl+s");
    let path = screen.wait_for("a save", |screen| {
        screen.act("key Return");
        find(screen)
    });
    let scene = Scene::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    Simulation::new(scene)
}

#[test]
fn each_button_spawns_its_cell_under_the_pointer_and_the_sidebar_spawns_none() {
    for scale in [1, 2] {
        let Some(mut screen) = open_tank(scale) else { return };
        let is_coloured = |screen: &Screen, column| {
            let (x, y) = point(column, scale);
            screen.pixel(x, y).into_iter().any(|channel| channel > 120).then_some(())
        };
        for (column, button) in [(1, 1), (2, 3), (3, 2)] {
            let (x, y) = point(column, scale);
            screen.act(&format!("mousemove {x} {y}"));
            assert_eq!(is_coloured(&screen, column + 1), None);
            screen.act(&format!("click {button} mousemove 4 4"));
            screen.wait_for("the new cell to be drawn", |screen| is_coloured(screen, column));
        }
        screen.act(&format!("mousemove 4 {} click 1 click 2 click 3", point(0, scale).1));

        let saved = save(&mut screen);
        assert_eq!(saved.population(), 4);
        let viewport = Viewport::on(saved.bounds(), 1.0);
        let title = |column: f32| {
            saved.inspect(&viewport, saved.pick(&viewport, Vec2::new(column + 0.5, 1.5))?).map(|card| card.title)
        };
        assert_eq!([1.0, 2.0, 3.0].map(|column| title(column).unwrap()), ["Light feeder", "Eater", "Light feeder"]);
    }
}

#[test]
fn the_run_goes_on_through_being_hidden_and_shrunk_to_nothing() {
    let Some(mut screen) = open_tank(1) else { return };
    let before = save(&mut screen);
    screen.resize(1, 1);
    screen.resize(200, 30);
    screen.resize(1280, 720);
    screen.set_hidden(true);
    std::thread::sleep(std::time::Duration::from_secs(1));
    screen.set_hidden(false);
    let after = save(&mut screen);
    assert!(after.tick() > before.tick());
    assert_eq!(after.params().values(), Scene::from_ron(TANK).unwrap().params().values());
}

#[test]
fn after_being_killed_the_next_start_offers_the_last_autosave_and_it_opens() {
    let Some(mut screen) = open_tank(1) else { return };
    let (x, y) = point(2, 1);
    screen.act(&format!("mousemove {x} {y} click 2 mousemove 4 4"));
    screen.wait_for("an autosave with the new cell", |screen| {
        let last = Home::within(&screen.folder.path("biotope")).autosaves().runs().into_iter().next()?;
        (Simulation::new(Scene::open(last.path).ok()?).population() == 2).then_some(())
    });

    let Some(mut screen) = Screen::open(screen.kill(), "tank.ron", 1) else { return };
    let has_cell = |screen: &Screen| screen.pixel(x, y).into_iter().any(|channel| channel > 120);
    assert!(!has_cell(&screen));
    // Its button is at the top left of the world.
    screen.act("mousemove 355 66 sleep 0.5 click 1");
    screen.wait_for("the autosaved cell to be drawn", |screen| has_cell(screen).then_some(()));
    assert_eq!(save(&mut screen).population(), 2);
}

#[test]
fn a_shutdown_or_a_closed_terminal_keeps_the_run() {
    for signal in ["TERM", "HUP"] {
        let Some(mut screen) = open_tank(1) else { return };
        let tick = save(&mut screen).tick();
        let folder = screen.end_with(signal);
        let last = Home::within(&folder.path("biotope")).autosaves().runs().remove(0);
        assert!(Simulation::new(Scene::open(last.path).unwrap()).tick() > tick, "{signal}");
    }
}

#[test]
fn a_paused_window_that_is_left_alone_stops_drawing() {
    const SECONDS: u64 = 8;
    let Some(screen) = Screen::open(Folder::new(), &format!("--paused --measure {SECONDS}"), 1) else { return };
    let report: serde_json::Value = serde_json::from_str(&screen.output()).unwrap();
    assert_eq!(report["tick"], 0);
    assert!(report["frames"].as_u64().unwrap() < 4 * SECONDS, "{report}");
}

#[test]
fn frames_that_have_outlines_leave_no_memory_behind() {
    // The meadow's edge is an outline.
    let Some(mut screen) = Screen::open(Folder::new(), "meadow/small --paused", 1) else { return };
    screen.act("key F3");
    let unlit = screen.pixel(215, 191);
    let mut memory_after = |rounds: usize| {
        // A tab lights up under the pointer. Waiting to see that takes frames, however slow they are.
        for (y, is_lit) in [(191, true), (20, false)].repeat(rounds) {
            screen.wait_for("the tab to follow the pointer", |screen| {
                screen.act(&format!("mousemove 251 {y} mousemove 250 {y}"));
                ((screen.pixel(215, 191) != unlit) == is_lit).then_some(())
            });
        }
        screen.resident_megabytes()
    };
    let Some((before, after)) = memory_after(5).zip(memory_after(25)) else { return };
    assert!(after < before + 25, "from {before} MB to {after}");
}
