//! One piece's cells and kicks as shifts of a board whose rows lie end to end.
//!
//! A place is the bit of the piece's leftmost column and lowest row. Spare bits after each row and
//! before the first keep a piece that is kicked outside the well from turning up somewhere else.

use std::sync::Arc;

use super::bits::{Lanes, Shift, add_row};
use crate::board::{Facing, Kind, Piece, Shapes, Turn};

/// The words that hold the largest board, with room above it.
pub const MOST_WORDS: usize = 192;

pub struct Layout {
    pub shapes: Arc<Shapes>,
    pub kind: Kind,
    /// The bits from one row to the next.
    pub stride: i32,
    /// The bit of the bottom left cell. A kick may be tried under it before a higher one.
    origin: i32,
    /// The most bits above its end that a turn starts from, or tries first.
    pub headroom: i32,
    /// Some shift is by more than a word.
    pub is_wide: bool,
    /// The facings with different cells: one, two or four. Later facings repeat them.
    pub distinct_facings: usize,
    /// The places that the piece can have in an empty well.
    pub inside: Vec<Lanes>,
    /// Each brings one of the piece's cells to its place.
    pub cells: Vec<Shift>,
    pub turns: Vec<Kicks>,
    /// `None` unless the piece can score a T-spin.
    pub corners: Option<Corners>,
}

/// The tries of one turn. Each facing's lane is for the turn that ends in that facing.
pub struct Kicks {
    pub turn: Turn,
    pub tries: Vec<Kick>,
}

pub struct Kick {
    /// It leads from the last try to this one.
    pub step: Shift,
    /// All ones for the facings in which this kick makes any T-spin a full one.
    pub is_far: Lanes,
}

/// Shifts that bring what is around a T to its place.
pub struct Corners {
    /// The corners of its square beside its point.
    pub front: [Shift; 2],
    pub back: [Shift; 2],
    /// The place one step behind its flat side.
    pub behind: Shift,
}

impl Layout {
    pub fn new(shapes: &Arc<Shapes>, width: i32, kind: Kind, turns: &[Turn]) -> Self {
        let pieces = Facing::ALL.map(|facing| Piece { kind, facing, x: 0, y: 0 });
        let stride = width + wall(shapes, pieces, turns);
        let mut layout = Self {
            shapes: shapes.clone(),
            kind,
            stride,
            origin: 0,
            headroom: 2 * stride,
            is_wide: stride >= 64,
            distinct_facings: pieces.iter().filter(|&&piece| shapes.plain(piece) == piece).count(),
            inside: Vec::new(),
            cells: Vec::new(),
            turns: Vec::new(),
            corners: None,
        };
        for index in 0..shapes.at_spawn(kind).cells().len() {
            let cell = layout.fetch(pieces.map(|piece| shapes.of(piece).cells()[index]));
            layout.cells.push(cell);
        }
        for &turn in turns {
            layout.add_turn(turn);
        }
        if shapes.t_spins(kind) {
            layout.add_corners();
        }
        layout.add_inside(pieces.map(|piece| width + 1 - shapes.of(piece).width()));
        layout
    }

    pub fn bit(&self, x: i32, y: i32) -> i32 {
        self.origin + y * self.stride + x
    }

    pub fn piece(&self, facing: Facing, bit: i32) -> Piece {
        let bit = bit - self.origin;
        Piece { kind: self.kind, facing, x: bit % self.stride, y: bit / self.stride }
    }

    fn shift(&mut self, amounts: [i32; 4]) -> Shift {
        self.is_wide |= amounts.iter().any(|amount| amount.abs() >= 64);
        Shift::each_by(amounts)
    }

    /// The shift that brings to each place the bit that is so far from it.
    fn fetch(&mut self, offsets: [(i32, i32); 4]) -> Shift {
        self.shift(offsets.map(|(x, y)| -y * self.stride - x))
    }

    fn add_turn(&mut self, turn: Turn) {
        let from = |to: Facing| Piece { kind: self.kind, facing: to.before(turn), x: 0, y: 0 };
        let offset = |&(dx, dy): &(i32, i32)| dy * self.stride + dx;
        let offsets = |to| Vec::from_iter(self.shapes.kicks(from(to), turn).iter().map(offset));
        let offsets = Facing::ALL.map(offsets);
        offsets.iter().for_each(|offsets| self.make_room(offsets));
        let mut tries = Vec::new();
        for kick in 0..offsets[0].len() {
            let last = |offsets: &[i32]| offsets[..kick].last().copied().unwrap_or(0);
            let step = self.shift(offsets.each_ref().map(|offsets| offsets[kick] - last(offsets)));
            let is_far = |to| if self.shapes.is_far_kick(turn, to, kick) { u64::MAX } else { 0 };
            tries.push(Kick { step, is_far: Facing::ALL.map(is_far) });
        }
        self.turns.push(Kicks { turn, tries });
    }

    /// Leaves enough bits under and over the board that no try is lost before a later one.
    fn make_room(&mut self, tries: &[i32]) {
        let mut lowest = 0;
        let mut highest = 0;
        for &tried in tries {
            self.origin = self.origin.max(tried.min(0) - lowest);
            self.headroom = self.headroom.max(highest - tried);
            lowest = lowest.min(tried);
            highest = highest.max(tried);
        }
    }

    fn add_corners(&mut self) {
        /// For each facing, the T's middle block as seen from its place.
        const MIDDLES: [(i32, i32); 4] = [(1, 0), (0, 1), (1, 1), (1, 1)];
        /// Clockwise from the top left, so that corners f and f + 1 flank the point at facing f.
        const CORNERS: [(i32, i32); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let mut corner = |index: usize| {
            self.fetch(std::array::from_fn(|facing| {
                let (x, y) = MIDDLES[facing];
                let (dx, dy) = CORNERS[(facing + index) % 4];
                (x + dx, y + dy)
            }))
        };
        self.corners = Some(Corners {
            front: [corner(0), corner(1)],
            back: [corner(2), corner(3)],
            behind: self.fetch([(0, -1), (-1, 0), (0, 1), (1, 0)]),
        });
    }

    /// Each facing has so many places in a row.
    fn add_inside(&mut self, places: [i32; 4]) {
        // Above the first row, the words repeat after as many as a row has bits.
        let period = self.stride as usize;
        let length = self.origin as usize / 64 + 2 + period;
        let numbers = places.map(|places| {
            let mut words = vec![0; length];
            for bit in (self.origin..64 * length as i32).step_by(period) {
                add_row(&mut words, bit, !u64::MAX.unbounded_shl(places.max(0) as u32));
            }
            words
        });
        self.inside.extend((0..length).map(|index| numbers.each_ref().map(|words| words[index])));
        for index in length..MOST_WORDS {
            self.inside.push(self.inside[index - period]);
        }
    }
}

/// The spare bits that each row needs, so that no shift or kick leads into the next row.
fn wall(shapes: &Shapes, pieces: [Piece; 4], turns: &[Turn]) -> i32 {
    let width = |facing: Facing| shapes.of(pieces[facing.index()]).width();
    let mut wall = 0;
    for piece in pieces {
        let from = piece.facing;
        wall = wall.max(2 - width(from));
        for &turn in turns {
            for &(dx, _) in shapes.kicks(piece, turn) {
                wall = wall.max(1 + dx - width(from)).max(1 - dx - width(from.after(turn)));
            }
        }
    }
    wall
}
