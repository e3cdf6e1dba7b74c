//! The entities of one kind, as one table whose columns are slices.

use bevy::{
    ecs::{
        change_detection::ContiguousMut,
        query::{ArchetypeFilter, ContiguousQueryData, QueryData},
        system::SystemParam,
    },
    prelude::*,
};
use rayon::prelude::*;

use super::{Dense, Row, Seating};

/// Declares a kind of entity that is kept in a [`Pool`]: its bundle, then its columns to read and to write.
///
/// ```
/// use bevy::prelude::*;
/// use biotope::{basics::OrganismId, storage::FreeList};
///
/// #[derive(Component, Clone, Default)]
/// pub struct Energy(u32);
///
/// biotope::pool! {
///     /// A fish.
///     pub struct Fish, FishColumns, FishColumnsMut in FreeList {
///         id, ids: OrganismId,
///         energy, energies: Energy,
///     }
/// }
/// ```
///
/// Where two pools have a component in common, `in FreeList where Without<Fin>` lets one system ask for both.
#[macro_export]
macro_rules! pool {
    (
        $(#[$meta:meta])*
        $vis:vis struct $name:ident $(<$T:ident: $bound:path>)?, $read:ident, $write:ident in $seating:ident $(where $filter:ty)? {
            $($field:ident, $column:ident: $component:ty),+ $(,)?
        }
    ) => {
        $(#[$meta])*
        #[derive(::bevy::ecs::bundle::Bundle, Clone)]
        $vis struct $name $(<$T: $bound>)? {
            $(pub $field: $component,)+
        }

        /// The pool's columns, to read. They include any vacant rows.
        #[derive(Clone, Copy)]
        #[allow(dead_code, reason = "some columns are only for the rules")]
        $vis struct $read<'w $(, $T: $bound)?> {
            $(pub $column: &'w [$component],)+
        }

        /// The pool's columns, to write. They include any vacant rows.
        $vis struct $write<'w $(, $T: $bound)?> {
            $(pub $column: &'w mut [$component],)+
        }

        $crate::pool!(@holds [$($T: $bound)?] $name $(<$T>)?: $($component),+);

        impl<'w $(, $T: $bound)?> $read<'w $(, $T)?> {
            /// Those of a world.
            pub fn of(world: &'w ::bevy::ecs::world::World) -> Self {
                let mut query = world.try_query_filtered::<($(&$component,)+), ($($filter,)? (),)>();
                let ($($column,)+) = query.as_mut().and_then(|query| $crate::storage::for_macros::only(query.contiguous_iter(world))).unwrap_or_default();
                Self { $($column,)+ }
            }

            /// Where all of a row's data lies.
            #[inline(always)]
            #[allow(dead_code, reason = "not every pool is visited out of order")]
            pub fn footprint(&self, row: $crate::storage::Row<$name $(<$T>)?>) -> impl $crate::storage::Footprint + use<$($T)?> {
                let all = ();
                $(let all = (all, $crate::storage::Span::of(self.$column, row.index(), 1));)+
                all
            }
        }

        #[allow(dead_code, reason = "not every pool needs each")]
        impl<'w $(, $T: $bound)?> $write<'w $(, $T)?> {
            /// The same columns, to read.
            #[inline]
            pub fn read(&self) -> $read<'_ $(, $T)?> {
                $read { $($column: self.$column,)+ }
            }
        }

        impl $(<$T: $bound>)? $crate::storage::Pooled for $name $(<$T>)? {
            type Seating = $seating<Self>;
            type Data = ($(&'static mut $component,)+);
            type Filter = ($($filter,)? (),);
            type Columns<'w> = $read<'w $(, $T)?>;
            type ColumnsMut<'w> = $write<'w $(, $T)?>;

            #[inline]
            fn columns<'a>(query: &'a ::bevy::ecs::system::Query<Self::Data, Self::Filter>) -> Self::Columns<'a> {
                let ($($column,)+) = $crate::storage::for_macros::only(query.contiguous_iter()).unwrap_or_default();
                $read { $($column,)+ }
            }

            #[inline]
            fn columns_mut<'a>(query: &'a mut ::bevy::ecs::system::Query<Self::Data, Self::Filter>) -> Self::ColumnsMut<'a> {
                match $crate::storage::for_macros::only(query.contiguous_iter_mut()) {
                    Some(($($column,)+)) => $write { $($column: $crate::storage::for_macros::slice($column),)+ },
                    None => $write { $($column: &mut [],)+ },
                }
            }

            #[inline]
            fn rows(columns: &Self::ColumnsMut<'_>) -> usize {
                [$(columns.$column.len()),+][0]
            }

            #[inline]
            fn put(self, columns: &mut Self::ColumnsMut<'_>, row: $crate::storage::Row<Self>) {
                $(columns.$column[row] = self.$field;)+
            }

            #[inline]
            fn swap(columns: &mut Self::ColumnsMut<'_>, a: $crate::storage::Row<Self>, b: $crate::storage::Row<Self>) {
                $(columns.$column.swap(a.index(), b.index());)+
            }

            #[inline]
            fn split_at<'a>(columns: Self::ColumnsMut<'a>, rows: usize) -> [Self::ColumnsMut<'a>; 2] {
                $(let $column = columns.$column.split_at_mut(rows);)+
                [$write { $($column: $column.0,)+ }, $write { $($column: $column.1,)+ }]
            }

            #[inline]
            fn fetch(columns: &Self::ColumnsMut<'_>, row: $crate::storage::Row<Self>) {
                $crate::storage::Footprint::fetch(columns.read().footprint(row));
            }

            fn rearrange(columns: &mut Self::ColumnsMut<'_>, sources: &[$crate::storage::Row<Self>]) {
                $($crate::storage::for_macros::permute(columns.$column, sources);)+
            }
        }
    };
    (@holds $generics:tt $name:ty: $($component:ty),+) => {
        $($crate::pool!(@holds_one $generics $name, $component);)+
    };
    (@holds_one [$($generics:tt)*] $name:ty, $component:ty) => {
        impl<$($generics)*> $crate::storage::Holds<$component> for $name {}
    };
}

