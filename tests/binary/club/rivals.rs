//! Who is on, challenges and the ladder, for guests on the server and for those who come by `--via`.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::{Server, assert_says};
use crate::home::Home;
use crate::rooms::{after_countdown, start_round};
use crate::term::{Term, wait_until};

const ACCEPT: &str = "\x19";
const DECLINE: &str = "\x0e";
const CTRL_C: &str = "\x03";
const ESC: &str = "\x1b";
const RIGHT: &str = "\x1b[C";
const END: &str = "\x1b[F";
const RATED: &str = "Rated";

impl Server {
    /// Each guest on the ladder, with their wins and losses.
    fn ladder(&self) -> Vec<String> {
        let rung = |rung: &Value| {
            format!("{} {}-{}", rung["name"].as_str().unwrap(), rung["wins"], rung["losses"])
        };
        self.json("reader", "ladder").as_array().unwrap().iter().map(rung).collect()
    }

    /// Two guests whose open challenges have met.
    fn duel(&self, names: [&str; 2]) -> [Term; 2] {
        let mut both = names.map(|name| self.visit(name, &format!("challenge --name {name}")));
        for term in &mut both {
            term.expect("Room: ").expect(RATED);
        }
        both
    }

    /// The text of the log of rounds.
    fn rounds(&self) -> String {
        let files = fs::read_dir(self.path("club/rounds")).into_iter().flatten().flatten();
        files.filter_map(|file| fs::read_to_string(file.path()).ok()).collect()
    }
}

/// Plays a round that the second guest loses, by topping out.
fn lose_round([winner, loser]: [&mut Term; 2]) {
    start_round(&mut [winner, loser]);
    loser.send(&" ".repeat(20));
    winner.expect(" wins");
}

