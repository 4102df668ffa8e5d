//! One game in integer ticks: a function of its rules, seed and inputs. Inputs in, events out.

mod action;
mod attack;
mod control;
mod dealer;
mod event;
mod falling;
mod finesse;
mod garbage;
mod goal;
mod grade;
mod history;
mod imported;
mod landing;
mod mode;
mod nes;
mod rules;
mod score;
mod shift;
mod skill;
mod stats;
#[cfg(test)]
mod tests;
mod time;

use std::sync::Arc;

pub use action::{Action, Input, Side};
pub use attack::AttackTable;
pub use dealer::{Random, Randomizer};
pub use event::{Event, Locked, Outcome};
pub use falling::MOVE_LIMIT;
pub use goal::{Goal, RankedBy};
pub use grade::Grade;
pub use history::History;
pub use imported::Imported;
pub use mode::master::Master;
pub use mode::{ColumnKind, DrillKind, FigureKind, Mode, Tactic};
pub use nes::Handling;
pub use rules::{Lock, Rules, TopOut};
pub use score::{LineClear, Scoring, Streak, grouped};
pub use skill::Skill;
pub use stats::Stats;
pub use time::{Curve, EntryDelay, Rate, SoftDrop, Speed, Ticks, Uptime};

use crate::board::{Board, Kind, Piece, Shapes};
use dealer::Dealer;
use falling::Falling;
use finesse::Finesse;
use garbage::Garbage;
use shift::AutoShift;

const SOLID_ROW_EVERY: Ticks = Ticks::seconds(4);

#[derive(Clone, Debug)]
enum Phase {
    Falling(Falling),
    /// Showing step `chain` of a clear, with the entry delay still to come.
    Clearing {
        until: Ticks,
        chain: u32,
        entry: Ticks,
    },
    Entering {
        until: Ticks,
    },
    Over(Outcome),
}

#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules>,
    shapes: Arc<Shapes>,
    finesse: Arc<Finesse>,
    now: Ticks,
    phase: Phase,
    board: Board,
    dealer: Dealer,
    in_hold: Option<Kind>,
    hold_used: bool,
    shift: AutoShift,
    nes: nes::Controller,
    master: Option<Master>,
    soft_dropping: bool,
    /// Turns and holds pressed during a delay, for the next piece.
    early: Vec<Action>,
    streak: Streak,
    garbage: Garbage,
    solid_rows: i32,
    effort: u64,
    stats: Stats,
    events: Vec<(Ticks, Event)>,
}

