use super::*;
use crate::store::Score;

/// Waits out the countdown, and pushes the first piece down until it locks.
const FIRST_PIECE: &str = "enter 1500 +down 320 -down";

#[test]
fn a_held_turn_key_turns_the_next_piece_and_a_released_one_does_not() {
    let facing = |keys: &str| {
        let mut rig = Rig::new("mode=master queue=OT");
        rig.keys(&format!("{FIRST_PIECE} {keys} 600")).game().piece().unwrap().facing
    };
    assert_ne!(facing("+x"), facing(""));
    assert_eq!(facing("+x -x"), facing(""));
}

#[test]
fn without_releases_taps_turn_slide_and_lock_a_piece() {
    let mut rig = Rig::new("mode=master queue=OT");
    rig.keys(&format!("enter 1500 {} x x 500 ,", "down ".repeat(22)));
    let turned = crate::testing::played("mode=master queue=T", "cw").game().piece().unwrap();
    let piece = rig.game().piece().unwrap();
    assert_eq!((rig.game().level(), piece.facing, piece.x), (1, turned.facing, 0));
}

#[test]
fn games_are_ranked_by_grade_then_level_then_time() {
    let mut rig = Rig::new("mode=master");
    rig.keys("enter 1500 +down 20000");
    let played = rig.store.ranking("mode=master").remove(0);
    assert_eq!((played.headline().as_str(), played.level), ("9", rig.game().level()));
    assert_eq!(rig.report().grade, Some("9"));
    let order = |(grade, level, time_ms): (&str, u32, u64)| {
        Score { grade: Some(grade.into()), level, time_ms, ..played.clone() }.order()
    };
    let best_first = [
        ("GM", 999, 800_000),
        ("S1", 300, 9000),
        ("1", 999, 5000),
        ("1", 999, 5001),
        ("1", 998, 1),
    ];
    assert!(best_first.map(order).is_sorted_by(|one, next| one < next));
}

#[test]
fn masters_rules_stay_with_that_mode() {
    let mut rig = Rig::new("mode=master");
    rig.keys("@options! @width right esc home left enter");
    let rules = rig.game().rules();
    assert_eq!((rules.mode.name(), rules.width, rules.hold), ("versus", 10, true));
}
