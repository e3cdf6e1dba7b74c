//! The guard on the files that a user names for output, so that a slip destroys none.

mod marks;
pub(crate) mod past;
pub(crate) mod series;

use std::{fs, path::Path};

use crate::{
    basics::Tick,
    error::Error,
    files::{self, AtomicFile, FileError},
    measure::Metric,
    scene,
    sim::Simulation,
};

pub(crate) use marks::LINEAGE_COLUMNS;

/// A kind of file that Biotope writes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Output {
    /// A scene with a state, as [`crate::Scene::save`] writes it.
    Save,
    /// A CSV of metrics over time.
    Series,
    /// A CSV of species, in the ALife standard.
    Lineage,
    /// A tree of species, in Newick.
    Newick,
    /// A PNG.
    Picture,
    /// A GIF.
    Film,
    /// A database. What it holds is for [`crate::database::Recorder`] to judge.
    History,
}

/// What an output may take the place of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Replace {
    /// An empty file, or one of its own kind that Biotope wrote, unless that is read-only.
    OwnKind,
    /// Any ordinary file, since the user has said so.
    Anything,
}

/// What the names of the files beside an open database end in. SQLite deletes the first three as it sees fit.
pub const LOG_ENDINGS: [&str; 4] = ["-wal", "-shm", "-journal", "-lock"];

impl Output {
    /// Checks that it can be written at `path`, and that it may replace what is there. It changes no file.
    pub fn check(self, path: &Path, replace: Replace) -> Result<(), FileError> {
        if self == Self::Save {
            scene::check_save_name(path)?;
        }
        let name = path.to_string_lossy();
        if name == "-" {
            return Err(FileError::new(path, "this takes the name of a file, and cannot go to the standard output"));
        }
        if LOG_ENDINGS.iter().any(|ending| name.ends_with(ending)) {
            return Err(FileError::new(path, "a database keeps its working files under such names; choose another"));
        }
        AtomicFile::open(path)?;
        let Some(file) = fs::metadata(path).ok().filter(|_| replace == Replace::OwnKind) else { return Ok(()) };
        let protected = |cause| Err(FileError::new(path, Error::occupied(cause)));
        if file.permissions().readonly() {
            return protected("it is read-only".to_owned());
        }
        if file.len() == 0 {
            return Ok(());
        }
        match marks::is_own(self, path) {
            Ok(true) => Ok(()),
            Ok(false) => protected(format!("it exists, and is not {} that Biotope wrote", self.name())),
            Err(error) => protected(format!("it exists, and cannot be read as {}: {error}", self.name())),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::Series => "a table of metrics",
            Self::Lineage => "a table of species",
            Self::Newick => "a Newick tree",
            Self::Picture => "a picture",
            Self::Film => "a film",
            Self::History => "a history",
        }
    }
}

/// Refuses two uses of one file, however it is spelt or linked. Each use has a name for the message.
pub fn check_apart(uses: &[(&str, &Path)]) -> Result<(), FileError> {
    for (index, (name, path)) in uses.iter().enumerate() {
        if let Some((earlier, _)) = uses[..index].iter().find(|(_, earlier)| is_one_file(earlier, path)) {
            return Err(FileError::new(path, format!("{name} would overwrite {earlier}")));
        }
    }
    Ok(())
}

fn is_one_file(first: &Path, second: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(first), Ok(second)) = (fs::metadata(first), fs::metadata(second)) {
        use std::os::unix::fs::MetadataExt;
        return (first.dev(), first.ino()) == (second.dev(), second.ino());
    }
    matches!((files::resolve(first), files::resolve(second)), (Ok(first), Ok(second)) if first == second)
}
