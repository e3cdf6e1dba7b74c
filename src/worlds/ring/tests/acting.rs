//! Moving, eating, attacking, giving and breeding.

use super::*;

#[test]
fn a_step_goes_forward_or_turns_first_and_costs_by_size() {
    let mut pen = Pen::plain();
    let walker = pen.animal(19, WALKER, 50);
    let turner = pen.animal(0, "size 3 shape 0 type 2 | f000:8:9 |", 50);
    pen.plant(1, 10);
    pen.run(1);
    assert_eq!((pen.body(walker).position, pen.energy(walker)), (0, Some(47.75)));
    assert_eq!((pen.body(turner).position, pen.body(turner).facing, pen.energy(turner)), (19, -1, Some(41.0)));
}

#[test]
fn a_bite_grows_with_size_and_with_how_well_the_type_suits_the_food() {
    let bite = |size: u8, kind: u8, food: u8, specialisation: f32| {
        let mut pen = Pen::new(|params| params.specialisation = specialisation);
        pen.animal(0, &format!("size {size} shape 0 type {kind} | f000:16:9 |"), 50);
        pen.food(1, Appearance { kind: food, ..default() }, 30);
        pen.run(1).things().bodies[0].eaten[usize::from(food)]
    };
    assert_eq!([2, 3, 7].map(|kind| bite(0, kind, Appearance::PLANT, 1.0)), [400, 320, 0]);
    assert_eq!([2, 3, 7].map(|kind| bite(0, kind, Appearance::CORPSE, 1.0)), [0, 80, 400]);
    assert_eq!([bite(4, 2, Appearance::PLANT, 1.0), bite(7, 2, Appearance::PLANT, 1.0)], [2000, 3000]);
    assert_eq!(bite(0, 3, Appearance::PLANT, 2.0), 256);
}

#[test]
fn only_the_nearest_thing_within_reach_is_eaten() {
    let mut pen = Pen::new(|params| params.reach = 2);
    pen.animal(0, EATER, 50);
    let plants = [(1, 4), (2, 4), (3, 4)].map(|(position, energy)| pen.plant(position, energy));
    assert_eq!(plants.map(|plant| pen.run(1).energy(plant)), [None, None, Some(4.0)]);
}

#[test]
fn scarce_food_is_shared_whatever_the_age_or_side_of_the_eaters() {
    let mut pen = Pen::plain();
    let eaters = [(4, 1), (6, -1)].map(|(position, facing)| pen.herd(1, position, facing, EATER, 50));
    let plant = pen.plant(5, 6);
    assert_eq!(pen.run(1).energy(plant), None);
    assert_eq!(eaters.map(|eater| pen.energy(eater)), [Some(51.0); 2]);
}

#[test]
fn lots_decide_between_equal_targets_in_a_small_stack_and_in_a_pile() {
    for plants in [4, 100] {
        let mut pen = Pen::plain();
        pen.herd(50 * plants, 0, 1, "size 0 shape 0 type 2 | b000:16:9 |", 50);
        let plants: Vec<_> = (0..plants).map(|_| pen.plant(1, 1000)).collect();
        pen.run(1);
        assert!(plants.into_iter().all(|plant| (680.0..920.0).contains(&pen.energy(plant).unwrap())));
    }
}

#[test]
fn an_attack_wounds_by_the_difference_in_size_and_feeds_nobody() {
    let mut pen = Pen::plain();
    let small = pen.animal(0, EATER, 50);
    let large = pen.herd(1, 1, -1, "size 3 shape 1 type 7 | f000:16:9 |", 50);
    pen.run(1);
    assert_eq!([pen.energy(small), pen.energy(large)], [Some(50.0 - 11.0 - 2.0), Some(50.0 - 5.0 - 8.0)]);
    pen.run(3);
    assert_eq!((pen.metric("deaths_killed"), pen.metric("deaths_starved")), (2.0, 0.0));
}

#[test]
fn attacks_on_kin_are_set_against_the_share_of_kin_in_sight() {
    let mut pen = Pen::plain();
    // It attacks shape 1, and sees one such animal and three of its own shape.
    pen.animal(0, "size 0 shape 0 type 2 | d008:16:9 |", 90);
    pen.animal(1, "size 0 shape 1 type 2 | |", 90);
    pen.herd(3, 1, 1, IDLER, 90);
    pen.run(4);
    assert_eq!(["attacks", "attacks_on_kin", "attacks_on_kin_by_chance"].map(|name| pen.metric(name)), [4.0, 0.0, 3.0]);
}

#[test]
fn a_gift_moves_energy_and_needs_a_social_world() {
    for (social, energies) in [(true, [44.0, 52.0]), (false, [47.75, 48.0])] {
        let mut pen = Pen::new(|params| params.social = social);
        let pair = [pen.animal(0, "size 0 shape 0 type 2 | f000:12:9 |", 50), pen.animal(1, IDLER, 50)];
        pen.run(1);
        assert_eq!(pair.map(|animal| pen.energy(animal).unwrap()), energies);
        assert_eq!(pen.metric("gifts_to_kin"), f64::from(u8::from(social)));
    }
}

#[test]
fn a_parent_pays_for_the_energy_and_the_body_of_each_child_that_it_can_afford() {
    let energies = |action: u8| {
        let mut pen = Pen::plain();
        pen.animal(0, &format!("size 0 shape 0 type 2 | | 9:{action}:0"), 80);
        let mut energies: Vec<_> = pen.run(1).things().bodies.iter().map(|body| body.energy / UNIT).collect();
        energies.sort_unstable();
        energies
    };
    assert_eq!(energies(16 + 3), [18, 48]);
    assert_eq!(energies(24 + 1), [8, 8, 38]);
    assert_eq!(energies(24 + 7), [28, 38]);
}

#[test]
fn children_land_within_the_scatter_with_the_affinities_of_the_genome() {
    let mut pen = Pen::new(|params| params.scatter = 2);
    pen.herd(100, 0, 1, "size 0 shape 0 type 2 | 777:0:9 | 9:19:0", 80);
    edit::<Pool<Animal>>(pen.0.world(), |mut animals| {
        animals.write().minds.iter_mut().for_each(|mind| mind.tables.vision.set_priority(0, 30))
    });
    let things = pen.run(1).things();
    let children: Vec<_> = (0..200).filter(|&row| things.records[row].generation == 1).collect();
    let positions: std::collections::BTreeSet<_> = children.iter().map(|&row| things.bodies[row].position).collect();
    assert_eq!(Vec::from_iter(positions), [0, 1, 2, 18, 19]);
    assert!(children.iter().all(|&row| things.minds[row].tables.vision.priority(0) == 9));
    assert_eq!(["native_share", "species", "births"].map(|name| pen.metric(name)), [0.5, 100.0, 100.0]);
}

#[test]
fn ten_thousand_animals_on_one_position_fight_it_out() {
    let mut pen = Pen::plain();
    pen.herd(10_000, 0, 1, EATER, 50);
    assert!(pen.run(1).metric("animals") > 9900.0);
    assert_eq!(pen.metric("attacks"), 10_000.0);
    assert_eq!(pen.run(30).metric("animals"), 0.0);
}
