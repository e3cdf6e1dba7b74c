//! A universe in three processes, over loopback.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    process::{Child, Command, Stdio},
};

use biotope::{sim::Provenance, worlds};

use crate::support::{Folder, eventually};

const ENDLESS: &str = "universes/arena --ticks 999999999 --save saved.ron --checkpoint-every 150";

fn addresses<const N: usize>() -> [String; N] {
    let listeners = [(); N].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    listeners.each_ref().map(|listener| listener.local_addr().unwrap().to_string())
}

fn start(folder: &Folder, arguments: &str, hosts: &[String]) -> Child {
    let mut command = folder.command(&format!("{arguments} --hosts {}", hosts.join(",")));
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Starts `run` with these arguments, and two processes that join it.
fn start_three(folder: &Folder, run: &str) -> [Child; 3] {
    let hosts = addresses::<3>();
    [&format!("run {run} --json"), "join --index 1", "join --index 2"].map(|arguments| start(folder, arguments, &hosts))
}

/// All that the first host has printed has to be its JSON.
fn report_of<const N: usize>(processes: [Child; N]) -> serde_json::Value {
    let outputs = processes.map(|process| process.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()), "{outputs:?}");
    serde_json::from_slice(&outputs[0].stdout).unwrap()
}

fn failure_of(process: Child) -> String {
    let output = process.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn next_note(process: &mut Child) -> String {
    BufReader::new(process.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap()
}

fn call(address: &str) -> TcpStream {
    let mut socket = None;
    eventually(|| {
        socket = TcpStream::connect(address).ok();
        socket.is_some()
    });
    socket.unwrap()
}

#[cfg(unix)]
fn signal(process: &Child, name: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {}", process.id())]).status().unwrap().success());
}

#[test]
fn three_processes_give_the_hash_of_one() {
    let folder = Folder::new();
    let runs = ["meadow", "reef", "reservoir", "arena", "ring"].map(|world| {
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
    let [first, second, mut third] = start_three(&folder, ENDLESS);
    eventually(|| folder.path("saved.ron").exists());
    third.kill().and_then(|()| third.wait()).unwrap();
    let [first, second] = [first, second].map(failure_of);
    assert!([&first, &second].iter().all(|message| message.starts_with("error: lost host ")), "{first}{second}");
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
#[cfg(unix)]
fn a_request_to_end_on_any_host_stops_all_at_a_checkpoint() {
    let folder = Folder::new();
    let [first, second, third] = start_three(&folder, ENDLESS);
    eventually(|| folder.path("saved.ron").exists());
    signal(&second, "TERM");
    let message = failure_of(first);
    let tick = &folder.run_json("run saved.ron --ticks 0")["tick"];
    assert!(message.contains(&format!("interrupted on another host; to resume from tick {tick},")), "{message}");
    assert!(failure_of(second).contains("interrupted") && third.wait_with_output().unwrap().status.success());
}

#[test]
#[cfg(unix)]
fn a_request_to_end_is_heard_while_waiting_for_hosts() {
    let (folder, hosts) = (Folder::new(), addresses::<2>());
    let first = start(&folder, &format!("run {ENDLESS}"), &hosts);
    let _listening = call(&hosts[0]);
    signal(&first, "TERM");
    assert!(failure_of(first).contains("interrupted while waiting for host 1"));
}

#[test]
#[cfg(unix)]
fn a_suspended_host_is_named_and_then_given_up() {
    let folders = [Folder::new(), Folder::new()];
    let [[mut patient, mut of_patient], [hasty, mut of_hasty]] = [(0, 120), (1, 10)].map(|(index, wait)| {
        let (folder, hosts) = (&folders[index], addresses::<2>());
        let pair = [&format!("run {ENDLESS} --wait {wait}"), "join --index 1"].map(|it| start(folder, it, &hosts));
        eventually(|| folder.path("saved.ron").exists());
        signal(&pair[1], "STOP");
        pair
    });
    let note = next_note(&mut patient);
    signal(&patient, "INT");
    let [interrupted, gave_up] = [patient, hasty].map(failure_of);
    [&mut of_patient, &mut of_hasty]
        .map(|it| it.kill().and_then(|()| it.wait()))
        .into_iter()
        .for_each(|it| _ = it.unwrap());
    assert!(note.starts_with("note: host 1, ") && note.contains("is silent"), "{note}");
    assert!(
        interrupted.contains("interrupted while waiting for host 1") && interrupted.contains("to resume from tick")
    );
    assert!(gave_up.contains("after 10 s of silence; to resume from tick"), "{gave_up}");
}

#[test]
fn strangers_and_hosts_of_format_1_are_turned_away() {
    let (folder, hosts) = (Folder::new(), addresses::<2>());
    let mut first = start(&folder, "run universes/arena --ticks 5 --save saved.ron --json", &hosts);
    let _mute = call(&hosts[0]);
    drop(call(&hosts[0]));
    // A host of format 1 opens with its index.
    for opening in [&1u64.to_be_bytes()[..], b"GET / HTTP/1.0\r\n\r\n", b"biotope:\0\x02{}"] {
        let mut stranger = call(&hosts[0]);
        stranger.write_all(opening).unwrap();
        assert_eq!(stranger.read(&mut [0]).unwrap_or(0), 0);
    }
    assert!(next_note(&mut first).contains("another program or an earlier Biotope"));
    let report = report_of([first, start(&folder, "join --index 1", &hosts)]);
    assert_eq!(report["state_hash"], folder.run_json("run universes/arena --ticks 5")["state_hash"]);
}

#[test]
fn hosts_with_other_rules_refuse_each_other() {
    let (folder, [first, second]) = (Folder::new(), addresses());
    let rules = Provenance::of(worlds::named("arena-universe").unwrap()).rules;
    let other = "x".repeat(rules.len());
    let relay = TcpListener::bind("127.0.0.1:0").unwrap();
    let joiner = start(&folder, "join --index 1", &[relay.local_addr().unwrap().to_string(), second.clone()]);
    let leader = start(&folder, &format!("run {ENDLESS}"), &[first.clone(), second]);
    // Each hears the other's greeting with another fingerprint in it.
    let ends = [relay.accept().unwrap().0, call(&first)];
    for (mut from, mut to) in [(&ends[0], &ends[1]), (&ends[1], &ends[0])] {
        let mut head = [0; 10];
        from.read_exact(&mut head).unwrap();
        let greeting = std::io::read_to_string(from.take(u16::from_be_bytes([head[8], head[9]]).into())).unwrap();
        to.write_all(&[&head, greeting.replace(&rules, &other).as_bytes()].concat()).unwrap();
    }
    for message in [leader, joiner].map(failure_of) {
        assert!(["has other rules", &rules, &other].iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn hosts_with_other_lists_refuse_each_other() {
    let (folder, hosts) = (Folder::new(), addresses::<3>());
    let pair = [start(&folder, &format!("run {ENDLESS}"), &hosts[..2]), start(&folder, "join --index 2", &hosts)];
    assert!(pair.map(failure_of).iter().all(|message| message.contains("another host has a list of")));
}

#[test]
fn what_cannot_run_on_hosts_is_refused() {
    let (folder, hosts) = (Folder::new(), addresses::<3>().join(","));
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
