//! What is at each position: an index that is made anew at the end of every tick.

use std::hint::select_unpredictable;

use bevy::prelude::*;
use rand::RngExt;

use super::{
    genome::{Impression, Look},
    habitat::Access,
    params::Scramble,
    things::{Body, Row, Thing, Things},
};
use crate::sim::{Dice, Purpose};

/// The number of positions that an animal sees, its own among them.
pub const RANGE: u32 = 8;

/// A position with more things than this is thinned for vision, so that a pile does not cost its square.
const PILE: u32 = 64;

const SCRAMBLING: Purpose = Purpose::named("scrambling shapes");

/// A thing as it is seen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub struct Sight {
    /// Its size, shape and type, and the low byte of its position.
    fields: [u8; 4],
    row: Row,
}

impl Sight {
    #[inline]
    fn new(Look { size, shape, kind }: Look, position: u32, row: Row) -> Self {
        Self { fields: [size, shape, kind, position as u8], row }
    }

    #[inline]
    pub fn look(self) -> Look {
        Look { size: self.fields[0], shape: self.fields[1], kind: self.fields[2] }
    }

    #[inline]
    pub fn thing(self) -> Thing {
        if self.look().kind > Look::CORPSE { Thing::Animal(self.row) } else { Thing::Food(self.row) }
    }
}

/// Sights in the order of their positions. The first positions come again after the last, so that
/// what an animal sees is always one slice.
#[derive(Default)]
struct Lineup {
    /// Where each position's sights start, and where the last one's end.
    starts: Vec<u32>,
    sights: Vec<Sight>,
    /// For the animal in each row, the sight that it has to overlook as its own.
    seats: Vec<u32>,
}

impl Lineup {
    #[inline]
    fn span(&self, first: u32, count: u32) -> &[Sight] {
        &self.sights[self.starts[first as usize] as usize..self.starts[(first + count) as usize] as usize]
    }

    fn repeat_start(&mut self, positions: u32) {
        for position in 0..RANGE.min(positions) - 1 {
            for index in self.starts[position as usize]..self.starts[position as usize + 1] {
                let sight = self.sights[index as usize];
                self.sights.push(Sight::new(sight.look(), positions + position, sight.row));
            }
            self.starts.push(self.sights.len() as u32);
        }
    }
}

/// The things at each position. Their order within a position is that of storage, and must decide nothing.
#[derive(Resource, Default)]
pub struct Places {
    positions: u32,
    all: Lineup,
    /// While there is any pile: the same, with each pile cut down to two things of each look.
    thinned: Option<Lineup>,
}

pub fn index_places(mut access: Access, mut places: ResMut<Places>) {
    access.with(|habitat| {
        let (things, scramble, dealer) = (habitat.things(), habitat.params.scramble, habitat.clock.dealer(SCRAMBLING));
        places.index(habitat.params.positions, things, |row, body| {
            let shape = match scramble {
                Scramble::All => dealer.dice(things.ids[row]).random_range(0..8),
                Scramble::Shown if body.showing > 0 => dealer.dice(things.ids[row]).random_range(0..8),
                _ => body.shape_shown(),
            };
            Look { shape, ..body.look }
        });
    });
}

impl Places {
    /// A counting sort.
    fn index(&mut self, positions: u32, things: Things, seen_as: impl Fn(usize, &Body) -> Look) {
        let Lineup { starts, sights, seats } = &mut self.all;
        starts.clear();
        starts.resize(positions as usize + 1, 0);
        things.bodies.iter().for_each(|body| starts[body.position as usize + 1] += 1);
        things.foods.iter().for_each(|food| starts[food.position as usize + 1] += 1);
        let (mut total, mut tallest) = (0, 0);
        for start in starts.iter_mut() {
            let count = std::mem::replace(start, total);
            (total, tallest) = (total + count, tallest.max(count));
        }
        sights.resize(total as usize, Sight::default());
        // Each position's start is kept one place late, and filling moves it on to be the next one's.
        let (next_free, sights) = (&mut starts[1..], &mut sights[..]);
        let mut put = |look: Look, position: u32, row: usize| {
            let next = &mut next_free[position as usize];
            sights[*next as usize] = Sight::new(look, position, row as Row);
            std::mem::replace(next, *next + 1)
        };
        seats.clear();
        seats.extend(things.bodies.iter().enumerate().map(|(row, body)| put(seen_as(row, body), body.position, row)));
        for (row, food) in things.foods.iter().enumerate() {
            put(food.look, food.position, row);
        }
        self.positions = positions;
        self.thinned = (tallest > PILE).then(|| self.thin(things));
        self.all.repeat_start(positions);
    }

