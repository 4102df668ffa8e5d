//! Plain facts about a stack, which a review's reasons rest on.

use crate::board::{Kind, Stack, columns};
use crate::moves::{Placement, View};

/// A well is worth keeping open once so many rows lack only its cell.
const WELL_ROWS: usize = 2;

/// The first row above each column's highest block.
pub fn height(stack: &Stack, x: i32) -> i32 {
    (0..stack.top()).rfind(|&y| stack.solid(x, y)).map_or(0, |y| y + 1)
}

/// The empty cells that have a block somewhere above them, the highest first.
pub fn holes(stack: &Stack) -> Vec<(i32, i32)> {
    let mut covered = 0;
    let mut holes = Vec::new();
    for y in (0..stack.top()).rev() {
        covered |= stack.row(y);
        holes.extend(columns(covered & !stack.row(y)).map(|x| (x, y)));
    }
    holes
}

/// The steps between neighbouring columns, added up.
pub fn roughness(stack: &Stack) -> i32 {
    (1..stack.width()).map(|x| (height(stack, x) - height(stack, x - 1)).abs()).sum()
}

/// An open column that is all that some rows lack.
pub fn well(stack: &Stack) -> Option<i32> {
    (0..stack.width()).find(|&x| {
        let lacks_only_it = |&y: &i32| stack.row(y) | 1 << x == stack.full_row();
        (height(stack, x)..stack.top()).filter(lacks_only_it).count() >= WELL_ROWS
    })
}

/// The stack with a placement on it, before any row clears.
fn with(view: &View, Placement { piece, .. }: Placement) -> Stack {
    let mut stack = view.position.stack.clone();
    stack.place(view.shapes.of(piece), piece.x, piece.y);
    stack
}

pub fn rows_filled(view: &View, placement: Placement) -> Vec<i32> {
    with(view, placement).full_rows().collect()
}

/// The cells that were open to the sky, and that the placement covers.
pub fn newly_covered(view: &View, placement: Placement) -> Vec<(i32, i32)> {
    let mut covered = holes(&with(view, placement));
    covered.retain(|&(x, y)| y >= height(&view.position.stack, x));
    covered
}

/// Whether a piece of this kind can be placed without making a hole.
pub fn has_a_place_for(kind: Kind, stack: &Stack, view: &View) -> bool {
    let Some(start) = view.shapes.spawn(stack, view.rules.height, kind) else { return false };
    let holes_before = holes(stack).len();
    view.placements(stack, start, 0).into_iter().any(|Placement { piece, .. }| {
        let mut stack = stack.clone();
        stack.place(view.shapes.of(piece), piece.x, piece.y);
        stack.remove_full_rows();
        holes(&stack).len() <= holes_before
    })
}
