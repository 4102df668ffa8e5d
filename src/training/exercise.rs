//! A position and what to reach from it: whether that can still be done, and how.

use super::lesson::Build;
use super::puzzle::{self, Goal, Task};
use super::solver::{Allowed, MAX_LINES, Queue, Solver};
use crate::board::{Clear, Pattern};
use crate::budget::{Budget, Spent};
use crate::game::{Game, Input, Lock, Mode, Rules, Speed, Ticks};
use crate::moves::{Placement, View};

#[derive(Clone)]
pub enum Aim {
    /// A perfect clear within this many more rows.
    Perfect(i32),
    Goal(Goal),
    Build(Build),
    Met,
    Missed,
}

/// What a search for an aim found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solution {
    /// A solution starts with this placement.
    Found(Placement),
    None,
    /// The search was cancelled, or past its limits.
    Unknown,
}

impl From<Result<Option<Placement>, Spent>> for Solution {
    fn from(searched: Result<Option<Placement>, Spent>) -> Self {
        match searched {
            Ok(Some(first)) => Self::Found(first),
            Ok(None) => Self::None,
            Err(Spent) => Self::Unknown,
        }
    }
}

#[derive(Clone)]
pub struct Exercise {
    /// The whole queue is in sight. Once the game is over, this stays the view of the last piece.
    pub view: View,
    pub aim: Aim,
}

impl Exercise {
    pub fn is_met(&self) -> bool {
        matches!(self.aim, Aim::Met)
    }

    pub fn is_over(&self) -> bool {
        matches!(self.aim, Aim::Met | Aim::Missed)
    }

    /// The rules of a game from the exercise's start, with the player's handling and nothing to
    /// hurry them.
    pub fn game_rules(&self, player: &Rules) -> Rules {
        Rules {
            mode: Mode::Puzzle,
            lines: None,
            queue: Pattern::of(&self.view.queue),
            finite_queue: true,
            gravity: Some(Speed::Still),
            lock: Lock::Step,
            lock_delay: Ticks::seconds(86_400),
            hard_drop: true,
            das: player.das,
            arr: player.arr,
            soft_drop: player.soft_drop,
            ..Rules::clone(&self.view.rules)
        }
    }

    pub fn after(&self, placement: Placement) -> Self {
        let aim = self.aim_after(placement);
        match self.view.next(placement) {
            Some(view) => Self { view, aim },
            None if matches!(aim, Aim::Met) => Self { aim, ..self.clone() },
            None => Self { aim: Aim::Missed, ..self.clone() },
        }
    }

    /// A hold that gives no piece, or one with no room, ends the exercise.
    pub fn after_hold(&self) -> Self {
        match self.view.after_hold() {
            Some(view) => Self { view, aim: self.aim.clone() },
            None => Self { aim: Aim::Missed, ..self.clone() },
        }
    }

    fn aim_after(&self, placement: Placement) -> Aim {
        let view = &self.view;
        if view.rules.tops_out(placement.piece, view.shapes.of(placement.piece)) {
            return Aim::Missed;
        }
        match &self.aim {
            Aim::Perfect(lines) => {
                let clears = view.line_clears(placement);
                let rows: u32 = clears.iter().map(|clear| clear.rows).sum();
                let is_perfect = clears.iter().any(|clear| clear.perfect);
                if is_perfect { Aim::Met } else { Aim::Perfect(lines - rows as i32) }
            }
            Aim::Goal(goal) => {
                let mut goal = goal.clone();
                view.line_clears(placement).into_iter().for_each(|clear| goal.count(clear));
                if goal.is_met() { Aim::Met } else { Aim::Goal(goal) }
            }
            Aim::Build(build) => match build.after(&view.position.stack, &view.shapes, placement) {
                Some(build) if build.is_done() => Aim::Met,
                Some(build) => Aim::Build(build),
                None => Aim::Missed,
            },
            Aim::Met | Aim::Missed => self.aim.clone(),
        }
    }

    /// The game in which a solution is followed to the aim, key by key, if there is a solution.
    pub fn played_out(mut self) -> Option<Game> {
        let mut game = Game::new(self.game_rules(&Rules::default()), 0);
        while !self.is_met() {
            let Solution::Found(next) = self.solve(&Budget::unlimited()) else { return None };
            for key in self.view.keys_to(next)? {
                game.input(Input::Tap(key));
            }
            while game.piece().is_none() && !game.is_over() {
                game.advance(game.next_due()?);
            }
            self = self.after(next);
        }
        Some(game)
    }

    pub fn solve(&self, budget: &Budget) -> Solution {
        let rules = &self.view.rules;
        match &self.aim {
            Aim::Perfect(lines) => perfect_clear(&self.view, *lines, budget),
            Aim::Goal(goal) if goal.tasks == [Task::Perfect] && rules.clear == Clear::Naive => {
                perfect_clear(&self.view, MAX_LINES.min(rules.height), budget)
            }
            Aim::Goal(_) => puzzle::solve(self, budget).into(),
            Aim::Build(build) => build.solve(&self.view, budget).into(),
            Aim::Met | Aim::Missed => Solution::None,
        }
    }
}

/// Whether the pieces in view can empty the board within so many rows.
pub(super) fn perfect_clear(view: &View, lines: i32, budget: &Budget) -> Solution {
    let mut kinds = view.queue.clone();
    kinds.splice(1..1, view.position.in_hold);
    let queue = Queue { kinds: &kinds, committed: !view.can_hold };
    let allowed = Allowed::by(&view.rules, &view.shapes);
    match Solver::new(&view.position.stack, lines, allowed).solve(queue, budget) {
        Ok(Some(pieces)) => {
            let first = view.choices(&view.position).find(|choice| choice.piece == pieces[0]);
            first.map_or(Solution::Unknown, Solution::Found)
        }
        Ok(None) => Solution::None,
        Err(_) => Solution::Unknown,
    }
}
