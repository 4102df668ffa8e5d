use proptest::prelude::*;

use super::*;
use crate::replay::{Recording, Report};
use crate::testing::{any_rules, any_script, play_on, played, seeded};

fn rows(recording: &Recording) -> String {
    Report::of(recording).board.join("/")
}

fn corner(flags: &str, script: &str) -> (i32, i32) {
    let piece = played(flags, script).game().piece().unwrap();
    (piece.x, piece.y)
}

fn locked(flags: &str, script: &str) -> u32 {
    played(flags, script).game().stats().pieces
}

fn outcome(flags: &str, script: &str) -> Outcome {
    played(flags, script).game().outcome()
}

#[test]
fn a_piece_spawns_in_the_middle_and_drops_one_row() {
    assert_eq!(corner("queue=T gravity=off", ""), (3, 19));
    assert_eq!(corner("queue=O width=7 height=9", ""), (2, 8));
    assert_eq!(corner("queue=T rules=classic", ""), (4, 18));
}

#[test]
fn gravity_in_every_spelling_carries_its_remainder() {
    for gravity in ["3", "0.05G", "333.33ms"] {
        let flags = format!("queue=T gravity={gravity}");
        assert_eq!([corner(&flags, "2990").1, corner(&flags, "3000").1], [11, 10], "{gravity}");
    }
    assert_eq!(corner("queue=T level=20", "").1, 0);
}

#[test]
fn a_held_direction_shifts_once_then_after_das_then_every_arr() {
    let columns =
        ["0", "166", "167", "199", "200"].map(|wait| corner("queue=T", &format!("+left {wait}")).0);
    assert_eq!(columns, [2, 2, 1, 1, 0]);
    assert_eq!(corner("queue=T arr=0", "+right 167").0, 7);
}

#[test]
fn a_slide_survives_a_turn_an_opposite_tap_and_a_new_piece() {
    assert_eq!(corner("queue=T width=30", "+left 100 cw 1000").0, 0);
    assert_eq!(corner("queue=T width=30", "+left 200 +right 50 -right 1000").0, 0);
    assert_eq!(corner("queue=TT arr=0", "+left 200 hard-drop 1").0, 0);
}

#[test]
fn holding_a_direction_does_not_change_the_fall() {
    assert_eq!(corner("queue=T", "+left 5000").1, corner("queue=T", "5000").1);
}

#[test]
fn soft_drop_is_a_row_a_tap_and_twenty_times_as_fast_when_held() {
    assert_eq!(corner("queue=T", "soft-drop").1, 18);
    assert_eq!(corner("queue=T", "+soft-drop 500").1, 8);
    assert_eq!(played("queue=T", "soft-drop sonic-drop").game().stats().score, 19);
}

#[test]
fn a_move_restarts_the_lock_delay_but_wiggling_cannot_go_on() {
    assert_eq!([locked("queue=T", "sonic-drop 499"), locked("queue=T", "sonic-drop 500")], [0, 1]);
    let wiggles = |pairs| format!("sonic-drop {}", "400 left 400 right ".repeat(pairs));
    assert_eq!([locked("queue=T", &wiggles(7)), locked("queue=T", &wiggles(8))], [0, 1]);
}

#[test]
fn step_and_fall_locks_give_no_time_for_a_move() {
    assert_eq!(locked("queue=T lock=step", "sonic-drop 400 left 100"), 1);
    assert_eq!(locked("queue=T lock=fall", "sonic-drop 999"), 0);
    assert_eq!(locked("queue=T lock=fall", "sonic-drop soft-drop"), 1);
}

#[test]
fn hold_works_once_for_each_piece() {
    let report = Report::of(&played("queue=TIO", "cw left hold hold hard-drop hold"));
    assert_eq!(
        (report.hold, report.piece.unwrap().cells),
        (Some('O'), vec![(3, 19), (4, 19), (5, 19), (4, 20)])
    );
    assert_eq!(played("hold=false", "hold").game().in_hold(), None);
}

#[test]
fn a_t_spin_double_needs_the_turn_to_come_last() {
    let flags = "queue=T width=6 height=8 board=##..../#...##/##.###";
    let spin = played(flags, "cw sonic-drop cw hard-drop");
    assert_eq!((rows(&spin).as_str(), spin.game().stats().score), ("##....", 1200 + 6));
    assert_eq!(played(flags, "cw hard-drop").game().stats().t_spins, 0);
}

#[test]
fn perfect_clears_add_to_a_combo() {
    let game = played("queue=II width=4 height=4", "hard-drop hard-drop");
    assert_eq!(game.game().stats().score, 2 * (6 + 100 + 800) + 50);
}

#[test]
fn each_step_of_a_chain_waits_and_scores_more() {
    let mut game = played("queue=I width=4 clear=loose board=#.../.###/##.#", "hard-drop");
    assert_eq!((game.game().stats().lines, game.game().piece()), (1, None));
    play_on(&mut game, "cw 200");
    assert_eq!((rows(&game).as_str(), game.game().stats().score), ("##.#", 32 + 100 + 200));
    play_on(&mut game, "200");
    assert_eq!(game.game().piece().unwrap().facing.index(), 1, "a turn waits for the next piece");
}

