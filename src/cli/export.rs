//! `biotope export`.

use clap::ArgGroup;

use super::{force::Force, *};
use crate::database::Archive;

#[derive(Args)]
#[command(group = ArgGroup::new("outputs").required(true).multiple(true))]
pub struct Export {
    /// A history, as `run --history` and the window record it.
    #[arg(value_name = "RUN.db")]
    history: PathBuf,
    /// Write the species tree as a phylogeny CSV in the ALife standard.
    #[arg(long, value_name = "FILE", group = "outputs")]
    lineage: Option<PathBuf>,
    /// Write the species tree as Newick.
    #[arg(long, value_name = "FILE", group = "outputs")]
    newick: Option<PathBuf>,
    /// Write the metrics over time, as CSV.
    #[arg(long, value_name = "FILE", group = "outputs")]
    series: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Export {
    pub fn execute(&self) -> Result<(), Error> {
        let archive = Archive::open(&self.history)?;
        let Self { history, lineage, newick, series, force } = self;
        let outputs = [
            ("--lineage", Output::Lineage, lineage),
            ("--newick", Output::Newick, newick),
            ("--series", Output::Series, series),
        ];
        force.check(("the history", history), &outputs)?;
        lineage.iter().try_for_each(|path| archive.write_lineage(path))?;
        newick.iter().try_for_each(|path| archive.write_newick(path))?;
        Ok(series.iter().try_for_each(|path| archive.write_series(path))?)
    }
}
