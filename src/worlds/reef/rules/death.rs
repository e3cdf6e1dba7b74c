//! An animal that is out of health, energy or time becomes meat.

use super::*;

pub fn die(mut animals: Animals) {
    let life = animals.params.life;
    let mut dead = animals
        .map_shares(|all| {
            let death = |row| Some((all.ids[row], all.in_pool(row), cause(&all.vitals[row], life)?));
            Vec::from_iter(all.rows().filter_map(death))
        })
        .concat();
    dead.sort_unstable_by_key(|&(id, ..)| id);
    for &(.., cause) in &dead {
        animals.ledger.deaths[cause as usize] += 1;
    }
    turn_to_meat(&mut animals, dead.into_iter().map(|(_, row, _)| row).collect());
}

#[inline(always)]
fn cause(vitals: &Vitals, life: u32) -> Option<Death> {
    if vitals.health == 0.0 {
        Some(Death::Spined)
    } else if vitals.energy == Energy::NONE {
        Some(Death::Starved)
    } else {
        (vitals.age > life).then_some(Death::Old)
    }
}

/// The rows come oldest first.
pub fn turn_to_meat(animals: &mut Animals, rows: Vec<Row<Animal>>) {
    for &row in &rows {
        let all = animals.read();
        let (at, energy) = (all.positions[row].at, all.vitals[row].worth());
        animals.leave_meat(at, energy, None);
    }
    animals.remove(rows);
}
