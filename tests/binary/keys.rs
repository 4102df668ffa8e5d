//! Keyboards and terminals of different kinds.

use serde_json::json;

use crate::home::Home;
use crate::term::{LEFT, Term};

const STILL: &str = "--gravity off --queue TIOLJSZ --seed 1";
/// Enter's release, which shows that the terminal reports every key's.
const RELEASES: &str = "\x1b[13;1:3u";

fn with_bindings(bindings: &str) -> Home {
    let home = Home::new();
    home.write("config/tetris/config.toml", &format!("[bindings]\n{bindings}"));
    home
}

#[test]
fn shift_and_the_number_pad_can_be_bound() {
    let home = with_bindings("hold = 'shift'\nright = 'num6'");
    let mut term = Term::playing(&home, STILL);
    term.send("\x1b[57441;2:1u\x1b[1;2D\x1b[1;2D\x1b[57405;130u q").exit();
    let last = home.json("replay last");
    assert_eq!(json!([last["hold"], last["board"]]), json!(["T", ["..IIII...."]]));
}

#[test]
fn keys_of_another_alphabet_play_and_quit() {
    let home = Home::new();
    Term::playing(&home, STILL).send("\x1b[1095::120;1:1u \x1b[968::99;5:1u").exit();
    assert_eq!(
        home.json("replay last")["board"],
        json!(["....T.....", "....TT....", "....T....."])
    );
}

#[test]
fn a_shifted_symbol_is_let_go_though_shift_comes_up_first() {
    let home = with_bindings("left = '<'");
    let mut term = Term::playing(&home, &format!("{STILL} --arr 0"));
    term.send(RELEASES).send("\x1b[44:60;2u").expect_ghost_at(0);
    term.send("\x1b[57441;1:3u\x1b[44;1:3u\x1b[32u\x1b[32;1:3u").expect("0:01").send("q").exit();
    assert_eq!(home.json("replay last")["piece"]["cells"][0][0], 3);
}

/// Starts a game in a terminal that says at once that it has the kitty protocol.
fn in_kitty(home: &Home, flags: &str) -> Term {
    let mut term = Term::muted(home, flags);
    term.expect("New game").send("\x1b[?31u\x1b[0n");
    term
}

#[test]
fn the_first_game_in_kitty_has_nes_handling() {
    let home = Home::new();
    let mut term = in_kitty(&home, "classic --level 19");
    term.expect_gone("handling modern").send("\x1b[13u\x1b[13;1:3u").expect("Score");
    assert_eq!(term.wrote("\x1b[?9001h"), 0);
}

#[test]
fn two_players_in_kitty_get_no_warning_about_releases() {
    let home = Home::new();
    let mut term = in_kitty(&home, "versus --players 2");
    term.send("\x1b[13u").expect("Hold").catch_up();
    assert_eq!(term.wrote("releases"), 0);
}

#[test]
fn a_terminal_without_the_kitty_protocol_slides_by_win32_input_mode() {
    let home = Home::new();
    let mut term = Term::tetris(&home, STILL);
    term.expect("New game").until("the mode", |term| term.wrote("\x1b[?9001h") == 1);
    term.send("\x1b[13;28;13;1;0;1_\x1b[13;28;13;0;0;1_").expect("Hold");
    term.send("\x1b[37;75;0;1;256;1_").expect_ghost_at(0);
    let space = "\x1b[32;57;32;1;0;1_";
    term.send(&format!("\x1b[37;75;0;0;256;1_{space}{space}{space}\x1b[67;46;3;1;8;1_")).exit();
    term.assert_restored();
    assert_eq!(home.json("replay last")["pieces"], 1);
}

#[test]
fn a_paste_plays_nothing_and_one_past_the_limit_is_refused() {
    let home = Home::new();
    let mut term = Term::muted(&home, STILL).in_a_game();
    term.send(&format!("\x1b[200~{}\x1b[201~", " q".repeat(20_000)));
    term.expect("32 KiB").send("\x03").exit();
    assert_eq!(term.wrote("Game saved"), 0);
}

#[test]
fn the_wheel_is_reported_as_a_mouse_and_plays_nothing() {
    let home = Home::new();
    let mut term = Term::playing(&home, STILL);
    assert_ne!(term.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    term.send("\x1b[<64;9;9M\x1b[M`   q").exit();
    assert_eq!(home.json("replay last")["pieces"], 1);
}

#[test]
fn the_screen_is_cleared_for_a_terminal_with_no_alternate_one() {
    let home = Home::new();
    let mut term = Term::playing(&home, STILL);
    term.send(" q").exit();
    let mut plain = Term::parser();
    plain.process(String::from_utf8_lossy(&term.output).replace("?1049", "?9999").as_bytes());
    assert_eq!(plain.screen().contents().trim(), "Game saved. Run tetris to continue it.");
}

#[test]
fn a_terminal_that_is_left_half_raw_is_made_raw_and_put_back() {
    let home = Home::new();
    let script = format!("stty -icanon -isig; stty -g > before; $0 {STILL}; stty -g > after");
    let mut term = Term::script(&home, &script);
    term.expect("New game").send("\r").expect("Hold").send(LEFT).expect_ghost_at(2);
    assert_eq!(term.send("q").exit().code(), Some(0));
    let modes = ["before", "after"].map(|name| std::fs::read(home.path(name)).unwrap());
    assert_eq!((&modes[0], term.wrote("^[")), (&modes[1], 0));
}

#[test]
fn frames_far_larger_than_a_ptys_buffer_are_no_stall() {
    let home = Home::new();
    let script = "read go; exec $0 --mode versus --width 64 --height 100";
    let mut term = Term::script(&home, script);
    term.mute().resize(300, 110).send("\r").expect("New game").send("\r").expect("0:03");
    assert_eq!(term.wrote("stalled"), 0);
}
