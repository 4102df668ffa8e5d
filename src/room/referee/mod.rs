//! The room itself: it takes what each connection sends, and says what each is to be sent.

mod door;
mod requests;

use std::collections::BTreeMap;

use super::barred::Barred;
use super::cursor::TIME_STEP;
use super::lobby::Lobby;
use super::peer::Peer;
use super::protocol::{FromRoom, MemberId, SILENCE, Setup, VERSION};
use super::round::{BotTurn, MAX_TIME_AWAY, Round, Violation};
use super::stakes::RatedRound;
use crate::bot::{Search, Suggestion};
use crate::game::{Random, Ticks, Uptime};
use crate::store::PlayerId;

const OTHER_VERSION: &str = "This room runs another version of tetris.";
const PING_EVERY: Ticks = Ticks(500);
/// There is room for every member, and for as many again who are on their way in.
const MAX_CONNECTIONS: usize = 160;
/// Between rounds, someone who is silent for this long is not waited for.
const LOBBY_SILENCE: Ticks = Ticks::seconds(10);
/// A room with nobody in it and no seat to keep ends after this long.
const EMPTY_FOR: Ticks = Ticks::seconds(5);
/// Steps are gathered for this long at most, which spares everyone a frame for each.
const PLAYER_FLUSH_GAP: Ticks = Ticks(10);
const WATCHER_FLUSH_GAP: Ticks = Ticks(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub u64);

pub struct Referee {
    lobby: Lobby,
    /// The round in play, or else the last.
    round: Option<Round>,
    /// Whether a round has started, and its result has not yet been counted.
    is_playing: bool,
    /// A rated round that has ended, until the club has taken it.
    rated: Option<RatedRound>,
    peers: BTreeMap<PeerId, Peer>,
    barred: Barred,
    random: Random,
    now: Uptime,
    last_occupied: Uptime,
    /// When the next of the peers that are waiting out their gap can be sent more.
    next_flush: Option<Uptime>,
}

