//! The whole numbers in which brains think. They are quick, and the same on every processor.

use std::sync::LazyLock;

use rand::RngExt;
use wide::{f32x8, i16x8};

use crate::sim::Dice;

/// What a sensor or a neuron gives, from -[`ONE`] to [`ONE`].
pub type Value = i16;

pub const ONE: Value = 1 << 14;
pub const HALF: Value = ONE / 2;

/// The creatures that think side by side, each in one lane of a vector.
pub const LANES: usize = 8;

pub fn value(real: f64) -> Value {
    libm::round(real * f64::from(ONE)) as Value
}

pub fn real(value: Value) -> f32 {
    f32::from(value) / f32::from(ONE)
}

/// A value from 0 up to [`ONE`].
#[inline]
pub fn random(dice: &mut Dice) -> Value {
    (dice.random::<u32>() % ONE as u32) as Value
}

/// Divides by a number that is known beforehand, to give a [`Value`].
#[derive(Clone, Copy, Debug)]
pub struct Share(i64);

impl Share {
    /// The share of nothing is 0.
    pub fn of(whole: impl Into<f64>) -> Self {
        let whole = whole.into();
        Self(if whole < 0.5 { 0 } else { (f64::from(ONE) * (1u64 << 32) as f64 / whole) as i64 })
    }

    #[inline]
    pub fn taken_by(self, part: i32) -> Value {
        ((i64::from(part) * self.0 + (1 << 31)) >> 32) as Value
    }
}

const STEPS_IN_ONE: f32 = 512.0;
/// Past 5, `tanh` is within a ten-thousandth of 1.
const HIGHEST: f32 = 5.0 * STEPS_IN_ONE;
/// A power of two, so that an index needs no test of its bounds.
const LEVELS: usize = (2 * HIGHEST as usize + 1).next_power_of_two();

/// A function of the summed input of a neuron or an action, as a table.
pub struct Curve(Box<[i16; LEVELS]>);

impl Curve {
    /// The curve that applies `function` to the `tanh` of the input.
    pub fn after_tanh(function: impl Fn(f64) -> i16) -> Self {
        let tanh = |level| libm::tanh(f64::from((level as f32 - HIGHEST) / STEPS_IN_ONE));
        Self(Box::new(std::array::from_fn(|level| function(tanh(level)))))
    }

    #[inline(always)]
    pub fn each(&self, inputs: f32x8) -> [i16; LANES] {
        let levels = (inputs * STEPS_IN_ONE + (HIGHEST + 0.5)).fast_max(f32x8::ZERO).fast_min((2.0 * HIGHEST).into());
        let levels = levels.fast_trunc_int().to_array();
        std::array::from_fn(|lane| self.0[levels[lane] as usize % LEVELS])
    }

    #[inline(always)]
    pub fn at(&self, inputs: f32x8) -> i16x8 {
        i16x8::from_array(self.each(inputs))
    }
}

pub static TANH: LazyLock<Curve> = LazyLock::new(|| Curve::after_tanh(value));
