//! Noting where animals and meat are when a beat begins, and what can be sensed of them.

use super::*;
use crate::storage::Pooled;

/// Every so many beats, those that are near in the field are put near in memory. It changes nothing but the speed.
const SORTING_INTERVAL: u32 = 32;

pub fn note_places(
    mut animals: Pool<Animal>,
    mut meat: Pool<Meat>,
    mut sightings: ResMut<Sightings>,
    mut beats: Local<u32>,
) {
    let count = animals.seating.taken;
    if *beats == 0 {
        fill(&mut sightings, &animals, &meat);
        let (living, dead): (Vec<_>, Vec<_>) = sightings.by_place().partition(|&number| number < count);
        Animal::rearrange(&mut animals.write(), &Vec::from_iter(living.into_iter().map(Row::new)));
        Meat::rearrange(&mut meat.write(), &Vec::from_iter(dead.into_iter().map(|number| Row::new(number - count))));
    }
    *beats = (*beats + 1) % SORTING_INTERVAL;
    fill(&mut sightings, &animals, &meat);
}

fn fill(sightings: &mut Sightings, animals: &Pool<Animal>, meat: &Pool<Meat>) {
    let (all, count, pieces) = (animals.read(), animals.seating.taken, pieces_of(meat));
    let place = |number: usize| if number < count { all.positions[number].at } else { pieces[number - count].at };
    sightings.fill(count + pieces.len(), place, |number| match number.checked_sub(count) {
        Some(piece) => (pieces[piece].id, Seen::MEAT),
        None => (all.ids[number], Seen::animal(&all, Row::new(number))),
    });
}
