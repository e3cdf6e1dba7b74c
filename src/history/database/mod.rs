//! A run's whole history in a SQLite file: nothing in it is thinned or pruned.

mod admission;
mod export;
mod recorder;
mod writer;

use std::{path::Path, time::Duration};

pub use export::Archive;
pub use recorder::Recorder;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use crate::{ensure, scene::FileError};

/// "BIOT", which marks a SQLite file as a history.
const APPLICATION_ID: i32 = 0x4249_4F54;
/// The version of the tables that this program writes, and the latest that it reads.
const FORMAT: i32 = 1;
const NOT_A_HISTORY: &str = "it is not a Biotope history; `biotope run --history` makes one under a new name";

/// Why a history cannot be read or written, in words for the user.
struct Trouble(String);

impl From<String> for Trouble {
    fn from(cause: String) -> Self {
        Self(cause)
    }
}

impl From<rusqlite::Error> for Trouble {
    fn from(error: rusqlite::Error) -> Self {
        Self(match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => NOT_A_HISTORY.to_owned(),
            Some(ErrorCode::DatabaseCorrupt) => "the history is damaged, or has been cut short".to_owned(),
            Some(ErrorCode::DiskFull) => "the disk is full".to_owned(),
            Some(ErrorCode::SystemIoFailure) => format!("{error}; the disk may be full"),
            Some(ErrorCode::CannotOpen) => "cannot open it; check that its folder exists and can be written".to_owned(),
            Some(ErrorCode::DatabaseBusy) => "another program is writing to it".to_owned(),
            _ => error.to_string(),
        })
    }
}

impl Trouble {
    fn in_file(self, path: &Path) -> FileError {
        FileError::new(path, self.0)
    }
}

/// Opens a history or an empty database, and says whether it is empty. It changes nothing in any other file.
fn connect(path: &Path, flags: OpenFlags) -> Result<(Connection, bool), Trouble> {
    ensure!(!path.exists() || path.is_file(), "it is not an ordinary file");
    // To SQLite a bare `:memory:` or `file:…` would be more than a name.
    let absolute = std::path::absolute(path).map_err(|error| error.to_string())?;
    let connection = Connection::open_with_flags(absolute, flags | OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let (application, format) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    // SQLite takes a file of one byte for an empty database.
    let is_empty = application == 0
        && number("SELECT count(*) FROM sqlite_schema")? == 0
        && path.metadata().is_ok_and(|file| file.len() != 1);
    ensure!(is_empty || application == APPLICATION_ID, "{NOT_A_HISTORY}");
    ensure!(format <= FORMAT, "this Biotope reads histories up to format {FORMAT}, not format {format}");
    Ok((connection, is_empty))
}

/// The columns of `series`, `tick` first.
fn series_columns(connection: &Connection) -> rusqlite::Result<Vec<String>> {
    Ok(connection.prepare("SELECT * FROM series")?.column_names().map(str::to_owned).collect())
}
