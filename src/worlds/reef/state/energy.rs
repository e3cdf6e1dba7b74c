//! Energy, in whole ten-thousandths, so that sums are exact in any order.

use std::ops::{Add, AddAssign};

use super::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Energy(pub u32);

impl Energy {
    pub const NONE: Self = Self(0);
    /// More than a store, a stomach, a body or a plot can come to hold, and little enough to add up safely.
    pub const MOST: Self = Self(500_000_000);
    pub const PARTS: u32 = 10_000;

    /// The nearest to an amount, from none to [`Self::MOST`].
    #[inline(always)]
    pub fn of(amount: f32) -> Self {
        Self(((amount * Self::PARTS as f32 + 0.5) as i32).clamp(0, Self::MOST.0 as i32) as u32)
    }

    #[inline(always)]
    pub fn amount(self) -> f32 {
        self.0 as i32 as f32 * (1.0 / Self::PARTS as f32)
    }

    /// A share of it, from 0 to 1.
    #[inline(always)]
    pub fn share(self, share: f32) -> Self {
        Self::of(self.amount() * share).min(self)
    }

    /// What it lacks of `full`.
    #[inline(always)]
    pub fn short_of(self, full: Self) -> Self {
        Self(full.0.saturating_sub(self.0))
    }

    /// Removes and returns `wanted`, or all that there is.
    #[inline(always)]
    pub fn take(&mut self, wanted: Self) -> Self {
        let taken = wanted.min(*self);
        self.0 -= taken.0;
        taken
    }

    /// Adds as much as fits below [`Self::MOST`], and returns the rest.
    #[inline(always)]
    pub fn fill(&mut self, mut offered: Self) -> Self {
        *self += offered.take(self.short_of(Self::MOST));
        offered
    }
}

impl Add for Energy {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Energy {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Running totals are wider.
impl AddAssign<Energy> for u64 {
    #[inline(always)]
    fn add_assign(&mut self, energy: Energy) {
        *self += Self::from(energy.0);
    }
}
