//! What has to hold for every preset of every world. `WORLD=name` narrows it to one world.

use std::ops::ControlFlow;

use bevy::math::{Rect, Vec2};
use biotope::{
    Edit, Scene, Simulation,
    basics::Tick,
    picture,
    scene::{self, SceneForm},
    sim::Kind,
    storage,
    view::Viewport,
    worlds,
};

use crate::support::{expect_file, reloaded, start, text_of, written};

pub fn kinds() -> impl Iterator<Item = Kind> {
    kinds_and_universes().filter(|kind| kind.parts().is_none())
}

pub fn kinds_and_universes() -> impl Iterator<Item = Kind> {
    let only = std::env::var("WORLD").ok().map(|name| worlds::named(&name).expect("`WORLD` names a world").about.name);
    worlds::with_universes().filter(move |kind| only.is_none_or(|name| name == kind.about.name))
}

fn presets() -> impl Iterator<Item = &'static str> {
    kinds().flat_map(|kind| kind.about.presets).map(|preset| preset.name)
}

/// Half the length of a test run: long enough for births and deaths, and shorter for crowds.
/// It is odd, so that it falls inside any round.
fn half_run(simulation: &Simulation) -> Tick {
    (1_200_000 / simulation.population().max(1) as Tick).clamp(10, 750) | 1
}

fn finished(preset: &str) -> Simulation {
    let mut simulation = start(preset, &[]);
    simulation.run(2 * half_run(&simulation)).unwrap();
    simulation
}

fn line(preset: &str, simulation: &Simulation) -> String {
    format!("{preset} at tick {}: {:016x}\n", simulation.tick(), simulation.state_hash())
}

/// Checks that `run`, which is to take each preset through both halves, reaches the golden hashes.
fn expect_golden(run: impl Fn(Simulation, Tick) -> Simulation) {
    for about in kinds_and_universes().map(|kind| kind.about) {
        let lines = about.presets.iter().map(|preset| {
            let simulation = start(preset.name, &[]);
            let half = half_run(&simulation);
            line(preset.name, &run(simulation, half))
        });
        expect_file(&format!("tests/golden/{}.txt", about.name), &lines.collect::<String>());
    }
}

/// The fingerprint of a world's rules is a hash of its golden hashes, so one cannot change without the other.
#[test]
fn the_rules_fingerprints_follow_the_golden_hashes() {
    let golden = |name| std::fs::read(format!("{}/tests/golden/{name}.txt", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let line = |kind: Kind| {
        let (name, native) = (kind.about.name, kind.native_world());
        format!("{name} {:016x}\n", xxhash_rust::xxh3::xxh3_64(&[golden(native), golden(name)].concat()))
    };
    expect_file("assets/rules.txt", &worlds::with_universes().map(line).collect::<String>());
}

fn run_through(mut simulation: Simulation, half: Tick) -> Simulation {
    simulation.run(2 * half).unwrap();
    simulation
}

#[test]
fn the_hash_is_the_same_on_any_number_of_threads() {
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| expect_golden(run_through));
    }
}

#[test]
fn the_hash_is_the_same_with_the_narrowest_vector_instructions() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).start_handler(|_| storage::keep_to_baseline());
    pool.build().unwrap().install(|| expect_golden(run_through));
}

#[test]
fn saving_loading_and_running_on_equals_running_on() {
    expect_golden(|mut simulation, half| {
        simulation.run(half).unwrap();
        let mut resumed = reloaded(&simulation);
        let unpacked = Scene::from_ron(&written(&simulation.snapshot(), SceneForm::Packed)).unwrap();
        assert_eq!(Simulation::new(unpacked).state_hash(), simulation.state_hash());
        assert_eq!(resumed.state_hash(), simulation.state_hash());
        assert_eq!(resumed.metrics(), simulation.metrics());
        resumed.run(half).unwrap();
        resumed
    });
}

#[test]
fn the_order_in_which_entities_are_restored_changes_nothing() {
    expect_golden(|mut simulation, half| {
        simulation.run(half).unwrap();
        let mut scene = simulation.snapshot();
        scene.state_mut().unwrap().shuffle(1);
        let mut resumed = Simulation::new(scene);
        resumed.run(half).unwrap();
        resumed
    });
}

#[test]
fn watching_changes_nothing_and_the_books_always_balance() {
    expect_golden(|mut simulation, half| {
        let names = |simulation: &Simulation| simulation.metrics().iter().map(|metric| metric.name).collect::<Vec<_>>();
        let first_names = names(&simulation);
        let watch = |simulation: &Simulation| {
            if simulation.tick().is_multiple_of(half / 2) {
                look_at(simulation);
                assert_eq!(simulation.audit(), Ok(()));
                assert_eq!(names(simulation), first_names);
            }
            ControlFlow::Continue(())
        };
        simulation.run_with(2 * half, watch).unwrap();
        simulation
    });
}

