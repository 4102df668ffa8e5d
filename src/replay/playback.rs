//! Moving back and forth through a replay.

use super::{Recording, Replay};
use crate::game::Ticks;

pub struct Playback {
    replay: Replay,
    /// The game as it stands at the present position.
    pub recording: Recording,
    /// When each piece locked.
    locks: Vec<Ticks>,
    pub mismatch: Option<String>,
}

impl Playback {
    pub fn new(mut replay: Replay) -> Self {
        let whole = replay.play();
        replay.end = whole.games.now();
        let mut playback = Self {
            recording: Recording::new(replay.settings.clone()),
            locks: whole.locks.iter().map(|lock| lock.0).collect(),
            mismatch: replay.mismatch(&whole),
            replay,
        };
        playback.seek(Ticks::ZERO);
        playback
    }

    pub fn position(&self) -> Ticks {
        self.recording.games.now()
    }

    pub fn length(&self) -> Ticks {
        self.replay.end
    }

    pub fn seek(&mut self, to: Ticks) {
        if to < self.position() {
            self.recording = Recording::new(self.replay.settings.clone());
        }
        self.recording.follow(&self.replay.log, to.min(self.length()));
    }

    /// The next tick at which anything changes.
    pub fn next_due(&self) -> Ticks {
        let input = self.replay.log.get(self.recording.log.len()).map(|entry| entry.at);
        input.into_iter().chain(self.recording.games.next_due()).fold(self.length(), Ticks::min)
    }

    pub fn next_lock(&self) -> Ticks {
        self.locks.iter().copied().find(|&lock| lock > self.position()).unwrap_or(self.length())
    }

    pub fn previous_lock(&self) -> Ticks {
        self.locks.iter().copied().rfind(|&lock| lock < self.position()).unwrap_or(Ticks::ZERO)
    }
}
