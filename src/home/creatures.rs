//! The creatures that a user has kept, a file each.

use std::path::{Path, PathBuf};

use super::{Home, delete, files_in, modified, unused_path};
use crate::{
    files::{self, FileError},
    scene::Creature,
};

impl Home {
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
        let path = unused_path(
            &self.creature_folder(),
            &format!("{} {}", creature.genome.world(), creature.name),
            Creature::EXTENSION,
        )?;
        files::write_text(&path, |out| out.write_all(creature.to_ron().as_bytes())).map(|()| path)
    }

    /// Deletes the file of a kept creature.
    pub fn discard(&self, path: &Path) -> Result<(), FileError> {
        delete(path)
    }
}
