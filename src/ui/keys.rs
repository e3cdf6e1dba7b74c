//! The keyboard.

use bevy_egui::egui::{self, Event, Key};

use super::{Shown, files::Files, run_controls, watcher::Watcher};

/// Points a second.
const PAN_SPEED: f32 = 700.0;
const VIEW_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const PAN_KEYS: [([Key; 2], egui::Vec2); 4] = [
    ([Key::W, Key::ArrowUp], egui::Vec2::DOWN),
    ([Key::A, Key::ArrowLeft], egui::Vec2::RIGHT),
    ([Key::S, Key::ArrowDown], egui::Vec2::UP),
    ([Key::D, Key::ArrowRight], egui::Vec2::LEFT),
];

pub fn handle(context: &egui::Context, watcher: &mut Watcher, files: &mut Files, shown: &mut Shown) {
    let typing = context.egui_wants_keyboard_input();
    let mut tapped = Vec::new();
    for event in context.input(|input| input.events.clone()) {
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        match key {
            Key::S if modifiers.command => files.ask_where_to_save(watcher),
            Key::O if modifiers.command => files.ask_what_to_open(),
            Key::F1 => shown.help ^= true,
            Key::F3 => shown.performance ^= true,
            _ if typing || modifiers.command => {}
            Key::Space if !repeat => watcher.toggle_pause(),
            Key::Period => watcher.step(),
            Key::Minus => run_controls::shift_pace(watcher, -1),
            Key::Plus | Key::Equals => run_controls::shift_pace(watcher, 1),
            Key::G => watcher.lens.gizmos ^= true,
            Key::Home => watcher.camera.show_everything(),
            Key::Escape if shown.help => shown.help = false,
            Key::Escape => watcher.select(None),
            _ => match VIEW_KEYS.iter().take(watcher.views.len()).position(|&number| number == key) {
                Some(view) => watcher.lens.view = view,
                None => tapped.push(key),
            },
        }
    }
    if !typing {
        pan(context, watcher, &tapped);
    }
}

/// Pans while a key is held, and for a frame if one went down and up within it.
fn pan(context: &egui::Context, watcher: &mut Watcher, tapped: &[Key]) {
    let push = context.input(|input| {
        let is_down = |key: &Key| tapped.contains(key) || input.key_down(*key) && !input.modifiers.command;
        let pushes = PAN_KEYS.iter().filter(|(keys, _)| keys.iter().any(is_down));
        pushes.fold(egui::Vec2::ZERO, |sum, (_, push)| sum + *push) * PAN_SPEED * input.stable_dt.min(0.05)
    });
    if push != egui::Vec2::ZERO {
        watcher.camera.drag(push);
        watcher.following = false;
        context.request_repaint();
    }
}
