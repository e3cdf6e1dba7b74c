//! Entities that stay where they are, such as plants and eggs. Each kind has its own pool and its own index.

use std::marker::PhantomData;

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::{ShortName, *},
};
use rayon::prelude::*;

use super::{Searchable, SpatialIndex, ahead::ahead_in, index::Indexed};
use crate::{
    basics::{Ids, OrganismId},
    ensure,
    error::Error,
    storage::*,
};

/// The places that are worked through at a time, by one thread.
const HANDFUL: usize = 256;

/// The component that makes a kind of [`Thing`]. A vacant entity holds the default value.
pub trait Stationary: Component<Mutability = Mutable> + Copy + Default {
    /// The size of a cell of its index, which suits how dense it usually is.
    const CELL: Vec2 = Vec2::new(256.0, 256.0);

    /// What a search can tell it apart by.
    fn tag(&self) -> u32 {
        0
    }
}

/// Which `T` an entity is, and where.
#[derive(Component, Clone, Copy, Default)]
pub struct Spot<T: Stationary> {
    /// Its id.
    pub id: OrganismId,
    /// Its place.
    pub at: Vec2,
    taken: bool,
    kind: PhantomData<T>,
}

crate::pool! {
    /// An entity that stays where it is.
    #[derive(Default)]
    #[allow(missing_docs, reason = "its fields are its components")]
    pub struct Thing<T: Stationary>, ThingColumns, ThingColumnsMut in FreeList { spot, spots: Spot<T>, item, items: T }
}

#[derive(Resource)]
struct ThingIndex<T: Stationary>(SpatialIndex, PhantomData<T>);

impl<T: Stationary> Thing<T> {
    /// One with this id, at this place.
    pub fn new(id: OrganismId, at: Vec2, item: T) -> Self {
        Self { spot: Spot { id, at, taken: true, kind: PhantomData }, item }
    }

    /// Lets a world have them, in a field with this far corner.
    pub fn register(app: &mut App, field: Vec2) {
        app.init_resource::<FreeList<Self>>()
            .insert_resource(ThingIndex::<T>(SpatialIndex::new(field, T::CELL), PhantomData));
    }

    /// Makes room for so many more.
    pub fn reserve(world: &mut World, count: usize) {
        reserve(world, count, Self::default());
    }

    /// Puts these into a world that has none yet.
    pub fn restore(world: &mut World, things: impl Iterator<Item = Self> + Clone) {
        let count = things.clone().count();
        spawn_all(world, counted(count, things));
        world.resource_scope(|world, mut places: Mut<ThingIndex<T>>| {
            let columns = ThingColumns::<T>::of(world);
            places.0.fill(count, |row| columns.entry(Row::new(row)));
        });
    }
}

impl<T: Stationary> ThingColumns<'_, T> {
    fn entry(&self, row: Row<Thing<T>>) -> Indexed {
        Indexed { at: self.spots[row].at, row: row.index() as u32, tag: self.items[row].tag() }
    }
}

/// Every `T`, to read. It dereferences to the columns, `spots` and `items`.
#[derive(Clone, Copy, Deref)]
pub struct ThingsRef<'w, T: Stationary>(#[deref] ThingColumns<'w, T>, &'w SpatialIndex);

impl<T: Stationary> Searchable for ThingsRef<'_, T> {
    type Bundle = Thing<T>;

    #[inline(always)]
    fn index(&self) -> &SpatialIndex {
        self.1
    }

    fn id(&self, row: Row<Thing<T>>) -> OrganismId {
        self.spots[row].id
    }
}

impl<'w, T: Stationary> ThingsRef<'w, T> {
    /// Those of a world.
    pub fn of(world: &'w World) -> Self {
        Self(ThingColumns::of(world), &world.resource::<ThingIndex<T>>().0)
    }

    /// The rows that are not vacant.
    pub fn rows(self) -> impl Iterator<Item = Row<Thing<T>>> {
        Row::first(self.spots.len()).filter(move |&row| self.spots[row].taken)
    }

