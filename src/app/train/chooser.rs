//! The lists under Train: its topics, the puzzles and the openers.

use std::sync::Arc;

use strum::VariantArray;

use super::{Drill, Subject};
use crate::app::jobs::Task;
use crate::app::{Context, Opening, ScoreList, Screen, Transition, start};
use crate::game::Mode;
use crate::input::Nav;
use crate::replay::Playback;
use crate::settings::{Refusal, Start, Value};
use crate::store::{Progress, read_replay};
use crate::training::lesson::Lesson;
use crate::training::puzzle::{self, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Topic {
    Puzzles,
    Openers,
    FirstSetUp,
    EmptyBoard,
    Combo,
    Survival,
    Finesse,
    Editor,
    Review,
    Progress,
}

pub enum Choices {
    Topics,
    Puzzles(Arc<[Puzzle]>),
    Openers(Vec<Lesson>),
}

pub struct Chooser {
    pub choices: Choices,
    pub selected: usize,
    pub progress: Task<Progress>,
    /// The list has been out of view, and the progress may have changed meanwhile.
    is_stale: bool,
    /// The list opens the first unsolved puzzle as soon as that is known.
    opens_a_puzzle: bool,
}

impl Chooser {
    fn new(choices: Choices, opens_a_puzzle: bool) -> Box<Self> {
        let progress = Task::default();
        Box::new(Self { choices, selected: 0, progress, is_stale: true, opens_a_puzzle })
    }

    pub(in crate::app) fn screen(choices: Choices) -> Screen {
        Screen::Train(Self::new(choices, false))
    }

    pub(in crate::app) fn next_puzzle() -> Screen {
        Screen::Train(Self::new(Choices::Puzzles(puzzle::built_in().into()), true))
    }

    pub fn count(&self) -> usize {
        match &self.choices {
            Choices::Topics => Topic::VARIANTS.len(),
            Choices::Puzzles(all) => all.len(),
            Choices::Openers(all) => all.len(),
        }
    }

    pub(in crate::app) fn advance(&mut self, cx: &mut Context) -> Transition {
        if self.is_stale {
            self.is_stale = false;
            self.progress = cx.jobs.read(|store| store.progress());
        }
        let was_unknown = self.progress.get().is_none();
        self.progress.poll();
        if was_unknown
            && let Some(progress) = self.progress.get()
            && let Choices::Puzzles(all) = &self.choices
        {
            let is_unsolved = |&index: &usize| !progress.solved.contains(&all[index].name);
            self.selected = (self.selected..all.len()).find(is_unsolved).unwrap_or(self.selected);
            if self.opens_a_puzzle {
                self.opens_a_puzzle = false;
                return self.open(cx);
            }
        }
        Transition::Stay
    }

    pub(in crate::app) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let count = self.count();
        nav.scroll(&mut self.selected, count);
        if nav == Nav::Select { self.open(cx) } else { Transition::by_default(nav) }
    }

    fn open(&mut self, cx: &mut Context) -> Transition {
        self.is_stale = true;
        let index = self.selected;
        match &self.choices {
            Choices::Puzzles(all) => Transition::Open(Drill::screen(
                Subject::Puzzles { all: all.clone(), index },
                None,
                cx,
            )),
            Choices::Openers(all) => Opening::Lesson(all[index].clone().into()).open(cx),
            Choices::Topics => open_topic(Topic::VARIANTS[index], cx).unwrap_or_else(|refusal| {
                cx.tell(refusal.to_string());
                Transition::Stay
            }),
        }
    }
}

fn open_topic(topic: Topic, cx: &mut Context) -> Result<Transition, Refusal> {
    let perfect = |start, cx: &mut Context| {
        let settings =
            cx.layers().with([Value::Mode(Mode::Perfect), Value::Start(start)])?.settings;
        Ok(Transition::Open(Drill::screen(
            Subject::Perfect(settings.setup.clone().into()),
            None,
            cx,
        )))
    };
    let game = |changes: &[Value], cx: &mut Context| {
        Ok(start::game_like(&cx.layers().with(changes.to_vec())?.settings.setup, cx))
    };
    match topic {
        Topic::Puzzles => Ok(Opening::Puzzles(puzzle::built_in()).open(cx)),
        Topic::Openers => Ok(Opening::Openers.open(cx)),
        Topic::FirstSetUp => perfect(Start::First, cx),
        Topic::EmptyBoard => perfect(Start::Empty, cx),
        Topic::Combo => game(&[Value::Mode(Mode::Combo)], cx),
        Topic::Survival => game(&[Value::Mode(Mode::Survival)], cx),
        Topic::Finesse => game(&[Value::Mode(Mode::Zen), Value::Redo(true)], cx),
        Topic::Editor => {
            let setup = cx.setup().clone();
            Ok(Transition::Await(
                cx.jobs.read(move |store| {
                    Ok(Opening::Editor(store.with_last_position(&setup).into()))
                }),
            ))
        }
        Topic::Review => Ok(Transition::Await(cx.jobs.read(|store| {
            Ok(Opening::Review(Playback::load(&read_replay(&store.last()?)?)?.into()))
        }))),
        Topic::Progress => Ok(Transition::Open(Screen::Progress(ScoreList::new(cx)))),
    }
}
