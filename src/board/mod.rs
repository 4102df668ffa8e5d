//! The landed grid, pieces, rotation, collision and line clears. No time and nothing random.
//!
//! x grows to the right and y upward from the bottom-left cell. There is no ceiling.

mod clear;
mod pattern;
mod picture;
mod pieces;
mod rotation;
mod shape;
mod stack;
mod tables;
#[cfg(test)]
mod tests;

pub use clear::{Clear, Cleared};
pub use pattern::{Draw, Pattern};
pub use pieces::{Color, Definition, Kind, PieceSet};
pub use rotation::{Facing, Piece, Rotation, Shapes, Spin, Spins, Turn, Turned};
pub use shape::{Outline, Shape};
pub use stack::{Stack, columns};

/// A row is one `u64`.
pub const MAX_WIDTH: usize = 64;

/// Where a landed block came from, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Paint {
    #[default]
    Garbage,
    Piece(Kind),
}

/// A landed block. Its links name the neighbours that came from the same piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Block {
    pub paint: Paint,
    pub linked_right: bool,
    pub linked_up: bool,
}

/// The landed grid: a [`Stack`] for collisions, with colours and links beside it.
#[derive(Clone, Debug)]
pub struct Board {
    stack: Stack,
    /// One entry for each row of `stack`. Where that is empty, the block means nothing.
    blocks: Vec<[Block; MAX_WIDTH]>,
}

impl Board {
    pub fn new(width: i32) -> Self {
        Self { stack: Stack::new(width), blocks: Vec::new() }
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    fn block(&self, x: i32, y: i32) -> Option<Block> {
        let inside = y >= 0 && (0..self.stack.width()).contains(&x);
        (inside && self.stack.solid(x, y)).then(|| self.blocks[y as usize][x as usize])
    }

    pub fn blocks(&self) -> impl Iterator<Item = (i32, i32, Block)> {
        (0..)
            .zip(&self.blocks)
            .flat_map(|(y, row)| columns(self.stack.row(y)).map(move |x| (x, y, row[x as usize])))
    }

    /// Lands a piece that fits.
    pub fn place(&mut self, shapes: &Shapes, piece: Piece) {
        shapes.blocks(piece).for_each(|(x, y, block)| self.put(x, y, block));
    }

    /// Pushes everything up by one row of garbage.
    pub fn raise(&mut self, hole: i32) {
        self.stack.raise(hole);
        let row = self.stack.row(0);
        let block = |x: usize| Block { linked_right: row >> 1 >> x & 1 == 1, ..Block::default() };
        self.blocks.insert(0, std::array::from_fn(block));
    }

    pub fn has_garbage(&self, y: i32) -> bool {
        columns(self.stack.row(y))
            .any(|x| self.blocks[y as usize][x as usize].paint == Paint::Garbage)
    }

    fn put(&mut self, x: i32, y: i32, block: Block) {
        let (x, y) = (x as usize, y as usize);
        if y >= self.blocks.len() {
            self.stack.rows.resize(y + 1, 0);
            self.blocks.resize(y + 1, [Block::default(); MAX_WIDTH]);
        }
        self.stack.rows[y] |= 1 << x;
        self.blocks[y][x] = block;
    }
}