    /// Those in a rectangle, in no particular order.
    pub fn within(self, area: Rect) -> impl Iterator<Item = (&'w Spot<T>, &'w T)> {
        self.1.within(area).map(move |entry| (&self.0.spots[entry.row as usize], &self.0.items[entry.row as usize]))
    }

    /// Checks that the index holds each of them, and nothing else.
    pub fn audit(self) -> Result<(), Error> {
        ensure!(self.rows().count() == self.1.count(), "{} are miscounted", ShortName::of::<T>());
        for entry in self.rows().map(|row| self.entry(row)) {
            let mut there = self.1.within(Rect { min: entry.at, max: entry.at });
            ensure!(there.any(|found| found == entry), "the index has lost what is at {}", entry.at);
        }
        Ok(())
    }
}

/// What a system asks for in order to work on every `T`.
#[derive(SystemParam)]
pub struct Things<'w, 's, T: Stationary> {
    pool: Pool<'w, 's, Thing<T>>,
    places: ResMut<'w, ThingIndex<T>>,
}

impl<T: Stationary> Things<'_, '_, T> {
    /// All of them, to read.
    pub fn read(&self) -> ThingsRef<'_, T> {
        ThingsRef(self.pool.read(), self.index())
    }

    /// Where they are.
    pub fn index(&self) -> &SpatialIndex {
        &self.places.0
    }

    /// All of them, vacant or not, to change in ways that leave their tags alone.
    pub fn items(&mut self) -> &mut [T] {
        self.pool.write().items
    }

    /// Adds one. The index has it at once, and the next system sees its entity.
    pub fn add(&mut self, at: Vec2, item: T, ids: &mut Ids) {
        let row = self.pool.add(Thing::new(ids.issue(), at, item));
        self.places.0.insert(Indexed { at, row: row.index() as u32, tag: item.tag() });
    }

    /// Takes one out of the world, unless it has gone already.
    pub fn remove(&mut self, row: Row<Thing<T>>) -> Option<(Vec2, T)> {
        let ThingColumnsMut { spots, items } = self.pool.write();
        let (at, item) =
            std::mem::take(&mut spots[row].taken).then(|| (spots[row].at, std::mem::take(&mut items[row])))?;
        self.places.0.remove(at, row.index() as u32);
        self.pool.seating.release(row);
        Some((at, item))
    }

    /// Shows `ends` each of them, vacant or not, and takes out and gives those that it says end, oldest first.
    pub fn age(&mut self, mut ends: impl FnMut(&mut T) -> bool) -> Vec<(Vec2, T)> {
        let ThingColumnsMut { spots, items } = self.pool.write();
        let ended = items.iter_mut().enumerate().filter_map(|(row, item)| ends(item).then_some(Row::new(row)));
        let mut rows: Vec<Row<Thing<T>>> = ended.collect();
        rows.sort_unstable_by_key(|&row| spots[row].id);
        rows.into_iter().filter_map(|row| self.remove(row)).collect()
    }

    /// Those of some places that have none within `gap`. In a large field this waits on memory, and is worth sharing.
    pub fn clear_places(&self, places: &[Vec2], gap: f32) -> Vec<Vec2> {
        let index = self.index();
        places.par_chunks(HANDFUL).flat_map_iter(|places| index.clear_places(places, gap)).collect()
    }

    /// Shows `land` one seed after another until there are `most`. It may search within `gap` of the seed, and add one.
    pub fn sow<S: Copy>(
        &mut self,
        mut seeds: impl Iterator<Item = (Vec2, S)>,
        gap: f32,
        most: usize,
        mut land: impl FnMut(&mut Self, Vec2, S),
    ) {
        while self.index().count() < most
            && let handful @ [_, ..] = &seeds.by_ref().take(HANDFUL).collect::<Vec<_>>()[..]
        {
            let land = |things: &mut Self, &(at, seed): &(Vec2, S)| {
                if things.index().count() < most {
                    land(things, at, seed);
                }
            };
            ahead_in(handful, self, |things, seed| things.index().around(seed.0, gap), |_, _| (), land);
        }
    }
}
