//! The attack tables: how many rows of garbage a clear sends.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{LineClear, Ticks};
use crate::board::Spin;

/// TETR.IO's sums have fractions. The rules use no floats, so they count in parts of this.
const ONE: u64 = 1 << 32;
/// In the league, a back-to-back count of this or more is stored as a surge.
const SURGE_FROM: u32 = 4;
/// In the league, attacks can cancel double for this many pieces.
const OPENER_PIECES: u32 = 14;
/// The multiplier is 1 until this time. It then gains 0.008 a second, which is 1 in 7,500 frames.
const MULTIPLIER_GROWS_FROM: Ticks = Ticks::seconds(180);
const FRAMES_TO_GAIN_ONE: u64 = 7500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum AttackTable {
    Guideline,
    /// TETR.IO's league.
    Tetrio,
    /// TETR.IO's first season, in which back-to-backs chain and there is no surge.
    #[strum(serialize = "tetrio-s1")]
    TetrioSeason1,
}

/// What TETR.IO's attacks are multiplied by, so that a long battle comes to an end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Multiplier {
    frames_grown: u64,
}

impl Multiplier {
    pub const ONE: Self = Self { frames_grown: 0 };

    pub fn in_a_battle_at(time: Ticks) -> Self {
        Self { frames_grown: (time - MULTIPLIER_GROWS_FROM).0 * 60 / 1000 }
    }

    /// The whole rows in so many parts of [`ONE`], once they are multiplied.
    fn rows(self, parts: u64) -> u32 {
        let multiplied = u128::from(parts) * u128::from(FRAMES_TO_GAIN_ONE + self.frames_grown);
        ((multiplied / u128::from(ONE)) as u64 / FRAMES_TO_GAIN_ONE) as u32
    }
}

impl AttackTable {
    /// All the rows that a clear sends, before any multiplier.
    pub fn rows(self, clear: LineClear) -> u32 {
        self.attacks(clear, Multiplier::ONE).iter().sum()
    }

    /// The attacks of a clear in the order that they are sent, each with a hole of its own: the
    /// three of a surge, the clear's, and that of a perfect clear. Most are of no rows.
    pub fn attacks(self, clear: LineClear, multiplier: Multiplier) -> [u32; 5] {
        if clear.rows == 0 {
            return [0; 5];
        }
        let (perfect_rows, bonus) = match self {
            Self::Guideline => return [0, 0, 0, guideline_rows(clear), 0],
            Self::Tetrio => (5, u32::from(clear.has_garbage && clear.is_difficult())),
            Self::TetrioSeason1 => (10, 0),
        };
        let surge = multiplier.rows(ONE * u64::from(self.surge(clear.broken_back_to_backs)));
        let third = (surge + 1) / 3;
        let main = multiplier.rows(self.tetrio_parts(clear)) + bonus;
        let perfect = if clear.perfect { multiplier.rows(ONE * perfect_rows) } else { 0 };
        [third, third, surge - 2 * third, main, perfect]
    }

    /// The rows that ending this count of back-to-backs sends, before any multiplier.
    pub fn surge(self, back_to_backs: u32) -> u32 {
        if self == Self::Tetrio && back_to_backs >= SURGE_FROM { back_to_backs } else { 0 }
    }

    /// Whether a longer run of back-to-backs is worth more than a short one.
    pub fn counts_back_to_backs(self) -> bool {
        self != Self::Guideline
    }

    /// Whether any perfect clear adds to the back-to-back count.
    pub(super) fn counts_perfect_clears(self) -> bool {
        self == Self::Tetrio
    }

    /// Whether the piece of this number, from 1, is in the opener phase.
    pub(super) fn is_opener(self, piece: u32) -> bool {
        self == Self::Tetrio && piece <= OPENER_PIECES
    }

