//! What the window keeps for its user between starts, and where.

mod autosaves;
mod settings;

use std::{
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use directories::{ProjectDirs, UserDirs};

use crate::{
    error::Error,
    files::{self, FileError},
    scene::Creature,
};

pub use autosaves::{Autosave, Autosaves, Reopened, RunId, Worth};
pub use settings::Settings;

/// The user's folders. None is made until something is written to it.
#[derive(Clone, Debug)]
pub struct Home {
    data: PathBuf,
    config: PathBuf,
    /// Where screenshots and films go.
    pub pictures: PathBuf,
}

impl Home {
    /// The folders that the system gives this user, or failing that, one in the current folder.
    pub fn of_user() -> Self {
        let Some(folders) = ProjectDirs::from("", "", "Biotope") else { return Self::within(Path::new(".biotope")) };
        let home = Self { config: folders.config_dir().into(), ..Self::within(folders.data_dir()) };
        let pictures = UserDirs::new().and_then(|user| Some(user.picture_dir()?.join("Biotope")));
        Self { pictures: pictures.unwrap_or(home.pictures), ..home }
    }

    /// Everything under one folder.
    pub fn within(folder: &Path) -> Self {
        Self { data: folder.into(), config: folder.into(), pictures: folder.join("pictures") }
    }

    /// The runs that were saved unasked.
    pub fn autosaves(&self) -> Autosaves {
        Autosaves(self.data.join("autosaves"))
    }

    /// Where the window puts the folder of each sweep.
    pub fn sweeps(&self) -> PathBuf {
        self.data.join("sweeps")
    }

    /// Where the gallery keeps its pictures.
    pub fn thumbnails(&self) -> PathBuf {
        self.data.join("thumbnails")
    }

    /// The file of the [`Settings`].
    pub fn settings_file(&self) -> PathBuf {
        self.config.join("settings.ron")
    }

    /// The folder of kept creatures.
    pub fn creature_folder(&self) -> PathBuf {
        self.data.join("creatures")
    }

    /// Each file in that folder, the latest first, and its creature or what is wrong with it.
    pub fn creatures(&self) -> Vec<(PathBuf, Result<Creature, FileError>)> {
        let mut paths: Vec<_> = files_in(&self.creature_folder()).filter(|path| Creature::is_file(path)).collect();
        paths.sort_by_cached_key(|path| std::cmp::Reverse(modified(path)));
        paths.into_iter().map(|path| (path.clone(), Creature::open(&path))).collect()
    }

    /// Writes a creature to a new file, which replaces none.
    pub fn keep(&self, creature: &Creature) -> Result<PathBuf, FileError> {
        let name = format!("{} {}", creature.genome.world(), creature.name);
        let path = unused_path(&self.creature_folder(), &name, Creature::EXTENSION)?;
        files::write(&path, &creature.to_ron()).map(|()| path)
    }

    /// Deletes the file of a kept creature.
    pub fn discard(&self, path: &Path) -> Result<(), FileError> {
        delete(path)
    }
}

/// Makes the folder that a file is to go in.
pub fn make_room_for(file: &Path) -> Result<(), FileError> {
    file.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| FileError::cannot_write(file, error))
}

/// A path in `folder`, which is made, that is called after `name` and that no file has.
pub fn unused_path(folder: &Path, name: &str, extension: &str) -> Result<PathBuf, FileError> {
    let stem = file_stem(name).to_lowercase().replace(' ', "-");
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    make_room_for(&path).map(|()| path)
}

/// As much of a user's text as is safe in a file's name on any system.
fn file_stem(text: &str) -> String {
    const LONGEST: usize = 48;
    let words: Vec<_> = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().take(LONGEST).collect()
}

/// The files of a folder; none if it cannot be read.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    files::entries(folder).map(|entry| entry.path())
}

fn delete(path: &Path) -> Result<(), FileError> {
    fs::remove_file(path).map_err(|error| FileError::new(path, Error::system(error).within("cannot delete it")))
}

fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder_and_replaces_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let first = unused_path(folder.path(), "../Évé: one?", "png").unwrap();
        assert_eq!(first, folder.path().join("évé-one.png"));
        fs::write(first, "").unwrap();
        assert_eq!(unused_path(folder.path(), "Évé one", "png").unwrap(), folder.path().join("évé-one-2.png"));
    }
}
