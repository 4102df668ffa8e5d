//! Being in a room: its lobby, its rounds and their results.

mod chat;
mod list;
mod lobby;
mod result;
#[cfg(test)]
pub mod rig;
mod round;

pub use list::{RoomList, RoomRow};
pub use lobby::LobbyRow;

use super::jobs::Task;
use super::{Context, Keystroke, TextField, Transition};
use crate::arena::SeatId;
use crate::game::Uptime;
use crate::host::{ConnectionEvent, Session, Writer};
use crate::room::protocol::ToRoom;
use crate::room::{Client, LiveRound};
use crate::settings::{Code, Layer};
use crate::store::Activity;

pub struct Room {
    pub client: Client,
    /// The seat that a watcher has chosen to follow.
    pub followed: Option<SeatId>,
    /// The line of chat that is being typed.
    pub typing: Option<TextField>,
    pub is_asked_to_forfeit: bool,
    page: Page,
    /// The row of the lobby that the host has chosen.
    selected: LobbyRow,
    /// The rules as the host chose them. They come back after a mode such as combo has fixed some.
    chosen: Layer,
    events: Task<ConnectionEvent>,
    writer: Option<Writer>,
    /// The number of the round that `followed` and `ending` are about.
    round: u32,
    ending: Ending,
}

#[derive(Clone, Copy)]
enum Page {
    Boards,
    Result,
    Lobby,
}

/// The page that is in view, with the round that it shows.
#[derive(Clone, Copy)]
pub enum RoomView<'a> {
    Boards(&'a LiveRound),
    Result(&'a LiveRound),
    Lobby,
}

/// How much of the end of a round the player has been shown.
#[derive(Clone, Copy)]
enum Ending {
    Awaited,
    /// The boards stay in view until this time.
    LastLook(Uptime),
    Shown,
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
            typing: None,
            is_asked_to_forfeit: false,
            page: Page::Boards,
            selected: LobbyRow::FIRST,
            chosen: Layer::default(),
            events: Task::default(),
            writer: None,
            round: 0,
            ending: Ending::Awaited,
        })
    }

    pub fn view(&self) -> RoomView<'_> {
        match (self.page, &self.client.round) {
            (Page::Boards, Some(round)) => RoomView::Boards(round),
            (Page::Result, Some(round)) if round.is_over() => RoomView::Result(round),
            _ => RoomView::Lobby,
        }
    }

    pub(super) fn activity(&self) -> Activity {
        let name = self.client.lobby.room.clone();
        match self.client.round_in_play() {
            Some(round) if round.is_watching() => Activity::WatchingRound(name),
            Some(_) => Activity::PlayingRound(name),
            None => Activity::InRoom(name),
        }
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

    /// Goes on under another screen, which has to close if the player has a game to play.
    pub(super) fn advance_beneath(&mut self, cx: &mut Context) -> Transition {
        let next = self.advance(cx);
        let is_playing = self.client.round.as_ref().is_some_and(|round| !round.is_watching());
        if is_playing && matches!(next, Transition::Stay) { Transition::Back } else { next }
    }

    pub(super) fn next_due(&self, now: Uptime) -> Option<Uptime> {
        match (self.ending, self.view()) {
            (Ending::LastLook(until), _) => Some(until),
            (_, RoomView::Boards(round)) => round.stage.next_due(now),
            _ => None,
        }
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if self.typing.is_some() {
            self.key_in_chat(typed);
            return Transition::Stay;
        }
        match self.view() {
            RoomView::Boards(round) if round.is_watching() => self.key_while_watching(typed, cx),
            RoomView::Boards(_) => self.key_while_playing(typed, cx),
            RoomView::Result(_) => self.key_in_result(typed, cx),
            RoomView::Lobby => self.key_in_lobby(typed, cx),
        }
    }

    fn say_ready(&mut self, cx: &Context) {
        self.client.send(&ToRoom::Ready(cx.setup().handling().to_pairs()));
    }

    fn say_not_ready(&mut self) {
        self.client.send(&ToRoom::NotReady);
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

/// The character of a key that has just gone down, unless it has a meaning in every menu.
fn letter(typed: Keystroke) -> Option<char> {
    match typed.key.code {
        Code::Char(letter) if typed.stroke.is_fresh() && typed.nav.is_none() => Some(letter),
        _ => None,
    }
}
