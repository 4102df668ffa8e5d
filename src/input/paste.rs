//! Gathers what comes between a paste's marks, so that none of it is taken for keys.

use crossterm::event::KeyCode;

use super::{InputEvent, KeyReport};
use crate::game::{Ticks, Uptime};

pub const MAX_PASTE_KIB: usize = 32;
/// A paste whose end mark was lost ends after a silence this long.
const END_WAIT: Ticks = Ticks::seconds(1);

pub struct Paste {
    text: String,
    /// When the paste ends if nothing more comes.
    pub deadline: Uptime,
}

impl Paste {
    pub fn new(now: Uptime) -> Self {
        Self { text: String::new(), deadline: now + END_WAIT }
    }

    pub fn push(&mut self, report: &KeyReport, now: Uptime) {
        self.deadline = now + END_WAIT;
        if !self.is_too_long() {
            self.text.extend(pasted_character(report));
        }
    }

    pub fn finish(self) -> InputEvent {
        if self.is_too_long() {
            return InputEvent::PasteTooLong;
        }
        InputEvent::Paste(self.text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    fn is_too_long(&self) -> bool {
        self.text.len() > MAX_PASTE_KIB << 10
    }
}

fn pasted_character(report: &KeyReport) -> Option<char> {
    match (report.event.code, report.control_letter()) {
        (KeyCode::Enter, _) => Some('\r'),
        (KeyCode::Tab, _) => Some(' '),
        (_, Some('j')) => Some('\n'),
        (_, Some(_)) => None,
        (_, None) => report.text(),
    }
}
