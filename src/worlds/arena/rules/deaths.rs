//! Deaths in the middle of a round: by killing, and by radiation.

use super::*;

/// All that a death changes, besides the body.
#[derive(SystemParam)]
pub struct Deaths<'w> {
    pub grid: ResMut<'w, Grid>,
    pub totals: ResMut<'w, Totals>,
    taxonomy: ResMut<'w, Taxonomy<Genome>>,
}

impl Deaths<'_> {
    /// The creature dies, and takes no step that it meant to. False if it was dead already.
    pub fn strike(&mut self, creatures: &mut CreatureColumnsMut, row: Row<Creature>) -> bool {
        let body = &mut creatures.bodies[row];
        let was_alive = std::mem::take(&mut body.alive);
        if was_alive {
            body.intent = default();
            self.grid.leave(body.site);
            self.taxonomy.leave(creatures.origins[row].species);
        }
        was_alive
    }
}

/// A creature kills the one just ahead. All strike at once, so two who face each other can both die.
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

const RADIATION: Purpose = Purpose::named("radiation");

/// The chance to die on a site in this step of the round.
pub fn dose(params: &Params, step: u32, site: Site) -> f32 {
    let distance = site.0.abs_diff(if step < params.steps / 2 { 0 } else { params.width - 1 });
    if distance < params.width / 2 { 1.0 / f32::from(distance.max(1)) } else { 0.0 }
}

/// A radioactive edge kills those near it: the west edge for half of the round, and then the east one.
pub fn irradiate(
    mut creatures: Pool<Creature>,
    (params, round, clock): (Res<ActiveParams>, Res<Round>, Res<Clock>),
    mut deaths: Deaths,
) {
    if params.challenge != Challenge::Radioactive {
        return;
    }
    let (mut creatures, stream) = (creatures.write(), clock.stream(RADIATION));
    for row in Row::first(creatures.ids.len()) {
        let Body { alive, site, .. } = creatures.bodies[row];
        if alive && stream.rng(creatures.ids[row]).happens(Chance::of(dose(&params, round.step, site))) {
            deaths.totals.deaths_radiation += u64::from(deaths.strike(&mut creatures, row));
        }
    }
}
