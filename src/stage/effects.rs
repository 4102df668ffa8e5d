//! What is shown for a moment after something happens. It runs on game time, so a pause holds it.

use crate::board::{Clear, Cleared};
use crate::game::{Action, Event, Game, LineClear, Locked, Ticks};

const CALLOUT_TIME: Ticks = Ticks(1800);
/// For this much of its time, a call-out is also written large in the well.
const MOMENT_TIME: Ticks = Ticks(900);
const LOCK_TIME: Ticks = Ticks(100);
const TENTH: Ticks = Ticks(100);
/// How long a clear is shown where the rules leave no time for it. Play goes on meanwhile.
const BRIEF: Ticks = Ticks(120);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClearAnimation {
    Flash,
    /// The middle of the rows has gone.
    Wipe,
    /// So many thirds of the way down.
    Fall(i32),
}

#[derive(Clone, Copy)]
pub struct Callout {
    pub line_clear: LineClear,
    pub points: u64,
    pub new_level: Option<u32>,
    since: Ticks,
}

/// Something that happened, and when.
struct Timed<T> {
    since: Ticks,
    what: T,
}

#[derive(Default)]
pub struct Effects {
    lock: Option<Timed<Locked>>,
    clear: Option<Timed<Cleared>>,
    callout: Option<Callout>,
    /// The shortest keys for the last piece, if it was a finesse fault.
    pub fault: Option<Vec<Action>>,
    next_fault: Option<Vec<Action>>,
    /// A piece has been played again after a fault.
    pub is_redo: bool,
}

impl Effects {
    pub(super) fn note(&mut self, at: Ticks, event: &Event) {
        match event.clone() {
            Event::Fault { shortest } => self.next_fault = Some(shortest),
            Event::Attacked(_) => {}
            Event::Locked(locked) => {
                self.lock = Some(Timed { since: at, what: locked });
                self.clear = None;
                self.fault = self.next_fault.take();
            }
            Event::Cleared(cleared) => {
                self.lock = None;
                self.clear = Some(Timed { since: at, what: cleared });
            }
            Event::Scored { line_clear, points } => {
                self.callout = Some(Callout { line_clear, points, new_level: None, since: at });
            }
            Event::LevelUp(level) => {
                self.callout =
                    self.callout.map(|callout| Callout { new_level: Some(level), ..callout });
            }
        }
    }

    /// The effects for a piece that is played again: only the keys that it should have taken.
    pub fn for_a_redo(shortest: Vec<Action>) -> Self {
        Self { fault: Some(shortest), is_redo: true, ..Self::default() }
    }

    pub fn callout(&self, game: &Game) -> Option<Callout> {
        self.callout.filter(|callout| game.now() < callout.since + CALLOUT_TIME)
    }

    /// The call-out, while it is new enough to be written large.
    pub fn moment(&self, game: &Game) -> Option<Callout> {
        if game.is_over() {
            return None;
        }
        self.callout.filter(|callout| game.now() < callout.since + MOMENT_TIME)
    }

    /// The piece that has just locked, if it cleared nothing.
    pub fn lock(&self, game: &Game) -> Option<Locked> {
        let lock = self.lock.as_ref()?;
        let is_shown = !game.is_over() && game.now() < lock.since + LOCK_TIME;
        is_shown.then_some(lock.what)
    }

    pub fn clear(&self, game: &Game) -> Option<(ClearAnimation, &Cleared)> {
        let (animation, _) = self.animation(game)?;
        Some((animation, &self.clear.as_ref()?.what))
    }

    /// The next tick at which the picture changes for an effect's sake, or for a stopwatch's.
    pub(super) fn next_due(&self, game: &Game) -> Option<Ticks> {
        if game.is_over() {
            return None;
        }
        let now = game.now();
        let dues = [
            self.animation(game).map(|(_, ends)| ends),
            self.lock.as_ref().map(|lock| lock.since + LOCK_TIME),
            self.callout.map(|callout| callout.since + MOMENT_TIME),
            self.callout.map(|callout| callout.since + CALLOUT_TIME),
            game.rules().has_stopwatch().then_some(Ticks(now.0 - now.0 % TENTH.0) + TENTH),
        ];
        dues.into_iter().flatten().filter(|&due| due > now).min()
    }

    /// The present step of a clear's animation, and when the step ends.
    fn animation(&self, game: &Game) -> Option<(ClearAnimation, Ticks)> {
        use ClearAnimation::*;
        if game.is_over() {
            return None;
        }
        let start = self.clear.as_ref()?.since;
        let steps: &[_] = match game.rules().clear {
            Clear::Naive => &[Flash, Wipe],
            _ => &[Flash, Wipe, Fall(0), Fall(1), Fall(2), Fall(3)],
        };
        let span = game.rules().step_delay().max(BRIEF).0;
        let ends = (1..).map(|count| start + Ticks(span * count / steps.len() as u64));
        steps.iter().copied().zip(ends).find(|&(_, ends)| game.now() < ends)
    }
}
