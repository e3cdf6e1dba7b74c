//! Changes of affinity during life.

use super::*;

#[inline]
pub fn learn(mind: &mut Mind, tract: u8, change: i8) {
    let affinity = mind.tables.vision.priority(tract).saturating_add_signed(change);
    mind.tables.vision.set_priority(tract, affinity.min(Tract::MAX_AFFINITY));
}
