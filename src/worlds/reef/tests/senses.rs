use super::*;

/// It sees 95 units, over the front half.
const VIEWER: &str = "eye1@45=1";

#[test]
fn an_eye_tells_the_nearest_of_each_kind_apart() {
    let mut tank = Tank::plain();
    let viewer = tank.add((300.0, 300.0), VIEWER);
    tank.add((319.0, 300.0), "");
    tank.add((330.0, 310.0), "");
    tank.add((300.0, 338.0), "colour=1,1,1");
    tank.add((300.0, 243.0), "jaw@0=1");
    tank.add_meat((376.0, 300.0), 5.0);
    for (sight, near, side) in [("kin", 0.8, 0.0), ("stranger", 0.6, 1.0), ("armed", 0.4, -1.0), ("meat", 0.2, 0.0)] {
        assert_near(tank.neuron(viewer, &format!("eye1.{sight}.near")), near);
        assert_near(tank.neuron(viewer, &format!("eye1.{sight}.side")), side);
    }
}

#[test]
fn an_eye_misses_what_is_outside_its_arc_or_its_range() {
    let mut tank = Tank::plain();
    let viewer = tank.add((300.0, 300.0), "eye1@45=1 eye2@180=1");
    tank.add((281.0, 300.0), "");
    tank.add((396.0, 300.0), "");
    assert_eq!(tank.neuron(viewer, "eye1.kin.near"), 0.0);
    assert_near(tank.neuron(viewer, "eye2.kin.near"), 0.8);
}

#[test]
fn a_lantern_looks_like_algae() {
    let mut tank = Tank::plain();
    let viewer = tank.add((300.0, 300.0), VIEWER);
    assert_eq!(tank.neuron(viewer, "eye1.algae.side"), 0.0);
    tank.add((300.0, 347.5), "lantern@0=1");
    assert_near(tank.neuron(viewer, "eye1.algae.near"), 0.3 + 0.75);
    assert_near(tank.neuron(viewer, "eye1.algae.side"), 1.5 / 2.15);
}

#[test]
fn a_reflex_turns_an_animal_toward_what_it_sees() {
    let mut tank = Tank::plain();
    let viewer = tank.add((300.0, 300.0), "eye1@45=1 fin@90=1 eye1.meat.side>turn=8");
    tank.add_meat((310.0, 340.0), 50.0);
    tank.beats(1);
    assert_near(tank.motion(viewer).turn, 0.06 + 0.12);
    assert!(tank.motion(viewer).heading.y > 0.6);
}

#[test]
fn a_hidden_neuron_remembers_from_beat_to_beat() {
    let mut tank = Tank::plain();
    let id = tank.add((300.0, 300.0), "bias>hidden1=0.25 hidden1>hidden1=1 hidden1>thrust=1");
    let thrusts = [(); 5].map(|()| {
        tank.beats(1);
        let row = tank.row(id);
        tank.all().minds[row].will.thrust
    });
    assert_eq!(thrusts, [0.25, 0.5, 0.75, 1.0, 1.0]);
}

#[test]
fn speed_goes_half_way_to_what_tails_and_jets_give() {
    let mut tank = Tank::plain();
    let ids = ["tail@180=1 bias>thrust=1", "tail@90=2 shell@0=1.25 bias>thrust=1", "jet@0=1 bias>burst=1"]
        .map(|genes| tank.add((300.0, 300.0), genes));
    tank.beats(1);
    for (id, full) in ids.into_iter().zip([2.6, 0.2 + 2.4 / 2f32.sqrt(), -3.5]) {
        assert_near(tank.motion(id).speed, full / 2.0);
    }
}

#[test]
fn an_animal_bounces_off_a_wall() {
    let mut tank = Tank::plain();
    let id = tank.add_heading((638.0, 300.0), vec2(0.8, 0.6), "tail@180=1 bias>thrust=1");
    tank.beats(1);
    assert!(tank.motion(id).heading.abs_diff_eq(vec2(-0.8, 0.6), 1e-5));
    assert_near(tank.all().positions[0].at.x, 640.0 - (4.0 * 1.3 * 0.8 - 2.0));
}

#[test]
fn an_eye_sees_which_way_its_kin_head() {
    let mut tank = Tank::plain();
    let viewer = tank.add((300.0, 300.0), "eye1@45=1 eye1.school.side>turn=1");
    tank.add_heading((347.5, 300.0), Vec2::NEG_Y, "");
    tank.add_heading((320.0, 300.0), Vec2::Y, "colour=1,1,1");
    assert_near(tank.neuron(viewer, "eye1.school.near"), 0.5 / 1.5);
    assert_near(tank.neuron(viewer, "eye1.school.side"), -0.5 / 0.55);
}
