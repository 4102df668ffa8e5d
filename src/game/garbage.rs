//! Garbage: the rows to dig through, the attacks of a versus match, and those of survival's clock.

use std::collections::VecDeque;

use super::{Random, Ticks};
use crate::board::Board;

/// So many attacks would bury any board, so further ones need not be kept.
const MAX_WAITING: usize = 1000;
/// An imported game raises no more rows than this at once.
const MAX_GIVEN: usize = 40;
/// In survival, the wait for the first row. It is half as long after this many rows, a third as
/// long after twice as many, and so on.
const FIRST_WAIT: Ticks = Ticks::seconds(4);
const ROWS_TO_HALVE: u64 = 40;

#[derive(Clone, Copy, Debug)]
struct Attack {
    rows: u32,
    /// It cannot rise before this.
    ready: Ticks,
    /// It is chosen when the first row rises, and the other rows keep to it.
    hole: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Garbage {
    /// The holes have a separate generator, so that garbage never changes which pieces come.
    random: Random,
    last_hole: Option<i32>,
    /// The attacks that have yet to rise, oldest first.
    waiting: VecDeque<Attack>,
    /// The holes that an imported game has given for the rows that rise next.
    given_holes: Vec<i32>,
    /// When the clock next sends a row, if it does, and how many it has sent.
    next_timed_row: Option<Ticks>,
    timed_rows: u64,
}

impl Garbage {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Random::new(!seed),
            last_hole: None,
            waiting: VecDeque::new(),
            given_holes: Vec::new(),
            next_timed_row: None,
            timed_rows: 0,
        }
    }

    pub fn start_the_clock(&mut self) {
        self.next_timed_row = Some(FIRST_WAIT);
    }

    pub fn next_timed_row(&self) -> Option<Ticks> {
        self.next_timed_row
    }

    /// Receives the clock's row, and says so, if it is due.
    pub fn tick(&mut self, now: Ticks) -> bool {
        let is_due = self.next_timed_row.is_some_and(|due| due <= now);
        if is_due {
            self.receive(1, now);
            self.timed_rows += 1;
            let wait = FIRST_WAIT.0 * ROWS_TO_HALVE / (ROWS_TO_HALVE + self.timed_rows);
            self.next_timed_row = Some(now + Ticks(wait));
        }
        is_due
    }

    pub fn waiting(&self) -> u32 {
        self.waiting.iter().map(|attack| attack.rows).sum()
    }

    pub fn receive(&mut self, rows: u32, ready: Ticks) {
        if self.waiting.len() < MAX_WAITING {
            self.waiting.push_back(Attack { rows, ready, hole: None });
        }
    }

    /// Spends an attack on the waiting garbage, and returns what is left of it to send.
    pub fn cancel(&mut self, mut attack: u32) -> u32 {
        while attack > 0 && !self.waiting.is_empty() {
            attack -= self.take_oldest(attack);
        }
        attack
    }

    /// Raises at most `cap` rows of the attacks that are ready.
    pub fn rise(&mut self, board: &mut Board, now: Ticks, mut cap: u32) {
        while let Some(&oldest) = self.waiting.front()
            && oldest.ready <= now
            && cap > 0
        {
            let hole = oldest.hole.unwrap_or_else(|| self.hole(board));
            self.waiting[0].hole = Some(hole);
            let rows = self.take_oldest(cap);
            for _ in 0..rows {
                board.raise(hole);
            }
            cap -= rows;
        }
    }

    /// Notes the hole of one more row, if one more is waiting.
    pub fn give_hole(&mut self, column: i32) {
        if self.given_holes.len() < MAX_GIVEN.min(self.waiting() as usize) {
            self.given_holes.push(column);
        }
    }

    pub fn rise_as_given(&mut self, board: &mut Board) {
        for hole in std::mem::take(&mut self.given_holes) {
            self.cancel(1);
            board.raise(hole);
        }
    }

    /// Takes up to `most` rows off the oldest attack, and says how many that was.
    fn take_oldest(&mut self, most: u32) -> u32 {
        let rows = self.waiting[0].rows.min(most);
        self.waiting[0].rows -= rows;
        self.waiting.pop_front_if(|oldest| oldest.rows == 0);
        rows
    }

    /// Adds rows from below until `rows` of them hold garbage.
    pub fn refill(&mut self, board: &mut Board, rows: u32) {
        let present = (0..board.stack().top()).filter(|&y| board.has_garbage(y)).count() as u32;
        for _ in present..rows {
            let hole = self.hole(board);
            board.raise(hole);
        }
    }

    /// No two holes in a row are in one column.
    fn hole(&mut self, board: &Board) -> i32 {
        let free: Vec<_> =
            (0..board.stack().width()).filter(|&x| Some(x) != self.last_hole).collect();
        *self.last_hole.insert(self.random.pick(&free))
    }
}
