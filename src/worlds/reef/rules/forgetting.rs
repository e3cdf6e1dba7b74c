//! Now and then the records let go of old meals, and of ancestors who are no longer needed.

use crate::{prelude::*, worlds::reef::state::*};

pub fn forget(mut animals: Animals, clock: Res<Clock>) {
    if clock.tick % RecentMeals::PERIOD == 1 {
        let Animals { pool, ledger, genealogy, .. } = &mut animals;
        ledger.meals = RecentMeals { now: default(), before: ledger.meals.now };
        genealogy.prune(pool.read().first(pool.seating.taken).biographies.iter().map(|biography| biography.line));
    }
}