#[test]
fn strict_top_out_ends_the_game_one_piece_sooner() {
    let script = "hard-drop hard-drop";
    assert_eq!(
        outcome("queue=OO height=4 board=....#..... top-out=strict", script),
        Outcome::ToppedOut
    );
    assert_eq!(outcome("queue=OOI height=5 board=....#.....", script), Outcome::Unfinished);
}

#[test]
fn reaching_a_goal_is_a_win_and_stops_the_clock() {
    let sprint = played("mode=sprint lines=2 width=4 queue=II", "100 hard-drop 23 hard-drop 500");
    assert_eq!((sprint.game().outcome(), sprint.game().now()), (Outcome::Won, Ticks(123)));
    let ultra = played("mode=ultra time=3s", "5000");
    assert_eq!((ultra.game().outcome(), ultra.game().now()), (Outcome::Won, Ticks(3000)));
    assert_eq!(outcome("lines=1 width=4 queue=I", "hard-drop"), Outcome::Won);
}

#[test]
fn dig_fills_half_the_well_at_most_with_one_hole_in_each_row() {
    let rows = Report::of(&played("mode=dig lines=100 height=9", "")).board;
    assert_eq!(rows.len(), 4);
    assert!(rows.iter().all(|row| row.matches('.').count() == 1));
    assert_eq!(Report::of(&played("mode=dig lines=3", "")).board.len(), 3);
}

#[test]
fn zen_empties_the_board_instead_of_ending_and_never_speeds_up() {
    assert_eq!(outcome("mode=zen", &"hard-drop ".repeat(60)), Outcome::Unfinished);
    let flags = format!("mode=zen width=4 queue={}", "I".repeat(12));
    assert_eq!(played(&flags, &"hard-drop ".repeat(12)).game().level(), 1);
}

#[test]
fn a_direction_held_through_a_countdown_starts_charged() {
    assert_eq!(corner("mode=sprint queue=T", "+left 66").0, 0);
}

#[test]
fn garbage_is_cancelled_first_and_rises_after_a_lock_that_clears_nothing() {
    let mut game =
        played("mode=versus queue=OO width=4 board=#.../#..#/#..#", "garbage=3 500 hard-drop");
    assert_eq!(
        (game.game().incoming(), game.game().stats().sent, rows(&game).as_str()),
        (2, 0, "#...")
    );
    play_on(&mut game, "hard-drop");
    let rows = game.game().board().stack().rows();
    assert_eq!((game.game().incoming(), rows[0], rows[0].count_ones()), (0, rows[1], 3));
}

#[test]
fn an_attack_waits_half_a_second_and_rises_eight_rows_at_a_time_under_one_hole() {
    let mut game = played("mode=versus queue=III height=30", "garbage=10 499 hard-drop");
    assert_eq!(game.game().incoming(), 10);
    play_on(&mut game, "1 hard-drop");
    assert_eq!(game.game().incoming(), 2);
    play_on(&mut game, "hard-drop");
    let rows = &game.game().board().stack().rows()[..10];
    assert!(rows.iter().all(|&row| row == rows[0] && row.count_ones() == 9));
}

#[test]
fn solid_rows_end_a_game_in_which_nothing_falls() {
    let mut game = played("gravity=off solid-after=10s", "14000");
    assert_eq!((game.game().solid_rows(), game.game().rules().height), (2, 18));
    play_on(&mut game, "100000");
    assert_eq!(game.game().outcome(), Outcome::ToppedOut);
}

#[test]
fn a_finite_queue_plays_its_held_piece_last_and_then_fails() {
    let flags = "queue=TO finite-queue=true";
    assert_eq!(outcome(flags, "hold hard-drop hold"), Outcome::Unfinished);
    assert_eq!(outcome(flags, "hold hard-drop hard-drop"), Outcome::Failed);
    assert_eq!(outcome("queue=I finite-queue=true width=4 lines=1", "hard-drop"), Outcome::Won);
}

#[test]
fn a_lock_tells_what_was_placed_where_and_how() {
    let mut game = played(
        "queue=OT width=6 height=8 board=##..../#...##/##.###",
        "hold cw sonic-drop cw hard-drop",
    );
    let Event::Locked(locked) = game.take_events().remove(0).event else { panic!("no lock") };
    assert_eq!(
        (locked.piece.x, locked.piece.y, locked.spin, locked.after_hold),
        (1, 0, Some(crate::board::Spin::Full), true)
    );
}

#[test]
fn a_sprint_keeps_to_its_first_level() {
    let flags = format!("mode=sprint level=3 width=4 queue={}", "I".repeat(12));
    assert_eq!(played(&flags, &"hard-drop ".repeat(12)).game().level(), 3);
}

