//! Runs that are saved unasked. Those that took work or time last, and of the others a few are kept.
//!
//! A file's name says all that a list of them shows, so listing reads none, and no damaged one can get in its way.

use std::{cmp::Reverse, time::Duration};

use serde::{Deserialize, Serialize};

use super::*;
use crate::{basics::Tick, sim::Scene};

const EXTENSION: &str = ".ron.zst";
/// The saves kept of one run: the latest, and one to fall back on.
const COPIES: usize = 2;
/// The passing runs that are kept for being the latest.
const LATEST_RUNS: usize = 6;
/// Of the other passing runs, the longest are kept too.
const LONGEST_RUNS: usize = 4;

/// Tells the saves of one run from those of others.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunId(u64);

impl RunId {
    /// The id of a run that starts now.
    pub fn fresh() -> Self {
        Self(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64)
    }
}

/// What a run would be to lose.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// It has only been watched, for so long, and makes way for later runs.
    Passing(Duration),
    /// It stays until the user deletes it.
    Lasting,
}

impl Worth {
    const LONG_WATCH: Duration = Duration::from_secs(600);

    /// What it is after being watched for some more time.
    pub fn after(self, time: Duration) -> Self {
        match self {
            Self::Passing(watched) if watched.saturating_add(time) < Self::LONG_WATCH => Self::Passing(watched + time),
            _ => Self::Lasting,
        }
    }

    /// What follows the title in a file's name. It is the passing that are marked, so that a run lasts when in doubt.
    fn mark(self) -> String {
        match self {
            Self::Passing(watched) => format!("_{}s", watched.as_secs()),
            Self::Lasting => String::new(),
        }
    }

    fn of_mark(mark: Option<&str>) -> Self {
        let seconds = mark.and_then(|mark| mark.strip_suffix('s')?.parse().ok());
        seconds.map_or(Self::Lasting, |seconds| Self::Passing(Duration::from_secs(seconds)))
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
    /// What the run was worth by then.
    pub worth: Worth,
    /// When it was written.
    pub written: SystemTime,
}

impl Autosave {
    fn at(path: PathBuf) -> Option<Self> {
        let mut parts = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?.splitn(4, '_');
        let (run, tick) = (RunId(parts.next()?.parse().ok()?), parts.next()?.parse().ok()?);
        let (title, worth) = (parts.next()?.to_owned(), Worth::of_mark(parts.next()));
        Some(Self { run, tick, title, worth, written: modified(&path)?, path })
    }
}

/// A run that has been opened again.
pub struct Reopened {
    /// Its last save that could be read.
    pub scene: Scene,
    /// The file of that, and the ones before it.
    pub saves: Vec<Autosave>,
    /// Why a later one could not be.
    pub error: Option<FileError>,
}

/// The folder of autosaves.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Autosaves(pub(super) PathBuf);

impl Autosaves {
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

    /// The saves of one run, the latest first.
    pub fn of_run(&self, run: RunId) -> Vec<Autosave> {
        self.all().into_iter().filter(|save| save.run == run).collect()
    }

    /// Opens a run's last save or, if that is damaged, the one before.
    pub fn open(&self, run: RunId) -> Result<Reopened, FileError> {
        let (saves, mut error) = (self.of_run(run), None);
        for (index, save) in saves.iter().enumerate() {
            match Scene::open(&save.path) {
                Ok(scene) => return Ok(Reopened { scene, saves: saves[index..].to_vec(), error }),
                Err(later) => error = error.or(Some(later)),
            }
        }
        Err(error.unwrap_or_else(|| FileError::new(&self.0, "that run is no longer kept here")))
    }

    /// Saves a run, and only then removes the saves that it `carries_on` from and those that are no longer kept.
    pub fn write(&self, run: RunId, worth: Worth, scene: &Scene, carries_on: &[Autosave]) -> Result<(), FileError> {
        let title = if scene.title.is_empty() { scene.kind().about.name } else { &scene.title };
        let tick = scene.tick();
        let path = self.0.join(format!("{}_{tick}_{}{}{EXTENSION}", run.0, file_stem(title), worth.mark()));
        make_room_for(&path)?;
        scene.save(&path)?;
        // The clock may have been set back, so the newest file is not known by its date.
        let older = self.of_run(run).into_iter().filter(|save| save.path != path).skip(COPIES - 1);
        // Another window may have written a file of the same name since.
        let carried = carries_on.iter().filter(|save| modified(&save.path) == Some(save.written)).cloned();
        for save in older.chain(carried) {
            fs::remove_file(&save.path).ok();
        }
        self.prune(run);
        Ok(())
    }

