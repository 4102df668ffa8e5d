//! A match on screen: its recording, its clock, its effects, and a driver for each seat.
//!
//! Solo play, rooms, drills and the viewer each have a [`Stage`]. How a match takes keys, keeps time
//! and shows effects is decided here for all four.

mod countdown;
mod driver;
mod effects;
mod steering;
#[cfg(test)]
mod tests;

pub use driver::Driver;
pub use effects::{Callout, ClearAnimation, Effects};

use crate::arena::{Clock, Seat, SeatEvent, SeatId, Tempo};
use crate::bot::{Bot, Search};
use crate::game::{Action, Game, Input, Ticks, Uptime};
use crate::input::Stroke;
use crate::replay::Recording;
use countdown::Countdown;

pub struct Stage {
    pub recording: Recording,
    /// The effects are those of the seat in view.
    pub effects: Effects,
    in_view: Option<SeatId>,
    drivers: Vec<Driver>,
    clock: Clock,
    countdown: Option<Countdown>,
    questions: Vec<Question>,
}

/// A search that a seat's bot is waiting for. The screen decides who answers it.
pub struct Question {
    pub seat: SeatId,
    pub search: Search,
}

impl Stage {
    /// The stage starts with its clock stopped, and with the recording's own seat in view.
    pub fn new(recording: Recording, driver: impl FnMut(SeatId) -> Driver) -> Self {
        Self {
            effects: Effects::default(),
            in_view: Some(recording.own()),
            drivers: recording.games.ids().map(driver).collect(),
            clock: Clock::stopped(recording.games.now()),
            countdown: None,
            questions: Vec::new(),
            recording,
        }
    }

    /// The start of a match that has been played, with each seat following its log.
    pub fn replaying(played: &Recording) -> Self {
        let mut start = played.clone();
        start.games = played.games.at(Ticks::ZERO);
        Self::new(start, |seat| Driver::Log(played.games[seat].clone().into()))
    }

    #[cfg(unix)]
    pub fn set_driver(&mut self, seat: SeatId, driver: Driver) {
        self.drivers[seat.0] = driver;
    }

    pub fn bot(&mut self, seat: SeatId) -> Option<&mut Bot> {
        match &mut self.drivers[seat.0] {
            Driver::Bot(bot) => Some(bot),
            _ => None,
        }
    }

    /// The seats that are played at this keyboard.
    pub fn keyboard_seats(&self) -> impl Iterator<Item = SeatId> {
        self.recording.games.ids().filter(|seat| matches!(self.drivers[seat.0], Driver::Keys(_)))
    }

    /// The seats that move by this stage's clock, which are all but those that a room reports.
    fn timed_seats(&self) -> impl Iterator<Item = (&Seat, &Driver)> {
        let all = self.recording.games.seats().iter().zip(&self.drivers);
        all.filter(|(_, driver)| driver.is_timed())
    }

    pub fn in_view(&self) -> Option<SeatId> {
        self.in_view
    }

    /// Chooses the seat that the match is seen from. With none, all seats are shown alike.
    pub fn show(&mut self, seat: Option<SeatId>) {
        if seat != self.in_view {
            self.in_view = seat;
            self.effects = Effects::default();
        }
    }

    /// The game in view, or else the recording's own.
    pub fn game(&self) -> &Game {
        self.recording.games.game(self.in_view.unwrap_or(self.recording.own()))
    }

    /// The game time that has been played up to.
    pub fn position(&self) -> Ticks {
        self.timed_seats().map(|(seat, _)| seat.game().now()).max().unwrap_or_default()
    }

    pub fn has_ended(&self) -> bool {
        self.timed_seats().all(|(seat, driver)| driver.has_ended(seat))
    }

    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Runs the clock from the present position, with no countdown.
    pub fn resume(&mut self, now: Uptime) {
        self.countdown = None;
        self.clock = Clock::running(self.position(), now).at_tempo(self.clock.tempo());
    }

    pub fn count_down(&mut self, now: Uptime, length: Ticks) {
        self.resume(now + length);
        self.countdown = Some(Countdown::new(now, length));
    }

    /// Stops the clock, and lets go of the keys.
    pub fn stop(&mut self) {
        self.release_keys();
        self.countdown = None;
        self.clock = Clock::stopped(self.position()).at_tempo(self.clock.tempo());
    }

    pub fn set_tempo(&mut self, tempo: Tempo, now: Uptime) {
        self.clock = self.clock.at_tempo(tempo);
        self.set_clock_to_position(now);
    }

    fn set_clock_to_position(&mut self, now: Uptime) {
        if self.clock.is_running() { self.resume(now) } else { self.stop() }
    }

