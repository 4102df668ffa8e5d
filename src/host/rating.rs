//! What a club's room does about ratings: it logs each rated round, and follows which pairs have
//! had all of theirs for the day.

use super::Clock;
use crate::room::{RatedRound, RatedSeat, Referee};
use crate::store::{Club, LoggedRound, Placing};

pub struct Scorekeeper {
    club: Club,
    clock: Clock,
    /// The day, and the length of its log, when the referee was last told of the pairs.
    seen: Option<(String, u64)>,
}

impl Scorekeeper {
    pub fn new(club: Club, clock: Clock) -> Self {
        Self { club, clock, seen: None }
    }

    /// The round is on the disk when this returns, so a room calls it before it sends anything.
    pub fn log(&self, RatedRound { seats, replay }: RatedRound) {
        let now = (self.clock)();
        let placing = |seat: &RatedSeat| Placing {
            guest: seat.player,
            place: seat.place,
            team: seat.team.map(|team| team.number().into()),
        };
        let round = LoggedRound::new(seats.iter().map(placing).collect(), now);
        if let Err(fault) = self.club.log_round(&round, &replay) {
            self.club.log(now, &format!("Round {}: {fault:#}", round.id));
        }
    }

    /// A day's log may be long, so it is read only between rounds, and only when it has changed.
    pub fn brief(&mut self, referee: &mut Referee) {
        if referee.is_playing() {
            return;
        }
        let now = (self.clock)();
        let length = self.club.log_of_day(now).metadata().map_or(0, |log| log.len());
        let state = Some((now.day(), length));
        if state != self.seen {
            self.seen = state;
            referee.set_spent_pairs(self.club.spent_pairs(now));
        }
    }
}
