//! Measures how fast Biotope is, alone and beside other programs. See `docs/performance.md`.

mod experiments;
mod islands;
mod meter;
mod organisms;
mod past;
mod presets;
mod rewinding;
mod ticks;
mod window;

use std::path::PathBuf;

use clap::Parser;

/// The program's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WORLDS: [&str; 5] = ["meadow", "reef", "reservoir", "arena", "ring"];
/// A seed that nothing was tuned to.
const SEED: u64 = 90_210;

#[derive(Parser)]
struct Options {
    /// Measure only what has this in its name.
    #[arg(default_value = "")]
    filter: String,
    /// The number of threads.
    #[arg(long, default_value_t = 2)]
    threads: usize,
    /// The number of times to measure each thing; the median is shown.
    #[arg(long, default_value = "3")]
    repeats: std::num::NonZeroUsize,
    /// A bare-array reservoir to run beside Biotope.
    #[arg(long, value_name = "PROGRAM")]
    reservoir_yardstick: Option<PathBuf>,
    /// A bare-array meadow to run beside Biotope.
    #[arg(long, value_name = "PROGRAM")]
    meadow_yardstick: Option<PathBuf>,
    /// A bare-array reef to run beside Biotope.
    #[arg(long, value_name = "PROGRAM")]
    reef_yardstick: Option<PathBuf>,
    /// A folder of other programs' files, such as `cellarium/speed/small.json`.
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
    /// Print the readings of one table at this size, as JSON.
    #[arg(long, hide = true)]
    size: Option<u32>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let options = Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(options.threads).build_global()?;
    if options.size.is_none() {
        let tables = [ticks::measure, presets::measure, islands::measure, rewinding::measure, window::measure];
        tables.iter().try_for_each(|measure| measure(&options))?;
    }
    [organisms::measure, past::measure, experiments::measure].iter().try_for_each(|measure| measure(&options))
}

impl Options {
    /// The rows of a table that are asked for. If there are any, it prints the table's heading.
    fn choose<T>(&self, table: &str, heading: &str, rows: impl IntoIterator<Item = T>, name: fn(&T) -> &str) -> Vec<T> {
        let is_wanted = |row: &T| format!("{table} {}", name(row)).contains(&self.filter);
        let chosen: Vec<_> = rows.into_iter().filter(is_wanted).collect();
        if !chosen.is_empty() {
            println!("\n{table:<32}{heading}");
        }
        chosen
    }
}

/// The organism-ticks a second, in millions, in the last line of a program's output.
fn rate(output: &str) -> Outcome<f64> {
    Ok(reported(output, "organism_ticks")? / reported(output, "sim_seconds")? / 1e6)
}

fn reported(output: &str, name: &str) -> Outcome<f64> {
    let report: serde_json::Value = serde_json::from_str(output.lines().last().unwrap_or_default())?;
    Ok(report[name].as_f64().ok_or(format!("a program gave no `{name}`"))?)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
