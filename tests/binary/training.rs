use serde_json::json;

use crate::home::Home;

const FOUR_PAGES: &str = "v115@vhD/MJTtBKpBRwB";
const BOX: &str = "v115@9gF8DeF8DeF8DeF8NeAgH";

#[test]
fn a_fumen_is_printed_page_by_page_even_in_several_words() {
    let pages = &Home::new().json("fumen v115@vhD/MJ TtBKpBRwB")["pages"];
    assert_eq!(pages.as_array().unwrap().len(), 4);
    assert_eq!(
        json!([pages[0]["board"], pages[0]["piece"]["name"], pages[0]["comment"]]),
        json!([[], "S", ""])
    );
}

#[test]
fn the_solver_answers_for_a_queue_and_for_a_pattern_at_the_width_of_the_file() {
    let home = Home::new();
    home.write("b.txt", "###..\n###..\n");
    let solution = json!([{ "name": "O", "cells": [[3, 0], [4, 0], [3, 1], [4, 1]] }]);
    let answer = home.json("solve --board b.txt --lines 2 --queue TO");
    assert_eq!(answer, json!({ "solved": 1, "total": 1, "solution": solution }));
    assert_eq!(
        home.json("solve --board b.txt --lines 2 --queue TO --no-hold")["solution"],
        json!(null)
    );
    assert_eq!(
        home.json("solve --board b.txt --lines 2 --queue *p2"),
        json!({ "solved": 12, "total": 42 })
    );
    let drawn = String::from_utf8(home.run("solve --board b.txt --queue TO").stdout).unwrap();
    assert_eq!(drawn, "A perfect clear:\n\n1. hold, O\n###OO\n###OO\n");
}

#[test]
fn the_solver_takes_jobs_as_solution_finders_users_write_them() {
    const NOTCH: &str = "v115@RhF8DeF8NeAgH";
    let home = Home::new();
    home.write("field.txt", "2 # lines\nXXXXXXXX__\nXXXXXXXX__\n");
    for (typed, solved, total) in [
        (format!("--board {NOTCH} --lines 2 --queue T,*;I,*#note"), 1, 14),
        ("--board v115@9gE8DeG8CeH8BeG8CeA8JeAgH --queue *p4,*p7".into(), 514, 840),
        (format!("--board {NOTCH} --lines 2 --queue OO,*p3"), 210, 210),
        ("--board field.txt --queue O".into(), 1, 1),
        ("--board v115@RhF8DeF8NeAgWLAyno2ANI98Aw2qBA".into(), 1, 1),
    ] {
        let answer = home.json(&format!("solve {typed}"));
        assert_eq!(json!([answer["solved"], answer["total"]]), json!([solved, total]), "{typed}");
    }
}

#[test]
fn the_solver_says_when_it_left_flips_out() {
    let typed = "solve --board v115@GhAtHeBtRpDeR4AtglRpCeR4ilJeAgH --queue JLOTZIS";
    let said = |typed: &str| String::from_utf8(Home::new().run(typed).stdout).unwrap();
    assert!(said(typed).ends_with("Flips were left out; --flip allows them.\n"));
    assert!(said(&format!("{typed} --flip")).starts_with("A perfect clear:"));
}

#[test]
fn with_no_terminal_the_openers_are_printed_with_their_pictures() {
    let list = String::from_utf8(Home::new().run("learn").stdout).unwrap();
    assert!(
        list.starts_with("tki: TKI. A T-spin double with the first bag.\n  ...JJJ....\n"),
        "{list}"
    );
}

#[test]
fn what_training_cannot_do_is_refused_with_the_reason() {
    for (typed, reason) in [
        (format!("--board {FOUR_PAGES}"), "tetris learn"),
        (format!("--board {FOUR_PAGES} --page 5"), "--page: use 1 to 4"),
        ("--page 2".into(), "--page: only a fumen"),
        (format!("solve --board {BOX} --lines 3 --queue I"), "--lines: the board is 4 rows tall"),
        ("solve --queue *p7,*p7".into(), "limit of 1,000,000 queues"),
        (format!("solve --lines 8 --queue {}", "T".repeat(20)), "limit is 64"),
        ("solve".into(), "--queue: give the pieces"),
        ("learn nothing".into(), "use tki"),
        ("--puzzle none.toml".into(), "--puzzle: cannot read"),
    ] {
        let output = Home::new().run(&typed);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(reason), "{typed}: {said}");
    }
}

