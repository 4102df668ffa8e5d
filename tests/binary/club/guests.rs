//! What a guest has to themselves, and what all guests share.

use super::{Server, assert_says};
use crate::term::LEFT;

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_first_visit_asks_for_a_name_that_nobody_else_can_then_take() {
    let server = Server::open("--anyone");
    server.visit("ann", "").expect("Name:").send("Ann\r").expect("New game");
    let mut bob = server.visit("bob", "");
    bob.expect("Name:").send("\u{410}nn.\r").expect("is taken");
    bob.send("\x1b[2J\r").expect("1 to 20 letters").send("Ann 2\r").expect("a space and a number");
    bob.send("Bob\r").expect("New game");
    server.visit("ann", "").expect("New game");
    assert_says(&server.refusal("eve", "--name ANN"), "--name: the name \"ANN\" is taken");
    assert_says(&server.refusal("bob", "--name Ann"), "your name here is Bob");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn what_only_prints_needs_no_terminal_and_a_game_says_to_add_one() {
    let server = Server::open("--anyone");
    let help = server.print("ann", "--help");
    assert!(help.contains("--width") && !help.contains("--engine") && !help.contains("/guests"));
    assert_says(&server.print("ann", "tetris bot --games 1 --max-pieces 5"), "1 game");
    assert_says(&server.print("ann", "solve --lines 2 --queue OOOOO"), "A perfect clear");
    assert_says(&server.refusal("ann", ""), "ssh -t");
    assert_says(&server.refusal("ann", "--width 3"), "--width: \"3\" is not allowed");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn saves_and_options_are_a_guests_own_and_a_ranked_game_is_not_watched_before_it_ends() {
    let server = Server::open("--anyone");
    let mut ann = server.enter("ann", "--width 12 --gravity 3");
    ann.send("\r").expect("Hold").expect("│").send(LEFT).send(" q").expect("Game saved");
    assert!(!server.enter("bob", "").screen().contents().contains("Continue"));
    assert_says(&server.refusal("bob", "replay last --json"), "no last game");
    assert_says(&server.refusal("ann", "replay last --json"), "only once it has ended");
    assert_says(&server.refusal("ann", "review last --json"), "only once it has ended");
    let mut ann = server.visit("ann", "");
    ann.expect("Continue").expect("12 columns").open_item("Replays").expect("Date (UTC)");
    ann.send("\r").expect("only once it has ended").send("\x1b").expect("Quit");
    ann.open_item("Options").expect("Width").send("\x1b[B\x1b[C").expect("11").send("\x03").exit();
    server.visit("ann", "--level 2").expect("Width          11");
    server.enter("bob", "--level 2").expect("Width          10");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_table_has_each_guests_best_and_anyone_can_watch_it() {
    let server = Server::open("--anyone");
    for guest in ["ann", "bob", "ann"] {
        server.top_out(guest, "--seed 1 --gravity off").send("q").exit();
    }
    assert_eq!(server.ranked(), ["ann", "bob"]);
    assert!(!server.print("bob", "scores --json").contains("tetris club"));
    let games = |guest| server.json(guest, "stats")["modes"][0]["games"].as_u64();
    assert_eq!(["ann", "bob", "eve"].map(games), [Some(2), Some(1), None]);
    let mut eve = server.enter("eve", "--seed 1 --gravity off");
    eve.open_item("Scores").expect("ann").expect("bob").send("\r").expect("Hold");
}
