//! Combo: clear with every piece in a narrow well.

use super::FigureKind::{Combo, Lines, Pace};
use super::{DEFAULT, ModeRow};
use crate::game::{Goal, RankedBy};

pub const ROW: ModeRow = ModeRow {
    goal: Goal::Combo,
    ranked_by: Some(RankedBy::Combo),
    width: Some(4),
    is_training: true,
    aim: "Clear with every piece",
    about: ", in a well four wide",
    figures: &[Combo, Lines, Pace],
    ..DEFAULT
};
