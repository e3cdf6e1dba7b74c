//! A long run outlives signals, a closed terminal and a full disk.

use std::process::{Child, Command, Stdio};

use crate::{
    database::{expect_same_contents, number, pond},
    stats::ticks,
    support::{Folder, eventually},
};

const ENDLESS: &str = "run pond.ron --ticks 999999999999 --threads 1 --stats run.csv";

/// A run that ends with its test.
struct Running(Child);

impl Running {
    /// Starts the program by way of a shell, which does `first`.
    fn start(folder: &Folder, first: &str, arguments: &str) -> Self {
        let (script, mut shell) = (format!("{first}\nexec \"$0\" {arguments}"), Command::new("sh"));
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_biotope")]).current_dir(folder.path(""));
        Self(shell.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    fn send(&self, signal: &str) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -{signal} {}", self.0.id())]).status().unwrap().success()
        );
    }

    fn exit_code(&mut self) -> Option<i32> {
        eventually(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn lines_so_far(folder: &Folder) -> usize {
    std::fs::read_to_string(folder.path("run.csv")).unwrap_or_default().lines().count()
}

fn saved_tick(folder: &Folder) -> u64 {
    folder.run_json("run run.ron --ticks 0")["tick"].as_u64().unwrap()
}

#[test]
fn a_signal_finishes_the_tick_and_writes_what_was_asked_for() {
    // Tests that are themselves run under `nohup` hand that on.
    let hears_hangups = Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().code().is_none();
    for signal in ["INT", "TERM"].into_iter().chain(hears_hangups.then_some("HUP")) {
        let folder = pond();
        // As on a terminal that has been closed, nothing can be printed.
        let mut run = Running::start(
            &folder,
            "exec 1<pond.ron 2<pond.ron",
            &format!("{ENDLESS} --save run.ron --history run.db"),
        );
        eventually(|| lines_so_far(&folder) > 2);
        run.send(signal);
        assert_eq!(run.exit_code(), Some(1), "{signal}");
        let tick = saved_tick(&folder);
        assert_eq!(ticks(&folder, "run.csv").last(), Some(&tick));
        assert_eq!(number(&folder, "run.db", "SELECT max(tick) FROM series"), tick as i64);
    }
}

#[test]
fn under_nohup_a_hangup_is_ignored_and_the_table_is_one_runs_alone() {
    let folder = pond();
    let run = Running::start(&folder, "trap '' HUP", ENDLESS);
    eventually(|| lines_so_far(&folder) > 2);
    run.send("HUP");
    let lines = lines_so_far(&folder);
    eventually(|| lines_so_far(&folder) > lines + 5);
    assert!(folder.fail(1, "run pond.ron --ticks 1 --stats run.csv").contains("another run is writing to it"));
}

#[test]
fn a_killed_run_resumes_from_its_checkpoint_with_the_same_files() {
    let (folder, files) = (pond(), "--every 70 --history run.db --save run.ron --checkpoint-every 333");
    let run = Running::start(&folder, "", &format!("{ENDLESS} {files}"));
    eventually(|| lines_so_far(&folder) > 14);
    drop(run);
    let (saved, end) = (saved_tick(&folder), ticks(&folder, "run.csv").last().unwrap() + 500);
    assert!(saved.is_multiple_of(333));
    folder.run(&format!("run run.ron --ticks {} --stats run.csv {files}", end - saved));
    folder.run(&format!("run pond.ron --ticks {end} --every 70 --stats whole.csv --history whole.db"));
    expect_same_contents(&folder, "whole.db", "run.db");
    // The kill may have come while a checkpoint's row was the last.
    let regular = |table| Vec::from_iter(ticks(&folder, table).into_iter().filter(|tick| !tick.is_multiple_of(333)));
    assert_eq!(regular("run.csv"), regular("whole.csv"));
}

#[test]
fn a_running_history_can_be_copied_and_queried() {
    let folder = pond();
    let mut run =
        Running::start(&folder, "", "run meadow/small --ticks 999999999999 --threads 1 --every 5000 --history run.db");
    eventually(|| {
        let last_tick = |copy: rusqlite::Connection| copy.query_row("SELECT last_tick FROM run", [], |row| row.get(0));
        std::fs::copy(folder.path("run.db"), folder.path("copy.db")).is_ok()
            && rusqlite::Connection::open(folder.path("copy.db")).and_then(last_tick).is_ok_and(|tick: i64| tick > 0)
    });
    let last_tick = || number(&folder, "run.db", "SELECT last_tick FROM run");
    let seen = last_tick();
    eventually(|| last_tick() > seen);
    assert!(run.0.try_wait().unwrap().is_none());
}

#[test]
fn a_full_disk_keeps_the_rows_so_far() {
    let folder = pond();
    assert_eq!(Running::start(&folder, "ulimit -f 20", &format!("{ENDLESS} --every 1")).exit_code(), Some(1));
    let last = *ticks(&folder, "run.csv").last().unwrap();
    folder.run(&format!("run pond.ron --ticks {last} --every 1 --stats whole.csv"));
    assert!(last > 50 && folder.read("run.csv") == folder.read("whole.csv"));
}
