//! What differs for a club's rooms: their number is limited, and the club says who each player is.

use std::io::{self, BufRead, Read, Write};
use std::os::unix::net::UnixStream;

use anyhow::{Context, Result, ensure};

use super::folder::{self, Entered, OpenRoom};
use super::{AtClub, RoomRequest};
use crate::game::Mode;
use crate::room::protocol::{MAX_TO_ROOM, Setup, ToRoom, to_line};
use crate::room::rules;
use crate::settings::{Layer, Value, resolve};
use crate::store::{Limit, PlayerId};

/// A room lasts while anyone has a place in it, so one player could otherwise take every room.
const ROOMS_EACH: usize = 3;

/// Connects a player to a room, as [`folder::enter`] does.
pub fn enter(at_club: &AtClub, request: RoomRequest) -> Result<Entered> {
    let AtClub { club, name, .. } = at_club;
    let player = at_club.player.context("a room needs a name; visit the club to choose one")?;
    let _lock = club.lock("rooms")?;
    let rooms = folder::rooms(&club.rooms())?;
    let has_a_place_to_spare =
        rooms.iter().filter(|room| counts_against(room, player)).count() < ROOMS_EACH;
    let too_many = format!("you are in {ROOMS_EACH} rooms already, which is the club's limit");
    let join = |room: &OpenRoom| {
        ensure!(has_a_place_to_spare || counts_against(room, player), too_many.clone());
        room.join()
    };
    let (room, setup) = match request {
        RoomRequest::Join(wanted) => return join(folder::choose(&rooms, wanted.as_deref())?),
        RoomRequest::Open { room, setup, .. } => (room, setup),
        RoomRequest::Duel(room) => match folder::named(&rooms, &room) {
            Some(open) => return join(open),
            None => (Some(room.clone()), duel(club.duellists(&room), player)?),
        },
    };
    let limit = club.limits[Limit::Rooms];
    ensure!(
        rooms.len() < limit,
        "the club has reached its limit of {limit} rooms; join one of them"
    );
    ensure!(has_a_place_to_spare, too_many);
    let room = folder::name_for(&rooms, room, name)?;
    folder::open(&club.rooms(), room, Setup { is_restricted: true, ..setup }, Some(at_club))
}

/// A duel has the default rules, whatever the two guests' own are, and seats for them alone.
fn duel(duellists: Option<[PlayerId; 2]>, player: PlayerId) -> Result<Setup> {
    let duellists = duellists.filter(|two| two.contains(&player)).context("that duel is over")?;
    let versus = resolve(&[&Layer::of([Value::Mode(Mode::Versus)])])?.setup;
    Ok(Setup { reserved: duellists.into(), ..Setup::new(rules::write(&versus)?) })
}

/// A room with nobody in it counts against whoever opened it, since they need not have greeted it.
fn counts_against(room: &OpenRoom, player: PlayerId) -> bool {
    match room.summary.player_ids.as_slice() {
        [] => room.opener() == Some(player),
        players => players.contains(&player),
    }
}

/// Forwards a remote player's messages, until one is malformed. Each message is encoded again, so
/// the room cannot read it in another way than this function did.
pub fn forward(at_club: &AtClub, to_room: &mut UnixStream, on_activity: fn()) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    while (&mut input).take(MAX_TO_ROOM as u64).read_until(b'\n', &mut line)? > 0 {
        let message = match serde_json::from_slice(&line)? {
            ToRoom::Hello(hello) => ToRoom::Hello(at_club.vouch(hello)),
            message => message,
        };
        if !matches!(message, ToRoom::Pong(_)) {
            on_activity();
        }
        to_room.write_all(&to_line(&message))?;
        line.clear();
    }
    Ok(())
}
