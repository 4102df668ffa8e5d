//! What each whole sequence means, in the older terminals and in the kitty keyboard protocol.

use crossterm::event::{
    KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers, ModifierKeyCode,
};

use super::{Encoding, KeyReport, Mouse, Report};

pub const ESC: u8 = 0x1b;

// These are the bits of a sequence's modifiers.
const SHIFT: u32 = 1;
const ALT: u32 = 2;
const CTRL: u32 = 4;
/// Hyper and Meta count as Super, since the game has a use for none of them.
const SUPER_HYPER_META: u32 = 8 | 16 | 32;
const CAPS_LOCK: u32 = 64;

/// Returns `None` for a sequence that means nothing to the game.
pub fn decode(sequence: &[u8]) -> Option<Report> {
    match *sequence {
        [ESC, b'[', b'0', b'n'] => Some(Report::Reply),
        [ESC, b'[', b'O'] => Some(Report::FocusLost),
        [ESC, b'[', b'2', b'0', b'0', b'~'] => Some(Report::PasteStart),
        [ESC, b'[', b'2', b'0', b'1', b'~'] => Some(Report::PasteEnd),
        [ESC, b'[', b'?', ref flags @ .., b'u'] => {
            Parameters::new(flags)?.number(0, 0).map(Report::KittyFlags)
        }
        [ESC, b'[', b'<', ref parameters @ .., last @ (b'M' | b'm')] => {
            Mouse::decode(Parameters::new(parameters)?, last).map(Report::Mouse)
        }
        [ESC, ref rest @ ..] if !rest.is_empty() => escaped_key(rest).map(Report::Key),
        _ => Some(Report::Key(KeyReport::new(bare_key(sequence)?, Encoding::Character))),
    }
}

fn bare_key(bytes: &[u8]) -> Option<KeyEvent> {
    let with_ctrl = |letter| KeyEvent::new(KeyCode::Char(letter), KeyModifiers::CONTROL);
    Some(match str::from_utf8(bytes).ok()?.parse().ok()? {
        // Tab and Enter are sent as Ctrl-I and Ctrl-M are.
        typed @ ('\t' | '\r') => character(typed).into(),
        code @ '\x01'..='\x1a' => with_ctrl(char::from(b'a' - 1 + code as u8)),
        typed => character(typed).into(),
    })
}

/// The key that the bytes after an Esc stand for.
fn escaped_key(bytes: &[u8]) -> Option<KeyReport> {
    let event = match *bytes {
        // This is a mouse report in its oldest form.
        [b'[', b'M', ..] => return None,
        // The Linux console has a special F1 to F5, and rxvt has special shifted arrows.
        [b'[', b'[', last @ b'A'..=b'E'] => KeyCode::F(last - b'A' + 1).into(),
        [b'[', last @ b'a'..=b'd'] => {
            KeyEvent::new(lettered(last.to_ascii_uppercase())?, KeyModifiers::SHIFT)
        }
        // These are the number pad's keys in application mode.
        [b'O', last @ (b'M' | b'j'..=b'y')] => on_pad(character((last - 0x40).into())),
        [b'O', b'R'] => KeyCode::F(3).into(),
        [b'[' | b'O', ref parameters @ .., last] => {
            return key_with_parameters(Parameters::new(parameters)?, last);
        }
        _ => return None,
    };
    Some(KeyReport::new(event, Encoding::Sequence))
}

/// The numbers in a sequence. Semicolons part its fields, and colons the parts of a field.
#[derive(Clone, Copy)]
pub struct Parameters<'a>(&'a str);

impl<'a> Parameters<'a> {
    pub fn new(bytes: &'a [u8]) -> Option<Self> {
        if !bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b':' | b';')) {
            return None;
        }
        str::from_utf8(bytes).ok().map(Self)
    }

    pub fn number(self, field: usize, part: usize) -> Option<u32> {
        self.0.split(';').nth(field)?.split(':').nth(part)?.parse().ok()
    }

    fn printable(self, field: usize, part: usize) -> Option<char> {
        char::from_u32(self.number(field, part)?).filter(|symbol| !symbol.is_control())
    }
}

