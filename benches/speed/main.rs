//! Measures how fast Biotope is, alone and beside other programs. See `docs/performance.md`.

mod features;
mod islands;
mod rewinding;
mod ticks;

use std::path::PathBuf;

use clap::Parser;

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
    /// A folder of other programs' files, such as `cellarium/speed/small.json`.
    #[arg(long, value_name = "FOLDER")]
    peers: Option<PathBuf>,
    /// Cargo passes this.
    #[arg(long, hide = true)]
    bench: bool,
}

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Outcome {
    let options = Options::parse();
    rayon::ThreadPoolBuilder::new().num_threads(options.threads).build_global()?;
    ticks::measure(&options)?;
    islands::measure(&options)?;
    features::measure(&options)?;
    rewinding::measure(&options)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
