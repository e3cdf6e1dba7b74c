//! The bodies of a team, laid out in lanes for sensing and firing.

use rand::RngExt;

use super::{
    creature::Body,
    field::Field,
    grid::Site,
    level::{Lanes, TEAM, lanes},
};
use crate::sim::{Bits, Dealer, OrganismId};

/// What comes of a lane that is dead or empty is never used.
pub struct Team<'a> {
    pub first_row: usize,
    pub bodies: &'a [Body],
    pub living: Bits,
    pub east: Lanes<u16>,
    pub north: Lanes<u16>,
    /// Each one's place in a field. All have the same layout.
    pub places: Lanes<u32>,
    pub headings: Lanes<i16>,
    /// The step of each one's heading, east and north.
    pub forward: [Lanes<i16>; 2],
    ids: Lanes<u64>,
}

impl<'a> Team<'a> {
    #[inline(always)]
    pub fn new(field: &Field, first_row: usize, ids: &[OrganismId], bodies: &'a [Body]) -> Self {
        let (mut east, mut north, mut headings, mut numbers) = ([0; TEAM], [0; TEAM], [0; TEAM], [0; TEAM]);
        for (lane, body) in (0..TEAM).zip(bodies) {
            (east[lane], north[lane], headings[lane]) = (body.site.0, body.site.1, body.heading.number() as i16);
        }
        numbers.iter_mut().zip(ids).for_each(|(number, id)| *number = id.0);
        let living = Bits::of(bodies, |body| body.alive);
        let places = lanes(|lane| field.index(Site(east[lane], north[lane])) as u32);
        Self { first_row, bodies, living, east, north, places, headings, forward: steps(&headings), ids: numbers }
    }

    #[inline(always)]
    pub fn members(&self, which: Bits) -> impl Iterator<Item = (usize, &Body)> {
        which.map(|lane| (lane, &self.bodies[lane]))
    }

    /// Sets the lanes of some members to what `read` finds for their bodies.
    #[inline(always)]
    pub fn fill<T>(&self, values: &mut Lanes<T>, which: Bits, read: impl Fn(&Body) -> T) {
        for (lane, body) in self.members(which) {
            values[lane] = read(body);
        }
    }

    /// The `nth` four draws of 16 random bits for each lane.
    #[inline(always)]
    pub fn roll(&self, dealer: Dealer, nth: usize) -> [Lanes<i16>; 4] {
        let rolls = lanes(|lane| dealer.numbered(self.ids[lane]).skipping(nth as u64).random::<u64>());
        let mut draws = [[0; TEAM]; 4];
        for (part, draw) in draws.iter_mut().enumerate() {
            *draw = lanes(|lane| (rolls[lane] >> (16 * part)) as i16);
        }
        draws
    }
}

/// The steps, east and north, of the headings whose numbers are the low three bits.
#[inline(always)]
pub fn steps(headings: &Lanes<i16>) -> [Lanes<i16>; 2] {
    // Two headings on, the east part is the north part.
    let east = |number: i16| (number & 3).min(1) * (1 - (number >> 1 & 2));
    [lanes(|lane| east(headings[lane])), lanes(|lane| east(headings[lane] + 2))]
}
