//! Slurm's commands, and what their answers mean.

use std::{env, fmt, io, process::Command, str::FromStr};

use crate::files::FileError;

/// The states in which a task will never run again, other than `COMPLETED`.
const FAILURES: [&str; 8] =
    ["BOOT_FAIL", "CANCELLED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"];

/// Why Slurm has not made all of a sweep's runs.
#[derive(Debug, thiserror::Error)]
pub enum SlurmError {
    /// A command could not be started.
    #[error("cannot run Slurm's `{0}`: {1}")]
    Absent(String, io::Error),
    /// A command failed, with this message.
    #[error("`{0}` failed: {1}")]
    Refused(String, String),
    /// `sbatch` succeeded, and printed this.
    #[error("`sbatch` named no job in its answer, `{0}`")]
    NoJob(String),
    /// The cluster is not set up for them.
    #[error("this Slurm allows no job arrays")]
    NoArrays,
    /// The job is over.
    #[error("Slurm job {job} has ended ({state}) with runs still to make; its logs are in {logs}")]
    Ended {
        /// The job.
        job: JobId,
        /// How it ended.
        state: String,
        /// The folder of its logs.
        logs: String,
    },
    /// The wait was cancelled.
    #[error("Slurm job {0} goes on; `scancel {arguments}` ends it", arguments = .0.as_arguments())]
    Left(JobId),
    /// The sweep's folder or the program's file cannot be used.
    #[error(transparent)]
    File(#[from] FileError),
}

impl SlurmError {
    /// Whether a smaller array might be taken. Such limits can be on a user, an account, a partition or a QOS.
    pub(super) fn is_too_many_tasks(&self) -> bool {
        let signs = ["SubmitJob", "job submit limit", "Invalid job array specification"];
        matches!(self, Self::Refused(_, message) if signs.iter().any(|sign| message.contains(sign)))
    }
}

/// A job's number and, if it was sent to a named cluster, that name. As text it is what `sbatch --parsable` prints.
#[derive(Clone, Debug, PartialEq)]
pub struct JobId {
    number: u64,
    cluster: Option<String>,
}

impl JobId {
    fn as_arguments(&self) -> String {
        let cluster = self.cluster.iter().map(|cluster| format!("--clusters={cluster} "));
        format!("{}{}", cluster.collect::<String>(), self.number)
    }
}

impl fmt::Display for JobId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.number)?;
        self.cluster.iter().try_for_each(|cluster| write!(out, ";{cluster}"))
    }
}

impl FromStr for JobId {
    type Err = SlurmError;

    /// A site's wrapper may print other lines around it.
    fn from_str(answer: &str) -> Result<Self, SlurmError> {
        let read = |line: &str| {
            let mut parts = line.trim().split(';');
            Some(Self { number: parts.next()?.parse().ok()?, cluster: parts.next().map(str::to_owned) })
        };
        answer.lines().rev().find_map(read).ok_or_else(|| SlurmError::NoJob(answer.trim().to_owned()))
    }
}

/// How a job stands: as the one of its tasks that is last in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// It has succeeded, or Slurm has forgotten it.
    Over,
    /// It has ended in this state.
    Failed(String),
    Active,
}

/// The tasks of one name that Slurm knows of.
pub struct Queue(Vec<(JobId, Standing)>);

impl Queue {
    /// Asks the cluster that has `job`, or else the usual one.
    pub fn ask(name: &str, job: Option<&JobId>) -> Result<Self, SlurmError> {
        let cluster = job.and_then(|job| job.cluster.as_ref());
        let mut squeue = Command::new("squeue");
        squeue.args(["--noheader", "--all", "--states=all", "--format=%F %T", "--name", name]);
        squeue.args(cluster.map(|cluster| format!("--clusters={cluster}")));
        // The user's own defaults would hide jobs.
        for (variable, _) in env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"SQUEUE_")) {
            squeue.env_remove(variable);
        }
        let task = |line: &str| {
            let mut words = line.split_whitespace();
            let job = JobId { number: words.next()?.parse().ok()?, cluster: cluster.cloned() };
            Some(match words.next() {
                Some("COMPLETED") => (job, Standing::Over),
                Some(state) if FAILURES.contains(&state) => (job, Standing::Failed(state.to_owned())),
                _ => (job, Standing::Active),
            })
        };
        Ok(Self(call(&mut squeue)?.lines().filter_map(task).collect()))
    }

    pub fn active_job(self) -> Option<JobId> {
        self.0.into_iter().find_map(|(job, standing)| (standing == Standing::Active).then_some(job))
    }

    pub fn standing_of(self, job: &JobId) -> Standing {
        let own = self.0.into_iter().filter(|(listed, _)| listed == job);
        own.map(|(_, standing)| standing).max().unwrap_or(Standing::Over)
    }
}

/// The most tasks that an array may have.
pub fn array_limit() -> Result<usize, SlurmError> {
    limit_in(&call(Command::new("scontrol").args(["show", "config"]))?).ok_or(SlurmError::NoArrays)
}

fn limit_in(config: &str) -> Option<usize> {
    let number_after = |key: &str| {
        let rest = config.split_once(key)?.1.trim_start_matches([' ', '=']);
        rest.split(|letter: char| !letter.is_ascii_digit()).next()?.parse::<usize>().ok()
    };
    ["MaxArraySize", "max_array_tasks"].into_iter().filter_map(number_after).min().filter(|&limit| limit > 0)
}

pub fn call(command: &mut Command) -> Result<String, SlurmError> {
    let program = command.get_program().display().to_string();
    match command.output() {
        Ok(output) if output.status.success() => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        Ok(output) => Err(SlurmError::Refused(program, String::from_utf8_lossy(&output.stderr).trim().to_owned())),
        Err(error) => Err(SlurmError::Absent(program, error)),
    }
}

#[cfg(test)]
mod tests {
    use super::limit_in;

    #[test]
    fn the_lower_of_slurms_two_limits_holds() {
        assert_eq!(limit_in("MaxArraySize            = 1001\nMaxJobCount = 7\n"), Some(1001));
        assert_eq!(limit_in("MaxArraySize = 1001\nSchedulerParameters = a=1,max_array_tasks=50,b\n"), Some(50));
        assert_eq!(limit_in("MaxArraySize = 0\n"), None);
    }
}