/// Draws every view, from afar and close up and off the edge, and reads what is under the pointer.
pub fn look_at(simulation: &Simulation) {
    assert!(!simulation.figures().is_empty());
    let bounds = simulation.bounds();
    let close = Rect::from_center_size(simulation.opening_area().center(), bounds.size() / 30.0);
    let outside = Rect::from_center_size(bounds.max + bounds.size(), bounds.size());
    for view in 0..simulation.kind().look.views().len() {
        let area = [bounds, close, outside][(view + simulation.tick() as usize) % 3];
        let mut viewport = Viewport { view, gizmos: true, blend: 0.5, ..picture::viewport(area, 300) };
        let mut points = (0..=20u8).map(|step| area.min + area.size() * f32::from(step) / 20.0);
        viewport.hovered = points.find_map(|point| simulation.pick(&viewport, point));
        viewport.selected = viewport.hovered;
        let frame = simulation.frame(&viewport);
        assert_eq!(frame.hovered.map(|card| card.id), viewport.hovered, "what is picked has a card");
        assert!(frame.canvas.sprites.iter().all(|sprite| sprite.at.is_finite() && sprite.radii.is_finite()));
        assert!(frame.canvas.membranes.iter().all(|membrane| membrane.point(0.5, 1.0).is_finite()));
    }
}

#[test]
fn every_tool_changes_the_world_and_leaves_it_sound() {
    for kind in kinds_and_universes() {
        let mut simulation = finished(kind.about.presets[0].name);
        let bounds = simulation.bounds();
        let mut changed = 0;
        for tool in 0..kind.about.tools.len() {
            let before = simulation.state_hash();
            for step in -1..=21i8 {
                let at = bounds.min + bounds.size() * Vec2::splat(f32::from(step) / 20.0);
                simulation.apply(&Edit::Use { tool, at }).unwrap();
            }
            changed += usize::from(simulation.state_hash() != before);
        }
        assert_eq!(changed, kind.about.tools.len(), "{}", kind.about.name);
        assert_eq!(simulation.audit(), Ok(()));
        let mut resumed = reloaded(&simulation);
        simulation.run(50).unwrap();
        resumed.run(50).unwrap();
        assert_eq!(resumed.state_hash(), simulation.state_hash());
    }
}

#[test]
fn another_seed_gives_another_run() {
    for preset in kinds().map(|kind| kind.about.presets[0].name) {
        let (first, mut scene) = (finished(preset), Scene::open(preset).unwrap());
        scene.seed += 1;
        let mut second = Simulation::new(scene);
        second.run(first.tick()).unwrap();
        assert_ne!(first.metrics(), second.metrics(), "{preset}");
    }
}

#[test]
fn presets_are_described_and_every_file_is_built_in() {
    for preset in presets() {
        let scene = Scene::open(preset).unwrap();
        assert!(!scene.title.is_empty() && !scene.description.is_empty(), "{preset}");
    }
    let folders = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/presets")).unwrap();
    let files = folders.flat_map(|folder| folder.unwrap().path().read_dir().unwrap());
    assert_eq!(files.count(), scene::presets().count());
}

#[test]
fn curves_and_charts_follow_real_metrics() {
    for (about, specs) in kinds().map(|kind| (kind.about, kind.charts)) {
        let simulation = start(about.presets[0].name, &[]);
        let metrics = (about.curves.iter().map(|curve| curve.metric))
            .chain(specs.charts.iter().flat_map(|chart| chart.traces).map(|trace| trace.0))
            .chain(specs.populations.iter().map(|population| population.0))
            .chain(specs.milestones.iter().map(|milestone| milestone.metric));
        for metric in metrics {
            assert!(simulation.metrics().iter().any(|own| own.name == metric), "the {} has no {metric}", about.name);
        }
    }
}

#[test]
fn the_parameter_reference_is_up_to_date() {
    for kind in kinds() {
        let name = kind.about.name;
        let mut page = format!(
            "# Parameters of the {name}\n\nThis page is generated from the code: `BLESS=1 cargo test --release` rewrites it.\n\
             A parameter marked † has an effect only when a run starts.\n"
        );
        for group in kind.default_params().table().chunk_by(|a, b| a.group == b.group) {
            page += &format!("\n## {}\n\n| Name | Default | Takes | Meaning |\n|---|---|---|---|\n", group[0].group);
            for param in group {
                let mark = if param.needs_restart { " †" } else { "" };
                page += &format!(
                    "| `{}`{mark} | `{}` | {} | {} |\n",
                    param.name,
                    param.default,
                    param.allowed(),
                    param.help
                );
            }
        }
        expect_file(&format!("docs/parameters/{name}.md"), &page);
    }
}

#[test]
fn ticks_and_ids_go_on_past_32_bits() {
    const NEARLY_OVER: u64 = u32::MAX as u64 - 3;
    for kind in kinds() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        simulation.run(300).unwrap();
        let (tick, next_id) = (simulation.tick(), simulation.next_id().0);
        let text = text_of(&simulation.snapshot())
            .replacen(&format!(" tick: {tick},\n"), &format!(" tick: {NEARLY_OVER},\n"), 1)
            .replacen(&format!(" next_id: {next_id},\n"), &format!(" next_id: {NEARLY_OVER},\n"), 1);
        let mut late = Simulation::new(Scene::from_ron(&text).unwrap());
        late.run(300).unwrap();
        assert!(late.tick().min(late.next_id().0) > u32::MAX.into(), "{}", kind.about.name);
        assert_eq!((late.audit(), reloaded(&late).state_hash()), (Ok(()), late.state_hash()));
    }
}
