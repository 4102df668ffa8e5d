//! What the drill's screens still call.

use super::{Exercise, Solution};
use crate::budget::Budget;
use crate::game::Rules;
use crate::moves::View;

pub type Way = Solution;

impl Exercise {
    pub fn way(&self, _: &mut dyn FnMut() -> bool) -> Way {
        self.solve(&Budget::unlimited())
    }
}

impl View {
    pub fn game_rules(&self, player: &Rules) -> Rules {
        Exercise { position: self.clone(), aim: super::Aim::Met }.game_rules(player)
    }

    pub fn set_falling(&mut self, _: crate::board::Kind, after_hold: bool) {
        if let Some(held) = self.after_hold().filter(|_| after_hold) {
            *self = held;
        }
    }
}

#[cfg(test)]
pub fn keys_to(
    game: &crate::game::Game,
    placement: crate::moves::Placement,
) -> Option<Vec<crate::game::Action>> {
    View::of(game)?.keys_to(placement)
}
