//! How the summed inputs of a team's actions become intents.

use strum::{IntoStaticStr, VariantArray};

use super::{
    actions::Action,
    circuit::Circuit,
    creature::{Body, Intent},
    field::Field,
    grid::Heading,
    level::{self, Curve, Lanes, ONE, TEAM, Value, lanes},
    params::Params,
    team::{self, Team},
    workspace::Workspace,
};
use crate::{
    params::Choice,
    sim::{Bits, Dealer},
};

/// How actions fire.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray, IntoStaticStr)]
pub enum Firing {
    Separate,
    Summed,
}

impl Choice for Firing {}

/// The product of two values has this many steps to 1, and a draw's low bits are compared with it.
const CERTAIN: i16 = ONE / 4;

#[inline(always)]
fn chance(value: Value, responsiveness: Value) -> i16 {
    ((i32::from(value.abs()) * i32::from(responsiveness)) >> 16) as i16
}

/// Whether something with a chance of `value` times `responsiveness` happens.
#[inline(always)]
fn happens(value: Value, responsiveness: Value, draw: i16) -> bool {
    draw & (CERTAIN - 1) < chance(value, responsiveness)
}

#[inline(always)]
fn values(urges: Lanes<f32>) -> Lanes<Value> {
    lanes(|lane| level::tanh(urges[lane]))
}

#[inline(always)]
fn settings(values: Lanes<Value>) -> Lanes<Value> {
    lanes(|lane| level::setting(values[lane]))
}

/// From 1 to 32 sites.
#[inline(always)]
fn probes(settings: Lanes<Value>) -> Lanes<i16> {
    lanes(|lane| 1 + settings[lane] / (ONE / 32))
}

/// The steps of the team's headings and of its random headings, east and north.
struct Compass {
    forward: [Lanes<i16>; 2],
    random: [Lanes<i16>; 2],
}

impl Compass {
    /// The random headings come from the highest bits of `draw`.
    #[inline(always)]
    fn new(team: &Team, draw: &Lanes<i16>) -> Self {
        Self { forward: team.forward, random: team::steps(&lanes(|lane| draw[lane] >> 13)) }
    }

    /// The way that an action moves, if it is a move at all.
    #[inline(always)]
    fn direction(&self, action: Action) -> [Lanes<i16>; 2] {
        let ([east, north], zero, one) = (self.forward, [0; TEAM], [1; TEAM]);
        let minus = |steps: Lanes<i16>| lanes(|lane| -steps[lane]);
        match action {
            Action::MoveFr => [east, north],
            Action::MoveReverse => [minus(east), minus(north)],
            Action::MoveLr | Action::MoveRight => [north, minus(east)],
            Action::MoveLeft => [minus(north), east],
            Action::MoveEw | Action::MoveEast => [one, zero],
            Action::MoveWest => [minus(one), zero],
            Action::MoveNs | Action::MoveNorth => [zero, one],
            Action::MoveSouth => [zero, minus(one)],
            Action::MoveRn => self.random,
            Action::SetOsc | Action::EmitPheromone | Action::SetProbe | Action::SetResponsiveness | Action::Kill => {
                [zero, zero]
            }
        }
    }
}

/// What each lane of a team does. A 0 means nothing, or no change.
pub struct Decisions {
    step: [Lanes<i16>; 2],
    emits: Lanes<bool>,
    kills: Lanes<bool>,
    periods: Lanes<i16>,
    probes: Lanes<i16>,
}

impl Decisions {
    const NONE: Self = Self {
        step: [[0; TEAM]; 2],
        emits: [false; TEAM],
        kills: [false; TEAM],
        periods: [0; TEAM],
        probes: [0; TEAM],
    };

    #[inline(always)]
    pub fn strike_out_blocked_steps(&mut self, team: &Team, grid: &Field) {
        let [east, north] = &self.step;
        let offset = |lane: usize| i32::from(north[lane]) * grid.stride as i32 + i32::from(east[lane]);
        let (places, mut ahead) = (lanes(|lane| team.places[lane].wrapping_add_signed(offset(lane))), [0; TEAM]);
        for lane in team.living {
            ahead[lane] = grid.bytes[places[lane] as usize];
        }
        for step in &mut self.step {
            *step = lanes(|lane| step[lane] * i16::from(ahead[lane] == 0));
        }
    }

    #[inline(always)]
    pub fn movers(&self) -> Bits {
        Bits::of(&lanes(|lane| self.step[0][lane] | self.step[1][lane]), |&step| step != 0)
    }

    #[inline(always)]
    pub fn emitters(&self) -> Bits {
        Bits::of(&self.emits, |&emits| emits)
    }

    #[inline(always)]
    pub fn apply(&self, living: Bits, bodies: &mut [Body]) {
        let setting = |new: i16, old| std::hint::select_unpredictable(new == 0, old, new as u16);
        for lane in living {
            let body = &mut bodies[lane];
            (body.period, body.probe) =
                (setting(self.periods[lane], body.period), setting(self.probes[lane], body.probe));
            let step = Heading::of(self.step[0][lane], self.step[1][lane]);
            body.intent = Intent { step, emits: self.emits[lane], kills: self.kills[lane] };
        }
    }
}

