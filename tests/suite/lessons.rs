//! Each lesson against theory. With `--nocapture` they print the figures of `docs/lessons.md`.

use std::{collections::HashMap, f64::consts::TAU};

use bevy::math::DVec2;
use biotope::{
    Scene, Simulation,
    experiment::sweep::{Estimate, Plan},
    scene::LESSONS,
};

fn lesson(name: &str, seed: u64, changes: &[(&str, &str)]) -> Simulation {
    let mut scene = Scene::open(format!("lessons/{name}")).unwrap();
    scene.set(changes).unwrap();
    scene.seed = seed;
    Simulation::new(scene)
}

/// A metric after some more ticks.
fn after(simulation: &mut Simulation, ticks: u64, metric: &str) -> f64 {
    simulation.run(ticks).unwrap();
    simulation.metric(metric).unwrap()
}

/// Checks that theory lies within one and a half times the 95% interval of the mean: about three standard errors.
fn expect(what: &str, values: impl IntoIterator<Item = f64>, theory: f64) -> f64 {
    let mut estimate = Estimate::default();
    values.into_iter().for_each(|value| estimate.add(value));
    let (mean, margin) = (estimate.mean, estimate.margin().unwrap());
    println!("{what}: {mean:.3} ± {margin:.3}; theory {theory:.3}");
    assert!((mean - theory).abs() < 1.5 * margin, "{what}");
    mean
}

#[test]
fn every_lesson_has_a_valid_plan() {
    for lesson in LESSONS {
        let plan = Plan::open(lesson.name.as_ref()).unwrap();
        assert!(plan.title == Scene::open(lesson.name).unwrap().title && plan.replicates > 1, "{}", lesson.name);
    }
}

#[test]
fn a_neutral_marker_takes_over_as_often_as_its_starting_share() {
    for (start, seeds) in [(0.2, 0..400), (0.7, 400..800)] {
        let took_over = |seed| {
            let changes = [("population", "10"), ("steps", "1"), ("marker_start", &start.to_string())];
            let mut arena = lesson("drift", seed, &changes);
            std::iter::repeat_with(|| after(&mut arena, 5, "marker_share")).find(|share| share.fract() == 0.0).unwrap()
        };
        expect(&format!("takeovers from {start}"), seeds.map(took_over), start);
    }
}

#[test]
fn diversity_is_lost_faster_in_small_populations() {
    const GENERATIONS: i32 = 20;
    let [small, large] = [(10, 0..300), (40, 300..600)].map(|(size, seeds)| {
        let left = |seed| {
            let mut arena = lesson("drift", seed, &[("population", &size.to_string()), ("steps", "1")]);
            let share = after(&mut arena, 1 + GENERATIONS as u64, "marker_share");
            share * (1.0 - share) / (0.3 * 0.7)
        };
        expect(
            &format!("diversity left among {size}"),
            seeds.map(left),
            (1.0 - 1.0 / f64::from(size)).powi(GENERATIONS),
        )
    });
    assert!(small < large / 2.0);
}

#[test]
fn a_favoured_gene_spreads_along_a_logistic_curve() {
    // Half the wanderers end in the east half. Those who head east do so from 32 more of the 160 columns.
    let advantage: f64 = (0.5 + 32.0 / 160.0) / 0.5;
    let run = |seed| {
        // Theory is for a large population in which none is in another's way. The lesson's own lags a little.
        let mut arena = lesson("selection", seed, &[("population", "2000"), ("height", "2000")]);
        arena.run(32).unwrap();
        [4, 8, 12, 16].map(|_| after(&mut arena, 4 * 32, "marker_share"))
    };
    let runs: Vec<_> = (0..24).map(run).collect();
    for (index, generation) in [4, 8, 12, 16].into_iter().enumerate() {
        let odds = 0.05 / 0.95 * advantage.powi(generation);
        expect(&format!("share in generation {generation}"), runs.iter().map(|run| run[index]), odds / (1.0 + odds));
    }
}

#[test]
fn predator_peaks_follow_prey_peaks_by_a_quarter_of_a_cycle() {
    const SAMPLES: usize = 160;
    let lags = [0, 1, 2].map(|seed| {
        let mut meadow = lesson("cycles", seed, &[]);
        let counts = [(); SAMPLES].map(|()| [after(&mut meadow, 100, "prey"), after(&mut meadow, 0, "predators")]);
        // The strength and phase of one period in the numbers of prey and of predators.
        let waves = |period: usize| {
            [0, 1].map(|kind| {
                let mean = counts.iter().map(|at| at[kind]).sum::<f64>() / SAMPLES as f64;
                let turned = |index: usize| DVec2::from_angle(TAU * index as f64 / period as f64);
                (0..SAMPLES).map(|index| (counts[index][kind] - mean) * turned(index)).sum::<DVec2>()
            })
        };
        let strength = |period: &usize| waves(*period).map(DVec2::length).iter().product::<f64>();
        let period = (10..=SAMPLES).max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap();
        let [prey, predators] = waves(period);
        let lag = prey.angle_to(predators) / TAU;
        println!("predators lag by {lag:.3} of {} ticks; theory 0.250", 100 * period);
        lag
    });
    // A quarter is for small swings with no delays, so it is only near.
    assert!(lags.iter().all(|&lag| lag > 0.0) && (lags.iter().sum::<f64>() / 3.0 - 0.25).abs() < 0.1);
}

