//! The window: a sidebar, a toolbar and an inspector around the world. It holds no rule of any world.

mod camera;
mod card;
mod chart;
mod files;
mod graph;
mod help;
mod inspector;
mod keys;
mod legend;
mod modifiers;
mod notices;
mod parameters;
mod performance;
mod run_controls;
mod sidebar;
mod theme;
mod toolbar;
mod viewport;
mod watcher;

use std::time::Duration;

use bevy::{
    camera::{CameraOutputMode, visibility::RenderLayers},
    core_pipeline::tonemapping::Tonemapping,
    log::{Level, LogPlugin},
    prelude::*,
    render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin, render_resource::BlendState},
    winit::{UpdateMode, WinitSettings},
};
use bevy_egui::{EguiContexts, EguiGlobalSettings, EguiPlugin, EguiPrimaryContextPass, PrimaryEguiContext, egui};

use crate::{
    render::{self, Framing, Picture},
    sim::Scene,
};
use watcher::Watcher;

/// Opens the window on a scene, and returns when it is closed.
pub fn open(scene: Scene) -> Result<(), String> {
    let window = Window { title: "Biotope".into(), resolution: (1280, 720).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: String::new(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // The cores are better spent on ticks, and a frame then shows the moment that it is drawn.
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) })
        .disable::<PipelinedRenderingPlugin>()
        // The command line has its own.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let exit = App::new()
        .add_plugins((plugins, EguiPlugin::default(), render::plugin, modifiers::plugin, performance::plugin))
        .insert_resource(Interface::new(scene))
        .add_systems(Startup, spawn_camera)
        .add_systems(EguiPrimaryContextPass, show_interface)
        .add_systems(Update, receive_news)
        .add_systems(Last, (name_window, set_frame_rate))
        .run();
    if exit.is_success() { Ok(()) } else { Err("the window closed on an error".into()) }
}

/// The state of all that is around the world.
#[derive(Resource)]
struct Interface {
    watcher: Watcher,
    sidebar: sidebar::Sidebar,
    viewport: viewport::Viewport,
    files: files::Files,
    shown: Shown,
}

/// Which of the parts that can be hidden are not.
struct Shown {
    inspector: bool,
    help: bool,
    performance: bool,
}

impl Interface {
    fn new(scene: Scene) -> Self {
        Self {
            watcher: Watcher::new(scene),
            sidebar: default(),
            viewport: default(),
            files: default(),
            shown: Shown { inspector: true, help: false, performance: false },
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let Self { watcher, sidebar, viewport, files, shown } = self;
        let menu_was_open = egui::Popup::is_any_open(ui.ctx());
        if !files.is_open() {
            keys::handle(ui.ctx(), watcher, files, shown);
        }
        sidebar.show(ui, watcher, files, shown);
        toolbar::show(ui, watcher, &mut viewport.hand, shown);
        if shown.inspector {
            inspector::show(ui, watcher);
        }
        viewport.show(ui, watcher, !menu_was_open && !files.is_open());
        notices::show(ui.ctx(), watcher);
        help::show(ui.ctx(), watcher, &mut shown.help);
        files.show(ui.ctx(), watcher);
    }
}

/// The interface has its own camera, since it blends in linear light and the world in sRGB.
fn spawn_camera(mut commands: Commands, mut egui: ResMut<EguiGlobalSettings>) {
    egui.auto_create_primary_context = false;
    let blend_state = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let output_mode = CameraOutputMode::Write { blend_state, clear_color: ClearColorConfig::None };
    let camera = Camera { order: 1, output_mode, clear_color: Color::NONE.into(), ..default() };
    commands.spawn((
        Camera2d,
        camera,
        PrimaryEguiContext,
        IsDefaultUiCamera,
        RenderLayers::none(),
        Tonemapping::None,
        Msaa::Off,
    ));
}

fn receive_news(
    mut interface: ResMut<Interface>,
    mut picture: ResMut<Picture>,
    mut framing: ResMut<Framing>,
    time: Res<Time<Real>>,
) {
    if let Some(canvas) = interface.watcher.receive() {
        picture.0 = canvas;
    }
    interface.watcher.follow_selection(time.delta_secs());
    *framing = interface.watcher.camera.framing();
}

fn show_interface(mut contexts: EguiContexts, mut interface: ResMut<Interface>, mut themed: Local<bool>) {
    let Ok(context) = contexts.ctx_mut() else { return };
    if !std::mem::replace(&mut *themed, true) {
        theme::install(context);
    }
    let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(context.viewport_rect());
    interface.show(&mut egui::Ui::new(context.clone(), "window".into(), whole));
}

fn name_window(interface: Res<Interface>, mut window: Single<&mut Window>) {
    let title = format!("{} – Biotope", interface.watcher.title().replace(char::is_control, " "));
    if window.title != title {
        window.title = title;
    }
}

/// Draws frames only while they would differ, which leaves the processor to the ticks, or at rest.
fn set_frame_rate(interface: Res<Interface>, mut settings: ResMut<WinitSettings>) {
    let mode = match interface.watcher.frame_interval() {
        Duration::ZERO => UpdateMode::Continuous,
        _ if interface.shown.performance => UpdateMode::Continuous,
        wait => UpdateMode::reactive_low_power(wait),
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
