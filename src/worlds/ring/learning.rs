//! Changes of affinity during life.

use bevy::prelude::*;

use super::{deeds::Agendas, genome::Tract, habitat::Access, params::Params};

pub fn is_on(params: Res<Params>) -> bool {
    params.learning
}

pub fn learn(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        agendas.each(|agenda| &agenda.lessons).for_each(|(row, lesson)| {
            let affinity = &mut habitat.minds[row].affinities[usize::from(lesson.tract)];
            *affinity = affinity.saturating_add_signed(lesson.change).min(Tract::MAX_AFFINITY);
        });
    });
}
