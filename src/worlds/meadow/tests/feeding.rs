//! Plants, grazing, hunting, carrying and pheromones.

use super::*;
use crate::Edit;

const MIDDLE: (f32, f32) = (500.0, 500.0);

fn with_cluster(life: u32, change: impl FnOnce(&mut Params)) -> Plot {
    let mut plot = Plot::new(change);
    plot.0.world().resource_mut::<Clusters>().0.push(Cluster::new(MIDDLE.into(), life));
    plot
}

fn clusters(plot: &mut Plot) -> usize {
    plot.0.world().resource::<Clusters>().0.len()
}

#[test]
fn plants_fill_their_cluster_without_overlap_and_grow_to_a_set_energy() {
    let mut plot = with_cluster(1000, |_| {});
    plot.run(1400);
    let plants = plot.all::<Plant>();
    assert!(plants.len() > 30);
    for (index, (at, Plant(energy))) in plants.iter().enumerate() {
        assert!(at.distance(MIDDLE.into()) <= 90.0 && *energy == Energy::of(24.0));
        assert!(plants[..index].iter().all(|(other, _)| other.distance(*at) >= 16.0));
    }
}

#[test]
fn a_timed_cluster_sprouts_on_the_beat_until_it_runs_out() {
    let mut plot = with_cluster(35, |params| (params.growth, params.sprout_interval) = (Growth::Timed, 10));
    let counts = [9, 1, 90].map(|ticks| {
        plot.run(ticks);
        (plot.count("plants"), clusters(&mut plot))
    });
    assert_eq!(counts, [(0, 1), (1, 1), (3, 0)]);
}

#[test]
fn new_clusters_appear_by_their_chance() {
    let mut plot = Plot::new(|params| params.cluster_chance = 0.1);
    plot.run(1000);
    assert!((70..130).contains(&clusters(&mut plot)));
}

#[test]
fn prey_eats_a_plant_and_stands_still_to_chew() {
    let mut plot = Plot::plain();
    let prey = plot.prey(MIDDLE, "SIZ=6");
    plot.plant((505.0, 500.0));
    plot.run(1);
    let (vitals, at) = (plot.vitals(prey), plot.at(prey));
    assert_eq!(vitals.energy + vitals.needs.hunger, Energy::of(84.0));
    plot.run(13 * 24 / 6);
    assert_eq!(plot.at(prey), at);
    plot.run(1);
    assert_ne!(plot.at(prey), at);
}

#[test]
fn nothing_tunnels_through_its_food() {
    let mut plot = Plot::new(|params| params.drag = 0.0);
    plot.prey(MIDDLE, "SPD=5 SIZ=1 AFD=0");
    // Out of reach both before and after the step.
    plot.plant((502.5, 503.5));
    plot.run(1);
    assert_eq!(plot.count("plants"), 0);
}

#[test]
fn the_nearer_gets_a_plant_and_then_the_older() {
    for (second_at, winner) in [(505.0, 1), (506.0, 0)] {
        let mut plot = Plot::plain();
        let both = [494.0, second_at].map(|x| plot.prey((x, 500.0), "SPD=0 SIZ=4 FOV=360"));
        plot.plant(MIDDLE);
        plot.run(1);
        assert_eq!(both.map(|prey| plot.vitals(prey).rest > 0), [winner == 0, winner == 1]);
    }
}

#[test]
fn a_chase_starts_within_the_attack_distance_and_lasts_within_vision() {
    let mut plot = Plot::plain();
    let predator = plot.predator(MIDDLE, "SPD=0 ATK=40 FVR=100 FOV=360");
    plot.prey((500.0, 550.0), "SPD=0");
    plot.run(1);
    assert_eq!(plot.quarry(predator), None);
    let runner = plot.prey((530.0, 500.0), "SPD=3 SIZ=6.25 PVR=0");
    plot.run(30);
    plot.prey((500.0, 480.0), "SPD=0");
    plot.run(1);
    assert_eq!(plot.quarry(predator), Some(runner));
    plot.run(10);
    assert_ne!(plot.quarry(predator), Some(runner));
}

#[test]
fn no_chase_starts_while_another_predator_is_in_the_territory() {
    for (rival_at, chases) in [(430.0, false), (420.0, true)] {
        let mut plot = Plot::plain();
        let predator = plot.predator(MIDDLE, "");
        plot.predator((rival_at, 500.0), "");
        plot.prey((540.0, 500.0), "");
        plot.run(1);
        assert_eq!(plot.quarry(predator).is_some(), chases);
    }
}

