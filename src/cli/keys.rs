//! `tetris add-key` and `remove-key`: a guest's keys, one for each of their computers.

use std::fmt::Write;

use anyhow::{Context, Result};
use clap::Args;

use super::launch::today;
use super::rooms::Via;
use crate::store::{Club, Guest, Store, Visitor, random};

/// So much of a key's end is enough to tell it from a guest's others.
const ENDING_SHOWN: usize = 16;
const NO_NAME: &str = "this key has no name here yet; run this from the computer that has yours";

#[derive(Args)]
pub struct AddKey {
    /// The code from your first computer; with none, print a code
    code: Option<String>,
    #[command(flatten)]
    via: Via,
}

#[derive(Args)]
pub struct RemoveKey {
    /// The key's number; with none, list the keys
    number: Option<usize>,
    #[command(flatten)]
    via: Via,
}

impl AddKey {
    pub fn run_remotely(&self, store: &Store) -> Result<String> {
        self.via.ask_club("add-key", self.code.as_deref().as_slice(), store)
    }

    pub fn run_at(&self, club: &Club, visitor: &Visitor) -> Result<String> {
        if let Some(code) = &self.code {
            let guest = club.use_code(visitor, code, today())?;
            club.log(today(), &format!("{} ({}) added a key", guest.name, visitor.address));
            return Ok(format!("This key is now {}'s too.\n", guest.name));
        }
        let guest = club.guest(visitor)?.context(NO_NAME)?;
        let code = club.issue_code(&guest, today(), random())?;
        Ok(format!(
            "From your other computer, give this club the command add-key and this code.\n\
             It works once, for ten minutes. Whoever uses it can play as {}.\n{code}\n",
            guest.name
        ))
    }
}

impl RemoveKey {
    pub fn run_remotely(&self, store: &Store) -> Result<String> {
        let number = self.number.map(|number| number.to_string());
        self.via.ask_club("remove-key", number.as_deref().as_slice(), store)
    }

    pub fn run_at(&self, club: &Club, visitor: &Visitor) -> Result<String> {
        let guest = club.guest(visitor)?.context(NO_NAME)?;
        remove_or_list(club, &guest, self.number, Some(visitor))
    }
}

/// Removes the key with this number, or with none lists them, and marks the visitor's.
pub fn remove_or_list(
    club: &Club,
    guest: &Guest,
    number: Option<usize>,
    visitor: Option<&Visitor>,
) -> Result<String> {
    let name = &guest.name;
    if let Some(number) = number {
        club.remove_key(guest, number)?;
        club.log(today(), &format!("One of {name}'s keys was removed"));
        return Ok(format!("Key {number} is no longer {name}'s.\n"));
    }
    let mut text = format!("{name}'s keys, oldest first. To remove one, add its number.\n");
    for (number, key) in (1..).zip(guest.keys()) {
        let kind = key.split(' ').next().unwrap_or_default();
        let ending = &key[key.floor_char_boundary(key.len().saturating_sub(ENDING_SHOWN))..];
        let is_in_use = visitor.is_some_and(|visitor| visitor.key == key);
        let mark = if is_in_use { "  (this computer)" } else { "" };
        writeln!(text, "{number:2}  {kind} ...{ending}{mark}")?;
    }
    Ok(text)
}
