//! What can be sensed of animals and of meat, as they were when the beat began, and what jaws are about to close on.

use bevy::prelude::*;

use super::{Animal, AnimalColumns, MEAT_RADIUS, Meat, Piece};
use crate::{basics::OrganismId, spatial::Crowd, storage::Row};

/// The animals have the numbers of their rows, and the pieces of meat come after them.
pub type Sightings = Crowd<Seen>;

#[derive(Clone, Copy, Default)]
pub struct Seen {
    pub id: OrganismId,
    pub is_meat: bool,
    pub colour: [f32; 3],
    pub radius: f32,
    /// Its jaws times its trunk.
    pub threat: f32,
    pub glow: f32,
    /// The shade that it casts.
    pub frond: f32,
}

impl Seen {
    #[inline]
    pub fn animal(all: &AnimalColumns, row: Row<Animal>) -> Self {
        let (body, vitals) = (&all.bodies[row], &all.vitals[row]);
        Self {
            id: all.ids[row],
            is_meat: false,
            colour: all.genomes[row].colour,
            radius: vitals.radius(),
            threat: body.jaw * vitals.trunk,
            glow: body.glow,
            frond: body.frond,
        }
    }

    #[inline]
    pub fn meat(piece: &Piece) -> Self {
        Self { id: piece.id, is_meat: true, radius: MEAT_RADIUS, ..default() }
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