#[test]
fn a_kill_feeds_one_predator_less_the_loss_and_it_rests_longer_than_after_a_miss() {
    let attack = |kill_odds| {
        let mut plot = Plot::new(|params| (params.kill_odds, params.territory) = (kill_odds, 0.0));
        let both = [495.0, 507.0].map(|x| plot.predator((x, 500.0), "SPD=0 FOV=360"));
        plot.prey(MIDDLE, "SPD=0 SIZ=2");
        plot.run(1);
        both.map(|predator| plot.vitals(predator)).map(|vitals| (vitals.energy + vitals.needs.hunger, vitals.rest))
    };
    assert_eq!(attack(100.0), [(Energy::of(60.0 + 0.8 * (60.0 + 24.0)), 60), (Energy::of(60.0), 0)]);
    assert_eq!(attack(0.0), [(Energy::of(60.0), 30); 2]);
}

#[test]
fn the_odds_of_a_kill_grow_with_the_ratio_of_sizes() {
    let kills = |prey_size| {
        let mut plot = Plot::new(|params| params.territory = 0.0);
        for pair in 0..200u8 {
            let at = (50.0 + f32::from(pair % 15) * 60.0, 50.0 + f32::from(pair / 15) * 60.0);
            plot.predator(at, "SIZ=6 LEN=6");
            plot.prey(at, &format!("SIZ={prey_size} LEN=6"));
        }
        plot.run(1);
        plot.count("deaths_eaten")
    };
    for (prey_size, expected) in [(3, 160), (6, 100), (12, 40)] {
        assert!(kills(prey_size).abs_diff(expected) < 20);
    }
}

#[test]
fn predators_eat_the_eggs_and_the_remains_of_prey() {
    for allowed in [true, false] {
        let mut plot =
            Plot::new(|params| (params.eat_eggs, params.eat_carrion, params.meal_rest) = (allowed, allowed, 0));
        let prey = plot.prey(MIDDLE, "SPD=0 BEN=20 LIF=500");
        plot.change(prey, |all, row| all.vitals[row].age = 498);
        plot.run(2);
        assert_eq!((plot.count("eggs"), plot.count("carrion")), (1, 1));
        plot.predator((495.0, 500.0), "FOV=360");
        plot.run(55);
        assert_eq!([plot.count("eggs"), plot.count("carrion")], [usize::from(!allowed); 2]);
    }
}

#[test]
fn a_carried_plant_is_dropped_at_a_collision_and_starts_a_cluster() {
    let mut plot = Plot::new(|params| params.sprout_chance = 0.0);
    let prey = [(); 40].into_iter().zip(0u8..).map(|((), lane)| {
        let y = 30.0 + 24.0 * f32::from(lane);
        plot.plant((905.0, y));
        plot.prey((900.0, y), "CAR=0.1 FVR=15")
    });
    let prey: Vec<_> = prey.collect();
    plot.run(1);
    let carriers = prey.iter().filter(|&&prey| plot.vitals(prey).load == Energy::of(24.0)).count();
    assert!(carriers > 0 && plot.count("plants") == 0);
    while clusters(&mut plot) == 0 && plot.0.tick() < 100 {
        plot.run(1);
    }
    assert_eq!((clusters(&mut plot), plot.count("plants")), (carriers, carriers));
}

#[test]
fn it_may_turn_after_a_meal() {
    for (genes, goes_on) in [("TRN=0", true), ("TRN=1", false)] {
        let mut plot = Plot::new(|params| params.chewing = 0.0);
        let prey = plot.prey(MIDDLE, genes);
        plot.plant((505.0, 500.0));
        plot.run(10);
        assert_eq!(plot.at(prey).x > 500.0, goes_on);
    }
}

#[test]
fn a_trail_costs_energy_leads_only_its_own_species_to_the_food_and_fades() {
    const LAYER: &str = "LAY=1 APH=2 FVR=10";
    for (genes, following, follows) in [(LAYER, true, true), (LAYER, false, false), ("APH=2 FVR=10", true, false)] {
        let mut plot = Plot::new(|params| (params.chewing, params.following) = (0.0, false));
        let layer = plot.prey(MIDDLE, LAYER);
        plot.plant((505.0, 500.0));
        plot.run(60);
        let (marks, vitals) = (plot.all::<Mark>(), plot.vitals(layer));
        assert!(marks.len() == 4 && marks.iter().all(|(_, mark)| mark.food.distance(MIDDLE.into()) < 3.0));
        assert_eq!(vitals.energy + Energy(60 * vitals.needs.hunger.0) + Energy::of(4.0 * 0.3), Energy::of(84.0));

        plot.0.apply(&Edit::Set { name: "following".into(), value: following.to_string() }).unwrap();
        let passer = plot.prey((540.0, 520.0), genes);
        plot.run(30);
        assert_eq!(plot.at(passer).x < 540.0, follows);
        plot.run(150);
        assert_eq!(plot.count("pheromones"), 0);
    }
}
