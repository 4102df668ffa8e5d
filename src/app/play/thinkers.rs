//! Who chooses the moves of each bot in a game, and the hints.

use crate::app::Context;
use crate::app::jobs::Task;
use crate::arena::SeatId;
use crate::board::Piece;
use crate::bot::{Decision, Demo, Search, Suggestion};
use crate::engine::{Contestant, Failure, Thinker};
use crate::game::{Game, Input};
use crate::replay::Recording;
use crate::settings::Settings;
use crate::stage::{Driver, Question, Stage};

/// A bot or an engine, and the search that it is busy with.
struct Thinking {
    thinker: Thinker,
    answer: Task<Result<Suggestion, Failure>>,
}

impl Thinking {
    fn new(thinker: Thinker) -> Self {
        Self { thinker, answer: Task::default() }
    }

    fn ask(&mut self, search: Search, cx: &mut Context) {
        let thinker = self.thinker.clone();
        self.answer = cx.jobs.think(move |budget| thinker.think(search, &|| budget.is_spent()));
    }
}

pub struct Thinkers {
    /// A seat that is played by keys has none.
    seats: Vec<Option<Thinking>>,
    adviser: Thinking,
    hint: Option<Suggestion>,
}

impl Thinkers {
    /// Sets the stage for a game. The bot takes the player's seat in a demo, and every seat that
    /// no one else has.
    pub fn with_stage(recording: Recording, demo: Option<Demo>, cx: &Context) -> (Self, Stage) {
        // Engines come only from the player's own settings, whatever the game was loaded from.
        let preferences = cx.preferences().clone();
        let settings = Settings { setup: recording.setup().clone(), preferences };
        let players_seat = recording.own();
        let is_for_two = recording.setup().players > 1;
        let contestant = |seat| match demo {
            None if seat == players_seat || is_for_two => None,
            Some(demo) if seat == players_seat => Some(Contestant::own(&settings, demo)),
            _ => Some(Contestant::opponent(&settings, seat, demo)),
        };
        let mut seats = Vec::new();
        let stage = Stage::new(recording, |seat| match contestant(seat) {
            Some(Contestant { bot, thinker }) => {
                seats.push(Some(Thinking::new(thinker)));
                Driver::Bot(bot.into())
            }
            None => {
                seats.push(None);
                Driver::keys()
            }
        });
        (Self { seats, adviser: Thinking::new(Thinker::own(&settings)), hint: None }, stage)
    }

    /// Drops the searches about a match that has been rewound.
    pub fn start_over(&mut self) {
        self.hint = None;
        for thinking in self.seats.iter_mut().flatten().chain([&mut self.adviser]) {
            thinking.answer = Task::default();
        }
    }

    /// Whether some seat is played by an engine or by the clock, and so at no known level.
    pub fn has_unknown_level(&self) -> bool {
        self.seats.iter().flatten().any(|thinking| !matches!(thinking.thinker, Thinker::Bot(None)))
    }

    /// Hands each search that is done to whoever waits for it.
    pub fn deliver_answers(&mut self, stage: &mut Stage, cx: &mut Context) {
        match self.adviser.answer.take() {
            Some(Ok(hint)) => self.hint = Some(hint),
            Some(Err(failure)) => cx.tell(format!("No hint: the {failure}")),
            None => {}
        }
        for (seat, thinking) in (0..).map(SeatId).zip(&mut self.seats) {
            let answer = thinking.as_mut().and_then(|thinking| thinking.answer.take());
            match (answer, stage.bot(seat)) {
                (Some(Ok(suggestion)), Some(bot)) => bot.answer(suggestion),
                (Some(Err(failure)), _) => {
                    cx.tell(format!("The {failure}, and so forfeits"));
                    stage.recording.games.input(seat, Input::Forfeit);
                }
                _ => {}
            }
        }
    }

    pub fn start_searches(&mut self, stage: &mut Stage, cx: &mut Context) {
        for Question { seat, search } in stage.take_questions() {
            if let Some(thinking) = &mut self.seats[seat.0] {
                thinking.ask(search, cx);
            }
        }
    }

    pub fn ask_for_hint(&mut self, game: &Game, cx: &mut Context) {
        if let Some(search) = Search::hint(game) {
            self.adviser.ask(search, cx);
        }
    }

    /// Where the bot would put the falling piece, if the player has asked.
    pub fn hint(&self, game: &Game) -> Option<Piece> {
        let Suggestion { turn, best: Decision::Place(place) } = self.hint? else { return None };
        let is_for_this_piece =
            turn == game.stats().pieces && place.piece.kind == game.piece()?.kind;
        is_for_this_piece.then_some(place.piece)
    }
}
