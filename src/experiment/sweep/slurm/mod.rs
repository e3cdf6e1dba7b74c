//! Making a sweep's runs as a Slurm job array. The nodes have to share the folder and the program.

mod commands;
mod submission;

use std::{
    fs,
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use commands::{Queue, Standing};
use xxhash_rust::xxh3::xxh3_64;

use super::Sweep;
use crate::files::{self, FileError};

pub use commands::{JobId, SlurmError};
pub use submission::JobOptions;

const LOGS: &str = "logs";
const GLANCE: Duration = Duration::from_millis(200);
/// The shortest and longest time between two questions to the scheduler, which many people share.
const QUEUE_PERIOD: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(30));
/// How often a scheduler that does not answer is asked before a submission is given up.
const TRIES: usize = 4;
/// How long NFS may, by default, show a folder as it was.
const FILE_DELAY: Duration = Duration::from_secs(60);

/// A sweep's job array.
pub struct Job<'s> {
    sweep: &'s Sweep,
    name: String,
    /// What Slurm knows it by.
    pub id: JobId,
}

impl<'s> Job<'s> {
    /// Finds the job that is already at work on this sweep, or else submits one.
    pub fn start(sweep: &'s Sweep, asked: &JobOptions, note: &dyn Fn(&str)) -> Result<Self, SlurmError> {
        let folder = sweep.folder.canonicalize().map_err(|error| FileError::new(&sweep.folder, error))?;
        let name = format!("biotope-{}-{:016x}", sweep.id, xxh3_64(folder.as_os_str().as_encoded_bytes()));
        // It has the id of the last job, and so its cluster. A folder that was copied elsewhere has none.
        let file = sweep.records().join(format!("{name}.job"));
        let last: Option<JobId> = fs::read_to_string(&file).ok().and_then(|text| text.parse().ok());
        let ask_again = |answer: Result<Queue, SlurmError>, _| match answer {
            Err(SlurmError::Refused(..)) => {
                thread::sleep(QUEUE_PERIOD.0);
                Queue::ask(&name, last.as_ref())
            }
            answer => answer,
        };
        let id = match (1..TRIES).fold(Queue::ask(&name, last.as_ref()), ask_again)?.active_job() {
            Some(id) => {
                note(&format!("Slurm job {id} is already at work on this sweep, and keeps its own options"));
                id
            }
            None => submission::submit(sweep, &folder, &name, asked)?,
        };
        files::write(&file, &format!("{id}\n"))?;
        Ok(Self { sweep, name, id })
    }

    /// Waits until every run is on record, telling `progress` how many are. Cancelling leaves the job running.
    pub fn wait(
        &self,
        cancelled: &AtomicBool,
        progress: impl Fn(usize),
        note: &dyn Fn(&str),
    ) -> Result<(), SlurmError> {
        let (started, mut watch) = (Instant::now(), Watch::default());
        let (mut count_due, mut question_due, mut ending) = (started, started, None);
        while !cancelled.load(Ordering::Relaxed) {
            let now = Instant::now();
            if now >= count_due || ending.is_some() {
                let done = self.sweep.count_done();
                progress(done);
                if done == self.sweep.plan.runs() {
                    return Ok(());
                }
                count_due = now + 20 * now.elapsed();
            }
            if let Some(state) = ending {
                let logs = self.sweep.folder.join(LOGS).display().to_string();
                return Err(SlurmError::Ended { job: self.id.clone(), state, logs });
            }
            if now >= question_due {
                let answer = Queue::ask(&self.name, Some(&self.id)).map(|queue| queue.standing_of(&self.id));
                ending = watch.ending(answer, now, note);
                question_due = now + (started.elapsed() / 10).clamp(QUEUE_PERIOD.0, QUEUE_PERIOD.1);
            }
            thread::sleep(GLANCE);
        }
        Err(SlurmError::Left(self.id.clone()))
    }
}

/// What the scheduler's answers so far add up to.
#[derive(Default)]
struct Watch {
    is_unanswered: bool,
    over_since: Option<Instant>,
    has_told_of_delay: bool,
}

impl Watch {
    /// Takes in an answer, and gives the job's last state once no more runs are to be expected.
    fn ending(&mut self, answer: Result<Standing, SlurmError>, now: Instant, note: &dyn Fn(&str)) -> Option<String> {
        let was_unanswered = std::mem::replace(&mut self.is_unanswered, answer.is_err());
        match answer {
            Ok(Standing::Active) => *self = Self::default(),
            Ok(Standing::Failed(state)) => return Some(state),
            Ok(Standing::Over) => {
                let waited = now - *self.over_since.get_or_insert(now);
                if !waited.is_zero() && !std::mem::replace(&mut self.has_told_of_delay, true) {
                    note(&format!("the job has left the queue; waiting {} s for its files", FILE_DELAY.as_secs()));
                }
                return (waited > FILE_DELAY).then(|| "no longer queued".to_owned());
            }
            Err(error) if !was_unanswered => note(&format!("{error}; still waiting")),
            Err(_) => {}
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_job_has_ended_only_once_it_has_been_away_for_as_long_as_its_files_may_take() {
        let (mut watch, start) = (Watch::default(), Instant::now());
        let mut has_ended =
            |seconds, standing| watch.ending(Ok(standing), start + Duration::from_secs(seconds), &|_| {}).is_some();
        assert!(!has_ended(0, Standing::Over) && !has_ended(50, Standing::Active));
        assert!(!has_ended(70, Standing::Over) && !has_ended(130, Standing::Over));
        assert!(has_ended(131, Standing::Over));
    }
}
