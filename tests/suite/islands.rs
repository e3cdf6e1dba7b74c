//! Universes in one process. The conformance tests cover them too.

use std::collections::HashSet;

use biotope::{
    Edit, Scene, Simulation,
    islands::Parts,
    view::{Section, Viewport},
};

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
    let parcels = parts.offer(&islands[0], 0, &parts.routes(&universe.setup()));
    let bytes: usize = parcels.iter().map(|parcel| parcel.bytes.len()).sum();
    // The genome takes under 300 bytes. Its length, place, id and condition, and a share of its species' record, come on top.
    assert!(bytes < 100 * (300 + 2 + 6 + 2 + 12 + 8), "{bytes} bytes");
    let receipts = parts.land(&mut islands[1], parcels).unwrap();
    assert_eq!((parts.see_off(&mut islands[0], receipts), islands[0].population()), (100, 0));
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

/// What the cards of the living say of their energy and their age.
fn energies_and_ages(islands: &[Simulation]) -> Vec<Vec<String>> {
    let of = |island: &Simulation, id| {
        let card = island.inspect(&Viewport::on(island.bounds(), 1.0), id).unwrap();
        let facts =
            card.full.into_iter().flat_map(|part| if let Section::Facts(facts) = part { facts } else { vec![] });
        let told = Vec::from_iter(facts.filter(|fact| ["Energy", "Age"].contains(&&*fact.name)).map(|fact| fact.value));
        assert_eq!(told.len(), 2);
        told
    };
    let each = islands.iter().flat_map(|island| island.living().into_iter().map(move |it| of(island, it.id)));
    let mut all: Vec<_> = each.collect();
    all.sort();
    all
}

#[test]
fn a_migrant_keeps_its_energy_and_its_age() {
    for world in ["meadow", "reservoir", "ring"] {
        let [stayed, jumped] = ["0", "0.5"].map(|migration| {
            let mut universe = start(format!("universes/{world}"), &[("migration", "0"), ("migration_period", "150")]);
            universe.run(150).unwrap();
            universe.apply(&Edit::Set { name: "migration".into(), value: migration.into() }).unwrap();
            universe.run(1).unwrap();
            universe
        });
        assert!(jumped.metric("migrants").unwrap() > 0.3 * stayed.population() as f64, "{world}");
        assert_eq!(energies_and_ages(&islands(&jumped).1), energies_and_ages(&islands(&stayed).1), "{world}");
        assert_eq!(jumped.audit(), Ok(()));
    }
}

#[test]
fn jumping_all_the_time_feeds_nobody() {
    let mut universe = start("universes/ring", &[("migration", "0.1"), ("migration_period", "1")]);
    let founders = universe.population();
    universe.run(40).unwrap();
    assert!(universe.population() < 2 * founders, "{}", universe.population());
}

#[test]
fn one_that_does_not_fit_stays_at_home() {
    let full = [("width", "10"), ("height", "10"), ("population", "100")];
    let unlike = [("per_island", r#"[{"genome_length": 64}, {"genome_length": 32}]"#)];
    for (world, changes) in [("arena", &full[..]), ("reservoir", &unlike)] {
        let mut universe = start(format!("universes/{world}"), &[changes, &[("migration", "1")]].concat());
        let ids = |universe: &Simulation| Vec::from_iter(universe.living().iter().map(|organism| organism.id));
        let before = ids(&universe);
        universe.run(1).unwrap();
        assert!(before.iter().all(|id| ids(&universe).contains(id)), "{world}");
        assert_eq!(["migrants", "arrivals", "departures"].map(|name| universe.metric(name)), [Some(0.0); 3]);
    }
}

#[test]
fn a_creature_that_jumps_is_not_killed_or_born_and_fails_no_round() {
    let mut universe = start("lessons/islands", &[("migration", "0.2")]);
    universe.run(30).unwrap();
    let [migrants, rest @ ..] = ["migrants", "arrivals", "departures", "deaths_killed", "births", "survival"]
        .map(|name| universe.metric(name).unwrap());
    assert!(migrants > 20.0);
    assert_eq!(rest, [migrants, migrants, 0.0, 240.0, 1.0]);
}

#[test]
fn a_value_that_every_island_overrules_is_set_on_them_all() {
    let lights =
        |universe: &Simulation| Vec::from_iter(islands(universe).1.iter().map(|it| it.params().values().remove(0)));
    assert_eq!(lights(&start("universes/reservoir", &[("surface_light", "3")])), ["3"; 4]);
    let mut running = start("universes/reservoir", &[]);
    running.apply(&Edit::Set { name: "surface_light".into(), value: "5".into() }).unwrap();
    assert_eq!(lights(&running), ["5"; 4]);

    let some = ("per_island", r#"[{"surface_light": 1}, {}]"#);
    assert_eq!(lights(&start("universes/reservoir", &[some, ("surface_light", "3")])), ["1", "3", "1", "3"]);
    let mut scene = Scene::open("universes/reservoir").unwrap();
    for (per_island, cause) in [(r#"[{"shading": 1}]"#, "no effect"), (r#"[{"rows": 9, "Rows": 8}]"#, "set twice")] {
        assert!(scene.set(&[("per_island", per_island), ("shading", "0")]).unwrap_err().cause.contains(cause));
    }
}

#[test]
fn a_value_that_no_island_gets_is_pointed_out() {
    let idle = |params: &str| {
        Scene::from_ron(&format!("(world: \"reservoir-universe\", params: ({params}))")).unwrap().params().idle()
    };
    assert!(idle(r#"surface_light: 1, per_island: [{"surface_light": 5}, {}]"#).is_empty());
    assert!(idle(r#"per_island: [{"surface_light": 5}]"#).is_empty());
    assert!(
        idle(r#"surface_light: 1, per_island: [{"surface_light": 5}]"#)[0].contains("`surface_light` has no effect")
    );
    assert!(idle("islands: 2, per_island: [{}, {}, {}]")[0].contains("only 2 of the 3"));
}
