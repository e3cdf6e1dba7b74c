//! The window: a sidebar, a toolbar and an inspector around the world. It holds no rule of any world.

mod body_board;
mod brushes;
mod camera;
mod chart;
mod closing;
mod editor;
mod effects;
mod files;
mod gallery;
mod genome_controls;
mod graph;
mod help;
mod history;
mod icon;
mod inspection;
mod inspector;
mod keys;
mod legend;
mod library;
mod memory;
mod modifiers;
mod notices;
mod numbers;
mod parameters;
mod performance;
mod portraits;
mod run_controls;
mod sidebar;
mod startup;
mod story;
mod sweep;
mod taps;
#[cfg(test)]
mod tests;
mod theme;
mod thumbnails;
mod timeline;
mod toolbar;
mod watcher;
mod welcome;
mod wiring;
mod world_area;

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
    error::Error,
    home::{Home, Settings},
    live::{Command, Opening},
    render::{self, Framing, Picture},
    sim::Scene,
};
use watcher::Watcher;

/// Opens the window on a scene, and returns when it is closed.
pub fn open(scene: Scene, opening: &Opening) -> Result<(), Error> {
    startup::explain_failures();
    let interface = Interface::new(scene, opening, Home::of_user());
    let window = Window { title: "Biotope".into(), resolution: interface.memory.settings.window.into(), ..default() };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "sctk_adwaita=off".into(), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        // The cores are better spent on ticks, and a frame then shows the moment that it is drawn.
        .set(TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) })
        .disable::<PipelinedRenderingPlugin>()
        // Its handler would not wake a window that is at rest.
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>();
    let exit = App::new()
        .add_plugins((
            plugins,
            EguiPlugin::default(),
            render::plugin,
            modifiers::plugin,
            taps::plugin,
            performance::plugin,
            closing::plugin(opening.measure.map(|seconds| Duration::from_secs(seconds.get().into()))),
        ))
        .insert_resource(interface)
        .add_systems(Startup, (spawn_camera, startup::note_opened))
        .add_systems(EguiPrimaryContextPass, show_interface)
        .add_systems(
            Update,
            (receive_updates, icon::set, history::take_picture, bevy::app::TerminalCtrlCHandlerPlugin::exit_on_flag),
        )
        .add_systems(Last, (name_window, note_window_size, set_frame_rate))
        .run();
    if exit.is_success() { Ok(()) } else { Err(Error::system("the window was interrupted, or closed on an error")) }
}

/// The state of all that is around the world.
#[derive(Resource)]
struct Interface {
    watcher: Watcher,
    sidebar: sidebar::Sidebar,
    world_area: world_area::WorldArea,
    files: files::SceneFiles,
    history: history::HistoryPanel,
    shown: Shown,
    home: Home,
    memory: memory::Memory,
    timeline: timeline::Strip,
    editor: editor::Editor,
    library: library::Library,
    gallery: gallery::Gallery,
    sweep: sweep::SweepWindow,
    welcome: welcome::Welcome,
    news: story::News,
}

/// Which of the parts that can be hidden are not.
struct Shown {
    inspector: bool,
    timeline: bool,
    history: bool,
    help: bool,
    performance: bool,
}

impl Interface {
    fn new(scene: Scene, opening: &Opening, home: Home) -> Self {
        let (mut watcher, mut sidebar) = (Watcher::new(scene, opening), sidebar::Sidebar::default());
        let memory = memory::Memory::new(home.settings_file(), &mut watcher);
        let Settings { inspector, timeline, performance, rewind_megabytes, ref tab, .. } = memory.settings;
        watcher.send(Command::AutosaveIn(home.autosaves()));
        watcher.send(Command::SetRewindBudget(rewind_megabytes));
        sidebar.tab = tab.parse().unwrap_or_default();
        Self {
            watcher,
            sidebar,
            world_area: default(),
            files: default(),
            shown: Shown { inspector, timeline, history: false, help: false, performance },
            memory,
            history: default(),
            timeline: default(),
            editor: default(),
            library: library::Library::new(home.clone()),
            gallery: gallery::Gallery::new(home.clone()),
            sweep: default(),
            welcome: welcome::Welcome::new(&home),
            news: default(),
            home,
        }
    }

    fn show(&mut self, ui: &mut egui::Ui) {
        let is_covered =
            self.gallery.is_open() || self.watcher.unknown_keys.is_some() || self.history.is_asking_for_a_file();
        let menu_was_open = egui::Popup::is_any_open(ui.ctx()) || is_covered;
        let is_press = |event: &_| {
            matches!(event, egui::Event::PointerButton { pressed: true, .. } | egui::Event::Key { pressed: true, .. })
        };
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.watcher.start_gesture();
        }
        if !self.files.is_open() && !is_covered {
            keys::handle(ui.ctx(), self);
        }
        sidebar::show(ui, self);
        let Self { watcher, world_area, files, shown, library, memory, .. } = self;
        toolbar::show(ui, watcher, world_area, shown);
        if shown.timeline {
            self.timeline.show(ui, watcher, &self.home.pictures);
        }
        self.history.show(ui, watcher, &mut shown.history);
        if shown.inspector && watcher.species.is_none() {
            inspector::show(ui, watcher, &mut self.editor, library);
        }
        world_area.show(ui, watcher, !menu_was_open && !files.is_open());
        self.sweep.show(ui.ctx(), watcher, &self.home);
        self.welcome.show(ui.ctx(), watcher, &mut memory.settings.hint);
        self.news.show(ui.ctx(), watcher);
        self.gallery.show(ui.ctx(), watcher, &memory.settings.recent_files);
        notices::show(ui.ctx(), watcher);
        help::show(ui.ctx(), watcher, &mut shown.help);
        files.show(ui.ctx(), watcher, library);
        watcher.portraits.end_frame();
        self.remember(ui.ctx());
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

fn receive_updates(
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
        context.set_zoom_factor(interface.memory.settings.scale);
        return;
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

fn note_window_size(mut interface: ResMut<Interface>, window: Single<&Window>) {
    let side = |length: f32| (length.round() as u32).clamp(*Settings::SIDES.start(), *Settings::SIDES.end());
    interface.memory.settings.window = (side(window.width()), side(window.height()));
}

/// Draws frames only while they would differ, which leaves the processor to the ticks, or at rest.
fn set_frame_rate(interface: Res<Interface>, mut settings: ResMut<WinitSettings>) {
    let mode = match interface.watcher.frame_interval() {
        Duration::ZERO => UpdateMode::Continuous,
        _ if interface.shown.performance => UpdateMode::Continuous,
        wait if interface.gallery.is_busy() || interface.sweep.is_busy() => {
            UpdateMode::reactive_low_power(wait.min(Duration::from_millis(200)))
        }
        wait => UpdateMode::reactive_low_power(wait),
    };
    *settings = WinitSettings { focused_mode: mode, unfocused_mode: mode };
}
