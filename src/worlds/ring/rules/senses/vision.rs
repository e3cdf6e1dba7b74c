//! Vision: the size, shape, type and distance of each thing up to seven positions ahead.

use super::*;

pub struct Vision;

impl Sense for Vision {
    const NAME: &'static str = "vision";
    const TRIGGER_BITS: u32 = u16::BITS;
    const SPARSENESS: usize = 1;

    fn random_tract(params: &Params, rng: &mut Random) -> Tract {
        let wild = (0..4).fold(0, |wild, _| wild << 1 | u16::from(rng.happens(Chance::of(params.wildcards))));
        Tract::random(wild << Trigger::EXACT_BITS | rng.random_range(0..1 << Trigger::EXACT_BITS), rng)
    }

    #[inline(always)]
    fn impressions(viewer: &Viewer) -> impl Impressions {
        viewer.gaze(RANGE)
    }

    #[inline(always)]
    fn deed(action: u8, social: bool) -> Deed {
        match action {
            _ if social && (12..16).contains(&action) => Deed::Give,
            _ if social && action >= 24 => Deed::Show(action & 7),
            0..16 => Deed::Step { turn: action & 8 != 0 },
            16.. => Deed::Eat,
        }
    }

    fn trigger_words(trigger: Trigger) -> String {
        let [size, shape, kind, distance] = [0, 1, 2, 3].map(|field| trigger.field(field));
        let noun = match kind {
            None => "thing".to_owned(),
            Some(Appearance::PLANT) => "plant".to_owned(),
            Some(Appearance::CORPSE) => "corpse".to_owned(),
            Some(kind) if Appearance::GRAZERS.contains(&kind) => format!("type-{kind} grazer"),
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
}

/// A word for each size.
pub const SIZES: [&str; 8] = ["tiny", "small", "smallish", "medium", "biggish", "big", "huge", "giant"];
