//! Sets of up to 64 rows.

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
