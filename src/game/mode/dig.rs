//! Dig: clear so many rows of garbage against the clock.

use super::FigureKind::{Left, Pace, Pieces, Time};
use super::{ColumnKind, DEFAULT, ModeRow};
use crate::game::{Goal, RankedBy};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Garbage(10),
    ranked_by: Some(RankedBy::Time),
    levels_up: true,
    about: ", against the clock",
    figures: &[Left, Time, Pieces, Pace],
    columns: &[ColumnKind::Pieces, ColumnKind::Pace],
    ..DEFAULT
};
