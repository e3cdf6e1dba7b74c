//! Running a genome: commands, one after another, until one ends the turn.
//!
//! Only the last command of a turn changes anything outside the cell. So the cell first reads its way there with the
//! water unchanged, which keeps its state in registers, and then does that one [`Action`].

use super::{
    read_head::{IF_EMPTY, ReadHead},
    *,
};

/// What a cell does with its turn.
#[repr(u32)]
pub enum Action {
    Nothing,
    Photosynthesise,
    UseMinerals,
    Mutate,
    Move(Site),
    Eat(Row<Piece>),
    Bud(Direction),
    /// With the gene that says how much.
    Share(Row<Piece>, u8),
}

#[inline(always)]
pub fn run_genome(
    body: &mut Body,
    tapes: &TapeStore,
    grid: &Grid,
    environment: &Environment,
    interpreter: &Interpreter,
    params: &Params,
) -> Action {
    let (mut head, shortcuts) = (ReadHead::new(body, tapes), tapes.shortcuts.of(body.genome));
    let target = |head: &ReadHead| grid.entry_beside(body.site, head.aim());
    let mut left = u32::from(params.commands_per_turn);
    let (steps, action) = loop {
        if left == 0 {
            break (0, Action::Nothing);
        }
        let known = match shortcuts.map(|all| &all[usize::from(head.counter)]) {
            Some(shortcut) if u32::from(shortcut.skipped) < left => {
                (head.counter, left) = (shortcut.to, left - u32::from(shortcut.skipped));
                #[cfg(test)]
                tapes.shortcuts.count_taken(shortcut);
                shortcut.command
            }
            _ => None,
        };
        // A command that ends the turn breaks, and any other gives how far the counter jumps.
        let steps = match known.map_or_else(|| interpreter.meaning(head.gene()), Ok) {
            Err(steps) => steps,
            Ok(Opcode::Idle | Opcode::Jump) => break (1, Action::Nothing),
            Ok(Opcode::Photosynthesise) => break (1, Action::Photosynthesise),
            Ok(Opcode::UseMinerals) => break (1, Action::UseMinerals),
            Ok(Opcode::Mutate) => break (1, Action::Mutate),
            Ok(Opcode::Bud) => break (1, Action::Bud(head.aim())),
            Ok(Opcode::Eat) => break (1, target(&head).thing().map_or(Action::Nothing, Action::Eat)),
            Ok(Opcode::Share) => match target(&head).thing() {
                Some(other) => break (1, Action::Share(other, head.argument(2))),
                None => break (1, Action::Nothing),
            },
            Ok(Opcode::Move) => match target(&head) {
                it if it.thing().is_some() => break (head.feel(it.genome, params.kin_distance), Action::Nothing),
                it if it.is_free() => break (1, Action::Move(grid.beside(body.site, head.aim()))),
                _wall => break (1, Action::Nothing),
            },
            Ok(Opcode::Turn) => {
                head.facing = head.aim();
                1
            }
            Ok(Opcode::Touch) => match target(&head) {
                it if it.thing().is_some() => head.feel(it.genome, params.kin_distance),
                it if it.is_free() => head.argument(IF_EMPTY),
                // Against a wall the counter stays, so the rest of the turn would only touch it again.
                _wall => break (0, Action::Nothing),
            },
            Ok(Opcode::CompareEnergy) => head.compare(body.energy, &interpreter.energy),
            Ok(Opcode::CompareDepth) => head.compare(body.site.1.into(), &interpreter.depth),
            Ok(Opcode::CompareLight) => head.compare(environment.light_on(body.site, grid), &interpreter.light),
            Ok(Opcode::CompareMinerals) => {
                head.compare(environment.minerals_at(body.site).into(), &interpreter.minerals)
            }
            Ok(Opcode::CompareStore) => head.compare(params.energy_in(body.minerals) as i32, &interpreter.store),
        };
        head.jump(steps);
        left -= 1;
    };
    head.jump(steps);
    (body.counter, body.facing) = (head.counter, head.facing);
    action
}
