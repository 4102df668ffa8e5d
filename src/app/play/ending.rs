//! The end of a game: filing it, and learning how it ranks.

use super::{Play, Status};
use crate::app::Context;
use crate::app::jobs::Task;
use crate::game::{Goal, Outcome, Ticks, Uptime};
use crate::store::{Filed, Score};

/// How long the last position stays in view, and stray keys are ignored, before the result.
pub const LAST_LOOK: Ticks = Ticks(700);

pub struct Ending {
    pub shown_from: Uptime,
    pub(super) ignores_keys_until: Uptime,
    pub standing: Standing,
    /// The personal best before this game.
    pub previous_best: Option<Score>,
    filing: Task<Filed>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Unranked,
    Awaited,
    NotKept,
    Ranked { rank: usize, of: usize },
}

/// How a run of matches against one opponent stands.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub won: u32,
    pub lost: u32,
}

impl Ending {
    pub(super) fn poll(&mut self) {
        let Some(filed) = self.filing.take() else { return };
        self.standing = match filed {
            Filed::Unranked => Standing::Unranked,
            Filed::NotKept => Standing::NotKept,
            Filed::Ranked(rank) => {
                self.previous_best = rank.previous_best;
                Standing::Ranked { rank: rank.rank, of: rank.of }
            }
        };
    }
}

impl Play {
    /// The tally counts this match too, once that is decided.
    pub fn tally(&self) -> Tally {
        let Tally { won, lost } = self.tally;
        let game = self.stage.game();
        if !game.rules().mode.is_battle() {
            return Tally::default();
        }
        match game.outcome() {
            Outcome::Unfinished => self.tally,
            Outcome::Won => Tally { won: won + 1, lost },
            Outcome::ToppedOut | Outcome::Failed => Tally { won, lost: lost + 1 },
        }
    }

    pub(super) fn end(&mut self, last_look: Ticks, cx: &mut Context) {
        let score = if self.is_kept() { Score::of(self.recording(), cx.date) } else { None };
        self.finish(score, cx.now() + last_look, cx);
    }

    /// Ends the game for a restart. One that is played for points until a top-out has no other way
    /// to end well, so it is ranked if it has got going.
    pub(super) fn give_up(&mut self, cx: &mut Context) {
        let game = self.stage.game();
        let is_open_ended =
            matches!(game.rules().goal(), Goal::Endless | Goal::Lines(_) | Goal::Level(_));
        if matches!(self.status, Status::Over(_)) {
            return;
        }
        if is_open_ended && game.stats().lines > 0 {
            self.end(Ticks::ZERO, cx);
        } else {
            self.finish(None, cx.now(), cx);
        }
    }

    fn finish(&mut self, score: Option<Score>, shown_from: Uptime, cx: &mut Context) {
        let standing = if score.is_some() { Standing::Awaited } else { Standing::Unranked };
        let mut filing = Task::default();
        if self.is_kept() {
            filing = self.saving.finish(&self.stage.recording, score, cx);
        }
        self.status = Status::Over(Box::new(Ending {
            shown_from,
            ignores_keys_until: shown_from,
            standing,
            previous_best: self.best().cloned(),
            filing,
        }));
    }
}
