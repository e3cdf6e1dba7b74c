//! Colours, type and the few small widgets that give the window its look.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, RichText, Stroke, TextStyle};

use crate::view::Rgba;
pub use crate::view::capitalised;

pub const PANEL: Color32 = Color32::from_rgb(0x0E, 0x18, 0x22);
pub const WELL: Color32 = Color32::from_rgb(0x08, 0x10, 0x18);
pub const RAISED: Color32 = Color32::from_rgb(0x1A, 0x29, 0x37);
pub const EDGE: Color32 = Color32::from_rgb(0x26, 0x39, 0x4A);
pub const TEXT: Color32 = Color32::from_rgb(0xE2, 0xEC, 0xF2);
pub const MUTED: Color32 = Color32::from_rgb(0x93, 0xA7, 0xB6);
pub const ACCENT: Color32 = Color32::from_rgb(0x5F, 0xD8, 0xC4);
pub const WARNING: Color32 = Color32::from_rgb(0xFF, 0xC4, 0x6B);

pub const RIGHT_WIDTH: f32 = 296.0;

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Body, FontId::proportional(13.5)),
            (TextStyle::Button, FontId::proportional(13.5)),
            (TextStyle::Small, FontId::proportional(11.5)),
        ]);
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.3;
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.button_padding = egui::vec2(8.0, 3.0);
        style.spacing.tooltip_width = 300.0;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.window_stroke, visuals.weak_text_color) = (Stroke::new(1.0, EDGE), Some(MUTED));
        (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(8), CornerRadius::same(8));
        visuals.selection.bg_fill = Color32::from_rgb(0x1B, 0x5E, 0x5E);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, RAISED),
            (&mut widgets.open, RAISED),
            (&mut widgets.hovered, EDGE),
            (&mut widgets.active, EDGE),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
            (widget.corner_radius, widget.bg_stroke.color) = (CornerRadius::same(5), EDGE);
        }
    });
}

pub fn colour(Rgba([red, green, blue, opacity]): Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, opacity)
}

/// A picture that egui can show.
pub fn texture(context: &egui::Context, picture: &tiny_skia::Pixmap) -> egui::TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    context.load_texture("picture", egui::ColorImage::from_rgba_premultiplied(size, picture.data()), Default::default())
}

pub fn panel_frame(horizontal: i8, vertical: i8) -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(egui::Margin::symmetric(horizontal, vertical))
}

/// The panel at the right, for one organism or one species.
pub fn right_panel(id: &'static str) -> egui::Panel {
    egui::Panel::right(id).resizable(false).exact_size(RIGHT_WIDTH).frame(panel_frame(12, 10))
}

/// The frame of what floats over the world.
pub fn floating_frame() -> egui::Frame {
    panel_frame(10, 8).corner_radius(8).stroke(Stroke::new(1.0, EDGE))
}

pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).small().color(MUTED)
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(MUTED)
}

pub fn warning(text: impl Into<String>) -> RichText {
    RichText::new(text).color(WARNING)
}

/// Shows a button with a tip, and gives whether it was clicked.
pub fn button<'a>(ui: &mut egui::Ui, text: impl egui::IntoAtoms<'a>, help: impl Into<egui::WidgetText>) -> bool {
    ui.button(text).on_hover_text(help).clicked()
}

fn heading_text(text: &str) -> RichText {
    RichText::new(text.to_uppercase()).small().color(ACCENT).extra_letter_spacing(1.0)
}

pub fn heading(ui: &mut egui::Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(heading_text(text));
}

/// A heading that can fold away what is under it.
pub fn section(heading: &str) -> egui::CollapsingHeader {
    egui::CollapsingHeader::new(heading_text(heading)).default_open(true)
}

/// A dot of colour, as tall as a line of text.
pub fn dot(ui: &mut egui::Ui, rgba: Rgba) {
    let (rect, _) = ui.allocate_exact_size(egui::vec2(10.0, 14.0), egui::Sense::hover());
    ui.painter().circle_filled(rect.center(), 4.5, colour(rgba));
}

/// Lays things out from the right-hand end of a row.
pub fn at_right<T>(ui: &mut egui::Ui, add: impl FnOnce(&mut egui::Ui) -> T) -> T {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), add).inner
}

/// A name such as `max_energy`, as words.
pub fn in_words(name: &str) -> String {
    capitalised(&name.replace('_', " "))
}

/// A button that takes a second click, and gives whether it has had it.
pub fn delete_button(ui: &mut egui::Ui) -> bool {
    ui.menu_button("🗑", |ui| ui.button("Delete for good").clicked()).inner == Some(true)
}
