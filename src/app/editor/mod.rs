//! The board editor: a position that can be painted, played, solved and shared.

mod keys;
mod sketch;
mod solving;
#[cfg(test)]
mod tests;

pub use keys::Prompt;
pub use sketch::{Cell, Sketch};
pub use solving::Answer;

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::jobs::Task;
use super::{Context, Play, Screen, TextField, Transition};
use crate::board::{Kind, Paint, PieceSet};
use crate::bot::Demo;
use crate::game::Game;
use crate::settings::{BoardText, Layer, Refusal, Setting, Setup, Value};

const MOST_UNDOS: usize = 200;

pub struct Editor {
    pub sketch: Sketch,
    pub cursor: Cell,
    pub brush: Paint,
    /// The line that is being typed, and what it is for.
    pub typing: Option<(Prompt, TextField)>,
    /// The solver's answer for the sketch as it stands, once that has been asked for.
    pub solving: Task<Answer>,
    /// The set-up whose pieces and rules the position is played by.
    base: Setup,
    /// What to tell the player, once a board file has been written.
    saving: Task<Result<String>>,
    undos: Vec<Sketch>,
    redos: Vec<Sketch>,
    /// What the mouse is painting, while its button is down.
    dragged: Option<Drag>,
    /// The position that has yet to reach the disk. A drag makes many, and only the last is written.
    unkept: Arc<Mutex<Option<Setup>>>,
}

#[derive(Clone, Copy)]
struct Drag {
    paint: Option<Paint>,
    has_painted: bool,
}

impl Editor {
    /// Opens on the position that a set-up starts from.
    pub(super) fn of_start(setup: &Setup, cx: &mut Context) -> Box<Self> {
        Self::new(Sketch::of_start(&setup.rules), setup.clone(), cx)
    }

    /// Opens on a game as it stands.
    pub(super) fn of_game(game: &Game, setup: &Setup, cx: &mut Context) -> Box<Self> {
        Self::new(Sketch::of_game(game), setup.clone(), cx)
    }

    fn new(sketch: Sketch, base: Setup, cx: &mut Context) -> Box<Self> {
        let mut editor = Box::new(Self {
            sketch,
            cursor: Cell::default(),
            brush: Paint::Garbage,
            typing: None,
            solving: Task::default(),
            base,
            saving: Task::default(),
            undos: Vec::new(),
            redos: Vec::new(),
            dragged: None,
            unkept: Arc::default(),
        });
        editor.follow_change(cx);
        editor
    }

    pub fn set(&self) -> &PieceSet {
        &self.base.rules.pieces
    }

    pub fn has_hold(&self) -> bool {
        self.base.rules.hold
    }

    /// Garbage, and then the colour of each piece.
    pub fn brushes(&self) -> Vec<Paint> {
        [Paint::Garbage].into_iter().chain(self.set().kinds().map(Paint::Piece)).collect()
    }

    pub fn names(&self, kinds: &[Kind]) -> String {
        kinds.iter().map(|&kind| self.set()[kind].name).collect()
    }

    /// A zen game from the position, with the player's own handling.
    fn setup(&self, cx: &Context) -> Result<Setup, Refusal> {
        let sketch = &self.sketch;
        let text = sketch.board().picture(self.set()).join("\n");
        let position = [
            Value::Width(sketch.width()),
            Value::Height(sketch.height()),
            Value::Board(BoardText { text, file: None }),
            Value::Queue(self.names(&sketch.queue)),
            Value::Held(sketch.held.map(|kind| self.set()[kind].name)),
        ];
        let practice = [Value::Lines(None), Value::Players(1), Value::Seed(None)];
        let handling = Setting::public().filter(|setting| setting.is_handling());
        let handling = handling.filter_map(|setting| cx.setup().value(setting));
        self.base.with_position(Layer::of(position.into_iter().chain(practice).chain(handling)))
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        self.solving.poll();
        if let Some(saved) = self.saving.take() {
            cx.tell(saved.unwrap_or_else(|problem| format!("{problem:#}")));
        }
    }

    /// Makes a change that can be undone.
    pub(super) fn change(&mut self, cx: &mut Context, change: impl FnOnce(&mut Sketch)) {
        let before = self.sketch.clone();
        change(&mut self.sketch);
        if self.sketch == before {
            return;
        }
        if self.undos.len() == MOST_UNDOS {
            self.undos.remove(0);
        }
        self.undos.push(before);
        self.redos.clear();
        self.follow_change(cx);
    }

    fn undo(&mut self, cx: &mut Context) {
        if let Some(earlier) = self.undos.pop() {
            self.redos.push(std::mem::replace(&mut self.sketch, earlier));
            self.follow_change(cx);
        }
    }

    fn redo(&mut self, cx: &mut Context) {
        if let Some(later) = self.redos.pop() {
            self.undos.push(std::mem::replace(&mut self.sketch, later));
            self.follow_change(cx);
        }
    }

    /// Drops what was true of the old position, and keeps the new one for the next visit.
    fn follow_change(&mut self, cx: &mut Context) {
        self.cursor = self.sketch.nearest(self.cursor);
        self.solving = Task::default();
        let Ok(setup) = self.setup(cx) else { return };
        if let Ok(mut unkept) = self.unkept.lock() {
            *unkept = Some(setup);
        }
        let unkept = self.unkept.clone();
        cx.jobs.write(move |store| {
            let latest = unkept.lock().ok().and_then(|mut unkept| unkept.take());
            if let Some(setup) = latest {
                store.keep_position(setup);
            }
        });
    }

    /// Takes the position from a fumen, its link, or rows of text.
    pub(super) fn paste(&mut self, text: &str, cx: &mut Context) {
        match self.base.with_pasted_board(text) {
            Ok(pasted) => self.change(cx, |sketch| *sketch = Sketch::of_start(&pasted.rules)),
            Err(refusal) => cx.tell(format!("That is no position: {}", refusal.problem)),
        }
    }

    fn play(&self, demo: Option<Demo>, cx: &mut Context) -> Result<Transition, Refusal> {
        let setup = self.setup(cx)?;
        let mut play = Play::new_game(&setup, demo, cx);
        play.next_game = Some(Layer::like(&setup));
        Ok(Transition::StartFromEditor(play))
    }
}

impl From<Box<Editor>> for Transition {
    fn from(editor: Box<Editor>) -> Self {
        Self::Open(Screen::Editor(editor))
    }
}