    /// Sorts each pile by look, and keeps two of each: one may be the viewer.
    fn thin(&mut self, things: Things) -> Lineup {
        let mut thinned = Lineup { starts: vec![0], sights: Vec::new(), seats: vec![0; things.bodies.len()] };
        for &[start, end] in self.all.starts.array_windows() {
            let (here, is_pile) = (&mut self.all.sights[start as usize..end as usize], end - start > PILE);
            if is_pile {
                here.sort_by_cached_key(|sight| (sight.look(), things.id(sight.thing())));
            }
            for alike in here.chunk_by(|a, b| is_pile && a.look() == b.look()) {
                for (index, sight) in alike.iter().enumerate() {
                    if let Thing::Animal(row) = sight.thing() {
                        thinned.seats[row as usize] = (thinned.sights.len() + index.min(1)) as u32;
                    }
                }
                thinned.sights.extend(alike.iter().take(2));
            }
            thinned.starts.push(thinned.sights.len() as u32);
        }
        thinned.repeat_start(self.positions);
        thinned
    }

    #[inline]
    pub fn at(&self, position: u32) -> &[Sight] {
        self.all.span(position, 1)
    }

    /// Everything at the first `count` positions, in their order.
    pub fn first(&self, count: u32) -> &[Sight] {
        self.all.span(0, count)
    }

    /// Some bits from the places in memory that an animal's gaze starts from.
    #[inline]
    pub fn sample(&self, row: usize, position: u32) -> u32 {
        let Lineup { starts, sights, seats } = self.thinned.as_ref().unwrap_or(&self.all);
        starts[position as usize] ^ sights[seats[row] as usize].row
    }

    /// What an animal sees of the first `depth` positions ahead. On a short ring it sees each once.
    #[inline(always)]
    pub fn gaze(&self, row: Row, body: &Body, depth: u32) -> Gaze<'_> {
        let (depth, forward) = (depth.min(self.positions), body.facing > 0);
        let behind = select_unpredictable(forward, 0, depth - 1);
        let lineup = self.thinned.as_ref().unwrap_or(&self.all);
        let (mut own, mut seat) = (body.position, lineup.seats[row as usize]);
        if own < behind {
            (own, seat) = (own + self.positions, seat + lineup.starts[self.positions as usize]);
        }
        let (sights, seat) = (lineup.span(own - behind, depth), seat - lineup.starts[(own - behind) as usize]);
        let flip = select_unpredictable(forward, 0, u8::MAX);
        Gaze { sights, seat: seat as usize, flip, origin: own as u8 ^ flip }
    }

    /// In a pile, a random one of the things that a sight stands for.
    #[inline]
    pub fn any_like(&self, sight: Sight, viewer: Row, things: &Things, mut dice: Dice) -> Thing {
        let here = if self.thinned.is_some() { self.at(things.position(sight.thing())) } else { &[] };
        if here.len() <= PILE as usize {
            return sight.thing();
        }
        let first = here.partition_point(|other| other.look() < sight.look());
        let end = here.partition_point(|other| other.look() <= sight.look());
        let drawn = here[dice.random_range(first as u32..end as u32) as usize];
        if drawn.thing() == Thing::Animal(viewer) { sight.thing() } else { drawn.thing() }
    }
}

/// The things before one animal's eyes.
#[derive(Clone, Copy)]
pub struct Gaze<'a> {
    sights: &'a [Sight],
    /// The place of the viewer among them.
    seat: usize,
    /// All ones for a viewer that faces anticlockwise, which turns the order of positions round.
    flip: u8,
    origin: u8,
}

impl<'a> Gaze<'a> {
    #[inline(always)]
    pub fn impression(&self, sight: &Sight) -> Impression {
        let [size, shape, kind, place] = sight.fields;
        [size, shape, kind, (place ^ self.flip).wrapping_sub(self.origin)]
    }

    /// All but the viewer, whom it steps over without a branch.
    #[inline(always)]
    pub fn others(self) -> impl Iterator<Item = &'a Sight> + Clone {
        self.sights.windows(2).enumerate().map(move |(place, pair)| &pair[usize::from(place >= self.seat)])
    }

    #[inline(always)]
    pub fn impressions(self) -> impl Iterator<Item = Impression> + Clone {
        self.others().map(move |sight| self.impression(sight))
    }
}
