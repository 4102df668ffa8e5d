//! Who places where. A side is a team, whose seats share a place, or a seat that has no team.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use super::{Match, Seat, SeatId};
use crate::game::{Game, Goal, Grade, Input, Outcome, Ticks};

pub const MAX_TEAMS: u8 = 4;

/// Teams are numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Team(u8);

impl Team {
    pub fn numbered(number: u8) -> Option<Self> {
        Self::first(MAX_TEAMS).find(|team| team.0 == number)
    }

    pub fn first(count: u8) -> impl Iterator<Item = Self> {
        (1..=count.min(MAX_TEAMS)).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }

    /// Its place in a list of all teams.
    pub fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl FromStr for Team {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let team = text.parse().ok().and_then(Self::numbered);
        team.ok_or_else(|| format!("a team is a number from 1 to {MAX_TEAMS}"))
    }
}

impl fmt::Display for Team {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Team {}", self.0)
    }
}

/// What places a game among others of its mode. The greater is the better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Achievement {
    Lines(u32),
    /// Rows of garbage that were dug through.
    Rows(u32),
    Combo(u32),
    Score(u64),
    Lasted(Ticks),
    /// In a battle, the game has not been lost.
    Survived,
    Finished(Reverse<Ticks>),
    /// In master, the grade, the level and the time.
    Grade(Grade, u32, Reverse<Ticks>),
}

impl Achievement {
    pub fn of(game: &Game) -> Self {
        let stats = game.stats();
        match (game.rules().goal(), game.outcome()) {
            (Goal::Outlast, Outcome::Won | Outcome::Unfinished) => Self::Survived,
            (Goal::Outlast | Goal::Survive, _) => Self::Lasted(game.now()),
            (Goal::Combo, _) => Self::Combo(stats.best_combo),
            (Goal::Endless | Goal::Time(_), _) => Self::Score(stats.score),
            (Goal::Level(_), _) => {
                Self::Grade(game.grade().unwrap_or_default(), game.level(), Reverse(game.now()))
            }
            (_, Outcome::Won) => Self::Finished(Reverse(game.now())),
            (Goal::Garbage(_), _) => Self::Rows(stats.dug),
            _ => Self::Lines(stats.lines),
        }
    }
}

/// How well a seat has done. The greater is the better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    has_stayed: bool,
    achievement: Achievement,
}

impl Match {
    pub fn team(&self, seat: SeatId) -> Option<Team> {
        self.teams.get(seat.0).copied().flatten()
    }

    /// A seat is its own ally.
    pub fn are_allies(&self, one: SeatId, other: SeatId) -> bool {
        one == other || self.team(one).is_some() && self.team(one) == self.team(other)
    }

    pub fn allies(&self, seat: SeatId) -> impl Iterator<Item = SeatId> {
        self.ids().filter(move |&other| self.are_allies(seat, other))
    }

    /// The first seat of each side.
    pub fn sides(&self) -> impl Iterator<Item = SeatId> {
        self.ids().filter(|&seat| self.allies(seat).next() == Some(seat))
    }

    /// Whether this seat or an ally is still playing.
    pub fn is_side_playing(&self, seat: SeatId) -> bool {
        self.allies(seat).any(|ally| !self.game(ally).is_over())
    }

    /// In a battle, the seats that are still playing after every other side has lost.
    pub fn survivors(&self) -> Vec<SeatId> {
        let playing = || self.ids().filter(|&seat| !self.game(seat).is_over());
        let Some(first) = playing().next() else { return Vec::new() };
        let is_battle = self.game(first).rules().mode.is_battle() && self.sides().count() > 1;
        if is_battle && playing().all(|seat| self.are_allies(first, seat)) {
            playing().collect()
        } else {
            Vec::new()
        }
    }

    /// How a seat stands, from 1. Allies share a place, and so do sides that tie. Whoever forfeits
    /// is behind all who do not, whatever their allies go on to do.
    pub fn place(&self, seat: SeatId) -> usize {
        let own = self.merit_of_side(seat);
        if own.has_stayed && self[seat].has_forfeited() {
            return self.sides().count();
        }
        1 + self.sides().filter(|&side| self.merit_of_side(side) > own).count()
    }

    /// The first seat of the side that is ahead of all others, unless that is a tie.
    pub fn winner(&self) -> Option<SeatId> {
        let best = self.sides().map(|side| self.merit_of_side(side)).max()?;
        let mut leaders = self.sides().filter(|&side| self.merit_of_side(side) == best);
        let winner = leaders.next()?;
        leaders.next().is_none().then_some(winner)
    }

    fn merit_of_side(&self, seat: SeatId) -> Merit {
        self.allies(seat).map(|ally| self[ally].merit()).fold(self[seat].merit(), Merit::max)
    }
}

impl Seat {
    pub fn has_forfeited(&self) -> bool {
        self.log().last().is_some_and(|last| last.input == Input::Forfeit)
    }

    fn merit(&self) -> Merit {
        Merit { has_stayed: !self.has_forfeited(), achievement: Achievement::of(self.game()) }
    }
}
