//! Puzzle: a drill of set positions, each with a goal.

use super::{DEFAULT, DrillKind, ModeRow};

pub const ROW: ModeRow = ModeRow {
    drill: Some(DrillKind::Puzzle),
    has_countdown: false,
    is_training: true,
    aim: "Think it out",
    about: ": spins, combos and more",
    ..DEFAULT
};
