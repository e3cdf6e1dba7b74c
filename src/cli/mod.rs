//! The command line.

mod export;
mod force;
mod hosts;
mod progress;
mod records;
mod render;
mod run;
mod stats;
mod sweep;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    path::{Path, PathBuf},
    process::ExitCode,
    time::Duration,
};

use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::{
    basics::{Tick, limits::MAX_THREADS},
    ensure,
    error::Error,
    files::FileError,
    history::History,
    live::Opening,
    output::{self, Output, Replace},
    scene::{self, Creature, SceneForm},
    sim::{Provenance, Scene, Simulation},
    view::grouped,
};

const EXAMPLES: &str = "\
Examples:
  biotope                                     open the window
  biotope reservoir/flame --seed 7            open it on a preset
  biotope new reservoir/default > pond.ron    start a scene of your own
  biotope run pond.ron --ticks 50000 --stats pond.csv --every 100 --save later.ron
  biotope run pond.ron --ticks 50000 --history pond.db
  biotope export pond.db --newick pond.nwk --lineage species.csv
  biotope render later.ron --view age --out later.png";

/// An evolution sandbox. With no command it opens a window; commands need no display.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Action>,
    /// The scene to open in the window: a preset's name or a file.
    scene: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    opening: Opening,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Subcommand)]
enum Action {
    /// List the built-in scenes.
    Presets,
    /// Print a scene as a commented RON file to edit.
    New(SceneSource),
    /// Say whether a scene is valid, and if not, where and why.
    Check(Check),
    /// Run a scene as fast as possible.
    Run(run::RunCommand),
    /// Run a scene, then draw it as a PNG or film it as a GIF.
    Render(render::Render),
    /// Write standard files from a run's history.
    Export(export::Export),
    /// Run every combination of a plan's parameters, with replicates, and write a report.
    Sweep(sweep::SweepCommand),
    /// Run some islands of a universe for the host that was started with `run --hosts`.
    Join(hosts::Join),
    /// Print a script that makes a shell complete Biotope's commands and options.
    Completions {
        /// The shell.
        shell: clap_complete::Shell,
    },
}

/// A scene, and changes to it.
#[derive(Args)]
struct SceneSource {
    /// A preset's name, a .ron or .ron.zst scene, or another program's configuration file.
    scene: PathBuf,
    #[command(flatten)]
    changes: Changes,
}

#[derive(Args)]
struct Check {
    #[command(flatten)]
    source: SceneSource,
    /// Check too that the creature in this file can live in the scene.
    #[arg(long, value_name = "FILE")]
    creature: Option<PathBuf>,
}

#[derive(Args)]
struct Changes {
    /// Use this seed instead of the scene's.
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Set a parameter; `biotope new` lists them. May be repeated.
    #[arg(long, value_name = "NAME=VALUE", value_parser = name_and_value)]
    set: Vec<(String, String)>,
    /// Open another program's file without the keys that a fork of it has added.
    #[arg(long)]
    skip_unknown: bool,
}

#[derive(Args)]
struct Threads {
    /// The number of threads, which never changes the result [default: one for each core].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_THREADS)))]
    threads: Option<u16>,
}

fn name_and_value(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it takes the form name=value")?;
    Ok((name.trim().to_owned(), value.to_owned()))
}

impl SceneSource {
    fn open(&self) -> Result<Scene, Error> {
        let open = if self.changes.skip_unknown { Scene::open_without_unknown_keys } else { Scene::open };
        let mut scene = open(&self.scene).map_err(|error| match error.has_unknown_keys() {
            true => format!("{error}\nTo open the file without unknown keys, add --skip-unknown.").into(),
            false => Error::from(error),
        })?;
        let own = Provenance::of(scene.kind());
        if let Some(maker) = scene.made_by().filter(|maker| maker.rules != own.rules) {
            note(&format!("{} was saved by {maker}; it goes on under {own}", self.scene.display()));
        }
        if scene.has_fresh_seed() && self.changes.seed.is_none() {
            note(&format!("{} asks for a fresh seed; --seed {} repeats this one", self.scene.display(), scene.seed));
        }
        scene.set(&self.changes.set).map_err(|error| error.within(format!("--set on {}", self.scene.display())))?;
        scene.params().idle().iter().for_each(|idle| note(&format!("{}: {idle}", self.scene.display())));
        scene.seed = self.changes.seed.unwrap_or(scene.seed);
        Ok(scene)
    }
}

impl Threads {
    fn start(&self) -> Result<(), Error> {
        let threads = self.threads.map_or(0, usize::from);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global().map_err(Error::system)
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        None => open_window(cli),
        Some(Action::Presets) => list_presets(),
        Some(Action::New(source)) => {
            source.open().and_then(|scene| print(|out| scene.write(SceneForm::Commented, out)))
        }
        Some(Action::Completions { shell }) => print_completions(shell),
        Some(Action::Check(request)) => check(&request),
        Some(Action::Run(run)) => run.execute(),
        Some(Action::Export(export)) => export.execute(),
        Some(Action::Render(render)) => render.execute(),
        Some(Action::Sweep(sweep)) => sweep.execute(),
        Some(Action::Join(join)) => join.execute(),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // With standard error closed too, there is nobody left to tell.
    writeln!(io::stderr(), "error: {error}").ok();
    ExitCode::FAILURE
}

fn note(text: &str) {
    // With standard error closed there is nobody to tell.
    writeln!(io::stderr(), "note: {text}").ok();
}

/// Writes to standard output. A reader that leaves early, as `head` does, is no failure.
fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::system(error).within("cannot write the output"))
        }
        _ => Ok(()),
    }
}

fn list_presets() -> Result<(), Error> {
    let width = scene::presets().map(|preset| preset.name.len()).max().unwrap_or(0);
    for preset in scene::presets() {
        let description = Scene::open(preset.name)?.description;
        print(|out| writeln!(out, "{:width$}  {description}", preset.name))?;
    }
    Ok(())
}

fn print_completions(shell: clap_complete::Shell) -> Result<(), Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "biotope", &mut script);
    print(|out| out.write_all(&script))
}

fn check(Check { source, creature }: &Check) -> Result<(), Error> {
    let scene = source.open()?;
    if let Some(file) = creature {
        let Creature { name, genome, .. } = Creature::open(file)?;
        scene.kind().check_genome(scene.params(), &genome).map_err(|cause| FileError::new(file, cause))?;
        print(|out| writeln!(out, "{name} can live in this scene"))?;
    }
    let saved = scene.state().map_or_else(String::new, |state| format!(", saved at tick {}", state.tick()));
    print(|out| writeln!(out, "{}: a valid {} scene{saved}", source.scene.display(), scene.kind().about.name))
}

fn open_window(cli: Cli) -> Result<(), Error> {
    let first_preset = || scene::presets().next().map(|preset| preset.name).unwrap_or_default().into();
    let scene = SceneSource { scene: cli.scene.unwrap_or_else(first_preset), changes: cli.changes }.open()?;
    cli.threads.start()?;
    #[cfg(feature = "gui")]
    return crate::ui::open(scene, &cli.opening).map_err(Error::system);
    #[cfg(not(feature = "gui"))]
    Err(format!("this build has no window to show the {} in; try `biotope run`", scene.kind().about.name).into())
}
