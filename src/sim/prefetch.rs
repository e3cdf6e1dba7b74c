//! Asking for memory ahead of its use. In a large world, waiting for it would otherwise take most of a tick.

const CACHE_LINE: usize = 64;

/// Starts bringing the item at an index into the cache. Any index will do.
#[inline(always)]
pub fn prefetch<T>(items: &[T], index: usize) {
    branches::prefetch_read_data::<T, 0>(items.as_ptr().wrapping_add(index));
}

/// Starts bringing `count` items from an index on into the cache. Any index will do.
#[inline(always)]
pub fn prefetch_run<T>(items: &[T], index: usize, count: usize) {
    let first = items.as_ptr().wrapping_add(index).cast::<u8>();
    for line in 0..(count * size_of::<T>()).div_ceil(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(first.wrapping_add(line * CACHE_LINE));
    }
}
