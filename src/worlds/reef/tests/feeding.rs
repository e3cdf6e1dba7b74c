use super::*;

const SWIMMER: &str = "filter@0=1 tail@180=1 bias>thrust=0.5";

fn eaten(tank: &mut Tank, id: OrganismId, food: Food) -> f32 {
    let (row, vitals) = (tank.row(id), tank.vitals(id));
    vitals.diet.0[food as usize] - Diet::presumed(tank.all().genomes[row].built_for()).0[food as usize]
}

#[test]
fn algae_grow_toward_what_their_light_keeps() {
    let mut tank = Tank::plain();
    tank.beats(1);
    assert_near(tank.0.world().resource::<Plots>().algae[0].amount(), 12.0 + 4.0 * 0.075 * (1.0 - 12.0 / 40.0));
    tank.beats(1000);
    assert_eq!(tank.0.world().resource::<Plots>().algae[0].amount().round(), 40.0);
}

#[test]
fn a_filter_works_only_while_it_swims() {
    let mut tank = Tank::new(|params| params.growth = 0.0);
    let [swimmer, idler] = [tank.add((100.0, 100.0), SWIMMER), tank.add((100.0, 300.0), "filter@0=1 tail@180=1")];
    tank.beats(1);
    let speed = tank.motion(swimmer).speed;
    assert_near(eaten(&mut tank, swimmer, Food::Algae), 4.0 * 0.9 * 12.0 / 32.0 * speed / (1.0 + speed * speed));
    assert_eq!(eaten(&mut tank, idler, Food::Algae), 0.0);
}

#[test]
fn grazers_that_want_more_than_their_plot_has_share_it_evenly() {
    let mut tank = Tank::new(|params| params.growth = 0.0);
    let grazers = [(); 40].map(|()| tank.add((100.0, 100.0), SWIMMER));
    tank.beats(1);
    grazers.into_iter().for_each(|grazer| assert_near(eaten(&mut tank, grazer, Food::Algae), 12.0 / 40.0));
    assert_eq!(tank.0.world().resource::<Plots>().thickness(vec2(100.0, 100.0), &default()), 0.0);
}

#[test]
fn a_frond_works_best_alone_at_rest_with_no_jaw_and_a_gut_for_plants() {
    let mut tank = Tank::plain();
    let cases = [
        ((100.0, 100.0), "frond@90=1", 1.0),
        ((100.0, 200.0), "frond@90=1", 1.0 / 2.5),
        ((140.0, 200.0), "frond@90=1", 1.0 / 2.5),
        ((100.0, 300.0), "frond@90=1 jaw@0=1", 1.0 / 5.0),
        ((100.0, 400.0), "frond@90=1 gut=0.75", 0.25),
        ((100.0, 500.0), "frond@90=1 bias>thrust=1", 0.9),
    ];
    let baskers = cases.map(|(at, genes, share)| (tank.add(at, genes), share));
    tank.beats(1);
    baskers.into_iter().for_each(|(id, share)| assert_near(eaten(&mut tank, id, Food::Light), 4.0 * 0.32 * share));
}

#[test]
fn meat_rots_away_and_half_of_it_becomes_algae() {
    let mut tank = Tank::new(|params| params.growth = 0.0);
    let before = tank.count("algae");
    tank.add_meat((100.0, 100.0), 12.0);
    tank.beats(99);
    assert_eq!(tank.count("meat"), 1);
    tank.beats(1);
    assert_eq!((tank.count("meat"), tank.count("algae")), (0, before + 6));
}

#[test]
fn herding_feeds_those_who_swim_the_same_way_and_no_others() {
    let mut tank = Tank::new(|params| params.herding = 4.0);
    let [lone, with, against] = [100.0, 300.0, 500.0].map(|y| tank.add((100.0, y), SWIMMER));
    tank.add((100.0, 310.0), "");
    tank.add_heading((100.0, 510.0), Vec2::NEG_X, "");
    tank.beats(1);
    let [lone, with, against] = [lone, with, against].map(|id| eaten(&mut tank, id, Food::Algae));
    assert_near(with, 2.0 * lone);
    assert_near(against, lone);
}