#[test]
fn the_bot_plays_the_training_modes() {
    let game = |mode| {
        Home::new().json(&format!("bot --mode {mode} --seed 1 --max-pieces 20"))["games"][0].take()
    };
    assert_eq!(
        json!([game("perfect")["outcome"], game("puzzle")["outcome"]]),
        json!(["won", "won"])
    );
    assert_eq!(json!([game("combo")["pieces"], game("survival")["pieces"]]), json!([20, 20]));
}

#[cfg(unix)]
mod on_a_terminal {
    use super::*;
    use crate::term::Term;

    #[test]
    fn a_quiz_gives_the_hold_and_the_queue_and_the_replay_keeps_them() {
        const QUIZ: &str = "v115@vhAAgWXAFLDmClcJSAVjiSAVG88AYe88A5tzBA";
        let home = Home::new();
        Term::playing(&home, &format!("--gravity off --board {QUIZ}")).send("xq").exit();
        let last = home.json("replay last");
        assert_eq!(
            json!([last["piece"]["name"], last["hold"], last["practice"]]),
            json!(["T", "O", true])
        );
        assert!(last["next"].as_str().unwrap().starts_with("IS"));
    }

    #[test]
    fn a_game_is_reviewed_printed_as_pages_and_counted_in_the_stats() {
        let home = Home::new();
        let mut term = Term::playing(&home, "--seed 1");
        term.send(&" ".repeat(20))
            .expect("Rank 1 of 1")
            .send("g")
            .expect("Blunder")
            .send("q")
            .exit();
        let (pieces, review) =
            (home.json("replay last")["pieces"].take(), home.json("review last"));
        let fumen = String::from_utf8(home.run("replay last --pages").stdout).unwrap();
        let pages = home.json(&format!("fumen {fumen}"))["pages"].take();
        assert_eq!(json!(pages.as_array().unwrap().len()), pieces);
        assert_eq!(pages[5]["piece"]["cells"], review["placements"][5]["cells"]);
        assert_eq!(home.json("stats")["modes"][0]["keys_per_piece"]["trend"], json!([1.0]));
        assert_eq!(
            home.json("stats")["modes"][0]["accuracy"]["trend"],
            json!([review["accuracy"]])
        );
        for placement in review["placements"].as_array().unwrap() {
            let is_fine = placement["grade"] == "best" || placement["grade"] == "good";
            assert!(placement["book"].is_boolean());
            assert_eq!(placement["reason"].is_null(), is_fine);
            assert!(is_fine || placement["line"][0]["cells"] == placement["best"]["cells"]);
        }
        let summary = String::from_utf8(home.run("review last").stdout).unwrap();
        assert!(summary.contains("Accuracy: ") && summary.contains("Most often: "), "{summary}");
    }

    #[test]
    fn a_solved_puzzle_is_kept() {
        let home = Home::new();
        let mut term = Term::tetris(&home, "--mode puzzle");
        term.expect("Think it out")
            .send("\r")
            .expect("Still possible")
            .send(" ")
            .expect("Solved!")
            .send("q")
            .exit();
        assert_eq!(home.json("stats")["training"]["solved"], json!(["Fill the gap"]));
    }
}

#[cfg(unix)]
#[test]
fn the_editor_opens_a_file_at_its_width_takes_the_mouse_and_copies_by_osc_52() {
    use crate::term::Term;

    let home = Home::new();
    home.write("narrow.txt", "\u{feff}##..##\r\n##..##\r\n");
    let mut term = Term::tetris(&home, "edit narrow.txt --queue O");
    term.expect("│[]").send("s").expect("A perfect clear, in this order: O");
    // This drag starts in the well's top left cell, and ends in its third column.
    term.send("c\x1b[<0;35;2M\x1b[<32;39;2M\x1b[<0;39;2m").send("y").expect("###...");
    term.send("q").exit();
    assert!(term.wrote("\x1b]52;c;IyMjLi4u") == 1);
    Term::tetris(&home, "edit").expect("Editor").send("y").expect("###...");
}
