//! Every placement that a piece can reach, found for the whole board at once.

use super::Placement;
use super::bits::{Bits, Shift};
use super::layout::Layout;
use crate::board::{Facing, Piece, Spin, Stack, Turn};

/// The words that hold the largest board, with room above it.
const MOST_WORDS: usize = 192;

/// Evaluates `$then` with a flood in the fewest words that are enough.
macro_rules! with_flood {
    ($task:expr, |$flood:ident| $then:expr) => {
        match ($task.words(), $task.layout.is_wide) {
            (..=2, false) => Flood::<2>::run($task, |$flood| $then),
            (3, false) => Flood::<3>::run($task, |$flood| $then),
            (..=6, _) => Flood::<6>::run($task, |$flood| $then),
            (..=20, _) => Flood::<20>::run($task, |$flood| $then),
            _ => Flood::<MOST_WORDS>::run($task, |$flood| $then),
        }
    };
}

pub fn placements(layout: &Layout, stack: &Stack, start: Piece) -> Vec<Placement> {
    with_flood!(&Task::new(layout, stack, start), |flood| flood.placements())
}

struct Task<'a> {
    layout: &'a Layout,
    stack: &'a Stack,
    start: Piece,
    /// There is room to turn above the stack, so the piece gets everywhere up there.
    in_the_open: bool,
    /// From this row up, a place is either open to the sky or out of the piece's reach.
    ceiling: i32,
}

impl<'a> Task<'a> {
    fn new(layout: &'a Layout, stack: &'a Stack, start: Piece) -> Self {
        let size = layout.shapes.size(start.kind);
        let top = stack.top();
        let in_the_open = start.y >= top + size && size <= stack.width();
        let ceiling = if in_the_open { top - 1 } else { top.max(start.y) + size + 1 };
        Self { layout, stack, start, in_the_open, ceiling }
    }

    fn words(&self) -> i32 {
        (self.layout.bit(0, self.ceiling) + self.layout.headroom + 63) >> 6
    }
}

struct Flood<'a, const N: usize> {
    task: &'a Task<'a>,
    /// The first bit of each row.
    rows: Bits<N>,
    blocks: Bits<N>,
    /// For each facing, the places where the piece fits, and those that it can get to.
    fits: [Bits<N>; 4],
    reached: [Bits<N>; 4],
}

impl<'a, const N: usize> Flood<'a, N> {
    #[inline(never)]
    fn run<T>(task: &'a Task<'a>, then: impl FnOnce(&Self) -> T) -> T {
        let Task { layout, stack, .. } = *task;
        let rows = Bits::every(layout.stride, layout.row_starts).moved(layout.to_origin);
        let mut blocks = Bits::NONE;
        let mut shadows = Bits::NONE;
        let mut shadow = 0;
        for &row in stack.rows().iter().rev() {
            shadow |= row;
            blocks = blocks.moved(layout.up) | Bits::row(row);
            shadows = shadows.moved(layout.up) | Bits::row(shadow);
        }
        let blocks = blocks.moved(layout.to_origin);
        let none = [Bits::NONE; 4];
        let mut flood = Self { task, rows, blocks, fits: none, reached: none };
        flood.drop_straight(shadows.moved(layout.to_origin));
        flood.turn_everywhere();
        then(&flood)
    }

    /// Finds where each facing fits, and what it reaches without a turn. A shadow is a block, or
    /// a cell under one.
    #[inline(always)]
    fn drop_straight(&mut self, shadows: Bits<N>) {
        for (index, orientation) in self.task.layout.facings.iter().enumerate() {
            let inside = self.rows.times(orientation.columns, 0);
            self.fits[index] = inside & !self.blocks.moved_by_each(&orientation.cells);
            if self.task.in_the_open {
                self.spread(index, inside & !shadows.moved_by_each(&orientation.feet));
            } else {
                self.spread(index, self.start(index));
            }
        }
    }

    /// The place that the piece starts from, if it has this facing and that place matters.
    fn start(&self, facing: usize) -> Bits<N> {
        let Task { layout, start, .. } = self.task;
        let mut place = Bits::NONE;
        if facing == start.facing.index() && !self.task.in_the_open {
            place.set(layout.bit(start.x, start.y));
        }
        place
    }

