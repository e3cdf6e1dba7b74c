//! Marks that an animal lays after a meal, which show its species the way there.

use super::*;

pub fn lay_and_fade(
    mut animals: Pool<Animal>,
    mut marks: Things<Mark>,
    index: Res<AnimalIndex>,
    mut ids: ResMut<Ids>,
    mut ledger: ResMut<Ledger>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    marks.age(|mark| count_down(&mut mark.strength));
    if !clock.tick.is_multiple_of(params.mark_interval.into()) {
        return;
    }
    let (all, cost) = (animals.write(), Energy::of(params.mark_cost));
    let lays =
        |&row: &Row<Animal>| all.minds[row].trail.1 > 0 && all.vitals[row].rest == 0 && all.vitals[row].energy > cost;
    for row in all.oldest_first(index.awake.gather(|row| Some(row).filter(lays))) {
        let (food, left) = &mut all.minds[row].trail;
        *left -= 1;
        ledger.spent += all.vitals[row].energy.take(cost);
        let mark = Mark { species: all.biographies[row].species, food: *food, strength: params.mark_life };
        marks.add(all.positions[row].at, mark, &mut ids);
    }
}
