//! Grades each placement of a game against the bot's plan, from what the player could see.

mod book;
mod line;
mod moves;
mod reason;
mod shape;
mod summary;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod trials;

use std::collections::VecDeque;

use strum::{IntoStaticStr, VariantArray};

pub use line::Step;
pub use reason::Reason;

use super::{Turn, turns};
use crate::arena::Seat;
use crate::board::Piece;
use crate::bot::Appraisal;
use crate::budget::Budget;
use crate::engine::{Failure, Problem, Thinker};
use crate::game::{Action, Ticks};
use crate::moves::{Placement, View};
use book::Book;
use moves::{Move, SET_UP_PIECES};

/// The most that a placement from the book, or in a set-up that was completed, can lose.
const PLANNED_LOSS: i32 = 10;
/// The bot digs better than people do, so a needless hole costs this much more than it thinks.
const NEEDLESS_HOLE: i32 = 80;
/// A hole that the pieces in sight get rid of is not needless, if it loses no more than this.
const MENDED_HOLE_LOSS: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub fn name(self) -> &'static str {
        self.into()
    }

    fn for_loss(loss: i32) -> Self {
        match loss {
            ..=2 => Self::Best,
            3..40 => Self::Good,
            40..80 => Self::Inaccuracy,
            80..200 => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Graded {
    /// When the piece came.
    pub at: Ticks,
    pub played: Piece,
    pub grade: Grade,
    /// What it lost against the best, on the scale of [`Grade::for_loss`].
    pub loss: i32,
    /// The placement follows a built-in opener.
    pub is_book: bool,
    /// There is a reason for an inaccuracy or worse.
    pub reason: Option<Reason>,
    /// The better placements in turn. There are none if nothing was better.
    pub line: Vec<Step>,
    /// The shortest keys to its place, if the player took more.
    pub fault: Option<Vec<Action>>,
}

impl Graded {
    pub fn best(&self) -> Piece {
        self.line.first().map_or(self.played, |best| best.placement.piece)
    }
}

pub struct Review {
    pub graded: Vec<Graded>,
    /// What went wrong with the engine. From there on, the bot alone chose the best.
    pub failure: Option<Failure>,
}

/// A piece that is waiting for its grade until the moves after it are known.
struct Pending {
    graded: Graded,
    /// There is no move if the piece locked in the instant that it came.
    made: Option<Move>,
}

/// Grades each piece of a seat, against the thinker's choice if that is an engine. `on_graded` is
/// called after each. If the budget is cancelled, the review is cut short.
pub fn review(seat: &Seat, thinker: &Thinker, budget: &Budget, on_graded: impl Fn()) -> Review {
    let mut review = Review { graded: Vec::new(), failure: None };
    let mut book = Book::new();
    let mut pieces = turns(seat).zip(seat.game().stats().locks.iter());
    let mut window = VecDeque::new();
    while !budget.is_spent() {
        let more = pieces.by_ref().take(SET_UP_PIECES - window.len());
        window.extend(more.map(|(turn, locked_at)| Pending::new(turn, locked_at, seat, &mut book)));
        let Some(Pending { mut graded, made }) = window.pop_front() else { break };
        if let Some(made) = made {
            let later = window.iter().map_while(|pending| pending.made.as_ref());
            let moves = Vec::from_iter([&made].into_iter().chain(later));
            let advice = review.ask(thinker, &made.view, budget);
            judge(&mut graded, &moves, advice, budget);
        }
        review.graded.push(graded);
        on_graded();
    }
    review
}

impl Review {
    /// An engine's choice, unless the thinker is none or it has failed.
    fn ask(&mut self, thinker: &Thinker, view: &View, budget: &Budget) -> Option<Placement> {
        if self.failure.is_some() {
            return None;
        }
        let answer = thinker.ask_engine(view, budget)?;
        self.failure = answer.clone().err().filter(|failure| failure.problem != Problem::GivesUp);
        answer.ok()
    }
}

impl Pending {
    fn new(
        Turn { before, locked, fault }: Turn,
        locked_at: Ticks,
        seat: &Seat,
        book: &mut Book,
    ) -> Self {
        let played = seat.game().shapes().plain(locked.piece);
        let placement = Placement { piece: played, spin: locked.spin };
        let made = before.as_ref().and_then(View::of).map(|view| Move { view, placement });
        let graded = Graded {
            at: before.map_or(locked_at, |game| game.now()),
            played,
            grade: Grade::Best,
            loss: 0,
            is_book: made.as_ref().is_some_and(|made| book.follow(made)),
            reason: None,
            line: Vec::new(),
            fault,
        };
        Self { graded, made }
    }
}

/// Grades the first of the moves. Where every choice lost, nothing was better.
fn judge(graded: &mut Graded, moves: &[&Move], advice: Option<Placement>, budget: &Budget) {
    let Move { view, placement } = moves[0];
    let plan = moves::plan_in_sight(moves);
    let Some(appraisal) = view.appraise(&plan, advice, budget) else { return };
    if appraisal.best[0] == *placement || plan.first() == appraisal.best.first() {
        return;
    }
    let is_planned = graded.is_book || moves::is_a_set_up(moves);
    let is_needless_hole = !is_planned && is_a_needless_hole(moves[0], &appraisal);
    graded.loss = if is_planned {
        appraisal.loss.min(PLANNED_LOSS)
    } else if is_needless_hole {
        appraisal.loss + NEEDLESS_HOLE
    } else {
        appraisal.loss
    };
    graded.grade = Grade::for_loss(graded.loss);
    if graded.grade > Grade::Best {
        graded.line = line::of_plan(view, &appraisal.best);
    }
    if graded.grade > Grade::Good {
        graded.reason = Some(Reason::of(view, *placement, &appraisal, is_needless_hole));
    }
}

/// Whether the move made a hole that it need not have, and nothing in sight makes up for that.
fn is_a_needless_hole(Move { view, placement }: &Move, appraisal: &Appraisal) -> bool {
    let adds_holes = |plan: &[Placement]| {
        let end = plan.iter().fold(view.position.clone(), |from, &next| view.after(&from, next));
        shape::holes(&end.stack).len() > shape::holes(&view.position.stack).len()
    };
    let is_as_good = Grade::for_loss(appraisal.loss) == Grade::Best;
    let is_mended = appraisal.loss <= MENDED_HOLE_LOSS && !adds_holes(&appraisal.played);
    let had_a_choice = || view.choices(&view.position).any(|other| !adds_holes(&[other]));
    !is_as_good && !is_mended && adds_holes(&[*placement]) && had_a_choice()
}
