//! The meadow from outside: bad input, odd uses, and what evolves in it.

use bevy::math::Vec2;
use biotope::{Edit, Scene, Simulation, error::Place};

use crate::{
    conformance::look_at,
    support::{reloaded, start},
};

/// A hand-written scene whose one animal is on line 10.
fn scene_with(animal: &str) -> String {
    format!(
        r#"(world: "meadow", params: (width: 500, height: 500, prey_species: 0, predator_species: 0), state: (
            tick: 0, next_id: 1, next_species: 1,
            globals: (clusters: [], totals: (
                births: 0, matings: 0, immigrants: 0, deaths_starved: 0, deaths_old: 0, deaths_eaten: 0,
                from_light: 0, introduced: 50000, spent: 0, eaten: (0, 0, 0, 0),
            )),
            species: [(id: 0, parent: None, name: "Velox Prati Minor", hue: 0, born: 0, peak: 1, reference: "prey")],
            entities: [

                Animal(id: 0, species: 0, energy: 50000, state: (), {animal}),
            ],
        ))"#
    )
}

#[test]
fn a_hand_written_animal_lives_however_its_genes_are_typed() {
    let hashes = ["prey SPD=0 FVR=0 SIZ=4", "  Prey siz = 4.0,  spd=0,\\tFVR=0e0 "].map(|genes| {
        let text = scene_with(&format!(r#"at: (9, 9), genome: "{genes}""#));
        let mut simulation = Simulation::new(Scene::from_ron(&text).unwrap());
        simulation.run(100).unwrap();
        assert_eq!((simulation.metric("prey"), simulation.audit()), (Some(1.0), Ok(())));
        simulation.state_hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn a_bad_animal_is_refused_with_its_line_and_the_cause() {
    for (animal, cause) in [
        (r#"at: (9, 9), genome: "prey SPD=9""#, "`SPD` (top speed) cannot be `9`: it takes 0 to 5"),
        (r#"at: (9, 9), genome: "prey SIZ=NaN""#, "`SIZ` (size) cannot be `NaN`"),
        (r#"at: (9, 9), genome: "prey SPED=1""#, "no gene `SPED`; did you mean `SPD`?"),
        (r#"at: (9, 9), genome: "prey ATK=1""#, "a prey genome has no gene `ATK`"),
        (r#"at: (9, 9), genome: "prey SPD=1 SPD=2""#, "given twice"),
        (r#"at: (9, 9), genome: "SPD=1""#, "starts with `prey` or `predator`"),
        (r#"at: (501, 9), genome: "prey""#, "(501, 9), outside the field of 500 by 500"),
        (r#"at: (NaN, 9), genome: "prey""#, "(NaN, 9), outside the field"),
    ] {
        let error = Scene::from_ron(&scene_with(animal)).err().unwrap();
        assert!(error.cause.contains(cause) && matches!(error.place, Place::Text(10, _)), "{error:?}");
    }
}

#[test]
fn a_field_past_the_limit_and_bad_founders_are_refused() {
    for (name, value, cause) in [
        ("width", "1e9", "it takes 100 to 100000 units"),
        ("prey_per_species", "8000000", "founders are too many"),
        ("prey_genes", r#"["SPD=-1"]"#, "it takes 0 to 5"),
    ] {
        let error = Scene::open("meadow/default").unwrap().set(&[(name, value)]).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn a_thousand_clicks_in_one_place_just_work() {
    let mut simulation = start("meadow/empty", &[]);
    for click in 0..3000 {
        simulation.apply(&Edit::Use { tool: click % 3, at: Vec2::splat(300.0) }).unwrap();
    }
    assert_eq!(simulation.population(), 2000);
    let mut resumed = reloaded(&simulation);
    for simulation in [&mut simulation, &mut resumed] {
        simulation.run(100).unwrap();
        look_at(simulation);
        assert_eq!(simulation.audit(), Ok(()));
    }
    assert_eq!(resumed.state_hash(), simulation.state_hash());
}

#[test]
fn after_total_extinction_the_plants_grow_on() {
    let mut simulation = start("meadow/small", &[("prey_upkeep", "10"), ("predator_upkeep", "10")]);
    simulation.run(3000).unwrap();
    look_at(&simulation);
    assert_eq!((simulation.population(), simulation.metric("species"), simulation.audit()), (0, Some(0.0), Ok(())));
    assert!(simulation.metric("plants") > Some(20.0));
}

fn after(ticks: u64, preset: &str, changes: &[(&str, &str)], metric: &str) -> f64 {
    let mut simulation = start(preset, changes);
    simulation.run(ticks).unwrap();
    simulation.metric(metric).unwrap()
}

#[test]
fn food_seeking_evolves_from_poor_founders_and_not_without_mutation() {
    let attraction = |mutation| {
        let small = [("width", "2000"), ("height", "1500"), ("clusters", "80"), ("prey_per_species", "40")];
        let poor =
            [("prey_genes", r#"["AFD=0.2"]"#), ("spread", "0"), ("predator_species", "0"), ("prey_upkeep", "0.1")];
        after(8000, "meadow/default", &[&small[..], &poor, &[("mutation", mutation)]].concat(), "prey_to_food")
    };
    assert!(attraction("true") > 0.6);
    assert_eq!(attraction("false"), 0.2);
}
