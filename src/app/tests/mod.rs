mod keeping;
mod link;
mod master;
mod menus;
mod playing;
mod title;

use super::rig::Rig;
use super::*;
use crate::game::{Outcome, Ticks};
use crate::replay::Report;

const TOP_OUT: &str =
    "space space space space space space space space space space space space space space";

impl Rig {
    fn report(&self) -> Report {
        Report::of(self.play().recording())
    }

    fn is_hidden(&self) -> bool {
        self.play().is_hidden(self.app.cx.now())
    }

    fn column(&self) -> i32 {
        self.game().piece().unwrap().x
    }

    fn paused(&self) -> Option<Reason> {
        if let Status::Paused(pause) = &self.play().status { Some(pause.reason) } else { None }
    }

    fn standing(&self) -> Option<Standing> {
        if let Status::Over(ending) = &self.play().status { Some(ending.standing) } else { None }
    }

    fn files(&self, folder: &str) -> usize {
        std::fs::read_dir(self.home().join(folder)).map_or(0, Iterator::count)
    }

    /// Plays where the hint shows, but as an unassisted player, until the game ends.
    fn play_well(&mut self, max_pieces: u32) {
        let mut bot = crate::bot::Demo::DEFAULT.bot(crate::game::Mode::Marathon);
        while self.standing().is_none() && self.game().stats().pieces < max_pieces {
            bot.question(self.game()).into_iter().for_each(|question| bot.answer(question.think()));
            let action = bot.key(self.game()).map(crate::settings::Command::Play);
            let key =
                action.and_then(|action| self.app.cx.preferences().bindings.keys(action).next());
            self.keys(&key.map_or("40".into(), |key| key.to_string()));
        }
    }
}
