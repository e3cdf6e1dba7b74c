//! The world as animals find it when they decide, and the order in which they meet it.

use super::*;
use crate::{
    neural::patterns::{Matcher, Winner},
    storage::*,
    vectorised,
};

/// The minds of some neighbouring animals.
pub type Minds<'a> = Part<'a, Animal, Mind>;

/// What senses may read. Nothing changes it while animals decide.
pub struct Surroundings<'a> {
    pub params: &'a Params,
    pub energies: &'a EnergyParams,
    pub places: &'a Places,
    /// Without the minds, which are changing.
    pub things: Occupants<'a>,
    /// For choosing between equal targets.
    pub lots: RandomStream,
}

/// One animal in its surroundings.
pub struct Viewer<'a> {
    pub around: &'a Surroundings<'a>,
    pub row: Row<Animal>,
    pub body: &'a Body,
    pub mind: &'a Mind,
}

impl<'a> Viewer<'a> {
    /// What it sees of so many positions.
    #[inline(always)]
    pub fn gaze(&self, depth: u32) -> Gaze<'a> {
        self.around.places.gaze(self.row, self.body, depth)
    }
}

/// What one animal does by one sense.
pub trait Reaction {
    fn sense(viewer: &Viewer) -> impl Impressions;
    fn act(action: u8, viewer: &Viewer, matcher: impl Matcher, agenda: &mut Agenda);
}

/// Lets a block of animals all sense, and then all act. With few branches to guess, their work overlaps.
pub fn react<R: Reaction>(around: &Surroundings, minds: &mut Minds, sense: usize, agenda: &mut Agenda) {
    vectorised!(matcher => react_with::<R>(matcher, around, minds, sense, agenda));
}

#[inline(always)]
fn react_with<R: Reaction>(
    matcher: impl Matcher,
    around: &Surroundings,
    minds: &mut Minds,
    sense: usize,
    agenda: &mut Agenda,
) {
    let minds = Part { first: minds.first, items: &mut *minds.items };
    let (bodies, mut winners) = (&around.things.bodies[minds.first.index()..], [Winner::NONE; Minds::BLOCK]);
    for (place, ((mind, body), winner)) in minds.items.iter().zip(bodies).zip(&mut winners).enumerate() {
        let row = minds.row(place);
        if sense == VISION {
            // Vision is the longest work, during which the next batch can be on its way.
            (in_next_batch(minds.items, place), in_next_batch(bodies, place)).fetch();
            Span::of(around.things.ids, row.index() + Minds::BLOCK, 1).fetch();
        } else {
            around.places.footprint(row, body.position).fetch();
        }
        *winner = R::sense(&Viewer { around, row, body, mind }).strongest(matcher, &mind.tables, sense);
    }
    // Each sense has one sort of deed for the low half of the actions, and others for the high half.
    let acting = Bits::of(&winners, |winner| winner.index != Winner::NONE.index);
    let high = Bits::of(&winners, |winner| winner.action >= 16);
    for place in Bits(acting.0 & !high.0).chain(Bits(acting.0 & high.0)) {
        minds.items[place].acted[sense] = Some(winners[place].index);
        let viewer = Viewer { around, row: minds.row(place), body: &bodies[place], mind: &minds.items[place] };
        R::act(winners[place].action, &viewer, matcher, agenda);
    }
}
