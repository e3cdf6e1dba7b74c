//! The story of small reefs whose truth is known, and of one that evolves.

use std::ops::ControlFlow;

use super::{habits, *};
use crate::{Edit, Scene, Simulation, history::History, scene::SceneForm, sim::OrganismEdit};

const GRAZER: &str = "filter@0=0.7 eye1@34=0.7 tail@180=0.7 bias>thrust=0.6";

fn scene(preset: &str, changes: &[(&str, &str)]) -> Scene {
    let mut scene = Scene::open(preset).unwrap();
    scene.set(changes).unwrap();
    scene
}

/// A small reef whose founders have these genomes in equal numbers.
fn founded(count: usize, genomes: &[&str], more: &[(&str, &str)]) -> Scene {
    let weighted = Vec::from_iter(genomes.iter().map(|genome| (1, genome)));
    let (count, genomes) = (count.to_string(), ron::to_string(&weighted).unwrap());
    let own = [("width", "900"), ("height", "600"), ("founders", &*count), ("founder_genomes", &*genomes)];
    scene("reef/default", &[&own, more].concat())
}

fn genome(text: &str) -> Genome {
    ron::from_str(text).unwrap()
}

fn watched(scene: Scene, ticks: u64) -> (Simulation, History) {
    let (mut simulation, mut history) = History::start(scene);
    let observe = |simulation: &Simulation| {
        history.observe(simulation);
        ControlFlow::Continue(())
    };
    simulation.run_with(ticks, observe).unwrap();
    (simulation, history)
}

