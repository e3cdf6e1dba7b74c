//! Changes of affinity during life.

use bevy::prelude::*;

use super::{deeds::Agendas, genome::Tract, habitat::Access, params::Params};

pub fn is_on(params: Res<Params>) -> bool {
    params.learning
}

pub fn learn(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        agendas.each(|agenda| &agenda.lessons).for_each(|(row, lesson)| {
            let vision = &mut habitat.minds[row].tables.vision;
            let affinity = vision.affinity(lesson.tract).saturating_add_signed(lesson.change);
            vision.set_affinity(lesson.tract, affinity.min(Tract::MAX_AFFINITY));
        });
    });
}
