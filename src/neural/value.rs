//! The whole numbers in which networks think. They are quick, and the same on every processor.

use super::{Lanes, lanes};

/// What an input or a neuron gives, from -[`ONE`] to [`ONE`].
pub type Value = i16;

/// The value that stands for 1.
pub const ONE: Value = 1 << 14;
/// Half of [`ONE`].
pub const HALF: Value = ONE / 2;

/// The value nearest to a real number.
pub fn value(real: f64) -> Value {
    libm::round(real * f64::from(ONE)) as Value
}

/// The real number that a value stands for.
pub fn real(value: Value) -> f32 {
    f32::from(value) / f32::from(ONE)
}

/// Divides by a number that is known beforehand, to give a [`Value`].
#[derive(Clone, Copy, Debug)]
pub struct Divisor(i64);

impl Divisor {
    /// The share of nothing is 0.
    pub fn of(whole: impl Into<f64>) -> Self {
        let whole = whole.into();
        Self(if whole < 0.5 { 0 } else { (f64::from(ONE) * (1u64 << 32) as f64 / whole) as i64 })
    }

    /// `part` over the whole.
    #[inline(always)]
    pub fn share(self, part: i32) -> Value {
        ((i64::from(part) * self.0 + (1 << 31)) >> 32) as Value
    }
}

/// The nearest whole number. The addition leaves that in the low bits, which is much quicker than a cast.
#[inline(always)]
pub fn rounded(number: f32) -> Value {
    (number + 1.5 * (1 << 23) as f32).to_bits() as Value
}

/// Lambert's fraction, in exact arithmetic. It is within 0.0002 of `tanh`, and never quite 1.
#[inline(always)]
pub fn tanh(input: f32) -> Value {
    let input = input.clamp(-4.8, 4.8);
    let square = input * input;
    let above = 135_135.0 + square * (17_325.0 + square * (378.0 + square));
    let below = 135_135.0 + square * (62_370.0 + square * (3150.0 + square * 28.0));
    rounded(input * f32::from(ONE) * above / below)
}

/// An output's value from -1 to 1, as a setting from 0 to 1.
#[inline(always)]
pub fn setting(value: Value) -> Value {
    HALF + (value >> 1)
}

/// A function of a setting, as a table.
pub struct LookupTable([i16; Self::STEPS as usize + 1]);

impl LookupTable {
    const STEPS: Value = 1024;

    /// The table of a function from 0 to 1.
    pub fn of(function: impl Fn(f64) -> i16) -> Self {
        Self(std::array::from_fn(|step| function(step as f64 / f64::from(Self::STEPS))))
    }

    /// What it gives in each lane.
    #[inline(always)]
    pub fn at(&self, settings: &Lanes<Value>) -> Lanes<i16> {
        const STEP: u16 = (ONE / LookupTable::STEPS) as u16;
        lanes(|lane| self.0[usize::from((settings[lane] as u16 + STEP / 2) / STEP).min(Self::STEPS as usize)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fraction_is_near_tanh_everywhere() {
        for input in (-20_000..20_000).map(|step| f64::from(step) / 1000.0) {
            assert!((f64::from(real(tanh(input as f32))) - input.tanh()).abs() < 2e-4, "{input}");
            assert!(tanh(input as f32).abs() < ONE);
        }
    }
}
