//! `biotope render`.

use std::{io::Write, ops::ControlFlow, path::PathBuf};

use clap::Args;

use super::{Outcome, Source, Threads, progress};
use crate::{
    ensure,
    fault::suggestion,
    picture,
    scene::files::{self, Draft},
    sim::{Kind, Lens, Simulation},
};

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    source: Source,
    /// The number of ticks to run first.
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// The .png file to write.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The view, by name or by its number from 1 [default: the first].
    #[arg(long)]
    view: Option<String>,
    /// The length of the picture's longer side.
    #[arg(long, value_name = "PIXELS", default_value_t = 1600, value_parser = clap::value_parser!(u32).range(1..=i64::from(picture::MAX_SIDE)))]
    size: u32,
    /// Draw gizmos too.
    #[arg(long)]
    gizmos: bool,
    #[command(flatten)]
    threads: Threads,
}

impl Render {
    pub fn execute(&self) -> Outcome {
        let scene = self.source.open()?;
        let view = self.view.as_deref().map_or(Ok(0), |name| find_view(scene.kind(), name))?;
        ensure!(
            files::has_extension(&self.out, "png"),
            "{}: the picture's name has to end in `.png`",
            self.out.display()
        );
        let mut draft = Draft::open(&self.out)?;
        self.threads.start()?;
        let mut simulation = Simulation::new(scene);
        let stretch = progress::advance(&mut simulation, self.ticks, |_| ControlFlow::Continue(()))?;
        let lens = Lens { view, gizmos: self.gizmos, ..picture::lens(simulation.bounds(), self.size) };
        let written = picture::png(&simulation.frame(&lens).canvas, &lens).and_then(|bytes| draft.write_all(&bytes));
        draft.finish(written)?;
        stretch.ending
    }
}

fn find_view(kind: Kind, wanted: &str) -> Result<usize, String> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
    let names: Vec<_> = kind.views().iter().map(|view| plain(&view.name)).collect();
    let found = (0..names.len()).find(|&index| names[index] == plain(wanted) || wanted.parse() == Ok(index + 1));
    found.ok_or_else(|| {
        format!(
            "the {} has no view `{wanted}`{}",
            kind.about().name,
            suggestion(wanted, names.iter().map(String::as_str))
        )
    })
}
