//! The folder of a sweep, which only ever holds the runs of one plan.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::Plan;
use crate::scene::{FileError, files};

pub(super) const PLAN: &str = "plan.ron";
pub(super) const SCENE: &str = "scene.ron";
pub(super) const RESULTS: &str = "results.csv";
pub(super) const SERIES: &str = "series.csv";
pub(super) const SUMMARY: &str = "summary.csv";
const REPORT: &str = "report.html";
const RUNS: &str = "runs";
const RUNS_IN_A_FOLDER: usize = 1000;

/// A plan, and the folder that its results go in.
pub struct Sweep {
    /// The plan.
    pub plan: Plan,
    /// The folder.
    pub folder: PathBuf,
    /// Named after the plan's fingerprint, so that not even a straggler of another plan can write here.
    runs: PathBuf,
}

impl Sweep {
    /// Makes the folder ready, or finds it as an earlier start of the same plan left it.
    pub fn prepare(plan: Plan, folder: &Path) -> Result<Self, FileError> {
        let sweep = Self::at(plan, folder);
        if !sweep.runs.is_dir() {
            let refuse = |cause: String| Err(FileError::new(folder, format!("{cause}; choose another folder")));
            if folder.join(RUNS).exists() && folder.join(PLAN).exists() {
                return refuse("it holds the results of another plan, scene or version of Biotope".into());
            }
            let names = [PLAN, SCENE, RESULTS, SERIES, SUMMARY, REPORT];
            if let Some(name) = names.iter().find(|name| folder.join(name).exists()) {
                return refuse(format!("the sweep would overwrite its `{name}`"));
            }
            make_folder(&sweep.runs)?;
        }
        files::write_text(&folder.join(SCENE), |out| out.write_all(sweep.plan.scene.as_bytes()))?;
        files::write_text(&folder.join(PLAN), |out| out.write_all(sweep.plan.to_ron(SCENE).as_bytes()))?;
        Ok(sweep)
    }

    /// Joins a sweep that another process has prepared.
    pub fn join(plan: Plan, folder: &Path) -> Result<Self, FileError> {
        let sweep = Self::at(plan, folder);
        let unprepared = || FileError::new(folder, "it is not prepared for this plan and version of Biotope");
        sweep.runs.is_dir().then_some(sweep).ok_or_else(unprepared)
    }

    fn at(plan: Plan, folder: &Path) -> Self {
        Self { runs: folder.join(RUNS).join(plan.fingerprint()), folder: folder.to_owned(), plan }
    }

    /// The report's file.
    pub fn report_path(&self) -> PathBuf {
        self.folder.join(REPORT)
    }

    pub(super) fn record_folder(&self, run: usize) -> PathBuf {
        self.runs.join((run / RUNS_IN_A_FOLDER).to_string())
    }

    pub(super) fn record_path(&self, run: usize) -> PathBuf {
        self.record_folder(run).join(format!("{run}.csv"))
    }

    /// Whether a run has ended and is on record.
    pub fn has(&self, run: usize) -> bool {
        self.record_path(run).is_file()
    }

    /// The number of runs on record.
    pub fn count_done(&self) -> usize {
        (0..self.plan.runs()).filter(|&run| self.has(run)).count()
    }
}

pub(super) fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| FileError::new(path, format!("cannot make the folder: {error}")))
}
