//! The keys of two players at one keyboard, each with a side of it.

use super::{Bindings, Code, Command, Key};
use crate::board::Turn;
use crate::game::{Action, Side};

/// Each action, with the default key of the left player and that of the right.
const DEFAULT_KEYS: [(Action, [Code; 2]); 7] = [
    (Action::Shift(Side::Left), [Code::Char('a'), Code::Left]),
    (Action::Shift(Side::Right), [Code::Char('d'), Code::Right]),
    (Action::Turn(Turn::Clockwise), [Code::Char('w'), Code::Up]),
    (Action::Turn(Turn::Anticlockwise), [Code::Char('x'), Code::Char(',')]),
    (Action::SoftDrop, [Code::Char('s'), Code::Down]),
    (Action::HardDrop, [Code::Char(' '), Code::Enter]),
    (Action::Hold, [Code::Char('c'), Code::Char('.')]),
];

#[derive(Clone, Debug)]
pub struct TwoPlayers {
    /// The left player's come first. No key belongs to both.
    pub keys: [Bindings; 2],
}

impl Default for TwoPlayers {
    fn default() -> Self {
        let mut both: [Bindings; 2] = Default::default();
        for (action, codes) in DEFAULT_KEYS {
            for (keys, code) in both.iter_mut().zip(codes) {
                keys.bind(Command::Play(action), &[Key::plain(code)]);
            }
        }
        Self { keys: both }
    }
}

impl TwoPlayers {
    pub(super) fn bind(&mut self, player: usize, command: Command, keys: &[Key]) {
        self.keys[1 - player].free(keys);
        self.keys[player].bind(command, keys);
    }
}
