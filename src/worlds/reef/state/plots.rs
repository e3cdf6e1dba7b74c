//! The water, as square plots that each have their light and their algae.

use super::*;

const LIGHT: Purpose = Purpose::named("light");

/// The side of a plot, in units.
pub const PLOT: f32 = 32.0;

/// Plots are numbered along each row in turn, from the corner at (0, 0).
#[derive(Resource, Clone)]
pub struct Plots {
    /// What its patches of light follow from: the seed that the run began with.
    pub seed: u64,
    pub columns: usize,
    pub rows: usize,
    /// From 0 to 1. It never changes.
    pub light: Vec<f32>,
    pub algae: Vec<Energy>,
}

impl Plots {
    /// Bare, and lit in patches: random numbers at knots, blended smoothly.
    pub fn new(params: &Params, seed: u64) -> Self {
        let ([columns, rows], stream) = (Self::shape(params), Clock { tick: 0, seed }.stream(LIGHT));
        let knot = |x: f32, y: f32| stream.numbered((y as u64) << 32 | x as u64).random::<f32>();
        let smooth = |share: f32| share * share * (3.0 - 2.0 * share);
        let light = |plot: usize| {
            let [x, y] = [plot % columns, plot / columns].map(|step| step as f32 * PLOT / params.patch);
            let along = |y| knot(x, y).lerp(knot(x + 1.0, y), smooth(x.fract()));
            let blend = along(y).lerp(along(y + 1.0), smooth(y.fract()));
            params.dim_light.lerp(1.0, smooth(((blend - 0.35) / 0.4).clamp(0.0, 1.0)))
        };
        Self {
            seed,
            columns,
            rows,
            light: (0..columns * rows).map(light).collect(),
            algae: vec![Energy::NONE; columns * rows],
        }
    }

    /// The number of columns and of rows.
    pub fn shape(params: &Params) -> [usize; 2] {
        [params.width, params.height].map(|side| (side / PLOT).ceil() as usize)
    }

    /// The number of the plot at a place, or nearest to it.
    #[inline(always)]
    pub fn at(&self, at: Vec2) -> usize {
        let step = |along: f32, count: usize| ((along * (1.0 / PLOT)) as i32).max(0).min(count as i32 - 1) as usize;
        step(at.y, self.rows) * self.columns + step(at.x, self.columns)
    }

    /// The algae at a place, as an animal senses them: from 0 to 1.
    #[inline(always)]
    pub fn thickness(&self, at: Vec2, params: &Params) -> f32 {
        (self.algae[self.at(at)].amount() / params.full_algae).min(1.0)
    }
}
