//! The perfect-clear solver: whether a queue can empty a board, and how.
//!
//! The solver plays the pieces in turn, depth first, and drops a position as soon as the pieces that are
//! left could not fill its empty cells in any order.

mod pieces;
mod region;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::Arc;

use pieces::Sequence;
use search::Search;
use thiserror::Error;

use crate::board::{Kind, Piece, PieceSet, Shapes, Stack};
use crate::budget::{Budget, Spent};
use crate::game::{Rules, grouped};

// These are all of the solver's limits.
pub const MAX_LINES: i32 = 20;
/// A set of cells is one `u64`.
pub const MAX_CELLS: u32 = 64;
/// The pieces of a solution and one more fit a [`Sequence`].
pub const MAX_PIECES: u32 = 24;
/// Only this many of a set's pieces can be counted, in a [`pieces::Counts`].
pub const MAX_KINDS: usize = 25;
pub const MAX_QUEUES: u64 = 1_000_000;
/// The search for one queue gives up after so many, since some would take days.
const MAX_POSITIONS: u64 = 200_000;
/// A search forgets its positions when it knows this many, which keeps it under 100 MB.
const MAX_REMEMBERED: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Unanswered {
    #[error("there are {0} cells to fill, and the solver's limit is {MAX_CELLS}")]
    TooManyCells(u32),
    #[error("the solver's limit is {MAX_PIECES} pieces placed")]
    TooManyPieces,
    #[error("the solver's limit is a set of {MAX_KINDS} pieces")]
    TooManyKinds,
    #[error("the solver gave up at its limit of {} positions for a queue", grouped(MAX_POSITIONS))]
    GaveUp,
}

impl From<Spent> for Unanswered {
    fn from(_: Spent) -> Self {
        Self::GaveUp
    }
}

/// The pieces to solve with. A held piece comes second, after the falling one.
#[derive(Clone, Copy)]
pub struct Queue<'a> {
    pub kinds: &'a [Kind],
    /// Hold has been used, so the first piece must be played first.
    pub committed: bool,
}

/// How pieces may be played.
#[derive(Clone, Copy)]
pub struct Allowed<'a> {
    pub set: &'a PieceSet,
    pub shapes: &'a Arc<Shapes>,
    pub hold: bool,
}

impl<'a> Allowed<'a> {
    pub fn by(rules: &'a Rules, shapes: &'a Arc<Shapes>) -> Self {
        Self { set: &rules.pieces, shapes, hold: rules.hold }
    }

    fn cells_of(self, kind: Kind) -> usize {
        self.shapes.at_spawn(kind).cells().len()
    }

    /// The fewest cells that any piece has.
    pub fn smallest_piece(self) -> usize {
        self.set.kinds().map(|kind| self.cells_of(kind)).min().unwrap_or(1)
    }
}

/// One board's solver. What it learns from one queue makes the next quicker.
pub struct Solver<'a> {
    allowed: Allowed<'a>,
    stack: Stack,
    lines: i32,
    /// By the number of rows that it clears, a search that is made when first needed.
    searches: BTreeMap<i32, Search<'a>>,
}

impl<'a> Solver<'a> {
    /// Every piece must lock within the lowest `lines` rows, less those already cleared.
    pub fn new(stack: &Stack, lines: i32, allowed: Allowed<'a>) -> Self {
        let lines = lines.min(MAX_LINES) - stack.full_rows().count() as i32;
        let mut stack = stack.clone();
        stack.remove_full_rows();
        Self { allowed, stack, lines, searches: BTreeMap::new() }
    }

    /// A solution that clears the fewest rows, with each piece on the board as it then stands.
    /// The budget counts the positions whose moves have to be worked out.
    pub fn solve(
        &mut self,
        queue: Queue,
        budget: &Budget,
    ) -> Result<Option<Vec<Piece>>, Unanswered> {
        // The limits are checked for every height first, so that a refusal comes at once.
        let mut tries = Vec::new();
        for rows in self.stack.top().max(1)..=self.lines {
            tries.extend(self.sequence_for(rows, queue.kinds)?.map(|sequence| (rows, sequence)));
        }
        for (rows, sequence) in tries {
            let new = || Search::new(&self.stack, rows, self.allowed);
            let search = self.searches.entry(rows).or_insert_with(new);
            let budget = budget.at_most(MAX_POSITIONS);
            if let Some(solution) = search.solve(sequence, queue.committed, &budget)? {
                return Ok(Some(solution));
            }
        }
        Ok(None)
    }

    /// The pieces that could take part in clearing just `rows` rows, unless their cells cannot add up.
    fn sequence_for(&self, rows: i32, queue: &[Kind]) -> Result<Option<Sequence>, Unanswered> {
        let cells = (rows * self.stack.width()) as u32 - self.stack.count_blocks();
        let size = |&kind: &Kind| self.allowed.cells_of(kind) as u32;
        let mut total = 0;
        let mut length = None;
        for (index, kind) in queue.iter().enumerate().take(cells as usize + 1) {
            total += size(kind);
            let spare = |kind| self.allowed.hold && total == cells + size(kind);
            if total == cells || queue[..index].iter().any(spare) {
                length = Some(index + 1);
            }
        }
        let Some(length) = length else { return Ok(None) };
        let kinds = &queue[..length];
        if cells > MAX_CELLS {
            Err(Unanswered::TooManyCells(cells))
        } else if length > MAX_PIECES as usize + 1 {
            Err(Unanswered::TooManyPieces)
        } else if kinds.iter().any(|kind| kind.index() >= MAX_KINDS) {
            Err(Unanswered::TooManyKinds)
        } else {
            Ok(Some(Sequence::of(kinds)))
        }
    }
}
