//! One piece's cells and kicks as shifts of a board whose rows lie end to end.
//!
//! A place is the bit of the piece's leftmost column and lowest row. Spare bits after each row and
//! before the first keep a piece that is kicked outside the well from turning up somewhere else.

use std::sync::Arc;

use super::bits::Shift;
use crate::board::{Facing, Kind, Piece, Shapes, Turn};

pub struct Layout {
    pub shapes: Arc<Shapes>,
    pub kind: Kind,
    /// The bits from one row to the next.
    pub stride: i32,
    /// The bit of the bottom left cell. A kick may be tried under it before a higher one.
    origin: i32,
    /// The most bits above its end that a turn starts from, or tries first.
    pub headroom: i32,
    /// The first bit of each row in a word that starts with a row.
    pub row_starts: u64,
    pub to_origin: Shift,
    pub up: Shift,
    pub down: Shift,
    /// Some shift is by more than a word.
    pub is_wide: bool,
    pub facings: [Orientation; 4],
}

/// The piece in one facing.
pub struct Orientation {
    /// The columns that it can have as its leftmost.
    pub columns: u64,
    /// Each brings one of its cells to its place.
    pub cells: Vec<Shift>,
    /// The same for the lowest cell of each column, which is what a drop lands on.
    pub feet: Vec<Shift>,
    /// The first facing with the same cells.
    pub plain: Facing,
    /// The turns that end in it.
    pub turns: Vec<Kicks>,
}

pub struct Kicks {
    pub turn: Turn,
    pub from: Facing,
    /// Each leads from the last kick's try to the next.
    pub steps: Vec<Shift>,
}

/// The spare bits that each row needs, so that no shift or kick leads into the next row.
fn wall(shapes: &Shapes, kind: Kind, turns: &[Turn]) -> i32 {
    let piece = |facing| Piece { kind, facing, x: 0, y: 0 };
    let width = |facing| shapes.of(piece(facing)).width();
    let mut wall = 0;
    for from in Facing::ALL {
        wall = wall.max(2 - width(from));
        for &turn in turns {
            for &(dx, _) in shapes.kicks(piece(from), turn) {
                wall = wall.max(1 + dx - width(from)).max(1 - dx - width(from.after(turn)));
            }
        }
    }
    wall
}

impl Layout {
    pub fn new(shapes: &Arc<Shapes>, width: i32, kind: Kind, turns: &[Turn]) -> Self {
        let piece = |facing| Piece { kind, facing, x: 0, y: 0 };
        let stride = width + wall(shapes, kind, turns);
        let offset = |&(dx, dy): &(i32, i32)| dy * stride + dx;
        let mut origin = 0;
        let mut headroom = 2 * stride;
        let mut longest = 0;
        let mut shift = |bits: i32| {
            longest = longest.max(bits.abs());
            Shift::by(bits)
        };
        let facings = Facing::ALL.map(|to| {
            let shape = shapes.of(piece(to));
            let feet = shape.cells().iter().filter(|&&(x, y)| (0..y).all(|y| !shape.has(x, y)));
            let kicks = |&turn: &Turn| {
                let from = to.before(turn);
                let mut steps = Vec::new();
                let mut last = 0;
                let mut lowest = 0;
                let mut highest = 0;
                for tried in shapes.kicks(piece(from), turn).iter().map(offset) {
                    steps.push(shift(tried - last));
                    origin = origin.max(tried.min(0) - lowest);
                    headroom = headroom.max(highest - tried);
                    last = tried;
                    lowest = lowest.min(tried);
                    highest = highest.max(tried);
                }
                Kicks { turn, from, steps }
            };
            Orientation {
                turns: turns.iter().map(kicks).collect(),
                columns: u64::MAX.unbounded_shr((63 + shape.width() - width) as u32),
                cells: shape.cells().iter().map(|cell| shift(-offset(cell))).collect(),
                feet: feet.map(|cell| shift(-offset(cell))).collect(),
                plain: shapes.plain(piece(to)).facing,
            }
        });
        Self {
            to_origin: shift(origin),
            up: shift(stride),
            down: shift(-stride),
            is_wide: longest >= 64,
            row_starts: (0..64).step_by(stride as usize).fold(0, |all, bit| all | 1 << bit),
            shapes: shapes.clone(),
            kind,
            stride,
            origin,
            headroom,
            facings,
        }
    }

    pub fn bit(&self, x: i32, y: i32) -> i32 {
        self.origin + y * self.stride + x
    }

    pub fn piece(&self, facing: Facing, bit: i32) -> Piece {
        let bit = bit - self.origin;
        Piece { kind: self.kind, facing, x: bit % self.stride, y: bit / self.stride }
    }
}
