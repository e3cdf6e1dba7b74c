//! Runs that are saved unasked, of which a few are kept.
//!
//! A file's name says all that a list of them shows, so listing reads none, and no damaged one can get in its way.

use std::{
    cmp::Reverse,
    fs,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use super::{file_stem, files_in, make_room_for, modified};
use crate::{
    scene::FileError,
    sim::{Scene, Tick},
};

const EXTENSION: &str = ".ron.zst";
/// The saves kept of one run: the latest, and one to fall back on.
const COPIES: usize = 2;
const LATEST_RUNS: usize = 6;
/// The longest of the other runs are kept too, or a stroll through the gallery would push out a night's work.
const LONGEST_RUNS: usize = 4;

/// Tells the saves of one run from those of others.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RunId(u128);

impl RunId {
    /// The id of a run that starts now.
    pub fn fresh() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros())
    }
}

/// One saved moment of a run.
#[derive(Clone, Debug, PartialEq)]
pub struct Autosave {
    /// The file, which is an ordinary scene.
    pub path: PathBuf,
    /// The run.
    pub run: RunId,
    /// The tick that it holds.
    pub tick: Tick,
    /// The words of the scene's title.
    pub title: String,
    /// When it was written.
    pub written: SystemTime,
}

impl Autosave {
    fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.splitn(3, '_');
        let (run, tick) = (RunId(parts.next()?.parse().ok()?), parts.next()?.parse().ok()?);
        let title = parts.next()?.to_owned();
        Some(Self { run, tick, title, written: modified(&path)?, path })
    }
}

/// The folder of autosaves.
#[derive(Clone, Debug)]
pub struct Autosaves(PathBuf);

impl Autosaves {
    pub(super) fn within(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Every save, the latest first.
    fn all(&self) -> Vec<Autosave> {
        let mut saves: Vec<_> = files_in(&self.0).filter_map(Autosave::at).collect();
        saves.sort_by_key(|save| Reverse((save.written, save.run.0, save.tick)));
        saves
    }

    /// The last save of each run, the latest first.
    pub fn runs(&self) -> Vec<Autosave> {
        let mut runs = Vec::<Autosave>::new();
        for save in self.all() {
            if runs.iter().all(|later| later.run != save.run) {
                runs.push(save);
            }
        }
        runs
    }

    /// Opens a run's last save. If that is damaged it opens the one before, and gives the fault beside it.
    pub fn open(&self, run: RunId) -> Result<(Scene, Option<FileError>), FileError> {
        let mut fault = None;
        for save in self.all().iter().filter(|save| save.run == run) {
            match Scene::open(&save.path) {
                Ok(scene) => return Ok((scene, fault)),
                Err(error) => fault = fault.or(Some(error)),
            }
        }
        Err(fault.unwrap_or_else(|| FileError::new(&self.0, "that run is no longer kept here")))
    }

    /// Saves a run, and only then removes the saves that are no longer kept.
    pub fn write(&self, run: RunId, scene: &Scene) -> Result<(), FileError> {
        let title = if scene.title.is_empty() { scene.kind().about().name } else { &scene.title };
        let tick = scene.state().map_or(0, |state| state.tick());
        let path = self.0.join(format!("{}_{tick}_{}{EXTENSION}", run.0, file_stem(title)));
        make_room_for(&path)?;
        scene.save(&path)?;
        self.prune();
        Ok(())
    }

    // A file that cannot be removed now is tried again after the next save.
    fn prune(&self) {
        const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
        let mut runs = self.runs();
        if let Some(older) = runs.get_mut(LATEST_RUNS..) {
            older.sort_by_key(|save| Reverse(save.tick));
        }
        let all = self.all();
        for (place, run) in runs.iter().map(|save| save.run).enumerate() {
            let copies = if place < LATEST_RUNS + LONGEST_RUNS { COPIES } else { 0 };
            for save in all.iter().filter(|save| save.run == run).skip(copies) {
                fs::remove_file(&save.path).ok();
            }
        }
        // A program that is killed in mid-save leaves its draft, which is a hidden file.
        for path in files_in(&self.0) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let age = modified(&path).and_then(|time| time.elapsed().ok()).unwrap_or_default();
            if name.starts_with('.') && name.contains(EXTENSION) && age > ABANDONED_AFTER {
                fs::remove_file(&path).ok();
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Simulation;

    fn scene_at(tick: Tick) -> Scene {
        let mut simulation = Simulation::new(Scene::open("reservoir/classic").unwrap());
        simulation.run(tick).unwrap();
        simulation.snapshot()
    }

    #[test]
    fn the_latest_runs_and_the_longest_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves::within(folder.path().into());
        fs::write(folder.path().join("mine.ron.zst"), "").unwrap();
        for tick in [50, 60, 70] {
            autosaves.write(RunId(0), &scene_at(tick)).unwrap();
        }
        for run in 1..=20 {
            autosaves.write(RunId(run), &scene_at(run as Tick)).unwrap();
        }
        let ticks: Vec<_> = autosaves.all().iter().map(|save| save.tick).collect();
        assert_eq!(ticks, [20, 19, 18, 17, 16, 15, 14, 13, 12, 70, 60]);
        assert!(folder.path().join("mine.ron.zst").exists());
    }

    #[test]
    fn a_damaged_save_gives_way_to_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let (autosaves, run) = (Autosaves::within(folder.path().into()), RunId::fresh());
        for tick in [10, 20] {
            autosaves.write(run, &scene_at(tick)).unwrap();
        }
        fs::write(&autosaves.all()[0].path, "rubbish").unwrap();
        let (scene, fault) = autosaves.open(run).unwrap();
        assert_eq!(scene.state().unwrap().tick(), 10);
        assert!(fault.unwrap().file.contains("_20_"));
        fs::write(&autosaves.all()[1].path, "").unwrap();
        assert!(autosaves.open(run).is_err());
    }
}
