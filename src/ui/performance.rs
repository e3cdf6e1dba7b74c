//! The performance overlay.

use bevy::{diagnostic::FrameTimeDiagnosticsPlugin, ecs::system::lifetimeless::SRes, prelude::*};
use iyes_perf_ui::{PerfUiSet, entry::PerfUiEntry, prelude::*};

use super::Interface;
use crate::view::grouped;

pub fn plugin(app: &mut App) {
    app.add_plugins((FrameTimeDiagnosticsPlugin::default(), PerfUiPlugin))
        .add_perf_ui_simple_entry::<Throughput>()
        .add_systems(Update, toggle.before(PerfUiSet::Setup));
}

/// The turns that organisms take in a second.
#[derive(Component)]
#[require(PerfUiRoot)]
struct Throughput;

impl PerfUiEntry for Throughput {
    type SystemParam = SRes<Interface>;
    type Value = u64;

    fn label(&self) -> &str {
        "Organism-ticks/s"
    }

    fn sort_key(&self) -> i32 {
        0
    }

    fn update_value(&self, interface: &mut Res<Interface>) -> Option<u64> {
        let status = &interface.watcher.status;
        Some((status.ticks_per_second * status.population as f32) as u64)
    }

    fn format_value(&self, value: &u64) -> String {
        grouped(*value)
    }
}

fn toggle(
    mut commands: Commands,
    interface: Res<Interface>,
    overlay: Option<Single<(Entity, &mut Node), With<PerfUiRoot>>>,
) {
    match (overlay, interface.shown.performance) {
        (None, true) => {
            let root = PerfUiRoot { position: PerfUiPosition::TopLeft, values_col_width: 100.0, ..default() };
            let frames =
                (PerfUiEntryFPS::default(), PerfUiEntryFrameTime::default(), PerfUiEntryFrameTimeWorst::default());
            commands.spawn((root, Throughput, frames));
        }
        (Some(mut overlay), true) => {
            let corner = interface.watcher.camera.viewport_corner() + 10.0;
            (overlay.1.left, overlay.1.top) = (px(corner.x), px(corner.y));
        }
        (Some(overlay), false) => commands.entity(overlay.0).despawn(),
        (None, false) => {}
    }
}
