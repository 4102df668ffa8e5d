//! Ultra: score all you can in a fixed time.

use super::FigureKind::{Left, Lines, Pace, Score};
use super::{DEFAULT, ModeRow, Tactic};
use crate::game::{Goal, RankedBy, Ticks};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Time(Ticks::seconds(120)),
    ranked_by: Some(RankedBy::Score),
    levels_up: true,
    figures: &[Left, Score, Lines, Pace],
    tactic: Tactic::Attack,
    ..DEFAULT
};
