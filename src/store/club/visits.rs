//! Who is on, and what they are doing. Each visit keeps a small file locked, so one that crashes
//! gives up its place.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Club, Guest, Limit};
use crate::store::{PlayerId, disk};

const FOLDER: &str = "visits";
/// This lists the names alone, so that a title screen need not open every visit's file.
const NAMES: &str = "visits/names";
const CLOSING: &str = "closing.lock";

/// What a player is doing, as others are told.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Activity {
    #[default]
    Menus,
    /// A game outside any room, by the name of its mode.
    Playing(String),
    Training,
    /// A replay, or the bot.
    Watching,
    /// These three have the name of the room.
    InRoom(String),
    PlayingRound(String),
    WatchingRound(String),
}

impl Activity {
    /// The name of the mode or the room.
    pub fn words_mut(&mut self) -> Option<&mut String> {
        match self {
            Self::Playing(words)
            | Self::InRoom(words)
            | Self::PlayingRound(words)
            | Self::WatchingRound(words) => Some(words),
            Self::Menus | Self::Training | Self::Watching => None,
        }
    }

    pub fn room(&self) -> Option<&str> {
        match self {
            Self::InRoom(room) | Self::PlayingRound(room) | Self::WatchingRound(room) => Some(room),
            Self::Menus | Self::Playing(_) | Self::Training | Self::Watching => None,
        }
    }
}

impl fmt::Display for Activity {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Menus => write!(out, "in the menus"),
            Self::Playing(mode) => write!(out, "playing {mode}"),
            Self::Training => write!(out, "training"),
            Self::Watching => write!(out, "watching a game"),
            Self::InRoom(room) => write!(out, "in room {room}"),
            Self::PlayingRound(room) => write!(out, "playing in room {room}"),
            Self::WatchingRound(room) => write!(out, "watching room {room}"),
        }
    }
}

/// What a visit's file holds. A visit that began before an upgrade has no `id` or `activity`.
#[derive(Serialize, Deserialize)]
pub struct Presence {
    pub process: u32,
    address: String,
    /// This is `None` for a visitor who has no name, or who only prints something.
    name: Option<String>,
    #[serde(default)]
    pub id: Option<PlayerId>,
    #[serde(default)]
    activity: Activity,
}

/// A guest who is on.
pub struct GuestOn {
    pub id: Option<PlayerId>,
    pub name: String,
    pub activity: Activity,
}

/// A place among those who are on. Copies share it, and it lasts until [`Visit::end`].
#[derive(Clone)]
pub struct Visit {
    club: Club,
    file: Arc<File>,
    presence: Arc<Mutex<Presence>>,
}

impl Club {
    /// Every visit, with or without a name.
    pub fn visits(&self) -> Vec<Presence> {
        // A file is empty for a moment while its visit rewrites it.
        let _lock = self.lock(FOLDER);
        self.read_visits()
    }

    fn read_visits(&self) -> Vec<Presence> {
        let read = |path: PathBuf| serde_json::from_slice(&fs::read(path).ok()?).ok();
        let files = disk::files_in(&self.file(FOLDER), "json").into_iter();
        files.filter(|path| disk::is_locked(path)).filter_map(read).collect()
    }

    /// Each guest who is on, in order of name. Of a guest's visits, one that is busy stands for all.
    pub fn who_is_on(&self) -> Vec<GuestOn> {
        let named = |visit: Presence| {
            Some(GuestOn { id: visit.id, name: visit.name?, activity: visit.activity })
        };
        let mut guests: Vec<_> = self.visits().into_iter().filter_map(named).collect();
        guests.sort_by_key(|guest| (guest.name.clone(), guest.activity == Activity::Menus));
        guests.dedup_by(|later, first| later.name == first.name);
        guests
    }

    /// The names of [`Self::who_is_on`], at the cost of reading one file.
    pub fn names_on(&self) -> Vec<String> {
        let text = fs::read_to_string(self.file(NAMES)).unwrap_or_default();
        text.lines().map(String::from).collect()
    }

    /// Takes a place for this process, if the limits leave one.
    pub fn admit(&self, address: &str, id: Option<PlayerId>) -> Result<Visit> {
        let _lock = self.lock(FOLDER)?;
        ensure!(!self.is_closing(), "the club is closing");
        let visits = self.read_visits();
        let limit = self.limits[Limit::Connections];
        ensure!(
            visits.iter().filter(|visit| visit.address == address).count() < limit,
            "your address has reached its limit of {limit} connections at once; close one first"
        );
        let limit = self.limits[Limit::Guests];
        ensure!(visits.len() < limit, "the club is full, at {limit} guests; try again later");
        let process = std::process::id();
        let name = format!("{FOLDER}/{process}.json");
        let file = self.open(&name)?;
        file.lock()?;
        let activity = Activity::default();
        let presence = Presence { process, address: address.into(), name: None, id, activity };
        presence.write_to(&file).map_err(|error| disk::write_error(&error, &self.file(&name)))?;
        Ok(Visit { club: self.clone(), file: file.into(), presence: Mutex::new(presence).into() })
    }

    /// Lets nobody in for as long as the result is kept.
    pub fn start_closing(&self) -> Result<disk::Locked> {
        self.open(CLOSING).map(disk::Locked::new)
    }

    pub fn is_closing(&self) -> bool {
        disk::is_locked(&self.file(CLOSING))
    }

    /// Removes the files of visits that are over, and lists the names anew.
    fn list_names(&self) -> Result<()> {
        let _lock = self.lock(FOLDER)?;
        for path in disk::files_in(&self.file(FOLDER), "json") {
            if !disk::is_locked(&path) {
                fs::remove_file(path)?;
            }
        }
        let names: BTreeSet<_> =
            self.read_visits().into_iter().filter_map(|visit| visit.name).collect();
        // Every arrival waits for this, so it is not synced to the disk as other files are.
        disk::write_unsynced(&self.file(NAMES), Vec::from_iter(names).join("\n").as_bytes())
    }
}

impl Presence {
    fn write_to(&self, mut file: &File) -> std::io::Result<()> {
        file.set_len(0)?;
        file.write_all(&serde_json::to_vec(self)?)
    }
}

/// What others see of a visit is not worth ending it for, so these methods ignore errors.
impl Visit {
    /// Shows the others that this guest is on.
    pub fn show(&self, guest: &Guest) {
        self.update(|presence| {
            presence.name = Some(guest.name.clone());
            presence.id = Some(guest.id);
        });
        let _ = self.club.list_names();
    }

    /// The name that the others see, once there is one.
    pub fn name(&self) -> Option<String> {
        self.presence().name.clone()
    }

    pub fn set_activity(&self, activity: Activity) {
        self.update(|presence| presence.activity = activity);
    }

    pub fn activity(&self) -> Activity {
        self.presence().activity.clone()
    }

    pub fn end(&self) {
        let _ = self.file.unlock();
        let _ = self.club.list_names();
    }

    fn update(&self, change: impl FnOnce(&mut Presence)) {
        let mut presence = self.presence();
        change(&mut presence);
        if let Ok(_lock) = self.club.lock(FOLDER) {
            let _ = presence.write_to(&self.file);
        }
    }

    fn presence(&self) -> MutexGuard<'_, Presence> {
        self.presence.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
