use super::*;

const BITER: &str = "gut=1 jaw@0=1";

/// The health that a victim with these genes, which faces away, has left after one bite.
fn health_after_a_bite(biter: &str, victim: &str) -> f32 {
    let mut tank = Tank::new(|params| (params.bite, params.healing) = (0.5, 0.0));
    tank.add((100.0, 100.0), biter);
    let victim = tank.add((115.0, 100.0), victim);
    tank.beats(1);
    tank.vitals(victim).health
}

#[test]
fn only_the_jaws_and_shells_that_face_each_other_count() {
    assert_near(health_after_a_bite(BITER, ""), 0.5);
    assert_near(health_after_a_bite("jaw@0=1 jaw@90=2", "shell@0=1"), 0.5);
    assert_near(health_after_a_bite(BITER, "shell@180=1"), 0.95);
    assert_eq!(health_after_a_bite("jaw@90=1", ""), 1.0);
}

#[test]
fn a_larger_biter_does_more_harm() {
    assert_near(health_after_a_bite("size=8 jaw@0=0.5", "size=0.5"), 0.5);
}

#[test]
fn a_jaw_that_holds_or_is_at_peace_does_not_bite() {
    assert_eq!(health_after_a_bite("jaw@0=1 kin_in_jaw>hold=1", ""), 1.0);
    assert!(health_after_a_bite("jaw@0=1 kin_in_jaw>hold=1", "colour=1,1,1") < 1.0);
    let mut tank = Tank::new(|params| params.biting = false);
    tank.add((100.0, 100.0), BITER);
    tank.add((115.0, 100.0), "");
    tank.beats(5);
    assert_eq!(tank.count("bites"), 0);
}

#[test]
fn a_jaw_rests_between_bites() {
    let mut tank = Tank::new(|params| params.bite = 0.1);
    tank.add((100.0, 100.0), BITER);
    tank.add((115.0, 100.0), "");
    let bites = [(); 7].map(|()| {
        tank.beats(1);
        tank.count("bites")
    });
    assert_eq!(bites, [1, 1, 1, 2, 2, 2, 3]);
}

#[test]
fn the_nearer_of_two_biters_kills_and_swallows_what_fits() {
    let mut tank = Tank::new(|params| params.digestion = 0.0);
    let far = tank.add((101.5, 100.0), BITER);
    let near = tank.add_heading((128.0, 100.0), Vec2::NEG_X, BITER);
    tank.add((115.0, 100.0), "size=2");
    tank.beats(1);
    assert_eq!([near, far].map(|id| tank.vitals(id).stomach), [Energy::of(30.0), Energy::NONE]);
    assert_eq!((tank.count("deaths_eaten"), tank.count("bites")), (1, 1));
    assert_eq!(Meat::pieces(tank.0.world())[0].energy, Energy::of(28.0 + 14.0 - 30.0));
    tank.beats(1);
    assert_eq!((tank.count("from_kills"), tank.count("from_carrion")), (41, 0), "its kin has the rest");
}

#[test]
fn meat_comes_before_prey_and_is_digested_a_little_at_a_time() {
    let mut tank = Tank::plain();
    let eater = tank.add((100.0, 100.0), "gut=0 jaw@0=1");
    tank.add((110.0, 100.0), "");
    tank.add_meat((113.0, 100.0), 10.12);
    tank.beats(1);
    let Vitals { stomach, energy, .. } = tank.vitals(eater);
    assert_eq!((stomach, tank.count("bites")), (Energy::of(9.0), 0));
    assert_near(energy.amount(), 7.0 + 0.5 - 4.0 * (0.025 + 0.006 + 0.004 * 1.8));
}

#[test]
fn a_spine_turns_half_of_the_bites_away_and_stuns_the_biter() {
    let mut tank = Tank::new(|params| (params.width, params.height, params.healing) = (1200.0, 1200.0, 0.0));
    for place in 0..400u16 {
        let (x, y) = (f32::from(place % 20) * 55.0 + 20.0, f32::from(place / 20) * 55.0 + 20.0);
        tank.add((x, y), BITER);
        tank.add((x + 15.0, y), "spine@180=1");
    }
    tank.beats(1);
    let stunned = tank.all().vitals.iter().filter(|it| it.stunned > 0 && it.health == 0.9 && it.pain > 0.0).count();
    assert!((160..240).contains(&stunned) && stunned + tank.count("deaths_eaten") == 400, "{stunned}");
}
