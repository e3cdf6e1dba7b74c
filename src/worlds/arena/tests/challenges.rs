//! Who passes each challenge, and where each barrier stands.

use super::*;
use crate::worlds::arena::rules::challenges::Judge;

fn under(challenge: Challenge) -> Params {
    Params { challenge, ..bare(64, 64) }
}

fn scores(mut stage: Stage) -> Vec<Option<f32>> {
    let world = &*stage.0.world();
    let judge = Judge::of(world);
    Row::first(judge.creatures.ids.len()).map(|row| judge.score(row)).collect()
}

fn passing(stage: Stage) -> Vec<bool> {
    scores(stage).iter().map(Option::is_some).collect()
}

#[test]
fn each_area_ends_where_biosim4s_does() {
    type Edge = ((u16, u16), f32, (u16, u16));
    let cases: [(Challenge, Edge); 14] = [
        (Challenge::SouthWestCircle, ((32, 21), 0.0, (32, 22))),
        (Challenge::Altruism, ((16, 24), 0.5, (33, 16))),
        (Challenge::NorthEastCircle, ((48, 44), 0.75, (48, 31))),
        (Challenge::EastHalf, ((33, 0), 1.0, (32, 0))),
        (Challenge::EastQuarter, ((49, 0), 1.0, (48, 0))),
        (Challenge::WestEighth, ((7, 0), 1.0, (8, 0))),
        (Challenge::OuterEighths, ((7, 0), 1.0, (8, 0))),
        (Challenge::OuterEighths, ((56, 0), 1.0, (55, 0))),
        (Challenge::CentreGraded, ((48, 32), 0.25, (54, 32))),
        (Challenge::Centre, ((53, 38), 1.0, (54, 32))),
        (Challenge::Corners, ((55, 59), 1.0, (54, 63))),
        (Challenge::CornersGraded, ((3, 60), 0.75, (17, 63))),
        (Challenge::CornersGraded, ((47, 0), 0.0, (46, 0))),
        (Challenge::OnEdge, ((9, 63), 1.0, (9, 62))),
    ];
    for (challenge, (inside, score, outside)) in cases {
        let found = scores(Stage::empty(under(challenge)).with_idlers(&[inside, outside]));
        assert!(found[0].is_some_and(|found| (found - score).abs() < 1e-6), "{challenge:?}: {found:?}");
        assert_eq!(found[1], None, "{challenge:?}");
    }
}

#[test]
fn company_pairs_and_sparseness_count_neighbours() {
    let sites = [(5, 5), (6, 6), (10, 5), (11, 5), (12, 5), (20, 20), (0, 9), (1, 9)];
    let judged = |challenge| passing(Stage::empty(under(challenge)).with_idlers(&sites));
    assert_eq!(judged(Challenge::Company), [true, true, true, true, true, false, false, true]);
    assert_eq!(judged(Challenge::Pairs), [true, true, false, false, false, false, false, true]);

    let block = |x: u16| {
        [(x, 30), (x - 1, 29), (x, 29), (x + 1, 29), (x - 1, 30), (x + 1, 30), (x - 1, 31), (x, 31), (x + 1, 31)]
    };
    let middle_passes =
        |x, crowd| passing(Stage::empty(under(Challenge::CentreSparse)).with_idlers(&block(x)[..crowd]))[0];
    assert_eq!([4, 5, 8, 9].map(|crowd| middle_passes(30, crowd)), [false, true, true, false]);
    assert!(!middle_passes(10, 5));
}

#[test]
fn migration_is_measured_from_the_birthplace() {
    let stage = Stage::empty(under(Challenge::Migration)).with_idlers(&[(60, 60)]);
    let found = scores(stage.with((0, 0), EAST, &[always(Action::MoveEw)]).after(16));
    assert!(found[0] == Some(0.0) && found[1] > found[0]);
}

#[test]
fn a_touch_of_the_edge_is_remembered_but_the_last_step_is_missed() {
    let (east, stage) = ([always(Action::MoveEw)], Stage::empty(under(Challenge::TouchEdge)));
    let stage = stage.with((0, 5), EAST, &east).with((60, 5), EAST, &east).with((61, 6), EAST, &east);
    assert_eq!(passing(stage.after(3)), [true, false, true]);
}

#[test]
fn round_barriers_are_goals_and_count_only_in_order() {
    let spots = |challenge| Stage::empty(Params { barrier: Barrier::Spots, ..under(challenge) });
    assert_eq!(scores(spots(Challenge::NearBarrier).with_idlers(&[(40, 10), (0, 0)])), [Some(0.75), None]);
    assert_eq!(scores(Stage::empty(under(Challenge::NearBarrier)).with_idlers(&[(40, 10)])), [None]);

    let (north, south) = ([always(Action::MoveNorth)], [always(Action::MoveSouth)]);
    let stage = spots(Challenge::Sequence).with((41, 0), NORTH, &north).with((23, 63), NORTH, &south);
    assert_eq!(scores(stage.with((42, 0), NORTH, &north).after(64)), [Some(5.0 / 32.0), Some(1.0 / 32.0), None]);
}

