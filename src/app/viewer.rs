//! Watching a replay, and going through its review.

use super::jobs::Task;
use super::{Context, Keystroke, Play, Screen, Transition, controls, step_round};
use crate::arena::{Match, SeatId};
use crate::engine::Thinker;
use crate::game::{Action, Game, Input, Side, Ticks};
use crate::input::{Nav, Stroke};
use crate::replay::Playback;
use crate::settings::{Code, Command};
use crate::stage::Stage;
use crate::training::review::{Graded, Review, review};

const SEEK: Ticks = Ticks::seconds(5);

pub struct Viewer {
    pub stage: Stage,
    pub playback: Playback,
    /// This is set once a review has been asked for, and has a grade for each of the seat's pieces.
    pub review: Option<Task<Review>>,
}

impl Viewer {
    pub(super) fn new(playback: Playback, cx: &mut Context) -> Box<Self> {
        if let Some(mismatch) = &playback.mismatch {
            cx.warn(format!("This replay was altered: {mismatch}"));
        }
        let mut stage = Stage::replaying(&playback.whole);
        stage.resume(cx.now());
        Box::new(Self { stage, playback, review: None })
    }

    pub(super) fn reviewing(playback: Playback, cx: &mut Context) -> Box<Self> {
        let mut viewer = Self::new(playback, cx);
        viewer.start_review(cx);
        viewer
    }

    fn start_review(&mut self, cx: &mut Context) {
        let seat = self.playback.whole.games[self.seat()].clone();
        let thinker = Thinker::own(cx.settings());
        let task = cx.jobs.think(move |budget| review(&seat, &thinker, budget, || {}));
        self.review = Some(task);
        self.stage.stop();
    }

    /// The seat whose view is shown.
    pub fn seat(&self) -> SeatId {
        self.stage.in_view().unwrap_or_default()
    }

    pub fn game(&self) -> &Game {
        self.stage.game()
    }

    pub fn is_paused(&self) -> bool {
        !self.stage.clock().is_running()
    }

    pub fn grades(&self) -> Option<&[Graded]> {
        Some(&self.review.as_ref()?.get()?.graded)
    }

    /// The grade that the falling piece is going to get.
    pub fn graded(&self) -> Option<&Graded> {
        self.game().piece()?;
        self.grades()?.get(self.game().stats().pieces as usize)
    }

    /// The keys pressed so far for the falling piece or, before there are any, for the last one.
    pub fn keys_pressed(&self) -> Vec<Action> {
        let log = self.stage.recording.games[self.seat()].log();
        let locks = &self.game().stats().locks;
        let since = |pieces_ago: usize| {
            let lock = locks.len().checked_sub(pieces_ago + 1).and_then(|index| locks.get(index));
            let later = log.iter_from(log.partition_point(|logged| Some(logged.at) <= lock));
            Vec::from_iter(later.filter_map(|logged| match logged.input {
                Input::Tap(action) | Input::Press(action) => Some(action),
                _ => None,
            }))
        };
        let for_this_piece = since(0);
        if for_this_piece.is_empty() { since(1) } else { for_this_piece }
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        let was_waiting = self.grades().is_none();
        if let Some(review) = &mut self.review {
            review.poll();
            if let Some(Review { failure: Some(failure), .. }) = review.get() {
                cx.warn(format!("the {failure}, so the bot has graded in its place"));
            }
        }
        let is_at_a_dull_piece = self.graded().is_some_and(|graded| graded.reason.is_none());
        if was_waiting && self.is_paused() && is_at_a_dull_piece {
            self.go_to_moment(Side::Right, cx);
        }
        controls::advance(&mut self.stage, cx);
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if typed.stroke == Stroke::Release {
            return Transition::Stay;
        }
        let position = self.stage.position();
        let pauses = typed.key.code == Code::Char(' ') || typed.command == Some(Command::Pause);
        match (typed.key.code, typed.nav) {
            (Code::Char('g' | 'n'), _) if self.review.is_none() => self.start_review(cx),
            (Code::Char('g' | 'n'), _) => self.go_to_moment(Side::Right, cx),
            (Code::Char('b'), _) => self.go_to_moment(Side::Left, cx),
            (Code::Char(','), _) => {
                self.step_to(self.playback.lock_before(self.seat(), position), cx)
            }
            (Code::Char('.'), _) => {
                self.step_to(self.playback.lock_after(self.seat(), position), cx)
            }
            (_, Some(nav)) => return self.navigate(nav, cx),
            (_, None) if pauses && typed.stroke.is_fresh() => self.play_or_pause(cx),
            (_, None) => {}
        }
        Transition::Stay
    }

    fn navigate(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let position = self.stage.position();
        let tempo = self.stage.clock().tempo();
        match nav {
            Nav::Side(Side::Left) => self.seek(position - SEEK, cx),
            Nav::Side(Side::Right) => self.seek(position + SEEK, cx),
            Nav::Home => self.seek(Ticks::ZERO, cx),
            Nav::End => self.seek(self.playback.length(), cx),
            Nav::Up => self.stage.set_tempo(tempo.faster(), cx.now()),
            Nav::Down => self.stage.set_tempo(tempo.slower(), cx.now()),
            Nav::Tab(side) => self.show_next_seat(side, cx),
            Nav::Select => return self.play_on(cx),
            Nav::Help => self.stage.stop(),
            _ => {}
        }
        Transition::by_default(nav)
    }

    fn play_or_pause(&mut self, cx: &Context) {
        if self.stage.has_ended() {
            self.seek(Ticks::ZERO, cx);
            self.stage.resume(cx.now());
        } else if self.is_paused() {
            self.stage.resume(cx.now());
        } else {
            self.stage.stop();
        }
    }

    fn show_next_seat(&mut self, side: Side, cx: &mut Context) {
        let seats = self.stage.recording.games.seats().len();
        self.stage.show(Some(SeatId(step_round(self.seat().0, side, seats))));
        if self.review.is_some() {
            self.start_review(cx);
        }
    }

    fn seek(&mut self, to: Ticks, cx: &Context) {
        self.jump_to(self.playback.whole.games.at(to), cx);
    }

    fn jump_to(&mut self, games: Match, cx: &Context) {
        self.stage.jump(cx.now(), |shown| shown.games = games);
    }

    /// Stops at the start of the next or the previous piece that is worth a look. It wraps around.
    fn go_to_moment(&mut self, side: Side, cx: &Context) {
        let Some(grades) = self.grades() else { return };
        let now = self.game().stats().pieces as usize;
        let count = grades.len();
        let is_moment = |&index: &usize| grades[index].reason.is_some();
        let found = match side {
            Side::Right => (now + 1..count).chain(0..count).find(is_moment),
            Side::Left => (now + 1..count).chain(0..now.min(count)).rfind(is_moment),
        };
        let Some(index) = found else { return };
        let whole = &self.playback.whole.games;
        let mut games = whole.after_pieces(self.seat(), index as u32);
        if games.game(self.seat()).piece().is_none() {
            games = whole.at(grades[index].at);
        }
        // The effects of the piece before would hide the board that is being judged.
        games.take_events();
        self.stage.stop();
        self.jump_to(games, cx);
    }

    fn step_to(&mut self, lock: Ticks, cx: &Context) {
        self.stage.stop();
        self.seek(lock, cx);
    }

    fn play_on(&self, cx: &mut Context) -> Transition {
        let recording = self.stage.recording.clone();
        if recording.game().is_over() {
            cx.tell("The game is over here. Go back a little to play on.");
            return Transition::Stay;
        }
        Transition::Start(Screen::Play(Play::from_replay(recording, cx)))
    }
}
