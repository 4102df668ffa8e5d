//! Perfect: a drill of perfect clears.

use super::{DEFAULT, DrillKind, ModeRow};

pub const ROW: ModeRow = ModeRow {
    drill: Some(DrillKind::PerfectClear),
    has_countdown: false,
    is_training: true,
    aim: "Think it out",
    about: ": empty the board, deal after deal",
    ..DEFAULT
};
