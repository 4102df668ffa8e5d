use super::*;

#[test]
fn every_mode_is_saved_continued_exactly_and_played_to_its_result() {
    let ranked = Standing::Ranked { rank: 1, of: 1 };
    for (flags, standing) in [
        ("lines=8", ranked),
        ("mode=sprint lines=12", ranked),
        ("mode=ultra time=8s", ranked),
        ("mode=dig", ranked),
        ("mode=zen lines=8", Standing::Unranked),
        ("mode=versus opponent=1 height=10", ranked),
    ] {
        let mut rig = Rig::new(&format!("{flags} seed=3"));
        rig.keys("enter 1500").play_well(7);
        let before = rig.keys("+left 20").report();
        let mut rig = rig.relaunch("");
        assert_eq!(rig.keys("enter 1500").report(), before, "{flags}");
        rig.play_well(2000);
        assert_eq!(
            (rig.game().outcome(), rig.standing()),
            (Outcome::Won, Some(standing)),
            "{flags}"
        );
        assert_eq!(rig.files("saves"), 0, "{flags}");
        let replay = crate::store::read_replay(&rig.store.last().unwrap()).unwrap();
        assert_eq!(Report::of(&replay.play().unwrap()), rig.report(), "{flags}");
    }
}

#[test]
fn play_is_saved_every_five_seconds() {
    let mut rig = Rig::new("");
    rig.keys("enter left 12000");
    assert_eq!(
        crate::store::read_replay(&rig.store.last().unwrap()).unwrap().own_track().end,
        Ticks::seconds(10)
    );
}

#[test]
fn a_game_flag_starts_a_new_game_and_leaves_the_saved_one() {
    let mut rig = Rig::new("");
    rig.keys("enter space");
    let mut rig = rig.relaunch("width=6");
    assert_eq!(rig.keys("enter").game().rules().width, 6);
    let mut rig = rig.relaunch("theme=retro");
    assert_eq!(rig.keys("enter").game().stats().pieces, 1);
}

#[test]
fn a_restart_keeps_a_continued_games_rules_and_its_replay() {
    let mut rig = Rig::new("width=6");
    rig.keys("enter space");
    let mut rig = rig.relaunch("");
    assert_eq!(rig.keys("enter r").game().rules().width, 6);
    assert_eq!([rig.files("saves"), rig.files("replays/recent")], [0, 1]);
}

#[test]
fn each_set_of_rules_has_its_own_ranking() {
    let mut rig = Rig::new("seed=1");
    assert_eq!(
        rig.keys("enter").keys(TOP_OUT).standing(),
        Some(Standing::Ranked { rank: 1, of: 1 })
    );
    assert_eq!(rig.keys("r space p @end!").standing(), Some(Standing::Ranked { rank: 2, of: 2 }));
    let mut rig = rig.relaunch("seed=1 width=8");
    assert_eq!(
        rig.keys("enter").keys(TOP_OUT).standing(),
        Some(Standing::Ranked { rank: 1, of: 1 })
    );
}

#[test]
fn a_lost_race_and_a_setup_are_not_ranked() {
    for flags in ["mode=sprint", "mode=versus", "queue=OOOOOOOOOOOOOO"] {
        assert_eq!(
            Rig::new(flags).keys("enter 1500").keys(TOP_OUT).standing(),
            Some(Standing::Unranked),
            "{flags}"
        );
    }
}

#[test]
fn a_restart_ranks_a_marathon_that_has_got_going() {
    let mut rig = Rig::new("seed=1");
    rig.keys("enter space r").play_well(10);
    assert_eq!([rig.keys("r").files("replays/ranked"), rig.files("replays/recent")], [1, 1]);
}

#[test]
fn an_older_save_is_offered_next_and_can_be_chosen_among_the_replays() {
    let two_saves = || {
        let mut rig = Rig::new("width=6");
        rig.keys("enter space");
        let mut rig = rig.relaunch("width=7");
        rig.keys("enter space");
        rig.relaunch("")
    };
    assert_eq!(two_saves().keys("enter p @end! esc enter").game().rules().width, 6);
    let mut rig = two_saves();
    assert_eq!(rig.keys("@replays! down right 1500").game().rules().width, 6);
    assert_eq!(rig.keys(TOP_OUT).standing(), Some(Standing::Ranked { rank: 1, of: 1 }));
}

