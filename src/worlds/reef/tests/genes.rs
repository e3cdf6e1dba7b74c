use super::*;
use crate::worlds::reef::rules::mutation::mutated;

fn rng(number: u64) -> Random {
    Clock { tick: 0, seed: 0 }.stream(Purpose::named("test")).numbered(number)
}

#[test]
fn a_long_line_of_mutants_keeps_to_the_limits_and_reads_back_from_text_and_bytes() {
    let params = Params { new_part: 0.5, copy_part: 0.3, new_link: 1.0, new_reflex: 1.0, new_neuron: 0.5, ..default() };
    let params = Params { lose_part: 0.04, ..params };
    let (mut genome, mut fullest) = (Genome::ancestor(), [0; 3]);
    for generation in 0..2000 {
        genome = mutated(&genome, &params, &mut rng(generation));
        assert_eq!(genome.to_string().parse(), Ok(genome.clone()));
        assert_eq!(Reef::unpack(&Reef::pack(&genome)), Ok(genome.clone()));
        let counts = [genome.parts.len(), genome.links.len(), genome.parts_of(PartKind::Eye).count()];
        fullest = std::array::from_fn(|nth| fullest[nth].max(counts[nth]));
    }
    assert_eq!(fullest, [MOST_PARTS, MOST_LINKS, MOST_EYES]);
}

/// A mutant of these genes, under one kind of mutation alone.
fn only(genes: &str, change: fn(&mut Params)) -> Genome {
    let mut params =
        Params { step_chance: 0.0, colour_step: 0.0, new_part: 0.0, copy_part: 0.0, lose_part: 0.0, ..default() };
    (params.new_link, params.new_reflex, params.new_neuron, params.lose_link) = (0.0, 0.0, 0.0, 0.0);
    change(&mut params);
    mutated(&genes.parse().unwrap(), &params, &mut rng(0))
}

fn links(genome: &Genome) -> Vec<String> {
    genome.links.iter().map(|link| format!("{}>{}={}", link.from, link.to, link.weight)).collect()
}

#[test]
fn an_eye_is_copied_and_lost_with_its_links() {
    const GENES: &str = "eye1@30=1 bias>thrust=1 eye1.meat.side>turn=2";
    let copied = only(GENES, |params| params.copy_part = 1.0);
    assert_eq!(links(&copied), ["bias>thrust=1", "eye1.meat.side>turn=2", "eye2.meat.side>turn=2"]);
    assert_eq!(links(&only(GENES, |params| params.lose_part = 1.0)), ["bias>thrust=1"]);
}

#[test]
fn a_new_neuron_splits_a_link_and_at_first_changes_nothing() {
    let split = only("bias>thrust=0.6", |params| params.new_neuron = 1.0);
    assert_eq!(links(&split), ["bias>hidden1=1", "hidden1>thrust=0.6"]);
    assert_eq!(split.respond([]).output(Output::Thrust), 0.6);
}

#[test]
fn a_bad_genome_is_refused_with_the_cause() {
    for (genes, cause) in [
        ("size=9", "`size` cannot be 9: it takes 0.3 to 8"),
        ("gut=NaN", "`gut` cannot be NaN"),
        ("sise=1", "did you mean `size`?"),
        ("colour=1,1", "three numbers"),
        ("tail", "a gene is written like"),
        ("tial@180=1", "did you mean `tail`?"),
        ("tail@200=1", "angle cannot be 200"),
        ("eye1@0=1 eye1@90=1", "each of `eye1` to `eye4` once"),
        ("eye2.meat.side>turn=1", "no such eye"),
        ("turn>thrust=1", "which is an output"),
        ("bias>pain=1", "which is an input"),
        ("bias>trun=1", "did you mean `turn`?"),
        (&"fin@90=1 ".repeat(17), "up to 16 parts"),
    ] {
        let error = genes.parse::<Genome>().unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
    }
}
