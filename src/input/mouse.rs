//! The mouse's reports, in their SGR form: `ESC [ < code ; column ; row`, then `M`, or `m` for a
//! release.

use super::sequences::Parameters;

/// These bits of the code name the button. The wheel and further buttons have the two high ones.
const BUTTON: u32 = 3 | 64 | 128;
const MOVED: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mouse {
    pub button: Button,
    pub gesture: Gesture,
    /// The cell under the pointer, counted from 0 at the window's top left.
    pub column: u16,
    pub row: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press,
    /// The pointer has moved to another cell while the button is down.
    Drag,
    Release,
}

impl Mouse {
    /// Returns `None` for the wheel, for other buttons, and for a move with no button down.
    pub(super) fn decode(parameters: Parameters, last: u8) -> Option<Self> {
        let code = parameters.number(0, 0)?;
        let button = match code & BUTTON {
            0 => Button::Left,
            2 => Button::Right,
            _ => return None,
        };
        let gesture = if last == b'm' {
            Gesture::Release
        } else if code & MOVED != 0 {
            Gesture::Drag
        } else {
            Gesture::Press
        };
        let from_zero = |field| u16::try_from(parameters.number(field, 0)?.saturating_sub(1)).ok();
        Some(Self { button, gesture, column: from_zero(1)?, row: from_zero(2)? })
    }
}