impl Game {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut game = Self {
            shapes: Arc::new(rules.shapes()),
            finesse: Arc::new(Finesse::new(&rules)),
            now: Ticks::ZERO,
            phase: Phase::Entering { until: Ticks::ZERO },
            board: rules.board.clone().unwrap_or_else(|| Board::new(rules.width)),
            dealer: Dealer::new(&rules, seed),
            in_hold: rules.in_hold,
            hold_used: false,
            shift: AutoShift::default(),
            nes: nes::Controller::default(),
            master: rules.is_master().then(Master::default),
            soft_dropping: false,
            early: Vec::new(),
            streak: Streak::default(),
            garbage: Garbage::new(seed),
            solid_rows: 0,
            effort: 0,
            stats: Stats::default(),
            events: Vec::new(),
            rules: Arc::new(rules),
        };
        match game.rules.goal() {
            // Three blocks left over are what lets every piece of a four-wide combo clear a row.
            Goal::Combo if game.rules.board.is_none() => game.garbage.refill(&mut game.board, 1),
            Goal::Survive => game.garbage.start_the_clock(),
            _ => {}
        }
        game.next_piece();
        game
    }

    /// Plays the timers up to and including tick `to`. Time stops when the game is over.
    pub fn advance(&mut self, to: Ticks) {
        while self.now < to && !self.is_over() {
            let due = self.next_due().filter(|&due| due <= to);
            let until = due.unwrap_or(to);
            let speed = self.speed();
            if let Phase::Falling(falling) = &mut self.phase {
                falling.wait(until - self.now, speed, self.rules.lock);
            }
            self.count_as_nes(until - self.now);
            self.now = until;
            if due.is_some() {
                self.tick();
            }
        }
    }

    /// The next tick at which anything happens without an input.
    pub fn next_due(&self) -> Option<Ticks> {
        let phase_ends = match &self.phase {
            Phase::Over(_) => return None,
            Phase::Clearing { until, .. } | Phase::Entering { until } => Some(*until),
            Phase::Falling(falling) => {
                falling.time_left(self.speed(), &self.rules).map(|left| self.now + left)
            }
        };
        let others = [
            self.next_shift().map(|slide| slide.due),
            self.rules.goal().deadline(),
            self.next_solid_row(),
            self.hangs_until(),
            self.rules.has_rising_gravity().then(|| time::next_league_speed_up(self.now)),
            self.garbage.next_timed_row(),
        ];
        let due = others.into_iter().chain([phase_ends]).flatten().min();
        due.map(|due| due.max(self.now + Ticks::ONE))
    }

    fn next_solid_row(&self) -> Option<Ticks> {
        Some(self.rules.solid_after? + Ticks(self.solid_rows as u64 * SOLID_ROW_EVERY.0))
    }

    fn tick(&mut self) {
        self.effort += self.cost_of_a_step();
        if self.next_solid_row().is_some_and(|due| due <= self.now) {
            self.raise_solid_row();
        }
        let has_sent_a_row = self.garbage.tick(self.now);
        // Otherwise a player could outlast the garbage by never locking a piece.
        if has_sent_a_row && self.garbage.waiting() > self.rules.height as u32 {
            self.end(Outcome::ToppedOut);
        }
        if self.rules.goal().deadline() == Some(self.now) {
            self.end(Outcome::Won);
        }
        match self.phase {
            Phase::Clearing { until, chain, entry } if until <= self.now => {
                self.continue_chain(chain, entry);
            }
            Phase::Entering { until } if until <= self.now => self.next_piece(),
            Phase::Falling(_) => {
                let locked = self.stats.pieces;
                self.auto_shift();
                if self.stats.pieces == locked {
                    self.fall();
                }
            }
            _ => {}
        }
    }

    /// Ends the game, unless it has ended already.
    fn end(&mut self, outcome: Outcome) {
        if !self.is_over() {
            self.phase = Phase::Over(outcome);
        }
    }

    /// A measure of the work that playing the game has taken, the same on every machine.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// Finding where a piece lands takes longer on a tall stack.
    fn cost_of_a_step(&self) -> u64 {
        2 + self.board.stack().top() as u64 / 8
    }

    pub fn forget_events(&mut self, all_but: usize) {
        self.events.drain(..self.events.len().saturating_sub(all_but));
    }

    pub fn take_events(&mut self) -> impl Iterator<Item = (Ticks, Event)> {
        self.events.drain(..)
    }

    fn announce(&mut self, event: Event) {
        self.events.push((self.now, event));
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn shapes(&self) -> &Arc<Shapes> {
        &self.shapes
    }

    pub fn now(&self) -> Ticks {
        self.now
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn stats(&self) -> &Stats {
        &self.stats
    }

    pub fn streak(&self) -> Streak {
        self.streak
    }

    pub fn level(&self) -> u32 {
        self.master().map_or_else(|| self.rules.level_at(self.stats.lines), Master::level)
    }

    pub fn master(&self) -> Option<&Master> {
        self.master.as_ref()
    }

    pub fn grade(&self) -> Option<Grade> {
        Some(self.master()?.grade(self.stats.score))
    }

    /// How fast a piece falls by itself.
    pub fn gravity(&self) -> Speed {
        if let Some(master) = &self.master {
            master.gravity()
        } else if self.rules.has_rising_gravity() {
            time::league_speed(self.now)
        } else {
            self.rules.speed_at(self.level())
        }
    }

    /// How fast the piece is falling, soft drop included.
    pub fn speed(&self) -> Speed {
        if self.hangs_until().is_some() {
            Speed::Still
        } else if self.soft_dropping {
            self.soft_drop().speed(self.gravity())
        } else {
            self.gravity()
        }
    }

    fn soft_drop(&self) -> SoftDrop {
        if self.master.is_some() {
            SoftDrop::Master
        } else if self.is_nes() {
            SoftDrop::Nes
        } else {
            self.rules.soft_drop
        }
    }

    pub fn piece(&self) -> Option<Piece> {
        match &self.phase {
            Phase::Falling(falling) => Some(falling.piece),
            _ => None,
        }
    }

    /// Where the piece would land.
    pub fn ghost(&self) -> Option<Piece> {
        Some(self.shapes.dropped(self.board.stack(), self.piece()?))
    }

    pub fn in_hold(&self) -> Option<Kind> {
        self.in_hold
    }

    pub fn can_hold(&self) -> bool {
        self.rules.hold && !self.hold_used
    }

    pub fn previews(&self) -> impl Iterator<Item = Kind> {
        self.dealer.upcoming().take(self.rules.next as usize)
    }

    /// What is left in the bag after the previews.
    pub fn bag(&self) -> &[Kind] {
        self.dealer.bag()
    }

    /// The rows of garbage on their way.
    pub fn incoming(&self) -> u32 {
        self.garbage.waiting()
    }

    /// The rows under the board that cannot be cleared. `rules().height` is what they have left.
    pub fn solid_rows(&self) -> i32 {
        self.solid_rows
    }

    pub fn outcome(&self) -> Outcome {
        match self.phase {
            Phase::Over(outcome) => outcome,
            _ => Outcome::Unfinished,
        }
    }

    pub fn is_over(&self) -> bool {
        self.outcome() != Outcome::Unfinished
    }
}
