use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::home::Home;
use crate::term::Term;

/// Nothing falls, and an O lands in the same place each time, so drops alone decide the round.
pub const DUEL: &str = "--gravity off --height 8 --queue OOOOOOOO --wins 1";

pub fn start_round(terms: &mut [&mut Term]) {
    terms.iter_mut().for_each(|term| _ = term.expect("when you are ready").send("\r"));
    terms.iter_mut().for_each(|term| _ = after_countdown(term, 1));
}

/// Waits until the terminal has shown so many countdowns, and the last has ended.
#[track_caller]
pub fn after_countdown(term: &mut Term, count: usize) -> &mut Term {
    term.until("a countdown", |term| term.wrote("Outlast") >= count).expect_gone("Outlast")
}

pub fn quit_all<const N: usize>(terms: [Term; N]) {
    terms.into_iter().for_each(|mut term| assert!(term.send("\x03").exit().success()));
}

/// The name, the place and the pieces of each seat in the last replay.
pub fn last_match(home: &Home, term: &mut Term) -> Value {
    term.until("the replay", |_| home.run("replay last --json").status.success());
    let replay = home.json("replay last");
    assert_eq!(replay["verified"], true);
    let seats = replay["seats"].as_array().unwrap().iter();
    seats.map(|seat| json!([seat["name"], seat["place"], seat["pieces"]])).collect()
}