#[test]
fn outside_a_club_the_commands_say_what_they_need_and_the_title_shows_none_of_it() {
    let home = Home::new();
    for command in ["challenge", "challenge bob", "who", "ladder --json"] {
        let output = home.run(command);
        assert_eq!(output.status.code(), Some(2));
        assert_says(&String::from_utf8_lossy(&output.stderr), "needs a club");
    }
    let mut term = Term::tetris(&home, "");
    let title = term.expect("Multiplayer").screen().contents();
    assert!(!["Challenge", "Who is on", "Ladder"].iter().any(|item| title.contains(item)));
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_challenge_reaches_a_game_and_accepting_saves_it_and_the_duel_is_rated() {
    let server = Server::open("--anyone");
    let mut bob = server.enter("bob", "--gravity 0");
    bob.send("\r").expect("Hold").send(" ");
    let mut ann = server.visit("ann", "challenge BOB --name ann");
    ann.expect("Waiting for bob");
    bob.expect("ann challenges you").expect("Hold");
    assert_eq!(server.json("bob", "who")[0]["doing"], "waiting for a duel");
    bob.send(ACCEPT).expect("Room: ann v bob").expect(RATED);
    ann.expect("Room: ann v bob").expect_gone("Waiting for bob");
    assert_eq!(fs::read_dir(server.folder_of("bob").join("saves")).unwrap().count(), 1);
    // Bob's keys rest for a moment, since he was called from a game.
    ann.send("\r");
    bob.until("a countdown", |bob| bob.wrote("Outlast") > 0 || bob.send("\r").has_ended());
    after_countdown(&mut bob, 1).send(&" ".repeat(20));
    ann.expect("ann wins");
    assert_eq!(server.rounds().lines().count(), 1);
    assert_eq!(
        server.json("eve", "ladder")[0],
        json!({"name": "ann", "rating": 1566, "wins": 1, "losses": 0, "newcomer": true})
    );
    assert_says(&server.organise("ladder"), "2     bob   1434?   0     1");
    assert_says(&server.print("eve", "who"), "1566?\nbob");
    server.organise("ban bob");
    assert!(server.ladder().is_empty());
    server.organise("unban bob");
    assert_eq!(server.ladder(), ["ann 1-0", "bob 0-1"]);
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_challenge_can_be_declined_or_turned_off_and_cannot_be_repeated() {
    let server = Server::open("--anyone");
    let mut bob = server.enter("bob", "");
    let mut ann = server.enter("ann", "");
    ann.open_item("Who is on").expect("ann (you)").send("\r").expect("Waiting for bob");
    bob.expect("ann challenges you").send(DECLINE).expect_gone("ann challenges you");
    ann.expect("bob has declined").send("\r").expect("you have just asked them");
    bob.open_item("Who is on").expect("bob (you)").send(END).send("\r").expect("  off");
    server.visit("eve", "challenge bob --name eve").expect("bob takes no challenges").exit();
    server.visit("eve", "challenge eve").expect("cannot challenge yourself").exit();
    server.visit("eve", "challenge anne").expect("no guest is called").exit();
    let mut eve = server.visit("eve", "challenge");
    ann.expect("eve challenges anyone");
    assert!(!bob.expect("waiting for a duel").screen().contents().contains("challenges anyone"));
    eve.expect("Waiting for a rival").send(CTRL_C).exit();
    ann.expect_gone("eve challenges anyone");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn whoever_waits_plays_alone_and_others_can_watch_the_duel() {
    let server = Server::open("--anyone");
    let mut ann = server.enter("ann", "--gravity 0");
    ann.open_item("Challenge").expect("Waiting for a rival");
    ann.send("\x1b[H\r").expect("Hold").expect("Waiting for a rival");
    let mut bob = server.visit("bob", "challenge --name bob");
    bob.expect("Room: ann v bob");
    ann.expect("Room: ann v bob");
    let mut eve = server.enter("eve", "");
    eve.open_item("Who is on").expect("in room ann v bob").expect("Room: ann v bob");
    eve.send(RIGHT).expect(RATED);
    assert_eq!(server.json("eve", "rooms")[0]["watchers"], json!(["eve"]));
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn leaving_is_a_loss_whose_round_can_be_watched_and_closing_the_club_is_not() {
    let mut server = Server::open("--anyone");
    let [mut ann, mut bob] = server.duel(["ann", "bob"]);
    start_round(&mut [&mut ann, &mut bob]);
    bob.send(CTRL_C).exit();
    ann.expect("ann wins").send(CTRL_C).exit();
    assert_eq!(server.ladder(), ["ann 1-0", "bob 0-1"]);
    fs::remove_dir_all(server.folder_of("ann").join("replays")).unwrap();
    let mut eve = server.enter("eve", "");
    eve.open_item("Ladder").expect("1566?").send("\r").expect("Against").expect("1-0");
    eve.send("\r").expect("Hold").send(ESC).expect("Against");
    let [mut ann, mut bob] = server.duel(["ann", "bob"]);
    start_round(&mut [&mut ann, &mut bob]);
    server.stop(Signal::TERM);
    assert_eq!(server.rounds().lines().count(), 1);
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn the_lobby_says_when_a_pair_has_had_its_rounds_for_the_day() {
    let server = Server::open("--anyone");
    let [mut ann, mut bob] = server.duel(["ann", "bob"]);
    lose_round([&mut ann, &mut bob]);
    let logs = fs::read_dir(server.path("club/rounds")).unwrap().flatten();
    let log = logs.map(|file| file.path()).find(|path| path.is_file()).unwrap();
    fs::write(log, server.rounds().repeat(10)).unwrap();
    server.visit("eve", "join --name eve").expect("today");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_guest_who_comes_back_is_told_what_they_missed() {
    let server = Server::open("--anyone");
    server.top_out("ann", "--seed 1").send(CTRL_C).exit();
    let mut bob = server.enter("bob", "--seed 1");
    bob.send("\r").expect("Hold").send("\x1b[1;2D \x1b[1;2C ").send(&" ".repeat(30));
    bob.expect("Rank 1 of 2").send(CTRL_C).exit();
    wait_until("both scores", || server.ranked() == ["bob", "ann"]);
    server.visit("eve", "challenge ann --name eve").expect("ann is not on").exit();
    server.enter("ann", "").expect("bob passed your best in marathon").expect("eve asked");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_far_guest_challenges_plays_alone_meanwhile_and_sees_the_same_screens() {
    let server = Server::open("--anyone");
    let home = Home::new();
    let mut ann = server.via(&home, "ann", "challenge --name ann");
    ann.expect("Waiting for a rival").send("\r").expect("Hold");
    wait_until("ann to play", || server.json("eve", "who")[0]["doing"] == "playing marathon");
    ann.send("p").expect("Paused");
    let mut bob = server.enter("bob", "");
    bob.expect("ann challenges anyone").send(ACCEPT).expect("Room: ann v bob");
    ann.expect("Room: ann v bob");
    lose_round([&mut ann, &mut bob]);
    server.via(&Home::new(), "eve", "ladder --json").expect(r#"[{"name":"ann","rating":1566"#);
    server.via(&Home::new(), "eve", "who").expect("1434?").expect("Rooms:");
    let other_home = Home::new();
    server.via(&other_home, "eve", "challenge nobody --name eve").expect("no guest is called");
    let mut eve = server.via(&other_home, "eve", "challenge");
    eve.expect("Waiting for a rival").open_item("Ladder").expect("1566?").send("\r");
    eve.expect("Against").send("\r").expect("Hold");
    server.organise("ban eve");
    eve.expect("you are banned");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn a_far_guest_in_a_room_hears_of_a_challenge_in_its_chat() {
    let server = Server::open("--anyone");
    let home = Home::new();
    let mut ann = server.via(&home, "ann", "host --name ann");
    ann.expect("Room: ann");
    let _bob = server.visit("bob", "challenge ann --name bob");
    ann.expect("bob challenges you");
}

#[test]
#[ignore = "needs OpenSSH, and an ordinary account"]
fn rounds_that_end_at_once_in_twenty_rooms_are_logged_before_they_are_seen_and_only_once() {
    let server = Server::open("--anyone --max-connections 99 --max-names 99");
    let names =
        Vec::from_iter((10..30).map(|room| ["won", "lost"].map(|end| format!("{end}-{room}"))));
    let mut duels = Vec::from_iter(names.iter().map(|[one, other]| server.duel([one, other])));
    for term in duels.iter_mut().flatten() {
        term.send("\r");
    }
    for term in duels.iter_mut().flatten() {
        term.expect("Hold");
    }
    // The losers leave all at once, and a room is killed as soon as the first round is in the log.
    let doomed = server.processes("room").pop().unwrap();
    let doomed = Pid::from_raw(doomed.file_name().unwrap().to_str().unwrap().parse().unwrap());
    for [_, loser] in &mut duels {
        loser.send(CTRL_C);
    }
    wait_until("a round", || !server.rounds().is_empty());
    kill_process(doomed.unwrap(), Signal::KILL).unwrap();
    let mut seen = 0;
    for ([winner, _], [name, _]) in duels.iter_mut().zip(&names) {
        let has_won = |term: &Term| term.screen().contents().contains(" wins");
        winner.until("an end", |term| has_won(term) || term.screen().contents().contains("closed"));
        if has_won(winner) {
            let id = server.folder_of(name).file_name().unwrap().display().to_string();
            assert_eq!(server.rounds().matches(&format!("\"guest\":{id},")).count(), 1);
            seen += 1;
        }
    }
    let ladder = server.ladder();
    assert!(seen >= 19 && ladder.len() >= 2 * seen, "{seen} {ladder:?}");
    let is_once =
        |rung: &String| rung.ends_with(if rung.starts_with("won") { " 1-0" } else { " 0-1" });
    assert!(ladder.iter().all(is_once), "{ladder:?}");
}
