//! What a key means in a menu.

use super::Stroke;
use crate::board::Turn;
use crate::game::{Action, Side};
use crate::settings::{Bindings, Code, Command, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    PageUp,
    PageDown,
    Home,
    End,
    Side(Side),
    Tab(Side),
    Select,
    Remove,
    Back,
    Help,
    Quit,
}

impl Nav {
    /// The arrows, Enter and the like always work, and so do those that the player steers with.
    pub fn of(key: Key, stroke: Stroke, bindings: &Bindings) -> Option<Self> {
        let nav = match (key.code, bindings.command(key)) {
            (Code::Up, _) => Self::Up,
            (Code::Down, _) => Self::Down,
            (Code::Left, _) => Self::Side(Side::Left),
            (Code::Right, _) => Self::Side(Side::Right),
            (Code::PageUp, _) => Self::PageUp,
            (Code::PageDown, _) => Self::PageDown,
            (Code::Home, _) => Self::Home,
            (Code::End, _) => Self::End,
            (Code::Tab, _) if key.shift => Self::Tab(Side::Left),
            (Code::Tab, _) => Self::Tab(Side::Right),
            (Code::Enter, _) => Self::Select,
            (Code::Delete | Code::Backspace, _) => Self::Remove,
            (Code::Esc, _) => Self::Back,
            (_, Some(Command::Play(Action::Turn(Turn::Clockwise)))) => Self::Up,
            (_, Some(Command::Play(Action::SoftDrop))) => Self::Down,
            (_, Some(Command::Play(Action::Shift(side)))) => Self::Side(side),
            (_, Some(Command::Help)) => Self::Help,
            (_, Some(Command::Quit)) => Self::Quit,
            _ => return None,
        };
        match stroke {
            Stroke::Tap | Stroke::Press => Some(nav),
            Stroke::Repeat if nav.repeats() => Some(nav),
            Stroke::Repeat | Stroke::Release => None,
        }
    }

    /// Whether holding the key down goes on acting.
    fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::PageUp | Self::PageDown | Self::Side(_))
    }

    /// Moves the selection in a list of `rows`. Up and down wrap around.
    pub fn scroll(self, selected: &mut usize, rows: usize) {
        const PAGE: usize = 10;
        let last = rows.saturating_sub(1);
        let wanted = match self {
            Self::Up => selected.checked_sub(1).unwrap_or(last),
            Self::Down if *selected < last => *selected + 1,
            Self::Down | Self::Home => 0,
            Self::End => last,
            Self::PageUp => selected.saturating_sub(PAGE),
            Self::PageDown => *selected + PAGE,
            _ => *selected,
        };
        *selected = wanted.min(last);
    }
}
