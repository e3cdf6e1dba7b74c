//! Turns: youngest first, one at a time, each seeing what the last one did.

use super::{execution::Action, mutation::RandomMutation, read_head::ReadHead, upkeep::Vigour, *};
use crate::storage::TurnQueue;

/// Gives every cell and every piece of organic matter its turn.
pub fn take_turns(world: &mut World) -> Result {
    TurnQueue::run(world, serve_queue)
}

fn serve_queue(
    InMut(queue): InMut<TurnQueue<Piece>>,
    mut population: PopulationParam,
    (params, environment, interpreter): (Res<Params>, Res<Environment>, Res<Interpreter>),
    (mut totals, mut turns): (ResMut<Totals>, ResMut<Turns>),
) {
    let (params, environment, interpreter, running) = (&*params, &*environment, &*interpreter, &mut *totals);
    let population = &mut population.open(params);
    let mutation = RandomMutation::new(params, population.clock);
    let decay = sinking::decay(params, population.clock.tick);
    let lived = queue.serve(population, move |population, row| {
        let phase = population.things.bodies[row].phase;
        match phase {
            Phase::Living => live(population, row, environment, interpreter, mutation, params, running),
            Phase::Sinking | Phase::Pinned => sinking::sink_and_decay(population, row, decay, params, running),
            Phase::Vacant => {}
        }
        phase == Phase::Living
    });
    turns.0 += lived;
    totals.spent += lived as i64 * i64::from(upkeep::UPKEEP);
}

/// One turn of a living cell.
#[inline(always)]
fn live(
    population: &mut Population,
    cell: Row<Piece>,
    environment: &Environment,
    interpreter: &Interpreter,
    random_mutation: RandomMutation,
    params: &Params,
    totals: &mut Totals,
) {
    let Population { things, grid, tapes, clock, .. } = population;
    let body = &mut things.bodies[cell];
    let action = match upkeep::pay_upkeep(body, params, totals) {
        Vigour::Starved => return upkeep::starve(population, cell, params, totals),
        Vigour::Full if params.forced_budding => Action::Bud(ReadHead::new(body, tapes).aim()),
        Vigour::Full | Vigour::Active => {
            minerals::absorb_minerals(body, environment, params);
            random_mutation.strike(things, cell, tapes, grid);
            execution::run_genome(&mut things.bodies[cell], tapes, grid, environment, interpreter, params)
        }
    };
    match action {
        Action::Nothing => {}
        Action::Photosynthesise => photosynthesis::photosynthesise(things, cell, environment, grid, totals),
        Action::UseMinerals => minerals::use_minerals(things, cell, params, totals),
        Action::Mutate => mutation::mutate_on_purpose(things, cell, tapes, grid, clock),
        Action::Move(site) => movement::relocate(things, cell, site, grid),
        Action::Eat(food) => eating::eat(population, cell, food, params, totals),
        Action::Bud(aim) => budding::bud(population, cell, aim, params, totals),
        Action::Share(other, gene) => sharing::share(things, cell, other, gene, params, clock.tick),
    }
}
