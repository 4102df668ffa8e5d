//! A club's guests: how one joins, what the organiser can do about one, and the news kept for each.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::keys::bare_key;
use super::list::GuestList;
use super::names::{self, BadName, Likeness};
use super::{Club, Limit, Visitor};
use crate::notation::{lasting_hash, quoted, suggestion};
use crate::replay::Date;
use crate::store::{Names, PlayerId, disk, lines};

/// In a guest's folder, the date on which they last came.
const LAST_VISIT: &str = "last-visit";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guest {
    pub id: PlayerId,
    pub name: String,
    pub banned: bool,
    /// The day of their first visit, and the address that it came from.
    pub joined: String,
    address: String,
    key: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    other_keys: Vec<String>,
    /// Whatever else the organiser has written on the line.
    #[serde(flatten)]
    notes: serde_json::Map<String, serde_json::Value>,
}

impl Guest {
    /// Their keys, oldest first.
    pub fn keys(&self) -> impl Iterator<Item = String> {
        [&self.key].into_iter().chain(&self.other_keys).map(|key| bare_key(key))
    }

    pub(super) fn has_key_of(&self, visitor: &Visitor) -> bool {
        self.keys().any(|key| key == visitor.key)
    }

    pub(super) fn add_key(&mut self, key: String) {
        self.other_keys.push(key);
    }

    /// Takes away the key with this number, which counts from 1.
    fn remove_key(&mut self, number: usize) -> Result<()> {
        let count = self.keys().count();
        ensure!(count > 1, "that is {}'s only key", self.name);
        ensure!((1..=count).contains(&number), "there is no key {number}; use 1 to {count}");
        if number == 1 {
            self.key = self.other_keys.remove(0);
        } else {
            self.other_keys.remove(number - 2);
        }
        Ok(())
    }
}

impl GuestList {
    /// The guest whom someone means by this name.
    pub fn named(&self, name: &str) -> Result<&Guest> {
        let likeness = Likeness::of(name);
        let exact = self.guests().find(|guest| guest.name == name);
        let alike = || self.guests().find(|guest| likeness.is_shared_by(&guest.name));
        exact.or_else(alike).with_context(|| {
            let names = self.guests().map(|guest| guest.name.as_str());
            format!("no guest is called {}{}", quoted(name), suggestion(name, names))
        })
    }

    /// The name as the club keeps it, unless it could pass for that of anyone but its `bearer`.
    fn free_name(&self, name: &str, bearer: Option<PlayerId>) -> Result<String, BadName> {
        let name = names::checked(name)?;
        let likeness = Likeness::of(&name);
        let mut others = self.guests().filter(|guest| Some(guest.id) != bearer);
        if others.any(|guest| likeness.is_shared_by(&guest.name)) || self.may_hide(&likeness) {
            return Err(BadName::Taken(name));
        }
        Ok(name)
    }

    /// A guest has several lines only if the organiser has copied one, to give them another key.
    fn lines_of(&mut self, id: PlayerId) -> impl Iterator<Item = &mut Guest> {
        self.guests_mut().filter(move |guest| guest.id == id)
    }
}

impl Club {
    pub fn guest(&self, visitor: &Visitor) -> Result<Option<Guest>> {
        Ok(self.guest_list()?.owner_of_key(visitor)?.cloned())
    }

    /// The guests whose scores are shown.
    pub fn names(&self) -> Names {
        let Ok(list) = self.guest_list() else { return Names::default() };
        let shown = list.guests().filter(|guest| !guest.banned);
        shown.map(|guest| (guest.id, guest.name.clone())).collect()
    }

