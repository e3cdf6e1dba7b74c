//! Submitting the runs that are still to be made, as one job array.

use std::{env, num::NonZero, path::Path, process::Command};

use super::{
    commands::{array_limit, call},
    *,
};
use crate::experiment::sweep::{
    Sweep,
    folder::{PLAN, make_folder},
};

/// What the user asks of a job.
#[derive(clap::Args)]
pub struct JobOptions {
    /// An option for sbatch, as in --sbatch=--time=2:00:00. May be repeated.
    #[arg(long, value_name = "OPTION", requires = "slurm", allow_hyphen_values = true, value_parser = sbatch_option)]
    pub sbatch: Vec<String>,
    /// The most tasks in the job array, which share the runs [default: as many as the cluster takes].
    #[arg(long, value_name = "N", requires = "slurm")]
    pub max_tasks: Option<NonZero<usize>>,
}

/// Refuses an option for `sbatch` that the sweep's own would overrule.
fn sbatch_option(option: &str) -> Result<String, &'static str> {
    let is = |long: &str, short: &str| option.split(['=', ' ']).next() == Some(long) || option.starts_with(short);
    if is("--array", "-a") {
        Err("the sweep sets the array itself; --max-tasks limits its size")
    } else if is("--job-name", "-J") || is("--chdir", "-D") || is("--wrap", "--wrap") {
        Err("the sweep sets the job's name, folder and script itself")
    } else {
        Ok(option.to_owned())
    }
}

/// `folder` is the sweep's, as a whole path.
pub fn submit(sweep: &Sweep, folder: &Path, name: &str, asked: &JobOptions) -> Result<JobId, SlurmError> {
    let runs = sweep.runs_to_make();
    let most = asked.max_tasks.map_or(usize::MAX, NonZero::get);
    let mut tasks = runs.len().clamp(1, array_limit()?.min(most));
    let command = task_command(sweep, &runs)?;
    make_folder(&folder.join(LOGS))?;
    // Slurm reads `%` anywhere in the log's path as the start of a pattern.
    let log = format!("{}/%A_%a.log", folder.join(LOGS).to_string_lossy().replace('%', "%%"));
    loop {
        let mut sbatch = Command::new("sbatch");
        sbatch.args(["--requeue", "--open-mode=append", "--output", &log]).args(&asked.sbatch);
        sbatch.args(["--parsable", "--job-name", name, &format!("--array=0-{}", tasks - 1), "--chdir"]).arg(folder);
        match call(sbatch.args(["--wrap", &format!("{command} --share \"$SLURM_ARRAY_TASK_ID/{tasks}\"")])) {
            // How many more jobs a user may submit is known only by asking.
            Err(error) if tasks > 1 && error.is_too_many_tasks() => tasks /= 2,
            answer => return answer?.parse(),
        }
    }
}

/// Lists the runs in a file, so that all tasks share out the same ones whenever they start, and gives their command.
fn task_command(sweep: &Sweep, runs: &[usize]) -> Result<String, FileError> {
    let list: String = runs.iter().map(|run| format!("{run}\n")).collect();
    // Named after what it holds, so that no node can have an older list in its cache.
    let own = sweep.records_within();
    let file = format!("{own}/to-make-{:016x}.txt", xxh3_64(list.as_bytes()));
    files::write(&sweep.folder.join(&file), &list)?;
    let program = env::current_exe().map_err(|error| FileError::new(Path::new("this program's file"), error))?;
    let quoted = program.to_str().and_then(|path| shlex::try_quote(path).ok());
    let quoted = quoted.ok_or_else(|| FileError::new(&program, "a script cannot name this path"))?;
    Ok(format!("exec {quoted} sweep {own}/{PLAN} --out . --among {file} --threads \"${{SLURM_CPUS_PER_TASK:-1}}\""))
}
