//! Why a placement was worse than the best, in a player's words. Each reason is checked against the
//! board: it is true of the placement that was played, and not of the better one.

use std::fmt;

use super::shape;
use crate::board::{Kind, Spin, Stack};
use crate::bot::Appraisal;
use crate::game::LineClear;
use crate::moves::{Placement, View};

/// A piece is "coming" if it is among so many of the next.
const COMING: usize = 3;

/// The first of these that is true is the one given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    TopsOut,
    /// Every plan after it ends the game, and the better line does not.
    LeadsToTopOut,
    MissesPerfectClear,
    MissesTSpin {
        rows: u32,
    },
    BlocksWell,
    CoversHole,
    BreaksBackToBack,
    BreaksCombo,
    MissesTetris,
    NoPlaceFor(char),
    BuriesHole,
    /// The better line scores a T-spin with the pieces in sight.
    MissesSetUp {
        rows: u32,
    },
    SendsLess {
        rows: u32,
    },
    StacksHigh,
    StacksRough,
    FitsWorse,
}

impl Reason {
    /// The kind of fault, as a summary names it.
    pub fn fault(self) -> &'static str {
        match self {
            Self::TopsOut | Self::LeadsToTopOut => "topping out",
            Self::MissesPerfectClear => "missing a perfect clear",
            Self::MissesTSpin { .. } | Self::MissesSetUp { .. } => "missing a T-spin",
            Self::BlocksWell => "blocking the well",
            Self::CoversHole => "covering a hole",
            Self::BreaksBackToBack => "breaking back-to-back",
            Self::BreaksCombo => "breaking a combo",
            Self::MissesTetris => "missing a tetris",
            Self::NoPlaceFor(_) => "leaving no place for a piece",
            Self::BuriesHole => "stacking over a hole",
            Self::SendsLess { .. } => "passing up an attack",
            Self::StacksHigh => "stacking high",
            Self::StacksRough => "leaving a rough top",
            Self::FitsWorse => "not planning for the next pieces",
        }
    }

    /// A needless hole is named even if the better placement makes a hole too, with a use for it.
    pub fn of(
        view: &View,
        played: Placement,
        appraisal: &Appraisal,
        is_needless_hole: bool,
    ) -> Self {
        let own = Outcome::of(view, played, &appraisal.played);
        let best = Outcome::of(view, appraisal.best[0], &appraisal.best);
        if own.is_fatal {
            return Self::TopsOut;
        }
        if appraisal.is_fatal() {
            return Self::LeadsToTopOut;
        }
        let holes = |stack| shape::holes(stack).len();
        let has_more_holes =
            holes(&own.stack) > holes(&view.position.stack).max(holes(&best.stack));
        Self::missed(&own, &best)
            .or_else(|| (is_needless_hole || has_more_holes).then(|| Self::covered(view, played)))
            .or_else(|| Self::broken(view, &own, &best))
            .or_else(|| Self::cramped(view, &own, &best))
            .unwrap_or_else(|| Self::outdone(view, &own, &best))
    }

    /// A big clear that was there to take.
    fn missed(own: &Outcome, best: &Outcome) -> Option<Self> {
        if best.has(|clear| clear.perfect) && !own.has(|clear| clear.perfect) {
            return Some(Self::MissesPerfectClear);
        }
        let rows = best.first.filter(is_a_t_spin)?.rows;
        (!own.has(is_a_t_spin)).then_some(Self::MissesTSpin { rows })
    }

    /// Cells that were open and are now covered.
    fn covered(view: &View, played: Placement) -> Self {
        let well = shape::well(&view.position.stack);
        let is_in_well = shape::newly_covered(view, played).iter().any(|&(x, _)| Some(x) == well);
        if is_in_well { Self::BlocksWell } else { Self::CoversHole }
    }

    /// A streak that the better placement keeps.
    fn broken(view: &View, own: &Outcome, best: &Outcome) -> Option<Self> {
        let streak = view.position.streak;
        let is_easy = |clear: LineClear| !clear.is_difficult() && !clear.perfect;
        if streak.difficult && own.first.is_some_and(is_easy) && !best.first.is_some_and(is_easy) {
            Some(Self::BreaksBackToBack)
        } else if streak.clearing_pieces > 1 && own.first.is_none() && best.first.is_some() {
            Some(Self::BreaksCombo)
        } else if best.first.as_ref().is_some_and(is_a_tetris) && !own.has(is_a_tetris) {
            Some(Self::MissesTetris)
        } else {
            None
        }
    }

    /// A stack that is in the way of what has to be done next.
    fn cramped(view: &View, own: &Outcome, best: &Outcome) -> Option<Self> {
        let has_a_place = |kind, stack| shape::has_a_place_for(kind, stack, view);
        let mut coming = own.coming.iter().copied();
        if let Some(kind) =
            coming.find(|&kind| !has_a_place(kind, &own.stack) && has_a_place(kind, &best.stack))
        {
            return Some(Self::NoPlaceFor(view.rules.pieces[kind].name));
        }
        let &(column, row) = shape::holes(&view.position.stack).first()?;
        let buries = |outcome: &Outcome| {
            let mut cells = view.shapes.cells(outcome.placement.piece);
            outcome.first.is_none() && cells.any(|(x, y)| x == column && y > row)
        };
        (buries(own) && !buries(best)).then_some(Self::BuriesHole)
    }

    /// Nothing is wrong with the placement but that another does more.
    fn outdone(view: &View, own: &Outcome, best: &Outcome) -> Self {
        let attack = |outcome: &Outcome| -> u32 {
            outcome.clears.iter().map(|&clear| view.rules.attack.rows(clear)).sum()
        };
        if let Some(spin) = best.clears.iter().find(|clear| is_a_t_spin(clear))
            && !own.has(is_a_t_spin)
        {
            Self::MissesSetUp { rows: spin.rows }
        } else if attack(best) > attack(own) + 1 {
            Self::SendsLess { rows: attack(best) - attack(own) }
        } else if own.stack.top() > best.stack.top() + 1 {
            Self::StacksHigh
        } else if shape::roughness(&own.stack) > shape::roughness(&best.stack) + 1 {
            Self::StacksRough
        } else {
            Self::FitsWorse
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let size = |rows| match rows {
            1 => "single",
            2 => "double",
            _ => "triple",
        };
        match *self {
            Self::TopsOut => write!(out, "It tops out."),
            Self::LeadsToTopOut => write!(out, "It leaves no way to survive what is coming."),
            Self::MissesPerfectClear => write!(out, "It misses a perfect clear."),
            Self::MissesTSpin { rows } => write!(out, "It misses a T-spin {}.", size(rows)),
            Self::BlocksWell => write!(out, "It blocks the well."),
            Self::CoversHole => write!(out, "It covers a hole."),
            Self::BreaksBackToBack => write!(out, "It breaks back-to-back."),
            Self::BreaksCombo => write!(out, "It breaks the combo."),
            Self::MissesTetris => write!(out, "It misses a tetris."),
            Self::NoPlaceFor(name) => {
                write!(out, "It leaves no place for the {name} that is coming.")
            }
            Self::BuriesHole => write!(out, "It stacks over a hole that has to be dug out."),
            Self::MissesSetUp { rows } => {
                write!(out, "It misses the set-up for a T-spin {}.", size(rows))
            }
            Self::SendsLess { rows } => write!(out, "The same pieces could send {rows} more rows."),
            Self::StacksHigh => write!(out, "It leaves the stack higher than it need be."),
            Self::StacksRough => write!(out, "It leaves the top of the stack rougher."),
            Self::FitsWorse => write!(out, "The next pieces fit less well after it."),
        }
    }
}

