//! `biotope render`.

use bevy::math::Rect;

use super::{force::Force, progress::TickProgress, *};
use crate::{
    error::suggestion,
    files,
    film::{self, Film},
    picture,
    sim::Kind,
    view::Viewport,
};

const PICTURE_SIDE: u32 = 1600;
const USUAL_FRAMES: u64 = 100;

#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    source: SceneSource,
    /// The number of ticks to run: before a picture is drawn, or while a film is.
    #[arg(long, value_name = "N", default_value_t = 0)]
    ticks: u64,
    /// The file to write: a .png picture of the end, or a .gif film of the run.
    #[arg(long, value_name = "FILE", group = "outputs")]
    out: PathBuf,
    /// The view, by name or by its number from 1 [default: the first].
    #[arg(long)]
    view: Option<String>,
    /// The length of the longer side [default: 1600 for a picture, 640 for a film].
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(1..=i64::from(picture::MAX_SIDE)))]
    size: Option<u32>,
    /// The part of the world to draw, in its own units [default: all of it].
    #[arg(long, value_name = "LEFT,TOP,WIDTH,HEIGHT", value_parser = area, allow_hyphen_values = true)]
    area: Option<Rect>,
    /// The most frames that a film has after its first. It shows 20 a second [default: 100].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    frames: Option<u64>,
    /// A layer to leave out, by name. It can be given more than once.
    #[arg(long, value_name = "LAYER")]
    hide: Vec<String>,
    /// Draw gizmos too.
    #[arg(long)]
    gizmos: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    force: Force,
}

impl Render {
    pub fn execute(&self) -> Result<(), Error> {
        self.threads.start()?;
        let scene = self.source.open()?;
        let (kind, views) = (scene.kind(), scene.kind().look.views());
        let views = Vec::from_iter(views.iter().map(|view| &*view.name));
        let view = self.view.as_deref().map_or(Ok(0), |name| find(kind, "view", &views, name))?;
        let hide = |hidden: u32, name: &String| find(kind, "layer", kind.about.layers, name).map(|it| hidden | 1 << it);
        let hidden_layers = self.hide.iter().try_fold(0, hide)?;
        let is_film = files::has_extension(&self.out, "gif");
        let is_picture = files::has_extension(&self.out, "png");
        ensure!(is_film || is_picture, "{}: the name has to end in `.png` or `.gif`", self.out.display());
        let is_moving = is_film && self.ticks > 0;
        ensure!(
            is_moving || self.frames.is_none(),
            "--frames is for a film of some ticks: give --ticks, and a `.gif` for --out"
        );
        let output = if is_film { Output::Film } else { Output::Picture };
        self.force.check(("the scene", &self.source.scene), &[("--out", output, &Some(self.out.clone()))])?;
        let mut simulation = Simulation::new(scene);
        let size = self.size.unwrap_or(if is_film { film::USUAL_SIDE } else { PICTURE_SIDE });
        let viewport = Viewport {
            view,
            hidden_layers,
            gizmos: self.gizmos,
            ..picture::viewport(self.area.unwrap_or(simulation.bounds()), size)
        };
        if is_film { self.film(&mut simulation, viewport) } else { self.picture(&mut simulation, &viewport) }
    }

    fn picture(&self, simulation: &mut Simulation, viewport: &Viewport) -> Result<(), Error> {
        let mut progress = TickProgress::start(simulation, self.ticks)?;
        progress.advance(simulation, |_| ControlFlow::Continue(()));
        let ending = progress.finish(simulation);
        picture::save(&self.out, &simulation.frame(viewport).canvas, viewport)?;
        ending
    }

    fn film(&self, simulation: &mut Simulation, viewport: Viewport) -> Result<(), Error> {
        let (every, last) =
            (self.ticks.div_ceil(self.frames.unwrap_or(USUAL_FRAMES)), simulation.tick().saturating_add(self.ticks));
        let viewport = Viewport { ticks_per_frame: every as f32, ..viewport };
        let mut film = Film::create(&self.out, &viewport)?;
        let mut add =
            |simulation: &Simulation| film.add(&simulation.frame(&viewport).canvas, &viewport, film::FRAME_TIME);
        let mut written = Ok(add(simulation)?);
        let mut progress = TickProgress::start(simulation, self.ticks)?;
        progress.advance(simulation, |simulation| {
            // Counted back from the end, so that the last frame shows it.
            if (last - simulation.tick()).is_multiple_of(every) {
                written = add(simulation);
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let ending = progress.finish(simulation);
        written.and_then(|()| film.finish())?;
        ending
    }
}

fn area(text: &str) -> Result<Rect, &'static str> {
    const FARTHEST: f32 = 1e7;
    let numbers: Vec<f32> = text.split(',').map(|part| part.trim().parse().unwrap_or(f32::NAN)).collect();
    match numbers[..] {
        [left, top, width, height] if numbers.iter().all(|n| n.abs() <= FARTHEST) && width.min(height) >= 1.0 => {
            Ok(Rect::new(left, top, left + width, top + height))
        }
        _ => Err("it takes four numbers of up to ten million, as in 0,0,80,45, and the last two are at least 1"),
    }
}

/// The index of a view or a layer, by its name or its number from 1.
fn find(kind: Kind, what: &str, names: &[&str], wanted: &str) -> Result<usize, Error> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
    let names: Vec<_> = names.iter().map(|name| plain(name)).collect();
    let found = (0..names.len()).find(|&index| names[index] == plain(wanted) || wanted.parse() == Ok(index + 1));
    let hint = Some(suggestion(wanted, names.iter().map(String::as_str))).filter(|hint| !hint.is_empty());
    let hint = hint.unwrap_or_else(|| format!("; choose from {}", names.join(", ")));
    Ok(found.ok_or_else(|| format!("the {} has no {what} `{wanted}`{hint}", kind.about.name))?)
}