    /// Gives a visitor a name for good. Their id is drawn from `random`.
    pub fn enrol(&self, visitor: &Visitor, name: &str, date: Date, random: u32) -> Result<Guest> {
        self.change_list(|list| {
            if let Some(guest) = list.owner_of_key(visitor)? {
                return Ok(guest.clone());
            }
            let name = list.free_name(name, None)?;
            let joined = date.day();
            let is_from_there =
                |guest: &&Guest| guest.joined == joined && guest.address == visitor.address;
            let limit = self.limits[Limit::Names];
            ensure!(
                list.guests().filter(is_from_there).count() < limit,
                "your address has reached its limit of {limit} new names a day; come back tomorrow"
            );
            self.check_space()?;
            let guest = Guest {
                id: self.make_folder(random)?,
                name,
                banned: false,
                joined,
                address: visitor.address.clone(),
                key: visitor.key.clone(),
                other_keys: Vec::new(),
                notes: serde_json::Map::new(),
            };
            list.add(guest.clone());
            Ok(guest)
        })
    }

    /// Makes the folder of a new guest, and returns the id that it is named after.
    fn make_folder(&self, random: u32) -> Result<PlayerId> {
        let mut id = PlayerId(random);
        while self.file(&id.folder()).exists() {
            id = PlayerId(id.0.wrapping_add(1));
        }
        let folder = self.file(&id.folder());
        disk::make_folder(&folder).map_err(|error| disk::write_error(&error, &folder))?;
        Ok(id)
    }

    pub fn rename(&self, guest: &Guest, name: &str) -> Result<()> {
        self.change_list(|list| {
            let name = list.free_name(name, Some(guest.id))?;
            for line in list.lines_of(guest.id) {
                line.name.clone_from(&name);
            }
            Ok(())
        })
    }

    pub fn set_banned(&self, guest: &Guest, banned: bool) -> Result<()> {
        self.change_list(|list| {
            for line in list.lines_of(guest.id) {
                line.banned = banned;
            }
            Ok(())
        })
    }

    /// Takes away one of a guest's keys, and any code that its holder may have asked for.
    pub fn remove_key(&self, guest: &Guest, number: usize) -> Result<()> {
        self.change_list(|list| {
            let line = list.guests_mut().find(|line| line.id == guest.id && line.key == guest.key);
            line.context("the keys have just changed; list them again")?.remove_key(number)?;
            self.cancel_code(guest.id)
        })
    }

    /// Takes a guest off the list, which frees their name and ends their visits.
    pub fn strike_off(&self, guest: &Guest) -> Result<()> {
        self.change_list(|list| {
            list.remove(guest);
            Ok(())
        })
    }

    pub fn delete_files(&self, guest: &Guest) -> Result<()> {
        let folder = self.file(&guest.id.folder());
        if !folder.exists() {
            return Ok(());
        }
        fs::remove_dir_all(&folder).with_context(|| format!("cannot delete {}", folder.display()))
    }

    pub fn last_visit(&self, guest: &Guest) -> Option<Date> {
        let path = self.file(&guest.id.folder()).join(LAST_VISIT);
        fs::read_to_string(path).ok()?.trim().parse().ok()
    }

    /// The visit goes on if its date cannot be kept, and does not wait for the disk.
    pub fn note_visit(&self, guest: &Guest, date: Date) {
        let _ = fs::write(self.file(&guest.id.folder()).join(LAST_VISIT), format!("{date}\n"));
    }

    /// Keeps a line for a guest to see. Each of their keys gets a copy, so that whoever holds one
    /// key cannot keep the news from the others.
    pub fn leave_news(&self, guest: &Guest, news: &str) -> Result<()> {
        for key in guest.keys() {
            lines::append(&self.file(&news_file(guest, &key)), news)?;
        }
        Ok(())
    }

    /// The news that has been left for the visitor's key. It is given only once.
    pub fn take_news(&self, guest: &Guest, visitor: &Visitor) -> Vec<String> {
        let path = self.file(&news_file(guest, &visitor.key));
        let Ok(news) = fs::read_to_string(&path) else { return Vec::new() };
        let _ = fs::remove_file(path);
        news.lines().map(String::from).collect()
    }
}

fn news_file(guest: &Guest, key: &str) -> String {
    format!("{}/news-{:08x}", guest.id.folder(), lasting_hash(key))
}
