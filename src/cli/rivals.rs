//! `tetris challenge`, `who` and `ladder`, at a club or through `--via`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::flags::SettingFlags;
use super::launch::{Request, launch, read_layers, today};
use super::output;
use super::rooms::{self, Via};
use crate::app::{Launch, Opening};
use crate::host::{self, Desk, DeskRequest, Location, Present};
use crate::settings::Layer;
use crate::store::{Club, PlayerId, ROUNDS_TO_SETTLE, Store, Warnings};
use crate::terminal;

#[derive(Args)]
#[command(settings = rooms::is_for_joining)]
pub struct Challenge {
    /// The guest to challenge; with none, anyone may accept
    #[arg(value_name = "NAME")]
    rival: Option<String>,
    #[command(flatten)]
    via: Via,
}

#[derive(Args)]
pub struct Listing {
    #[command(flatten)]
    via: Via,
    /// Print as JSON
    #[arg(long)]
    json: bool,
}

impl Challenge {
    /// The challenge is made before the title opens, so that a refusal is printed.
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        if store.club.is_none() {
            self.via.club("challenge")?;
        }
        let layers = read_layers(flags, store)?;
        terminal::require()?;
        let place = self.via.place(&layers, store)?;
        let mut launch = launch(Opening::Menu, layers, store)?;
        let desk = Desk::open(place, today)?;
        let made = desk.ask::<()>(DeskRequest::Challenge(self.rival.clone()));
        made.inspect_err(|_| desk.close())?;
        launch.desk = Some(desk);
        Ok(Request::Open(launch.into()))
    }
}

/// Gives the game of a club's guest a desk, unless it has one.
pub fn with_a_desk(mut launch: Launch, store: &Store) -> Launch {
    if store.club.is_some() && launch.desk.is_none() {
        let desk = Location::here(store, "").and_then(|club| Desk::open(club, today));
        launch.desk = store.warnings.unless_ok("Challenges cannot reach you", desk);
    }
    launch
}

impl Listing {
    pub fn who(&self, store: &Store) -> Result<String> {
        match &store.club {
            Some(club) => who(club, store.player, self.json),
            None => self.ask_club("who", store),
        }
    }

    pub fn ladder(&self, store: &Store) -> Result<String> {
        match &store.club {
            // Damage to the log is for the organiser to hear of.
            Some(club) => ladder(club, self.json, &Warnings::default()),
            None => self.ask_club("ladder", store),
        }
    }

    fn ask_club(&self, command: &str, store: &Store) -> Result<String> {
        self.via.ask_club(command, self.json.then_some("--json").as_slice(), store)
    }
}

#[derive(Serialize)]
struct ListedGuest<'a> {
    name: &'a str,
    doing: String,
    rating: Option<i32>,
}

pub fn who(club: &Club, asker: Option<PlayerId>, as_json: bool) -> Result<String> {
    let who = host::who(club, asker, &club.ladder()?.rungs, today())?;
    if as_json {
        return output::json(&Vec::from_iter(who.guests.iter().map(|guest| ListedGuest {
            name: &guest.name,
            doing: guest.doing(),
            rating: guest.rung.as_ref().map(|rung| rung.rating),
        })));
    }
    if who.guests.is_empty() {
        return Ok("Nobody is on.\n".into());
    }
    let row = |guest: &Present| {
        let rating = guest.rung.as_ref().map(|rung| rung.marked_rating());
        [guest.name.clone(), guest.doing(), rating.unwrap_or_default()]
    };
    let mut text = output::columns(&Vec::from_iter(who.guests.iter().map(row)));
    if !who.rooms.is_empty() {
        text += "\nRooms:\n";
        text += &rooms::described(who.rooms)?;
    }
    Ok(text)
}

pub fn ladder(club: &Club, as_json: bool, warnings: &Warnings) -> Result<String> {
    let ladder = club.ladder()?;
    if let Some(place) = ladder.damage {
        warnings.add(format!("{place}: this round is damaged, and is skipped"));
    }
    if as_json {
        return output::json(&ladder.rungs);
    }
    if ladder.rungs.is_empty() {
        return Ok("No rated round has been played yet. Start one with challenge.\n".into());
    }
    let mut rows = vec![["Rank", "Name", "Rating", "Wins", "Losses"].map(String::from)];
    for (rank, rung) in (1_u32..).zip(&ladder.rungs) {
        let name = rung.name.clone();
        rows.push([
            rank.to_string(),
            name,
            rung.marked_rating(),
            rung.wins.to_string(),
            rung.losses.to_string(),
        ]);
    }
    let mut text = output::columns(&rows);
    if ladder.rungs.iter().any(|rung| rung.newcomer) {
        text += &format!("? marks a newcomer, with fewer than {ROUNDS_TO_SETTLE} rounds.\n");
    }
    Ok(text)
}
