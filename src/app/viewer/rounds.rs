//! Choosing a round and a player from a match of several rounds.

use anyhow::Result;

use crate::app::{Context, Opening, Transition, step_round};
use crate::arena::SeatId;
use crate::input::Nav;
use crate::replay::Playback;

/// What a replay is opened for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Watch,
    Review,
}

impl Purpose {
    pub fn opening(self, playback: Playback) -> Opening {
        match self {
            Self::Watch => Opening::Replay(playback.into()),
            Self::Review => Opening::Review(playback.into()),
        }
    }
}

pub struct Rounds {
    /// Each round, or why it is refused.
    pub all: Vec<Result<Playback>>,
    pub selected: usize,
    pub seat: SeatId,
    pub purpose: Purpose,
}

impl Rounds {
    pub fn new(all: Vec<Result<Playback>>, seat: SeatId, purpose: Purpose) -> Self {
        Self { selected: all.iter().position(Result::is_ok).unwrap_or(0), all, seat, purpose }
    }

    /// The players, in the order of their seats.
    pub fn names(&self) -> Vec<&str> {
        let first = self.all.iter().flatten().take(1);
        let seats = first.flat_map(|round| &round.whole.header().seats);
        seats.map(|seat| seat.name.as_str()).collect()
    }

    pub(in crate::app) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        nav.scroll(&mut self.selected, self.all.len());
        match (nav, &self.all[self.selected]) {
            (Nav::Side(side) | Nav::Tab(side), _) => {
                self.seat = SeatId(step_round(self.seat.0, side, self.names().len()));
            }
            (Nav::Select, Ok(round)) => {
                let seat = round.whole.games.ids().find(|&seat| seat == self.seat);
                let played = round.whole.seen_from(seat.unwrap_or_default());
                return self.purpose.opening(Playback::of(&played)).open(cx);
            }
            _ => {}
        }
        Transition::by_default(nav)
    }
}