/// A bundle of components whose entities are kept in a [`Pool`]. [`crate::pool`] implements it.
pub trait Pooled: Bundle<Effect: bevy::ecs::bundle::NoBundleEffect> + Clone {
    /// How its rows are handed out.
    type Seating: Seating<Self>;
    /// What a query for its table asks for.
    type Data: QueryData + ContiguousQueryData + 'static;
    /// What tells its table from another pool's.
    type Filter: ArchetypeFilter + 'static;
    /// Its columns, to read.
    type Columns<'w>: Copy + Send + Sync;
    /// Its columns, to write.
    type ColumnsMut<'w>: Send;

    /// The columns of the table.
    fn columns<'a>(query: &'a Query<Self::Data, Self::Filter>) -> Self::Columns<'a>;
    /// The same, to write, without change detection.
    fn columns_mut<'a>(query: &'a mut Query<Self::Data, Self::Filter>) -> Self::ColumnsMut<'a>;
    /// The number of rows, vacant or not.
    fn rows(columns: &Self::ColumnsMut<'_>) -> usize;
    /// Writes it over a row.
    fn put(self, columns: &mut Self::ColumnsMut<'_>, row: Row<Self>);
    /// Swaps two rows.
    fn swap(columns: &mut Self::ColumnsMut<'_>, a: Row<Self>, b: Row<Self>);
    /// The first so many rows, and the rest.
    fn split_at<'a>(columns: Self::ColumnsMut<'a>, rows: usize) -> [Self::ColumnsMut<'a>; 2];
    /// Starts bringing a row into the cache.
    fn fetch(columns: &Self::ColumnsMut<'_>, row: Row<Self>);
    /// Moves what is in row `sources[n]` to row `n`. They have to be the first so many rows, each once.
    fn rearrange(columns: &mut Self::ColumnsMut<'_>, sources: &[Row<Self>]);
}

/// What a system asks for in order to work on every `B`.
#[derive(SystemParam)]
pub struct Pool<'w, 's, B: Pooled> {
    query: Query<'w, 's, <B as Pooled>::Data, <B as Pooled>::Filter>,
    /// Which rows are taken.
    pub seating: ResMut<'w, <B as Pooled>::Seating>,
    commands: Commands<'w, 's>,
}

impl<B: Pooled> Pool<'_, '_, B> {
    /// The columns, to read.
    #[inline]
    pub fn read(&self) -> B::Columns<'_> {
        B::columns(&self.query)
    }

    /// The columns, to write.
    #[inline]
    pub fn write(&mut self) -> B::ColumnsMut<'_> {
        B::columns_mut(&mut self.query)
    }

    /// Adds one. If no entity was vacant, its row is there from the next system on.
    #[inline]
    pub fn add(&mut self, new: B) -> Row<B> {
        self.open().add(new)
    }

    /// The pool with its columns at hand, for a rule that adds and removes as it goes.
    #[inline]
    pub fn open(&mut self) -> OpenPool<'_, B> {
        OpenPool {
            columns: B::columns_mut(&mut self.query),
            seating: &mut self.seating,
            commands: self.commands.reborrow(),
        }
    }
}

/// A [`Pool`] whose table has been looked up. It dereferences to its columns.
#[derive(Deref, DerefMut)]
pub struct OpenPool<'a, B: Pooled> {
    /// The columns.
    #[deref]
    pub columns: B::ColumnsMut<'a>,
    /// Which rows are taken.
    pub seating: &'a mut B::Seating,
    commands: Commands<'a, 'a>,
}

