use insta::assert_snapshot;
use ratatui::style::{Color, Modifier};

use super::*;
use crate::app::rig::Rig;
use crate::arena::SeatId;
use crate::game::{Action, Input};
use crate::input::{Button, Gesture, Mouse};
use crate::replay::{Header, Recording};
use crate::settings::{Charset, Depth};

const STANDARD: Abilities = Abilities { depth: Depth::Ansi256, charset: Charset::Unicode };
const OPENING: &str = "enter shift+left space c shift+right space up space 1000";
const LOSS: &str =
    "enter space space 900 space space space space space space space space space space space 1000";

fn buffer(rig: &Rig, width: u16, height: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    draw(&rig.app, STANDARD, &mut buffer);
    buffer
}

pub(super) fn screen(rig: &Rig, width: u16, height: u16) -> String {
    text(&buffer(rig, width, height))
}

/// A buffer as text, with each part of a block as a full one.
fn text(buffer: &Buffer) -> String {
    let width = buffer.area.width;
    let symbol = |cell: &ratatui::buffer::Cell| match cell.symbol() {
        " " | "▕" | "▐" | "▂" | "▟" if cell.bg != Color::Reset && cell.fg != Color::Indexed(16) => {
            "█".into()
        }
        " " if cell.modifier.contains(Modifier::REVERSED) && cell.fg != Color::Reset => "█".into(),
        symbol => symbol.to_owned(),
    };
    let row =
        |cells: &[_]| cells.iter().map(symbol).collect::<String>().trim_end().to_owned() + "\n";
    buffer.content.chunks(usize::from(width.max(1))).map(row).collect()
}

fn shown(flags: &str, keys: &str) -> String {
    screen(Rig::new(&format!("seed=1 {flags}")).keys(keys), 80, 23)
}

#[test]
fn each_screen_in_the_window_of_tmux() {
    assert_snapshot!("ready", shown("", ""));
    assert_snapshot!("playing", shown("", OPENING));
    assert_snapshot!("paused", shown("", &format!("{OPENING} p")));
    assert_snapshot!("result", shown("", LOSS));
    assert_snapshot!("viewer", shown("", &format!("{LOSS} v 500")));
    assert_snapshot!("scores", shown("", &format!("{LOSS} {LOSS} esc @scores!")));
    assert_snapshot!("options", shown("", "@options! @theme"));
    assert_snapshot!("help", shown("keys=vim", "?"));
    assert_snapshot!("versus", shown("mode=versus opponent=5", "enter 1500 space 9000"));
}

#[test]
fn other_windows_and_terminals() {
    assert_snapshot!("small", screen(Rig::new("seed=1").keys(OPENING), 50, 16));
    assert_snapshot!(
        "half_blocks",
        screen(Rig::new("seed=1 width=30 height=40").keys(OPENING), 80, 24)
    );
    assert_snapshot!("ascii", shown("color=never charset=ascii", OPENING));
}

/// A battle of so many seats, in which each has dropped a piece, and the second is away.
fn battle(seats: usize, chosen: Option<SeatId>, width: u16, height: u16) -> String {
    let rig = Rig::new("mode=versus seed=1");
    let setup = rig.app.cx.setup();
    let seat = |place| crate::replay::Player::new(&format!("Seat{place}"), setup.clone());
    let mut recording =
        Recording::new(Header { seats: (1..=seats).map(seat).collect(), own: SeatId::FIRST });
    recording
        .games
        .ids()
        .for_each(|seat| recording.games.input(seat, Input::Tap(Action::HardDrop)));
    let mut scene = scene::Scene::new(&recording, chosen);
    scene.seats[1].caption = "away".into();
    drawn(&rig, width, height, |canvas, area| _ = scene.draw(canvas, area))
}

fn drawn(rig: &Rig, width: u16, height: u16, draw: impl FnOnce(&mut Canvas, Rect)) -> String {
    let area = Rect::new(0, 0, width, height);
    let mut buffer = Buffer::empty(area);
    draw(&mut Canvas::new(&mut buffer, &rig.app.cx, STANDARD), area);
    text(&buffer)
}

