//! Writing the replay file: a header, and then parts. A save grows by adding parts to its end.

use std::fmt::{self, Write};

use super::header::Header;
use super::inputs::InputWord;
use super::record::{Replay, Rewind, Track, VERSION};
use super::totals::Totals;
use crate::arena::Logged;
use crate::notation::toml_value;
use crate::settings::{Setting, Setup, Value};

/// The tables that say what is played, and by whom.
impl fmt::Display for Header {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let common = self.setup();
        writeln!(out, "\n[settings]")?;
        write_values(out, values_of(common))?;
        out.write_str(&common.piece_file().unwrap_or_default())?;
        for (index, seat) in self.seats.iter().enumerate() {
            writeln!(out, "\n[[seat]]\nname = {}", toml_edit::Value::from(&seat.name))?;
            if index == self.own.0 {
                writeln!(out, "own = true")?;
            }
            if let Some(team) = seat.team {
                writeln!(out, "team = {}", team.number())?;
            }
            let differs = |value: &Value| common.value(value.setting()).as_ref() != Some(value);
            write_values(out, values_of(&seat.setup).filter(differs))?;
        }
        Ok(())
    }
}

/// The values that are written as keys. A set of pieces other than the default follows as tables.
fn values_of(setup: &Setup) -> impl Iterator<Item = Value> {
    let has_tables = setup.piece_file().is_some();
    setup.recorded_values().filter(move |value| !(has_tables && value.setting() == Setting::Pieces))
}

fn write_values(out: &mut impl Write, values: impl Iterator<Item = Value>) -> fmt::Result {
    for value in values {
        writeln!(out, "{} = {}", value.setting().key(), toml_value(&value.to_string()))?;
    }
    Ok(())
}

impl fmt::Display for Replay {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "version = {VERSION}")?;
        if let Some(id) = &self.label.id {
            writeln!(out, "id = {}", toml_edit::Value::from(id))?;
        }
        write!(out, "{}", self.header)?;
        self.write_part(out, None)
    }
}

impl Replay {
    /// The text that turns a file of `earlier`, which is the same match, into one of this replay.
    pub fn since(&self, earlier: &Self) -> String {
        fmt::from_fn(|out| self.write_part(out, Some(earlier))).to_string()
    }

    fn write_part(&self, out: &mut impl Write, earlier: Option<&Self>) -> fmt::Result {
        writeln!(out, "\n[[part]]")?;
        if let Some(date) = self.label.date {
            writeln!(out, "date = \"{date}\"")?;
        }
        if self.assisted {
            writeln!(out, "assisted = true")?;
        }
        let rewinds = &self.rewinds[earlier.map_or(0, |earlier| earlier.rewinds.len())..];
        if !rewinds.is_empty() {
            writeln!(out, "rewinds = \"\"\"")?;
            for &Rewind { from, to, cause } in rewinds {
                writeln!(out, "{} {} {}", from.0, to.0, <&str>::from(cause))?;
            }
            writeln!(out, "\"\"\"")?;
        }
        writeln!(out, "generation = {}", self.label.generation)?;
        for (index, track) in self.tracks.iter().enumerate() {
            write_track(out, track, earlier.map(|earlier| &earlier.tracks[index]))?;
        }
        Ok(())
    }
}

/// The result comes last, so a track that was cut short has none.
fn write_track(out: &mut impl Write, track: &Track, earlier: Option<&Track>) -> fmt::Result {
    writeln!(out, "[[part.seat]]\nend = {}", track.end.0)?;
    let kept = earlier.map_or(0, |earlier| track.log.common_start(&earlier.log));
    if earlier.is_some_and(|earlier| kept < earlier.log.len()) {
        writeln!(out, "keep = {kept}")?;
    }
    writeln!(out, "inputs = \"\"\"")?;
    for Logged { at, input } in track.log.iter_from(kept) {
        writeln!(out, "{} {}", at.0, InputWord(input))?;
    }
    writeln!(out, "\"\"\"")?;
    let Some(Totals { score, lines, pieces, outcome }) = track.claimed else { return Ok(()) };
    let outcome = outcome.name();
    writeln!(
        out,
        "result = {{ score = {score}, lines = {lines}, pieces = {pieces}, outcome = \"{outcome}\" }}"
    )
}
