//! Where organisms are kept, and how rules go over them.
//!
//! Threads, blocks, prefetching and the choice of instructions are here, so that no rule has to name them.

mod ahead;
mod batches;
mod blocks;
mod instructions;
mod pool;
mod row;
mod row_set;
mod seating;
mod shares;
mod standby;
mod turn_order;
mod whole;

pub use ahead::{Footprint, Span, ahead_by_lists, put_off, touching};
pub use batches::{Batch, Batched, Part, in_next_batch};
pub use blocks::{BLOCK, BlockDriver, blocks_in_a_share, for_chosen_rows, map_in_parallel, side_by_side};
pub use instructions::{instruction_level, keep_to_baseline};
pub use pool::{OpenPool, Pool, Pooled, counted, reserve};
pub use row::{Holds, Row};
pub use row_set::{Bits, Block, InBlocks, RowSet};
pub use seating::{Dense, FreeList, Seating};
pub use shares::Share;
pub use standby::Standby;
pub use turn_order::{TakesTurns, TurnOrder, TurnQueue, make_room};
pub use whole::{resize, run_once, spawn_all, update_and_sum, with_access};

#[doc(hidden)]
pub mod for_macros {
    pub use fearless_simd;

    pub use super::pool::{only, permute, slice};
}

/// Evaluates an expression with the widest vector instructions that the processor has. Any give the same bits.
///
/// That reaches only the functions that are inlined into it. `vectorised!(simd => …)` names them for a kernel.
#[macro_export]
macro_rules! vectorised {
    ($simd:ident => $work:expr) => {
        $crate::storage::for_macros::fearless_simd::dispatch!($crate::storage::instruction_level(), $simd => $work)
    };
    ($work:expr) => {
        $crate::vectorised!(_simd => $work)
    };
}
