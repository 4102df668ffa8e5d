//! A game between two pieces: what the bot, the drills and the review all plan from.

use crate::board::{Board, Clear, Kind, Stack};
use crate::game::{Rules, Streak};

/// Only what a placement changes. The rules and the queue are in the [`View`](super::View).
#[derive(Clone)]
pub struct Position {
    pub stack: Stack,
    /// The board is kept only under a clear rule that needs more than the stack.
    pub board: Option<Board>,
    pub streak: Streak,
    pub in_hold: Option<Kind>,
    /// How much of the view's queue is gone.
    pub used: usize,
    /// The rows of garbage that an attack could still cancel.
    pub waiting: i32,
    /// The rows of garbage that have come since the view. Their holes are unknown, so they are
    /// not in the stack.
    pub risen: i32,
}

impl Position {
    pub fn new(stack: Stack, streak: Streak, in_hold: Option<Kind>) -> Self {
        Self { stack, board: None, streak, in_hold, used: 0, waiting: 0, risen: 0 }
    }

    /// The start of a game on this board.
    pub fn on(board: &Board, rules: &Rules) -> Self {
        Self {
            board: (rules.clear != Clear::Naive).then(|| board.clone()),
            ..Self::new(board.stack().clone(), Streak::default(), rules.in_hold)
        }
    }
}
