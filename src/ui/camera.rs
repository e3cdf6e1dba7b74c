//! Which part of the world is on screen.

use bevy::math::{Rect, Vec2};
use bevy_egui::egui;

use crate::render::Framing;

/// The closest zoom, in points to one unit of the world.
const CLOSEST: f32 = 72.0;

pub struct Camera {
    bounds: Rect,
    /// The place in the world that is at the centre of the viewport.
    centre: Vec2,
    /// Points to one unit of the world.
    scale: f32,
    /// An area that is kept in view as the viewport changes size, until the user moves the camera.
    framed: Option<Rect>,
    /// Where the world shows, in points.
    world_area: egui::Rect,
    /// The centre of the window, in points.
    window_centre: egui::Pos2,
    /// Logical pixels to a point.
    interface_scale: f32,
}

fn vec(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// How far the wheel or a pinch has zoomed in this frame.
pub fn zoom_factor(ui: &egui::Ui) -> f32 {
    ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 200.0).exp())
}

impl Camera {
    pub fn new(bounds: Rect, area: Rect) -> Self {
        let world_area = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(1.0));
        Self {
            bounds,
            centre: area.center(),
            scale: 1.0,
            framed: Some(area),
            world_area,
            window_centre: egui::Pos2::ZERO,
            interface_scale: 1.0,
        }
    }

    pub fn reset(&mut self, bounds: Rect, area: Rect) {
        self.bounds = bounds;
        self.frame(area);
    }

    pub fn set_viewport(&mut self, context: &egui::Context, world_area: egui::Rect) {
        self.world_area = egui::Rect::from_min_size(world_area.min, world_area.size().max(egui::Vec2::splat(1.0)));
        (self.window_centre, self.interface_scale) = (context.viewport_rect().center(), context.zoom_factor());
        if let Some(area) = self.framed {
            self.frame(area);
        }
    }

    pub fn world_area(&self) -> egui::Rect {
        self.world_area
    }

    /// The top left of the viewport, in logical pixels.
    pub fn viewport_corner(&self) -> Vec2 {
        vec(self.world_area.min.to_vec2()) * self.interface_scale
    }

    pub fn scale(&self) -> f32 {
        self.scale
    }

    pub fn framing(&self) -> Framing {
        Framing { centre: self.to_world(self.window_centre), scale: self.scale * self.interface_scale }
    }

    pub fn seen_area(&self) -> Rect {
        Rect::from_center_size(self.centre, vec(self.world_area.size()) / self.scale)
    }

    pub fn to_world(&self, point: egui::Pos2) -> Vec2 {
        self.centre + vec(point - self.world_area.center()) / self.scale
    }

    pub fn to_screen(&self, place: Vec2) -> egui::Pos2 {
        self.world_area.center() + egui::Vec2::from(((place - self.centre) * self.scale).to_array())
    }

    fn scale_to_fit(&self, area: Rect) -> f32 {
        (vec(self.world_area.size()) / area.size()).min_element()
    }

    fn frame(&mut self, area: Rect) {
        (self.centre, self.scale, self.framed) = (area.center(), self.scale_to_fit(area), Some(area));
    }

    pub fn show_everything(&mut self) {
        self.frame(self.bounds);
    }

    /// Goes near enough to a circle to see what is in it, and what is around it.
    pub fn close_in_on(&mut self, centre: Vec2, radius: f32) {
        /// The least radius that it is to have on screen, in points.
        const CLEAR: f32 = 36.0;
        self.scale = self.scale.max((CLEAR / radius).min(CLOSEST));
        self.move_to(centre);
    }

    /// Moves the world by this many points on screen.
    pub fn drag(&mut self, by: egui::Vec2) {
        self.move_to(self.centre - vec(by) / self.scale);
    }

    /// Zooms, keeping what is at `point` there.
    pub fn zoom(&mut self, factor: f32, point: egui::Pos2) {
        let (anchor, whole) = (self.to_world(point), self.scale_to_fit(self.bounds));
        self.scale = (self.scale * factor).clamp(whole / 2.0, CLOSEST.max(whole));
        self.move_to(self.centre + anchor - self.to_world(point));
    }

    /// Eases toward a place, but not so far as to show what lies beyond the world.
    pub fn glide_to(&mut self, place: Vec2, seconds: f32) {
        const EAGERNESS: f32 = 8.0;
        let slack = ((self.bounds.size() - self.seen_area().size()) / 2.0).max(Vec2::ZERO);
        let goal = place.clamp(self.bounds.center() - slack, self.bounds.center() + slack);
        if goal.distance(self.centre) * self.scale > 0.5 {
            self.move_to(self.centre.lerp(goal, 1.0 - (-EAGERNESS * seconds).exp()));
        }
    }

    fn move_to(&mut self, centre: Vec2) {
        (self.centre, self.framed) = (centre.clamp(self.bounds.min, self.bounds.max), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera(world_area: egui::Rect) -> Camera {
        let bounds = Rect::new(0.0, 0.0, 100.0, 50.0);
        let mut camera = Camera::new(bounds, bounds);
        camera.set_viewport(&egui::Context::default(), world_area);
        camera
    }

    #[test]
    fn zooming_keeps_the_place_under_the_pointer() {
        let mut camera = camera(egui::Rect::from_x_y_ranges(300.0..=1300.0, 0.0..=500.0));
        let pointer = egui::pos2(500.0, 100.0);
        assert_eq!(camera.to_world(pointer), Vec2::new(20.0, 10.0));
        camera.zoom(4.0, pointer);
        assert_eq!((camera.to_world(pointer), camera.scale()), (Vec2::new(20.0, 10.0), 40.0));
        assert_eq!(camera.to_screen(Vec2::new(20.0, 10.0)), pointer);
    }

    #[test]
    fn a_window_shrunk_to_nothing_still_gives_a_real_area() {
        let mut camera = camera(egui::Rect::from_x_y_ranges(300.0..=20.0, 0.0..=0.0));
        camera.zoom(2.0, egui::Pos2::ZERO);
        assert!(camera.scale() > 0.0 && camera.seen_area().size().is_finite());
    }
}
