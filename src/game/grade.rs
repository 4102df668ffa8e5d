//! The grades of the master mode.

const NAMES: [&str; 19] = [
    "9", "8", "7", "6", "5", "4", "3", "2", "1", "S1", "S2", "S3", "S4", "S5", "S6", "S7", "S8",
    "S9", "GM",
];

/// The score that each grade needs. GM needs more than a score.
const SCORES: [u64; 18] = [
    0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12_000, 16_000, 22_000, 30_000, 40_000, 52_000,
    66_000, 82_000, 100_000, 120_000,
];

/// A greater one is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade(usize);

impl Grade {
    pub(super) const GRAND_MASTER: Self = Self(NAMES.len() - 1);

    pub(super) fn of_score(score: u64) -> Self {
        Self(SCORES.partition_point(|&least| least <= score) - 1)
    }

    pub(super) fn next_score(self) -> Option<u64> {
        SCORES.get(self.0 + 1).copied()
    }

    /// The score at which it is given.
    pub fn least_score(self) -> u64 {
        SCORES[self.0.min(SCORES.len() - 1)]
    }

    /// How many grades are under it.
    pub fn number(self) -> u64 {
        self.0 as u64
    }

    pub(super) fn numbered(number: u64) -> Self {
        Self(number.min(Self::GRAND_MASTER.number()) as usize)
    }

    pub fn name(self) -> &'static str {
        NAMES[self.0]
    }

    pub fn named(name: &str) -> Option<Self> {
        NAMES.iter().position(|&known| known == name).map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_gives_any_grade_but_the_last() {
        let names =
            [0, 399, 400, 15_999, 16_000, 999_999].map(|score| Grade::of_score(score).name());
        assert_eq!(names, ["9", "9", "8", "1", "S1", "S9"]);
    }
}
