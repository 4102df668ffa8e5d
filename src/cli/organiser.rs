//! `tetris club`: what a club's organiser can see and do, whether the club is open or closed.

use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::launch::today;
use super::serve::club_folder;
use super::{keys, output, rivals, scores};
use crate::notation::{is_a_name, one_line};
use crate::store::{Club, Guest, Limits, Sign, Store};

/// An announcement has to fit on one line of a title screen of 80 columns.
const LONGEST_ANNOUNCEMENT: usize = 76;
/// A visit is told to end within two seconds, and then has fifteen to save its game.
const VISITS_END_WITHIN: Duration = Duration::from_secs(20);

#[derive(Args)]
pub struct Organiser {
    /// The club's folder, if it is not the one in the data folder
    #[arg(long, value_name = "DIR", global = true)]
    club: Option<PathBuf>,
    #[command(subcommand)]
    command: ClubCommand,
}

#[derive(Subcommand)]
enum ClubCommand {
    /// List the guests, with each one's last visit
    Guests(Format),
    /// Show who is on, and what they are doing
    Who(Format),
    /// Print the club's tables of scores
    Scores(Format),
    /// Print everyone's rating
    Ladder(Format),
    /// Change a guest's name
    Rename { old: String, new: String },
    /// End a guest's visits, refuse all their keys, and hide their scores and rounds
    Ban { name: String },
    /// Let a banned guest back in
    Unban { name: String },
    /// Delete a guest and their files, and free their name
    Remove { name: String },
    /// Take one key from a guest
    RemoveKey {
        name: String,
        /// The key's number; with none, list the keys
        number: Option<usize>,
    },
    /// Set the line that guests see on the title; '' clears it
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Name the club; '' clears its name
    Name {
        #[arg(required = true)]
        name: Vec<String>,
    },
}

#[derive(Args)]
struct Format {
    /// Print as JSON
    #[arg(long)]
    json: bool,
}

impl Organiser {
    pub fn run(&self, store: &Store) -> Result<String> {
        let folder = club_folder(self.club.as_deref(), &store.paths)?;
        ensure!(
            folder.is_dir(),
            "there is no club in {}; open one with tetris serve, or give its folder with --club",
            folder.display()
        );
        let club = &Club { folder, limits: Limits::new(|_| None) };
        let list = club.guest_list()?;
        for fault in list.faults() {
            store.warnings.add(fault);
        }
        let done = match &self.command {
            ClubCommand::Guests(format) => return guests(club, list.guests(), format.json),
            ClubCommand::Who(format) => return rivals::who(club, None, format.json),
            ClubCommand::Ladder(format) => {
                return rivals::ladder(club, format.json, &store.warnings);
            }
            ClubCommand::Scores(format) => {
                let mut tables = club.store(None, store.access);
                tables.warnings = store.warnings.clone();
                return scores::run(&tables, format.json);
            }
            ClubCommand::RemoveKey { name, number } => {
                return keys::remove_or_list(club, list.named(name)?, *number, None);
            }
            ClubCommand::Rename { old, new } => rename(club, list.named(old)?, new)?,
            ClubCommand::Ban { name } => set_banned(club, list.named(name)?, true)?,
            ClubCommand::Unban { name } => set_banned(club, list.named(name)?, false)?,
            ClubCommand::Remove { name } => remove(club, list.named(name)?)?,
            ClubCommand::Announce { text } => announce(club, &one_line(&text.join(" ")))?,
            ClubCommand::Name { name } => name_the_club(club, &one_line(&name.join(" ")))?,
        };
        club.log(today(), &done);
        Ok(done + ".\n")
    }
}

#[derive(Serialize)]
struct ListedGuest<'a> {
    name: &'a str,
    banned: bool,
    joined: &'a str,
    last_visit: Option<String>,
    keys: usize,
}

fn guests<'a>(club: &Club, all: impl Iterator<Item = &'a Guest>, as_json: bool) -> Result<String> {
    let list = |guest: &'a Guest| ListedGuest {
        name: &guest.name,
        banned: guest.banned,
        joined: &guest.joined,
        last_visit: club.last_visit(guest).map(|date| date.to_string()),
        keys: guest.keys().count(),
    };
    let mut guests: Vec<_> = all.map(list).collect();
    guests.sort_by_cached_key(|guest| guest.name.to_lowercase());
    if as_json {
        return output::json(&guests);
    }
    if guests.is_empty() {
        return Ok("The club has no guests yet.\n".into());
    }
    let mut rows = vec![["Name", "Joined", "Last visit (UTC)", "Keys", ""].map(String::from)];
    for ListedGuest { name, banned, joined, last_visit, keys } in guests {
        let minute =
            last_visit.map_or("-".into(), |date| format!("{:.16}", date.replace('T', " ")));
        let standing = if banned { "banned" } else { "" };
        rows.push([name.into(), joined.into(), minute, keys.to_string(), standing.into()]);
    }
    Ok(output::columns(&rows))
}

fn rename(club: &Club, guest: &Guest, name: &str) -> Result<String> {
    club.rename(guest, name)?;
    Ok(format!("{} is now called {name}", guest.name))
}

fn set_banned(club: &Club, guest: &Guest, banned: bool) -> Result<String> {
    club.set_banned(guest, banned)?;
    Ok(format!("{} is {}", guest.name, if banned { "banned" } else { "no longer banned" }))
}

fn remove(club: &Club, guest: &Guest) -> Result<String> {
    club.strike_off(guest)?;
    // A game saves as it ends, which would make the folder again.
    let start = Instant::now();
    let is_on = || club.visits().iter().any(|visit| visit.id == Some(guest.id));
    while is_on() && start.elapsed() < VISITS_END_WITHIN {
        thread::sleep(Duration::from_millis(100));
    }
    club.delete_files(guest)?;
    Ok(format!("{} is removed, with their files", guest.name))
}

fn announce(club: &Club, text: &str) -> Result<String> {
    ensure!(
        textwrap::core::display_width(text) <= LONGEST_ANNOUNCEMENT,
        "the limit for an announcement is {LONGEST_ANNOUNCEMENT} characters"
    );
    club.set_sign(Sign::Announcement, text)?;
    Ok(format!("The announcement is {}", if text.is_empty() { "cleared" } else { "on the title" }))
}

fn name_the_club(club: &Club, name: &str) -> Result<String> {
    ensure!(name.is_empty() || is_a_name(name), "a club's name is up to 20 characters");
    club.set_sign(Sign::Name, name)?;
    Ok(match name {
        "" => "The club has no name".into(),
        _ => format!("The club is called {name}"),
    })
}