    /// The number that a countdown shows.
    pub fn countdown_number(&self, now: Uptime) -> Option<u64> {
        self.countdown.as_ref()?.number(now)
    }

    /// Tells a countdown which keys are down, so that they start the first piece charged.
    pub fn set_held_keys(&mut self, held: Vec<(SeatId, Action)>) {
        if let Some(countdown) = &mut self.countdown {
            countdown.held_keys = held;
        }
    }

    /// Plays a key in a seat, and says whether it reached the game.
    pub fn steer(&mut self, seat: SeatId, action: Action, stroke: Stroke) -> bool {
        if !self.clock.is_running() || self.countdown.is_some() {
            return false;
        }
        let Driver::Keys(steering) = &mut self.drivers[seat.0] else { return false };
        let games = &mut self.recording.games;
        let Some(input) = steering.input(action, stroke, games.game(seat)) else { return false };
        games.input(seat, input);
        true
    }

    pub fn release_keys(&mut self) {
        for seat in Vec::from_iter(self.keyboard_seats()) {
            self.recording.games.release_keys(seat);
        }
    }

    /// Plays the match up to the time on its clock.
    pub fn advance(&mut self, now: Uptime) {
        if !self.clock.is_running() || self.countdown_number(now).is_some() {
            return;
        }
        if let Some(countdown) = self.countdown.take() {
            for (seat, action) in countdown.held_keys {
                self.recording.games.input(seat, Input::Press(action));
            }
        }
        let to = self.clock.time(now);
        if self.drivers.iter().all(Driver::is_live) {
            self.play_together(to);
        } else {
            self.play_apart(to);
        }
    }

    /// Plays all seats on one clock, with each key of a bot at its own tick.
    fn play_together(&mut self, to: Ticks) {
        let games = &mut self.recording.games;
        loop {
            for (seat, driver) in games.ids().zip(&mut self.drivers) {
                if let Driver::Bot(bot) = driver {
                    let search = bot.play(games, seat);
                    self.questions.extend(search.map(|search| Question { seat, search }));
                }
            }
            let from = games.now();
            let keys = self
                .drivers
                .iter()
                .zip(games.seats())
                .map(|(driver, seat)| driver.next_input(seat));
            let next_key = keys.flatten().filter(|&due| from < due).fold(to, Ticks::min);
            games.advance(next_key);
            if games.now() == from {
                return;
            }
        }
    }

    /// Plays each seat by itself, since its garbage comes from its log or from a room.
    fn play_apart(&mut self, to: Ticks) {
        for (id, driver) in self.recording.games.ids().zip(&self.drivers) {
            let seat = &mut self.recording.games[id];
            match driver {
                Driver::Keys(_) | Driver::Bot(_) => seat.advance(to),
                Driver::Log(whole) => seat.follow(whole.log(), to.min(whole.game().now())),
                #[cfg(unix)]
                Driver::Room => {}
            }
        }
    }

    pub fn take_questions(&mut self) -> Vec<Question> {
        std::mem::take(&mut self.questions)
    }

    /// Starts the effects of all that has happened, and returns the events of the seat in view.
    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        let mut events = self.recording.take_events();
        for SeatEvent { seat, at, event } in &events {
            if let Driver::Keys(steering) = &mut self.drivers[seat.0] {
                steering.note(*at, event);
            }
        }
        events.retain(|event| Some(event.seat) == self.in_view);
        for SeatEvent { at, event, .. } in &events {
            self.effects.note(*at, event);
        }
        events
    }

    /// Moves the match to another point in time, and forgets all that belonged to the old one.
    pub fn jump(&mut self, now: Uptime, go: impl FnOnce(&mut Recording)) {
        go(&mut self.recording);
        self.effects = Effects::default();
        self.questions.clear();
        self.drivers.iter_mut().for_each(Driver::start_over);
        self.set_clock_to_position(now);
    }

    /// When the picture next changes by itself.
    pub fn next_due(&self, now: Uptime) -> Option<Uptime> {
        if let Some(countdown) = &self.countdown {
            return Some(countdown.next_beat(now));
        }
        if self.has_ended() {
            return None;
        }
        let position = self.position();
        let seats = self.timed_seats().filter(|(seat, driver)| !driver.has_ended(seat));
        let moves =
            seats.flat_map(|(seat, driver)| [seat.game().next_due(), driver.next_input(seat)]);
        let shows_time = !self.game().rules().mode.is_drill();
        let next_second = shows_time.then(|| position.next_second());
        let effect = self.effects.next_due(self.game());
        self.clock.reaches(moves.chain([next_second, effect]).flatten().min()?)
    }
}
