//! Every living creature turns what it has sensed into what it means to do.

use bevy::prelude::*;
use rayon::prelude::*;

use super::{
    brain::Brain,
    creature::{BATCH, Body, columns, list_where, share_of},
    firing::Team,
    grid::Grid,
    level::LANES,
    rules::Rules,
    sensing::Senses,
    statistics::Ledger,
    workspace::Workspace,
};
use crate::sim::{Clock, Dealer, OrganismId, Purpose, Turns};

const THINKING: Purpose = Purpose::named("thinking");

pub fn think(
    mut creatures: Query<(&OrganismId, &Senses, &mut Brain, &mut Body)>,
    (rules, grid, clock, ledger): (Res<Rules>, Res<Grid>, Res<Clock>, Res<Ledger>),
    mut turns: ResMut<Turns>,
) {
    turns.0 += ledger.living() as u64;
    let (ids, senses, mut brains, mut bodies) = columns!(creatures);
    let (rules, grid, dealer) = (&*rules, &*grid, clock.dealer(THINKING));
    let (brains, bodies) = (brains.bypass_change_detection(), bodies.bypass_change_detection());
    let share = share_of(ids.len());
    let shares =
        (ids.par_chunks(share), senses.par_chunks(share), brains.par_chunks_mut(share), bodies.par_chunks_mut(share));
    shares.into_par_iter().for_each(|(ids, senses, brains, bodies)| {
        let mut space = Workspace::new(rules);
        for first in (0..ids.len()).step_by(BATCH) {
            let batch = first..ids.len().min(first + BATCH);
            let (ids, senses) = (&ids[batch.clone()], &senses[batch.clone()]);
            let (brains, bodies) = (&mut brains[batch.clone()], &mut bodies[batch]);
            think_in_teams(&mut space, (rules, grid, dealer), ids, senses, brains, bodies);
        }
    });
}

#[inline(never)]
fn think_in_teams(
    space: &mut Workspace,
    (rules, grid, dealer): (&Rules, &Grid, Dealer),
    ids: &[OrganismId],
    senses: &[Senses],
    brains: &mut [Brain],
    bodies: &mut [Body],
) {
    let mut team = Team::new(dealer.numbered(0));
    for members in list_where(bodies, |body| body.alive, &mut [0; BATCH]).chunks(LANES) {
        let members = || (0..LANES).zip(members.iter().map(|&member| usize::from(member)));
        for (lane, member) in members() {
            let (brain, mut dice) = (&mut brains[member], dealer.dice(ids[member]));
            space.feed_neurons(lane, brain, &senses[member], &mut dice);
            team.seat(lane, &bodies[member], brain, dice);
        }
        space.fire_neurons();
        members().for_each(|(lane, member)| space.feed_actions(lane, &mut brains[member]));
        let decisions = rules.responses.fire(space, &mut team);
        for (lane, member) in members() {
            let body = &mut bodies[member];
            decisions.apply(lane, body);
            if !rules.follow_closely {
                let blocked = grid.ahead(body.site, body.intent.step.unwrap_or_default()) != 0;
                body.intent.step = std::hint::select_unpredictable(blocked, None, body.intent.step);
            }
        }
    }
}
