//! Each animal pays for its body, its brain and its swimming, ages and heals.

use super::*;

/// The ticks over which pain fades.
const ACHE: f32 = 40.0;

pub fn pay_upkeep(mut animals: Pool<Animal>, mut ledger: ResMut<Ledger>, params: Res<Params>) {
    let params = &*params;
    let shares = animals.map_shares(|mut all| {
        let mut spent = 0u64;
        for row in all.rows() {
            let AnimalColumnsMut { vitals, minds, bodies, .. } = &mut *all;
            let vitals = &mut vitals[row];
            spent += vitals.energy.take(Energy::of(TICKS * cost(vitals, &minds[row].will, &bodies[row], params)));
            pass_time(vitals, params);
        }
        spent
    });
    ledger.spent += shares.into_iter().sum::<u64>();
}

/// The energy burnt in a tick.
#[inline(always)]
pub fn cost(vitals: &Vitals, will: &Will, body: &Body, params: &Params) -> f32 {
    let (swim, burst) = (will.thrust * vitals.vigour() * body.cruise, will.burst * vitals.vigour());
    let effort = params.swim_cost * body.drag * swim * swim + params.burst_cost * body.jet * burst;
    body.overhead + vitals.trunk * (body.upkeep + effort)
}

#[inline(always)]
fn pass_time(vitals: &mut Vitals, params: &Params) {
    vitals.age += u32::from(BEAT);
    vitals.since_bite = vitals.since_bite.saturating_add(BEAT);
    vitals.stunned = vitals.stunned.saturating_sub(BEAT);
    vitals.pain = (vitals.pain - TICKS / ACHE).max(0.0);
    if vitals.health > 0.0 {
        vitals.health = (vitals.health + TICKS * params.healing).min(1.0);
    }
}
