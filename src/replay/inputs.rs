//! Inputs as text, one to a line: `200 +left`.

use std::fmt;

use crate::arena::{Logged, MAX_TIME};
use crate::game::{Action, Input, Ticks};
use crate::settings::Command;

pub const NOT_AN_INPUT: &str = "an input is a tick and an action, such as 200 +left";
const GARBAGE: &str = "garbage=";

/// An action's name, with `+` before it for a press or `-` for a release, or what the match did.
pub fn read_input(word: &str) -> Result<Input, String> {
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
