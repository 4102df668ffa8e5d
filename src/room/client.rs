//! A player's or a watcher's side of a room. Nothing that a room says is trusted to be safe to show.

use std::collections::VecDeque;

use super::playing::{LiveRound, Motion};
use super::protocol::{
    FromRoom, Hello, Lobby, MAX_CHAT, MAX_FROM_ROOM, Malformed, Member, MessageReader, Role,
    SILENCE, Step, ToRoom, VERSION, encode,
};
use super::rules;
use crate::arena::SeatId;
use crate::game::{Ticks, Uptime};
use crate::notation::printable;
use crate::replay::Recording;
use crate::settings::Setup;

const CHAT_KEPT: usize = 50;
/// The longest countdown that a room is believed about.
const MAX_COUNTDOWN: Ticks = Ticks::seconds(10);

pub struct ChatLine {
    pub name: String,
    pub text: String,
    pub received: Uptime,
}

#[derive(Default)]
pub struct Client {
    pub lobby: Lobby,
    pub rules: Setup,
    pub chat: VecDeque<ChatLine>,
    /// The round in play, or else the last.
    pub round: Option<LiveRound>,
    /// Why the player is no longer in the room.
    pub goodbye: Option<String>,
    hello: Hello,
    reader: MessageReader,
    out: Vec<u8>,
    is_connected: bool,
    last_received: Uptime,
    now: Uptime,
    /// Whether the player's terminal has stalled.
    is_blind: bool,
    /// Whether the room counts the player as away, or must be assumed to.
    is_away: bool,
    /// The rounds that the player took part in, and that have yet to be saved.
    played: Vec<Recording>,
    /// The number of the last round that was put in `played`.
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

    pub fn is_ready(&self) -> bool {
        self.me().is_some_and(|me| me.ready)
    }

    pub fn round_in_play(&self) -> Option<&LiveRound> {
        self.round.as_ref().filter(|round| !round.is_over())
    }

    /// Whether the room can be heard.
    pub fn is_in_touch(&self) -> bool {
        self.is_connected && self.now - self.last_received <= SILENCE
    }

