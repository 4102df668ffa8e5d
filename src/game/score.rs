//! What a lock achieved, and what that is worth in points.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::AttackTable;
use crate::board::Spin;

/// What one lock, or one later step of its chain, achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineClear {
    pub rows: u32,
    pub spin: Option<Spin>,
    /// The name of the piece that spun, if that was not a T.
    pub spun_by: Option<char>,
    /// The board was left empty.
    pub perfect: bool,
    /// One of the rows had garbage in it.
    pub has_garbage: bool,
    /// The step of the chain, from 1.
    pub chain: u32,
    /// The number of clearing pieces straight before this one.
    pub combo: u32,
    /// It is difficult, and so was the clear before it.
    pub back_to_back: bool,
    /// The back-to-back count that it brings the streak to, or else the count that it ends.
    pub back_to_backs: u32,
    pub broken_back_to_backs: u32,
}

impl Default for LineClear {
    fn default() -> Self {
        Self::of(0, None)
    }
}

impl LineClear {
    /// A lock that is part of no streak.
    pub const fn of(rows: u32, spin: Option<Spin>) -> Self {
        Self {
            rows,
            spin,
            spun_by: None,
            perfect: false,
            has_garbage: false,
            chain: 1,
            combo: 0,
            back_to_back: false,
            back_to_backs: 0,
            broken_back_to_backs: 0,
        }
    }

    pub fn is_difficult(self) -> bool {
        self.rows >= 4 || self.spin.is_some()
    }

    fn guideline_points(self) -> u64 {
        let rows = u64::from(self.rows);
        let row_of = |table: [u64; 4]| table[rows.min(3) as usize];
        let base = match self.spin {
            Some(Spin::Mini) => row_of([100, 200, 400, 1600]),
            Some(Spin::Full) => row_of([400, 800, 1200, 1600]),
            None if rows < 4 => row_of([0, 100, 300, 500]),
            None => 400 * (rows - 2),
        };
        let base = if self.back_to_back { base * 3 / 2 } else { base };
        let empty_board = match (self.perfect, rows, self.back_to_back) {
            (false, ..) => 0,
            (true, ..=3, _) => row_of([0, 800, 1200, 1800]),
            (true, _, false) => 2000,
            (true, _, true) => 3200,
        };
        base * u64::from(self.chain) + empty_board + 50 * u64::from(self.combo)
    }
}

/// What one piece's clear means for the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streak {
    /// The pieces in a row that have cleared something.
    pub clearing_pieces: u32,
    /// The last clear was four rows or more, or a spin.
    pub difficult: bool,
    /// The difficult clears in a row. Under some attack tables, perfect clears count too.
    pub difficult_clears: u32,
}

impl Streak {
    /// Takes in a lock, and returns it with its combo and back-to-back.
    pub fn add(&mut self, mut clear: LineClear, table: AttackTable) -> LineClear {
        if clear.rows == 0 {
            self.clearing_pieces = 0;
            return clear;
        }
        clear.combo = self.clearing_pieces;
        self.clearing_pieces += 1;
        clear.back_to_back = self.difficult && clear.is_difficult();
        self.difficult = clear.is_difficult();
        if clear.is_difficult() || clear.perfect && table.counts_perfect_clears() {
            self.difficult_clears += 1;
            clear.back_to_backs = self.back_to_backs();
        } else {
            clear.broken_back_to_backs = self.back_to_backs();
            self.difficult_clears = 0;
        }
        clear
    }

    /// The count that players know, in which the second difficult clear is the first.
    pub fn back_to_backs(self) -> u32 {
        self.difficult_clears.saturating_sub(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Scoring {
    Guideline,
    Nes,
    Flat,
}

impl Scoring {
    pub fn points(self, line_clear: LineClear, level_before: u32, level_after: u32) -> u64 {
        match self {
            Self::Guideline => line_clear.guideline_points() * u64::from(level_before.max(1)),
            Self::Nes => {
                [0, 40, 100, 300, 1200][line_clear.rows.min(4) as usize]
                    * u64::from(level_after + 1)
            }
            Self::Flat => 10 * u64::from(line_clear.rows),
        }
    }

    pub fn soft_drop(self, rows: i32) -> u64 {
        if self == Self::Flat { 0 } else { rows as u64 }
    }

    pub fn hard_drop(self, rows: i32) -> u64 {
        if self == Self::Guideline { 2 * rows as u64 } else { 0 }
    }
}

/// `12,400`.
pub fn grouped(points: u64) -> String {
    match points {
        ..1000 => points.to_string(),
        _ => format!("{},{:03}", grouped(points / 1000), points % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line_clears(locks: &[(u32, Option<Spin>)]) -> Vec<LineClear> {
        let mut streak = Streak::default();
        let lock = |&(rows, spin)| streak.add(LineClear::of(rows, spin), AttackTable::Guideline);
        locks.iter().map(lock).collect()
    }

    #[test]
    fn back_to_back_survives_an_empty_lock_but_not_a_single() {
        let line_clears =
            line_clears(&[(4, None), (0, None), (2, Some(Spin::Full)), (1, None), (5, None)]);
        let points =
            line_clears.iter().map(|&line_clear| Scoring::Guideline.points(line_clear, 2, 2));
        assert_eq!(points.collect::<Vec<_>>(), [1600, 0, 3600, 300, 2600]);
    }

    #[test]
    fn nes_uses_the_level_after_the_clear_and_flat_uses_none() {
        let tetris = line_clears(&[(4, None)])[0];
        assert_eq!(Scoring::Nes.points(tetris, 0, 1), 2400);
        assert_eq!(Scoring::Flat.points(tetris, 7, 8), 40);
    }
}
