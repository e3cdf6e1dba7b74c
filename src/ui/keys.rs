//! The keyboard.

use bevy_egui::egui::{self, Event, Key};

use super::{Interface, run_controls, watcher::Watcher};
use crate::live::Command;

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

pub fn handle(context: &egui::Context, interface: &mut Interface) {
    let Interface { watcher, files, shown, world_area, library, home, .. } = interface;
    let typing = context.egui_wants_keyboard_input();
    let mut tapped = Vec::new();
    for event in context.input(|input| input.events.clone()) {
        if let (Event::Paste(text), false) = (&event, typing) {
            library.paste(watcher, text);
        }
        let Event::Key { key, pressed: true, modifiers, repeat, .. } = event else { continue };
        match key {
            Key::S if modifiers.command => files.ask_where_to_save(watcher),
            Key::O if modifiers.command => files.ask_what_to_open(),
            Key::F1 => shown.help ^= true,
            Key::F3 => shown.performance ^= true,
            _ if typing => {}
            Key::Z if modifiers.command && !modifiers.shift => watcher.rewind(Command::Undo),
            Key::Z | Key::Y if modifiers.command => watcher.rewind(Command::Redo),
            _ if modifiers.command => {}
            Key::Comma => watcher.rewind(Command::StepBack),
            Key::P if !repeat => watcher.take_screenshot(context, &home.pictures),
            Key::R if !repeat => watcher.toggle_film(&home.pictures),
            Key::OpenBracket => world_area.brushes.resize(world_area.hand, 0.8),
            Key::CloseBracket => world_area.brushes.resize(world_area.hand, 1.25),
            Key::Escape if watcher.status.timeline.progress.is_some() => watcher.send(Command::TurnBack),
            Key::Space if !repeat => watcher.toggle_pause(),
            Key::Period => watcher.step(),
            Key::Minus => run_controls::shift_pace(watcher, -1),
            Key::Plus | Key::Equals => run_controls::shift_pace(watcher, 1),
            Key::G => watcher.viewport.gizmos ^= true,
            Key::H => shown.history ^= true,
            Key::Home => watcher.camera.show_everything(),
            Key::Escape if shown.help => shown.help = false,
            Key::Escape if watcher.species.is_some() => watcher.species = None,
            Key::Escape => watcher.select(None),
            _ => match VIEW_KEYS.iter().take(watcher.views.len()).position(|&number| number == key) {
                Some(view) => watcher.viewport.view = view,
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
