//! SenseList, tracts and genomes.

use rand::RngExt;

use super::*;
use crate::{
    neural::patterns::Winner,
    prelude::*,
    storage::keep_to_baseline,
    vectorised,
    worlds::ring::{
        checks::check_genome,
        rules::{
            mutation::{self, random_genome},
            senses::{BUILT_IN, SenseList},
            sensing::{AnySense, Sense},
        },
    },
};

#[test]
fn an_animal_sees_seven_positions_ahead_and_nothing_behind_even_across_the_seam() {
    for (start, facing) in [(5, 1), (17, 1), (12, -1), (2, -1)] {
        for offset in -9..=9i32 {
            let mut pen = Pen::plain();
            let walker = pen.herd(1, start, facing, WALKER, 50);
            pen.plant((start as i32 + offset * i32::from(facing)).rem_euclid(20) as u32, 10);
            assert_eq!(pen.run(1).body(walker).position != start, (0..8).contains(&offset), "{start} {offset}");
        }
    }
}

#[test]
fn a_trigger_has_to_match_in_every_field_that_is_not_wild() {
    // Size 1, shape 2, type 0, at distance 3.
    let moves = |trigger: &str, facing: i8, wildcards: f32| {
        let mut pen = Pen::new(|params| params.wildcards = wildcards);
        let walker = pen.herd(1, 1, facing, &format!("size 0 shape 0 type 2 | {trigger}:0:9 |"), 50);
        pen.food(if facing > 0 { 4 } else { 18 }, Appearance { size: 1, shape: 2, kind: 0 }, 10);
        pen.run(1).body(walker).position != 1
    };
    for facing in [1, -1] {
        assert!(moves("611", facing, 0.5) && moves("611", facing, 0.0));
        for (wrong, forgiven) in [("612", "1612"), ("619", "2619"), ("651", "4651"), ("411", "8411")] {
            assert!(!moves(wrong, facing, 0.5) && moves(forgiven, facing, 0.5) && !moves(forgiven, facing, 0.0));
        }
    }
}

#[test]
fn the_tables_choose_as_a_scan_of_every_tract_would() {
    let params = Params { tracts_per_size: 16, ..default() };
    let baseline = rayon::ThreadPoolBuilder::new().start_handler(|_| keep_to_baseline()).build().unwrap();
    for rng in &mut (0..300).map(rng).collect::<Vec<_>>() {
        let mut genome = random_genome(Appearance::ANIMALS, &params, BUILT_IN, rng);
        genome.senses.push(genome.senses[0].clone());
        let seen = [(); 3].map(|()| Impression(rng.random_range(0..1 << 12)));
        let matches = |tract: &Tract, Impression(bits): Impression| {
            (0..4)
                .all(|field| tract.trigger.field(field).is_none_or(|value| u16::from(value) == bits >> (3 * field) & 7))
        };
        let fires = |tract: &Tract| seen.iter().any(|&impression| matches(tract, impression));
        let fired = (0..=u8::MAX).zip(genome.senses[0].clone()).filter(|(_, tract)| fires(tract));
        let expected = fired.min_by_key(|(_, tract)| std::cmp::Reverse(tract.affinity));
        let expected = expected.map_or(Winner::NONE, |(index, Tract { action, .. })| Winner { index, action });
        let brain = Brain::new(&genome, &params);
        let winner = || vectorised!(matcher => seen.strongest(matcher, &brain.tables, 2));
        assert_eq!([baseline.install(winner), winner()], [expected; 2]);
    }
}

#[test]
fn the_internal_sense_ranks_energy_and_its_change() {
    let every_trigger: String = (0..16).map(|trigger| format!(" {trigger:x}:8:0")).collect();
    for (energy, change, felt) in [(15, -11, 0), (16, -10, 5), (50, 0, 5), (51, 1, 10), (85, 10, 10), (86, 11, 15)] {
        let mut pen = Pen::plain();
        pen.animal(0, &format!("size 0 shape 0 type 2 | |{every_trigger}"), energy);
        edit::<Pool<Animal>>(pen.0.world(), |mut animals| animals.write().minds[0].remembered -= change * UNIT);
        assert_eq!(pen.run(1).things().minds[0].acted[1], Some(felt), "{energy} {change}");
    }
}

