//! The search for an order and places that clear a fixed number of rows.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::pieces::{Counts, Sequence};
use super::region::{Cells, Region};
use super::{Allowed, MAX_REMEMBERED};
use crate::board::{Kind, Outline, Piece, Shapes, Stack, Turn};
use crate::budget::{Budget, Spent};
use crate::moves::Finder;

/// The steps spent on showing that cells cannot be filled: at the start, and after each piece.
const FIRST_EFFORT: u32 = 200_000;
const EFFORT: u32 = 150;
/// So many of those steps take about as long as working out the moves of one position.
const EFFORT_OF_A_POSITION: u32 = 500;

/// A place for a piece within the rows to clear.
#[derive(Clone, Copy)]
struct Fit {
    piece: Piece,
    /// The cells that are empty afterwards.
    leaves: Cells,
}

pub struct Search<'a> {
    allowed: Allowed<'a>,
    finder: Finder,
    region: Region,
    kinds: Vec<Kind>,
    stack: Stack,
    /// For the empty cells, a piece and the pieces after it, the moves worth trying, best first.
    options: FxHashMap<(Cells, usize, Counts), Range<usize>>,
    moves: Vec<Fit>,
    failed: FxHashSet<(Cells, Sequence)>,
    /// The solution, last piece first.
    path: Vec<Piece>,
}

impl<'a> Search<'a> {
    pub fn new(stack: &Stack, rows: i32, allowed: Allowed<'a>) -> Self {
        Self {
            allowed,
            finder: Finder::new(allowed.shapes, stack.width(), &Turn::ALL),
            region: Region::new(stack, rows, allowed),
            kinds: allowed.set.kinds().collect(),
            stack: stack.clone(),
            options: FxHashMap::default(),
            moves: Vec::new(),
            failed: FxHashSet::default(),
            path: Vec::new(),
        }
    }

    pub fn solve(
        &mut self,
        sequence: Sequence,
        committed: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Piece>>, Spent> {
        let empty = self.region.all;
        let counts = sequence.counts();
        let mut effort = FIRST_EFFORT;
        let may_fill = self.region.may_fill(empty, counts, &mut effort);
        budget.spend(((FIRST_EFFORT - effort) / EFFORT_OF_A_POSITION).into())?;
        let solved = if !may_fill {
            false
        } else if committed {
            self.play_first(empty, sequence, counts, budget)?
        } else {
            self.clears(empty, sequence, counts, budget)?
        };
        Ok(solved.then(|| self.path.drain(..).rev().collect()))
    }

    fn clears(
        &mut self,
        empty: Cells,
        sequence: Sequence,
        counts: Counts,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        if empty == 0 || self.failed.contains(&(empty, sequence)) {
            return Ok(empty == 0);
        }
        let by_hold = if self.allowed.hold { sequence.swapped() } else { None };
        for sequence in [sequence].into_iter().chain(by_hold) {
            if self.play_first(empty, sequence, counts, budget)? {
                return Ok(true);
            }
        }
        if self.failed.len() > MAX_REMEMBERED {
            self.failed.clear();
        }
        self.failed.insert((empty, sequence));
        Ok(false)
    }

    fn play_first(
        &mut self,
        empty: Cells,
        sequence: Sequence,
        counts: Counts,
        budget: &Budget,
    ) -> Result<bool, Spent> {
        let Some((kind, rest)) = sequence.split() else { return Ok(false) };
        let Some(counts) = counts.without(kind) else { return Ok(false) };
        for Fit { piece, leaves } in self.options(empty, kind, counts, budget)? {
            if self.clears(leaves, rest, counts, budget)? {
                self.path.push(piece);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn options(
        &mut self,
        empty: Cells,
        kind_index: usize,
        later: Counts,
        budget: &Budget,
    ) -> Result<Vec<Fit>, Spent> {
        if let Some(known) = self.options.get(&(empty, kind_index, later)) {
            return Ok(self.moves[known.clone()].to_vec());
        }
        if self.options.len().max(self.moves.len()) > MAX_REMEMBERED {
            self.options.clear();
            self.moves.clear();
        }
        budget.spend(1)?;
        let mut moves = self.reachable(empty, self.kinds[kind_index]);
        moves.retain(|fit| {
            let mut effort = EFFORT;
            self.region.may_fill(fit.leaves, later, &mut effort)
        });
        self.options
            .insert((empty, kind_index, later), self.moves.len()..self.moves.len() + moves.len());
        self.moves.extend(&moves);
        Ok(moves)
    }

    /// Every place within the rows that are left.
    fn reachable(&mut self, empty: Cells, kind: Kind) -> Vec<Fit> {
        let Self { allowed: Allowed { shapes, .. }, finder, region, stack, .. } = self;
        let rows: Vec<_> = region.rows.iter().filter(|row| row.all & empty != 0).collect();
        let full = stack.full_row();
        stack.set_rows(rows.iter().map(|row| full & !row.columns(empty, &region.column_of)));
        let height = rows.len() as i32;
        // The piece starts so far above the stack that no turn or kick there can touch it.
        let headroom = 3 * Outline::MAX_SIZE as i32;
        let Some(start) = shapes.spawn(stack, height + headroom, kind) else {
            return Vec::new();
        };
        let within = |piece: Piece| {
            let shape_rows = shapes.of(piece).rows().iter().zip(piece.y as usize..);
            let cells = shape_rows.map(|(row, y)| rows.get(y)?.cells(row << piece.x));
            let leaves = empty & !cells.sum::<Option<Cells>>()?;
            let clears = rows.iter().any(|row| row.all & leaves == 0);
            Some(Fit { piece, leaves: if clears { region.settled(leaves) } else { leaves } })
        };
        let pieces = finder.placements(stack, start).into_iter().map(|found| found.piece);
        let mut moves: Vec<_> = pieces.filter_map(within).collect();
        moves.dedup_by_key(|fit| fit.leaves);
        moves.sort_by_cached_key(|fit| looseness(stack, shapes, fit.piece));
        moves
    }
}

/// A piece that sits low, with few gaps beside it and fewer under it, is likeliest to lead on.
fn looseness(stack: &Stack, shapes: &Shapes, piece: Piece) -> i32 {
    let is_covered = |x, y| shapes.of(piece).has(x - piece.x, y - piece.y);
    let gap = |x, y| i32::from(!stack.solid(x, y) && !is_covered(x, y));
    let gaps = shapes.cells(piece).map(|(x, y)| 4 * gap(x, y - 1) + gap(x - 1, y) + gap(x + 1, y));
    gaps.sum::<i32>() + 2 * piece.y
}
