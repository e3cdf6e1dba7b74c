//! The folder of a sweep, which only ever holds the runs of one plan under one set of rules.
//!
//! The plan and scene at its top are for people, who may edit them. Those beside the records say what the runs are of.

use std::{fs, path::PathBuf};

use super::*;
use crate::scene::FORMAT;

pub(super) const PLAN: &str = "plan.ron";
pub(super) const SCENE: &str = "scene.ron";
pub(super) const RESULTS: &str = "results.csv";
pub(super) const SERIES: &str = "series.csv";
pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const REPORT: &str = "report.html";
pub(super) const RUNS: &str = "runs";
const STAMP: &str = "provenance.ron";
const RUNS_IN_A_FOLDER: usize = 1000;

/// A plan, and the folder that its results go in.
pub struct Sweep {
    /// The plan.
    pub plan: Plan,
    /// The folder.
    pub folder: PathBuf,
    /// The plan's fingerprint when it began. Records go under it, so that not even a straggler of another plan mixes in.
    pub(super) id: String,
}

/// What began a sweep.
#[derive(Serialize, Deserialize)]
struct FolderStamp {
    format: u32,
    world: String,
    made_by: Provenance,
}

/// Why a folder cannot take a sweep.
#[derive(Debug, thiserror::Error)]
pub(super) enum FolderError {
    #[error("it holds the results of another plan or scene; choose another folder, or sweep the `{PLAN}` in it")]
    OtherPlan,
    #[error(
        "its runs were made under other rules, by {theirs}, and this is {ours}; choose another folder, or finish it with that program"
    )]
    OtherRules { theirs: Provenance, ours: Provenance },
    #[error("it is in format {0}, and this Biotope reads up to format {FORMAT}; a later one may carry it on")]
    LaterFormat(u32),
    #[error("the sweep would overwrite its `{0}`; choose another folder, or move that file")]
    WouldOverwrite(&'static str),
    #[error("its `{PLAN}` or `{SCENE}` has been changed; move both away, and they are written again as they were run")]
    Edited,
    #[error("its runs were made while the scene overruled a varied parameter; choose another folder")]
    Overruled,
    #[error("it is not prepared for this plan")]
    Unprepared,
}

impl FolderError {
    pub(super) fn of(self, folder: &Path) -> FileError {
        FileError::new(folder, Error::invalid(self))
    }

    pub(super) fn check_rules(theirs: Provenance, ours: Provenance) -> Result<(), Self> {
        if theirs.rules == ours.rules { Ok(()) } else { Err(Self::OtherRules { theirs, ours }) }
    }
}

impl Sweep {
    /// Makes the folder ready, or finds it as an earlier start of the same plan left it.
    pub fn prepare(plan: Plan, folder: &Path) -> Result<Self, FileError> {
        let Some(earlier) = Self::find(&plan, folder)? else { return Self::begin(plan, folder) };
        let sweep = earlier.carrying_on(plan)?;
        sweep.check_outputs()?;
        if !sweep.records().join(STAMP).exists() {
            format_1::set_aside(&sweep)?;
            sweep.stamp(&files::read_text(&folder.join(SCENE))?, Provenance::of_format_1(sweep.plan.kind))?;
        }
        sweep.show_plan()?;
        Ok(sweep)
    }

    /// Like [`Self::prepare`], in the folder under `parent` that this plan had before, or else in a new one.
    pub fn prepare_under(plan: Plan, parent: &Path) -> Result<Self, FileError> {
        let has_design =
            |folder: &PathBuf| files::read_text(&folder.join(PLAN)).is_ok_and(|it| it.contains(&plan.design()));
        let is_its_own = |folder: &PathBuf| matches!(Self::find(&plan, folder), Ok(Some(it)) if it.plan.is_like(&plan));
        let earlier = entries(parent).map(|entry| entry.path()).filter(has_design).find(is_its_own);
        let folder = earlier.unwrap_or_else(|| parent.join(format!("{}-{}", plan.kind.about.name, plan.fingerprint())));
        Self::prepare(plan, &folder)
    }

    /// Joins a sweep that another process has prepared.
    pub fn join(plan: Plan, folder: &Path) -> Result<Self, FileError> {
        Self::find(&plan, folder)?.ok_or_else(|| FolderError::Unprepared.of(folder))?.carrying_on(plan)
    }

    /// The sweep that is in a folder, if there is one. It has to have the rules that `wanted` would run under.
    fn find(wanted: &Plan, folder: &Path) -> Result<Option<Self>, FileError> {
        let at = |(id, plan)| Self { plan, folder: folder.to_owned(), id };
        let Some(records) = entries(&folder.join(RUNS)).find(|entry| entry.path().join(STAMP).is_file()) else {
            return Ok(format_1::find(folder)?.map(at));
        };
        let path = records.path().join(STAMP);
        let agreed = match ron_text::value(&files::read_text(&path)?).map_err(|cause| FileError::new(&path, cause))? {
            FolderStamp { format, .. } if format > FORMAT => Err(FolderError::LaterFormat(format)),
            FolderStamp { world, .. } if world != wanted.kind.about.name => Err(FolderError::OtherPlan),
            FolderStamp { made_by, .. } => FolderError::check_rules(made_by, Provenance::of(wanted.kind)),
        };
        agreed.map_err(|error| error.of(folder))?;
        Ok(Some(at((records.file_name().display().to_string(), Plan::open(&records.path().join(PLAN))?))))
    }

