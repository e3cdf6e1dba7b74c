//! Scene files: finding, reading and writing them.

mod creature;
pub(crate) mod fields;
mod packed;
mod read;
mod write;

use std::{
    fmt,
    hash::{BuildHasher, RandomState},
    path::Path,
};

use crate::{
    basics::limits::MAX_SCENE_BYTES,
    error::{Error, Place, excerpt, suggestion},
    files::{self, FileError},
    history::History,
    ron_text,
    sim::{Importer, Kind, Preset, Provenance, SavedState, Scene, UnknownKeys},
    worlds,
};

pub use crate::format::FORMAT;
pub use creature::Creature;
pub use packed::PACKED_NOTE;
pub use write::SceneForm;

/// The scenes for a class, each of which has a plan of the same name.
pub const LESSONS: &[Preset] = crate::presets!("lessons": "drift", "selection", "cycles", "kin", "islands");

/// Every built-in scene.
pub fn presets() -> impl Iterator<Item = &'static Preset> {
    worlds::with_universes().flat_map(|kind| kind.about.presets).chain(LESSONS)
}

/// Every reader of another program's files, with the kind of world that it gives.
pub fn importers() -> impl Iterator<Item = (Kind, Importer)> {
    worlds::with_universes().filter_map(|kind| Some((kind, kind.about.importer?)))
}

impl Scene {
    /// Opens a preset by name, a `.ron` or `.ron.zst` file, or another program's file.
    pub fn open(source: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(source.as_ref(), UnknownKeys::Refuse)
    }

    /// Like [`Self::open`], and passes over the keys that a fork of another program has added to its files.
    pub fn open_without_unknown_keys(source: impl AsRef<Path>) -> Result<Self, FileError> {
        Self::open_with(source.as_ref(), UnknownKeys::Skip)
    }

    fn open_with(path: &Path, unknown: UnknownKeys) -> Result<Self, FileError> {
        if let Some(preset) = preset_named(path) {
            return Self::from_ron(preset.ron).map_err(|error| FileError::new(path, error));
        }
        if path.extension().is_none() && !path.exists() {
            let typed = path.to_string_lossy();
            let first_of_world = worlds::named(&typed).ok().and_then(|kind| kind.about.presets.first());
            let hint =
                suggestion(first_of_world.map_or(&typed, |preset| preset.name), presets().map(|preset| preset.name));
            return Err(FileError::new(path, format!("no such file or preset{hint}")));
        }
        let bytes = files::read(path, MAX_SCENE_BYTES)?;
        if bytes.starts_with(b"SQLite format") {
            return Err(FileError::new(path, "this is a database, and not a scene; `biotope export` reads a history"));
        }
        let text = files::decode(path, &bytes)?;
        if Creature::is_file(path) && Creature::from_ron(&text).is_ok() {
            let cause = "this is a creature, and not a scene; drop it on a window that shows its world";
            return Err(FileError::new(path, cause));
        }
        match importers().find(|(_, importer)| files::has_extension(path, importer.extension)) {
            Some((kind, importer)) => import(kind, importer, path, &text, unknown),
            None => Self::from_ron(&text),
        }
        .map_err(|error| FileError::new(path, error))
    }

    /// Reads the text of a scene file.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        ron_text::leniently(text, read::scene)
    }

    /// Writes the scene, packed if the name ends in `.zst`. A failure leaves any old file whole.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        check_save_name(path)?;
        files::write_text(path, |out| self.write(SceneForm::Plain, out))
    }

    /// The text of a scene file.
    pub fn to_ron(&self, form: SceneForm) -> Result<String, Error> {
        let mut text = Vec::new();
        self.write(form, &mut text)?;
        String::from_utf8(text).map_err(Error::system)
    }
}

fn preset_named(path: &Path) -> Option<&'static Preset> {
    presets().find(|preset| path.as_os_str().eq_ignore_ascii_case(preset.name))
}

/// Refuses a name under which [`Scene::open`] would take a save for something else.
pub fn check_save_name(path: &Path) -> Result<(), FileError> {
    let cause = match importers().find(|(_, importer)| files::has_extension(path, importer.extension)) {
        Some((_, Importer { program, extension, .. })) => format!("`.{extension}` is for {program}'s files"),
        None if Creature::is_file(path) => format!("`.{}` is for creatures", Creature::EXTENSION),
        None if preset_named(path).is_some() => "this is the name of a preset".to_owned(),
        None => return Ok(()),
    };
    Err(FileError::new(path, format!("{cause}; save as `NAME.ron` or `NAME.ron.zst`")))
}

fn import(kind: Kind, importer: Importer, path: &Path, text: &str, unknown: UnknownKeys) -> Result<Scene, Error> {
    let imported = (importer.read)(text, unknown)?;
    let mut scene = Scene::new(kind, imported.params, None)?;
    // Of 32 bits, so that it is short to type, and exact in a spreadsheet and in any reader of JSON.
    scene.seed = imported.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
    scene.fresh_seed = imported.seed.is_none();
    scene.title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    scene.description = format!("A {} configuration.", importer.program);
    Ok(scene)
}
