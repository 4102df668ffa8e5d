//! The count before a match starts or goes on.

use crate::arena::SeatId;
use crate::game::{Action, Ticks, Uptime};

/// A short countdown has this many numbers. A long one counts seconds.
const BEATS: u64 = 3;

pub struct Countdown {
    end: Uptime,
    /// How long each number is shown.
    beat: Ticks,
    /// These keys are pressed at the first tick.
    pub held_keys: Vec<(SeatId, Action)>,
}

impl Countdown {
    pub fn new(now: Uptime, length: Ticks) -> Self {
        let beat = Ticks(length.0.div_ceil(BEATS)).clamp(Ticks::ONE, Ticks::seconds(1));
        Self { end: now + length, beat, held_keys: Vec::new() }
    }

    /// There is no number once the time is up.
    pub fn number(&self, now: Uptime) -> Option<u64> {
        let left = self.end - now;
        (left > Ticks::ZERO).then(|| left.0.div_ceil(self.beat.0))
    }

    pub fn next_beat(&self, now: Uptime) -> Uptime {
        let Some(number) = self.number(now) else { return now };
        let later_beats = Ticks((number - 1) * self.beat.0);
        now + (self.end - now - later_beats)
    }
}
