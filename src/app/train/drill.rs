//! Deal after deal of perfect clears, puzzles or a lesson, and the progress that they make.

use std::sync::Arc;

use super::Attempt;
use crate::app::jobs::Task;
use crate::app::{Context, Keystroke, Screen, Transition, controls};
use crate::board::Turn;
use crate::bot::Demo;
use crate::budget::Budget;
use crate::game::{Action, Random, Ticks, Uptime};
use crate::input::Stroke;
use crate::settings::{Code, Command};
use crate::store::Progress;
use crate::training::Exercise;
use crate::training::lesson::Lesson;
use crate::training::perfect::Dealer;
use crate::training::puzzle::Puzzle;

/// How long the bot leaves a finished deal on show.
const DEMO_PAUSE: Ticks = Ticks(700);

#[derive(Clone)]
pub enum Subject {
    Perfect(Dealer),
    Puzzles { all: Arc<[Puzzle]>, index: usize },
    Lesson { lesson: Arc<Lesson>, part: usize },
}

impl Subject {
    fn deal(&self, random: &mut Random, budget: &Budget) -> Option<Exercise> {
        match self {
            Self::Perfect(dealer) => dealer.deal(random, budget),
            Self::Puzzles { all, index } => Some(all[*index].exercise.clone()),
            Self::Lesson { lesson, part } => lesson.deal(*part, random, budget),
        }
    }
}

/// How much of a lesson is shown. Each run without a slip hides more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlines {
    All,
    Next,
    None,
}

impl Outlines {
    /// After this many runs a lesson has been played with no outline, and counts as learned.
    pub const LEARNED: u32 = 3;

    pub fn after(runs: u32) -> Self {
        [Self::All, Self::Next].get(runs as usize).copied().unwrap_or(Self::None)
    }
}

pub struct Drill {
    pub subject: Subject,
    pub progress: Task<Progress>,
    /// There is none until the first deal is ready.
    pub attempt: Option<Attempt>,
    /// The player has asked for the solution, which is then shown until the deal starts again.
    pub shows_solution: bool,
    /// A lesson has taken a move back, and no piece has been placed since.
    pub took_back: bool,
    /// This is set if the bot is the one playing.
    pub demo: Option<Demo>,
    dealing: Task<Option<Exercise>>,
    /// There has been a miss or some help: in this deal or, for a lesson, in this run.
    slipped: bool,
    /// The end of the deal has been counted.
    counted: bool,
    /// When the bot goes on from a finished deal.
    next_demo_deal: Option<Uptime>,
    random: Random,
}

impl Drill {
    pub(in crate::app) fn screen(subject: Subject, demo: Option<Demo>, cx: &mut Context) -> Screen {
        let seed = cx.deal(&cx.setup().clone()).seed;
        let mut drill = Self {
            subject,
            progress: cx.jobs.read(|store| store.progress()),
            attempt: None,
            shows_solution: false,
            took_back: false,
            demo,
            dealing: Task::default(),
            slipped: false,
            counted: false,
            next_demo_deal: None,
            random: Random::new(seed.unwrap_or(0)),
        };
        drill.deal(cx);
        Screen::Drill(drill.into())
    }

    fn deal(&mut self, cx: &mut Context) {
        let flip = Command::Play(Action::Turn(Turn::Flip));
        let can_flip = cx.preferences().bindings.keys(flip).next().is_some();
        let subject = match self.subject.clone() {
            Subject::Perfect(dealer) if !can_flip => Subject::Perfect(dealer.without_flips()),
            subject => subject,
        };
        let mut random = Random::new(self.random.below(u64::MAX));
        self.dealing = cx.jobs.think(move |budget| subject.deal(&mut random, budget));
    }

    /// Goes on to the next deal, puzzle or part.
    fn go_on(&mut self, cx: &mut Context) -> Transition {
        if self.dealing.is_pending() {
            return Transition::Stay;
        }
        match &mut self.subject {
            Subject::Puzzles { all, index } if *index + 1 == all.len() => return Transition::Back,
            Subject::Puzzles { index, .. } => *index += 1,
            Subject::Lesson { lesson, part } => *part = (*part + 1) % lesson.length(),
            Subject::Perfect(_) => {}
        }
        let is_mid_run = matches!(self.subject, Subject::Lesson { part: 1.., .. });
        if !is_mid_run {
            self.slipped = false;
        }
        self.deal(cx);
        Transition::Stay
    }

    /// An opener that is known for a perfect clear goes on into that drill.
    fn go_on_from_success(&mut self, cx: &mut Context) -> Transition {
        if let Subject::Lesson { lesson, .. } = &self.subject
            && let Some(dealer) = lesson.perfect_clears.clone()
            && !self.dealing.is_pending()
        {
            self.subject = Subject::Perfect(dealer);
        }
        self.go_on(cx)
    }

