//! Drivers for lists of work whose memory is scattered, which ask for it a whole list ahead.

use super::{Footprint, Span};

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

/// Like [`super::ahead`], for the items of one `list` of each owner in turn.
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
