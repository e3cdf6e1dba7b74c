//! Making a sweep's runs as a Slurm job array. The nodes have to share the folder and the program.

use std::{
    env,
    ffi::OsString,
    path::Path,
    process::Command,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use xxhash_rust::xxh3::xxh3_64;

use super::{
    Sweep,
    folder::{PLAN, make_folder},
};
use crate::ensure;

const LOGS: &str = "logs";
const GLANCE: Duration = Duration::from_millis(200);
/// The shortest and longest time between two questions to the scheduler, which many people share.
const QUEUE_PERIOD: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(30));

/// A sweep's job array.
pub struct Job<'s> {
    sweep: &'s Sweep,
    name: String,
    /// Slurm's number for it.
    pub id: String,
}

impl<'s> Job<'s> {
    /// Finds the job that is already at work on this sweep, or else submits one with these options.
    pub fn start(sweep: &'s Sweep, options: &[String]) -> Result<Self, String> {
        let folder = sweep.folder.canonicalize().map_err(|error| format!("{}: {error}", sweep.folder.display()))?;
        let place = xxh3_64(folder.as_os_str().as_encoded_bytes());
        let name = format!("biotope-{}-{place:016x}", sweep.plan.fingerprint());
        let id = match queued(&name)? {
            Some(id) => id,
            None => submit(sweep, &folder, &name, options)?,
        };
        Ok(Self { sweep, name, id })
    }

    /// Waits until every run is on record, telling `progress` how many are. Cancelling leaves the job running.
    pub fn wait(&self, cancelled: &AtomicBool, progress: impl Fn(usize)) -> Result<(), String> {
        let (id, started) = (&self.id, Instant::now());
        let (mut count_due, mut question_due, mut ended) = (started, started, false);
        while !cancelled.load(Ordering::Relaxed) {
            let now = Instant::now();
            if now >= count_due || ended {
                let done = self.sweep.count_done();
                progress(done);
                if done == self.sweep.plan.runs() {
                    return Ok(());
                }
                let logs = self.sweep.folder.join(LOGS);
                ensure!(!ended, "Slurm job {id} has ended with runs still to make; its logs are in {}", logs.display());
                count_due = now + 20 * now.elapsed();
            }
            if now >= question_due {
                ended = queued(&self.name)?.is_none();
                question_due = now + (started.elapsed() / 10).clamp(QUEUE_PERIOD.0, QUEUE_PERIOD.1);
            }
            thread::sleep(GLANCE);
        }
        Err(format!("Slurm job {id} goes on; `scancel {id}` ends it"))
    }
}

/// The job of this name, while any of its tasks is waiting, running or being requeued.
fn queued(name: &str) -> Result<Option<String>, String> {
    let listing = call(Command::new("squeue").args(["--noheader", "--format=%F", "--name", name]))?;
    Ok(listing.split_whitespace().next().map(str::to_owned))
}

fn submit(sweep: &Sweep, folder: &Path, name: &str, options: &[String]) -> Result<String, String> {
    let limit = array_limit(&call(Command::new("scontrol").args(["show", "config"]))?)?;
    // Each task takes every nth run, and skips those on record, so that a requeued one carries on.
    let tasks = (sweep.plan.runs() - sweep.count_done()).clamp(1, limit);
    let program = env::current_exe().map_err(|error| format!("cannot find this program's file: {error}"))?;
    let quoted = program.to_str().and_then(|path| shlex::try_quote(path).ok());
    let quoted = quoted.ok_or_else(|| format!("{}: a script cannot name this path", program.display()))?;
    let script = format!(
        "exec {quoted} sweep {PLAN} --out . --share \"$SLURM_ARRAY_TASK_ID/{tasks}\" --threads \"${{SLURM_CPUS_PER_TASK:-1}}\""
    );
    make_folder(&folder.join(LOGS)).map_err(|error| error.to_string())?;
    // Slurm reads `%` anywhere in the log's path as the start of a pattern.
    let mut log = OsString::from(folder.join(LOGS).to_string_lossy().replace('%', "%%"));
    log.push("/%A_%a.log");
    let mut sbatch = Command::new("sbatch");
    sbatch.args(["--requeue", "--open-mode=append", "--output"]).arg(log).args(options);
    sbatch.args(["--parsable", "--job-name", name, &format!("--array=0-{}", tasks - 1), "--chdir"]).arg(folder);
    let answer = call(sbatch.args(["--wrap", &script]))?;
    Ok(answer.trim().split(';').next().unwrap_or_default().to_owned())
}

/// The most tasks that an array may have, from the output of `scontrol show config`.
fn array_limit(config: &str) -> Result<usize, String> {
    let number_after = |key: &str| {
        let rest = config.split_once(key)?.1.trim_start_matches([' ', '=']);
        rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    let limit = ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(number_after).min();
    limit.filter(|&limit| limit > 0).ok_or_else(|| "this Slurm allows no job arrays".to_owned())
}

fn call(command: &mut Command) -> Result<String, String> {
    let program = command.get_program().display().to_string();
    let output = command.output().map_err(|error| format!("cannot run Slurm's `{program}`: {error}"))?;
    ensure!(output.status.success(), "`{program}` failed: {}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

#[cfg(test)]
mod tests {
    use super::array_limit;

    #[test]
    fn the_lower_of_slurms_two_limits_holds() {
        assert_eq!(array_limit("MaxArraySize            = 1001\nMaxJobCount = 7\n"), Ok(1001));
        assert_eq!(array_limit("MaxArraySize = 1001\nSchedulerParameters = a=1,max_array_tasks=50,b\n"), Ok(50));
        assert!(array_limit("MaxArraySize = 0\n").is_err());
    }
}
