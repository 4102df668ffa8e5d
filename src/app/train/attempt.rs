//! One deal of a drill being played: its game, each turn so far, and the way on from the latest.

use crate::app::jobs::Task;
use crate::app::{Context, controls};
use crate::arena::{SeatEvent, SeatId};
use crate::bot::{Demo, Search};
use crate::game::{Event, Game, Locked};
use crate::moves::Placement;
use crate::replay::{Header, Recording};
use crate::stage::{Driver, Stage};
use crate::training::{Exercise, Way};

pub struct Attempt {
    pub stage: Stage,
    /// Whether the aim can still be reached, once that is known.
    pub way: Option<Way>,
    /// The start, and then how things stood after each piece.
    turns: Vec<Exercise>,
    solving: Option<Solving>,
    /// In a demo, the bot's question waits here until the solver has an answer.
    question: Option<Search>,
}

struct Solving {
    after_hold: bool,
    task: Task<Way>,
}

impl Attempt {
    pub(super) fn new(start: Exercise, demo: Option<Demo>, cx: &Context) -> Self {
        let mut setup = cx.setup().clone();
        setup.rules = start.position.game_rules(&setup.rules);
        let mode = setup.rules.mode;
        let driver = |_| match demo {
            Some(demo) => Driver::Bot(demo.bot(mode).into()),
            None => Driver::keys(),
        };
        let mut stage = Stage::new(Recording::new(Header::local(setup)), driver);
        stage.resume(cx.now());
        Self { stage, way: None, turns: vec![start], solving: None, question: None }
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
        !self.exercise().is_met() && (self.exercise().is_over() || self.way == Some(Way::None))
    }

    pub fn next(&self) -> Option<Placement> {
        if let Some(Way::Found(placement)) = self.way { Some(placement) } else { None }
    }

    pub(super) fn has_held(&self) -> bool {
        self.game().rules().hold && !self.game().can_hold()
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        for SeatEvent { event, .. } in controls::advance(&mut self.stage, cx) {
            if let Event::Locked(Locked { piece, spin, .. }) = event {
                let piece = self.game().shapes().plain(piece);
                self.turns.push(self.exercise().after(Placement { piece, spin }));
                self.forget_way();
            }
        }
        self.find_way(cx);
        self.answer_the_bot();
    }

    fn forget_way(&mut self) {
        self.way = None;
        self.solving = None;
    }

    /// Searches once for each piece, and once more after a hold.
    fn find_way(&mut self, cx: &mut Context) {
        if self.exercise().is_over() {
            return;
        }
        let after_hold = self.has_held();
        if let Some(solving) = &mut self.solving
            && solving.after_hold == after_hold
        {
            self.way = solving.task.take().or(self.way);
        } else if let Some(falling) = self.game().piece() {
            let mut exercise = self.exercise().clone();
            exercise.position.set_falling(falling.kind, after_hold);
            let task = cx.jobs.think(move |budget| exercise.way(&mut || !budget.is_spent()));
            // A hold that was on the way leaves it as it is, so that nothing flickers.
            if self.next().is_none_or(|next| next.piece.kind != falling.kind) {
                self.way = None;
            }
            self.solving = Some(Solving { after_hold, task });
        } else if self.game().is_over() {
            self.way = Some(Way::None);
        }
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
        self.forget_way();
    }

    /// Takes back a hold, or else the last piece.
    pub(super) fn undo(&mut self, cx: &Context) {
        let only_hold = self.has_held() && !self.exercise().is_over();
        let kept = if only_hold { self.placed() } else { self.placed().saturating_sub(1) };
        self.go_back(kept, cx);
    }
}
