//! How a table's recent games have gone, by each measure of a player.

use strum::VariantArray;

use super::{Leaderboard, Score};
use crate::game::RankedBy;

/// The recent average is that of this many games.
pub const AVERAGED: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Measure {
    /// What the table is ranked by.
    Result,
    Speed,
    Keys,
    Finesse,
    /// Only the games that were reviewed have this.
    Accuracy,
}

impl Measure {
    /// A score has no accuracy, and one from before keys were kept has no figure for those.
    pub fn of(self, game: &Score) -> Option<f64> {
        let ratio = |part: u64, whole: u64| (whole > 0).then(|| part as f64 / whole as f64);
        match self {
            Self::Result => Some(game.figure() as f64),
            Self::Speed => ratio(1000 * u64::from(game.pieces), game.time_ms),
            Self::Keys if game.keys == 0 => None,
            Self::Keys => ratio(game.keys.into(), game.pieces.into()),
            Self::Finesse => {
                ratio(100 * u64::from(game.judged.saturating_sub(game.faults)), game.judged.into())
            }
            Self::Accuracy => None,
        }
    }
}

pub struct Trend {
    pub measure: Measure,
    pub ranked_by: RankedBy,
    /// Oldest first.
    pub values: Vec<f64>,
}

impl Trend {
    pub fn name(&self) -> &'static str {
        match self.measure {
            Measure::Result => self.ranked_by.heading(),
            Measure::Speed => "Pieces a second",
            Measure::Keys => "Keys a piece",
            Measure::Finesse => "Finesse",
            Measure::Accuracy => "Accuracy",
        }
    }

    pub fn average(&self) -> Option<f64> {
        let latest = &self.values[self.values.len().saturating_sub(AVERAGED)..];
        (!latest.is_empty()).then(|| latest.iter().sum::<f64>() / latest.len() as f64)
    }

    /// From the lowest value to the highest.
    pub fn scale(&self) -> Option<std::ops::RangeInclusive<f64>> {
        let values = || self.values.iter().copied();
        Some(values().reduce(f64::min)?..=values().reduce(f64::max)?)
    }

    pub fn show(&self, value: f64) -> String {
        match self.measure {
            Measure::Result => self.ranked_by.show(value.round() as u64),
            Measure::Speed | Measure::Keys => format!("{value:.2}"),
            Measure::Finesse | Measure::Accuracy => format!("{value:.0}%"),
        }
    }
}

impl Leaderboard {
    pub fn trend(&self, measure: Measure) -> Trend {
        let ranked_by = self.best().map_or(RankedBy::Score, |best| best.ranked_by);
        let values = match measure {
            Measure::Accuracy => self.accuracy.clone(),
            _ => self.recent.iter().filter_map(|game| measure.of(game)).collect(),
        };
        Trend { measure, ranked_by, values }
    }
}
