//! A table of entities as slices, which is how rules work on it.

use bevy::ecs::change_detection::ContiguousMut;

/// Declares the components of one table, once, as three types: its columns to read, its columns to write, and the
/// data of the `Query` that the second comes from. A table with no entities gives empty columns.
#[macro_export]
macro_rules! columns {
    ($read:ident, $write:ident, $data:ident { $($column:ident: $component:ty),+ $(,)? }) => {
        /// The table's columns, to read.
        #[derive(Clone, Copy, Default)]
        #[allow(dead_code, reason = "some columns are only for the rules")]
        pub struct $read<'w> {
            $(pub $column: &'w [$component],)+
        }

        impl<'w> $read<'w> {
            pub fn of(world: &'w bevy::ecs::world::World) -> Self {
                let query = world.try_query::<($(&$component,)+)>();
                let table = query.and_then(|mut query| query.contiguous_iter(world).ok()?.next());
                table.map_or_else(Self::default, |($($column,)+)| Self { $($column,)+ })
            }
        }

        /// The table's columns, to write.
        #[derive(Default)]
        pub struct $write<'a> {
            $(pub $column: &'a mut [$component],)+
        }

        /// What a query asks for in order to write the table.
        pub type $data = ($(&'static mut $component,)+);

        impl<'a> $write<'a> {
            #[inline]
            #[allow(dead_code, reason = "not every world needs it")]
            pub fn read(&self) -> $read<'_> {
                $read { $($column: self.$column,)+ }
            }

            #[inline]
            pub fn of(query: &'a mut bevy::ecs::system::Query<$data, impl bevy::ecs::query::ArchetypeFilter>) -> Self {
                let table = query.contiguous_iter_mut().ok().and_then(|mut tables| tables.next());
                table.map_or_else(Self::default, |($($column,)+)| Self { $($column: $crate::sim::slice($column),)+ })
            }
        }
    };
}

/// A column, without change detection.
#[inline]
pub fn slice<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
    ContiguousMut::bypass_change_detection_split(column).0
}

/// The first `count` of at least so many items. With its length known, a list or a table of them is made at its size.
pub fn counted<T>(count: usize, mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    (0..count).map(move |_| items.next().expect("they were counted"))
}

/// The places of the set bits of a word, lowest first. Where membership is a matter of chance, going through these is
/// quicker than a branch for each place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bits(pub u64);

impl Bits {
    /// The places, of the first 64, of the items that pass a test.
    #[inline(always)]
    pub fn of<T>(items: &[T], test: impl Fn(&T) -> bool) -> Self {
        Self(items.iter().zip(0..u64::BITS).fold(0, |bits, (item, place)| bits | u64::from(test(item)) << place))
    }

    /// Whether a place, which is below 64, is among them.
    #[inline(always)]
    pub fn holds(self, place: usize) -> bool {
        self.0 >> place & 1 == 1
    }
}

impl Iterator for Bits {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let place = self.0.trailing_zeros() as usize;
            self.0 &= self.0 - 1;
            place
        })
    }
}
