//! Past a limit the guest gets a clear line, and the others go on.

use std::fs;

use super::{Server, assert_says};
use crate::term::{LEFT, wait_until};

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn guests_and_connections_are_counted_and_a_place_is_given_up_on_leaving() {
    let server = Server::open("--anyone --max-guests 3 --max-connections 2");
    let (mut ann, _bob) = (server.enter("ann", ""), server.enter("bob", ""));
    assert_says(&server.refusal("ann", "scores"), "limit of 2 connections");
    let mut eve = server.visit_with("eve", "-b 127.0.0.2", "--name eve");
    eve.expect("New game");
    server.visit_with("dan", "-b 127.0.0.3", "").expect("the club is full, at 3 guests");
    ann.send("\r").expect("Hold").hang_up();
    wait_until("a place", || server.processes("guest").len() == 2);
    server.visit_with("dan", "-b 127.0.0.3", "--name dan").expect("New game");
}

/// The store's own tests count the names, since a day could end in the middle of this one.
#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn an_address_past_its_limit_gets_no_new_name() {
    let server = Server::open("--anyone --max-names 0");
    assert_says(&server.refusal("ann", "--name ann"), "limit of 0 new names a day");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn an_idle_guest_is_sent_away_with_their_game_saved() {
    let server = Server::open("--anyone --max-idle 5");
    let (mut nameless, mut ann) = (server.visit("bob", ""), server.enter("ann", "--gravity off"));
    ann.send("\r").expect("Hold").send(LEFT);
    ann.expect("Press a key within");
    ann.expect("no key came for 5 seconds").expect("Game saved");
    ann.exit();
    ann.assert_modes_restored();
    nameless.expect("no key came for 5 seconds").exit();
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn work_that_takes_too_much_cpu_is_stopped() {
    let server = Server::open("--anyone --max-cpu 0");
    assert_says(&server.refusal("ann", "bot --games 1000000"), "limit of 0 seconds of CPU");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_visit_that_takes_too_much_memory_is_ended() {
    let server = Server::open("--anyone --max-memory 0");
    server.visit("ann", "").expect("limit of 0 MB of memory").exit();
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_full_folder_keeps_no_more_games_and_a_full_club_takes_no_more_names() {
    let mut server = Server::open("--anyone --max-disk 1");
    server.enter("ann", "").send("q").exit();
    fs::write(server.folder_of("ann").join("many-games"), vec![0; 2_000_000]).unwrap();
    server.top_out("ann", "").send("q").expect("limit of 1 MB");
    server.top_out("bob", "").send("q").exit();
    assert_eq!(server.ranked(), ["bob"]);

    server.stop(rustix::process::Signal::TERM);
    server.start("--anyone --max-club-disk 2");
    server.top_out("bob", "").send("q").expect("limit of 2 MB");
    assert_says(&server.refusal("eve", "--name eve"), "limit of 2 MB");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn tables_for_custom_rules_are_limited_and_the_usual_ones_are_not() {
    let server = Server::open("--anyone --max-tables 1 --max-club-tables 2");
    server.top_out("ann", "--width 5").send("q").exit();
    server.top_out("ann", "--width 6").send("q").expect("limit of 1 tables");
    server.top_out("bob", "--width 6").send("q").exit();
    server.top_out("eve", "--width 7").send("q").expect("limit of 2 tables");
    server.top_out("eve", "--width 5").send("q").exit();
    server.top_out("eve", "").send("q").exit();
    assert_eq!(server.ranked().len(), 4);
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn watching_a_round_is_not_idling() {
    let server = Server::open("--anyone --max-idle 8");
    let home = crate::home::Home::new();
    let mut ann = server.visit("ann", "host den --name ann --bots 2 --mode ultra --opponent 1");
    ann.expect("Room: den").send("\r");
    let mut far = server.via(&home, "bob", "join --watch --name bob");
    wait_until("bob", || server.organise("who").contains("bob"));
    wait_until("ann to top out", || {
        ann.send(" ");
        server.organise("who").contains("ann  watching room den")
    });
    // This guest comes last, so the others have gone without a key for longer.
    server.enter("eve", "").expect("no key came for 8 seconds");
    assert!(!ann.has_ended() && !far.has_ended());
    assert!(!server.output().contains("was cut off"), "{}", server.output());
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_huge_window_fits_in_a_small_share_of_memory() {
    let server = Server::open("--anyone --max-memory 20 --max-idle 4");
    server.enter("ann", "").resize(1000, 1000).expect("no key came for 4 seconds");
}

#[test]
fn the_manuals_unit_has_room_for_all_that_one_address_may_take() {
    let manual = include_str!("../../../docs/hosting.md");
    let number_after = |start: &str| -> u64 {
        let rest = manual.split_once(start).unwrap().1;
        rest[..rest.find(|c: char| !c.is_ascii_digit()).unwrap()].parse().unwrap()
    };
    let help = String::from_utf8(crate::home::Home::new().run("serve --help").stdout).unwrap();
    let default_of = |flag: &str| {
        let figure = number_after(&format!("| `{flag}` | "));
        let (_, described) = help.split_once(flag).unwrap();
        let (_, default) = described.split_once("[default:").unwrap();
        assert!(default.trim_start().starts_with(&format!("{figure}]")), "{flag}");
        figure
    };
    let megabytes = default_of("--max-connections") * default_of("--max-memory");
    assert!(megabytes < number_after("MemoryMax=") * 1000);
}
