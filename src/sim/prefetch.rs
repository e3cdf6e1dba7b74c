//! Asking for memory ahead of its use. In a large world, waiting for it would otherwise take most of a tick.
//!
//! Any index will do, even one past the end: nothing is read.

use branches::{prefetch_read_data, prefetch_write_data};

const CACHE_LINE: usize = 64;

#[inline(always)]
fn lines<T>(items: &[T], index: usize, count: usize) -> impl Iterator<Item = *const u8> {
    let first = items.as_ptr().wrapping_add(index).cast::<u8>();
    (0..(count * size_of::<T>()).div_ceil(CACHE_LINE)).map(move |line| first.wrapping_add(line * CACHE_LINE))
}

/// Starts bringing the item at an index into the cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    prefetch_read_data::<T, 0>(items.as_ptr().wrapping_add(index));
}

/// The same, for `count` items from an index on.
#[inline(always)]
pub fn prefetch_run<T>(items: &[T], index: usize, count: usize) {
    lines(items, index, count).for_each(prefetch_read_data::<u8, 0>);
}

/// The same, into the second cache, so that what is in use now stays in the first.
#[inline(always)]
pub fn prefetch_for_later<T>(items: &[T], index: usize, count: usize) {
    lines(items, index, count).for_each(prefetch_read_data::<u8, 1>);
}

/// Starts taking all of these over from other cores, to write to them.
#[inline(always)]
pub fn prefetch_to_write<T>(items: &[T]) {
    lines(items, 0, items.len()).for_each(prefetch_write_data::<u8, 0>);
}
