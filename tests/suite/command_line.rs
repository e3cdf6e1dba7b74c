//! The program, called as users call it.

use std::process::Stdio;

use crate::support::Folder;

#[test]
fn presets_are_listed_one_a_line_with_a_description() {
    let listing = Folder::new().run("presets");
    assert_eq!(listing.lines().filter(|line| line.starts_with("reservoir/")).count(), 11);
    assert!(listing.lines().all(|line| line.split_whitespace().count() > 3));
}

#[test]
fn a_new_scene_is_valid_and_runs_as_its_preset_does() {
    let folder = Folder::new();
    folder.write("pond.ron", folder.run("new reservoir/default"));
    assert_eq!(folder.run("check pond.ron"), "pond.ron: a valid reservoir scene\n");
    let hash = |scene: &str| folder.run_json(&format!("run {scene} --ticks 300"))["state_hash"].take();
    assert_eq!(hash("pond.ron"), hash("reservoir/default"));
}

#[test]
fn a_run_reports_saves_and_resumes() {
    let folder = Folder::new();
    let scene = "reservoir/classic --seed 5 --set max_energy=200";
    let whole = folder.run_json(&format!("run {scene} --ticks 500 --threads 1"));
    let first = folder.run_json(&format!("run {scene} --ticks 200 --save half.ron"));
    let second = folder.run_json("run half.ron --ticks 300 --threads 3");
    for key in ["world", "tick", "seed", "state_hash", "metrics"] {
        assert_eq!(second[key], whole[key], "{key}");
    }
    assert_eq!((whole["tick"].as_u64(), whole["seed"].as_u64()), (Some(500), Some(5)));
    let turns = |report: &serde_json::Value| report["organism_ticks"].as_u64().unwrap();
    assert_eq!(turns(&first) + turns(&second), turns(&whole));
    assert!(whole["sim_seconds"].as_f64() > Some(0.0));
}

#[test]
fn stats_have_a_row_every_so_often_and_at_both_ends() {
    let folder = Folder::new();
    let report = folder.run_json("run reservoir/classic --ticks 250 --stats pond.csv --every 100");
    let table = folder.read("pond.csv");
    let column = |index| table.lines().map(|row| row.split(',').nth(index).unwrap()).collect::<Vec<_>>();
    assert_eq!(column(0), ["tick", "0", "100", "200", "250"]);
    assert_eq!([column(1)[0], column(1)[4]], ["cells", &report["metrics"]["cells"].to_string()]);
}

#[test]
fn each_view_renders_its_own_picture() {
    let folder = Folder::new();
    let picture = |view: &str| {
        folder.run(&format!("render reservoir/default --ticks 600 --size 300 --out pond.png --view {view}"));
        biotope::picture::load(&folder.path("pond.png")).unwrap()
    };
    let diet = picture("diet");
    assert_eq!(diet.width(), 300);
    assert!(diet.pixels().iter().any(|pixel| pixel.green() > 200 && pixel.blue() < 150), "green cells show");
    assert!(diet == picture("1") && diet != picture("Sharing-Balance"));
}

#[test]
fn a_hidden_layer_is_left_out_of_a_picture() {
    let folder = Folder::new();
    let lit_pixels = |hide: &str| {
        folder.run(&format!("render reef/default --seed 1 --size 200 --out reef.png {hide}"));
        let picture = biotope::picture::load(&folder.path("reef.png")).unwrap();
        picture.pixels().iter().filter(|pixel| pixel.green() > 10).count()
    };
    assert!(lit_pixels("--hide meat --hide water") < lit_pixels("--hide meat") / 2);
    assert!(folder.fail(1, "render reef/default --out reef.png --hide watr").contains("did you mean `water`?"));
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let folder = Folder::new();
    folder.run("run reservoir/classic --ticks 1 --save pond.ron");
    let saved = folder.read("pond.ron");
    for (arguments, message) in [
        ("check reservoir/clasic", "did you mean `reservoir/classic`?"),
        ("check absent.ron", "absent.ron: cannot read it"),
        ("run reservoir/classic --ticks 1 --set max_enrgy=1", "did you mean `max_energy`?"),
        ("run pond.ron --ticks 1 --set rows=9", "`rows` cannot change once a run has started"),
        ("run pond.ron --ticks 999999999999 --save absent/pond.ron", "absent/pond.ron: cannot write it"),
        ("run pond.ron --ticks 1 --save pond.json", "`.json` is for cellarium's files"),
        ("run pond.ron --ticks 1 --stats pond.ron", "--stats would overwrite the scene"),
        ("render pond.ron --out pond.png --view enrgy", "did you mean `energy`?"),
        ("render pond.ron --out pond.ron", "has to end in `.png`"),
    ] {
        let error = folder.fail(1, arguments);
        assert!(error.starts_with("error: ") && error.contains(message), "{arguments}: {error}");
    }
    for arguments in ["run pond.ron", "run pond.ron --ticks 1 --threads 0", "run pond.ron --ticks 1 --set x", "--nope"]
    {
        folder.fail(2, arguments);
    }
    assert_eq!(folder.read("pond.ron"), saved);
}

#[test]
fn a_closed_pipe_is_not_a_crash() {
    let folder = Folder::new();
    folder.run("run meadow/small --ticks 300 --save long.ron");
    for arguments in [
        "new reservoir/default",
        "new long.ron",
        "presets",
        "check long.ron",
        "run long.ron --ticks 1",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = folder.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    let folder = Folder::new();
    for out in ["--ticks 5 --out pond.png", "--out pond.gif"] {
        assert!(
            folder.fail(1, &format!("render reservoir/classic --frames 5 {out}")).contains("--frames is for a film")
        );
    }
    for option in ["--force", "--checkpoint-every 5", "--every 5", "--every 5 --save pond.ron"] {
        folder.fail(2, &format!("run reservoir/classic --ticks 1 {option}"));
    }
}

#[test]
fn a_fresh_seed_is_reported_and_repeats_the_picture() {
    let folder = Folder::new();
    folder.write("biosim4.ini", "deterministic = false\npopulation = 50\n");
    let render = "render biosim4.ini --size 200 --out";
    let message = folder.fail(0, &format!("{render} first.png"));
    let seed = message.split("--seed ").nth(1).unwrap().split(' ').next().unwrap();
    folder.run(&format!("{render} second.png --seed {seed}"));
    assert!(folder.bytes("first.png") == folder.bytes("second.png"));
}

#[test]
fn completions_name_the_commands_and_their_options() {
    let script = Folder::new().run("completions bash");
    assert!(script.contains("render") && script.contains("--ticks"));
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn with_no_display_it_says_so_and_points_to_run() {
    let folder = Folder::new();
    let mut command = folder.command("reservoir/classic");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
        command.env(name, folder.path(""));
    }
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains("no display") && message.contains("`biotope run`") && !message.contains("panic"),
        "{message}"
    );
}

#[test]
fn near_misses_lead_to_what_was_meant() {
    let folder = Folder::new();
    folder.expect_refusal("check meadow", "did you mean `meadow/default`?");
    folder.expect_refusal("check meadow/small --set seed=3", "--seed");
    folder.expect_refusal("render meadow/small --view zzz --out a.png", "choose from natural, diet");
}
