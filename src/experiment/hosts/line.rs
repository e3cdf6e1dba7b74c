//! A connection to another host, with a pulse that tells a busy host from one that is suspended or cut off.
//!
//! It carries frames, each a length and as many bytes. An empty one is a beat of the pulse.

use std::{
    io::{ErrorKind, Read, Write},
    net::Shutdown,
};

use timely::communication::allocator::zero_copy::stream::Stream;

use super::*;

const BEAT: Duration = Duration::from_secs(1);
const LONGEST_FRAME: usize = 1 << 16;
/// In place of a length: nothing more will come, as planned.
const FAREWELL: u32 = u32::MAX;

/// What is wrong with a line.
pub enum LineFault {
    /// Nothing has come for so long. It is told again after each beat that is missed.
    Silence(Duration),
    Broken,
}

struct Wire {
    socket: TcpStream,
    /// Held while a frame is written.
    said_farewell: Mutex<bool>,
    report: Box<dyn Fn(LineFault) + Send + Sync>,
}

/// It never gives timely an error, on which that would panic. It reports it, and the thread that met it stands still.
#[derive(Clone)]
pub struct Line {
    wire: Arc<Wire>,
    left_in_frame: usize,
}

impl Line {
    pub fn open(socket: TcpStream, report: impl Fn(LineFault) + Send + Sync + 'static) -> io::Result<Self> {
        socket.set_nonblocking(false)?;
        socket.set_read_timeout(Some(BEAT))?;
        let wire = Arc::new(Wire { socket, said_farewell: Mutex::new(false), report: Box::new(report) });
        let beating = wire.clone();
        thread::Builder::new().spawn(move || {
            while beating.send(0, &[]).is_ok() {
                thread::sleep(BEAT);
            }
        })?;
        Ok(Self { wire, left_in_frame: 0 })
    }

    /// Breaks it, which tells the other host.
    pub fn cut(&self) {
        self.wire.socket.shutdown(Shutdown::Both).ok();
    }
}

impl Wire {
    fn send(&self, length: u32, bytes: &[u8]) -> io::Result<()> {
        let mut said_farewell = self.said_farewell.lock().unwrap_or_else(PoisonError::into_inner);
        if *said_farewell {
            return Err(ErrorKind::NotConnected.into());
        }
        *said_farewell = length == FAREWELL;
        (&self.socket).write_all(&[&length.to_be_bytes(), bytes].concat())
    }

    fn give_up(&self) -> ! {
        (self.report)(LineFault::Broken);
        loop {
            thread::park();
        }
    }
}

impl Read for &Wire {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // Beats are counted, and no clock is read, so that a host that was itself suspended blames no other.
        let mut silence = Duration::ZERO;
        loop {
            match (&self.socket).read(bytes).map_err(|error| error.kind()) {
                Ok(count @ 1..) => return Ok(count),
                Err(ErrorKind::Interrupted) => {}
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                    silence += BEAT;
                    (self.report)(LineFault::Silence(silence));
                }
                _ => self.give_up(),
            }
        }
    }
}

impl Read for Line {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut source = &*self.wire;
        while self.left_in_frame == 0 {
            let mut length = [0; 4];
            source.read_exact(&mut length)?;
            match u32::from_be_bytes(length) {
                FAREWELL => return Ok(0),
                length => self.left_in_frame = length as usize,
            }
        }
        let wanted = bytes.len().min(self.left_in_frame);
        source.read(&mut bytes[..wanted]).inspect(|count| self.left_in_frame -= count)
    }
}

impl Write for Line {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let frame = &bytes[..bytes.len().min(LONGEST_FRAME)];
        self.wire.send(frame.len() as u32, frame).unwrap_or_else(|_| self.wire.give_up());
        Ok(frame.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Line {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.wire.socket.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, _: Shutdown) -> io::Result<()> {
        self.wire.send(FAREWELL, &[]).unwrap_or_else(|_| self.wire.give_up());
        Ok(())
    }
}
