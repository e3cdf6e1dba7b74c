//! Breeding, similarity, and the turn from one round to the next.

use super::*;
use crate::{
    prelude::*,
    worlds::arena::{biosim4, rules::breeding},
};

fn genome(genes: impl IntoIterator<Item = u32>) -> Genome {
    Genome(genes.into_iter().map(Gene).collect())
}

/// The genes of a thousand children.
fn children(parents: &[Genome], params: &Params) -> Vec<Vec<u32>> {
    let (parents, stream): (Vec<_>, _) =
        (parents.iter().collect(), Clock { tick: 0, seed: 0 }.stream(Purpose::named("test")));
    let child = |number| breeding::breed(&parents, params, &mut stream.numbered(number)).0;
    (0..1000).map(|number| child(number).0.iter().map(|gene| gene.0).collect()).collect()
}

fn faithful(breeding: Breeding) -> Params {
    Params { breeding, mutation_rate: 0.0, ..Params::default() }
}

#[test]
fn the_pool_deals_any_survivors_gene_to_any_place() {
    let children = children(&[genome([0, 1]), genome([2, 3])], &faithful(Breeding::Pool));
    for gene in 0..4 {
        assert_near(children.iter().filter(|child| child[0] == gene).count() as u32, 250.0, 50.0);
    }
}

#[test]
fn the_fittest_breed_more_and_the_last_is_never_copied() {
    let params = Params { favour_fittest: true, ..faithful(Breeding::Asexual) };
    let children = children(&[genome([0]), genome([1]), genome([2])], &params);
    for (gene, expected) in [(0, 750.0), (1, 250.0), (2, 0.0)] {
        assert_near(children.iter().filter(|child| child[0] == gene).count() as u32, expected, expected / 5.0);
    }
}

#[test]
fn a_cross_takes_one_stretch_and_the_mean_length() {
    let params = Params { favour_fittest: true, ..faithful(Breeding::Sexual) };
    let children = children(&[genome(100..104), genome(0..9)], &params);
    assert!(children.iter().all(|child| child.chunk_by(|a, b| a / 100 == b / 100).count() <= 3));
    assert!(children.iter().all(|child| child.array_windows().all(|[a, b]| a % 100 + 1 == b % 100)));
    assert_near(children.iter().map(|child| child.len() as u32).sum::<u32>(), 6500.0, 60.0);
}

#[test]
fn mutations_replace_a_gene_or_flip_a_bit_and_lengths_keep_to_their_limits() {
    let mutants = |mutation| children(&[genome([0])], &Params { mutation, mutation_rate: 1.0, ..Params::default() });
    assert!(mutants(Mutation::Replace).iter().all(|child| child[0].count_ones() > 2));
    let flips = mutants(Mutation::Flip);
    assert!(flips.iter().all(|child| child[0].count_ones() <= 1));
    assert_eq!(flips.iter().fold(0, |all, child| all | child[0]), !(1 << 16));

    let params = Params { resize_rate: 1.0, gene_limit: 2, ..faithful(Breeding::Asexual) };
    let lengths: Vec<_> = children(&[genome([0]), genome([0, 0])], &params).iter().map(Vec::len).collect();
    assert_eq!((lengths.iter().min(), lengths.iter().max()), (Some(&1), Some(&2)));
}

#[test]
fn similarity_takes_genomes_of_any_lengths() {
    let (a, b, long) = (genome([1, 2, 3, 4]), genome([1, 3, 2, 12]), genome(1..=8));
    for (method, like_b, like_long) in [
        (Similarity::Jaro, (0.75 + 0.75 + 2.0 / 3.0) / 3.0, (1.0 + 0.5 + 1.0) / 3.0),
        (Similarity::Bits, 1.0 - 6.0 / 128.0, 0.5),
        (Similarity::SamePlace, 1.0 / 16.0, 4.0 / 32.0),
        (Similarity::SharedGenes, 0.75, 8.0 / 12.0),
    ] {
        assert_near(method.of(&a, &b), like_b, 1e-6);
        assert_near(method.of(&a, &long), like_long, 1e-6);
    }
}

#[test]
fn with_no_survivors_the_next_generation_is_random_and_the_count_goes_on() {
    let stage = Stage::populated(Params { population: 50, steps: 3, ..bare(20, 20) }).after(10);
    assert_eq!(["generation", "survivors", "births"].map(|name| stage.metric(name)), [3.0, 0.0, 200.0]);
    assert!(stage.metric("diversity") > 0.99);
}

#[test]
fn a_full_grid_and_unequal_genomes_just_work() {
    let params =
        Params { width: 6, height: 6, population: 36, steps: 4, min_genes: 1, resize_rate: 0.5, ..biosim4::defaults() };
    let stage = Stage::populated(params).after(80);
    assert_eq!([stage.metric("generation"), stage.metric("creatures")], [20.0, 36.0]);
    let walled = stage.using(ToolKind::Wall, (3, 3)).after(4);
    assert!(walled.0.population() < 36);
}

#[test]
fn a_save_at_the_end_of_a_round_resumes_exactly() {
    let params = Params { population: 80, steps: 5, challenge: Challenge::EastHalf, ..bare(20, 20) };
    let stage = Stage::populated(params).after(10);
    let resumed = Stage(Simulation::new(stage.0.snapshot()));
    assert_eq!(resumed.after(7).0.state_hash(), stage.after(7).0.state_hash());
}

#[test]
fn a_clicked_killer_can_kill_only_where_the_scene_allows() {
    for (actions, wired) in [(Action::VARIANTS, Action::Kill.bit()), (Action::SIMPLE, 0)] {
        let mut stage = Stage::empty(Params { actions: actions.into(), ..bare(9, 9) }).using(ToolKind::Killer, (4, 4));
        assert_eq!(stage.creatures().brains[0].actions & Action::Kill.bit(), wired);
    }
}

#[test]
fn the_biosim4_preset_is_an_empty_file_with_the_driven_flag_read_right() {
    let expected = Params { misread_driven: false, ..biosim4::defaults() };
    assert_eq!(Scene::open("arena/biosim4").unwrap().params().values(), expected.values());
}