    /// Adds new places to those that a facing has reached, and all that shifts and drops lead to.
    #[inline(always)]
    fn spread(&mut self, facing: usize, mut new: Bits<N>) {
        let mut missed = self.fits[facing] & !self.reached[facing] & !new;
        while missed.any() && new.any() {
            new = self.stepped(new) & missed;
            missed = missed & !new;
        }
        self.reached[facing] = self.fits[facing] & !missed;
    }

    #[inline(always)]
    fn stepped(&self, places: Bits<N>) -> Bits<N> {
        places.moved(Shift::by(1))
            | places.moved(Shift::by(-1))
            | places.moved(self.task.layout.down)
    }

    /// Goes round the facings until each has been tried since another last grew.
    #[inline(always)]
    fn turn_everywhere(&mut self) {
        let Task { layout, in_the_open, ceiling, .. } = *self.task;
        let under_ceiling =
            if in_the_open { !Bits::NONE } else { Bits::under(layout.bit(0, ceiling)) };
        let mut index = 0;
        let mut settled = 0;
        while settled < 4 {
            let missed = self.fits[index] & !self.reached[index] & under_ceiling;
            let new = self.arrivals(index, missed, |_, _| true);
            settled += 1;
            if new.any() {
                self.spread(index, new);
                settled = 1;
            }
            index = (index + 1) % 4;
        }
    }

    /// Those of the `wanted` places that a turn from a reached place ends in, by a kick that
    /// `counts`.
    #[inline(always)]
    fn arrivals(
        &self,
        to: usize,
        wanted: Bits<N>,
        counts: impl Fn(Turn, usize) -> bool,
    ) -> Bits<N> {
        let layout = self.task.layout;
        if !wanted.any() {
            return wanted;
        }
        if !layout.shapes.kicks_freely(layout.kind) {
            return self.arrivals_one_by_one(to, wanted);
        }
        let blocked = !self.fits[to];
        let mut tried = Bits::NONE;
        for kicks in &layout.facings[to].turns {
            let mut trying = self.reached[kicks.from.index()];
            for (kick, &step) in kicks.steps.iter().enumerate() {
                trying = trying.moved(step);
                if counts(kicks.turn, kick) {
                    tried = tried | trying;
                }
                trying = trying & blocked;
            }
        }
        tried & wanted
    }

    /// Kicks with conditions go through the game's routine.
    #[cold]
    fn arrivals_one_by_one(&self, to: usize, wanted: Bits<N>) -> Bits<N> {
        let Task { layout, stack, .. } = self.task;
        let mut arrivals = Bits::NONE;
        for kicks in &layout.facings[to].turns {
            wanted.for_each(|bit| {
                let end = layout.piece(Facing::ALL[to], bit);
                let unturned = Piece { facing: kicks.from, ..end };
                let arrives = |&(dx, dy): &(i32, i32)| {
                    let from = unturned.moved(-dx, -dy);
                    let turned = || layout.shapes.turned(stack, from, kicks.turn);
                    self.reached[kicks.from.index()].has(layout.bit(from.x, from.y))
                        && turned().is_some_and(|turned| turned.piece == end)
                };
                if layout.shapes.kicks(unturned, kicks.turn).iter().any(arrives) {
                    arrivals.set(bit);
                }
            });
        }
        arrivals
    }

    /// The reached places from which the piece cannot fall, under the first facing of their cells.
    #[inline(always)]
    fn resting(&self) -> [Bits<N>; 4] {
        let layout = self.task.layout;
        let mut resting = [Bits::NONE; 4];
        for (index, orientation) in layout.facings.iter().enumerate() {
            let all = &mut resting[orientation.plain.index()];
            *all = *all | self.reached[index] & !self.fits[index].moved(layout.up);
        }
        resting
    }

    fn placements(&self) -> Vec<Placement> {
        let layout = self.task.layout;
        let mut placements = Vec::with_capacity(48);
        for (facing, resting) in Facing::ALL.into_iter().zip(self.resting()) {
            let mut add = |places: Bits<N>, spin| {
                let placement = |bit| Placement { piece: layout.piece(facing, bit), spin };
                places.for_each(|bit| placements.push(placement(bit)));
            };
            let stuck = if layout.shapes.has_all_spins() {
                resting & self.stuck(facing)
            } else {
                Bits::NONE
            };
            if layout.shapes.t_spins(layout.kind) {
                let [plain, mini, full] = self.t_spins(facing, resting, stuck);
                add(plain, None);
                add(mini, Some(Spin::Mini));
                add(full, Some(Spin::Full));
            } else if stuck.any() {
                let [plain, mini] = self.all_spins(facing, resting, stuck);
                add(plain, None);
                add(mini, Some(Spin::Mini));
            } else {
                add(resting, None);
            }
        }
        placements
    }