    /// Starts afresh on a new connection.
    pub fn connect(&mut self, now: Uptime) {
        self.disconnect();
        self.reader = MessageReader::default();
        self.out.clear();
        self.is_connected = true;
        self.last_received = now;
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
        // The room must have every step from before the message.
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

    /// Says whether the player can see their terminal.
    pub fn set_blind(&mut self, is_blind: bool) {
        self.is_blind = is_blind;
        self.advance(self.now);
    }

    pub fn advance(&mut self, now: Uptime) {
        // A process that stood still has no time to make up for.
        let has_slept = now - self.now > SILENCE;
        self.now = now;
        let is_moving = self
            .round
            .as_ref()
            .is_some_and(|round| matches!(round.motion(now), Motion::Countdown | Motion::Running));
        let has_lost_touch = has_slept || !self.is_in_touch();
        let has_caught_up = self.round.as_ref().is_none_or(LiveRound::has_caught_up);
        if self.is_blind || (is_moving && has_lost_touch) {
            self.freeze();
        } else if self.is_away && self.is_in_touch() && has_caught_up {
            self.is_away = false;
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
        if !self.is_away {
            self.is_away = true;
            self.send(&ToRoom::Away);
        }
    }

    pub fn receive(&mut self, bytes: &[u8], now: Uptime) {
        self.advance(now);
        self.last_received = now;
        self.reader.feed(bytes);
        let outcome = self.read_messages();
        if outcome.is_err() {
            self.goodbye.get_or_insert("The room sent something that makes no sense.".into());
        }
        if self.round.as_ref().is_some_and(LiveRound::is_over) {
            self.keep_round();
        }
        self.advance(now);
    }

    fn read_messages(&mut self) -> Result<(), Malformed> {
        while self.goodbye.is_none() {
            let Some(message) = self.reader.next(MAX_FROM_ROOM)? else { break };
            self.act(message)?;
        }
        Ok(())
    }

    fn act(&mut self, message: FromRoom) -> Result<(), Malformed> {
        let short = |text: &str| printable(&format!("{text:.MAX_CHAT$}"));
        match (message, &mut self.round) {
            (FromRoom::Tetris(VERSION), _) => {}
            (FromRoom::Tetris(_), _) => {
                self.goodbye = Some("This room runs another version of tetris.".into())
            }
            (FromRoom::Goodbye(why), _) => self.goodbye = Some(short(&why)),
            (FromRoom::Welcome(member), _) => self.hello.member = Some(member),
            (FromRoom::Rules(text), _) => self.rules = rules::read(&text).or(Err(Malformed))?,
            (FromRoom::Lobby(lobby), _) => {
                self.lobby = made_printable(lobby);
                if self.me().is_some_and(|me| me.away) {
                    self.is_away = true;
                }
            }
            (FromRoom::Chat { name, text }, _) => {
                self.chat.drain(..self.chat.len().saturating_sub(CHAT_KEPT));
                let line = ChatLine { name: short(&name), text: short(&text), received: self.now };
                self.chat.push_back(line);
            }
            (FromRoom::Ping(sent), _) => encode(&ToRoom::Pong(sent), &mut self.out),
            (FromRoom::Start { number, header, seat, is_rated }, last) => {
                let mut round = LiveRound::new(number, &header, seat, last.as_ref())?;
                round.is_rated = is_rated;
                if last.as_ref().is_some_and(|last| last.number != number) {
                    self.keep_round();
                }
                self.round = Some(round);
            }
            (FromRoom::Step(seat, wait, code), Some(round)) => {
                round.follow(seat, Step(wait, code))?
            }
            (FromRoom::Yours, Some(round)) => round.take_over()?,
            (FromRoom::Taken(cursor), Some(round)) => round.give_back(cursor),
            (FromRoom::Garbage(number, rows), Some(round)) => round.take_garbage(number, rows),
            (FromRoom::Go(_), Some(_)) if self.is_away => {}
            (FromRoom::Go(wait), Some(round)) => {
                round.count_down(self.now, Ticks(wait).min(MAX_COUNTDOWN))
            }
            (FromRoom::Stop, Some(round)) => round.stage.stop(),
            (FromRoom::Seat(seat, state), Some(round)) => {
                *round.states.get_mut(seat).ok_or(Malformed)? = state;
                if state.away && round.seat == Some(SeatId(seat)) {
                    self.is_away = true;
                }
            }
            _ => return Err(Malformed),
        }
        Ok(())
    }

    /// Gives up the player's game, and stays in the room.
    pub fn forfeit(&mut self) {
        if let Some(round) = &mut self.round {
            round.forfeit();
        }
    }

    /// Gives up the player's game, and their place in the room.
    pub fn leave(&mut self) {
        self.forfeit();
        self.send(&ToRoom::Leave);
    }

    /// Keeps a round that the player leaves in the middle, unless it is rated. Its replay would
    /// tell the seed, and so the pieces to come, to an ally or to the player when they come back.
    pub fn keep_round_so_far(&mut self) {
        if self.round.as_ref().is_some_and(|round| !round.is_rated) {
            self.keep_round();
        }
    }

    /// Puts the round, as far as it has got, among those to be saved.
    fn keep_round(&mut self) {
        let Some(round) = &self.round else { return };
        if round.seat.is_some() && round.number != self.last_played {
            self.last_played = round.number;
            self.played.push(round.recording().clone());
        }
    }

    pub fn take_played(&mut self) -> Vec<Recording> {
        std::mem::take(&mut self.played)
    }
}

fn made_printable(mut lobby: Lobby) -> Lobby {
    let tidy = |name: &mut String| *name = printable(&format!("{name:.20}"));
    tidy(&mut lobby.room);
    lobby.tally.champion.iter_mut().chain(&mut lobby.tally.winners).for_each(tidy);
    for member in &mut lobby.members {
        tidy(&mut member.name);
        if let Role::Bot(skill) = &mut member.role {
            tidy(skill);
        }
    }
    lobby
}
