//! Who comes into a room, and whose place is given up.

use super::{LOBBY_SILENCE, OTHER_VERSION, PeerId, Referee};
use crate::game::Ticks;
use crate::room::barred::BARRED_MINUTES;
use crate::room::lobby::MAX_MEMBERS;
use crate::room::protocol::{FromRoom, Hello, MemberId, ToRoom, VERSION};
use crate::room::round::{MAX_TIME_AWAY, Violation};

/// How long a connection has to say who it is.
const HANDSHAKE_TIMEOUT: Ticks = Ticks::seconds(10);
/// The handshake timeout shrinks when the room is full, so idle connections cannot block players.
const CROWDED_HANDSHAKE_TIMEOUT: Ticks = Ticks::seconds(1);

impl Referee {
    /// Acts on a message from a peer that has not yet joined.
    pub(super) fn shake_hands(&mut self, id: PeerId, message: ToRoom) -> Result<(), Violation> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        match (message, peer.version) {
            (ToRoom::Tetris(version), None) => peer.version = Some(version),
            // Any version may list the room, so that its player can try it and be told why not.
            (ToRoom::Summary, Some(_)) => {
                peer.send(&FromRoom::Summary(self.lobby.summary(self.is_playing)));
                peer.is_leaving = true;
            }
            (ToRoom::Hello(hello), Some(VERSION)) => self.welcome(id, hello),
            (_, Some(version)) if version != VERSION => self.dismiss(id, OTHER_VERSION),
            _ => return Err(Violation::Malformed),
        }
        Ok(())
    }

    /// Whether the member plays in the present round, or played in the last.
    fn has_a_seat(&self, member: MemberId) -> bool {
        self.round.as_ref().is_some_and(|round| round.seat_of(member).is_some())
    }

    /// Gives up the place of whoever has been gone for longest, of those with no seat in a round.
    fn make_a_place(&mut self) {
        let unseated = self.lobby.members.iter().filter(|member| !self.has_a_seat(member.id()));
        let gone = unseated.filter_map(|member| Some((member.gone_since?, member.id())));
        if let Some((_, member)) = gone.min_by_key(|&(since, _)| since) {
            self.remove(member, "");
        }
    }

    fn welcome(&mut self, id: PeerId, hello: Hello) {
        let returning = self.lobby.returning(&hello);
        if returning.is_none() && self.barred.has(&hello, self.now) {
            return self.dismiss(id, &removed());
        }
        let has_no_seat = !hello.watches && !self.lobby.has_a_free_seat();
        if returning.is_none() && (has_no_seat || self.lobby.members.len() >= MAX_MEMBERS) {
            self.make_a_place();
        }
        let member = match returning {
            Some(member) => member,
            None if self.lobby.members.len() >= MAX_MEMBERS => {
                return self.dismiss(id, "This room is full.");
            }
            None => self.lobby.admit(hello),
        };
        if let Some(old) = self.peer_of(member) {
            old.dismiss("You have joined this room again from somewhere else.");
            self.mark_away(member);
        }
        if let Some(member) = self.lobby.member(member) {
            member.gone_since = None;
            member.public.away = false;
        }
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.member = Some(member);
            peer.send(&FromRoom::Welcome(member));
        }
    }

    /// Removes someone at the host's word, and keeps them out.
    pub(super) fn expel(&mut self, id: MemberId) {
        let Some(member) = self.lobby.member(id) else { return };
        let is_a_person = member.is_a_person();
        let hello = member.hello.clone();
        self.remove(id, &removed());
        if is_a_person {
            let mut people = self.lobby.members.iter().filter(|other| other.is_a_person());
            let is_token_shared = people.any(|other| other.hello.token == hello.token);
            self.barred.add(hello, is_token_shared, self.now);
        }
    }

    /// Drops the connections that have not joined in time.
    pub(super) fn drop_silent_strangers(&mut self) {
        let timeout = if self.is_crowded() { CROWDED_HANDSHAKE_TIMEOUT } else { HANDSHAKE_TIMEOUT };
        self.peers.retain(|_, peer| peer.member.is_some() || self.now - peer.last_pong <= timeout);
    }

    pub(super) fn remove_one_long_gone(&mut self) {
        let gone = self.lobby.members.iter().find(|member| {
            // Someone who has played has a seat or a tally to come back to.
            let has_played = member.public.wins > 0 || self.has_a_seat(member.id());
            let kept_for = if has_played { MAX_TIME_AWAY } else { LOBBY_SILENCE };
            member.gone_since.is_some_and(|since| self.now - since > kept_for)
        });
        if let Some(member) = gone {
            self.remove(member.id(), "");
        }
    }
}

fn removed() -> String {
    format!("The host has removed you from the room for {BARRED_MINUTES} minutes.")
}
