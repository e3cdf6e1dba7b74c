//! The real window: its speed beside `run`, its frames, and what it costs at rest. It needs a display.

use std::{
    fs,
    io::{BufRead, BufReader},
    thread,
    time::{Duration, Instant},
};

use crate::{Options, Outcome, SEED, WORLDS, median, meter::Meter, organisms::crowd, rate, reported};

const PRESETS: [&str; 8] = [
    "meadow/default",
    "meadow/crowd",
    "reef/default",
    "reef/crowd",
    "reservoir/default",
    "arena/default",
    "ring/default",
    "ring/crowd",
];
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
        let (_, share) = watch(&Meter::new()?, &format!("{preset} --paused"), |_, _| true)?;
        println!("{preset:<32}{:>16.2}%", 100.0 * share);
    }
    let heading = format!("{:>12}{:>18}{:>14}{:>16}", "organisms", "frames a second", "longest, ms", "processor, ms");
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

/// Has the window measure itself. Gives its report, and the share of a core that some of its threads took meanwhile.
fn watch(meter: &Meter, arguments: &str, counts: fn(bool, &str) -> bool) -> Outcome<(String, f64)> {
    let mut window = meter.command(&format!("{arguments} --measure {SECONDS}")).spawn()?;
    let output = window.stdout.take().ok_or("its output is lost")?;
    let (report, mut samples) = (thread::spawn(|| BufReader::new(output).lines().next()), Vec::new());
    while !report.is_finished() {
        samples.push((Instant::now(), seconds_used(window.id(), counts)));
        thread::sleep(Duration::from_millis(50));
    }
    window.wait()?;
    let (end, after) = samples.pop().ok_or("the window did not open")?;
    let (start, before) =
        samples.into_iter().find(|(time, _)| (end - *time).as_secs() < SECONDS).unwrap_or((end, after));
    let report = report.join().ok().flatten().ok_or("the window gave no report")??;
    Ok((report, (after - before) / (end - start).as_secs_f64()))
}

/// `counts` is told whether a thread is the main one, and its name. Only Linux tells any of this.
fn seconds_used(process: u32, counts: fn(bool, &str) -> bool) -> f64 {
    let used = |thread: fs::DirEntry| {
        let [name, times] = ["comm", "schedstat"].map(|file| fs::read_to_string(thread.path().join(file)).ok());
        let nanoseconds: f64 = times?.split(' ').next()?.parse().ok()?;
        counts(thread.file_name() == *process.to_string(), &name?).then_some(nanoseconds / 1e9)
    };
    fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten().filter_map(used).sum()
}

fn measure_frames(world: &str, size: u32) -> Outcome {
    let (meter, simulation) = (Meter::new()?, crowd(world, size)?);
    simulation.snapshot().save(&meter.folder().join("crowd.ron"))?;
    drop(simulation);
    // These make the frames. The others run ticks, or are a software driver's.
    let (report, share) = watch(&meter, "crowd.ron", |is_main, name| is_main || name.starts_with("Compute Task"))?;
    let frames = reported(&report, "frames")? / reported(&report, "sim_seconds")?;
    let longest = 1e3 * reported(&report, "longest_frame_seconds")?;
    println!("{world:<32}{size:>12}{frames:>18.1}{longest:>14.0}{:>16.1}", 1e3 * share / frames);
    Ok(())
}
