//! A creature kills the one just ahead. All strike at once, so two who face each other can both die.

use super::deaths::Deaths;
use crate::{
    prelude::*,
    worlds::arena::state::{Action, ActiveParams, Creature},
};

pub fn kill(mut creatures: Pool<Creature>, params: Res<ActiveParams>, mut deaths: Deaths) {
    if !params.actions.contains(&Action::Kill) {
        return;
    }
    let mut creatures = creatures.write();
    let killers = creatures.bodies.iter().filter(|body| body.intent.kills);
    let victims: Vec<_> = killers.filter_map(|body| deaths.grid.occupant_ahead(body.site, body.heading)).collect();
    for row in victims {
        deaths.totals.deaths_killed += u64::from(deaths.strike(&mut creatures, row));
    }
}
