use serde_json::json;

use crate::home::Home;
use crate::term::{LEFT, Term};

const STILL: &str = "--gravity off --queue TIOLJSZ --seed 1";

#[test]
fn a_game_is_played_to_a_top_out_ranked_and_restarted() {
    let home = Home::new();
    let mut term = Term::muted(&home, "--seed 1").in_a_game();
    term.send(&" ".repeat(20)).expect("Game over").expect("Rank 1 of 1");
    let (scores, last) = (home.json("scores"), home.json("replay last"));
    assert_eq!(
        json!([scores[0]["score"], last["outcome"], last["verified"]]),
        json!([last["score"], "topped-out", true])
    );
    assert_eq!(home.json(&format!("replay {}", scores[0]["replay"].as_str().unwrap())), last);
    assert!(term.send("r").expect("Hold").send("q").exit().success());
    let mut files: Vec<_> =
        std::fs::read_dir(home.path("")).unwrap().map(|file| file.unwrap().file_name()).collect();
    assert_eq!(files.pop().filter(|_| files.is_empty()).unwrap(), "data");
}

#[test]
fn keys_in_one_packet_all_act_in_order_and_pasted_text_does_not() {
    let home = Home::new();
    let burst = format!("{LEFT}\x1b[C").repeat(400);
    Term::playing(&home, STILL)
        .send(&format!("{burst}\x1b[200~ qr\x1b[201~{LEFT}{LEFT}X Cq"))
        .exit();
    let last = home.json("replay last");
    assert_eq!(
        json!([last["board"], last["hold"]]),
        json!([["..T.......", "..TT......", "..T......."], "I"])
    );
}

#[test]
fn half_a_sequence_does_not_freeze_the_game() {
    Term::playing(&Home::new(), "").send("\x1b[1;").expect("0:01");
}

#[test]
fn a_held_key_slides_where_the_terminal_reports_releases() {
    let home = Home::new();
    let mut term = Term::playing(&home, STILL);
    term.send("\x1b[13;1:3u").expect_gone("wall").send(LEFT).expect_ghost_at(0);
    term.send("\x1b[1;1:3D\x1b[C\x1b[1;1:3C").expect_ghost_at(1);
    assert!(term.send("\x1b[113u\x1b[113;1:3u").exit().success());
}

#[test]
fn a_move_is_one_small_write_and_a_pause_is_silent() {
    let home = Home::new();
    let mut term = Term::muted(&home, STILL).in_a_game();
    let before = term.expect("0:01").catch_up().output.len();
    let cost = term.send(LEFT).expect_ghost_at(2).output.len() - before;
    assert!(cost <= 120, "{cost} bytes");
    let before = term.send("p").expect("Quit").catch_up().output.len();
    term.send("cz ").send("q").exit();
    assert!(term.output[before..].starts_with(b"\x1b[m\x1b[<1u"));
}

#[test]
fn losing_focus_pauses_and_ctrl_l_repaints() {
    let home = Home::new();
    let mut term = Term::muted(&home, "").in_a_game();
    // A cell that was blanked reads as a space, and one that was never written as nothing.
    let rows = |term: &Term| {
        Vec::from_iter(term.screen().contents().lines().map(|row| row.trim_end().to_owned()))
    };
    term.send("\x1b[O").expect("Resume").catch_up();
    let picture = rows(&term);
    let clears = term.wrote("\x1b[2J");
    term.send("\x0c")
        .until("a repaint", |term| term.wrote("\x1b[2J") > clears && rows(term) == picture);
}

#[test]
fn a_window_that_shrinks_too_far_pauses_and_names_the_size() {
    let home = Home::new();
    let mut term = Term::playing(&home, "");
    term.resize(30, 8).expect("12×12").resize(100, 50).expect("Resume");
}

#[test]
fn a_pty_with_no_size_falls_back_to_the_environment() {
    let script = "stty rows 0 cols 0; COLUMNS=20 LINES=9 exec $0";
    Term::script(&Home::new(), script).expect("New game").send("\r").expect("20×9");
}

#[test]
fn sixteen_colours_and_none_send_only_the_short_codes() {
    for (variables, has_red) in [("TERM=xterm", true), ("NO_COLOR=1 LANG=C", false)] {
        let home = Home::new();
        let mut term = Term::script(&home, &format!("{variables} exec $0 {STILL}"));
        term.expect("New game").send("\r").expect("Hold").send("q").exit();
        assert_eq!(
            (term.wrote("8;5;"), term.wrote("31m") > 0, term.output.is_ascii()),
            (0, has_red, !has_red)
        );
    }
}

#[test]
fn a_damaged_score_file_and_an_unwritable_folder_warn_once_and_play_goes_on() {
    let home = Home::new();
    home.write("data/tetris/scores.json", "{\x1b[31m").write("data/tetris/saves", "");
    let mut term = Term::tetris(&home, "--seed 1");
    term.expect("damaged").send("\r p").expect("Games are not saved").send("p p").send("q").exit();
    assert_eq!(term.screen().contents().matches("tetris: ").count(), 2);
    assert_eq!(std::fs::read_to_string(home.path("data/tetris/scores.json")).unwrap(), "{\x1b[31m");
    assert!(home.run("scores").stderr.is_empty());
}

#[test]
fn a_race_in_a_room_has_bots_of_any_level_and_no_narrow_well_from_combos() {
    let home = Home::new();
    let mut term = Term::muted(&home, "host --mode dig --bots 1 --opponent 5");
    term.expect("Bot master");
    for mode in ["versus", "master", "combo", "survival"] {
        term.send("\x1b[C").expect(&format!("Mode{mode:>15}"));
    }
    assert_eq!(home.json("rooms")[0]["game"], "survival");
    assert!(term.send("q").exit().success());
}

#[test]
fn an_idle_title_offers_a_game_that_another_terminal_pauses() {
    let home = Home::new();
    let mut title = Term::tetris(&home, "");
    title.expect("New game");
    let mut other = Term::playing(&home, STILL);
    other.send(" p").expect("Quit");
    title.expect("Continue").send("\r").expect("Hold");
    other.send("\r").expect("another terminal");
}
