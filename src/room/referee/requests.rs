//! What a room does at the word of one of its members.

use super::{PeerId, Referee};
use crate::game::Uptime;
use crate::notation::printable;
use crate::room::protocol::{FromRoom, MAX_CHAT, MemberId, Order, Step, ToRoom};
use crate::room::round::Violation;
use crate::settings::PlayerHandling;

impl Referee {
    /// Acts on a member's message.
    pub(super) fn act(
        &mut self,
        id: PeerId,
        member: MemberId,
        message: ToRoom,
    ) -> Result<(), Violation> {
        let Some(sender) = self.lobby.member(member) else { return Ok(()) };
        match message {
            ToRoom::Step(step) => self.play(id, member, step)?,
            ToRoom::Pong(sent) => self.receive_pong(id, member, Uptime(sent)),
            ToRoom::Away => self.mark_away(member),
            ToRoom::Back => self.mark_back(member),
            ToRoom::Ready(handling) => {
                sender.handling = PlayerHandling::read(&handling).ok_or(Violation::Malformed)?;
                sender.public.ready = true;
            }
            ToRoom::NotReady => sender.public.ready = false,
            ToRoom::Watch(watches) => self.lobby.set_watching(member, watches),
            ToRoom::Move(moved, team) => {
                if moved == member || self.lobby.host() == Some(member) {
                    self.lobby.move_to_team(moved, team);
                }
            }
            ToRoom::Say(text) => {
                let name = sender.public.name.clone();
                let text = printable(&format!("{text:.MAX_CHAT$}"));
                self.broadcast(&FromRoom::Chat { name, text });
            }
            ToRoom::Leave => self.remove(member, "You have left the room."),
            ToRoom::Order(order) => self.receive_order(member, order)?,
            ToRoom::Tetris(_) | ToRoom::Summary | ToRoom::Hello(_) => {
                return Err(Violation::Malformed);
            }
        }
        Ok(())
    }

    fn play(&mut self, id: PeerId, member: MemberId, step: Step) -> Result<(), Violation> {
        let round = self.round.as_mut().ok_or(Violation::Malformed)?;
        let seat = round.seat_of(member).ok_or(Violation::Malformed)?;
        // The room may just have ended the game of a player who has yet to hear of it.
        if self.peers.get(&id).is_some_and(|peer| peer.plays_in(round)) {
            round.play(seat, step, self.now)?;
        }
        Ok(())
    }

    fn receive_pong(&mut self, id: PeerId, member: MemberId, pinged: Uptime) {
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.last_pong = self.now;
        }
        let Some(member) = self.lobby.member(member) else { return };
        let measured = (self.now - pinged).0;
        // Everyone is sent each new figure, so only a large change between rounds is shown.
        let is_news = |shown: u64| !self.is_playing && shown.abs_diff(measured) > 10 + shown / 4;
        if member.public.round_trip_ms.is_none_or(is_news) {
            member.public.round_trip_ms = Some(measured);
        }
    }

    fn receive_order(&mut self, member: MemberId, order: Order) -> Result<(), Violation> {
        // The host may have changed while the order was on its way, so this is no offence.
        if self.lobby.host() != Some(member) {
            return Ok(());
        }
        match order {
            Order::Remove(other) if self.is_in_a_rated_round(other) => {}
            Order::Remove(other) => self.expel(other),
            Order::Start => self.leave_out_idle_players(),
            order => self.lobby.carry_out(order)?,
        }
        Ok(())
    }

    fn is_in_a_rated_round(&self, member: MemberId) -> bool {
        let Some(round) = &self.round else { return false };
        self.is_playing && round.is_rated() && round.seat_of(member).is_some()
    }

    fn leave_out_idle_players(&mut self) {
        // Those who are in a round are not idle, though they are not ready either.
        if self.is_playing {
            return;
        }
        for name in self.lobby.leave_out_idle_players() {
            let text = format!("{name} was not ready, and watches. V in the lobby takes a seat.");
            self.broadcast(&FromRoom::Chat { name: "The room".into(), text });
        }
    }
}
