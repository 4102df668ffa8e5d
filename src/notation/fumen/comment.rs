//! A page's comment, and the quiz that it may hold.

use std::fmt;

use super::{BASE, Reader, digits_of};

/// Comments are written in the printable ASCII characters, four to a number.
const CHARACTERS: usize = 96;

pub(super) fn read(reader: &mut Reader) -> Result<String, &'static str> {
    let length = reader.number(2)?;
    let mut escaped = String::new();
    while escaped.len() < length {
        let number = reader.number(5)?;
        let character =
            |place| char::from(b' ' + (number / CHARACTERS.pow(place) % CHARACTERS) as u8);
        escaped.extend((0..4).map(character));
    }
    Ok(unescape(&escaped[..length]))
}

/// The digits of a comment, unless it is too long for a fumen.
pub(super) fn write(comment: &str) -> Option<Vec<usize>> {
    let escaped = escape(comment);
    if escaped.len() >= BASE * BASE {
        return None;
    }
    let mut digits = Vec::from_iter(digits_of(escaped.len(), 2));
    for four in escaped.as_bytes().chunks(4) {
        let add = |number, &byte: &u8| number * CHARACTERS + usize::from(byte - b' ');
        digits.extend(digits_of(four.iter().rfold(0, add), 5));
    }
    Some(digits)
}

fn escape(text: &str) -> String {
    let escaped = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).to_string()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(escaped).collect()
}

/// Undoes JavaScript's `escape`, which writes UTF-16 as `%20` and `%u3042`.
fn unescape(mut text: &str) -> String {
    let mut units = Vec::new();
    while let Some(first) = text.bytes().next() {
        let code = |mark: &str, digits| {
            let hex = text.strip_prefix(mark)?.get(..digits).filter(|hex| !hex.starts_with('+'))?;
            Some((u16::from_str_radix(hex, 16).ok()?, mark.len() + digits))
        };
        let (unit, length) = code("%u", 4).or_else(|| code("%", 2)).unwrap_or((first.into(), 1));
        units.push(unit);
        text = &text[length..];
    }
    String::from_utf16_lossy(&units)
}

/// A comment such as `#Q=[O](T)IS`: O is held, T falls, and I and S come next.
#[derive(Debug, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<char>,
    /// The falling piece first.
    pub queue: String,
    /// What follows a `;`. It becomes the comment once the pieces are used up.
    pub remark: String,
}

impl Quiz {
    pub fn read(comment: &str) -> Option<Self> {
        let quiz = comment.strip_prefix("#Q=")?;
        let (pieces, remark) = quiz.split_once(';').unwrap_or((quiz, ""));
        let pieces = pieces.split_whitespace().collect::<String>().to_uppercase();
        let (hold, rest) = pieces.strip_prefix('[')?.split_once("](")?;
        let (falling, next) = rest.split_once(')')?;
        let are_pieces =
            [hold, falling, next].concat().chars().all(|name| "IOTSZJL".contains(name));
        if !are_pieces || hold.len() > 1 || falling.len() > 1 {
            return None;
        }
        let queue = [falling, next].concat();
        Some(Self { hold: hold.chars().next(), queue, remark: remark.into() })
    }

    /// The comment of the next page, once this piece has been played.
    pub(super) fn after(self, played: Option<char>) -> String {
        let Self { mut hold, mut queue, remark } = self;
        let falling = queue.chars().next();
        let next = queue.chars().nth(1);
        let used = if played.is_none() {
            0
        } else if played == falling || played == hold {
            1
        } else if played == next && hold.is_none() {
            2
        } else {
            0
        };
        if used > 0 && played != falling {
            hold = falling;
        }
        queue.drain(..used.min(queue.len()));
        if queue.is_empty() {
            queue.extend(hold.take());
        }
        Self { hold, queue, remark }.to_string()
    }
}

/// With no pieces, only the remark is left.
impl fmt::Display for Quiz {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { hold, queue, remark } = self;
        if hold.is_none() && queue.is_empty() {
            return out.write_str(remark);
        }
        let hold = String::from_iter(hold);
        let (falling, next) = queue.split_at_checked(1).unwrap_or_default();
        let mark = if remark.is_empty() { "" } else { ";" };
        write!(out, "#Q=[{hold}]({falling}){next}{mark}{remark}")
    }
}
