//! Sweeps: every combination of some parameters' values, with replicates, and a report on them.
//!
//! Each run leaves one file in the sweep's folder, and all else is gathered from those. That is
//! why threads, interruptions and clusters make no difference to the results.

mod background;
mod estimate;
mod figure;
mod folder;
mod format_1;
mod plan;
mod read;
mod record;
mod report;
#[cfg(feature = "cli")]
pub mod slurm;
mod summary;
mod tables;
mod values;
mod workers;

use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
};

use serde::{Deserialize, Serialize};

use crate::{
    basics::Tick,
    ensure,
    error::{Error, excerpt},
    files::{self, FileError, entries},
    params::Parameters,
    ron_text,
    sim::{Provenance, Scene, Simulation},
    table::CsvFile,
    view::{Rgba, grouped},
};

pub use background::{Background, Progress};
pub use estimate::{Estimate, stretches};
pub use figure::figures;
pub use folder::Sweep;
pub use plan::{Factor, Plan, Stop, SweepRun};
pub use record::{Ending, Reading, RunResult};
pub use summary::{Finals, MeanCurve, Summary};
pub use workers::TaskShare;
