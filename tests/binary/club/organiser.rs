//! `tetris club`: what the organiser sees and does, and what they are told.

use std::fs;

use rustix::process::Signal;
use serde_json::{Value, json};

use super::{Server, assert_says};
use crate::home::Home;
use crate::term::wait_until;

impl Server {
    fn organise_json(&self, command: &str) -> Value {
        serde_json::from_str(&self.organise(&format!("{command} --json"))).unwrap()
    }
}

#[test]
fn outside_a_club_its_commands_say_what_they_need() {
    let said = |command| String::from_utf8(Home::new().run(command).stderr).unwrap();
    assert_says(&said("club guests"), "open one with tetris serve");
    assert_says(&said("add-key"), "add-key needs a club");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_organiser_sees_the_guests_and_their_scores_whether_the_club_is_open_or_closed() {
    let mut server = Server::open("--anyone");
    server.top_out("ann", "").send("q").exit();
    let mut bob = server.enter("bob", "");
    assert_eq!(
        server.organise_json("who"),
        json!([{"name": "bob", "doing": "in the menus", "rating": null}])
    );
    server.organise("rename BOB Robert");
    bob.expect("On now: Robert");
    server.organise("name Third floor");
    server.organise("announce The final is on Friday");
    bob.expect("Third floor · On now").expect("The final is on Friday").send("\r");
    wait_until("bob's game", || server.organise("who") == "Robert  playing marathon\n");
    server.visit("eve", "").expect("Welcome to Third floor!");
    assert_says(&server.organise("rename Robert Ann"), "is taken");
    assert_says(
        &server.organise("ban Robrt"),
        "no guest is called \"Robrt\"; did you mean Robert?",
    );

    server.stop(Signal::TERM);
    assert_says(&server.organise("who"), "Nobody is on");
    assert_eq!(server.organise_json("scores")[0]["name"], "ann");
    server.organise("ban ann");
    let guests = server.organise_json("guests");
    assert_eq!([&guests[0]["banned"], &guests[1]["banned"]], [true, false]);
    assert!(guests[1]["name"] == "Robert" && guests[1]["last_visit"].is_string());
    assert_says(&server.organise("guests"), "banned\nRobert  20");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_ban_and_a_removal_end_a_guests_visits_at_once() {
    let server = Server::open("--anyone");
    let home = Home::new();
    let mut near = server.enter("ann", "");
    let mut far = server.via(&home, "ann", "host");
    far.expect("Room: ann");
    server.organise("ban ann");
    near.expect("you are banned").exit();
    far.expect("you are banned");
    for command in ["scores", "--help"] {
        assert_says(&server.refusal("ann", command), "banned");
    }

    server.organise("unban ann");
    let folder = server.folder_of("ann");
    let mut ann = server.enter("ann", "");
    ann.send("\r").expect("Hold").send(" ");
    assert_says(&server.organise("remove ann"), "ann is removed");
    ann.expect("no longer on the club's list").exit();
    assert!(!folder.exists());
    server.enter("bob", "--name ann");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_bad_line_is_reported_at_once_and_sends_nobody_away() {
    let server = Server::open("--anyone");
    let mut ann = server.enter("ann", "");
    let list = server.path("club/guests.jsonl");
    fs::write(&list, fs::read_to_string(&list).unwrap().replace("false", "True")).unwrap();
    wait_until("the report", || server.output().contains("guests.jsonl: line 1: expected value"));
    assert_says(&server.organise("guests"), "true and false in small letters");
    assert_says(&server.refusal("ann", "scores"), "is damaged");
    server.enter("bob", "");
    ann.send("\r").expect("Hold");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guest_gets_plain_words_for_a_fault_and_the_log_gets_its_path() {
    let server = Server::open("--anyone");
    server.top_out("ann", "").send("q").exit();
    assert_says(&server.print("ann", "replay last --fumen"), "v115@");
    fs::remove_dir_all(server.folder_of("ann").join("replays")).unwrap();
    let mut bob = server.enter("bob", "");
    bob.open_item("Scores").expect("ann").send("\r").expect("file is no longer at the club");
    wait_until("the log", || server.output().contains("/replays/ranked/"));

    let table = fs::read_dir(server.path("club/scores")).unwrap().next().unwrap().unwrap().path();
    fs::write(&table, fs::read_to_string(&table).unwrap() + "damage\n").unwrap();
    let output = server.ssh("ann", "", "scores").output().unwrap();
    let told = String::from_utf8_lossy(&output.stderr);
    assert!(told.contains("A damaged score is skipped") && !told.contains('/'), "{told}");
    wait_until("the log", || server.output().contains(table.to_str().unwrap()));
}
