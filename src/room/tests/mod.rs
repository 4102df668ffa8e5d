//! A room and its players, on a clock that the tests turn.

mod lobby;
mod rated;
mod rounds;
mod teams;

use std::collections::VecDeque;

use proptest::prelude::*;

use super::protocol::{Hello, Lobby, MemberId, Order, Role, Setup, Step, ToRoom};
use super::*;
use crate::arena::SeatId;
use crate::bot::Bot;
use crate::game::{Action, Input, Outcome, Random, Skill, Ticks, Uptime};
use crate::replay::{Replay, Report};
use crate::store::PlayerId;
use crate::testing::{seeded, settings};

/// Bytes on their way, and when each lot arrives.
type InFlight = VecDeque<(Uptime, Vec<u8>)>;

struct Player {
    client: Client,
    hello: Hello,
    peer: Option<PeerId>,
    up: InFlight,
    down: InFlight,
    delay: Ticks,
    stalled_until: Uptime,
    /// The bot that presses the keys, if any.
    bot: Option<Bot>,
    /// Whether nothing that it sends arrives.
    is_mute: bool,
    received: usize,
}

struct Table {
    room: Referee,
    players: Vec<Player>,
    now: Uptime,
    connections: u64,
    /// The rated rounds that the room has handed over. With `None`, nobody takes them.
    logged: Option<Vec<RatedRound>>,
}

impl Table {
    fn new(flags: &str, names: &[&str]) -> Self {
        Self::with(setup(flags), names)
    }

    /// At a club, each player's id is their place in `names`.
    fn with(setup: Setup, names: &[&str]) -> Self {
        let is_a_club = setup.is_restricted;
        let mut table = Self {
            room: Referee::new("den".into(), setup, 1).unwrap(),
            players: Vec::new(),
            now: Uptime(0),
            connections: 0,
            logged: Some(Vec::new()),
        };
        for (id, name) in (0..).zip(names) {
            table.greet(Hello { player: is_a_club.then_some(PlayerId(id)), ..hello(name, name) });
        }
        table.wait(100);
        table
    }

    /// A round that has just begun.
    fn playing(flags: &str, names: &[&str]) -> Self {
        let mut table = Self::new(flags, names);
        table.start();
        table
    }

    fn start(&mut self) {
        self.players.iter_mut().for_each(|player| player.client.send(&ToRoom::Ready(Vec::new())));
        self.wait(3100);
    }

    fn join(&mut self, name: &str, token: &str, watches: bool) {
        self.greet(Hello { watches, ..hello(name, token) });
    }

    fn greet(&mut self, hello: Hello) {
        self.players.push(Player {
            client: Client::new(hello.clone()),
            hello,
            peer: None,
            up: InFlight::new(),
            down: InFlight::new(),
            delay: Ticks::ZERO,
            stalled_until: Uptime(0),
            bot: None,
            is_mute: false,
            received: 0,
        });
        self.connect(self.players.len() - 1);
    }

    fn connect(&mut self, who: usize) {
        self.connections += 1;
        let peer = PeerId(self.connections);
        let player = &mut self.players[who];
        player.peer = Some(peer);
        player.up.clear();
        player.down.clear();
        player.client.connect(self.now);
        self.room.connect(peer, self.now);
    }

    fn cut(&mut self, who: usize) {
        self.players[who].client.disconnect();
        if let Some(peer) = self.players[who].peer.take() {
            self.room.disconnect(peer, self.now);
        }
    }

    fn wait(&mut self, time: u64) {
        for _ in 0..time / 10 {
            self.now = self.now + Ticks(10);
            self.players.iter_mut().for_each(|player| player.turn(&mut self.room, self.now));
            self.room.advance(self.now);
            if let Some(logged) = &mut self.logged {
                logged.extend(self.room.take_rated());
            }
            for BotTurn { round, seat, work } in self.room.take_searches() {
                self.room.suggest(BotTurn { round, seat, work: work.think() });
            }
            for player in &mut self.players {
                let bytes = player.peer.map(|peer| self.room.output(peer)).unwrap_or_default();
                player.received += bytes.len();
                if !bytes.is_empty() {
                    player.down.push_back((self.now + player.delay, bytes));
                }
            }
        }
    }

    fn round(&self, who: usize) -> &LiveRound {
        self.players[who].client.round.as_ref().unwrap()
    }

    fn drop_piece(&mut self, who: usize) {
        let round = self.players[who].client.round.as_mut().unwrap();
        tap(round, Action::HardDrop);
        self.wait(50);
    }

    /// Drops pieces until the player's game is over, which is soon in a low well.
    fn top_out(&mut self, who: usize) {
        while self.round(who).motion(self.now) == Motion::Running {
            self.drop_piece(who);
        }
    }

    fn send(&mut self, who: usize, message: ToRoom) {
        self.players[who].client.send(&message);
        self.wait(50);
    }

    /// The first player is the host, unless a test has seen to it that they are not.
    fn order(&mut self, order: Order) {
        self.send(0, ToRoom::Order(order));
    }

    fn ready(&mut self, who: usize) {
        self.send(who, ToRoom::Ready(Vec::new()));
    }

