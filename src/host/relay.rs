//! `tetris relay`, the remote end of `--via`. It answers one request, and then forwards bytes both
//! ways.

use std::io::{self, BufRead, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::folder::{self, Entered};
use super::{Place, Request, club, list};
use crate::room::protocol::{MAX_TO_ROOM, Summary, VERSION, to_line};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RelayResponse {
    /// The protocol's version, which the relay sends first and unasked.
    Tetris(u32),
    Rooms(Vec<Summary>),
    Entered(String),
    Refused(String),
}

/// What came of a request.
enum Outcome {
    Listed(Vec<Summary>),
    /// `guest` is the name that a club's guest must use in the room.
    Entered {
        entered: Entered,
        guest: Option<String>,
    },
}

/// `locate` says where the rooms are for a request. `on_input` is called whenever a club's guest
/// does something.
pub fn relay(locate: impl FnOnce(&Request) -> Result<Place>, on_input: fn()) -> Result<()> {
    respond(&RelayResponse::Tetris(VERSION))?;
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_TO_ROOM as u64).read_until(b'\n', &mut line)?;
    match carry_out(&line, locate) {
        Ok(Outcome::Listed(rooms)) => respond(&RelayResponse::Rooms(rooms))?,
        Ok(Outcome::Entered { entered, guest }) => {
            respond(&RelayResponse::Entered(entered.room))?;
            forward_both_ways(entered.stream, guest, on_input)?;
        }
        Err(error) => respond(&RelayResponse::Refused(format!("{error:#}")))?,
    }
    Ok(())
}

fn respond(response: &RelayResponse) -> io::Result<()> {
    io::stdout().write_all(&to_line(response))
}

fn carry_out(line: &[u8], locate: impl FnOnce(&Request) -> Result<Place>) -> Result<Outcome> {
    let request: Request =
        serde_json::from_slice(line).context("this is no request from tetris --via")?;
    ensure!(request.tetris == VERSION, "the two sides have different versions of tetris");
    let location = locate(&request)?;
    let Some(room) = request.wish else { return Ok(Outcome::Listed(list(&location)?)) };
    Ok(match location {
        Place::Folder(path) => {
            Outcome::Entered { entered: folder::enter(&path, room)?, guest: None }
        }
        Place::Club { club, name } => {
            Outcome::Entered { entered: club::enter(&club, &name, room)?, guest: Some(name) }
        }
        Place::Remote { .. } => bail!("a relay leads only to rooms on its machine"),
    })
}

/// Returns when either side goes away, which is the normal end and no error.
fn forward_both_ways(
    mut room: UnixStream,
    guest: Option<String>,
    on_input: fn(),
) -> io::Result<()> {
    let mut to_room = room.try_clone()?;
    thread::spawn(move || {
        let _ = match guest {
            Some(name) => club::forward_as(&name, &mut to_room, on_input),
            None => forward(&mut io::stdin(), &mut to_room),
        };
        to_room.shutdown(Shutdown::Write)
    });
    let _ = forward(&mut room, &mut io::stdout());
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
