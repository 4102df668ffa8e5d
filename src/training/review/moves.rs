//! The player's moves, and what the later ones say about each.

use super::shape;
use crate::board::{Spin, Stack};
use crate::game::LineClear;
use crate::moves::{Placement, View};

/// A perfect clear of four lines takes this many pieces.
const PERFECT_CLEAR_PIECES: usize = 10;
/// The longest set-ups for a T-spin take two bags, and the T of a third.
pub const SET_UP_PIECES: usize = 17;

/// A placement, with what the player could see when they made it.
#[derive(Clone)]
pub struct Move {
    pub view: View,
    pub placement: Placement,
}

impl Move {
    pub fn line_clear(&self) -> Option<LineClear> {
        self.view.line_clears(self.placement).first().copied()
    }

    pub fn stack_after(&self) -> Stack {
        self.view.after(&self.view.position, self.placement).stack
    }

    /// Moves cells down with the rows that this move clears, and drops those that are in them.
    fn follow_clear(&self, cells: &mut Vec<(i32, i32)>) {
        let cleared = shape::rows_filled(&self.view, self.placement);
        cells.retain(|(_, y)| !cleared.contains(y));
        for (_, y) in cells {
            *y -= cleared.iter().filter(|&row| row < y).count() as i32;
        }
    }

    /// The placement as it would be on `planned`, which lacks any garbage that has risen since.
    /// `None` if the stacks differ in more than that.
    pub fn on(&self, planned: &Stack) -> Option<Placement> {
        let real = &self.view.position.stack;
        let piece = self.placement.piece.moved(0, planned.top() - real.top());
        real.rows().ends_with(planned.rows()).then_some(Placement { piece, ..self.placement })
    }
}

/// The first move and those after it, as far as their pieces were in sight at the first.
pub fn plan_in_sight(moves: &[&Move]) -> Vec<Placement> {
    let view = &moves[0].view;
    let mut position = view.position.clone();
    let mut plan = Vec::new();
    for next in moves {
        let Some(made) = next.on(&position.stack) else { break };
        let choices = Vec::from_iter(view.choices(&position).filter(|one| one.piece == made.piece));
        // A spin that the bot cannot score is valued as the same cells without it.
        let Some(&placement) = choices.iter().find(|&&one| one == made).or(choices.first()) else {
            break;
        };
        plan.push(placement);
        position = view.after(&position, placement);
    }
    plan
}

/// Whether the first move is part of a set-up that the later ones complete. Players know set-ups
/// by heart, so these may be longer than the previews.
pub fn is_a_set_up(moves: &[&Move]) -> bool {
    let is_perfect = |one: &&Move| one.stack_after().top() == 0;
    moves.iter().take(PERFECT_CLEAR_PIECES).any(is_perfect) || roofs_a_t_spin(moves)
}

/// Whether a T-spin of two rows or more goes into a cell that the first move covered, and after it
/// or a later one none of those cells is still a hole.
fn roofs_a_t_spin(moves: &[&Move]) -> bool {
    let first = moves[0];
    let mut covered = shape::newly_covered(&first.view, first.placement);
    first.follow_clear(&mut covered);
    let mut has_spun_in = false;
    for [last, next] in moves.array_windows() {
        let risen = next.view.position.stack.top() - last.stack_after().top();
        covered.iter_mut().for_each(|(_, y)| *y += risen);
        let is_a_t_spin = next
            .line_clear()
            .is_some_and(|clear| clear.spin == Some(Spin::Full) && clear.rows >= 2);
        let mut cells = next.view.shapes.cells(next.placement.piece);
        has_spun_in |= is_a_t_spin && cells.any(|cell| covered.contains(&cell));
        next.follow_clear(&mut covered);
        let holes = shape::holes(&next.stack_after());
        if is_a_t_spin && has_spun_in && !covered.iter().any(|cell| holes.contains(cell)) {
            return true;
        }
    }
    false
}
