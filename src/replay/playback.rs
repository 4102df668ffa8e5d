//! A match that has been played, ready to be watched.

use anyhow::Result;

use super::record::Replay;
use super::recording::Recording;
use crate::arena::SeatId;
use crate::game::Ticks;

pub struct Playback {
    /// The match as it stands at its end.
    pub whole: Recording,
    /// How the file's claimed result differs from that of its inputs.
    pub mismatch: Option<String>,
    /// The game is ranked and has not ended, so it must not be studied with any help.
    pub is_ranked_in_play: bool,
}

impl Playback {
    pub fn of(played: &Recording) -> Self {
        Self { whole: played.clone(), mismatch: None, is_ranked_in_play: false }
    }

    /// Plays the whole replay through, which for a long one takes a while.
    pub fn load(replay: &Replay) -> Result<Self> {
        let whole = replay.play()?;
        let is_ranked_in_play = replay.label.is_saved && !whole.is_practice();
        Ok(Self { mismatch: replay.mismatch(&whole), whole, is_ranked_in_play })
    }

    pub fn length(&self) -> Ticks {
        self.whole.games.now()
    }

    /// The seat's first lock after this tick, or else the end.
    pub fn lock_after(&self, seat: SeatId, tick: Ticks) -> Ticks {
        let locks = &self.whole.games.game(seat).stats().locks;
        let earlier = locks.partition_point(|&lock| lock <= tick);
        locks.get(earlier).unwrap_or(self.length())
    }

    /// The seat's last lock before this tick, or else the start.
    pub fn lock_before(&self, seat: SeatId, tick: Ticks) -> Ticks {
        let locks = &self.whole.games.game(seat).stats().locks;
        let earlier = locks.partition_point(|&lock| lock < tick);
        earlier.checked_sub(1).and_then(|last| locks.get(last)).unwrap_or_default()
    }
}
