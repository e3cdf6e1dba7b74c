//! Deciding: every animal senses the same unchanged world, and the strongest tract of each sense acts.

use bevy::prelude::*;
use fearless_simd::{Level, Simd, dispatch};
use rand::Rng;
use rayon::prelude::*;

use super::{
    birth,
    brain::{Impressions, Winner},
    deeds::{Agenda, Agendas, Deed},
    energy::Tariff,
    gaze::{Gaze, Sight},
    genome::Genome,
    habitat::Access,
    learning,
    params::Params,
    places::{Places, RANGE},
    roster::BATCH,
    senses::{Organ, Sense, VISION},
    statistics::KinTally,
    things::{Body, Mind, Row, Thing, Things},
};
use crate::sim::{Bits, Clock, Dealer, Purpose, Standby, Taxonomy, Turns, prefetch, prefetch_for_later};

const PARTY: usize = u64::BITS as usize;
const AIMING: Purpose = Purpose::named("aiming");

/// The world as every animal finds it.
pub struct Surroundings<'a> {
    pub params: &'a Params,
    pub tariff: &'a Tariff,
    pub places: &'a Places,
    pub organs: &'a [Organ],
    pub taxonomy: &'a Taxonomy<Genome>,
    pub clock: Clock,
    /// Without the minds, which are changing.
    pub things: Things<'a>,
    lots: Dealer,
}

/// Animals that all sense, and then all act. With few branches to guess, their work overlaps, and it fits the nearest cache.
pub struct Party<'a> {
    around: &'a Surroundings<'a>,
    first_row: usize,
    minds: &'a mut [Mind],
    agenda: &'a mut Agenda,
}

/// One animal, and all that its senses may read.
pub struct Viewer<'a, V> {
    simd: V,
    pub around: &'a Surroundings<'a>,
    pub row: Row,
    pub body: &'a Body,
    pub mind: &'a Mind,
}

pub fn decide(
    mut access: Access,
    places: Res<Places>,
    mut agendas: ResMut<Agendas>,
    mut turns: ResMut<Turns>,
    standby: Local<Standby>,
) {
    access.with(|habitat| {
        let (ids, bodies, records) = (&*habitat.ids, &*habitat.bodies, &*habitat.records);
        let (roster, food_ids, foods) = (&*habitat.roster, &*habitat.food_ids, &*habitat.foods);
        let around = &Surroundings {
            params: habitat.params,
            tariff: habitat.tariff,
            places: &places,
            organs: habitat.organs,
            taxonomy: habitat.taxonomy,
            clock: habitat.clock,
            things: Things { roster, ids, bodies, minds: &[], records, food_ids, foods },
            lots: habitat.clock.dealer(AIMING),
        };
        turns.0 += habitat.census.animals as u64;
        standby.call(roster.counts.len());
        agendas.resize_with(roster.counts.len(), default);
        let batches = (habitat.minds.par_chunks_mut(BATCH), &roster.counts, &mut agendas[..]);
        batches.into_par_iter().enumerate().with_max_len(4).for_each(|(number, (minds, &count, agenda))| {
            decide_for_batch(around, number * BATCH, &mut minds[..count], agenda);
        });
    });
}

fn decide_for_batch(around: &Surroundings, first_row: usize, minds: &mut [Mind], agenda: &mut Agenda) {
    agenda.clear();
    for (minds, first_row) in minds.chunks_mut(PARTY).zip((first_row..).step_by(PARTY)) {
        let mut party = Party { around, first_row, minds, agenda };
        // Vision is last, so that a lesson is about the tract that acted before this tick.
        for (sense, organ) in around.organs.iter().enumerate().rev() {
            (organ.decide)(&mut party, sense);
        }
        for (mind, body) in minds.iter_mut().zip(&around.things.bodies[first_row..]) {
            mind.remembered = body.energy;
        }
    }
    if around.params.learning {
        learning::learn(minds, first_row, &agenda.lessons);
    }
    birth::conceive(around, minds, first_row, agenda);
}

