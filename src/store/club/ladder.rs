//! The ladder, and each guest's record. Both are worked out afresh from the log of rounds and the
//! list of guests, in memory that grows only with the guests.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, VecDeque};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::ratings::Ratings;
use super::rounds::{LoggedRound, Placing};
use super::{Club, ListStamp};
use crate::store::{Names, PlayerId};

/// With fewer rounds than this, a guest's rating says little.
pub const ROUNDS_TO_SETTLE: u32 = 10;
const RECENT_ROUNDS: usize = 30;

pub struct Ladder {
    /// Everyone who has played a rated round, best first.
    pub rungs: Vec<Rung>,
    /// Where the first line of the log that had to be skipped is.
    pub damage: Option<String>,
}

/// Two stamps differ if the ladder may have changed between them.
#[derive(PartialEq)]
pub struct LadderStamp(u64, ListStamp);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rung {
    pub name: String,
    pub rating: i32,
    pub wins: u32,
    pub losses: u32,
    pub newcomer: bool,
}

impl Rung {
    /// A question mark follows a newcomer's rating.
    pub fn marked_rating(&self) -> String {
        format!("{}{}", self.rating, if self.newcomer { "?" } else { " " })
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Record {
    /// Those who were met most come first.
    pub rivals: Vec<Rivalry>,
    /// The latest comes first.
    pub recent: Vec<RecentRound>,
}

/// How often a guest placed above a rival, and below.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Rivalry {
    pub name: String,
    pub wins: u32,
    pub losses: u32,
}

/// A round as one guest saw it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecentRound {
    pub id: String,
    pub seat: usize,
    pub place: usize,
    pub opponents: Vec<String>,
}

impl Club {
    pub fn ladder(&self) -> Result<Ladder> {
        let names = self.names();
        let mut ratings = Ratings::default();
        let damage = self.read_rounds(|round| {
            if round.counts(&names) {
                ratings.add(&round.seats);
            }
        })?;
        let mut rungs = Vec::new();
        for (guest, tally) in ratings.tallies {
            rungs.push(Rung {
                name: names[&guest].clone(),
                rating: tally.rating().round() as i32,
                wins: tally.wins,
                losses: tally.losses,
                newcomer: tally.rounds < ROUNDS_TO_SETTLE,
            });
        }
        rungs.sort_by(|a, b| b.rating.cmp(&a.rating).then_with(|| a.name.cmp(&b.name)));
        Ok(Ladder { rungs, damage })
    }

    pub fn ladder_stamp(&self) -> LadderStamp {
        LadderStamp(self.log_length(), self.list_stamp())
    }

    pub fn record(&self, guest: PlayerId) -> Result<Record> {
        let names = self.names();
        let mut rivals = BTreeMap::<&str, Rivalry>::new();
        let mut recent = VecDeque::new();
        self.read_rounds(|round| {
            let seat = round.seats.iter().position(|seat| seat.guest == guest);
            let Some(seat) = seat.filter(|_| round.counts(&names)) else { return };
            let own = round.seats[seat];
            for other in round.seats.iter().filter(|other| own.opposes(other)) {
                rivals.entry(&names[&other.guest]).or_default().count(&own, other);
            }
            recent.push_front(RecentRound::of(round, seat, &names));
            recent.truncate(RECENT_ROUNDS);
        })?;
        let named = |(name, rivalry): (&str, Rivalry)| Rivalry { name: name.into(), ..rivalry };
        let mut rivals = Vec::from_iter(rivals.into_iter().map(named));
        rivals.sort_by_key(|rival| Reverse(rival.wins + rival.losses));
        Ok(Record { rivals, recent: recent.into() })
    }
}

impl Rivalry {
    fn count(&mut self, own: &Placing, rival: &Placing) {
        match own.place.cmp(&rival.place) {
            Ordering::Less => self.wins += 1,
            Ordering::Greater => self.losses += 1,
            Ordering::Equal => {}
        }
    }
}

impl RecentRound {
    fn of(round: LoggedRound, seat: usize, names: &Names) -> Self {
        let own = round.seats[seat];
        let opponents = round.seats.iter().filter(|other| own.opposes(other));
        let opponents = opponents.map(|other| names[&other.guest].clone()).collect();
        Self { id: round.id, seat, place: own.place, opponents }
    }
}
