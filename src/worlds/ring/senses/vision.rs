//! Vision: the size, shape, type and distance of each thing up to seven positions ahead.

use fearless_simd::Simd;
use rand::RngExt;

use super::Sense;
use crate::{
    sim::{Chance, Dice},
    worlds::ring::{
        brain::{Impressions, Winner},
        deciding::Viewer,
        deeds::Deed,
        genome::{Look, Tract, Trigger},
        params::Params,
        places::RANGE,
        things::Thing,
    },
};

pub struct Vision;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Step { turn: bool },
    Eat,
    Give,
    Show(u8),
}

impl Action {
    #[inline]
    pub fn of(bits: u8, social: bool) -> Self {
        match bits {
            _ if social && (12..16).contains(&bits) => Self::Give,
            _ if social && bits >= 24 => Self::Show(bits & 7),
            0..16 => Self::Step { turn: bits & 8 != 0 },
            16.. => Self::Eat,
        }
    }

    fn words(self) -> String {
        match self {
            Self::Step { turn: false } => "step forward".into(),
            Self::Step { turn: true } => "turn and step".into(),
            Self::Eat => "eat".into(),
            Self::Give => "give".into(),
            Self::Show(shape) => format!("show shape {shape}"),
        }
    }
}

impl Sense for Vision {
    const NAME: &'static str = "vision";
    const TRIGGER_BITS: u32 = u16::BITS;
    const SPARSENESS: usize = 1;

    fn random_tract(params: &Params, dice: &mut Dice) -> Tract {
        let wild = (0..4).fold(0, |wild, _| wild << 1 | u16::from(dice.happens(Chance::of(params.wildcards))));
        Tract::random(wild << Trigger::EXACT_BITS | dice.random_range(0..1 << Trigger::EXACT_BITS), dice)
    }

    #[inline(always)]
    fn impressions(viewer: &Viewer<impl Simd>) -> impl Impressions {
        viewer.gaze(RANGE)
    }

    #[inline(always)]
    fn deed(tract: Winner, viewer: &Viewer<impl Simd>) -> Option<Deed> {
        match Action::of(tract.action, viewer.around.params.social) {
            Action::Step { turn } => Some(Deed::Step { turn }),
            Action::Show(shape) => Some(Deed::Show(shape)),
            Action::Eat => Some(match viewer.target(tract)? {
                Thing::Food(food) => Deed::Bite(food),
                Thing::Animal(victim) => Deed::Attack(victim),
            }),
            Action::Give => match viewer.target(tract)? {
                Thing::Food(_) => None,
                Thing::Animal(receiver) => Some(Deed::Give(receiver)),
            },
        }
    }

    fn trigger_words(trigger: Trigger) -> String {
        let [size, shape, kind, distance] = [0, 1, 2, 3].map(|field| trigger.field(field));
        let noun = match kind {
            None => "thing".to_owned(),
            Some(Look::PLANT) => "plant".to_owned(),
            Some(Look::CORPSE) => "corpse".to_owned(),
            Some(kind) if Look::GRAZERS.contains(&kind) => format!("type-{kind} grazer"),
            Some(kind) => format!("type-{kind} meat eater"),
        };
        let thing = match size {
            None if kind.is_none() => "anything".to_owned(),
            None => format!("a {noun}"),
            Some(size) => format!("a {} {noun}", SIZES[usize::from(size)]),
        };
        let shape = shape.map(|shape| format!(" of shape {shape}")).unwrap_or_default();
        match distance {
            None => format!("{thing}{shape} in sight"),
            Some(0) => format!("{thing}{shape} here"),
            Some(1) => format!("{thing}{shape} just ahead"),
            Some(distance) => format!("{thing}{shape}, {distance} ahead"),
        }
    }

    fn action_words(action: u8, params: Option<&Params>) -> String {
        match (Action::of(action, false), Action::of(action, params.is_none_or(|params| params.social))) {
            (plain, social) if params.is_none() && plain != social => {
                format!("{} (if social, {})", plain.words(), social.words())
            }
            (_, action) => action.words(),
        }
    }
}

/// A word for each size.
pub const SIZES: [&str; 8] = ["tiny", "small", "smallish", "medium", "biggish", "big", "huge", "giant"];
