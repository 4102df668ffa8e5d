//! A position for the bot to think about, and its answer.

use super::Profile;
use super::search::{Beam, Limit};
use crate::arena::SeatId;
use crate::budget::Budget;
use crate::game::{Game, Random};
use crate::moves::{Placement, View};

/// All seats get the same pieces. So that equal bots do not mirror each other, those after the
/// first pick among the good places at random for this many pieces.
const OPENING: u32 = 4;
/// The other moves that a host is offered, in case it refuses the best.
const SPARE_MOVES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Hold,
    /// It needs a hold first if it is not of the falling piece.
    Place(Placement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    /// The pieces that had locked when the question was asked.
    pub turn: u32,
    pub best: Decision,
}

pub struct Search {
    view: View,
    profile: Profile<'static>,
    turn: u32,
    random: Random,
}

impl Search {
    pub(super) fn new(view: View, game: &Game, profile: Profile<'static>, seat: SeatId) -> Self {
        let turn = game.stats().pieces;
        let mut profile = profile.suited_to(&view);
        if seat != SeatId::FIRST && turn < OPENING {
            profile.noise = profile.noise.max(profile.style.hole() as u64 / 2);
            profile.depth = 1;
        }
        let seed = game.stats().score << 32 | (seat.0 as u64) << 28 | u64::from(turn);
        Self { view, profile, turn, random: Random::new(seed) }
    }

    /// Where should the falling piece itself go?
    pub fn hint(game: &Game) -> Option<Self> {
        let view = View { can_hold: false, ..View::of(game)? };
        let turn = game.stats().pieces;
        let profile = Profile::best(game.rules().mode).suited_to(&view);
        Some(Self { view, profile, turn, random: Random::new(0) })
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn think(self) -> Suggestion {
        self.think_until(&Budget::unlimited())
    }

    /// Once the budget is spent, it soon answers with what it has.
    pub fn think_until(self, budget: &Budget) -> Suggestion {
        self.think_within(Limit::Work(budget.clone()))
    }

    /// It searches as widely as time allows. `spent` gives the share of the time that is gone.
    pub fn think_for(self, spent: &dyn Fn() -> f32) -> Suggestion {
        if self.profile.depth == 1 { self.think() } else { self.think_within(Limit::Time(spent)) }
    }

    /// The answer of someone else.
    pub fn answered(&self, placement: Placement) -> Suggestion {
        Suggestion { turn: self.turn, best: Decision::Place(placement) }
    }

    fn think_within(self, limit: Limit) -> Suggestion {
        let View { can_hold, position, queue, shapes, piece, .. } = &self.view;
        // With nothing in hold and no preview, holding is the only way to get a choice.
        if self.profile.uses_hold && *can_hold && position.in_hold.is_none() && queue.len() == 1 {
            return Suggestion { turn: self.turn, best: Decision::Hold };
        }
        if let Some(values) = self.view.combo_values() {
            return self.answered(values[0].placement);
        }
        let best = Beam::new(&self.view, self.profile, limit, self.random.clone()).best();
        let doomed = || Placement { piece: shapes.dropped(&position.stack, *piece), spin: None };
        self.answered(best.first.unwrap_or_else(doomed))
    }
}

impl View {
    /// The best placement for a battle whose garbage comes unannounced, then a few that look good.
    /// `spent` is as for [`Search::think_for`].
    pub fn ranked(&self, spent: Option<&dyn Fn() -> f32>) -> Vec<Placement> {
        let limit = spent.map_or(Limit::Work(Budget::unlimited()), Limit::Time);
        let profile = Profile { is_blind: true, ..Profile::attacker().suited_to(self) };
        let mut beam = Beam::new(self, profile, limit, Random::new(0));
        let best = beam.best().first;
        let others = beam.at_a_glance().into_iter().filter(|&other| Some(other) != best);
        best.into_iter().chain(others.take(SPARE_MOVES)).collect()
    }
}
