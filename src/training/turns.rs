//! A recorded game, piece by piece.

use std::collections::VecDeque;

use crate::arena::Seat;
use crate::game::{Action, Event, Game, Locked};

pub struct Turn {
    /// The game as it stood when the piece came, unless it locked in that same instant.
    pub before: Option<Game>,
    pub locked: Locked,
    /// The shortest keys to its place, if the player took more.
    pub fault: Option<Vec<Action>>,
}

/// Plays a seat's log through, as far as the turns are asked for.
pub fn turns(seat: &Seat) -> impl Iterator<Item = Turn> {
    let mut game = seat.after_pieces(0).game().clone();
    let mut inputs = seat.log().iter().peekable();
    let mut events = VecDeque::new();
    std::iter::from_fn(move || {
        let mut before = None;
        let mut fault = None;
        loop {
            events.extend(game.take_events());
            while let Some((_, event)) = events.pop_front() {
                match event {
                    Event::Fault { shortest } => fault = Some(shortest),
                    Event::Locked(locked) => return Some(Turn { before, locked, fault }),
                    _ => {}
                }
            }
            if before.is_none() && game.piece().is_some() {
                before = Some(game.clone());
            }
            let until = inputs.peek().map_or(seat.game().now(), |next| next.at);
            if game.now() < until && !game.is_over() {
                game.advance(game.next_due().map_or(until, |due| due.min(until)));
            } else {
                game.input(inputs.next()?.input);
            }
        }
    })
}