#[test]
fn every_seat_of_a_match_is_in_view_with_its_name_and_caption() {
    assert_snapshot!("eight_seats", battle(8, Some(SeatId(2)), 80, 24));
    for (seats, chosen) in (2..=8).flat_map(|seats| [(seats, None), (seats, Some(SeatId::FIRST))]) {
        for (width, height) in [(80, 23), (80, 24), (120, 36), (160, 48), (300, 90)] {
            let screen = battle(seats, chosen, width, height);
            assert!((1..=seats).all(|place| screen.contains(&format!("Seat{place}"))), "{screen}");
            assert!(screen.contains("away"), "{screen}");
        }
        for (width, height) in
            [0, 3, 13, 22, 37].into_iter().flat_map(|x| [(x, 0), (x, 11), (x, 24)])
        {
            let screen = battle(seats, chosen, width, height);
            assert!(
                width < 22
                    || height == 0
                    || screen.contains("Seat1")
                    || screen.contains("too small"),
                "{screen}"
            );
        }
    }
}

#[test]
fn cascade_shows_which_blocks_belong_together() {
    let screen = shown("clear=cascade queue=OO width=6", "enter shift+left space space");
    assert!(screen.contains("┌─┐ ┌─┐") && screen.contains("└─┘ └─┘"), "{screen}");
}

#[test]
fn feats_are_called_out_for_a_moment() {
    let spin = ("queue=T width=6 board=##..../#...##/##.###", "enter x shift+down x space");
    assert!(shown(spin.0, spin.1).contains("T-spin double"));
    assert!(!shown(spin.0, &format!("{} 2000", spin.1)).contains("T-spin"));
    assert!(
        shown("queue=I width=4 clear=loose board=#.../.###/##.#", "enter space 200")
            .contains("Chain ×2")
    );
}

#[test]
fn a_clear_flashes_and_then_its_bodies_fall_unless_effects_are_off() {
    let flags = "queue=I width=4 clear=loose board=#.../..../..../..../.#.#";
    let flashes = |flags: &str| {
        let buffer = buffer(Rig::new(flags).keys("enter space"), 80, 23);
        let reversed = buffer.content.iter().filter(|cell| cell.modifier == Modifier::REVERSED);
        reversed.filter(|cell| cell.fg == Color::Reset).count()
    };
    assert_eq!([flashes(flags), flashes(&format!("{flags} effects=false"))], [8, 0]);
    let row = |wait| {
        shown(flags, &format!("enter space {wait}")).lines().position(|row| row.contains("│██"))
    };
    assert!(row(70) < row(110) && row(110) < row(190));
}

#[test]
fn a_big_moment_hides_no_block_and_gives_way_without_effects() {
    let flags = "queue=I board=#########./#########./#########./#########./#########.";
    let keys = "enter x shift+right space 200";
    let [loud, quiet] = ["", "effects=false"]
        .map(|more| buffer(Rig::new(&format!("seed=1 {flags} {more}")).keys(keys), 80, 24));
    let is_needed =
        |cell: &ratatui::buffer::Cell| cell.bg != Color::Reset || "[]".contains(cell.symbol());
    assert_ne!(loud, quiet);
    assert!(
        loud.content
            .iter()
            .zip(&quiet.content)
            .all(|(loud, quiet)| loud == quiet || !is_needed(quiet))
    );
    assert_snapshot!("tetris", text(&loud));
}

#[test]
fn each_mode_shows_its_own_figures() {
    for (flags, labels) in [
        ("mode=sprint", &["Lines left", "0:00.5", "Pieces/s", "Finesse"][..]),
        ("mode=ultra", &["Time left", "Score"]),
        ("mode=dig", &["Rows left"]),
        ("mode=versus", &["APM"]),
        ("rules=classic", &["Tetris rate", "Drought", "Burn", "Pieces"]),
    ] {
        let screen = shown(flags, "enter 2000");
        assert!(labels.iter().all(|label| screen.contains(label)), "{screen}");
        assert_eq!(screen.contains("Finesse"), flags == "mode=sprint");
    }
}

#[test]
fn a_pause_hides_the_board_and_the_queue_of_a_ranked_game_only() {
    let shows_blocks = |flags| {
        let cells = buffer(Rig::new(flags).keys("enter space p"), 80, 24).content;
        cells.iter().any(|cell| cell.symbol() == "▕")
    };
    assert_eq!(["", "mode=zen"].map(shows_blocks), [false, true]);
}

#[test]
fn nought_points_is_no_personal_best() {
    let is_praised = |key| shown("", &format!("enter {key} p @end!")).contains("personal best");
    assert_eq!(["left", "space"].map(is_praised), [false, true]);
}

