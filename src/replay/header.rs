//! Who plays a match, and by which set-up.

use crate::arena::{Match, SeatId, Team};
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
    #[cfg(unix)]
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

    /// The same match as the record of another of its seats.
    pub fn seen_from(&self, seat: SeatId) -> Self {
        Self { own: seat, ..self.clone() }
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
