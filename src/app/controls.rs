//! Ties a stage to the player: their key bindings, the keys that they hold, and the bell.

use super::{Context, Keystroke};
use crate::arena::{SeatEvent, SeatId};
use crate::game::{Action, Event};
use crate::settings::{Bindings, Key, Setting};
use crate::stage::Stage;

/// The seat that a key steers, and how. Two players at one keyboard each have their own keys.
pub fn action(stage: &Stage, key: Key, cx: &Context) -> Option<(SeatId, Action)> {
    let layouts: &[Bindings] = match stage.keyboard_seats().count() {
        0 | 1 => std::slice::from_ref(&cx.preferences().bindings),
        _ => &cx.preferences().two_players.keys,
    };
    let mut players = stage.keyboard_seats().zip(layouts);
    players.find_map(|(seat, layout)| Some((seat, layout.command(key)?.action()?)))
}

/// Plays a key, and says whether it reached a game.
pub fn steer(stage: &mut Stage, typed: Keystroke, cx: &mut Context) -> bool {
    let Some((seat, action)) = action(stage, typed.key, cx) else { return false };
    let has_own_speeds = cx.layers().has(Setting::Das) || cx.layers().has(Setting::Arr);
    if matches!(action, Action::Shift(_)) && !cx.releases && has_own_speeds {
        cx.warn("This terminal reports no key releases, so das and arr have no effect.");
    }
    stage.steer(seat, action, typed.stroke)
}

/// Brings a stage up to the present, and returns what has happened in the seat in view.
pub fn advance(stage: &mut Stage, cx: &mut Context) -> Vec<SeatEvent> {
    let held = cx.keys_down.iter().filter_map(|&key| action(stage, key, cx));
    let held = held.filter(|(_, action)| action.repeats()).collect();
    stage.set_held_keys(held);
    stage.advance(cx.now());
    let events = stage.take_events();
    let is_played_here = |seat| stage.keyboard_seats().any(|played| played == seat);
    for SeatEvent { seat, event, .. } in &events {
        if matches!(event, Event::Cleared(_)) && is_played_here(*seat) {
            cx.ring();
        }
    }
    events
}
