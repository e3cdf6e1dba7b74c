//! A death in the middle of a round.

use bevy::ecs::system::SystemParam;

use crate::{
    prelude::*,
    worlds::arena::state::{Creature, CreatureColumnsMut, Genome, Grid, Totals},
};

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
