//! Jaws swallow meat and bite. Of two that want one thing the nearer goes first, then the older.

use super::*;
use crate::spatial::resized;

const BITING: Purpose = Purpose::named("biting");

pub fn use_jaws(mut animals: Animals, mut attempts: ResMut<Attempts>, params: Res<Params>, clock: Res<Clock>) {
    let ids = animals.read().ids;
    attempts.0.sort_unstable_by(|a, b| a.gap.total_cmp(&b.gap).then_with(|| ids[a.eater].cmp(&ids[b.eater])));
    let mut killed = Vec::new();
    for Attempt { eater, target, .. } in attempts.0.drain(..) {
        let Animals { pool, meat, ledger, .. } = &mut animals;
        let mut all = pool.write();
        let is_alive = |row: Row<Animal>| all.vitals[row].health > 0.0;
        match target {
            Target::Meat(row) if is_alive(eater) => {
                let Piece { energy, kill, .. } = &mut meat.write().pieces[row];
                swallow(&mut all, eater, energy, *kill, ledger, &params);
            }
            Target::Animal(victim) if is_alive(eater) && is_alive(victim) => {
                let mut rng = clock.stream(BITING).rng(all.ids[eater]);
                bite(&mut all, eater, victim, ledger, &params, &mut rng);
                if all.vitals[victim].health == 0.0 {
                    let mut flesh = all.vitals[victim].worth();
                    let kill =
                        Kill { killer: all.genomes[eater].colour, victim: all.vitals[victim].diet.way_of_life() };
                    swallow(&mut all, eater, &mut flesh, Some(kill), ledger, &params);
                    ledger.deaths[Death::Killed as usize] += 1;
                    let at = all.positions[victim].at;
                    animals.leave_meat(at, flesh, Some(kill));
                    killed.push(victim);
                }
            }
            _ => {}
        }
    }
    animals.remove(killed);
}

/// Takes as much of some meat as fits in the stomach.
fn swallow(
    all: &mut AnimalColumnsMut,
    eater: Row<Animal>,
    meat: &mut Energy,
    kill: Option<Kill>,
    ledger: &mut Ledger,
    params: &Params,
) {
    let by_kin = kill.is_some_and(|kill| unlikeness(kill.killer, all.genomes[eater].colour) <= params.kinship);
    let (vitals, food) = (&mut all.vitals[eater], if by_kin { Food::Kills } else { Food::Carrion });
    let meal = meat.take(vitals.stomach.short_of(Energy::of(params.stomach * vitals.trunk)));
    vitals.stomach += meal;
    vitals.diet.add(food, meal.amount() * all.bodies[eater].meat_yield);
    ledger.eaten[food as usize] += meal;
    *ledger.meals.now.of(vitals.diet.way_of_life(), kill.map_or(Meal::Carrion, |kill| Meal::Killed(kill.victim))) +=
        meal;
}

/// Only the jaws that face the victim count, and only its shells and spines that face the biter.
fn bite(
    all: &mut AnimalColumnsMut,
    biter: Row<Animal>,
    victim: Row<Animal>,
    ledger: &mut Ledger,
    params: &Params,
    rng: &mut Random,
) {
    let way = resized(all.positions[victim].at - all.positions[biter].at, 1.0);
    let jaw = all.bodies[biter].facing(PartKind::Jaw, all.motions[biter].heading.dot(way));
    let armour = |kind| all.bodies[victim].facing(kind, -all.motions[victim].heading.dot(way));
    let (shell, spine) = (armour(PartKind::Shell), armour(PartKind::Spine));
    let [biter, victim] = all.vitals.get_disjoint_mut([biter.index(), victim.index()]).expect("none senses itself");
    ledger.spent += biter.energy.take(Energy::of(params.bite_cost * jaw * biter.trunk));
    ledger.bites += 1;
    (biter.since_bite, victim.pain) = (0, 1.0);
    if !rng.happens(Chance::of(1.0 / (1.0 + params.parry * spine))) {
        biter.hurt(params.spine_harm);
        biter.stunned = params.stun;
    } else if jaw > 0.0 {
        let blunting = params.shell_strength * shell / jaw;
        victim.hurt(params.bite * jaw * stature_of(biter.trunk / victim.trunk) / (1.0 + blunting * blunting));
    }
}
