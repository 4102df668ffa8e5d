//! Watching a replay: its clock, seeking, and playing on from it.

mod review;
mod rounds;

pub use review::{BetterLine, ReviewPage};
pub use rounds::{Purpose, Rounds};

use super::{
    Context, Copied, Editor, Keystroke, Play, Screen, Sketch, Transition, controls, step_round,
};
use crate::arena::{Match, SeatId};
use crate::game::{Action, Game, Imported, Input, Side, Ticks};
use crate::input::{Nav, Stroke};
use crate::replay::Playback;
use crate::settings::{Code, Command};
use crate::stage::Stage;
use review::{Moment, Reviewing};

const SEEK: Ticks = Ticks::seconds(5);

pub struct Viewer {
    pub stage: Stage,
    pub playback: Playback,
    /// This is set once a review has been asked for.
    reviewing: Option<Reviewing>,
}

impl Viewer {
    pub(super) fn new(playback: Playback, cx: &mut Context) -> Box<Self> {
        if let Some(mismatch) = &playback.mismatch {
            cx.warn(format!("This replay was altered: {mismatch}"));
        }
        let mut stage = Stage::replaying(&playback.whole);
        stage.resume(cx.now());
        Box::new(Self { stage, playback, reviewing: None })
    }

    pub(super) fn reviewing(playback: Playback, cx: &mut Context) -> Box<Self> {
        let mut viewer = Self::new(playback, cx);
        viewer.start_review(cx);
        viewer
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

    /// Whose game is shown. A replay may give no name.
    pub fn name(&self) -> &str {
        &self.playback.whole.header().seats[self.seat().0].name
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
                Input::Imported(Imported::Key(action)) => Some(action),
                _ => None,
            }))
        };
        let for_this_piece = since(0);
        if for_this_piece.is_empty() { since(1) } else { for_this_piece }
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        self.receive_review(cx);
        controls::advance(&mut self.stage, cx);
    }

    pub(super) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        if typed.stroke == Stroke::Release {
            return Transition::Stay;
        }
        match typed.key.code {
            Code::Char('g') => self.show_summary(cx),
            Code::Char('n') => self.go_to_moment(Moment::Mistake, Side::Right, cx),
            Code::Char('b') => self.go_to_moment(Moment::Mistake, Side::Left, cx),
            Code::Char('f') => self.go_to_moment(Moment::FinesseFault, Side::Right, cx),
            Code::Char('v') => self.step_along_line(cx),
            _ => return self.key_on_page(typed, cx),
        }
        Transition::Stay
    }

    /// Any key that the better line has no use for leaves it, and Esc does no more than that.
    fn key_on_page(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        match (self.review_page(), typed.nav) {
            (Some(&ReviewPage::Summary { selected }), Some(nav)) => {
                self.navigate_summary(nav, selected, cx)
            }
            (Some(ReviewPage::Summary { .. }), None) => Transition::Stay,
            (Some(ReviewPage::Line(_)), Some(Nav::Back)) => {
                self.turn_to(ReviewPage::Game);
                Transition::Stay
            }
            _ => {
                self.turn_to(ReviewPage::Game);
                self.key_in_game(typed, cx)
            }
        }
    }

    fn key_in_game(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let position = self.stage.position();
        let pauses = typed.key.code == Code::Char(' ') || typed.command == Some(Command::Pause);
        match (typed.key.code, typed.nav) {
            (Code::Char(','), _) => {
                self.step_to(self.playback.lock_before(self.seat(), position), cx)
            }
            (Code::Char('.'), _) => {
                self.step_to(self.playback.lock_after(self.seat(), position), cx)
            }
            (Code::Char('e'), _) => return self.edit(cx),
            (Code::Char('y'), _) => return self.copy(cx),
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
        if self.reviewing.is_some() {
            self.start_review(cx);
        }
    }

    fn seek(&mut self, to: Ticks, cx: &Context) {
        self.jump_to(self.playback.whole.games.at(to), cx);
    }

    fn jump_to(&mut self, games: Match, cx: &Context) {
        self.stage.jump(cx.now(), |shown| shown.games = games);
    }

    fn step_to(&mut self, lock: Ticks, cx: &Context) {
        self.stage.stop();
        self.seek(lock, cx);
    }

    fn edit(&mut self, cx: &mut Context) -> Transition {
        if self.playback.is_ranked_in_play {
            cx.tell("A ranked game can be edited once it has ended.");
            return Transition::Stay;
        }
        self.stage.stop();
        let setup = &self.playback.whole.header().seats[self.seat().0].setup;
        Editor::of_game(self.game(), setup, cx).into()
    }

    fn copy(&mut self, cx: &mut Context) -> Transition {
        self.stage.stop();
        Copied::position(&Sketch::of_game(self.game()), &self.game().rules().pieces).open(cx)
    }

    fn play_on(&self, cx: &mut Context) -> Transition {
        let recording = self.stage.recording.seen_from(self.seat());
        if recording.game().is_over() {
            cx.tell("The game is over here. Go back a little to play on.");
            return Transition::Stay;
        }
        Transition::Start(Screen::Play(Play::from_replay(recording, cx)))
    }
}
