//! Ultra: score all you can in a fixed time.

use super::FigureKind::{Left, Lines, Pace, Score};
use super::{DEFAULT, ModeRow, Tactic};
use crate::game::{Goal, RankedBy, Rules};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Time(Rules::DEFAULT_TIME),
    ranked_by: Some(RankedBy::Score),
    levels_up: true,
    figures: &[Left, Score, Lines, Pace],
    tactic: Tactic::Attack,
    ..DEFAULT
};
