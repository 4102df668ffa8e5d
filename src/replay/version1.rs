//! Replays of version 1. They have one log for both seats of a battle, with no garbage in it.

use anyhow::{Result, ensure};

use super::inputs::{NOT_AN_INPUT, read_logged};
use super::record::Replay;
use super::recording::{Recording, TOO_LONG};
use super::tables::{read_end, read_header, read_result};
use crate::arena::{Log, SeatId};
use crate::game::{Handling, Ticks};
use crate::notation::Fields;
use crate::settings::{Layer, Value};

/// The rules that came later, at the values which leave these games as they were.
const LATER_RULES: [Value; 5] = [
    Value::Handling(Handling::Modern),
    Value::GarbageDelay(Ticks::ZERO),
    Value::GarbageCap(1000),
    Value::SprintLevelsUp(true),
    Value::PiecesAsDrawn(true),
];

pub(super) fn read(top: &Fields) -> Result<Replay> {
    top.allow(
        "a replay",
        &["version", "end", "inputs", "assisted", "settings", "result", "piece"],
    )?;
    let mut recording = Recording::new(read_header(top, Layer::of(LATER_RULES))?);
    recording.assisted = top.parsed("assisted")?.unwrap_or(false);
    let is_battle = recording.games.seats().len() > 1;
    let end = read_end(top)?;
    let mut latest = Ticks::ZERO;
    let mut log = Log::default();
    top.lines("inputs", |words| {
        let (seat, logged) = match *words {
            [tick, word] => (SeatId::FIRST, read_logged(tick, word, latest)?),
            [tick, "bot", word] if is_battle => (SeatId(1), read_logged(tick, word, latest)?),
            _ => return Err(NOT_AN_INPUT.into()),
        };
        latest = logged.at;
        if end.is_some_and(|end| latest > end) {
            return Ok(());
        }
        if is_battle {
            // Playing the battle is the only way to learn when its garbage arrived.
            recording.games.advance(latest);
            recording.games.input(seat, logged.input);
            recording.take_events();
        } else {
            log.push(logged);
        }
        Ok(())
    })?;
    let end = end.unwrap_or(latest);
    if is_battle {
        recording.games.advance(end);
        let is_whole = recording.games.now() == end || !recording.games.is_full();
        ensure!(is_whole, "{}: {TOO_LONG}", top.source.name);
    }
    let mut replay = recording.replay();
    let own = &mut replay.tracks[0];
    if !is_battle {
        own.log = log;
        own.end = end;
    }
    own.claimed = read_result(top)?;
    Ok(replay)
}
