//! One connection to the room: its limits, and how much of the room it has been sent.
//!
//! Nothing is queued for a round. What a peer lacks is worked out when it can take more, so a
//! watcher who comes late, a player who comes back and a slow reader are all the same case.

use super::allowance::Allowance;
use super::cursor::TIME_STEP;
use super::lobby::Lobby;
use super::protocol::{
    self, Cursor, FromRoom, MAX_TO_ROOM, MemberId, MessageReader, SeatState, Step, ToRoom, encode,
};
use super::round::{Round, Violation};
use crate::arena::{Clock, SeatId};
use crate::game::{Ticks, Uptime};

/// About this much of a round is prepared at a time.
const BATCH: usize = 16 << 10;
/// A peer that has this much waiting is not reading.
const MOST_WAITING: usize = 256 << 10;

pub struct Peer {
    pub member: Option<MemberId>,
    /// The version of the protocol, once the peer has sent it.
    pub version: Option<u32>,
    /// Whether the peer has been sent its last message. It is closed once that has gone out.
    pub is_leaving: bool,
    pub last_received: Uptime,
    pub last_ping: Uptime,
    /// An answer to a ping shows that the peer reads what it is sent.
    pub last_pong: Uptime,
    pub last_flush: Uptime,
    reader: MessageReader,
    allowance: Allowance,
    waiting: Vec<u8>,
    sent_rules: String,
    sent_lobby: protocol::Lobby,
    sent_round: Option<SentRound>,
}

/// How much of a round the peer has been sent.
struct SentRound {
    number: u32,
    cursors: Vec<Cursor>,
    states: Vec<SeatState>,
    /// `None` unless the peer is playing its seat.
    seat: Option<SentSeat>,
}

/// What a peer has been sent about the seat that it plays.
struct SentSeat {
    attacks: usize,
    clock: Option<Clock>,
}

impl Peer {
    pub fn new(now: Uptime) -> Self {
        let mut peer = Self {
            member: None,
            version: None,
            is_leaving: false,
            last_received: now,
            last_ping: now,
            last_pong: now,
            last_flush: Uptime::default(),
            reader: MessageReader::default(),
            allowance: Allowance::FULL,
            waiting: Vec::new(),
            sent_rules: String::new(),
            sent_lobby: protocol::Lobby::default(),
            sent_round: None,
        };
        peer.send(&FromRoom::Tetris(protocol::VERSION));
        peer
    }

    pub fn feed(&mut self, bytes: &[u8], now: Uptime) -> Result<(), Violation> {
        self.allowance.earn(now - self.last_received);
        self.last_received = now;
        self.reader.feed(bytes);
        self.allowance.pay_for_bytes(bytes.len())
    }

    pub fn next_message(&mut self) -> Result<Option<ToRoom>, Violation> {
        let message = self.reader.next(MAX_TO_ROOM)?;
        if let Some(message) = &message {
            self.allowance.pay_for_message(message)?;
        }
        Ok(message)
    }

    pub fn send(&mut self, message: &FromRoom) {
        encode(message, &mut self.waiting);
    }

    /// Says goodbye, and returns whose connection this was.
    pub fn dismiss(&mut self, reason: &str) -> Option<MemberId> {
        self.send(&FromRoom::Goodbye(reason.into()));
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
        self.sent_round.is_some()
    }

    /// Whether the peer's steps are for this round.
    pub fn plays_in(&self, round: &Round) -> bool {
        let sent = self.sent_round.as_ref();
        sent.is_some_and(|sent| sent.number == round.number && sent.seat.is_some())
    }

    /// Sends the rules and the lobby, if they have changed.
    pub fn send_lobby(&mut self, lobby: &Lobby) {
        if self.sent_rules != lobby.rules_text {
            self.sent_rules.clone_from(&lobby.rules_text);
            self.send(&FromRoom::Rules(self.sent_rules.clone()));
        }
        if !lobby.looks_like(&self.sent_lobby) {
            self.sent_lobby = lobby.view();
            self.send(&FromRoom::Lobby(self.sent_lobby.clone()));
        }
    }

