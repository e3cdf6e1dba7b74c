//! Asking for memory ahead of its use. In a large world, waiting for it would otherwise take most of a tick.

use branches::{prefetch_read_data, prefetch_write_data};

const CACHE_LINE: usize = 64;
/// How many items ahead of its use the memory of one is asked for.
pub(super) const LEAD: usize = 6;

/// The memory that some work will touch. A type says where its data lies, and a driver decides when to ask for it.
pub trait Footprint {
    /// Starts bringing it into the cache.
    fn fetch(self);
}

/// Some items of a list. It borrows nothing, and any indexes will do, since they are never read through it.
pub struct Span<T> {
    first: *const T,
    count: usize,
}

impl<T> Span<T> {
    /// So many items from an index on.
    #[inline(always)]
    pub fn of(items: &[T], index: usize, count: usize) -> Self {
        Self { first: items.as_ptr().wrapping_add(index), count }
    }

    #[inline(always)]
    fn lines(self) -> impl Iterator<Item = *const u8> {
        let lines = (self.count * size_of::<T>()).div_ceil(CACHE_LINE);
        (0..lines).map(move |line| self.first.cast::<u8>().wrapping_add(line * CACHE_LINE))
    }

    /// The same, wanted only after other work: it goes to the second cache, and leaves the first as it is.
    #[inline(always)]
    pub fn for_later(self) -> impl Footprint {
        Lazily(move || self.lines().for_each(prefetch_read_data::<u8, 1>))
    }

    /// The same, to be written: it is taken over from other cores.
    #[inline(always)]
    pub fn to_write(self) -> impl Footprint {
        Lazily(move || self.lines().for_each(prefetch_write_data::<u8, 0>))
    }
}

impl<T> Footprint for Span<T> {
    #[inline(always)]
    fn fetch(self) {
        self.lines().for_each(prefetch_read_data::<u8, 0>);
    }
}

struct Lazily<F>(F);

impl<F: FnOnce()> Footprint for Lazily<F> {
    #[inline(always)]
    fn fetch(self) {
        self.0();
    }
}

impl<F: Footprint> Footprint for Option<F> {
    #[inline(always)]
    fn fetch(self) {
        if let Some(footprint) = self {
            footprint.fetch();
        }
    }
}

impl<F: Footprint, const N: usize> Footprint for [F; N] {
    #[inline(always)]
    fn fetch(self) {
        self.into_iter().for_each(F::fetch);
    }
}

impl Footprint for () {
    fn fetch(self) {}
}

impl<A: Footprint, B: Footprint> Footprint for (A, B) {
    #[inline(always)]
    fn fetch(self) {
        self.0.fetch();
        self.1.fetch();
    }
}

/// Does something to each item in order, having asked early for what `touches` says that it will need.
///
/// `data` is lent to the two in turn, so that one can look at what the other changes.
#[inline(always)]
pub fn ahead<T, D: ?Sized, F: Footprint>(
    items: &[T],
    data: &mut D,
    touches: impl Fn(&D, &T) -> F,
    mut act: impl FnMut(&mut D, &T),
) {
    for (number, item) in items.iter().enumerate() {
        items.get(number + LEAD).map(|later| touches(data, later)).fetch();
        act(data, item);
    }
}
