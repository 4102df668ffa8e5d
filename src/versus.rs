//! A match: the player's game and, in versus, the bot's, kept in step and trading garbage.

use crate::game::{Game, Input, Mode, Outcome, Rules, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Player,
    Rival,
}

#[derive(Clone, Debug)]
pub struct Match {
    pub player: Game,
    pub rival: Option<Game>,
}

impl Match {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let player = Game::new(rules, seed);
        let rival = (player.rules().mode == Mode::Versus).then(|| player.clone());
        Self { player, rival }
    }

    pub fn game(&self, seat: Seat) -> Option<&Game> {
        match seat {
            Seat::Player => Some(&self.player),
            Seat::Rival => self.rival.as_ref(),
        }
    }

    pub fn now(&self) -> Ticks {
        self.player.now()
    }

    pub fn is_over(&self) -> bool {
        self.player.is_over()
    }

    pub fn next_due(&self) -> Option<Ticks> {
        self.rival.iter().chain([&self.player]).filter_map(Game::next_due).min()
    }

    pub fn advance(&mut self, to: Ticks) {
        // Stop wherever either side may attack, so that garbage arrives at its own tick.
        while self.rival.is_some() && !self.is_over() && self.now() < to {
            let step = self.next_due().map_or(to, |due| due.min(to));
            self.rival.iter_mut().chain([&mut self.player]).for_each(|game| game.advance(step));
            self.trade();
        }
        self.player.advance(to);
    }

    pub fn input(&mut self, seat: Seat, input: Input) {
        match (seat, &mut self.rival) {
            (Seat::Player, _) => self.player.input(input),
            (Seat::Rival, Some(rival)) => rival.input(input),
            (Seat::Rival, None) => {}
        }
        self.trade();
    }

    fn trade(&mut self) {
        let Some(rival) = &mut self.rival else { return };
        self.player.take_attacks().into_iter().for_each(|rows| rival.receive_garbage(rows));
        rival.take_attacks().into_iter().for_each(|rows| self.player.receive_garbage(rows));
        if self.player.is_over() || rival.is_over() {
            self.player.end(Outcome::Won);
            rival.end(Outcome::Won);
        }
    }
}
