//! A universe in three processes, over loopback.

use std::{
    net::TcpListener,
    process::{Child, Stdio},
};

use crate::support::{Folder, eventually};

fn three_addresses() -> String {
    let listeners = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.each_ref().map(|listener| listener.local_addr().unwrap().to_string()).join(",")
}

/// Starts `run` with these arguments, and two processes that join it.
fn start_three(folder: &Folder, run: &str) -> [Child; 3] {
    let hosts = three_addresses();
    [format!("run {run} --json"), "join --index 1".into(), "join --index 2".into()].map(|arguments| {
        let mut command = folder.command(&format!("{arguments} --hosts {hosts}"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    })
}

fn report_of(processes: [Child; 3]) -> serde_json::Value {
    let outputs = processes.map(|process| process.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()), "{outputs:?}");
    serde_json::from_str(String::from_utf8_lossy(&outputs[0].stdout).lines().last().unwrap()).unwrap()
}

#[test]
fn three_processes_give_the_hash_of_one() {
    let folder = Folder::new();
    let runs = ["meadow", "reservoir", "arena", "ring"].map(|world| {
        let run = format!("universes/{world} --ticks 450 --set migration=0.05 --set migration_period=50");
        (start_three(&folder, &format!("{run} --save {world}.ron --checkpoint-every 201")), run, world)
    });
    for (processes, run, world) in runs {
        let (three, one) = (report_of(processes), folder.run_json(&format!("run {run}")));
        for key in ["tick", "state_hash", "organism_ticks", "metrics"] {
            assert_eq!(three[key], one[key], "{world}: {key}");
        }
        assert!(one["metrics"]["migrants"].as_u64() > Some(0));
        assert_eq!(folder.run_json(&format!("run {world}.ron --ticks 0"))["state_hash"], one["state_hash"]);
    }
}

#[test]
fn a_killed_host_ends_the_run_and_it_resumes_from_the_checkpoint() {
    let folder = Folder::new();
    let [first, second, mut third] =
        start_three(&folder, "universes/arena --ticks 999999999 --save saved.ron --checkpoint-every 150");
    eventually(|| folder.path("saved.ron").exists());
    third.kill().and_then(|()| third.wait()).unwrap();
    let [first, second] = [first, second].map(|process| {
        let output = process.wait_with_output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && message.starts_with("error: lost host "), "{message}");
        message
    });
    assert!(first.contains("lost host 2") || second.contains("lost host 2"), "{first}{second}");
    let tick = folder.run_json("run saved.ron --ticks 0")["tick"].as_u64().unwrap();
    assert!(first.contains(&format!("to resume from tick {tick}, run saved.ron")), "{first}");
    let resumed = report_of(start_three(&folder, "saved.ron --ticks 250 --save saved.ron"));
    assert_eq!(
        resumed["state_hash"],
        folder.run_json(&format!("run universes/arena --ticks {}", tick + 250))["state_hash"]
    );
}

#[test]
fn what_cannot_run_on_hosts_is_refused() {
    let (folder, hosts) = (Folder::new(), three_addresses());
    for (scene, message) in [
        ("meadow/small", "a meadow-universe can"),
        ("universes/ring --set islands=2", "3 hosts are more than the 2 islands"),
        ("universes/ring --wait 0", "not all hosts had started"),
    ] {
        let error = folder.fail(1, &format!("run {scene} --ticks 1 --save saved.ron --hosts {hosts}"));
        assert!(error.contains(message), "{error}");
    }
    assert!(folder.fail(1, &format!("join --index 3 --hosts {hosts}")).contains("there is no host 3"));
    assert!(folder.fail(1, "join --index 1 --hosts 127.0.0.1,127.0.0.1").contains("is no `name:port`"));
}
