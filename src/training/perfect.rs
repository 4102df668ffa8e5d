//! Deals for the perfect-clear drill, each of which can be solved.

use std::collections::HashSet;

use super::lesson::mirror;
use super::solver::{MAX_CELLS, Queue, Solver};
use super::{Aim, Exercise, StartingBoard};
use crate::board::{Board, Clear, Kind};
use crate::budget::Budget;
use crate::game::{Random, Rules};
use crate::settings::{Setup, Start};

pub const FIRST_SET_UP: &str = "first set-up";
pub const EMPTY_BOARD: &str = "empty board";

/// The first bag as most players stack it, with the I kept in hold.
const FIRST_BAG: &str = "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT";
const DEFAULT_LINES: i32 = 4;
const QUEUES_TRIED: usize = 2000;
/// The solver's positions for one queue, and for all the queues that are tried for a deal.
const POSITIONS_A_QUEUE: u64 = 10_000;
const POSITIONS_A_DEAL: u64 = 60_000;

/// Deals perfect clears from one start.
#[derive(Clone)]
pub struct Dealer {
    /// What the start is called, and what its tally is kept under.
    pub name: String,
    /// The start, and its mirror if that is dealt too.
    starts: Vec<StartingBoard>,
}

impl From<Setup> for Dealer {
    fn from(setup: Setup) -> Self {
        Self::new(&setup)
    }
}

impl Dealer {
    pub fn new(Setup { rules, start, .. }: &Setup) -> Self {
        let rules = Rules { clear: Clear::Naive, ..rules.clone() };
        let is_standard = rules.width == 10 && rules.pieces.is_tetrominoes();
        if *start == Start::First && is_standard && !rules.is_setup() {
            let in_hold = if rules.hold { rules.pieces.named('I') } else { None };
            let rules = Rules { in_hold, ..rules };
            return Self::either_way_round(FIRST_SET_UP.into(), FIRST_BAG, &rules);
        }
        let name = if rules.is_setup() { "own board" } else { EMPTY_BOARD };
        Self { name: name.into(), starts: vec![StartingBoard::new(rules)] }
    }

    /// Deals from a picture or from its mirror.
    pub(super) fn either_way_round(name: String, picture: &str, rules: &Rules) -> Self {
        let start = |picture: &str| {
            let board = Board::from_picture(picture, rules.width, rules.height, &rules.pieces);
            StartingBoard::new(Rules { board: board.ok(), ..rules.clone() })
        };
        let mirrored = Vec::from_iter(picture.lines().map(mirror)).join("\n");
        Self { name, starts: vec![start(picture), start(&mirrored)] }
    }

    /// Deals that can be solved with no flip, and whose solutions never count on one.
    pub fn without_flips(mut self) -> Self {
        for start in &mut self.starts {
            start.shapes = start.rules.shapes().without_flips().into();
        }
        self
    }

    /// `None` if no queue that was tried clears the board.
    pub fn deal(&self, random: &mut Random, budget: &Budget) -> Option<Exercise> {
        let start = match &self.starts[..] {
            [only] => only,
            both => &both[random.below(both.len() as u64) as usize],
        };
        let Size { lines, pieces } = size(start)?;
        let budget = budget.at_most(POSITIONS_A_DEAL);
        let mut solver = Solver::new(start.board.stack(), lines, start.allowed());
        let mut tried = HashSet::new();
        for attempt in (0..QUEUES_TRIED).take_while(|_| !budget.is_spent()) {
            let queue = random_queue(&start.rules, pieces, attempt, random);
            let is_new = tried.insert(Vec::from_iter(queue.iter().map(|kind| kind.index())));
            if !is_new {
                continue;
            }
            let kinds = [start.rules.in_hold.as_slice(), &queue].concat();
            let with_held = Queue { kinds: &kinds, committed: false };
            if let Ok(Some(_)) = solver.solve(with_held, &budget.at_most(POSITIONS_A_QUEUE)) {
                return Some(Exercise { view: start.deal(queue)?, aim: Aim::Perfect(lines) });
            }
        }
        None
    }
}

/// The rules' own queue and then bags, as far as is needed to place so many pieces.
fn random_queue(rules: &Rules, pieces: usize, attempt: usize, random: &mut Random) -> Vec<Kind> {
    let kinds: Vec<_> = rules.pieces.kinds().collect();
    let given = rules.queue.queue(|choices| random.below(choices as u64) as usize);
    let spare = usize::from(rules.hold && rules.in_hold.is_none());
    // Some boards need two pieces alike, which only the end of a bag and the next one give.
    let gone = if attempt < QUEUES_TRIED / 10 { 0 } else { attempt % kinds.len() };
    let bags = std::iter::repeat_with(|| random.shuffled(&kinds)).flatten().skip(gone);
    given.into_iter().chain(bags).take(pieces + spare).collect()
}

struct Size {
    lines: i32,
    pieces: usize,
}

/// Four lines if whole pieces can fill those, or else the nearest number for which they can.
fn size(start: &StartingBoard) -> Option<Size> {
    let StartingBoard { rules, board, .. } = start;
    let smallest = start.allowed().smallest_piece();
    let top = board.stack().top();
    let first_tried = top.max(DEFAULT_LINES);
    let heights = (first_tried..=rules.height).chain((top.max(1)..first_tried).rev());
    let asked = rules.lines.map(|lines| lines as i32);
    heights.filter(|&lines| asked.is_none_or(|asked| asked == lines)).find_map(|lines| {
        let cells = (lines * rules.width) as usize - board.blocks().count();
        let fits = cells <= MAX_CELLS as usize && cells.is_multiple_of(smallest);
        fits.then_some(Size { lines, pieces: cells / smallest })
    })
}
