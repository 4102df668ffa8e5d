use proptest::prelude::*;

use super::*;
use crate::board::Color;
use crate::game::{Action, Mode, Randomizer, Side, Ticks};
use crate::notation::piece_file;
use crate::testing::{layer, mangled, seeded, settings as setup, try_layer};

const CONFIG: &str = include_str!("../../tests/formats/config-1.toml");
const PIECES: &str = include_str!("../../tests/formats/pieces-1.toml");

fn from_config(text: &str, flags: &str) -> anyhow::Result<Settings> {
    Ok(resolve(&[&config::read("c.toml", text, &mut Vec::new())?, &layer(flags)])?)
}

fn refusal(flags: &str) -> String {
    try_layer(flags).and_then(|layer| resolve(&[&layer])).unwrap_err().to_string()
}

fn set(key: &str, value: &str) -> Edit {
    Edit::set(Setting::named(key).unwrap().read(value).unwrap(), Mode::Sprint)
}

#[test]
fn every_default_and_every_step_reads_back_as_itself() {
    for setting in Setting::all() {
        let written = (setting.row().describe)().steps;
        assert_eq!(Vec::from_iter(setting.steps().iter().map(Value::to_string)), written);
        let default = Settings::default().value(setting);
        assert_eq!(setting.read(&default.to_string()), Some(default));
    }
}

