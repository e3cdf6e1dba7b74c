//! Every living creature turns what it has sensed into what it means to do.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    actions::Firing,
    brain::{Brain, Workspace},
    creature::{BATCH, Body, columns},
    grid::Grid,
    level::TANH,
    rules::Rules,
    sensing::Senses,
    statistics::Ledger,
};
use crate::sim::{Clock, OrganismId, Purpose, Turns};

const THINKING: Purpose = Purpose::named("thinking");

pub fn think(
    mut creatures: Query<(&OrganismId, &Senses, &mut Brain, &mut Body)>,
    (rules, grid, clock, ledger): (Res<Rules>, Res<Grid>, Res<Clock>, Res<Ledger>),
    mut turns: ResMut<Turns>,
) {
    turns.0 += ledger.living() as u64;
    let (ids, senses, mut brains, mut bodies) = columns!(creatures);
    let (rules, grid, dealer, tanh) = (&*rules, &*grid, clock.dealer(THINKING), &*TANH);
    let (brains, bodies) = (brains.bypass_change_detection(), bodies.bypass_change_detection());
    let batches =
        (ids.par_chunks(BATCH), senses.par_chunks(BATCH), brains.par_chunks_mut(BATCH), bodies.par_chunks_mut(BATCH));
    batches.into_par_iter().for_each(|(ids, senses, brains, bodies)| {
        let (mut space, responses) = (Workspace::new(&rules.repertoire), &rules.responses);
        for (((&id, senses), brain), body) in ids.iter().zip(senses).zip(brains).zip(bodies) {
            if !body.alive {
                continue;
            }
            let mut dice = dealer.dice(id);
            let urges = brain.think(senses, &mut space, responses.gain, tanh, &mut dice);
            match rules.firing {
                Firing::Separate => responses.fire_separately(&urges, brain.actions(), body, &mut dice),
                Firing::Summed => responses.fire_summed(&urges, body, &mut dice),
            }
            if !rules.follow_closely {
                let blocked = grid.ahead(body.site, body.intent.step.unwrap_or_default()) != 0;
                body.intent.step = std::hint::select_unpredictable(blocked, None, body.intent.step);
            }
        }
    });
}
