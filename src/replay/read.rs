//! Reading the replay file, which a person may have written. It is checked whole before use.

use anyhow::{Error, Result, bail, ensure};

use super::inputs::{NOT_AN_INPUT, read_logged, read_tick};
use super::record::{Label, Replay, Rewind, Track, VERSION};
use super::tables::{read_end, read_header, read_result};
use super::version1;
use crate::game::Ticks;
use crate::notation::{Fields, Source};
use crate::settings::Layer;

/// Each part is parsed by itself, so that a long save takes little memory.
const PART: &str = "\n[[part]]";
/// A save of 100 hours has a part for every 5 seconds, and one for each pause.
const MAX_PARTS: usize = 100_000;
/// No file that the game can write has more, and each takes time to read.
const MAX_LINES: usize = 5_000_000;

/// The error for a file that is broken, and not just from a later release.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

fn damaged(error: Error) -> Error {
    Damaged(error.to_string()).into()
}

pub struct Save {
    pub replay: Replay,
    /// Whether more parts can be added to the text.
    pub can_grow: bool,
}

impl Replay {
    pub fn read(name: &str, text: &str) -> Result<Self> {
        let too_many = |what, limit| format!("{name}: too many {what}; the limit is {limit}");
        ensure!(text.lines().nth(MAX_LINES).is_none(), too_many("lines", MAX_LINES));
        ensure!(text.matches(PART).nth(MAX_PARTS).is_none(), too_many("parts", MAX_PARTS));
        let (head, mut rest) = split_at_next_part(text);
        let source = Source::parse(name, head).map_err(damaged)?;
        let top = Fields::of(&source);
        if read_version(&top)? == 1 {
            return version1::read(&top);
        }
        let mut replay = read_head(&top)?;
        let mut lines_before = head.matches('\n').count();
        while !rest.is_empty() {
            let (part, later) = split_at_next_part(rest);
            let source = Source::parse_part(name, part, lines_before).map_err(damaged)?;
            read_part(&Fields::of(&source), &mut replay)?;
            lines_before += part.matches('\n').count();
            rest = later;
        }
        Ok(replay)
    }

    /// Reads a file that the game wrote. A last part that a crash cut short is left out.
    pub fn read_save(name: &str, text: &str) -> Result<Save> {
        if let Some(length) = length_of_whole_parts(text) {
            let can_grow = length == text.len() && text.ends_with('\n');
            return Ok(Save { replay: Self::read(name, &text[..length])?, can_grow });
        }
        // A save of version 1 has no parts, and ends in its result.
        let source = Source::parse(name, split_at_next_part(text).0).map_err(damaged)?;
        let top = Fields::of(&source);
        read_version(&top)?;
        if !matches!(read_result(&top), Ok(Some(_))) {
            bail!(Damaged(format!("{name}: it is cut short")));
        }
        Ok(Save { replay: Self::read(name, text)?, can_grow: false })
    }
}

fn split_at_next_part(text: &str) -> (&str, &str) {
    text.split_at(text.find(PART).map_or(text.len(), |line_break| line_break + 1))
}

/// Where the last part ends that has a result for each seat, if any has.
fn length_of_whole_parts(text: &str) -> Option<usize> {
    let mut seats = 0;
    let mut results_due = 0;
    let mut length = 0;
    let mut whole = None;
    for line in text.split_inclusive('\n') {
        length += line.len();
        match line.trim_ascii_end() {
            "[[seat]]" => seats += 1,
            "[[part]]" => results_due = seats.max(1),
            line if results_due > 0 && line.starts_with("result") && line.ends_with('}') => {
                results_due -= 1;
                if results_due == 0 {
                    whole = Some(length);
                }
            }
            _ => {}
        }
    }
    whole
}

#[cfg(unix)]
impl super::header::Header {
    /// Reads the tables that a header is written as.
    pub fn read(name: &str, text: &str) -> Result<Self> {
        read_header(&Fields::of(&Source::parse(name, text)?), Layer::default())
    }
}

fn read_version(top: &Fields) -> Result<u64> {
    let version = top.read("version", |text| match text.parse() {
        Ok(version @ 1..=VERSION) => Ok(version),
        Ok(found) if found > VERSION => Err(format!(
            "version {found} is from a newer tetris; this one reads up to version {VERSION}"
        )),
        _ => Err(format!("there is no such version; use version = {VERSION}")),
    })?;
    let problem = format!("this is not a replay; one starts with version = {VERSION}");
    version.ok_or_else(|| damaged(top.source.error_on(1, problem)))
}

/// Reads all that comes before the parts. A file written by hand has its inputs there.
fn read_head(top: &Fields) -> Result<Replay> {
    let keys =
        ["version", "id", "settings", "piece", "seat", "end", "inputs", "assisted", "result"];
    top.allow("a replay", &keys)?;
    let header = read_header(top, Layer::default())?;
    let mut tracks = vec![Track::default(); header.seats.len()];
    read_track(top, &mut tracks[0])?;
    Ok(Replay {
        header: header.into(),
        label: Label { id: top.parsed("id")?, ..Label::default() },
        tracks,
        assisted: top.parsed("assisted")?.unwrap_or(false),
        rewinds: Vec::new(),
    })
}

fn read_part(top: &Fields, replay: &mut Replay) -> Result<()> {
    top.allow("what follows the first [[part]]", &["part"])?;
    for part in top.tables("part")? {
        part.allow("a [[part]]", &["date", "assisted", "rewinds", "generation", "seat"])?;
        replay.label.date = part.parsed("date")?.or(replay.label.date);
        replay.label.generation = part.parsed("generation")?.unwrap_or(replay.label.generation);
        replay.assisted |= part.parsed("assisted")? == Some(true);
        part.lines("rewinds", |words| {
            replay.rewinds.push(read_rewind(words)?);
            Ok(())
        })?;
        let seats = part.tables("seat")?;
        if seats.len() > replay.tracks.len() {
            return Err(part.error("seat", "this part has more seats than the match"));
        }
        for (seat, track) in seats.iter().zip(&mut replay.tracks) {
            seat.allow("a [[part.seat]]", &["end", "keep", "inputs", "result"])?;
            if let Some(result) = seat.table("result")? {
                result.allow("a result", &["score", "lines", "pieces", "outcome"])?;
            }
            read_track(seat, track)?;
        }
    }
    Ok(())
}

fn read_rewind(words: &[&str]) -> Result<Rewind, String> {
    if let [from, to, cause] = words
        && let Ok(cause) = cause.parse()
    {
        return Ok(Rewind { from: read_tick(from)?, to: read_tick(to)?, cause });
    }
    Err("a rewind is two ticks and a cause, such as 900 700 stall".into())
}

fn read_track(fields: &Fields, track: &mut Track) -> Result<()> {
    if let Some(keep) = fields.parsed::<usize>("keep")? {
        track.log.truncate(keep.min(track.log.len()));
    }
    let mut latest = track.log.last().map_or(Ticks::ZERO, |last| last.at);
    fields.lines("inputs", |words| {
        let &[tick, word] = words else { return Err(NOT_AN_INPUT.into()) };
        let logged = read_logged(tick, word, latest)?;
        latest = logged.at;
        track.log.push(logged);
        Ok(())
    })?;
    track.end = read_end(fields)?.unwrap_or(latest);
    track.log.truncate(track.log.partition_point(|logged| logged.at <= track.end));
    track.claimed = read_result(fields)?;
    Ok(())
}
