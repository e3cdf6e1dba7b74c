//! Seeded property tests over every world: odd parameters, odd edits and damaged saves.

use std::ops::ControlFlow;

use bevy::math::Vec2;
use biotope::{
    Edit, Scene, Simulation,
    measure::Metric,
    params::{Control, Param},
    sim::{Brush, Event, Kind, OrganismEdit},
    timeline::{Gesture, Timeline},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::{
    conformance::{kinds, kinds_and_universes, look_at},
    support::{reloaded, start, text_of},
};

/// `PROPTEST_CASES` asks for more cases than `cases`.
pub fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() { Config::default().cases } else { cases };
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        max_shrink_iters: 50,
        failure_persistence: None,
        ..Config::default()
    };
    let outcome = TestRunner::new(config).run(&strategy, |value| {
        test(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Values within a parameter's range, the ends above all. Sizes stay small, to keep the tests quick.
fn value(param: &Param) -> BoxedStrategy<String> {
    match (&param.control, &param.range) {
        (Control::Switch, _) => any::<bool>().prop_map(|on| on.to_string()).boxed(),
        (Control::Choice(names), _) => select(names.clone()).prop_map(str::to_owned).boxed(),
        (control, Some(range)) => {
            let (least, whole) = (*range.start(), *control == Control::Whole);
            let usual = (2.0 * param.default.parse::<f64>().unwrap())
                .clamp(least + 1.0_f64.min(range.end() - least), *range.end());
            let most = if param.needs_restart { usual } else { *range.end() };
            let number = prop_oneof![Just(least), Just(most), least..=usual];
            number.prop_map(move |number| if whole { number.round() } else { number }.to_string()).boxed()
        }
        (_, None) => Just(param.default.clone()).boxed(),
    }
}

fn setting(kind: Kind) -> impl Strategy<Value = (String, String)> {
    let table = kind.default_params().table();
    select(table).prop_flat_map(|param| value(&param).prop_map(move |value| (param.name.to_owned(), value)))
}

/// The makings of an edit of any sort, whose organisms are picked once the world is known.
#[derive(Clone, Debug)]
struct Wish {
    sort: u8,
    setting: (String, String),
    picks: [Index; 2],
    /// In twentieths of the picture.
    place: [i8; 2],
}

fn wish(kind: Kind) -> impl Strategy<Value = Wish> {
    (0..16u8, setting(kind), any::<[Index; 2]>(), [-1..=21i8, -1..=21i8])
        .prop_map(|(sort, setting, picks, place)| Wish { sort, setting, picks, place })
}

impl Wish {
    fn edit(self, simulation: &Simulation) -> Edit {
        let Self { sort, setting: (name, value), picks: [first, second], place } = self;
        let (kind, bounds, living) = (simulation.kind(), simulation.bounds(), simulation.living());
        let at = bounds.min + bounds.size() * Vec2::from(place.map(f32::from)) / 20.0;
        let tool = first.index(kind.about.tools.len());
        let paint = |brush| Edit::Paint { brush, at, radius: bounds.height() * second.index(8) as f32 / 20.0 };
        let organism = |pick: Index| vec![pick.get(&living).id];
        let genome = || simulation.genomes(&organism(second)).remove(0);
        match sort {
            0..2 => Edit::Set { name, value },
            2 => paint(Brush::Feed),
            3 => paint(Brush::Kill),
            4 => paint(Brush::Irradiate),
            5 => paint(Brush::Tool(tool)),
            6..8 => Edit::Event(*first.get(&[Event::Meteor, Event::Drought, Event::Bloom, Event::GammaFlash])),
            _ if sort >= 12 || living.is_empty() => Edit::Use { tool, at },
            8 => Edit::Spawn(vec![(genome(), at); 3]),
            9 => Edit::Treat(organism(first), OrganismEdit::Rewrite(genome())),
            10 => Edit::Treat(organism(first), OrganismEdit::Move(at)),
            _ => Edit::Treat(organism(first), OrganismEdit::Remove),
        }
    }
}

/// Runs some ticks, but fewer if the settings make the population explode.
pub fn run_briefly(simulation: &mut Simulation, ticks: u64) {
    for _ in 0..ticks {
        if simulation.population() < 20_000 {
            simulation.run(1).unwrap();
        }
    }
}

fn assert_sound(mut simulation: Simulation) {
    look_at(&simulation);
    assert_eq!(simulation.audit(), Ok(()));
    let mut resumed = reloaded(&simulation);
    assert_eq!(resumed.params().values(), simulation.params().values());
    run_briefly(&mut simulation, 5);
    run_briefly(&mut resumed, 5);
    assert_eq!(resumed.state_hash(), simulation.state_hash());
}

#[test]
fn any_parameters_within_their_ranges_run_and_resume() {
    for kind in kinds() {
        check(32, vec(setting(kind), 1..12), |settings| {
            let mut scene = Scene::open(kind.about.presets[0].name).unwrap();
            for setting in settings {
                // Some values are in range and yet clash with others; those are refused.
                scene.set(&[setting]).ok();
            }
            let mut simulation = Simulation::new(scene);
            run_briefly(&mut simulation, 60);
            assert_sound(simulation);
        });
    }
}

#[test]
fn any_edits_leave_a_state_that_saves_and_loads_equal() {
    for kind in kinds() {
        let preset = kind.about.presets[0].name;
        check(16, vec((wish(kind), 0..5u64), 1..40), |script| {
            let mut simulation = start(preset, &[]);
            for (wish, ticks) in script {
                let before = simulation.params().values();
                if simulation.apply(&wish.edit(&simulation)).is_err() {
                    assert_eq!(simulation.params().values(), before);
                }
                run_briefly(&mut simulation, ticks);
            }
            assert_sound(simulation);
        });
    }
}

/// The living, less all who are counted as having come, and with all who are counted as having gone.
fn unaccounted(simulation: &Simulation) -> f64 {
    let signed = |metric: &Metric| match metric.name {
        "births" | "arrivals" => -metric.number().unwrap(),
        name if name == "departures" || name.starts_with("deaths_") => metric.number().unwrap(),
        _ => 0.0,
    };
    simulation.population() as f64 + simulation.metrics().iter().map(signed).sum::<f64>()
}

#[test]
fn births_arrivals_departures_and_deaths_account_for_every_change_in_the_living() {
    for kind in kinds_and_universes() {
        let jumps: &[_] = if kind.parts().is_some() { &[("migration", "0.2"), ("migration_period", "3")] } else { &[] };
        let mut grown = start(kind.about.presets[0].name, jumps);
        let founders = unaccounted(&grown);
        grown.run(295).unwrap();
        check(8, vec((wish(kind), 0..4u64), 1..40), |script| {
            let mut simulation = Simulation::new(grown.snapshot());
            for (wish, ticks) in script {
                simulation.apply(&wish.edit(&simulation)).ok();
                assert_eq!(unaccounted(&simulation), founders, "{}", kind.about.name);
                run_briefly(&mut simulation, ticks);
            }
            assert_eq!((unaccounted(&simulation), simulation.audit()), (founders, Ok(())), "{}", kind.about.name);
            assert_eq!(reloaded(&simulation).metrics(), simulation.metrics());
        });
    }
}

#[test]
fn rewinding_to_any_tick_gives_the_hash_that_the_run_had_there() {
    for kind in kinds() {
        let mut grown = start(kind.about.presets[0].name, &[]);
        grown.run(285).unwrap();
        // Each step is an edit, some ticks, perhaps a snapshot, and perhaps a jump from which the run goes on.
        let step = (wish(kind), 0..4u64, any::<bool>(), proptest::option::weighted(0.15, any::<Index>()));
        check(12, (vec(step, 1..24), vec(any::<Index>(), 5)), |(script, visits)| {
            let mut simulation = Simulation::new(grown.snapshot());
            let mut timeline = Timeline::new(&simulation, usize::MAX);
            // The hash with which the run left each tick.
            let mut hashes = vec![simulation.state_hash()];
            let visit = |timeline: &mut Timeline, simulation: &mut Simulation, hashes: &[u64], pick: Index| {
                let index = pick.index(hashes.len());
                timeline.go_to(simulation, timeline.moment_at(grown.tick() + index as u64)).unwrap();
                assert_eq!((simulation.tick(), simulation.state_hash()), (grown.tick() + index as u64, hashes[index]));
            };
            for (wish, ticks, takes_snapshot, jump) in script {
                let edit = wish.edit(&simulation);
                timeline.apply(&mut simulation, &edit, Gesture(0)).ok();
                hashes.truncate((simulation.tick() - grown.tick()) as usize);
                hashes.push(simulation.state_hash());
                let note = |simulation: &Simulation| {
                    hashes.push(simulation.state_hash());
                    if simulation.population() < 20_000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                };
                timeline.run_with(&mut simulation, ticks, note).unwrap();
                if takes_snapshot {
                    timeline.take_snapshot(&simulation);
                }
                jump.into_iter().for_each(|pick| visit(&mut timeline, &mut simulation, &hashes, pick));
            }
            visits.into_iter().for_each(|pick| visit(&mut timeline, &mut simulation, &hashes, pick));
            assert_eq!(simulation.audit(), Ok(()));
        });
    }
}

#[test]
fn a_save_with_any_number_changed_is_refused_or_runs() {
    let odd = ["0", "-1", "7", "255", "65535", "2147483647", "4294967295", "18446744073709551615", "1e30", "NaN", ""];
    for kind in kinds() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        simulation.run(200).unwrap();
        let text = text_of(&simulation.snapshot());
        let state = text.find("state:").unwrap();
        let is_digit = |at: usize| text.as_bytes()[at].is_ascii_digit();
        let numbers: Vec<_> = (state..text.len()).filter(|&at| is_digit(at) && !is_digit(at - 1)).collect();
        check(48, (any::<Index>(), any::<bool>(), select(odd.to_vec())), |(index, in_header, number)| {
            let from = *index.get(&numbers[..if in_header { numbers.len().min(40) } else { numbers.len() }]);
            let to = (from..).find(|&at| !is_digit(at)).unwrap();
            if let Ok(scene) = Scene::from_ron(&[&text[..from], number, &text[to..]].concat()) {
                let mut damaged = Simulation::new(scene);
                run_briefly(&mut damaged, 10);
                look_at(&damaged);
            }
        });
    }
}
