//! A player's or a watcher's side of a room. Nothing that a room says is trusted to be safe to show.

use std::collections::VecDeque;

use super::playing::{LiveRound, Motion};
use super::protocol::{
    FromRoom, Hello, Lines, Lobby, MAX_CHAT, MAX_FROM_ROOM, Member, Move, Nonsense, Role, SILENCE,
    ToRoom, VERSION, encode,
};
use super::rules;
use crate::game::{Ticks, Uptime};
use crate::notation::printable;
use crate::replay::Recording;
use crate::settings::Settings;

const CHAT_KEPT: usize = 50;

pub struct Said {
    pub name: String,
    pub text: String,
}

#[derive(Default)]
pub struct Client {
    pub lobby: Lobby,
    pub rules: Settings,
    pub chat: VecDeque<Said>,
    /// The one in play, or else the last.
    pub round: Option<LiveRound>,
    /// Why the player is no longer in the room.
    pub goodbye: Option<String>,
    hello: Hello,
    lines: Lines,
    out: Vec<u8>,
    is_connected: bool,
    heard: Uptime,
    now: Uptime,
    /// The player's own terminal has stalled.
    is_blind: bool,
    /// The room has been told, or must be assumed, to count the player as away.
    is_holding: bool,
    /// The rounds that the player took part in, and that have yet to be saved.
    played: Vec<Recording>,
    last_played: u32,
}

impl Client {
    pub fn new(hello: Hello) -> Self {
        Self { hello, ..Self::default() }
    }

    pub fn me(&self) -> Option<&Member> {
        self.lobby.members.iter().find(|member| Some(member.id) == self.hello.member)
    }

    pub fn is_host(&self) -> bool {
        self.lobby.host.is_some() && self.lobby.host == self.hello.member
    }

    /// Whether the room can be heard.
    pub fn is_in_touch(&self) -> bool {
        self.is_connected && self.now - self.heard <= SILENCE
    }

    /// Starts afresh on a new connection.
    pub fn connect(&mut self, now: Uptime) {
        self.disconnect();
        self.lines = Lines::default();
        self.out.clear();
        self.is_connected = true;
        self.heard = now;
        if let Some(round) = &mut self.round {
            round.set_aside();
        }
        encode(&ToRoom::Tetris(VERSION), &mut self.out);
        encode(&ToRoom::Hello(self.hello.clone()), &mut self.out);
    }

    pub fn disconnect(&mut self) {
        self.freeze();
        self.is_connected = false;
    }

    pub fn send(&mut self, message: &ToRoom) {
        // The room must have every move from before the message.
        self.upload();
        encode(message, &mut self.out);
    }

    pub fn take_bytes(&mut self) -> Vec<u8> {
        self.upload();
        std::mem::take(&mut self.out)
    }

    fn upload(&mut self) {
        if let Some(round) = &mut self.round {
            round.upload(&mut self.out);
        }
    }

    /// Says whether the player can see their own terminal.
    pub fn set_blind(&mut self, is_blind: bool) {
        self.is_blind = is_blind;
        self.advance(self.now);
    }

    pub fn advance(&mut self, now: Uptime) {
        // A process that stood still has no time to make up for.
        let has_slept = now - std::mem::replace(&mut self.now, now) > SILENCE;
        let is_moving = self
            .round
            .as_ref()
            .is_some_and(|round| matches!(round.motion(now), Motion::Countdown | Motion::Running));
        if self.is_blind || is_moving && (has_slept || !self.is_in_touch()) {
            self.freeze();
        } else if self.is_holding
            && self.is_in_touch()
            && self.round.as_ref().is_none_or(LiveRound::has_caught_up)
        {
            self.is_holding = false;
            self.send(&ToRoom::Back);
        }
        if let Some(round) = &mut self.round {
            round.stage.advance(now);
        }
    }

