//! No file is destroyed by a slip.

use crate::{database::pond, kept::kept, support::Folder};

/// Each way to write a file, and a name for it.
const OUTPUTS: [(&str, &str); 8] = [
    ("run pond.ron --ticks 9 --save", "out.ron"),
    ("run pond.ron --ticks 9 --stats", "out.csv"),
    ("run pond.ron --ticks 0 --history", "out.db"),
    ("export run.db --series", "series.csv"),
    ("export run.db --lineage", "lineage.csv"),
    ("export run.db --newick", "out.nwk"),
    ("render pond.ron --size 9 --out", "out.png"),
    ("render pond.ron --size 9 --out", "out.gif"),
];

fn with_every_output() -> Folder {
    let folder = pond();
    folder.run("run pond.ron --ticks 9 --history run.db");
    OUTPUTS.iter().for_each(|(command, name)| drop(folder.run(&format!("{command} {name}"))));
    folder
}

#[test]
fn an_output_replaces_only_its_own_kind_unless_forced() {
    let folder = with_every_output();
    let written = OUTPUTS.map(|(_, name)| (name.replace("series", "out"), folder.bytes(name)));
    for (command, name) in OUTPUTS {
        let command = format!("{command} {name}");
        folder.run(&command);
        for (_, bytes) in written.iter().filter(|(kind, _)| *kind != name.replace("series", "out")) {
            folder.write(name, bytes);
            folder.expect_refusal(&command, name);
        }
        folder.run(&format!("{command} --force"));
        folder.run(&command);
        folder.write(name, "");
        folder.run(&command);
    }
}

#[test]
fn what_people_and_other_programs_wrote_is_kept() {
    let folder = with_every_output();
    let mut gif = Vec::new();
    gif::Encoder::new(&mut gif, 1, 1, &[0; 6])
        .unwrap()
        .write_frame(&gif::Frame::from_indexed_pixels(1, 1, [0], None))
        .unwrap();
    for (output, contents) in [
        (0, folder.bytes("pond.ron")),
        (0, folder.run("new pond.ron").into()),
        (0, folder.run("new out.ron").into()),
        (1, b"tick,cells\n0,1\n".into()),
        (1, folder.read("out.csv").replace('\n', ",notes\n").into()),
        (3, (folder.read("series.csv") + "mean,12\n").into()),
        (4, b"id,ancestor_list,origin_time\n0,[],0\n".into()),
        (5, b"((A:1,B:1):2,C:3);\n".into()),
        (6, plain_png()),
        (7, gif),
    ] {
        let (command, name) = OUTPUTS[output];
        folder.write(name, contents);
        folder.expect_refusal(&format!("{command} {name}"), "give --force");
    }
    folder.expect_refusal("run pond.ron --ticks 9 --stats new.csv --history new.db --save pond.ron", "not a save");
    folder.expect_refusal(
        "run universes/ring --ticks 9 --hosts 127.0.0.1:1,127.0.0.1:2 --wait 0 --save pond.ron",
        "not a save",
    );
    folder.expect_refusal("export run.db --lineage new.csv --series pond.ron", "not a table of metrics");
}

#[test]
fn a_read_only_file_is_kept() {
    let folder = with_every_output();
    for (command, name) in OUTPUTS {
        let mut permissions = folder.path(name).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(folder.path(name), permissions).unwrap();
        folder.expect_refusal(&format!("{command} {name}"), "read-only");
    }
    folder.run("run pond.ron --ticks 9 --save out.ron --stats out.csv --force");
}

#[test]
fn files_of_format_1_are_biotopes_own() {
    let folder = pond();
    for name in ["meadow-1.ron.zst", "ring-1-packed.ron.zst", "history-1.csv", "history-1.nwk"] {
        folder.write(name, std::fs::read(kept(name)).unwrap());
    }
    folder.run("run pond.ron --ticks 9 --save meadow-1.ron.zst --stats history-1.csv --history run.db");
    folder.run("run pond.ron --ticks 9 --save ring-1-packed.ron.zst");
    folder.run("export run.db --newick history-1.nwk");
}

#[cfg(unix)]
#[test]
fn one_file_has_one_use_however_it_is_spelt() {
    let folder = with_every_output();
    std::fs::create_dir(folder.path("sub")).unwrap();
    for (target, link) in [(".", "here"), ("new.ron", "to-new"), ("pond.ron", "to-pond"), ("round", "round")] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    std::fs::hard_link(folder.path("run.db"), folder.path("twin.db")).unwrap();
    for arguments in [
        "run pond.ron --ticks 9 --save new.ron --stats sub/../new.ron",
        "run pond.ron --ticks 9 --save new.ron --history here/new.ron",
        "run pond.ron --ticks 9 --save new.ron --stats to-new",
        "run pond.ron --ticks 9 --stats to-pond",
        "export run.db --series twin.db",
        "export run.db --series new.csv --lineage ./sub/../new.csv",
    ] {
        folder.expect_refusal(&format!("{arguments} --force"), "would overwrite");
    }
    for (name, cause) in [("to-pond", "not a save"), ("round", "circle"), ("new/", "ordinary"), ("sub", "ordinary")] {
        folder.expect_refusal(&format!("run meadow/small --ticks 9 --save {name}"), cause);
    }
    folder.run("run pond.ron --ticks 9 --save to-new");
    assert!(folder.path("to-new").is_symlink() && folder.read("new.ron") == folder.read("out.ron"));
}

#[test]
fn a_save_gets_no_name_under_which_it_would_not_open() {
    let folder = pond();
    std::fs::create_dir(folder.path("meadow")).unwrap();
    for name in ["x.creature.ron", "X.Creature.RON", "meadow/small", "x.ini"] {
        folder.expect_refusal(&format!("run pond.ron --ticks 9 --force --save {name}"), "save as `NAME.ron`");
    }
}

/// A picture that does not name Biotope as its maker.
fn plain_png() -> Vec<u8> {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 9, 9).write_header().unwrap().write_image_data(&[0; 81]).unwrap();
    bytes
}

#[test]
fn a_comment_at_the_end_of_a_line_protects_a_save_and_a_title_does_not() {
    let folder = Folder::new();
    folder.write("scene.ron", r#"(world: "ring", title: "https://a /* b", seed: 7)"#);
    folder.run("run scene.ron --ticks 1 --save a.ron");
    folder.run("run scene.ron --ticks 2 --save a.ron");
    folder.edit("a.ron", "a.ron", "seed: 7,", "seed: 7, // my best");
    folder.expect_refusal("run scene.ron --ticks 1 --save a.ron", "is not a save that Biotope wrote");
}
