//! The board editor: the colours and pieces on the left, the well, and the keys on the right.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_bottom, take_left, take_top};
use super::hints::{self, BACK, Hint, hint};
use super::tiles::{Scale, Tile, Tiles};
use super::{layout, text_field, well};
use crate::app::{Cell, Editor, Prompt, Target};
use crate::board::{Block, Color, Kind, Paint};
use crate::settings::Command;

const PANEL: u16 = 22;
const GAP: u16 = 3;
/// The walls at the sides of the well, and its floor.
const WALLS: Size = Size::new(2, 1);
const LEAST_PANEL_HEIGHT: u16 = 21;
/// A swatch is the digit that chooses it, a block, and a gap.
const SWATCH: u16 = 5;

/// Every key of the editor. The panel has room for short words, and the help uses the same.
pub fn keys(canvas: &Canvas, editor: &Editor) -> Vec<Hint> {
    vec![
        hint("← ↑ → ↓", "move"),
        hint("space", "paint, erase"),
        hint("shift+→", "paint a line"),
        hint("tab", "next colour"),
        hint("f", "fill the row"),
        hint("m", "mirror"),
        hint("c", "clear"),
        hint("u r", "undo, redo"),
        hint("n", "type the queue"),
        hint("h", "type the hold").when(editor.has_hold()),
        hint("z", "resize"),
        hint("enter", "play"),
        hint("s", "solve"),
        hint("b", "watch the bot"),
        hint("y", "copy"),
        hint("w", "save a file").when(canvas.cx.may_name_files()),
        BACK,
    ]
}

pub fn draw(canvas: &mut Canvas, window: Rect, editor: &Editor) {
    let tiles = tiles(editor);
    let room = layout::above_last_row(window);
    let Some(Fit { scale, has_panels }) = fit(canvas, &tiles, room) else {
        return canvas.message(window, "The window is too small for this board.");
    };
    let size = with_walls(tiles.size(scale));
    let sides = if has_panels { 2 * (PANEL + GAP) } else { 0 };
    let height = if has_panels { size.height.max(LEAST_PANEL_HEIGHT) } else { size.height };
    let mut area = centred(room, size.width + sides, height);
    let foot = Rect { y: area.bottom(), height: 1, ..window };
    if has_panels {
        tools(canvas, take_left(&mut area, PANEL), editor);
        take_left(&mut area, GAP);
    }
    let well = take_top(&mut take_left(&mut area, size.width), size.height);
    board(canvas, well, editor, &tiles, scale);
    take_left(&mut area, GAP);
    hints::list_all(canvas, area, &keys(canvas, editor));
    status(canvas, foot, editor, has_panels);
}

struct Fit {
    scale: Scale,
    has_panels: bool,
}

fn with_walls(inside: Size) -> Size {
    Size::new(inside.width + WALLS.width, inside.height + WALLS.height)
}

/// Large cells give way to the panels, and the panels to whole cells, which the mouse needs.
fn fit(canvas: &Canvas, tiles: &Tiles, room: Rect) -> Option<Fit> {
    Scale::all(&canvas.palette).find_map(|scale| {
        let size = with_walls(tiles.size(scale));
        let spare = room.width.checked_sub(size.width)?;
        let has_panels = spare >= 2 * (PANEL + GAP);
        let is_fit = size.height <= room.height && (has_panels || scale <= Scale::NORMAL);
        is_fit.then_some(Fit { scale, has_panels })
    })
}

fn tiles(editor: &Editor) -> Tiles<'_> {
    let sketch = &editor.sketch;
    let mut tiles = Tiles::new(editor.set(), sketch.width(), sketch.height());
    tiles.dot_rows(sketch.height());
    tiles.set_blocks(sketch.board().blocks());
    if let Some(Ok(Some(steps))) = editor.solving.get() {
        for step in steps {
            for cell in &step.cells {
                tiles.set(cell.x, cell.y, Tile::Shaded(step.kind));
            }
        }
    }
    let Cell { x, y } = editor.cursor;
    tiles.set(x, y, Tile::Cursor(sketch.get(editor.cursor)));
    tiles
}

