//! The combo mode, in which only placements that clear count and the stack's shape does not.

use std::cmp::Reverse;

use crate::board::{Kind, Stack};
use crate::game::Goal;
use crate::moves::{Placement, Position, View};

/// The worth of each piece that keeps the combo, and of each kind that could follow the last.
const PIECE: i32 = 100;
const OPTION: i32 = 10;

pub struct Valued {
    pub placement: Placement,
    pub value: i32,
}

impl View {
    /// Every placement, the best first, if this is a combo game and any of them clears.
    pub(super) fn combo_values(&self) -> Option<Vec<Valued>> {
        if self.rules.goal() != Goal::Combo {
            return None;
        }
        let valued = |placement: Placement| {
            let kept = self.clears(&self.position.stack, placement);
            let value = if kept {
                2 * PIECE + self.outlook(&self.after(&self.position, placement))
            } else {
                0
            };
            Valued { placement, value }
        };
        let mut values: Vec<_> = self.choices(&self.position).map(valued).collect();
        values.sort_by_key(|one| Reverse(one.value));
        (values.first()?.value > 0).then_some(values)
    }

    fn clears(&self, stack: &Stack, Placement { piece, .. }: Placement) -> bool {
        let mut rows = (piece.y..).zip(self.shapes.of(piece).rows());
        rows.any(|(y, bits)| stack.row(y) | bits << piece.x == stack.full_row())
    }

    fn outlook(&self, position: &Position) -> i32 {
        let stack = &position.stack;
        if position.used < self.queue.len() {
            let clearing =
                self.choices(position).filter(|&placement| self.clears(stack, placement));
            let values =
                clearing.map(|placement| PIECE + self.outlook(&self.after(position, placement)));
            return values.max().unwrap_or(0);
        }
        let goes_on = |&kind: &Kind| {
            let start = self.shapes.spawn(stack, self.rules.height, kind);
            start
                .into_iter()
                .flat_map(|start| self.placements(stack, start, 0))
                .any(|one| self.clears(stack, one))
        };
        let held = position.in_hold.filter(goes_on).map_or(0, |_| PIECE);
        held + OPTION * self.rules.pieces.kinds().filter(goes_on).count() as i32
    }
}