    fn id(&self, who: usize) -> MemberId {
        self.players[who].client.me().unwrap().id
    }

    fn lobby(&self) -> &Lobby {
        &self.players[0].client.lobby
    }

    fn places(&self) -> Vec<usize> {
        let games = &self.round(0).recording().games;
        games.ids().map(|seat| games.place(seat)).collect()
    }

    fn is_over_for_all(&self) -> bool {
        let is_over = |round: &Option<LiveRound>| round.as_ref().is_some_and(LiveRound::is_over);
        self.players.iter().all(|player| is_over(&player.client.round))
    }

    /// Has bots play a round over slow links, which stall and drop, with a watcher who comes late.
    fn play_through_faults(&mut self, seed: u64) {
        let mut random = Random::new(seed);
        for player in &mut self.players {
            let mut bot = Skill::Casual.bot();
            bot.pace = Ticks(200 + random.below(300));
            player.delay = Ticks(random.below(300));
            player.bot = Some(bot);
        }
        self.start();
        self.join("watcher", "w", true);
        for _ in 0..200 {
            if self.is_over_for_all() {
                return;
            }
            self.fail_a_link(&mut random);
            self.wait(4600);
        }
        panic!("the round has not ended");
    }

    /// Half the time a link stalls, drops, or loses its process too.
    fn fail_a_link(&mut self, random: &mut Random) {
        let who = random.below(self.players.len() as u64) as usize;
        let time = 500 + random.below(4000);
        match random.below(6) {
            0 => self.players[who].stalled_until = self.now + Ticks(time),
            fault @ (1 | 2) => {
                self.cut(who);
                self.wait(time);
                if fault == 2 {
                    self.players[who].client = Client::new(self.players[who].hello.clone());
                }
                self.connect(who);
            }
            _ => {}
        }
    }

    /// Everyone is still in the room, and has a replay that plays back to the same match.
    fn assert_all_agree(&self) {
        let results = |who: usize| {
            assert_eq!(self.players[who].client.goodbye, None);
            let text = self.round(who).recording().replay().to_string();
            let replay = Replay::read("r", &text).unwrap();
            let played = replay.play().unwrap();
            assert_eq!(replay.mismatch(&played), None);
            let tracks = replay.tracks.into_iter().map(|track| (track.log, track.end));
            (Report::of(&played).seats, Vec::from_iter(tracks))
        };
        assert!((1..self.players.len()).all(|who| results(who) == results(0)));
    }

    fn motions(&self) -> Vec<Motion> {
        (0..self.players.len()).map(|who| self.round(who).motion(self.now)).collect()
    }

    fn incoming(&self) -> Vec<u32> {
        self.round(0).recording().games.games().map(|game| game.incoming()).collect()
    }

    fn names(&self) -> Vec<&str> {
        self.lobby().members.iter().map(|member| member.name.as_str()).collect()
    }

    /// Has a player send something that its game would not.
    fn forge(&mut self, who: usize, bytes: &[u8]) -> Option<String> {
        self.room.receive(self.players[who].peer.unwrap(), bytes, self.now);
        self.wait(50);
        self.players[who].client.goodbye.clone()
    }
}

impl Player {
    fn turn(&mut self, room: &mut Referee, now: Uptime) {
        self.client.advance(now);
        let has_come = |(due, _): &mut (Uptime, _)| *due <= now && self.stalled_until <= now;
        while let Some((_, bytes)) =
            self.down.pop_front_if(has_come).filter(|_| self.peer.is_some())
        {
            self.client.receive(&bytes, now);
        }
        if let (Some(bot), Some(round)) = (&mut self.bot, &mut self.client.round)
            && round.motion(now) == Motion::Running
        {
            bot.question(round.recording().game())
                .into_iter()
                .for_each(|search| bot.answer(search.think()));
            bot.key(round.recording().game()).into_iter().for_each(|key| tap(round, key));
        }
        let bytes = self.client.take_bytes();
        if !bytes.is_empty() && !self.is_mute {
            self.up.push_back((now + self.delay, bytes));
        }
        while let Some(((_, bytes), peer)) = self.up.pop_front_if(has_come).zip(self.peer) {
            room.receive(peer, &bytes, now);
        }
    }
}

fn setup(flags: &str) -> Setup {
    Setup { wins: 2, ..Setup::new(rules::write(&settings(flags)).unwrap()) }
}

fn hello(name: &str, token: &str) -> Hello {
    Hello { name: name.into(), is_name_chosen: true, token: token.into(), ..Hello::default() }
}

fn tap(round: &mut LiveRound, action: Action) {
    round.stage.steer(round.seat.unwrap(), action, crate::input::Stroke::Tap);
}

fn line(wait: u64, input: Option<Input>) -> Vec<u8> {
    protocol::to_line(&ToRoom::Step(Step::new(Ticks(wait), input)))
}

/// Each dropped piece is a perfect clear, and sends ten rows.
const DEADLY: &str = "mode=versus width=4 gravity=off queue=IIIIIIII";
/// A few drops top out, and nothing falls by itself.
const LOW: &str = "mode=versus height=4 gravity=off";
