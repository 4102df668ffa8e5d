//! A match and its input logs, so that no input can skip the record.
//!
//! A [`Replay`] is the record alone. A [`Recording`] is a match in progress that keeps one, and a
//! [`Playback`] is one that has been played to its end.

mod date;
mod inputs;
mod playback;
mod read;
mod recording;
mod report;
#[cfg(test)]
mod tests;
mod version1;
mod write;

use std::sync::Arc;

use anyhow::{Result, ensure};
pub use date::Date;
#[cfg(test)]
pub use inputs::read_input;
pub use playback::Playback;
pub use read::{Damaged, Save};
pub use recording::{Recording, Rewind, Silence, Unranked};
pub use report::{PieceReport, Report, Totals};

use crate::arena::{Log, Match, SeatId, Team};
use crate::game::Ticks;
use crate::settings::Setup;

/// What is known of a match before it starts.
#[derive(Clone, Debug)]
pub struct Header {
    pub seats: Vec<Player>,
    /// The seat of the player whose record this is.
    pub own: SeatId,
}

/// Who has a seat, and the set-up that they play by, with their handling.
#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    pub setup: Setup,
    pub team: Option<Team>,
}

impl Player {
    /// A player who has no team.
    pub fn new(name: &str, setup: Setup) -> Self {
        Self { name: name.into(), setup, team: None }
    }

    /// What the player's side is called: their team, or else themselves.
    pub fn side_name(&self) -> String {
        self.team.map_or_else(|| self.name.clone(), |team| team.to_string())
    }
}

impl Header {
    /// A player alone, with another at the same keyboard, or in a battle against the bot.
    pub fn local(setup: Setup) -> Self {
        let rival = if setup.players > 1 {
            Some("Player 2")
        } else {
            setup.rules.mode.is_battle().then(|| setup.opponent_name())
        };
        let rival = rival.map(|name| Player::new(name, setup.clone()));
        let mut header = Self::of_one_seat(setup);
        header.seats.extend(rival);
        header
    }

    pub fn of_one_seat(setup: Setup) -> Self {
        Self { seats: vec![Player::new("", setup)], own: SeatId::FIRST }
    }

    /// Names the player whose record this is.
    pub fn called(mut self, name: &str) -> Self {
        self.seats[self.own.0].name = name.into();
        self
    }

    /// The player whose record this is.
    pub fn player(&self) -> &Player {
        &self.seats[self.own.0]
    }

    pub fn setup(&self) -> &Setup {
        &self.player().setup
    }

    /// A header that names no seed has seed 0.
    pub fn new_match(&self) -> Match {
        let rules = self.seats.iter().map(|seat| seat.setup.rules.clone());
        let teams = self.seats.iter().map(|seat| seat.team);
        Match::new(rules.collect(), self.setup().seed.unwrap_or(0)).in_teams(teams.collect())
    }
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

    pub fn play(&self) -> Result<Recording> {
        let mut games = self.header.new_match();
        for (id, track) in games.ids().zip(&self.tracks) {
            let seat = &mut games[id];
            seat.follow(&track.log, track.end);
            let is_whole = seat.log().len() == track.log.len() && seat.game().now() == track.end;
            ensure!(is_whole || !seat.is_full(), TOO_LONG);
        }
        games.take_events();
        let (assisted, rewinds) = (self.assisted, self.rewinds.clone());
        Ok(Recording { header: self.header.clone(), games, assisted, rewinds })
    }

    /// How a result that the file claims differs from that of its inputs, if any does.
    pub fn mismatch(&self, played: &Recording) -> Option<String> {
        self.tracks.iter().zip(played.games.games()).find_map(|(track, game)| {
            let (claimed, real) = (track.claimed?, Totals::of(game));
            (claimed != real).then(|| {
                format!("its recorded result ({claimed}) differs from that of its inputs ({real})")
            })
        })
    }
}

const TOO_LONG: &str = "the game is too long to play back; the limit is about a million pieces";
