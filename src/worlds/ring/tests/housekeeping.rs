//! Upkeep, death, plants and arrivals.

use super::*;
use crate::Edit;

#[test]
fn living_costs_by_size_and_energy_stops_at_full() {
    let mut pen = Pen::plain();
    let (large, overfull) = (pen.animal(0, "size 4 shape 0 type 2 | |", 50), pen.animal(0, IDLER, 150));
    pen.run(1);
    assert_eq!([pen.energy(large), pen.energy(overfull)], [Some(40.0), Some(100.0)]);
}

#[test]
fn below_zero_an_animal_becomes_a_corpse_that_looks_like_a_plant_and_decays() {
    let mut pen = Pen::plain();
    let animal = pen.animal(3, "size 1 shape 6 type 5 | |", 4);
    assert_eq!(pen.run(1).metric("animals"), 1.0);
    assert_eq!(pen.run(1).things().foods[0].look, Appearance { size: 1, shape: 6, kind: Appearance::CORPSE });
    assert_eq!([0, 9, 1].map(|ticks| pen.run(ticks).energy(animal)), [Some(20.0), Some(2.0), None]);
    assert_eq!(pen.run(5).metric("deaths_starved"), 1.0);
}

#[test]
fn a_corpse_holds_what_went_into_the_body_even_if_bodies_have_since_become_richer() {
    let mut pen = Pen::plain();
    let animal = pen.animal(0, IDLER, 1);
    pen.0.apply(&Edit::Set { name: "energy_content".into(), value: "500".into() }).unwrap();
    assert_eq!(pen.run(1).energy(animal), Some(10.0));
}

#[test]
fn a_plant_grows_until_it_is_full() {
    let mut pen = Pen::new(|params| params.plant_growth = 3.0);
    let plant = pen.plant(0, 35);
    assert_eq!([(); 3].map(|()| pen.run(1).energy(plant).unwrap()), [38.0, 40.0, 40.0]);
}

#[test]
fn a_plant_eaten_bare_grows_again_only_if_it_has_roots() {
    for (roots, left) in [(false, None), (true, Some(1.0))] {
        let mut pen = Pen::new(|params| (params.roots, params.plant_growth) = (roots, 1.0));
        let plant = pen.plant(0, 3);
        pen.animal(0, EATER, 50);
        assert_eq!(pen.run(1).energy(plant), left);
    }
}

#[test]
fn plants_sprout_on_fertile_ground_until_there_is_no_room() {
    let mut pen = Pen::new(|params| (params.fertile, params.oases, params.sprouts) = (0.3, 2, 0.5));
    pen.0.apply(&Edit::Set { name: "plants".into(), value: "10".into() }).unwrap();
    assert_eq!([1, 50].map(|ticks| pen.run(ticks).metric("plants")), [3.0, 60.0]);
    let positions: std::collections::BTreeSet<_> = pen.things().foods.iter().map(|food| food.position).collect();
    assert_eq!(Vec::from_iter(positions), [0, 1, 2, 10, 11, 12]);
}

#[test]
fn strangers_arrive_at_the_rate_set_and_are_counted() {
    let mut pen = Pen::new(|params| params.arrivals = 0.25);
    assert!((80.0..120.0).contains(&pen.run(400).metric("immigrants")));
}

#[test]
fn the_first_animals_can_be_copies_of_founders() {
    let founders = [IDLER, EATER].map(|genome| Genome::try_from(genome.to_owned()).unwrap());
    let mut pen = Pen::new(|params| (params.founders, params.init_animals) = (founders.to_vec(), 40));
    let minds = pen.things().minds;
    assert_eq!(founders.map(|genome| minds.iter().filter(|mind| mind.brain.genome() == genome).count()), [20, 20]);
    assert_eq!([pen.metric("animals"), pen.metric("species")], [40.0, 2.0]);
}
