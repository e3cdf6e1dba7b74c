//! Creatures as files and as text.

use biotope::{
    Edit,
    scene::{Creature, FORMAT},
    worlds,
};

use crate::{
    conformance::kinds,
    support::{Folder, start},
};

#[test]
fn a_creature_comes_back_from_its_text_and_lives_only_in_its_own_world() {
    for kind in kinds() {
        let source = start(kind.about.presets[0].name, &[]);
        let genome = source.genomes(&[source.living()[0].id]).remove(0);
        let creature = Creature { name: "Zoë \"the\\ quick\")".into(), description: "Two\nlines".into(), genome };
        assert_eq!(Creature::from_ron(&creature.to_ron()).as_ref(), Ok(&creature));
        for about in worlds::all().map(|other| other.about).filter(|other| other.name != kind.about.name) {
            let mut other = start(about.presets[0].name, &[]);
            let before = other.state_hash();
            let error =
                other.apply(&Edit::Spawn(vec![(creature.genome.clone(), other.bounds().center())])).unwrap_err();
            assert_eq!(error.cause, format!("a creature of the {} cannot live in the {}", kind.about.name, about.name));
            assert_eq!(other.state_hash(), before);
        }
    }
}

#[test]
fn a_damaged_creature_is_refused_with_the_file_the_place_and_the_cause() {
    let folder = Folder::new();
    let check = "check reservoir/default --creature a.creature.ron";
    let tape = "3".repeat(64);
    folder.write("a.creature.ron", format!("\u{FEFF}(Genome: \"{tape}\",\r\n WORLD: \"Reservoir\", name: \"Alga\",)"));
    assert!(folder.run(check).contains("Alga can live in this scene"));
    assert!(folder.fail(1, "check a.creature.ron").contains("this is a creature, and not a scene"));
    for (text, message) in [
        ("(world: \"reservoir\", genome: \"33?\")", ":1:30: the genome is damaged: '?' in a genome stands for no gene"),
        ("(world: \"reservoir\", genome: \"333\")", "does not suit this scene: the genome has 3 genes, and not 64"),
        (
            "(world: \"ring\", genome: \"size 1 shape 1 type 2 | |\")",
            "a creature of the ring cannot live in the reservoir",
        ),
        ("(world: \"reservoir\", genome: \"333", ":1:"),
        ("(world: \"reservoir\")", "the creature has no `genome`"),
        ("(world: \"pond\", genome: \"3\")", ":1:9: no world `pond`"),
        ("(world: \"ring\", genom: \"3\")", ":1:17: a creature has no `genom`; did you mean `genome`?"),
        (&format!("(format: {})", FORMAT + 1), &format!("up to format {FORMAT}, not format {}", FORMAT + 1)),
        ("Dear diary", "this is not a creature"),
        (&" ".repeat(Creature::MAX_BYTES + 1), "past the limit of 1 MiB"),
    ] {
        folder.write("a.creature.ron", text);
        let error = folder.fail(1, check);
        assert!(error.starts_with("error: a.creature.ron") && error.contains(message), "{error}");
    }
}

#[test]
fn every_world_has_built_in_creatures_that_can_live_in_it() {
    for kind in kinds() {
        let mut simulation = start(kind.about.presets[0].name, &[]);
        let own = Creature::shipped().into_iter().filter(|creature| creature.genome.world() == kind.about.name);
        let (genomes, known): (Vec<_>, _) = (own.map(|creature| creature.genome).collect(), simulation.next_id());
        assert!(genomes.len() >= 3);
        let middle = simulation.bounds().center();
        simulation.apply(&Edit::Spawn(genomes.iter().map(|genome| (genome.clone(), middle)).collect())).unwrap();
        let arrived: Vec<_> = simulation.living_since(known).iter().map(|organism| organism.id).collect();
        assert_eq!(simulation.genomes(&arrived), genomes);
    }
}
