//! Asking the solver for a perfect clear, and drawing its answer on the board as it stands.

use super::{Cell, Editor};
use crate::app::Context;
use crate::board::{Kind, Piece};
use crate::budget::Budget;
use crate::game::Rules;
use crate::settings::Refusal;
use crate::training::StartingBoard;
use crate::training::solver::{MAX_CELLS, Queue, Solver, Unanswered};

/// The pieces of a perfect clear in the order that they are played, if there is one.
pub type Answer = Result<Option<Vec<Step>>, Unanswered>;

pub struct Step {
    pub kind: Kind,
    /// A row that clears first can cut a piece in two.
    pub cells: Vec<Cell>,
}

impl Editor {
    pub(super) fn solve(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        if self.sketch.queue.is_empty() {
            cx.tell("The solver needs pieces. Press n to type the queue.");
            return Ok(());
        }
        let rules = self.setup(cx)?.rules;
        self.solving = cx.jobs.think(move |budget| perfect_clear(rules, budget));
        Ok(())
    }
}

fn perfect_clear(rules: Rules, budget: &Budget) -> Answer {
    let kinds = [rules.in_hold.as_slice(), &rules.queue.nth(0)].concat();
    let start = StartingBoard::new(Rules { board: None, ..rules.clone() });
    let mut stack = rules.board.as_ref().unwrap_or(&start.board).stack().clone();
    let within_limit = (MAX_CELLS + stack.count_blocks()) as i32 / rules.width;
    let lines = within_limit.clamp(stack.top(), rules.height);
    let mut solver = Solver::new(&stack, lines, start.allowed());
    let solution = solver.solve(Queue { kinds: &kinds, committed: false }, budget)?;
    // For each row that is left, this has the row that it was at the start.
    let mut rows = Vec::from_iter(0..lines);
    let mut step = |piece: Piece| {
        for cleared in Vec::from_iter(stack.full_rows()).into_iter().rev() {
            rows.remove(cleared as usize);
        }
        stack.remove_full_rows();
        stack.place(start.shapes.of(piece), piece.x, piece.y);
        let cells = start.shapes.cells(piece).map(|(x, y)| Cell { x, y: rows[y as usize] });
        Step { kind: piece.kind, cells: cells.collect() }
    };
    Ok(solution.map(|pieces| pieces.into_iter().map(&mut step).collect()))
}
