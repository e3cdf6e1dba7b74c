//! What the window remembers about itself.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::*;
use crate::{ensure, error::Place, ron_text, scene::fields::Fields, timeline};

const MOST_RECENT_FILES: usize = 8;

/// The user's choices about the window. None of them changes a run.
///
/// A new field needs only its default, and a renamed one `#[serde(alias = "old_name")]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The window's width and height, in logical pixels.
    pub window: (u32, u32),
    /// The size of the interface; 1 is the usual.
    pub scale: f32,
    /// The name of the sidebar's open tab.
    pub tab: String,
    /// Whether the inspector opens when something is selected.
    pub inspector: bool,
    /// Whether the timeline is shown.
    pub timeline: bool,
    /// Whether the performance figures are shown.
    pub performance: bool,
    /// Whether the hint for newcomers is still to be shown.
    pub hint: bool,
    /// The memory that rewinding may use, in megabytes.
    pub rewind_megabytes: u32,
    /// Scenes that were opened or saved, the latest first.
    pub recent_files: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            window: (1280, 720),
            scale: 1.0,
            tab: String::new(),
            inspector: true,
            timeline: true,
            performance: false,
            hint: true,
            rewind_megabytes: timeline::USUAL_MEGABYTES,
            recent_files: Vec::new(),
        }
    }
}

impl Settings {
    /// The sizes that the interface can have.
    pub const SCALES: RangeInclusive<f32> = 0.5..=3.0;

    /// No larger than every graphics driver can draw, and no smaller than can be found again.
    pub const SIDES: RangeInclusive<u32> = 200..=8192;

    /// The settings in a file, and the first thing wrong with it. Whatever is missing or unusable has its default.
    pub fn read(file: &Path) -> (Self, Option<FileError>) {
        match files::read_text(file) {
            Ok(text) => {
                let (settings, error) = Self::salvage(&text);
                (settings, error.map(|error| FileError::new(file, error)))
            }
            Err(error) => (Self::default(), file.exists().then_some(error)),
        }
    }

    /// Takes the fields one by one, so that a bad one costs no other.
    fn salvage(text: &str) -> (Self, Option<Error>) {
        let (mut settings, mut sound, mut error) = (Self::default(), String::new(), None);
        let fields = Fields::of(text).unwrap_or_else(|unread| {
            error = Some(Error::at(Place::from(&unread), ron_text::describe(&unread.code)));
            Vec::new()
        });
        for (name, value) in fields {
            let more = format!("{sound}{name}: {value}\n,");
            match Self::from_ron(&format!("({more})")) {
                Ok(read) => (settings, sound) = (read, more),
                Err(cause) => error = error.or(Some(Error::at(Place::of(name, text), format!("`{name}`: {cause}")))),
            }
        }
        (settings, error)
    }

    fn from_ron(text: &str) -> Result<Self, Error> {
        let mut read: Self = ron_text::value(text)?;
        let (sides, scales) = (Self::SIDES, Self::SCALES);
        let fits = sides.contains(&read.window.0) && sides.contains(&read.window.1);
        ensure!(fits, "a side takes {} to {}", sides.start(), sides.end());
        ensure!(scales.contains(&read.scale), "it takes {} to {}", scales.start(), scales.end());
        read.recent_files.truncate(MOST_RECENT_FILES);
        Ok(read)
    }

    /// Writes them, or fails and leaves the old file whole. One that cannot be read whole is first copied beside it.
    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        let (stored, error) = Self::read(file);
        if error.is_some() {
            let copy = unused_path(file.parent().unwrap_or(file), "unread settings", "ron")?;
            fs::copy(file, &copy)
                .map_err(|error| FileError::new(file, Error::system(error).within("cannot keep a copy")))?;
        }
        // Only the user sets this one, in the file, and may have done so since it was read.
        let settings = Self { rewind_megabytes: stored.rewind_megabytes, ..self.clone() };
        make_room_for(file)?;
        let text = ron::ser::to_string_pretty(&settings, Default::default());
        files::write(file, &text.map_err(|error| FileError::cannot_write(file, error))?)
    }

    /// Puts a file at the head of the recent ones.
    pub fn remember(&mut self, file: &Path) {
        // RON cannot hold a path that is not Unicode.
        let Some(file) = file.canonicalize().ok().filter(|file| file.to_str().is_some()) else { return };
        self.recent_files.retain(|known| *known != file);
        self.recent_files.insert(0, file);
        self.recent_files.truncate(MOST_RECENT_FILES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_as_they_were_written() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new/settings.ron");
        let mut settings = Settings { window: (900, 500), scale: 2.0, hint: false, ..Settings::default() };
        settings.remember(folder.path());
        settings.remember(folder.path());
        settings.write(&file).unwrap();
        assert_eq!((settings.recent_files.len(), Settings::read(&file)), (1, (settings, None)));
    }

    #[test]
    fn what_cannot_be_read_or_used_is_told_has_its_default_and_is_not_lost() {
        let (usual, large) = (Settings::default(), Settings { scale: 2.0, ..Settings::default() });
        for (text, expected, told) in [
            (&b"(window: (90"[..], &usual, "settings.ron:1:"),
            (b"\xFF\x00", &usual, "not UTF-8"),
            (b"(window: (0, 4000000000), scale: NaN)", &usual, "a side takes 200 to 8192"),
            (b"(rewind_megabytes: -1, scale: 2)", &large, ":1:2: `rewind_megabytes`"),
            (b"(scale: 2, rewind_megabyte: 9)", &large, "did you mean `rewind_megabytes`?"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("settings.ron");
            fs::write(&file, text).unwrap();
            let (settings, error) = Settings::read(&file);
            assert!(settings == *expected && error.as_ref().unwrap().to_string().contains(told), "{error:?}");
            settings.write(&file).unwrap();
            assert_eq!(fs::read(folder.path().join("unread-settings.ron")).unwrap(), text);
            assert_eq!(Settings::read(&file), (settings, None));
        }
    }

    #[test]
    fn a_budget_that_is_typed_into_the_file_while_the_window_is_open_stays() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.ron");
        assert_eq!(Settings::read(&file), (Settings::default(), None));
        fs::write(&file, "\u{FEFF}(rewind_megabytes: 9 // less\r\n)").unwrap();
        Settings::default().write(&file).unwrap();
        assert_eq!(Settings::read(&file), (Settings { rewind_megabytes: 9, ..Settings::default() }, None));
    }
}