    /// Sends a batch of what the peer lacks of the round, and says whether that was all of it.
    pub fn send_round(&mut self, round: &Round, now: Uptime) -> bool {
        let seat = self.member.and_then(|member| round.seat_of(member));
        let out = &mut self.waiting;
        self.sent_round.take_if(|sent| sent.number != round.number);
        let sent = self.sent_round.get_or_insert_with(|| SentRound::start(round, seat, out));
        if let Some(seat) = seat {
            sent.take_back_if_ended(round, seat, out);
        }
        let is_all = sent.send_logs(round, seat, out);
        if !is_all {
            return false;
        }
        if let Some(seat) = seat
            && round.is_playing(seat)
        {
            sent.send_seat(round, seat, now, out);
        }
        sent.send_states(round, out);
        true
    }
}

impl SentRound {
    fn start(round: &Round, seat: Option<SeatId>, out: &mut Vec<u8>) -> Self {
        let number = round.number;
        let header = round.header.to_string();
        let seat = seat.map(|seat| seat.0);
        encode(&FromRoom::Start { number, header, seat, is_rated: round.is_rated() }, out);
        let seats = round.entrants.len();
        Self {
            number,
            cursors: vec![Cursor::default(); seats],
            states: vec![SeatState::default(); seats],
            seat: None,
        }
    }

    /// Takes the seat from its player, if the referee has ended its game.
    fn take_back_if_ended(&mut self, round: &Round, seat: SeatId, out: &mut Vec<u8>) {
        if let Some(ended_at) = round.entrants[seat.0].ended_at
            && self.seat.is_some()
        {
            self.seat = None;
            self.cursors[seat.0] = ended_at;
            encode(&FromRoom::Taken(ended_at), out);
        }
    }

    /// Sends the logs of the seats that the peer is not playing. False if a batch held only part.
    fn send_logs(&mut self, round: &Round, seat: Option<SeatId>, out: &mut Vec<u8>) -> bool {
        for id in round.games.ids() {
            let is_theirs = Some(id) == seat;
            if is_theirs && self.seat.is_some() {
                continue;
            }
            // A player must have their seat to the tick before they take it over.
            let least_time = if is_theirs { Ticks::ONE } else { TIME_STEP };
            let cursor = &mut self.cursors[id.0];
            while let Some(Step(wait, code)) = cursor.next(&round.games[id], least_time) {
                encode(&FromRoom::Step(id.0, wait, code), out);
                if out.len() > BATCH {
                    return false;
                }
            }
        }
        true
    }

    /// Hands the seat to its player, and sends its new attacks and any change of its clock.
    fn send_seat(&mut self, round: &Round, seat: SeatId, now: Uptime, out: &mut Vec<u8>) {
        let entrant = &round.entrants[seat.0];
        let sent = self.seat.get_or_insert_with(|| {
            encode(&FromRoom::Yours, out);
            SentSeat { attacks: entrant.taken, clock: None }
        });
        for (number, attack) in entrant.attacks.iter().enumerate().skip(sent.attacks) {
            encode(&FromRoom::Garbage(number, attack.rows), out);
        }
        sent.attacks = entrant.attacks.len();
        if sent.clock != Some(entrant.clock) {
            sent.clock = Some(entrant.clock);
            match entrant.clock.start() {
                Some(start) => encode(&FromRoom::Go((start - now).0), out),
                None => encode(&FromRoom::Stop, out),
            }
        }
    }

    fn send_states(&mut self, round: &Round, out: &mut Vec<u8>) {
        for (id, sent) in round.games.ids().zip(&mut self.states) {
            let state = round.state(id);
            if *sent != state {
                *sent = state;
                encode(&FromRoom::Seat(id.0, state), out);
            }
        }
    }
}
