//! Upkeep, death, breeding, mutation, species and arrivals.

use strum::VariantArray;

use super::*;
use crate::{Edit, prelude::*};

const MIDDLE: (f32, f32) = (500.0, 500.0);

fn genome(text: &str) -> Genome {
    text.parse().unwrap()
}

fn rng() -> Random {
    Clock { tick: 0, seed: 0 }.stream(Purpose::named("test")).numbered(0)
}

#[test]
fn every_gene_that_helps_adds_to_hunger_and_looks_add_nothing() {
    let hunger = |genes: &str| Needs::of(&genome(genes), &Params::default()).hunger;
    for gene in
        "SPD=4 SIZ=8 LEN=9 LIF=7000 FVR=99 PVR=130 FOV=300 AFD=3 APR=-4 AOW=2 AOT=-2 APH=3 MEM=150 WAN=2".split(' ')
    {
        assert!(hunger(&format!("prey {gene}")) > hunger("prey"), "{gene}");
    }
    assert!(hunger("predator ATK=99") > hunger("predator"));
    assert_eq!(hunger("prey BRD=255 TEX=4 MOP=1"), hunger("prey"));
}

#[test]
fn the_starved_become_carrion_which_rots_into_a_plant() {
    let mut plot = Plot::new(|params| (params.prey_upkeep, params.rot) = (10.0, 1.0));
    plot.prey(MIDDLE, "SPD=0 SIZ=4");
    plot.run(6);
    assert_eq!((plot.count("prey"), plot.count("deaths_starved")), (0, 1));
    assert_eq!(plot.all::<Carrion>()[0].1.0, Energy::of(20.0 + 16.0 - 1.0));
    plot.run(35);
    assert_eq!((plot.count("carrion"), plot.all::<Plant>()[0].0), (0, MIDDLE.into()));
}

#[test]
fn it_dies_at_the_end_of_its_life_span() {
    let mut plot = Plot::plain();
    plot.prey(MIDDLE, "LIF=500");
    plot.run(99);
    assert_eq!(plot.count("prey"), 1);
    plot.run(1);
    assert_eq!([plot.count("prey"), plot.count("deaths_old"), plot.count("species")], [0, 1, 0]);
}

#[test]
fn a_larger_or_longer_animal_stores_more() {
    let held = |genes: &str| {
        let mut plot = Plot::plain();
        let prey = plot.prey(MIDDLE, &format!("BEN=250 {genes}"));
        plot.feed(prey, 400.0);
        plot.run(1);
        plot.vitals(prey).energy.amount()
    };
    assert_eq!([held("SIZ=4 LEN=6"), held("SIZ=8 LEN=6"), held("SIZ=4 LEN=11")], [160.0, 320.0, 192.0]);
}

#[test]
fn its_body_grows_with_age_up_to_its_greatest_length() {
    let lengths = [0, 200, 400, 4000].map(|age| length(&genome("prey LEN=9"), age, &Params::default()));
    assert_eq!(lengths, [3.0, 6.0, 9.0, 9.0]);
}

#[test]
fn with_twice_its_birthing_energy_it_lays_an_egg_from_which_a_body_is_built() {
    let mut plot = Plot::plain();
    let parent = plot.prey(MIDDLE, "BEN=50 SIZ=4");
    plot.feed(parent, 39.0);
    plot.run(1);
    assert_eq!(plot.count("eggs"), 0);
    plot.feed(parent, 2.0);
    plot.run(1);
    assert_eq!(plot.all::<Egg>()[0].1.energy, Energy::of(50.0));
    plot.run(59);
    let table = plot.table();
    let child = table.rows().find(|&row| table.ids[row] != parent).unwrap();
    assert_eq!((table.vitals[child].energy, table.biographies[child].body), (Energy::of(14.0), Energy::of(36.0)));
    assert_eq!(table.genomes[0], table.genomes[1]);
}

#[test]
fn an_egg_too_poor_for_a_body_becomes_carrion() {
    let mut plot = Plot::plain();
    plot.prey(MIDDLE, "BEN=25 SIZ=4");
    plot.run(60);
    assert_eq!([plot.count("births"), plot.count("eggs"), plot.count("carrion")], [0, 0, 1]);
}

#[test]
fn ready_adults_of_one_species_that_touch_share_the_cost_of_an_egg() {
    const SEXUAL: &str = "SEX=1 BEN=36 SPD=0";
    for (genes, x, eggs) in [(SEXUAL, 505.0, 1), (SEXUAL, 530.0, 0), ("SEX=1 BEN=37 SPD=0", 505.0, 0)] {
        let mut plot = Plot::plain();
        let both = [plot.prey(MIDDLE, SEXUAL), plot.prey((x, 500.0), genes)];
        plot.run(1);
        assert_eq!(plot.count("eggs"), eggs);
        for vitals in both.map(|parent| plot.vitals(parent)) {
            assert_eq!(vitals.energy + vitals.needs.hunger, Energy::of(60.0 - 18.0 * eggs as f32));
        }
    }
}

