//! Keys in win32-input-mode, where each is `ESC [ key ; scan code ; text ; down ; state ; count _`.

use crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode,
};

use super::sequences::{ESC, Parameters, character, on_pad};
use super::{Encoding, KeyReport};

// These are the bits of an event's state.
const RIGHT_ALT: u32 = 1;
const LEFT_ALT: u32 = 2;
const RIGHT_CTRL: u32 = 4;
const LEFT_CTRL: u32 = 8;
const SHIFT: u32 = 16;
const CAPS_LOCK: u32 = 128;
/// This bit marks the right Ctrl and Alt, the pad's Enter, and the arrows that are not the pad's.
const ENHANCED: u32 = 256;

const RIGHT_SHIFT_SCAN_CODE: u32 = 54;

#[derive(Clone, Copy)]
pub struct Win32Key {
    virtual_key: u32,
    scan_code: u32,
    /// One UTF-16 unit of what the key types, or 0.
    pub unit: u16,
    pub is_down: bool,
    state: u32,
}

impl Win32Key {
    pub fn parse(sequence: &[u8]) -> Option<Self> {
        let [ESC, b'[', parameters @ .., b'_'] = sequence else { return None };
        let parameters = Parameters::new(parameters)?;
        let field = |index| parameters.number(index, 0).unwrap_or(0);
        Some(Self {
            virtual_key: field(0),
            scan_code: field(1),
            unit: field(2).try_into().ok()?,
            is_down: field(3) != 0,
            state: field(4),
        })
    }

    /// Whether this is a character with no key behind it, such as part of a paste or of a reply.
    pub fn is_wrapped_text(self) -> bool {
        const PACKET: u32 = 231;
        matches!(self.virtual_key, 0 | PACKET)
    }

    pub fn report(self) -> Option<KeyReport> {
        let text = char::from_u32(self.unit.into()).filter(|typed| !typed.is_control());
        let mut event = self.key().or(text.map(|typed| KeyCode::Char(typed).into()))?;
        event.kind = if self.is_down { KeyEventKind::Press } else { KeyEventKind::Release };
        event.modifiers.set(KeyModifiers::SHIFT, self.has(SHIFT));
        event.state.set(KeyEventState::CAPS_LOCK, self.has(CAPS_LOCK));
        // Windows reports AltGr as Ctrl with Alt, and then neither modifies the key.
        let has_ctrl = self.has(LEFT_CTRL | RIGHT_CTRL);
        let has_alt = self.has(LEFT_ALT | RIGHT_ALT);
        let is_alt_gr = has_ctrl && has_alt && text.is_some();
        event.modifiers.set(KeyModifiers::CONTROL, has_ctrl && !is_alt_gr);
        event.modifiers.set(KeyModifiers::ALT, has_alt && !is_alt_gr);
        // A dead key, such as an accent, types nothing until the next key.
        let is_symbol = us_symbol(self.virtual_key).is_some();
        if is_symbol && self.is_down && self.unit == 0 && !has_ctrl && !has_alt {
            return None;
        }
        Some(KeyReport { event, text, base: None, encoding: Encoding::Win32 })
    }

    fn has(self, bits: u32) -> bool {
        self.state & bits != 0
    }

    /// The key by its virtual code, which is the same whatever Shift does.
    fn key(self) -> Option<KeyEvent> {
        use ModifierKeyCode::*;
        let code = u8::try_from(self.virtual_key).ok()?;
        let is_enhanced = self.has(ENHANCED);
        let modifier = |key| KeyCode::Modifier(key).into();
        let movement = |key: KeyCode| if is_enhanced { key.into() } else { on_pad(key) };
        Some(match code {
            8 => KeyCode::Backspace.into(),
            12 => on_pad(KeyCode::KeypadBegin),
            13 if is_enhanced => on_pad(KeyCode::Enter),
            16 if self.scan_code == RIGHT_SHIFT_SCAN_CODE => modifier(RightShift),
            16 => modifier(LeftShift),
            17 if is_enhanced => modifier(RightControl),
            17 => modifier(LeftControl),
            18 if is_enhanced => modifier(RightAlt),
            18 => modifier(LeftAlt),
            33 => movement(KeyCode::PageUp),
            34 => movement(KeyCode::PageDown),
            35 => movement(KeyCode::End),
            36 => movement(KeyCode::Home),
            37 => movement(KeyCode::Left),
            38 => movement(KeyCode::Up),
            39 => movement(KeyCode::Right),
            40 => movement(KeyCode::Down),
            45 => movement(KeyCode::Insert),
            46 => movement(KeyCode::Delete),
            // These keys have their ASCII codes.
            b'\t' | b'\r' | ESC | b' ' | b'0'..=b'9' | b'A'..=b'Z' => {
                character(code.to_ascii_lowercase().into()).into()
            }
            96..=111 => on_pad(KeyCode::Char(b"0123456789*+,-./"[usize::from(code - 96)].into())),
            112..=135 => KeyCode::F(code - 111).into(),
            160..=165 => {
                let keys = [LeftShift, RightShift, LeftControl, RightControl, LeftAlt, RightAlt];
                modifier(keys[usize::from(code - 160)])
            }
            _ => KeyCode::Char(us_symbol(self.virtual_key)?).into(),
        })
    }
}

/// What a key of punctuation types on a US keyboard.
fn us_symbol(virtual_key: u32) -> Option<char> {
    match virtual_key {
        186..=192 => ";=,-./`".chars().nth(virtual_key as usize - 186),
        219..=222 => "[\\]'".chars().nth(virtual_key as usize - 219),
        // Only keyboards of other countries have this key.
        226 => Some('<'),
        _ => None,
    }
}