    fn freeze(&mut self) {
        if let Some(round) = &mut self.round {
            round.stage.stop();
        }
        if !std::mem::replace(&mut self.is_holding, true) {
            self.send(&ToRoom::Hold);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Uptime) {
        self.advance(now);
        self.heard = now;
        self.lines.feed(bytes);
        if self.read().is_err() {
            self.goodbye.get_or_insert("The room sent something that makes no sense.".into());
        }
        if self.round.as_ref().is_some_and(LiveRound::is_over) {
            self.keep_round();
        }
        self.advance(now);
    }

    fn read(&mut self) -> Result<(), Nonsense> {
        while self.goodbye.is_none()
            && let Some(message) = self.lines.next(MAX_FROM_ROOM)?
        {
            self.act(message)?;
        }
        Ok(())
    }

    fn act(&mut self, message: FromRoom) -> Result<(), Nonsense> {
        let short = |text: &str| printable(&format!("{text:.MAX_CHAT$}"));
        match (message, &mut self.round) {
            (FromRoom::Tetris(VERSION), _) => {}
            (FromRoom::Tetris(_), _) => {
                self.goodbye = Some("This room runs another version of tetris.".into())
            }
            (FromRoom::Goodbye(why), _) => self.goodbye = Some(short(&why)),
            (FromRoom::Welcome(member), _) => self.hello.member = Some(member),
            (FromRoom::Rules(text), _) => self.rules = rules::read(&text).or(Err(Nonsense))?,
            (FromRoom::Lobby(lobby), _) => {
                self.lobby = made_printable(lobby);
                self.is_holding |= self.me().is_some_and(|me| me.away);
            }
            (FromRoom::Said { name, text }, _) => {
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
                self.chat.push_back(Said { name: short(&name), text: short(&text) });
            }
            (FromRoom::Ping(sent), _) => encode(&ToRoom::Pong(sent), &mut self.out),
            (FromRoom::Start { number, header, seat }, last) => {
                let round = LiveRound::new(number, &header, seat, last.as_ref())?;
                if last.as_ref().is_some_and(|last| last.number != number) {
                    self.keep_round();
                }
                self.round = Some(round);
            }
            (FromRoom::Move(seat, wait, code), Some(round)) => {
                round.follow(seat, Move(wait, code))?
            }
            (FromRoom::Yours, Some(round)) => round.take_over()?,
            (FromRoom::Taken(cursor), Some(round)) => round.give_back(cursor),
            (FromRoom::Garbage(number, rows), Some(round)) => round.take_garbage(number, rows),
            (FromRoom::Go(_), Some(_)) if self.is_holding => {}
            (FromRoom::Go(wait), Some(round)) => {
                round.count_down(self.now, Ticks(wait.min(10_000)))
            }
            (FromRoom::Stop, Some(round)) => round.stage.stop(),
            (FromRoom::Seat(seat, state), Some(round)) => {
                *round.states.get_mut(seat).ok_or(Nonsense)? = state;
                self.is_holding |= state.away && round.seat.is_some_and(|own| own.0 == seat);
            }
            _ => return Err(Nonsense),
        }
        Ok(())
    }

    /// Puts the round, as far as it has got, among those to be saved.
    pub fn keep_round(&mut self) {
        if let Some(round) = self.round.as_ref().filter(|round| round.seat.is_some())
            && std::mem::replace(&mut self.last_played, round.number) != round.number
        {
            self.played.push(round.recording().clone());
        }
    }

    pub fn take_played(&mut self) -> Vec<Recording> {
        std::mem::take(&mut self.played)
    }
}

fn made_printable(mut lobby: Lobby) -> Lobby {
    let tidy = |name: &mut String| *name = printable(&format!("{name:.20}"));
    lobby.champion.iter_mut().chain([&mut lobby.room]).for_each(tidy);
    for member in &mut lobby.members {
        tidy(&mut member.name);
        if let Role::Bot(skill) = &mut member.role {
            tidy(skill);
        }
    }
    lobby
}
