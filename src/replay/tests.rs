use proptest::prelude::*;

use super::*;
use crate::arena::SeatId;
use crate::game::Ticks;
use crate::testing::{any_rules, any_script, mangled, played, seeded};

const BY_HAND: &str = r#"version = 1
end = 1500
inputs = """
100 cw
200 +left
600 -left
700 hard-drop
"""

[settings]
gravity = "500ms"
queue = "TIO"
board = """
JJ....####
###.######
"""
"#;

const SAMPLES: [&str; 3] = [
    include_str!("../../tests/formats/replay-1.toml"),
    include_str!("../../tests/formats/replay-1-versus.toml"),
    include_str!("../../tests/formats/replay-2.toml"),
];

fn error(text: &str) -> String {
    format!("{:#}", Replay::read("r.toml", text).unwrap_err())
}

#[test]
fn a_replay_written_by_hand_plays_with_the_defaults() {
    let report = Report::of(&Replay::read("r", BY_HAND).unwrap().play().unwrap());
    assert_eq!(
        report.board,
        ["T.........", "TT........", "T.........", "JJ....####", "###.######"]
    );
    assert_eq!(
        (report.totals.score, report.time_ms, report.totals.outcome.name()),
        (30, 1500, "unfinished")
    );
}

#[test]
fn the_defaults_of_version_1_are_fixed() {
    let read = |text| Replay::read("r", text).unwrap().header.to_string();
    assert_eq!(
        read("version = 1"),
        read(include_str!("../../tests/formats/replay-1-defaults.toml"))
    );
}

#[test]
fn the_defaults_of_version_2_are_fixed() {
    let read = |text| Replay::read("r", text).unwrap().header.to_string();
    assert_eq!(
        read("version = 2"),
        read(include_str!("../../tests/formats/replay-2-defaults.toml"))
    );
}

#[test]
fn a_replay_of_version_1_keeps_the_rules_of_its_time_even_when_it_is_written_again() {
    let piece = |(name, shape)| {
        format!(
            "[[piece]]\nname = '{name}'\ncolor = 'pink'\nshape = '''{}'''\n",
            str::replace(shape, '/', "\n")
        )
    };
    let pieces: String = "IOTSZJL"
        .chars()
        .zip(["xxxx", "xx/xx", ".x./xxx", ".xx/xx.", "xx./.xx", "x../xxx", "..x/xxx"])
        .map(piece)
        .collect();
    let board = |version| {
        let text = format!(
            "version = {version}\ninputs = '0 hard-drop'\n[settings]\nrotation = 'nes'\nqueue = 'T'\n{pieces}"
        );
        let again = Replay::read("r", &Replay::read("r", &text).unwrap().to_string()).unwrap();
        Report::of(&again.play().unwrap()).board
    };
    assert_eq!([board(1), board(2)], [[".....T....", "....TTT..."], ["....TTT...", ".....T...."]]);
    let sprint = Replay::read("r", "version = 1\n[settings]\nmode = 'sprint'").unwrap();
    assert_eq!(sprint.header.setup().rules.level_at(10), 2);
}

#[test]
fn a_file_that_would_take_too_much_memory_is_refused() {
    assert!(
        error(&format!("version = 1\nx = [{}]", "1,".repeat(50_000)))
            .contains("line 2: the file is too big")
    );
    let queue = format!("version = 2\n[settings]\nqueue = '{}'", "*p7".repeat(100_000));
    assert!(error(&queue).contains("line 3: queue is too long"));
}

#[test]
fn a_file_that_would_take_too_long_is_refused() {
    assert!(error(&"\n".repeat(5_000_001)).contains("too many lines"));
    let endless = "version = 2\nend = 360000000\n[settings]\nmode = 'zen'\ngravity = 'instant'\nlock-delay = 0\nwidth = 64\nheight = 100";
    // Eight seats share the limit, so the first reaches its part of it quickly.
    let replay = Replay::read("r", &format!("{endless}{}", "\n[[seat]]".repeat(8))).unwrap();
    assert!(replay.play().unwrap_err().to_string().contains("too long"));
}

#[test]
fn a_rewind_is_recorded_and_a_game_is_ranked_through_three() {
    let mut game = played("", "100 hard-drop");
    for count in 1..=4 {
        game.games.advance(Ticks::seconds(900));
        game.rewind(Ticks(100), Silence::Stall);
        let again = Replay::read("r", &game.replay().to_string()).unwrap().play().unwrap();
        assert_eq!(
            (again.game().stats().pieces, again.rewinds.len(), again.ranking().is_ok()),
            (1, count, count <= 3)
        );
    }
    let mut race = played("mode=sprint", "left 100");
    race.rewind(Ticks(50), Silence::NoKeys);
    assert_eq!(race.ranking(), Err(Unranked::Rewound));
}