#[test]
fn a_lesson_changes_the_tract_that_acted_last_unless_learning_is_off() {
    for (learning, affinities, position) in [(true, [6, 8], 1), (false, [9, 8], 0)] {
        let mut pen = Pen::new(|params| params.learning = learning);
        // It bites at what is out of reach, and while losing energy likes that 3 less.
        let learner = pen.animal(0, "size 0 shape 0 type 2 | f000:16:9 f000:0:8 | 5:2:0", 40);
        pen.plant(5, 10);
        let vision = &pen.run(2).things().minds[0].tables.vision;
        assert_eq!([0, 1].map(|tract| vision.priority(tract)), affinities);
        assert_eq!(pen.run(1).body(learner).position, position);
    }
}

#[test]
fn a_shown_shape_is_seen_for_some_ticks_unless_it_is_scrambled() {
    let steps_taken = |scramble| {
        let mut pen = Pen::new(|params| (params.social, params.show_ticks, params.scramble) = (true, 4, scramble));
        // One shows shape 5 while there is a corpse to see, and the other walks toward that shape.
        pen.animal(7, "size 0 shape 0 type 2 | b040:29:9 |", 90);
        pen.food(9, Appearance { kind: Appearance::CORPSE, ..default() }, 1);
        let follower = pen.animal(0, "size 0 shape 0 type 2 | d028:0:9 |", 90);
        pen.run(10).body(follower).position
    };
    assert_eq!(steps_taken(Scramble::Nothing), 4);
    assert!(steps_taken(Scramble::Shown) < 4);
}

#[test]
fn a_ring_shorter_than_vision_shows_each_thing_once_and_never_the_viewer() {
    for positions in 1..10 {
        for facing in [1, -1] {
            let mut pen = Pen::new(|params| params.positions = positions);
            let eater = pen.herd(1, 0, facing, EATER, 50);
            assert_eq!(pen.run(1).things().minds[0].acted[0], None);
            pen.plant(i32::from(facing).rem_euclid(positions as i32) as u32, 10);
            assert_eq!(pen.run(1).energy(eater), Some(50.0));
        }
    }
}

#[test]
fn mutations_of_every_kind_happen_and_keep_a_genome_within_its_limits() {
    let (params, rng) = (Params::default(), &mut rng(0));
    let mut genome = random_genome(Appearance::ANIMALS, &params, BUILT_IN, rng);
    let mut changes = [0; 6];
    for _ in 0..3000 {
        let old = genome.clone();
        mutation::mutate(&mut genome, &params, BUILT_IN, rng);
        assert_eq!(check_genome(&params, &genome), Ok(()));
        assert_eq!(Genome::try_from(genome.to_string()).as_ref(), Ok(&genome));
        let ([was, is], (before, after)) = ([&old, &genome].map(|it| it.senses.concat()), (old.look, genome.look));
        let tracts = [is.len() > was.len(), is.len() < was.len(), is.len() == was.len() && is != was];
        let looks = [before.size != after.size, before.shape != after.shape, before.kind != after.kind];
        changes.iter_mut().zip([tracts, looks].concat()).for_each(|(count, changed)| *count += u32::from(changed));
    }
    assert!(changes.iter().all(|&count| count > 100), "{changes:?}");
}

/// Tells an animal which half of the ring it is on.
struct Compass;

impl Sense for Compass {
    fn random_tract(_: &Params, rng: &mut Random) -> Tract {
        Tract::random(rng.random_range(0..2), rng)
    }

    fn impressions(viewer: &Viewer) -> impl Impressions {
        [Impression(u16::from(viewer.body.position >= viewer.around.params.positions / 2))]
    }

    fn deed(action: u8, _: bool) -> Deed {
        Deed::Step { turn: action & 1 == 1 }
    }
}

#[test]
fn a_third_sense_takes_only_its_three_functions() {
    let mut pen = Pen::new(|params| params.mutation = 1.0);
    pen.0.world().resource_mut::<SenseList>().0.push(AnySense::of::<Compass>());
    let migrant = pen.animal(3, "size 0 shape 0 type 2 | | | 0:0:9", 90);
    assert_eq!(pen.run(12).body(migrant).position, 10);

    pen.0.apply(&crate::Edit::Set { name: "arrivals".into(), value: "20".into() }).unwrap();
    let things = pen.run(20).things();
    let steered = |row: &Row<Animal>| things.minds[*row].acted[2].is_some();
    let generations: Vec<_> = things.animals().filter(steered).map(|row| things.records[row].generation).collect();
    assert!(generations.len() > 20 && generations.iter().any(|&generation| generation > 0));
}
