//! The result that a replay file records for each seat.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::game::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Totals {
    pub score: u64,
    pub lines: u64,
    pub pieces: u64,
    #[serde(serialize_with = "by_name")]
    pub outcome: Outcome,
}

fn by_name<S: Serializer>(outcome: &Outcome, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(outcome.name())
}

impl Totals {
    pub fn of(game: &Game) -> Self {
        let stats = game.stats();
        let outcome = game.outcome();
        Self { score: stats.score, lines: stats.lines.into(), pieces: stats.pieces.into(), outcome }
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { score, lines, pieces, outcome } = self;
        write!(out, "score {score}, lines {lines}, pieces {pieces}, {}", outcome.name())
    }
}
