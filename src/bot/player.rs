//! The bot at the keyboard. It asks for a search, which may take any time and any thread, and then
//! presses ordinary keys at its own pace.

use std::sync::Arc;

use super::question::{Decision, Search, Suggestion};
use super::{Profile, View};
use crate::arena::{Match, SeatId};
use crate::board::Piece;
use crate::game::{Action, Game, Input, Lock, Rate, Speed, Ticks};
use crate::moves::{Finder, Placement, Router};

#[derive(Clone)]
enum State {
    Looking,
    Thinking,
    /// It holds only to see another piece.
    Holding,
    /// The keys are those left from position `from`, last first.
    Steering {
        target: Placement,
        from: Option<Piece>,
        keys: Vec<Action>,
    },
    /// It has done what it can, and the piece will lock by itself.
    Waiting,
}

#[derive(Clone)]
pub struct Bot {
    profile: Profile<'static>,
    /// The time that it spends on a piece.
    pub pace: Ticks,
    seat: SeatId,
    /// It is kept from piece to piece.
    finder: Option<Arc<Finder>>,
    state: State,
    turn: Option<u32>,
    next_key: Ticks,
    drop_at: Ticks,
    /// It has already lost its way once with this piece.
    lost: bool,
}

impl Bot {
    pub fn new(profile: Profile<'static>, pace: Ticks) -> Self {
        Self {
            profile,
            pace,
            seat: SeatId::FIRST,
            finder: None,
            state: State::Looking,
            turn: None,
            next_key: Ticks::ZERO,
            drop_at: Ticks::ZERO,
            lost: false,
        }
    }

    /// Each seat has its own luck, so that two equal bots with the same pieces play differently.
    pub fn in_seat(self, seat: SeatId) -> Self {
        Self { seat, ..self }
    }

    pub fn start_over(&mut self) {
        *self = Self::new(self.profile, self.pace).in_seat(self.seat);
    }

    /// Presses the keys that are due in this seat, and returns any search that the bot now needs.
    pub fn play(&mut self, games: &mut Match, seat: SeatId) -> Option<Search> {
        while !games[seat].has_stopped() {
            let Some(key) = self.key(games.game(seat)) else {
                return self.question(games.game(seat));
            };
            games.input(seat, Input::Tap(key));
        }
        None
    }

    /// Something to think about, once for each time that it needs to.
    pub fn question(&mut self, game: &Game) -> Option<Search> {
        self.follow(game);
        let mut view = matches!(self.state, State::Looking).then(|| View::of(game))??;
        view.finder = self.finder.get_or_insert(view.finder).clone();
        self.state = State::Thinking;
        Some(Search::new(view, game, self.profile, self.seat))
    }

    pub fn answer(&mut self, answer: Suggestion) {
        if matches!(self.state, State::Thinking) && self.turn == Some(answer.turn) {
            self.state = match answer.best {
                Decision::Hold => State::Holding,
                Decision::Place(target) => State::Steering { target, from: None, keys: Vec::new() },
            };
        }
    }

    /// When its next key is due.
    pub fn next_due(&self) -> Option<Ticks> {
        matches!(self.state, State::Holding | State::Steering { .. }).then_some(self.next_key)
    }

    /// A key to tap now. There may be more.
    pub fn key(&mut self, game: &Game) -> Option<Action> {
        self.follow(game);
        let piece =
            game.piece().filter(|_| self.next_due().is_some_and(|due| due <= game.now()))?;
        self.next_key = game.now() + self.key_gap(game);
        let State::Steering { target, from, keys } = &mut self.state else {
            self.state = State::Looking;
            return Some(Action::Hold);
        };
        if target.piece.kind != piece.kind && game.can_hold() {
            return Some(Action::Hold);
        }
        let grounded = game.speed() == Speed::Instant;
        let router = Router { stack: game.board().stack(), shapes: game.shapes(), grounded };
        if *from != Some(piece) {
            *from = Some(piece);
            match router.route(piece, *target) {
                Some(route) => *keys = route.into_iter().rev().collect(),
                None if std::mem::replace(&mut self.lost, true) => keys.clear(),
                None => {
                    self.state = State::Looking;
                    return None;
                }
            }
        }
        if let Some(key) = keys.pop() {
            *from = router.press(piece, key);
            return Some(key);
        }
        self.finish(game, piece)
    }

    /// Drops the piece, when its time is up.
    fn finish(&mut self, game: &Game, piece: Piece) -> Option<Action> {
        if game.now() < self.drop_at {
            self.next_key = self.drop_at;
            return None;
        }
        if !game.rules().hard_drop && game.ghost() != Some(piece) {
            return Some(Action::SonicDrop);
        }
        self.state = State::Waiting;
        Some(if game.rules().hard_drop { Action::HardDrop } else { Action::SoftDrop })
    }

    /// Starts afresh when there is a new piece.
    fn follow(&mut self, game: &Game) {
        let turn = Some(game.stats().pieces);
        if turn != self.turn && game.piece().is_some() {
            self.turn = turn;
            self.state = State::Looking;
            self.lost = false;
            self.next_key = game.now() + self.key_gap(game);
            self.drop_at = game.now() + self.pace;
        }
    }

    /// Keys are spread out to be seen, unless the piece would get away in the meantime.
    fn key_gap(&self, game: &Game) -> Ticks {
        let slow = match game.speed() {
            Speed::Still => true,
            Speed::Steady(rate) => !rate.exceeds(Rate::per_second(5)),
            Speed::Instant => false,
        };
        let forgiving = game.rules().lock == Lock::Move && game.rules().lock_delay >= Ticks(200);
        let gap = self.pace.0 / (game.rules().width as u64).max(10);
        Ticks(if slow && forgiving { gap.min(120) } else { 0 })
    }
}
