//! Game time against real time. Every match on screen, and every seat in a room, runs by one.

use crate::game::{Ticks, Uptime};

/// How fast a clock runs, in quarters of real time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tempo(u64);

impl Tempo {
    const REAL_TIME: Self = Self(4);
    const FASTEST: Self = Self(64);

    pub fn faster(self) -> Self {
        Self((self.0 * 2).min(Self::FASTEST.0))
    }

    pub fn slower(self) -> Self {
        Self(self.0.div_ceil(2))
    }

    /// How many times as fast as real time it is.
    pub fn factor(self) -> f64 {
        self.0 as f64 / Self::REAL_TIME.0 as f64
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The time that the clock shows until it starts.
    from: Ticks,
    /// The start is in the future during a countdown, and `None` while the clock is stopped.
    start: Option<Uptime>,
    tempo: Tempo,
}

impl Clock {
    pub fn stopped(time: Ticks) -> Self {
        Self { from: time, start: None, tempo: Tempo::REAL_TIME }
    }

    /// A clock that shows `from` until `start`, and then runs.
    pub fn running(from: Ticks, start: Uptime) -> Self {
        Self { from, start: Some(start), tempo: Tempo::REAL_TIME }
    }

    pub fn at_tempo(self, tempo: Tempo) -> Self {
        Self { tempo, ..self }
    }

    pub fn tempo(self) -> Tempo {
        self.tempo
    }

    #[cfg(unix)]
    pub fn start(self) -> Option<Uptime> {
        self.start
    }

    /// A clock that is counting down to its start is running too.
    pub fn is_running(self) -> bool {
        self.start.is_some()
    }

    pub fn time(self, now: Uptime) -> Ticks {
        let Some(start) = self.start else { return self.from };
        let real = now - start;
        self.from + Ticks(real.0 * self.tempo.0 / Tempo::REAL_TIME.0)
    }

    /// When a running clock shows this time.
    pub fn reaches(self, time: Ticks) -> Option<Uptime> {
        let ahead = time - self.from;
        let real = Ticks((ahead.0 * Tempo::REAL_TIME.0).div_ceil(self.tempo.0));
        Some(self.start? + real)
    }
}
