//! The order of turns: youngest first, one at a time, each seeing what the last one did.

use bevy::{ecs::system::SystemState, prelude::*};

use super::{
    cell::{Phase, Slot, Table},
    mutation::RandomMutation,
    params::Params,
    pond::{self, Pond, PondAccess},
    sinking,
    upkeep::Vigour,
};
use crate::sim::prefetch;

/// With fewer turns than this, all that they read stays in the cache.
const CROWD: usize = 8000;
const LOOKAHEAD: usize = 6;

/// Who takes turns, and which entities are free for reuse.
#[derive(Resource, Default)]
pub struct Roster {
    /// Those who take turns, oldest first. One that has been eaten stays until its turn comes.
    called: Vec<Slot>,
    /// Those who have arrived since the last tick began, oldest first.
    pub newcomers: Vec<Slot>,
    pub vacant: Vec<Slot>,
    /// The number of entities, vacant or not.
    pub slots: u32,
    /// Whether pinned matter takes turns. Unless it can decay or sink again, it has nothing to do.
    pub calls_pinned: bool,
}

impl Roster {
    #[inline]
    fn calls(&self, phase: Phase) -> bool {
        match phase {
            Phase::Living | Phase::Sinking => true,
            Phase::Pinned => self.calls_pinned,
            Phase::Vacant => false,
        }
    }

    /// The slots of all who take turns, living cells among them.
    pub fn called(&self) -> impl Iterator<Item = Slot> {
        self.called.iter().chain(&self.newcomers).copied()
    }
}

/// Makes the roster anew from the entities.
pub fn call_roll(world: &mut World) {
    let (table, params) = (Table::of(world), world.resource::<Params>());
    let phase = |slot: &Slot| table.bodies[slot.index()].phase;
    let slots = table.bodies.len() as u32;
    let mut roster = Roster {
        vacant: (0..slots).rev().map(Slot).filter(|slot| phase(slot) == Phase::Vacant).collect(),
        slots,
        calls_pinned: !params.pinning || params.organic_decay > 0.0,
        ..default()
    };
    roster.called = table.oldest_first().into_iter().filter(|slot| roster.calls(phase(slot))).collect();
    world.insert_resource(roster);
}

/// A tick's progress along the list of turns, which it thins as it goes.
struct Round {
    called: Vec<Slot>,
    /// Those before this index have yet to take their turn.
    waiting: usize,
    /// Those from this index on have had their turn, and are to have another.
    kept: usize,
}

/// Gives every cell and every piece of organic matter its turn.
pub fn take_turns(world: &mut World, access: &mut SystemState<PondAccess<'static, 'static>>) -> Result {
    let roster = &mut *world.resource_mut::<Roster>();
    let mut called = std::mem::take(&mut roster.called);
    called.append(&mut roster.newcomers);
    let mut round = Round { waiting: called.len(), kept: called.len(), called };
    // Spawning moves the table's columns, so it has to happen between two stretches of turns.
    while !access.get_mut(world)?.with(|pond| pond.take_turns(&mut round)) {
        pond::add_vacancies(world, 1);
    }
    round.called.drain(..round.kept);
    world.resource_mut::<Roster>().called = round.called;
    Ok(())
}

impl Pond<'_> {
    /// Goes on until the round is over (`true`) or there is no entity left for a child (`false`).
    #[inline(never)]
    fn take_turns(&mut self, round: &mut Round) -> bool {
        let mutation = RandomMutation::new(self.params, self.clock);
        let decay = sinking::decay(self.params, self.clock.tick);
        let (called, mut waiting, mut kept) = (&mut round.called[..], round.waiting, round.kept);
        let mut turns = 0;
        while waiting > 0 && !self.roster.vacant.is_empty() {
            waiting -= 1;
            let slot = called[waiting];
            if called.len() > CROWD
                && let Some(later) = waiting.checked_sub(2 * LOOKAHEAD)
            {
                self.prefetch(called[later], called[later + LOOKAHEAD]);
            }
            match self.body(slot).phase {
                Phase::Living => {
                    turns += 1;
                    self.live(slot, mutation);
                }
                Phase::Sinking | Phase::Pinned => self.sink_and_decay(slot, decay),
                Phase::Vacant => {}
            }
            let phase = self.body(slot).phase;
            if self.roster.calls(phase) {
                kept -= 1;
                called[kept] = slot;
            } else if phase == Phase::Vacant {
                self.roster.vacant.push(slot);
            }
        }
        (round.waiting, round.kept) = (waiting, kept);
        self.turns.0 += turns;
        self.account_for_upkeep(turns);
        waiting == 0
    }

    /// Asks for the row of one whose turn is some way off, and for what the row of a nearer one leads to.
    #[inline(always)]
    fn prefetch(&self, far: Slot, near: Slot) {
        prefetch(self.bodies, far.index());
        prefetch(self.ids, far.index());
        prefetch(self.diets, far.index());
        prefetch(self.records, far.index());
        let body = &self.bodies[near.index()];
        self.grid.prefetch_around(body.site);
        self.genes.prefetch(body.genome);
    }

    /// One turn of a living cell.
    #[inline(always)]
    fn live(&mut self, slot: Slot, mutation: RandomMutation) {
        match self.pay_upkeep(slot) {
            Vigour::Starved => self.starve(slot),
            Vigour::Full if self.params.forced_budding => self.bud(slot, self.head(slot).aim()),
            Vigour::Full | Vigour::Active => {
                self.absorb_minerals(slot);
                self.mutate_at_random(slot, mutation);
                self.execute_genome(slot);
            }
        }
    }
}
