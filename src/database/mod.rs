//! A run's whole history in a SQLite file: nothing in it is thinned or pruned.

mod admission;
mod disk;
mod export;
mod recorder;
mod schema;
mod writer;

use std::{io, path::Path};

pub use export::Archive;
pub use recorder::Recorder;
use rusqlite::{Connection, ErrorCode};

use crate::{error::Error, files::FileError};

/// "BIOT", which marks a SQLite file as a history.
const APPLICATION_ID: i32 = 0x4249_4F54;
/// The version of the tables that this program writes, and the latest that it reads.
const FORMAT: i32 = 2;
const NOT_A_HISTORY: &str = "it is not a Biotope history; `biotope run --history` makes one under a new name";

/// Why a history cannot be read or written, in words for the user.
#[derive(Debug, thiserror::Error)]
enum DatabaseError {
    /// The file holds something else than was wanted.
    #[error("{0}")]
    Occupied(String),
    #[error("{0}")]
    Failed(String),
}

impl From<String> for DatabaseError {
    fn from(cause: String) -> Self {
        Self::Failed(cause)
    }
}

impl From<io::Error> for DatabaseError {
    fn from(error: io::Error) -> Self {
        Self::Failed(format!("cannot open it: {error}"))
    }
}

impl From<rusqlite::Error> for DatabaseError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Failed(match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => return Self::Occupied(NOT_A_HISTORY.to_owned()),
            Some(ErrorCode::DatabaseCorrupt) => {
                return Self::Occupied("the history is damaged, or has been cut short".to_owned());
            }
            Some(ErrorCode::DiskFull) => "the disk is full".to_owned(),
            Some(ErrorCode::SystemIoFailure) => format!("{error}; the disk may be full"),
            Some(ErrorCode::CannotOpen) => "cannot open it; check that its folder exists and can be written".to_owned(),
            Some(ErrorCode::DatabaseBusy) => "another program keeps it locked".to_owned(),
            _ => error.to_string(),
        })
    }
}

impl DatabaseError {
    fn in_file(self, path: &Path) -> FileError {
        let error = if matches!(self, Self::Occupied(_)) { Error::invalid(self) } else { Error::system(self) };
        FileError::at(path, error)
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
