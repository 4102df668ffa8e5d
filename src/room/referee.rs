//! The room itself: it takes what each connection sends, and says what each is to be sent.

use std::collections::BTreeMap;

use super::cursor::TIME_STEP;
use super::lobby::{Lobby, MAX_MEMBERS};
use super::peer::Peer;
use super::protocol::{
    FromRoom, Hello, MAX_CHAT, MemberId, Order, SILENCE, Setup, ToRoom, VERSION,
};
use super::round::{BotTurn, Foul, HOLD_TIME, Round};
use super::rules;
use crate::arena::SeatId;
use crate::bot::{Search, Suggestion};
use crate::game::{Random, Ticks, Uptime};
use crate::notation::printable;

const PING_EVERY: Ticks = Ticks(500);
/// How long a connection has to say who it is.
const TIME_TO_GREET: Ticks = Ticks::seconds(10);
/// It has less while others may be waiting, so that silent connections keep no player out.
const TIME_TO_GREET_IN_A_CROWD: Ticks = Ticks::seconds(1);
/// There is room for every member, and for as many again who are on their way in.
const MAX_CONNECTIONS: usize = 160;
/// Between rounds, someone who is silent for this long is not waited for.
const LOBBY_SILENCE: Ticks = Ticks::seconds(10);
/// A room with nobody in it and no seat to keep ends after this long.
const EMPTY_FOR: Ticks = Ticks::seconds(5);
/// Moves are gathered for this long at most, which spares everyone a frame for each.
const PLAYER_GAP: Ticks = Ticks(10);
const WATCHER_GAP: Ticks = Ticks(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

pub struct Referee {
    lobby: Lobby,
    /// The one in play, or else the last.
    round: Option<Round>,
    is_counted: bool,
    peers: BTreeMap<PeerId, Peer>,
    random: Random,
    now: Uptime,
    last_occupied: Uptime,
    /// When a peer that was sent something a moment ago can next be.
    next_flush: Option<Uptime>,
}

impl Referee {
    pub fn new(name: String, setup: Setup, chance: u64) -> anyhow::Result<Self> {
        Ok(Self {
            lobby: Lobby::new(name, setup)?,
            round: None,
            is_counted: true,
            peers: BTreeMap::new(),
            random: Random::new(chance),
            now: Uptime::default(),
            last_occupied: Uptime::default(),
            next_flush: None,
        })
    }

    /// Whether new connections have to wait.
    pub fn is_crowded(&self) -> bool {
        self.peers.len() >= MAX_CONNECTIONS
    }

    pub fn connect(&mut self, id: PeerId, now: Uptime) {
        self.peers.insert(id, Peer::new(now));
    }

    /// The connection has gone, but its member keeps their place for a while.
    pub fn disconnect(&mut self, id: PeerId, now: Uptime) {
        self.now = now;
        let Some(member) = self.peers.remove(&id).and_then(|peer| peer.member) else { return };
        self.hold(member);
        if let Some(member) = self.lobby.member(member) {
            member.private.gone_since = Some(now);
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8], now: Uptime) {
        self.now = now;
        if let Err(foul) = self.read(id, bytes) {
            self.dismiss(id, reason(foul));
        }
    }

    fn read(&mut self, id: PeerId, bytes: &[u8]) -> Result<(), Foul> {
        if let Some(peer) = self.peers.get_mut(&id).filter(|peer| !peer.is_leaving) {
            peer.feed(bytes, self.now)?;
        }
        while let Some(peer) = self.peers.get_mut(&id).filter(|peer| !peer.is_leaving) {
            match (peer.next_message()?, peer.has_greeted, peer.member) {
                (None, ..) => break,
                (Some(ToRoom::Tetris(VERSION)), false, _) => peer.has_greeted = true,
                (Some(ToRoom::Tetris(_)), false, _) => {
                    self.dismiss(id, "This room runs another version of tetris.")
                }
                (Some(ToRoom::Summary), true, None) => {
                    peer.send(&FromRoom::Summary(self.lobby.summary(!self.is_counted)));
                    peer.is_leaving = true;
                }
                (Some(ToRoom::Hello(hello)), true, None) => self.welcome(id, hello),
                (Some(message), _, Some(member)) => self.act(id, member, message)?,
                (Some(_), _, None) => return Err(Foul::Nonsense),
            }
        }
        Ok(())
    }

    fn welcome(&mut self, id: PeerId, hello: Hello) {
        let member = match self.lobby.returning(&hello) {
            Some(member) => member,
            None if self.lobby.members.len() >= MAX_MEMBERS => {
                return self.dismiss(id, "This room is full.");
            }
            None => self.lobby.admit(hello),
        };
        if let Some(old) = self.peer_of(member) {
            old.dismiss("You have joined this room again from somewhere else.");
            self.hold(member);
        }
        if let Some((peer, own)) = self.peers.get_mut(&id).zip(self.lobby.member(member)) {
            (peer.member, own.private.gone_since, own.public.away) = (Some(member), None, false);
            peer.send(&FromRoom::Welcome(member));
        }
    }

    fn act(&mut self, id: PeerId, member: MemberId, message: ToRoom) -> Result<(), Foul> {
        let (now, is_host, seat) =
            (self.now, self.lobby.host() == Some(member), self.seat_of(member));
        let (Some(peer), Some(own)) = (self.peers.get_mut(&id), self.lobby.member(member)) else {
            return Ok(());
        };
        match (message, self.round.as_mut().zip(seat)) {
            (ToRoom::Move(played), Some((round, seat))) if peer.plays_in(round) => {
                round.play(seat, played, now)?
            }
            // The room has just ended this player's game, and they have yet to hear of it.
            (ToRoom::Move(_), Some(_)) => {}
            (ToRoom::Pong(sent), _) => {
                peer.answered = now;
                // A figure that changed at every ping would have everyone told of it.
                let (time, shown) = ((now - Uptime(sent)).0, &mut own.public.round_trip_ms);
                if shown
                    .is_none_or(|shown| self.is_counted && shown.abs_diff(time) > 10 + shown / 4)
                {
                    *shown = Some(time);
                }
            }
            (ToRoom::Hold, _) => self.hold(member),
            (ToRoom::Back, seat) => {
                own.public.away = false;
                if let Some((round, seat)) = seat {
                    round.come_back(seat, now);
                }
            }
            (ToRoom::Ready(handling), _) => {
                own.private.handling = rules::read_handling(handling).ok_or(Foul::Nonsense)?;
                own.public.ready = true;
            }
            (ToRoom::NotReady, _) => own.public.ready = false,
            (ToRoom::Watch(watches), _) => self.lobby.set_watching(member, watches),
            (ToRoom::Say(text), _) => {
                let text = printable(&format!("{text:.MAX_CHAT$}"));
                let said = FromRoom::Said { name: own.public.name.clone(), text };
                for peer in self.peers.values_mut().filter(|peer| peer.member.is_some()) {
                    peer.send(&said);
                }
            }
            (ToRoom::Leave, _) => self.remove(member, "You have left the room."),
            // The host may have changed while the order was on its way.
            (ToRoom::Order(_), _) if !is_host => {}
            (ToRoom::Order(Order::Remove(other)), _) => {
                self.remove(other, "The host has removed you from the room.")
            }
            (ToRoom::Order(order), _) => self.lobby.obey(order)?,
            (ToRoom::Move(_) | ToRoom::Tetris(_) | ToRoom::Summary | ToRoom::Hello(_), _) => {
                return Err(Foul::Nonsense);
            }
        }
        Ok(())
    }

    fn seat_of(&self, member: MemberId) -> Option<SeatId> {
        self.round.as_ref()?.seat_of(member)
    }

    fn peer_of(&mut self, member: MemberId) -> Option<&mut Peer> {
        self.peers.values_mut().find(|peer| peer.member == Some(member))
    }

    fn hold(&mut self, member: MemberId) {
        if let Some(own) = self.lobby.member(member) {
            (own.public.away, own.public.ready) = (true, false);
        }
        if let Some((seat, round)) = self.seat_of(member).zip(self.round.as_mut()) {
            round.hold(seat, self.now);
        }
    }

    /// Ends a connection, and with it its member's place.
    fn dismiss(&mut self, id: PeerId, why: &str) {
        if let Some(member) = self.peers.get_mut(&id).and_then(|peer| peer.dismiss(why)) {
            self.remove(member, why);
        }
    }

    fn remove(&mut self, member: MemberId, why: &str) {
        if let Some((seat, round)) = self.seat_of(member).zip(self.round.as_mut()) {
            round.forfeit(seat, self.now);
        }
        self.lobby.members.retain(|other| other.public.id != member);
        if let Some(peer) = self.peer_of(member) {
            peer.dismiss(why);
        }
    }

    /// Does all that is due. Call it after taking in what has arrived.
    pub fn advance(&mut self, now: Uptime) {
        (self.now, self.next_flush) = (now, None);
        let limit = if self.is_crowded() { TIME_TO_GREET_IN_A_CROWD } else { TIME_TO_GREET };
        self.peers.retain(|_, peer| peer.member.is_some() || now - peer.answered <= limit);
        for id in Vec::from_iter(self.peers.keys().copied()) {
            self.ping(id);
        }
        let is_gone = |since| now - since > HOLD_TIME;
        let gone =
            self.lobby.members.iter().find(|member| member.private.gone_since.is_some_and(is_gone));
        if let Some(member) = gone {
            self.remove(member.public.id, "");
        }
        if let Some(lagging) = self.round.as_mut().and_then(|round| round.advance(now)) {
            self.remove(lagging, reason(Foul::Behind));
        }
        self.turn_round();
        let is_held = |round: &Round| round.games.ids().any(|seat| round.is_away(seat));
        if self.lobby.host().is_some() || self.round.as_ref().is_some_and(is_held) {
            self.last_occupied = now;
        }
    }

    /// Pings a member, and acts on their silence.
    fn ping(&mut self, id: PeerId) {
        let (now, is_playing) = (self.now, !self.is_counted);
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some(member) = peer.member else { return };
        if now - peer.pinged >= PING_EVERY {
            peer.pinged = now;
            peer.send(&FromRoom::Ping(now.0));
        }
        if peer.is_not_reading() || now - peer.answered > HOLD_TIME + LOBBY_SILENCE {
            self.remove(member, "The room could not reach you.");
        } else if now - peer.heard > if is_playing { SILENCE } else { LOBBY_SILENCE } {
            self.hold(member);
        }
    }

    /// Counts a round that has ended, and starts the next once everyone is ready.
    fn turn_round(&mut self) {
        match &self.round {
            Some(round) if !self.is_counted => {
                for member in &mut self.lobby.members {
                    member.private.round = round.number;
                }
                self.is_counted = round.is_over();
                if let Some(winner) = round.winner().filter(|_| self.is_counted) {
                    self.lobby.count_win(round.entrants[winner.0].member);
                }
            }
            last => {
                let number = last.as_ref().map_or(1, |last| last.number + 1);
                let Some(next) =
                    self.lobby.start_round(number, self.random.below(1 << 32), self.now)
                else {
                    return;
                };
                // A watcher may still lack the end of the last round.
                if let Some(last) = last {
                    for peer in self.peers.values_mut().filter(|peer| peer.has_round()) {
                        peer.tell_round(last, self.now);
                    }
                }
                (self.round, self.is_counted) = (Some(next), false);
            }
        }
    }

    /// What to send to a peer that has taken all it was sent.
    pub fn output(&mut self, id: PeerId) -> Vec<u8> {
        let (now, Some(peer)) = (self.now, self.peers.get_mut(&id)) else { return Vec::new() };
        let Some(member) = peer.member else { return peer.take_bytes() };
        let seen = self.lobby.member(member).map_or(0, |member| member.private.round);
        let round = self.round.as_ref().filter(|round| !self.is_counted || round.number == seen);
        let is_watching =
            round.is_some_and(|round| !self.is_counted && round.seat_of(member).is_none());
        let due = peer.flushed + if is_watching { WATCHER_GAP } else { PLAYER_GAP };
        if now < due {
            self.next_flush = Some(self.next_flush.map_or(due, |next| next.min(due)));
            return Vec::new();
        }
        peer.tell_lobby(&self.lobby);
        let is_all = round.is_none_or(|round| peer.tell_round(round, now));
        let bytes = peer.take_bytes();
        match is_all {
            true if !bytes.is_empty() => peer.flushed = now,
            true => {}
            false => self.next_flush = Some(now),
        }
        bytes
    }

    /// Whether a connection is to be closed, once it has been offered its last words.
    pub fn has_dropped(&self, id: PeerId) -> bool {
        self.peers.get(&id).is_none_or(|peer| peer.is_leaving)
    }

    pub fn take_searches(&mut self) -> Vec<BotTurn<Search>> {
        self.round.as_mut().map(|round| std::mem::take(&mut round.searches)).unwrap_or_default()
    }

    pub fn suggest(&mut self, turn: BotTurn<Suggestion>) {
        if let Some(round) = &mut self.round {
            round.suggest(turn);
        }
    }

    pub fn next_due(&self) -> Uptime {
        let round = self.round.as_ref().filter(|_| !self.is_counted);
        let latest = self.now + if round.is_some() { TIME_STEP } else { PING_EVERY };
        let bot = round.and_then(Round::next_due).map(|due| due.max(self.now + PLAYER_GAP));
        [self.next_flush, bot].into_iter().flatten().fold(latest, Uptime::min)
    }

    pub fn has_ended(&self) -> bool {
        self.now - self.last_occupied > EMPTY_FOR
    }
}

fn reason(foul: Foul) -> &'static str {
    match foul {
        Foul::Nonsense => "The room could not make sense of what your game sent.",
        Foul::Flood => "Your game sent more than the room allows.",
        Foul::Ahead => "Your game ran ahead of the room's clock.",
        Foul::Behind => "Your game fell too far behind the room's clock.",
        Foul::Garbage => "Your game did not take its garbage as it was sent.",
    }
}
