//! Typing a line of chat. It goes on even if a round starts, so that no word is played as keys.

use super::Room;
use crate::app::text_field::Entry;
use crate::app::{Keystroke, TextField};
use crate::room::protocol::{MAX_CHAT, ToRoom};

impl Room {
    pub(super) fn start_typing(&mut self) {
        self.say_not_ready();
        self.typing = Some(TextField::new("", MAX_CHAT));
    }

    pub(super) fn key_in_chat(&mut self, typed: Keystroke) {
        let Some(field) = &mut self.typing else { return };
        match field.key(typed) {
            None => {}
            // Before the room is reached the line would be lost, since connecting starts afresh.
            Some(Entry::Entered(_)) if self.client.me().is_none() => {}
            Some(Entry::Entered(line)) if !line.is_empty() => {
                self.client.send(&ToRoom::Say(line));
                self.typing = None;
            }
            Some(_) => self.typing = None,
        }
    }
}
