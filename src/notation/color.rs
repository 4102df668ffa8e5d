//! Colours, by name or as `#rrggbb`.

use super::word;
use crate::board::Color;

pub const ALLOWED: &str =
    "cyan, yellow, purple, green, red, blue, orange, pink, gray, white, brown, #rrggbb";

/// Of two names for one colour, the first is written.
const NAMES: [(&str, Color); 13] = [
    ("cyan", Color::Cyan),
    ("yellow", Color::Yellow),
    ("purple", Color::Purple),
    ("green", Color::Green),
    ("red", Color::Red),
    ("blue", Color::Blue),
    ("orange", Color::Orange),
    ("pink", Color::Pink),
    ("gray", Color::Gray),
    ("grey", Color::Gray),
    ("magenta", Color::Purple),
    ("white", Color::Rgb(0xd8, 0xd8, 0xd8)),
    ("brown", Color::Rgb(0xaf, 0x73, 0x3c)),
];

pub fn read(text: &str) -> Option<Color> {
    let Some(hex) = text.trim().strip_prefix('#') else {
        let text = word(text);
        return NAMES.into_iter().find_map(|(name, color)| (name == text).then_some(color));
    };
    if hex.len() != 6 || !hex.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
    Some(Color::Rgb(red, green, blue))
}

pub fn write(color: Color) -> String {
    match color {
        Color::Rgb(red, green, blue) => format!("#{red:02x}{green:02x}{blue:02x}"),
        _ => NAMES.iter().find(|(_, named)| *named == color).map_or("", |(name, _)| name).into(),
    }
}
