//! Sensing, steering, moving and bodies.

use super::*;

const MIDDLE: (f32, f32) = (500.0, 500.0);

/// How far down prey that heads right from the middle has been drawn after five ticks.
fn swerve(genes: &str, arrange: impl FnOnce(&mut Plot)) -> f32 {
    let mut plot = Plot::plain();
    let prey = plot.prey(MIDDLE, genes);
    arrange(&mut plot);
    plot.run(5);
    plot.at(prey).y - MIDDLE.1
}

#[test]
fn a_weight_draws_or_repels_by_its_sign() {
    let plant = |plot: &mut Plot| plot.plant((520.0, 540.0));
    assert!(swerve("AFD=1", plant) > 1.0 && swerve("AFD=-1", plant) < -1.0);
    let predator = |plot: &mut Plot| _ = plot.predator((520.0, 540.0), "SPD=0");
    assert!(swerve("APR=1", predator) > 1.0 && swerve("APR=-1", predator) < -1.0);
}

#[test]
fn the_force_is_the_limited_difference_times_the_weight() {
    let mut plot = Plot::new(|params| params.drag = 0.0);
    let prey = plot.prey(MIDDLE, "SPD=2 AFD=3");
    plot.plant((500.0, 550.0));
    plot.run(1);
    let force = (Vec2::new(0.0, 2.0) - Vec2::new(2.0, 0.0)).normalize() * 0.15 * 3.0;
    assert!(plot.at(prey).abs_diff_eq(Vec2::new(502.0, 500.0) + force, 1e-3));
}

#[test]
fn it_tells_its_own_species_from_others() {
    let genes = "AOW=2 AOT=-2";
    assert!(swerve(genes, |plot| _ = plot.prey((520.0, 540.0), genes)) > 1.0);
    assert!(swerve(genes, |plot| _ = plot.prey((520.0, 540.0), "SIZ=4")) < -1.0);
}

#[test]
fn it_sees_only_within_its_radius_and_field_of_view_and_heeds_the_nearest() {
    let aside = |plot: &mut Plot| plot.plant((505.0, 550.0));
    assert!(swerve("FVR=60 FOV=200", aside) > 1.0);
    assert_eq!([swerve("FVR=45 FOV=200", aside), swerve("FVR=60 FOV=90", aside), swerve("FVR=0", aside)], [0.0; 3]);
    let both = |plot: &mut Plot| [(520.0, 550.0), (520.0, 460.0)].into_iter().for_each(|at| plot.plant(at));
    assert!(swerve("", both) < -1.0);
}

#[test]
fn it_looks_to_a_side_as_its_genes_say() {
    let on_the_right = |plot: &mut Plot| plot.plant((505.0, 550.0));
    assert!(swerve("FOV=90 GZR=0.5 MEM=9", on_the_right) > 0.0);
    assert_eq!(swerve("FOV=90 GZL=0.5 MEM=9", on_the_right), 0.0);
}

#[test]
fn it_turns_back_to_food_that_it_remembers() {
    let plants_left = |genes| {
        let mut plot = Plot::plain();
        plot.prey(MIDDLE, &format!("SPD=5 FOV=120 FVR=40 AFD=1 {genes}"));
        plot.plant((520.0, 528.0));
        plot.run(100);
        plot.count("plants")
    };
    assert_eq!([plants_left("MEM=0"), plants_left("MEM=200")], [1, 0]);
}

#[test]
fn with_nothing_in_sight_it_wanders() {
    assert_ne!(swerve("WAN=1", |_| {}), 0.0);
    assert_eq!(swerve("WAN=0", |_| {}), 0.0);
}

#[test]
fn size_slows_the_animal_and_leaves_its_gene_alone() {
    let mut plot = Plot::plain();
    let prey = plot.prey(MIDDLE, "SPD=3 SIZ=6.25");
    plot.run(10);
    assert!((plot.at(prey).x - 520.0).abs() < 0.01);
    assert_eq!(plot.table().genomes[0].get(Gene::Speed), 3.0);
}

#[test]
fn walls_turn_it_back_and_nothing_leaves_the_field() {
    let mut plot = Plot::plain();
    let prey = plot.prey((990.0, 500.0), "SPD=5 SIZ=1");
    for _ in 0..60 {
        plot.run(1);
        assert!(plot.at(prey).x <= 1000.0);
    }
    assert!(plot.at(prey).x < 980.0);
}

#[test]
fn two_on_the_very_same_spot_push_each_other_apart() {
    let mut plot = Plot::plain();
    let [first, second] = [(); 2].map(|()| plot.prey(MIDDLE, "SPD=0 SIZ=5"));
    plot.run(40);
    assert!((9.5..=10.01).contains(&plot.at(first).distance(plot.at(second))));
}

#[test]
fn segments_stay_joined_and_lie_along_the_path_of_the_head() {
    for genes in ["SPD=5 SIZ=2 WAN=2", "SPD=0.5 SIZ=9 WAN=0.2", "SPD=3 SIZ=5 WAN=0.5"] {
        let mut plot = Plot::new(|params| params.store = 1000.0);
        let prey = plot.prey(MIDDLE, &format!("BEN=250 {genes}"));
        plot.feed(prey, 300.0);
        let mut visited = Vec::new();
        for tick in 0..900 {
            plot.run(1);
            let table = plot.table();
            let (position, size) = (table.positions[0], table.phenotypes[0].size);
            visited.push(position.at);
            let mut ahead = position.blended(tick as f32 % 4.0 / 3.0);
            for segment in table.paths[0].segments(ahead, size).take(6) {
                assert!((segment.distance(ahead) - SPACING * size).abs() < 0.01, "{genes}");
                assert!(tick < 700 || visited.iter().any(|at| at.distance(segment) < size + 2.5), "{genes}");
                ahead = segment;
            }
        }
    }
}
