//! All the keys as they are bound now, and what this terminal does with held ones.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::canvas::{Canvas, centred, take_top, wrapped};
use super::words;
use crate::settings::{COMMANDS, Command};

const COLUMN_WIDTH: usize = 35;
const NAME_WIDTH: usize = 21;

pub fn draw(canvas: &mut Canvas, area: Rect, turns: usize) {
    let width = area.width.min(2 * COLUMN_WIDTH as u16 + 4);
    let lines = lines(canvas, width.saturating_sub(4));
    let area = centred(area, width, lines.len() as u16 + 4);
    let pages: Vec<_> = lines.chunks(area.height.saturating_sub(2).max(1).into()).collect();
    let hints = words::fixed(&[("↓", "more"), ("esc", "back")][usize::from(pages.len() == 1)..]);
    let area = &mut canvas.page(area, "Help", &hints);
    take_top(area, u16::from(usize::from(area.height) > lines.len()));
    pages[turns % pages.len()].iter().for_each(|line| canvas.line(area, line.clone()));
}

fn lines(canvas: &Canvas, width: u16) -> Vec<Line<'static>> {
    let (mut moves, mut others) = (Vec::new(), Vec::new());
    for (_, command, meaning) in COMMANDS {
        let column = if matches!(command, Command::Play(_)) { &mut moves } else { &mut others };
        column.push((meaning, words::all_keys(canvas, command)));
    }
    let fixed = [("Save and quit", "ctrl+c"), ("Suspend", "ctrl+z"), ("Repaint", "ctrl+l")];
    others.extend(fixed.map(|(meaning, key)| (meaning, key.into())));
    let cell = |(meaning, keys): &(&str, String)| {
        [
            canvas.faint(format!("{meaning:NAME_WIDTH$}")),
            Span::raw(format!("{keys:0$} ", COLUMN_WIDTH - NAME_WIDTH - 1)),
        ]
    };
    let mut lines: Vec<_> = if usize::from(width) >= 2 * COLUMN_WIDTH {
        let pair =
            |row| Line::from_iter(moves.get(row).into_iter().chain(others.get(row)).flat_map(cell));
        (0..moves.len()).map(pair).collect()
    } else {
        moves.iter().chain(&others).map(|entry| Line::from_iter(cell(entry))).collect()
    };
    let held = match canvas.cx.releases {
        true => "Hold a direction to slide; das and arr in the options say how fast.",
        false => {
            "This terminal reports no key releases, so das and arr have no effect: a held key \
                  repeats at your keyboard's rate. The keys to the wall and to the floor are quicker."
        }
    };
    let notes = format!(
        "\nFill a row to clear it. A fault is a piece placed with more keys than it needs.\n\n{held}"
    );
    lines.extend(wrapped(&notes, width).into_iter().map(Line::from));
    lines
}
