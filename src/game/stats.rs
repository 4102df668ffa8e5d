//! The running totals of a game.

use super::{Feat, Ticks};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub keys: u32,
    /// Pieces judged for finesse, and those of them that took too many presses.
    pub judged: u32,
    pub faults: u32,
    /// Singles, doubles, triples, and four rows or more.
    pub clears: [u32; 4],
    pub t_spins: u32,
    pub perfect_clears: u32,
    pub best_combo: u32,
    pub best_chain: u32,
    /// Cleared rows that held garbage.
    pub dug: u32,
    pub sent: u32,
    /// The time at each tenth line.
    pub splits: Vec<Ticks>,
    /// Pieces locked in each second.
    locks: Vec<u32>,
}

impl Stats {
    pub fn count_lock(&mut self, now: Ticks) {
        self.pieces += 1;
        let second = (now.0 / 1000) as usize;
        self.locks.resize(second + 1, 0);
        self.locks[second] += 1;
    }

    pub fn count_feat(&mut self, feat: Feat, now: Ticks) {
        self.t_spins += u32::from(feat.spin.is_some());
        if feat.rows > 0 {
            self.lines += feat.rows;
            self.clears[feat.rows.min(4) as usize - 1] += 1;
            self.perfect_clears += u32::from(feat.perfect);
            self.best_combo = self.best_combo.max(feat.combo);
            self.best_chain = self.best_chain.max(feat.chain);
            self.splits.resize(self.lines as usize / 10, now);
        }
    }

    /// Pieces locked in each of at most `parts` equal stretches of a game that took `time`,
    /// and the seconds in a stretch.
    pub fn pace(&self, time: Ticks, parts: usize) -> (Vec<u32>, usize) {
        let mut locks = self.locks.clone();
        locks.resize((time.0 / 1000) as usize + 1, 0);
        let seconds = locks.len().div_ceil(parts);
        (locks.chunks(seconds).map(|stretch| stretch.iter().sum()).collect(), seconds)
    }
}
