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
    pub heading: [f32; 2],
    pub radius: f32,
    /// Its jaws times its trunk. It is below 0 for meat.
    pub threat: f32,
    pub glow: f32,
    /// The shade that it casts.
    pub frond: f32,
}

/// Those of an area as they are now, for a look between two ticks.
pub fn sightings_in(world: &World, area: Rect) -> Sightings {
    let all = AnimalColumns::living(world);
    let animals = all.within(area).map(|row| (all.positions[row].at, (all.ids[row], Seen::animal(&all, row))));
    let meat = Meat::pieces(world).iter().filter(|it| area.contains(it.at)).map(|it| (it.at, (it.id, Seen::MEAT)));
    let members = Vec::from_iter(animals.chain(meat));
    let mut sightings = Sightings::new(world.resource::<Params>().field(), Vec2::splat(128.0));
    sightings.fill(members.len(), |number| members[number].0, |number| members[number].1);
    sightings
}

impl Seen {
    pub const MEAT: Self =
        Self { colour: [0.0; 3], heading: [0.0; 2], radius: MEAT_RADIUS, threat: -1.0, glow: 0.0, frond: 0.0 };

    #[inline(always)]
    pub fn animal(all: &AnimalColumns, row: Row<Animal>) -> Self {
        let (body, vitals, colour) = (&all.bodies[row], &all.vitals[row], all.genomes[row].colour);
        Self {
            colour,
            heading: all.motions[row].heading.into(),
            radius: vitals.radius(),
            threat: body.jaw * vitals.trunk,
            glow: body.glow,
            frond: body.frond,
        }
    }

    /// Whether another has much more threat than it has.
    #[inline(always)]
    pub fn fears(&self, other: &Self) -> bool {
        other.threat > 1.5 * self.threat
    }

    /// Whether another is an animal that it does not fear.
    #[inline(always)]
    pub fn is_easy_with(&self, other: &Self) -> bool {
        !other.is_meat() & !self.fears(other)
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
