//! The actions, and how their summed inputs become an intent.

use std::sync::LazyLock;

use bevy::math::{I64Vec2, IVec2};
use rand::RngExt;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, EnumMessage, IntoStaticStr, VariantArray};

use super::{
    brain::{Urges, random_value},
    creature::{Body, Intent},
    grid::Heading,
    level::{self, Curve, Gain, HALF, ONE, Sum, TANH, Value},
    params::Params,
};
use crate::{params::Choice, sim::Dice};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    EnumCount,
    EnumMessage,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Action {
    /// Step forward, or if negative, back.
    MoveFr,
    /// Step to the right, or if negative, to the left.
    MoveLr,
    /// Step east, or if negative, west.
    MoveEw,
    /// Step north, or if negative, south.
    MoveNs,
    /// Step at random.
    MoveRn,
    /// Set the oscillator's period.
    SetOsc,
    /// Add pheromone here.
    EmitPheromone,
    /// Set the reach of the probes.
    SetProbe,
    /// Set how readily the other actions fire.
    SetResponsiveness,
    /// Step east.
    MoveEast,
    /// Step west.
    MoveWest,
    /// Step north.
    MoveNorth,
    /// Step south.
    MoveSouth,
    /// Step to the left.
    MoveLeft,
    /// Step to the right.
    MoveRight,
    /// Step back.
    MoveReverse,
    /// Kill the creature just ahead.
    Kill,
}

impl Action {
    /// The actions of the simple model.
    pub const SIMPLE: &[Self] = Self::VARIANTS.split_at(Self::EmitPheromone as usize + 1).0;

    #[inline]
    pub fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The way that it moves a creature with this heading, if it is a move at all.
    #[inline(always)]
    fn direction(self, heading: Heading, random: Heading) -> IVec2 {
        match self {
            Self::MoveFr => heading.step(),
            Self::MoveReverse => -heading.step(),
            Self::MoveLr | Self::MoveRight => heading.right().step(),
            Self::MoveLeft => -heading.right().step(),
            Self::MoveEw | Self::MoveEast => IVec2::X,
            Self::MoveWest => IVec2::NEG_X,
            Self::MoveNs | Self::MoveNorth => IVec2::Y,
            Self::MoveSouth => IVec2::NEG_Y,
            Self::MoveRn => random.step(),
            Self::SetOsc | Self::EmitPheromone | Self::SetProbe | Self::SetResponsiveness | Self::Kill => IVec2::ZERO,
        }
    }
}

/// How actions fire.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Firing {
    Separate,
    Summed,
}

impl Choice for Firing {}

/// An action's value from -1 to 1, as a setting from 0 to 1.
fn setting(value: f64) -> f64 {
    (value + 1.0) / 2.0
}

static PERIODS: LazyLock<Curve> =
    LazyLock::new(|| Curve::after_tanh(|value| 1 + (1.5 + libm::exp(7.0 * setting(value))) as i16));
static PROBES: LazyLock<Curve> = LazyLock::new(|| Curve::after_tanh(|value| (1.0 + 32.0 * setting(value)) as i16));

/// What the actions work out from the parameters beforehand.
pub struct Responses {
    pub gain: Gain,
    responsiveness: Curve,
    tanh: &'static Curve,
    periods: &'static Curve,
    probes: &'static Curve,
    can_kill: bool,
}

/// The product of two values.
#[inline]
fn times(a: Value, b: Value) -> Value {
    ((i32::from(a) * i32::from(b)) >> ONE.ilog2()) as Value
}

impl Responses {
    pub fn new(params: &Params) -> Self {
        let power = -2.0 * f64::from(params.response_curve);
        let curve = |set: f64| libm::pow(2.0 - set, power) - libm::pow(2.0, power) * (1.0 - set);
        Self {
            gain: Gain::new(params.max_weight),
            responsiveness: Curve::after_tanh(|value| level::value(curve(setting(value)))),
            tanh: &TANH,
            periods: &PERIODS,
            probes: &PROBES,
            can_kill: params.actions.contains(&Action::Kill),
        }
    }

