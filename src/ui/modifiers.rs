//! Keeps a quick Ctrl+S or shift-click from losing its modifier, and unchanged modifiers from waking the window.
//!
//! bevy_egui gives every event of a frame the modifiers that are down at the frame's end, by which
//! time a slow frame has seen them released. So while it reads the events, it is lent the
//! modifiers that were down at the frame's last press.

use bevy::{input::keyboard::Key, prelude::*, window::WindowEvent};
use bevy_egui::{EguiInput, EguiInputSet, EguiPreUpdateSet, PrimaryEguiContext, egui, input::ModifierKeysState};

pub fn plugin(app: &mut App) {
    let lend = lend.after(EguiInputSet::InitReading).before(EguiInputSet::FocusContext);
    let restore = restore.after(EguiInputSet::ReadBevyMessages).before(EguiInputSet::WriteEguiEvents);
    let hush = hush.after(EguiInputSet::WriteEguiEvents);
    app.init_resource::<Actual>().add_systems(PreUpdate, (lend, restore, hush).in_set(EguiPreUpdateSet::ProcessInput));
}

/// The modifiers that were down at the end of the last frame read.
#[derive(Resource, Default)]
struct Actual(ModifierKeysState);

fn lend(mut events: MessageReader<WindowEvent>, mut state: ResMut<ModifierKeysState>, mut actual: ResMut<Actual>) {
    let mut down = std::mem::replace(&mut actual.0, *state);
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => match (&input.logical_key, input.state.is_pressed()) {
                (Key::Shift, pressed) => down.shift = pressed,
                (Key::Control, pressed) => down.ctrl = pressed,
                (Key::Alt, pressed) => down.alt = pressed,
                (Key::Super | Key::Meta, pressed) => down.win = pressed,
                (_, true) => *state = down,
                (_, false) => {}
            },
            WindowEvent::MouseButtonInput(input) if input.state.is_pressed() => *state = down,
            _ => {}
        }
    }
}

fn restore(mut state: ResMut<ModifierKeysState>, actual: Res<Actual>) {
    *state = actual.0;
}

/// bevy_egui reports the modifiers in every frame, and egui answers any event by asking for another frame.
fn hush(mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>, mut last: Local<Vec<egui::Event>>) {
    let is_repeat = matches!(input.events[..], [egui::Event::ModifiersChanged(_)]) && input.events == *last;
    last.clone_from(&input.events);
    if is_repeat {
        input.events.clear();
    }
}
