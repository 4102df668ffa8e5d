//! The subcommands for rooms and clubs, which only Unix has. The comments on them are their help.

use anyhow::{Result, bail};

use super::launch::{Request, today};
use super::{keys, organiser, rivals, rooms, serve};
use crate::host::{self, ROOM_COMMAND};
use crate::settings::Layer;
use crate::store::Store;

#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Together {
    /// Open a room for others to join
    Host(rooms::Host),
    /// Join a room, or watch it
    Join(rooms::Join),
    /// List the open rooms
    Rooms(rooms::Rooms),
    /// Serve one far player; --via runs this through ssh
    Relay(rooms::Relay),
    #[command(name = ROOM_COMMAND, hide = true)]
    RoomProcess,
    /// Host a club, where anyone with ssh can play under their own name
    Serve(serve::Serve),
    /// Look after a club that you serve
    Club(organiser::Organiser),
    /// At a club, ask a guest for a duel, or ask anyone
    Challenge(rivals::Challenge),
    /// At a club, list who is on, and the open rooms
    Who(rivals::Listing),
    /// At a club, print everyone's rating
    Ladder(rivals::Listing),
    /// At a club, join another computer's key to your name
    AddKey(keys::AddKey),
    /// At a club, list your keys or remove one
    RemoveKey(keys::RemoveKey),
    /// Serve one visit to a club; sshd runs this
    #[command(hide = true)]
    Guest(serve::ClubFlags),
}

impl Together {
    pub fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let text = match self {
            Self::Host(host) => return host.request(flags, store),
            Self::Join(join) => return join.request(flags, store),
            Self::Challenge(challenge) => return challenge.request(flags, store),
            Self::Who(listing) => listing.who(store)?,
            Self::Ladder(listing) => listing.ladder(store)?,
            Self::Rooms(rooms) => rooms.list(flags, store)?,
            Self::Relay(relay) => relay.run(flags, store).map(|()| String::new())?,
            Self::RoomProcess => host::run_room(today).map(|()| String::new())?,
            Self::Serve(serve) => serve.run(&store.paths)?,
            Self::Club(organiser) => organiser.run(store)?,
            Self::AddKey(add) => add.run_remotely(store)?,
            Self::RemoveKey(remove) => remove.run_remotely(store)?,
            Self::Guest(_) => bail!("only sshd runs tetris guest; see tetris serve"),
        };
        Ok(Request::Print(text))
    }
}
