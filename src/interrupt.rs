//! Ctrl-C, and the request to end that a system sends when it shuts down or a job's time is up.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::consts::{SIGINT, SIGTERM};

/// From now on, either sets the flag and does not end the program, so that what is under way can be kept.
pub fn catch() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::default();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}
