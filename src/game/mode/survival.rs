//! Survival: last as long as you can under rising garbage.

use super::FigureKind::{Lines, Pace, Time};
use super::{DEFAULT, ModeRow};
use crate::game::{Goal, RankedBy};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Survive,
    ranked_by: Some(RankedBy::Survival),
    is_training: true,
    about: ", as garbage rises ever faster",
    figures: &[Time, Lines, Pace],
    ..DEFAULT
};
