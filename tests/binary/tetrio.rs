//! A match from TETR.IO, opened as any replay is.

use crate::home::Home;

const SAMPLE: &str = include_str!("../formats/tetrio-1.ttrm");

fn home_with(text: &str) -> Home {
    let home = Home::new();
    home.write("m.ttrm", text);
    home
}

/// The sample with a rule that the game lacks in its first round.
fn with_another_rule() -> String {
    SAMPLE.replacen(r#""version":19"#, r#""version":19,"kickset":"ARS""#, 1)
}

#[test]
fn a_round_and_a_seat_are_chosen_by_flags() {
    let home = home_with(SAMPLE);
    for seat in ["south", "SOUTH", "2"] {
        let report = home.json(&format!("replay m.ttrm --round 2 --seat {seat}"));
        assert_eq!([&report["pieces"], &report["lines"], &report["attack"]], [37, 6, 2]);
        assert_eq!(report["board"], report["seats"][1]["board"]);
    }
    let output = home.run("replay m.ttrm --pages");
    assert!(output.stdout.starts_with(b"v115@"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("round 1 of 2; see --round"));
}

#[test]
fn what_cannot_be_opened_is_named() {
    let home = home_with(&with_another_rule());
    for (flags, problem) in [
        ("--round 1", "m.ttrm: round 1: it has a rule that this game lacks: kickset = \"ARS\""),
        ("--round 3", "--round: the last round of m.ttrm is 2"),
        ("--round 2 --seat west", "its seats are 1 north, 2 south"),
    ] {
        let output = home.run(&format!("review m.ttrm {flags}"));
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && error.contains(problem), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_round_is_chosen_on_screen_watched_at_full_size_and_played_on_from() {
    let home = home_with(&with_another_rule());
    let mut term = crate::term::Term::tetris(&home, "replay m.ttrm");
    term.expect("Refused").send("\x1b[A").expect("kickset").send("\x1b[B\t").expect("‹ south");
    term.send("\r").expect("south · Replay").expect("north");
    let contents = term.screen().contents();
    let floor = "─".repeat(6);
    assert!(contents.contains(&format!("{floor} north {floor}")), "{contents}");
    term.send(" ..\r").expect_gone("Replay").send("q").exit();
    assert_eq!(home.json("replay last")["practice"], true);
}

#[test]
fn a_round_that_was_printed_as_a_replay_still_gives_the_same_game() {
    let home = home_with(SAMPLE);
    home.write("kept.toml", include_str!("../formats/replay-2-imported.toml"));
    assert_eq!(
        home.json("replay kept.toml")["seats"],
        home.json("replay m.ttrm --round 1")["seats"]
    );
}
