//! The whole numbers in which brains think. They are quick, and the same on every processor.

use std::sync::LazyLock;

/// What a sensor or a neuron gives, from -[`ONE`] to [`ONE`].
pub type Value = i16;

pub const ONE: Value = 1 << 14;
pub const HALF: Value = ONE / 2;

/// A sum of [`Value`]s times the weights of genes.
pub type Sum = i64;

pub fn value(real: f64) -> Value {
    libm::round(real * f64::from(ONE)) as Value
}

pub fn real(value: Value) -> f32 {
    f32::from(value) / f32::from(ONE)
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

const STEPS_IN_ONE: i64 = 512;
/// Past 5, `tanh` is within a ten-thousandth of 1.
const HIGHEST: i64 = 5 * STEPS_IN_ONE;
const LEVELS: usize = 2 * HIGHEST as usize + 1;

/// The summed input of a neuron or an action, as an index into a [`Curve`].
#[derive(Clone, Copy)]
pub struct Level(usize);

/// Turns a [`Sum`] into a [`Level`], for one strength of the strongest synapse.
#[derive(Clone, Copy)]
pub struct Gain(i64);

impl Gain {
    pub fn new(max_weight: f32) -> Self {
        // The strongest gene times `ONE` is 2²⁹, and `level` divides by 2³².
        Self((max_weight * (8 * STEPS_IN_ONE) as f32) as i64)
    }

    #[inline]
    pub fn level(self, sum: Sum) -> Level {
        Level((((sum * self.0 + (1 << 31)) >> 32) + HIGHEST).clamp(0, 2 * HIGHEST) as usize)
    }
}

/// A function of a [`Level`], as a table.
pub struct Curve(Box<[i16; LEVELS]>);

impl Curve {
    /// The curve that applies `function` to the `tanh` of each level.
    pub fn after_tanh(function: impl Fn(f64) -> i16) -> Self {
        let tanh = |index| libm::tanh((index as i64 - HIGHEST) as f64 / STEPS_IN_ONE as f64);
        Self(Box::new(std::array::from_fn(|index| function(tanh(index)))))
    }

    #[inline]
    pub fn at(&self, level: Level) -> i16 {
        self.0[level.0]
    }
}

pub static TANH: LazyLock<Curve> = LazyLock::new(|| Curve::after_tanh(value));
