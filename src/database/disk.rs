//! A history's files on the disk: opening one, and the log that SQLite keeps beside it.

use std::{
    fs::{self, File, TryLockError},
    io::{self, Read},
};

use rusqlite::{MAIN_DB, OpenFlags};

use super::*;
use crate::{files, output::LOG_ENDINGS};

const PATIENCE: Duration = Duration::from_secs(5);

/// An open database and, unless it is empty, the format of its tables.
type Opened = (Connection, Option<i32>);

/// Opens a history to record in, or an empty database. It changes nothing in any other file.
pub fn open_to_write(path: &Path) -> Result<Opened, Error> {
    let file = ordinary_file(path)?;
    if !file.metadata().is_ok_and(|file| file.len() > 0) {
        // These would be those of a database that has been deleted.
        logs(&file).iter().try_for_each(|log| remove_if_present(log)).map_err(cannot_open)?;
    }
    let connection =
        Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_CREATE)?;
    identify(connection, &file)
}

/// Opens a history, even where nothing can be written.
pub fn open_to_read(path: &Path) -> Result<Opened, Error> {
    ensure!(path.exists(), "no such file");
    let file = ordinary_file(path)?;
    let is_idle = is_idle_with_a_log_mark(&file).map_err(cannot_open)?;
    // With leave to write, SQLite takes in the log of a killed run, and tidies up after itself.
    let connection = Connection::open_with_flags(&file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(PATIENCE)?;
    let would_leave_logs = is_idle && connection.is_readonly(MAIN_DB)?;
    let lacks_leave = || {
        let failure = connection.execute_batch("SELECT count(*) FROM sqlite_schema").err();
        matches!(failure.and_then(|error| error.sqlite_error_code()), Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
    };
    if !would_leave_logs && !lacks_leave() {
        return identify(connection, &file);
    }
    ensure!(is_idle, "its run was cut off; copy it and the files of the same name to a folder that can be written");
    let escaped: String = file.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    identify(Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)?, &file)
}

/// Whether a file is marked as having a write-ahead log and has nothing in one, as with a copy or one of format 1.
/// SQLite makes a log even to read such a file, unless it is told that the file is immutable.
fn is_idle_with_a_log_mark(file: &Path) -> io::Result<bool> {
    const WRITE_VERSION: usize = 18;
    let mut header = Vec::new();
    File::open(file)?.take(WRITE_VERSION as u64 + 1).read_to_end(&mut header)?;
    let [log, ..] = logs(file);
    Ok(header.get(WRITE_VERSION) == Some(&2) && !log.metadata().is_ok_and(|log| log.len() > 0))
}

/// The absolute path, too: to SQLite a bare `:memory:` or `file:…` would be more than a name.
fn ordinary_file(path: &Path) -> Result<PathBuf, Error> {
    ensure!(!path.exists() || path.is_file(), "it is not an ordinary file");
    files::resolve(path).map_err(cannot_open)
}

fn cannot_open(error: io::Error) -> Error {
    Error::system(error).within("cannot open it")
}

fn identify(connection: Connection, file: &Path) -> Result<Opened, Error> {
    connection.busy_timeout(PATIENCE)?;
    let number = |query| connection.query_row(query, [], |row| row.get::<_, i32>(0));
    let (application, format) = (number("PRAGMA application_id")?, number("PRAGMA user_version")?);
    // SQLite takes a file of one byte for an empty database.
    let is_empty = application == 0
        && number("SELECT count(*) FROM sqlite_schema")? == 0
        && file.metadata().is_ok_and(|file| file.len() != 1);
    if !is_empty && application != APPLICATION_ID {
        return Err(Error::occupied(NOT_A_HISTORY));
    }
    if format > FORMAT {
        let cause = format!("this Biotope reads histories up to format {FORMAT}, not format {format}");
        return Err(Error::occupied(cause));
    }
    Ok((connection, (!is_empty).then_some(format)))
}

/// Removes a file, to make way for a history.
pub fn remove(path: &Path) -> Result<(), Error> {
    files::resolve(path).and_then(|file| remove_if_present(&file)).map_err(cannot_open)
}

fn remove_if_present(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn beside(file: &Path) -> [PathBuf; 4] {
    LOG_ENDINGS.map(|ending| {
        let mut name = file.as_os_str().to_owned();
        name.push(ending);
        name.into()
    })
}

fn logs(file: &Path) -> [PathBuf; 3] {
    let [logs @ .., _] = beside(file);
    logs
}

/// The sole right to record in a file. The lock is on another, since one on a database would upset SQLite's own.
pub struct RecordingLock {
    path: PathBuf,
    _lock: File,
}

impl RecordingLock {
    pub fn on(path: &Path) -> Result<Self, Error> {
        let [.., path] = beside(&ordinary_file(path)?);
        let lock = File::options().create(true).append(true).open(&path).map_err(cannot_open)?;
        // A file system that has no locks is left to the check that each batch makes.
        ensure!(!matches!(lock.try_lock(), Err(TryLockError::WouldBlock)), "another program is recording in it");
        Ok(Self { path, _lock: lock })
    }
}

impl Drop for RecordingLock {
    fn drop(&mut self) {
        // One that is left behind does no harm.
        fs::remove_file(&self.path).ok();
    }
}

/// Chooses the log for a recording. With a write-ahead log, readers and the writer never wait for each other.
/// But it needs memory that they all share, so elsewhere than on a local disk it is a rollback journal.
pub fn start_log(connection: &Connection) -> rusqlite::Result<()> {
    if !connection.path().is_some_and(|file| is_local(file.as_ref())) {
        return end_log(connection);
    }
    match connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL") {
        // A reader is in the way, and the rollback journal will do.
        Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => Ok(()),
        outcome => outcome,
    }
}

/// Moves what is in a write-ahead log into the file, as far as readers allow, so that a copy of the file has it.
pub fn empty_log(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")
}

/// Leaves one file that needs no other. It fails if another program has a write-ahead log open.
pub fn end_log(connection: &Connection) -> rusqlite::Result<()> {
    connection.execute_batch("PRAGMA journal_mode = DELETE")
}

/// Whether a file is known to be on this machine's own disk or memory.
#[cfg(target_os = "linux")]
fn is_local(file: &Path) -> bool {
    /// The magic numbers of ext2 to ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs.
    const LOCAL: [u32; 7] = [0xEF53, 0x5846_5342, 0x9123_683E, 0x2FC1_2FC1, 0xF2F5_2010, 0x0102_1994, 0x794C_7630];
    nix::sys::statfs::statfs(file).is_ok_and(|system| LOCAL.contains(&(system.filesystem_type().0 as u32)))
}

#[cfg(not(target_os = "linux"))]
fn is_local(_: &Path) -> bool {
    false
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_known_file_system_is_local() {
        assert!(is_local("/dev/shm".as_ref()));
        assert!(!is_local("/proc".as_ref()) && !is_local("/absent/run.db".as_ref()));
    }
}
