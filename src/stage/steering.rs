//! Turns one player's keystrokes into inputs for their game, and drops those that were not meant.

use crate::game::{Action, Event, Game, Input, Ticks};
use crate::input::Stroke;

/// How long a hard drop is taken to be meant for a piece that has just locked by itself.
const DROP_GUARD: Ticks = Ticks(150);

#[derive(Clone, Default)]
pub struct Steering {
    /// Soft drop has not been pressed since the last piece locked, so its repeats play nothing.
    needs_soft_drop_press: bool,
    /// Hard drops are ignored until this game time.
    no_drop_until: Ticks,
}

impl Steering {
    pub fn input(&mut self, action: Action, stroke: Stroke, game: &Game) -> Option<Input> {
        let is_down = game.keys_down().contains(&action);
        if action == Action::SoftDrop && stroke.is_fresh() {
            self.needs_soft_drop_press = false;
        }
        if stroke == Stroke::Release {
            return is_down.then_some(Input::Release(action));
        }
        let is_too_soon = action == Action::HardDrop && game.now() < self.no_drop_until;
        if is_too_soon || !game.rules().allows(action) {
            return None;
        }
        match stroke {
            Stroke::Repeat if !action.repeats() || is_down => None,
            Stroke::Repeat if action == Action::SoftDrop && self.needs_soft_drop_press => None,
            Stroke::Press if game.rules().needs_release(action) => Some(Input::Press(action)),
            _ => Some(Input::Tap(action)),
        }
    }

    pub fn note(&mut self, at: Ticks, event: &Event) {
        if let Event::Locked(locked) = event {
            self.needs_soft_drop_press = true;
            if locked.by_itself {
                self.no_drop_until = at + DROP_GUARD;
            }
        }
    }
}
