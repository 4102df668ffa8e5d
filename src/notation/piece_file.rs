//! Piece sets as TOML: the players' files, the built-in sets, and the copy inside a replay.

use std::fmt::Write;

use anyhow::{Result, ensure};
use toml_edit::Value;

use super::{Fields, Source, ambiguity, color, decimal, lasting_hash, quoted, show_decimal};
use crate::board::{Color, Definition, Outline, PieceSet};

const BUILT_IN: [(&str, &str); 2] = [
    ("tromino", include_str!("pieces/tromino.toml")),
    ("pentomino", include_str!("pieces/pentomino.toml")),
];

/// A million, in millionths.
const MAX_WEIGHT: u64 = 1_000_000_000_000;

pub fn built_in(name: &str) -> Option<PieceSet> {
    if name.eq_ignore_ascii_case("tetromino") {
        return Some(PieceSet::tetrominoes());
    }
    let (name, text) = BUILT_IN.into_iter().find(|(known, _)| name.eq_ignore_ascii_case(known))?;
    read(name, text).ok()
}

/// A built-in set's name, or a short one that differs for sets that play differently.
pub fn title(set: &PieceSet) -> String {
    if set.is_tetrominoes() && !set.has_weights() {
        return "tetromino".into();
    }
    let print = fingerprint(set);
    let is_same = |name: &&str| built_in(name).is_some_and(|known| fingerprint(&known) == print);
    BUILT_IN.map(|(name, _)| name).into_iter().find(is_same).map_or(print, String::from)
}

/// The fingerprint leaves colours out, since they change no rule.
fn fingerprint(set: &PieceSet) -> String {
    let facts = set
        .definitions()
        .iter()
        .map(|piece| format!("{}{:?}", piece.outline.picture(), piece.weight));
    format!("pieces {:.8} {:08x}", set.names(), lasting_hash(&facts.collect::<String>()))
}

pub fn read(name: &str, text: &str) -> Result<PieceSet> {
    let source = Source::parse(name, text)?;
    let top = Fields::of(&source);
    if let Some(stray) = top.entries.iter().find(|entry| entry.key != "piece") {
        let problem =
            format!("{} is out of place; start each piece with [[piece]]", quoted(&stray.key));
        return Err(top.error(&stray.key, problem));
    }
    ensure!(top.get("piece").is_some(), "{name}: there are no pieces; start each with [[piece]]");
    read_tables(&top)
}

/// Reads the `[[piece]]` tables of a file.
pub fn read_tables(top: &Fields) -> Result<PieceSet> {
    let mut pieces: Vec<Definition> = Vec::new();
    for (index, mut table) in top.tables("piece")?.into_iter().enumerate() {
        let called = table.parsed("name").ok().flatten().unwrap_or(format!("number {}", index + 1));
        table.prefix = format!("piece {called:.20}: ");
        let piece = read_piece(&table, Color::STANDARD[index % Color::STANDARD.len()])?;
        if pieces.iter().any(|earlier| earlier.name == piece.name) {
            return Err(table.error("name", "this name is repeated; each piece needs its own"));
        }
        if index == PieceSet::MAX_PIECES {
            return Err(table.error("name", format!("too many pieces; a set has at most {index}")));
        }
        pieces.push(piece);
    }
    if pieces.iter().all(|piece| piece.weight == Some(0)) {
        let names = PieceSet::new(pieces).names();
        return Err(
            top.error("piece", format!("all weights are zero, so none of {names} can be dealt"))
        );
    }
    Ok(PieceSet::new(pieces))
}

fn read_piece(table: &Fields, default_color: Color) -> Result<Definition> {
    let color = if table.get("colour").is_some() { "colour" } else { "color" };
    table.allow("a piece", &["name", "shape", color, "weight"])?;
    let missing = |key| table.error(key, format!("it has no {key}"));
    Ok(Definition {
        name: table.read("name", read_name)?.ok_or_else(|| missing("name"))?,
        color: table.read(color, read_color)?.unwrap_or(default_color),
        weight: table.read("weight", read_weight)?,
        outline: table.read("shape", read_shape)?.ok_or_else(|| missing("shape"))?,
    })
}

fn read_name(text: &str) -> Result<char, String> {
    let name =
        text.trim().parse().ok().filter(|&name: &char| !name.is_control() && !".#".contains(name));
    name.ok_or_else(|| "a name is one character, other than '.' and '#'".into())
}

fn read_color(text: &str) -> Result<Color, String> {
    color::read(text)
        .ok_or_else(|| format!("unknown colour {}; use {}", quoted(text), color::ALLOWED))
}

fn read_weight(text: &str) -> Result<u64, String> {
    let cause = if text.trim().starts_with('-') { "negative" } else { "not allowed" };
    let weight = decimal(text).filter(|&weight| weight <= MAX_WEIGHT);
    weight.ok_or_else(|| {
        ambiguity(text).unwrap_or_else(|| {
            format!("the weight {} is {cause}; use 0, or 0.000001 to 1000000", quoted(text))
        })
    })
}

fn read_shape(text: &str) -> Result<Outline, String> {
    let cell = |letter| match letter {
        'x' | 'X' | '#' | '1' => Ok(true),
        '.' | 'o' | 'O' | '0' => Ok(false),
        _ => Err(format!(
            "{letter:?} in the shape is neither a block (x, # or 1) nor a gap (., o or 0)"
        )),
    };
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let rows: Vec<Vec<bool>> =
        lines.map(|line| line.chars().map(cell).collect()).collect::<Result<_, _>>()?;
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let most = Outline::MAX_SIZE;
    if width.max(rows.len()) > most {
        return Err(format!(
            "the shape is {width} by {}, too big; the most is {most} by {most}",
            rows.len()
        ));
    }
    Outline::new(&rows).ok_or_else(|| "the shape is empty; mark its blocks with x".into())
}

pub fn write(set: &PieceSet) -> String {
    let mut text = String::new();
    for Definition { name, color, weight, outline } in set.definitions() {
        let weight = weight.map(|weight| format!("weight = {}\n", show_decimal(weight)));
        let _ = write!(
            text,
            "\n[[piece]]\nname = {}\ncolor = \"{}\"\n{}shape = \"\"\"\n{}\"\"\"\n",
            Value::from(name.to_string()),
            color::write(*color),
            weight.unwrap_or_default(),
            outline.picture(),
        );
    }
    text
}
