//! Deciding: every animal senses the same unchanged world, and the strongest tract of each sense acts.

use std::hint::black_box;

use bevy::prelude::*;
use rand::Rng;
use rayon::prelude::*;

use super::{
    birth,
    deeds::{Agenda, Agendas, BATCH, Deed},
    energy::Tariff,
    genome::Trigger,
    habitat::Access,
    learning,
    params::Params,
    places::{Gaze, Places, RANGE, Sight},
    senses::Sense,
    statistics::{Census, KinTally},
    things::{Body, Mind, Row, Thing, Things},
};
use crate::sim::{Dealer, Purpose, Turns};

const AIMING: Purpose = Purpose::named("aiming");

/// The world as every animal finds it.
pub struct Surroundings<'a> {
    pub params: &'a Params,
    pub tariff: &'a Tariff,
    pub places: &'a Places,
    /// Without the minds, which are changing.
    pub things: Things<'a>,
    lots: Dealer,
}

/// The animals that one thread decides for.
pub struct Batch<'a> {
    around: &'a Surroundings<'a>,
    first_row: usize,
    minds: &'a mut [Mind],
    agenda: &'a mut Agenda,
}

/// One animal, and all that its senses may read.
pub struct Viewer<'a> {
    pub around: &'a Surroundings<'a>,
    pub row: Row,
    pub body: &'a Body,
    pub mind: &'a Mind,
}

pub fn decide(mut access: Access, places: Res<Places>, mut agendas: ResMut<Agendas>, mut turns: ResMut<Turns>) {
    access.with(|habitat| {
        let Census { animals, .. } = *habitat.census;
        let (ids, bodies, records) = (&*habitat.ids, &*habitat.bodies, &*habitat.records);
        let around = &Surroundings {
            params: habitat.params,
            tariff: habitat.tariff,
            places: &places,
            things: Things { ids, bodies, minds: &[], records, food_ids: habitat.food_ids, foods: habitat.foods },
            lots: habitat.clock.dealer(AIMING),
        };
        turns.0 += animals as u64;
        agendas.resize_with(animals.div_ceil(BATCH), default);
        let (organs, batches) = (habitat.organs, habitat.minds[..animals].par_chunks_mut(BATCH));
        batches.zip(&mut agendas[..]).enumerate().for_each(|(number, (minds, agenda))| {
            agenda.clear();
            let mut batch = Batch { around, first_row: number * BATCH, minds, agenda };
            batch.warm_up();
            // Vision is last, so that a lesson is about the tract that acted before this tick.
            for (sense, organ) in organs.iter().enumerate().rev() {
                (organ.decide)(&mut batch, sense);
            }
            for (mind, body) in batch.minds.iter_mut().zip(&bodies[batch.first_row..]) {
                mind.remembered = body.energy;
            }
            if around.params.learning {
                learning::learn(batch.minds, batch.first_row, &batch.agenda.lessons);
            }
        });
    });
}

impl Batch<'_> {
    /// Reads a little of all that deciding will read. With no branch to wait for, the cache misses overlap.
    fn warm_up(&self) {
        let Surroundings { places, things, .. } = self.around;
        let sample = |(mind, row): (&Mind, usize)| {
            mind.remembered as u32 ^ mind.tables.sample() ^ places.sample(row, things.bodies[row].position)
        };
        black_box(self.minds.iter().zip(self.first_row..).map(sample).fold(0, |all, sample| all ^ sample));
    }
}

pub fn decide_by<S: Sense>(batch: &mut Batch, sense: usize) {
    let (around, bodies) = (batch.around, &batch.around.things.bodies[batch.first_row..]);
    for ((mind, body), row) in batch.minds.iter_mut().zip(bodies).zip(batch.first_row as Row..) {
        let viewer = Viewer { around, row, body, mind };
        let Some(tract) = mind.tables.strongest(sense, S::impressions(&viewer)) else { continue };
        if let Some(deed) = S::deed(tract, &viewer) {
            viewer.resolve(deed, batch.agenda);
        }
        mind.acted[sense] = Some(tract.index);
    }
}

impl<'a> Viewer<'a> {
    #[inline(always)]
    pub fn gaze(&self, depth: u32) -> Gaze<'a> {
        self.around.places.gaze(self.row, self.body, depth)
    }

    /// The nearest thing within reach that fires a trigger. Lots decide between equally near ones.
    #[inline(always)]
    pub fn target(&self, trigger: Trigger) -> Option<Thing> {
        let Surroundings { params, places, things, lots, .. } = self.around;
        let (gaze, fires) = (self.gaze(u32::from(params.reach) + 1), trigger.matcher());
        let dice = lots.numbered(lots.dice(things.ids[self.row as usize]).next_u64());
        let lot = |sight: &Sight| lots.numbered(dice.clone().next_u64() ^ things.id(sight.thing()).0).next_u64();
        let distance = |sight: &Sight| gaze.impression(sight)[3];
        let mut candidates = gaze.others().filter(|sight| fires(gaze.impression(sight)));
        let mut nearest = candidates.next()?;
        for rival in candidates {
            if distance(rival).cmp(&distance(nearest)).then_with(|| lot(rival).cmp(&lot(nearest))).is_lt() {
                nearest = rival;
            }
        }
        Some(places.any_like(*nearest, self.row, things, dice))
    }

    #[inline(always)]
    fn resolve(&self, deed: Deed, agenda: &mut Agenda) {
        match deed {
            Deed::Step { turn } => agenda.steps.push((self.row, turn)),
            Deed::Bite(food) => agenda.bites.push((self.row, food)),
            Deed::Show(shape) => agenda.shows.push((self.row, shape)),
            Deed::Learn(lesson) => agenda.lessons.push((self.row, lesson)),
            Deed::Bear(litter) if birth::can_afford(self.around.tariff, self.body, birth::share(self.body, litter)) => {
                agenda.litters.push((self.row, litter));
            }
            Deed::Bear(_) => {}
            Deed::Attack(victim) => {
                agenda.attacks.push((self.row, victim));
                agenda.attacks_on_kin += self.tally_kin(victim);
            }
            Deed::Give(receiver) => {
                agenda.gifts.push((self.row, receiver));
                agenda.gifts_to_kin += self.tally_kin(receiver);
            }
        }
    }

    /// Whether the animal chosen has the viewer's inherited shape, and the chance that a blind choice
    /// among those in sight would have.
    fn tally_kin(&self, chosen: Row) -> KinTally {
        let is_kin = |row: Row| self.around.things.bodies[row as usize].look.shape == self.body.look.shape;
        let (mut kin, mut seen) = (0, 0);
        for sight in self.gaze(RANGE).others() {
            if let Thing::Animal(row) = sight.thing() {
                (kin, seen) = (kin + u32::from(is_kin(row)), seen + 1);
            }
        }
        KinTally::one(is_kin(chosen), kin, seen)
    }
}
