//! Reading and writing scene files.

use biotope::{
    Scene, Simulation,
    sim::{Event, Provenance},
};

use crate::support::{Folder, start, text_of};

fn refusal(text: &str) -> String {
    let folder = Folder::new();
    let error = Scene::open(folder.write("pond.ron", text)).err().unwrap_or_else(|| panic!("{text} was accepted"));
    error.to_string().split("pond.ron").last().unwrap().to_owned()
}

fn with_params(params: &str) -> String {
    format!("(\n  world: \"reservoir\",\n  params: (\n    {params}\n  ),\n)")
}

fn small_save() -> String {
    let mut simulation = start("reservoir/classic", &[]);
    simulation.run(100).unwrap();
    text_of(&simulation.snapshot())
}

#[test]
fn errors_in_parameters_name_the_line_and_the_cause() {
    for (params, message) in [
        ("max_enrgy: 1", "no parameter `max_enrgy` in this world; did you mean `max_energy`?"),
        ("max_energy: 0", "`max_energy` cannot be `0`: it takes 1 to 1000000 energy"),
        ("max_energy: 1.5", "`max_energy` cannot be `1.5`: it takes a whole number"),
        ("shading: NaN", "`shading` cannot be `NaN`: it takes a number"),
        ("pinning: 3", "`pinning` cannot be `3`: it takes true or false"),
        ("sun: Elipse", "`sun` cannot be `Elipse`: there is no such choice; did you mean `Ellipse`?"),
        (
            "founder_row: 75",
            "the founder, at `founder_column` 50 and `founder_row` 75, is outside the grid of 100 by 75",
        ),
        ("columns: 30000, rows: 30000", "a grid of 30000 by 30000 is past the limit of 16,777,216 sites"),
        ("genome_length: 60", "`genome_length` is 60, which is not a multiple of 8"),
        ("founder_genome: [64]", "the founder's genome has the gene 64; genes are 0 to 63"),
    ] {
        assert_eq!(refusal(&with_params(params)), format!(":4:5: {message}"));
    }
    assert_eq!(refusal(&with_params("rows: 9, rows: 9")), ":4:14: `rows` is set twice");
}

