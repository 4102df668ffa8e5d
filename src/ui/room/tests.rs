//! Rooms as their players see them.

use insta::assert_snapshot;

use crate::app::{RoomRig, Screen};
use crate::room::rules;
use crate::ui::tests::{assert_draws_in_any_window, screen};

/// Nothing falls, and three drops top out.
const LOW: &str = "mode=versus height=4 gravity=off queue=OOOOOOOO";
const LOSE: &str = "space space space";
const FOUR: [&str; 4] = ["ann", "bob", "cy", "di"];

fn room(flags: &str, players: usize) -> RoomRig {
    RoomRig::new(flags, &FOUR[..players], |_| {})
}

fn shown(rig: &RoomRig, who: usize) -> String {
    screen(&rig.players[who], 80, 24)
}

#[track_caller]
fn assert_shows(rig: &RoomRig, who: usize, words: &[&str]) {
    let screen = shown(rig, who);
    for words in words {
        assert!(screen.contains(words), "no {words:?} in\n{screen}");
    }
}

fn pieces(rig: &RoomRig, who: usize) -> u32 {
    rig.client(who).round.as_ref().unwrap().recording().game().stats().pieces
}

#[test]
fn each_round_has_a_result_and_the_last_closes_the_match() {
    let mut rig = RoomRig::new(LOW, &FOUR[..2], |setup| setup.wins = 2);
    rig.start().keys(0, "space").wait(2000).keys(1, LOSE).wait(3000);
    assert_snapshot!("result", shown(&rig, 1));
    assert_draws_in_any_window(&rig.players[1]);
    assert_shows(rig.start(), 1, &["ann leads 1-0"]);
    rig.keys(0, LOSE).wait(3000).start().keys(1, LOSE).wait(3000);
    assert_snapshot!("match_over", shown(&rig, 0));
    assert_draws_in_any_window(&rig.players[0]);
    assert_shows(rig.start(), 1, &["Tied 0-0"]);
}

#[test]
fn a_race_shows_the_time_of_whoever_finished_and_the_lines_of_whoever_did_not() {
    let mut rig = room("mode=sprint lines=2 width=4 gravity=off queue=IIII", 3);
    rig.start().keys(0, "space space").keys(1, "space").keys(2, "q y").wait(184_000);
    assert_shows(&rig, 2, &["ann wins", "Time", "0:00.", "1 line", "forfeit"]);
}

#[test]
fn one_key_watches_or_reviews_a_round_and_the_room_waits() {
    let mut rig = room(LOW, 2);
    rig.start().keys(1, LOSE).wait(3000);
    assert_shows(rig.keys(1, "enter v"), 1, &["Replay"]);
    assert_shows(rig.keys(0, "enter"), 0, &["Waiting for bob"]);
    rig.keys(1, "esc g");
    let top = rig.players[1].app.screen();
    assert!(matches!(top, Some(Screen::Viewer(viewer)) if viewer.review_page().is_some()));
    assert_shows(rig.keys(1, "esc"), 1, &["Result"]);
    assert_shows(rig.keys(1, "esc esc @replays!"), 1, &["ann beat bob"]);
}

#[test]
fn the_options_close_if_a_round_starts_just_as_they_open() {
    let mut rig = room(LOW, 2);
    rig.keys(0, "enter").keys(1, "o").ready_regardless(1).wait(500);
    assert!(matches!(rig.players[1].app.screen(), Some(Screen::Room(_))));
}

#[test]
fn the_quit_key_asks_first_and_the_game_goes_on_meanwhile() {
    let mut rig = room("mode=versus", 3);
    assert_shows(rig.start().keys(1, "q q"), 1, &["Forfeit", "y yes"]);
    rig.keys(1, "space y enter");
    assert_eq!(pieces(&rig, 1), 1);
    assert!(!rig.client(1).round.as_ref().unwrap().is_watching());
    assert_shows(rig.keys(1, "q y"), 1, &["3rd", "tab follow"]);
    assert_shows(rig.keys(1, "q"), 1, &["A round is being played", "Rules"]);
    assert_shows(rig.keys(1, "tab"), 1, &["tab follow"]);
}