impl<B: Pooled> OpenPool<'_, B> {
    /// See [`Pool::add`].
    #[inline]
    pub fn add(&mut self, new: B) -> Row<B> {
        let row = self.seating.take();
        self.put(row, new);
        row
    }

    /// Puts one in the row that has just been taken for it.
    #[inline]
    pub fn put(&mut self, row: Row<B>, new: B) {
        if row.index() < B::rows(&self.columns) {
            new.put(&mut self.columns, row);
        } else {
            self.commands.spawn(new);
        }
    }
}

impl<B: Pooled<Seating = Dense<B>>> OpenPool<'_, B> {
    /// Takes one out, and gives its row to the last.
    #[inline]
    pub fn remove(&mut self, row: Row<B>) {
        self.seating.taken -= 1;
        B::swap(&mut self.columns, row, Row::new(self.seating.taken));
    }
}

/// Adds so many vacant entities, each a copy of `blank`: all at once, which is much quicker than one by one.
pub fn reserve<B: Pooled>(world: &mut World, count: usize, blank: B) {
    world.spawn_batch(std::iter::repeat_n(blank, count));
    world.resource_mut::<B::Seating>().extend(count);
}

/// The first `count` of at least so many items. With its length known, a list or a table of them is made at its size.
pub fn counted<T>(count: usize, mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    (0..count).map(move |_| items.next().expect("they were counted"))
}

/// The one table of a query, unless it has no entity yet.
#[inline]
pub fn only<T>(tables: Result<impl Iterator<Item = T>, impl std::fmt::Debug>) -> Option<T> {
    let mut tables = tables.expect("a pool's components are stored in tables");
    let first = tables.next();
    assert!(tables.next().is_none(), "the entities of a pool are in two tables");
    first
}

/// A column, without change detection.
#[inline]
pub fn slice<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
    ContiguousMut::bypass_change_detection_split(column).0
}

/// Moves what is in row `sources[n]` of a column to row `n`.
pub fn permute<B, T: Clone + Send + Sync>(column: &mut [T], sources: &[Row<B>]) {
    // Copying is quicker for plain data. Cloning what owns memory would allocate, or count references.
    if std::mem::needs_drop::<T>() {
        return permute_by_swaps(column, sources.to_vec());
    }
    let moved: Vec<T> = sources.par_iter().with_min_len(4096).map(|row| column[row.index()].clone()).collect();
    column.iter_mut().zip(moved).for_each(|(place, item)| *place = item);
}

fn permute_by_swaps<B, T>(column: &mut [T], mut sources: Vec<Row<B>>) {
    for start in 0..sources.len() {
        let mut row = start;
        while let source = std::mem::replace(&mut sources[row], Row::new(row)).index()
            && source != start
        {
            column.swap(row, source);
            row = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        basics::OrganismId,
        storage::{FreeList, with_access},
    };

    #[derive(Component, Clone, Debug, Default, PartialEq)]
    struct Fin(u8);

    #[derive(Component, Clone, Default)]
    struct Shell;

    crate::pool! {
        struct Fish, FishColumns, FishColumnsMut in FreeList { id, ids: OrganismId, fin, fins: Fin }
    }

    crate::pool! {
        struct Snail, SnailColumns, SnailColumnsMut in Dense where Without<Fin> { id, ids: OrganismId, shell, shells: Shell }
    }

    fn fish(id: u8) -> Fish {
        Fish { id: OrganismId(id.into()), fin: Fin(id) }
    }

    fn pond() -> World {
        let mut world = World::new();
        world.init_resource::<FreeList<Fish>>();
        world.init_resource::<Dense<Snail>>();
        with_access::<(Pool<Fish>, Pool<Snail>)>(&mut world, |(mut fishes, mut snails)| {
            for id in 0..3 {
                fishes.add(fish(id));
                snails.add(Snail { id: OrganismId(10 + u64::from(id)), shell: Shell });
            }
        });
        world
    }

    #[test]
    fn a_row_that_is_released_is_reused_before_the_table_grows() {
        let mut world = pond();
        with_access::<Pool<Fish>>(&mut world, |mut fishes| {
            fishes.seating.release(Row::new(1));
            assert_eq!([7, 8].map(|id| fishes.add(fish(id)).index()), [1, 3]);
        });
        assert_eq!(FishColumns::of(&world).fins, [0, 7, 2, 8].map(Fin));
    }

    #[test]
    fn the_last_of_a_dense_pool_takes_over_the_row_of_one_that_is_removed() {
        let mut world = pond();
        with_access::<Pool<Snail>>(&mut world, |mut snails| snails.open().remove(Row::new(0)));
        assert_eq!(SnailColumns::of(&world).ids[..world.resource::<Dense<Snail>>().taken], [12, 11].map(OrganismId));
    }

    #[test]
    #[should_panic = "two tables"]
    fn a_second_table_is_an_error() {
        let mut world = pond();
        world.spawn((fish(9), Shell));
        FishColumns::of(&world);
    }
}
