//! Turns a failure to open the window into a plain message.
//!
//! Bevy panics when it finds no display, no graphics driver or no system library, on whichever
//! thread was looking. So until the first frame, a panic is reported as what it then means.

use std::{
    panic,
    sync::atomic::{AtomicBool, Ordering},
};

static OPENED: AtomicBool = AtomicBool::new(false);

pub fn explain_failures() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if OPENED.load(Ordering::Relaxed) {
            return usual(info);
        }
        eprintln!("error: cannot open a window: {}", explanation(info.payload_as_str().unwrap_or_default()));
        eprintln!("`biotope run` and `biotope render` need no display or graphics driver; see `biotope --help`.");
        std::process::exit(1);
    }));
}

pub fn note_opened() {
    OPENED.store(true, Ordering::Relaxed);
}

fn explanation(cause: &str) -> &str {
    if cause.contains("Unable to find a GPU") {
        "no graphics driver was found. On Linux, install one for Vulkan, such as Mesa's"
    } else if cause.contains("Failed to build event loop") && !cause.contains("Library") {
        "no display was found. On Linux, DISPLAY or WAYLAND_DISPLAY has to name a running one"
    } else {
        cause
    }
}
