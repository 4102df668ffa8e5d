//! A club's rooms, for guests who play on the server and for those who come by `--via`.

use std::fs;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Server, assert_says, openssh};
use crate::home::Home;
use crate::rooms::{DUEL, start_round};
use crate::term::Term;

impl Server {
    /// A guest's own `tetris`, whose `ssh` has their key.
    pub fn via(&self, home: &Home, guest: &str, command: &str) -> Term {
        let mut options = self.arguments(guest, "", "");
        let place = options.pop().unwrap();
        options.pop();
        // Many a player's config starts a multiplexer on every machine.
        home.write("ssh.conf", "RemoteCommand tmux\n");
        options[1] = home.path("ssh.conf").display().to_string();
        home.write(
            "ssh.txt",
            &format!(
                "#!/bin/sh\nexec {} '{}' \"$@\"\n",
                openssh("ssh").display(),
                options.join("' '")
            ),
        );
        // A file that this process wrote could be busy, if another test was forking just then.
        let install = "install -D ssh.txt bin/ssh";
        let mut term = Term::script(
            home,
            &format!("{install}; PATH=$PWD/bin:$PATH exec $0 {command} --via {place}"),
        );
        term.mute();
        term
    }
}

/// `tetris relay` at a club, with no game at this end.
struct Relay {
    ssh: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Relay {
    /// Asks the club for a room as Evelyn, and greets the room as zoe.
    fn open(server: &Server, wish: Value) -> Self {
        let mut ssh = server.ssh("eve", "", "relay");
        let mut ssh = ssh.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut answers = BufReader::new(ssh.stdout.take().unwrap()).lines();
        let version: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        let request = json!({"tetris": version["tetris"], "name": "Evelyn", "wish": wish});
        let hello = json!({"hello": {"name": "zoe", "is_name_chosen": true, "token": "", "watches": false}});
        // It is one write, since the relay may end as soon as it has the first line.
        let lines = format!("{request}\n{version}\n{hello}\n");
        ssh.stdin.as_ref().unwrap().write_all(lines.as_bytes()).unwrap();
        Self { ssh, answers }
    }
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn guests_near_and_far_meet_under_their_own_names_and_the_room_ends_with_the_club() {
    let (mut server, home) = (Server::open("--anyone"), Home::new());
    let mut ann = server.visit("ann", &format!("host den {DUEL}"));
    ann.expect("Name:").send("ann\r").expect("Room: den");
    server.via(&home, "bob", "join --name ann").expect("is taken").exit();
    server.enter("bob", "").expect("On now: ann, bob · Rooms: den").send("q").exit();
    let mut bob = server.via(&home, "bob", "join --name ann --rooms /elsewhere");
    start_round(&mut [&mut ann, &mut bob]);
    assert_eq!(server.json("eve", "rooms")[0]["players"], json!(["ann", "bob"]));
    bob.send(&" ".repeat(5)).expect("ann wins");
    assert!(server.ranked().is_empty());
    assert_eq!(server.processes("room").len(), 1);
    server.stop(Signal::TERM);
    assert!(server.processes("").is_empty());
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn in_a_rated_round_of_teams_a_forfeit_keeps_the_login_and_a_leaver_gets_no_seed() {
    let server = Server::open("--anyone");
    let mut ann = server.visit("ann", "host den --name ann --teams 2 --wins 1");
    ann.expect("Room: den");
    let join = |name| {
        let mut term = server.visit(name, &format!("join DEN --name {name}"));
        term.expect("Room: den");
        term
    };
    let mut bob = join("bob");
    let mut cyd = join("cyd");
    ann.expect("Not rated: the teams");
    let mut dee = join("dee");
    for term in [&mut ann, &mut bob, &mut cyd, &mut dee] {
        term.expect("dee").expect("Rated");
    }
    start_round(&mut [&mut ann, &mut bob, &mut cyd, &mut dee]);
    cyd.expect("ally").send("\x03").exit();
    assert_says(&server.refusal("cyd", "replay last --json"), "no last game");
    bob.send("q").expect("Forfeit this round?").send("y").expect("tab follow");
    dee.send("qy");
    bob.expect("Team 1 wins the match").expect("forfeit").send("v").expect("Replay");
    let ladder = server.json("ann", "ladder");
    let winners = ladder.as_array().unwrap().iter().filter(|rung| rung["wins"] == 1);
    assert_eq!(Vec::from_iter(winners.map(|rung| &rung["name"])), ["ann"]);
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_relay_gives_the_room_the_guests_name_whatever_they_say() {
    let server = Server::open("--anyone");
    let mut ann = server.visit("ann", "host den --name ann");
    ann.expect("Room: den");
    let mut relay = Relay::open(&server, json!({"join": null}));
    assert!(!ann.expect("Evelyn").screen().contents().contains("zoe"));
    writeln!(relay.ssh.stdin.as_ref().unwrap(), "nonsense").unwrap();
    relay.ssh.wait().unwrap();
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_rooms_rules_can_name_no_program_and_no_file() {
    let server = Server::open("--anyone");
    let opens = |rule: &str| {
        let setup = json!({"rules": format!("[settings]\n{rule}"), "wins": 1, "bots": 0});
        let mut relay = Relay::open(&server, json!({"open": {"host": "", "setup": setup}}));
        assert_says(&relay.answers.next().unwrap().unwrap(), "entered");
        // A room that refuses its rules ends without a word.
        let has_spoken = relay.answers.next().is_some();
        relay.ssh.wait().unwrap();
        has_spoken
    };
    assert!(opens("pieces = 'tromino'"));
    assert!(!opens("opponent-engine = 'true'"));
    fs::write(server.path("pieces.toml"), include_str!("../../formats/pieces-1.toml")).unwrap();
    assert!(!opens(&format!("pieces = '{}'", server.path("pieces.toml").display())));
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn rooms_are_limited_for_each_guest_and_in_all_and_a_far_guest_is_told_so() {
    let (server, home) = (Server::open("--anyone --max-rooms 4 --max-guests 5"), Home::new());
    let host = |guest: &str| {
        let mut term = server.visit(guest, &format!("host --name {guest}"));
        term.expect("Waiting for another player");
        term
    };
    let _anns = ["ann"; 3].map(host);
    server.visit("ann", "host").expect("you are in 3 rooms").exit();
    let _bobs = host("bob");
    server.via(&home, "eve", "host --name eve").expect("limit of 4 rooms").exit();
    for command in ["rooms --via there", "rooms --rooms /there", "room-process"] {
        assert_says(&server.refusal("eve", command), "guests may not");
    }
    crate::term::wait_until("a place", || server.processes("guest").len() == 4);
    let _eve = server.enter("eve", "");
    server.via(&home, "eve", "rooms").expect("the club is full");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_far_guest_who_is_idle_is_told_so_and_does_not_come_back() {
    let (server, home) = (Server::open("--anyone --max-idle 5"), Home::new());
    let mut ann = server.via(&home, "ann", "host --name ann");
    ann.expect("Press a key within").expect("no key came for 5 seconds");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guest_has_one_place_in_a_room_and_is_counted_by_who_they_are() {
    let server = Server::open("--anyone");
    let mut logins = Vec::new();
    for room in ["a", "b", "c"] {
        let mut first = server.visit("ann", &format!("host {room} --name ann"));
        first.expect("Waiting for another player");
        let mut second = server.visit("ann", &format!("join {room}"));
        second.expect("Waiting for another player");
        first.expect("from somewhere else");
        logins.push(second);
    }
    assert_eq!(server.json("eve", "rooms")[0]["players"], json!(["ann"]));
    assert_says(&server.organise("rename ann Anna"), "now called Anna");
    server.visit("ann", "host").expect("you are in 3 rooms").exit();
    let mut bob = server.visit("bob", "host d --name bob");
    bob.expect("Room: d");
    server.visit("ann", "join d").expect("you are in 3 rooms").exit();
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guest_who_is_on_can_open_a_room_after_an_upgrade() {
    let server = Server::open("--anyone");
    let mut ann = server.enter("ann", "");
    fs::remove_file(server.path("tetris")).unwrap();
    ann.open_item("Multiplayer").expect("Open a room").send("\r").expect("Room: ann");
}
