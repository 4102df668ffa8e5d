//! Rooms as processes on Unix sockets, and the way to one on another machine through `ssh`.

#[cfg(unix)]
mod bots;
#[cfg(unix)]
mod club;
#[cfg(unix)]
mod connection;
#[cfg(unix)]
mod folder;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod relay;
#[cfg(unix)]
mod ssh;
#[cfg(not(unix))]
mod unsupported;

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

#[cfg(not(unix))]
pub use unsupported::*;
#[cfg(unix)]
pub use {
    connection::{Connection, Writer, list},
    process::run_room,
    relay::relay,
};

use crate::room::protocol::{Hello, Setup};
use crate::store::{Club, Store};

/// The hidden subcommand that is a room's process.
pub const ROOM_COMMAND: &str = "room-process";

/// Where rooms are.
#[derive(Clone, Debug)]
pub enum Place {
    Folder(PathBuf),
    /// A club's folder, for the guest of this name.
    Club {
        club: Club,
        name: String,
    },
    /// Another machine, reached through `ssh`.
    Remote {
        via: String,
        /// `None` means the remote account's default folder.
        folder: Option<PathBuf>,
        /// A club gives this name to a key that has none.
        name: String,
    },
}

impl Place {
    /// The folder that the `rooms` setting names, or else the default. A guest has only the club's.
    pub fn here(store: &Store, rooms: &str) -> Result<Self> {
        let Some(club) = store.club.clone() else {
            return store.rooms_folder(rooms).map(Self::Folder);
        };
        let name = store.guest.as_ref().map(|guest| guest.name.clone());
        Ok(Self::Club { club, name: name.unwrap_or_default() })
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
}

#[cfg(unix)]
impl Request {
    fn new(folder: &Option<PathBuf>, name: &str, wish: Option<RoomRequest>) -> Self {
        let tetris = crate::room::protocol::VERSION;
        Self { tetris, folder: folder.clone(), name: name.into(), wish }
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
        location: Place,
        request: RoomRequest,
        hello: Hello,
    ) -> Result<Self> {
        let connection = Connection::open(location, request)?;
        let token = store.token(connection.room());
        Ok(Self { connection, hello: Hello { token, ..hello } })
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
