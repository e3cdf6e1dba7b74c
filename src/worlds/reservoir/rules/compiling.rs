//! Compiling the commonest tapes into shortcuts. It changes nothing but the speed.

use super::*;

/// Compiling a tape repays itself only if so many cells run it.
const COMMON: u32 = 16;

pub fn compile_common_tapes(
    mut tapes: ResMut<TapeStore>,
    interpreter: Res<Interpreter>,
    params: Res<Params>,
    clock: Res<Clock>,
) {
    if interpreter.is_changed() {
        tapes.shortcuts.forget_all();
    } else if !clock.tick.is_multiple_of(COMMON.into()) {
        return;
    }
    let most = u8::try_from(params.commands_per_turn.saturating_sub(1)).unwrap_or(u8::MAX);
    for genome in tapes.held_by_at_least(COMMON) {
        let owner = tapes.shortcuts.owner(genome);
        if owner != TapeId::NONE && 2 * tapes.holders(owner) > tapes.holders(genome) {
            continue;
        }
        let (tape, length) = (*tapes.padded(genome), tapes.length());
        for (shortcut, from) in tapes.shortcuts.claim(genome)[..length].iter_mut().zip(0..=u8::MAX) {
            let (mut to, mut skipped) = (from, 0);
            while let Err(steps) = interpreter.meaning(tape[usize::from(to)])
                && skipped < most
            {
                (to, skipped) = (place_after(to, steps, length), skipped + 1);
            }
            *shortcut = Shortcut { to, skipped, command: interpreter.meaning(tape[usize::from(to)]).ok() };
        }
    }
}
