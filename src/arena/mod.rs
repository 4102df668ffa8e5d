//! A match of any number of seats: who attacks whom, and who places where.
//!
//! Garbage and a win are inputs in a seat's own log, so that any seat can be played back alone.

mod clock;
mod places;
mod seat;
mod targets;
#[cfg(test)]
mod tests;

use std::ops::{Index, IndexMut};

pub use clock::{Clock, Tempo};
pub use places::Team;
#[cfg(unix)]
pub use places::{Achievement, MAX_TEAMS};
pub use seat::{Log, Logged, MAX_TIME, Seat};

use crate::game::{Event, Game, Input, Rules, Ticks};
use targets::Targets;

pub const MAX_SEATS: usize = 8;
const MAX_EVENTS: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatId(pub usize);

impl SeatId {
    pub const FIRST: Self = Self(0);
}

#[derive(Clone, Debug)]
pub struct SeatEvent {
    pub seat: SeatId,
    /// On that seat's clock.
    pub at: Ticks,
    pub event: Event,
}

/// Rows of garbage, and the seat that they go to.
#[derive(Clone, Copy, Debug)]
pub struct Attack {
    pub target: SeatId,
    pub rows: u32,
}

/// [`Match::advance`] and [`Match::input`] play all seats on one clock, and pass on their attacks.
/// A seat that is played by itself, as in a replay or a room, affects no other.
#[derive(Clone, Debug)]
pub struct Match {
    seats: Vec<Seat>,
    /// The team of each seat. A match without teams may leave it empty.
    teams: Vec<Option<Team>>,
    targets: Targets,
    events: Vec<SeatEvent>,
    /// A room's referee delivers the attacks and names the winner, so the match does neither.
    has_referee: bool,
}

impl Match {
    /// Takes the rules of each seat, which differ at least in their handling. All get the same pieces.
    pub fn new(rules: Vec<Rules>, seed: u64) -> Self {
        let count = rules.len();
        Self::of(rules.into_iter().map(|rules| Seat::new(rules, seed, count)).collect())
    }

    fn of(seats: Vec<Seat>) -> Self {
        let targets = Targets::new(seats.len());
        Self { seats, teams: Vec::new(), targets, events: Vec::new(), has_referee: false }
    }

    pub fn in_teams(self, teams: Vec<Option<Team>>) -> Self {
        Self { teams, ..self }
    }

    /// A match in a room, where each seat has its own clock.
    pub fn refereed(self) -> Self {
        Self { has_referee: true, ..self }
    }

    /// A match that keeps no logs, and so has no limit on its length and cannot go back.
    pub fn unrecorded(mut self) -> Self {
        self.seats.iter_mut().for_each(Seat::stop_recording);
        self
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    pub fn ids(&self) -> impl Iterator<Item = SeatId> + use<> {
        (0..self.seats.len()).map(SeatId)
    }

    pub fn game(&self, seat: SeatId) -> &Game {
        self[seat].game()
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.seats.iter().map(Seat::game)
    }

    /// The time on the clock that is furthest on.
    pub fn now(&self) -> Ticks {
        self.games().map(Game::now).max().unwrap_or_default()
    }

    pub fn is_over(&self) -> bool {
        self.games().all(Game::is_over)
    }

    pub fn is_full(&self) -> bool {
        self.seats.iter().any(Seat::is_full)
    }

    pub fn next_due(&self) -> Option<Ticks> {
        self.games().filter_map(Game::next_due).min()
    }

    pub fn advance(&mut self, to: Ticks) {
        while self.now() < to && !self.is_over() && !self.is_full() {
            // The seats stop wherever one may attack, so that garbage arrives at its own tick.
            let step = self.next_due().map_or(to, |due| due.min(to));
            // Nobody has looked at so many events, so they are too old to show.
            if self.events.len() > MAX_EVENTS {
                self.events.clear();
            }
            self.seats.iter_mut().for_each(|seat| seat.advance(step));
            self.trade();
        }
    }

    pub fn input(&mut self, seat: SeatId, input: Input) {
        self[seat].input(input);
        self.trade();
    }

    pub fn release_keys(&mut self, seat: SeatId) {
        for action in self.game(seat).keys_down() {
            self.input(seat, Input::Release(action));
        }
    }

    /// Delivers the new attacks, and gives the win to the side that survives.
    fn trade(&mut self) {
        if self.has_referee {
            return;
        }
        for Attack { target, rows } in self.route_attacks(&[]) {
            self[target].input(Input::Garbage(rows));
        }
        for survivor in self.survivors() {
            self[survivor].input(Input::Win);
        }
    }

    /// Finds a target for each attack since the last call. The seats that are `away` are spared.
    pub fn route_attacks(&mut self, away: &[SeatId]) -> Vec<Attack> {
        let first_new = self.collect_events();
        let mut attacks = Vec::new();
        for SeatEvent { seat, event, .. } in &self.events[first_new..] {
            if let &Event::Attacked(rows) = event
                && let Some(target) = self.target(*seat, away)
            {
                self.targets.note(*seat, target);
                attacks.push(Attack { target, rows });
            }
        }
        attacks
    }

    /// Where a seat's next attack will go.
    pub fn target(&self, attacker: SeatId, away: &[SeatId]) -> Option<SeatId> {
        let can_be_hit = |seat: &SeatId| !self[*seat].has_stopped() && !away.contains(seat);
        let rivals = self.targets.in_turn(attacker);
        rivals.filter(|&seat| !self.are_allies(attacker, seat)).find(can_be_hit)
    }

    /// Takes in the seats' new events, and returns where they start.
    fn collect_events(&mut self) -> usize {
        let first = self.events.len();
        for (seat, played) in self.ids().zip(&mut self.seats) {
            self.events.extend(played.take_events().map(|(at, event)| SeatEvent {
                seat,
                at,
                event,
            }));
        }
        first
    }

    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        self.collect_events();
        std::mem::take(&mut self.events)
    }

    /// The match as it stood at the end of tick `to`.
    pub fn at(&self, to: Ticks) -> Self {
        Self::of(self.seats.iter().map(|seat| seat.at(to)).collect()).in_teams(self.teams.clone())
    }

    /// The match as it stood just after one seat had locked so many pieces.
    pub fn after_pieces(&self, seat: SeatId, pieces: u32) -> Self {
        let rewound = self[seat].after_pieces(pieces);
        let mut earlier = self.at(rewound.game().now());
        earlier[seat] = rewound;
        earlier
    }
}

impl Index<SeatId> for Match {
    type Output = Seat;

    fn index(&self, seat: SeatId) -> &Seat {
        &self.seats[seat.0]
    }
}

impl IndexMut<SeatId> for Match {
    fn index_mut(&mut self, seat: SeatId) -> &mut Seat {
        &mut self.seats[seat.0]
    }
}