#[test]
fn a_child_of_two_has_their_mean_genes_or_each_from_one() {
    let (mother, father) = (genome("prey SPD=1 SIZ=2"), genome("prey SPD=3 SIZ=8"));
    let (mut params, mut rng) = (Params::default(), rng());
    assert_eq!(mother.crossed(&father, &params, &mut rng), genome("prey SPD=2 SIZ=5"));
    params.inheritance = Inheritance::Either;
    let children: Vec<_> = (0..40).map(|_| mother.crossed(&father, &params, &mut rng)).collect();
    let possible = [mother, father, genome("prey SPD=1 SIZ=8"), genome("prey SPD=3 SIZ=2")];
    assert!(children.iter().all(|child| possible.contains(child)) && possible.iter().all(|one| children.contains(one)));
}

#[test]
fn in_chance_mode_any_animal_that_can_pay_clones_by_chance() {
    let mut plot = Plot::new(|params| (params.breeding, params.clone_chance) = (Breeding::Chance, 0.25));
    for place in 0..400u16 {
        plot.prey((f32::from(place) * 2.0, 500.0), if place < 200 { "BEN=50 SEX=1" } else { "BEN=70" });
    }
    plot.run(1);
    assert!((35..65).contains(&plot.count("eggs")));
}

#[test]
fn genes_mutate_by_their_groups_chance_and_step_and_stay_in_range() {
    let params = Params { body_mutation: 1.0, body_step: 0.1, brain_mutation: 0.0, energy_step: 1.0, ..default() };
    let (mut parent, mut rng) = (genome("prey"), rng());
    for _ in 0..2000 {
        let child = parent.mutated(&params, &mut rng);
        assert!(Gene::VARIANTS.iter().all(|&gene| (0.0..=1.0).contains(&child.share(gene))));
        assert!((child.get(Gene::Speed) - parent.get(Gene::Speed)).abs() <= 0.505);
        assert_eq!(genome(&child.to_string()), child);
        parent = child;
    }
    for gene in Gene::of(Role::Prey).filter(|gene| matches!(gene.spec().group, Group::Body | Group::Brain)) {
        assert_eq!(parent.get(gene) == genome("prey").get(gene), gene.spec().group == Group::Brain);
    }
}

#[test]
fn a_newborn_founds_a_species_by_many_small_steps_a_colour_or_one_large_step() {
    let params = Params { species_small_step: 0.1, species_colour_step: 20, species_large_step: 0.25, ..default() };
    let reference = genome("prey SPD=2 BRD=100");
    let apart = |genome: Genome| genome.is_apart_from(&reference, &params);
    assert!(!apart(genome("prey SPD=3.2 BRD=120")));
    assert!(apart(genome("prey SPD=3.3 BRD=100")) && apart(genome("prey SPD=2 BRD=121")));
    let moved = |count| {
        Gene::of(Role::Prey).take(count).fold(reference, |mut genome, gene| {
            let step = if genome.share(gene) < 0.5 { 0.15 } else { -0.15 };
            genome.set(gene, genome.get(gene) + step * gene.spec().span());
            genome
        })
    };
    assert!(!apart(moved(17)) && apart(moved(18)));
}

#[test]
fn a_spread_of_0_gives_clones_and_1_any_genes() {
    let speeds = |spread| {
        let mut plot =
            Plot::new(|params| (params.prey_species, params.prey_per_species, params.spread) = (100, 2, spread));
        assert_eq!((plot.count("species"), plot.count("prey")), (100, 200));
        let speeds = plot.table().genomes.iter().map(|genome| genome.get(Gene::Speed));
        speeds.fold((5.0, 0.0), |(least, most), speed| (speed.min(least), speed.max(most)))
    };
    assert_eq!(speeds(0.0), (2.7, 2.7));
    assert!(matches!(speeds(1.0), (..0.3, 4.7..)));
}

#[test]
fn a_click_takes_after_a_living_animal_or_else_the_founders() {
    let mut plot = Plot::plain();
    plot.prey(MIDDLE, "SPD=1.23");
    for tool in [0, 1] {
        plot.0.apply(&Edit::Use { tool, at: Vec2::splat(100.0) }).unwrap();
    }
    let genomes = plot.table().genomes;
    assert_eq!((genomes[1], genomes[2]), (genomes[0], genome("predator")));
}

#[test]
fn immigrants_are_counted() {
    let mut plot = Plot::new(|params| (params.prey_immigration, params.predator_immigration) = (1.0, 1.0));
    plot.run(3);
    assert_eq!([plot.count("prey"), plot.count("predators"), plot.count("immigrants")], [3, 3, 6]);
}
