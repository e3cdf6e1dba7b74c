//! Connecting each host to every other. A host calls those before it in the list, and answers those after it.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, ToSocketAddrs},
    sync::{
        Weak,
        mpsc::{self, Sender},
    },
};

use super::{error::LinkError, greeting::Greeting, *};

const GLANCE: Duration = Duration::from_millis(20);
const REDIAL: Duration = Duration::from_millis(250);
const LONGEST_RING: Duration = Duration::from_secs(5);

enum Contact {
    /// A host has greeted. If this one called it, `called` is the index that it should have.
    Host { socket: TcpStream, greeting: Greeting, called: Option<usize> },
    /// Something at this address did not greet.
    Stranger(String),
}

/// One end of each exchange of greetings, which have a thread each so that a mute stranger holds up no host.
#[derive(Clone)]
struct Greeter {
    /// It is gone once the meeting is over.
    own: Weak<Greeting>,
    patience: Duration,
    tell: Sender<Contact>,
}

impl Hosts {
    /// Gives a socket to each other host, in the order of the list. Only the first host knows the `world`.
    pub(super) fn meet(&self, world: Option<Kind>, note: &dyn Fn(&str)) -> Result<Vec<Option<TcpStream>>, LinkError> {
        let (resolved, count) = (self.resolve()?, self.addresses.len());
        let places = places_to_listen(&self.addresses[self.index], &resolved[self.index], &resolved.concat());
        let listen = || TcpListener::bind(&places[..]).and_then(|it| it.set_nonblocking(true).map(|()| it));
        let listener = (self.index + 1 < count).then(listen).transpose().map_err(|error| self.socket_error(error))?;

        let (own, (tell, contacts)) = (Arc::new(Greeting::new(self.index, count, world)), mpsc::channel());
        let greeter = Greeter { own: Arc::downgrade(&own), patience: self.patience.max(LONGEST_RING), tell };
        for (index, places) in resolved.into_iter().enumerate().take(self.index) {
            let greeter = greeter.clone();
            thread::spawn(move || greeter.call(index, &places));
        }

        let mut sockets: Vec<Option<TcpStream>> = (0..count).map(|_| None).collect();
        let (started, mut strangers) = (Instant::now(), Vec::new());
        while let Some(absent) = (0..count).find(|&index| index != self.index && sockets[index].is_none()) {
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(LinkError::Interrupted(self.peer(absent)));
            }
            if started.elapsed() >= self.patience {
                return Err(LinkError::Late { seconds: self.patience.as_secs(), absent: self.peer(absent) });
            }
            if let Some(gone) = sockets.iter().position(|socket| socket.as_ref().is_some_and(has_hung_up)) {
                return Err(LinkError::Lost(self.peer(gone)));
            }
            while let Some(Ok((socket, from))) = listener.as_ref().map(TcpListener::accept) {
                let greeter = greeter.clone();
                thread::spawn(move || greeter.answer(socket, from.ip()));
            }
            match contacts.recv_timeout(GLANCE) {
                Ok(Contact::Host { socket, greeting, called }) => {
                    own.check_list(&greeting)?;
                    let index = greeting.index;
                    if !called.map_or(index > self.index, |called| index == called) || sockets[index].is_some() {
                        return Err(LinkError::OutOfPlace(index));
                    }
                    own.check_program(&greeting, self.peer(index))?;
                    socket.set_nonblocking(true).map_err(|error| self.socket_error(error))?;
                    sockets[index] = Some(socket);
                }
                Ok(Contact::Stranger(address)) if !strangers.contains(&address) => {
                    note(&format!("{address} is another program or an earlier Biotope, and no host of this run"));
                    strangers.push(address);
                }
                _ => {}
            }
        }
        Ok(sockets)
    }

    fn resolve(&self) -> Result<Vec<Vec<SocketAddr>>, LinkError> {
        if self.index >= self.addresses.len() {
            return Err(LinkError::NoSuchHost { index: self.index, count: self.addresses.len() });
        }
        let resolve = |(index, address): (usize, &String)| match address.to_socket_addrs() {
            _ if self.addresses[..index].contains(address) => Err(LinkError::ListedTwice(address.clone())),
            Ok(places) => Ok(places.collect()),
            Err(error) => Err(LinkError::Address(address.clone(), error)),
        };
        self.addresses.iter().enumerate().map(resolve).collect()
    }
}

