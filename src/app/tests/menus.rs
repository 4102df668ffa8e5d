use super::*;

impl Rig {
    fn config(&self) -> String {
        std::fs::read_to_string(self.home().join("config.toml")).unwrap_or_default()
    }

    fn viewer(&self) -> &Viewer {
        let Some(Screen::Viewer(viewer)) = self.app.screen() else {
            panic!("no replay is in view")
        };
        viewer
    }
}

#[test]
fn a_release_is_no_second_press_and_esc_leaves_nothing() {
    let mut rig = Rig::new("");
    rig.keys("esc @multiplayer +down -down +enter =enter -enter");
    assert!(matches!(rig.app.screen(), Some(Screen::Train(_))));
}

#[test]
fn only_what_is_edited_in_the_options_is_written() {
    let mut rig = Rig::new("width=12 theme=retro");
    rig.keys("right").keys("@options! @width right");
    assert_eq!(rig.config(), "width = 13\n");
    assert_eq!(
        rig.keys("esc home enter").play().recording().setup().category().title(),
        "sprint, width 13"
    );
}

#[test]
fn a_value_that_cannot_work_is_refused_with_the_reason_and_delete_resets() {
    let mut rig = Rig::new("");
    assert_eq!(rig.keys("@options! @level left").config(), "");
    assert!(rig.app.cx.notice().unwrap().contains("only the nes curve"));
    assert_eq!(rig.keys("right").config(), "level = 2\n");
    assert_eq!(rig.keys("delete").config(), "");
}

#[test]
fn a_value_between_two_steps_goes_to_the_next() {
    for (gravity, key, next) in [
        ("2.5", "right", "3"),
        ("400ms", "left", "2"),
        ("0.1", "left", "off"),
        ("50G", "right", "instant"),
    ] {
        let mut rig = Rig::new(&format!("gravity={gravity}"));
        assert_eq!(
            rig.keys("@options! @gravity")
                .keys(key)
                .app
                .cx
                .settings()
                .value(crate::settings::Setting::Gravity)
                .to_string(),
            next
        );
    }
}

#[test]
fn a_piece_file_stays_among_the_choices() {
    let rig = Rig::new("");
    std::fs::write(rig.home().join("p.toml"), "[[piece]]\nname = 'a'\nshape = 'x'").unwrap();
    std::fs::write(rig.home().join("config.toml"), "pieces = \"p.toml\"\n").unwrap();
    let mut rig = rig.relaunch("");
    assert_eq!(rig.keys("@options! @pieces right left").config(), "pieces = \"p.toml\"\n");
}

#[test]
fn a_key_is_bound_by_pressing_it_and_one_in_use_by_pressing_it_twice() {
    let mut rig = Rig::new("");
    rig.keys("@options! @key-left enter ф right x");
    assert_eq!(rig.config(), "[bindings]\nleft = [\"ф\"]\n");
    assert_eq!(rig.keys("x").config(), "[bindings]\nleft = [\"ф\", \"x\"]\n");
    assert_eq!(rig.relaunch("queue=T").keys("enter Ф x left").column(), 1);
}

#[test]
fn a_key_moves_between_two_of_the_players_own_bindings() {
    let mut rig = Rig::new("");
    rig.keys("@options! @key-left enter v right b @key-right enter v v");
    assert_eq!(rig.config(), "[bindings]\nleft = [\"b\"]\nright = [\"v\"]\n");
}

#[test]
fn a_default_key_that_is_taken_is_reported_and_goes_back_once_it_is_free() {
    let mut rig = Rig::new("");
    let layout = rig.app.cx.preferences().bindings.clone();
    rig.keys("@options! @key-left enter space space @key-hard-drop delete");
    let notice = rig.app.cx.notice().unwrap();
    assert_eq!(notice, "Its default key is in use: Move left.");
    rig.keys("@key-left delete");
    assert_eq!((&rig.app.cx.preferences().bindings, rig.app.cx.notice()), (&layout, None));
}

#[test]
fn the_viewer_pauses_seeks_steps_and_changes_speed() {
    let mut rig = Rig::new("seed=1");
    rig.keys("enter 1000 space 1000 space 9000 p @menu! @replays! enter");
    for (keys, position) in [
        ("500", 500),
        ("up 100", 700),
        ("space 900", 700),
        (". .", 2000),
        (",", 1000),
        ("right", 6000),
        ("left left", 0),
    ] {
        assert_eq!(rig.keys(keys).viewer().stage.position(), Ticks(position), "{keys}");
    }
    rig.keys(". enter 1500");
    assert_eq!(rig.game().stats().pieces, 1);
    assert_eq!(rig.keys(TOP_OUT).standing(), Some(Standing::Unranked));
}

#[test]
fn a_reply_reaches_only_the_screen_that_asked_for_it() {
    for has_a_save in [false, true] {
        let mut rig = Rig::new("");
        rig.keys(if has_a_save { "enter space" } else { "" });
        let mut rig = rig.relaunch("width=6");
        rig.keys("enter p").packet("@menu! @replays!");
        assert!(matches!(rig.app.screen(), Some(Screen::Replays(_))));
        assert_eq!(rig.app.cx.notice(), None);
    }
}

#[test]
fn a_replay_that_was_asked_for_does_not_open_once_its_list_is_closed() {
    let mut rig = Rig::new("");
    rig.keys("enter space p @menu! @replays!").packet("enter esc @scores!");
    assert!(matches!(rig.app.screen(), Some(Screen::Scores(_))));
}

#[test]
fn each_mode_keeps_its_own_lines() {
    let mut rig = Rig::new("mode=sprint");
    assert_eq!(rig.keys("@options! @lines right right right").config(), "sprint-lines = 20\n");
    let mut rig = rig.relaunch("mode=dig");
    assert_eq!(rig.keys("enter").play().recording().setup().category().title(), "dig");
    assert_eq!(
        rig.relaunch("mode=sprint").keys("enter").play().recording().setup().category().title(),
        "sprint, lines 20"
    );
}
