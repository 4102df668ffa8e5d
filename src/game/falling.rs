//! The piece in play, with its fall and lock timers.

use super::finesse::Presses;
use super::{Lock, Rules, Speed, Ticks};
use crate::board::{Piece, Turned};

/// After this many moves on the ground, a piece locks as soon as it rests.
pub const MOVE_LIMIT: u32 = 15;

#[derive(Clone, Debug)]
pub struct Falling {
    pub piece: Piece,
    pub resting: bool,
    /// The last movement, if that was a turn.
    pub turned: Option<Turned>,
    /// Progress towards the next row: a whole row is the rate's `ticks`.
    pub progress: u64,
    /// Whether the present slide has been counted among the moves.
    pub sliding: bool,
    pub presses: Presses,
    /// An imported game is moving it, so its timers stand still.
    pub is_imported: bool,
    rested: Ticks,
    lowest: i32,
    /// Moves since it touched down; `None` until it has.
    moves: Option<u32>,
}

impl Falling {
    pub fn new(piece: Piece) -> Self {
        Self {
            piece,
            resting: false,
            turned: None,
            progress: 0,
            sliding: false,
            presses: Presses::default(),
            is_imported: false,
            rested: Ticks::ZERO,
            lowest: piece.y,
            moves: None,
        }
    }

    pub fn move_to(&mut self, piece: Piece, resting: bool) {
        if piece != self.piece {
            self.turned = None;
        }
        if piece.y < self.lowest {
            self.lowest = piece.y;
            self.moves = None;
            self.rested = Ticks::ZERO;
        }
        if resting {
            self.moves.get_or_insert(0);
        }
        self.piece = piece;
        self.resting = resting;
    }

    /// Notes a successful shift or turn. Further steps of a slide restart the timer for free.
    pub fn steer(&mut self, lock: Lock, counts: bool) {
        if let (Lock::Move, Some(moves)) = (lock, &mut self.moves) {
            *moves += u32::from(counts);
            self.rested = Ticks::ZERO;
        }
    }

    pub fn is_out_of_moves(&self) -> bool {
        self.resting && self.moves >= Some(MOVE_LIMIT)
    }

    pub fn has_rested(&self, rules: &Rules) -> bool {
        let is_timed = !self.is_imported && rules.lock != Lock::Fall;
        is_timed && self.resting && self.rested >= rules.lock_delay
    }

    /// Lets time pass, up to the next thing due at most.
    pub fn wait(&mut self, time: Ticks, speed: Speed, lock: Lock) {
        if self.is_imported {
            return;
        }
        if self.resting && lock != Lock::Fall {
            self.rested += time;
            self.progress = 0;
        } else if let Speed::Steady(rate) = speed {
            self.progress += rate.rows * time.0;
        }
    }

    /// The whole rows of fall that are now due.
    pub fn take_rows(&mut self, speed: Speed) -> u64 {
        match speed {
            Speed::Still => 0,
            Speed::Instant => u64::MAX,
            Speed::Steady(rate) => {
                let rows = self.progress / rate.ticks;
                self.progress %= rate.ticks;
                rows
            }
        }
    }

    /// How long until it falls or locks.
    pub fn time_left(&self, speed: Speed, rules: &Rules) -> Option<Ticks> {
        if self.is_imported {
            return None;
        }
        if self.resting && rules.lock != Lock::Fall {
            return Some(rules.lock_delay - self.rested);
        }
        match speed {
            Speed::Still => None,
            Speed::Instant => Some(Ticks::ONE),
            Speed::Steady(rate) => {
                Some(Ticks(rate.ticks.saturating_sub(self.progress).div_ceil(rate.rows)))
            }
        }
    }
}