/// Debian gives a machine's own name a loopback address, which no other machine can reach.
/// Such a host listens on all its addresses, unless the whole run is on this machine.
fn places_to_listen(address: &str, own: &[SocketAddr], all: &[SocketAddr]) -> Vec<SocketAddr> {
    let is_own_name = address.parse::<SocketAddr>().is_err() && !address.to_lowercase().starts_with("localhost:");
    let remote = all.iter().find(|place| !place.ip().is_loopback());
    match (own.iter().find(|place| place.ip().is_loopback()), remote) {
        (Some(loopback), Some(remote)) if is_own_name => {
            let any: IpAddr =
                if remote.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
            vec![SocketAddr::new(any, loopback.port())]
        }
        _ => own.to_vec(),
    }
}

/// The socket must not block.
fn has_hung_up(socket: &TcpStream) -> bool {
    socket.peek(&mut [0]).map_or_else(|error| error.kind() != io::ErrorKind::WouldBlock, |count| count == 0)
}

impl Greeter {
    fn call(&self, index: usize, places: &[SocketAddr]) {
        while let Some(own) = self.own.upgrade().as_deref().cloned() {
            let connect = |place| Some((TcpStream::connect_timeout(place, LONGEST_RING).ok()?, place));
            if let Some((socket, place)) = places.iter().find_map(connect) {
                match self.ready(&socket).and_then(|()| own.send(&socket)).and_then(|()| Greeting::receive(&socket)) {
                    Ok(greeting) => return self.report(Contact::Host { socket, greeting, called: Some(index) }),
                    Err(_) => self.report(Contact::Stranger(place.to_string())),
                }
            }
            thread::sleep(REDIAL);
        }
    }

    fn answer(&self, socket: TcpStream, from: IpAddr) {
        let greeting = self.ready(&socket).and_then(|()| Greeting::receive(&socket)).ok();
        let answered = greeting.filter(|_| self.own.upgrade().is_some_and(|own| own.send(&socket).is_ok()));
        self.report(match answered {
            Some(greeting) => Contact::Host { socket, greeting, called: None },
            None => Contact::Stranger(format!("a caller at {from}")),
        });
    }

    fn ready(&self, socket: &TcpStream) -> io::Result<()> {
        socket.set_nonblocking(false)?;
        socket.set_nodelay(true)?;
        socket.set_read_timeout(Some(self.patience))
    }

    fn report(&self, contact: Contact) {
        self.tell.send(contact).ok();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_host_listens_beyond_loopback_only_if_its_name_hides_it_from_other_machines() {
        for (address, own, other, expected) in [
            ("ant:1", "127.0.1.1:1", "10.0.0.2:1", "0.0.0.0:1"),
            ("ant:1", "127.0.1.1:1", "[fd00::2]:1", "[::]:1"),
            ("ant:1", "127.0.1.1:1", "127.0.1.1:2", "127.0.1.1:1"),
            ("ant:1", "10.0.0.1:1", "10.0.0.2:1", "10.0.0.1:1"),
            ("localhost:1", "127.0.0.1:1", "10.0.0.2:1", "127.0.0.1:1"),
            ("127.0.0.1:1", "127.0.0.1:1", "10.0.0.2:1", "127.0.0.1:1"),
        ] {
            let [own, other, expected] = [own, other, expected].map(|place| place.parse::<SocketAddr>().unwrap());
            assert_eq!(places_to_listen(address, &[own], &[own, other]), [expected], "{address} with {other}");
        }
    }
}
