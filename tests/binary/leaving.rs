use rustix::process::Signal;

use crate::home::{Home, TETRIS};
use crate::link::is_paused_and_saved;
use crate::term::{LEFT, Term};

pub const STILL: &str = "--gravity off --queue TIO";

/// Drops the T, and moves the I one column.
pub fn play_a_little(term: &mut Term) -> &mut Term {
    term.send(" ").send(LEFT).expect_ghost_at(2)
}

pub fn expect_to_continue(term: &mut Term) {
    term.expect("Continue").expect("Score 38").send("\r").expect("Hold").expect_ghost_at(2);
    term.until("the game to go on", |term| {
        let screen = term.screen().contents();
        screen.contains("Practice") && !screen.contains("Last as long")
    });
    term.send(LEFT).expect_ghost_at(1);
}

#[test]
fn every_way_of_leaving_saves_the_game_and_restores_the_shell() {
    let ways: [fn(&mut Term) -> &mut Term; 5] = [
        |term| term.send("q"),
        |term| term.send("\x03"),
        |term| term.signal(Signal::TERM),
        |term| term.signal(Signal::INT),
        |term| term.signal(Signal::HUP),
    ];
    for leave in ways {
        let home = Home::new();
        let mut term = Term::playing(&home, STILL);
        assert!(leave(play_a_little(&mut term)).exit().success());
        term.expect("Game saved").assert_restored();
        assert_eq!(home.json("replay last")["piece"]["cells"][0][0], 2);
    }
}

#[test]
fn a_hang_up_costs_nothing_even_if_no_signal_comes() {
    // The shell ignores the signal, and passes none on.
    for script in ["exec $0", "trap '' HUP; $0"] {
        let home = Home::new();
        let mut term = Term::script(&home, &format!("{script} {STILL}; exit"));
        play_a_little(term.expect("New game").send("\r").expect("Hold"));
        assert!(term.hang_up().exit().success());
        expect_to_continue(&mut Term::tetris(&home, ""));
    }
}

#[test]
fn a_kill_loses_only_the_last_few_seconds() {
    let home = Home::new();
    let mut term = Term::playing(&home, STILL);
    let has_the_move =
        || String::from_utf8_lossy(&home.run("replay last --json").stdout).contains("[[2,");
    play_a_little(&mut term).until("a save", |_| has_the_move());
    term.signal(Signal::KILL).exit();
    expect_to_continue(&mut Term::tetris(&home, ""));
}

#[test]
fn two_games_at_once_keep_a_save_each() {
    let home = Home::new();
    let mut terms = [(); 2].map(|()| Term::muted(&home, STILL).in_a_game());
    terms.iter_mut().for_each(|term| assert!(play_a_little(term).send("q").exit().success()));
    assert_eq!(std::fs::read_dir(home.path("data/tetris/saves")).unwrap().count(), 2);
}

#[test]
fn ctrl_z_gives_the_shell_back_and_fg_comes_back_paused() {
    let home = Home::new();
    let mut term = Term::run(&home, "bash", &["--norc", "-i"]);
    term.expect("ready>")
        .send(&format!("{TETRIS} {STILL}\r"))
        .expect("New game")
        .send("\r")
        .expect("Hold");
    play_a_little(&mut term).send("\x1a").expect("Stopped").assert_modes_restored();
    term.send("fg\r").expect("Paused").send("p").send(LEFT).expect_ghost_at(1);
    term.send("q").expect("Game saved").assert_modes_restored();
}

#[test]
fn ctrl_z_only_pauses_where_no_shell_could_bring_the_game_back() {
    let home = Home::new();
    assert!(Term::playing(&home, "").send("\x1a").expect("Paused").send("q").exit().success());
}

/// With a mode of 0 the terminal cannot be reopened, as after `su`.
#[test]
fn a_terminal_that_takes_no_output_pauses_the_game_and_cannot_hold_up_a_signal() {
    use rustix::termios::{Action, tcflow};
    let locked_out = "setpriv --bounding-set=-dac_override";
    let is_root = rustix::process::geteuid().is_root();
    for (mode, wrapper) in [("600", ""), ("0", if is_root { locked_out } else { "" })] {
        let home = Home::new();
        let script =
            format!("tty > name; echo go; read go; chmod {mode} $(tty); exec {wrapper} $0 {STILL}");
        let mut term = Term::script(&home, &script);
        term.mute().expect("go");
        let name = std::fs::read_to_string(home.path("name")).unwrap();
        let line = std::fs::File::open(name.trim()).unwrap();
        play_a_little(term.send("\r").expect("New game").send("\r").expect("Hold"));
        tcflow(&line, Action::OOff).unwrap();
        term.until("a pause", |_| is_paused_and_saved(&home));
        tcflow(&line, Action::OOn).unwrap();
        term.expect("stalled");
        term.send("p").until("play to go on", |_| !is_paused_and_saved(&home));
        tcflow(&line, Action::OOff).unwrap();
        term.send("\x0c").until("a pause", |_| is_paused_and_saved(&home));
        assert!(term.signal(Signal::TERM).exit().success());
    }
}

#[test]
fn a_suspended_game_can_be_killed() {
    let home = Home::new();
    let mut term = Term::run(&home, "bash", &["--norc", "-i"]);
    term.expect("ready>").send(&format!("{TETRIS}\r")).expect("New game");
    // bash does not always report the end of a stopped job, so it is asked.
    let kill = "job=$(jobs -p); kill %1; while kill -0 $job; do :; done; echo ended $?\r";
    term.send("\x1a").expect("Stopped").send(kill).expect("ended 0");
}

#[test]
fn a_write_that_is_cut_short_warns_and_leaves_the_old_save() {
    let home = Home::new();
    play_a_little(&mut Term::playing(&home, STILL)).send("q").exit();
    let before = home.json("replay last");
    let mut term = Term::script(&home, "ulimit -f 0; exec $0");
    expect_to_continue(&mut term);
    assert!(term.expect("Games are not saved").send("q").exit().success());
    assert_eq!((home.json("replay last"), term.wrote("Game saved")), (before, 0));
}

#[test]
fn an_error_in_the_flags_sends_no_orders_to_the_terminal() {
    let home = Home::new();
    let mut term = Term::tetris(&home, "replay a b\x1b]0;x\x07");
    assert_eq!((term.exit().code(), term.wrote("unexpected"), term.wrote("\x1b")), (Some(2), 1, 0));
}
