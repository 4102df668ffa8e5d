//! The codes that join a guest's other key to their name.

use std::fs;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Club, Guest, Visitor};
use crate::replay::Date;
use crate::store::PlayerId;

const FILE: &str = "key-codes.json";
/// How long a code works, and how long a wrong try counts against its address.
const MINUTES: u64 = 10;
const WRONG_TRIES: usize = 5;
const MAX_KEYS: usize = 10;
/// No two of these 32 are easily mistaken for each other. Ten of them make 50 bits.
const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
const LENGTH: usize = 10;

/// The codes that still work and the wrong tries that still count. The list's lock covers these.
#[derive(Default, Serialize, Deserialize)]
struct Pending {
    codes: Vec<IssuedCode>,
    wrong_tries: Vec<WrongTry>,
}

#[derive(Serialize, Deserialize)]
struct IssuedCode {
    guest: PlayerId,
    letters: String,
    /// This is in seconds since 1970.
    at: i64,
}

#[derive(Serialize, Deserialize)]
struct WrongTry {
    address: String,
    at: i64,
}

impl Club {
    /// Makes a code from `random`, in place of any that the guest has.
    pub fn issue_code(&self, guest: &Guest, now: Date, random: u64) -> Result<String> {
        ensure!(
            guest.keys().count() < MAX_KEYS,
            "you have {MAX_KEYS} keys, which is the limit; remove one with remove-key"
        );
        let letter = |place| char::from(LETTERS[(random >> (5 * place)) as usize % LETTERS.len()]);
        let letters: String = (0..LENGTH).map(letter).collect();
        let _lock = self.lock("guests")?;
        let mut pending = self.pending_at(now);
        pending.codes.retain(|code| code.guest != guest.id);
        pending.codes.push(IssuedCode {
            guest: guest.id,
            letters: letters.clone(),
            at: now.seconds(),
        });
        self.keep(&pending)?;
        let (first, second) = letters.split_at(LENGTH / 2);
        Ok(format!("{first}-{second}"))
    }

    /// Gives the visitor's key to the guest whose code this is, and leaves them news of it.
    pub fn use_code(&self, visitor: &Visitor, typed: &str, now: Date) -> Result<Guest> {
        self.change_list(|list| {
            if let Some(guest) = list.owner_of_key(visitor)? {
                bail!("this key is {}'s already; only a key with no name may use a code", guest.name);
            }
            let id = self.spend_code(visitor, typed, now)?;
            let guest = list.guests_mut().find(|guest| guest.id == id && !guest.banned);
            let guest = guest.context("that code's guest is no longer welcome here")?;
            let news = format!(
                "A new key was added to your name on {}, from {}. If that was not you, run remove-key.",
                now.day(),
                visitor.address
            );
            self.leave_news(guest, &news)?;
            guest.add_key(visitor.key.clone());
            Ok(guest.clone())
        })
    }

    /// Uses up a code, and says whose it was. No message here may hold the code, as each is logged.
    fn spend_code(&self, visitor: &Visitor, typed: &str, now: Date) -> Result<PlayerId> {
        let mut pending = self.pending_at(now);
        let tries = pending.wrong_tries.iter().filter(|tried| tried.address == visitor.address);
        ensure!(
            tries.count() < WRONG_TRIES,
            "your address has tried {WRONG_TRIES} wrong codes; wait {MINUTES} minutes"
        );
        let letters = typed.trim().replace('-', "").to_uppercase();
        let Some(place) = pending.codes.iter().position(|code| code.letters == letters) else {
            pending
                .wrong_tries
                .push(WrongTry { address: visitor.address.clone(), at: now.seconds() });
            self.keep(&pending)?;
            bail!("that code is wrong, used or over {MINUTES} minutes old; ask for another");
        };
        let code = pending.codes.remove(place);
        self.keep(&pending)?;
        Ok(code.guest)
    }

    pub(super) fn cancel_code(&self, guest: PlayerId) -> Result<()> {
        let mut pending = self.pending();
        pending.codes.retain(|code| code.guest != guest);
        self.keep(&pending)
    }

    fn pending(&self) -> Pending {
        let json = fs::read(self.file(FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    fn pending_at(&self, now: Date) -> Pending {
        let is_recent = |at: i64| now.seconds().abs_diff(at) < MINUTES * 60;
        let mut pending = self.pending();
        pending.codes.retain(|code| is_recent(code.at));
        pending.wrong_tries.retain(|tried| is_recent(tried.at));
        pending
    }

    fn keep(&self, pending: &Pending) -> Result<()> {
        self.write(FILE, &serde_json::to_string(pending)?)
    }
}