impl Referee {
    pub fn new(name: String, setup: Setup, seed: u64) -> anyhow::Result<Self> {
        Ok(Self {
            lobby: Lobby::new(name, setup)?,
            round: None,
            is_playing: false,
            rated: None,
            peers: BTreeMap::new(),
            barred: Barred::default(),
            random: Random::new(seed),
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
        let peer = self.peers.remove(&id);
        let Some(member) = peer.and_then(|peer| peer.member) else { return };
        self.mark_away(member);
        if let Some(member) = self.lobby.member(member) {
            member.gone_since = Some(now);
        }
    }

    pub fn receive(&mut self, id: PeerId, bytes: &[u8], now: Uptime) {
        self.now = now;
        if let Err(violation) = self.read(id, bytes) {
            self.dismiss(id, reason(violation));
        }
    }

    fn read(&mut self, id: PeerId, bytes: &[u8]) -> Result<(), Violation> {
        let now = self.now;
        if let Some(peer) = self.open_peer(id) {
            peer.feed(bytes, now)?;
        }
        while let Some(peer) = self.open_peer(id) {
            let Some(message) = peer.next_message()? else { break };
            match peer.member {
                Some(member) => self.act(id, member, message)?,
                None => self.shake_hands(id, message)?,
            }
        }
        // This comes last, since a request for the summary arrives together with its version.
        let version = self.open_peer(id).and_then(|peer| peer.version);
        if version.is_some_and(|version| version != VERSION) {
            self.dismiss(id, OTHER_VERSION);
        }
        Ok(())
    }

    /// The peer, unless it has been dismissed.
    fn open_peer(&mut self, id: PeerId) -> Option<&mut Peer> {
        self.peers.get_mut(&id).filter(|peer| !peer.is_leaving)
    }

    fn broadcast(&mut self, message: &FromRoom) {
        for peer in self.peers.values_mut().filter(|peer| peer.member.is_some()) {
            peer.send(message);
        }
    }

    fn peer_of(&mut self, member: MemberId) -> Option<&mut Peer> {
        self.peers.values_mut().find(|peer| peer.member == Some(member))
    }

    fn mark_away(&mut self, id: MemberId) {
        if let Some(member) = self.lobby.member(id) {
            member.public.away = true;
            member.public.ready = false;
        }
        if let Some(round) = &mut self.round
            && let Some(seat) = round.seat_of(id)
        {
            round.go_away(seat, self.now);
        }
    }

    fn mark_back(&mut self, id: MemberId) {
        if let Some(member) = self.lobby.member(id) {
            member.public.away = false;
        }
        if let Some(round) = &mut self.round
            && let Some(seat) = round.seat_of(id)
        {
            round.come_back(seat, self.now);
        }
    }

    /// Ends a connection, and removes its member.
    fn dismiss(&mut self, id: PeerId, reason: &str) {
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let member = peer.dismiss(reason);
        if let Some(member) = member {
            self.remove(member, reason);
        }
    }

    fn remove(&mut self, member: MemberId, reason: &str) {
        if let Some(round) = &mut self.round
            && let Some(seat) = round.seat_of(member)
        {
            round.forfeit(seat, self.now);
        }
        self.lobby.members.retain(|other| other.id() != member);
        if let Some(peer) = self.peer_of(member) {
            peer.dismiss(reason);
        }
    }

    /// Does all that is due. Call it after taking in what has arrived.
    pub fn advance(&mut self, now: Uptime) {
        self.now = now;
        self.next_flush = None;
        self.drop_silent_strangers();
        for id in Vec::from_iter(self.peers.keys().copied()) {
            self.ping(id);
        }
        self.remove_one_long_gone();
        let lagging = self.round.as_mut().and_then(|round| round.advance(now));
        if let Some(member) = lagging {
            self.remove(member, reason(Violation::Behind));
        }
        self.lobby.update_stakes();
        if self.is_playing {
            self.count_round_if_over();
        } else {
            self.start_round_if_ready();
        }
        let keeps_a_seat = |round: &Round| round.games.ids().any(|seat| round.is_away(seat));
        if self.lobby.host().is_some() || self.round.as_ref().is_some_and(keeps_a_seat) {
            self.last_occupied = now;
        }
    }

    /// Pings a member, and acts on their silence.
    fn ping(&mut self, id: PeerId) {
        let now = self.now;
        let Some(peer) = self.peers.get_mut(&id) else { return };
        let Some(member) = peer.member else { return };
        if now - peer.last_ping >= PING_EVERY {
            peer.last_ping = now;
            peer.send(&FromRoom::Ping(now.0));
        }
        let longest_silence = if self.is_playing { SILENCE } else { LOBBY_SILENCE };
        if peer.is_not_reading() || now - peer.last_pong > MAX_TIME_AWAY + LOBBY_SILENCE {
            self.remove(member, "The room could not reach you.");
        } else if now - peer.last_received > longest_silence {
            self.mark_away(member);
        }
    }

    fn count_round_if_over(&mut self) {
        let Some(round) = &self.round else { return };
        for member in &mut self.lobby.members {
            member.last_round = round.number;
        }
        if !round.is_over() {
            return;
        }
        self.is_playing = false;
        self.lobby.count_round(round);
        self.rated = round.rated();
    }

    /// Hands over a rated round that has ended. Nobody is told of its end until this is called, so
    /// the caller can log it first.
    pub fn take_rated(&mut self) -> Option<RatedRound> {
        self.rated.take()
    }

    /// Names the pairs that have had all their rated rounds for today.
    pub fn set_spent_pairs(&mut self, pairs: Vec<[PlayerId; 2]>) {
        if let Some(rater) = &mut self.lobby.rater {
            rater.spent_pairs = pairs;
        }
    }

    pub fn is_playing(&self) -> bool {
        self.is_playing
    }

    /// Whether a round has ended that is not yet in the tally, or in the club's log.
    fn has_uncounted_result(&self) -> bool {
        let has_just_ended = self.is_playing && self.round.as_ref().is_some_and(Round::is_over);
        has_just_ended || self.rated.is_some()
    }

    fn start_round_if_ready(&mut self) {
        let number = self.round.as_ref().map_or(1, |last| last.number + 1);
        let seed = self.random.below(1 << 32);
        let Some(next) = self.lobby.start_round(number, seed, self.now) else { return };
        // A watcher may still lack the end of the last round.
        if let Some(last) = &self.round {
            for peer in self.peers.values_mut().filter(|peer| peer.has_round()) {
                peer.send_round(last, self.now);
            }
        }
        self.round = Some(next);
        self.is_playing = true;
    }

    /// What to send to a peer that has taken all that it was sent before.
    pub fn output(&mut self, id: PeerId) -> Vec<u8> {
        let now = self.now;
        let must_wait = self.has_uncounted_result();
        let Some(peer) = self.peers.get_mut(&id) else { return Vec::new() };
        let Some(member) = peer.member else { return peer.take_bytes() };
        if must_wait {
            self.next_flush = Some(now);
            return Vec::new();
        }
        // A round that is over goes only to those who were there for it.
        let last_round = self.lobby.member(member).map_or(0, |member| member.last_round);
        let round =
            self.round.as_ref().filter(|round| self.is_playing || round.number == last_round);
        let has_no_seat = round.is_some_and(|round| round.seat_of(member).is_none());
        let gap = if self.is_playing && has_no_seat { WATCHER_FLUSH_GAP } else { PLAYER_FLUSH_GAP };
        let due = peer.last_flush + gap;
        if now < due {
            self.next_flush = Some(self.next_flush.map_or(due, |next| next.min(due)));
            return Vec::new();
        }
        peer.send_lobby(&self.lobby);
        let is_all = match round {
            Some(round) => peer.send_round(round, now),
            None => true,
        };
        let bytes = peer.take_bytes();
        if !is_all {
            self.next_flush = Some(now);
        } else if !bytes.is_empty() {
            peer.last_flush = now;
        }
        bytes
    }

    /// Whether a connection is to be closed, once it has been offered its last message.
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
        let mut due = self.now + PING_EVERY;
        if let Some(round) = &self.round
            && self.is_playing
        {
            let next_bot_key = round.next_due().unwrap_or(due);
            due = next_bot_key.clamp(self.now + PLAYER_FLUSH_GAP, self.now + TIME_STEP);
        }
        self.next_flush.map_or(due, |flush| flush.min(due))
    }

    pub fn has_ended(&self) -> bool {
        self.now - self.last_occupied > EMPTY_FOR
    }
}

fn reason(violation: Violation) -> &'static str {
    match violation {
        Violation::Malformed => "The room could not make sense of what your game sent.",
        Violation::Flood => "Your game sent more than the room allows.",
        Violation::Ahead => "Your game ran ahead of the room's clock.",
        Violation::Behind => "Your game fell too far behind the room's clock.",
        Violation::Garbage => "Your game did not take its garbage as it was sent.",
    }
}
