//! The connection between hosts: one timely dataflow, which hands each round's messages to their hosts.

use std::{
    cell::RefCell,
    net::ToSocketAddrs,
    panic,
    rc::Rc,
    sync::mpsc::{self, Sender},
    thread,
    time::{Duration, Instant},
};

use serde::{Serialize, de::DeserializeOwned};
use socket2::{SockRef, TcpKeepalive};
use timely::{
    WorkerConfig,
    communication::{
        Allocator, Hooks,
        allocator::{
            ProcessBuilder,
            zero_copy::initialize::{CommsGuard, initialize_networking_from_sockets},
        },
        networking::create_sockets,
    },
    dataflow::{
        InputHandleVec, ProbeHandle, Stream,
        operators::{Exchange, Input, Inspect, Probe},
    },
    worker::Worker,
};

use crate::ensure;

/// A host that has gone without a word is asked after so long, and as often, until the system gives up on it.
const SILENCE: Duration = Duration::from_secs(5);

/// The hosts of a run, and which of them this is.
#[derive(Clone, Debug)]
pub struct Hosts {
    /// Each one's `name:port`, the same on all of them. The first leads.
    pub addresses: Vec<String>,
    /// The place of this one among them, from 0.
    pub index: usize,
    /// How long to wait for all to start.
    pub patience: Duration,
}

/// A message, after the round and the host that it is for.
type Envelope<T> = (u64, usize, T);

/// What can be sent.
pub trait Message: Serialize + DeserializeOwned + Clone + Send + 'static {}

pub struct Link<T: Message> {
    input: InputHandleVec<u64, Envelope<T>>,
    probe: ProbeHandle<u64>,
    inbox: Rc<RefCell<Vec<Envelope<T>>>>,
    worker: Worker,
    threads: CommsGuard,
}

enum News<R> {
    Connected,
    Ended(Result<R, String>),
}

impl Hosts {
    fn check(&self) -> Result<(), String> {
        let count = self.addresses.len();
        ensure!(self.index < count, "there is no host {}: the list has {count}, counted from 0", self.index);
        for (index, address) in self.addresses.iter().enumerate() {
            ensure!(!self.addresses[..index].contains(address), "the host `{address}` is listed twice");
            address.to_socket_addrs().map_err(|error| format!("the host `{address}` is no `name:port`: {error}"))?;
        }
        Ok(())
    }

    /// Connects to the others, and does `work` with them. After an error the program has to end, which tells them.
    pub(super) fn with_link<T: Message, R: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Link<T>) -> Result<R, String> + Send + 'static,
    ) -> Result<R, String> {
        self.check()?;
        let (tell, news) = mpsc::channel();
        self.catch_losses(tell.clone());
        let hosts = self.clone();
        thread::spawn(move || {
            let ending = Link::open(&hosts).and_then(|mut link| {
                tell.send(News::Connected).ok();
                let ending = work(&mut link);
                // Closing waits for the others, who after a failure here would never be done.
                if ending.is_ok() {
                    link.close()
                } else {
                    std::mem::forget(link)
                }
                ending
            });
            tell.send(News::Ended(ending)).ok();
        });
        let seconds = self.patience.as_secs();
        let late = |_| {
            format!("not all hosts had started after {seconds} s; each needs the same list, and an index of its own")
        };
        let first = news.recv_timeout(self.patience).map_err(late)?;
        let ending = |news| if let News::Ended(ending) = news { Some(ending) } else { None };
        [first].into_iter().chain(news).find_map(ending).expect("the hook keeps a sender")
    }

    /// Timely tells of a lost peer by a panic in one of its threads, and unwinding that would abort the program.
    fn catch_losses<R: Send + 'static>(&self, tell: Sender<News<R>>) {
        let (addresses, usual) = (self.addresses.clone(), panic::take_hook());
        panic::set_hook(Box::new(move |panic| {
            let thread = thread::current();
            let peer = thread.name().and_then(|name| name.strip_prefix("timely:")?.split_once('-')?.1.parse().ok());
            let from_timely = panic.location().is_some_and(|place| place.file().contains("timely"));
            let cause = match peer.and_then(|peer: usize| Some((peer, addresses.get(peer)?))) {
                Some((peer, address)) => format!("lost host {peer}, {address}"),
                None if from_timely => {
                    "the hosts do not agree; each needs the same program and list, and an index of its own".to_owned()
                }
                None => {
                    usual(panic);
                    "the run has stopped on an internal error".to_owned()
                }
            };
            if tell.send(News::Ended(Err(cause))).is_ok() || from_timely {
                loop {
                    thread::park();
                }
            }
        }));
    }
}

impl<T: Message> Link<T> {
    fn open(Hosts { addresses, index, .. }: &Hosts) -> Result<Self, String> {
        let failed = |error| format!("cannot join the other hosts as {}: {error}", addresses[*index]);
        let sockets = create_sockets(addresses.clone(), *index, false).map_err(failed)?;
        let keepalive = TcpKeepalive::new().with_time(SILENCE).with_interval(SILENCE);
        sockets.iter().flatten().try_for_each(|it| SockRef::from(it).set_tcp_keepalive(&keepalive)).map_err(failed)?;
        let hooks = Hooks::default();
        let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(local, sockets, *index, 1, hooks).map_err(failed)?;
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
