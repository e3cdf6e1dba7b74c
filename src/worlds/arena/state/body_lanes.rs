//! The bodies of a block, laid out in lanes for sensing and firing.

use super::*;
use crate::{neural::*, storage::*};

/// What comes of a lane that is dead or empty is never used.
pub struct BodyLanes<'a> {
    pub first_row: Row<Creature>,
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

impl<'a> BodyLanes<'a> {
    /// The bodies of the block from `first_row` on, which are about to sense these fields. `ids` is the whole column.
    #[inline(always)]
    pub fn new(fields: [&Field; 2], first_row: Row<Creature>, ids: &[OrganismId], bodies: &'a [Body]) -> Self {
        let (mut east, mut north, mut headings, mut numbers) = (splat(0), splat(0), splat(0), splat(0));
        for (lane, body) in (0..LANES).zip(bodies) {
            (east[lane], north[lane], headings[lane]) = (body.site.0, body.site.1, body.heading.number() as i16);
        }
        numbers.iter_mut().zip(&ids[first_row.index()..]).for_each(|(number, id)| *number = id.0);
        let living = Bits::of(bodies, |body| body.alive);
        let places = lanes(|lane| fields[0].index(Site(east[lane], north[lane])) as u32);
        for field in fields.into_iter().filter(|field| field.is_vast()) {
            living.for_each(|lane| field.footprint_around(places[lane] as usize).fetch());
        }
        Self { first_row, bodies, living, east, north, places, headings, forward: Self::steps(&headings), ids: numbers }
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

    /// For some lanes, whose headings are turned so many eighths: the sites passed before the first one with a
    /// `sought` bit. It is all of the reach if there is none, or if the edge or a site with a `blocking` bit comes first.
    #[inline(always)]
    pub fn look(
        &self,
        grid: &Grid,
        mut looking: Bits,
        turn: i16,
        reaches: &Lanes<u16>,
        [sought, blocking]: [u8; 2],
    ) -> Lanes<u16> {
        let (bytes, mut passed, mut found) = (&grid.field.bytes[..], 0u16, *reaches);
        let strides = lanes(|lane| grid.field.strides[(self.headings[lane] + turn) as usize % 8] as i32);
        // All go some sites at a time, so that there is no branch to guess. Past the edge nothing matters.
        while looking.0 != 0 {
            let mut seen = [splat(0); GLANCE];
            for lane in looking {
                let mut place = self.places[lane] as isize + passed as isize * strides[lane] as isize;
                for seen in &mut seen {
                    place += strides[lane] as isize;
                    seen[lane] = bytes[place as usize];
                }
            }
            let mut stopped = splat(false);
            for (seen, ahead) in seen.iter().zip(0..) {
                let is_found = |lane: usize| !stopped[lane] & (seen[lane] & sought != 0);
                found =
                    lanes(|lane| found[lane].min(if is_found(lane) { passed.saturating_add(ahead) } else { u16::MAX }));
                stopped = lanes(|lane| stopped[lane] | (seen[lane] & (sought | blocking | OUTSIDE) != 0));
            }
            passed = passed.saturating_add(GLANCE as u16);
            looking.0 &= Bits::of(&lanes(|lane| !stopped[lane] & (passed < reaches[lane])), |&goes_on| goes_on).0;
        }
        found
    }

    /// The `nth` four draws of 16 random bits for each lane.
    #[inline(always)]
    pub fn roll(&self, stream: RandomStream, nth: usize) -> [Lanes<i16>; 4] {
        let rolls = lanes(|lane| stream.numbered(self.ids[lane]).skipping(nth as u64).random::<u64>());
        let mut draws = [splat(0); 4];
        for (part, draw) in draws.iter_mut().enumerate() {
            *draw = lanes(|lane| (rolls[lane] >> (16 * part)) as i16);
        }
        draws
    }

    /// The steps, east and north, of the headings whose numbers are the low three bits.
    #[inline(always)]
    pub fn steps(headings: &Lanes<i16>) -> [Lanes<i16>; 2] {
        // Two headings on, the east part is the north part.
        let east = |number: i16| (number & 3).min(1) * (1 - (number >> 1 & 2));
        [lanes(|lane| east(headings[lane])), lanes(|lane| east(headings[lane] + 2))]
    }
}
