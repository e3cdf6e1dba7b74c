//! `biotope run --hosts` and `biotope join`.

use std::sync::atomic::Ordering;

use clap::value_parser;

use super::*;
use crate::experiment::hosts::{Finish, Hosts, Lead};

#[derive(Args)]
pub struct HostList {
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
    /// How long to wait for a host that has not started, or has fallen silent.
    #[arg(long, value_name = "SECONDS", default_value_t = 120, requires = "hosts")]
    wait: u32,
}

impl Patience {
    fn for_hosts(&self, addresses: &[String], index: usize) -> io::Result<Hosts> {
        let (patience, interrupted) = (Duration::from_secs(self.wait.into()), crate::interrupt::catch()?);
        Ok(Hosts { addresses: addresses.to_vec(), index, patience, interrupted })
    }
}

impl HostList {
    /// Gives how the run finished, and an error if that was early.
    pub fn lead(&self, lead: Lead) -> Result<(Finish, Result<(), Error>), Error> {
        let (hosts, bar) = (self.patience.for_hosts(&self.hosts, 0)?, progress::bar(lead.ticks, "ticks"));
        let shown = bar.clone();
        let finish = hosts.lead(lead, move |done| shown.set_position(done), &|text| bar.suspend(|| note(text)));
        bar.finish_and_clear();
        let finish = finish?;
        let place = if hosts.interrupted.load(Ordering::Relaxed) { "" } else { " on another host" };
        let ending =
            finish.advice.as_ref().map_or(Ok(()), |advice| Err(format!("interrupted{place}; {advice}").into()));
        Ok((finish, ending))
    }
}

impl Join {
    pub fn execute(&self) -> Result<(), Error> {
        self.threads.start()?;
        let hosts = self.patience.for_hosts(&self.hosts, self.index.into())?;
        hosts.join(&note)?;
        ensure!(!hosts.interrupted.load(Ordering::Relaxed), "interrupted; the first host has the checkpoint");
        Ok(())
    }
}