#[test]
fn a_piece_placed_with_too_many_keys_is_a_fault() {
    let faults = |script| played("queue=O", script).game().stats().faults;
    assert_eq!(faults("wall-left hard-drop"), 0);
    assert_eq!(faults("left 200 left 200 left 200 left hard-drop"), 1);
    assert_eq!(faults("left 500 left 30 left 30 left hard-drop"), 0);
}

#[test]
fn das_cut_pauses_a_held_slide_after_a_turn_or_a_new_piece() {
    let column = |script| corner("queue=TT width=30 das=6f arr=0 das-cut=3f", script).0;
    assert_eq!([column("+left 99"), column("+left 100")], [12, 0]);
    assert_eq!([column("+left 90 flip 49"), column("+left 90 flip 50")], [12, 0]);
    assert_eq!([column("+left 200 hard-drop 49"), column("+left 200 hard-drop 50")], [13, 0]);
}

#[test]
fn under_all_spins_a_piece_that_is_stuck_after_its_turn_scores_a_mini() {
    let flags = "queue=S width=6 board=#...../###..#/##..##";
    let script = "cw sonic-drop cw hard-drop";
    let stats = |spins| played(&format!("{flags} spins={spins}"), script).game().stats().clone();
    let [plain, spun] = ["t", "all"].map(stats);
    assert_eq!([plain.lines, plain.spins, spun.lines, spun.spins, spun.t_spins], [2, 0, 2, 1, 0]);
    assert_eq!(spun.score - plain.score, 400 - 300);
}

#[test]
fn in_the_opener_an_attack_cancels_double() {
    let waiting = |attack, script: &str| {
        let board = ["###."; 9].join("/");
        let flags = format!("mode=versus width=4 queue=II attack={attack} board={board}");
        let script = script.replace("tetris", "cw wall-right hard-drop");
        played(&flags, &script).game().incoming()
    };
    assert_eq!(waiting("tetrio", "garbage=12 tetris"), 12 - 2 * 5);
    assert_eq!(waiting("tetrio-s1", "garbage=12 tetris"), 12 - 4);
    assert_eq!(waiting("tetrio", "tetris garbage=20 tetris"), 20 - 2 * 7);
}

#[test]
fn in_the_league_only_a_blocked_spawn_loses_and_a_clear_lets_the_piece_move_up() {
    let beside = "queue=OO height=4 gravity=off board=####....../####....../####....../####......";
    let after = |top_out| outcome(&format!("{beside} top-out={top_out}"), "wall-left hard-drop");
    assert_eq!(after("blocked"), Outcome::Unfinished);

    let rules = Rules { height: 4, top_out: TopOut::Blocked, ..Rules::default() };
    let mut stack = crate::board::Stack::new(10);
    stack.set_rows([0b11_0000; 8].into_iter());
    let row = |clearing_pieces| {
        let streak = Streak { clearing_pieces, ..Streak::default() };
        Some(rules.spawn(&rules.shapes(), &stack, rules.pieces.named('T')?, streak)?.y)
    };
    assert_eq!([row(0), row(1)], [None, Some(8)]);
}

#[test]
fn the_leagues_gravity_rises_after_two_minutes_of_a_battle_and_never_alone() {
    let rows_a_second = |flags: &str, wait| {
        let flags = format!("rules=tetrio lock-delay=1h {flags}");
        let mut game = Game::new(crate::testing::settings(&flags).rules, 1);
        game.advance(Ticks(wait));
        game.gravity().per_second()
    };
    let battle = [0, 120_999, 121_000, 400_000].map(|wait| rows_a_second("mode=versus", wait));
    assert_eq!(battle, [1.2, 1.2, 1.41, 60.0]);
    assert_eq!(["", "mode=versus gravity=1"].map(|flags| rows_a_second(flags, 400_000)), [1.0; 2]);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_piece_overlaps_nothing_and_cells_are_conserved(rules in any_rules(), script in any_script()) {
        let mut recording = played(&format!("{rules} mode=marathon"), "");
        let set = recording.game().rules().pieces.clone();
        let size = set.definitions()[0].outline.shape().cells().len() as u32;
        for word in script {
            play_on(&mut recording, &word);
            let (game, stats) = (recording.game(), recording.game().stats());
            prop_assert!(game.piece().is_none_or(|piece| game.shapes().fits(game.board().stack(), piece)));
            let cells = game.board().blocks().count() as u32 + stats.lines * game.rules().width as u32;
            prop_assert_eq!(cells, stats.pieces * size);
        }
    }

    #[test]
    fn splitting_an_advance_changes_nothing(rules in any_rules(), script in any_script(), part in 1..40_u64) {
        let split = |word: &String| match word.parse::<u64>() {
            Ok(wait) => format!("{}{}", format!("{part} ").repeat((wait / part) as usize), wait % part),
            Err(_) => word.clone(),
        };
        let in_parts: Vec<_> = script.iter().map(split).collect();
        prop_assert_eq!(Report::of(&played(&rules, &in_parts.join(" "))), Report::of(&played(&rules, &script.join(" "))));
    }
}
