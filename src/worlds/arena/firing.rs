//! How the summed inputs of a team's actions become intents.

use std::{array::from_fn, sync::LazyLock};

use rand::RngExt;
use strum::{IntoStaticStr, VariantArray};
use wide::{f32x8, i16x8, i32x8};

use super::{
    actions::Action,
    brain::Brain,
    creature::{Body, Intent},
    grid::Heading,
    level::{self, Curve, LANES, ONE, TANH},
    params::Params,
    workspace::Workspace,
};
use crate::{params::Choice, sim::Dice};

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
static SETTINGS: LazyLock<Curve> = LazyLock::new(|| Curve::after_tanh(|value| level::value(setting(value))));

/// What firing needs to know of the creature in each lane.
pub struct Team {
    dice: [Dice; LANES],
    headings: [Heading; LANES],
    wired: [u32; LANES],
}

impl Team {
    /// A team with nobody in it. What comes of an empty lane is never used.
    pub fn new(spare: Dice) -> Self {
        Self { dice: from_fn(|_| spare.clone()), headings: [Heading::default(); LANES], wired: [0; LANES] }
    }

    #[inline]
    pub fn seat(&mut self, lane: usize, body: &Body, brain: &Brain, dice: Dice) {
        (self.dice[lane], self.headings[lane], self.wired[lane]) = (dice, body.heading, brain.actions());
    }

    /// Four draws of 16 random bits for each lane.
    #[inline(always)]
    fn roll(&mut self) -> [i16x8; 4] {
        let rolls: [u64; LANES] = from_fn(|lane| self.dice[lane].random());
        from_fn(|nth| i16x8::from_array(from_fn(|lane| (rolls[lane] >> (16 * nth)) as i16)))
    }
}

/// The product of two values has this many steps to 1, and a draw's low bits are compared with it.
const CERTAIN: i16 = ONE / 4;

/// All ones in the lanes where something with a chance of `value` times `responsiveness` happens.
#[inline(always)]
fn happens(value: i16x8, responsiveness: i16x8, draw: i16x8) -> i16x8 {
    (draw & i16x8::splat(CERTAIN - 1)).simd_lt(value.abs().mul_keep_high(responsiveness))
}

#[inline(always)]
fn signs(values: i16x8) -> i16x8 {
    values.max(i16x8::splat(-1)).min(i16x8::ONE)
}

/// The steps of the team's headings and of its random headings, east and north.
struct Compass {
    forward: [i16x8; 2],
    random: [i16x8; 2],
}

impl Compass {
    /// The random headings come from the highest bits of `draw`.
    #[inline(always)]
    fn new(team: &Team, draw: i16x8) -> Self {
        // The east part of headings 0 to 7. Two headings on, it is their north part.
        let east = |numbers: i16x8| {
            let west = i16x8::splat(4);
            signs(numbers & i16x8::splat(3)) * (i16x8::ONE | (numbers & west).simd_eq(west))
        };
        let steps = |numbers: i16x8| [east(numbers), east(numbers + i16x8::splat(2))];
        let headings = i16x8::from_array(from_fn(|lane| team.headings[lane].number() as i16));
        Self { forward: steps(headings), random: steps(draw >> 13) }
    }

    /// The way that an action moves, if it is a move at all.
    #[inline(always)]
    fn direction(&self, action: Action) -> [i16x8; 2] {
        let ([east, north], zero, one) = (self.forward, i16x8::ZERO, i16x8::ONE);
        match action {
            Action::MoveFr => [east, north],
            Action::MoveReverse => [-east, -north],
            Action::MoveLr | Action::MoveRight => [north, -east],
            Action::MoveLeft => [-north, east],
            Action::MoveEw | Action::MoveEast => [one, zero],
            Action::MoveWest => [-one, zero],
            Action::MoveNs | Action::MoveNorth => [zero, one],
            Action::MoveSouth => [zero, -one],
            Action::MoveRn => self.random,
            Action::SetOsc | Action::EmitPheromone | Action::SetProbe | Action::SetResponsiveness | Action::Kill => {
                [zero, zero]
            }
        }
    }
}

/// What each lane of a team does. A 0 means nothing, or no change.
#[derive(Default)]
pub struct Decisions {
    step: [i16x8; 2],
    emits: i16x8,
    kills: i16x8,
    periods: i16x8,
    probes: i16x8,
}