pub fn decide_by<S: Sense>(party: &mut Party, sense: usize) {
    dispatch!(Level::new(), simd => decide_with::<S, _>(simd, party, sense));
}

#[inline(always)]
fn decide_with<S: Sense, V: Simd>(simd: V, party: &mut Party, sense: usize) {
    let (around, minds, first_row) = (party.around, &mut *party.minds, party.first_row as Row);
    let (bodies, mut winners) = (&around.things.bodies[party.first_row..], [Winner::NONE; PARTY]);
    for (place, ((mind, body), winner)) in minds.iter().zip(bodies).zip(&mut winners).enumerate() {
        let row = first_row + place as Row;
        if sense == VISION {
            // Vision is the longest work, during which the next batch can be on its way.
            prefetch_for_later(minds, place + BATCH, 1);
            prefetch_for_later(bodies, place + BATCH, 1);
            prefetch(around.things.ids, row as usize + PARTY);
        } else {
            around.places.prefetch(row, body.position);
        }
        *winner = S::impressions(&Viewer { simd, around, row, body, mind }).strongest(simd, &mind.tables, sense);
    }
    // Each sense has one sort of deed for the low half of the actions, and others for the high half.
    let (acting, high) = (Bits::of(&winners, Winner::exists), Bits::of(&winners, |winner| winner.action >= 16));
    for place in Bits(acting.0 & !high.0).chain(Bits(acting.0 & high.0)) {
        let viewer = Viewer { simd, around, row: first_row + place as Row, body: &bodies[place], mind: &minds[place] };
        if let Some(deed) = S::deed(winners[place], &viewer) {
            viewer.resolve(deed, party.agenda);
        }
        minds[place].acted[sense] = Some(winners[place].index);
    }
}

impl<'a, V: Simd> Viewer<'a, V> {
    #[inline(always)]
    pub fn gaze(&self, depth: u32) -> Gaze<'a> {
        self.around.places.gaze(self.row, self.body, depth)
    }

    /// The nearest thing within reach that fires a vision tract. Lots decide between equally near ones.
    #[inline(always)]
    pub fn target(&self, tract: Winner) -> Option<Thing> {
        let Surroundings { params, places, things, lots, .. } = self.around;
        let dice = || lots.numbered(lots.dice(things.ids[self.row as usize]).next_u64());
        let lot = |sight: Sight| lots.numbered(dice().next_u64() ^ things.id(sight.thing()).0).next_u64();
        let ((block, place), mut nearest) = (self.mind.tables.vision.locate(tract.index), None);
        self.gaze(u32::from(params.reach) + 1).each_firing(
            self.simd,
            block,
            place,
            #[inline(always)]
            |rival, far| {
                if nearest.is_none_or(|(best, least)| far < least || far == least && lot(rival) < lot(best)) {
                    nearest = Some((rival, far));
                }
            },
        );
        Some(places.any_like(nearest?.0, self.row, things, dice))
    }

    #[inline(always)]
    fn resolve(&self, deed: Deed, agenda: &mut Agenda) {
        match deed {
            Deed::Step { turn } => agenda.steps.push((self.row, turn)),
            Deed::Bite(food) => agenda.bites.push((self.row, (food, self.body.look))),
            Deed::Show(shape) => agenda.shows.push((self.row, shape)),
            Deed::Learn(lesson) => agenda.lessons.push((self.row, lesson)),
            Deed::Bear(litter) if birth::can_afford(self.around.tariff, self.body, birth::share(self.body, litter)) => {
                prefetch(self.around.things.records, self.row as usize);
                self.mind.brain.prefetch();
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
    #[inline(always)]
    fn tally_kin(&self, chosen: Row) -> KinTally {
        let (kin, seen) = self.gaze(RANGE).count_kin(self.simd, self.body.look.shape);
        KinTally::one(self.around.things.bodies[chosen as usize].look.shape == self.body.look.shape, kin, seen)
    }
}
