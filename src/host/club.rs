//! What differs for a club's rooms: their number is limited, and a guest cannot choose a name.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::os::unix::net::UnixStream;

use anyhow::{Result, ensure};

use super::RoomRequest;
use super::folder::{self, Entered, OpenRoom};
use crate::room::protocol::{Hello, MAX_TO_ROOM, Setup, ToRoom, to_line};
use crate::store::{Club, Limit};

/// A room keeps the seat of a guest who drops, so one guest could otherwise take every room.
const ROOMS_EACH: usize = 3;

/// Connects a guest to a room, as [`folder::enter`] does.
pub fn enter(club: &Club, name: &str, request: RoomRequest) -> Result<Entered> {
    let RoomRequest::Open { room, setup, .. } = request else {
        return folder::enter(&club.rooms(), request);
    };
    let _lock: File = club.lock("rooms")?;
    let open = folder::rooms(&club.rooms())?;
    let limit = club.limits[Limit::Rooms];
    ensure!(
        open.len() < limit,
        "the club has reached its limit of {limit} rooms; join one of them"
    );
    ensure!(
        count_memberships(&open, name) < ROOMS_EACH,
        "you are in {ROOMS_EACH} rooms already, which is the club's limit"
    );
    let setup = Setup { is_restricted: true, ..setup };
    folder::enter(&club.rooms(), RoomRequest::Open { room, host: name.into(), setup })
}

fn count_memberships(rooms: &[OpenRoom], name: &str) -> usize {
    let summaries = rooms.iter().map(|room| &room.summary);
    let members = summaries.flat_map(|summary| summary.players.iter().chain(&summary.watchers));
    members.filter(|&member| member == name).count()
}

/// Forwards a remote guest's messages under this name, until one is malformed. Each message is
/// encoded again, so the room cannot read it in another way than this function did.
pub fn forward_as(name: &str, to_room: &mut UnixStream, on_input: fn()) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while (&mut input).take(MAX_TO_ROOM as u64).read_until(b'\n', &mut line)? > 0 {
        let message = match serde_json::from_slice(&line)? {
            ToRoom::Hello(hello) => ToRoom::Hello(Hello { name: name.into(), ..hello }),
            message => message,
        };
        if !matches!(message, ToRoom::Pong(_)) {
            on_input();
        }
        to_room.write_all(&to_line(&message))?;
        line.clear();
    }
    Ok(())
}
