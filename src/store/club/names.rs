//! Which names a guest may have, and which could pass for one another.

use thiserror::Error;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::skeleton;

use crate::notation::{is_a_name, quoted};

/// A name that will not do, where another would.
#[derive(Debug, Error)]
pub enum BadName {
    #[error("a name has 1 to 20 letters and digits, with spaces and - _ . ' if you like")]
    NotPlain,
    /// A room numbers players of one name, as in "Ann 2".
    #[error("a name cannot end in a space and a number")]
    Numbered,
    #[error("that name is kept for the bots")]
    Bot,
    #[error(
        "the name {} is taken; if it is yours, run add-key from the computer that has it",
        quoted(.0)
    )]
    Taken(String),
}

/// How a name looks, by Unicode's table of confusable characters. A letter may pass for another in
/// only one of its cases, so the name is taken as typed, in capitals and in small letters.
pub struct Likeness([String; 3]);

impl Likeness {
    pub fn of(name: &str) -> Self {
        let letters: String = name.nfkc().filter(|&c| is_a_letter(c)).collect();
        let look = |text: &str| String::from_iter(skeleton(text)).to_lowercase();
        let as_typed = look(&look(&letters));
        Self([as_typed, look(&letters.to_uppercase()), look(&letters.to_lowercase())])
    }

    pub fn is_shared_by(&self, name: &str) -> bool {
        self.0.iter().zip(Self::of(name).0).any(|(one, other)| *one == other)
    }
}

/// Two names are one if they differ only in case, punctuation or letters that look alike.
pub fn is_same_name(one: &str, other: &str) -> bool {
    Likeness::of(one).is_shared_by(other)
}

/// The Hangul fillers count as letters in Unicode, but are blank.
fn is_a_letter(c: char) -> bool {
    c.is_alphanumeric() && !matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}')
}

/// The name as the club keeps it, if anyone may have it.
pub fn checked(name: &str) -> Result<String, BadName> {
    let is_plain = |c| is_a_letter(c) || is_combining_mark(c) || " -_.'".contains(c);
    if !(is_a_name(name) && name.chars().all(is_plain) && name.chars().any(is_a_letter)) {
        Err(BadName::NotPlain)
    } else if name.rsplit_once(' ').is_some_and(|(_, end)| end.parse::<u64>().is_ok()) {
        Err(BadName::Numbered)
    } else if is_same_name(name, "bot") {
        Err(BadName::Bot)
    } else {
        Ok(name.nfc().collect())
    }
}