    /// The places from which the piece can move neither sideways nor up.
    fn stuck(&self, facing: Facing) -> Bits<N> {
        let layout = self.task.layout;
        let fits = self.fits[facing.index()];
        let blocked = self.rows.times(layout.facings[facing.index()].columns, 0) & !fits;
        blocked.moved(layout.down) & !fits.moved(Shift::by(1)) & !fits.moved(Shift::by(-1))
    }

    /// The resting places of a T that can score no spin, a mini and a full one.
    fn t_spins(&self, facing: Facing, resting: Bits<N>, stuck: Bits<N>) -> [Bits<N>; 3] {
        let index = facing.index();
        let [front, front_too, back, back_too] = self.corners(facing);
        let in_front = front & front_too;
        let behind = back & back_too;
        let cornered = resting & (in_front & (back | back_too) | behind & (front | front_too));
        let spinning = cornered | stuck;
        let is_far = |turn, kick| self.task.layout.shapes.is_far_kick(turn, facing, kick);
        let near = self.arrivals(index, spinning, |turn, kick| !is_far(turn, kick));
        let far = self.arrivals(index, spinning, is_far);
        let unturned = self.stepped(self.reached[index]) | self.start(index);
        [
            resting & (!spinning | unturned),
            near & !(cornered & in_front) | far & !cornered,
            cornered & (near & in_front | far),
        ]
    }

    /// The resting places of another piece that can score no spin, and a mini. Only a turn leads
    /// to a place where it is stuck, unless it started there.
    fn all_spins(&self, facing: Facing, resting: Bits<N>, stuck: Bits<N>) -> [Bits<N>; 2] {
        let mut plain = resting & !stuck;
        let mut mini = Bits::NONE;
        for (twin, orientation) in self.task.layout.facings.iter().enumerate() {
            if orientation.plain == facing {
                plain = plain | resting & self.start(twin);
                mini = mini | self.arrivals(twin, stuck, |_, _| true);
            }
        }
        [plain, mini]
    }

    /// For each corner of a T's square, the places where it is solid. The two by the point come
    /// first.
    fn corners(&self, facing: Facing) -> [Bits<N>; 4] {
        let stride = self.task.layout.stride;
        let full_row = self.task.stack.full_row();
        let (middle_x, middle_y) = [(1, 0), (0, 1), (1, 1), (1, 1)][facing.index()];
        std::array::from_fn(|index| {
            let (dx, dy) = [(-1, 1), (1, 1), (1, -1), (-1, -1)][(facing.index() + index) % 4];
            let x = middle_x + dx;
            let y = middle_y + dy;
            let columns = if x < 0 { full_row & !1 } else { full_row >> x };
            let inside = self.rows.times(columns, 0).moved(Shift::by(-y.min(0) * stride));
            !inside | self.blocks.moved(Shift::by(-y * stride - x))
        })
    }
}

/// The number of ways to place the pieces of `queue` in turn, without hold. Placements that differ
/// only in their spin count as one.
#[cfg(feature = "bench")]
pub fn perft(stack: &Stack, height: i32, queue: &[&Layout]) -> u64 {
    let [layout, later @ ..] = queue else { return 1 };
    let Some(start) = layout.shapes.spawn(stack, height, layout.kind) else { return 0 };
    let task = Task::new(layout, stack, start);
    if later.is_empty() {
        let counts = with_flood!(&task, |flood| flood.resting().map(Bits::count));
        return counts.iter().sum::<u32>().into();
    }
    let mut after = stack.clone();
    let mut count = 0;
    let mut count_after = |piece: Piece| {
        after.clone_from(stack);
        after.place(layout.shapes.of(piece), piece.x, piece.y);
        after.remove_full_rows();
        count += perft(&after, height, later);
    };
    with_flood!(&task, |flood| {
        for (facing, places) in Facing::ALL.into_iter().zip(flood.resting()) {
            places.for_each(|bit| count_after(layout.piece(facing, bit)));
        }
    });
    count
}
