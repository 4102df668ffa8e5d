use proptest::prelude::*;

use super::*;
use crate::board::Spin;
use crate::game::LineClear;
use crate::testing::{mangled, seeded};
use crate::training::tests::play_through;

const SAMPLE: &str = include_str!("../../../tests/formats/puzzle-1.toml");

#[test]
fn every_built_in_puzzle_is_solved_in_a_real_game() {
    let puzzles = built_in();
    assert!(puzzles.len() >= 40);
    for (index, Puzzle { name, chapter, tip, goal, exercise }) in puzzles.iter().enumerate() {
        let mut left = goal.clone();
        for clear in play_through(exercise.clone()).clears {
            left.count(clear);
        }
        assert!(left.is_met(), "{name}");
        assert!(!chapter.is_empty() && !tip.is_empty(), "{name}");
        assert!(puzzles[..index].iter().all(|earlier| earlier.name != *name), "{name}");
    }
}

#[test]
fn no_puzzle_about_tucks_or_spins_yields_to_plain_drops() {
    fn yields(exercise: &Exercise) -> bool {
        let View { shapes, position, .. } = &exercise.view;
        exercise.view.choices(position).any(|placement| {
            let piece = placement.piece;
            let after = exercise.after(placement);
            let is_plain = placement.spin.is_none()
                && !position.stack.covers(shapes.of(piece), piece.x, piece.y);
            is_plain && (after.is_met() || !after.is_over() && yields(&after))
        })
    }
    for puzzle in built_in()
        .iter()
        .filter(|puzzle| ["First steps", "Tucks", "Spins"].contains(&&*puzzle.chapter))
    {
        assert_eq!(yields(&puzzle.exercise), puzzle.chapter == "First steps", "{}", puzzle.name);
    }
}

#[test]
fn a_players_file_is_a_puzzle() {
    let [puzzle] = &read("mine.toml", SAMPLE).unwrap()[..] else { panic!("there is one puzzle") };
    assert_eq!((&*puzzle.name, puzzle.goal.to_string()), ("My slot", "T-spin double".into()));
    assert_eq!(play_through(puzzle.exercise.clone()).game.stats().t_spins, 1);
}

#[test]
fn one_clear_meets_only_one_of_two_like_tasks() {
    let mut goal = Goal::read("T-Spin Double, t_spin_double, 3 lines, Combo 1").unwrap();
    goal.count(LineClear { rows: 2, spin: Some(Spin::Full), ..LineClear::default() });
    assert_eq!(goal.to_string(), "T-spin double, 1 line, combo 1");
}

#[test]
fn a_wrong_file_names_its_line_and_fault() {
    let faults = [
        ("goal = 'win'", "line 1: \"win\" is not a goal"),
        ("queue = 'T'", "a puzzle needs a goal"),
        ("goal = 'tetris'", "a puzzle needs a queue"),
        ("goal = 'tetris'\nqueue = '*p2'", "a puzzle needs a queue"),
        ("goal = 'tetris'\nqueue = 'TX'", "line 2: queue: 'X' is not a piece"),
        ("\ngaol = 'tetris'", "line 2: \"gaol\" is not part of a puzzle; did you mean goal?"),
        ("board = '''\n#########.\n###\n'''", "line 3: board: this row"),
    ];
    for (text, fault) in faults {
        let error = read("p.toml", text).err().unwrap().to_string();
        assert!(error.starts_with("p.toml: line") && error.contains(fault), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_mangled_file_is_read_or_refused(text in mangled(SAMPLE)) {
        match read("p.toml", &text) {
            Ok(puzzles) => prop_assert!(!(puzzles[0].name.clone() + &puzzles[0].tip).contains(char::is_control)),
            Err(error) => prop_assert!(error.to_string().starts_with("p.toml")),
        }
    }
}
