//! Rooms as processes on Unix sockets, and the way to one on another machine through `ssh`.

mod bots;
mod club;
mod connection;
mod desk;
mod folder;
mod process;
mod rating;
mod relay;
mod ssh;

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

pub use connection::{Connection, Writer, list};
pub use desk::{Desk, DeskEvent, DeskRequest, Present, Who, who};
pub use process::run_room;
pub use relay::{dismiss_remote, notify_remote, relay};
pub use ssh::run_remote;

use crate::replay::Date;
use crate::room::protocol::{Hello, Setup};
use crate::store::{Club, PlayerId, Store, Visit};

/// The hidden subcommand that is a room's process.
pub const ROOM_COMMAND: &str = "room-process";

const NO_CLUB: &str = "there is no club here; tetris serve opens one";

/// Tells the date and the time of day.
pub type Clock = fn() -> Date;

/// Where rooms are.
#[derive(Clone)]
pub enum Location {
    Folder(PathBuf),
    Club(AtClub),
    /// Another machine, reached through `ssh`.
    Remote {
        via: String,
        /// `None` means the remote account's default folder.
        folder: Option<PathBuf>,
        /// A club gives this name to a key that has none.
        name: String,
    },
}

/// A club's rooms, and who is using them.
#[derive(Clone)]
pub struct AtClub {
    club: Club,
    /// A visitor with no name has no id, and can only list the rooms.
    player: Option<PlayerId>,
    name: String,
    visit: Option<Visit>,
}

impl AtClub {
    /// The greeting with the club's word on who the player is, in place of their own.
    fn vouch(&self, hello: Hello) -> Hello {
        Hello { name: self.name.clone(), player: self.player, ..hello }
    }
}

impl Location {
    /// The folder that the `rooms` setting names, or else the default. At a club it is the club's.
    pub fn here(store: &Store, rooms: &str) -> Result<Self> {
        let Some(club) = store.club.clone() else {
            return store.rooms_folder(rooms).map(Self::Folder);
        };
        let name = store.player_name().unwrap_or_default();
        Ok(Self::Club(AtClub { club, player: store.player, name, visit: store.visit.clone() }))
    }
}

/// Which room a player asks to enter.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RoomRequest {
    /// The name may be left out when only one room is open.
    Join(Option<String>),
    /// A room that is given no name is called after its host.
    Open { room: Option<String>, host: String, setup: Setup },
    /// The room of a challenge that was accepted. Whichever guest comes first opens it.
    Duel(String),
}

/// The first line that a remote player sends to `tetris relay`.
#[derive(Serialize, Deserialize)]
pub struct Request {
    /// The protocol's version.
    tetris: u32,
    /// The folder is sent here, and not on the command line, so that no shell reads it.
    pub folder: Option<PathBuf>,
    #[serde(default)]
    pub name: String,
    /// `None` asks for the list of rooms.
    pub wish: Option<RoomRequest>,
    /// This asks for a club's desk instead.
    #[serde(default)]
    pub desk: bool,
}

impl Request {
    fn new(folder: &Option<PathBuf>, name: &str, wish: Option<RoomRequest>) -> Self {
        let tetris = crate::room::protocol::VERSION;
        Self { tetris, folder: folder.clone(), name: name.into(), wish, desk: false }
    }
}

/// A connection to a room, with the greeting that the player will send on it.
pub struct Session {
    pub connection: Connection,
    pub hello: Hello,
}

impl Session {
    pub fn begin(
        store: &Store,
        location: Location,
        request: RoomRequest,
        hello: Hello,
    ) -> Result<Self> {
        Ok(Self::over(Connection::open(location, request)?, store, hello))
    }

    fn over(connection: Connection, store: &Store, hello: Hello) -> Self {
        let hello = match connection.location() {
            Location::Club(at_club) => at_club.vouch(hello),
            _ => hello,
        };
        let token = store.token(connection.room());
        Self { connection, hello: Hello { token, ..hello } }
    }
}

/// What the thread that listens to a room reports.
pub enum ConnectionEvent {
    Connected(Writer),
    Bytes(Vec<u8>),
    /// A while has passed in silence.
    Nothing,
    /// The connection has gone, and another is being tried.
    Lost,
    /// The room is gone for good, for this reason.
    Ended(String),
}
