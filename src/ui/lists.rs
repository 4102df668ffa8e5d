//! Lists with a selection: plain ones, tables, and pages of choices.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, page_area, skip_row_if, take_left, take_top};
use super::hints::Hint;
use crate::app::Target;
use crate::board::Color;

/// The most space between two columns of a table.
const WIDEST_GAP: u16 = 10;
/// A page of choices has room for this many at least.
const LEAST_CHOICES: usize = 6;
const MOST_CHOICES: usize = 100;
/// The rows of a page of choices that its border, its margin and its footnote take.
const AROUND_CHOICES: u16 = 6;
/// With fewer rows than this, the choices start at the very top of their page.
const LEAST_ROWS_FOR_A_MARGIN: u16 = 10;

/// Draws the page of a list that holds the selection. `row` draws one line on the area that it is
/// given. In a large window the lines are spaced out, if they all fit that way.
pub fn list(
    canvas: &mut Canvas,
    area: Rect,
    count: usize,
    selected: Option<usize>,
    mut row: impl FnMut(&mut Canvas, &mut Rect, usize),
) {
    let page = usize::from(area.height.max(1));
    let pitch = if canvas.is_large() && 2 * count <= page + 1 { 2 } else { 1 };
    let first = selected.unwrap_or(0) / page * page;
    for (mut line, index) in area.rows().step_by(pitch).zip(first..count) {
        canvas.target(line, Target::Row(index));
        row(canvas, &mut without_cursor(line), index);
        if Some(index) == selected {
            canvas.line(&mut line.clone(), "›");
            canvas.buffer.set_style(line, canvas.palette.selected(Color::Cyan));
        } else if index == first && first > 0 {
            canvas.line(&mut line, canvas.faint("↑"));
        } else if index + 1 == first + page && index + 1 < count {
            canvas.line(&mut line, canvas.faint("↓"));
        }
    }
}

fn without_cursor(area: Rect) -> Rect {
    Rect { x: area.x + 2, width: area.width.saturating_sub(3), ..area }
}

pub struct Column {
    heading: String,
    cells: Vec<Line<'static>>,
    alignment: Alignment,
    width: u16,
}

impl Column {
    /// A column of figures, with a cell for each row.
    pub fn of<T, L: Into<Line<'static>>>(
        heading: &str,
        rows: &[T],
        cell: impl Fn(&T) -> L,
    ) -> Self {
        let cells: Vec<_> = rows.iter().map(|row| cell(row).into()).collect();
        let width = cells.iter().map(Line::width).fold(heading.len(), usize::max) as u16;
        Self { heading: heading.into(), cells, alignment: Alignment::Right, width }
    }

    /// A column of words, which are set to the left and cut at a width.
    pub fn words(self, widest: u16) -> Self {
        Self { alignment: Alignment::Left, width: self.width.min(widest), ..self }
    }
}

/// Spreads columns over the width. The last are left out if they do not fit.
pub fn table(canvas: &mut Canvas, mut area: Rect, columns: &[Column], selected: Option<usize>) {
    let room = without_cursor(area).width;
    let width = |columns: &[Column]| columns.iter().map(|column| column.width).sum::<u16>();
    let fits = |&count: &usize| width(&columns[..count]) + 2 * (count as u16 - 1) <= room;
    let columns = &columns[..(1..=columns.len()).rfind(fits).unwrap_or(1)];
    let spare = room.saturating_sub(width(columns));
    let gaps = columns.len().max(2) as u16 - 1;
    let gap = (spare / gaps).min(WIDEST_GAP);
    let line = |canvas: &mut Canvas, area: &mut Rect, row: Option<usize>| {
        take_left(area, (spare - gap * gaps) / 2);
        for column in columns {
            let heading = || canvas.faint(&column.heading).into();
            let text = row.map_or_else(heading, |row| column.cells[row].clone());
            canvas.line(&mut take_left(area, column.width), text.alignment(column.alignment));
            take_left(area, gap);
        }
    };
    line(canvas, &mut without_cursor(take_top(&mut area, canvas.pitch())), None);
    let count = columns[0].cells.len();
    list(canvas, area, count, selected, |canvas, area, row| line(canvas, area, Some(row)));
}

pub struct Choice {
    name: String,
    /// The state stands at the right end of the line.
    state: Span<'static>,
    /// These words are shown while the line is selected.
    about: String,
}

impl Choice {
    pub fn new(name: &str, state: Span<'static>, about: &str) -> Self {
        Self { name: name.into(), state, about: about.into() }
    }

    #[cfg(unix)]
    pub fn prefixed(self, prefix: &str) -> Self {
        Self { name: format!("{prefix}{}", self.name), ..self }
    }
}

/// A page that is only as tall as its choices need.
pub fn choices(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    hints: &[Hint],
    choices: &[Choice],
    selected: usize,
) {
    choices_beside(canvas, area, title, hints, choices, selected, 0);
}

/// The same, with so many columns kept free to the right of the list. Returns that space.
pub fn choices_beside(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    hints: &[Hint],
    choices: &[Choice],
    selected: usize,
    free_columns: u16,
) -> Rect {
    let rows = choices.len().clamp(LEAST_CHOICES, MOST_CHOICES) as u16 * canvas.pitch();
    let height = rows + AROUND_CHOICES + 2 * canvas.spacing();
    let area = centred(page_area(area), canvas.sized(68, 88), height);
    let area = &mut canvas.page(area, title, hints);
    skip_row_if(area, area.height >= LEAST_ROWS_FOR_A_MARGIN);
    canvas.footnote(area, canvas.faint(&choices[selected].about));
    let lines = take_left(area, area.width - free_columns.min(area.width / 2));
    list(canvas, lines, choices.len(), Some(selected), |canvas, row, index| {
        canvas.ends(row, choices[index].name.as_str(), choices[index].state.clone());
    });
    *area
}
