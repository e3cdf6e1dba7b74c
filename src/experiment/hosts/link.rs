//! The connection between hosts: one timely dataflow, which hands each round's messages to their hosts.

use std::{
    cell::RefCell,
    panic::{self, AssertUnwindSafe},
    rc::Rc,
    sync::mpsc::{self, Receiver},
};

use serde::de::DeserializeOwned;
use timely::{
    WorkerConfig,
    communication::{
        Allocator, Hooks,
        allocator::{
            ProcessBuilder,
            zero_copy::initialize::{CommsGuard, initialize_networking_from_sockets},
        },
    },
    dataflow::{
        InputHandleVec, ProbeHandle, Stream,
        operators::{Exchange, Input, Inspect, Probe},
    },
    worker::Worker,
};

use super::{
    error::LinkError,
    line::{Line, LineFault},
    *,
};

/// A shorter silence is put down to a busy machine or network.
const LONG_SILENCE: Duration = Duration::from_secs(5);

/// A message, after the round and the host that it is for.
type Envelope<T> = (u64, usize, T);

/// What can be sent.
pub trait Payload: Serialize + DeserializeOwned + Clone + Send + 'static {}

pub struct HostLink<T: Payload> {
    input: InputHandleVec<u64, Envelope<T>>,
    probe: ProbeHandle<u64>,
    inbox: Rc<RefCell<Vec<Envelope<T>>>>,
    worker: Worker,
    threads: CommsGuard,
}

enum LinkEvent<R> {
    /// Of the line to the host with this index.
    LineFault(usize, LineFault),
    Ended(Result<R, Error>),
}

impl Hosts {
    /// Connects to the others, and does `work` with them. After an error, the threads that it started stand still.
    pub(super) fn with_link<T: Payload, R: Send + 'static>(
        &self,
        world: Option<Kind>,
        note: &dyn Fn(&str),
        work: impl FnOnce(&mut HostLink<T>) -> Result<R, Error> + Send + 'static,
    ) -> Result<R, Error> {
        let (tell, events) = mpsc::channel();
        let open = |(index, socket): (usize, Option<TcpStream>)| {
            let tell = tell.clone();
            let report = move |fault| drop(tell.send(LinkEvent::LineFault(index, fault)));
            socket.map(|socket| Line::open(socket, report)).transpose()
        };
        let lines: io::Result<Vec<_>> = self.meet(world, note)?.into_iter().enumerate().map(open).collect();
        let lines = lines.map_err(|error| self.socket_error(error))?;
        let (hosts, linked) = (self.clone(), lines.clone());
        thread::spawn(move || {
            let link = HostLink::open(linked, hosts.index).map_err(|error| hosts.socket_error(error).into());
            tell.send(LinkEvent::Ended(link.and_then(|link| link.serve(work)))).ok();
        });
        self.await_end(&events, note).inspect_err(|_| lines.iter().flatten().for_each(Line::cut))
    }

    fn await_end<R>(&self, events: &Receiver<LinkEvent<R>>, note: &dyn Fn(&str)) -> Result<R, Error> {
        let error = loop {
            match events.recv().map_err(|_| LinkError::Panic)? {
                LinkEvent::Ended(ending) => return ending,
                LinkEvent::LineFault(index, LineFault::Broken) => break LinkError::Lost(self.peer(index)),
                LinkEvent::LineFault(index, LineFault::Silence(silence)) if silence >= LONG_SILENCE => {
                    let peer = self.peer(index);
                    if self.interrupted.load(Ordering::Relaxed) {
                        break LinkError::Interrupted(peer);
                    } else if silence >= self.patience {
                        break LinkError::Silent(peer, silence.as_secs());
                    } else if silence == LONG_SILENCE {
                        note(&format!("{peer}, is silent; waiting up to {} s for it", self.patience.as_secs()));
                    }
                }
                LinkEvent::LineFault(..) => {}
            }
        };
        Err(error.into())
    }
}

impl<T: Payload> HostLink<T> {
    fn open(lines: Vec<Option<Line>>, index: usize) -> io::Result<Self> {
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) = initialize_networking_from_sockets(local, lines, index, 1, hooks)?;
        // With no clock a worker never sleeps, and would take a core while it waits for the others.
        let clock = Some(Instant::now());
        let mut worker = Worker::new(WorkerConfig::default(), Allocator::Tcp(builders.remove(0).build()), clock);

        let (mut input, inbox) =
            (InputHandleVec::<u64, Envelope<T>>::new(), Rc::new(RefCell::new(Vec::<Envelope<T>>::new())));
        let slot = inbox.clone();
        let probe = worker.dataflow(|scope| {
            let sent: Stream<u64, Vec<Envelope<T>>> = scope.input_from(&mut input);
            let delivered = sent.exchange(|(_, host, _): &Envelope<T>| *host as u64);
            let kept = delivered.inspect_core(move |event| {
                if let Ok((_, envelopes)) = event {
                    slot.borrow_mut().extend_from_slice(envelopes);
                }
            });
            kept.probe().0
        });
        Ok(Self { input, probe, inbox, worker, threads })
    }

    /// The number of hosts.
    pub fn hosts(&self) -> usize {
        self.worker.peers()
    }

    /// Sends each message to its host, waits until all hosts have done so, and gives what came here, in any order.
    pub fn exchange(&mut self, messages: impl IntoIterator<Item = (usize, T)>) -> Vec<T> {
        let round = *self.input.time();
        messages.into_iter().for_each(|(host, message)| self.input.send((round, host, message)));
        self.input.advance_to(round + 1);
        self.worker.step_or_park_while(None, || self.probe.less_equal(&round));
        // A quick host may already have sent some of the next round.
        self.inbox.borrow_mut().extract_if(.., |envelope| envelope.0 == round).map(|envelope| envelope.2).collect()
    }

    fn serve<R>(mut self, work: impl FnOnce(&mut Self) -> Result<R, Error>) -> Result<R, Error> {
        let ending = panic::catch_unwind(AssertUnwindSafe(|| work(&mut self)));
        let ending = ending.unwrap_or_else(|_| Err(LinkError::Panic.into()));
        // Closing or dropping waits for the others, who after a failure here would never be done.
        if ending.is_ok() {
            self.close()
        } else {
            std::mem::forget(self)
        }
        ending
    }

    fn close(self) {
        let Self { input, mut worker, threads, .. } = self;
        drop(input);
        while worker.has_dataflows() {
            worker.step_or_park(None);
        }
        drop(worker);
        drop(threads);
    }
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;

    use super::*;
    use crate::worlds;

    impl Payload for u8 {}

    #[test]
    fn a_panic_on_one_host_ends_the_run_on_all() {
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        let addresses = free.map(|listener| listener.local_addr().unwrap().to_string()).to_vec();
        let start = |index: usize| {
            let patience = Duration::from_secs(120);
            let hosts = Hosts { addresses: addresses.clone(), index, patience, interrupted: Default::default() };
            let work = move |link: &mut HostLink<u8>| {
                assert_eq!(link.exchange([(1 - index, 7)]), [7]);
                assert_eq!(index, 0, "a fault in a rule");
                Ok(link.exchange([]))
            };
            thread::spawn(move || {
                hosts.with_link((index == 0).then(|| worlds::universes().next().unwrap()), &|_| {}, work)
            })
        };
        let [first, second] = [0, 1].map(start).map(|host| host.join().unwrap().unwrap_err().cause);
        assert_eq!(first, format!("lost host 1, {}", addresses[1]));
        assert_eq!(second, "the run has stopped on an internal error");
    }
}
