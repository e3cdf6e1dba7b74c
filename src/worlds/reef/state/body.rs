//! What a genome's parts add up to: the abilities and the costs of a body.

use bevy::math::ops;

use super::*;

/// Worked out once, at birth, for a trunk of 1.
#[derive(Component, Clone, Debug, Default)]
pub struct Body {
    /// Its tissue, as a multiple of the trunk's.
    pub mass: f32,
    /// The energy that trunk and parts burn in a tick.
    pub upkeep: f32,
    /// The energy that living and thinking burn in a tick, whatever its trunk.
    pub overhead: f32,
    pub drag: f32,
    /// Its speed at full thrust, in units a tick.
    pub cruise: f32,
    /// The speed that a full burst adds. Below 0 it goes backward.
    pub dash: f32,
    /// Its sharpest turn, in radians a tick.
    pub agility: f32,
    /// How well it grazes, for all that its jaws spoil.
    pub filter: f32,
    /// How well it basks, likewise. It is also the shade that it casts.
    pub frond: f32,
    /// The summed sizes of its jaws.
    pub jaw: f32,
    /// The summed sizes of its jets.
    pub jet: f32,
    /// How much algae its lanterns look like, from close by.
    pub glow: f32,
    /// The share of the energy in algae and light that it gets.
    pub plant_yield: f32,
    /// The share of the energy in meat that it gets.
    pub meat_yield: f32,
    /// The range of its best eye, in units.
    pub sight: f32,
    /// Whether its brain reads [`Sight::School`], which is not worked out otherwise.
    pub heeds_schools: bool,
    eye_count: u8,
    eyes: [Eye; MOST_EYES],
    /// Its jaws, shells and spines.
    arms: Box<[(PartKind, Cover, f32)]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Eye {
    /// Which of the brain's eyes it feeds.
    pub number: u8,
    pub cover: Cover,
    /// In units.
    pub range: f32,
    /// The middle of its arc on the positive side, for a body that faces along x.
    pub axis: Vec2,
}

impl Eye {
    pub fn of(part: &Part, params: &Params) -> Self {
        let [start, end] = part.span();
        let (sin, cos) = ops::sin_cos(start.midpoint(end).to_radians());
        Self { number: part.eye, cover: Cover::of(part), range: params.sight * part.size.sqrt(), axis: vec2(cos, sin) }
    }
}

impl Body {
    pub fn of(genome: &Genome, params: &Params) -> Self {
        use PartKind::*;
        let total = |kind| genome.total(kind);
        let fitted = |kind| genome.parts_of(kind).fold(0.0, |sum, part| sum + part.size * part.fit());
        let drag = 1.0
            + params.filter_drag * total(Filter)
            + params.shell_drag * total(Shell)
            + params.frond_drag * total(Frond);
        let (spoiled, push) = (1.0 + params.jaw_clash * total(Jaw), fitted(Jet));
        let (mut eyes, mut eye_count) = ([self::Eye::default(); MOST_EYES], 0);
        for (eye, part) in eyes.iter_mut().zip(genome.parts_of(Eye)) {
            (*eye, eye_count) = (self::Eye::of(part, params), eye_count + 1);
        }
        let arms = genome.parts.iter().filter(|part| matches!(part.kind, Jaw | Shell | Spine));
        Self {
            mass: genome.parts.iter().fold(1.0, |sum, part| sum + part.kind.mass() * part.size),
            upkeep: genome.parts.iter().fold(params.trunk_cost, |sum, part| sum + params.upkeep_of(part)),
            overhead: params.base_cost + params.link_cost * genome.links.len() as f32,
            drag,
            cruise: 0.2 + params.tail_speed * (fitted(Tail) / drag).sqrt(),
            dash: params.jet_speed * (push.abs() / drag).sqrt().copysign(push),
            agility: params.bare_turn + params.fin_turn * fitted(Fin).sqrt(),
            filter: fitted(Filter).sqrt() / spoiled,
            frond: total(Frond).sqrt() / spoiled,
            jaw: total(Jaw),
            jet: total(Jet),
            glow: params.lure * total(Lantern),
            plant_yield: 1.0 - genome.gut,
            meat_yield: params.meat_yield + (1.0 - params.meat_yield) * genome.gut,
            sight: eyes.iter().fold(0.0, |most, eye| eye.range.max(most)),
            heeds_schools: genome.links.iter().any(|link| link.from.is_of_school()),
            eye_count,
            eyes,
            arms: arms.map(|part| (part.kind, Cover::of(part), part.size)).collect(),
        }
    }

    /// The energy that it is built from, with this trunk.
    pub fn tissue(&self, trunk: f32, params: &Params) -> Energy {
        Energy::of(params.tissue * self.mass * trunk)
    }

    /// The trunk that one energy builds, and stocks with half a store.
    #[inline]
    pub fn trunk_per_energy(&self, params: &Params) -> f32 {
        1.0 / (params.tissue * self.mass + 0.5 * params.store)
    }

    #[inline(always)]
    pub fn eyes(&self) -> &[Eye] {
        &self.eyes[..usize::from(self.eye_count)]
    }

    /// The summed sizes of the jaws, shells or spines that face the bearing with this cosine.
    #[inline]
    pub fn facing(&self, kind: PartKind, ahead: f32) -> f32 {
        let facing = self.arms.iter().filter(|(own, cover, _)| *own == kind && cover.holds(ahead));
        facing.fold(0.0, |sum, (.., size)| sum + size)
    }
}

/// The radius of a trunk, in units.
#[inline(always)]
pub fn radius_of(trunk: f32) -> f32 {
    6.0 * trunk.sqrt()
}

/// By how much a trunk multiplies speed and the range of eyes, and divides turning.
#[inline(always)]
pub fn stature_of(trunk: f32) -> f32 {
    trunk.sqrt().sqrt()
}
