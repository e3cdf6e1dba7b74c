//! The real window: its speed beside `run`, its frames, and what it costs at rest. It needs a display.

use std::{fs, thread::sleep, time::Duration};

use crate::{Options, Outcome, SEED, WORLDS, median, meter::Meter, organisms::crowd, rate, reported};

const PRESETS: [&str; 6] =
    ["meadow/default", "meadow/crowd", "reservoir/default", "arena/default", "ring/default", "ring/crowd"];
const SECONDS: u64 = 6;
/// Long enough that the first autosave weighs about as much as autosaves do in a long run.
const UNDRAWN_SECONDS: u64 = 20;

pub fn measure(options: &Options) -> Outcome {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
    if !cfg!(feature = "gui") || cfg!(target_os = "linux") && !has_display {
        eprintln!("The window is not measured: that needs the `gui` feature and a display.");
        return Ok(());
    }
    let heading = format!("{:>12}{:>12}{:>8}", "window", "run", "ratio");
    for preset in options.choose("window undrawn", &heading, PRESETS, |preset| preset) {
        measure_undrawn(options, preset)?;
    }
    for preset in options.choose("window paused", "  share of a core", PRESETS, |preset| preset) {
        println!("{preset:<32}{:>16.2}%", 100.0 * share_at_rest(preset)?);
    }
    let heading = format!("{:>12}{:>18}{:>14}{:>8}", "organisms", "frames a second", "longest, ms", "MB");
    for world in options.choose("window frames", &heading, WORLDS, |world| world) {
        [10_000, 100_000, 1_000_000].into_iter().try_for_each(|size| measure_frames(world, size))?;
    }
    Ok(())
}

/// `run` is given the same ticks that the window got through.
fn measure_undrawn(options: &Options, preset: &str) -> Outcome {
    let (mut windows, mut runs) = (Vec::new(), Vec::new());
    let (scene, threads) = (format!("{preset} --seed {SEED}"), format!("--threads {}", options.threads));
    for _ in 0..options.repeats.get() {
        let mut meter = Meter::new()?;
        let window =
            meter.call("window", &format!("{scene} {threads} --speed full --draw off --measure {UNDRAWN_SECONDS}"))?;
        let (first, last) = (reported(&window, "first_tick")?, reported(&window, "tick")?);
        meter.call("warm-up", &format!("run {scene} --ticks {first} --save first.ron.zst"))?;
        runs.push(rate(&meter.call("run", &format!("run first.ron.zst {threads} --ticks {} --json", last - first))?)?);
        windows.push(rate(&window)?);
    }
    let ratio = median(windows.iter().zip(&runs).map(|(window, run)| window / run).collect());
    println!("{preset:<32}{:>12.1}{:>12.1}{ratio:>8.2}", median(windows), median(runs));
    Ok(())
}

/// Only Linux tells this.
fn share_at_rest(preset: &str) -> Outcome<f64> {
    let (meter, wait) = (Meter::new()?, Duration::from_secs(SECONDS));
    let mut window = meter.command(&format!("{preset} --paused --measure {}", 2 * SECONDS)).spawn()?;
    let used_after = |wait| {
        sleep(wait);
        let threads = fs::read_dir(format!("/proc/{}/task", window.id())).ok()?.flatten();
        let nanoseconds = |text: String| text.split(' ').next()?.parse::<f64>().ok();
        threads
            .map(|thread| nanoseconds(fs::read_to_string(thread.path().join("schedstat")).ok()?))
            .sum::<Option<f64>>()
    };
    let used = used_after(wait).zip(used_after(wait));
    window.wait()?;
    Ok(used.map_or(f64::NAN, |(before, after)| (after - before) / wait.as_nanos() as f64))
}

fn measure_frames(world: &str, size: u32) -> Outcome {
    let mut meter = Meter::new()?;
    crowd(world, size)?.snapshot().save(&meter.folder().join("crowd.ron"))?;
    let window = meter.call("window", &format!("crowd.ron --measure {SECONDS}"))?;
    let frames = reported(&window, "frames")? / reported(&window, "sim_seconds")?;
    let (longest, megabytes) = (1e3 * reported(&window, "longest_frame_seconds")?, meter.readings[0].megabytes);
    println!("{world:<32}{size:>12}{frames:>18.1}{longest:>14.0}{megabytes:>8.0}");
    Ok(())
}
