//! Versus: clears send garbage, and the last seat standing wins.

use super::FigureKind::{Attack, Pace, Sent, Time};
use super::{ColumnKind, DEFAULT, ModeRow, Tactic};
use crate::game::{Goal, RankedBy};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Outlast,
    ranked_by: Some(RankedBy::Time),
    levels_up: true,
    about: "; clears send garbage",
    figures: &[Sent, Attack, Pace, Time],
    columns: &[ColumnKind::Pieces, ColumnKind::Pace],
    tactic: Tactic::Attack,
    ..DEFAULT
};
