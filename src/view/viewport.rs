//! Looking at a simulation: what is asked for, and what comes back.

use bevy::math::{Rect, Vec2};
use serde::{Deserialize, Serialize};

use super::{Canvas, Inspection, Rgba};
use crate::basics::{OrganismId, SpeciesId, serde_with};

/// How a world is being looked at. Nothing in it can change the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewport {
    /// The part of the world to draw. It may reach past the world's edges.
    #[serde(with = "serde_with::rect")]
    pub area: Rect,
    /// Pixels to one unit of the world.
    pub scale: f32,
    /// The index of the world's [`View`].
    pub view: usize,
    /// One bit for each of the world's layers, set where that layer is hidden.
    pub hidden_layers: u32,
    /// Whether to draw gizmos.
    pub gizmos: bool,
    /// Where to draw what moves: 0 at its place before the last tick, 1 at its place now.
    pub blend: f32,
    /// The ticks that pass between two pictures, so that a world can steady what would flicker.
    pub ticks_per_frame: f32,
    /// The organism under the pointer.
    pub hovered: Option<OrganismId>,
    /// The selected organism.
    pub selected: Option<OrganismId>,
    /// A species whose members are to stand out.
    pub lit_species: Option<SpeciesId>,
}

impl Viewport {
    /// A plain look at `area`, in the first view.
    pub fn on(area: Rect, scale: f32) -> Self {
        Self {
            area,
            scale,
            view: 0,
            hidden_layers: 0,
            gizmos: false,
            blend: 1.0,
            ticks_per_frame: 0.0,
            hovered: None,
            selected: None,
            lit_species: None,
        }
    }

    /// Whether the world's layer with this index is shown.
    pub fn shows(&self, layer: usize) -> bool {
        self.hidden_layers >> layer & 1 == 0
    }

    /// An organism's colour, dimmed if another species is lit.
    #[inline]
    pub fn light(&self, species: SpeciesId, colour: Rgba) -> Rgba {
        match self.lit_species {
            Some(lit) if lit != species => colour.mix(Rgba([40, 48, 56, colour.0[3]]), 0.82),
            _ => colour,
        }
    }

    /// Whether any of a circle may be in the picture.
    #[inline]
    pub fn sees(&self, centre: Vec2, radius: f32) -> bool {
        self.area.inflate(radius).contains(centre)
    }
}

/// All that the window shows of a world at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The picture.
    pub canvas: Canvas,
    /// The organism under the pointer.
    pub hovered: Option<Inspection>,
    /// The selected organism, while it exists.
    pub selected: Option<Inspection>,
}