#[test]
fn less_migration_makes_islands_differ_more() {
    const ISLANDS: f64 = 6.0;
    const SIZE: f64 = 40.0;
    // Wright's island model, as the chances that two organisms from one island, and from two, are of one species.
    let theory = |migration: f64| {
        let unmutated = (1.0f64 - 0.001).powi(2 * 4);
        let stay_together = (1.0 - migration).powi(2) + migration * migration / (ISLANDS - 1.0);
        let come_together = (1.0 - stay_together) / (ISLANDS - 1.0);
        let (mut within, mut between) = (0.0, 0.0);
        for _ in 0..5000 {
            let mixed = |together: f64| unmutated * (together * within + (1.0 - together) * between);
            (within, between) = (1.0 / SIZE + (1.0 - 1.0 / SIZE) * mixed(stay_together), mixed(come_together));
        }
        1.0 - (1.0 - within) / (1.0 - within / ISLANDS - (1.0 - 1.0 / ISLANDS) * between)
    };
    let measured = [0.0025, 0.01, 0.05].map(|migration| {
        let run = |seed| {
            let changes = [("steps", "2"), ("migration_period", "2"), ("migration", &migration.to_string())];
            let mut universe = lesson("islands", seed, &changes);
            universe.run(2 * 120).unwrap();
            let mut sample =
                || [after(&mut universe, 10, "diversity_within"), after(&mut universe, 0, "diversity_overall")];
            let sums = (0..30).map(|_| sample()).fold([0.0; 2], |sums, it| [sums[0] + it[0], sums[1] + it[1]]);
            1.0 - sums[0] / sums[1]
        };
        expect(&format!("differentiation at {migration}"), (0..5).map(run), theory(migration))
    });
    assert!(measured.is_sorted_by(|less, more| less > more));
}

#[test]
fn neighbours_are_eaten_as_often_as_they_are_strangers() {
    const KIN_DISTANCES: [usize; 2] = [0, 1];
    let mut clones = lesson("kin", 0, &[("child_mutation", "0")]);
    assert!(after(&mut clones, 1000, "deaths_eaten") == 0.0 && clones.population() > 1000);

    // A colony grows up in peace, and copies of it are let loose for one tick each.
    let mut colony = lesson("kin", 0, &[("kin_distance", "256"), ("can_eat", "false")]);
    colony.run(1500).unwrap();
    let mut totals = [[0.0; 2]; 2];
    for _ in 0..16 {
        colony.run(21).unwrap();
        for (distance, [eaten, theory]) in KIN_DISTANCES.iter().zip(&mut totals) {
            let mut scene = colony.snapshot();
            scene.set(&[("kin_distance", distance.to_string().as_str()), ("can_eat", "true")]).unwrap();
            *eaten += after(&mut Simulation::new(scene), 1, "deaths_eaten");
            // A stranger feels one of eight sites, unless it is itself eaten first. No cell is eaten twice.
            let strangers = strangers(&colony, *distance);
            let attack = |site: &Site| (1.0 + (7.0f64 / 8.0).powi(strangers[site].len() as i32)) / 2.0 / 8.0;
            let risk = |around: &Vec<Site>| 1.0 - around.iter().map(|site| 1.0 - attack(site)).product::<f64>();
            *theory += strangers.values().map(risk).sum::<f64>();
        }
    }
    for (distance, [eaten, theory]) in KIN_DISTANCES.iter().zip(totals) {
        println!("eaten with kin within {distance}: {eaten}; theory {theory:.0}");
        assert!(theory > 100.0 && (eaten / theory - 1.0).abs() < 0.15);
    }
    assert!(totals[0][0] > totals[1][0]);
}

type Site = (i32, i32);

/// For each cell, the neighbours that differ from it in more than so many genes.
fn strangers(colony: &Simulation, kin_distance: usize) -> HashMap<Site, Vec<Site>> {
    let (living, columns) = (colony.living(), colony.bounds().width() as i32);
    let genomes = colony.genomes(&living.iter().map(|cell| cell.id).collect::<Vec<_>>());
    let genes = genomes.iter().map(|genome| colony.kind().write_genome(genome).unwrap());
    let cells: HashMap<Site, String> =
        living.iter().map(|cell| (cell.at.x as i32, cell.at.y as i32)).zip(genes).collect();
    let strangers_of = |(&(x, y), own): (&Site, &String)| {
        let differs = |other: &String| {
            other != own && own.chars().zip(other.chars()).filter(|(a, b)| a != b).count() > kin_distance
        };
        let around = (0..9).map(|step| ((x + step % 3 - 1).rem_euclid(columns), y + step / 3 - 1));
        ((x, y), around.filter(|site| cells.get(site).is_some_and(differs)).collect())
    };
    cells.iter().map(strangers_of).collect()
}
