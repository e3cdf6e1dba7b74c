//! `biotope sweep --slurm`, against scripts that answer as Slurm does when things go wrong, and against Slurm itself.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::Path,
    process::{Child, Command, Stdio},
};

use crate::{
    support::{Folder, eventually, say_skipped},
    sweeps::{outputs, records, with_plan},
};

const PLAN: &str = r#"(scene: "reservoir/classic", ticks: 20, replicates: 4, vary: {"max_energy": [200, 400]})"#;

/// Notes each array that it takes, and leaves a script `task` that runs one of its tasks.
const SUBMIT: &str = r#"
while [ $# -gt 0 ]; do
  case $1 in --array=*) array=${1#*=};; --chdir) folder=$2;; --wrap) script=$2;; esac
  shift
done
if [ "${array#0-}" -ge "${ROOM:-1000}" ]; then echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2; exit 1; fi
printf 'cd "%s"; SLURM_ARRAY_TASK_ID=$1\n%s\n' "$folder" "$script" > task
echo "$array" >> submitted
echo "7$CLUSTER"
"#;

/// A folder with a plan, and a Slurm whose `squeue` runs this script once a job has been submitted.
struct Mock(Folder);

impl Mock {
    fn new(squeue: &str) -> Self {
        let folder = with_plan(PLAN);
        fs::create_dir(folder.path("bin")).unwrap();
        let squeue = format!("[ -e submitted ] || exit 0\necho >> asked\n{squeue}");
        for (name, script) in [("sbatch", SUBMIT), ("squeue", &squeue), ("scontrol", "echo 'MaxArraySize = 1001'")] {
            let path = folder.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        Self(folder)
    }

    /// The program finds no command but the scripts.
    fn start(&self, options: &str, variables: &[(&str, &str)]) -> Child {
        let mut sweep = self.0.command(&format!("sweep plan.ron --out out --slurm {options}"));
        sweep.env("PATH", self.0.path("bin")).envs(variables.iter().copied());
        sweep.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn await_questions(&self, more: usize) {
        let asked = || fs::read(self.0.path("asked")).map_or(0, |lines| lines.len());
        let before = asked();
        eventually(|| asked() >= before + more);
    }

    fn run_tasks(&self, tasks: std::ops::Range<usize>) {
        for task in tasks {
            let status = Command::new("sh").args(["task", &task.to_string()]).current_dir(self.0.path("")).status();
            assert!(status.unwrap().success());
        }
    }
}

fn messages(sweep: Child, code: i32) -> String {
    let output = sweep.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(code), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_wait_outlasts_a_scheduler_that_does_not_answer_and_files_that_come_late() {
    for (squeue, note) in
        [("echo timed out >&2; exit 1", "timed out; still waiting"), ("echo 7 COMPLETED", "its files")]
    {
        let mock = Mock::new(squeue);
        let sweep = mock.start("", &[]);
        mock.await_questions(3);
        mock.run_tasks(0..8);
        assert_eq!(messages(sweep, 0).matches(note).count(), 1);
    }
}

#[test]
fn a_job_that_a_plain_listing_hides_is_not_submitted_twice() {
    let mock = Mock::new(
        r#"[ -z "$SQUEUE_PARTITION" ] || exit 0
        case "$*" in *--all*--clusters=far*) echo "CLUSTER: far"; echo 7 COMPLETED; echo 7 PENDING;; esac"#,
    );
    let variables = [("CLUSTER", ";far"), ("SQUEUE_PARTITION", "other")];
    let mut first = mock.start("", &variables);
    mock.await_questions(2);
    first.kill().and_then(|()| first.wait()).unwrap();
    let second = mock.start("", &variables);
    mock.await_questions(3);
    mock.run_tasks(0..8);
    assert!(messages(second, 0).contains("job 7;far is already at work"));
    assert_eq!(mock.0.read("submitted"), "0-7\n");
}

#[test]
fn the_array_is_no_larger_than_the_user_or_the_cluster_allows() {
    for (options, room, tasks) in [("--max-tasks 3", "1000", 3), ("", "3", 2)] {
        let mock = Mock::new("echo 7 RUNNING");
        let sweep = mock.start(options, &[("ROOM", room)]);
        mock.await_questions(1);
        assert_eq!(mock.0.read("submitted"), format!("0-{}\n", tasks - 1));
        mock.run_tasks(0..tasks);
        messages(sweep, 0);
    }
    let mock = Mock::new("");
    assert!(messages(mock.start("", &[("ROOM", "0")]), 1).contains("QOSMaxSubmitJobPerUserLimit"));
    assert!(messages(mock.start("--sbatch=--array=0-3%2", &[]), 2).contains("--max-tasks"));
}

#[test]
fn resuming_shares_out_only_the_runs_that_are_left() {
    let mock = Mock::new("echo 7 TIMEOUT");
    mock.0.run("sweep plan.ron --out out");
    let (whole, records) = (outputs(&mock.0, "out"), records(&mock.0, "out").unwrap());
    let left = ["0.csv", "4.csv"].map(|name| records.join(name));
    left.iter().for_each(|path| fs::remove_file(path).unwrap());
    assert!(messages(mock.start("", &[]), 1).contains("job 7 has ended (TIMEOUT) with runs still to make"));
    mock.run_tasks(1..2);
    assert_eq!(left.each_ref().map(|path| path.exists()), [false, true]);
    mock.run_tasks(0..1);
    messages(mock.start("", &[]), 0);
    assert!(mock.0.read("submitted") == "0-1\n" && outputs(&mock.0, "out") == whole);
}

#[test]
fn tasks_use_the_seeds_that_the_sweep_drew() {
    let mock = Mock::new("echo 7 RUNNING");
    mock.0.write("fresh.ini", crate::sweeps::FRESH_SEED);
    mock.0.write("plan.ron", r#"(scene: "fresh.ini", ticks: 2, replicates: 2)"#);
    let sweep = mock.start("", &[]);
    mock.await_questions(1);
    mock.run_tasks(0..2);
    messages(sweep, 0);
    for row in crate::sweeps::rows(&mock.0, "out/results.csv") {
        let alone = mock.0.run_json(&format!("run fresh.ini --ticks 2 --seed {}", row["seed"]));
        assert_eq!(alone["state_hash"], row["state_hash"]);
    }
}

#[test]
fn slurm_itself_gives_the_same_results() {
    let cluster = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/tools/with-slurm");
    if std::env::var_os("SLURM_TEST").is_none() || !cluster.exists() {
        return say_skipped(&format!("it needs SLURM_TEST=1, and {} to start a cluster", cluster.display()));
    }
    let (folder, out) = (with_plan(PLAN), "it's 100%a sweep");
    folder.run("sweep plan.ron --out here");
    let mut sweep = Command::new(cluster);
    sweep.arg(env!("CARGO_BIN_EXE_biotope")).args(["sweep", "plan.ron", "--slurm", "--max-tasks", "6", "--out", out]);
    let output = sweep.env("SQUEUE_STATES", "SUSPENDED").current_dir(folder.path("")).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(outputs(&folder, out) == outputs(&folder, "here"));
    assert_eq!(folder.path(out).join("logs").read_dir().unwrap().count(), 6);
}
