//! What is at each position: an index that is made anew at the end of every tick.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use bevy::prelude::*;
use rand::RngExt;
use rayon::prelude::*;

use super::{
    gaze::{Figure, GLANCE, Gaze, Sight},
    habitat::Access,
    params::Scramble,
    things::{Body, Row, Thing, Things},
};
use crate::sim::{
    Dice, Purpose,
    binning::{self, Binning, take_front},
    prefetch,
};

/// The number of positions that an animal sees, its own among them.
pub const RANGE: u32 = 8;
/// A position with more things than this is thinned for vision, so that a pile does not cost its square.
const PILE: usize = 64;
const SCRAMBLING: Purpose = Purpose::named("scrambling shapes");

/// Things in the order of their positions. The first positions come again after the last, so that
/// what an animal sees is always one slice.
#[derive(Default)]
struct Lineup {
    /// Where each position's things start, and where the last one's end.
    starts: Vec<u32>,
    figures: Vec<Figure>,
    rows: Vec<Row>,
    /// For the animal in each row, the place of the figure that it has to overlook as its own.
    seats: Vec<AtomicU32>,
}

impl Lineup {
    #[inline]
    fn span(&self, first: u32, count: u32) -> Range<usize> {
        self.starts[first as usize] as usize..self.starts[(first + count) as usize] as usize
    }

    #[inline]
    fn sights(&self, span: Range<usize>) -> impl ExactSizeIterator<Item = Sight> {
        self.figures[span.clone()].iter().zip(&self.rows[span]).map(|(&figure, &row)| Sight { figure, row })
    }

    fn push(&mut self, Sight { figure, row }: Sight) {
        self.figures.push(figure);
        self.rows.push(row);
    }

    /// Repeats the first positions, and leaves room for a glance from the last figure.
    fn finish(&mut self, positions: u32) {
        for position in 0..RANGE.min(positions) - 1 {
            for place in self.span(position, 1) {
                self.push(Sight { figure: self.figures[place].at(positions + position), row: self.rows[place] });
            }
            self.starts.push(self.rows.len() as u32);
        }
        self.figures.extend([Figure::default(); GLANCE]);
    }
}

/// The things at each position. Their order within a position is that of storage, and must decide nothing.
#[derive(Resource, Default)]
pub struct Places {
    positions: u32,
    binning: Binning<Sight>,
    all: Lineup,
    /// While there is any pile: the same, with each pile cut down to two things of each look.
    thinned: Option<Lineup>,
}

pub fn index_places(mut access: Access, mut places: ResMut<Places>) {
    access.with(|habitat| {
        let (things, scramble, dealer) = (habitat.things(), habitat.params.scramble, habitat.clock.dealer(SCRAMBLING));
        places.index(habitat.params.positions, things, |row, body| match scramble {
            Scramble::All => dealer.dice(things.ids[row]).random_range(0..8),
            Scramble::Shown if body.showing > 0 => dealer.dice(things.ids[row]).random_range(0..8),
            _ => body.shape_shown(),
        });
    });
}

impl Places {
    fn index(&mut self, positions: u32, things: Things, shape_seen: impl Fn(usize, &Body) -> u8 + Sync) {
        let (shares, spans) = (binning::shares_for(things.ids.len()), Vec::from_iter(things.roster.spans()));
        self.binning.start(positions as usize, shares).par_iter_mut().enumerate().for_each(|(nth, share)| {
            let own = |count: usize| binning::part(count, nth, shares);
            for span in &spans[own(spans.len())] {
                for (body, row) in things.bodies[span.clone()].iter().zip(span.clone()) {
                    let figure = Figure::new(body.look, shape_seen(row, body), body.position);
                    share.push(body.position as usize, Sight { figure, row: row as Row });
                }
            }
            for (food, row) in things.foods[own(things.foods.len())].iter().zip(own(things.foods.len())) {
                let figure = Figure::new(food.look, food.look.shape, food.position);
                share.push(food.position as usize, Sight { figure, row: row as Row });
            }
        });
        let Lineup { starts, figures, rows, seats } = &mut self.all;
        figures.resize(self.binning.count(), default());
        rows.resize(self.binning.count(), 0);
        seats.resize_with(things.bodies.len(), default);
        let (mut figures, mut rows, seats) = (&mut figures[..], &mut rows[..], &seats[..]);
        let sectors = self.binning.sectors(starts);
        let parts = sectors.map(|it| (take_front(&mut figures, it.count), take_front(&mut rows, it.count), it));
        let tallest = parts.collect::<Vec<_>>().into_par_iter().map(|(figures, rows, sector)| {
            let first = sector.first;
            sector.place(|place, Sight { figure, row }| {
                (figures[place], rows[place]) = (figure, row);
                if let Thing::Animal(row) = (Sight { figure, row }).thing() {
                    seats[row as usize].store((first + place) as u32, Relaxed);
                }
            })
        });
        self.positions = positions;
        self.thinned = (tallest.max() > Some(PILE)).then(|| self.thin(things));
        self.all.finish(positions);
    }

