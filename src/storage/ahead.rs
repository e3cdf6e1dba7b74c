//! Asking for memory ahead of its use. In a large world, waiting for it would otherwise take most of a tick.

use branches::{prefetch_read_data, prefetch_write_data};

const CACHE_LINE: usize = 64;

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

/// Puts off some work, and asks now for what it `touches`.
#[inline(always)]
pub fn put_off<T>(list: &mut Vec<T>, item: T, touches: impl Footprint) {
    touches.fetch();
    list.push(item);
}

/// A short list, having asked for what each item `touches`.
#[inline(always)]
pub fn touching<T, F: Footprint>(list: &[T], touches: impl Fn(&T) -> F) -> &[T] {
    list.iter().for_each(|item| touches(item).fetch());
    list
}

/// Does something to the items of one `list` of each owner in turn, having asked early for what each `touches`.
///
/// `data` is lent to the two in turn, so that one can look at what the other changes.
#[inline(always)]
pub fn ahead_by_lists<O, T, D: ?Sized, F: Footprint>(
    owners: &[O],
    list: impl Fn(&O) -> &[T],
    data: &mut D,
    touches: impl Fn(&D, &T) -> F,
    mut act: impl FnMut(&mut D, &T),
) {
    for (number, owner) in owners.iter().enumerate() {
        if let [_, next, after, ..] = &owners[number..] {
            Span::of(list(after), 0, list(after).len()).fetch();
            touching(list(next), |item| touches(data, item));
        }
        list(owner).iter().for_each(|item| act(data, item));
    }
}
