//! Running a universe's islands on several hosts, with the same result as on one.
//!
//! The first host deals the islands out, and gathers them for each checkpoint. Migrants go straight to their hosts.

mod link;
mod shard;

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

pub use link::Hosts;
use link::Link;
use shard::{Message, Order, Shard, text_of};

use crate::{
    ensure,
    sim::{Scene, Tick},
};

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
    /// Once this is set, all hosts stop soon, at a checkpoint.
    pub interrupted: Arc<AtomicBool>,
}

/// How a run on several hosts ended.
pub struct Finish {
    /// The universe at its last tick.
    pub scene: Scene,
    /// The turns that organisms took, on all hosts.
    pub organism_ticks: u64,
    /// The wall time of the ticks and migrations.
    pub elapsed: Duration,
}

impl Hosts {
    /// Runs a universe as the first host, and tells `progress` how many ticks are done.
    pub fn lead(&self, lead: Lead, progress: impl Fn(Tick) + Send + 'static) -> Result<Finish, String> {
        let (scene, hosts) = (&lead.scene, self.addresses.len());
        let name = scene.kind().about().name;
        let parts =
            scene.kind().parts().ok_or_else(|| format!("a {name} cannot be shared out; a {name}-universe can"))?;
        let (islands, first) = (parts.routes(scene).count(), scene.state().map_or(0, |state| state.tick()));
        ensure!(hosts <= islands, "{hosts} hosts are more than the {islands} islands");
        let (until, file) = (first.saturating_add(lead.ticks), lead.checkpoint.display().to_string());
        let is_due = |&(tick, _): &(Tick, _)| first < tick && tick <= until;
        ensure!(!scene.events().iter().any(is_due), "a scene's events can only happen on one host");

        let saved = Arc::new(Mutex::new(None));
        let last_saved = saved.clone();
        let finish = self.with_link(move |link| {
            let Lead { scene, checkpoint, every, interrupted, .. } = lead;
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
                let scene = parts.join(&scene, islands, migrants).map_err(|fault| fault.cause)?;
                // Held while writing, so that a loss is not reported with a checkpoint half done.
                let mut saved = saved.lock().unwrap_or_else(PoisonError::into_inner);
                scene.save(&checkpoint).map_err(|error| error.to_string())?;
                *saved = scene.state().map(|state| state.tick());
                if ended {
                    return Ok(Finish { scene, organism_ticks, elapsed });
                }
            }
        });
        finish.map_err(|cause| match *last_saved.lock().unwrap_or_else(PoisonError::into_inner) {
            Some(tick) => format!("{cause}; to resume from tick {tick}, run {file} with --ticks {}", until - tick),
            None => format!("{cause}; no checkpoint was written yet"),
        })
    }

    /// Runs the islands that the first host deals to this one, until that is done.
    pub fn join(&self) -> Result<(), String> {
        self.with_link(|link: &mut Link<Message>| {
            let mut shard = Shard::start(link, Vec::new())?;
            loop {
                let ended = shard.run_to_checkpoint(link, |_| false)?;
                shard.gather(link)?;
                if ended {
                    return Ok(());
                }
            }
        })
    }
}

/// What each host is to do.
fn orders(universe: &Scene, hosts: usize, until: Tick, every: Tick) -> Result<Vec<Order>, String> {
    let setup = Scene::new(universe.kind(), universe.params().duplicate(), None).map_err(|fault| fault.cause)?;
    let order = Order { version: shard::VERSION.into(), universe: text_of(&setup)?, until, every, islands: Vec::new() };
    let mut orders = vec![order; hosts];
    for (number, island) in universe.kind().parts().into_iter().flat_map(|parts| parts.split(universe)).enumerate() {
        orders[shard::host_of(number, hosts)].islands.push((number, text_of(&island)?));
    }
    Ok(orders)
}
