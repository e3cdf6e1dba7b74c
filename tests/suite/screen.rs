//! A private virtual screen on which to drive the real window.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

use crate::support::{Folder, has_tool};

/// Drawing in software takes every core, so windows open one at a time.
static TURN: Mutex<()> = Mutex::new(());

/// Ends its process when dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

/// The program, showing its window at the top left of a screen of its own.
pub struct Screen {
    program: Running,
    _server: Running,
    display: String,
    window: String,
    pub folder: Folder,
    _turn: MutexGuard<'static, ()>,
}

impl Screen {
    /// Runs the program in `folder` at a scale factor. Without Xvfb and xdotool a test says so and skips.
    pub fn open(folder: Folder, arguments: &str, scale: u8) -> Option<Self> {
        if !has_tool("Xvfb") || !has_tool("xdotool") {
            return None;
        }
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let size = format!("{}x{}x24", 1280 * u32::from(scale), 720 * u32::from(scale));
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", &size, "-fbdir"]).arg(folder.path(""));
        let mut server = Running(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let display =
            format!(":{}", BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap());

        let mut program = folder.command(arguments);
        program.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").env("WINIT_X11_SCALE_FACTOR", scale.to_string());
        for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
            program.env(name, folder.path(""));
        }
        let program = Running(program.stdout(Stdio::piped()).spawn().unwrap());
        let mut screen = Self { program, _server: server, display, window: String::new(), folder, _turn: turn };
        screen.window = screen.wait_for("the window to open", |screen| {
            screen.xdotool("search --onlyvisible --name Biotope").lines().next().map(str::to_owned)
        });
        screen.act(&format!("windowmove {0} 0 0 windowfocus {0}", screen.window));
        screen.wait_for("the first frame", |screen| (screen.pixel(4, 4) != [0; 3]).then_some(()));
        Some(screen)
    }

    /// Ends the program as `kill -9` does, and gives back its folder.
    pub fn kill(self) -> Folder {
        self.folder
    }

    /// Sends the program a signal, and gives back its folder when it has ended.
    pub fn end_with(mut self, signal: &str) -> Folder {
        Command::new("kill").args(["-s", signal]).arg(self.program.0.id().to_string()).status().unwrap();
        self.program.0.wait().unwrap();
        self.folder
    }

    /// Waits for a program that ends by itself, and gives what it printed.
    pub fn output(mut self) -> String {
        std::io::read_to_string(self.program.0.stdout.take().unwrap()).unwrap()
    }

    fn xdotool(&self, steps: &str) -> String {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(steps.split_whitespace()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    /// Plays some xdotool steps.
    pub fn act(&self, steps: &str) {
        self.xdotool(steps);
        sleep(Duration::from_millis(200));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.act(&format!("windowsize {} {width} {height}", self.window));
    }

    pub fn set_hidden(&self, hidden: bool) {
        let steps = if hidden { "windowunmap --sync W" } else { "windowmap --sync W windowmove W 0 0 windowfocus W" };
        self.act(&steps.replace('W', &self.window));
    }

    /// Asks until there is an answer. It fails if the program ends, or after a time that only a fault takes.
    pub fn wait_for<T>(&mut self, what: &str, mut ask: impl FnMut(&Self) -> Option<T>) -> T {
        let deadline = Instant::now() + Duration::from_secs(90);
        loop {
            assert_eq!(self.program.0.try_wait().unwrap(), None, "the program ended while waiting for {what}");
            if let Some(answer) = ask(self) {
                return answer;
            }
            assert!(Instant::now() < deadline, "waited in vain for {what}");
            sleep(Duration::from_millis(100));
        }
    }

    /// The memory that the program holds. Only Linux tells.
    pub fn resident_megabytes(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.program.0.id())).ok()?;
        let kilobytes = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.split_whitespace().next()?;
        Some(kilobytes.parse::<u64>().ok()? / 1000)
    }

    /// The red, green and blue now on screen, from the server's frame buffer in XWD format.
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let dump = std::fs::read(self.folder.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header_size, bytes_in_a_row, palette_size) = (field(0), field(12), 12 * field(19));
        let at = header_size + palette_size + y * bytes_in_a_row + 4 * x;
        [dump[at + 2], dump[at + 1], dump[at]]
    }
}
