//! The reef from outside: bad input, odd uses, and what evolves in it.

use bevy::math::Vec2;
use biotope::{Edit, Scene, Simulation};

use crate::{
    conformance::look_at,
    support::{reloaded, start, text_of},
};

const SMALL: [(&str, &str); 3] = [("width", "640"), ("height", "480"), ("founders", "100")];

fn after(ticks: u64, preset: &str, changes: &[(&str, &str)]) -> Simulation {
    let mut simulation = start(preset, changes);
    simulation.run(ticks).unwrap();
    assert_eq!(simulation.audit(), Ok(()));
    simulation
}

#[test]
fn a_bad_save_is_refused_with_the_cause() {
    let text = text_of(&start("reef/default", &SMALL).snapshot());
    for (old, new, cause) in [
        ("trunk: 1.0", "trunk: 0.0", "`trunk` has 0"),
        ("health: 1.0", "health: NaN", "`health` has to be over 0"),
        ("speed: 0.0", "speed: inf", "`speed` has inf"),
        ("stomach: 0,", "stomach: 4000000000,", "`stomach` has 4000000000"),
        ("algae: [", "algae: [1, ", "300 plots, but `algae` has 301"),
        ("tail@180=0.7", "tail@181=0.7", "angle cannot be 181"),
    ] {
        assert!(text.contains(old), "{old}");
        let error = Scene::from_ron(&text.replacen(old, new, 1)).err().unwrap();
        assert!(error.cause.contains(cause), "{error}");
    }
}

#[test]
fn bad_founders_are_refused_and_good_ones_come_in_proportion() {
    for (name, value, cause) in [
        ("founders", "8000000", "founders are too many"),
        ("founder_genomes", r#"[(1, "wing@90=1")]"#, "no part `wing`"),
        ("founder_genomes", r#"[(0, "")]"#, "cannot be 0"),
    ] {
        let error = Scene::open("reef/default").unwrap().set(&[(name, value)]).unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
    let reef = start("reef/default", &[("founder_genomes", r#"[(3, "filter@0=1"), (1, "frond@90=1")]"#)]);
    assert_eq!(["grazers", "baskers", "species"].map(|name| reef.metric(name)), [1200.0, 400.0, 2.0].map(Some));
}

#[test]
fn a_thousand_clicks_in_one_place_just_work() {
    let mut simulation = start("reef/default", &[("founders", "0")]);
    for click in 0..1500 {
        simulation.apply(&Edit::Use { tool: click % 3, at: Vec2::splat(300.0) }).unwrap();
    }
    assert_eq!(["grazers", "hunters"].map(|name| simulation.metric(name)), [Some(500.0); 2]);
    let mut resumed = reloaded(&simulation);
    for simulation in [&mut simulation, &mut resumed] {
        simulation.run(100).unwrap();
        look_at(simulation);
        assert_eq!(simulation.audit(), Ok(()));
    }
    assert!(resumed.state_hash() == simulation.state_hash() && simulation.metric("deaths_eaten") > Some(100.0));
}

#[test]
fn after_total_extinction_the_algae_grow_on() {
    let reef = after(2000, "reef/default", &[&SMALL[..], &[("base_cost", "1")]].concat());
    look_at(&reef);
    assert_eq!((reef.population(), reef.metric("species"), reef.metric("meat")), (0, Some(0.0), Some(0.0)));
    assert!(reef.metric("algae") > start("reef/default", &SMALL).metric("algae"));
}

#[test]
fn hunters_baskers_and_armour_evolve_but_no_armour_in_peace() {
    let [reef, peace] = ["reef/default", "reef/peace"].map(|preset| after(100_000, preset, &[]));
    let metrics = reef.metrics();
    for way in ["grazers", "true_hunters", "baskers"] {
        assert!(reef.metric(way) >= Some(50.0), "{way}: {metrics:?}");
    }
    assert!((5.0..=30.0).contains(&reef.metric("species").unwrap()), "{metrics:?}");
    assert!(reef.metric("grazers_armoured") > Some(0.5) && reef.metric("grazers_wary") > Some(0.5), "{metrics:?}");
    assert!(peace.metric("grazers_armoured") < Some(0.15) && peace.metric("hunters") == Some(0.0));
}

#[test]
fn schools_evolve_where_herding_pays_and_not_otherwise() {
    let schools = after(40_000, "reef/schools", &[]);
    let control = after(40_000, "reef/schools", &[("herding", "0"), ("grazing", "0.9")]);
    let outcome = |reef: &Simulation| ["grazers_following", "grazer_alignment"].map(|name| reef.metric(name).unwrap());
    let ([following, alignment], [by_chance, unaligned]) = (outcome(&schools), outcome(&control));
    assert!(following > 0.8 && alignment > 2.0 * unaligned, "{following} follow, aligned by {alignment}");
    assert!(by_chance < 0.3 && unaligned < 0.35, "{by_chance} follow, aligned by {unaligned}");
}