#[test]
fn a_combo_of_nought_is_no_personal_best() {
    let screen = shown("mode=combo", "enter 2000 space p @end!");
    assert!(screen.contains("Rank 1 of 1") && !screen.contains("personal best"), "{screen}");
}

#[test]
fn every_result_offers_the_replay_and_the_review() {
    for (flags, keys) in [
        ("", LOSS),
        ("mode=zen", "enter space p @end!"),
        ("mode=versus", "enter 2000 space p @end!"),
    ] {
        let screen = screen(Rig::new(flags).keys(keys), 80, 24);
        assert!(screen.contains("v replay  g review"), "{screen}");
    }
}

#[test]
fn a_loss_with_no_line_cleared_gets_advice_and_no_measures() {
    let screen = shown("", LOSS);
    assert!(screen.contains("Fill a row"), "{screen}");
    for measure in ["Finesse", "Pieces a second", "personal best"] {
        assert!(!screen.contains(measure), "{screen}");
    }
}

#[test]
fn the_result_of_classic_has_its_own_figures() {
    let screen = shown("rules=classic", "enter left 3000 p @end!");
    assert!(screen.contains("Tetris rate") && screen.contains("Lines burned"), "{screen}");
    assert!(!screen.contains("T-spins") && !screen.contains("combo"), "{screen}");
}

#[test]
fn the_result_of_two_players_names_the_winner_and_calls_neither_you() {
    let keys = format!("enter 2000 {} 2000", "space ".repeat(15));
    let screen = screen(Rig::new("mode=versus players=2").keys(&keys), 60, 16);
    assert!(
        screen.contains("P2 wins") && screen.contains("0 - 1") && !screen.contains("You"),
        "{screen}"
    );
}

#[test]
fn the_logo_never_touches_the_top_row() {
    let rig = Rig::new("");
    for (width, height) in (23..70).flat_map(|height| [(80, height), (160, height)]) {
        assert!(screen(&rig, width, height).starts_with('\n'), "{width}×{height}");
    }
}

#[test]
fn two_players_see_both_their_keys_and_no_word_of_a_bot() {
    let countdown = shown("mode=versus players=2", "enter");
    assert!(countdown.contains("Outlast each other"), "{countdown}");
    assert!(shown("mode=versus players=2", "enter 20000").contains("a d | ← → move"));
    assert!(shown("mode=versus players=2", "enter ?").contains("space | enter"));
}

#[test]
fn help_lists_only_the_keys_that_work() {
    let lists = |flags, keys: &str, words| shown(flags, keys).contains(words);
    assert!(
        ["Hard drop", "Hold", "Flip"]
            .into_iter()
            .all(|words| lists("", "?", words) && !lists("rules=classic", "enter ?", words))
    );
    assert!(lists("", &format!("{LOSS} v ?"), "Seek") && !lists("", "@bot! ?", "Hold"));
}

#[test]
fn the_options_of_a_paused_game_say_that_rules_wait_for_the_next() {
    let says_so = |keys| shown("", keys).contains("From the next game on");
    assert_eq!(["enter p @options! down", "@options! down"].map(says_so), [true, false]);
}

#[test]
fn the_coach_shows_the_shortest_keys_after_a_fault() {
    let keys = "enter left 200 left 200 left 200 left space";
    assert!(shown("queue=O coach=true", keys).contains("Shortest:"));
    assert!(!shown("queue=O", keys).contains("Shortest:"));
}

#[test]
fn a_goal_is_on_screen_in_any_window_and_reaching_it_is_a_win() {
    for (width, height) in [(80, 23), (40, 23), (22, 23), (50, 16), (14, 12), (200, 60)] {
        let screen = screen(Rig::new("mode=sprint").keys("enter 1600"), width, height);
        assert!(["Lines left", "40"].iter().any(|words| screen.contains(words)), "{screen}");
    }
    assert!(
        shown("mode=sprint lines=1 width=4 queue=I", "enter 1500 space 1000").contains("You win!")
    );
}

