//! What the keys and the mouse do in the editor.

use std::path::PathBuf;

use super::{Cell, Drag, Editor, Sketch};
use crate::app::text_field::Entry;
use crate::app::{Context, Copied, Keystroke, Target, TextField, Transition, step_round};
use crate::board::Paint;
use crate::bot::Demo;
use crate::input::{Button, Gesture, Mouse, Nav, Stroke};
use crate::notation::pattern;
use crate::settings::{Code, Refusal};
use crate::store::write_new;

const LONGEST_LINE: usize = 200;
const BOARD_FILE: &str = "board.txt";

/// What a typed line is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Queue,
    Hold,
    Size,
    File,
}

impl Editor {
    pub(in crate::app) fn key(&mut self, typed: Keystroke, cx: &mut Context) -> Transition {
        let done = match &mut self.typing {
            Some((prompt, field)) => {
                let prompt = *prompt;
                let entry = field.key(typed);
                self.follow_entry(prompt, entry, cx).map(|()| Transition::Stay)
            }
            None => self.command(typed, cx).map_err(|refusal| refusal.problem),
        };
        done.unwrap_or_else(|problem| {
            cx.tell(problem);
            Transition::Stay
        })
    }

    fn command(&mut self, typed: Keystroke, cx: &mut Context) -> Result<Transition, Refusal> {
        let Code::Char(letter) = typed.key.code else { return self.navigate(typed, cx) };
        let repeats = typed.stroke == Stroke::Repeat && matches!(letter, 'u' | 'r');
        if !typed.stroke.is_fresh() && !repeats {
            return self.navigate(typed, cx);
        }
        let cursor = self.cursor;
        let brush = self.brush;
        match letter {
            ' ' => self.paint(self.toggled(cursor), cx),
            '1'..='9' => self.choose_brush(usize::from(letter as u8 - b'1')),
            'f' => self.change(cx, |sketch| sketch.fill_row(cursor, brush)),
            'm' => self.mirror(cx),
            'c' => self.change(cx, |sketch| sketch.clear()),
            'u' => self.undo(cx),
            'r' => self.redo(cx),
            'n' => self.ask(Prompt::Queue),
            'h' if self.has_hold() => self.ask(Prompt::Hold),
            'z' => self.ask(Prompt::Size),
            'w' if cx.may_name_files() => self.ask(Prompt::File),
            's' => self.solve(cx)?,
            'b' => return self.play(Some(Demo::DEFAULT), cx),
            'y' => return Ok(Copied::position(&self.sketch, self.set()).open(cx)),
            _ => return self.navigate(typed, cx),
        }
        Ok(Transition::Stay)
    }

    fn navigate(&mut self, typed: Keystroke, cx: &mut Context) -> Result<Transition, Refusal> {
        let Some(nav) = typed.nav else { return Ok(Transition::Stay) };
        let Cell { x, y } = self.cursor;
        let to = match nav {
            Nav::Up => Cell { x, y: y + 1 },
            Nav::Down => Cell { x, y: y - 1 },
            Nav::Side(side) => Cell { x: x + side.dx(), y },
            Nav::Home => Cell { x: 0, y },
            Nav::End => Cell { x: self.sketch.width(), y },
            Nav::PageUp => Cell { x, y: self.sketch.height() },
            Nav::PageDown => Cell { x, y: 0 },
            Nav::Select => return self.play(None, cx),
            Nav::Remove => {
                self.paint(None, cx);
                self.cursor
            }
            Nav::Tab(side) => {
                let brushes = self.brushes();
                let place = brushes.iter().position(|&brush| brush == self.brush).unwrap_or(0);
                self.choose_brush(step_round(place, side, brushes.len()));
                self.cursor
            }
            Nav::Back | Nav::Help | Nav::Quit => return Ok(Transition::by_default(nav)),
        };
        let from = std::mem::replace(&mut self.cursor, self.sketch.nearest(to));
        if typed.key.shift && from != self.cursor {
            let cells = line(from, self.cursor);
            let brush = Some(self.brush);
            self.change(cx, |sketch| cells.for_each(|cell| sketch.set(cell, brush)));
        }
        Ok(Transition::Stay)
    }

    fn choose_brush(&mut self, place: usize) {
        self.brush = self.brushes().get(place).copied().unwrap_or(self.brush);
    }

