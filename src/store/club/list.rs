//! `guests.jsonl`: a line of JSON for each guest, which the organiser may also edit by hand.
//! A line that cannot be read is kept as it is, and spoils no other.

use std::fs;
use std::os::unix::fs::MetadataExt;

use anyhow::{Result, ensure};

use super::names::Likeness;
use super::{Club, Guest, Visitor};
use crate::store::disk;

const FILE: &str = "guests.jsonl";

pub struct GuestList {
    lines: Vec<ListLine>,
    /// Some bytes were not text, and writing the list again would lose them.
    is_malformed: bool,
}

enum ListLine {
    Guest(Guest),
    Bad { text: String, fault: String },
}

/// Two stamps differ if the list was changed between them.
#[derive(Default, PartialEq)]
pub struct ListStamp {
    /// When the file was last written, in seconds and nanoseconds.
    written: [i64; 2],
    length: u64,
}

impl Club {
    pub fn guest_list(&self) -> Result<GuestList> {
        let path = self.file(FILE);
        let bytes =
            if path.exists() { disk::read_bytes(&path, disk::MAX_BYTES)? } else { Vec::new() };
        let (text, is_malformed) = disk::decode(&bytes);
        let numbered = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let lines = numbered.map(|(number, text)| ListLine::read(number, text)).collect();
        Ok(GuestList { lines, is_malformed })
    }

    pub fn list_stamp(&self) -> ListStamp {
        let Ok(file) = fs::metadata(self.file(FILE)) else { return ListStamp::default() };
        ListStamp { written: [file.mtime(), file.mtime_nsec()], length: file.len() }
    }

    /// Changes the list, while no other process can.
    pub(super) fn change_list<T>(
        &self,
        change: impl FnOnce(&mut GuestList) -> Result<T>,
    ) -> Result<T> {
        let _lock = self.lock("guests")?;
        let mut list = self.guest_list()?;
        let outcome = change(&mut list)?;
        ensure!(!list.is_malformed, "{FILE} cannot be changed until it is saved as UTF-8");
        let mut text = String::new();
        for line in &list.lines {
            match line {
                ListLine::Guest(guest) => text += &serde_json::to_string(guest)?,
                ListLine::Bad { text: as_it_was, .. } => text += as_it_was,
            }
            text += "\n";
        }
        self.write(FILE, &text)?;
        Ok(outcome)
    }
}

impl ListLine {
    fn read(number: usize, text: &str) -> Self {
        let reason = match serde_json::from_str(text) {
            Ok(guest) if !text.contains(char::REPLACEMENT_CHARACTER) => return Self::Guest(guest),
            Ok(_) => "this is not text; save the file as UTF-8".into(),
            Err(error) => reason_of(&error),
        };
        Self::Bad { text: text.into(), fault: format!("{FILE}: line {number}: {reason}") }
    }
}

fn reason_of(error: &serde_json::Error) -> String {
    // Each line is parsed alone, so the parser's own line number is always 1.
    let reason = error.to_string().replace(" at line 1 column", " at column");
    if error.is_syntax() {
        format!("{reason}; write true and false in small letters, and text in \"quotes\"")
    } else {
        reason
    }
}

impl GuestList {
    pub fn guests(&self) -> impl Iterator<Item = &Guest> {
        self.lines.iter().filter_map(|line| match line {
            ListLine::Guest(guest) => Some(guest),
            ListLine::Bad { .. } => None,
        })
    }

    pub(super) fn guests_mut(&mut self) -> impl Iterator<Item = &mut Guest> {
        self.lines.iter_mut().filter_map(|line| match line {
            ListLine::Guest(guest) => Some(guest),
            ListLine::Bad { .. } => None,
        })
    }

    /// The number of each bad line, and what is wrong with it.
    pub fn faults(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(|line| match line {
            ListLine::Guest(_) => None,
            ListLine::Bad { fault, .. } => Some(fault.as_str()),
        })
    }

    /// What stands between the quotes of the bad lines, which may be a name or a key.
    fn texts_of_bad_lines(&self) -> impl Iterator<Item = &str> {
        let bad = self.lines.iter().filter_map(|line| match line {
            ListLine::Guest(_) => None,
            ListLine::Bad { text, .. } => Some(text),
        });
        bad.flat_map(|text| text.split(['"', '“', '”']))
    }

    /// The guest who has the visitor's key. A key on a bad line is refused, since the edit that
    /// spoilt the line may have been a ban.
    pub fn owner_of_key(&self, visitor: &Visitor) -> Result<Option<&Guest>> {
        let owner = self.guests().find(|guest| guest.has_key_of(visitor));
        ensure!(
            owner.is_some() || !self.texts_of_bad_lines().any(|text| visitor.has_key(text)),
            "your line in the club's list of guests is damaged; tell the organiser"
        );
        Ok(owner)
    }

    /// Whether a bad line may be that of a guest with this name.
    pub(super) fn may_hide(&self, name: &Likeness) -> bool {
        self.texts_of_bad_lines().any(|text| name.is_shared_by(text))
    }

    pub(super) fn add(&mut self, guest: Guest) {
        self.lines.push(ListLine::Guest(guest));
    }

    pub(super) fn remove(&mut self, gone: &Guest) {
        self.lines.retain(|line| !matches!(line, ListLine::Guest(guest) if guest.id == gone.id));
    }
}
