//! Every living creature senses, and turns that into what it means to do.

use std::cell::RefCell;

use bevy::prelude::*;
use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::{
    brain::Brain,
    circuit::{Circuit, Circuits},
    creature::{Body, Columns, Data, share_of},
    grid::Grid,
    level::TEAM,
    pheromone::Pheromone,
    rounds::Round,
    rules::Rules,
    sensing::Surroundings,
    statistics::Ledger,
    team::Team,
    workspace::Workspace,
};
use crate::sim::{Bits, Clock, Dealer, OrganismId, Purpose, Standby, Turns, prefetch_run};

const THINKING: Purpose = Purpose::named("thinking");

thread_local! {
    /// Clearing a new one would take a good part of a short tick.
    static SPACE: RefCell<Box<Workspace>> = RefCell::new(Workspace::new());
}

pub fn sense_and_think(
    mut creatures: Query<Data>,
    (rules, grid, pheromone, round): (Res<Rules>, Res<Grid>, Res<Pheromone>, Res<Round>),
    (clock, ledger, mut turns): (Res<Clock>, Res<Ledger>, ResMut<Turns>),
    mut circuits: ResMut<Circuits>,
    standby: Local<Standby>,
) {
    turns.0 += ledger.living() as u64;
    let Columns { ids, bodies, brains, genomes, .. } = Columns::of(&mut creatures);
    let around = Surroundings::new(&rules, (&grid, &pheromone), genomes, (&round, &clock));
    let (dealer, share) = (clock.dealer(THINKING), share_of(ids.len()));
    standby.call(ids.len().div_ceil(share));
    let shares = bodies.par_chunks_mut(share).zip(circuits.par_chunks_mut(share / TEAM));
    shares.enumerate().for_each(|(nth, (bodies, circuits))| {
        around.grid.field.prefetch(bodies.len());
        around.pheromone.prefetch(bodies.len());
        let (teams, level) = ((nth * share..).step_by(TEAM).zip(bodies.chunks_mut(TEAM)).zip(circuits), Level::new());
        SPACE.with_borrow_mut(|space| {
            for ((first_row, bodies), circuit) in teams {
                prefetch_run(bodies, TEAM, TEAM);
                let members = (first_row, &ids[first_row..][..bodies.len()], &brains[first_row..][..bodies.len()]);
                dispatch!(level, _ => think(space, &around, dealer, members, bodies, circuit));
            }
        });
    });
}

#[inline(always)]
fn think(
    space: &mut Workspace,
    around: &Surroundings,
    dealer: Dealer,
    (first_row, ids, brains): (usize, &[OrganismId], &[Brain]),
    bodies: &mut [Body],
    circuit: &mut Circuit,
) {
    let (Surroundings { rules, grid, .. }, team) = (around, Team::new(&around.grid.field, first_row, ids, bodies));
    circuit.emitters.clear();
    circuit.movers = Bits(0);
    if team.living.0 == 0 {
        return;
    }
    if grid.field.is_vast() {
        grid.field.prefetch_around(&team);
        around.pheromone.prefetch_around(&team);
    }
    around.sense(&team, circuit, &mut space.values);
    space.think(rules, brains, circuit, team.living);
    let mut decisions = rules.responses.fire(space, &team, circuit, dealer);
    if !rules.follow_closely {
        decisions.strike_out_blocked_steps(&team, &grid.field);
    }
    let living = team.living;
    decisions.apply(living, bodies);
    circuit.movers = Bits(decisions.movers().0 & living.0);
    circuit.emitters.extend(Bits(decisions.emitters().0 & living.0).map(|lane| bodies[lane].site));
}
