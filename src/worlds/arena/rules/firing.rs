//! How the summed inputs of a block's actions become intents.

use super::*;
use crate::{
    neural::{self, Lanes, ONE, Value, Workspace, lanes, splat},
    storage::Bits,
};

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
    lanes(|lane| neural::tanh(urges[lane]))
}

#[inline(always)]
fn settings(values: Lanes<Value>) -> Lanes<Value> {
    lanes(|lane| neural::setting(values[lane]))
}

/// From 1 to 32 sites.
#[inline(always)]
fn probes(settings: Lanes<Value>) -> Lanes<i16> {
    lanes(|lane| 1 + settings[lane] / (ONE / 32))
}

/// The steps of the block's headings and of its random headings, east and north.
struct Compass {
    forward: [Lanes<i16>; 2],
    random: [Lanes<i16>; 2],
}

impl Compass {
    /// The random headings come from the highest bits of `draw`.
    #[inline(always)]
    fn new(block: &BodyLanes, draw: &Lanes<i16>) -> Self {
        Self { forward: block.forward, random: BodyLanes::steps(&lanes(|lane| draw[lane] >> 13)) }
    }

    /// The way that an action moves, if it is a move at all.
    #[inline(always)]
    fn direction(&self, action: Action) -> [Lanes<i16>; 2] {
        let ([east, north], zero, one) = (self.forward, splat(0), splat(1));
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

/// What each lane of a block does. A 0 means nothing, or no change.
pub struct Decisions {
    step: [Lanes<i16>; 2],
    emits: Lanes<bool>,
    kills: Lanes<bool>,
    periods: Lanes<i16>,
    probes: Lanes<i16>,
}

impl Decisions {
    const NONE: Self =
        Self { step: [splat(0); 2], emits: splat(false), kills: splat(false), periods: splat(0), probes: splat(0) };

    #[inline(always)]
    pub fn strike_out_blocked_steps(&mut self, block: &BodyLanes, grid: &Field) {
        let [east, north] = &self.step;
        let offset = |lane: usize| i32::from(north[lane]) * grid.stride as i32 + i32::from(east[lane]);
        let (places, mut ahead) = (lanes(|lane| block.places[lane].wrapping_add_signed(offset(lane))), splat(0));
        for lane in block.living {
            ahead[lane] = grid.bytes[places[lane] as usize];
        }
        for step in &mut self.step {
            *step = lanes(|lane| step[lane] * i16::from(ahead[lane] == 0));
        }
    }

    /// Gives the living their intents, and notes which of them move and which emit.
    #[inline(always)]
    pub fn apply(&self, living: Bits, bodies: &mut [Body], brains: &mut BrainBlock) {
        let setting = |new: i16, old| std::hint::select_unpredictable(new == 0, old, new as u16);
        for lane in living {
            let body = &mut bodies[lane];
            (body.period, body.probe) =
                (setting(self.periods[lane], body.period), setting(self.probes[lane], body.probe));
            let step = Heading::of(self.step[0][lane], self.step[1][lane]);
            body.intent = Intent { step, emits: self.emits[lane], kills: self.kills[lane] };
        }
        let movers = Bits::of(&lanes(|lane| self.step[0][lane] | self.step[1][lane]), |&step| step != 0);
        let emitters = Bits::of(&self.emits, |&emits| emits);
        brains.movers = Bits(movers.0 & living.0);
        brains.emitters.extend(Bits(emitters.0 & living.0).map(|lane| bodies[lane].site));
    }
}

/// The simple model: each action fires with the chance of its absolute value, and the steps add up.
#[inline(always)]
pub fn fire_separately(
    tables: &ActionTables,
    space: &Workspace,
    block: &BodyLanes,
    brains: &BrainBlock,
    stream: RandomStream,
) -> Decisions {
    let set = settings(values(space.sum(Action::SetResponsiveness)));
    let responsiveness = lanes(|lane| if brains.set_responsiveness.holds(lane) { set[lane] } else { ONE });
    let (mut draws, mut decisions) = (block.roll(stream, 0), Decisions::NONE);
    let compass = Compass::new(block, &draws[0]);
    for (nth, &action) in tables.actions.iter().enumerate() {
        if nth > 0 && nth % draws.len() == 0 {
            draws = block.roll(stream, nth / draws.len());
        }
        let (value, draw) = (values(space.sum(action)), &draws[nth % draws.len()]);
        let fires = lanes(|lane| happens(value[lane], responsiveness[lane], draw[lane]));
        let if_fired = |all: Lanes<i16>| lanes(|lane| i16::from(fires[lane]) * all[lane]);
        match action {
            Action::SetOsc => decisions.periods = if_fired(tables.periods.at(&settings(value))),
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
pub fn fire_summed(tables: &ActionTables, space: &Workspace, block: &BodyLanes, stream: RandomStream) -> Decisions {
    use Action::*;
    let responsiveness = tables.responsiveness.at(&settings(values(space.sum(SetResponsiveness))));
    let (draws, mut decisions) = (block.roll(stream, 0), Decisions::NONE);
    let compass = Compass::new(block, &draws[0]);
    let [forward, reverse] = [space.sum(MoveFr), space.sum(MoveReverse)];
    let [sideways, right, left] = [space.sum(MoveLr), space.sum(MoveRight), space.sum(MoveLeft)];
    let relative = [
        (compass.direction(MoveFr), lanes(|lane| forward[lane] - reverse[lane])),
        (compass.direction(MoveLr), lanes(|lane| sideways[lane] + right[lane] - left[lane])),
        (compass.direction(MoveRn), space.sum(MoveRn)),
    ];
    for (axis, [both, up, down]) in
        [[MoveEw, MoveEast, MoveWest], [MoveNs, MoveNorth, MoveSouth]].into_iter().enumerate()
    {
        let [both, up, down] = [space.sum(both), space.sum(up), space.sum(down)];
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
        if action != Kill || tables.actions.last() == Some(&Kill) {
            let set = settings(values(space.sum(action)));
            let is_likely = |lane: usize| chance(set[lane], responsiveness[lane]) > CERTAIN / 2;
            *deeds = lanes(|lane| is_likely(lane) & happens(set[lane], responsiveness[lane], draw[lane]));
        }
    }
    decisions.periods = tables.periods.at(&settings(values(space.sum(SetOsc))));
    decisions.probes = probes(settings(values(space.sum(SetProbe))));
    decisions
}
