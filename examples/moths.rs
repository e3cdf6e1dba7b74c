//! A fifth world, on the public API alone: birds eat the moths that stand out against the bark.
//!
//! `cargo run --release --example moths` opens it; `-- run moths/default --ticks 500` runs it unseen.

use bevy::{math::Rect, prelude::*};
use biotope::sim::{self, *};
use rand::{RngExt, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

const BARK: Rect = Rect { min: Vec2::ZERO, max: Vec2::new(140.0, 100.0) };
const GREYS: [Rgba; 2] = [Rgba::hex(0x1E1A17), Rgba::hex(0xE8E0D0)];
const PRESET: &str = r#"(world: "moths", title: "Moths", description: "Change the bark, and watch the moths follow.")"#;

biotope::parameters! {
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

impl Genotype for Shade {
    fn genes(&self) -> Vec<Fact> {
        vec![Fact::new("Shade", self.0)]
    }
}

#[derive(Component, Clone, Copy, Serialize, Deserialize)]
struct Moth {
    id: OrganismId,
    at: (f32, f32),
    shade: Shade,
}

impl SavedEntity for Moth {
    fn id(&self) -> OrganismId {
        self.id
    }
}

fn grey(shade: u8) -> Rgba {
    Rgba::on_scale(&GREYS, f32::from(shade) / 255.0)
}

/// The place of each moth that is eaten goes to the child of any moth.
fn hunt(mut moths: Query<&mut Moth>, params: Res<Params>, clock: Res<Clock>, mut ids: ResMut<Ids>) {
    let parents: Vec<_> = moths.iter().sort_by_key::<&Moth, _>(|moth| moth.id).copied().collect();
    for mut moth in moths.iter_mut().sort_by_key::<&Moth, _>(|moth| moth.id) {
        let mut dice = clock.dealer(Purpose::named("hunt")).dice(moth.id);
        let eaten = dice.happens(Chance::of(f32::from(moth.shade.0.abs_diff(params.bark)) / 4000.0));
        if let Some(parent) = parents.choose(&mut dice).filter(|_| eaten) {
            (moth.id, moth.shade) =
                (ids.issue(), Shade(parent.shade.0.saturating_add_signed(dice.random_range(-20..=20))));
        }
    }
}

fn add(world: &mut World, shade: Shade, at: Vec2) {
    let id = world.resource_mut::<Ids>().issue();
    world.spawn(Moth { id, at: at.clamp(BARK.min, BARK.max).into(), shade });
}

struct Moths;

impl Model for Moths {
    const ABOUT: About = About {
        name: "moths",
        presets: &[Preset { name: "moths/default", ron: PRESET }],
        importer: None,
        tools: &[Tool { name: "Moth", help: "Adds a pale moth.", colour: GREYS[1], spacing: 3.0 }],
        layers: &[],
        curves: &[sim::Curve { metric: "mean_shade", colour: GREYS[1] }],
        pace: 60.0,
    };
    type Params = Params;
    type Genome = Shade;
    type Globals = ();
    type Saved = Moth;

    fn plugin(app: &mut App) {
        app.add_systems(FixedUpdate, hunt);
    }

    fn populate(world: &mut World) {
        let mut dice = world.resource::<Clock>().dealer(Purpose::named("founding")).numbered(0);
        (0..600).for_each(|_| add(world, Shade(200), BARK.max * Vec2::new(dice.random(), dice.random())));
    }

    fn use_tool(world: &mut World, _: usize, at: Vec2) {
        add(world, Shade(240), at);
    }

    fn save_globals(_: &World) {}

    fn save_entities(world: &World) -> impl Iterator<Item = Moth> {
        let mut moths: Vec<Moth> = world.iter_entities().filter_map(|entity| entity.get().copied()).collect();
        moths.sort_by_key(|moth| moth.id);
        moths.into_iter()
    }

    fn restore(world: &mut World, (): (), moths: Vec<Moth>) {
        world.spawn_batch(moths);
    }

    fn metrics(world: &World) -> Vec<Metric> {
        let total: f64 = Self::save_entities(world).map(|moth| f64::from(moth.shade.0)).sum();
        vec![Metric::mean("mean_shade", total, Self::population(world))]
    }

    fn bounds(_: &World) -> Rect {
        BARK
    }

    fn draw(world: &World, _: &Lens, canvas: &mut Canvas) {
        canvas.backdrop = grey(world.resource::<Params>().bark);
        let sprite = |moth: Moth| sim::Sprite::new(Shape::Triangle, moth.at.into(), 1.2, grey(moth.shade.0));
        canvas.sprites.extend(Self::save_entities(world).map(sprite));
    }

    fn pick(world: &World, _: &Lens, at: Vec2) -> Option<OrganismId> {
        Self::save_entities(world).find(|moth| at.distance(moth.at.into()) < 1.5).map(|moth| moth.id)
    }

    fn inspect(world: &World, _: &Lens, id: OrganismId) -> Option<Card> {
        let Moth { at, shade, .. } = Self::save_entities(world).find(|moth| moth.id == id)?;
        Some(Card::of_genes(id, "Moth", grey(shade.0), (at.into(), 1.5), &shade))
    }
}

impl Handling for Moths {
    fn living(world: &World) -> impl Iterator<Item = Living> {
        Self::save_entities(world).enumerate().map(|(row, moth)| Living { id: moth.id, at: moth.at.into(), row })
    }

    fn genome(world: &World, moth: &Living) -> Shade {
        Self::save_entities(world).nth(moth.row).map_or(Shade(0), |moth| moth.shade)
    }

    fn spawn(world: &mut World, arrivals: Vec<(Shade, Vec2)>, _: &mut Dice) {
        arrivals.into_iter().for_each(|(shade, at)| add(world, shade, at));
    }

    fn treat(world: &mut World, chosen: &[Living], treatment: Treatment<&Shade>, dice: &mut Dice) {
        with_access::<(Query<(Entity, &mut Moth)>, Commands)>(world, |(mut moths, mut commands)| {
            let all = moths.iter_mut().sort_by_key::<&Moth, _>(|moth| moth.id);
            for (entity, mut moth) in all.filter(|(_, moth)| chosen.iter().any(|it| it.id == moth.id)) {
                match treatment {
                    Treatment::Kill | Treatment::Remove => commands.entity(entity).despawn(),
                    Treatment::Irradiate => moth.shade = Shade(dice.random()),
                    Treatment::Move(to) => moth.at = to.clamp(BARK.min, BARK.max).into(),
                    Treatment::Rewrite(shade) => moth.shade = *shade,
                    Treatment::Feed => {}
                }
            }
        });
    }

    fn edit_genome(_: &Params, shade: &mut Shade, _: &mut usize, sheet: &mut dyn Sheet) {
        sheet.whole("Shade", &mut shade.0, 0..=255);
    }
}

fn main() -> std::process::ExitCode {
    biotope::worlds::add(kind::<Moths>());
    biotope::cli::main()
}
