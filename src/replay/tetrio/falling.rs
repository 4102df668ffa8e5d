//! A piece in play as TETR.IO moves it, with its fractional height and its lock timer.

use crate::board::{Piece, Spin, Turn};
use crate::game::{Game, Side};

/// Heights between rows are kept in parts of this.
const ROW: i64 = 1_000_000;
/// How far above its row a piece is when it comes, and after a kick.
const ABOVE_AT_SPAWN: i64 = 40_000;
const ABOVE_AFTER_KICK: i64 = 900_000;
/// A piece that turns this many times more than it has resets can stall no longer.
const EXTRA_TURNS: u32 = 15;
/// TETR.IO counts resets and turns no further than these.
const MOST_RESETS: u32 = 31;
const MOST_TURNS_AT_A_HEIGHT: u32 = 63;

pub struct Falling {
    pub piece: Piece,
    /// The last turn decides this, and only a fall clears it.
    pub spin: Option<Spin>,
    /// Its last shift was blocked.
    pub is_at_a_wall: bool,
    above: i64,
    lowest_row: i32,
    frames_rested: f64,
    resets_allowed: u32,
    /// These two count from when the piece was last lower than ever.
    resets: u32,
    turns_at_this_height: u32,
    turns: u32,
}

impl Falling {
    /// The piece that the game has just dealt, moved up to where TETR.IO would deal it.
    pub fn new(game: &Game, resets_allowed: u32) -> Option<Self> {
        let dealt = game.piece()?;
        let piece = Piece { y: dealt.y.max(game.rules().height + 1), ..dealt };
        Some(Self {
            piece,
            spin: None,
            is_at_a_wall: false,
            above: ABOVE_AT_SPAWN,
            lowest_row: game.shapes().pivot_row(piece),
            frames_rested: 0.0,
            resets_allowed,
            resets: 0,
            turns_at_this_height: 0,
            turns: 0,
        })
    }

    fn moved(&self, game: &Game, dx: i32, dy: i32) -> Option<Piece> {
        game.shapes().shifted(game.board().stack(), self.piece, dx, dy)
    }

    pub fn is_resting(&self, game: &Game) -> bool {
        self.moved(game, 0, -1).is_none()
    }

    pub fn is_out_of_resets(&self) -> bool {
        self.resets >= self.resets_allowed
    }

    /// The rows a frame that are added to gravity, for a piece that is turned to keep it up.
    pub fn stalling_penalty(&self) -> f64 {
        let too_many = self.turns_at_this_height.saturating_sub(self.resets_allowed + EXTRA_TURNS);
        f64::from(too_many) / 2.0
    }

    /// Returns how long it has now rested.
    pub fn rest(&mut self, frames: f64) -> f64 {
        self.frames_rested += frames;
        self.frames_rested
    }

    /// Falls by a row or less. The piece must not be resting.
    pub fn fall(&mut self, game: &Game, rows: f64) {
        self.spin = None;
        self.above = (self.above as f64 - rows * ROW as f64).round() as i64;
        if self.above > 0 {
            return;
        }
        self.above = (self.above + ROW).min(ROW - 1);
        self.piece.y -= 1;
        let row = game.shapes().pivot_row(self.piece);
        if row < self.lowest_row {
            self.lowest_row = row;
            self.resets = 0;
            self.turns_at_this_height = 0;
        }
    }

    pub fn drop_to_floor(&mut self, game: &Game) {
        while !self.is_resting(game) {
            self.fall(game, 1.0);
        }
    }

    pub fn shift(&mut self, game: &Game, side: Side) {
        let moved = self.moved(game, side.dx(), 0);
        self.is_at_a_wall = moved.is_none();
        if let Some(moved) = moved {
            self.piece = moved;
            self.resets = MOST_RESETS.min(self.resets + 1);
        }
    }

    /// Says whether it turned.
    pub fn turn(&mut self, game: &Game, turn: Turn) -> bool {
        let shapes = game.shapes();
        let stack = game.board().stack();
        let Some(turned) = shapes.turned(stack, self.piece, turn) else { return false };
        let moved_by = (turned.piece.x - self.piece.x, turned.piece.y - self.piece.y);
        let is_kicked = moved_by != shapes.kicks(self.piece, turn)[0];
        if is_kicked && self.turns <= self.resets_allowed + EXTRA_TURNS {
            self.above = ABOVE_AFTER_KICK;
        }
        self.piece = turned.piece;
        self.spin = shapes.spin(stack, turned).filter(|_| self.is_resting(game));
        self.resets = MOST_RESETS.min(self.resets + 1);
        self.turns_at_this_height = MOST_TURNS_AT_A_HEIGHT.min(self.turns_at_this_height + 1);
        self.turns += 1;
        true
    }

    /// What follows a shift or a turn.
    pub fn restart_lock_timer(&mut self) {
        if !self.is_out_of_resets() {
            self.frames_rested = 0.0;
        }
    }
}