fn as_ron(scene: &Scene) -> String {
    let mut text = Vec::new();
    scene.write(SceneForm::Plain, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn lines(simulation: &Simulation) -> Vec<Vec<Ancestor>> {
    simulation.living().iter().map(|animal| simulation.ancestry(animal.id)).collect()
}

#[test]
fn habits_are_what_a_brain_answers() {
    let found = |genome: Genome| habits::in_words(&genome, &Body::of(&genome, &Params::default()));
    assert_eq!(found(Genome::ancestor()), "turns to algae; slows on algae.");
    for (more, words) in [
        ("", "swims on, whatever it is shown."),
        ("eye1.armed.side>turn=-2", "turns from jaws."),
        ("eye1.armed.side>hidden1=-1 hidden1>turn=2", "turns from jaws."),
        ("eye1.armed.side>turn=-0.1", "swims on, whatever it is shown."),
        ("eye1.armed.near>burst=3", "swims on, whatever it is shown."),
        ("jet@180=1 eye1.armed.near>burst=3", "jets near jaws."),
        ("eye1.kin.near>thrust=-0.5 pain>thrust=1", "slows near its kin; bolts when hurt."),
        ("bias>thrust=-1 eye1.meat.side>turn=2", "keeps still."),
        ("eye1.school.side>turn=2", "swims the way its kin do."),
        ("bias>turn=0.5", "swims in circles."),
        ("jaw@0=1 eye1.stranger.side>turn=2", "turns to strangers; bites even its kin."),
        ("jaw@0=1 kin_in_jaw>hold=1 stomach>thrust=-1", "rests after a meal; spares its kin."),
    ] {
        assert_eq!(found(format!("{GRAZER} {more}").parse().unwrap()), words, "{more}");
    }
}

#[test]
fn the_guide_tells_hunters_from_grazers_that_are_one_part_away() {
    let (wary, hunter) = (format!("{GRAZER} eye1.armed.side>turn=-2"), format!("{GRAZER} jaw@0=1"));
    let spiny = format!("{GRAZER} spine@90=1 spine@120=1 spine@150=1 fin@90=1 fin@60=1");
    let simulation = Simulation::new(founded(100, &[&wary, &wary, GRAZER, &spiny, &hunter], &[]));
    let pages = simulation.field_guide();
    let told: Vec<_> = pages.iter().map(|page| (&*page.title, &*page.body, page.members)).collect();
    assert_eq!(
        told,
        [
            ("Plain grazers", "filter, tail, eye", 60),
            ("Spiny grazers", "filter, tail, 2 fins, 3 spines, eye", 20),
            ("Plain hunters", "filter, jaw, tail, eye", 20),
        ]
    );
    let habit = &pages[0].habits[..];
    assert!(matches!(habit, [it] if it.words == "turns from jaws" && it.share == 40.0 / 60.0), "{habit:?}");
    assert!(pages[1].habits.is_empty());
    assert_eq!(pages[2].diet.iter().find(|portion| portion.amount == 1.0).unwrap().name, "kills");
    for page in &pages {
        assert_eq!(simulation.kind().write_genome(&simulation.genomes(&[page.example])[0]).unwrap(), page.genome);
    }
    assert!(Simulation::new(founded(0, &[], &[])).field_guide().is_empty());
}

#[test]
fn the_food_web_holds_all_that_was_lately_eaten_and_by_whom() {
    const HUNTER: &str = "gut=1 colour=1,0,0 jaw@0=1 tail@180=1 eye1@0=1 bias>thrust=1 eye1.stranger.side>turn=3";
    let start = |biting| {
        let genomes = [[GRAZER; 19].as_slice(), &[HUNTER]].concat();
        Simulation::new(founded(200, &genomes, &[("mutation", "0"), ("biting", biting)]))
    };
    let flow = |web: &FoodWeb, food: &str, eater: &str| {
        let flows = web.flows.iter().filter(|it| web.nodes[it.from].name == food && web.nodes[it.to].name == eater);
        flows.map(|it| it.energy).sum::<f32>()
    };
    let eaten = |simulation: &Simulation| -> f64 {
        ["from_algae", "from_light", "from_kills", "from_carrion"].map(|it| simulation.metric(it).unwrap()).iter().sum()
    };
    let mut simulation = start("true");
    simulation.run(500).unwrap();
    let (before, early) = (eaten(&simulation), simulation.food_web());
    assert!(flow(&early, "Grazers", "Hunters") > 0.0 && flow(&early, "Algae", "Grazers") > 0.0);
    assert_eq!([flow(&early, "Algae", "Hunters"), flow(&early, "Hunters", "Grazers")], [0.0; 2]);
    simulation.run(700).unwrap();
    let web = simulation.food_web();
    let total: f64 = web.flows.iter().map(|flow| f64::from(flow.energy) * web.ticks as f64).sum();
    assert!(web.ticks == 700 && (total - (eaten(&simulation) - before)).abs() < 4.0, "{total}");

    let mut peace = start("false");
    peace.run(500).unwrap();
    assert_eq!(flow(&peace.food_web(), "Grazers", "Hunters"), 0.0);
}

#[test]
fn a_line_runs_from_the_first_grazer_through_each_change_of_body_and_survives_a_save() {
    let mut simulation = Simulation::new(founded(200, &[], &[("new_part", "0.3")]));
    simulation.run(4250).unwrap();
    let all = lines(&simulation);
    assert!(all.iter().any(|line| line.len() >= 4));
    for (line, animal) in all.iter().zip(simulation.living()) {
        let (first, own) =
            (&line[0], genome(&simulation.kind().write_genome(&simulation.genomes(&[animal.id])[0]).unwrap()));
        assert_eq!((first.generation, first.born, genome(&first.genome).parts), (0, 0, Genome::ancestor().parts));
        assert_eq!(genome(&line.last().unwrap().genome).parts, own.parts);
        assert!(line.is_sorted_by(|a, b| a.generation < b.generation && a.born < b.born), "{line:?}");
        for [earlier, later] in line[..line.len() - 1].array_windows() {
            assert_ne!(BodyPlan::of(&genome(&earlier.genome)), BodyPlan::of(&genome(&later.genome)));
            assert!(later.changes[0].starts_with(['+', '−']));
        }
    }
    let mut saved = Simulation::new(Scene::from_ron(&as_ron(&simulation.snapshot())).unwrap());
    let mut rewound = Simulation::new(simulation.pack().unpack().unwrap());
    assert!(lines(&saved) == all && lines(&rewound) == all);
    [&mut simulation, &mut saved, &mut rewound].into_iter().for_each(|it| it.run(600).unwrap());
    assert!(lines(&saved) == lines(&simulation) && lines(&rewound) == lines(&simulation));
}

#[test]
fn an_animal_that_was_changed_by_hand_keeps_its_ancestors() {
    let mut simulation = Simulation::new(founded(200, &[], &[("mutation", "0")]));
    simulation.run(1000).unwrap();
    let youngest = simulation.living().pop().unwrap().id;
    let jawed = simulation.kind().read_genome(&format!("\"size=2 gut=1 {GRAZER} jaw@0=1 jaw@9=1\"")).unwrap();
    simulation.apply(&Edit::Treat(vec![youngest], OrganismEdit::Rewrite(jawed))).unwrap();
    let [first, own] = &simulation.ancestry(youngest)[..] else { panic!("clones have one ancestor") };
    assert_eq!((&*first.title, &*own.title), ("Grazer", "Hunter"));
    assert_eq!(own.changes, ["+ 2 jaws", "larger", "gut for meat"]);
}

#[test]
fn a_migrant_brings_its_line_and_the_islands_have_one_guide() {
    let mut universe = Simulation::new(scene("universes/reef", &[("new_part", "0.3")]));
    universe.run(1500).unwrap();
    assert!(universe.metric("migrants").unwrap() > 0.0);
    let all = lines(&universe);
    assert!(all.iter().all(|line| line[0].generation == 0 && line[0].born == 0));
    let pages = universe.field_guide();
    assert!(pages.iter().map(|page| page.share).sum::<f32>() > 0.95);
    for page in &pages {
        assert_eq!(universe.kind().write_genome(&universe.genomes(&[page.example])[0]).unwrap(), page.genome);
    }
}

#[test]
fn lines_stay_short_however_long_they_run_and_keep_their_two_ends() {
    let forebear = |generation: u32| {
        let mut body = Genome::ancestor();
        body.parts.extend((0..generation % 7).map(|_| Part::new(PartKind::Fin, 90.0, 1.0)));
        Forebear { born: 1000 * u64::from(generation), generation, way: WayOfLife::Grazer, body }
    };
    let mut genealogy = Genealogy::default();
    let mut ends = [genealogy.extend(None, [forebear(0)]); 5];
    for generation in 1..=20_000 {
        // One line always goes on, and now and then another dies out and its place goes to a branch of that one.
        let (turn, replaced) = (generation as usize % 5, generation as usize % 997);
        ends[turn] = genealogy.extend(ends[turn], [forebear(generation)]);
        if let Some(main) = Some(ends[0]).filter(|_| replaced < 5) {
            ends[replaced] = main;
        }
        genealogy.prune(ends.into_iter());
        assert!(genealogy.entries().len() <= ends.len() * LONGEST_LINE);
    }
    genealogy.check().unwrap();
    let line = genealogy.line(ends[0]);
    assert!(line.len() <= LONGEST_LINE && line.len() > LONGEST_LINE / 2);
    assert_eq!((&line[0], line.last().unwrap()), (&forebear(0), &forebear(20_000)));
    let longest_gap = line.array_windows().map(|[a, b]| b.generation - a.generation).max().unwrap();
    assert!(longest_gap < 5000, "{:?}", Vec::from_iter(line.iter().map(|it| it.generation)));
}

#[test]
fn a_genealogy_that_does_not_hold_together_is_refused() {
    let mut simulation = Simulation::new(founded(200, &[], &[("new_part", "1")]));
    simulation.run(1500).unwrap();
    let text = as_ron(&simulation.snapshot());
    for (field, told) in [("parent", "is not an earlier entry"), ("line", "`line` is not an entry")] {
        let from = text.find("genealogy").unwrap();
        let mut places = text[from..].match_indices(field).map(|(at, _)| from + at + field.len());
        let number = places.find_map(|at| Some(at + text[at..at + 8].find(|it: char| it.is_ascii_digit())?)).unwrap();
        let error = Scene::from_ron(&format!("{}99999{}", &text[..number], &text[number..])).err().unwrap();
        assert!(error.to_string().contains(told), "{error}");
    }
}

#[test]
fn a_part_takes_hold_by_descent_and_not_by_arising_often() {
    let holds = |simulation: &Simulation| simulation.firsts_holding(|name| name == "Fins");
    let mut simulation = Simulation::new(scene("reef/default", &[("new_part", "1")]));
    simulation.run(700).unwrap();
    let world = &*simulation.world();
    assert!(AnimalColumns::living(world).genomes.iter().filter(|genome| genome.has(PartKind::Fin)).count() > 50);
    assert_eq!(holds(&simulation), []);
}

#[test]
fn what_is_there_from_the_start_is_no_first() {
    let (simulation, history) = watched(founded(200, &[&format!("{GRAZER} fin@90=0.7")], &[("mutation", "0")]), 300);
    assert_eq!(simulation.firsts_holding(|_| true).iter().map(|first| first.name).collect::<Vec<_>>(), ["Fins"]);
    assert_eq!(history.firsts().count(), 0);
    let (resumed, history) = History::start(Scene::from_ron(&as_ron(&history.snapshot(&simulation))).unwrap());
    let to_come = history.firsts_to_come(resumed.kind());
    assert!(to_come.contains(&"Jaws") && !to_come.contains(&"Fins"));
}

#[test]
fn each_first_is_announced_once_with_an_animal_that_showed_it_then() {
    let (simulation, history) = watched(scene("reef/default", &[]), 12_000);
    let firsts: Vec<_> = history.firsts().collect();
    let first = |name: &str| {
        let [entry] = firsts.iter().filter(|entry| entry.subject == name).collect::<Vec<_>>()[..] else {
            panic!("{name}")
        };
        (entry, entry.witness.clone().unwrap())
    };
    for (name, kind) in [("Jaws", PartKind::Jaw), ("Hunters", PartKind::Jaw), ("Baskers", PartKind::Frond)] {
        assert!(genome(&first(name).1.genome).has(kind), "{name}");
    }
    let (entry, witness) = first("Baskers");
    let (mut then, _) = watched(scene("reef/default", &[]), entry.tick);
    assert!(then.metric("baskers").unwrap() >= 50.0);
    assert_eq!(then.kind().write_genome(&then.genomes(&[witness.id])[0]).unwrap(), witness.genome);
    let animals = AnimalColumns::living(then.world());
    assert_eq!(animals.way_of_life(animals.find(witness.id).unwrap()), WayOfLife::Basker);

    let (_, saved) = History::start(Scene::from_ron(&as_ron(&history.snapshot(&simulation))).unwrap());
    let told =
        |history: &History| Vec::from_iter(history.firsts().map(|it| (it.tick, it.text.clone(), it.witness.clone())));
    assert_eq!(told(&saved), told(&history));
    let mut undone = history.clone();
    undone.cut_back(&Simulation::new(scene("reef/default", &[])));
    assert_eq!(undone.firsts_to_come(simulation.kind()), firsts::names());
}