/// What firing works out from the parameters beforehand.
pub struct Responses {
    firing: Firing,
    responsiveness: Curve,
    periods: Curve,
    /// Each of the scene's actions, once.
    actions: Vec<Action>,
}

impl Responses {
    pub fn new(params: &Params) -> Self {
        let power = -2.0 * f64::from(params.response_curve);
        let curve = |set: f64| libm::pow(2.0 - set, power) - libm::pow(2.0, power) * (1.0 - set);
        Self {
            firing: params.firing,
            responsiveness: Curve::of(|set| level::value(curve(set))),
            periods: Curve::of(|set| 1 + (1.5 + libm::exp(7.0 * set)) as i16),
            actions: Action::VARIANTS.iter().copied().filter(|action| params.actions.contains(action)).collect(),
        }
    }

    #[inline(always)]
    pub fn fire(&self, space: &Workspace, team: &Team, circuit: &Circuit, dealer: Dealer) -> Decisions {
        match self.firing {
            Firing::Separate => self.fire_separately(space, team, circuit, dealer),
            Firing::Summed => self.fire_summed(space, team, dealer),
        }
    }

    /// The simple model: each action fires with the chance of its absolute value, and the steps add up.
    #[inline(always)]
    fn fire_separately(&self, space: &Workspace, team: &Team, circuit: &Circuit, dealer: Dealer) -> Decisions {
        let set = settings(values(space.urge(Action::SetResponsiveness)));
        let responsiveness = lanes(|lane| if circuit.set_responsiveness.holds(lane) { set[lane] } else { ONE });
        let (mut draws, mut decisions) = (team.roll(dealer, 0), Decisions::NONE);
        let compass = Compass::new(team, &draws[0]);
        for (nth, &action) in self.actions.iter().enumerate() {
            if nth > 0 && nth % draws.len() == 0 {
                draws = team.roll(dealer, nth / draws.len());
            }
            let (value, draw) = (values(space.urge(action)), &draws[nth % draws.len()]);
            let fires = lanes(|lane| happens(value[lane], responsiveness[lane], draw[lane]));
            let if_fired = |all: Lanes<i16>| lanes(|lane| i16::from(fires[lane]) * all[lane]);
            match action {
                Action::SetOsc => decisions.periods = if_fired(self.periods.at(&settings(value))),
                Action::SetProbe => decisions.probes = if_fired(probes(settings(value))),
                Action::EmitPheromone => decisions.emits = fires,
                Action::Kill => decisions.kills = fires,
                _ => {
                    let sign = if_fired(lanes(|lane| value[lane].clamp(-1, 1)));
                    for (step, along) in decisions.step.iter_mut().zip(&compass.direction(action)) {
                        *step = lanes(|lane| step[lane] + along[lane] * sign[lane]);
                    }
                }
            }
        }
        decisions.step.as_flattened_mut().iter_mut().for_each(|step| *step = (*step).clamp(-1, 1));
        decisions
    }

    /// biosim4's model: every action runs, wired or not, and the urges to move add up before `tanh`.
    #[inline(always)]
    fn fire_summed(&self, space: &Workspace, team: &Team, dealer: Dealer) -> Decisions {
        use Action::*;
        let responsiveness = self.responsiveness.at(&settings(values(space.urge(SetResponsiveness))));
        let (draws, mut decisions) = (team.roll(dealer, 0), Decisions::NONE);
        let compass = Compass::new(team, &draws[0]);
        let [forward, reverse] = [space.urge(MoveFr), space.urge(MoveReverse)];
        let [sideways, right, left] = [space.urge(MoveLr), space.urge(MoveRight), space.urge(MoveLeft)];
        let relative = [
            (compass.direction(MoveFr), lanes(|lane| forward[lane] - reverse[lane])),
            (compass.direction(MoveLr), lanes(|lane| sideways[lane] + right[lane] - left[lane])),
            (compass.direction(MoveRn), space.urge(MoveRn)),
        ];
        for (axis, [both, up, down]) in
            [[MoveEw, MoveEast, MoveWest], [MoveNs, MoveNorth, MoveSouth]].into_iter().enumerate()
        {
            let [both, up, down] = [space.urge(both), space.urge(up), space.urge(down)];
            let mut urge = lanes(|lane| both[lane] + up[lane] - down[lane]);
            for (way, more) in &relative {
                urge = lanes(|lane| urge[lane] + f32::from(way[axis][lane]) * more[lane]);
            }
            let value = values(urge);
            let fires = |lane: usize| happens(value[lane], responsiveness[lane], draws[axis][lane]);
            decisions.step[axis] = lanes(|lane| i16::from(fires(lane)) * value[lane].clamp(-1, 1));
        }
        for (action, draw, deeds) in
            [(EmitPheromone, &draws[2], &mut decisions.emits), (Kill, &draws[3], &mut decisions.kills)]
        {
            if action != Kill || self.actions.last() == Some(&Kill) {
                let set = settings(values(space.urge(action)));
                let is_likely = |lane: usize| chance(set[lane], responsiveness[lane]) > CERTAIN / 2;
                *deeds = lanes(|lane| is_likely(lane) & happens(set[lane], responsiveness[lane], draw[lane]));
            }
        }
        decisions.periods = self.periods.at(&settings(values(space.urge(SetOsc))));
        decisions.probes = probes(settings(values(space.urge(SetProbe))));
        decisions
    }
}
