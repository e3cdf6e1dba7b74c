//! Passing signs over the world of what the user has just done to it.

use std::time::Instant;

use bevy::math::Vec2;
use bevy_egui::egui::{self, Color32, Stroke};

use super::{camera::Camera, theme};
use crate::sim::Event;

const RIPPLE_SECONDS: f32 = 2.5;
const FLASH_SECONDS: f32 = 0.7;

#[derive(Default)]
pub struct Effects {
    ripples: Vec<(Vec2, Instant)>,
    flash: Option<(Color32, Instant)>,
}

impl Effects {
    /// Points out newcomers, which would be lost in a crowd.
    pub fn ripple(&mut self, places: Vec<Vec2>) {
        self.ripples.extend(places.into_iter().map(|place| (place, Instant::now())));
    }

    pub fn flash(&mut self, event: Event) {
        let colour = match event {
            Event::Meteor | Event::MeteorNear(..) => Color32::from_rgb(0xFF, 0x8A, 0x4C),
            Event::Drought => Color32::from_rgb(0xD9, 0xB8, 0x6C),
            Event::Bloom => Color32::from_rgb(0x8E, 0xDB, 0x5A),
            Event::GammaFlash => Color32::from_rgb(0xB9, 0x8C, 0xFF),
        };
        self.flash = Some((colour, Instant::now()));
    }

    pub fn show(&mut self, painter: &egui::Painter, camera: &Camera) {
        let left = |since: &Instant, seconds: f32| 1.0 - since.elapsed().as_secs_f32() / seconds;
        self.ripples.retain(|(_, since)| left(since, RIPPLE_SECONDS) > 0.0);
        self.flash.take_if(|(_, since)| left(since, FLASH_SECONDS) <= 0.0);
        for (place, since) in &self.ripples {
            let left = left(since, RIPPLE_SECONDS).max(0.0);
            let stroke = Stroke::new(2.0, theme::WARNING.gamma_multiply(left));
            painter.circle_stroke(camera.to_screen(*place), 12.0 + 24.0 * left.powi(6), stroke);
        }
        if let Some((colour, since)) = &self.flash {
            let strength = 0.35 * left(since, FLASH_SECONDS).max(0.0);
            painter.rect_filled(painter.clip_rect(), 0.0, colour.gamma_multiply(strength));
        }
        if self.flash.is_some() || !self.ripples.is_empty() {
            painter.ctx().request_repaint();
        }
    }
}
