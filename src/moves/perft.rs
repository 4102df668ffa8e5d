//! Counting sequences of placements, which checks the finder against others and times it.

use super::{Finder, Placement};
use crate::board::{Kind, Piece, Stack};

impl Finder {
    /// The number of ways to place these pieces in turn in an empty well, without hold. Placements
    /// that differ only in their spin count as one.
    pub fn perft(&self, height: i32, queue: &[Kind]) -> u64 {
        let empty = Stack::new(self.width);
        let starts = queue.iter().map(|&kind| self.shapes.spawn(&empty, height, kind));
        let starts: Option<Vec<_>> = starts.collect();
        starts.map_or(0, |starts| self.count_from(&empty, height, &starts))
    }

    /// `starts` has each piece as it comes when nothing is in its way.
    #[inline(always)]
    fn count_from(&self, stack: &Stack, height: i32, starts: &[Piece]) -> u64 {
        let &[mut start, ref later @ ..] = starts else { return 1 };
        if stack.top() > start.y {
            let Some(higher) = self.shapes.spawn(stack, height, start.kind) else { return 0 };
            start = higher;
        }
        if later.is_empty() {
            return self.task(stack, start).count();
        }
        self.count_after(stack, start, height, later)
    }

    fn count_after(&self, stack: &Stack, start: Piece, height: i32, later: &[Piece]) -> u64 {
        let mut placements = self.placements(stack, start);
        if self.shapes.spins(start.kind) {
            placements.sort_by_key(|placement| placement.order());
            placements.dedup_by_key(|placement| placement.piece);
        }
        let mut after = stack.clone();
        let mut count = 0;
        for Placement { piece, .. } in placements {
            let shape = self.shapes.of(piece);
            after.clone_from(stack);
            after.place(shape, piece.x, piece.y);
            if (piece.y..piece.y + shape.height()).any(|y| after.row(y) == after.full_row()) {
                after.remove_full_rows();
            }
            count += self.count_from(&after, height, later);
        }
        count
    }
}
