use super::*;
use crate::settings::Setting;

fn table(rig: &mut Rig, keys: &str) -> String {
    rig.keys(keys).play().recording().setup().category().title()
}

#[test]
fn every_card_can_be_reached_and_gives_its_own_game() {
    let mut rig = Rig::new("");
    let cards = Card::on_the_title(Card::all()[0]);
    for &card in cards.iter().chain(&cards[..1]) {
        assert_eq!(Card::of(rig.app.cx.setup()), card);
        rig.keys("right");
    }
    let after = |steps| table(&mut Rig::new(""), &format!("{} +enter", "left ".repeat(steps)));
    assert_eq!([after(2), after(1)], ["marathon, classic", "marathon, daily 2026-12-25"]);
}

#[test]
fn the_title_remembers_its_choice_unless_flags_or_the_config_say_otherwise() {
    let mut rig = Rig::new("");
    rig.keys("right @width right @gravity right");
    rig = rig.relaunch("");
    assert_eq!(table(&mut rig, "enter"), "sprint, width 11, gravity 1.5");
    rig = rig.relaunch("height=10");
    assert_eq!(table(&mut rig, "enter"), "marathon, height 10");
    std::fs::write(rig.home().join("config.toml"), "mode = 'dig'\nwidth = 8").unwrap();
    assert_eq!(table(&mut rig.relaunch(""), "enter"), "dig, width 8, gravity 1.5");
}

#[test]
fn each_card_shows_the_best_of_its_own_table() {
    let mut rig = Rig::new("");
    rig.keys("enter space p @end! esc right");
    let Some(Screen::Menu(menu)) = rig.app.screen() else { panic!("the title is not in view") };
    assert!((0..menu.cards.len()).all(|place| menu.best(place).is_some() == (place == 0)));
}

#[test]
fn classic_is_one_game_from_the_flag_and_from_the_options() {
    let launch = |flags| {
        let rig = Rig::new("");
        std::fs::write(rig.home().join("config.toml"), "das = 50\narr = 0").unwrap();
        rig.relaunch(flags)
    };
    let ways = [("rules=classic", ""), ("", "@options! @rules right esc home")];
    for (flags, keys) in ways {
        let mut rig = launch(flags);
        assert_eq!(table(rig.keys(keys), "+enter shift+left +left 200"), "marathon, classic");
        assert_eq!(rig.game().ghost().map(|piece| (2..=4).contains(&piece.x)), Some(true));
    }
}

#[test]
fn without_releases_classic_keeps_the_wall_keys_and_is_ranked_apart() {
    let mut rig = Rig::new("rules=classic");
    assert_eq!(table(&mut rig, "enter shift+left"), "marathon, classic, handling modern");
    assert_eq!(rig.column(), 0);
}

#[test]
fn to_the_right_gravity_is_always_faster() {
    for flags in ["gravity=off", "gravity=off level=9", "gravity=off rules=classic lock=move"] {
        let (mut rig, mut speeds) = (Rig::new(flags), Vec::new());
        for _ in 0..25 {
            let rules = &rig.keys("@gravity right").app.cx.setup().rules;
            speeds.push(rules.speed_at(rules.level).per_second());
        }
        assert!(speeds.is_sorted() && speeds[24].is_infinite(), "{speeds:?}");
    }
}

#[test]
fn a_value_is_typed_but_never_one_that_could_name_a_file() {
    let value = |keys, key| {
        let setting = Setting::named(key).unwrap();
        Rig::new("").keys("@options!").keys(keys).app.cx.settings().value(setting).to_string()
    };
    assert_eq!(value("@width '33 enter", "width"), "33");
    assert_eq!(value("@width '333 enter backspace enter", "width"), "33");
    assert_eq!(value("@width '33 esc", "width"), "10");
    assert_eq!(value("@name! 'Zoë enter", "name"), "Zoë");
    assert_eq!(value("@pieces '1.toml", "pieces"), "tetromino");
    assert!(Row::all().into_iter().all(|row| row.page() != "Engines"));
}

#[test]
fn the_countdown_is_as_long_as_its_setting() {
    let count = |length, keys| {
        let mut rig = Rig::new(&format!("mode=sprint countdown={length}"));
        rig.keys(keys);
        rig.play().stage.countdown_number(rig.app.cx.now())
    };
    let counts = [count("0", "enter"), count("5s", "enter"), count("5s", "enter 4999")];
    assert_eq!(counts, [None, Some(5), Some(1)]);
}