#[test]
fn a_sprint_shows_its_splits_against_the_best() {
    let mut rig = Rig::new("mode=sprint lines=10 width=4");
    let games = r#"[{"table":"sprint, width 4, lines 10","ranked_by":"time","score":1,"lines":10,"level":2,
        "pieces":10,"time_ms":2500,"splits_ms":[2500],"date":"","replay":""}]"#;
    std::fs::write(rig.home().join("scores.json"), format!(r#"{{"version":1,"games":{games}}}"#))
        .unwrap();
    rig = rig.relaunch("mode=sprint lines=10 width=4 queue=IIIIIIIIII");
    assert!(
        screen(rig.keys("enter 2500").keys(&"space ".repeat(10)).keys("1000"), 80, 23)
            .contains("-1.50")
    );
}

#[test]
fn a_window_that_is_too_small_names_the_size_that_would_do() {
    let mut rig = Rig::new("width=64 height=100");
    assert!(screen(rig.keys("enter"), 80, 24).contains("66×52"));
    let fits_in = |width, height| fits(&rig.app, STANDARD, Size::new(width, height));
    assert_eq!([fits_in(66, 52), fits_in(65, 52), fits_in(66, 51)], [true, false, false]);
}

#[test]
fn a_huge_score_does_not_shift_the_walls() {
    let walls =
        |screen: String| screen.lines().map(|row| row.chars().position(|c| c == '╰')).next_back();
    let flags = format!("level=99 gravity=0 width=4 queue={}", "I".repeat(400));
    assert_eq!(
        walls(shown(&flags, &format!("enter {}", "space ".repeat(400)))),
        walls(shown(&flags, "enter"))
    );
}

#[test]
fn every_theme_keeps_to_what_the_terminal_can_show() {
    for theme in ["vivid", "flat", "pastel", "retro", "patterns", "terminal"] {
        let cells = |flags| {
            buffer(Rig::new(&format!("theme={theme} {flags}")).keys(OPENING), 80, 23).content
        };
        let inks = |flags| cells(flags).into_iter().flat_map(|cell| [cell.fg, cell.bg]);
        assert!(inks("color=never").all(|ink| ink == Color::Reset));
        assert!(inks("color=16").all(|ink| !matches!(ink, Color::Indexed(_) | Color::Rgb(..))));
        assert!(inks("color=256").all(|ink| !matches!(ink, Color::Rgb(..))));
        assert_eq!(
            inks("color=truecolor").any(|ink| matches!(ink, Color::Rgb(..))),
            theme != "terminal"
        );
        assert!(cells("charset=ascii clear=cascade").iter().all(|cell| cell.symbol().is_ascii()));
    }
}

#[test]
fn no_piece_is_grey_in_sixteen_colours() {
    for name in "FfILlNnPpTUVWXYyZz".chars() {
        let cells = buffer(
            Rig::new(&format!("pieces=pentomino color=16 queue={name}")).keys("enter"),
            80,
            23,
        )
        .content;
        assert!(
            cells
                .iter()
                .all(|cell| cell.fg != Color::Reset || !cell.modifier.contains(Modifier::REVERSED)),
            "{name}"
        );
    }
}

#[test]
fn each_training_screen_has_its_words_and_draws_in_any_window() {
    for (keys, words) in [
        ("@train!", "Review the last game"),
        ("@train! @puzzles!", "0 of 45 solved"),
        ("@train! @puzzles! enter", "Still possible"),
        ("@train! @puzzles! enter left space", "Missed"),
        ("@train! @puzzles! enter space", "Solved!"),
        ("@train! @openers! enter", "All outlines are shown"),
        ("@train! @firstsetup!", "Streak"),
        (&format!("{LOSS} esc @train! @progress!"), "Keys a piece, average 1.00"),
        (&format!("{LOSS} esc @train! @review!"), "Finesse fault"),
        (&format!("{LOSS} g enter"), "in outline"),
        (&format!("{LOSS} g enter v"), "Better line, 1 of"),
        #[cfg(unix)]
        ("@multiplayer!", "Open a room"),
        #[cfg(not(unix))]
        ("@multiplayer!", "Player 2"),
    ] {
        let mut rig = Rig::new("seed=1");
        assert!(screen(rig.keys(keys), 80, 23).contains(words), "{keys}");
        assert_draws_in_any_window(&rig);
    }
}

/// Sizes from none at all to a huge one.
fn windows() -> impl Iterator<Item = (u16, u16)> {
    const SIZES: [u16; 14] = [0, 1, 2, 3, 5, 9, 13, 16, 23, 24, 37, 50, 80, 200];
    let heights = |width| SIZES[..12].iter().map(move |&height| (width, height));
    SIZES.into_iter().flat_map(heights).chain([(110, 40), (500, 200)])
}

pub(super) fn assert_draws_in_any_window(rig: &Rig) {
    for (width, height) in windows() {
        let is_blank = screen(rig, width, height).trim().is_empty();
        assert!(width < 9 || height < 3 || !is_blank, "{width}×{height}");
    }
}

#[test]
fn no_size_breaks_any_screen() {
    let visits = [
        ("", "New game"),
        ("?", "Help"),
        ("@options! @theme", "Theme"),
        ("@options! @gravity '2", "Type a value"),
        ("@options! @clear", "A row clears"),
        ("@options! @rotation", "Rotation"),
        ("@options! @randomizer", "Randomizer"),
        ("@options! @scoring", "Tetris"),
        ("@options! @curve", "Curve"),
        ("enter 100", "Next"),
        ("@options! @key-quit!", "press a key"),
        ("enter 2000", "Next"),
        ("enter 2000 space p", "Resume"),
        ("enter 2000 space p @end!", "Pieces a second"),
        ("enter 2000 space p @end! v", "Replay"),
        ("enter 2000 space p @end! esc @scores!", "Scores"),
        ("enter 2000 space p @end! esc @replays!", "Date (UTC)"),
    ];
    for flags in [
        "",
        "rules=classic",
        "mode=versus pieces=pentomino width=5 height=5",
        "width=64 height=100 charset=ascii",
    ] {
        for (keys, words) in visits {
            let mut rig = Rig::new(flags);
            rig.keys(keys).app.cx.warn("A warning that is long enough to need more than one line");
            for (width, height) in windows() {
                let screen = screen(&rig, width, height);
                assert!(
                    width < 9 || height < 3 || !screen.trim().is_empty(),
                    "{flags} {keys} {width}×{height}"
                );
                // In a window of any real size, the screen is there or says what it needs.
                let is_shown = screen.contains(words);
                let is_refused = !fits(&rig.app, STANDARD, Size::new(width, height));
                assert!(
                    width < 80 || height < 23 || is_shown || is_refused,
                    "{flags} {keys}:\n{screen}"
                );
                assert!(
                    width < 37 || height < 9 || is_refused == screen.contains("too small"),
                    "{screen}"
                );
            }
        }
    }
}

/// Clicks on the first letter of these words.
fn click(rig: &mut Rig, words: &str) {
    let screen = screen(rig, 80, 24);
    let (row, line) =
        screen.lines().enumerate().find(|(_, line)| line.contains(words)).expect(words);
    let column = line[..line.find(words).unwrap()].chars().count() as u16;
    let mouse = Mouse { button: Button::Left, gesture: Gesture::Press, column, row: row as u16 };
    let target = target_at(&rig.app, STANDARD, Position::new(mouse.column, mouse.row));
    rig.app.mouse(mouse, target);
    rig.keys("1");
}

#[test]
fn a_click_chooses_a_card_changes_a_setting_and_opens_a_screen() {
    let mut rig = Rig::new("");
    for words in ["Sprint", "Width", "‹ 10", "Sprint"] {
        click(&mut rig, words);
    }
    assert_eq!(rig.play().recording().setup().category().title(), "sprint, width 9");
    rig.keys("p");
    for words in ["Menu", "Train", "Openers"] {
        click(&mut rig, words);
    }
    assert!(screen(&rig, 80, 24).contains("TKI"));
}

#[test]
fn help_explains_the_words_of_the_rules_in_play_and_needs_one_page_in_a_large_window() {
    let words = ["Hold  ", "T-spin", "Combo", "Back-to-back", "a tetris, 800"];
    assert!(words.iter().all(|word| shown("", "? down").contains(word)));
    assert!(!shown("rules=classic", "? down").contains("T-spin"));
    let large = screen(Rig::new("").keys("?"), 160, 48);
    assert!(large.contains("Hard drop") && large.contains("Back-to-back"), "{large}");
}

#[test]
fn control_codes_in_any_text_are_drawn_as_question_marks() {
    let draw = |canvas: &mut Canvas, mut area| canvas.line(&mut area, "a\x1b[2J\u{202e}b");
    assert_eq!(drawn(&Rig::new(""), 10, 1, draw), "a?[2J?b\n");
}

#[test]
fn the_list_of_openers_shows_the_stack_of_the_chosen_one() {
    let mut rig = Rig::new("");
    rig.keys("@train! @openers!");
    for opener in crate::training::lesson::Lesson::openers() {
        let blocks = opener.picture.unwrap().blocks().count();
        assert_eq!(screen(&rig, 80, 24).matches('█').count(), 2 * blocks, "{}", opener.name);
        rig.keys("down");
    }
}
