//! Lets a tap that is over within one frame move a slider, which only heeds a button that it sees down.

use bevy::{prelude::*, window::RequestRedraw};
use bevy_egui::{EguiInput, EguiPreUpdateSet, PrimaryEguiContext, egui::Event};

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, defer_release.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass));
}

/// Holds the release, and all after it, for the next frame. What was held is never held again, so no queue builds up.
fn defer_release(
    mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>,
    mut held: Local<Vec<Event>>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let events = &mut input.events;
    let find = |events: &[Event], down: bool| {
        events.iter().position(|event| matches!(event, Event::PointerButton { pressed, .. } if *pressed == down))
    };
    let release = find(events, true).and_then(|press| Some(press + find(&events[press..], false)?));
    let later = release.map_or_else(Vec::new, |release| events.split_off(release));
    events.splice(..0, std::mem::replace(&mut *held, later));
    if !held.is_empty() {
        redraws.write(RequestRedraw);
    }
}