    pub(in crate::app) fn advance(&mut self, cx: &mut Context) -> Transition {
        self.progress.poll();
        if let Some(dealt) = self.dealing.take() {
            let Some(exercise) = dealt else {
                cx.tell("No deal was found that clears this board.");
                return Transition::Back;
            };
            self.attempt = Some(Attempt::new(exercise, self.demo, cx));
            self.shows_solution = self.demo.is_some();
            self.took_back = false;
            self.counted = false;
        }
        let Some(attempt) = self.attempt.as_mut() else { return Transition::Stay };
        let placed = attempt.placed();
        attempt.advance(cx);
        self.took_back &= attempt.placed() == placed;
        if self.dealing.is_pending() {
            return Transition::Stay;
        }
        if self.demo.is_some() {
            return self.go_on_with_demo(cx);
        }
        if attempt.exercise().is_met() {
            return self.count_success(cx);
        }
        if attempt.is_lost() {
            let has_moved = attempt.placed() > 0 || attempt.has_held();
            if has_moved && matches!(self.subject, Subject::Lesson { .. }) {
                attempt.undo(cx);
                attempt.advance(cx);
                self.took_back = true;
            }
            self.slip(cx);
        }
        Transition::Stay
    }

    fn go_on_with_demo(&mut self, cx: &mut Context) -> Transition {
        if !self.attempt.as_ref().is_some_and(|attempt| attempt.exercise().is_over()) {
            return Transition::Stay;
        }
        let due = *self.next_demo_deal.get_or_insert(cx.now() + DEMO_PAUSE);
        if cx.now() < due {
            return Transition::Stay;
        }
        self.next_demo_deal = None;
        self.go_on(cx)
    }

    pub(in crate::app) fn next_due(&self, now: Uptime) -> Option<Uptime> {
        self.attempt.as_ref()?.stage.next_due(now).into_iter().chain(self.next_demo_deal).min()
    }

    /// A perfect clear is missed at its first slip, so that leaving it does not save the streak.
    fn slip(&mut self, cx: &mut Context) {
        if !self.slipped && !self.counted {
            self.count_deal(false, cx);
        }
        self.slipped = true;
    }

    fn count_deal(&mut self, is_cleared: bool, cx: &mut Context) {
        let Subject::Perfect(dealer) = &self.subject else { return };
        let start = dealer.name.clone();
        self.change(cx, move |known| known.perfect.entry(start).or_default().count(is_cleared));
    }

    fn count_success(&mut self, cx: &mut Context) -> Transition {
        if self.counted {
            return Transition::Stay;
        }
        self.counted = true;
        let is_clean = !self.slipped;
        match self.subject.clone() {
            Subject::Perfect(_) if is_clean => self.count_deal(true, cx),
            Subject::Perfect(_) => {}
            Subject::Puzzles { all, index } => {
                self.change(cx, move |known| _ = known.solved.insert(all[index].name.clone()));
            }
            Subject::Lesson { lesson, part } if part + 1 < lesson.length() => {
                return self.go_on(cx);
            }
            Subject::Lesson { lesson, .. } => self.change(cx, move |known| {
                let runs = known.lessons.entry(lesson.name.clone()).or_default();
                let step = if is_clean { 1 } else { -1 };
                *runs = runs.saturating_add_signed(step).min(Outlines::LEARNED);
            }),
        }
        Transition::Stay
    }

    fn change(&mut self, cx: &mut Context, change: impl FnOnce(&mut Progress) + Send + 'static) {
        let known = self.progress.get().cloned().unwrap_or_default();
        self.progress.renew(cx.jobs.write(move |store| store.change_progress(known, change)));
    }

    pub(in crate::app) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let Keystroke { key, stroke, command, .. } = typed;
        let Some(attempt) = &mut self.attempt else {
            return typed.nav.map_or(Transition::Stay, Transition::by_default);
        };
        let has_ended = attempt.exercise().is_met() || attempt.is_lost();
        // Enter goes on from a finished deal, even if it is also a key to play with.
        let goes_on = has_ended && key.code == Code::Enter && stroke.is_fresh();
        if matches!(command, Some(Command::Play(_))) && !goes_on {
            if stroke == Stroke::Release || !attempt.exercise().is_over() {
                controls::steer(&mut attempt.stage, typed, cx);
            }
            return Transition::Stay;
        }
        if !stroke.is_fresh() {
            return Transition::Stay;
        }
        match (key.code, command) {
            (Code::Esc, _) => return Transition::Back,
            (_, Some(Command::Quit)) => return Transition::Quit,
            (_, Some(Command::Help)) => {
                self.release_keys();
                return Transition::Open(Screen::Help(0));
            }
            (code, command) if self.demo.is_none() => return self.command(code, command, cx),
            _ => {}
        }
        Transition::Stay
    }

    pub(in crate::app) fn release_keys(&mut self) {
        if let Some(attempt) = &mut self.attempt {
            attempt.stage.release_keys();
        }
    }

    fn command(&mut self, code: Code, command: Option<Command>, cx: &mut Context) -> Transition {
        let Some(attempt) = &mut self.attempt else { return Transition::Stay };
        let is_begun = attempt.placed() > 0;
        let command = match code {
            Code::Enter if attempt.exercise().is_met() => return self.go_on_from_success(cx),
            Code::Enter if attempt.is_lost() => Some(Command::Restart),
            Code::Tab => {
                if is_begun {
                    self.slip(cx);
                }
                return self.go_on(cx);
            }
            _ => command,
        };
        match command {
            Some(Command::Hint) => self.shows_solution = true,
            Some(Command::Undo) => attempt.undo(cx),
            Some(Command::Restart) => {
                attempt.go_back(0, cx);
                self.shows_solution = false;
            }
            _ => return Transition::Stay,
        }
        if is_begun || self.shows_solution {
            self.slip(cx);
        }
        Transition::Stay
    }
}
