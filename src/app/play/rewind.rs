//! Rewinds a game for a player who could not see it.

use super::{LAST_LOOK, Play, Reason, Status};
use crate::app::Context;
use crate::game::{Outcome, Ticks};
use crate::replay::{Recording, Silence};

/// Under a multiplexer, only this shows that the player has gone: so many pieces in a row lock
/// with no key, and the last of them at least so long after one.
const UNTOUCHED_PIECES: u32 = 3;
const UNTOUCHED_TIME: Ticks = Ticks(1500);

/// The last sign that the player was there.
#[derive(Default)]
pub struct LastKey {
    /// No rewind goes back beyond this game time.
    pub at: Ticks,
    locks_since: u32,
    /// The player is taken to have gone.
    is_overdue: bool,
    /// The game goes back to each key only once, so a player who does nothing can top out.
    was_rewound_to: bool,
}

impl LastKey {
    pub fn at(at: Ticks) -> Self {
        Self { at, ..Self::default() }
    }

    /// The key that ends a pause shows that the player is there, but plays nothing.
    pub fn resume(&mut self, at: Ticks) {
        *self = Self { was_rewound_to: self.was_rewound_to, ..Self::at(at) };
    }

    /// Notes a piece that locked by itself.
    pub fn note_lock(&mut self, at: Ticks) {
        self.locks_since += 1;
        let is_long = self.locks_since >= UNTOUCHED_PIECES && at - self.at >= UNTOUCHED_TIME;
        self.is_overdue = is_long && !self.was_rewound_to;
    }
}

impl Play {
    /// Goes back to the last frame that the player saw, or to their last key if that is later.
    pub(in crate::app) fn rewind_to_last_seen(&mut self, cx: &Context) {
        if matches!(self.status, Status::Playing) && !self.is_demo() {
            let seen = self.stage.clock().time(cx.link.seen.unwrap_or(cx.now()));
            self.rewind(seen.max(self.last_key.at), Silence::Stall, cx);
        }
    }

    /// Whether the game has ended, or its keys have stopped.
    pub(super) fn has_stopped(&self) -> bool {
        self.recording().games.is_over() || self.last_key.is_overdue && self.is_kept()
    }

    /// A game that stopped with no key waits until its picture has arrived, since the cause may
    /// turn out to be a stall. Then it ends, or goes back to the last key.
    pub(super) fn settle_once_seen(&mut self, cx: &mut Context) {
        let position = self.stage.position();
        let stopped_at = self.stage.clock().reaches(position);
        let is_seen = cx.link.seen.is_none() || cx.link.seen >= stopped_at;
        let may_go_back = position > self.last_key.at && self.is_kept();
        if may_go_back && !is_seen {
            return;
        }
        let has_won = self.stage.game().outcome() == Outcome::Won;
        if may_go_back && self.last_key.is_overdue && !has_won {
            self.last_key.was_rewound_to = true;
            self.rewind(self.last_key.at, Silence::NoKeys, cx);
            self.pause(Reason::NoKeys, cx);
        } else {
            cx.ring();
            self.end(LAST_LOOK, cx);
        }
    }

    fn rewind(&mut self, to: Ticks, cause: Silence, cx: &Context) {
        if to < self.stage.position() {
            self.is_owed_a_look = true;
            self.go_back(cx, |recording| recording.rewind(to, cause));
        }
    }

    pub(super) fn go_back(&mut self, cx: &Context, go: impl FnOnce(&mut Recording)) {
        self.stage.jump(cx.now(), go);
        self.thinkers.start_over();
    }
}
