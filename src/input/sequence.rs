//! Rejoining an escape sequence that the network split after its first byte. crossterm reports
//! such a one as the Esc key and then some ordinary characters.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

const PASTE: &str = "[200~";

/// What has followed an Esc.
#[derive(Default)]
pub struct Sequence(String);

pub enum Progress {
    Partial,
    /// `None` if it means nothing to the game.
    Whole(Option<Event>),
    /// The event is no part of a sequence.
    Broken,
}

impl Sequence {
    pub fn is_lone(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, event: &Event) -> Progress {
        if self.0 == PASTE {
            // crossterm drops the mark at the end of the paste, so only a silence can end it.
            return Progress::Partial;
        }
        let key = event
            .as_key_press_event()
            .filter(|key| (key.modifiers - KeyModifiers::SHIFT).is_empty());
        let Some(next) = key.and_then(|key| key.code.as_char()) else { return Progress::Broken };
        match (self.is_lone(), next) {
            (true, '[' | 'O') | (false, '0'..='?') => self.0.push(next),
            (false, '~') if self.0 == "[200" => self.0.push(next),
            (false, '@'..='~') => return Progress::Whole(meaning(&self.0[1..], next)),
            _ => return Progress::Broken,
        }
        Progress::Partial
    }
}

/// The parameters are `key[:shifted key];modifiers[:kind]`, and any may be left out.
fn meaning(parameters: &str, last: char) -> Option<Event> {
    let number =
        |field, part| parameters.split(';').nth(field)?.split(':').nth(part)?.parse::<u32>().ok();
    let code = match (last, number(0, 1).or(number(0, 0))) {
        ('O', None) => return Some(Event::FocusLost),
        ('A', _) => KeyCode::Up,
        ('B', _) => KeyCode::Down,
        ('C', _) => KeyCode::Right,
        ('D', _) => KeyCode::Left,
        ('H', _) | ('~', Some(1 | 7)) => KeyCode::Home,
        ('F', _) | ('~', Some(4 | 8)) => KeyCode::End,
        ('Z', _) => KeyCode::BackTab,
        ('~', Some(2)) => KeyCode::Insert,
        ('~', Some(3)) => KeyCode::Delete,
        ('~', Some(5)) => KeyCode::PageUp,
        ('~', Some(6)) => KeyCode::PageDown,
        ('u', Some(9)) => KeyCode::Tab,
        ('u', Some(13)) => KeyCode::Enter,
        ('u', Some(27)) => KeyCode::Esc,
        ('u', Some(127)) => KeyCode::Backspace,
        // Above these lie the codes of Shift, Caps Lock and the like.
        ('u', Some(typed @ 32..0xe000)) => KeyCode::Char(char::from_u32(typed)?),
        _ => return None,
    };
    let bits = number(1, 0).unwrap_or(1).saturating_sub(1);
    let all = [(1, KeyModifiers::SHIFT), (2, KeyModifiers::ALT), (4, KeyModifiers::CONTROL)];
    let modifiers = all.into_iter().filter(|(bit, _)| bits & bit != 0).map(|held| held.1).collect();
    let kind = match number(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    Some(Event::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
}
