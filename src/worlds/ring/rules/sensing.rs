//! What a sense is, and how the action of its strongest tract gets on the agenda.

use super::{
    aiming::{tally_kin, target},
    *,
};
use crate::{neural::patterns::Matcher, storage::put_off};

/// A way for an animal to be moved by the world.
pub trait Sense {
    /// What the inspector and messages call it.
    const NAME: &'static str = "other";
    /// How many of a trigger's low bits it uses.
    const TRIGGER_BITS: u32 = Trigger::EXACT_BITS;
    /// It has `tracts_per_size * (size + 1)` tracts at most, divided by this.
    const SPARSENESS: usize = 4;

    /// Makes a random tract.
    fn random_tract(params: &Params, rng: &mut Random) -> Tract;

    /// Turns the world into impressions. An array of them will do.
    fn impressions(viewer: &Viewer) -> impl Impressions;

    /// Turns an action into a deed, in a world that is `social` or not.
    fn deed(action: u8, social: bool) -> Deed;

    /// A trigger as the inspector reads it out.
    fn trigger_words(trigger: Trigger) -> String {
        format!("impression {}", trigger.0)
    }
}

impl<S: Sense> Reaction for S {
    #[inline(always)]
    fn sense(viewer: &Viewer) -> impl Impressions {
        S::impressions(viewer)
    }

    #[inline(always)]
    fn act(action: u8, viewer: &Viewer, matcher: impl Matcher, agenda: &mut Agenda) {
        let &Viewer { around, row, body, mind } = viewer;
        match (S::deed(action, around.params.social), mind.acted[VISION]) {
            (Deed::Step { turn }, _) => agenda.steps.push((row, turn)),
            (Deed::Show(shape), _) => agenda.shows.push((row, shape)),
            (Deed::Bear(litter), _) if body.can_afford(body.share(litter.sixteenths), around.energies) => {
                put_off(&mut agenda.litters, (row, litter), around.things.parent_footprint(row, mind));
            }
            (Deed::Bear(_), _) | (_, None) => {}
            (Deed::Learn { change }, Some(tract)) => agenda.lessons.push((row, tract, change)),
            (Deed::Eat, Some(tract)) => match target(viewer, matcher, tract) {
                Some(Occupant::Food(food)) => agenda.bites.push(Bite { eater: row, look: body.look, food }),
                Some(Occupant::Animal(victim)) => {
                    agenda.attacks.push((row, victim));
                    agenda.attacks_on_kin += tally_kin(viewer, matcher, victim);
                }
                None => {}
            },
            (Deed::Give, Some(tract)) => {
                if let Some(Occupant::Animal(receiver)) = target(viewer, matcher, tract) {
                    agenda.gifts.push((row, receiver));
                    agenda.gifts_to_kin += tally_kin(viewer, matcher, receiver);
                }
            }
        }
    }
}

/// A [`Sense`] as a value, so that senses can be listed.
#[derive(Clone, Copy)]
pub struct AnySense {
    pub name: &'static str,
    pub trigger_bits: u32,
    sparseness: usize,
    pub random_tract: fn(&Params, &mut Random) -> Tract,
    /// Lets some animals decide by this sense, which has this index.
    pub react: fn(&Surroundings, &mut Minds, usize, &mut Agenda),
    pub deed: fn(u8, bool) -> Deed,
    pub trigger_words: fn(Trigger) -> String,
}

impl AnySense {
    pub const fn of<S: Sense>() -> Self {
        Self {
            name: S::NAME,
            trigger_bits: S::TRIGGER_BITS,
            sparseness: S::SPARSENESS,
            random_tract: S::random_tract,
            react: react::<S>,
            deed: S::deed,
            trigger_words: S::trigger_words,
        }
    }

    pub fn most_tracts(&self, params: &Params, size: u8) -> usize {
        (usize::from(params.tracts_per_size) * (usize::from(size) + 1)).div_ceil(self.sparseness)
    }
}
