//! What each gene value means under the present parameters.

use super::{Opcode, Params};
use crate::prelude::*;

/// What each gene stands for in a comparison.
pub type Thresholds = [i32; 256];

#[derive(Resource)]
pub struct Interpreter {
    /// The command of each gene below the jumps; nothing where it only advances the counter.
    commands: [Option<Opcode>; Opcode::Jump as usize],
    pub energy: Thresholds,
    pub depth: Thresholds,
    pub light: Thresholds,
    pub minerals: Thresholds,
    pub store: Thresholds,
}

impl Interpreter {
    pub fn new(params: &Params) -> Self {
        let parts_of = |full| std::array::from_fn(|gene| params.fraction(full, gene as u8));
        Self {
            commands: std::array::from_fn(|gene| Opcode::from_repr(gene as u8).filter(|command| command.acts(params))),
            energy: parts_of(params.max_energy as f32),
            depth: parts_of(params.rows.into()),
            light: parts_of(params.surface_light as f32),
            minerals: parts_of(params.floor_minerals.into()),
            store: parts_of(params.energy_in(params.max_minerals)),
        }
    }

    /// The command that a gene stands for or, if it only moves the counter, how far.
    #[inline]
    pub fn meaning(&self, gene: u8) -> Result<Opcode, u8> {
        self.commands.get(usize::from(gene)).ok_or(gene)?.ok_or(1)
    }
}
