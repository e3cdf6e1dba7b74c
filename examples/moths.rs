//! A world on the public API alone: birds eat the moths that stand out against the bark.
//! `cargo run --release --example moths` opens it; `-- run moths/default --ticks 500` runs it unseen.

use biotope::prelude::*;
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

const BARK: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(140.0, 100.0) };
const GREYS: [Rgba; 2] = [Rgba::hex(0x1E1A17), Rgba::hex(0xE8E0D0)];
const PRESET: &str = r#"(world: "moths", title: "Moths", description: "Change the bark, and watch the moths follow.")"#;

parameters! {
    struct Params {
        "Wood" {
            /// How pale the bark is.
            bark: u8 = 60, range(0, 255);
        }
    }
}

/// How pale a moth is.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Shade(u8);
type Moth = Individual<Shade>;

impl Genotype for Shade {
    fn genes(&self) -> Vec<Fact> {
        vec![Fact::new("Shade", self.0)]
    }
}

impl Mutate for Shade {
    fn mutate(&mut self, rng: &mut Random) {
        self.0 = self.0.saturating_add_signed(rng.random_range(-20..=20));
    }
}

/// The place of each moth that is eaten goes to the child of any moth.
fn hunt(mut moths: Query<&mut Moth>, params: Res<Params>, clock: Res<Clock>, mut ids: ResMut<Ids>) {
    let parents = Moth::oldest_first(&moths);
    for mut moth in moths.iter_mut().sort_by_key::<&Moth, _>(|moth| moth.id) {
        let rng = &mut clock.stream(Purpose::named("hunt")).rng(moth.id);
        let eaten = rng.happens(Chance::of(f32::from(moth.genome.0.abs_diff(params.bark)) / 4000.0));
        if let Some(parent) = parents.choose(rng).filter(|_| eaten) {
            (moth.id, moth.genome) = (ids.issue(), parent.genome);
            moth.genome.mutate(rng);
        }
    }
}

struct Moths;

impl Model for Moths {
    const ABOUT: About = About {
        name: "moths",
        presets: &[Preset { name: "moths/default", ron: PRESET }],
        tools: &[Tool { name: "Moth", help: "Adds a pale moth.", colour: GREYS[1], spacing: 3.0 }],
        curves: &[Curve { metric: "mean_shade", colour: GREYS[1] }],
        ..About::PLAIN
    };
    type Params = Params;
    type Genome = Shade;
    type Globals = ();
    type Saved = Moth;

    fn plugin(app: &mut App) {
        app.add_systems(FixedUpdate, (Moth::count_turns, hunt).chain());
    }

    fn populate(world: &mut World) {
        let mut rng = world.resource::<Clock>().stream(Purpose::named("founding")).numbered(0);
        (0..600).for_each(|_| Moth::add(world, Shade(200), BARK.max * Vec2::new(rng.random(), rng.random())));
    }

    fn save_globals(_: &World) {}

    fn save_entities(world: &World) -> impl Iterator<Item = Moth> {
        Moth::oldest_first(Moth::all(world)).into_iter()
    }

    fn restore(world: &mut World, (): (), moths: Vec<Moth>) {
        world.spawn_batch(moths);
    }
}

impl Measures for Moths {
    fn metrics(&self, world: &World) -> Vec<Metric> {
        let total = Moth::all(world).iter().map(|moth| f64::from(moth.genome.0)).sum();
        vec![Metric::mean("mean_shade", total, self.population(world))]
    }
}

impl Look for Moths {
    fn bounds(&self, _: &World) -> Rect {
        BARK
    }

    fn draw(&self, world: &World, _: &Viewport, canvas: &mut Canvas) {
        let grey = |shade: u8| Rgba::on_scale(&GREYS, f32::from(shade) / 255.0);
        canvas.backdrop = grey(world.resource::<Params>().bark);
        let sprite = |moth: &Moth| Sprite::new(Shape::Triangle, moth.at, 1.2, grey(moth.genome.0));
        canvas.sprites.extend(Moth::all(world).iter().map(sprite));
    }
}

impl Tools for Moths {
    fn use_tool(&self, world: &mut World, _: usize, at: Vec2) {
        Moth::add(world, Shade(240), at);
    }
}

fn main() -> std::process::ExitCode {
    biotope::worlds::add(Moths);
    biotope::cli::main()
}

#[cfg(test)]
#[path = "../tests/example/moths.rs"]
mod tests;
