//! Universes in one process. The conformance tests cover them too.

use std::collections::HashSet;

use biotope::{Edit, Scene, Simulation, sim::universe::Parts};

use crate::support::{Folder, start};

fn islands(universe: &Simulation) -> (&'static dyn Parts, Vec<Simulation>) {
    let parts = universe.kind().parts().unwrap();
    (parts, parts.split(&universe.snapshot()).into_iter().map(Simulation::new).collect())
}

fn species_names(island: &Simulation) -> HashSet<String> {
    island.species().living().map(|species| species.name.clone()).collect()
}

#[test]
fn with_no_migration_each_island_runs_as_a_world_with_its_own_parameters() {
    let mut universe = start("universes/reservoir", &[("migration", "0")]);
    let mut alone = islands(&universe).1;
    universe.run(400).unwrap();
    for ((island, alone), light) in islands(&universe).1.iter().zip(&mut alone).zip(["8", "12", "16", "20"]) {
        alone.run(400).unwrap();
        assert_eq!((island.state_hash(), island.params().values()[0].as_str()), (alone.state_hash(), light));
    }
    assert_eq!(universe.metric("cells"), Some(alone.iter().map(Simulation::population).sum::<usize>() as f64));
    assert_eq!(universe.metric("migrants"), Some(0.0));
}

#[test]
fn migrants_go_to_neighbours_only_and_keep_their_species() {
    for (links, reached) in [("Ring", 3), ("Full", 4)] {
        let mut universe = start("universes/meadow", &[("links", links), ("migration", "0.2")]);
        let (natives, population) =
            (islands(&universe).1.iter().map(species_names).collect::<Vec<_>>(), universe.population());
        universe.run(1).unwrap();
        let first = species_names(&islands(&universe).1[0]);
        assert_eq!(natives.iter().filter(|natives| !natives.is_disjoint(&first)).count(), reached);
        assert_eq!(universe.metric("species"), Some(natives.iter().map(HashSet::len).sum::<usize>() as f64));
        let share = universe.metric("migrants").unwrap() / population as f64;
        assert!((share - 0.2).abs() < 0.04 && universe.population().abs_diff(population) < population / 50, "{share}");
    }
}

#[test]
fn a_ring_animal_travels_packed() {
    let mut universe = start("universes/ring", &[("migration", "1"), ("init_animals", "0"), ("arrivals", "0")]);
    let text = format!("\"size 7 shape 1 type 3 |{} |{}\"", " 3a0f:1:30".repeat(80), " e:19:7".repeat(20));
    let genome = universe.kind().read_genome(&text).unwrap();
    let at = universe.bounds().min;
    universe.apply(&Edit::Spawn(vec![(genome.clone(), at); 100])).unwrap();
    let (parts, mut islands) = islands(&universe);
    let parcels = parts.emigrate(&mut islands[0], 0, &parts.routes(&universe.setup()));
    let bytes: usize = parcels.iter().map(|parcel| parcel.bytes.len()).sum();
    // The genome takes under 300 bytes. Its length, its place and a share of its species' record come on top.
    assert!(islands[0].population() == 0 && bytes < 100 * (300 + 2 + 6 + 8), "{bytes} bytes");
    parts.immigrate(&mut islands[1], 1, &parcels).unwrap();
    assert_eq!(islands[1].genomes(&[islands[1].living()[0].id]), [genome]);
}

#[test]
fn islands_that_are_too_large_together_are_refused_before_they_are_made() {
    for (world, settings, what) in [
        ("arena", "population=1000000 width=2300 height=2300", "1,000,000,000 organisms"),
        ("ring", "init_animals=1000000", "1,000,000,000 organisms"),
        ("reservoir", "columns=1000 rows=1000", "1,000,000,000 sites"),
        ("meadow", "per_island=[] plants=1000000", "sites and plants"),
    ] {
        let settings = settings.replace(' ', " --set ");
        let message = Folder::new().fail(1, &format!("check universes/{world} --set islands=1000 --set {settings}"));
        assert!(message.contains(what), "{message}");
    }
}

#[test]
fn an_island_with_bad_parameters_is_named() {
    let scene = r#"(world: "reservoir-universe", params: (per_island: [{}, {"surface_ligt": 1}]))"#;
    let cause = Scene::from_ron(scene).err().unwrap().cause;
    assert!(cause.starts_with("island 2: ") && cause.contains("did you mean `surface_light`?"), "{cause}");
    assert!(Folder::new().fail(1, "check universes/ring --set islands=5000").contains("1 to 1024"));
}