impl Decisions {
    #[inline(always)]
    pub fn apply(&self, lane: usize, body: &mut Body) {
        let own = |lanes: &i16x8| lanes.as_array()[lane];
        let setting = |new: &i16x8, old| std::hint::select_unpredictable(own(new) == 0, old, own(new) as u16);
        (body.period, body.probe) = (setting(&self.periods, body.period), setting(&self.probes, body.probe));
        let step = Heading::of(own(&self.step[0]), own(&self.step[1]));
        body.intent = Intent { step, emits: own(&self.emits) != 0, kills: own(&self.kills) != 0 };
    }
}

/// What firing works out from the parameters beforehand.
pub struct Responses {
    firing: Firing,
    responsiveness: Curve,
    /// Each of the scene's actions, once.
    actions: Vec<Action>,
}

impl Responses {
    pub fn new(params: &Params) -> Self {
        let power = -2.0 * f64::from(params.response_curve);
        let curve = |set: f64| libm::pow(2.0 - set, power) - libm::pow(2.0, power) * (1.0 - set);
        Self {
            firing: params.firing,
            responsiveness: Curve::after_tanh(|value| level::value(curve(setting(value)))),
            actions: Action::VARIANTS.iter().copied().filter(|action| params.actions.contains(action)).collect(),
        }
    }

    #[inline]
    pub fn fire(&self, space: &Workspace, team: &mut Team) -> Decisions {
        match self.firing {
            Firing::Separate => self.fire_separately(space, team),
            Firing::Summed => self.fire_summed(space, team),
        }
    }

    /// The simple model: each action fires with the chance of its absolute value, and the steps add up.
    #[inline(never)]
    fn fire_separately(&self, space: &Workspace, team: &mut Team) -> Decisions {
        let set = SETTINGS.each(space.urge(Action::SetResponsiveness));
        let is_set = |lane: usize| team.wired[lane] & Action::SetResponsiveness.bit() != 0;
        let responsiveness = i16x8::from_array(from_fn(|lane| if is_set(lane) { set[lane] } else { ONE }));
        let (mut draws, mut decisions) = (team.roll(), Decisions::default());
        let compass = Compass::new(team, draws[0]);
        for (nth, &action) in self.actions.iter().enumerate() {
            if nth > 0 && nth % draws.len() == 0 {
                draws = team.roll();
            }
            let (urge, draw) = (space.urge(action), draws[nth % draws.len()]);
            let value = TANH.at(urge);
            let fires = happens(value, responsiveness, draw);
            match action {
                Action::SetOsc => decisions.periods = fires & PERIODS.at(urge),
                Action::SetProbe => decisions.probes = fires & PROBES.at(urge),
                Action::EmitPheromone => decisions.emits = fires,
                Action::Kill => decisions.kills = fires,
                _ => {
                    let along = compass.direction(action);
                    decisions.step = from_fn(|axis| decisions.step[axis] + along[axis] * (fires & signs(value)));
                }
            }
        }
        Decisions { step: decisions.step.map(signs), ..decisions }
    }

    /// biosim4's model: every action runs, wired or not, and the urges to move add up before `tanh`.
    #[inline(never)]
    fn fire_summed(&self, space: &Workspace, team: &mut Team) -> Decisions {
        use Action::*;
        let urge = |action| space.urge(action);
        let (responsiveness, draws) = (self.responsiveness.at(urge(SetResponsiveness)), team.roll());
        let compass = Compass::new(team, draws[0]);
        let relative = [
            (compass.direction(MoveFr), urge(MoveFr) - urge(MoveReverse)),
            (compass.direction(MoveLr), urge(MoveLr) + urge(MoveRight) - urge(MoveLeft)),
            (compass.direction(MoveRn), urge(MoveRn)),
        ];
        let step = |axis: usize, absolute: f32x8| {
            let along = |(way, urge): &([i16x8; 2], f32x8)| i32x8::from_i16x8(way[axis]).round_float() * *urge;
            let value = TANH.at(absolute + along(&relative[0]) + along(&relative[1]) + along(&relative[2]));
            happens(value, responsiveness, draws[axis]) & signs(value)
        };
        let fires = |action, draw| {
            let set = SETTINGS.at(urge(action));
            let is_likely = set.mul_keep_high(responsiveness).simd_gt(i16x8::splat(CERTAIN / 2));
            is_likely & happens(set, responsiveness, draw)
        };
        Decisions {
            step: [
                step(0, urge(MoveEw) + urge(MoveEast) - urge(MoveWest)),
                step(1, urge(MoveNs) + urge(MoveNorth) - urge(MoveSouth)),
            ],
            emits: fires(EmitPheromone, draws[2]),
            kills: if self.actions.last() == Some(&Kill) { fires(Kill, draws[3]) } else { i16x8::ZERO },
            periods: PERIODS.at(urge(SetOsc)),
            probes: PROBES.at(urge(SetProbe)),
        }
    }
}
