//! Ctrl-C, a closed terminal, and the request to end that a system sends when it shuts down or a job's time is up.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
};

use signal_hook::{consts, flag};

/// From now on, each sets the flag and does not end the program, so that what is under way can be kept.
pub fn catch() -> io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::default();
    for signal in [consts::SIGINT, consts::SIGTERM] {
        flag::register(signal, Arc::clone(&interrupted))?;
    }
    #[cfg(unix)]
    {
        if !ignores_hangups() {
            flag::register(consts::SIGHUP, Arc::clone(&interrupted))?;
        }
        // A file that reaches the limit on its size then fails as on a full disk.
        flag::register(consts::SIGXFSZ, Arc::default())?;
    }
    Ok(interrupted)
}

/// Whether the program is to outlive its terminal, as under `nohup`.
#[cfg(unix)]
fn ignores_hangups() -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Where the system does not say, go by `nohup`'s taking both outputs off the terminal.
    let is_detached = || !io::stdout().is_terminal() && !io::stderr().is_terminal();
    ignored.map_or_else(is_detached, |signals| signals & (1 << (consts::SIGHUP - 1)) != 0)
}
