//! Changes of affinity during life.

use super::{
    deeds::Lesson,
    genome::Tract,
    things::{Mind, Row},
};

/// It runs as each batch ends its deciding, while the minds from `first_row` on are still in the cache.
pub fn learn(minds: &mut [Mind], first_row: usize, lessons: &[(Row, Lesson)]) {
    for &(row, lesson) in lessons {
        let vision = &mut minds[row as usize - first_row].tables.vision;
        let affinity = vision.affinity(lesson.tract).saturating_add_signed(lesson.change);
        vision.set_affinity(lesson.tract, affinity.min(Tract::MAX_AFFINITY));
    }
}
