//! A club's folder: its guests and their keys, who is on, their challenges and rated rounds, how
//! full it is, and its log.

mod absence;
mod challenges;
mod codes;
mod guests;
mod keys;
mod ladder;
mod limits;
mod list;
mod log;
mod names;
mod quota;
mod ratings;
mod rounds;
#[cfg(test)]
mod tests;
mod visits;

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

pub use challenges::{ChallengeView, Challenges, DeskId, Reply, Sent};
pub use guests::Guest;
pub use keys::Visitor;
pub use ladder::{LadderStamp, ROUNDS_TO_SETTLE, RecentRound, Record, Rung};
pub use limits::{Limit, Limits};
pub use list::ListStamp;
pub use names::{BadName, is_same_name};
pub use rounds::{LoggedRound, Placing};
pub use visits::{Activity, Visit};

use super::{Names, Paths, Store, disk};
use crate::settings::Access;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Club {
    pub folder: PathBuf,
    pub limits: Limits,
}

/// A line of text that the organiser sets for guests to see.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Sign {
    Name,
    Announcement,
}

impl Club {
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        disk::write(&self.file(name), text.as_bytes())
    }

    /// Opens a file to lock or to add to, and makes it if need be.
    pub fn open(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        disk::open_to_append(&path).map_err(|error| disk::write_error(&error, &path))
    }

    /// Waits until no other process is changing this part of the club.
    pub fn lock(&self, part: &str) -> Result<disk::Locked> {
        let file = self.open(&format!("{part}.lock"))?;
        file.lock().context("cannot lock the club's folder")?;
        Ok(disk::Locked::new(file))
    }

    pub fn rooms(&self) -> PathBuf {
        self.file("rooms")
    }

    /// The sign's text, unless it is blank.
    pub fn sign(&self, sign: Sign) -> Option<String> {
        let text = disk::read_text(&self.file(sign.into())).ok()?;
        Some(text.lines().next()?.trim().to_owned()).filter(|line| !line.is_empty())
    }

    pub fn set_sign(&self, sign: Sign, text: &str) -> Result<()> {
        self.write(sign.into(), &format!("{text}\n"))
    }

    /// The store of a guest. A visitor with no name has the club's tables, and no files.
    pub fn store(&self, guest: Option<&Guest>, access: Access) -> Store {
        let paths = guest.map(|guest| Paths::within(&self.file(&guest.id.folder())));
        Store {
            access,
            club: Some(self.clone()),
            player: guest.map(|guest| guest.id),
            ..Store::new(paths.unwrap_or_default())
        }
    }
}

impl Store {
    /// The name that the player has at their club just now.
    pub fn player_name(&self) -> Option<String> {
        self.club_names().remove(&self.player?)
    }

    pub(super) fn club_names(&self) -> Names {
        self.club.as_ref().map(Club::names).unwrap_or_default()
    }

    pub(super) fn club_folder(&self) -> Option<&Path> {
        Some(&self.club.as_ref()?.folder)
    }
}