    /// Painting a cell that already has the brush's colour erases it.
    fn toggled(&self, cell: Cell) -> Option<Paint> {
        Some(self.brush).filter(|&brush| self.sketch.get(cell) != Some(brush))
    }

    fn paint(&mut self, paint: Option<Paint>, cx: &mut Context) {
        let cursor = self.cursor;
        self.change(cx, |sketch| sketch.set(cursor, paint));
    }

    fn mirror(&mut self, cx: &mut Context) {
        let set = self.set().clone();
        self.change(cx, |sketch| sketch.mirror(&set));
    }

    /// The left button paints and the right one erases. A whole drag is undone at once.
    pub(in crate::app) fn mouse(&mut self, mouse: Mouse, target: Option<Target>, cx: &mut Context) {
        match (mouse.gesture, target) {
            (Gesture::Press, Some(Target::Brush(brush))) => self.brush = brush,
            (Gesture::Press, Some(Target::Cell(cell))) => {
                let paint = if mouse.button == Button::Left { self.toggled(cell) } else { None };
                self.cursor = cell;
                self.dragged = Some(Drag { paint, has_painted: false });
                self.drag_to(cell, cx);
            }
            (Gesture::Drag, Some(Target::Cell(cell))) => self.drag_to(cell, cx),
            (Gesture::Release, _) => self.dragged = None,
            _ => {}
        }
    }

    fn drag_to(&mut self, to: Cell, cx: &mut Context) {
        let Some(Drag { paint, has_painted }) = self.dragged else { return };
        let cells = line(self.cursor, to);
        let paint_them = |sketch: &mut Sketch| cells.for_each(|cell| sketch.set(cell, paint));
        self.cursor = to;
        if has_painted {
            paint_them(&mut self.sketch);
            self.follow_change(cx);
        } else {
            let before = self.sketch.clone();
            self.change(cx, paint_them);
            self.dragged = Some(Drag { paint, has_painted: self.sketch != before });
        }
    }

    fn ask(&mut self, prompt: Prompt) {
        let sketch = &self.sketch;
        let text = match prompt {
            Prompt::Queue => self.names(&sketch.queue),
            Prompt::Hold => String::new(),
            Prompt::Size => format!("{}x{}", sketch.width(), sketch.height()),
            Prompt::File => BOARD_FILE.into(),
        };
        self.typing = Some((prompt, TextField::new(&text, LONGEST_LINE)));
    }

    /// A line that is refused stays open, to be corrected.
    fn follow_entry(
        &mut self,
        prompt: Prompt,
        entry: Option<Entry>,
        cx: &mut Context,
    ) -> Result<(), String> {
        match entry {
            None => return Ok(()),
            Some(Entry::Cancelled) => {}
            Some(Entry::Entered(text)) => self.enter(prompt, &text, cx)?,
        }
        self.typing = None;
        Ok(())
    }

    fn enter(&mut self, prompt: Prompt, text: &str, cx: &mut Context) -> Result<(), String> {
        match prompt {
            Prompt::Queue => {
                let queue = pattern::read_names(text, self.set())?;
                self.change(cx, |sketch| sketch.queue = queue);
            }
            Prompt::Hold => {
                let kinds = pattern::read_names(text, self.set())?;
                if kinds.len() > 1 {
                    return Err("Hold has room for one piece.".into());
                }
                self.change(cx, |sketch| sketch.held = kinds.first().copied());
            }
            Prompt::Size => {
                let rules = self.base.resized(text)?.rules;
                self.change(cx, |sketch| sketch.resize(rules.width, rules.height));
            }
            Prompt::File => self.save(text.into(), cx),
        }
        Ok(())
    }

    fn save(&mut self, path: PathBuf, cx: &mut Context) {
        let text = self.sketch.rows_of_text(self.set());
        self.saving = cx.jobs.write(move |_| {
            write_new(&path, &text)?;
            Ok(format!("Saved. tetris edit {} opens it again.", path.display()))
        });
    }
}

/// The cells from one to another. A quick drag skips some, and these fill the gap.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs()).max(1);
    let along = move |start: i32, end: i32, step: i32| start + (end - start) * step / steps;
    (0..=steps).map(move |step| Cell { x: along(from.x, to.x, step), y: along(from.y, to.y, step) })
}
