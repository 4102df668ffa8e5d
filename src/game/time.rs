//! Game time, and how fast pieces fall.

use std::ops::{Add, AddAssign, Sub};

use strum::{EnumString, IntoStaticStr, VariantArray};

/// A time on a game's own clock, or a duration. One tick is a millisecond.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ticks(pub u64);

impl Ticks {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);

    pub const fn seconds(seconds: u64) -> Self {
        Self(seconds * 1000)
    }

    /// Frames at 60 a second, to the nearest tick.
    pub const fn frames(frames: u64) -> Self {
        Self((frames * 1000 + 30) / 60)
    }

    /// Frames of the NES, to the nearest tick.
    pub const fn nes_frames(frames: u64) -> Self {
        Self((frames * NES.ticks + NES.rows / 2) / NES.rows)
    }

    /// When a clock that shows this time next changes.
    pub fn next_second(self) -> Self {
        Self::seconds(self.0 / 1000 + 1)
    }

    /// `1:42`, or `1:01:42`.
    pub fn clock(self) -> String {
        let minutes = self.0 / 60_000;
        let seconds = self.0 / 1000 % 60;
        match minutes / 60 {
            0 => format!("{minutes}:{seconds:02}"),
            hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
        }
    }

    /// `1:42.517`.
    pub fn stopwatch(self) -> String {
        format!("{}.{:03}", self.clock(), self.0 % 1000)
    }
}

impl Add for Ticks {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Ticks {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

/// Stops at zero.
impl Sub for Ticks {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// Milliseconds since the program started. Unlike a game's clock, it never pauses or goes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Uptime(pub u64);

impl Add<Ticks> for Uptime {
    type Output = Self;

    fn add(self, time: Ticks) -> Self {
        Self(self.0 + time.0)
    }
}

/// The time from the earlier to the later, or else zero.
impl Sub for Uptime {
    type Output = Ticks;

    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}

/// So many rows in so many ticks: a fraction, so that nothing drifts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub rows: u64,
    pub ticks: u64,
}

/// A row in each frame of the NES, which shows 60.0988 of them a second.
const NES: Rate = Rate { rows: 600_988, ticks: 10_000_000 };

impl Rate {
    /// In lowest terms, so that equal rates compare equal. Neither part may be zero.
    pub fn new(rows: u64, ticks: u64) -> Self {
        let mut divisor = rows;
        let mut rest = ticks;
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Self { rows: rows / divisor, ticks: ticks / divisor }
    }

    pub fn per_second(rows: u64) -> Self {
        Self::new(rows, 1000)
    }

    pub fn exceeds(self, other: Self) -> bool {
        u128::from(self.rows) * u128::from(other.ticks)
            > u128::from(other.rows) * u128::from(self.ticks)
    }

