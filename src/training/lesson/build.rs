//! How far a lesson has got: which pieces are still to place, and which can come next.

use std::collections::HashSet;
use std::sync::Arc;

use crate::board::{Facing, Kind, Piece, Shapes, Spin, Stack};
use crate::budget::{Budget, Spent};
use crate::moves::{Placement, View};

/// A move is right if the rest of its step can follow it, and at least this many pieces, which is
/// more than any opener has.
const LOOK_AHEAD: usize = 18;
const MAX_POSITIONS: u64 = 20_000;

/// Where a tetromino is to go. Rows that clear before it is placed may lie between its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub kind: Kind,
    /// From the bottom left, row by row.
    pub cells: [(i32, i32); 4],
    /// The piece must be a T-spin that clears this many rows.
    pub spin_rows: Option<u32>,
}

impl Target {
    /// `None` if the piece is no tetromino.
    pub fn of(piece: Piece, shapes: &Shapes) -> Option<Self> {
        let mut cells = Vec::from_iter(shapes.cells(piece));
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        Some(Self { kind: piece.kind, cells: cells.try_into().ok()?, spin_rows: None })
    }

    /// `None` while a row still cuts the piece in two.
    pub fn piece(self, shapes: &Shapes) -> Option<Piece> {
        let x = self.cells.iter().map(|&(x, _)| x).min()?;
        let (_, y) = self.cells[0];
        let mut pieces =
            Facing::ALL.into_iter().map(|facing| Piece { kind: self.kind, facing, x, y });
        pieces.find(|&piece| self.is(piece, shapes))
    }

    fn is(self, piece: Piece, shapes: &Shapes) -> bool {
        piece.kind == self.kind && shapes.cells(piece).all(|cell| self.cells.contains(&cell))
    }

    /// Moves the target down as the stack's full rows clear.
    pub fn follow_clear(&mut self, stack: &Stack) {
        for (_, y) in &mut self.cells {
            *y -= stack.full_rows().filter(|row| row < y).count() as i32;
        }
    }
}

/// Pieces that may be placed in any order, and all before those of the next step.
#[derive(Clone, Debug)]
pub struct Step {
    pub targets: Vec<Target>,
    pub comment: String,
}

#[derive(Clone)]
pub struct Build {
    steps: Arc<[Step]>,
    step: usize,
    /// What is left of this step, on the board as it stands.
    left: Vec<Target>,
}

impl Build {
    /// There is at least one step.
    pub(super) fn new(steps: Arc<[Step]>) -> Self {
        Self { step: 0, left: steps[0].targets.clone(), steps }
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// The pieces of this step that are whole.
    pub fn outlines(&self, shapes: &Shapes) -> Vec<Piece> {
        self.left.iter().filter_map(|target| target.piece(shapes)).collect()
    }

    pub fn comment(&self) -> &str {
        &self.steps[self.step].comment
    }

    /// The build after this placement, if it is one of the step's.
    pub(in crate::training) fn after(
        &self,
        stack: &Stack,
        shapes: &Shapes,
        placement: Placement,
    ) -> Option<Self> {
        let Placement { piece, spin } = placement;
        let index = self.left.iter().position(|target| target.is(piece, shapes))?;
        let mut stack = stack.clone();
        stack.place(shapes.of(piece), piece.x, piece.y);
        if let Some(rows) = self.left[index].spin_rows
            && (spin != Some(Spin::Full) || stack.full_rows().count() as u32 != rows)
        {
            return None;
        }
        let mut next = self.clone();
        next.left.remove(index);
        next.left.iter_mut().for_each(|target| target.follow_clear(&stack));
        if next.is_done() && self.step + 1 < self.steps.len() {
            next.step += 1;
            next.left = self.steps[next.step].targets.clone();
        }
        Some(next)
    }

    /// A placement after which the rest can still be built.
    pub(in crate::training) fn solve(
        &self,
        view: &View,
        budget: &Budget,
    ) -> Result<Option<Placement>, Spent> {
        let mut search = Search { budget: budget.at_most(MAX_POSITIONS), seen: HashSet::new() };
        search.first_move(self, view, LOOK_AHEAD.max(self.left.len()))
    }
}

struct Search {
    budget: Budget,
    /// Many orders of the same pieces lead to one state, which need be tried only once.
    seen: HashSet<State>,
}

#[derive(PartialEq, Eq, Hash)]
struct State {
    step: usize,
    left: Vec<[(i32, i32); 4]>,
    /// The piece in hold, and how many are to come, tell which pieces are at hand.
    in_hold: Option<usize>,
    to_come: usize,
}

impl Search {
    fn first_move(
        &mut self,
        build: &Build,
        view: &View,
        look_ahead: usize,
    ) -> Result<Option<Placement>, Spent> {
        self.budget.spend(1)?;
        for placement in view.choices(&view.position) {
            let Some(build) = build.after(&view.position.stack, &view.shapes, placement) else {
                continue;
            };
            if build.is_done() || look_ahead == 0 {
                return Ok(Some(placement));
            }
            let Some(view) = view.next(placement) else { continue };
            let is_new = self.seen.insert(State {
                step: build.step,
                left: build.left.iter().map(|target| target.cells).collect(),
                in_hold: view.position.in_hold.map(Kind::index),
                to_come: view.queue.len(),
            });
            if is_new && self.first_move(&build, &view, look_ahead - 1)?.is_some() {
                return Ok(Some(placement));
            }
        }
        Ok(None)
    }
}
