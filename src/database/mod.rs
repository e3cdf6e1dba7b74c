//! A run's whole history in a SQLite file: nothing in it is thinned or pruned.

mod admission;
mod disk;
mod export;
mod recorder;
mod schema;
mod writer;

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, ErrorCode};

use crate::{
    basics::{SpeciesId, Tick},
    ensure,
    error::Error,
    files::FileError,
    history::{History, Record, Sample},
    output::Replace,
    sim::{Provenance, Scene, Simulation},
    view::grouped,
};

pub use export::Archive;
pub use recorder::Recorder;

/// "BIOT", which marks a SQLite file as a history.
const APPLICATION_ID: i32 = 0x4249_4F54;
/// The version of the tables that this program writes, and the latest that it reads.
const FORMAT: i32 = 2;
const NOT_A_HISTORY: &str = "it is not a Biotope history; `biotope run --history` makes one under a new name";

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::occupied(NOT_A_HISTORY),
            Some(ErrorCode::DatabaseCorrupt) => Self::occupied("the history is damaged, or has been cut short"),
            Some(ErrorCode::DiskFull) => Self::system("the disk is full"),
            Some(ErrorCode::SystemIoFailure) => Self::system(error).with_advice("the disk may be full"),
            Some(ErrorCode::CannotOpen) => {
                Self::system("cannot open it; check that its folder exists and can be written")
            }
            Some(ErrorCode::DatabaseBusy) => Self::system("another program keeps it locked"),
            _ => Self::system(error),
        }
    }
}

/// The columns of `series`, `tick` first.
fn series_columns(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    Ok(connection.prepare("SELECT * FROM series")?.column_names().map(str::to_owned).collect())
}

/// A state hash, as `run` prints it.
fn hash_text(hash: u64) -> String {
    format!("{hash:016x}")
}