#[test]
fn radiation_comes_from_the_west_and_then_the_east() {
    let sites: Vec<_> = [0, 4, 32, 63].into_iter().flat_map(|x| (0..400).map(move |y| (x, y))).collect();
    let stage = Stage::empty(Params { steps: 2, height: 400, ..under(Challenge::Radioactive) }).with_idlers(&sites);
    let alive = |stage: &mut Stage| -> Vec<_> {
        stage
            .creatures()
            .bodies
            .chunks(400)
            .map(|column| column.iter().filter(|body| body.alive).count() as u32)
            .collect()
    };
    let mut stage = stage.after(1);
    let halfway = alive(&mut stage);
    assert_eq!([halfway[0], halfway[2], halfway[3]], [0, 400, 400]);
    assert_near(halfway[1], 300.0, 30.0);
    let mut stage = stage.after(1);
    let end = alive(&mut stage);
    assert_eq!([end[1], end[3]], [halfway[1], 0]);
    assert_eq!(stage.metric("survivors"), f64::from(end[1] + end[2]));
}

#[test]
fn from_generation_11_only_the_kin_of_a_sacrifice_breed() {
    let parents = |generation| {
        let kin = [(ALWAYS, Node::Action(Action::MoveEw), 0.0)];
        let stage = Stage::empty(Params { steps: 1, ..under(Challenge::Altruism) }).with_idlers(&[(16, 16)]);
        let mut stage = stage.with((20, 20), NORTH, &kin).with((48, 48), NORTH, &kin);
        stage.0.world().resource_mut::<Round>().finished = generation;
        let mut stage = stage.after(1);
        let parents = stage.0.world().resource::<Round>().parents.clone().unwrap();
        parents.into_iter().map(|id| stage.creatures().row(id).unwrap().index()).collect::<Vec<_>>()
    };
    assert_eq!(parents(10), [0, 1]);
    assert_eq!(parents(11), [1; 10]);
}

#[test]
fn areas_and_paint_join_the_challenge_and_erasing_overrules_all() {
    let safe_areas = vec![Region::Rectangle(0.0, 0.0, 0.25, 0.25), Region::Circle(0.25, 0.75, 0.125)];
    let stage = Stage::empty(Params { safe_areas, ..under(Challenge::EastHalf) });
    let stage = stage.with_idlers(&[(15, 15), (16, 15), (16, 55), (22, 54), (20, 5), (40, 5), (41, 5)]);
    let stage = stage.using(ToolKind::SafeArea, (20, 5)).using(ToolKind::EraseArea, (41, 5));
    assert_eq!(passing(stage), [true, false, true, false, true, true, false]);
    let moved =
        Stage::empty(under(Challenge::EastHalf)).with_idlers(&[(5, 5), (60, 5)]).using(ToolKind::NewGoal, (9, 9));
    assert_eq!(passing(moved), [true, false]);
}

#[test]
fn the_brainless_fail_only_where_the_scene_says_so() {
    for brainless_fail in [false, true] {
        let stage = Stage::empty(Params { brainless_fail, ..under(Challenge::EastHalf) }).with_idlers(&[(60, 5)]);
        assert_eq!(passing(stage), [!brainless_fail]);
    }
}

#[test]
fn a_change_of_challenge_judges_the_generation_before_and_a_barrier_waits_for_its_own() {
    let changes = vec![Change(1, "challenge".into(), "WestEighth".into()), Change(1, "barrier".into(), "Bar".into())];
    let mut stage =
        Stage::empty(Params { steps: 1, changes, ..under(Challenge::EastHalf) }).with_idlers(&[(1, 1)]).after(1);
    assert_eq!((stage.metric("survivors"), walls(&mut stage)), (1.0, 0));
    assert_eq!(walls(&mut stage.after(1)), 2 * 33);
}

fn walls(stage: &mut Stage) -> usize {
    stage.0.world().resource::<Grid>().count(|bits| bits & WALL != 0)
}

#[test]
fn barriers_have_biosim4s_sizes_and_places() {
    for (barrier, sites, corners) in [
        (Barrier::Open, 0, &[][..]),
        (Barrier::Bar, 2 * 65, &[(64, 32), (65, 96)]),
        (Barrier::WanderingBar, 2 * 65, &[]),
        (Barrier::FiveBars, 5 * 3 * 43, &[(31, 11), (97, 117), (63, 43), (65, 85)]),
        (Barrier::NorthBar, 65 * 3, &[(32, 96), (96, 98)]),
        (Barrier::WanderingIsland, 29, &[]),
        (Barrier::Spots, 5 * 81, &[(64, 16), (69, 105)]),
    ] {
        let mut stage = Stage::populated(Params { barrier, ..bare(128, 128) });
        assert_eq!(walls(&mut stage), sites, "{barrier:?}");
        assert!(corners.iter().all(|&(x, y)| stage.0.world().resource::<Grid>().is_wall(Site(x, y))), "{barrier:?}");
        Stage::populated(Params { barrier, steps: 1, ..bare(30, 12) }).after(3);
    }
}
