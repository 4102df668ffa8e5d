//! One player's game, on its own clock, with the log that it can be rebuilt from.

use std::sync::Arc;

use crate::game::{Event, Game, History, Input, Rules, Ticks};

/// No record is longer.
pub const MAX_TIME: Ticks = Ticks::seconds(100 * 3600);
/// No record takes more [`Game::effort`] to play, over all its seats: a few seconds' worth.
const MAX_EFFORT: u64 = 80_000_000;
/// Going back replays at most this much effort, which takes about a millisecond.
const CHECKPOINT_EFFORT: u64 = 40_000;
/// Time passes in steps of this at most, so that limits are checked and old events dropped.
const STEP: Ticks = Ticks::seconds(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Logged {
    pub at: Ticks,
    pub input: Input,
}

/// Inputs in order of time.
pub type Log = History<Logged>;

#[derive(Debug)]
struct Checkpoint {
    game: Game,
    /// The length of the log by then.
    inputs: usize,
}

#[derive(Clone, Debug)]
pub struct Seat {
    game: Game,
    log: Log,
    /// The first checkpoint is the start of the game. There are none if the seat keeps no record.
    checkpoints: Vec<Arc<Checkpoint>>,
    max_effort: u64,
}

impl Seat {
    /// One of so many seats.
    pub(super) fn new(rules: Rules, seed: u64, seats: usize) -> Self {
        let game = Game::new(rules, seed);
        let checkpoints = vec![Arc::new(Checkpoint { game: game.clone(), inputs: 0 })];
        Self { game, log: Log::default(), checkpoints, max_effort: MAX_EFFORT / seats as u64 }
    }

    pub(super) fn stop_recording(&mut self) {
        self.checkpoints.clear();
    }

    fn is_recorded(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Whether the record has reached one of its limits, so that the game can go no further.
    pub fn is_full(&self) -> bool {
        self.is_recorded() && (self.game.now() >= MAX_TIME || self.game.effort() > self.max_effort)
    }

    pub fn has_stopped(&self) -> bool {
        self.game.is_over() || self.is_full()
    }

    pub fn advance(&mut self, to: Ticks) {
        while self.game.now() < to && !self.has_stopped() {
            // Steps end at the same ticks whatever the calls, and so at `MAX_TIME` too.
            let step_ends = Ticks((self.game.now().0 / STEP.0 + 1) * STEP.0);
            self.game.advance(step_ends.min(to));
            self.keep_a_checkpoint();
        }
    }

    pub fn input(&mut self, input: Input) {
        if !self.has_stopped() {
            if self.is_recorded() {
                self.log.push(Logged { at: self.game.now(), input });
            }
            self.game.input(input);
            self.keep_a_checkpoint();
        }
    }

    pub(super) fn take_events(&mut self) -> impl Iterator<Item = (Ticks, Event)> {
        self.game.take_events()
    }

    fn keep_a_checkpoint(&mut self) {
        let is_due =
            |last: &Arc<Checkpoint>| self.game.effort() >= last.game.effort() + CHECKPOINT_EFFORT;
        if self.checkpoints.last().is_some_and(is_due) {
            let mut game = self.game.clone();
            game.forget_events(0);
            self.checkpoints.push(Arc::new(Checkpoint { game, inputs: self.log.len() }));
        }
    }

    /// Plays on to tick `to` by a log of which this seat's own is the start.
    pub fn follow(&mut self, log: &Log, to: Ticks) {
        self.follow_while(log, to, |_| true);
    }

    fn follow_while(&mut self, log: &Log, to: Ticks, goes_on: impl Fn(&Game) -> bool) {
        for Logged { at, input } in log.iter_from(self.log.len()).take_while(|next| next.at <= to) {
            self.skip_to(at);
            if self.has_stopped() || !goes_on(&self.game) {
                return;
            }
            self.input(input);
        }
        self.skip_to(to);
    }

    /// Advances, and keeps only as many events as could still be on show.
    fn skip_to(&mut self, to: Ticks) {
        const SHOWN: usize = 16;
        self.game.forget_events(SHOWN);
        while self.game.now() < to && !self.has_stopped() {
            self.advance(to.min(self.game.now() + STEP));
            self.game.forget_events(SHOWN);
        }
    }

    /// This seat as it stood at the end of tick `to`.
    pub fn at(&self, to: Ticks) -> Self {
        self.rebuilt(to, |_| true)
    }

    /// This seat as it stood just after so many pieces had locked.
    pub fn after_pieces(&self, pieces: u32) -> Self {
        let last = (pieces as usize).checked_sub(1);
        let locked = last.and_then(|last| self.game.stats().locks.get(last));
        self.rebuilt(locked.unwrap_or_default(), |game| game.stats().pieces < pieces)
    }

    fn rebuilt(&self, to: Ticks, goes_on: impl Fn(&Game) -> bool) -> Self {
        let earlier = self.checkpoints.partition_point(|checkpoint| checkpoint.game.now() < to);
        let checkpoints = self.checkpoints[..earlier.max(1)].to_vec();
        let Checkpoint { game, inputs } = &*checkpoints[checkpoints.len() - 1];
        let game = game.clone();
        let mut log = self.log.clone();
        log.truncate(*inputs);
        let mut seat = Self { game, log, checkpoints, max_effort: self.max_effort };
        seat.follow_while(&self.log, to.min(self.game.now()), goes_on);
        seat
    }
}