#[test]
fn a_rematch_keeps_the_tally() {
    let loss = format!("enter 1500 {} 2000", "space ".repeat(14));
    let tally = Rig::new("mode=versus seed=1").keys(&loss).keys(&loss).play().tally();
    assert_eq!((tally.won, tally.lost), (0, 2));
}

#[test]
fn the_narrow_well_of_combos_stays_with_that_mode() {
    let mut rig = Rig::new("mode=combo");
    rig.keys("@options! @width right esc");
    assert_eq!(table(&mut rig, "home right enter"), "marathon");
    let two_players = table(&mut Rig::new("mode=combo"), "@multiplayer! end enter");
    assert!(!two_players.contains("width"), "{two_players}");
}

#[test]
fn two_players_steer_with_the_keys_of_the_config() {
    let rig = Rig::new("");
    std::fs::write(rig.home().join("config.toml"), "[player2]\nhard-drop = 'm'").unwrap();
    let mut rig = rig.relaunch("mode=versus players=2");
    let games = &rig.keys("enter 1500 space m m enter").play().recording().games;
    assert_eq!(Vec::from_iter(games.games().map(|game| game.stats().pieces)), [1, 2]);
}

fn selection(rig: &Rig) -> (Item, Card) {
    let Some(Screen::Menu(menu)) = rig.app.screen() else { panic!("the title is not in view") };
    (menu.selected, Card::of(rig.app.cx.setup()))
}

#[test]
fn the_arrows_and_tab_go_where_the_eye_expects() {
    let cards = Card::on_the_title(Card::all()[0]);
    let beneath = cards[cards_in_a_row(cards.len())];
    for (keys, item, card) in [
        ("down", Item::NewGame, beneath),
        ("down up", Item::NewGame, cards[0]),
        ("down down", Item::Setting(Setting::Width), beneath),
        ("up", Item::Setting(Setting::Gravity), cards[0]),
        ("right tab tab", Item::Setting(Setting::Lines), cards[1]),
        ("tab tab tab down right", Item::Bot, cards[0]),
        ("shift+tab", Item::Options, cards[0]),
        ("shift+tab up", Item::NewGame, cards[0]),
    ] {
        assert_eq!(selection(Rig::new("").keys(keys)), (item, card), "{keys}");
    }
}

#[test]
fn a_mode_for_training_has_a_card_only_when_it_was_asked_for() {
    let has_combo = |flags| {
        let rig = Rig::new(flags);
        let Some(Screen::Menu(menu)) = rig.app.screen() else { panic!("the title is not in view") };
        menu.cards.iter().any(|card| card.name() == "combo")
    };
    assert_eq!(["", "mode=combo"].map(has_combo), [false, true]);
}

#[test]
fn a_modes_own_setting_is_on_the_title_and_stays_with_that_mode() {
    assert_eq!(
        table(&mut Rig::new("mode=versus"), "@opponent right enter"),
        "versus, opponent steady"
    );
    let mut rig = Rig::new("mode=sprint");
    assert_eq!(table(&mut rig, "@lines left enter"), "sprint, lines 20");
    assert_eq!(table(&mut rig, "p @menu! left enter"), "marathon");
}

#[test]
fn the_handling_is_played_on_while_it_is_tuned() {
    let column = |rig: &Rig| match rig.app.screen() {
        Some(Screen::Options(Options { tryout: Some(stage), .. })) => {
            stage.game().piece().unwrap().x
        }
        _ => panic!("the handling is not being tried"),
    };
    let mut rig = Rig::new("");
    let start = column(rig.keys("+down -down @options! @das t"));
    assert_eq!(column(rig.keys("+left 160 -left")), start - 1);
    rig.app.key(Key::named("-").unwrap(), Stroke::Tap);
    assert_eq!(column(rig.keys("+left 160 -left")), start - 2);
    assert_eq!(rig.app.cx.setup().rules.das, Ticks(150));
}

#[test]
fn no_page_of_the_options_has_only_one_row() {
    assert!(Row::all().into_iter().all(|row| row.page_rows().len() > 1));
}

#[test]
fn lines_step_from_the_number_that_is_shown() {
    for (flags, keys, game) in [
        ("mode=sprint", "right", "sprint, lines 100"),
        ("mode=sprint", "left left left left right", "sprint, lines 10"),
        ("mode=sprint lines=20", "right right", "sprint, lines 100"),
        ("mode=dig", "right", "dig, lines 20"),
        ("mode=marathon", "right right left left", "marathon"),
    ] {
        assert_eq!(table(&mut Rig::new(flags), &format!("@lines {keys} enter")), game, "{keys}");
    }
}
