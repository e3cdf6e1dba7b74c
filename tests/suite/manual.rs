//! The manual's commands run, and its links lead somewhere.

use std::{fs, path::PathBuf, process::Command};

use crate::support::Folder;

/// Stands in for the program: it cuts runs and loops short, and checks a scene that would open the window.
const SHORTCUTS: &str = r#"
biotope() {
  local arguments=() last=
  for word in "$@"; do
    if [ "$last" = --ticks ] && [ "$word" -gt 100 ]; then word=100; fi
    arguments+=("$word") last=$word
  done
  if [ $# = 1 ] && [ -f "$1" ]; then "$PROGRAM" check "$1"; else "$PROGRAM" "${arguments[@]}"; fi
}
seq() { echo 22; }
cargo() { :; }
touch biosim4.ini
"#;

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR"));
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths.chain([root.join("README.md")]).map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn its_commands_run() {
    for (path, page) in pages() {
        let blocks = page.split("```sh\n").skip(1).map(|block| block.split("```").next().unwrap().replace("\\\n", ""));
        let blocks: String = blocks.collect();
        // These need a cluster, GNU time or root.
        let lines = blocks
            .lines()
            .filter(|line| ["--slurm", "/usr/bin/time", "scripts/"].iter().all(|needs| !line.contains(needs)));
        let (folder, script) = (Folder::new(), format!("{SHORTCUTS}{}", lines.collect::<Vec<_>>().join("\n")));
        let mut shell = Command::new("bash");
        shell.args(["-ec", &script]).current_dir(folder.path("")).env("PROGRAM", env!("CARGO_BIN_EXE_biotope"));
        let output = shell.output().unwrap();
        assert!(output.status.success(), "{}: {}", path.display(), String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn its_links_lead_to_files() {
    for (path, page) in pages() {
        let targets = page.split("](").skip(1).map(|link| link.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.is_empty() && !target.starts_with("https://")) {
            assert!(path.with_file_name(target).exists(), "{} links to {target}", path.display());
        }
    }
}
