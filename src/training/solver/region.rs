//! The empty cells of the rows to clear, and whether some pieces could fill them in any order.
//!
//! Each empty cell has a bit, column by column, and keeps it as rows clear. So a piece that is
//! played after a clear may cover cells in rows that are not neighbours.

use rustc_hash::FxHashMap;

use super::pieces::Counts;
use super::{Allowed, MAX_KINDS, MAX_REMEMBERED};
use crate::board::{Facing, Kind, Piece, Shapes, Stack, columns};

/// A set of the region's cells.
pub type Cells = u64;

/// So few cells are filled again sooner than they are looked up.
const FEW_CELLS: u32 = 12;

pub struct Row {
    /// For each column, the cell's bit, or none if there was a block from the start.
    bits: Vec<Cells>,
    pub all: Cells,
}

impl Row {
    /// The cells in these columns, if all were empty at the start.
    pub fn cells(&self, row: u64) -> Option<Cells> {
        columns(row).map(|x| Some(self.bits[x as usize]).filter(|&bit| bit != 0)).sum()
    }

    /// The columns of those of `cells` that are in this row.
    pub fn columns(&self, cells: Cells, column_of: &[u64]) -> u64 {
        columns(cells & self.all).map(|bit| column_of[bit as usize]).sum()
    }
}

/// The places in which one kind of piece covers a cell and none before it.
#[derive(Clone)]
struct Covers {
    kind: usize,
    places: Vec<Cells>,
}

pub struct Region {
    pub rows: Vec<Row>,
    pub all: Cells,
    /// For each cell, its column as a bit.
    pub column_of: Vec<u64>,
    /// For each column, the cells in it and to its left.
    up_to: Vec<Cells>,
    /// For each cell, the places that cover it.
    covers: Vec<Vec<Covers>>,
    /// Every piece's number of cells is a multiple of this.
    unit: u32,
    known: FxHashMap<(Cells, Counts), bool>,
}

impl Region {
    pub fn new(stack: &Stack, height: i32, allowed: Allowed) -> Self {
        let mut rows = Vec::from_iter((0..height).map(|_| Row { bits: Vec::new(), all: 0 }));
        let mut column_of = Vec::new();
        let mut up_to = Vec::new();
        let mut all = 0;
        for x in 0..stack.width() {
            for (y, row) in (0..).zip(&mut rows) {
                let bit = if stack.solid(x, y) { 0 } else { all + 1 };
                column_of.extend((bit != 0).then_some(1 << x));
                row.bits.push(bit);
                row.all |= bit;
                all |= bit;
            }
            up_to.push(all);
        }
        let sizes = || allowed.set.kinds().map(|kind| allowed.cells_of(kind) as u32);
        let unit = (1..=64).rfind(|unit| sizes().all(|size| size % unit == 0)).unwrap_or(1);
        let covers = vec![Vec::new(); column_of.len()];
        let mut region =
            Self { rows, all, column_of, up_to, covers, unit, known: FxHashMap::default() };
        for kind in allowed.set.kinds().take(MAX_KINDS) {
            region.add_covers(allowed.shapes, kind);
        }
        region
    }

    fn add_covers(&mut self, shapes: &Shapes, kind: Kind) {
        let mut places = Vec::new();
        let pieces = Facing::ALL.map(|facing| Piece { kind, facing, x: 0, y: 0 });
        for piece in pieces.into_iter().filter(|&piece| shapes.plain(piece) == piece) {
            let shape = shapes.of(piece);
            for x in 0..=self.up_to.len() as i32 - shape.width() {
                spread(shape.rows(), x, &self.rows, 0, &mut places);
            }
        }
        places.sort_by_key(|place| place.trailing_zeros());
        for places in places.chunk_by(|a, b| a.trailing_zeros() == b.trailing_zeros()) {
            let covers = Covers { kind: kind.index(), places: places.to_vec() };
            self.covers[places[0].trailing_zeros() as usize].push(covers);
        }
    }

    /// The same position with its rows moved as far down as they go into those that have cleared,
    /// so that it has one form whichever rows those were.
    pub fn settled(&self, empty: Cells) -> Cells {
        let mut lower = self.rows.iter();
        let left = self.rows.iter().map(|row| row.columns(empty, &self.column_of));
        left.filter(|&row| row != 0).filter_map(|row| lower.find_map(|low| low.cells(row))).sum()
    }

    /// False only if no order of these pieces can fill the cells. Each step takes one from `effort`,
    /// and when that runs out the answer is true.
    pub fn may_fill(&mut self, empty: Cells, counts: Counts, effort: &mut u32) -> bool {
        if self.known.len() > MAX_REMEMBERED {
            self.known.clear();
        }
        self.parts_add_up(empty) && fills(&self.covers, &mut self.known, empty, counts, effort)
    }

    /// No piece can cross between two columns that have no empty cells side by side.
    fn parts_add_up(&self, empty: Cells) -> bool {
        let mut used = 0;
        let mut joined = 0;
        for row in self.rows.iter().map(|row| row.columns(empty, &self.column_of)) {
            used |= row;
            joined |= row & row >> 1;
        }
        columns(used & !joined)
            .all(|x| (empty & self.up_to[x as usize]).count_ones().is_multiple_of(self.unit))
    }
}

/// Adds each place for a shape's rows on `rows`, in order but not always next to each other.
fn spread(shape: &[u64], x: i32, rows: &[Row], so_far: Cells, places: &mut Vec<Cells>) {
    let [lowest, higher @ ..] = shape else { return places.push(so_far) };
    for (y, row) in rows.iter().enumerate() {
        if let Some(cells) = row.cells(lowest << x) {
            spread(higher, x, &rows[y + 1..], so_far | cells, places);
        }
    }
}

/// Covers the first empty cell with each piece that fits there, and goes on from there.
fn fills(
    covers: &[Vec<Covers>],
    known: &mut FxHashMap<(Cells, Counts), bool>,
    empty: Cells,
    counts: Counts,
    effort: &mut u32,
) -> bool {
    if empty == 0 || *effort == 0 {
        return true;
    }
    let worth_keeping = empty.count_ones() > FEW_CELLS;
    if worth_keeping && let Some(&answer) = known.get(&(empty, counts)) {
        return answer;
    }
    *effort -= 1;
    let answer = covers[empty.trailing_zeros() as usize].iter().any(|Covers { kind, places }| {
        counts.without(*kind).is_some_and(|left| {
            let mut fitting = places.iter().filter(|&place| place & !empty == 0);
            fitting.any(|place| fills(covers, known, empty & !place, left, effort))
        })
    });
    if worth_keeping && *effort > 0 {
        known.insert((empty, counts), answer);
    }
    answer
}
