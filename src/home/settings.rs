//! What the window remembers about itself.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::make_room_for;
use crate::{
    scene::{FileError, files},
    timeline,
};

const MOST_RECENT_FILES: usize = 8;

/// The user's choices about the window. None of them changes a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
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

    /// The settings in a file. Whatever is missing, unreadable or unusable has its default.
    pub fn read(file: &Path) -> Self {
        // No larger than every graphics driver can draw, and no smaller than can be found again.
        const SIDES: RangeInclusive<u32> = 200..=8192;
        let usual = Self::default();
        let mut read: Self = files::read_text(file).ok().and_then(|text| ron::from_str(&text).ok()).unwrap_or_default();
        if !SIDES.contains(&read.window.0) || !SIDES.contains(&read.window.1) {
            read.window = usual.window;
        }
        if !Self::SCALES.contains(&read.scale) {
            read.scale = usual.scale;
        }
        read.recent_files.truncate(MOST_RECENT_FILES);
        read
    }

    /// Writes them, or fails and leaves the old file whole.
    pub fn write(&self, file: &Path) -> Result<(), FileError> {
        make_room_for(file)?;
        let options = ron::Options::default();
        files::write_text(file, |out| {
            options.to_io_writer_pretty(out, self, Default::default()).map_err(std::io::Error::other)
        })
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
    use std::fs;

    use super::*;

    #[test]
    fn settings_come_back_as_they_were_written() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("new/settings.ron");
        let mut settings = Settings { window: (900, 500), scale: 2.0, hint: false, ..Settings::default() };
        settings.remember(folder.path());
        settings.remember(folder.path());
        settings.write(&file).unwrap();
        assert_eq!((Settings::read(&file), settings.recent_files.len()), (settings, 1));
    }

    #[test]
    fn what_cannot_be_read_or_used_falls_back_to_its_default() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("settings.ron");
        assert_eq!(Settings::read(&file), Settings::default());
        for text in [&b"(window: (90"[..], b"\xFF\x00", b"", b"(window: (0, 4000000000), scale: NaN, later: 1)"] {
            fs::write(&file, text).unwrap();
            assert_eq!(Settings::read(&file), Settings::default());
        }
        fs::write(&file, "\u{FEFF}(scale: 2,\r\n)").unwrap();
        assert_eq!(Settings::read(&file), Settings { scale: 2.0, ..Settings::default() });
    }
}
