use std::collections::VecDeque;

use proptest::prelude::*;

use super::protocol::{Hello, Order, Role, Setup, Step, ToRoom};
use super::*;
use crate::arena::SeatId;
use crate::bot::Bot;
use crate::game::{Action, Input, Outcome, Random, Skill, Ticks, Uptime};
use crate::replay::{Replay, Report};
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

/// A room and its players, on a clock that the test turns.
struct Table {
    room: Referee,
    players: Vec<Player>,
    now: Uptime,
    connections: u64,
}

impl Table {
    fn new(flags: &str, names: &[&str]) -> Self {
        let setup = Setup {
            rules: rules::write(&settings(flags)).unwrap(),
            wins: 2,
            bots: 0,
            is_restricted: false,
        };
        let room = Referee::new("den".into(), setup, 1).unwrap();
        let mut table = Self { room, players: Vec::new(), now: Uptime(0), connections: 0 };
        names.iter().for_each(|name| table.join(name, name, false));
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
        let hello = Hello {
            name: name.into(),
            is_name_chosen: true,
            token: token.into(),
            watches,
            ..Hello::default()
        };
        self.greet(hello);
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

    fn motions(&self) -> Vec<Motion> {
        (0..self.players.len()).map(|who| self.round(who).motion(self.now)).collect()
    }

    fn incoming(&self) -> Vec<u32> {
        self.round(0).recording().games.games().map(|game| game.incoming()).collect()
    }

    fn names(&self) -> Vec<&str> {
        self.players[0].client.lobby.members.iter().map(|member| member.name.as_str()).collect()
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

fn tap(round: &mut LiveRound, action: Action) {
    round.stage.steer(round.seat.unwrap(), action, crate::input::Stroke::Tap);
}

fn line(wait: u64, input: Option<Input>) -> Vec<u8> {
    protocol::to_line(&ToRoom::Step(Step::new(Ticks(wait), input)))
}

/// Each dropped piece is a perfect clear, and sends ten rows.
const DEADLY: &str = "mode=versus width=4 gravity=off queue=IIIIIIII";

#[test]
fn a_round_starts_once_all_are_ready_and_a_change_of_rules_asks_them_again() {
    let mut table = Table::new("mode=versus", &["a", "b"]);
    table.players[1].client.send(&ToRoom::Ready(settings("das=80").handling().to_pairs()));
    table.wait(50);
    table.players[0]
        .client
        .send(&ToRoom::Order(Order::Rules(rules::write(&settings("mode=dig")).unwrap())));
    table.players[0].client.send(&ToRoom::Ready(Vec::new()));
    table.wait(50);
    assert!(table.players[0].client.round.is_none());
    table.players[1].client.send(&ToRoom::Ready(settings("das=80").handling().to_pairs()));
    table.wait(3100);
    assert_eq!(table.motions(), [Motion::Running; 2]);
    let seats = &table.round(0).recording().header().seats;
    assert_eq!(
        [&seats[0], &seats[1]].map(|seat| format!(
            "{}{}ms",
            seat.setup.rules.mode.name(),
            seat.setup.rules.das.0
        )),
        ["dig167ms", "dig80ms"]
    );
}

#[test]
fn attacks_go_round_the_table_and_pass_over_whoever_is_away() {
    let mut table = Table::playing(DEADLY, &["a", "b", "c", "d"]);
    table.cut(2);
    table.drop_piece(0);
    assert_eq!((table.incoming(), table.round(1).states[0].target), (vec![0, 10, 0, 0], Some(3)));
    table.drop_piece(0);
    assert_eq!(table.incoming(), [0, 10, 0, 10]);
    assert_eq!(
        table.motions(),
        [Motion::Running, Motion::Running, Motion::Frozen, Motion::Running]
    );
}

#[test]
fn a_duel_waits_and_only_the_token_brings_the_seat_and_its_garbage_back() {
    let mut table = Table::playing(DEADLY, &["a", "b"]);
    table.drop_piece(0);
    table.cut(1);
    table.wait(20_000);
    let frozen_at = table.round(0).recording().game().now();
    table.join("b", "a guess", false);
    table.join("b", "b", false);
    table.wait(1000);
    assert_eq!((table.round(2).seat, table.round(3).seat), (None, Some(SeatId(1))));
    assert_eq!(
        (table.round(0).recording().game().now(), table.round(3).recording().game().incoming()),
        (frozen_at, 10)
    );
    table.wait(600);
    assert_eq!([table.motions()[0], table.motions()[3]], [Motion::Running; 2]);
}

#[test]
fn moves_that_a_dropped_link_lost_are_sent_again_and_never_undone() {
    let mut table = Table::playing("mode=versus", &["a", "b"]);
    table.players[1].stalled_until = table.now + Ticks::seconds(5);
    table.drop_piece(1);
    table.wait(5000 - 100);
    table.connect(1);
    table.wait(200);
    assert_eq!(table.round(0).recording().games.game(SeatId(1)).stats().pieces, 1);
}

#[test]
fn a_third_absence_or_a_minute_away_forfeits_the_round() {
    for (absences, seconds, outcome) in
        [(2, 29, Outcome::Unfinished), (3, 1, Outcome::Won), (2, 31, Outcome::Won)]
    {
        let mut table = Table::playing(DEADLY, &["a", "b"]);
        for _ in 0..absences {
            table.players[1].client.set_blind(true);
            table.wait(seconds * 1000);
            table.players[1].client.set_blind(false);
            table.wait(2000);
        }
        assert_eq!(
            table.round(0).recording().game().outcome(),
            outcome,
            "{absences} of {seconds} s"
        );
    }
}

#[test]
fn the_first_to_the_wins_is_champion_and_the_next_round_starts_a_new_tally() {
    let mut table = Table::new("mode=versus height=4", &["a", "b"]);
    let tallies = [(); 3].map(|()| {
        table.start();
        (0..8).for_each(|_| table.drop_piece(1));
        let lobby = &table.players[1].client.lobby;
        (lobby.members[0].wins, lobby.champion.clone())
    });
    assert_eq!(tallies, [(1, None), (2, Some("a".into())), (1, None)]);
    assert_eq!(table.players[1].client.take_played().len(), 3);
}

#[test]
fn a_log_that_cheats_costs_its_sender_the_place_and_nobody_else_anything() {
    let flood = line(0, Some(Input::Release(Action::Hold))).repeat(3000);
    for (bytes, why) in [
        (line(5000, None), "ahead"),
        (line(0, Some(Input::Garbage(1))), "garbage"),
        (line(0, Some(Input::Win)), "sense"),
        (b"[0,5,7]\n".into(), "sense"),
        (b"{\"ready\":[[\"width\",\"20\"]]}\n".into(), "sense"),
        (b"\xff\x00\n".into(), "sense"),
        (vec![b' '; 40_000], "sense"),
        (flood, "more than"),
    ] {
        let mut table = Table::playing(DEADLY, &["a", "b", "c"]);
        assert!(table.forge(1, &bytes).is_some_and(|goodbye| goodbye.contains(why)), "{why}");
        assert_eq!((table.names(), table.motions()[2]), (vec!["a", "c"], Motion::Running));
    }
}

#[test]
fn a_log_that_leaves_out_garbage_or_lags_is_refused() {
    for (is_attacked, step, why) in [(true, 500, "garbage"), (false, 50, "behind")] {
        let mut table = Table::playing(DEADLY, &["a", "b"]);
        table.players[1].is_mute = true;
        if is_attacked {
            table.drop_piece(0);
        }
        let refusal = (0..20).find_map(|_| {
            table.wait(450);
            table.forge(1, &line(step, None))
        });
        assert!(refusal.unwrap().contains(why));
        assert_eq!(table.round(0).recording().game().outcome(), Outcome::Won);
    }
}

#[test]
fn in_a_crowd_a_newcomer_has_a_second_to_speak_and_then_the_silent_make_room() {
    let mut table = Table::new("mode=versus", &["a"]);
    table.join("b", "b", false);
    table.players[1].stalled_until = table.now + Ticks(900);
    while !table.room.is_crowded() {
        table.connections += 1;
        table.room.connect(PeerId(table.connections), table.now);
    }
    table.wait(1000);
    assert_eq!((table.names(), table.room.is_crowded()), (vec!["a", "b"], true));
    table.wait(10);
    assert_eq!((table.names(), table.room.is_crowded()), (vec!["a", "b"], false));
}

#[test]
fn a_client_of_another_version_can_list_the_room_and_is_told_why_it_cannot_join() {
    let hello = r#"{"hello":{"name":"a","is_name_chosen":true,"token":"","watches":false}}"#;
    for (message, answer) in [(r#""summary""#, r#""room":"den""#), (hello, "another version")] {
        let Table { mut room, now, .. } = Table::new("mode=versus", &[]);
        room.connect(PeerId(1), now);
        room.receive(PeerId(1), format!("{{\"tetris\":1}}\n{message}\n").as_bytes(), now);
        let output = String::from_utf8(room.output(PeerId(1))).unwrap();
        assert!(output.lines().nth(1).unwrap().contains(answer), "{output}");
    }
}

#[test]
fn names_and_chat_stay_text_and_rules_name_no_file_or_program() {
    let mut table = Table::new("mode=versus", &["a", "\x1b[2J\u{202e}../x", "a", " "]);
    assert_eq!(table.names(), ["a", "?[2J?../x", "a 2", "player"]);
    table.players[1].client.send(&ToRoom::Say("hi\x07\n".into()));
    table.wait(50);
    assert_eq!(table.players[0].client.chat[0].text, "hi??");
    assert!(rules::read("[settings]\npieces = 'Cargo.toml'").is_err());
    assert!(rules::read("[settings]\nboard = 'Cargo.toml'").is_err());
    assert!(
        rules::read("[settings]\nrooms = '/etc'")
            .is_ok_and(|rules| !rules::write(&rules).unwrap().contains("/etc"))
    );
}

#[test]
fn only_the_host_gives_orders_and_the_room_outlives_them() {
    let mut table = Table::new("mode=versus", &["a", "b", "c"]);
    let ids: Vec<_> = table.players.iter().map(|player| player.client.me().unwrap().id).collect();
    table.players[2].client.send(&ToRoom::Order(Order::Remove(ids[0])));
    table.players[0].client.send(&ToRoom::Order(Order::Handicap(ids[1], 3)));
    table.players[0].client.send(&ToRoom::Leave);
    table.wait(50);
    table.players[1].client.send(&ToRoom::Order(Order::Remove(ids[2])));
    table.players[1].client.send(&ToRoom::Order(Order::AddBot));
    table.players.swap(0, 1);
    table.start();
    assert_eq!((table.names(), table.incoming()), (vec!["b", "Bot"], vec![3, 0]));
    table.wait(6000);
    assert!(
        table.round(0).recording().games.game(SeatId(1)).stats().pieces > 2
            && !table.room.has_ended()
    );
    table.players[0].client.send(&ToRoom::Leave);
    table.wait(6000);
    assert!(table.room.has_ended());
}

#[test]
fn a_ninth_player_watches_and_a_full_room_costs_each_under_a_kilobyte_a_second() {
    let mut table = Table::playing("mode=sprint", &["p"; 9]);
    assert_eq!(table.players[8].client.me().unwrap().role, Role::Watcher);
    for player in &mut table.players {
        let mut bot = Skill::Casual.bot();
        bot.pace = Ticks(500);
        player.received = 0;
        player.bot = Some(bot);
    }
    table.wait(10_000);
    assert!(table.round(8).recording().games.games().all(|game| game.stats().pieces >= 18));
    assert!(table.players[0].received < 10_000, "{}", table.players[0].received);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn through_delays_drops_and_rejoins_everyone_ends_with_the_same_match(seed: u64, seats in 2..5_usize, is_race: bool) {
        let flags = if is_race { "mode=sprint lines=12 width=6" } else { "mode=versus width=6 height=10" };
        let mut table = Table::new(flags, &["a", "b", "c", "d"][..seats]);
        let mut random = Random::new(seed);
        for player in &mut table.players {
            let mut bot = Skill::Casual.bot();
            bot.pace = Ticks(200 + random.below(300));
            player.delay = Ticks(random.below(300));
            player.bot = Some(bot);
        }
        table.start();
        table.join("watcher", "w", true);
        let is_over = |table: &Table| (0..=seats).all(|who| table.players[who].client.round.as_ref().is_some_and(LiveRound::is_over));
        for _ in 0..200 {
            if is_over(&table) {
                break;
            }
            let who = random.below(seats as u64 + 1) as usize;
            let time = 500 + random.below(4000);
            match random.below(6) {
                0 => table.players[who].stalled_until = table.now + Ticks(time),
                fault @ (1 | 2) => {
                    table.cut(who);
                    table.wait(time);
                    if fault == 2 {
                        table.players[who].client = Client::new(table.players[who].hello.clone());
                    }
                    table.connect(who);
                }
                _ => {}
            }
            table.wait(4600);
        }
        let results = |who: usize| {
            let replay = Replay::read("r", &table.round(who).recording().replay().to_string()).unwrap();
            let played = replay.play().unwrap();
            assert_eq!(replay.mismatch(&played), None);
            (Report::of(&played).seats, replay.tracks.into_iter().map(|track| (track.log, track.end)).collect::<Vec<_>>())
        };
        prop_assert!(table.players.iter().all(|player| player.client.goodbye.is_none()), "{:?}", Vec::from_iter(table.players.iter().map(|player| &player.client.goodbye)));
        prop_assert!(is_over(&table));
        prop_assert!((1..=seats).all(|who| results(who) == results(0)));
    }
}

#[test]
fn a_player_whom_a_club_vouches_for_has_one_place_whatever_their_token() {
    let mut table = Table::new("mode=versus", &["ann"]);
    for token in ["one", "two", "three"] {
        let player = Some(crate::store::PlayerId(7));
        table.greet(Hello { name: "eve".into(), token: token.into(), player, ..Hello::default() });
        table.wait(100);
    }
    assert_eq!(table.players[0].client.lobby.members.len(), 2);
}

#[test]
fn absent_members_keep_no_newcomer_from_a_seat_and_soon_leave_the_lobby() {
    let mut table = Table::new("mode=versus", &["ann"]);
    for number in 1..=80 {
        table.join("eve", &number.to_string(), false);
        table.wait(20);
        table.cut(number);
    }
    table.join("bob", "bob", false);
    table.wait(100);
    assert_eq!(table.players[81].client.me().unwrap().role, super::protocol::Role::Player);
    table.wait(11_000);
    assert_eq!(table.players[0].client.lobby.members.len(), 2);
}
