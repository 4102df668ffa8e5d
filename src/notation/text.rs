//! Words and numbers as people type them, and their text made safe to show.

use unicode_normalization::UnicodeNormalization;

/// Words are the same in any case, and with `_` for `-`.
pub fn word(text: &str) -> String {
    text.trim().to_lowercase().replace(['_', ' '], "-")
}

pub const MILLION: u64 = 1_000_000;

/// Says so if a number's comma could mark either thousands or a fraction, as in `1,000`.
pub fn ambiguity(text: &str) -> Option<String> {
    let (whole, rest) = text.trim().split_once(',')?;
    let is_a_group = rest.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let leads = !whole.starts_with('0') && matches!(whole.parse(), Ok(1..=999_u16));
    (leads && is_a_group).then(|| {
        format!(
            "{} is ambiguous, as its comma could mark thousands or a fraction; \
             write {whole}{rest:.20} or {whole}.{rest:.20}",
            quoted(text)
        )
    })
}

/// Reads `1.5` or `1,5`, in millionths.
pub fn decimal(text: &str) -> Option<u64> {
    let text = text.trim();
    let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, ""));
    let digits = || whole.bytes().chain(part.bytes());
    if ambiguity(text).is_some()
        || digits().next().is_none()
        || !digits().all(|digit| digit.is_ascii_digit())
    {
        return None;
    }
    let millionths: u64 = format!("{whole}{part:0<6.6}").parse().ok()?;
    // A number too small to keep must not turn into zero.
    (millionths > 0 || digits().all(|digit| digit == b'0')).then_some(millionths)
}

pub fn show_decimal(millionths: u64) -> String {
    let text = format!("{}.{:06}", millionths / MILLION, millionths % MILLION);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Text from a file, made safe to show: it cannot move the cursor or give the terminal orders.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_printable(c) { c } else { '?' }).collect()
}

pub fn is_printable(c: char) -> bool {
    !c.is_control() && !reorders_text(c)
}

/// The same, with any run of spaces and line breaks as one space.
pub fn one_line(text: &str) -> String {
    printable(&text.split_whitespace().collect::<Vec<_>>().join(" "))
}

fn reorders_text(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether the text will do as the name of a player or a room. An accent counts as part of its
/// letter, however it is encoded.
pub fn is_a_name(text: &str) -> bool {
    let is_tidy = text == text.trim() && text == printable(text);
    is_tidy && text.nfc().count() <= 20 && textwrap::core::display_width(text) > 0
}

/// Enough of a wrong value to recognise it.
pub fn quoted(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("\"{start}{}\"", if start.len() < text.len() { "..." } else { "" })
}

/// `; did you mean width?`, if one of the names is close.
pub fn suggestion<'n>(typed: &str, names: impl Iterator<Item = &'n str>) -> String {
    let typed: String = typed.chars().take(40).collect();
    let scored = names.map(|name| (strsim::jaro_winkler(&typed, name), name));
    let nearest =
        scored.filter(|&(likeness, _)| likeness > 0.75).max_by(|(a, _), (b, _)| a.total_cmp(b));
    nearest.map(|(_, name)| format!("; did you mean {name}?")).unwrap_or_default()
}

/// This is FNV-1a, since the hashers of the standard library may change between releases.
pub fn lasting_hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_accent_does_not_count_towards_the_length_of_a_name() {
        for letter in ["é", "e\u{301}"] {
            assert!(is_a_name(&letter.repeat(20)) && !is_a_name(&letter.repeat(21)));
        }
    }
}
