//! Running a universe's islands on several hosts, with the same result as on one.
//!
//! The first host deals the islands out, and gathers them for each checkpoint. Migrants go straight to their hosts.

mod error;
mod greeting;
mod line;
mod link;
mod meeting;
mod shard;

use std::{
    io,
    net::TcpStream,
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use error::{LinkError, Peer};
use link::HostLink;
use serde::Serialize;
use shard::{Message, Order, Shard};

use crate::{
    basics::Tick,
    ensure,
    error::Error,
    scene::SceneForm,
    sim::{Kind, Provenance, Scene},
};

/// The hosts of a run, and which of them this is.
#[derive(Clone, Debug)]
pub struct Hosts {
    /// Each one's `name:port`, the same on all of them. The first leads.
    pub addresses: Vec<String>,
    /// The place of this one among them, from 0.
    pub index: usize,
    /// How long to wait for a host that has not started, or has fallen silent.
    pub patience: Duration,
    /// Once this is set on any host, all stop soon, at a checkpoint.
    pub interrupted: Arc<AtomicBool>,
}

/// What the first host is to do.
pub struct Lead {
    /// The universe.
    pub scene: Scene,
    /// The number of ticks to run.
    pub ticks: Tick,
    /// The file that each checkpoint replaces. The last tick gets one too.
    pub checkpoint: PathBuf,
    /// The ticks between two checkpoints.
    pub every: Tick,
}

/// How a run on several hosts ended.
pub struct Finish {
    /// The universe at its last tick.
    pub scene: Scene,
    /// The turns that organisms took, on all hosts.
    pub organism_ticks: u64,
    /// The wall time of the ticks and migrations.
    pub elapsed: Duration,
    /// How to carry on, if it was interrupted with ticks still to run.
    pub advice: Option<String>,
}

impl Hosts {
    /// Runs a universe as the first host, and tells `progress` how many ticks are done. `note` is told of any delay.
    pub fn lead(
        &self,
        lead: Lead,
        progress: impl Fn(Tick) + Send + 'static,
        note: &dyn Fn(&str),
    ) -> Result<Finish, Error> {
        let (scene, hosts) = (&lead.scene, self.addresses.len());
        let name = scene.kind().about.name;
        let parts =
            scene.kind().parts().ok_or_else(|| format!("a {name} cannot be shared out; a {name}-universe can"))?;
        let (islands, first) = (parts.routes(scene).count(), scene.tick());
        ensure!(hosts <= islands, "{hosts} hosts are more than the {islands} islands");
        let (until, file) = (first.saturating_add(lead.ticks), lead.checkpoint.display().to_string());
        let is_due = |&(tick, _): &(Tick, _)| first < tick && tick <= until;
        ensure!(!scene.events().iter().any(is_due), "a scene's events can only happen on one host");

        let saved = Arc::new(Mutex::new(None));
        let (last_saved, interrupted) = (saved.clone(), self.interrupted.clone());
        let finish = self.with_link(Some(scene.kind()), note, move |link| {
            let Lead { scene, checkpoint, every, .. } = lead;
            let mut shard = Shard::start(link, orders(&scene, hosts, until, every)?)?;
            let mut elapsed = Duration::ZERO;
            loop {
                let started = Instant::now();
                let ended = shard.run_to_checkpoint(link, |tick| {
                    progress(tick - first);
                    interrupted.load(Ordering::Relaxed)
                })?;
                elapsed += started.elapsed();
                let (islands, migrants, organism_ticks) = shard.gather(link)?;
                let scene = parts.join(&scene, islands, migrants)?;
                // Held while writing, so that a loss is not reported with a checkpoint half done.
                let mut saved = saved.lock().unwrap_or_else(PoisonError::into_inner);
                scene.save(&checkpoint)?;
                *saved = scene.state().map(|state| state.tick());
                if ended {
                    return Ok(Finish { scene, organism_ticks, elapsed, advice: None });
                }
            }
        });
        let advice = match *last_saved.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(tick) if tick == until => None,
            Some(tick) => Some(format!("to resume from tick {tick}, run {file} with --ticks {}", until - tick)),
            None => Some("no checkpoint was written yet".to_owned()),
        };
        match finish {
            Ok(finish) => Ok(Finish { advice, ..finish }),
            Err(error) => Err(error.with_advice(advice.unwrap_or_else(|| format!("{file} has the last tick")))),
        }
    }

    /// Runs the islands that the first host deals to this one, until that is done. `note` is told of any delay.
    pub fn join(&self, note: &dyn Fn(&str)) -> Result<(), Error> {
        let interrupted = self.interrupted.clone();
        self.with_link(None, note, move |link: &mut HostLink<Message>| {
            let mut shard = Shard::start(link, Vec::new())?;
            loop {
                let ended = shard.run_to_checkpoint(link, |_| interrupted.load(Ordering::Relaxed))?;
                shard.gather(link)?;
                if ended {
                    return Ok(());
                }
            }
        })
    }

    fn peer(&self, index: usize) -> Peer {
        Peer { index, address: self.addresses[index].clone() }
    }

    fn socket_error(&self, error: io::Error) -> LinkError {
        LinkError::Socket(self.peer(self.index), error)
    }
}

/// What each host is to do.
fn orders(universe: &Scene, hosts: usize, until: Tick, every: Tick) -> Result<Vec<Order>, Error> {
    let setup = Scene::new(universe.kind(), universe.params().duplicate(), None)?;
    let order = Order { universe: setup.to_ron(SceneForm::Commented)?, until, every, islands: Vec::new() };
    let mut orders = vec![order; hosts];
    for (number, island) in universe.kind().parts().into_iter().flat_map(|parts| parts.split(universe)).enumerate() {
        orders[shard::host_of(number, hosts)].islands.push((number, island.to_ron(SceneForm::Commented)?));
    }
    Ok(orders)
}
