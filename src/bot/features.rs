//! What the network is told of a position in the standard game: a list of the features it has.
//!
//! A change here needs the network trained again.

use crate::board::{Kind, columns};
use crate::game::Streak;
use crate::moves::{Position, View};

pub const WIDTH: usize = 10;
const FULL: u64 = (1 << WIDTH) - 1;
/// The rows that are looked at, with empty ones above the highest stack.
const ROWS: usize = 32;
/// The places of two pieces in the standard set.
const I: usize = 0;
const T: usize = 2;

/// A kind of feature. Each has a few measures, and is a feature for each set of their values.
#[derive(Clone, Copy)]
struct Family<const N: usize> {
    first: usize,
    /// How many values each measure has. A greater one counts as the last.
    ranges: [usize; N],
}

impl<const N: usize> Family<N> {
    const fn then<const M: usize>(self, ranges: [usize; M]) -> Family<M> {
        let (mut size, mut index) = (1, 0);
        while index < N {
            (size, index) = (size * self.ranges[index], index + 1);
        }
        Family { first: self.first + size, ranges }
    }
}

/// A column and its height.
const HEIGHT: Family<2> = Family { first: 0, ranges: [WIDTH, 23] };
/// A column, and the two steps to its right.
const STEPS: Family<3> = HEIGHT.then([WIDTH - 2, 9, 9]);
/// The cells of a row with several gaps.
const ROW: Family<1> = STEPS.then([1 << WIDTH]);
/// A covered cell in such a row: the three cells above it and below it, and for each side
/// whether that is covered, solid or open.
const HOLE: Family<4> = ROW.then([8, 8, 3, 3]);
/// A row with covered cells: how many such rows are above it, the rows that hold blocks over it,
/// its gaps, and whether it continues a gap in the row above.
const BURIED: Family<4> = HOLE.then([5, 8, 4, 2]);
/// The column that alone is open in some rows, and how many those are.
const WELL: Family<2> = BURIED.then([WIDTH + 1, 10]);
/// Room for a T that points down: its column, its overhangs, and the other gaps in its two rows.
const SLOT: Family<4> = WELL.then([WIDTH - 2, 2, 3, 5]);
/// Room for an upright T under a ledge: whether a kick can enter it, whether there is a block
/// under its point, and the other gaps in its three rows.
const NOTCH: Family<5> = SLOT.then([3, 2, 3, 3, 3]);
/// The piece in hold, and the next one.
const PIECES: Family<2> = NOTCH.then([8, 8]);
/// For the I and the T: whether it is in hold, and how soon one comes.
const WAIT: Family<3> = PIECES.then([2, 2, 18]);
/// Back-to-back and the combo.
const STREAK: Family<2> = WAIT.then([2, 8]);
/// The garbage that has risen and is waiting, and whether there is an opponent.
const GARBAGE: Family<3> = STREAK.then([9, 9, 2]);
/// The blocks in a low stack without holes, which decide whether a perfect clear is possible.
const LOW: Family<2> = GARBAGE.then([5, 20]);
pub const COUNT: usize = LOW.then([]).first;

/// For a row, a 1 in the six bits of each of its columns. Adding these up counts by column.
static BY_COLUMN: [u64; 1 << WIDTH] = {
    let (mut table, mut row) = ([0; 1 << WIDTH], 1);
    while row < table.len() {
        table[row] = table[row >> 1] << 6 | row as u64 & 1;
        row += 1;
    }
    table
};

fn count(row: u64) -> usize {
    (BY_COLUMN[(row & FULL) as usize].wrapping_mul(BY_COLUMN[FULL as usize]) >> 54 & 63) as usize
}

#[derive(Clone)]
pub struct Features {
    list: [u16; 63],
    length: u16,
}

impl Features {
    pub fn all(&self) -> &[u16] {
        &self.list[..usize::from(self.length)]
    }

    /// A wreck of a board has more features than fit, and the deepest are left out.
    #[inline(always)]
    fn add<const N: usize>(&mut self, family: Family<N>, measures: [usize; N]) {
        let index = (0..N).fold(0, |index, at| {
            index * family.ranges[at] + measures[at].min(family.ranges[at] - 1)
        });
        if let Some(free) = self.list.get_mut(usize::from(self.length)) {
            (*free, self.length) = ((family.first + index) as u16, self.length + 1);
        }
    }
}

/// All that bears on the value of a position.
pub struct Scene<'a> {
    pub rows: &'a [u64],
    pub streak: Streak,
    pub in_hold: Option<Kind>,
    /// The pieces that are known to come, and those left in the bag after them.
    pub queue: &'a [Kind],
    pub bag: &'a [Kind],
    pub risen: usize,
    pub waiting: usize,
    pub is_versus: bool,
}

impl<'a> Scene<'a> {
    pub fn of(view: &'a View, position: &'a Position) -> Self {
        Self {
            rows: position.stack.rows(),
            streak: position.streak,
            in_hold: position.in_hold,
            queue: &view.queue[position.used..],
            bag: &view.bag,
            risen: position.risen as usize,
            waiting: position.waiting as usize,
            is_versus: view.is_versus(),
        }
    }

