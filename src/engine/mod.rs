//! The Tetris Bot Protocol both ways, and thinking by the clock.
//!
//! An engine is another program that chooses moves. [`Engine`] asks one, and [`serve()`] is one.

mod client;
mod clock;
mod process;
mod protocol;
mod serve;
#[cfg(all(test, unix))]
mod tests;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use client::{Engine, Failure, Problem, Tally};
pub use clock::lower_priority;
#[cfg(unix)]
pub use clock::stopwatch;
pub use process::{end_all, end_all_on_a_signal};
pub use protocol::unsupported;
pub use serve::serve;

use crate::arena::SeatId;
use crate::bot::{Bot, Demo, Search, Suggestion};
use crate::budget::Budget;
use crate::game::{Skill, Ticks};
use crate::moves::{Placement, View};
use crate::settings::Settings;

/// An engine's time for a piece, unless the player has set one.
const USUAL_TIME: Ticks = Ticks(100);

/// What plays a seat in place of a person: a bot for the keys, and whoever chooses its moves.
pub struct Contestant {
    pub bot: Bot,
    pub thinker: Thinker,
}

impl Contestant {
    /// For the player's own seat. A level that is asked for is played as it is.
    pub fn own(settings: &Settings, demo: Demo) -> Self {
        let thinker = match demo.skill {
            None => Thinker::own(settings),
            Some(skill) => Thinker::at_level(skill, settings),
        };
        Self { bot: demo.bot(settings.setup.rules.mode), thinker }
    }

    /// An engine keeps the pace of the bot that it meets, or else of the opponent's level.
    pub fn opponent(settings: &Settings, seat: SeatId, demo: Option<Demo>) -> Self {
        let mut bot = settings.setup.opponent.bot().in_seat(seat);
        let Some(thinker) =
            Thinker::engine(&settings.preferences.opponent_engine, settings.preferences.think)
        else {
            return Self { bot, thinker: Thinker::at_level(settings.setup.opponent, settings) };
        };
        bot.pace = demo.map_or(bot.pace, Demo::pace);
        Self { bot, thinker }
    }
}

/// Whoever answers a [`Search`].
#[derive(Clone)]
pub enum Thinker {
    /// Without a time, the bot does a fixed amount of work and so always answers alike.
    Bot(Option<Ticks>),
    Engine(Arc<Mutex<Engine>>),
}

impl Thinker {
    /// The player's engine, or else the bot at its best.
    pub fn own(settings: &Settings) -> Self {
        Self::engine(&settings.preferences.engine, settings.preferences.think)
            .unwrap_or(Self::Bot(settings.preferences.think))
    }

    /// More time would make a lower level harder than it is meant to be.
    fn at_level(skill: Skill, settings: &Settings) -> Self {
        Self::Bot(settings.preferences.think.filter(|_| skill == Skill::Grandmaster))
    }

    /// The program starts when it is first asked, and ends when the last clone is dropped.
    fn engine(command: &str, time: Option<Ticks>) -> Option<Self> {
        let time = Duration::from_millis(time.unwrap_or(USUAL_TIME).0);
        (!command.is_empty()).then(|| Self::Engine(Mutex::new(Engine::new(command, time)).into()))
    }

    pub fn think(&self, search: Search, _: &dyn Fn() -> bool) -> Result<Suggestion, Failure> {
        self.answer(search, &Budget::unlimited())
    }

    pub fn answer(&self, search: Search, budget: &Budget) -> Result<Suggestion, Failure> {
        match self {
            Self::Bot(None) => Ok(search.think_until(budget)),
            Self::Bot(Some(time)) => {
                let spent = clock::share_of(*time);
                Ok(search.think_for(&|| if budget.is_spent() { f32::INFINITY } else { spent() }))
            }
            Self::Engine(engine) => {
                Ok(search.answered(lock(engine).suggest(search.view(), budget)?))
            }
        }
    }

    /// `None` if this is no engine.
    pub fn ask_engine(&self, view: &View, budget: &Budget) -> Option<Result<Placement, Failure>> {
        let Self::Engine(engine) = self else { return None };
        Some(lock(engine).suggest(view, budget))
    }

    pub fn tally(&self) -> Option<Tally> {
        let Self::Engine(engine) = self else { return None };
        Some(lock(engine).tally)
    }
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}
