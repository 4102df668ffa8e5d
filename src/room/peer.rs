//! One connection to the room: its limits, and how much of the room it has been told.
//!
//! Nothing is queued for a round. What a peer lacks is worked out when it can take more, so a
//! watcher who comes late, a player who comes back and a slow reader are all the same case.

use super::cursor::TIME_STEP;
use super::lobby::Lobby;
use super::protocol::{
    self, Cursor, FromRoom, Lines, MAX_TO_ROOM, MemberId, Move, SeatState, ToRoom, encode,
};
use super::round::{Foul, Round};
use crate::arena::{Clock, SeatId};
use crate::game::{Ticks, Uptime};

/// A move costs 1. A peer earns so much a second, and can save up so much.
const ALLOWANCE: u64 = 250;
const MOST_SAVED: u64 = 2500;
/// About this much of a round is prepared at a time.
const BATCH: usize = 16 << 10;
/// A peer that has this much waiting is not reading.
const MOST_WAITING: usize = 256 << 10;

pub struct Peer {
    pub member: Option<MemberId>,
    pub has_greeted: bool,
    /// It has been told goodbye, and is closed once that has gone out.
    pub is_leaving: bool,
    pub heard: Uptime,
    pub pinged: Uptime,
    /// When it last answered a ping, which shows that it reads.
    pub answered: Uptime,
    pub flushed: Uptime,
    lines: Lines,
    /// It is in thousandths.
    allowance: u64,
    waiting: Vec<u8>,
    rules: String,
    lobby: protocol::Lobby,
    round: Option<Told>,
}

/// How much of a round the peer has.
struct Told {
    number: u32,
    cursors: Vec<Cursor>,
    states: Vec<SeatState>,
    /// It is set while the peer plays its seat.
    own: Option<Own>,
}

struct Own {
    attacks: usize,
    clock: Option<Clock>,
}

impl Peer {
    pub fn new(now: Uptime) -> Self {
        let mut peer = Self {
            member: None,
            has_greeted: false,
            is_leaving: false,
            heard: now,
            pinged: now,
            answered: now,
            flushed: Uptime::default(),
            lines: Lines::default(),
            allowance: 1000 * MOST_SAVED,
            waiting: Vec::new(),
            rules: String::new(),
            lobby: protocol::Lobby::default(),
            round: None,
        };
        peer.send(&FromRoom::Tetris(protocol::VERSION));
        peer
    }

    pub fn feed(&mut self, bytes: &[u8], now: Uptime) -> Result<(), Foul> {
        let earned = (now - std::mem::replace(&mut self.heard, now)).0 * ALLOWANCE;
        self.allowance = (self.allowance + earned).min(1000 * MOST_SAVED);
        self.lines.feed(bytes);
        self.spend(bytes.len() as u64 / 64)
    }

    pub fn next_message(&mut self) -> Result<Option<ToRoom>, Foul> {
        let message = self.lines.next(MAX_TO_ROOM)?;
        self.spend(match message {
            None => 0,
            Some(ToRoom::Move(_) | ToRoom::Pong(_)) => 1,
            Some(ToRoom::Say(_)) => 100,
            // Each of these is work for everyone in the room, but a held key may repeat it.
            Some(_) => 6,
        })?;
        Ok(message)
    }

    fn spend(&mut self, cost: u64) -> Result<(), Foul> {
        self.allowance = self.allowance.checked_sub(1000 * cost).ok_or(Foul::Flood)?;
        Ok(())
    }

    pub fn send(&mut self, message: &FromRoom) {
        encode(message, &mut self.waiting);
    }

    /// Says goodbye, and returns whose connection this was.
    pub fn dismiss(&mut self, why: &str) -> Option<MemberId> {
        self.send(&FromRoom::Goodbye(why.into()));
        self.is_leaving = true;
        self.member.take()
    }

    pub fn is_not_reading(&self) -> bool {
        self.waiting.len() > MOST_WAITING
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.waiting)
    }

    pub fn has_round(&self) -> bool {
        self.round.is_some()
    }

    /// Whether its moves are for this round.
    pub fn plays_in(&self, round: &Round) -> bool {
        self.round.as_ref().is_some_and(|told| told.number == round.number && told.own.is_some())
    }

    pub fn tell_lobby(&mut self, lobby: &Lobby) {
        if self.rules != lobby.rules_text {
            self.rules.clone_from(&lobby.rules_text);
            self.send(&FromRoom::Rules(self.rules.clone()));
        }
        if !lobby.looks_like(&self.lobby) {
            self.lobby = lobby.view();
            self.send(&FromRoom::Lobby(self.lobby.clone()));
        }
    }

    /// Prepares what the peer lacks of the round, and says whether that was all of it.
    pub fn tell_round(&mut self, round: &Round, now: Uptime) -> bool {
        let seat = self.member.and_then(|member| round.seat_of(member));
        let (number, seats, out) = (round.number, round.entrants.len(), &mut self.waiting);
        self.round.take_if(|told| told.number != number);
        let told = self.round.get_or_insert_with(|| {
            encode(
                &FromRoom::Start {
                    number,
                    header: round.header.clone(),
                    seat: seat.map(|seat| seat.0),
                },
                out,
            );
            Told {
                number,
                cursors: vec![Cursor::default(); seats],
                states: vec![SeatState::default(); seats],
                own: None,
            }
        });
        if let Some(seat) = seat
            && let Some(ended_at) = round.entrants[seat.0].ended_at
            && told.own.take().is_some()
        {
            told.cursors[seat.0] = ended_at;
            encode(&FromRoom::Taken(ended_at), out);
        }
        for id in round.games.ids().filter(|&id| Some(id) != seat || told.own.is_none()) {
            let least_time = if Some(id) == seat { Ticks::ONE } else { TIME_STEP };
            while let Some(Move(wait, code)) = told.cursors[id.0].next(&round.games[id], least_time)
            {
                encode(&FromRoom::Move(id.0, wait, code), out);
                if out.len() > BATCH {
                    return false;
                }
            }
        }
        if let Some(seat) = seat.filter(|&seat| round.is_playing(seat)) {
            told.tell_own(round, seat, now, out);
        }
        for (id, state) in round.games.ids().zip(&mut told.states) {
            if std::mem::replace(state, round.state(id)) != *state {
                encode(&FromRoom::Seat(id.0, *state), out);
            }
        }
        true
    }
}

impl Told {
    fn tell_own(&mut self, round: &Round, seat: SeatId, now: Uptime, out: &mut Vec<u8>) {
        let entrant = &round.entrants[seat.0];
        let own = self.own.get_or_insert_with(|| {
            encode(&FromRoom::Yours, out);
            Own { attacks: entrant.taken, clock: None }
        });
        for (number, attack) in entrant.attacks.iter().enumerate().skip(own.attacks) {
            encode(&FromRoom::Garbage(number, attack.rows), out);
        }
        own.attacks = entrant.attacks.len();
        if own.clock != Some(entrant.clock) {
            own.clock = Some(entrant.clock);
            match entrant.clock.start() {
                Some(start) => encode(&FromRoom::Go((start - now).0), out),
                None => encode(&FromRoom::Stop, out),
            }
        }
    }
}
