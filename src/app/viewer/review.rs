//! Going through a review: its summary, its moments, and the better line played out.

use super::Viewer;
use crate::app::jobs::Task;
use crate::app::{Context, Transition};
use crate::arena::Match;
use crate::engine::Thinker;
use crate::game::Side;
use crate::input::Nav;
use crate::replay::Recording;
use crate::training::review::{Graded, Review, Step, review};

pub struct Reviewing {
    grading: Task<Review>,
    pub page: ReviewPage,
}

pub enum ReviewPage {
    /// The selection is among the moments that cost most.
    Summary {
        selected: usize,
    },
    Game,
    Line(Box<BetterLine>),
}

/// The game as it would have gone, after some steps of the better line.
pub struct BetterLine {
    pub recording: Recording,
    pub steps: Vec<Step>,
    pub played: usize,
}

/// What a key goes to the next of.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    /// An inaccuracy or worse.
    Mistake,
    FinesseFault,
}

impl Viewer {
    pub fn review(&self) -> Option<&Review> {
        self.reviewing.as_ref()?.grading.get()
    }

    pub fn review_page(&self) -> Option<&ReviewPage> {
        Some(&self.reviewing.as_ref()?.page)
    }

    /// The grade that the falling piece is going to get.
    pub fn graded(&self) -> Option<&Graded> {
        self.game().piece()?;
        self.review()?.graded.get(self.piece_index())
    }

    pub fn piece_index(&self) -> usize {
        self.game().stats().pieces as usize
    }

    pub(super) fn start_review(&mut self, cx: &mut Context) {
        let seat = self.playback.whole.games[self.seat()].clone();
        let thinker = Thinker::own(cx.settings());
        let grading = cx.jobs.think(move |budget| review(&seat, &thinker, budget, || {}));
        self.reviewing = Some(Reviewing { grading, page: ReviewPage::Summary { selected: 0 } });
        self.stage.stop();
    }

    pub(super) fn show_summary(&mut self, cx: &mut Context) {
        if self.reviewing.is_none() {
            self.start_review(cx);
        }
        self.stage.stop();
        self.turn_to(ReviewPage::Summary { selected: 0 });
    }

    pub(super) fn turn_to(&mut self, page: ReviewPage) {
        if let Some(reviewing) = &mut self.reviewing {
            reviewing.page = page;
        }
    }

    pub(super) fn receive_review(&mut self, cx: &mut Context) {
        let Some(Reviewing { grading, .. }) = &mut self.reviewing else { return };
        if !grading.is_pending() {
            return;
        }
        grading.poll();
        let Some(review) = self.review() else { return };
        if let Some(failure) = &review.failure {
            cx.warn(format!("the {failure}, so the bot has graded in its place"));
        }
        if let Some(accuracy) = review.accuracy() {
            let played = self.playback.whole.seen_from(self.seat());
            cx.jobs.write(move |store| store.keep_accuracy(&played, accuracy));
        }
    }

    pub(super) fn navigate_summary(
        &mut self,
        nav: Nav,
        mut selected: usize,
        cx: &mut Context,
    ) -> Transition {
        let costliest = self.review().map(Review::costliest).unwrap_or_default();
        nav.scroll(&mut selected, costliest.len());
        self.turn_to(ReviewPage::Summary { selected });
        match nav {
            Nav::Select => self.go_to_piece(costliest.get(selected).map_or(0, |one| one.0), cx),
            Nav::Tab(side) => self.show_next_seat(side, cx),
            _ => {}
        }
        Transition::by_default(nav)
    }

    /// Stops at the next or the previous moment of a kind. It wraps around, and from the summary it
    /// starts at the first.
    pub(super) fn go_to_moment(&mut self, moment: Moment, side: Side, cx: &mut Context) {
        if self.reviewing.is_none() {
            return self.start_review(cx);
        }
        let Some(Review { graded, .. }) = self.review() else { return };
        let is_wanted = |&index: &usize| match moment {
            Moment::Mistake => graded[index].reason.is_some(),
            Moment::FinesseFault => graded[index].fault.is_some(),
        };
        let is_in_game = !matches!(self.review_page(), Some(ReviewPage::Summary { .. }));
        let here = if is_in_game { self.piece_index().min(graded.len()) } else { graded.len() };
        let found = match side {
            Side::Right => (here + 1..graded.len()).chain(0..graded.len()).find(is_wanted),
            Side::Left => (0..graded.len()).chain(0..here).rfind(is_wanted),
        };
        match (found, moment) {
            (Some(index), _) => self.go_to_piece(index, cx),
            (None, Moment::Mistake) => cx.tell("No placement was worse than good."),
            (None, Moment::FinesseFault) => cx.tell("There is no finesse fault."),
        }
    }

    fn go_to_piece(&mut self, index: usize, cx: &Context) {
        if let Some(games) = self.at_piece(index) {
            self.stage.stop();
            self.jump_to(games, cx);
            self.turn_to(ReviewPage::Game);
        }
    }

    /// The match as it stood when a graded piece came.
    fn at_piece(&self, index: usize) -> Option<Match> {
        let came_at = self.review()?.graded.get(index)?.at;
        let whole = &self.playback.whole.games;
        let mut games = whole.after_pieces(self.seat(), index as u32);
        if games.game(self.seat()).piece().is_none() {
            games = whole.at(came_at);
        }
        // The effects of the piece before would hide the board that is being judged.
        games.take_events();
        Some(games)
    }

    /// Plays one more step of the better line, and after the last goes back to the game.
    pub(super) fn step_along_line(&mut self, cx: &Context) {
        if matches!(self.review_page(), Some(ReviewPage::Game)) {
            self.start_line(cx);
        }
        let seat = self.seat();
        let Some(Reviewing { page: ReviewPage::Line(line), .. }) = &mut self.reviewing else {
            return;
        };
        let Some(step) = line.steps.get(line.played) else { return self.turn_to(ReviewPage::Game) };
        step.play(&mut line.recording.games[seat]);
        line.played += 1;
    }

    fn start_line(&mut self, cx: &Context) {
        let steps = self.graded().map(|graded| graded.line.clone()).unwrap_or_default();
        if !steps.is_empty() {
            self.go_to_piece(self.piece_index(), cx);
            let recording = self.stage.recording.clone();
            self.turn_to(ReviewPage::Line(BetterLine { recording, steps, played: 0 }.into()));
        }
    }
}