    /// A clear with its back-to-back and combo, in parts of [`ONE`].
    fn tetrio_parts(self, clear: LineClear) -> u64 {
        let rows = u64::from(clear.rows);
        let base = match (clear.spin, rows) {
            (None | Some(Spin::Mini), ..=3) => rows - 1,
            (Some(Spin::Full), ..=3) => 2 * rows,
            (None, _) => rows,
            (Some(_), _) => 2 * rows + 2,
        };
        let parts = ONE * base + self.back_to_back_parts(clear.back_to_backs.into());
        let combo = u64::from(clear.combo);
        // ln(1 + 1.25 combo) is the least that a combo sends. Any attack of its own gives more.
        if parts == 0 && combo > 1 { ln(4 + 5 * combo, 4) } else { parts * (4 + combo) / 4 }
    }

    fn back_to_back_parts(self, count: u64) -> u64 {
        if count <= 1 || self == Self::Tetrio {
            return ONE * count.min(1);
        }
        let level = ln(5 + 4 * count, 5);
        let fraction = level % ONE;
        (ONE + level - fraction) + (ONE + fraction) / 3
    }
}

fn guideline_rows(clear: LineClear) -> u32 {
    const COMBO: [u32; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    if clear.perfect {
        return 10;
    }
    let base = match (clear.spin, clear.rows) {
        (Some(Spin::Mini), rows @ ..=2) | (None, rows @ ..=3) => rows - 1,
        (Some(_), rows) => 2 * rows,
        (None, rows) => rows,
    };
    base + u32::from(clear.back_to_back) + COMBO[clear.combo.min(12) as usize]
}

/// The natural logarithm of a fraction of at least 1, in parts of [`ONE`].
fn ln(numerator: u64, denominator: u64) -> u64 {
    const LN_2: u128 = 2_977_044_472;
    let one = u128::from(ONE);
    let whole_bits = (numerator / denominator).ilog2();
    let mut log2 = u128::from(whole_bits);
    let mut rest = (u128::from(numerator) * one / u128::from(denominator)) >> whole_bits;
    // Squaring a number doubles its logarithm, which brings the next bit before the point.
    for _ in 0..ONE.ilog2() {
        rest = rest * rest / one;
        let bit = rest / (2 * one);
        log2 = 2 * log2 + bit;
        rest >>= bit;
    }
    (log2 * LN_2 / one) as u64
}

#[cfg(test)]
mod tests {
    use super::AttackTable::{Guideline, Tetrio, TetrioSeason1};
    use super::*;
    use crate::game::Streak;

    const TETRIS: LineClear = plain(4);
    const MINI_SINGLE: LineClear = spin(1, Spin::Mini);

    const fn plain(rows: u32) -> LineClear {
        LineClear::of(rows, None)
    }

    const fn spin(rows: u32, spin: Spin) -> LineClear {
        LineClear::of(rows, Some(spin))
    }

    /// What each clear sends, when they are made by one piece after another.
    fn in_a_combo(table: AttackTable, clears: &[LineClear]) -> Vec<u32> {
        let mut streak = Streak::default();
        clears.iter().map(|&clear| table.rows(streak.add(clear, table))).collect()
    }

    /// The same, with a piece that clears nothing after each.
    fn apart(table: AttackTable, clears: &[LineClear]) -> Vec<u32> {
        let locks = Vec::from_iter(clears.iter().flat_map(|&clear| [clear, plain(0)]));
        in_a_combo(table, &locks).into_iter().step_by(2).collect()
    }

    fn alone(table: AttackTable, clear: LineClear) -> u32 {
        in_a_combo(table, &[clear])[0]
    }

    #[test]
    fn the_guideline_table() {
        assert_eq!([1, 2, 3, 4].map(|rows| alone(Guideline, plain(rows))), [0, 1, 2, 4]);
        assert_eq!([1, 2, 3].map(|rows| alone(Guideline, spin(rows, Spin::Full))), [2, 4, 6]);
        assert_eq!([1, 2].map(|rows| alone(Guideline, spin(rows, Spin::Mini))), [0, 1]);
        assert_eq!(apart(Guideline, &[TETRIS, TETRIS, plain(1), plain(5)]), [4, 5, 0, 5]);
        let combo = in_a_combo(Guideline, &[plain(1); 14]);
        assert_eq!(combo, [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5]);
        assert_eq!(apart(Guideline, &[TETRIS, LineClear { perfect: true, ..TETRIS }]), [4, 10]);
    }

    #[test]
    fn the_leagues_table() {
        let rows = [1, 2, 3, 4, 5, 6];
        assert_eq!(rows.map(|rows| alone(Tetrio, plain(rows))), [0, 1, 2, 4, 5, 6]);
        assert_eq!(rows.map(|rows| alone(Tetrio, spin(rows, Spin::Mini))), [0, 1, 2, 10, 12, 14]);
        assert_eq!(rows.map(|rows| alone(Tetrio, spin(rows, Spin::Full))), [2, 4, 6, 10, 12, 14]);
    }

    #[test]
    fn a_combo_multiplies_an_attack_and_singles_grow_by_a_logarithm() {
        assert_eq!(in_a_combo(Tetrio, &[TETRIS; 5]), [4, 6, 7, 8, 10]);
        let singles = in_a_combo(Tetrio, &[plain(1); 17]);
        assert_eq!(singles, [0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3]);
    }

    #[test]
    fn a_surge_is_stored_from_a_count_of_four_and_sent_as_three_attacks() {
        let breaking = |minis| {
            let mut streak = Streak::default();
            for _ in 0..minis {
                streak.add(MINI_SINGLE, Tetrio);
                streak.add(plain(0), Tetrio);
            }
            (
                Tetrio.surge(streak.back_to_backs()),
                Tetrio.attacks(streak.add(plain(2), Tetrio), Multiplier::ONE),
            )
        };
        assert_eq!(breaking(4), (0, [0, 0, 0, 1, 0]));
        assert_eq!(breaking(5), (4, [1, 1, 2, 1, 0]));
        assert_eq!(breaking(9), (8, [3, 3, 2, 1, 0]));
    }

    #[test]
    fn in_the_league_a_perfect_clear_keeps_back_to_back_and_garbage_adds_one() {
        let perfect = LineClear { perfect: true, ..plain(2) };
        assert_eq!(apart(Tetrio, &[TETRIS, perfect, TETRIS]), [4, 7, 5]);
        assert_eq!(apart(TetrioSeason1, &[TETRIS, perfect, TETRIS]), [4, 11, 4]);
        let dug = |clear| LineClear { has_garbage: true, ..clear };
        assert_eq!([TETRIS, plain(3), MINI_SINGLE].map(|one| alone(Tetrio, dug(one))), [5, 2, 1]);
        assert_eq!(alone(TetrioSeason1, dug(TETRIS)), 4);
    }

    #[test]
    fn in_season_one_back_to_backs_chain_and_nothing_surges() {
        let mut clears = vec![TETRIS; 10];
        clears.push(plain(1));
        assert_eq!(apart(TetrioSeason1, &clears), [4, 5, 5, 6, 6, 6, 6, 6, 7, 7, 0]);
    }

    #[test]
    fn the_multiplier_grows_after_three_minutes_under_tetrios_tables_only() {
        let at = |table: AttackTable, ms| {
            table.attacks(TETRIS, Multiplier::in_a_battle_at(Ticks(ms))).iter().sum::<u32>()
        };
        assert_eq!([0, 211_249, 211_250, 305_000].map(|ms| at(Tetrio, ms)), [4, 4, 5, 8]);
        assert_eq!(at(Guideline, 305_000), 4);
    }

    #[test]
    fn the_logarithm_is_right_to_eight_places() {
        for numerator in 5..2000 {
            let error = ln(numerator, 5) as f64 / ONE as f64 - (numerator as f64 / 5.0).ln();
            assert!(error.abs() < 1e-8, "{numerator}");
        }
    }
}
