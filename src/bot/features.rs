//! What the network is told of a position in the standard game: a list of the features it has.
//!
//! A change here needs the networks trained again. A test pins the features of a few positions.

use std::array::from_fn;

use crate::board::{Kind, columns};
use crate::game::{Rules, Side, Streak};
use crate::moves::{Position, View};

pub const WIDTH: usize = 10;
const FULL: u16 = (1 << WIDTH) - 1;
/// The rows that are looked at.
const ROWS: usize = 28;
/// A wreck of a board has more features than this, and the deepest are left out.
const MAX_FEATURES: usize = 91;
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
        let mut size = 1;
        let mut index = 0;
        while index < N {
            size *= self.ranges[index];
            index += 1;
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
const STREAK: Family<2> = WAIT.then([2, 16]);
/// The difficult clears in a row, where a longer run is worth more.
const SURGE: Family<1> = STREAK.then([20]);
/// The garbage that has risen and is waiting, and whether there is an opponent.
const GARBAGE: Family<3> = SURGE.then([9, 9, 2]);
/// The blocks in a low stack without holes, which decide whether a perfect clear is possible.
const LOW: Family<2> = GARBAGE.then([5, 20]);
pub const COUNT: usize = LOW.then([]).first;

/// For a row, a 1 in the six bits of each of its columns. Adding these up counts by column.
static BY_COLUMN: [u64; 1 << WIDTH] = {
    let mut table = [0; 1 << WIDTH];
    let mut row = 1;
    while row < table.len() {
        table[row] = table[row >> 1] << 6 | row as u64 & 1;
        row += 1;
    }
    table
};

fn count(row: u16) -> usize {
    let by_column = BY_COLUMN[usize::from(row & FULL)];
    (by_column.wrapping_mul(BY_COLUMN[usize::from(FULL)]) >> 54 & 63) as usize
}

#[derive(Clone)]
pub struct Features {
    /// The last place takes the writes that do not count.
    list: [u16; MAX_FEATURES + 1],
    length: usize,
}

impl Features {
    pub fn all(&self) -> &[u16] {
        &self.list[..self.length.min(MAX_FEATURES)]
    }

    #[inline(always)]
    fn add<const N: usize>(&mut self, family: Family<N>, measures: [usize; N]) {
        self.add_if(true, family, measures);
    }

    /// It writes either way, which is quicker than a branch that cannot be predicted.
    #[inline(always)]
    fn add_if<const N: usize>(&mut self, counts: bool, family: Family<N>, measures: [usize; N]) {
        let index = (0..N).fold(0, |index, at| {
            index * family.ranges[at] + measures[at].min(family.ranges[at] - 1)
        });
        self.list[self.length.min(MAX_FEATURES)] = (family.first + index) as u16;
        self.length += usize::from(counts);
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
    pub counts_back_to_backs: bool,
}

impl<'a> Scene<'a> {
    pub fn of(view: &'a View, position: &'a Position) -> Self {
        Self::new(&view.rules, position, &view.queue[position.used..], &view.bag)
    }

    pub fn new(rules: &Rules, position: &'a Position, queue: &'a [Kind], bag: &'a [Kind]) -> Self {
        Self {
            rows: position.stack.rows(),
            streak: position.streak,
            in_hold: position.in_hold,
            queue,
            bag,
            risen: position.risen as usize,
            waiting: position.waiting as usize,
            is_versus: rules.mode.is_battle(),
            counts_back_to_backs: rules.attack.counts_back_to_backs(),
        }
    }

    #[inline(always)]
    pub fn features(&self) -> Features {
        let mut features = Features { list: [0; _], length: 0 };
        let grid = Grid::new(self.rows);
        let heights: [usize; WIDTH] = from_fn(|x| (grid.heights >> (6 * x) & 63) as usize);
        let step = |x: usize| (heights[x + 1] + 4).saturating_sub(heights[x]);
        for (x, height) in heights.into_iter().enumerate() {
            features.add(HEIGHT, [x, height + self.risen]);
        }
        for x in 0..WIDTH - 2 {
            features.add(STEPS, [x, step(x), step(x + 1)]);
        }
        self.describe_game(&mut features);
        grid.describe_slots(&mut features);
        grid.describe_rows(&mut features);
        grid.describe_holes(&mut features);
        if grid.top + self.risen < 5 && grid.rows[..5] == grid.cover[..5] {
            features.add(LOW, [grid.top, heights.iter().sum::<usize>() / 2]);
        }
        features
    }

    #[inline(always)]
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
        if self.counts_back_to_backs {
            features.add(SURGE, [self.streak.difficult_clears as usize]);
        }
        features.add(GARBAGE, [self.risen, self.waiting, usize::from(self.is_versus)]);
    }
}

/// A stack with the floor as row 0, and with empty rows above it.
struct Grid {
    rows: [u16; ROWS + 4],
    /// For each row, the columns with a block in it or above it.
    cover: [u16; ROWS + 4],
    /// The highest row with a block.
    top: usize,
    /// Six bits for each column.
    heights: u64,
    /// Bit `y` is set if row `y` has a covered cell.
    rows_with_holes: u64,
}

impl Grid {
    #[inline(always)]
    fn new(stack: &[u64]) -> Self {
        let top = stack.len().min(ROWS);
        let mut grid = Self { rows: [0; _], cover: [0; _], top, heights: 0, rows_with_holes: 0 };
        let mut cover = 0;
        for y in (1..top + 1).rev() {
            let row = stack[y - 1] as u16;
            cover |= row;
            grid.rows[y] = row;
            grid.cover[y] = cover;
            grid.heights += BY_COLUMN[usize::from(cover & FULL)];
            grid.rows_with_holes |= u64::from(cover != row) << y;
        }
        grid.rows[0] = FULL;
        grid.cover[0] = FULL;
        grid
    }

    #[inline(always)]
    fn describe_rows(&self, features: &mut Features) {
        let mut well_gap = 1 << WIDTH;
        let mut well_rows = 0;
        for y in (1..self.top + 1).rev() {
            let gaps = !self.rows[y] & FULL;
            let has_one_gap = gaps & gaps.wrapping_sub(1) == 0;
            features.add_if(!has_one_gap, ROW, [self.rows[y].into()]);
            let is_well = has_one_gap & (self.rows[y] == self.cover[y]);
            well_gap = if is_well { gaps } else { well_gap };
            well_rows += usize::from(is_well);
        }
        features.add(WELL, [well_gap.trailing_zeros() as usize, well_rows]);
    }

    #[inline(always)]
    fn describe_holes(&self, features: &mut Features) {
        let mut left = self.rows_with_holes;
        let mut buried_rows = 0;
        while let Some(y) = left.checked_ilog2() {
            left ^= 1 << y;
            let y = y as usize;
            let [below, row, above] = [y - 1, y, y + 1].map(|y| self.rows[y]);
            let holes = self.cover[y] & !row;
            let gaps = count(!row);
            // Every row is tried, since a loop of a fixed length is done in a few vectors.
            let mut lid = 0;
            for at in 0..(ROWS + 4) as u16 {
                lid += u16::from((at > y as u16) & (self.rows[usize::from(at)] & holes != 0));
            }
            let continues = usize::from(holes & above == 0);
            features.add(BURIED, [buried_rows, usize::from(lid) - 1, gaps - 1, continues]);
            buried_rows += 1;
            if gaps == 1 {
                continue;
            }
            for x in columns(holes.into()) {
                let around = |row: u16| usize::from(((row | !FULL) << 1 | 1) >> x & 7);
                let solid = around(row);
                let open = !around(self.cover[y]);
                let side = |bit: usize| (solid >> bit & 1) + 2 * (open >> bit & 1);
                features.add(HOLE, [around(above), around(below), side(0), side(2)]);
            }
        }
    }

    /// Few rows have room for a T, so all are first tested at once.
    #[inline(always)]
    fn describe_slots(&self, features: &mut Features) {
        let has_room = |y| {
            let places = self.slots(y) | self.notches(y, Side::Left) | self.notches(y, Side::Right);
            places != 0
        };
        let mut rows_with_room = 0;
        for y in 1..ROWS + 1 {
            rows_with_room |= u32::from(has_room(y)) << y;
        }
        for y in columns(rows_with_room.into()) {
            self.describe_slots_in(y as usize, features);
        }
    }

    #[inline(always)]
    fn describe_slots_in(&self, y: usize, features: &mut Features) {
        let [low, middle, high, _, roof] = from_fn(|up| self.rows[y - 1 + up]);
        let other_gaps = |row: u16, filled: usize| WIDTH - count(row) - filled;
        for x in columns(self.slots(y).into()) {
            let overhung = usize::from(high >> (x - 1) & 5 != 0);
            features
                .add(SLOT, [x as usize - 1, overhung, other_gaps(low, 1), other_gaps(middle, 3)]);
        }
        let entry = self.cover[y + 2];
        for point in [Side::Left, Side::Right] {
            for x in columns(self.notches(y, point).into()) {
                let has = |places: u16| usize::from(places >> x & 1);
                let is_open = has(!toward(point, entry, 1) & !toward(point, entry, 2));
                let way_in = is_open * (has(roof) + has(roof | !entry));
                let footed = has(toward(point, low, 1));
                let gaps = [other_gaps(low, 1), other_gaps(middle, 2), other_gaps(high, 1)];
                features.add(NOTCH, [way_in, footed, gaps[0], gaps[1], gaps[2]]);
            }
        }
    }

    /// The columns with room for a T that points down and has its middle in row `y`.
    #[inline(always)]
    fn slots(&self, y: usize) -> u16 {
        let low = self.rows[y - 1];
        let middle = self.rows[y];
        let covered = self.cover[y + 1];
        let room = !low & low << 1 & low >> 1 & !(middle | middle << 1 | middle >> 1 | covered);
        room & !(covered << 1 & covered >> 1)
    }

    /// The same for an upright T that points to one side, under a ledge.
    #[inline(always)]
    fn notches(&self, y: usize, point: Side) -> u16 {
        let [low, middle, high, entry] = from_fn(|up| self.rows[y - 1 + up]);
        let upright = !(low | middle | high | entry) & FULL;
        let back = if point == Side::Left { Side::Right } else { Side::Left };
        let under_ledge = toward(point, high, 1) & !toward(point, middle, 1);
        upright & under_ledge & toward(back, high & middle, 1)
    }
}

/// For each column, whether the cell so far to that side of it is solid.
#[inline(always)]
fn toward(side: Side, row: u16, far: u32) -> u16 {
    match side {
        Side::Left => !(!row << far),
        Side::Right => (row | !FULL) >> far,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::played;

    fn features(flags: &str, script: &str) -> String {
        let view = View::of(played(&format!("seed=1 {flags}"), script).game()).unwrap();
        format!("{:?}\n", Scene::of(&view, &view.position).features().all())
    }

    /// The weights in `network.bin` are in the order of these numbers.
    #[test]
    fn the_features_are_those_that_the_networks_were_trained_on() {
        let well = ["#########."; 8].join("/");
        let positions = [
            features("", ""),
            features("held=T board=##......../#...######/##.#######", ""),
            features("board=##......../#........./#.########/#..#######/#.########", ""),
            features("mode=versus board=..###...../#.##.#####/####.#####/.#########", "garbage=3"),
            features(
                &format!("rules=tetrio queue=II board=#........./{well}"),
                &"cw wall-right hard-drop ".repeat(2),
            ),
        ];
        insta::assert_snapshot!("features", positions.concat());
    }
}