    fn nes(frames_per_row: u64) -> Self {
        Self { ticks: NES.ticks * frames_per_row, ..NES }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speed {
    Still,
    Steady(Rate),
    Instant,
}

impl Speed {
    /// Rows a second, for showing and sorting. The rules never use it.
    pub fn per_second(self) -> f64 {
        match self {
            Self::Still => 0.0,
            Self::Steady(rate) => rate.rows as f64 * 1000.0 / rate.ticks as f64,
            Self::Instant => f64::INFINITY,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Curve {
    Guideline,
    Nes,
    /// As the guideline, but in a battle the speed grows with the time, as in TETR.IO's league.
    Tetrio,
}

/// In a battle under TETR.IO's curve, the speed grows each second from this time on.
const LEAGUE_SPEEDS_UP_FROM: Ticks = Ticks::seconds(120);

/// 0.02 G, and then 0.0035 G more each second.
pub fn league_speed(time: Ticks) -> Speed {
    const G: u64 = 10_000;
    let seconds = (time - LEAGUE_SPEEDS_UP_FROM).0 / 1000;
    let gravity = 200 + 35 * seconds;
    // The fraction is not reduced, since a piece's progress is counted in its units.
    let rate = Rate { rows: 60 * gravity, ticks: 1000 * G };
    if gravity >= 20 * G { Speed::Instant } else { Speed::Steady(rate) }
}

pub fn next_league_speed_up(time: Ticks) -> Ticks {
    time.max(LEAGUE_SPEEDS_UP_FROM).next_second()
}

/// (0.8 − 0.007 (L−1))^(L−1) seconds for levels 1 to 19.
const MICROSECONDS_PER_ROW: [u64; 19] = [
    1_000_000, 793_000, 617_796, 472_729, 355_197, 262_004, 189_677, 134_735, 93_882, 64_152,
    42_976, 28_218, 18_153, 11_439, 7_059, 4_264, 2_520, 1_457, 824,
];

const NES_FRAMES_PER_ROW: [u64; 30] = [
    48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2,
    1,
];

impl Curve {
    pub fn speed(self, level: u32) -> Speed {
        match self {
            Self::Guideline | Self::Tetrio => MICROSECONDS_PER_ROW
                .get(level.saturating_sub(1) as usize)
                .map_or(Speed::Instant, |&ticks| Speed::Steady(Rate { rows: 1000, ticks })),
            Self::Nes => Speed::Steady(Rate::nes(NES_FRAMES_PER_ROW[level.min(29) as usize])),
        }
    }

    pub fn level(self, start: u32, lines: u32) -> u32 {
        let first_step = match self {
            Self::Guideline | Self::Tetrio => 10,
            Self::Nes => (10 * start + 10).min((10 * start).saturating_sub(50).max(100)),
        };
        start + (lines + 10).saturating_sub(first_step) / 10
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoftDrop {
    /// This many times the fall speed, and at least this many rows a second.
    Factor(u32),
    /// A row every two frames.
    Nes,
    /// A row a frame, and a piece that has landed locks. No setting chooses it.
    Master,
    Instant,
}

impl SoftDrop {
    pub fn speed(self, fall: Speed) -> Speed {
        let (least, factor) = match self {
            Self::Instant => return Speed::Instant,
            Self::Nes => (Rate::nes(2), 1),
            Self::Master => (Rate::per_second(60), 1),
            Self::Factor(factor) => (Rate::per_second(factor.into()), factor.into()),
        };
        match fall {
            Speed::Instant => Speed::Instant,
            Speed::Still => Speed::Steady(least),
            Speed::Steady(rate) => {
                let sped = Rate { rows: rate.rows * factor, ..rate };
                Speed::Steady(if sped.exceeds(least) { sped } else { least })
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryDelay {
    Fixed(Ticks),
    /// Longer the higher the last piece locked.
    Nes,
}

impl EntryDelay {
    pub fn after_lock_at(self, pivot_row: i32) -> Ticks {
        match self {
            Self::Fixed(delay) => delay,
            Self::Nes => Ticks::nes_frames(10 + 2 * ((pivot_row + 2) / 4).clamp(0, 4) as u64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_guideline_table_follows_its_formula() {
        for (step, &micros) in (0..).zip(&MICROSECONDS_PER_ROW) {
            let seconds = (0.8 - 0.007 * f64::from(step)).powi(step);
            assert_eq!(micros, (seconds * 1e6).round() as u64, "level {}", step + 1);
        }
        assert_eq!(Curve::Guideline.speed(20), Speed::Instant);
    }

    #[test]
    fn the_first_nes_level_up_depends_on_the_start() {
        for (start, lines) in [(0, 10), (5, 60), (9, 100), (15, 100), (18, 130), (19, 140)] {
            assert_eq!(Curve::Nes.level(start, lines - 1), start);
            assert_eq!(Curve::Nes.level(start, lines), start + 1);
            assert_eq!(Curve::Nes.level(start, lines + 10), start + 2);
        }
    }

    #[test]
    fn the_nes_entry_delay_grows_with_height() {
        let frames =
            [10, 10, 12, 12, 12, 12, 14, 14, 14, 14, 16, 16, 16, 16, 18, 18, 18, 18, 18, 18];
        for (row, frames) in (0..).zip(frames) {
            assert_eq!(EntryDelay::Nes.after_lock_at(row), Ticks::nes_frames(frames));
        }
        assert_eq!(Ticks::nes_frames(16), Ticks(266));
    }

    #[test]
    fn times_read_as_on_a_clock() {
        assert_eq!(Ticks(102_517).stopwatch(), "1:42.517");
        assert_eq!(Ticks::seconds(3702).clock(), "1:01:42");
    }
}
