//! Inputs as text, one to a line: `200 +left`.

use std::fmt;

use crate::arena::{Logged, MAX_TIME};
use crate::board::{Facing, Spin};
use crate::game::{Action, Imported, Input, Ticks};
use crate::settings::Command;

pub const NOT_AN_INPUT: &str = "an input is a tick and an action, such as 200 +left";
const GARBAGE: &str = "garbage=";
/// What happened in an imported game starts with this.
const IMPORTED: char = '@';
const NOT_IMPORTED: &str =
    "after @ comes key=ACTION, at=X,Y,FACING, hold, hole=X, lock, lock=mini or lock=spin";

/// An action's name, with `+` before it for a press or `-` for a release, or what the match did.
pub fn read_input(word: &str) -> Result<Input, String> {
    if let Some(imported) = word.strip_prefix(IMPORTED) {
        return read_imported(imported).map(Input::Imported).ok_or_else(|| NOT_IMPORTED.into());
    }
    if let Some(rows) = word.strip_prefix(GARBAGE) {
        let rows = rows.parse().ok().filter(|rows| (1..=1000).contains(rows));
        return rows.map(Input::Garbage).ok_or_else(|| "garbage is from 1 to 1000 rows".into());
    }
    match (word, word.split_at_checked(1)) {
        ("win", _) => Ok(Input::Win),
        ("forfeit", _) => Ok(Input::Forfeit),
        ("time-up", _) => Ok(Input::TimeUp),
        (_, Some(("+", name))) => read_action(name).map(Input::Press),
        (_, Some(("-", name))) => read_action(name).map(Input::Release),
        _ => read_action(word).map(Input::Tap),
    }
}

fn read_imported(word: &str) -> Option<Imported> {
    Some(match word.split_once('=').unwrap_or((word, "")) {
        ("key", name) => Imported::Key(read_action(name).ok()?),
        ("at", place) => {
            let numbers = place.split(',').map(|part| part.parse::<u8>().ok());
            let numbers: Option<Vec<u8>> = numbers.collect();
            let [x, y, facing] = numbers?[..] else { return None };
            Imported::Move { facing: *Facing::ALL.get(usize::from(facing))?, x, y }
        }
        ("hold", "") => Imported::Hold,
        ("hole", column) => Imported::Hole(column.parse().ok()?),
        ("lock", "") => Imported::Lock(None),
        ("lock", "mini") => Imported::Lock(Some(Spin::Mini)),
        ("lock", "spin") => Imported::Lock(Some(Spin::Full)),
        _ => return None,
    })
}

fn write_imported(out: &mut fmt::Formatter, imported: Imported) -> fmt::Result {
    write!(out, "{IMPORTED}")?;
    match imported {
        Imported::Key(action) => write!(out, "key={}", Command::Play(action).name()),
        Imported::Move { facing, x, y } => write!(out, "at={x},{y},{}", facing.index()),
        Imported::Hold => out.write_str("hold"),
        Imported::Hole(column) => write!(out, "hole={column}"),
        Imported::Lock(None) => out.write_str("lock"),
        Imported::Lock(Some(Spin::Mini)) => out.write_str("lock=mini"),
        Imported::Lock(Some(Spin::Full)) => out.write_str("lock=spin"),
    }
}

fn read_action(name: &str) -> Result<Action, String> {
    let actions = || Command::all().filter(|command| matches!(command, Command::Play(_)));
    match actions().find(|command| command.name().eq_ignore_ascii_case(name)) {
        Some(Command::Play(action)) => Ok(action),
        _ => {
            let names: Vec<_> = actions().map(Command::name).collect();
            Err(format!("\"{name:.40}\" is not an action; use {}", names.join(", ")))
        }
    }
}

pub struct InputWord(pub Input);

impl fmt::Display for InputWord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Input::Tap(action) => out.write_str(Command::Play(action).name()),
            Input::Press(action) => write!(out, "+{}", Command::Play(action).name()),
            Input::Release(action) => write!(out, "-{}", Command::Play(action).name()),
            Input::Imported(imported) => write_imported(out, imported),
            Input::Garbage(rows) => write!(out, "{GARBAGE}{rows}"),
            Input::Win => out.write_str("win"),
            Input::Forfeit => out.write_str("forfeit"),
            Input::TimeUp => out.write_str("time-up"),
        }
    }
}

pub fn read_tick(text: &str) -> Result<Ticks, String> {
    let ticks = text.parse().ok().map(Ticks).filter(|&ticks| ticks <= MAX_TIME);
    ticks.ok_or_else(|| {
        format!("\"{text:.40}\" is not a tick from 0 to {} (the limit is 100 hours)", MAX_TIME.0)
    })
}

/// Reads the tick and the word of an input that follows one at `earliest`.
pub fn read_logged(tick: &str, word: &str, earliest: Ticks) -> Result<Logged, String> {
    let at = read_tick(tick)?;
    if at < earliest {
        return Err(format!(
            "tick {} comes after tick {}; inputs go in order of time",
            at.0, earliest.0
        ));
    }
    Ok(Logged { at, input: read_input(word)? })
}