    /// The `tanh` of a sum.
    #[inline]
    pub fn value(&self, sum: Sum) -> Value {
        self.tanh.at(self.gain.level(sum))
    }

    /// The simple model: each wired action fires with the chance of its absolute value, and the steps add up.
    #[inline]
    pub fn fire_separately(&self, urges: &Urges, wired: u32, body: &mut Body, dice: &mut Dice) {
        let responsiveness = match wired & Action::SetResponsiveness.bit() {
            0 => ONE,
            _ => HALF + self.value(urges[Action::SetResponsiveness as usize]) / 2,
        };
        let (mut waiting, mut fired, mut step) = (wired, 0, IVec2::ZERO);
        let random = Heading::numbered(dice.random());
        while waiting != 0 {
            let action = Action::VARIANTS[waiting.trailing_zeros() as usize];
            waiting &= waiting - 1;
            let value = self.value(urges[action as usize]);
            let fires = random_value(dice) < times(value.abs(), responsiveness);
            fired |= u32::from(fires) << action as u32;
            step += action.direction(body.heading, random) * i32::from(Value::from(fires) * value.signum());
        }
        let (fired, level) =
            (|action: Action| fired & action.bit() != 0, |action| self.gain.level(urges[action as usize]));
        if fired(Action::SetOsc) {
            body.period = self.periods.at(level(Action::SetOsc)) as u16;
        }
        if fired(Action::SetProbe) {
            body.probe = self.probes.at(level(Action::SetProbe)) as u16;
        }
        let (emits, kills) = (fired(Action::EmitPheromone), fired(Action::Kill));
        body.intent = Intent { step: Heading::of(step.signum()), emits, kills };
    }

    /// biosim4's model: every action runs, wired or not, and the urges to move add up before `tanh`.
    #[inline]
    pub fn fire_summed(&self, urges: &Urges, body: &mut Body, dice: &mut Dice) {
        let urge = |action: Action| urges[action as usize];
        let responsiveness = self.responsiveness.at(self.gain.level(urge(Action::SetResponsiveness)));
        body.period = self.periods.at(self.gain.level(urge(Action::SetOsc))) as u16;
        body.probe = self.probes.at(self.gain.level(urge(Action::SetProbe))) as u16;

        // One roll holds four chances of 14 bits and a heading.
        let roll: u64 = dice.random();
        let happens = |nth: u32, chance: Value| ((roll >> (nth * ONE.ilog2())) as Value & (ONE - 1)) < chance;
        let random = Heading::numbered((roll >> 56) as u8);
        let along = |action: Action, urge: Sum| action.direction(body.heading, random).as_i64vec2() * urge;
        let I64Vec2 { x, y } =
            along(Action::MoveEw, urge(Action::MoveEw) + urge(Action::MoveEast) - urge(Action::MoveWest))
                + along(Action::MoveNs, urge(Action::MoveNs) + urge(Action::MoveNorth) - urge(Action::MoveSouth))
                + along(Action::MoveFr, urge(Action::MoveFr) - urge(Action::MoveReverse))
                + along(Action::MoveLr, urge(Action::MoveLr) + urge(Action::MoveRight) - urge(Action::MoveLeft))
                + along(Action::MoveRn, urge(Action::MoveRn));
        let step = |nth, urge: Sum| {
            i32::from(happens(nth, times(self.value(urge).abs(), responsiveness))) * urge.signum() as i32
        };
        let fires = |nth, action| {
            let chance = times(HALF + self.value(urge(action)) / 2, responsiveness);
            (chance > HALF) & happens(nth, chance)
        };
        body.intent = Intent {
            step: Heading::of(IVec2::new(step(0, x), step(1, y))),
            emits: fires(2, Action::EmitPheromone),
            kills: self.can_kill && fires(3, Action::Kill),
        };
    }
}
