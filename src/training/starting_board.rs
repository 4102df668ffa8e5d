//! The board and rules that an exercise starts from, before any piece is dealt.

use std::sync::Arc;

use super::solver::Allowed;
use crate::board::{Board, Kind, Shapes};
use crate::game::Rules;
use crate::moves::{Position, View};

#[derive(Clone)]
pub struct StartingBoard {
    pub rules: Arc<Rules>,
    pub shapes: Arc<Shapes>,
    /// The same as the board in `rules`, which has had its full rows cleared.
    pub board: Board,
}

impl StartingBoard {
    pub fn new(mut rules: Rules) -> Self {
        let mut board = rules.board.take().unwrap_or_else(|| Board::new(rules.width));
        while board.clear(rules.clear).is_some() {}
        rules.board = Some(board.clone());
        let shapes = rules.shapes();
        Self { rules: rules.into(), shapes: shapes.into(), board }
    }

    /// The start with all of this queue in sight. `None` if there is no piece, or no room for it.
    pub fn deal(&self, queue: Vec<Kind>) -> Option<View> {
        let position = Position::on(&self.board, &self.rules);
        let piece =
            self.rules.spawn(&self.shapes, &position.stack, *queue.first()?, position.streak)?;
        Some(View { queue, ..View::new(self.rules.clone(), self.shapes.clone(), position, piece) })
    }

    pub fn allowed(&self) -> Allowed<'_> {
        Allowed::by(&self.rules, &self.shapes)
    }
}
