//! The built-in plans: one for each lesson.

use super::sweep::Plan;
use crate::{
    scene::LESSONS,
    sim::{Kind, Scene},
};

/// In the order of the [`LESSONS`].
const PLANS: [&str; LESSONS.len()] = [
    include_str!("../../assets/plans/drift.ron"),
    include_str!("../../assets/plans/selection.ron"),
    include_str!("../../assets/plans/cycles.ron"),
    include_str!("../../assets/plans/kin.ron"),
    include_str!("../../assets/plans/islands.ron"),
];

/// The text of the plan of the lesson with this name, in any letter case.
pub fn plan_text(name: &str) -> Option<&'static str> {
    LESSONS.iter().position(|lesson| lesson.name.eq_ignore_ascii_case(name)).map(|index| PLANS[index])
}

/// The plan of the lesson that has this kind and title.
pub fn plan_for(kind: Kind, title: &str) -> Option<Plan> {
    let is_it = |scene: Scene| scene.title == title && scene.kind().about.name == kind.about.name;
    let lesson = LESSONS.iter().find(|lesson| Scene::open(lesson.name).is_ok_and(is_it))?;
    Plan::open(lesson.name.as_ref()).ok()
}
