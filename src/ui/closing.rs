//! Closes the window, as its button does, on an interrupt or once it has been measured.

use std::{
    sync::atomic::Ordering,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::Interface;
use crate::{basics::Tick, interrupt, live::Status};

/// A signal's handler can only set a flag, and a window at rest would not look at it.
const WATCH_PERIOD: Duration = Duration::from_millis(200);
/// The first frames compile shaders, and are not measured.
const WARM_UP: Duration = Duration::from_secs(2);

pub fn plugin(measure: Option<Duration>) -> impl Plugin {
    move |app: &mut App| {
        app.add_systems(Startup, close_on_interrupt);
        if let Some(length) = measure {
            app.insert_resource(Benchmark { length, first_frame: None, start: None, frames: Vec::new() });
            app.add_systems(Update, measure_frame);
        }
    }
}

fn close_on_interrupt(proxy: Res<EventLoopProxyWrapper>) -> Result {
    let (interrupted, proxy) = (interrupt::catch()?, proxy.clone());
    thread::spawn(move || {
        while !interrupted.load(Ordering::Relaxed) {
            thread::sleep(WATCH_PERIOD);
        }
        bevy::app::TerminalCtrlCHandlerPlugin::gracefully_exit();
        proxy.send_event(WinitUserEvent::WakeUp).ok();
    });
    Ok(())
}

/// How far the simulation had come, and when.
#[derive(Clone, Copy)]
struct Timestamp {
    time: Instant,
    tick: Tick,
    organism_ticks: u64,
}

#[derive(Resource)]
struct Benchmark {
    length: Duration,
    first_frame: Option<Instant>,
    start: Option<Timestamp>,
    /// The length of each frame, and the number of the world's frame that it showed.
    frames: Vec<(Duration, u64)>,
}

fn stamp(interface: &Interface) -> Option<Timestamp> {
    let Status { tick, organism_ticks, .. } = interface.watcher.live.wait_for_status()?;
    Some(Timestamp { time: Instant::now(), tick, organism_ticks })
}

fn measure_frame(
    mut benchmark: ResMut<Benchmark>,
    interface: Res<Interface>,
    (time, proxy): (Res<Time<Real>>, Res<EventLoopProxyWrapper>),
    mut exit: MessageWriter<AppExit>,
) {
    let wake_after = |wait| {
        let proxy = proxy.clone();
        thread::spawn(move || {
            thread::sleep(wait);
            proxy.send_event(WinitUserEvent::WakeUp).ok();
        });
    };
    match (benchmark.first_frame, benchmark.start) {
        (None, _) => {
            benchmark.first_frame = Some(Instant::now());
            wake_after(WARM_UP);
        }
        (Some(first), None) if first.elapsed() < WARM_UP => {}
        (_, None) => {
            benchmark.start = stamp(&interface);
            wake_after(benchmark.length);
        }
        (_, Some(start)) if start.time.elapsed() < benchmark.length => {
            benchmark.frames.push((time.delta(), interface.watcher.frames_seen));
        }
        (_, Some(start)) => {
            stamp(&interface).into_iter().for_each(|end| println!("{}", benchmark.report(start, end)));
            exit.write(AppExit::Success);
        }
    }
}

impl Benchmark {
    fn report(&self, start: Timestamp, end: Timestamp) -> serde_json::Value {
        // The first was held up by the stamp.
        let longest = self.frames.iter().skip(1).map(|frame| frame.0).max().unwrap_or_default();
        serde_json::json!({
            "sim_seconds": (end.time - start.time).as_secs_f64(),
            "first_tick": start.tick,
            "tick": end.tick,
            "organism_ticks": end.organism_ticks.saturating_sub(start.organism_ticks),
            "frames": self.frames.len(),
            "pictures": self.frames.chunk_by(|earlier, later| earlier.1 == later.1).count(),
            "longest_frame_seconds": longest.as_secs_f64(),
        })
    }
}
