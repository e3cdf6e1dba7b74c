//! What each sensor reads.

use std::f64::consts::{SQRT_2, TAU};

use super::*;
use crate::worlds::arena::look::inspection;

/// Adds a creature that reads this sensor and does nothing, and gives what it reads in the last of some ticks.
fn reading(stage: Stage, sensor: Sensor, site: (u16, u16), heading: u8, ticks: u64) -> f32 {
    let listen = (Node::Sensor(sensor), Node::Action(Action::MoveEw), 0.0);
    let mut stage = stage.with(site, heading, &[listen]).after(ticks - 1);
    let row = stage.creatures().ids.len() - 1;
    inspection::senses_of(stage.0.world(), Row::new(row))[sensor as usize]
}

#[track_caller]
fn expect(stage: Stage, sensor: Sensor, site: (u16, u16), heading: u8, expected: f64) {
    assert_near(reading(stage, sensor, site, heading, 1), expected, 2e-4);
}

fn field() -> Stage {
    Stage::empty(bare(41, 21))
}

#[test]
fn place_and_heading_are_read_as_shares() {
    for (sensor, expected) in [
        (Sensor::XLoc, 30.0 / 40.0),
        (Sensor::YLoc, 4.0 / 20.0),
        (Sensor::DstWest, 30.0 / 40.0),
        (Sensor::DstEast, 10.0 / 40.0),
        (Sensor::DstSouth, 4.0 / 20.0),
        (Sensor::DstNorth, 16.0 / 20.0),
        (Sensor::EdgeEw, 10.0 / 20.5),
        (Sensor::EdgeNs, 4.0 / 10.5),
        (Sensor::Edge, 4.0 / 19.0),
        (Sensor::HeadingEw, 0.0),
        (Sensor::HeadingNs, 0.5),
    ] {
        expect(field(), sensor, (30, 4), WEST, expected);
    }
    expect(Stage::empty(bare(5, 5)), Sensor::Edge, (2, 2), NORTH, 1.0);
}

#[test]
fn age_and_the_oscillator_follow_the_round() {
    let stage = || Stage::empty(Params { steps: 200, ..bare(9, 9) });
    assert_near(reading(stage(), Sensor::Age, (1, 1), NORTH, 50), 0.25, 1e-4);
    for step in [0u8, 5, 17, 40] {
        let expected = (1.0 - (TAU * f64::from(step) / 34.0).cos()) / 2.0;
        assert_near(reading(stage(), Sensor::Oscillator, (1, 1), NORTH, u64::from(step) + 1), expected, 2e-3);
    }
}

#[test]
fn the_random_sensor_is_even_from_0_to_1() {
    let values: Vec<_> = (1..=100).map(|ticks| reading(field(), Sensor::Random, (1, 1), NORTH, ticks)).collect();
    assert_near(values.iter().sum::<f32>() / 100.0, 0.5, 0.1);
    assert!(values.iter().any(|&value| value < 0.1) && values.iter().any(|&value| value > 0.9));
}

#[test]
fn neighbours_are_counted_and_weighed_by_nearness() {
    let crowd = || field().with_idlers(&[(10, 11), (11, 11), (12, 10), (12, 12)]);
    expect(crowd(), Sensor::DensityAround, (10, 10), NORTH, 2.0 / 8.0);
    expect(crowd(), Sensor::Crowd, (10, 10), NORTH, 4.0 / 21.0);
    expect(crowd(), Sensor::CrowdFr, (10, 10), NORTH, (1.0 + (1.0 + 0.5) / 15.0) / 2.0);
    expect(crowd(), Sensor::CrowdLr, (10, 10), NORTH, (1.0 + (0.5 + 0.5) / 15.0) / 2.0);
    expect(crowd(), Sensor::CrowdFr, (10, 10), NORTH_EAST, (1.0 + 2.5 / SQRT_2 / 15.0) / 2.0);
}

#[test]
fn a_crowd_is_a_share_of_the_sites_that_are_on_the_grid() {
    expect(field(), Sensor::Crowd, (0, 0), NORTH, 1.0 / 8.0);
    expect(field(), Sensor::Crowd, (39, 20), NORTH, 1.0 / 11.0);
    expect(Stage::empty(Params { crowd_radius: 5.0, ..bare(41, 21) }), Sensor::Crowd, (9, 9), NORTH, 1.0 / 81.0);
    expect(Stage::empty(Params { crowd_radius: 50.0, ..bare(4, 3) }), Sensor::Crowd, (1, 1), NORTH, 1.0 / 12.0);
}

#[test]
fn looking_ahead_finds_the_next_creature_unless_a_wall_hides_it() {
    let one_at = |x| field().with_idlers(&[(x, 5)]);
    expect(one_at(8), Sensor::ViewForward, (5, 5), EAST, 1.0);
    expect(one_at(9), Sensor::ViewForward, (5, 5), EAST, 0.0);
    expect(one_at(9), Sensor::ProbeCreature, (5, 5), EAST, 3.0 / 16.0);
    expect(one_at(22), Sensor::ProbeCreature, (5, 5), EAST, 1.0);
    expect(one_at(9), Sensor::ProbeCreature, (5, 5), WEST, 1.0);
    expect(one_at(9).using(ToolKind::Wall, (7, 5)), Sensor::ProbeCreature, (5, 5), EAST, 1.0);
}

#[test]
fn walls_are_felt_through_creatures_and_the_edge_is_no_wall() {
    let walled = || field().using(ToolKind::Wall, (4, 5)).with_idlers(&[(3, 5)]);
    expect(walled(), Sensor::ProbeWall, (1, 5), EAST, 2.0 / 16.0);
    expect(walled(), Sensor::ProbeWall, (1, 5), WEST, 1.0);
    expect(walled(), Sensor::WallFr, (1, 5), EAST, (2.0 - 4.0 + 4.0) / 8.0);
    expect(walled(), Sensor::WallFr, (1, 5), WEST, (4.0 - 2.0 + 4.0) / 8.0);
    expect(walled(), Sensor::WallLr, (1, 5), NORTH, 2.0 / 8.0);
    expect(field(), Sensor::WallLr, (1, 5), NORTH, 0.5);
    expect(field(), Sensor::ProbeWall, (1, 5), EAST, 1.0);
}

#[test]
fn pheromone_is_read_as_a_mean_and_as_a_slope() {
    let marked = || field().using(ToolKind::Pheromone, (11, 10)).using(ToolKind::Pheromone, (12, 12));
    expect(marked(), Sensor::PheromonesAround, (10, 10), NORTH, 2.0 / 25.0);
    expect(marked(), Sensor::Scent, (10, 10), NORTH, 1.0 / 13.0);
    expect(marked(), Sensor::ScentFr, (10, 10), WEST, (1.0 - 1.0 / 12.0) / 2.0);
    expect(marked(), Sensor::ScentLr, (10, 10), NORTH, (1.0 + 1.0 / 12.0) / 2.0);
}

#[test]
fn kin_is_sensed_only_just_ahead() {
    let twin = [(Node::Sensor(Sensor::KinForward), Node::Action(Action::MoveEw), 0.0)];
    expect(field().with((6, 5), NORTH, &twin), Sensor::KinForward, (5, 5), EAST, 1.0);
    expect(field().with((6, 5), NORTH, &twin), Sensor::KinForward, (5, 5), NORTH, 0.0);
    expect(field().with_idlers(&[(6, 5)]), Sensor::KinForward, (5, 5), EAST, 0.0);
}