fn board(canvas: &mut Canvas, area: Rect, editor: &Editor, tiles: &Tiles, scale: Scale) {
    let rows = area.height - WALLS.height;
    let label = format!("Editor {}×{}", editor.sketch.width(), editor.sketch.height());
    let inside = well::walls(canvas, area, rows, &label, canvas.palette.wall());
    tiles.paint(canvas, inside, scale);
    if let Some(pointer) = canvas.pointer.filter(|&pointer| inside.contains(pointer)) {
        let across = pointer.x - inside.x;
        let up = inside.bottom() - 1 - pointer.y;
        // A character of half blocks has two cells, and the mouse gets the lower.
        let y = if scale == Scale::Half { 2 * up } else { up / scale.zoom() };
        let cell = Cell { x: (across / scale.columns(1)).into(), y: y.into() };
        canvas.target(inside, Target::Cell(cell));
    }
}

fn tools(canvas: &mut Canvas, mut area: Rect, editor: &Editor) {
    let area = &mut area;
    canvas.line(area, canvas.faint("Colour"));
    let brushes = Vec::from_iter((1..).zip(editor.brushes()));
    for brushes in brushes.chunks(usize::from(PANEL / SWATCH)) {
        let row = &mut take_top(area, 1);
        for &(number, brush) in brushes {
            swatch(canvas, take_left(row, SWATCH), editor, brush, number);
        }
        take_top(area, 1);
    }
    let sketch = &editor.sketch;
    pieces(canvas, area, editor, "Queue", &sketch.queue, "random");
    if editor.has_hold() {
        pieces(canvas, area, editor, "Hold", sketch.held.as_slice(), "empty");
    }
    let advice = "Drag to paint, and with the right button to erase. Paste a link to open it.";
    canvas.paragraph(&mut take_bottom(area, 5), canvas.faint(advice));
}

fn swatch(canvas: &mut Canvas, mut area: Rect, editor: &Editor, brush: Paint, number: u32) {
    canvas.target(area, Target::Brush(brush));
    let digit = char::from_digit(number, 10).unwrap_or(' ');
    let label = if brush == editor.brush {
        format!("›{digit}").bold()
    } else {
        canvas.faint(format!(" {digit}"))
    };
    canvas.line(&mut take_left(&mut area, 2), label);
    let mut block = Tiles::new(editor.set(), 1, 1);
    block.set(0, 0, Tile::Block(Block { paint: brush, ..Block::default() }));
    block.paint(canvas, area, Scale::NORMAL);
}

fn pieces(
    canvas: &mut Canvas,
    area: &mut Rect,
    editor: &Editor,
    title: &str,
    kinds: &[Kind],
    if_none: &str,
) {
    canvas.line(area, canvas.faint(title));
    if kinds.is_empty() {
        canvas.line(area, if_none);
    }
    for kinds in kinds.chunks(usize::from(PANEL / 2)) {
        canvas.line(area, names(canvas, editor, kinds.iter().copied()));
    }
    take_top(area, 1);
}

/// Each piece's name in its colour.
fn names(canvas: &Canvas, editor: &Editor, kinds: impl Iterator<Item = Kind>) -> Line<'static> {
    let name = |kind| {
        let piece = &editor.set()[kind];
        canvas.loud(format!("{} ", piece.name), piece.color)
    };
    kinds.map(name).collect()
}

/// The line under the well: what is being typed, the solver's answer, or the first keys.
fn status(canvas: &mut Canvas, mut foot: Rect, editor: &Editor, has_panels: bool) {
    let line = if let Some((prompt, field)) = &editor.typing {
        let question = canvas.loud(question(*prompt), Color::Cyan);
        let room = foot.width.saturating_sub(question.width() as u16);
        Line::from_iter([question].into_iter().chain(text_field::line(field, room)))
    } else if let Some(answer) = editor.solving.get() {
        match answer {
            Ok(Some(steps)) => {
                let order = names(canvas, editor, steps.iter().map(|step| step.kind));
                Line::from_iter(
                    ["A perfect clear, in this order: ".into()].into_iter().chain(order),
                )
            }
            Ok(None) => "These pieces cannot clear the board.".into(),
            Err(limit) => format!("No answer: {limit}.").into(),
        }
    } else if editor.solving.is_pending() {
        "Looking for a perfect clear".into()
    } else if has_panels {
        Line::default()
    } else {
        let help = canvas.bound(&[Command::Help], "keys");
        hints::line(
            canvas,
            &[hint("space", "paint"), hint("enter", "play"), help, BACK],
            foot.width,
        )
    };
    canvas.centred_line(&mut foot, line);
}

fn question(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Queue => "Queue, as in TIOL: ",
        Prompt::Hold => "Piece in hold: ",
        Prompt::Size => "Columns and rows: ",
        Prompt::File => "Save the board as: ",
    }
}
