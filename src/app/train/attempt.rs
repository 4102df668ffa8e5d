//! One deal of a drill being played: its game, each turn so far, and a solution from the latest.

use crate::app::jobs::Task;
use crate::app::{Context, controls};
use crate::arena::{SeatEvent, SeatId};
use crate::bot::{Demo, Search};
use crate::game::{Action, Event, Game, Locked};
use crate::moves::{Placement, View};
use crate::replay::{Header, Recording};
use crate::stage::{Driver, Stage};
use crate::training::{Exercise, Solution};

pub struct Attempt {
    pub stage: Stage,
    /// Whether the aim can still be reached, once that is known.
    pub solution: Option<Solution>,
    /// The start, and then how things stood after each piece.
    turns: Vec<Exercise>,
    solving: Option<Solving>,
    /// In a demo, the bot's question waits here until the solver has an answer.
    question: Option<Search>,
}

struct Solving {
    after_hold: bool,
    task: Task<Solution>,
}

impl Attempt {
    pub(super) fn new(start: Exercise, demo: Option<Demo>, cx: &Context) -> Self {
        let mut setup = cx.setup().clone();
        setup.rules = start.game_rules(&setup.rules);
        let mode = setup.rules.mode;
        let driver = |_| match demo {
            Some(demo) => Driver::Bot(demo.bot(mode).into()),
            None => Driver::keys(),
        };
        let mut stage = Stage::new(Recording::new(Header::local(setup)), driver);
        stage.resume(cx.now());
        Self { stage, solution: None, turns: vec![start], solving: None, question: None }
    }

    pub fn game(&self) -> &Game {
        self.stage.game()
    }

    pub fn exercise(&self) -> &Exercise {
        &self.turns[self.placed()]
    }

    pub(super) fn placed(&self) -> usize {
        self.turns.len() - 1
    }

    pub fn is_lost(&self) -> bool {
        !self.exercise().is_met()
            && (self.exercise().is_over() || self.solution == Some(Solution::None))
    }

    pub fn next(&self) -> Option<Placement> {
        if let Some(Solution::Found(placement)) = self.solution { Some(placement) } else { None }
    }

    /// The keys that take the falling piece from where it is to the solution's next placement.
    pub fn next_keys(&self) -> Option<Vec<Action>> {
        // The exercise's shapes have no flip if the player has none.
        let shapes = self.exercise().view.shapes.clone();
        View { shapes, ..View::of(self.game())? }.keys_to(self.next()?)
    }

    pub(super) fn has_held(&self) -> bool {
        self.game().rules().hold && !self.game().can_hold()
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        for SeatEvent { event, .. } in controls::advance(&mut self.stage, cx) {
            if let Event::Locked(Locked { piece, spin, after_hold, .. }) = event {
                let piece = self.game().shapes().plain(piece);
                self.turns.push(self.exercise_with(after_hold).after(Placement { piece, spin }));
                self.forget_solution();
            }
        }
        self.solve(cx);
        self.answer_the_bot();
    }

    fn forget_solution(&mut self) {
        self.solution = None;
        self.solving = None;
    }

    /// Searches once for each piece, and once more after a hold.
    fn solve(&mut self, cx: &mut Context) {
        if self.exercise().is_over() {
            return;
        }
        let after_hold = self.has_held();
        if let Some(solving) = &mut self.solving
            && solving.after_hold == after_hold
        {
            self.solution = solving.task.take().or(self.solution);
        } else if let Some(falling) = self.game().piece() {
            let exercise = self.exercise_with(after_hold);
            let task = cx.jobs.think(move |budget| exercise.solve(budget));
            // A hold that the solution asked for leaves it as it is, so that nothing flickers.
            if self.next().is_none_or(|next| next.piece.kind != falling.kind) {
                self.solution = None;
            }
            self.solving = Some(Solving { after_hold, task });
        } else if self.game().is_over() {
            self.solution = Some(Solution::None);
        }
    }

    fn exercise_with(&self, hold: bool) -> Exercise {
        if hold { self.exercise().after_hold() } else { self.exercise().clone() }
    }

    fn answer_the_bot(&mut self) {
        if let Some(question) = self.stage.take_questions().pop() {
            self.question = Some(question.search);
        }
        if let Some(placement) = self.next()
            && let Some(search) = self.question.take()
            && let Some(bot) = self.stage.bot(SeatId::FIRST)
        {
            bot.answer(search.answered(placement));
        }
    }

    /// Goes back to when so many pieces had been placed.
    pub(super) fn go_back(&mut self, placed: usize, cx: &Context) {
        self.stage.jump(cx.now(), |recording| recording.go_back_to_piece(placed as u32));
        self.turns.truncate(placed + 1);
        self.forget_solution();
    }

    /// Takes back a hold, or else the last piece.
    pub(super) fn undo(&mut self, cx: &Context) {
        let only_hold = self.has_held() && !self.exercise().is_over();
        let kept = if only_hold { self.placed() } else { self.placed().saturating_sub(1) };
        self.go_back(kept, cx);
    }
}