    /// Sorts each pile by look, and keeps two of each: one may be the viewer.
    fn thin(&mut self, things: Things) -> Lineup {
        let (mut thinned, mut here) = (Lineup { starts: vec![0], ..default() }, Vec::new());
        thinned.seats.resize_with(things.bodies.len(), default);
        for position in 0..self.positions {
            let span = self.all.span(position, 1);
            let is_pile = span.len() > PILE;
            here.clear();
            here.extend(self.all.sights(span.clone()));
            if is_pile {
                here.sort_by_cached_key(|sight| (sight.figure.look(), things.id(sight.thing())));
                for (place, sight) in span.zip(&here) {
                    (self.all.figures[place], self.all.rows[place]) = (sight.figure, sight.row);
                }
            }
            for alike in here.chunk_by(|a, b| is_pile && a.figure.look() == b.figure.look()) {
                for (index, sight) in alike.iter().enumerate() {
                    if let Thing::Animal(row) = sight.thing() {
                        thinned.seats[row as usize] = ((thinned.rows.len() + index.min(1)) as u32).into();
                    }
                }
                alike.iter().take(2).for_each(|&sight| thinned.push(sight));
            }
            thinned.starts.push(thinned.rows.len() as u32);
        }
        thinned.finish(self.positions);
        thinned
    }

    #[inline]
    pub fn at(&self, position: u32) -> impl ExactSizeIterator<Item = Sight> {
        self.all.sights(self.all.span(position, 1))
    }

    /// The rows of the animals and of the food at the first `count` positions, in their order.
    pub fn rows_by_kind(&self, count: u32) -> (Vec<Row>, Vec<Row>) {
        let sights = self.all.sights(self.all.span(0, count));
        let (mut animals, mut foods, mut counts) = (vec![0; sights.len()], vec![0; sights.len()], [0; 2]);
        // Each goes on both lists and stays on one, which spares a branch.
        for sight in sights {
            let is_animal = matches!(sight.thing(), Thing::Animal(_));
            (animals[counts[0]], foods[counts[1]]) = (sight.row, sight.row);
            counts = [counts[0] + usize::from(is_animal), counts[1] + usize::from(!is_animal)];
        }
        animals.truncate(counts[0]);
        foods.truncate(counts[1]);
        (animals, foods)
    }

    /// Asks for the memory that an animal's gaze starts from.
    #[inline(always)]
    pub fn prefetch(&self, row: Row, position: u32) {
        let Lineup { starts, figures, rows, seats } = self.thinned.as_ref().unwrap_or(&self.all);
        prefetch(starts, position as usize);
        let seat = seats[row as usize].load(Relaxed) as usize;
        prefetch(figures, seat);
        prefetch(rows, seat);
    }

    /// What an animal sees of the first `depth` positions ahead. On a short ring it sees each once.
    #[inline(always)]
    pub fn gaze(&self, row: Row, body: &Body, depth: u32) -> Gaze<'_> {
        let (depth, forward) = (depth.min(self.positions), body.facing > 0);
        let behind = select_unpredictable(forward, 0, depth - 1);
        let lineup = self.thinned.as_ref().unwrap_or(&self.all);
        let (mut own, mut seat) = (body.position, lineup.seats[row as usize].load(Relaxed));
        if own < behind {
            std::hint::cold_path();
            (own, seat) = (own + self.positions, seat + lineup.starts[self.positions as usize]);
        }
        let Range { start, end } = lineup.span(own - behind, depth);
        Gaze::new(&lineup.figures[start..], &lineup.rows[start..], end - start, seat as usize - start, own, forward)
    }

    /// In a pile, a random one of the things that a sight stands for.
    #[inline]
    pub fn any_like(&self, sight: Sight, viewer: Row, things: &Things, dice: impl FnOnce() -> Dice) -> Thing {
        let span = if self.thinned.is_some() { self.all.span(things.position(sight.thing()), 1) } else { 0..0 };
        if span.len() <= PILE {
            return sight.thing();
        }
        let here = &self.all.figures[span.clone()];
        let first = here.partition_point(|other| other.look() < sight.figure.look());
        let end = here.partition_point(|other| other.look() <= sight.figure.look());
        let place = span.start + dice().random_range(first as u32..end as u32) as usize;
        let drawn = Sight { row: self.all.rows[place], ..sight }.thing();
        if drawn == Thing::Animal(viewer) { sight.thing() } else { drawn }
    }
}
