//! Entities that stay where they are: plants, eggs, carrion and pheromone marks.
//!
//! Each kind has its own table and its own index. As with animals, vacant entities are reused.

use std::marker::PhantomData;

use bevy::{
    ecs::{component::Mutable, system::SystemParam},
    prelude::*,
};

use super::index::{Entry, Index};
use crate::{
    ensure,
    sim::{Ids, OrganismId, counted, prefetch, slice},
};

/// A vacant entity holds the default value.
pub trait Thing: Component<Mutability = Mutable> + Copy + Default {
    /// The size of a cell of its index, which suits how dense it usually is.
    const CELL: Vec2 = Vec2::new(256.0, 256.0);

    /// What a search can tell it apart by.
    fn tag(&self) -> u32 {
        0
    }
}

/// Which `T` an entity is, and where.
#[derive(Component, Clone, Copy)]
pub struct Spot<T: Thing> {
    pub id: OrganismId,
    pub at: Vec2,
    pub taken: bool,
    kind: PhantomData<T>,
}

impl<T: Thing> Spot<T> {
    pub fn new(id: OrganismId, at: Vec2) -> Self {
        Self { id, at, taken: true, kind: PhantomData }
    }
}

/// Where each `T` is, and which of their entities are free.
#[derive(Resource)]
pub struct Register<T: Thing> {
    pub index: Index,
    vacant: Vec<u32>,
    kind: PhantomData<T>,
}

impl<T: Thing> Register<T> {
    pub fn new(field: Vec2) -> Self {
        Self { index: Index::new(field, T::CELL), vacant: Vec::new(), kind: PhantomData }
    }
}

/// Every `T`, to read.
#[derive(Clone, Copy)]
pub struct Stock<'w, T: Thing> {
    pub spots: &'w [Spot<T>],
    pub items: &'w [T],
    pub index: &'w Index,
}

impl<'w, T: Thing> Stock<'w, T> {
    pub fn of(world: &'w World) -> Self {
        let (spots, items) = columns(world);
        Self { spots, items, index: &world.resource::<Register<T>>().index }
    }

    #[inline(always)]
    pub fn id(&self, row: u32) -> OrganismId {
        self.spots[row as usize].id
    }

    #[inline]
    pub fn prefetch(&self, row: usize) {
        prefetch(self.spots, row);
        prefetch(self.items, row);
    }

    /// The rows that are not vacant.
    pub fn rows(self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(move |&row| self.spots[row].taken)
    }

    pub fn within(self, area: Rect) -> impl Iterator<Item = (&'w Spot<T>, &'w T)> {
        self.index.within(area).map(move |entry| (&self.spots[entry.row as usize], &self.items[entry.row as usize]))
    }

    /// Checks that the index holds each of them, and nothing else.
    pub fn audit(self) -> Result<(), String> {
        ensure!(self.rows().count() == self.index.count(), "{} are miscounted", ShortName::of::<T>());
        for row in self.rows() {
            let entry = Entry { at: self.spots[row].at, row: row as u32, tag: self.items[row].tag() };
            let mut there = self.index.within(Rect { min: entry.at, max: entry.at });
            ensure!(there.any(|found| found == entry), "the index has lost what is at {}", entry.at);
        }
        Ok(())
    }
}

/// What a system asks for in order to work on every `T`.
#[derive(SystemParam)]
pub struct Things<'w, 's, T: Thing> {
    query: Query<'w, 's, (&'static mut Spot<T>, &'static mut T)>,
    register: ResMut<'w, Register<T>>,
    commands: Commands<'w, 's>,
}

impl<T: Thing> Things<'_, '_, T> {
    pub fn stock(&self) -> Stock<'_, T> {
        let (spots, items) = self.query.contiguous_iter().ok().and_then(|mut tables| tables.next()).unwrap_or_default();
        Stock { spots, items, index: &self.register.index }
    }

    pub fn index(&self) -> &Index {
        &self.register.index
    }

    pub fn columns(&mut self) -> (&mut [Spot<T>], &mut [T]) {
        let columns = self.query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
        columns.map(|(spots, items)| (slice(spots), slice(items))).unwrap_or_default()
    }

    /// Adds one. The index has it at once, and the next system sees its entity.
    pub fn add(&mut self, at: Vec2, item: T, ids: &mut Ids) {
        let spot = Spot::new(ids.issue(), at);
        let row = match self.register.vacant.pop() {
            Some(row) => {
                let (spots, items) = self.columns();
                (spots[row as usize], items[row as usize]) = (spot, item);
                row
            }
            None => {
                self.commands.spawn((spot, item));
                self.register.index.count() as u32
            }
        };
        self.register.index.insert(Entry { at, row, tag: item.tag() });
    }

    /// Takes one out of the world, unless it has gone already.
    pub fn remove(&mut self, row: usize) -> Option<(Vec2, T)> {
        let (spots, items) = self.columns();
        let (at, item) =
            std::mem::take(&mut spots[row].taken).then(|| (spots[row].at, std::mem::take(&mut items[row])))?;
        self.register.index.remove(at, row as u32);
        self.register.vacant.push(row as u32);
        Some((at, item))
    }

    /// Shows `ends` each of them, vacant or not, and takes out and gives those that it says end, oldest first.
    pub fn age(&mut self, mut ends: impl FnMut(&mut T) -> bool) -> Vec<(Vec2, T)> {
        let (spots, items) = self.columns();
        let ended = items.iter_mut().enumerate().filter_map(|(row, item)| ends(item).then_some(row));
        let mut rows: Vec<_> = ended.collect();
        rows.sort_unstable_by_key(|&row| spots[row].id);
        rows.into_iter().filter_map(|row| self.remove(row)).collect()
    }
}

/// Puts these, each with its id and place, into a world that has no `T` yet.
pub fn restore<T: Thing>(world: &mut World, things: impl Iterator<Item = ((OrganismId, Vec2), T)> + Clone) {
    let count = things.clone().count();
    world.spawn_batch(counted(count, things).map(|((id, at), item)| (Spot::<T>::new(id, at), item)));
    world.resource_scope(|world, mut register: Mut<Register<T>>| {
        let (spots, items) = columns::<T>(world);
        register.index.fill(count, |row| Entry { at: spots[row].at, row: row as u32, tag: items[row].tag() });
    });
}

/// Spawns vacant entities in a world that has no `T` yet: all at once, which is much quicker than one by one.
pub fn make_room<T: Thing>(world: &mut World, count: u32) {
    world
        .spawn_batch((0..count).map(|_| (Spot::<T> { taken: false, ..Spot::new(default(), default()) }, T::default())));
    world.resource_mut::<Register<T>>().vacant.extend((0..count).rev());
}

fn columns<T: Thing>(world: &World) -> (&[Spot<T>], &[T]) {
    let query = world.try_query::<(&Spot<T>, &T)>();
    query.and_then(|mut query| query.contiguous_iter(world).ok()?.next()).unwrap_or_default()
}
