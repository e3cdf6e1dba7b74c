//! The whole interface, driven through its accessibility tree with no window.

mod story;
mod typing;

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Key, Modifiers, accesskit::Role};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use tempfile::TempDir;

use super::{Interface, theme};
use crate::{
    home::Home,
    live::Command,
    scene::Creature,
    sim::{AnyGenome, Scene, Simulation},
};

/// The interface at 1280 by 720, with a home of its own.
struct Window {
    harness: Harness<'static, Interface>,
    home: TempDir,
}

impl Window {
    /// A preset, paused after some ticks.
    fn open(preset: &str, ticks: u64) -> Self {
        Self::open_in(tempfile::tempdir().unwrap(), preset, ticks)
    }

    fn open_in(home: TempDir, preset: &str, ticks: u64) -> Self {
        let scene = Scene::open(preset).unwrap();
        // Paused from the start, since a tick before the restart would leave a run among the autosaves.
        let opening = crate::live::Opening { paused: true, ..Default::default() };
        let (seed, mut interface) = (scene.seed, Interface::new(scene, &opening, Home::within(home.path())));
        interface.watcher.send(Command::Restart(seed, Vec::new()));
        (0..ticks).for_each(|_| interface.watcher.send(Command::Step));
        let show = |ui: &mut egui::Ui, interface: &mut Interface| {
            interface.watcher.receive();
            interface.show(ui);
        };
        let harness = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.02).build_ui_state(show, interface);
        theme::install(&harness.ctx);
        let mut window = Self { harness, home };
        window.settle();
        window
    }

    /// Draws frames until the runner has nothing left to do.
    fn settle(&mut self) {
        let (deadline, mut quiet) = (Instant::now() + Duration::from_secs(60), 0);
        while quiet < 4 {
            assert!(Instant::now() < deadline, "the interface does not come to rest");
            self.harness.step();
            quiet = if self.harness.state().watcher.is_busy() { 0 } else { quiet + 1 };
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    fn click(&mut self, label: &str) {
        self.harness.get_all_by_label(label).next().unwrap().click();
        self.settle();
    }

    fn click_at(&mut self, point: egui::Pos2, modifiers: Modifiers) {
        self.harness.hover_at(point);
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.harness.event(egui::Event::PointerButton { pos: point, button, pressed, modifiers });
        }
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn send(&mut self, event: egui::Event) {
        self.harness.event(event);
        self.settle();
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// A copy of the world as it stands.
    fn world(&mut self) -> Simulation {
        let path = self.home.path().join("now.ron");
        self.harness.state_mut().watcher.send(Command::Save(path.clone()));
        self.settle();
        Simulation::new(Scene::open(path).unwrap())
    }

    /// Shift-clicks the oldest organism, and gives the genome of the one that this selects.
    fn select(&mut self) -> AnyGenome {
        self.press(Modifiers::NONE, Key::Home);
        let (world, camera) = (self.world(), &self.harness.state().watcher.camera);
        let viewport = crate::view::Viewport::on(camera.seen_area(), camera.scale());
        let places = world
            .living()
            .into_iter()
            .filter_map(|organism| Some((organism.id, world.inspect(&viewport, organism.id)?.at)));
        let clear = camera.world_area().shrink(110.0);
        let mut points =
            places.filter(|&(id, at)| world.pick(&viewport, at) == Some(id)).map(|(_, at)| camera.to_screen(at));
        self.click_at(points.find(|&point| clear.contains(point)).unwrap(), Modifiers::SHIFT);
        self.selected_genome()
    }

    fn selected_genome(&self) -> AnyGenome {
        self.harness.state().watcher.status.genome.clone().unwrap().1
    }

    /// Clicks a share of the way along a slider or the timeline.
    fn slide(&mut self, label: &str, share: f32) {
        let rect = self.harness.get_by_role_and_label(Role::Slider, label).rect();
        self.click_at(rect.lerp_inside([share, 0.5]), Modifiers::NONE);
    }

    /// Replaces what the nth box of a kind holds, and leaves the pointer in it.
    fn type_in(&mut self, role: Role, nth: usize, text: &str) {
        self.harness.get_all_by_role(role).nth(nth).unwrap().focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.send(egui::Event::Text(text.into()));
    }

    fn enter_number(&mut self, nth: usize, text: &str) {
        self.type_in(Role::SpinButton, nth, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Shows one parameter at the head of the sidebar.
    fn find_param(&mut self, name: &str) {
        self.click("Parameters");
        self.type_in(Role::TextInput, 0, name);
    }

    fn param(&mut self, name: &str) -> String {
        let world = self.world();
        let index = world.params().table().iter().position(|param| param.name == name).unwrap();
        world.params().values().swap_remove(index)
    }

    fn tick(&self) -> u64 {
        self.harness.state().watcher.status.tick
    }
}

fn count(world: &Simulation, genome: &AnyGenome) -> usize {
    let ids: Vec<_> = world.living().iter().map(|organism| organism.id).collect();
    world.genomes(&ids).iter().filter(|own| *own == genome).count()
}

#[test]
fn in_every_world_the_editor_changes_only_what_is_applied_or_spawned() {
    for (preset, ticks, slider) in [
        ("meadow/small", 5, "Top speed"),
        ("reservoir/classic", 1500, "Gene"),
        ("arena/default", 5, "Weight"),
        ("ring/default", 5, "Shape"),
    ] {
        let mut window = Window::open(preset, ticks);
        let (own, untouched) = (window.select(), window.world().state_hash());
        window.click("Edit genome");
        assert!(
            window.harness.get_by_label("Apply").accesskit_node().is_disabled(),
            "{preset}: merely looking changes nothing"
        );
        assert_eq!(window.shows("Portrait"), preset == "meadow/small");
        for share in [0.1, 0.8] {
            if window.harness.get_by_label("Apply").accesskit_node().is_disabled() {
                window.slide(slider, share);
            }
        }
        assert_eq!(window.world().state_hash(), untouched, "{preset}");
        window.click("Apply");
        let edited = window.selected_genome();
        assert_ne!(edited, own, "{preset}");
        window.click("Spawn 10");
        assert_eq!(count(&window.world(), &edited), 11, "{preset}");

        window.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(count(&window.world(), &edited), 1, "{preset}");
        window.click("Undo");
        assert_eq!(window.world().state_hash(), untouched, "{preset}");
    }
}

#[test]
fn a_tape_is_stepped_through_one_command_at_a_time() {
    let mut window = Window::open("reservoir/classic", 0);
    let middle = window.harness.state().watcher.camera.world_area().center();
    window.click("⏺ Predator right click");
    window.click_at(middle, Modifiers::NONE);
    window.click_at(middle, Modifiers::SHIFT);
    window.click("Edit genome");
    assert!(window.shows("Asks whether its depth is below 3%"));
    for way in ["Not below › 4", "Below › 8", "Stranger › 26"] {
        window.click(way);
    }
    assert!(window.shows("Eats what is ahead"));
}

#[test]
fn a_tract_is_changed_in_words() {
    let mut window = Window::open("ring/default", 0);
    let world = window.world();
    let genome = world.kind().read_genome("\"size 3 shape 0 type 2 | 3200:0:9 |\"").unwrap();
    let ids = world.living().iter().map(|animal| animal.id).collect();
    window.harness.state_mut().watcher.edit(crate::Edit::Treat(ids, crate::sim::OrganismEdit::Rewrite(genome)));
    window.select();
    window.click("Edit genome");
    window.click("a plant just ahead: step forward");
    window.harness.get_by_role_and_label(Role::ComboBox, "Then").click();
    window.settle();
    window.click("eat");
    window.click("Apply");
    assert_eq!(
        world.kind().write_genome(&window.selected_genome()).unwrap(),
        "\"size 3 shape 0 type 2 | 3200:16:9 |\""
    );
}

#[test]
fn a_kept_creature_is_there_at_the_next_start_and_can_be_dropped_into_another_run() {
    let mut window = Window::open("meadow/small", 5);
    let genome = window.select();
    window.click("Keep…");
    window.send(egui::Event::Text("Wasp ../1".into()));
    window.press(Modifiers::NONE, Key::Enter);
    assert!(window.shows("Wasp ../1 is in the library"));

    let Window { harness, home } = window;
    drop(harness);
    assert!(home.path().join("creatures/meadow-wasp-1.creature.ron").exists());
    let mut window = Window::open_in(home, "meadow/empty", 0);
    assert!(window.shows("Wasp ../1"), "the tab is remembered too");
    window.click("Drop 10");
    window.click("Paint");
    let middle = window.harness.state().watcher.camera.world_area().center();
    window.click_at(middle, Modifiers::NONE);
    assert_eq!(count(&window.world(), &genome), 11);

    window.click("🗑");
    window.click("Delete for good");
    assert!(!window.shows("Wasp") && Home::within(window.home.path()).creatures().is_empty());
}

#[test]
fn a_creature_passes_through_the_clipboard_unless_it_is_foreign_or_damaged() {
    let mut window = Window::open("reservoir/classic", 0);
    let text = format!("(world: \"reservoir\", name: \"Alga\", genome: \"{}\")", "3".repeat(64));
    for (pasted, told) in [
        (text.replace("33", "3!"), "the pasted text:1:44: the genome is damaged"),
        (
            "(world: \"meadow\", name: \"Fox\", genome: \"predator\")".into(),
            "a creature of the meadow cannot live in the reservoir",
        ),
        (text.clone(), "Alga is in the library"),
    ] {
        window.send(egui::Event::Paste(pasted));
        assert!(window.shows(told), "{told}");
    }
    assert_eq!(Home::within(window.home.path()).creatures().len(), 1);
    window.harness.get_all_by_label("Copy").next().unwrap().click();
    window.harness.step();
    let [egui::OutputCommand::CopyText(copied)] = &window.harness.output().platform_output.commands[..] else {
        panic!("nothing was copied");
    };
    assert_eq!(Creature::from_ron(copied), Creature::from_ron(&text));
}

#[test]
fn the_timeline_goes_back_and_forth_and_keeps_the_curve_of_an_abandoned_run() {
    let mut window = Window::open("reservoir/classic", 1000);
    let end = window.world().state_hash();
    window.slide("Timeline", 0.5);
    assert!(window.tick().abs_diff(500) <= 2);
    let mut unbroken = Simulation::new(Scene::open("reservoir/classic").unwrap());
    unbroken.run(window.tick() - 1).unwrap();
    window.press(Modifiers::NONE, Key::Comma);
    assert_eq!(window.world().state_hash(), unbroken.state_hash());
    window.slide("Timeline", 0.999);
    assert_eq!(window.world().state_hash(), end);

    window.slide("Timeline", 0.5);
    window.click("Brushes ⏷");
    window.click("Meteor");
    let status = &window.harness.state().watcher.status;
    assert_eq!((status.timeline.last, &status.timeline.marks[..]), (status.tick, &[status.tick][..]));
    assert_eq!(status.timeline.abandoned.samples().last().unwrap().tick, 1000);
    assert_eq!(status.series.samples().last().unwrap().tick, status.tick);
}

#[test]
fn a_stroke_of_a_brush_is_undone_as_one() {
    let mut window = Window::open("arena/default", 5);
    let (before, middle) = (window.world(), window.harness.state().watcher.camera.world_area().center());
    window.click("Brushes ⏷");
    window.click("Kill");
    window.harness.drag_at(middle);
    window.harness.hover_at(middle + egui::vec2(200.0, 0.0));
    window.harness.drop_at(middle + egui::vec2(200.0, 0.0));
    window.settle();
    assert!(window.world().population() < before.population());
    window.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(window.world().state_hash(), before.state_hash());
}

#[test]
fn the_hint_goes_for_good_and_a_damaged_autosave_is_only_a_notice() {
    let mut window = Window::open("reservoir/classic", 30);
    window.click("Got it");
    let Window { harness, home } = window;
    drop(harness);
    for file in home.path().join("autosaves").read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "rubbish").unwrap();
    }
    let mut window = Window::open_in(home, "reservoir/flame", 7);
    assert!(window.shows("at tick 30"));
    window.click("Continue");
    assert!(window.shows("cannot read it") && !window.shows("Got it"));
    assert_eq!(window.tick(), 7);
}

#[test]
fn the_gallery_opens_a_preset_and_then_the_run_that_was_left_for_it() {
    let mut window = Window::open("reservoir/flame", 30);
    window.click("Flame Gallery…");
    window.click("Meadow");
    window.click("Empty meadow");
    assert_eq!(window.harness.state().watcher.about.name, "meadow");
    window.click("Empty meadow Gallery…");
    window.click("Recent");
    window.harness.get_by_label_contains("Flame, at tick 30").click();
    window.settle();
    assert_eq!((window.harness.state().watcher.title(), window.tick()), ("Flame", 30));
}

#[test]
fn an_organism_leads_to_its_species_and_every_tab_of_the_history_leaves_the_run_alone() {
    let mut window = Window::open("reservoir/default", 400);
    let before = window.world().state_hash();
    window.select();
    let species = window.harness.state().watcher.seen.frame.selected.as_ref().unwrap().species;
    // The sidebar has a view of this name too, and comes first.
    window.harness.get_all_by_label("Species").max_by_key(|node| node.rect().left() as i32).unwrap().click();
    window.settle();
    assert!(species.is_some() && window.harness.state().watcher.viewport.lit_species == species);
    assert!(window.shows("ANCESTOR"));
    window.press(Modifiers::NONE, Key::Escape);
    assert_eq!(window.harness.state().watcher.viewport.lit_species, None);

    window.click("History");
    window.click_at(egui::pos2(1200.0, 520.0), Modifiers::NONE);
    assert!(window.harness.state().watcher.species.is_some(), "a click on the Muller plot chooses a species");
    for (tab, text) in
        [("Family tree", "Species shown"), ("Charts", "Births"), ("Genes", " genes"), ("Journal", "takes the lead")]
    {
        window.click(tab);
        assert!(window.shows(text), "{tab}");
    }
    assert_eq!(window.world().state_hash(), before);
}

#[test]
fn a_sweep_is_set_up_from_the_scene_and_any_of_its_runs_opens() {
    let mut window = Window::open("reservoir/classic", 0);
    for label in ["Parameters", "Sweep…", "Add a parameter…"] {
        window.click(label);
    }
    window.send(egui::Event::Text("max en".into()));
    window.click("Max energy");
    window.click("Start the sweep");
    while window.harness.state().sweep.is_busy() {
        window.settle();
    }
    window.settle();
    let folder = window.home.path().join("sweeps").read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(std::fs::read_to_string(folder.join("results.csv")).unwrap().lines().count(), 1 + 3 * 8);
    assert!(window.shows("max_energy = 200, seed 1"));
    window.harness.get_all_by_label("Replay").nth(1).unwrap().click();
    window.settle();
    let run = window.world().setup();
    assert!(run.seed == 1 && run.params().values().contains(&"200".to_owned()));
}

#[test]
fn showing_the_parameters_changes_none_of_them() {
    for preset in crate::scene::presets().filter(|preset| !preset.name.ends_with("crowd")) {
        let mut window = Window::open(preset.name, 0);
        window.click("Parameters");
        window.harness.get_all_by_role(Role::TextInput).next().unwrap().click();
        window.settle();
        // A search opens every group, and every parameter's help has a full stop.
        window.send(egui::Event::Text(".".into()));
        let watcher = &window.harness.state().watcher;
        assert!(window.shows(watcher.table.last().unwrap().help), "{}", preset.name);
        assert!(watcher.on_restart.is_empty(), "{}", preset.name);
        assert_eq!(window.world().params().values(), Scene::open(preset.name).unwrap().params().values());
    }
}

#[test]
fn a_run_is_deleted_from_the_gallery() {
    let mut window = Window::open("reservoir/flame", 30);
    for label in ["New seed", "Flame Gallery…", "Recent", "🗑", "Delete for good"] {
        window.click(label);
    }
    assert!(!window.shows("Flame, at tick 30") && Home::within(window.home.path()).autosaves().runs().is_empty());
}

#[test]
fn a_file_with_unknown_keys_opens_without_them_when_asked_and_shows_its_fresh_seed() {
    let mut window = Window::open("reservoir/flame", 3);
    let file = window.home.path().join("fork.ini");
    std::fs::write(&file, "population = 77\nnumTribes = 3\ndeterministic = false\n").unwrap();
    for (answer, world) in [("Cancel", "reservoir"), ("Open without them", "arena")] {
        window.harness.state_mut().watcher.send(Command::Open(file.clone()));
        window.settle();
        assert!(window.shows("numTribes"));
        window.click(answer);
        assert!(!window.shows("numTribes") && window.harness.state().watcher.about.name == world);
    }
    let seed = window.world().setup().seed;
    assert!(window.param("population") == "77" && window.shows(&format!("fresh seed, and has {seed}")));
}

#[test]
fn settings_that_cannot_be_used_are_told() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("settings.ron"), "(scale: 40, tab: \"Library\")").unwrap();
    let window = Window::open_in(home, "reservoir/flame", 0);
    assert!(window.shows("`scale`: it takes 0.5 to 3") && window.shows("YOURS"));
}

#[test]
fn a_sweep_starts_from_the_scene_with_its_events_and_its_islands_own_values() {
    let mut scene = Scene::open("universes/reservoir").unwrap();
    scene.set_events(vec![(5, crate::sim::Event::Meteor)]).unwrap();
    let (values, events) = (scene.params().values(), scene.events().to_vec());
    let next = super::Watcher::new(scene, &Default::default()).next_scene().unwrap();
    assert_eq!((next.params().values(), next.events()), (values, &events[..]));
}