#[test]
fn a_save_that_failed_is_tried_again_on_leaving() {
    let mut rig = Rig::new("");
    std::fs::write(rig.home().join("saves"), "").unwrap();
    assert!(rig.keys("enter space p").store.saved_game().is_none());
    std::fs::remove_file(rig.home().join("saves")).unwrap();
    assert_eq!(rig.relaunch("").keys("enter").game().stats().pieces, 1);
}

#[test]
fn undoing_the_only_piece_is_saved_too() {
    let mut rig = Rig::new("mode=zen");
    rig.keys("enter space p p u");
    assert_eq!(rig.relaunch("").keys("enter").game().stats().pieces, 0);
}

#[test]
fn a_chosen_seed_survives_the_menu_and_a_restart() {
    assert_eq!(Rig::new("seed=5").keys("enter space p @menu! enter r").report().seed, 5);
}

#[test]
fn an_option_changes_a_continued_game_and_its_restart_in_that_one_way() {
    let mut rig = Rig::new("mode=sprint width=6");
    rig.keys("enter 1500 space");
    let mut rig = rig.relaunch("");
    assert!(!rig.keys("enter p @options! @ghost right esc").play().ghost);
    rig.keys("r");
    assert_eq!(
        (rig.play().recording().setup().category().title(), rig.play().ghost),
        ("sprint, width 6".into(), false)
    );
}

#[test]
fn a_continued_daily_game_restarts_as_one() {
    let mut rig = Rig::new("daily=true");
    rig.keys("enter space");
    assert_eq!(
        rig.relaunch("").keys("enter r r").play().recording().setup().category().title(),
        "marathon, daily 2026-12-25"
    );
}

#[test]
fn a_game_that_cannot_be_written_can_be_continued_in_that_run() {
    let mut rig = Rig::new("");
    std::fs::write(rig.home().join("saves"), "").unwrap();
    rig.keys("enter space p @menu! @scores! esc 2000");
    assert!(!rig.app.has_saved());
    assert_eq!(rig.keys("home enter 1500 space p p space").game().stats().pieces, 3);
}

#[test]
fn of_two_terminals_with_one_paused_game_one_goes_on_and_the_other_is_told() {
    for way_on in ["enter", "@end!"] {
        let mut first = Rig::new("");
        first.keys("enter space p");
        let mut second = first.another("");
        assert_eq!(second.keys("enter 1500 space").game().stats().pieces, 2);
        first.keys(way_on);
        assert_eq!(first.app.cx.notice(), Some("This game went on in another terminal."));
        assert!(matches!(first.app.screen(), Some(Screen::Menu(menu)) if menu.saved.is_none()));
        assert_eq!(second.keys(TOP_OUT).standing(), Some(Standing::Ranked { rank: 1, of: 1 }));
    }
}

#[test]
fn a_title_that_offers_a_game_which_has_just_gone_on_says_so() {
    let mut first = Rig::new("");
    first.keys("enter space p");
    let mut second = first.another("");
    assert_eq!(first.packet("p space").game().stats().pieces, 2);
    second.keys("enter");
    assert_eq!(second.app.cx.notice(), Some("This game went on in another terminal."));
    assert!(matches!(second.app.screen(), Some(Screen::Menu(_))));
}

#[test]
fn a_continued_race_is_hidden_until_its_clock_runs() {
    let is_hidden = |rig: &mut Rig, keys| rig.keys(keys).is_hidden();
    let mut rig = Rig::new("mode=sprint countdown=10s");
    assert!(!is_hidden(&mut rig, "enter 10000 space"));
    for _ in 0..3 {
        assert!(is_hidden(&mut rig, "esc @menu! enter"));
        assert!(is_hidden(&mut rig, "9999"));
    }
    assert!(!is_hidden(&mut rig, "1"));
    assert!(!is_hidden(&mut Rig::new(""), "enter space esc @menu! enter"));
}
