use super::*;

#[test]
fn a_tap_moves_one_column_and_a_held_key_slides() {
    assert_eq!(Rig::new("queue=T").keys("enter left 900").column(), 2);
    assert_eq!(Rig::new("queue=T").keys("enter +left 50 -left 900").column(), 2);
    assert_eq!(Rig::new("queue=T width=20").keys("enter +left =left =left 170").column(), 6);
}

#[test]
fn pausing_losing_focus_and_restarting_let_go_of_held_keys() {
    assert_eq!(Rig::new("queue=T").keys("enter +left p p 900").column(), 2);
    assert_eq!(Rig::new("queue=T").keys("enter +left r 900").column(), 3);
    let mut rig = Rig::new("queue=T");
    rig.keys("enter +left").app.pause(Reason::Unfocused);
    assert_eq!(rig.keys("esc 900").column(), 2);
}

#[test]
fn holding_space_drops_one_piece() {
    assert_eq!(Rig::new("").keys("enter +space 300 =space =space -space").game().stats().pieces, 1);
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    let mut rig = Rig::new("");
    assert_eq!(rig.keys("enter shift+down 550 space").game().stats().pieces, 1);
    assert_eq!(rig.keys("200 space").game().stats().pieces, 2);
}

#[test]
fn nothing_moves_or_is_due_while_paused_and_a_clear_resumes() {
    let mut rig = Rig::new("queue=I width=4 clear=sticky");
    let before = rig.keys("enter space 100 p").report();
    assert_eq!(rig.app.next_due(), None);
    assert_eq!(rig.keys("60000 left space").report(), before);
    assert!(rig.keys("p 99").game().piece().is_none() && rig.keys("1").game().piece().is_some());
}

#[test]
fn a_late_wake_pauses_without_playing_the_lost_time() {
    let mut rig = Rig::new("");
    rig.keys("enter 500").app.advance(Uptime(20_000));
    assert_eq!((rig.paused(), rig.game().now()), (Some(Reason::Overslept), Ticks(500)));
}

#[test]
fn keys_still_being_hit_do_not_dismiss_the_result() {
    let mut rig = Rig::new("seed=1");
    rig.keys("enter").keys(TOP_OUT).keys("enter 400 space 400 enter esc 2000 space left up");
    assert_eq!(rig.game().outcome(), Outcome::ToppedOut);
    assert_eq!(rig.keys("enter").game().outcome(), Outcome::Unfinished);
}

#[test]
fn a_countdown_is_not_game_time_and_charges_auto_shift() {
    let mut rig = Rig::new("mode=sprint queue=T");
    assert_eq!(rig.keys("enter +left space 1400").game().now(), Ticks::ZERO);
    rig.keys("100 66");
    assert_eq!((rig.game().now(), rig.column(), rig.game().stats().pieces), (Ticks(66), 0, 0));
}

#[test]
fn a_hint_shows_a_place_for_this_piece_and_makes_the_game_practice() {
    let mut rig = Rig::new("seed=1");
    assert_eq!(rig.keys("enter h").play().hint().map(|hint| hint.y), Some(0));
    assert_eq!(rig.keys("space").play().hint(), None);
    assert_eq!(rig.keys(TOP_OUT).standing(), Some(Standing::Unranked));
}

#[test]
fn undo_works_in_zen_and_practice_but_cannot_spoil_a_ranked_game() {
    for (flags, pieces) in [("mode=zen", 1), ("queue=T", 1), ("", 2)] {
        assert_eq!(
            Rig::new(flags).keys("enter space space u").game().stats().pieces,
            pieces,
            "{flags}"
        );
    }
}

#[test]
fn the_daily_seed_is_the_date_and_other_games_each_get_their_own() {
    assert_eq!(Rig::new("daily=true").keys("enter r").report().seed, 20_261_225);
    let mut rig = Rig::new("");
    assert_ne!(rig.keys("enter").report().seed, rig.keys("r").report().seed);
}

#[test]
fn das_is_said_to_have_no_effect_where_there_are_no_releases() {
    assert!(Rig::new("das=100").keys("enter left").warnings()[0].contains("no effect"));
    assert!(Rig::new("das=100").keys("enter +left").warnings().is_empty());
}

#[test]
fn the_bell_rings_only_if_asked_for() {
    let rings = |flags| Rig::new(flags).keys("enter space").app.cx.bell;
    assert_eq!([rings("width=4 queue=I"), rings("width=4 queue=I bell=true")], [false, true]);
}

#[test]
fn the_bot_plays_at_an_adjustable_speed_and_leaves_no_trace() {
    let mut rig = Rig::new("");
    assert_eq!(rig.keys("@bot! 3400").game().stats().pieces, 10);
    assert!(rig.keys("right right 1000").game().stats().pieces >= 18);
    assert_eq!(rig.keys("p @end!").standing(), Some(Standing::Unranked));
    assert_eq!(rig.relaunch("").files(""), 0);
}

#[test]
fn two_players_at_one_keyboard_each_steer_their_own_seat_and_are_not_ranked() {
    let mut rig = Rig::new("mode=versus players=2 queue=OOOOOOOOOOOOOO");
    rig.keys("enter 3000 a a right");
    let columns: Vec<_> =
        rig.play().recording().games.games().map(|game| game.piece().unwrap().x).collect();
    assert_eq!(columns, [2, 5]);
    assert!(rig.app.cx.notice().unwrap().contains("cut each other off"));
    rig.keys(&"enter ".repeat(14));
    assert_eq!((rig.game().outcome(), rig.standing()), (Outcome::Won, Some(Standing::Unranked)));
}
