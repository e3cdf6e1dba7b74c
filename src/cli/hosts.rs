//! `biotope run --hosts` and `biotope join`.

use std::{error::Error, path::Path, sync::atomic::Ordering, time::Duration};

use clap::{Args, value_parser};

use super::{Outcome, Threads, progress};
use crate::{
    experiment::hosts::{Finish, Hosts, Lead},
    sim::{Scene, Tick},
};

const USUAL_CHECKPOINT_TICKS: Tick = 10_000;

#[derive(Args)]
pub struct Cluster {
    /// Share a universe's islands among these hosts, on a trusted network. This one is the first; the others `join`.
    #[arg(long, value_name = "NAME:PORT,…", value_delimiter = ',', requires = "save", conflicts_with_all = ["stats", "history"])]
    pub hosts: Vec<String>,
    #[command(flatten)]
    patience: Patience,
}

#[derive(Args)]
pub struct Join {
    /// The same list as the first host has.
    #[arg(long, value_name = "NAME:PORT,…", value_delimiter = ',', required = true)]
    hosts: Vec<String>,
    /// The place of this host in the list, where the first is 0.
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    index: u16,
    #[command(flatten)]
    patience: Patience,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Args)]
struct Patience {
    /// How long to wait for all hosts to start.
    #[arg(long, value_name = "SECONDS", default_value_t = 120, requires = "hosts")]
    wait: u32,
}

impl Patience {
    fn for_hosts(&self, addresses: &[String], index: usize) -> Hosts {
        Hosts { addresses: addresses.to_vec(), index, patience: Duration::from_secs(self.wait.into()) }
    }
}

impl Cluster {
    /// Gives how the run finished, and an error if that was early.
    pub fn lead(
        &self,
        scene: Scene,
        ticks: Tick,
        save: &Path,
        every: Option<Tick>,
    ) -> Result<(Finish, Outcome), Box<dyn Error>> {
        let (interrupted, bar) = (crate::interrupt::catch()?, progress::bar(ticks, "ticks")?);
        let (checkpoint, every) = (save.to_owned(), every.unwrap_or(USUAL_CHECKPOINT_TICKS));
        let lead = Lead { scene, ticks, checkpoint, every, interrupted: interrupted.clone() };
        let shown = bar.clone();
        let finish = self.patience.for_hosts(&self.hosts, 0).lead(lead, move |done| shown.set_position(done));
        bar.finish_and_clear();
        Ok((finish?, if interrupted.load(Ordering::Relaxed) { Err("interrupted".into()) } else { Ok(()) }))
    }
}

impl Join {
    pub fn execute(&self) -> Outcome {
        self.threads.start()?;
        Ok(self.patience.for_hosts(&self.hosts, self.index.into()).join()?)
    }
}
