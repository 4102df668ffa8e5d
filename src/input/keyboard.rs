//! Turns each report into what the player did, given the keys that are down and those that are bound.

use crossterm::event::{KeyEventKind, KeyModifiers};

use super::held::{HeldKey, HeldKeys};
use super::paste::Paste;
use super::{Encoding, InputEvent, KeyReport, Report, Shortcut, Stroke};
use crate::game::Uptime;
use crate::settings::{Code, Key};

/// With both of these flags of the kitty protocol, every key's release is reported.
const EVENT_TYPES_AND_ALL_KEYS: u32 = 2 | 8;

#[derive(Default)]
pub struct Keyboard {
    held: HeldKeys,
    /// A modifier that is down and not bound. If no other key comes first, its release is a tap.
    lone_modifier: Option<Code>,
    paste: Option<Paste>,
}

impl Keyboard {
    pub fn reports_releases(&self) -> bool {
        self.held.reports_releases()
    }

    pub fn awaits_a_release(&self) -> bool {
        !self.held.down().is_empty()
    }

    /// Forgets the keys that are down, whose releases may go elsewhere.
    pub fn let_go(&mut self) {
        self.held.forget();
        self.lone_modifier = None;
    }

    /// `is_bound` chooses among a key's names, such as `num4` and `4`, or `ч` and `x`.
    pub fn read(
        &mut self,
        report: Report,
        now: Uptime,
        is_bound: impl Fn(Key) -> bool,
    ) -> Vec<InputEvent> {
        let mut events = Vec::new();
        match report {
            Report::Key(key) => {
                let released = key.unshifted().and_then(|code| self.held.before_event_of(code));
                events.extend(released.map(release_event));
                events.extend(self.read_key(&key, now, is_bound));
            }
            Report::Mouse(mouse) => events.push(InputEvent::Mouse(mouse)),
            Report::FocusLost => {
                self.let_go();
                events.push(InputEvent::FocusLost);
            }
            Report::PasteStart => self.paste = Some(Paste::new(now)),
            Report::PasteEnd => events.extend(self.paste.take().map(Paste::finish)),
            Report::KittyFlags(flags) => {
                if flags & EVENT_TYPES_AND_ALL_KEYS == EVENT_TYPES_AND_ALL_KEYS {
                    self.held.expect_releases();
                }
            }
            Report::Reply => {}
        }
        events
    }

    /// When [`Self::advance`] next has something to say.
    pub fn next_due(&self) -> Option<Uptime> {
        let paste_ends = self.paste.as_ref().map(|paste| paste.deadline);
        [self.held.next_due(), paste_ends].into_iter().flatten().min()
    }

    /// What follows from a silence. Reports that have come must be read first.
    pub fn advance(&mut self, now: Uptime) -> Vec<InputEvent> {
        let mut events = Vec::from_iter(self.held.advance(now).into_iter().map(release_event));
        let ended = self.paste.take_if(|paste| paste.deadline <= now);
        events.extend(ended.map(Paste::finish));
        events
    }

    fn read_key(
        &mut self,
        report: &KeyReport,
        now: Uptime,
        is_bound: impl Fn(Key) -> bool,
    ) -> Option<InputEvent> {
        if report.encoding == Encoding::Win32 {
            self.held.expect_releases();
        }
        if report.event.kind == KeyEventKind::Release {
            return self.release(report.unshifted()?, now);
        }
        // Nothing may swallow Ctrl-C: neither a paste, nor a Ctrl that is bound.
        if control_event(report) == Some(InputEvent::Interrupt) {
            self.paste = None;
            return Some(InputEvent::Interrupt);
        }
        if let Some(paste) = &mut self.paste {
            paste.push(report, now);
            return None;
        }
        self.press(report, now, is_bound)
    }

    fn release(&mut self, code: Code, now: Uptime) -> Option<InputEvent> {
        let released = self.held.release(code, now);
        if self.lone_modifier == Some(code) {
            self.lone_modifier = None;
            return Some(InputEvent::key(Key::plain(code), Stroke::Tap));
        }
        released.map(release_event)
    }

    fn press(
        &mut self,
        report: &KeyReport,
        now: Uptime,
        is_bound: impl Fn(Key) -> bool,
    ) -> Option<InputEvent> {
        let Some(unshifted) = report.unshifted() else {
            return report.text.map(InputEvent::Text);
        };
        let modifiers = report.event.modifiers - self.bound_modifiers();
        let key = report.key(modifiers.contains(KeyModifiers::SHIFT), &is_bound)?;
        if unshifted.is_modifier() && !is_bound(key) {
            self.held.expect_no_repeats();
            self.lone_modifier = Some(unshifted);
            return None;
        }
        self.lone_modifier = None;
        let held = HeldKey { unshifted, key };
        let stroke = match report.event.kind {
            KeyEventKind::Repeat => self.held.repeat(held, now),
            _ => self.held.press(held, report.encoding, now),
        };
        if unshifted.is_modifier() || (modifiers - KeyModifiers::SHIFT).is_empty() {
            let key = self.held.pressed_as(unshifted).unwrap_or(key);
            Some(InputEvent::Key { key, stroke, text: report.text() })
        } else {
            control_event(report)
        }
    }

    /// The modifiers that are down as bound keys, and so change no other key.
    fn bound_modifiers(&self) -> KeyModifiers {
        let flag = |held: &HeldKey| match held.unshifted {
            Code::Shift(_) => KeyModifiers::SHIFT,
            Code::Ctrl(_) => KeyModifiers::CONTROL,
            Code::Alt(_) => KeyModifiers::ALT,
            _ => KeyModifiers::NONE,
        };
        self.held.down().iter().map(flag).collect()
    }
}

fn release_event(key: Key) -> InputEvent {
    InputEvent::key(key, Stroke::Release)
}

/// What a letter means with Ctrl.
fn control_event(report: &KeyReport) -> Option<InputEvent> {
    let tap = |code| Some(InputEvent::key(Key::plain(code), Stroke::Tap));
    match report.control_letter()? {
        // The second of each pair is that key in Cyrillic, for terminals that give no base key.
        'c' | 'с' => Some(InputEvent::Interrupt),
        'z' | 'я' => Some(InputEvent::Suspend),
        'l' | 'д' => Some(InputEvent::Repaint),
        'j' => tap(Code::Enter),
        'h' => tap(Code::Backspace),
        'a' => tap(Code::Home),
        'e' => tap(Code::End),
        'u' => Some(InputEvent::Shortcut(Shortcut::DeleteToStart)),
        'w' => Some(InputEvent::Shortcut(Shortcut::DeleteWord)),
        'y' => Some(InputEvent::Shortcut(Shortcut::Accept)),
        'n' => Some(InputEvent::Shortcut(Shortcut::Decline)),
        _ => None,
    }
}
