//! `tetris relay`, the remote end of `--via`. It answers one request, and then forwards bytes both
//! ways.

use std::io::{self, BufRead, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::desk::{self, LocalDesk};
use super::folder::{self, Entered};
use super::{AtClub, Clock, Location, NO_CLUB, Request, club, list};
use crate::room::protocol::{FromRoom, MAX_TO_ROOM, Summary, VERSION, to_line};
use crate::store::{Activity, Warnings};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RelayResponse {
    /// The protocol's version, which the relay sends first and unasked.
    Tetris(u32),
    Rooms(Vec<Summary>),
    Entered(String),
    Desk,
    Refused(String),
}

/// What came of a request.
enum Outcome {
    Listed(Vec<Summary>),
    Entered(Entered, Option<Box<AtClub>>),
    Desk(Arc<LocalDesk>),
}

/// `locate` says where the rooms are for a request. At a club, `on_activity` is called whenever the
/// player does something or has live play to watch. `warnings` words any refusal.
pub fn relay(
    locate: impl FnOnce(&Request) -> Result<Location>,
    on_activity: fn(),
    warnings: &Warnings,
    clock: Clock,
) -> Result<()> {
    respond(&RelayResponse::Tetris(VERSION))?;
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_TO_ROOM as u64).read_until(b'\n', &mut line)?;
    match carry_out(&line, locate, clock) {
        Ok(Outcome::Listed(rooms)) => respond(&RelayResponse::Rooms(rooms))?,
        Ok(Outcome::Entered(Entered { room, stream }, at_club)) => {
            if let Some(visit) = at_club.as_ref().and_then(|at_club| at_club.visit.as_ref()) {
                visit.set_activity(Activity::InRoom(room.clone()));
            }
            respond(&RelayResponse::Entered(room))?;
            let desk = at_club.clone().and_then(|at_club| LocalDesk::open(*at_club, clock).ok());
            let desk = desk.map(Arc::new).inspect(|desk| desk::forward_as_chat(desk.clone()));
            forward_both_ways(stream, at_club, on_activity)?;
            if let Some(desk) = desk {
                desk.close();
            }
        }
        Ok(Outcome::Desk(desk)) => {
            respond(&RelayResponse::Desk)?;
            desk::serve(&desk, on_activity, warnings);
            desk.close();
        }
        Err(error) => respond(&RelayResponse::Refused(warnings.reworded(&format!("{error:#}"))))?,
    }
    Ok(())
}

/// Gives the player at the far end of this relay a line of chat from the club.
pub fn notify_remote(text: &str) {
    let chat = FromRoom::Chat { name: "The club".into(), text: text.into() };
    let _ = io::stdout().write_all(&to_line(&chat));
}

/// Sends that player away as a room would, so that their game does not connect again.
pub fn dismiss_remote(why: &str) {
    let goodbye = FromRoom::Goodbye(format!("You were cut off: {why}."));
    let _ = io::stdout().write_all(&to_line(&goodbye));
}

fn respond(response: &RelayResponse) -> io::Result<()> {
    io::stdout().write_all(&to_line(response))
}

fn carry_out(
    line: &[u8],
    locate: impl FnOnce(&Request) -> Result<Location>,
    clock: Clock,
) -> Result<Outcome> {
    let request: Request =
        serde_json::from_slice(line).context("this is no request from tetris --via")?;
    ensure!(request.tetris == VERSION, "the two sides have different versions of tetris");
    let location = locate(&request)?;
    if request.desk {
        let Location::Club(at_club) = location else { bail!(NO_CLUB) };
        return Ok(Outcome::Desk(LocalDesk::open(at_club, clock)?.into()));
    }
    let Some(room) = request.wish else { return Ok(Outcome::Listed(list(&location)?)) };
    Ok(match location {
        Location::Folder(path) => Outcome::Entered(folder::enter(&path, room)?, None),
        Location::Club(at_club) => {
            Outcome::Entered(club::enter(&at_club, room)?, Some(at_club.into()))
        }
        Location::Remote { .. } => bail!("a relay leads only to rooms on its machine"),
    })
}

/// Returns when either side goes away, which is the normal end and no error.
fn forward_both_ways(
    mut room: UnixStream,
    at_club: Option<Box<AtClub>>,
    on_activity: fn(),
) -> io::Result<()> {
    let mut to_room = room.try_clone()?;
    thread::spawn(move || {
        let _ = match at_club {
            Some(at_club) => club::forward(&at_club, &mut to_room, on_activity),
            None => forward(&mut io::stdin(), &mut to_room),
        };
        to_room.shutdown(Shutdown::Write)
    });
    let _ = forward_whole_lines(&mut room, on_activity);
    Ok(())
}

/// Unlike `io::copy`, this never splices, which could leave a move waiting in a pipe.
fn forward(from: &mut impl Read, to: &mut impl Write) -> io::Result<()> {
    let mut bytes = [0; 4096];
    while let count @ 1.. = from.read(&mut bytes)? {
        to.write_all(&bytes[..count])?;
        to.flush()?;
    }
    Ok(())
}

/// Passes on only whole lines, so that a line from the club never lands inside one of the room's.
fn forward_whole_lines(room: &mut UnixStream, on_live_play: fn()) -> io::Result<()> {
    let mut bytes = [0; 4096];
    let mut unsent = Vec::new();
    while let count @ 1.. = room.read(&mut bytes)? {
        unsent.extend(&bytes[..count]);
        let Some(last_break) = unsent.iter().rposition(|&byte| byte == b'\n') else { continue };
        let lines: Vec<u8> = unsent.drain(..=last_break).collect();
        // A step of a game is the only message that is an array.
        if lines.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"[")) {
            on_live_play();
        }
        io::stdout().write_all(&lines)?;
    }
    Ok(())
}
