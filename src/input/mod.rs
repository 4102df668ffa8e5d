//! From crossterm's events to keys, with all the quirks of keyboards and terminals dealt with.

mod nav;
mod sequence;
#[cfg(test)]
mod tests;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

pub use nav::Nav;

use crate::game::Ticks;
use crate::settings::{Code, Key};
use sequence::{Progress, Sequence};

/// How long the rest of an escape sequence may lag behind its first byte.
const ESC_WAIT: Ticks = Ticks(50);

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    Key(Key, Stroke),
    Interrupt,
    Suspend,
    Repaint,
    FocusLost,
}

/// The keys whose releases the terminal has been seen to report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Releases {
    #[default]
    None,
    /// And the other keys that type no text. Some multiplexers pass on only these.
    Arrows,
    All,
}

impl Releases {
    fn needed_for(code: Code) -> Self {
        match code {
            Code::Char(_) | Code::Enter | Code::Tab | Code::Backspace => Self::All,
            _ => Self::Arrows,
        }
    }
}

#[derive(Default)]
pub struct Keyboard {
    releases: Releases,
    down: Vec<Code>,
    /// An Esc that may be the start of a sequence, and when to stop waiting for more.
    escape: Option<(Sequence, Ticks)>,
}

impl Keyboard {
    pub fn reports_releases(&self) -> bool {
        self.releases != Releases::None
    }

    pub fn awaits_a_release(&self) -> bool {
        !self.down.is_empty()
    }

    pub fn next_due(&self) -> Option<Ticks> {
        self.escape.as_ref().map(|escape| escape.1)
    }

    /// The Esc key, once it is clear that nothing follows.
    pub fn advance(&mut self, now: Ticks) -> Option<Typed> {
        self.escape
            .take_if(|escape| escape.1 <= now)
            .and_then(|escape| escape.0.is_lone().then_some(ESC))
    }

    pub fn read(&mut self, event: &Event, now: Ticks) -> Vec<Typed> {
        let mut typed = Vec::new();
        if let Some((mut sequence, _)) = self.escape.take() {
            match sequence.extend(event) {
                Progress::Partial => self.escape = Some((sequence, now + ESC_WAIT)),
                Progress::Whole(event) => {
                    event.iter().for_each(|event| self.event(event, &mut typed))
                }
                Progress::Broken => {
                    typed.extend(sequence.is_lone().then_some(ESC));
                    typed.extend(self.read(event, now));
                }
            }
        } else if event.as_key_press_event().is_some_and(|key| key.code == KeyCode::Esc) {
            self.escape = Some((Sequence::default(), now + ESC_WAIT));
        } else {
            self.event(event, &mut typed);
        }
        typed
    }

    /// For when releases may have gone elsewhere.
    pub fn let_go(&mut self) {
        self.down.clear();
    }

    fn event(&mut self, event: &Event, typed: &mut Vec<Typed>) {
        match event {
            Event::Key(event) => self.key(event, typed),
            Event::FocusLost => {
                self.let_go();
                typed.push(Typed::FocusLost);
            }
            _ => {}
        }
    }

    fn key(&mut self, event: &KeyEvent, typed: &mut Vec<Typed>) {
        let Some(key) = key_of(event) else { return };
        if event.kind == KeyEventKind::Release {
            self.releases = self.releases.max(Releases::needed_for(key.code));
            // If Shift is let go first, `?` is released as `/`, or whatever else that key types.
            let is_symbol =
                |code| matches!(code, Code::Char(typed) if typed.is_ascii_punctuation());
            let is_stray = !self.down.contains(&key.code);
            self.down.retain(|&code| code != key.code && !(is_stray && is_symbol(code)));
            return typed.push(Typed::Key(Key::plain(key.code), Stroke::Release));
        }
        let stroke = self.stroke(event.kind, key.code, typed);
        let held = event.modifiers - KeyModifiers::SHIFT;
        match (held, key.code) {
            (KeyModifiers::NONE, _) => typed.push(Typed::Key(key, stroke)),
            (KeyModifiers::CONTROL, Code::Char(letter)) => typed.extend(control(letter)),
            // An Esc and a key that came in one packet look like Alt and that key.
            (KeyModifiers::ALT, Code::Char(_) | Code::Enter) if stroke == Stroke::Tap => {
                typed.extend([ESC, Typed::Key(key, stroke)]);
            }
            _ => {}
        }
    }

    fn stroke(&mut self, kind: KeyEventKind, code: Code, typed: &mut Vec<Typed>) -> Stroke {
        // Windows reports a repeat as another press.
        if kind == KeyEventKind::Repeat || cfg!(windows) && self.down.contains(&code) {
            return Stroke::Repeat;
        }
        if self.down.contains(&code) {
            // A release went missing, so none can be counted on until one is seen again.
            self.releases = Releases::None;
            typed.extend(
                self.down.drain(..).map(|code| Typed::Key(Key::plain(code), Stroke::Release)),
            );
        }
        if self.releases < Releases::needed_for(code) {
            return Stroke::Tap;
        }
        self.down.push(code);
        Stroke::Press
    }
}

const ESC: Typed = Typed::Key(Key::plain(Code::Esc), Stroke::Tap);

fn control(letter: char) -> Option<Typed> {
    let tap = |code| Some(Typed::Key(Key::plain(code), Stroke::Tap));
    match letter {
        // The second of each pair is the same key on a Cyrillic layout.
        'c' | 'с' => Some(Typed::Interrupt),
        'z' | 'я' => Some(Typed::Suspend),
        'l' | 'д' => Some(Typed::Repaint),
        'j' => tap(Code::Enter),
        'h' => tap(Code::Backspace),
        _ => None,
    }
}

fn key_of(event: &KeyEvent) -> Option<Key> {
    let shift = event.modifiers.contains(KeyModifiers::SHIFT);
    let code = match event.code {
        // Some terminals report the key and not what it types.
        KeyCode::Char('/') if shift => return Some(Key::plain(Code::Char('?'))),
        KeyCode::Char(typed) => return Some(Key::plain(Code::char(typed))),
        KeyCode::BackTab => return Some(Key { code: Code::Tab, shift: true }),
        KeyCode::F(number @ 1..=24) => Code::Function(number),
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Tab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Insert => Code::Insert,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        _ => return None,
    };
    Some(Key { code, shift })
}
