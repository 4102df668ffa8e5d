//! Every placement that a piece can reach, found for the whole board and all four facings at once.

use fearless_simd::{Level, Simd, dispatch};

use super::Placement;
use super::bits::{Bits, Shift, add_row};
use super::layout::{Corners, Layout, MOST_WORDS};
use crate::board::{Facing, Piece, Spin, Stack, Turn};

/// Asks a question of a flood, in the fewest words that are enough and the processor's best vectors.
macro_rules! ask_flood {
    ($task:expr, $question:ident -> $answer:ty) => {{
        #[inline(never)]
        fn ask<const N: usize>(task: &Task) -> $answer {
            dispatch!(task.vectors, simd => Flood::<_, N>::run(simd, task).$question())
        }
        match ($task.words(), $task.layout.is_wide) {
            (..=2, false) => ask::<2>($task),
            (3, false) => ask::<3>($task),
            (..=6, false) => ask::<6>($task),
            (..=48, _) => ask::<48>($task),
            _ => ask::<MOST_WORDS>($task),
        }
    }};
}

/// A piece that is to be placed on a stack.
pub struct Task<'a> {
    vectors: Level,
    layout: &'a Layout,
    stack: &'a Stack,
    start: Piece,
    /// There is room to turn above the stack, so the piece gets everywhere up there.
    in_the_open: bool,
    /// From this row up, a place is either open to the sky or out of the piece's reach.
    ceiling: i32,
}

impl<'a> Task<'a> {
    pub fn new(vectors: Level, layout: &'a Layout, stack: &'a Stack, start: Piece) -> Self {
        let size = layout.shapes.size(start.kind);
        let top = stack.top();
        let in_the_open = start.y >= top + size && size <= stack.width();
        let ceiling = if in_the_open { top - 1 } else { top.max(start.y) + size + 1 };
        Self { vectors, layout, stack, start, in_the_open, ceiling }
    }

    pub fn placements(&self) -> Vec<Placement> {
        ask_flood!(self, placements -> Vec<Placement>)
    }

    /// The number of placements. Those that differ only in their spin count as one.
    #[cfg(feature = "bench")]
    pub fn count(&self) -> u64 {
        ask_flood!(self, count -> u64)
    }

    fn words(&self) -> i32 {
        (self.layout.bit(0, self.ceiling) + self.layout.headroom + 63) >> 6
    }
}

/// The methods are inlined, as those of [`Bits`] are.
struct Flood<'a, S: Simd, const N: usize> {
    simd: S,
    task: &'a Task<'a>,
    blocks: Bits<S, N>,
    /// The places where the piece fits in an empty well, where it fits here, and where it can get to.
    inside: Bits<S, N>,
    fits: Bits<S, N>,
    reached: Bits<S, N>,
}

/// The places that turns end in.
struct Arrivals<S: Simd, const N: usize> {
    all: Bits<S, N>,
    /// By a kick that makes any T-spin a full one, and by any other.
    far: Bits<S, N>,
    near: Bits<S, N>,
}

impl<'a, S: Simd, const N: usize> Flood<'a, S, N> {
    #[inline(always)]
    fn run(simd: S, task: &'a Task<'a>) -> Self {
        let Task { layout, stack, .. } = *task;
        let mut words = [0; N];
        for (y, &row) in (0..).zip(stack.rows()) {
            add_row(&mut words, layout.bit(0, y), row);
        }
        let blocks = Bits::all(simd, &words);
        let mut blocked = Bits::none(simd);
        for cell in &layout.cells {
            blocked = blocked | blocks.moved(cell);
        }
        let inside = Bits::of(simd, &layout.inside);
        let fits = inside & !blocked;
        let mut flood = Self { simd, task, blocks, inside, fits, reached: fits };
        let first = if task.in_the_open { inside & !flood.shadow(blocked) } else { flood.start() };
        flood.spread_from(first);
        flood
    }

    /// These places of the stack, and all that are under them.
    #[inline(always)]
    fn shadow(&self, mut places: Bits<S, N>) -> Bits<S, N> {
        let stride = self.task.layout.stride;
        let most_at_once = (64 / stride).max(1);
        let mut rows = 1;
        while rows < self.task.stack.top() {
            let fall = rows.min(most_at_once);
            places = places | places.moved(&Shift::by(-fall * stride));
            rows += fall;
        }
        places
    }

    /// The place that the piece starts from, if that matters.
    #[inline(always)]
    fn start(&self) -> Bits<S, N> {
        let Task { layout, start, in_the_open, .. } = *self.task;
        let mut place = Bits::none(self.simd);
        if !in_the_open {
            place.set(start.facing, layout.bit(start.x, start.y));
        }
        place
    }

    /// Follows shifts and drops, and turns whenever those lead to nothing new.
    #[inline(always)]
    fn spread_from(&mut self, mut new: Bits<S, N>) {
        let Task { layout, in_the_open, ceiling, .. } = *self.task;
        self.reached = new;
        let mut missed = self.fits & !new;
        while missed.any() {
            new = self.stepped(new) & missed;
            if !new.any() {
                new = self.arrivals(missed).all;
                if !in_the_open {
                    new = new & Bits::under(self.simd, layout.bit(0, ceiling));
                }
                if !new.any() {
                    break;
                }
            }
            self.reached = self.reached | new;
            missed = missed & !new;
        }
    }

    #[inline(always)]
    fn stepped(&self, places: Bits<S, N>) -> Bits<S, N> {
        self.sideways(places) | places.moved(&Shift::by(-self.task.layout.stride))
    }