#[test]
fn each_format_still_plays_to_its_recorded_result() {
    for sample in SAMPLES {
        let replay = Replay::read("r", sample).unwrap();
        assert!(replay.own_track().claimed.is_some_and(|claimed| claimed.pieces > 0));
        assert_eq!(replay.mismatch(&replay.play().unwrap()), None);
    }
}

#[test]
fn a_wrong_replay_names_its_line_and_what_is_allowed() {
    for (from, to, words) in [
        ("100 cw", "100 spin", "line 4: \"spin\" is not an action; use left, right"),
        ("600", "150", "line 6: tick 150 comes after tick 200"),
        ("1500", "360000001", "line 2: end: \"360000001\" is not a tick"),
        ("version = 1", "version = 3", "line 1: version 3 is from a newer tetris"),
        ("###.######", "###.#####", "line 15: board: this row of the board is 9 cells wide"),
        ("gravity", "gravty", "line 11: \"gravty\" is not a setting; did you mean gravity?"),
    ] {
        let error = error(&BY_HAND.replace(from, to));
        assert!(error.starts_with(&format!("r.toml: {words}")), "{error}");
    }
}

#[test]
fn a_result_that_the_inputs_do_not_give_is_reported() {
    let text =
        played("queue=T", "hard-drop").replay().to_string().replace("score = 38", "score = 9000");
    let replay = Replay::read("r", &text).unwrap();
    assert!(replay.mismatch(&replay.play().unwrap()).unwrap().contains("score 9000"));
}

#[test]
fn undo_takes_back_one_piece_at_a_time_and_makes_the_game_practice() {
    let mut recording = played("seed=1", "100 hard-drop 100 left hold hard-drop 100 cw");
    recording.undo();
    assert!(recording.is_practice());
    assert_eq!(
        Report::of(&recording),
        Report { practice: true, ..Report::of(&played("seed=1", "100 hard-drop")) }
    );
    recording.undo();
    recording.undo();
    assert_eq!(recording.game().stats().pieces, 0);
}

#[test]
fn a_steady_pace_stays_level_to_the_end_of_the_game() {
    let report = Report::of(&played("mode=zen", &"125 hard-drop 125 ".repeat(102)));
    assert_eq!((report.pace, report.pieces_per_second), (vec![4.0; 13], 4.0));
}

#[test]
fn a_playback_steps_from_lock_to_lock() {
    let playback = Playback::of(&played("seed=1", "100 hard-drop 200 hard-drop 50"));
    assert_eq!(
        (
            playback.lock_before(SeatId::FIRST, Ticks(150)),
            playback.lock_after(SeatId::FIRST, Ticks(150)),
            playback.length()
        ),
        (Ticks(100), Ticks(300), Ticks(350))
    );
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_replay_file_equals_the_live_game(rules in any_rules(), script in any_script()) {
        let live = played(&rules, &script.join(" "));
        let replay = Replay::read("r", &live.replay().to_string()).unwrap();
        prop_assert_eq!(Report::of(&replay.play().unwrap()), Report::of(&live));
        prop_assert_eq!(replay.header.setup().category(), live.setup().category());
    }

    #[test]
    fn a_mangled_replay_plays_or_is_refused(text in prop_oneof![mangled(BY_HAND), mangled(SAMPLES[0]), mangled(SAMPLES[2])]) {
        match Replay::read("r.toml", &text) {
            Ok(replay) => prop_assert!(replay.play().unwrap().game().now() <= replay.own_track().end),
            Err(error) => prop_assert!(error.to_string().starts_with("r.toml: line"), "{error}"),
        }
    }
}

#[test]
fn a_replay_keeps_its_teams_and_refuses_a_team_that_there_cannot_be() {
    let sample = include_str!("../../tests/formats/replay-2-teams.toml");
    let replay = Replay::read("r", sample).unwrap();
    let played = replay.play().unwrap();
    assert_eq!(replay.mismatch(&played), None);
    let seats = Report::of(&played).seats.into_iter().map(|seat| (seat.team.unwrap(), seat.place));
    assert_eq!(Vec::from_iter(seats), [(1, 1), (1, 2), (2, 2), (2, 2)]);
    for wrong in ["0", "5", "-1", "'red'"] {
        let error = error(&sample.replace("team = 2", &format!("team = {wrong}")));
        assert!(error.contains("line") && error.contains("from 1 to 4"), "{error}");
    }
}
