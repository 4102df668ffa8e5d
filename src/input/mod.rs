//! From a terminal's bytes to what the player did, with the quirks of each terminal dealt with.
//!
//! The [`Decoder`] cuts the bytes into [`Report`]s. The [`Keyboard`] remembers what came before,
//! and turns each report into [`InputEvent`]s.

mod decoder;
mod held;
mod keyboard;
mod mouse;
mod names;
mod nav;
mod paste;
mod sequences;
#[cfg(test)]
mod tests;
mod win32;

use crossterm::event::KeyEvent;

pub use decoder::Decoder;
pub use keyboard::Keyboard;
pub use mouse::{Button, Gesture, Mouse};
pub use nav::Nav;
pub use paste::MAX_PASTE_KIB;

use crate::settings::Key;

/// One thing that a terminal says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Report {
    Key(KeyReport),
    Mouse(Mouse),
    FocusLost,
    PasteStart,
    PasteEnd,
    /// The terminal has the kitty keyboard protocol, and these flags of it are on.
    KittyFlags(u32),
    /// The answer to a query, which shows that all that was sent before it has arrived.
    Reply,
}

/// A key event, with what the richer protocols add to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyReport {
    event: KeyEvent,
    /// What the key types, if the terminal says so apart from the key's code.
    text: Option<char>,
    /// The key in the same place on a US keyboard.
    base: Option<char>,
    encoding: Encoding,
}

/// How a key was sent, which says whether its release will be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// A bare character, which has no release.
    Character,
    /// An escape sequence, which has a release in some terminals.
    Sequence,
    /// An event of win32-input-mode, which always has a release.
    Win32,
}

impl KeyReport {
    fn new(event: KeyEvent, encoding: Encoding) -> Self {
        Self { event, text: None, base: None, encoding }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    /// A press, or a repeat that cannot be told from one. No release will follow.
    Tap,
    Press,
    Repeat,
    Release,
}

impl Stroke {
    pub fn is_fresh(self) -> bool {
        matches!(self, Self::Tap | Self::Press)
    }
}

/// What a letter asks for with Ctrl. No binding can take these keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    DeleteToStart,
    DeleteWord,
    /// These two answer a challenge.
    Accept,
    Decline,
}

/// What the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Key {
        key: Key,
        stroke: Stroke,
        /// What the key puts in a text field, in its case and layout. Never a control code.
        text: Option<char>,
    },
    Mouse(Mouse),
    /// A character that was composed. It goes in a text field, and is no key.
    Text(char),
    /// All of a paste, with `\n` between its lines and no other control code.
    Paste(String),
    /// A paste of more than [`MAX_PASTE_KIB`], of which nothing is kept.
    PasteTooLong,
    Shortcut(Shortcut),
    Interrupt,
    Suspend,
    Repaint,
    FocusLost,
}

impl InputEvent {
    fn key(key: Key, stroke: Stroke) -> Self {
        Self::Key { key, stroke, text: None }
    }
}