/// The parameters are `key:shifted:base;modifiers:kind;text`, and any may be left out.
fn key_with_parameters(parameters: Parameters, last: u8) -> Option<KeyReport> {
    let mut event = match (last, parameters.number(0, 0)) {
        (b'u', Some(number)) => by_code_point(number)?,
        (b'~' | b'$', Some(number)) => numbered(number)?.into(),
        (b'E', _) => on_pad(KeyCode::KeypadBegin),
        (_, None | Some(1)) => lettered(last)?.into(),
        _ => return None,
    };
    let bits = parameters.number(1, 0).unwrap_or(1).saturating_sub(1);
    let is_shifted = bits & SHIFT != 0 || matches!(last, b'$' | b'Z');
    event.modifiers.set(KeyModifiers::SHIFT, is_shifted);
    event.modifiers.set(KeyModifiers::ALT, bits & ALT != 0);
    event.modifiers.set(KeyModifiers::CONTROL, bits & CTRL != 0);
    event.modifiers.set(KeyModifiers::SUPER, bits & SUPER_HYPER_META != 0);
    event.state.set(KeyEventState::CAPS_LOCK, bits & CAPS_LOCK != 0);
    event.kind = match parameters.number(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    let shifted = if is_shifted { parameters.printable(0, 1) } else { None };
    let text = parameters.printable(2, 0).or(shifted);
    let base = parameters.printable(0, 2);
    Some(KeyReport { event, text, base, encoding: Encoding::Sequence })
}

pub fn character(typed: char) -> KeyCode {
    match typed {
        '\r' => KeyCode::Enter,
        '\t' => KeyCode::Tab,
        '\x1b' => KeyCode::Esc,
        '\x7f' => KeyCode::Backspace,
        _ if typed.is_control() => KeyCode::Null,
        _ => KeyCode::Char(typed),
    }
}

fn lettered(last: u8) -> Option<KeyCode> {
    Some(match last {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P' | b'Q' | b'S' => KeyCode::F(last - b'P' + 1),
        b'Z' => KeyCode::Tab,
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<KeyCode> {
    const FUNCTION_KEYS: [u32; 20] =
        [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24, 25, 26, 28, 29, 31, 32, 33, 34];
    let function_key = FUNCTION_KEYS.iter().position(|&known| known == number);
    Some(match number {
        1 | 7 => KeyCode::Home,
        2 => KeyCode::Insert,
        3 => KeyCode::Delete,
        4 | 8 => KeyCode::End,
        5 => KeyCode::PageUp,
        6 => KeyCode::PageDown,
        57427 => KeyCode::KeypadBegin,
        _ => KeyCode::F(function_key? as u8 + 1),
    })
}

/// The kitty protocol numbers the keys that type nothing from Unicode's private use area.
fn by_code_point(number: u32) -> Option<KeyEvent> {
    use {KeyCode::*, ModifierKeyCode::*};
    const PAD: [KeyCode; 11] =
        [Left, Right, Up, Down, PageUp, PageDown, Home, End, Insert, Delete, KeypadBegin];
    let nth = |first: u32| (number - first) as usize;
    Some(match number {
        57376..=57387 => F(13 + nth(57376) as u8).into(),
        57399..=57416 => on_pad(character(b"0123456789./*-+\r=,"[nth(57399)].into())),
        57417..=57427 => on_pad(PAD[nth(57417)]),
        57441..=57443 => Modifier([LeftShift, LeftControl, LeftAlt][nth(57441)]).into(),
        57447..=57449 => Modifier([RightShift, RightControl, RightAlt][nth(57447)]).into(),
        0xe000..=0xf8ff => return None,
        _ => character(char::from_u32(number)?).into(),
    })
}

pub fn on_pad(code: KeyCode) -> KeyEvent {
    KeyEvent { state: KeyEventState::KEYPAD, ..code.into() }
}
