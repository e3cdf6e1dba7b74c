//! What the tests share.

use std::{
    io::Write,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use biotope::{Scene, Simulation, scene::SceneForm};

pub fn start(source: impl AsRef<Path>, changes: &[(&str, &str)]) -> Simulation {
    let mut scene = Scene::open(source).unwrap();
    scene.set(changes).unwrap();
    Simulation::new(scene)
}

pub fn text_of(scene: &Scene) -> String {
    written(scene, SceneForm::Commented)
}

pub fn written(scene: &Scene, form: SceneForm) -> String {
    let mut text = Vec::new();
    scene.write(form, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The simulation that a save of this one resumes as.
pub fn reloaded(simulation: &Simulation) -> Simulation {
    Simulation::new(Scene::from_ron(&text_of(&simulation.snapshot())).unwrap())
}

/// A file of another program's, from a folder that is kept outside the project. With no such folder a test says so and skips.
pub fn peer_file(name: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/peers");
    if !folder.exists() {
        say_skipped(&format!("{} is absent", folder.display()));
        return None;
    }
    assert!(folder.join(name).exists(), "{} has no {name}", folder.display());
    Some(folder.join(name))
}

/// Says that a test skips, and why.
#[expect(clippy::explicit_write, reason = "the harness hides what a passing test prints with `eprintln!`")]
pub fn say_skipped(why: &str) {
    writeln!(std::io::stderr(), "skipped {}: {why}", std::thread::current().name().unwrap_or("a test")).unwrap();
}

/// Compares text with a file in the repository, or with `BLESS` set, makes the file that text.
pub fn expect_file(path: &str, text: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("BLESS").is_some() {
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
    }
    let kept = std::fs::read_to_string(&path).unwrap_or_default();
    assert_eq!(kept, text, "{} differs; if that is meant, run the tests with BLESS=1", path.display());
}

/// A scratch folder in which to run the program.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Copies a file, with the first `old` in its text changed to `new`.
    pub fn edit(&self, from: &str, to: &str, old: &str, new: &str) {
        assert!(self.read(from).contains(old), "{from} has no {old}");
        self.write(to, self.read(from).replacen(old, new, 1));
    }

    /// Every name in it, in order, with what its file holds.
    pub fn contents(&self) -> std::collections::BTreeMap<PathBuf, Vec<u8>> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), std::fs::read(path).unwrap_or_default())).collect()
    }

    /// Checks that a call fails with this cause, and makes or changes no file.
    pub fn expect_refusal(&self, arguments: &str, cause: &str) {
        let (before, error) = (self.contents(), self.fail(1, arguments));
        assert!(error.contains(cause), "{arguments}: {error}");
        assert!(self.contents() == before, "{arguments} changed the folder");
    }

    /// The program, with arguments that are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_biotope"));
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// The standard output of a call that has to succeed.
    pub fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    pub fn run_json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(self.run(&format!("{arguments} --json")).lines().last().unwrap()).unwrap()
    }

    /// The standard error of a call that has to exit with `code`.
    pub fn fail(&self, code: i32, arguments: &str) -> String {
        let Output { status, stderr, .. } = self.command(arguments).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!(status.code(), Some(code), "{arguments}: {message}");
        message
    }
}

/// Whether an outside program is installed. If not, a test says so and skips, but in CI it fails.
#[cfg(feature = "gui")]
pub fn has_tool(name: &str) -> bool {
    let found =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join(name).exists());
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{name} is not installed");
        say_skipped(&format!("{name} is not installed"));
    }
    found
}

/// Waits for something that another process is to bring about.
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !holds() {
        assert!(started.elapsed().as_secs() < 120, "it never happened");
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}
