//! Deaths in the middle of a round: by another creature, or by a radioactive edge.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    actions::Action,
    challenges::Challenge,
    creature::{Body, Columns, Data, Intent, Record},
    genome::Genome,
    grid::Grid,
    rounds::Round,
    rules::Rules,
    statistics::Ledger,
};
use crate::sim::{Chance, Clock, Purpose, Taxonomy};

const RADIATION: Purpose = Purpose::named("radiation");

#[derive(Clone, Copy)]
enum Cause {
    Killed,
    Radiation,
}

/// All that keeps track of the living.
#[derive(SystemParam)]
pub struct Registry<'w> {
    grid: ResMut<'w, Grid>,
    ledger: ResMut<'w, Ledger>,
    taxonomy: ResMut<'w, Taxonomy<Genome>>,
}

impl Registry<'_> {
    /// The creature dies, unless it already has. It takes no step that it meant to.
    fn die(&mut self, body: &mut Body, record: &Record, cause: Cause) {
        if !body.alive {
            return;
        }
        (body.alive, body.intent) = (false, Intent::default());
        self.grid.leave(body.site);
        self.taxonomy.leave(record.species);
        match cause {
            Cause::Killed => self.ledger.deaths_killed += 1,
            Cause::Radiation => self.ledger.deaths_radiation += 1,
        }
    }
}

/// All strike at once, so two who face each other can both die.
pub fn kill(mut creatures: Query<Data>, rules: Res<Rules>, mut registry: Registry) {
    if !rules.actions.contains(&Action::Kill) {
        return;
    }
    let Columns { bodies, records, .. } = Columns::of(&mut creatures);
    let killers = bodies.iter().filter(|body| body.intent.kills);
    let victims: Vec<_> = killers.filter_map(|body| registry.grid.occupant_ahead(body.site, body.heading)).collect();
    for row in victims {
        registry.die(&mut bodies[row], &records[row], Cause::Killed);
    }
}

/// The column of the radioactive edge: the west one for half of the round, and then the east one.
pub fn hot_column(rules: &Rules, step: u32) -> u16 {
    if step < rules.steps / 2 { 0 } else { rules.width - 1 }
}

/// The chance to die in one step at this distance from the radioactive edge.
pub fn dose(rules: &Rules, distance: u16) -> f32 {
    if distance < rules.width / 2 { 1.0 / f32::from(distance.max(1)) } else { 0.0 }
}

pub fn irradiate(
    mut creatures: Query<Data>,
    (rules, round, clock): (Res<Rules>, Res<Round>, Res<Clock>),
    mut registry: Registry,
) {
    if rules.challenge != Challenge::Radioactive {
        return;
    }
    let Columns { ids, bodies, records, .. } = Columns::of(&mut creatures);
    let (column, dealer) = (hot_column(&rules, round.step), clock.dealer(RADIATION));
    for (row, body) in bodies.iter_mut().enumerate() {
        if body.alive && dealer.dice(ids[row]).happens(Chance::of(dose(&rules, body.site.0.abs_diff(column)))) {
            registry.die(body, &records[row], Cause::Radiation);
        }
    }
}
