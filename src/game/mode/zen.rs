//! Zen: play with nothing to lose.

use super::{DEFAULT, ModeRow, Tactic};

pub const ROW: ModeRow = ModeRow {
    has_countdown: false,
    tops_out: false,
    aim: "Take your time",
    about: ": one speed, undo, no game over",
    tactic: Tactic::Either,
    ..DEFAULT
};
