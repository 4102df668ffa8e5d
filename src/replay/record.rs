//! The record of a match: all that its file holds.

use std::sync::Arc;

use strum::{EnumString, IntoStaticStr};

use super::date::Date;
use super::header::Header;
use super::totals::Totals;
use crate::arena::Log;
use crate::game::Ticks;

/// The version of the file that is written.
pub const VERSION: u64 = 2;

/// What showed that the player had gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Silence {
    /// The terminal stopped replying.
    Stall,
    /// Pieces locked with no key.
    NoKeys,
}

/// Time that was given back to a player who could not see the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rewind {
    pub from: Ticks,
    pub to: Ticks,
    pub cause: Silence,
}

/// What one seat did.
#[derive(Clone, Debug, Default)]
pub struct Track {
    /// No input comes after `end`.
    pub log: Log,
    pub end: Ticks,
    /// What the file says that the inputs come to.
    pub claimed: Option<Totals>,
}

/// Which game a file holds, and how recent it is. The store fills this in.
#[derive(Clone, Debug, Default)]
pub struct Label {
    pub id: Option<String>,
    /// Of two files in one data folder, that with the higher was played later.
    pub generation: u64,
    /// When it was last played.
    pub date: Option<Date>,
    /// The file is a save, so the game may yet go on.
    pub is_saved: bool,
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub header: Arc<Header>,
    pub label: Label,
    /// There is one for each seat.
    pub tracks: Vec<Track>,
    /// A hint or an undo was used, or the game was taken over from a replay.
    pub assisted: bool,
    pub rewinds: Vec<Rewind>,
}

impl Replay {
    pub fn own_track(&self) -> &Track {
        &self.tracks[self.header.own.0]
    }
}