    fn carrying_on(self, mut plan: Plan) -> Result<Self, FileError> {
        if plan.has_fresh_seed {
            plan.seed = self.plan.seed;
        }
        if plan.is_like(&self.plan) { Ok(Self { plan, ..self }) } else { Err(FolderError::OtherPlan.of(&self.folder)) }
    }

    fn begin(plan: Plan, folder: &Path) -> Result<Self, FileError> {
        let names = [PLAN, SCENE, RESULTS, SERIES, SUMMARY, REPORT];
        if let Some(name) = names.into_iter().find(|name| folder.join(name).symlink_metadata().is_ok()) {
            return Err(FolderError::WouldOverwrite(name).of(folder));
        }
        let sweep = Self { id: plan.fingerprint(), plan, folder: folder.to_owned() };
        sweep.stamp(&sweep.plan.scene, Provenance::of(sweep.plan.kind))?;
        sweep.show_plan()?;
        Ok(sweep)
    }

    /// Writes what the runs are of, and then the stamp, which makes that count.
    fn stamp(&self, scene: &str, made_by: Provenance) -> Result<(), FileError> {
        let (records, world) = (self.records(), self.plan.kind.about.name.to_owned());
        make_folder(&records)?;
        files::write(&records.join(SCENE), scene)?;
        files::write(&records.join(PLAN), &self.plan.to_ron(SCENE))?;
        let stamp = ron::ser::to_string_pretty(&FolderStamp { format: FORMAT, world, made_by }, Default::default());
        files::write(&records.join(STAMP), &(stamp.expect("plain data is valid RON") + "\n"))
    }

    /// Sees that the top of the folder has the plan and the scene, and loses nothing that a user wrote in them.
    fn show_plan(&self) -> Result<(), FileError> {
        let [plan, scene] = [PLAN, SCENE].map(|name| self.folder.join(name));
        let (plan_text, scene_text) = (self.plan.to_ron(SCENE), files::read_text(&self.records().join(SCENE))?);
        let mut is_as_run = true;
        for (path, text) in [(&scene, &scene_text), (&plan, &plan_text)] {
            match path.symlink_metadata() {
                Ok(_) => is_as_run &= files::read_text(path).is_ok_and(|shown| shown == *text),
                Err(_) => files::write(path, text)?,
            }
        }
        if is_as_run {
            return Ok(());
        }
        let shown = Plan::open(&plan).ok().filter(|shown| shown.is_like(&self.plan));
        let shown = shown.ok_or_else(|| FolderError::Edited.of(&self.folder))?;
        let has_comments_or_own_layout = files::read_text(&plan)? != shown.to_ron(SCENE);
        if has_comments_or_own_layout { Ok(()) } else { files::write(&plan, &plan_text) }
    }

    /// The report's file.
    pub fn report_path(&self) -> PathBuf {
        self.folder.join(REPORT)
    }

    /// The path of the records within the folder.
    pub(super) fn records_within(&self) -> String {
        format!("{RUNS}/{}", self.id)
    }

    pub(super) fn records(&self) -> PathBuf {
        self.folder.join(self.records_within())
    }

    pub(super) fn record_folder(&self, run: usize) -> PathBuf {
        self.records().join((run / RUNS_IN_A_FOLDER).to_string())
    }

    pub(super) fn record_path(&self, run: usize) -> PathBuf {
        self.record_folder(run).join(format!("{run}.csv"))
    }

    /// For each run, whether it has ended and is on record.
    ///
    /// It lists folders and looks up no name, since NFS remembers that a name was missing.
    pub fn on_record(&self) -> Vec<bool> {
        let mut found = vec![false; self.plan.runs()];
        for entry in entries(&self.records()).flat_map(|group| entries(&group.path())) {
            let run = entry.file_name().to_str().and_then(|name| name.strip_suffix(".csv")?.parse().ok());
            let is_record = |&run: &usize| {
                entry.path() == self.record_path(run) && entry.file_type().is_ok_and(|kind| !kind.is_dir())
            };
            if let Some(slot) = run.filter(is_record).and_then(|run| found.get_mut(run)) {
                *slot = true;
            }
        }
        found
    }

    /// The numbers of the runs on record, in order.
    pub fn runs_made(&self) -> Vec<usize> {
        self.runs_where(true)
    }

    /// The numbers of the other runs, in order.
    pub fn runs_to_make(&self) -> Vec<usize> {
        self.runs_where(false)
    }

    fn runs_where(&self, wanted: bool) -> Vec<usize> {
        self.on_record().into_iter().enumerate().filter_map(|(run, found)| (found == wanted).then_some(run)).collect()
    }

    /// The number of runs on record.
    pub fn count_done(&self) -> usize {
        self.runs_made().len()
    }
}

pub(super) fn make_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path)
        .map_err(|error| FileError::new(path, Error::system(error).within("cannot make the folder")))
}
