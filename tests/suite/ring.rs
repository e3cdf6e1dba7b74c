//! The ring from outside: bad input, odd sizes and what evolves.

use biotope::{Edit, Scene, Simulation};

use crate::{
    conformance::look_at,
    support::{reloaded, start},
};

/// A save with one animal, whose line is the seventh.
fn save(at: &str, genome: &str) -> String {
    let tally = "(all: 0, kin: 0, by_chance: 0)";
    format!(
        r#"(
    world: "ring",
    params: (positions: 50),
    state: (tick: 0, next_id: 1, next_species: 0, species: [],
        globals: (births: 0, immigrants: 0, deaths_starved: 0, deaths_killed: 0, attacks: {tally}, gifts: {tally},
            shows: 0, steps: 0, eaten: ((0, 0), (0, 0)), introduced: 6000, grown: 0, spent: 0), entities: [
        Animal(id: 0, at: {at}, facing: 1, energy: 5000, remembered: 5000, flesh: 1000, eaten: (0, 0), species: None, born: 0, generation: 0, shows: (0, 0), acted: [None, None], learned: [], genome: "{genome}"),
    ]),
)"#
    )
}

fn refusal(text: &str) -> (usize, String) {
    let error = Scene::from_ron(text).err().expect("it is refused");
    let biotope::error::Place::Text(line, _) = error.place else { panic!("no place for: {error}") };
    (line, error.cause)
}

#[test]
fn a_bad_animal_is_refused_with_its_line_and_the_cause() {
    let genome = |vision: &str, internal: &str| format!("size 0 shape 1 type 2 | {vision} | {internal}");
    assert_eq!(Simulation::new(Scene::from_ron(&save("49", &genome("F000:16:3", "f:1:1"))).unwrap()).audit(), Ok(()));
    for (at, genome, cause) in [
        ("50", genome("", ""), "position 50 is off the ring"),
        ("0", genome("1f000:16:3", ""), "the trigger of the tract `1f000:16:3` has over 16 bits"),
        ("0", genome("", "1:1:1 1f:1:1"), "the trigger of internal tract 2 has over 4 bits"),
        ("0", genome("f000:32:3", ""), "the action of the tract `f000:32:3` has over 5 bits"),
        ("0", genome("f000:1:99999999999", ""), "the affinity of the tract"),
        ("0", genome("f000:1", ""), "`f000:1` is not a tract"),
        ("0", genome(&"1:1:1 ".repeat(11), ""), "there are 11 vision tracts; an animal of size 0 has at most 10"),
        ("0", "size 8 shape 1 type 2 | |".into(), "the size is 8"),
        ("0", "size 0 shape 1 type 1 | |".into(), "the type is 1"),
        ("0", "size 0 shape 1 type 2 |".into(), "needs 2"),
        ("0", "tiny".into(), "a genome starts like"),
    ] {
        let (line, message) = refusal(&save(at, &genome));
        assert!(line == 7 && message.contains(cause), "line {line}: {message}");
    }
}

#[test]
fn a_ring_of_no_positions_or_past_a_limit_is_refused() {
    for (setting, cause) in [
        ("positions: 0", "it takes 1 to 16777216 positions"),
        ("positions: 16777217", "it takes 1 to 16777216 positions"),
        ("positions: 16000000", "32,000,000 plants, which is past the limit"),
        (r#"founders: ["size 0 shape 1 type 2 | | 10:0:0"]"#, "founder 1: the trigger of internal tract 1"),
    ] {
        let (line, message) = refusal(&format!("(world: \"ring\", params: (\n{setting}))"));
        assert!(line == 2 && message.contains(cause), "line {line}: {message}");
    }
}

#[test]
fn tiny_rings_piles_and_extinction_just_work() {
    for (positions, animals) in [("1", "10000"), ("2", "0"), ("7", "300")] {
        let mut simulation = start("ring/social", &[("positions", positions), ("init_animals", animals)]);
        simulation.run(3).unwrap();
        look_at(&simulation);
        let mut resumed = reloaded(&simulation);
        for simulation in [&mut simulation, &mut resumed] {
            for (name, value) in [("arrivals", "0"), ("sprouts", "0"), ("plant_growth", "0")] {
                simulation.apply(&Edit::Set { name: name.into(), value: value.into() }).unwrap();
            }
            simulation.run(5000).unwrap();
            look_at(simulation);
            assert_eq!((simulation.population(), simulation.audit()), (0, Ok(())), "{positions}");
        }
        assert_eq!(resumed.state_hash(), simulation.state_hash());
    }
}

#[test]
fn life_takes_off_from_random_genomes_and_needs_no_more_immigrants() {
    for seed in 1..=3 {
        let mut scene = Scene::open("ring/default").unwrap();
        scene.seed = seed;
        let mut simulation = Simulation::new(scene);
        simulation.run(2000).unwrap();
        assert!(simulation.metric("native_share") > Some(0.9), "seed {seed}");
        simulation.apply(&Edit::Set { name: "arrivals".into(), value: "0".into() }).unwrap();
        simulation.run(1000).unwrap();
        assert!(simulation.population() >= 100, "seed {seed}");
    }
}
