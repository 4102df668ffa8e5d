//! Reading the tables that every version of the replay file has: its header, its end and its result.

use anyhow::{Result, ensure};

use super::header::{Header, Player};
use super::inputs::read_tick;
use super::totals::Totals;
use crate::arena::{MAX_SEATS, SeatId};
use crate::game::Ticks;
use crate::notation::{Entry, Fields, piece_file};
use crate::settings::config::FileKey;
use crate::settings::{Group, Layer, Origin, PieceChoice, Settings, Value, config, resolve};

/// Reads the settings over those in `layer`, and the seats. No value is ever taken for a path.
pub fn read_header(top: &Fields, mut layer: Layer) -> Result<Header> {
    if let Some(settings) = top.table("settings")? {
        read_settings(&settings, &mut layer)?;
    }
    if let Some(item) = top.get("piece") {
        let pieces = PieceChoice::embedded(piece_file::read_tables(top)?);
        let origin = Origin::File { name: top.source.name.into(), line: top.source.line(item) };
        layer.set(Value::Pieces(pieces), origin);
    }
    let seats = top.tables("seat")?;
    if seats.is_empty() {
        let player = player_of(&layer)?;
        return Ok(Header::local(player.setup).called(&player.name));
    }
    ensure!(
        seats.len() <= MAX_SEATS,
        top.error("seat", format!("a replay has up to {MAX_SEATS} seats"))
    );
    let mut header = Header { seats: Vec::new(), own: SeatId::FIRST };
    for mut seat in seats {
        if seat.parsed("own")? == Some(true) {
            header.own = SeatId(header.seats.len());
        }
        let team = seat.read("team", |text| text.parse())?;
        seat.entries.retain(|entry| entry.key != "own" && entry.key != "team");
        let mut for_seat = layer.clone();
        read_settings(&seat, &mut for_seat)?;
        header.seats.push(Player { team, ..player_of(&for_seat)? });
    }
    Ok(header)
}

/// Of the preferences that a file may give, only the name is kept.
fn player_of(layer: &Layer) -> Result<Player> {
    let Settings { setup, preferences } = resolve(&[layer])?;
    Ok(Player::new(&preferences.name, setup))
}

fn read_settings(table: &Fields, layer: &mut Layer) -> Result<()> {
    for Entry { key, item } in &table.entries {
        // A header has no place for an engine, and whoever wrote one in should learn that.
        if FileKey::named(key).is_some_and(|key| key.setting.group() == Group::Engines) {
            return Err(table.error(key, format!("{key} is only for your own config")));
        }
        let assigned = config::assignment(table.source, key, item)?;
        layer.assign(assigned.ok_or_else(|| table.error(key, config::unknown(key)))?);
    }
    Ok(())
}

pub fn read_end(fields: &Fields) -> Result<Option<Ticks>> {
    fields.read("end", |text| read_tick(text).map_err(|problem| format!("end: {problem}")))
}

pub fn read_result(fields: &Fields) -> Result<Option<Totals>> {
    let Some(result) = fields.table("result")? else { return Ok(None) };
    let missing = |key| result.error(key, format!("the result needs its {key}"));
    let number = |key| result.parsed(key)?.ok_or_else(|| missing(key));
    Ok(Some(Totals {
        score: number("score")?,
        lines: number("lines")?,
        pieces: number("pieces")?,
        outcome: result.parsed("outcome")?.ok_or_else(|| missing("outcome"))?,
    }))
}
