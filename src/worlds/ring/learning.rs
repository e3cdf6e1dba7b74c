//! Changes of affinity during life.

use bevy::prelude::*;

use super::{
    deeds::{Agendas, Lesson},
    genome::Tract,
    habitat::Access,
    params::Params,
    things::Mind,
};

pub fn is_on(params: Res<Params>) -> bool {
    params.learning
}

pub fn learn(mut access: Access, agendas: Res<Agendas>) {
    access.with(|habitat| {
        let learn = |mind: &mut Mind, lesson: Lesson, (): &mut ()| {
            let vision = &mut mind.tables.vision;
            let affinity = vision.affinity(lesson.tract).saturating_add_signed(lesson.change);
            vision.set_affinity(lesson.tract, affinity.min(Tract::MAX_AFFINITY));
        };
        agendas.on_doers(habitat.minds, |agenda| &agenda.lessons, learn);
    });
}
