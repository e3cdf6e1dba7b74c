//! What can be sensed of animals and of meat, as they were when the beat began, and what jaws are about to close on.

use bytemuck::{Pod, Zeroable};

use super::*;
use crate::spatial::Crowd;

/// The animals have the numbers of their rows, and the pieces of meat come after them.
pub type Sightings = Crowd<Seen, { size_of::<Seen>() / size_of::<f32>() }>;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Seen {
    pub colour: [f32; 3],
    pub radius: f32,
    /// Its jaws times its trunk. It is below 0 for meat.
    pub threat: f32,
    pub glow: f32,
    /// The shade that it casts.
    pub frond: f32,
}

impl Seen {
    pub const MEAT: Self = Self { colour: [0.0; 3], radius: MEAT_RADIUS, threat: -1.0, glow: 0.0, frond: 0.0 };

    #[inline(always)]
    pub fn animal(all: &AnimalColumns, row: Row<Animal>) -> Self {
        let (body, vitals, colour) = (&all.bodies[row], &all.vitals[row], all.genomes[row].colour);
        Self { colour, radius: vitals.radius(), threat: body.jaw * vitals.trunk, glow: body.glow, frond: body.frond }
    }

    #[inline(always)]
    pub fn is_meat(&self) -> bool {
        self.threat < 0.0
    }
}

/// The jaws that are about to close in this beat.
#[derive(Resource, Default)]
pub struct Attempts(pub Vec<Attempt>);

pub struct Attempt {
    pub eater: Row<Animal>,
    pub target: Target,
    /// Between the two, in units. It is below 0 if they overlap.
    pub gap: f32,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    Meat(Row<Meat>),
    Animal(Row<Animal>),
}
