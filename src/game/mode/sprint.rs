//! Sprint: clear so many lines against the clock, at one speed.

use super::FigureKind::{Left, Pace, Time};
use super::{ColumnKind, DEFAULT, ModeRow};
use crate::game::{Goal, RankedBy};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Lines(40),
    ranked_by: Some(RankedBy::Time),
    about: ", against the clock",
    figures: &[Left, Time, Pace],
    shows_finesse: true,
    columns: &[ColumnKind::Pieces, ColumnKind::Pace],
    ..DEFAULT
};
