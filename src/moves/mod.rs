//! Every placement that a piece can reach, with its spin, and the keys that lead there, and the
//! position that it leaves.

mod bits;
mod flood;
mod layout;
#[cfg(feature = "bench")]
mod perft;
mod position;
mod route;
#[cfg(test)]
mod tests;
mod view;

use std::sync::{Arc, OnceLock};

use fearless_simd::Level;

pub use position::Position;
pub use route::Router;
pub use view::{Landing, View};

use crate::board::{Kind, Piece, Shapes, Spin, Stack, Turn};
use flood::Task;
use layout::Layout;

/// Finds placements in a well of one width. What it works out about a piece serves every board,
/// so a search keeps one.
pub struct Finder {
    /// The best vector instructions that this processor has.
    vectors: Level,
    shapes: Arc<Shapes>,
    width: i32,
    turns: &'static [Turn],
    layouts: Vec<OnceLock<Layout>>,
}

impl Finder {
    pub fn new(shapes: &Arc<Shapes>, width: i32, turns: &'static [Turn]) -> Self {
        let layouts = (0..shapes.count()).map(|_| OnceLock::new()).collect();
        Self { vectors: Level::new(), shapes: shapes.clone(), width, turns, layouts }
    }

    /// Every placement that shifts, drops and turns reach from `start`. A set of cells comes once
    /// for each spin that it can score.
    pub fn placements(&self, stack: &Stack, start: Piece) -> Vec<Placement> {
        self.task(stack, start).placements()
    }

    fn task<'a>(&'a self, stack: &'a Stack, start: Piece) -> Task<'a> {
        Task::new(self.vectors, self.layout(start.kind), stack, start)
    }

    fn layout(&self, kind: Kind) -> &Layout {
        let new = || Layout::new(&self.shapes, self.width, kind, self.turns);
        self.layouts[kind.index()].get_or_init(new)
    }
}

/// Where a piece locks, and the spin that it scores there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// Of the facings that cover the same cells, this has the first: see `Shapes::plain`.
    pub piece: Piece,
    pub spin: Option<Spin>,
}

impl Placement {
    /// A key that sorts the placements of one piece, lowest first.
    fn order(self) -> impl Ord {
        let Self { piece, spin } = self;
        (piece.y, piece.facing.index(), piece.x, spin.map(|spin| spin as u8))
    }
}