fn sockets(home: &Home) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(home.path("data/tetris/rooms")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn two_in_a_room(home: &Home) -> [Term; 2] {
    let mut host = Term::muted(home, &format!("host den --name a {DUEL}"));
    host.expect("Waiting for another player");
    let mut other = Term::muted(home, "join --name b");
    other.expect("when you are ready");
    [host, other]
}

#[test]
fn two_accounts_meet_in_a_folder_play_are_watched_and_keep_the_same_match() {
    let [shared, first, second] = [(); 3].map(|()| Home::new());
    let rooms = format!("--rooms {}", shared.path(&"long".repeat(30)).display());
    let mut a = Term::muted(&first, &format!("host den --name a {DUEL} {rooms}"));
    a.expect("Room: den");
    let mut b = Term::muted(&second, &format!("join --name b {rooms}"));
    b.expect("Room: den").send("tnot this\x15luck: oops\x17Q\x01Good \x05?\r");
    a.expect("b: Good luck: Q?");
    start_round(&mut [&mut a, &mut b]);
    a.send(" pr").expect("no pause");
    let mut watcher = Term::muted(&shared, &format!("join den --watch --name w {rooms}"));
    watcher.expect("Hold");
    let listed = &shared.json(&format!("rooms {rooms}"))[0];
    assert_eq!(
        json!([listed["room"], listed["players"], listed["watchers"]]),
        json!(["den", ["a", "b"], ["w"]])
    );
    b.send(&" ".repeat(5));
    [&mut a, &mut b, &mut watcher].into_iter().for_each(|term| _ = term.expect("a wins"));
    let seats = json!([["a", 1, 1], ["b", 2, 5]]);
    assert_eq!([last_match(&first, &mut a), last_match(&second, &mut b)], [seats.clone(), seats]);
    assert_eq!(second.json("replay last")["outcome"], "topped-out");
    watcher.expect("Room: den");
    [&mut a, &mut b].into_iter().for_each(|term| _ = term.expect("rematch").send("\r"));
    watcher.expect_gone("Room: den").expect("Hold");
    quit_all([a, b, watcher]);
}

#[test]
fn a_duel_waits_for_a_player_who_was_killed_and_join_puts_them_back() {
    let home = Home::new();
    let [mut a, mut b] = two_in_a_room(&home);
    start_round(&mut [&mut a, &mut b]);
    b.signal(Signal::KILL).exit();
    a.expect("Waiting for b");
    let mut b = Term::muted(&home, "join");
    after_countdown(&mut b, 1).send(&" ".repeat(5));
    a.expect("a wins");
    quit_all([a, b]);
}

#[test]
fn a_forfeit_asks_first_and_leads_to_the_result_and_the_replay_names_the_teams() {
    let home = Home::new();
    let mut a = Term::muted(&home, &format!("host Den --name a --teams 2 {DUEL}"));
    a.expect("Room: Den");
    assert!(!Term::tetris(&home, "host DEN").expect("is open already").exit().success());
    let mut b = Term::muted(&home, "join dEN --name b");
    start_round(&mut [&mut a, &mut b]);
    b.send("q").expect("Forfeit this round?").send(" ").expect_gone("Forfeit this round?");
    b.send("qy").expect("Team 1 wins the match").expect("forfeit");
    b.send("v").expect("Replay").send("\x1b").expect("Match over");
    a.expect("Match over");
    assert_eq!(last_match(&home, &mut b), json!([["a", 1, 0], ["b", 2, 1]]));
    let seats = &home.json("replay last")["seats"];
    assert_eq!(json!([seats[0]["team"], seats[1]["team"]]), json!([1, 2]));
    quit_all([a, b]);
}

#[test]
fn a_room_outlives_its_opener_and_ends_once_it_is_empty() {
    let home = Home::new();
    let [mut a, mut b] = two_in_a_room(&home);
    assert!(a.hang_up().exit().success());
    b.expect("away").send("b").expect("Bot");
    assert_eq!(home.json("rooms")[0]["players"], json!(["b", "Bot"]));
    let folder = home.path("data/tetris/rooms").metadata().unwrap();
    assert_eq!(folder.permissions().mode() & 0o777, 0o700);
    assert!(b.send("q").exit().success());
    b.until("the room to end", |_| sockets(&home).is_empty());
}

#[test]
#[cfg(target_os = "linux")]
fn when_a_room_dies_its_players_are_told_and_keep_their_replays() {
    use rustix::process::{Pid, kill_process};

    let home = Home::new();
    let [mut a, mut b] = two_in_a_room(&home);
    start_round(&mut [&mut a, &mut b]);
    let children = std::fs::read_to_string(format!("/proc/{0}/task/{0}/children", a.id())).unwrap();
    kill_process(Pid::from_raw(children.trim().parse().unwrap()).unwrap(), Signal::KILL).unwrap();
    [&mut a, &mut b].into_iter().for_each(|term| _ = term.expect("The room has closed"));
    assert_eq!(last_match(&home, &mut a).as_array().unwrap().len(), 2);
    assert_eq!((home.json("rooms"), sockets(&home)), (json!([]), vec![]));
}

#[test]
fn nonsense_a_flood_and_silence_cost_only_their_own_connections() {
    let home = Home::new();
    let [mut a, mut b] = two_in_a_room(&home);
    let connect = || UnixStream::connect(&sockets(&home)[0]).unwrap();
    let _silent: Vec<_> = (0..200).map(|_| connect()).collect();
    for bytes in [b"GET / HTTP/1.1\n".to_vec(), vec![0xff; 100_000], b"{\"tetris\":99}\n".to_vec()]
    {
        let (mut stranger, mut answer) = (connect(), Vec::new());
        let _ = stranger.write_all(&bytes);
        let _ = stranger.read_to_end(&mut answer);
        assert!(String::from_utf8_lossy(&answer).contains("goodbye"));
    }
    start_round(&mut [&mut a, &mut b]);
    assert_eq!(home.json("rooms")[0]["players"], json!(["a", "b"]));
    quit_all([a, b]);
}

#[test]
fn the_title_lists_rooms_as_they_open_and_joins_one() {
    let home = Home::new();
    let mut b = Term::muted(&home, "--name b");
    b.open_item("Multiplayer").expect("No room is open");
    let mut a = Term::muted(&home, "host den --name a");
    b.expect("den").send("\r").expect("Room: den");
    a.expect("when you are ready").send("\x1b[F\x1b[3~");
    b.expect("removed you").send("q").exit();
    Term::muted(&home, "join --name b").expect("for 5 minutes");
    assert!(a.send("q").exit().success());
}

#[test]
fn a_wrong_room_or_a_failed_ssh_is_named() {
    let home = Home::new();
    std::fs::create_dir_all(home.path("data/tetris/rooms")).unwrap();
    drop(UnixListener::bind(home.path("data/tetris/rooms/stale.room")).unwrap());
    for (flags, words) in [
        ("join", "no room is open"),
        ("host --mode zen", "zen cannot be played"),
        ("host --mode sprint --teams 2", "only a battle has teams"),
        ("host --teams 5", "--teams"),
        ("rooms --via=-oX", "--via: give a host"),
    ] {
        assert_eq!(Term::tetris(&home, flags).expect(words).exit().code(), Some(2));
    }
    assert!(sockets(&home).is_empty());
    for (ssh, words) in [
        ("exit 255", "ssh could not connect"),
        ("exit 127", "not installed on far"),
        ("exit 2", "too old"),
        ("echo Welcome; echo '{\"tetris\":99}'", "version 99"),
    ] {
        home.write("ssh", &format!("#!/bin/sh\n{ssh}\n"));
        let mut term = Term::script(
            &home,
            "cat ssh > ssh2; mkdir -p bin; mv ssh2 bin/ssh; chmod +x bin/ssh; PATH=$PWD/bin exec $0 join --via far",
        );
        assert_eq!(term.expect(words).exit().code(), Some(2));
    }
}
