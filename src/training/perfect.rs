//! Deals for the perfect-clear drill, each of which can be solved.

use std::collections::HashSet;

use super::lesson::mirror;
use super::solver::{MAX_CELLS, Queue, Solver};
use super::{Aim, Exercise, Setup};
use crate::board::{Board, Clear, Kind};
use crate::budget::Budget;
use crate::game::{Random, Rules};
use crate::settings::{self, Start};

pub const FIRST_SET_UP: &str = "first set-up";
pub const EMPTY_BOARD: &str = "empty board";

/// The first bag as most players stack it, with the I kept in hold.
const FIRST_BAG: [&str; 4] = ["LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"];
const DEFAULT_LINES: i32 = 4;
const QUEUES_TRIED: usize = 2000;
/// The solver's positions for one queue, and for all the queues that are tried for a deal.
const POSITIONS_A_QUEUE: u64 = 10_000;
const POSITIONS_A_DEAL: u64 = 60_000;

/// Where the deals start from, which is also the name that their tally is kept under.
pub fn start_name(settings::Setup { rules, start, .. }: &settings::Setup) -> &'static str {
    if rules.is_setup() {
        "own board"
    } else if *start == Start::First && rules.width == 10 && rules.pieces.is_tetrominoes() {
        FIRST_SET_UP
    } else {
        EMPTY_BOARD
    }
}

pub fn deal(
    settings: &settings::Setup,
    random: &mut Random,
    _: &dyn Fn() -> bool,
) -> Option<Exercise> {
    Dealer::new(settings).deal(random, &Budget::unlimited())
}

/// Deals perfect clears from one start.
#[derive(Clone)]
pub struct Dealer {
    /// The start, and its mirror if that is dealt too.
    setups: Vec<Setup>,
}

impl Dealer {
    pub fn new(settings: &settings::Setup) -> Self {
        let rules = Rules { clear: Clear::Naive, ..settings.rules.clone() };
        if start_name(settings) != FIRST_SET_UP {
            return Self { setups: vec![Setup::new(rules)] };
        }
        let setup = |rows: [String; 4]| {
            let board = Board::from_picture(&rows.join("\n"), 10, rules.height, &rules.pieces);
            let in_hold = rules.pieces.named('I').filter(|_| rules.hold);
            Setup::new(Rules { board: board.ok(), in_hold, ..rules.clone() })
        };
        Self { setups: vec![setup(FIRST_BAG.map(String::from)), setup(FIRST_BAG.map(mirror))] }
    }

    /// `None` if no queue that was tried clears the board.
    pub fn deal(&self, random: &mut Random, budget: &Budget) -> Option<Exercise> {
        let setup = match &self.setups[..] {
            [only] => only,
            both => &both[random.below(both.len() as u64) as usize],
        };
        let Size { lines, pieces } = size(setup)?;
        let budget = budget.at_most(POSITIONS_A_DEAL);
        let mut solver = Solver::new(setup.board.stack(), lines, setup.allowed());
        let mut tried = HashSet::new();
        for attempt in (0..QUEUES_TRIED).take_while(|_| !budget.is_spent()) {
            let queue = random_queue(&setup.rules, pieces, attempt, random);
            let is_new = tried.insert(Vec::from_iter(queue.iter().map(|kind| kind.index())));
            if !is_new {
                continue;
            }
            let kinds = [setup.rules.in_hold.as_slice(), &queue].concat();
            let with_held = Queue { kinds: &kinds, committed: false };
            if let Ok(Some(_)) = solver.solve(with_held, &budget.at_most(POSITIONS_A_QUEUE)) {
                return Some(Exercise { position: setup.deal(queue)?, aim: Aim::Perfect(lines) });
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
fn size(setup: &Setup) -> Option<Size> {
    let Setup { rules, board, .. } = setup;
    let smallest = setup.allowed().smallest_piece();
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
