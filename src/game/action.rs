//! What a player can do to a game.

use super::Imported;
use crate::board::{Piece, Shapes, Stack, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub fn dx(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Shift(Side),
    ToWall(Side),
    Turn(Turn),
    SoftDrop,
    SonicDrop,
    HardDrop,
    Hold,
}

impl Action {
    /// The ways to move a piece without dropping it, with the flip last.
    pub const STEERING: [Self; 7] = [
        Self::Shift(Side::Left),
        Self::Shift(Side::Right),
        Self::ToWall(Side::Left),
        Self::ToWall(Side::Right),
        Self::Turn(Turn::Clockwise),
        Self::Turn(Turn::Anticlockwise),
        Self::Turn(Turn::Flip),
    ];

    /// Whether holding the key down goes on acting.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Shift(_) | Self::SoftDrop)
    }

    /// Where the action takes a piece, if it moves it at all.
    pub fn moves(self, shapes: &Shapes, stack: &Stack, piece: Piece) -> Option<Piece> {
        let moved = match self {
            Self::Shift(side) => shapes.shifted(stack, piece, side.dx(), 0)?,
            Self::ToWall(side) => shapes.slid(stack, piece, side.dx(), 0),
            Self::Turn(turn) => shapes.turned(stack, piece, turn)?.piece,
            Self::SoftDrop => shapes.shifted(stack, piece, 0, -1)?,
            Self::SonicDrop | Self::HardDrop => shapes.dropped(stack, piece),
            Self::Hold => piece,
        };
        (moved != piece).then_some(moved)
    }
}

/// All that can happen to a game from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A press with no release to come, which moves one step.
    Tap(Action),
    Press(Action),
    Release(Action),
    Imported(Imported),
    /// An attack of so many rows arrives.
    Garbage(u32),
    /// Every other seat has lost.
    Win,
    Forfeit,
    /// A room has ended a race that this seat had not finished.
    TimeUp,
}

impl Input {
    /// Whether it comes from the player, and not from the match.
    pub fn is_key(self) -> bool {
        matches!(self, Self::Tap(_) | Self::Press(_) | Self::Release(_))
    }
}
