//! Every living creature senses, and turns that into what it means to do. Those of a block do so side by side.

use strum::EnumCount;

use super::{sensing::Surroundings, *};
use crate::{neural::*, storage::*};

const THINKING: Purpose = Purpose::named("thinking");

pub fn sense_and_think(
    mut creatures: Pool<Creature>,
    (params, grid, pheromone, round): (Res<ActiveParams>, Res<Grid>, Res<Pheromone>, Res<Round>),
    (clock, totals, mut turns): (Res<Clock>, Res<Totals>, ResMut<Turns>),
    mut brains: ResMut<BrainBlocks>,
    driver: Local<BlockDriver>,
) {
    turns.0 += totals.living() as u64;
    let CreatureColumnsMut { ids, bodies, genomes, .. } = creatures.write();
    let around = Surroundings::new(&params, (&grid, &pheromone), (ids, genomes), (&round, &clock));
    let stream = clock.stream(THINKING);
    driver.run(
        (bodies, &mut brains),
        &WORKSPACE,
        |readers| around.fields().map(|field| field.footprint(readers)),
        #[inline(always)]
        |space, first_row, bodies, brains| think(space, &around, stream, first_row, bodies, brains),
    );
}

#[inline(always)]
fn think(
    space: &mut Workspace,
    around: &Surroundings,
    stream: RandomStream,
    first_row: Row<Creature>,
    bodies: &mut [Body],
    brains: &mut BrainBlock,
) {
    let (params, block) = (around.params, BodyLanes::new(around.fields(), first_row, around.ids, bodies));
    brains.emitters.clear();
    brains.movers = Bits(0);
    if block.living.0 == 0 {
        return;
    }
    around.sense(&block, brains, &mut space.values);
    space.think(&mut brains.circuit, block.living, Action::COUNT, params.max_weight, params.code.resting_value);
    let mut decisions = match params.firing {
        Firing::Separate => firing::fire_separately(&params.action_tables, space, &block, brains, stream),
        Firing::Summed => firing::fire_summed(&params.action_tables, space, &block, stream),
    };
    if !params.follow_closely {
        decisions.strike_out_blocked_steps(&block, &around.grid.field);
    }
    decisions.apply(block.living, bodies, brains);
}
