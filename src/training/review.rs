//! Grades each placement of a game against the bot's, from what the player could see.

use strum::{IntoStaticStr, VariantArray};

use super::{Turn, turns};
use crate::arena::Seat;
use crate::board::{Piece, Spin, Stack};
use crate::budget::Budget;
use crate::engine::{Failure, Problem, Thinker};
use crate::game::{Mode, Ticks};
use crate::moves::{Placement, View};

/// A hole that loses no more than this is part of a plan.
const PLANNED: i32 = 20;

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

    /// A loss of 100 is about the cost of a hole.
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

#[derive(Clone, Copy, Debug)]
pub struct Graded {
    /// When the piece came.
    pub at: Ticks,
    pub played: Piece,
    pub best: Piece,
    pub grade: Grade,
    /// It took more keys than it needed.
    pub fault: bool,
}

impl Graded {
    /// Whether it is worth going back to.
    pub fn is_moment(&self) -> bool {
        self.grade >= Grade::Mistake || self.fault
    }
}

pub struct Review {
    pub graded: Vec<Graded>,
    /// What went wrong with the engine. From there on, the bot alone chose the best.
    pub failure: Option<Failure>,
}

/// Grades each piece of a seat, against the thinker's choice if that is an engine. `go_on` is told
/// how many are done, and stops the work by saying no.
pub fn review(seat: &Seat, thinker: &Thinker, go_on: &mut dyn FnMut(usize) -> bool) -> Review {
    let (mut graded, mut failure) = (Vec::new(), None);
    let mut advice = |view: &View| {
        let answer =
            failure.is_none().then(|| thinker.ask_engine(view, &Budget::unlimited()))??;
        failure = answer.clone().err().filter(|failure| failure.problem != Problem::GivesUp);
        answer.ok()
    };
    for Turn { before, locked, fault } in turns(seat) {
        let fault = fault.is_some();
        let played =
            Placement { piece: seat.game().shapes().plain(locked.piece), spin: locked.spin };
        let locked_at = seat.game().stats().locks.get(graded.len()).unwrap_or_default();
        let judged =
            before.as_ref().and_then(View::of).and_then(|view| judge(&view, played, advice(&view)));
        // Where there was no choice, or every choice lost, nothing was better.
        let Verdict { grade, best } =
            judged.unwrap_or(Verdict { grade: Grade::Best, best: played.piece });
        let at = before.map_or(locked_at, |game| game.now());
        graded.push(Graded { at, played: played.piece, best, grade, fault });
        if !go_on(graded.len()) {
            break;
        }
    }
    Review { graded, failure }
}

struct Verdict {
    grade: Grade,
    best: Piece,
}

fn judge(view: &View, played: Placement, advice: Option<Placement>) -> Option<Verdict> {
    let values =
        view.values(&|one| one.piece == played.piece || Some(one) == advice, &Budget::unlimited());
    let best = values.iter().find(|one| Some(one.placement) == advice).or(values.first())?;
    let same_cells = || values.iter().find(|one| one.placement.piece == played.piece);
    let own = values.iter().find(|one| one.placement == played).or_else(same_cells);
    // The bot has no value for a placement that ends the game.
    let loss = own.map_or(i32::MAX, |own| best.value.saturating_sub(own.value));
    let after = |placement| view.after(&view.position, placement).stack;
    let (stack, best) = (after(played), best.placement);
    let adds_a_hole = holes(&stack) > holes(&after(best)).max(holes(&view.position.stack));
    // Where attack is the aim, the bot itself covers cells to build with.
    let is_plan = loss <= PLANNED && matches!(view.rules.mode, Mode::Ultra | Mode::Versus);
    let is_needless = adds_a_hole && !is_plan && !has_a_slot(view, &stack);
    let grade = if is_needless { Grade::Blunder } else { Grade::for_loss(loss) };
    Some(Verdict { grade, best: if grade == Grade::Best { played.piece } else { best.piece } })
}

/// Whether a T could score a full T-spin on this stack.
fn has_a_slot(view: &View, stack: &Stack) -> bool {
    let spinners = view.rules.pieces.kinds().filter(|&kind| view.shapes.spins(kind));
    let starts = spinners.filter_map(|kind| view.shapes.spawn(stack, view.rules.height, kind));
    starts
        .flat_map(|start| view.placements(stack, start, 0))
        .any(|one| one.spin == Some(Spin::Full))
}

/// The empty cells that have a block somewhere above them.
fn holes(stack: &Stack) -> u32 {
    let mut covered = 0;
    let count = |&row: &u64| {
        covered |= row;
        (covered & !row).count_ones()
    };
    stack.rows().iter().rev().map(count).sum()
}