#[test]
fn errors_in_the_scene_itself_name_the_line_and_the_cause() {
    for (text, message) in [
        ("(world: \"resevoir\")", ":1:2: no world `resevoir`; did you mean `reservoir`?"),
        ("(world: \"reservoir\", sead: 1)", ":1:22: a scene has no `sead`; did you mean `seed`?"),
        ("(format: 99, future: 1)", ":1:2: this Biotope reads scenes up to format"),
        ("(seed: 1)", ": the scene names no `world`"),
        ("{\"width\": 800}", ":1:1: this is not a scene"),
        ("", ":1:1: this is not a scene"),
    ] {
        assert!(refusal(text).starts_with(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn a_faulty_entity_is_found_on_its_line() {
    let save = small_save();
    let (number, cell) = save.lines().enumerate().find(|(_, line)| line.contains("Cell(")).unwrap();
    let id = cell.split(',').next().unwrap();
    let site = format!("at: {})", cell.split("at: ").nth(1).unwrap().split(')').next().unwrap());
    let twin = cell.replace(id, "Cell(id: 500");
    for (lines, offset, message) in [
        (cell.replace(&site, "at: (100, 0)"), 1, "(100, 0) is outside the grid of 100 by 75"),
        (cell.replace("species: 0", "species: 77"), 1, "there is no species 77"),
        (cell.replace("genome: \"", "genome: \"3"), 1, "the genome has 65 genes, and not 64"),
        (cell.replace("facing", "fcing"), 1, "`fcing`, expected one of `id`, `at`, `species`, `facing`"),
        (format!("{cell}\n{cell}"), 2, "is used twice"),
        (format!("{cell}\n{twin}"), 2, "there are two things at"),
    ] {
        let error = refusal(&save.replace(cell, &lines).replace("next_id: ", "next_id: 900"));
        assert!(error.starts_with(&format!(":{}:", number + offset)) && error.contains(message), "{error}");
    }
}

#[test]
fn a_save_cut_short_anywhere_is_refused() {
    let save = small_save();
    for end in (0..save.len() - 2).step_by(37).filter(|&end| save.is_char_boundary(end)) {
        assert!(Scene::from_ron(&save[..end]).is_err(), "cut at {end}");
    }
}

#[test]
fn a_scene_as_people_type_it_reads_as_a_clean_one() {
    let clean = Scene::from_ron(&with_params("max_energy: 300, shading: 1.0, sun: Ellipse")).unwrap();
    let typed = "\u{FEFF}// mine\r\n(Params: (Max_Energy: 300.0 /* less */, shading: 1, // all\r\n sun: ellipse,), WORLD: \"Reservoir\",)";
    let folder = Folder::new();
    assert_eq!(Scene::open(folder.write("mon étang.RON", typed)).unwrap().params().values(), clean.params().values());
}

#[test]
fn the_world_may_be_named_after_the_state() {
    let save = small_save();
    let world = "    world: \"reservoir\",\n";
    let moved = format!("{}{world})", save.replace(world, "").trim_end().strip_suffix(')').unwrap());
    assert_eq!(text_of(&Scene::from_ron(&moved).unwrap()), save);
}

#[test]
fn odd_titles_and_long_genomes_survive_a_packed_save() {
    let mut scene = Scene::open("reservoir/classic").unwrap();
    scene.set(&[("genome_length", "256"), ("founder_genome", "[3, 3, 3, 64, 200, 255, 3]")]).unwrap();
    scene.title = "a \"pond\"),\n\\ é".into();
    let mut simulation = Simulation::new(scene);
    simulation.run(400).unwrap();
    let folder = Folder::new();
    simulation.snapshot().save(&folder.path("pond.ron.zst")).unwrap();
    assert_eq!(text_of(&Scene::open(folder.path("pond.ron.zst")).unwrap()), text_of(&simulation.snapshot()));
}

#[test]
fn a_failed_write_leaves_the_old_file_whole_and_nothing_else() {
    let folder = Folder::new();
    let path = folder.write("pond.ron", "old");
    let failure = biotope::files::write_text(&path, |out| {
        out.write_all(&[b'x'; 100_000])?;
        Err(std::io::ErrorKind::StorageFull.into())
    });
    assert!(failure.unwrap_err().to_string().contains("pond.ron: cannot write it"));
    assert_eq!(folder.read("pond.ron"), "old");
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_small_file_that_unpacks_past_the_limit_is_refused() {
    let frame = zstd::encode_all(&vec![b' '; 1 << 26][..], 1).unwrap();
    let folder = Folder::new();
    let error = Scene::open(folder.write("bomb.ron.zst", frame.repeat(1000))).err().unwrap();
    assert!(error.to_string().ends_with("past the limit of 4 GiB for such a file"), "{error}");
}

#[test]
fn a_whole_number_can_have_a_point_wherever_it_stands() {
    let text = |[format, seed, gene, tick]: [&str; 4]| {
        let params = format!("params: (founder_genome: [{gene}], shading: 1.0)");
        let text = format!(
            "(format: {format}, world: \"reservoir\", title: \"7.0\", seed: {seed}, {params}, events: [({tick}, Meteor)])"
        );
        text_of(&Scene::from_ron(&text).unwrap())
    };
    assert_eq!(text(["1.0", "7.0", "3.0", "5e2"]), text(["1", "7", "3", "500"]));
    assert!(refusal("(world: \"ring\", seed: 7.5)").contains("whole number"));
    Folder::new().run("check reservoir/default --set founder_genome=[3.0]");
}

#[test]
fn commas_in_numbers_and_hyphens_in_names_are_named_as_the_cause() {
    for (params, cause) in [
        ("shading: 0,5", "as in 0.5 and 1000"),
        ("max_energy: 1,000", "as in 0.5 and 1000"),
        ("max-energy: 100", "did you mean `max_energy`?"),
    ] {
        let message = refusal(&format!("(world: \"reservoir\", params: ({params}))"));
        assert!(message.contains(cause), "{message}");
    }
    assert!(Folder::new().fail(1, "check reservoir/default --set shading=0,5").contains("as in 0.5 and 1000"));
}

#[test]
fn what_would_have_no_effect_is_refused() {
    let folder = Folder::new();
    for (settings, cause) in [
        (r#"prey_genes=["SPD=1","SPD=4"]"#, "`SPD` is given twice"),
        (r#"predator_genes=["PVR=50"]"#, "has no gene `PVR`"),
        ("seeds=2 --set SEEDS=3", "`seeds` is set twice"),
    ] {
        let message = folder.fail(1, &format!("check meadow/small --set {settings}"));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn an_event_that_a_save_is_past_is_refused_and_those_that_it_has_had_are_kept() {
    let mut scene = Scene::open("meadow/small").unwrap();
    scene.set_events(vec![(30, Event::Bloom), (5, Event::Meteor)]).unwrap();
    let mut simulation = Simulation::new(scene);
    simulation.run(10).unwrap();
    let saved = text_of(&simulation.snapshot());
    assert_eq!(Scene::from_ron(&saved).unwrap().events(), [(5, Event::Meteor), (30, Event::Bloom)]);
    assert!(refusal(&saved.replace("(30,Bloom)", "(10,Bloom)")).contains("its next tick is 11"));
    let afresh = format!("{})", &saved[..saved.find("state:").unwrap()]);
    assert_eq!(Scene::from_ron(&afresh).unwrap().events(), simulation.setup().events());
}

#[test]
fn a_save_says_what_made_it_and_other_rules_are_noted() {
    let (folder, own) = (Folder::new(), Provenance::of(Scene::open("ring/default").unwrap().kind()));
    folder.run("run ring/default --ticks 1 --save ring.ron");
    assert_eq!((Scene::open(folder.path("ring.ron")).unwrap().made_by(), own.rules.len()), (Some(own.clone()), 16));
    folder.write("other.ron", folder.read("ring.ron").replace(&own.rules, "0123"));
    let noted = |name| String::from_utf8(folder.command(&format!("check {name}")).output().unwrap().stderr).unwrap();
    assert!(noted("ring.ron").is_empty() && noted("other.ron").contains("with rules 0123"));
}

#[test]
fn a_slip_is_named_for_what_it_is() {
    for (text, cause) in [
        ("(world: “reservoir”)", "straight double quotes"),
        ("(world: \"reservoir\", params: (shading: 50%))", "has no unit"),
        ("(world: \"reservoir\", params: (shading = 0.5))", "a colon belongs here"),
        ("(world: \"reservoir\", shading: 0.5)", "inside `params"),
        ("(scene: \"ring/default\", ticks: 5)", "biotope sweep"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
    let folder = Folder::new();
    folder.run("run ring/default --ticks 1 --history run.db --save ring.ron");
    assert!(folder.fail(1, "check run.db").contains("this is a database"));
    assert!(folder.fail(1, "run ring/default --ticks 1 --history new.db --stats new.db-wal").contains("working files"));
    folder.write("ring.creature.ron", folder.read("ring.ron"));
    folder.run("check ring.creature.ron");
}
