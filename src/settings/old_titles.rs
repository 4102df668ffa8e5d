//! The migration of scores of the first format, which were filed under nothing but a title.

use super::{Layer, Origin, Preset, Setting, resolve};
use crate::notation::piece_file;

/// The key of the table that such a score belongs in. A title that makes no sense is its own key.
pub fn key_of_old_title(title: &str) -> String {
    read_key(title).unwrap_or_else(|| title.into())
}

fn read_key(title: &str) -> Option<String> {
    let mut parts = title.split(", ");
    let mut layer = Layer::of([Setting::Mode.read(parts.next()?)?]);
    let mut custom_pieces = None;
    for part in parts {
        let (key, text) = match part.split_once(' ') {
            Some(("no", key)) => (key, "false"),
            Some(("pieces", _)) => {
                custom_pieces = Some(format!("pieces={part}"));
                continue;
            }
            Some(key_and_text) => key_and_text,
            None if part.parse::<Preset>().is_ok() => ("rules", part),
            None if piece_file::built_in(part).is_some() => ("pieces", part),
            None => (part, "true"),
        };
        layer.set(Setting::named(key)?.read(text)?, Origin::Flag);
    }
    // Those games are older than NES handling.
    let setup = resolve(&[&layer]).ok()?.setup.for_keyboard(false);
    let mut facts = setup.facts();
    facts.extend(custom_pieces);
    facts.sort();
    Some(facts.join(" "))
}
