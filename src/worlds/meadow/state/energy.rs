//! Energy, in whole thousandths, so that sums are exact in any order.

use std::ops::{Add, AddAssign};

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Energy(pub u32);

impl Energy {
    pub const NONE: Self = Self(0);
    /// More than anything can come to hold, and little enough to add up safely.
    pub const MOST: Self = Self(100_000_000);
    pub const PARTS: u32 = 1000;

    pub fn of(amount: f32) -> Self {
        Self((amount * Self::PARTS as f32 + 0.5) as u32)
    }

    pub fn amount(self) -> f32 {
        self.0 as f32 / Self::PARTS as f32
    }

    /// Removes and returns `wanted`, or all that there is.
    #[inline]
    pub fn take(&mut self, wanted: Self) -> Self {
        let taken = wanted.min(*self);
        self.0 -= taken.0;
        taken
    }
}

impl Add for Energy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Energy {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Running totals are wider.
impl AddAssign<Energy> for u64 {
    #[inline]
    fn add_assign(&mut self, energy: Energy) {
        *self += Self::from(energy.0);
    }
}