#[test]
fn a_set_up_holds_every_setting_but_the_personal_ones() {
    for setting in Setting::all() {
        let is_held = Setup::default().value(setting).is_some();
        assert_eq!(is_held, setting.scope() != Scope::Personal, "{setting:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_players_handling_can_hold_nothing_else() {
    let handling = PlayerHandling::read(&setup("das=80 width=6").handling().to_pairs()).unwrap();
    let rules = setup("width=7").with_handling(&handling).rules;
    assert_eq!((rules.das, rules.width), (Ticks(80), 7));
    for (key, text) in [("engine", "sh"), ("width", "6"), ("das", "soon")] {
        assert!(PlayerHandling::read(&[(key.into(), text.into())]).is_none(), "{key}");
    }
}

#[test]
#[cfg(unix)]
fn restricted_access_holds_for_the_flags_the_config_and_every_later_change() {
    let access =
        Access::Restricted(|value| if *value == Value::Next(2) { Err("no") } else { Ok(()) });
    let open = |config, flags| Layers::new(layer(config), layer(flags), access);
    assert!(open("next=2", "").is_err() && open("", "next=2").is_err());
    let layers = open("", "next=3").unwrap();
    assert!(layers.with([Value::Next(2)]).is_err() && layers.edited(&set("next", "2")).is_err());
    assert!(layers.with([Value::Next(1)]).is_ok());
}

#[test]
#[cfg(unix)]
fn a_mode_with_a_preset_is_standard_and_any_other_rule_is_not() {
    let is_standard = |flags, has_releases| {
        Category::is_standard(&setup(flags).next_category(20_261_225, has_releases).key)
    };
    for flags in
        ["", "rules=classic", "rules=arcade", "daily=true", "mode=versus opponent=5", "mode=combo"]
    {
        assert!(is_standard(flags, true) && is_standard(flags, false), "{flags}");
    }
    for flags in ["width=5", "rules=classic next=2", "seed=1", "daily=true rules=classic"] {
        assert!(!is_standard(flags, true), "{flags}");
    }
}

#[test]
fn spellings_of_one_speed_share_a_table_and_other_rules_do_not() {
    for gravity in ["2", "2.0", "500ms", "0,5s", "500MS"] {
        assert_eq!(setup(&format!("gravity={gravity}")).category().title(), "marathon, gravity 2");
    }
    let name = |flags| setup(flags).category().title();
    assert_eq!(name("mode=sprint lines=40 das=80 theme=retro seed=4"), "sprint");
    assert_eq!(name("rules=classic level=9 width=4"), "marathon, classic, width 4, level 9");
    assert_eq!(
        name("mode=versus hold=false pieces=tromino"),
        "versus, opponent casual, tromino, no hold"
    );
}

#[test]
fn a_table_has_a_key_that_owes_nothing_to_its_title() {
    for (flags, key) in [
        ("", "mode=marathon"),
        ("mode=sprint lines=40 clear-delay=0 das=80", "mode=sprint"),
        ("mode=dig lines=20 gravity=500ms width=4", "gravity=2 lines=20 mode=dig width=4"),
        ("mode=versus pieces=tromino", "mode=versus opponent=casual pieces=tromino"),
        (
            "rules=arcade",
            "entry-delay=500ms gravity=instant hold=false lock=step mode=marathon next=1 randomizer=history rotation=ars",
        ),
    ] {
        assert_eq!(setup(flags).category().key, key);
    }
    assert_eq!(setup("seed=7").dealt(0, 0).category().title(), "marathon, seed 7");
    let custom = key_of_old_title("marathon, pieces Ud 0123abcd, randomizer weighted");
    assert_eq!(custom, "mode=marathon pieces=pieces Ud 0123abcd randomizer=weighted");
}

#[test]
fn a_comma_that_may_mark_thousands_is_refused_as_ambiguous() {
    for flags in ["lock-delay=1,000", "gravity=1,500ms", "lines=1,000"] {
        assert!(refusal(flags).contains("is ambiguous"), "{flags}");
    }
    assert_eq!(
        ["0,125", "1,5"].map(|speed| setup(&format!("gravity={speed}"))
            .value(Setting::Gravity)
            .unwrap()
            .to_string()),
        ["0.125", "1.5"]
    );
}

#[test]
fn only_asking_for_the_daily_pieces_overrides_a_seed() {
    assert_eq!(
        ["daily=false", "daily=true"]
            .map(|flags| from_config("seed = 5", flags).unwrap().setup.seed),
        [Some(5), None]
    );
}

#[test]
fn lines_in_a_config_stay_with_the_mode_beside_them() {
    let text = "mode = 'sprint'\nlines = 20\n";
    let lines = |text, flags| from_config(text, flags).unwrap().setup.rules.lines;
    assert_eq!(
        [lines(text, ""), lines(text, "mode=dig"), lines("lines = 20", "mode=dig")],
        [Some(20), None, Some(20)]
    );
    assert_eq!(
        edited_config("c", text, &set("mode", "dig")).unwrap(),
        "mode = \"dig\"\nsprint-lines = 20\n"
    );
}

#[test]
fn values_are_read_as_the_screen_shows_them() {
    for time in ["1:30", "1m30s", "90s", "1.5m", "90000"] {
        assert_eq!(setup(&format!("time={time}")).rules.time, Ticks::seconds(90), "{time}");
    }
    assert_eq!(setup("opponent=Master").opponent, setup("opponent=5").opponent);
}

#[test]
fn a_wrong_flag_is_named_with_what_is_allowed() {
    assert_eq!(refusal("width=3"), "--width: \"3\" is not allowed; use 4 to 64");
    assert_eq!(
        refusal("queue=TQ"),
        "--queue: 'Q' is not a piece; use IOTSZJL, or a pattern such as *p4"
    );
    for (flags, words) in [
        ("gravity=-1", "rows a second"),
        ("gravity=0ms", "--gravity"),
        ("board=###", "3 cells wide, but the width is 10"),
        ("pieces=pentomino width=4", "too big for a grid of 4 by 20"),
        ("level=0", "only the nes curve"),
        ("rules=arcade lock=fall", "locks before it can move"),
    ] {
        assert!(refusal(flags).contains(words), "{}", refusal(flags));
    }
}

#[test]
fn a_preset_expands_in_its_own_layer_whose_keys_win() {
    let values = |config, flags| {
        [Setting::Next, Setting::Rotation]
            .map(|key| from_config(config, flags).unwrap().value(key).to_string())
    };
    assert_eq!(values("next = 3\nrules = 'classic'", ""), ["3", "nes"]);
    assert_eq!(values("next = 3", "rules=classic"), ["1", "nes"]);
    assert_eq!(values("rules = 'classic'", "rules=modern next=2"), ["2", "srs"]);
}

#[test]
fn the_first_config_format_opens_whole() {
    let settings = from_config(CONFIG, "").unwrap();
    assert_eq!(
        [Setting::Width, Setting::Gravity, Setting::Theme, Setting::Ghost]
            .map(|key| settings.value(key).to_string()),
        ["12", "2", "pastel", "false"]
    );
    let command = |name| settings.preferences.bindings.command(Key::named(name).unwrap());
    assert_eq!(command("Ж"), Some(Command::Play(Action::Hold)));
    assert_eq!(command("h"), Some(Command::Play(Action::Shift(Side::Left))));
    assert_eq!(command("space"), None);
    assert_eq!(
        settings.preferences.look.colors,
        [('T', Color::Rgb(255, 0, 170)), ('I', Color::Pink)]
    );
}

#[test]
fn a_config_works_as_people_type_it() {
    let settings = from_config("WIDTH = \"12\"\r\nLock_Delay = 250\r\ngravity = \"1,5\"\r\nrotation = 'SRS_Plus'\r\nno-hold = true", "").unwrap();
    assert_eq!(
        (settings.setup.rules.width, settings.setup.rules.lock_delay, settings.setup.rules.hold),
        (12, Ticks(250), false)
    );
    assert_eq!(
        [Setting::Gravity, Setting::Rotation].map(|key| settings.value(key).to_string()),
        ["1.5", "srs-plus"]
    );
}

#[test]
fn an_unknown_key_warns_and_a_wrong_one_names_its_line() {
    let mut warnings = Vec::new();
    config::read("c.toml", "\nwidht = 5\n[bindings]\ntheme = 'retro'", &mut warnings).unwrap();
    assert_eq!(warnings[0], "c.toml: line 2: \"widht\" is not a setting; did you mean width?");
    assert!(warnings[1].ends_with("move it above [bindings]"));
    let error = |text| from_config(text, "").unwrap_err().to_string();
    assert!(error("\n\nwidth = ").starts_with("c.toml: line 3:"));
    assert!(error("\nheight = 400").starts_with("c.toml: line 2: height:"));
    assert_eq!(
        error("[bindings]\nleft = 'a'\nhold = 'A'"),
        "c.toml: line 3: hold: a is bound to left too"
    );
}

#[test]
fn an_edit_keeps_comments_spelling_and_line_ends() {
    let text = "# mine\r\nLock_Delay = 250 # quick\r\n\r\n[bindings]\r\nhold = 'v'\r\n";
    assert_eq!(
        edited_config("c", text, &set("lock-delay", "1s")).unwrap(),
        text.replace("250", "\"1s\"")
    );
    assert_eq!(edited_config("c", "# mine\n", &set("width", "8")).unwrap(), "# mine\nwidth = 8\n");
    let reset = edited_config("c", text, &Edit::reset(Setting::LockDelay, Mode::Sprint)).unwrap();
    assert!(!reset.contains("250") && reset.contains("# mine") && reset.contains("# quick"));
}

#[test]
fn an_edit_overrides_the_flags_but_never_leaves_a_config_that_needs_them() {
    let layers =
        Layers::new(Layer::default(), layer("rules=classic width=8"), Access::Full).unwrap();
    assert_eq!(layers.edited(&set("width", "9")).unwrap().settings.setup.rules.width, 9);
    assert_eq!(layers.edited(&set("next", "4")).unwrap().settings.setup.rules.next, 4);
    assert!(layers.edited(&set("level", "0")).is_err());
}

#[test]
fn each_of_two_players_can_have_other_keys_but_not_the_same() {
    let config = "[player1]\nhold = 'up'\n[player2]\nleft = ['j', 'num4']\n[bindings]\nhold = 'j'";
    let TwoPlayers { keys: both } = from_config(config, "").unwrap().preferences.two_players;
    let owners = |name| both.each_ref().map(|keys| keys.owner(Key::named(name).unwrap()));
    assert_eq!(owners("up"), [Some(Command::Play(Action::Hold)), None]);
    assert_eq!(owners("j"), [None, Some(Command::Play(Action::Shift(Side::Left)))]);
    assert_eq!([owners("c"), owners("left")], [[None; 2]; 2]);
    let error = from_config("[player1]\nhold = 'v'\n[player2]\ncw = 'v'", "").unwrap_err();
    assert_eq!(error.to_string(), "c.toml: line 4: cw: v is bound to hold too");
}

#[test]
fn no_layout_binds_a_key_twice_or_leaves_a_command_out() {
    for bindings in [KeyPreset::Arrows, KeyPreset::Vim, KeyPreset::Wasd].map(Bindings::of) {
        for command in Command::all() {
            let name = command.name();
            assert!(bindings.keys(command).next().is_some(), "{name}");
            assert!(
                bindings.keys(command).all(|key| bindings.owner(key) == Some(command)),
                "{name}"
            );
        }
    }
}

#[test]
fn the_pentominoes_are_the_eighteen_one_sided_ones() {
    use crate::board::{Facing, Piece, Rotation, Shapes};
    let set = piece_file::built_in("pentomino").unwrap();
    let shapes = Shapes::new(&set, Rotation::Srs);
    let least = |kind| {
        Facing::ALL
            .map(|facing| shapes.of(Piece { kind, facing, x: 0, y: 0 }).rows())
            .into_iter()
            .min()
    };
    assert_eq!(set.names(), "FfILlNnPpTUVWXYyZz");
    assert_eq!(set.kinds().map(least).collect::<std::collections::BTreeSet<_>>().len(), 18);
    assert!(set.kinds().all(|kind| shapes.at_spawn(kind).cells().len() == 5));
}

#[test]
fn a_piece_file_gives_the_same_set_however_it_is_saved() {
    let set = piece_file::read("p", PIECES).unwrap();
    assert_eq!((set.names().as_str(), set.definitions()[0].weight), ("Ud", Some(1_500_000)));
    let untidy = PIECES
        .replace("x.x\nxxx", "  X0#  \n\t1xX")
        .replace("orange", "Orange")
        .replace('\n', "\r\n");
    assert_eq!(piece_file::read("p", &untidy).unwrap(), set);
    assert_eq!(piece_file::read("p", &piece_file::write(&set)).unwrap(), set);
}

#[test]
fn weights_deal_the_pieces_unless_a_randomizer_is_named() {
    let randomizer = |flags| {
        let mut layer = layer(flags);
        let mut pieces = Setting::Pieces.read("p.toml").unwrap();
        pieces.load("p.toml".into(), PIECES.into()).unwrap();
        layer.set(pieces, Origin::Flag);
        resolve(&[&layer]).unwrap().setup.rules.randomizer
    };
    assert_eq!(randomizer("pieces=p"), Randomizer::Weighted);
    assert_eq!(randomizer("pieces=p randomizer=bag"), Randomizer::Bag);
}

#[test]
fn a_wrong_piece_is_named_with_its_file_and_cause() {
    let many: String =
        ('À'..).take(65).map(|name| format!("[[piece]]\nname='{name}'\nshape='x'\n")).collect();
    for (text, words) in [
        (PIECES.replace("\"xx\"", "\"..\""), "line 13: piece d: the shape is empty"),
        (PIECES.replace("\"d\"", "\"U\""), "piece U: this name is repeated"),
        (PIECES.replace("1.5", "-1"), "line 4: piece U: the weight \"-1\" is negative"),
        (PIECES.replace("1.5", "0") + "weight = 0", "all weights are zero"),
        (PIECES.replace("orange", "mauve"), "piece U: unknown colour \"mauve\""),
        (PIECES.replace("\"xx\"", "\"xxxxxxxxx\""), "piece d: the shape is 9 by 1"),
        (many, "too many pieces"),
    ] {
        let error = piece_file::read("p.toml", &text).unwrap_err().to_string();
        assert!(error.starts_with("p.toml: line") && error.contains(words), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_stored_title_leads_to_the_key_of_its_rules(rules in crate::testing::any_rules()) {
        let category = setup(&rules).category();
        prop_assert_eq!(key_of_old_title(&category.title()), category.key);
    }

    #[test]
    fn a_mangled_config_is_refused_by_line_or_can_be_edited(text in mangled(CONFIG)) {
        match from_config(&text, "") {
            Err(error) => prop_assert!(error.to_string().starts_with("c.toml: line "), "{error}"),
            Ok(_) => {
                let edited = edited_config("c.toml", &text, &set("width", "7")).unwrap();
                prop_assert_eq!(from_config(&edited, "").unwrap().setup.rules.width, 7);
            }
        }
    }

    #[test]
    fn a_mangled_piece_file_is_refused_or_can_be_written_back(text in mangled(PIECES)) {
        match piece_file::read("p.toml", &text) {
            Err(error) => prop_assert!(error.to_string().starts_with("p.toml: "), "{error}"),
            Ok(set) => prop_assert_eq!(piece_file::read("p", &piece_file::write(&set)).unwrap(), set),
        }
    }
}
