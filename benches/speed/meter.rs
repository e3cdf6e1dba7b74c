//! Time and peak memory, of library calls and of commands, and how they grow with the work.

use std::{
    fs,
    hint::black_box,
    io::Read,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use serde::{Deserialize, Serialize};

use crate::{Options, Outcome};

#[derive(Serialize, Deserialize)]
pub struct Reading {
    feature: String,
    pub seconds: f64,
    pub megabytes: f64,
}

/// Takes readings, with a folder for the files that they need.
pub struct Meter {
    folder: tempfile::TempDir,
    pub readings: Vec<Reading>,
}

impl Meter {
    pub fn new() -> Outcome<Self> {
        Ok(Self { folder: tempfile::tempdir()?, readings: Vec::new() })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The memory is that of the whole process at its fullest during the call.
    pub fn time<T>(&mut self, feature: &str, act: impl FnOnce() -> T) -> T {
        // This resets the process's peak. Where there is no such file, memory shows as 0.
        fs::write("/proc/self/clear_refs", "5").ok();
        let started = Instant::now();
        let made = black_box(act());
        let (seconds, megabytes) = (started.elapsed().as_secs_f64(), peak_megabytes(std::process::id()));
        self.readings.push(Reading { feature: feature.into(), seconds, megabytes: megabytes.unwrap_or_default() });
        made
    }

    /// The program, to be run in the folder, which is its home too.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_biotope"));
        command.current_dir(self.folder()).args(arguments.split_whitespace()).stdout(Stdio::piped());
        command.envs(["XDG_DATA_HOME", "XDG_CONFIG_HOME"].map(|name| (name, self.folder())));
        command
    }

    /// Runs the program, and gives the few lines that it printed.
    pub fn call(&mut self, feature: &str, arguments: &str) -> Outcome<String> {
        let (started, mut megabytes) = (Instant::now(), 0.0);
        let mut child = self.command(arguments).spawn()?;
        while child.try_wait()?.is_none() {
            megabytes = peak_megabytes(child.id()).unwrap_or(megabytes);
            std::thread::sleep(Duration::from_millis(1).max(started.elapsed() / 200));
        }
        self.readings.push(Reading { feature: feature.into(), seconds: started.elapsed().as_secs_f64(), megabytes });
        let mut printed = String::new();
        child.stdout.take().ok_or("its output is lost")?.read_to_string(&mut printed)?;
        if child.wait()?.success() { Ok(printed) } else { Err(format!("`biotope {arguments}` failed").into()) }
    }
}

fn peak_megabytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// Prints a table of the readings at three sizes. Each size gets a process of its own, so that its memory is its own.
pub fn growth(options: &Options, name: &str, first: u32, measure: impl Fn(&mut Meter, u32) -> Outcome) -> Outcome {
    if !name.contains(&options.filter) {
        return Ok(());
    }
    if let Some(size) = options.size {
        let mut meter = Meter::new()?;
        measure(&mut meter, size)?;
        return Ok(serde_json::to_writer(std::io::stdout(), &meter.readings)?);
    }
    let sizes = [first, 10 * first, 100 * first];
    let read = |size: u32| -> Outcome<Vec<Reading>> {
        let mut child = Command::new(std::env::current_exe()?);
        child.arg(name).arg(format!("--size={size}")).arg(format!("--threads={}", options.threads));
        Ok(serde_json::from_slice(&child.stderr(Stdio::inherit()).output()?.stdout)?)
    };
    let by_size = sizes.into_iter().map(read).collect::<Outcome<Vec<_>>>()?;
    let headings = sizes.map(|size| format!("{size:>10}: ms{:>6}", "MB")).concat();
    println!("\n{name:<36}{headings}{:>18}", "last growth");
    for ((small, large), largest) in by_size[0].iter().zip(&by_size[1]).zip(&by_size[2]) {
        let cells = [small, large, largest].map(|it| format!("{:>14.1}{:>6.0}", 1e3 * it.seconds, it.megabytes));
        let (time, memory) = (largest.seconds / large.seconds, largest.megabytes / large.megabytes);
        println!("{:<36}{}{time:>12.1}{memory:>6.1}", small.feature, cells.concat());
    }
    Ok(())
}
