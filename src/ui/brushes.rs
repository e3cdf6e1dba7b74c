//! The Brushes menu: brushes with a size, and events on a button.

use std::f32::consts::TAU;

use bevy::math::Vec2;
use bevy_egui::egui::{self};

use super::{theme, watcher::Watcher, world_area::Hand};
use crate::{
    live::{Command, Notice},
    scene::Creature,
    sim::{AnyGenome, Brush, Edit, Event},
};

/// A brush's radius, in points on screen.
const SIZES: std::ops::RangeInclusive<f32> = 4.0..=160.0;
/// The radius of the room that each spawned creature gets, in points on screen.
const ELBOW_ROOM: f32 = 16.0;
/// The number of copies that a button drops.
pub const HANDFUL: usize = 10;

/// What one of the brushes in the menu does.
#[derive(Clone, Copy, PartialEq)]
pub enum Stroke {
    Spawn,
    Paint(Brush),
    Drag,
}

pub struct Brushes {
    /// What the spawn brush spawns.
    pub creature: Option<Creature>,
    /// The spawn brush has its own size, since one copy is the usual wish and a dot of any other is not.
    spawn_size: f32,
    size: f32,
}

impl Default for Brushes {
    fn default() -> Self {
        Self { creature: None, spawn_size: ELBOW_ROOM, size: 36.0 }
    }
}

impl Brushes {
    pub fn size(&self, stroke: Stroke) -> f32 {
        if stroke == Stroke::Spawn { self.spawn_size } else { self.size }
    }

    fn size_mut(&mut self, hand: Hand) -> &mut f32 {
        if hand == Hand::Brush(Stroke::Spawn) { &mut self.spawn_size } else { &mut self.size }
    }

    pub fn resize(&mut self, hand: Hand, factor: f32) {
        let size = self.size_mut(hand);
        *size = (*size * factor).clamp(*SIZES.start(), *SIZES.end());
    }

    fn copies(&self) -> usize {
        (self.spawn_size / ELBOW_ROOM).powi(2).round().max(1.0) as usize
    }

    /// The distance between dabs along a drag, in points on screen.
    pub fn spacing(&self, stroke: Stroke) -> f32 {
        self.size(stroke) * if stroke == Stroke::Spawn { 2.0 } else { 0.5 }
    }

    pub fn dab(&self, watcher: &mut Watcher, stroke: Stroke, at: Vec2) {
        let radius = self.size(stroke) / watcher.camera.scale();
        match (stroke, &self.creature) {
            (Stroke::Paint(brush), _) => watcher.edit(Edit::Paint { brush, at, radius }),
            (Stroke::Spawn, Some(creature)) => {
                let copies = scattered(self.copies(), at, radius).map(|place| (creature.genome.clone(), place));
                watcher.edit(Edit::Spawn(copies.collect()));
            }
            (Stroke::Spawn, None) | (Stroke::Drag, _) => {}
        }
    }

    /// Each brush that this world has, with its name and a sentence of help.
    fn on_offer(&self, watcher: &Watcher) -> Vec<(Stroke, String, &'static str)> {
        let kind = watcher.setup.kind;
        let spawn = self.creature.as_ref().map(|creature| {
            (Stroke::Spawn, format!("Spawn {}", creature.name), "Adds copies of the creature from the library.")
        });
        let paint = |brush, name: &str, help| (Stroke::Paint(brush), name.to_owned(), help);
        let mut offers: Vec<_> = spawn.into_iter().collect();
        offers.extend(kind.tools.weather().map(|_| paint(Brush::Feed, "Feed", "Fills organisms with energy.")));
        offers.extend([
            paint(Brush::Kill, "Kill", "Kills all that it touches."),
            paint(Brush::Irradiate, "Irradiate", "Mutates a few genes of all that it touches."),
            (Stroke::Drag, "Drag".to_owned(), "Picks up the nearest organism, and carries it."),
        ]);
        let tools = kind.tools.wide().iter().map(|&index| (index, watcher.about.tools[index]));
        offers.extend(tools.map(|(index, tool)| paint(Brush::Tool(index), tool.name, tool.help)));
        offers
    }

    pub fn show_menu(&mut self, ui: &mut egui::Ui, watcher: &mut Watcher, hand: &mut Hand) {
        self.creature.take_if(|creature| creature.genome.world() != watcher.setup.kind.native_world());
        let offers = self.on_offer(watcher);
        let held = offers.iter().find(|(stroke, ..)| *hand == Hand::Brush(*stroke));
        if held.is_none() && matches!(hand, Hand::Brush(_)) {
            *hand = Hand::default();
        }
        let title = held.map_or("Brushes", |(stroke, name, _)| if *stroke == Stroke::Spawn { "Spawn" } else { name });
        let config =
            egui::containers::menu::MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        let button = egui::Button::new(format!("{title} ⏷")).selected(held.is_some());
        egui::containers::menu::MenuButton::from_button(button).config(config).ui(ui, |ui| {
            ui.set_width(190.0);
            if self.creature.is_none() {
                ui.add_enabled(false, egui::Button::new("Spawn"))
                    .on_disabled_hover_text("First pick a creature in the Library.");
            }
            for (stroke, name, help) in &offers {
                let item = egui::Button::selectable(*hand == Hand::Brush(*stroke), name).truncate();
                if ui.add(item).on_hover_text(*help).clicked() {
                    *hand = Hand::Brush(*stroke);
                    ui.close();
                }
            }
            ui.horizontal(|ui| {
                let label = ui.label(theme::muted("Size"));
                ui.spacing_mut().slider_width = 140.0;
                let slider = egui::Slider::new(self.size_mut(*hand), SIZES).logarithmic(true).show_value(false);
                ui.add(slider).labelled_by(label.id).on_hover_text("Smaller ([) or larger (])");
            });
            show_events(ui, watcher);
        });
    }
}

fn show_events(ui: &mut egui::Ui, watcher: &mut Watcher) {
    theme::heading(ui, "Events");
    let centre = watcher.camera.seen_area().center();
    let mut events = vec![(Event::MeteorNear(centre.x, centre.y), "Kills all around the middle of what you see.")];
    if let Some([drought, bloom]) = watcher.setup.kind.tools.weather() {
        events.extend([(Event::Drought, drought), (Event::Bloom, bloom)]);
    }
    events.push((Event::GammaFlash, "Mutates a few genes of everything alive."));
    for (event, help) in events {
        if theme::button(ui, theme::in_words(&event.to_string()), help) {
            watcher.edit(Edit::Event(event));
            watcher.notify(Notice::Done(format!("A {event}. Ctrl+Z undoes it")));
            watcher.effects.flash(event);
            ui.close();
        }
    }
}

/// Places spread evenly over a circle, as a sunflower's seeds are, the first at its centre.
fn scattered(count: usize, centre: Vec2, radius: f32) -> impl Iterator<Item = Vec2> {
    const GOLDEN_ANGLE: f32 = 0.381_966 * TAU;
    let place = move |nth: f32| centre + Vec2::from_angle(nth * GOLDEN_ANGLE) * radius * (nth / count as f32).sqrt();
    (0..count).map(move |nth| place(nth as f32))
}

/// Drops a [`HANDFUL`] of copies into what is seen of the world.
pub fn drop_handful(watcher: &mut Watcher, genome: &AnyGenome) {
    let seen = watcher.camera.seen_area().intersect(watcher.setup.bounds);
    let places = scattered(HANDFUL, seen.center(), 0.42 * seen.size().min_element()).collect();
    watcher.send(Command::SpawnAmongLife(genome.clone(), seen, places));
}
