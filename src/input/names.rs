//! The names by which one key event may be bound, and what it types.

use crossterm::event::{KeyCode, KeyEventState, KeyModifiers, ModifierKeyCode};

use super::KeyReport;
use crate::game::Side;
use crate::settings::{Code, Key};

impl KeyReport {
    /// The key itself, which is the same whatever Shift, Caps Lock and Num Lock do.
    pub(super) fn unshifted(&self) -> Option<Code> {
        self.on_pad().or(code_of(self.event.code))
    }

    pub(super) fn text(&self) -> Option<char> {
        if self.text.is_some() {
            return self.text;
        }
        // Some terminals report the key and not what it types.
        let has_caps_lock = self.event.state.contains(KeyEventState::CAPS_LOCK);
        match self.event.code {
            KeyCode::Char('/') if self.has_shift() => Some('?'),
            KeyCode::Char(typed) if self.has_shift() != has_caps_lock => {
                typed.to_uppercase().next()
            }
            code => code.as_char(),
        }
    }

    /// The first of the key's names that is bound, or else the one that menus know it by.
    /// `shift` is false if Shift is down only as a bound key.
    pub(super) fn key(&self, shift: bool, is_bound: impl Fn(Key) -> bool) -> Option<Key> {
        let names = self.names(shift).into_iter().flatten();
        let mut keys = names.map(|code| Key { code, shift: shift && code.takes_shift() });
        let is_known_to_menus =
            |key: &Key| !matches!(key.code, Code::Pad(_) | Code::Char('\u{80}'..));
        let bound = keys.clone().find(|&key| is_bound(key));
        bound.or_else(|| keys.clone().find(is_known_to_menus)).or_else(|| keys.next())
    }

    /// Every name of the key, with the most exact first.
    fn names(&self, shift: bool) -> [Option<Code>; 5] {
        let unshifted = code_of(self.event.code);
        let typed = self.text().map(Code::char);
        let either_side = match unshifted {
            Some(Code::Shift(_)) => Some(Code::Shift(None)),
            Some(Code::Ctrl(_)) => Some(Code::Ctrl(None)),
            Some(Code::Alt(_)) => Some(Code::Alt(None)),
            _ => None,
        };
        let base = match self.base {
            Some('/') if shift => Some(Code::Char('?')),
            base => base.map(Code::char),
        };
        let is_shift_bound = self.has_shift() && !shift;
        if is_shift_bound {
            [self.on_pad(), unshifted, typed, either_side, base]
        } else {
            [self.on_pad(), typed, unshifted, either_side, base]
        }
    }

    /// The letter that is pressed with Ctrl, if no modifier but Shift is down too. In another
    /// alphabet it is the Latin letter on the same key.
    pub(super) fn control_letter(&self) -> Option<char> {
        if self.event.modifiers - KeyModifiers::SHIFT != KeyModifiers::CONTROL {
            return None;
        }
        let letter = self.event.code.as_char()?.to_lowercase().next()?;
        Some(if letter.is_ascii() { letter } else { self.base.unwrap_or(letter) })
    }

    fn has_shift(&self) -> bool {
        self.event.modifiers.contains(KeyModifiers::SHIFT)
    }

    fn on_pad(&self) -> Option<Code> {
        let is_marked = self.event.state.contains(KeyEventState::KEYPAD);
        if !is_marked && self.event.code != KeyCode::KeypadBegin {
            return None;
        }
        Some(Code::Pad(match self.event.code {
            KeyCode::Char(typed) => typed,
            KeyCode::Enter => '\r',
            KeyCode::Delete => '.',
            KeyCode::Insert => '0',
            KeyCode::End => '1',
            KeyCode::Down => '2',
            KeyCode::PageDown => '3',
            KeyCode::Left => '4',
            KeyCode::KeypadBegin => '5',
            KeyCode::Right => '6',
            KeyCode::Home => '7',
            KeyCode::Up => '8',
            KeyCode::PageUp => '9',
            _ => return None,
        }))
    }
}

fn code_of(code: KeyCode) -> Option<Code> {
    use ModifierKeyCode::*;
    Some(match code {
        KeyCode::Char(typed) => Code::char(typed),
        KeyCode::F(number @ 1..=24) => Code::Function(number),
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Tab | KeyCode::BackTab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Insert => Code::Insert,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::Modifier(LeftShift) => Code::Shift(Some(Side::Left)),
        KeyCode::Modifier(RightShift) => Code::Shift(Some(Side::Right)),
        KeyCode::Modifier(LeftControl) => Code::Ctrl(Some(Side::Left)),
        KeyCode::Modifier(RightControl) => Code::Ctrl(Some(Side::Right)),
        KeyCode::Modifier(LeftAlt) => Code::Alt(Some(Side::Left)),
        KeyCode::Modifier(RightAlt) => Code::Alt(Some(Side::Right)),
        _ => return None,
    })
}
