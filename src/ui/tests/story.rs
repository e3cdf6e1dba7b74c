//! The firsts, the field guide, the food web, the ancestry, and the editor of bodies and brains.

use std::time::{Duration, Instant};

use bevy_egui::egui::{self, Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Window;
use crate::{Edit, basics::OrganismId, live::Command, sim::OrganismEdit};

impl Window {
    fn selected(&self) -> Option<OrganismId> {
        self.harness.state().watcher.seen.frame.selected.as_ref().map(|inspection| inspection.id)
    }

    /// Starts skipping. The interface does not rest until that ends.
    fn start_skipping(&mut self) {
        self.settle();
        let before = self.tick();
        self.harness.get_by_label("⏩ Skip to the next").click();
        self.draw_until(|window| window.tick() > before);
    }

    fn skip_to_first(&mut self) {
        self.start_skipping();
        self.draw_until(|window| !window.harness.state().watcher.status.skipping_to_first);
        self.settle();
    }

    fn draw_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(300);
        while !is_done(self) {
            assert!(Instant::now() < deadline, "it never happens");
            self.harness.step();
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn place_of(&self, label: &str) -> egui::Rect {
        self.harness.get_all_by_label(label).next().unwrap().rect()
    }

    fn drag(&mut self, from: egui::Pos2, to: egui::Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        [0.5, 1.0].into_iter().for_each(|share| self.harness.hover_at(from.lerp(to, share)));
        self.harness.drop_at(to);
        self.settle();
    }

    /// Applies what is in the editor, and gives it in words.
    fn applied(&mut self) -> String {
        self.click("Apply");
        self.harness.state().watcher.setup.kind.write_genome(&self.selected_genome()).unwrap()
    }
}

#[test]
fn skipping_stops_at_each_first_and_its_portrait_leads_back_to_it() {
    let mut window = Window::open("reef/default", 0);
    window.skip_to_first();
    let first = window.harness.state().watcher.status.firsts[0].clone();
    let (witness, then) = (first.witness.as_ref().unwrap().id, window.world().state_hash());
    assert!(window.harness.state().watcher.status.paused && window.shows(&first.text));
    assert_eq!((window.tick(), window.selected()), (first.tick, Some(witness)));

    window.skip_to_first();
    let later = window.harness.state().watcher.status.firsts.last().unwrap().clone();
    assert!(later.tick > first.tick && window.tick() == later.tick);
    window.click(&format!("Portrait: {}", first.subject));
    assert_eq!((window.tick(), window.selected(), window.world().state_hash()), (first.tick, Some(witness), then));
    let (watcher, world) = (&window.harness.state().watcher, window.harness.state().watcher.camera.seen_area());
    assert!(world.contains(watcher.seen.frame.selected.as_ref().unwrap().at) && world.width() < 500.0);
    assert!(window.shows("Portrait: ancestor 2"));
    window.click("Portrait: ancestor 1");
    assert!(window.shows("Portrait: Generation 0, born at tick 0") && window.shows("+ "));

    window.click(&format!("Portrait: {}", later.subject));
    assert_eq!((window.tick(), window.selected()), (later.tick, later.witness.as_ref().map(|it| it.id)));
    window.click("Journal");
    window.harness.get_by_role_and_label(egui::accesskit::Role::Button, &first.text).click();
    window.settle();
    assert_eq!((window.tick(), window.selected()), (first.tick, Some(witness)));

    // A save has its firsts, and no way back to them.
    window.click(&format!("Portrait: {}", later.subject));
    let path = window.home.path().join("later.ron");
    [Command::Save(path.clone()), Command::Open(path)]
        .into_iter()
        .for_each(|it| window.harness.state_mut().watcher.send(it));
    window.settle();
    window.click(&format!("Portrait: {}", first.subject));
    assert!(window.shows("is out of reach") && window.tick() == later.tick);
}

#[test]
fn skipping_ends_when_it_is_stopped_or_nobody_is_left() {
    let mut window = Window::open("reef/default", 0);
    window.harness.state_mut().watcher.edit(Edit::Set { name: "mutation".into(), value: "0".into() });
    window.start_skipping();
    window.click("⏹ Stop skipping");
    assert!(window.harness.state().watcher.status.paused && window.shows("Skip to the next"));

    window.harness.state_mut().watcher.edit(Edit::Set { name: "base_cost".into(), value: "1".into() });
    window.skip_to_first();
    let status = &window.harness.state().watcher.status;
    assert!(status.paused && status.population == 0 && status.firsts.is_empty());
    assert!(window.harness.get_by_label("⏩ Skip to the next").accesskit_node().is_disabled());
}

#[test]
fn the_guide_finds_an_animal_and_no_page_changes_the_run() {
    let mut window = Window::open("reef/default", 40);
    let before = window.world().state_hash();
    window.click("Who lives here?");
    assert!(window.shows("filter, tail, eye") && window.shows("Turns to algae; slows on algae."));
    window.click("Ancestry");
    assert!(window.shows("to see its ancestors"));
    window.click("Food web");
    assert!(window.shows("over the last 40 ticks") && window.harness.query_by_label("Grazers").is_some());
    window.click("Field guide");
    window.click("Portrait: Plain grazers");
    let example = window.world().field_guide()[0].example;
    assert_eq!((window.selected(), window.world().state_hash()), (Some(example), before));

    window.click("Ancestry");
    window.harness.state_mut().watcher.edit(Edit::Treat(vec![example], OrganismEdit::Kill));
    window.settle();
    assert!(window.shows("Portrait: Generation 0"), "a line outlasts its animal");
    window.press(Modifiers::NONE, Key::Escape);
    assert!(window.shows("to see its ancestors"));

    window.harness.state_mut().watcher.send(Command::Open("meadow/small".into()));
    window.settle();
    assert!(window.shows("Muller plot") && !window.shows("Ancestry") && !window.shows("Skip to the next"));
}

#[test]
fn parts_are_dragged_on_round_and_off() {
    let mut window = Window::open("reef/default", 0);
    window.select();
    window.click("Edit genome");
    assert!(window.harness.get_by_label("Apply").accesskit_node().is_disabled(), "merely looking changes nothing");
    let body = window.place_of("Portrait");
    let (middle, edge) = (body.center(), body.height() / 2.0);

    window.drag(window.place_of("Jaw").center(), middle + egui::vec2(0.0, -0.99 * edge));
    assert!(window.shows("Bites even its kin") || window.shows("bites even its kin"));
    assert!(window.applied().contains("jaw@90=2 "));
    window.drag(window.place_of("Handle: Jaw").center(), middle + egui::vec2(-0.2 * edge, 0.2 * edge));
    assert!(window.applied().contains("jaw@135=0.3 "));
    window.drag(window.place_of("Handle: Eye").center(), middle + egui::vec2(0.0, 2.0 * edge));
    assert!(!window.applied().contains("eye"), "an eye takes its links with it");

    window.drag(window.place_of("Shell").center(), middle + egui::vec2(0.0, 2.0 * edge));
    assert!(window.harness.get_by_label("Apply").accesskit_node().is_disabled(), "it was dropped beside the body");
    (0..5).for_each(|_| window.click("Eye"));
    assert_eq!(window.applied().matches("eye").count(), 4);
}

#[test]
fn a_brain_is_wired_by_dragging_and_its_habits_follow() {
    let mut window = Window::open("reef/default", 0);
    window.select();
    window.click("Edit genome");
    let wire = |window: &mut Window, from: &str, to: &str| {
        let [from, to] = [from, to].map(|name| window.place_of(&format!("Node: {name}")).center());
        window.drag(from, to);
    };
    wire(&mut window, "pain", "clock");
    assert!(window.harness.get_by_label("Apply").accesskit_node().is_disabled(), "two senses cannot be linked");
    wire(&mut window, "eye1 armed side", "turn");
    assert!(window.shows("Turns to jaws"));
    window.slide("Weight", 0.2);
    assert!(window.shows("Turns from jaws") && window.applied().contains("eye1.armed.side>turn=-"));
    window.click("Remove this link");
    wire(&mut window, "pain", "hidden1");
    wire(&mut window, "thrust", "hidden1");
    assert!(window.shows("bolts when hurt") && window.shows("Node: hidden2"));
    let genome = window.applied();
    assert!(genome.contains("pain>hidden1=1 ") && genome.contains("hidden1>thrust=1 ") && !genome.contains("armed"));
}
