//! Several apps in one room, on a clock that tests turn.

use super::Room;
use crate::app::rig::Rig;
use crate::app::{Screen, Transition};
use crate::game::{Ticks, Uptime};
use crate::room::protocol::{Hello, Setup, ToRoom, to_line};
use crate::room::{Client, PeerId, Referee, rules};
use crate::store::PlayerId;
use crate::testing::settings;

const STEP: u64 = 50;

pub struct RoomRig {
    pub players: Vec<Rig>,
    referee: Referee,
    now: Uptime,
}

impl RoomRig {
    /// The first name is the host's. `change` sets what is not among the rules.
    pub fn new(flags: &str, names: &[&str], change: impl FnOnce(&mut Setup)) -> Self {
        let mut setup = Setup::new(rules::write(&settings(flags)).unwrap());
        change(&mut setup);
        let referee = Referee::new("den".into(), setup, 1).unwrap();
        let mut rig = Self { players: Vec::new(), referee, now: Uptime(0) };
        for (id, &name) in (0..).zip(names) {
            let player = Some(PlayerId(id));
            let mut client = Client::new(Hello { name: name.into(), player, ..Hello::default() });
            client.connect(rig.now);
            rig.referee.connect(PeerId(rig.players.len() as u64), rig.now);
            let mut player = Rig::new("");
            player.app.go(Transition::Start(Screen::Room(Room::unconnected(client))));
            rig.players.push(player);
        }
        rig.wait(STEP);
        rig
    }

    /// One player follows a script of [`Rig::keys`], and the room answers each of its words.
    pub fn keys(&mut self, who: usize, script: &str) -> &mut Self {
        for word in script.split_whitespace() {
            self.players[who].keys(word);
            self.wait(2 * STEP);
        }
        self
    }

    /// Everyone gets ready, and the countdown passes.
    pub fn start(&mut self) -> &mut Self {
        (0..self.players.len()).for_each(|who| _ = self.keys(who, "enter"));
        self.wait(3100)
    }

    /// Has the room take a player for ready, as if their word to the contrary were still on its way.
    pub fn ready_regardless(&mut self, who: usize) -> &mut Self {
        self.referee.receive(PeerId(who as u64), &to_line(&ToRoom::Ready(Vec::new())), self.now);
        self
    }

    pub fn wait(&mut self, time: u64) -> &mut Self {
        for _ in 0..time / STEP {
            self.now = self.now + Ticks(STEP);
            for (peer, client) in clients(&mut self.players) {
                self.referee.receive(peer, &client.take_bytes(), self.now);
            }
            self.referee.advance(self.now);
            self.referee.take_rated();
            for (peer, client) in clients(&mut self.players) {
                client.receive(&self.referee.output(peer), self.now);
            }
            for player in &mut self.players {
                player.keys(&STEP.to_string());
            }
        }
        self
    }

    pub fn client(&self, who: usize) -> &Client {
        let Some(Screen::Room(room)) = self.players[who].app.screens.first() else {
            panic!("the player has left the room");
        };
        &room.client
    }
}

fn clients(players: &mut [Rig]) -> impl Iterator<Item = (PeerId, &mut Client)> {
    (0..).zip(players).filter_map(|(peer, player)| match player.app.screens.first_mut()? {
        Screen::Room(room) => Some((PeerId(peer), &mut room.client)),
        _ => None,
    })
}
