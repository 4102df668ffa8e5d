use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::home::Home;

fn text(bytes: &[u8]) -> String {
    String::from_utf8(bytes.to_vec()).unwrap()
}

#[test]
fn with_no_terminal_there_is_one_plain_line_and_help_still_works() {
    let home = Home::new();
    let output = home.run("");
    assert_eq!(
        text(&output.stderr),
        "tetris: a terminal is needed to play; over SSH, use ssh -t\n"
    );
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    let help = text(&home.run("--help").stdout);
    assert!(
        ["Game:", "[4 to 64]", "[default: 10]", "Examples:", "config.toml"]
            .iter()
            .all(|words| help.contains(words))
    );
    assert_eq!(std::fs::read_dir(home.path("")).unwrap().count(), 0);
}

#[test]
fn bad_input_exits_2_and_names_the_flag_or_the_file_and_line() {
    let home = Home::new();
    home.write("b.txt", "\n#####.####\n###\n")
        .write("c.toml", "\nwidth = [")
        .write("r.toml", "version = 7");
    home.write("p.toml", "[[piece]]\nname = 'A'\nshape = 'x'\ncolor = \"\\u001b[2J\"");
    for (flags, words) in [
        ("--width 65", "--width: \"65\" is not allowed; use 4 to 64"),
        ("--gravity -2", "--gravity"),
        ("--widht 5", "--width"),
        ("--time 1m", "use --mode ultra"),
        ("--board b.txt", "b.txt: line 3"),
        ("--board v115@9gF8", "--board: this fumen is cut short"),
        ("--config c.toml", "c.toml: line 2"),
        ("--config none.toml", "--config: cannot read none.toml"),
        ("--pieces p.toml", "p.toml: line 4: piece A: unknown colour"),
        ("--pieces pentominoes", "use tetromino, tromino, pentomino"),
        ("replay r.toml --json", "r.toml: line 1: version 7 is from a newer tetris"),
        ("replay last", "no last game"),
        ("bot --games 0", "--games"),
        ("--mode \x1b[2J", "--mode"),
        ("--\x1b]0;x\x07", "unexpected argument"),
    ] {
        let output = home.run(flags);
        let error = text(&output.stderr);
        assert!(output.status.code() == Some(2) && error.contains(words), "{flags}: {error}");
        assert!(!error.contains(['\x1b', '\x07']), "{error:?}");
    }
}

#[test]
fn a_replay_prints_its_state_whatever_the_config_says() {
    let home = Home::new();
    home.write("config/tetris/config.toml", "width = 5");
    home.write(
        "r.toml",
        "\u{feff}version = 1\r\ninputs = '10 hard-drop'\r\n[settings]\r\nqueue = 'IT'",
    );
    let state = home.json("replay r.toml");
    assert_eq!(state["board"], json!(["...IIII..."]));
    assert_eq!(state["piece"], json!({"name": "T", "cells": [[3, 19], [4, 19], [5, 19], [4, 20]]}));
    assert_eq!(
        json!([state["hold"], state["score"], state["time_ms"], state["outcome"]]),
        json!([null, 38, 10, "unfinished"])
    );
    assert_eq!(text(&home.run("replay r.toml --fumen").stdout), "v115@ehzhMeAgH\n");
}

#[test]
fn the_same_seed_gives_the_bot_the_same_games() {
    let (home, flags) = (Home::new(), "bot --games 3 --max-pieces 60 --seed 7");
    let games = home.json(flags);
    assert_eq!(games, home.json(flags));
    assert_eq!(json!([games["games"][2]["seed"], games["games"][2]["pieces"]]), json!([9, 60]));
    assert!(
        text(&home.run(flags).stdout)
            .starts_with("3 games from seed 7: 0 won, 0 topped-out, 3 unfinished")
    );
    assert_eq!(home.json("scores"), json!([]));
}

#[test]
fn completions_and_the_manual_page_know_the_flags() {
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let printed = text(&Home::new().run(command).stdout);
        assert!(printed.contains("gravity") && printed.contains("cascade"), "{command}");
    }
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let home = Home::new();
    for command in
        ["man", "completions zsh", "scores", "--help", "bot --games 2000 --max-pieces 1 --json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child =
            home.command(command).stdout(writer).stderr(Stdio::piped()).spawn().unwrap();
        let mut error = String::new();
        child.stderr.take().unwrap().read_to_string(&mut error).unwrap();
        assert!(child.wait().unwrap().success() && error.is_empty(), "{command}: {error}");
    }
}

const SHORT_GAME: &str = "version = 2\nend = 3000\ninputs = \"\"\"\n100 cw\n700 hard-drop\n\"\"\"\n[settings]\nqueue = \"TIO\"\n";

#[test]
fn a_printed_replay_is_the_same_game() {
    let home = Home::new();
    home.write("game.toml", SHORT_GAME);
    home.write("copy.toml", &text(&home.run("replay game.toml --print").stdout));
    assert_eq!(home.json("replay copy.toml"), home.json("replay game.toml"));
}

#[test]
fn a_cast_plays_to_the_games_end_at_the_size_that_the_board_needs() {
    let home = Home::new();
    for (setting, rows) in [("", 24), ("height = 100", 53)] {
        home.write("game.toml", &format!("{SHORT_GAME}{setting}"));
        let cast = text(&home.run("replay game.toml --cast").stdout);
        let mut lines = cast.lines().map(|line| line.parse::<serde_json::Value>().unwrap());
        assert_eq!(lines.next().unwrap(), json!({"version": 2, "width": 80, "height": rows}));
        let mut terminal = vt100::Parser::new(rows.try_into().unwrap(), 80.try_into().unwrap(), 0);
        let mut last = 0.0;
        for event in lines {
            let time = event[0].as_f64().unwrap();
            assert!(time >= last && event[1] == "o");
            terminal.process(event[2].as_str().unwrap().as_bytes());
            last = time;
        }
        assert!(
            terminal.screen().contents().contains("end 0:03"),
            "{}",
            terminal.screen().contents()
        );
    }
    home.write("game.toml", "version = 2\nend = 4000000\n[settings]\ngravity = \"off\"");
    assert!(text(&home.run("replay game.toml --cast").stderr).contains("60 minutes"));
}
