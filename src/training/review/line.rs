//! The better line: the placements that the bot would have made, and playing them out.

use crate::arena::Seat;
use crate::board::Piece;
use crate::game::{Imported, Input};
use crate::moves::{Placement, View};

/// So many placements are worth showing, and more only if they lead to a clear.
const PIECES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub placement: Placement,
    /// Hold is pressed first.
    pub holds: bool,
}

/// The first few placements of a plan, and as many more as lead up to its last clear.
pub fn of_plan(view: &View, plan: &[Placement]) -> Vec<Step> {
    let mut position = view.position.clone();
    let mut line = Vec::new();
    let mut length = PIECES;
    for &placement in plan {
        line.push(Step { placement, holds: placement.piece.kind != view.queue[position.used] });
        position = view.after(&position, placement);
        if position.streak.clearing_pieces > 0 {
            length = length.max(line.len());
        }
    }
    line.truncate(length);
    line
}

impl Step {
    /// Makes the placement, and waits for the next piece. No garbage rises, as none did in the plan.
    pub fn play(self, seat: &mut Seat) {
        let Piece { facing, x, y, .. } = self.placement.piece;
        if self.holds {
            seat.input(Input::Imported(Imported::Hold));
        }
        seat.input(Input::Imported(Imported::Move { facing, x: x as u8, y: y as u8 }));
        seat.input(Input::Imported(Imported::Lock(self.placement.spin)));
        while seat.game().piece().is_none()
            && !seat.has_stopped()
            && let Some(due) = seat.game().next_due()
        {
            seat.advance(due);
        }
    }
}
