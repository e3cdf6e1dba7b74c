//! What is at each position: an index that is made anew at the end of every tick.

use std::{
    hint::select_unpredictable,
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::*;
use crate::{
    neural::patterns::LANES,
    spatial::binning::{self, Binning, take_front},
    storage::*,
};

/// The number of positions that an animal sees, its own among them.
pub const RANGE: u32 = 8;
/// A position with more things than this is thinned for vision, so that a pile does not cost its square.
const PILE: usize = 64;

/// Occupants in the order of their positions. The first positions come again after the last, so that
/// what an animal sees is always one slice.
#[derive(Default)]
struct Sorted {
    /// Where each position's things start, and where the last one's end.
    starts: Vec<u32>,
    glimpses: Vec<Glimpse>,
    rows: Vec<u32>,
    /// For the animal in each row, the place of the glimpse that it has to overlook as its own.
    seats: Vec<AtomicU32>,
}

impl Sorted {
    #[inline]
    fn span(&self, first: u32, count: u32) -> Range<usize> {
        self.starts[first as usize] as usize..self.starts[(first + count) as usize] as usize
    }

    #[inline]
    fn sights(&self, span: Range<usize>) -> impl ExactSizeIterator<Item = Sight> {
        self.glimpses[span.clone()].iter().zip(&self.rows[span]).map(|(&glimpse, &row)| Sight { glimpse, row })
    }

    fn push(&mut self, Sight { glimpse, row }: Sight) {
        self.glimpses.push(glimpse);
        self.rows.push(row);
    }

    /// Repeats the first positions, and leaves the room after the last that matching needs.
    fn finish(&mut self, positions: u32) {
        for position in 0..RANGE.min(positions) - 1 {
            for place in self.span(position, 1) {
                self.push(Sight { glimpse: self.glimpses[place].at(positions + position), row: self.rows[place] });
            }
            self.starts.push(self.rows.len() as u32);
        }
        self.glimpses.extend([Glimpse::default(); LANES]);
    }
}

/// The things at each position. Their order within a position is that of storage, and must decide nothing.
#[derive(Resource, Default)]
pub struct Places {
    pub positions: u32,
    binning: Binning<Sight>,
    all: Sorted,
    /// While there is any pile: the same, with each pile cut down to two things of each look.
    thinned: Option<Sorted>,
}

impl Places {
    pub fn index(&mut self, positions: u32, things: Occupants, shape_seen: impl Fn(Row<Animal>, &Body) -> u8 + Sync) {
        let (shares, spans) = (binning::shares_for(things.ids.len()), Vec::from_iter(things.seating.spans()));
        self.binning.start(positions as usize, shares).par_iter_mut().enumerate().for_each(|(nth, share)| {
            let own = |count: usize| binning::part(count, nth, shares);
            for span in &spans[own(spans.len())] {
                for (body, row) in things.bodies[span.clone()].iter().zip(span.clone()) {
                    let glimpse = Glimpse::new(body.look, shape_seen(Row::new(row), body), body.position);
                    share.push(body.position as usize, Sight { glimpse, row: row as u32 });
                }
            }
            for (food, row) in things.foods[own(things.foods.len())].iter().zip(own(things.foods.len())) {
                let glimpse = Glimpse::new(food.look, food.look.shape, food.position);
                share.push(food.position as usize, Sight { glimpse, row: row as u32 });
            }
        });
        let Sorted { starts, glimpses, rows, seats } = &mut self.all;
        glimpses.resize(self.binning.count(), default());
        rows.resize(self.binning.count(), 0);
        seats.resize_with(things.bodies.len(), default);
        let (mut glimpses, mut rows, seats) = (&mut glimpses[..], &mut rows[..], &seats[..]);
        let sectors = self.binning.sectors(starts);
        let parts = sectors.map(|it| (take_front(&mut glimpses, it.count), take_front(&mut rows, it.count), it));
        let tallest = parts.collect::<Vec<_>>().into_par_iter().map(|(glimpses, rows, sector)| {
            let first = sector.first;
            sector.place(|place, Sight { glimpse, row }| {
                (glimpses[place], rows[place]) = (glimpse, row);
                if let Occupant::Animal(row) = (Sight { glimpse, row }).thing() {
                    seats[row.index()].store((first + place) as u32, Relaxed);
                }
            })
        });
        self.positions = positions;
        self.thinned = (tallest.max() > Some(PILE)).then(|| self.thin(things));
        self.all.finish(positions);
    }

    /// Sorts each pile by look, and keeps two of each: one may be the viewer.
    fn thin(&mut self, things: Occupants) -> Sorted {
        let (mut thinned, mut here) = (Sorted { starts: vec![0], ..default() }, Vec::new());
        thinned.seats.resize_with(things.bodies.len(), default);
        for position in 0..self.positions {
            let span = self.all.span(position, 1);
            let is_pile = span.len() > PILE;
            here.clear();
            here.extend(self.all.sights(span.clone()));
            if is_pile {
                here.sort_by_cached_key(|sight| (sight.glimpse.look(), things.id(sight.thing())));
                for (place, sight) in span.zip(&here) {
                    (self.all.glimpses[place], self.all.rows[place]) = (sight.glimpse, sight.row);
                }
            }
            for alike in here.chunk_by(|a, b| is_pile && a.glimpse.look() == b.glimpse.look()) {
                for (index, sight) in alike.iter().enumerate() {
                    if let Occupant::Animal(row) = sight.thing() {
                        thinned.seats[row.index()] = ((thinned.rows.len() + index.min(1)) as u32).into();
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
    pub fn rows_by_kind(&self, count: u32) -> (Vec<Row<Animal>>, Vec<Row<FoodItem>>) {
        let sights = self.all.sights(self.all.span(0, count));
        let (mut animals, mut foods, mut counts) =
            (vec![Row::new(0); sights.len()], vec![Row::new(0); sights.len()], [0; 2]);
        // Each goes on both lists and stays on one, which spares a branch.
        for sight in sights {
            let is_animal = matches!(sight.thing(), Occupant::Animal(_));
            (animals[counts[0]], foods[counts[1]]) = (Row::new(sight.row as usize), Row::new(sight.row as usize));
            counts = [counts[0] + usize::from(is_animal), counts[1] + usize::from(!is_animal)];
        }
        animals.truncate(counts[0]);
        foods.truncate(counts[1]);
        (animals, foods)
    }

    /// Where an animal's gaze starts.
    #[inline(always)]
    pub fn footprint(&self, row: Row<Animal>, position: u32) -> impl Footprint {
        let Sorted { starts, glimpses, rows, seats } = self.thinned.as_ref().unwrap_or(&self.all);
        let seat = seats[row.index()].load(Relaxed) as usize;
        (Span::of(starts, position as usize, 1), (Span::of(glimpses, seat, 1), Span::of(rows, seat, 1)))
    }

    /// What an animal sees of the first `depth` positions ahead. On a short ring it sees each once.
    #[inline(always)]
    pub fn gaze(&self, row: Row<Animal>, body: &Body, depth: u32) -> Gaze<'_> {
        let (depth, forward) = (depth.min(self.positions), body.facing > 0);
        let behind = select_unpredictable(forward, 0, depth - 1);
        let sorted = self.thinned.as_ref().unwrap_or(&self.all);
        let (mut own, mut seat) = (body.position, sorted.seats[row.index()].load(Relaxed));
        if own < behind {
            std::hint::cold_path();
            (own, seat) = (own + self.positions, seat + sorted.starts[self.positions as usize]);
        }
        let Range { start, end } = sorted.span(own - behind, depth);
        let Sorted { glimpses, rows, .. } = sorted;
        Gaze::new(&glimpses[start..], &rows[start..], end - start, seat as usize - start, own, forward)
    }

    /// In a pile, a random one of the things that a sight stands for.
    #[inline]
    pub fn any_like(
        &self,
        sight: Sight,
        viewer: Row<Animal>,
        things: &Occupants,
        rng: impl FnOnce() -> Random,
    ) -> Occupant {
        let span = if self.thinned.is_some() { self.all.span(things.position(sight.thing()), 1) } else { 0..0 };
        if span.len() <= PILE {
            return sight.thing();
        }
        let here = &self.all.glimpses[span.clone()];
        let first = here.partition_point(|other| other.look() < sight.glimpse.look());
        let end = here.partition_point(|other| other.look() <= sight.glimpse.look());
        let place = span.start + rng().random_range(first as u32..end as u32) as usize;
        let drawn = Sight { row: self.all.rows[place], ..sight }.thing();
        if drawn == Occupant::Animal(viewer) { sight.thing() } else { drawn }
    }
}
