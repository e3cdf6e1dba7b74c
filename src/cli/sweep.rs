//! `biotope sweep`.

use std::{num::NonZero, sync::atomic::AtomicBool, thread};

use indicatif::ProgressBar;

use super::*;
use crate::experiment::sweep::{
    Plan, Sweep, TaskShare,
    slurm::{Job, JobOptions, SlurmError},
};

#[derive(Args)]
pub struct SweepCommand {
    /// A plan, as a .ron file, or the name of a lesson, such as lessons/drift.
    plan: PathBuf,
    /// The folder for the results. A sweep that was stopped carries on in it.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    threads: Threads,
    /// Make the runs as a Slurm job array, and wait for it.
    #[arg(long, conflicts_with = "threads")]
    slurm: bool,
    #[command(flatten)]
    job: JobOptions,
    /// Make only every Nth run of a prepared sweep, and gather nothing: one task of a job array.
    #[arg(long, value_name = "I/N", conflicts_with = "slurm", hide = true)]
    share: Option<TaskShare>,
    /// With --share, a file that lists the runs to share.
    #[arg(long, value_name = "FILE", requires = "share", hide = true)]
    among: Option<PathBuf>,
}

impl SweepCommand {
    pub fn execute(&self) -> Result<(), Error> {
        let plan = Plan::open(&self.plan)?;
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.threads.map_or_else(cores, usize::from);
        if let Some(share) = self.share {
            let runs = share.among(self.among.as_deref(), &plan)?;
            return Ok(Sweep::join(plan, &self.out)?.work(&runs, threads, &AtomicBool::new(false), |_| {})?);
        }
        let sweep = Sweep::prepare(plan, &self.out)?;
        let (runs, earlier) = (sweep.plan.runs(), sweep.count_done());
        let interrupted = &*crate::interrupt::catch()?;
        let bar = progress::bar(runs as u64, "runs").with_position(earlier as u64);
        bar.reset_eta();
        bar.enable_steady_tick(Duration::from_secs(1));
        let worked = if self.slurm && earlier < runs {
            self.work_on_slurm(&sweep, interrupted, &bar).map_err(Error::system)
        } else {
            sweep.work(&sweep.runs_to_make(), threads, interrupted, |_| bar.inc(1)).map_err(Error::from)
        };
        bar.finish_and_clear();

        let summary = sweep.gather()?;
        let resumed = if earlier > 0 { format!(" ({} from before)", grouped(earlier)) } else { String::new() };
        let (done, report) = (grouped(summary.done), sweep.report_path());
        print(|out| writeln!(out, "{done} of {} runs{resumed}; the report is {}", grouped(runs), report.display()))?;
        if summary.of_format_1 > 0 {
            let count = grouped(summary.of_format_1);
            note(&format!(
                "{count} runs are from an earlier Biotope; what it measured wrongly or not at all is left empty"
            ));
        }
        if summary.done != runs {
            let error = worked.err().unwrap_or_else(|| "interrupted".into());
            return Err(error.with_advice("the same command carries on"));
        }
        match summary.failures.first() {
            Some((run, error)) => Err(format!("{} of the runs failed; run {run}: {error}", summary.failed).into()),
            None => Ok(()),
        }
    }

    fn work_on_slurm(&self, sweep: &Sweep, interrupted: &AtomicBool, bar: &ProgressBar) -> Result<(), SlurmError> {
        let note = |text: &str| bar.suspend(|| note(text));
        let job = Job::start(sweep, &self.job, &note)?;
        note(&format!("waiting for Slurm job {}", job.id));
        job.wait(interrupted, |done| bar.set_position(done as u64), &note)
    }
}
