//! Following a game that another program ran. Its importer says where each piece went and where
//! garbage rose. The rest, from clears to attacks and finesse, goes by the rules here.

use super::{Action, Game, Input, Phase};
use crate::board::{Facing, Piece, Spin};

/// One thing that happened in an imported game. After any of them the piece hangs where it is,
/// until a player takes over with a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imported {
    /// A key went down. It is counted, and moves nothing.
    Key(Action),
    Move {
        facing: Facing,
        x: u8,
        y: u8,
    },
    Hold,
    /// A row of the waiting garbage, with its hole in this column, rises at the next lock.
    Hole(u8),
    Lock(Option<Spin>),
}

impl Game {
    /// What is impossible, such as a move into the stack, is ignored.
    pub(super) fn follow(&mut self, imported: Imported) {
        let Some(piece) = self.piece() else { return };
        self.set_imported(true);
        match imported {
            Imported::Key(action) => self.count_press(Input::Press(action)),
            Imported::Move { facing, x, y } => {
                let moved = Piece { facing, x: x.into(), y: y.into(), ..piece };
                if self.shapes.fits(self.board.stack(), moved) {
                    self.move_to(moved);
                }
            }
            Imported::Hold => self.hold(),
            Imported::Hole(column) => self.garbage.give_hole(i32::from(column) % self.rules.width),
            Imported::Lock(spin) => {
                self.move_to(self.shapes.dropped(self.board.stack(), piece));
                self.lock_with(spin, false);
            }
        }
        self.set_imported(true);
    }

    pub(super) fn set_imported(&mut self, is_imported: bool) {
        if let Phase::Falling(falling) = &mut self.phase {
            falling.is_imported = is_imported;
        }
    }
}
