//! The one field for every line that a player types. Its keys are those of a shell.

use textwrap::core::display_width;

use super::Keystroke;
use crate::input::{Shortcut, Stroke};
use crate::settings::Code;

pub struct TextField {
    /// The text on each side of the cursor.
    before: String,
    after: String,
    max_chars: usize,
}

/// How the typing of a line has ended.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// The line, without the spaces at its ends.
    Entered(String),
    Cancelled,
}

impl TextField {
    /// The cursor starts at the end of the text.
    pub(super) fn new(text: &str, max_chars: usize) -> Self {
        Self { before: text.into(), after: String::new(), max_chars }
    }

    /// The text before the cursor, the letter that it is on, and the rest.
    pub fn parts(&self) -> [&str; 3] {
        let (letter, rest) = self.after.split_at(first_letter_length(&self.after));
        [&self.before, letter, rest]
    }

    fn text(&self) -> String {
        self.before.clone() + &self.after
    }

    pub(super) fn insert(&mut self, typed: char) {
        if self.text().chars().count() < self.max_chars {
            self.before.push(typed);
        }
    }

    /// A field takes every key, so that none reaches a game or a menu beneath it.
    pub(super) fn key(&mut self, typed: Keystroke) -> Option<Entry> {
        if typed.stroke == Stroke::Release {
            return None;
        }
        match typed.key.code {
            Code::Enter if typed.stroke.is_fresh() => {
                return Some(Entry::Entered(self.text().trim().into()));
            }
            Code::Esc => return Some(Entry::Cancelled),
            Code::Backspace => _ = self.cut_before(),
            Code::Delete => _ = self.cut_after(),
            Code::Left => self.after = self.cut_before() + &self.after,
            Code::Right => {
                let letter = self.cut_after();
                self.before.push_str(&letter);
            }
            Code::Home => self.after = std::mem::take(&mut self.before) + &self.after,
            Code::End => self.before.push_str(&std::mem::take(&mut self.after)),
            _ => {}
        }
        None
    }

    pub(super) fn shortcut(&mut self, shortcut: Shortcut) {
        match shortcut {
            Shortcut::DeleteToStart => self.before.clear(),
            Shortcut::DeleteWord => {
                let kept = self.before.trim_end().trim_end_matches(|c: char| !c.is_whitespace());
                self.before.truncate(kept.len());
            }
            Shortcut::Accept | Shortcut::Decline => {}
        }
    }

    /// Takes out the letter before the cursor, with its accents.
    fn cut_before(&mut self) -> String {
        let start = letter_starts(&self.before).next_back().unwrap_or(0);
        self.before.split_off(start)
    }

    fn cut_after(&mut self) -> String {
        self.after.drain(..first_letter_length(&self.after)).collect()
    }
}

/// An accent has no width, and belongs to the letter before it.
fn letter_starts(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let has_width = |&(_, c): &(usize, char)| display_width(&c.to_string()) > 0;
    text.char_indices().filter(has_width).map(|(start, _)| start)
}

fn first_letter_length(text: &str) -> usize {
    letter_starts(text).find(|&start| start > 0).unwrap_or(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Key;

    /// Types the text, presses the keys, and shows the line with `|` for the cursor.
    fn edited(text: &str, keys: &str) -> String {
        let mut field = TextField::new("", 12);
        text.chars().for_each(|typed| field.insert(typed));
        for name in keys.split_whitespace() {
            match name {
                "ctrl+u" => field.shortcut(Shortcut::DeleteToStart),
                "ctrl+w" => field.shortcut(Shortcut::DeleteWord),
                "x" => field.insert('x'),
                _ => {
                    let key = Key::named(name).unwrap();
                    field.key(Keystroke { key, stroke: Stroke::Tap, command: None, nav: None });
                }
            }
        }
        format!("{}|{}", field.before, field.after)
    }

    #[test]
    fn a_line_is_edited_as_in_a_shell() {
        for (text, keys, line) in [
            ("good luck", "left left x", "good lux|ck"),
            ("good luck", "home delete right", "o|od luck"),
            ("good luck", "home left backspace end right delete", "good luck|"),
            ("good luck  ", "ctrl+w", "good |"),
            ("good luck", "left ctrl+w ctrl+w ctrl+w", "|k"),
            ("good luck", "left left ctrl+u", "|ck"),
            ("cafe\u{301}日", "left backspace", "caf|日"),
            ("twelve chars and more", "home x", "|twelve chars"),
        ] {
            assert_eq!(edited(text, keys), line, "{keys}");
        }
    }
}
