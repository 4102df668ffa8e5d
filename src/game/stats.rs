//! The running totals of a game.

use super::{History, LineClear, Ticks};
use crate::board::{Kind, PieceSet};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    /// How many of each kind have locked. It ends with the last kind that has any.
    pub kinds: Vec<u32>,
    /// The pieces since the last I, and the lines since the last clear of four.
    pub drought: u32,
    pub burn: u32,
    pub keys: u32,
    /// Pieces judged for finesse, and those of them that took too many presses.
    pub judged: u32,
    pub faults: u32,
    /// Singles, doubles, triples, and four rows or more.
    pub clears: [u32; 4],
    /// Spins of the T, and those of any piece.
    pub t_spins: u32,
    pub spins: u32,
    pub perfect_clears: u32,
    pub best_combo: u32,
    pub best_chain: u32,
    /// Cleared rows that held garbage.
    pub dug: u32,
    /// The rows of garbage that its clears were worth, and those left to send after cancelling.
    pub attack: u32,
    pub sent: u32,
    /// The time at each tenth line.
    pub splits: History<Ticks>,
    /// When each piece locked.
    pub locks: History<Ticks>,
}

pub struct Stretch {
    pub pieces: u32,
    pub time: Ticks,
}

impl Stats {
    pub fn count_lock(&mut self, kind: Kind, set: &PieceSet, now: Ticks) {
        self.pieces += 1;
        self.kinds.resize(self.kinds.len().max(kind.index() + 1), 0);
        self.kinds[kind.index()] += 1;
        self.drought = if set[kind].name == 'I' { 0 } else { self.drought + 1 };
        self.locks.push(now);
    }

    pub fn count_clear(&mut self, line_clear: LineClear, now: Ticks) {
        if line_clear.spin.is_some() {
            self.spins += 1;
            self.t_spins += u32::from(line_clear.spun_by.is_none());
        }
        if line_clear.rows == 0 {
            return;
        }
        self.lines += line_clear.rows;
        self.burn = if line_clear.rows >= 4 { 0 } else { self.burn + line_clear.rows };
        self.clears[line_clear.rows.min(4) as usize - 1] += 1;
        self.perfect_clears += u32::from(line_clear.perfect);
        self.best_combo = self.best_combo.max(line_clear.combo);
        self.best_chain = self.best_chain.max(line_clear.chain);
        while self.splits.len() < self.lines as usize / 10 {
            self.splits.push(now);
        }
    }

    pub fn attack_per_piece(&self) -> f64 {
        f64::from(self.attack) / f64::from(self.pieces.max(1))
    }

    /// TETR.IO's measure of a player: attack and garbage rows cleared, for each 100 seconds.
    pub fn vs_score(&self, time: Ticks) -> f64 {
        f64::from(self.attack + self.dug) * 100_000.0 / time.0.max(1000) as f64
    }

    /// The game so far in at most `parts` equal stretches. The last may be shorter, and is left out
    /// if it is too short to judge by.
    pub fn pace(&self, time: Ticks, parts: u64) -> impl Iterator<Item = Stretch> {
        let length = Ticks::seconds(time.0.div_ceil(1000 * parts).max(1));
        let locked_before = |end: Ticks| self.locks.partition_point(|&lock| lock < end) as u32;
        let stretch = move |start: Ticks| Stretch {
            pieces: locked_before(start + length) - locked_before(start),
            time: (time - start).min(length),
        };
        (0..parts)
            .map(move |part| stretch(Ticks(part * length.0)))
            .filter(move |stretch| stretch.time + stretch.time >= length)
    }
}
