//! Marathon: score all you can, as the pieces speed up.

use super::FigureKind::{Level, Lines, NextLevel, Score, Time};
use super::{ColumnKind, DEFAULT, ModeRow, Tactic};
use crate::game::RankedBy;

pub const ROW: ModeRow = ModeRow {
    ranked_by: Some(RankedBy::Score),
    has_countdown: false,
    levels_up: true,
    figures: &[Score, Level, NextLevel, Lines, Time],
    columns: &[ColumnKind::Lines, ColumnKind::Level, ColumnKind::Time],
    tactic: Tactic::Either,
    ..DEFAULT
};
