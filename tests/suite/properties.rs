//! Seeded property tests over every world: odd parameters, odd edits and damaged saves.

use bevy::math::Vec2;
use biotope::{
    Edit, Scene, Simulation,
    params::{Control, Param},
    sim::Kind,
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::{Config, RngSeed, TestRunner},
};

use crate::{
    conformance::{kinds, look_at},
    support::{reloaded, start, text_of},
};

/// `PROPTEST_CASES` asks for more cases than `cases`.
fn check<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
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

/// Runs some ticks, but fewer if the settings make the population explode.
fn run_briefly(simulation: &mut Simulation, ticks: u64) {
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
            let mut scene = Scene::open(kind.about().presets[0].name).unwrap();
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
        let preset = kind.about().presets[0].name;
        let bounds = start(preset, &[]).bounds();
        let edit = prop_oneof![
            1 => setting(kind).prop_map(|(name, value)| Edit::Set { name, value }),
            4 => (0..kind.about().tools.len(), -1..=21i8, -1..=21i8).prop_map(move |(tool, x, y)| {
                Edit::Use { tool, at: bounds.min + bounds.size() * Vec2::new(x.into(), y.into()) / 20.0 }
            }),
        ];
        check(16, vec((edit, 0..5u64), 1..40), |script| {
            let mut simulation = start(preset, &[]);
            for (edit, ticks) in script {
                let before = simulation.params().values();
                if simulation.apply(&edit).is_err() {
                    assert_eq!(simulation.params().values(), before);
                }
                run_briefly(&mut simulation, ticks);
            }
            assert_sound(simulation);
        });
    }
}

#[test]
fn a_save_with_any_number_changed_is_refused_or_runs() {
    let odd = ["0", "-1", "7", "255", "65535", "2147483647", "4294967295", "18446744073709551615", "1e30", "NaN", ""];
    for kind in kinds() {
        let mut simulation = start(kind.about().presets[0].name, &[]);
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