    pub fn features(&self) -> Features {
        let mut features = Features { list: [0; 63], length: 0 };
        let top = self.rows.len().min(ROWS - 5);
        // For each row, its blocks, and the columns with a block in it or above it.
        let (mut rows, mut cover, mut heights) = ([0; ROWS], [0; ROWS], 0);
        for y in (0..top).rev() {
            (rows[y], cover[y]) = (self.rows[y] as u16, cover[y + 1] | self.rows[y] as u16);
            heights += BY_COLUMN[usize::from(cover[y]) & FULL as usize];
        }
        let height = |x: usize| (heights >> (6 * x) & 63) as usize;
        let step = |x: usize| (height(x + 1) + 4).saturating_sub(height(x));
        (0..WIDTH).for_each(|x| features.add(HEIGHT, [x, height(x) + self.risen]));
        (0..WIDTH - 2).for_each(|x| features.add(STEPS, [x, step(x), step(x + 1)]));
        self.describe_game(&mut features);
        describe_rows(&rows, &cover, top, &mut features);
        if top + self.risen < 5 && rows[..4] == cover[..4] {
            features.add(LOW, [top, (0..WIDTH).map(height).sum::<usize>() / 2]);
        }
        features
    }

    fn describe_game(&self, features: &mut Features) {
        let name = |kind: Option<Kind>| kind.map_or(7, Kind::index);
        features.add(PIECES, [name(self.in_hold), name(self.queue.first().copied())]);
        for (which, wanted) in [I, T].into_iter().enumerate() {
            let find = |kinds: &[Kind]| kinds.iter().position(|kind| kind.index() == wanted);
            let unseen = || match find(self.bag) {
                Some(_) => 6 + self.queue.len() + self.bag.len() / 2,
                None => 6 + self.queue.len() + self.bag.len() + 3,
            };
            let wait = find(self.queue).map_or_else(unseen, |wait| wait.min(5));
            features.add(WAIT, [which, usize::from(name(self.in_hold) == wanted), wait]);
        }
        let combo = self.streak.clearing_pieces;
        features.add(STREAK, [usize::from(self.streak.difficult), combo as usize]);
        features.add(GARBAGE, [self.risen, self.waiting, usize::from(self.is_versus)]);
    }
}

fn describe_rows(rows: &[u16; ROWS], cover: &[u16; ROWS], top: usize, features: &mut Features) {
    let (mut buried_rows, mut well, mut well_rows) = (0, WIDTH, 0);
    for y in (0..top).rev() {
        let (row, over) = (u64::from(rows[y]), u64::from(cover[y + 1]));
        let (gaps, holes, above) = (!row & FULL, !row & over, u64::from(rows[y + 1]));
        let has_one_gap = gaps & gaps.wrapping_sub(1) == 0;
        if holes != 0 {
            let lid = rows[y + 1..top].iter().filter(|&&row| u64::from(row) & holes != 0).count();
            let continues = usize::from(holes & above == 0);
            features.add(BURIED, [buried_rows, lid - 1, count(gaps) - 1, continues]);
            buried_rows += 1;
        } else if has_one_gap {
            (well, well_rows) = (gaps.trailing_zeros() as usize, well_rows + 1);
        }
        if has_one_gap {
            continue;
        }
        features.add(ROW, [row as usize]);
        let below = y.checked_sub(1).map_or(FULL, |y| rows[y].into());
        let around = |row: u64, x| (((row | !FULL) << 1 | 1) >> x & 7) as usize;
        for x in columns(holes) {
            let (solid, open) = (around(row, x), !around(row | over, x));
            let side = |bit: usize| (solid >> bit & 1) + 2 * (open >> bit & 1);
            features.add(HOLE, [around(above, x), around(below, x), side(0), side(2)]);
        }
        describe_slots(rows, cover, y, below, features);
    }
    features.add(WELL, [well, well_rows]);
}

/// The room for a T with its middle in row `y`.
fn describe_slots(
    rows: &[u16; ROWS],
    cover: &[u16; ROWS],
    y: usize,
    low: u64,
    features: &mut Features,
) {
    let [middle, high, entry, roof] = [0, 1, 2, 3].map(|up| u64::from(rows[y + up]));
    let covered = |up: usize| u64::from(cover[y + up]);
    let gaps = |row: u64, own: usize| WIDTH - count(row) - own;
    let room = !low & low << 1 & low >> 1 & !(middle | middle << 1 | middle >> 1 | covered(1));
    for x in columns(room & !(covered(1) << 1 & covered(1) >> 1)) {
        let overhung = usize::from(high >> (x - 1) & 5 != 0);
        features.add(SLOT, [x as usize - 1, overhung, gaps(low, 1), gaps(middle, 3)]);
    }
    let upright = !(low | middle | high | entry) & FULL;
    for points_right in [true, false] {
        // A row as seen from the T's column, `by` columns the way that it points.
        let ahead = |row: u64, by: u32| {
            if points_right { (row | !FULL) >> by } else { !(!row << by) }
        };
        let behind = |row: u64| if points_right { row << 1 | 1 } else { (row | !FULL) >> 1 };
        let notches =
            upright & ahead(high & !middle, 1) & !ahead(middle, 1) & behind(high & middle);
        for x in columns(notches) {
            let has = |places: u64| usize::from(places >> x & 1 == 1);
            let is_open = has(!ahead(covered(2), 1) & !ahead(covered(2), 2));
            let way_in = is_open * (has(roof) + has(roof | !covered(2)));
            let footed = has(ahead(low, 1));
            features.add(NOTCH, [way_in, footed, gaps(low, 1), gaps(middle, 2), gaps(high, 1)]);
        }
    }
}
