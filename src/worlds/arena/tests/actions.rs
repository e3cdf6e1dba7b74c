//! What each action does, under both ways of firing.

use super::*;

/// One tick of a creature at (5, 5) that faces east, is fully responsive and has this synapse.
fn acted(firing: Firing, wire: Wire) -> Stage {
    let stage = Stage::empty(Params { firing, ..bare(11, 11) });
    stage.with((5, 5), EAST, &[always(Action::SetResponsiveness), wire]).after(1)
}

#[test]
fn each_move_goes_its_way_and_backwards_when_negative() {
    for &firing in Firing::VARIANTS {
        for (action, (x, y)) in [
            (Action::MoveFr, (6, 5)),
            (Action::MoveReverse, (4, 5)),
            (Action::MoveLr, (5, 4)),
            (Action::MoveRight, (5, 4)),
            (Action::MoveLeft, (5, 6)),
            (Action::MoveEw, (6, 5)),
            (Action::MoveEast, (6, 5)),
            (Action::MoveWest, (4, 5)),
            (Action::MoveNs, (5, 6)),
            (Action::MoveNorth, (5, 6)),
            (Action::MoveSouth, (5, 4)),
        ] {
            assert_eq!(acted(firing, always(action)).site(0), (x, y), "{action:?}");
            assert_eq!(acted(firing, (ALWAYS, Node::Action(action), -16.0)).site(0), (10 - x, 10 - y), "{action:?}");
        }
    }
}

#[test]
fn random_steps_go_every_way() {
    for &firing in Firing::VARIANTS {
        let wires = [always(Action::SetResponsiveness), always(Action::MoveRn)];
        let (mut stage, mut seen) = (Stage::empty(Params { firing, ..bare(99, 99) }).with((49, 49), EAST, &wires), 0u8);
        for _ in 0..60 {
            stage = stage.after(1);
            seen |= 1 << stage.body(0).heading.number();
        }
        assert_eq!(seen, u8::MAX);
    }
}

#[test]
fn a_step_is_as_likely_as_its_value_times_the_responsiveness() {
    let share = |firing, wires: &[Wire]| {
        f64::from(Stage::empty(Params { firing, ..bare(4001, 2) }).with((0, 0), EAST, wires).after(4000).site(0).0)
            / 4000.0
    };
    let (east, half) =
        ((ALWAYS, Node::Action(Action::MoveEw), 1.0), (ALWAYS, Node::Action(Action::SetResponsiveness), 0.0));
    assert_near(share(Firing::Separate, &[east]), 1f64.tanh(), 0.02);
    assert_near(share(Firing::Separate, &[east, half]), 0.5 * 1f64.tanh(), 0.02);
    assert_near(share(Firing::Summed, &[east]), 0.1663 * 1f64.tanh(), 0.02);
}

#[test]
fn the_period_and_the_probe_are_set_on_biosim4s_scales() {
    for &firing in Firing::VARIANTS {
        assert_eq!(acted(firing, (ALWAYS, Node::Action(Action::SetOsc), -16.0)).body(0).period, 3);
        assert_near(acted(firing, always(Action::SetOsc)).body(0).period, 1099.0, 1.0);
        assert_eq!(acted(firing, (ALWAYS, Node::Action(Action::SetProbe), -16.0)).body(0).probe, 1);
        assert_eq!(acted(firing, always(Action::SetProbe)).body(0).probe, 32);
    }
    let unwired = |firing| acted(firing, always(Action::MoveEw)).body(0);
    assert_eq!((unwired(Firing::Summed).period, unwired(Firing::Summed).probe), (35, 17));
    assert_eq!((unwired(Firing::Separate).period, unwired(Firing::Separate).probe), (34, 16));
}

#[test]
fn pheromone_is_left_here_and_around_and_fades() {
    for &firing in Firing::VARIANTS {
        let mut stage = acted(firing, always(Action::EmitPheromone));
        let field = &stage.0.world().resource::<Pheromone>().field;
        assert_eq!([(5, 5), (6, 4), (7, 5)].map(|(x, y)| field.at(Site(x, y))), [48 - 3, 12 - 3, 0]);
    }
    let mut timid = Stage::empty(Params { firing: Firing::Summed, ..bare(3, 3) });
    timid = timid.with((0, 0), EAST, &[always(Action::EmitPheromone)]).after(100);
    assert!(
        timid.0.world().resource::<Pheromone>().amounts().all(|amount| amount == 0),
        "it takes a chance over a half"
    );
}

#[test]
fn a_victim_dies_once_and_takes_no_step() {
    for &firing in Firing::VARIANTS {
        let [killer, runner] =
            [Action::Kill, Action::MoveNs].map(|act| [always(Action::SetResponsiveness), always(act)]);
        let stage =
            Stage::empty(Params { firing, ..bare(9, 9) }).with((3, 3), EAST, &killer).with((5, 3), WEST, &killer);
        let mut stage = stage.with((4, 3), NORTH, &runner).after(2);
        assert_eq!([0, 1, 2].map(|row| stage.body(row).alive), [true, true, false]);
        assert_eq!((stage.site(2), stage.metric("deaths_killed")), ((4, 3), 1.0));
    }
}

#[test]
fn a_blocked_step_fails_and_the_elder_wins_a_site() {
    let (east, west) = ([always(Action::MoveEast)], [always(Action::MoveWest)]);
    let stage =
        Stage::empty(bare(9, 9)).using(ToolKind::Wall, (4, 0)).with((3, 0), NORTH, &east).with((8, 1), NORTH, &east);
    let mut stage = stage.with((5, 5), NORTH, &west).with((3, 5), NORTH, &east).after(1);
    assert_eq!([0, 1, 2, 3].map(|row| stage.site(row)), [(3, 0), (8, 1), (4, 5), (3, 5)]);
    assert_eq!([0, 2].map(|row| stage.body(row).heading.number() as u8), [NORTH, WEST]);
}

#[test]
fn a_site_left_in_the_same_tick_is_free_only_to_close_followers() {
    for (follow_closely, follower) in [(true, (2, 0)), (false, (1, 0))] {
        let (stage, east) = (Stage::empty(Params { follow_closely, ..bare(9, 2) }), [always(Action::MoveEast)]);
        assert_eq!(stage.with((2, 0), EAST, &east).with((1, 0), EAST, &east).after(1).site(1), follower);
    }
}