    #[inline(always)]
    fn sideways(&self, places: Bits<S, N>) -> Bits<S, N> {
        places.moved(&Shift::by(1)) | places.moved(&Shift::by(-1))
    }

    /// Those of the `wanted` places that a turn from a reached place ends in.
    #[inline(always)]
    fn arrivals(&self, wanted: Bits<S, N>) -> Arrivals<S, N> {
        let layout = self.task.layout;
        let none = Bits::none(self.simd);
        if !layout.shapes.kicks_freely(layout.kind) {
            let all = arrivals_one_by_one(self.simd, self.task, self.reached, wanted);
            return Arrivals { all, far: none, near: all };
        }
        let [mut all, mut far, mut near] = [none; 3];
        for kicks in &layout.turns {
            let mut trying = self.reached.turned(kicks.turn);
            for kick in &kicks.tries {
                trying = trying.moved(&kick.step);
                all = all | trying;
                far = far | trying.only(kick.is_far);
                near = near | trying.only(kick.is_far.map(|is_far| !is_far));
                trying = trying & !self.fits;
            }
        }
        Arrivals { all: all & wanted, far: far & wanted, near: near & wanted }
    }

    /// Gives each facing the places of all that have the same cells.
    #[inline(always)]
    fn merged(&self, mut places: Bits<S, N>) -> Bits<S, N> {
        let distinct = self.task.layout.distinct_facings;
        if distinct <= 2 {
            places = places | places.turned(Turn::Flip);
        }
        if distinct == 1 {
            places = places | places.turned(Turn::Clockwise);
        }
        places
    }

    /// The reached places from which the piece cannot fall.
    #[inline(always)]
    fn resting(&self) -> Bits<S, N> {
        self.merged(self.reached & !self.fits.moved(&Shift::by(self.task.layout.stride)))
    }

    #[cfg(feature = "bench")]
    #[inline(always)]
    fn count(&self) -> u64 {
        self.resting().count() * self.task.layout.distinct_facings as u64 / 4
    }

    #[inline(always)]
    fn placements(&self) -> Vec<Placement> {
        let layout = self.task.layout;
        let by_spin = self.resting_by_spin();
        let mut placements = Vec::with_capacity(48);
        for &facing in &Facing::ALL[..layout.distinct_facings] {
            for (places, spin) in by_spin.iter().zip([None, Some(Spin::Mini), Some(Spin::Full)]) {
                let placement = |bit| Placement { piece: layout.piece(facing, bit), spin };
                places.for_each(facing, |bit| placements.push(placement(bit)));
            }
        }
        placements
    }

    /// The places from which the piece can move neither sideways nor up.
    #[inline(always)]
    fn stuck(&self) -> Bits<S, N> {
        let blocked = self.inside & !self.fits;
        blocked.moved(&Shift::by(-self.task.layout.stride)) & !self.sideways(self.fits)
    }

    /// The resting places that can score no spin, a mini and a full one.
    #[inline(always)]
    fn resting_by_spin(&self) -> [Bits<S, N>; 3] {
        let layout = self.task.layout;
        let resting = self.resting();
        let none = Bits::none(self.simd);
        let stuck = if layout.shapes.has_all_spins() { resting & self.stuck() } else { none };
        let [cornered, in_front] = match &layout.corners {
            Some(corners) => self.cornered(corners),
            None => [none; 2],
        };
        let spinning = resting & cornered | stuck;
        if !spinning.any() {
            return [resting, none, none];
        }
        let Arrivals { far, near, .. } = self.arrivals(spinning);
        let unturned = self.merged(self.stepped(self.reached) | self.start());
        [
            resting & (!spinning | unturned),
            self.merged(near & !(cornered & in_front) | far & !cornered),
            cornered & (near & in_front | far),
        ]
    }

    /// The places where a T has three corners filled, and those where both by its point are.
    #[inline(always)]
    fn cornered(&self, corners: &Corners) -> [Bits<S, N>; 2] {
        let against_a_wall = !self.inside.moved(&corners.behind);
        let front = self.blocks.moved(&corners.front[0]);
        let front_too = self.blocks.moved(&corners.front[1]);
        let back = self.blocks.moved(&corners.back[0]) | against_a_wall;
        let back_too = self.blocks.moved(&corners.back[1]) | against_a_wall;
        let in_front = front & front_too;
        let behind = back & back_too;
        [in_front & (back | back_too) | behind & (front | front_too), in_front]
    }
}

/// Kicks with conditions go through the game's routine.
#[cold]
fn arrivals_one_by_one<S: Simd, const N: usize>(
    simd: S,
    Task { layout, stack, .. }: &Task,
    reached: Bits<S, N>,
    wanted: Bits<S, N>,
) -> Bits<S, N> {
    let mut arrivals = Bits::none(simd);
    for to in Facing::ALL {
        for turn in layout.turns.iter().map(|kicks| kicks.turn) {
            wanted.for_each(to, |bit| {
                let end = layout.piece(to, bit);
                let unturned = Piece { facing: to.before(turn), ..end };
                let arrives = |&(dx, dy): &(i32, i32)| {
                    let from = unturned.moved(-dx, -dy);
                    let turned = || layout.shapes.turned(stack, from, turn);
                    reached.has(from.facing, layout.bit(from.x, from.y))
                        && turned().is_some_and(|turned| turned.piece == end)
                };
                if layout.shapes.kicks(unturned, turn).iter().any(arrives) {
                    arrivals.set(to, bit);
                }
            });
        }
    }
    arrivals
}