fn is_a_t_spin(clear: &LineClear) -> bool {
    clear.spin == Some(Spin::Full)
}

fn is_a_tetris(clear: &LineClear) -> bool {
    clear.rows >= 4
}

/// What a placement leads to.
struct Outcome {
    placement: Placement,
    stack: Stack,
    /// The game ends with it, or the next piece has no room.
    is_fatal: bool,
    coming: Vec<Kind>,
    /// What it clears, and all that the plan which starts with it does.
    first: Option<LineClear>,
    clears: Vec<LineClear>,
}

impl Outcome {
    fn of(view: &View, placement: Placement, plan: &[Placement]) -> Self {
        let after = view.after(&view.position, placement);
        let coming = Vec::from_iter(view.queue.iter().skip(after.used).take(COMING).copied());
        let tops_out = view.rules.tops_out(placement.piece, view.shapes.of(placement.piece));
        let mut clears = Vec::new();
        let mut reached = Some(view.clone());
        for &placement in plan {
            let Some(view) = reached else { break };
            clears.extend(view.line_clears(placement));
            reached = view.next(placement);
        }
        Self {
            placement,
            is_fatal: tops_out || !coming.is_empty() && view.next(placement).is_none(),
            stack: after.stack,
            coming,
            first: view.line_clears(placement).first().copied(),
            clears,
        }
    }

    fn has(&self, is_wanted: fn(&LineClear) -> bool) -> bool {
        self.first.iter().chain(&self.clears).any(is_wanted)
    }
}