#[test]
fn someone_who_types_is_not_ready_and_their_words_never_play() {
    let mut rig = room(LOW, 2);
    assert_shows(rig.keys(1, "enter t 'hi").keys(0, "enter"), 0, &["Waiting for bob"]);
    // The round starts before the room has heard that bob is typing.
    rig.ready_regardless(1).wait(3500).keys(1, "space q y '! home delete");
    assert_shows(&rig, 1, &["Enter or esc to play › i!"]);
    assert_eq!(pieces(rig.keys(1, "enter"), 1), 0);
    assert_eq!(pieces(rig.keys(1, "space"), 1), 1);
    assert_eq!(rig.client(0).chat[0].text, "i!");
}

#[test]
fn watchers_talk_in_a_round_and_the_players_read_it_afterwards() {
    let mut rig = room(LOW, 4);
    rig.keys(2, "v").keys(3, "v").start().keys(2, "t 'wow enter");
    assert_shows(&rig, 3, &["cy: wow"]);
    assert!(!shown(&rig, 0).contains("wow"));
    assert_shows(rig.keys(1, LOSE).wait(3000), 0, &["cy: wow"]);
}

#[test]
fn the_host_starts_without_whoever_is_idle() {
    let mut rig = room(LOW, 3);
    assert_shows(rig.keys(1, "enter").keys(0, "enter"), 0, &["Waiting for cy. Press f"]);
    assert_shows(rig.keys(0, "f"), 2, &["cy was not ready"]);
    assert_eq!(rig.client(2).round.as_ref().unwrap().seat, None);
}

#[test]
fn stepping_through_modes_with_rules_of_their_own_keeps_the_host_s() {
    let mut rig = room("mode=versus rules=tetrio width=12 height=16", 1);
    let before = rules::write(&rig.client(0).rules).unwrap();
    let mut widths = Vec::new();
    while widths.is_empty() || !rig.client(0).rules.rules.mode.is_battle() {
        widths.push(rig.keys(0, "right").client(0).rules.rules.width);
    }
    assert!(widths.contains(&4), "combo is among the modes");
    assert_eq!(rules::write(&rig.client(0).rules).unwrap(), before);
}

#[test]
fn teams_are_moved_in_the_lobby_marked_in_the_round_and_placed_together() {
    let mut rig = RoomRig::new("mode=versus", &FOUR, |setup| setup.teams = 2);
    // The host moves di, and the selection follows her. Then cy moves himself.
    rig.keys(0, "end m m m").keys(2, "m");
    assert_snapshot!("team_lobby", shown(&rig, 0));
    assert_draws_in_any_window(&rig.players[0]);
    assert_snapshot!("team_round", shown(rig.start(), 1));
    assert_draws_in_any_window(&rig.players[1]);
    rig.keys(3, &"space ".repeat(12)).keys(1, "q y").keys(2, &"space ".repeat(12)).wait(3000);
    assert_snapshot!("team_result", shown(&rig, 3));
}

#[test]
fn a_club_s_lobby_says_beforehand_whether_a_round_is_rated() {
    let mut rig = RoomRig::new("mode=versus", &FOUR[..2], |setup| setup.is_restricted = true);
    assert_shows(&rig, 1, &["Rated"]);
    assert_shows(rig.keys(0, "down right"), 1, &["Not rated: the rules"]);
    assert_shows(rig.keys(0, "left").start(), 1, &["Rated · Tied 0-0"]);
    rig.keys(1, "q y").wait(3000);
    assert_shows(&rig, 0, &["Next: versus · Rated"]);
}

#[test]
fn a_seed_that_the_host_has_chosen_is_seen_by_all() {
    assert_shows(&room("mode=versus seed=77", 2), 1, &["seed 77"]);
}

#[test]
fn a_full_room_shows_its_players_in_any_real_window() {
    let mut rig = RoomRig::new(LOW, &FOUR[..1], |setup| setup.bots = 7);
    rig.keys(0, "t '全角-and-a-line-that-is-too-long-for-a-narrow-window enter");
    let small = screen(&rig.players[0], 50, 16);
    assert!(small.contains("ann") && small.contains("Gravity"), "{small}");
    assert_draws_in_any_window(&rig.players[0]);
    assert_draws_in_any_window(&rig.start().players[0]);
}