    /// Deletes every save of a run.
    pub fn delete(&self, run: RunId) -> Result<(), FileError> {
        self.of_run(run).iter().try_for_each(|save| delete(&save.path))
    }

    // A file that cannot be removed now is tried again after the next save.
    fn prune(&self, present: RunId) {
        const ABANDONED_AFTER: Duration = Duration::from_secs(3600);
        let (all, mut passing) = (self.all(), self.runs());
        passing.retain(|last| all.iter().all(|save| save.run != last.run || save.worth != Worth::Lasting));
        if let Some(older) = passing.get_mut(LATEST_RUNS..) {
            older.sort_by_key(|save| Reverse(save.tick));
        }
        for save in passing.iter().skip(LATEST_RUNS + LONGEST_RUNS).filter(|save| save.run != present) {
            self.delete(save.run).ok();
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

    const GLANCE: Worth = Worth::Passing(Duration::from_secs(5));

    fn scene_at(tick: Tick) -> Scene {
        let mut simulation = Simulation::new(Scene::open("reservoir/classic").unwrap());
        simulation.run(tick).unwrap();
        simulation.snapshot()
    }

    #[test]
    fn the_latest_runs_and_the_longest_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves(folder.path().into());
        fs::write(folder.path().join("mine.ron.zst"), "").unwrap();
        for tick in [50, 60, 70] {
            autosaves.write(RunId(0), GLANCE, &scene_at(tick), &[]).unwrap();
        }
        for run in 1..=20 {
            autosaves.write(RunId(run), GLANCE, &scene_at(run), &[]).unwrap();
        }
        let ticks: Vec<_> = autosaves.all().iter().map(|save| save.tick).collect();
        assert_eq!(ticks, [20, 19, 18, 17, 16, 15, 14, 13, 12, 70, 60]);
        assert!(folder.path().join("mine.ron.zst").exists());
    }

    #[test]
    fn a_run_that_was_long_watched_or_whose_worth_is_unknown_goes_only_when_it_is_deleted() {
        let folder = tempfile::tempdir().unwrap();
        let autosaves = Autosaves(folder.path().into());
        scene_at(1).save(&folder.path().join("100_1_Format 1.ron.zst")).unwrap();
        autosaves.write(RunId(101), GLANCE.after(Duration::from_secs(594)), &scene_at(2), &[]).unwrap();
        let watched = autosaves.of_run(RunId(101))[0].worth;
        autosaves.write(RunId(102), watched.after(Duration::from_secs(1)), &scene_at(3), &[]).unwrap();
        for run in 200..220 {
            autosaves.write(RunId(run), GLANCE, &scene_at(9), &[]).unwrap();
        }
        let short = || autosaves.all().iter().map(|save| save.tick).filter(|&tick| tick < 9).collect::<Vec<_>>();
        assert_eq!(short(), [3, 1]);
        autosaves.delete(RunId(102)).unwrap();
        assert_eq!(short(), [1]);
    }

    #[test]
    fn a_damaged_save_gives_way_to_the_one_before() {
        let folder = tempfile::tempdir().unwrap();
        let (autosaves, run) = (Autosaves(folder.path().into()), RunId::fresh());
        for tick in [10, 20] {
            autosaves.write(run, GLANCE, &scene_at(tick), &[]).unwrap();
        }
        fs::write(&autosaves.all()[0].path, "rubbish").unwrap();
        let Reopened { scene, saves, error } = autosaves.open(run).unwrap();
        assert_eq!(saves, autosaves.all()[1..]);
        assert_eq!(scene.state().unwrap().tick(), 10);
        assert!(error.unwrap().file.contains("_20_"));
        fs::write(&autosaves.all()[1].path, "").unwrap();
        assert!(autosaves.open(run).is_err());
    }
}
