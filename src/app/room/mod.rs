//! Being in a room: its lobby between rounds, and its rounds.

mod chat;
mod list;
mod lobby;
mod round;

pub use list::{RoomList, RoomRow};
pub use lobby::LobbyRow;

use super::jobs::Task;
use super::{Context, Keystroke, TextField, Transition};
use crate::arena::SeatId;
use crate::game::{Ticks, Uptime};
use crate::host::{ConnectionEvent, Session, Writer};
use crate::room::{Client, LiveRound};

/// How long the boards stay in view once a round is over.
const LAST_LOOK: Ticks = Ticks(2500);

pub struct Room {
    pub client: Client,
    /// The seat that a watcher has chosen to follow.
    pub followed: Option<SeatId>,
    /// The row of the lobby that the host has chosen.
    pub selected: usize,
    /// The line of chat that is being typed.
    pub typing: Option<TextField>,
    events: Task<ConnectionEvent>,
    writer: Option<Writer>,
    /// The round that the fields above are about.
    round: u32,
    /// When the lobby takes the place of a round that has ended.
    lobby_from: Option<Uptime>,
}

impl Room {
    pub(super) fn new(Session { connection, hello }: Session, cx: &mut Context) -> Box<Self> {
        let mut room = Self::unconnected(Client::new(hello));
        room.events = cx.jobs.listen(|report| connection.listen(report));
        room
    }

    pub fn unconnected(client: Client) -> Box<Self> {
        Box::new(Self {
            client,
            followed: None,
            selected: 0,
            typing: None,
            events: Task::default(),
            writer: None,
            round: 0,
            lobby_from: None,
        })
    }

    /// The round, if it is in view and the lobby is not.
    pub fn round(&self, now: Uptime) -> Option<&LiveRound> {
        if self.lobby_from.is_some_and(|from| from <= now) {
            return None;
        }
        self.client.round.as_ref()
    }

    pub(super) fn advance(&mut self, cx: &mut Context) -> Transition {
        let now = cx.now();
        while let Some(event) = self.events.take() {
            match event {
                ConnectionEvent::Connected(writer) => {
                    self.close_writer(cx);
                    self.writer = Some(writer);
                    self.client.connect(now);
                }
                ConnectionEvent::Nothing => {}
                ConnectionEvent::Bytes(bytes) => self.client.receive(&bytes, now),
                ConnectionEvent::Lost => self.client.disconnect(),
                ConnectionEvent::Ended(why) => _ = self.client.goodbye.get_or_insert(why),
            }
        }
        self.client.advance(now);
        self.client.set_blind(cx.link.is_stalled);
        self.follow_round(cx);
        self.save_rounds(cx);
        let Some(why) = self.client.goodbye.take() else { return Transition::Stay };
        cx.tell(why);
        Transition::Menu
    }

    pub(super) fn next_due(&self, now: Uptime) -> Option<Uptime> {
        self.round(now)?.stage.next_due(now).or(self.lobby_from)
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if self.typing.is_some() {
            self.key_in_chat(typed);
            return Transition::Stay;
        }
        match self.round(cx.now()) {
            Some(_) => self.key_in_round(typed, cx),
            None => self.key_in_lobby(typed, cx),
        }
    }

    /// Sends the messages that are waiting.
    pub(super) fn flush(&mut self) {
        if let Some(writer) = &mut self.writer {
            writer.send(&self.client.take_bytes());
        }
    }

    pub(super) fn give_up_place(&mut self) {
        self.client.leave();
    }

    fn leave(&mut self) -> Transition {
        self.give_up_place();
        Transition::Menu
    }

    /// Keeps the round so far, and lets the connection go. A seat in play can still be rejoined.
    pub(super) fn close(mut self, cx: &mut Context) {
        self.flush();
        self.client.keep_round_so_far();
        self.save_rounds(cx);
        self.close_writer(cx);
    }

    fn close_writer(&mut self, cx: &mut Context) {
        if let Some(writer) = self.writer.take() {
            cx.jobs.disconnect(writer);
        }
    }

    fn save_rounds(&mut self, cx: &mut Context) {
        for played in self.client.take_played() {
            let mut file = cx.new_file();
            let replay = played.replay();
            let date = cx.date;
            cx.jobs.write(move |store| file.finish(store, replay, date, None));
        }
    }
}
