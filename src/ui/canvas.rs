//! The buffer being drawn on, and the few ways of putting words on it. All of them clip, and
//! none lets a control code through, so a screen may draw any text as it is.
//!
//! A screen is drawn from the top down. What is given a `&mut Rect` takes its rows off that area.

use ratatui::buffer::Cell;
use ratatui::prelude::*;
use ratatui::widgets::Clear;

use super::palette::{Abilities, Palette};
use crate::app::{Context, Target};
use crate::board::Color;
use crate::notation::printable;

/// From this size on, a window has room for twice the usual size of everything.
const LARGE_WINDOW: Size = Size::new(110, 40);
/// A page is at least as large as this window allows, and grows at half the window's rate.
const STANDARD_WINDOW: Size = Size::new(80, 24);
const LARGEST_PAGE: Size = Size::new(140, 56);
/// A page with this many rows inside can spare a blank one between its parts.
pub const ROOMY_PAGE: u16 = 15;
const FOOTNOTE_ROWS: u16 = 3;

/// The symbols that the screens use, and what stands for them in ASCII.
const LOOKALIKES: [(&str, &str); 15] = [
    ("─−", "-"),
    ("━", "="),
    ("│┃", "|"),
    ("╭╮╰╯┌┐└┘├┤┬┴┼", "+"),
    ("·▃▄", "."),
    ("▁▂", "_"),
    ("▀", "\""),
    ("░▅▆", ":"),
    ("▒▓█▇", "#"),
    ("×", "x"),
    ("•", "o"),
    ("‹", "<"),
    ("›", ">"),
    ("↑", "^"),
    ("↓", "v"),
];

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: Palette<'a>,
    pub cx: &'a Context,
    /// Where the mouse is, if the screen is being drawn to find what is under it.
    pub pointer: Option<Position>,
    pub pointed_at: Option<Target>,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, cx: &'a Context, abilities: Abilities) -> Self {
        let palette = Palette::new(&cx.preferences().look, abilities);
        Self { buffer, palette, cx, pointer: None, pointed_at: None }
    }

    /// Says what a click on an area means. Of areas that overlap, the last counts.
    pub fn target(&mut self, area: Rect, target: Target) {
        if self.pointer.is_some_and(|pointer| area.contains(pointer)) {
            self.pointed_at = Some(target);
        }
    }

    pub fn is_large(&self) -> bool {
        let window = self.buffer.area;
        window.width >= LARGE_WINDOW.width && window.height >= LARGE_WINDOW.height
    }

    /// The blank rows between two lines of a menu.
    pub fn spacing(&self) -> u16 {
        if self.is_large() { 1 } else { 0 }
    }

    /// The rows that one line of a menu takes.
    pub fn pitch(&self) -> u16 {
        1 + self.spacing()
    }

    /// The first of two sizes, or in a large window the second.
    pub fn sized<T>(&self, standard: T, large: T) -> T {
        if self.is_large() { large } else { standard }
    }

    pub fn faint(&self, text: impl Into<String>) -> Span<'static> {
        Span::styled(text.into(), self.palette.faint())
    }

    /// Bold words in a colour.
    pub fn loud(&self, text: impl Into<String>, color: Color) -> Span<'static> {
        text.into().fg(self.palette.text(color)).bold()
    }

    pub fn put(&mut self, x: u16, y: u16, symbol: char, style: Style) {
        if let Some(cell) = self.buffer.cell_mut((x, y)) {
            *cell = styled_cell(symbol, style);
        }
    }

    /// The cells of an area's top row, as far as they are in the window.
    pub fn row_mut(&mut self, area: Rect) -> &mut [Cell] {
        let row = Rect { height: area.height.min(1), ..area }.intersection(self.buffer.area);
        if row.is_empty() {
            return &mut [];
        }
        let start = self.buffer.index_of(row.x, row.y);
        &mut self.buffer.content[start..][..row.width.into()]
    }

    pub fn clear(&mut self, area: Rect) {
        Clear.render(area.intersection(self.buffer.area), self.buffer);
    }

    pub fn line<'l>(&mut self, area: &mut Rect, line: impl Into<Line<'l>>) {
        let mut line = line.into();
        for span in &mut line.spans {
            // Nearly all text is plain, and so needs no copy.
            if !span.content.bytes().all(|byte| (b' '..=b'~').contains(&byte)) {
                span.content = printable(&span.content).into();
            }
        }
        write_line(self.row_mut(take_top(area, 1)), &line);
    }

    pub fn centred_line<'l>(&mut self, area: &mut Rect, line: impl Into<Line<'l>>) {
        self.line(area, line.into().centered());
    }

    /// Words at both ends of a row. If they meet, those on the left are cut.
    pub fn ends<'l>(&mut self, area: &mut Rect, left: impl Into<Line<'l>>, right: Span<'l>) {
        let width = area.width.saturating_sub(right.width() as u16 + 1);
        self.line(&mut Rect { width, ..*area }, left);
        self.line(area, right.into_right_aligned_line());
    }

    pub fn figure<'l>(&mut self, area: &mut Rect, label: &str, value: impl Into<Span<'l>>) {
        self.ends(area, self.faint(label), value.into());
    }

    pub fn paragraph<'l>(&mut self, area: &mut Rect, text: impl Into<Span<'l>>) {
        let Span { content, style } = text.into();
        for line in wrapped(&content, area.width) {
            self.line(area, Span::styled(line, style));
        }
    }

    /// A few lines in the middle of an area.
    pub fn message<'l>(&mut self, area: Rect, text: impl Into<Span<'l>>) {
        let Span { content, style } = text.into();
        let lines = wrapped(&content, area.width);
        let area = &mut centred(area, area.width, lines.len() as u16);
        lines.into_iter().for_each(|line| self.centred_line(area, Span::styled(line, style)));
    }

    /// A few lines on the selection, at the foot of a page. They always take the same rows.
    pub fn footnote(&mut self, page: &mut Rect, text: Span) {
        let foot = &mut take_bottom(page, FOOTNOTE_ROWS.min(page.height / 3));
        let has_a_spare_row = wrapped(&text.content, foot.width).len() < foot.height.into();
        skip_row_if(foot, has_a_spare_row);
        self.paragraph(foot, text);
    }

    /// The heading of one of several pages, with its place among them.
    pub fn page_heading(&mut self, area: &mut Rect, title: String, index: usize, count: usize) {
        let place = self.faint(format!("‹ {} of {count} ›", index + 1));
        self.ends(area, self.loud(title, Color::Cyan), place);
    }

    /// Draws one row of a border. Ratatui's `Block` would visit every cell inside it too.
    fn border_row(&mut self, row: Rect, [left, middle, right]: [char; 3], style: Style) {
        if row.width >= 2 && row.height > 0 {
            if middle != ' ' {
                self.row_mut(row).fill(styled_cell(middle, style));
            }
            self.put(row.x, row.y, left, style);
            self.put(row.right() - 1, row.y, right, style);
        }
    }

    /// Draws the sides and the bottom of a box.
    pub fn open_box(&mut self, mut area: Rect, style: Style) {
        self.border_row(take_bottom(&mut area, 1), ['╰', '─', '╯'], style);
        area.rows().for_each(|row| self.border_row(row, ['│', ' ', '│'], style));
    }

    /// Draws a box, and returns its inside, with a margin at each side.
    pub fn frame<'l>(&mut self, area: Rect, title: impl Into<Line<'l>>) -> Rect {
        let area = area.intersection(self.buffer.area);
        let style = self.palette.faint();
        self.open_box(area, style);
        self.border_row(area, ['╭', '─', '╮'], style);
        self.label(area.inner(Margin::new(2, 0)), title.into());
        area.inner(Margin::new(2, 1))
    }

    /// Words set into a border, if there are any and they fit.
    pub fn label(&mut self, border: Rect, words: Line) {
        let width = words.width() as u16 + 2;
        if (3..=border.width).contains(&width) {
            let mut area = Rect { width, height: border.height.min(1), ..border };
            if words.alignment == Some(Alignment::Center) {
                area.x += (border.width - width) / 2;
            }
            self.clear(area);
            self.line(&mut area.inner(Margin::new(1, 0)), words);
        }
    }

    /// A bar across one row, with a share of it filled.
    pub fn meter(&mut self, area: &mut Rect, share: f64) {
        let filled = styled_cell('━', self.palette.accent().into());
        let empty = styled_cell('─', self.palette.faint());
        let filled_width = (f64::from(area.width) * share) as usize;
        let row = self.row_mut(take_top(area, 1));
        let (left, right) = row.split_at_mut(filled_width.min(row.len()));
        left.fill(filled);
        right.fill(empty);
    }

    /// Replaces whatever the terminal cannot show.
    pub fn finish(&mut self) {
        if !self.palette.is_unicode() {
            for cell in self.buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                let found = LOOKALIKES.iter().find(|(symbols, _)| symbols.contains(cell.symbol()));
                cell.set_symbol(found.map_or("?", |(_, plain)| plain));
            }
        }
    }
}

/// Ratatui's own way looks for graphemes, which is much of a frame's work, and a cell is only ever
/// sent as one character.
fn write_line(row: &mut [Cell], line: &Line) {
    let all = line.spans.iter().flat_map(|span| characters(&span.content));
    let width: usize = all.map(columns_of).sum();
    if width > 0 && line.style != Style::new() {
        for cell in row.iter_mut() {
            cell.set_style(line.style);
        }
    }
    let spare = row.len() as isize - width as isize;
    let mut x = match line.alignment {
        Some(Alignment::Center) => spare / 2,
        Some(Alignment::Right) => spare,
        Some(Alignment::Left) | None => 0,
    };
    for span in &line.spans {
        for character in characters(&span.content) {
            let columns = columns_of(character);
            let cells = usize::try_from(x).ok().and_then(|x| row.get_mut(x..x + columns));
            if let Some([first, covered @ ..]) = cells {
                first.set_symbol(character).set_style(span.style);
                covered.fill(Cell::EMPTY);
            }
            x += columns as isize;
        }
    }
}

fn characters(text: &str) -> impl Iterator<Item = &str> {
    text.char_indices().map(|(at, character)| &text[at..at + character.len_utf8()])
}

fn columns_of(character: &str) -> usize {
    if character.is_ascii() { 1 } else { textwrap::core::display_width(character) }
}

pub fn styled_cell(symbol: char, style: Style) -> Cell {
    // A cell with no symbol is a space, and is the quickest to copy and to compare.
    let mut cell = if symbol == ' ' { Cell::EMPTY } else { Cell::from(symbol) };
    cell.set_style(style);
    cell
}

pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let top = Rect { height: rows.min(area.height), ..*area };
    area.y += top.height;
    area.height -= top.height;
    top
}

pub fn skip_row_if(area: &mut Rect, is_wanted: bool) {
    if is_wanted {
        take_top(area, 1);
    }
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    area.height -= height;
    Rect { y: area.bottom(), height, ..*area }
}

pub fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let left = Rect { width: columns.min(area.width), ..*area };
    area.x += left.width;
    area.width -= left.width;
    left
}

/// Columns with widths in these proportions. Ratatui's `Layout` solves constraints for that, which
/// would slow the first frame.
pub fn split<const N: usize>(mut area: Rect, weights: [u16; N], gap: u16) -> [Rect; N] {
    let room = u32::from(area.width.saturating_sub(gap * (N as u16 - 1)));
    let total = u32::from(weights.iter().sum::<u16>());
    let edge = |columns: usize| {
        let weight = u32::from(weights[..columns].iter().sum::<u16>());
        ((room * weight + total / 2) / total) as u16
    };
    std::array::from_fn(|index| {
        let column = take_left(&mut area, edge(index + 1) - edge(index));
        take_left(&mut area, gap);
        column
    })
}

/// At most this size, in the middle of `area`.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let width = width.min(area.width);
    let height = height.min(area.height);
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The place for a page, which grows with the window and stays in its middle.
pub fn page_area(window: Rect) -> Rect {
    const BASE: Size = Size::new(50, 18);
    let widest = (window.width.max(STANDARD_WINDOW.width) - 2).min(LARGEST_PAGE.width);
    let tallest = (window.height.max(STANDARD_WINDOW.height) - 1).min(LARGEST_PAGE.height);
    let width = widest.min(BASE.width + window.width / 2);
    let height = tallest.min(BASE.height + window.height / 2);
    centred(window, width, height)
}

/// Breaks text at spaces, and within a word only if it is longer than a line.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let options = textwrap::Options::new(width.max(1).into());
    let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
    text.lines().flat_map(|line| textwrap::wrap(line, &options)).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::select;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(300))]

        #[test]
        fn a_line_is_written_as_ratatui_would(
            words in prop::collection::vec(select(vec!["", " ", "abc", "ж·", "日本"]), 0..4),
            alignment in select(vec![Alignment::Left, Alignment::Center, Alignment::Right]),
            width in 1..14_u16,
        ) {
            let line = Line::from_iter(words.into_iter().map(Stylize::red));
            let line = line.alignment(alignment).bold();
            let mut ours = Buffer::empty(Rect::new(0, 0, width, 1));
            let mut theirs = ours.clone();
            write_line(&mut ours.content, &line);
            line.render(theirs.area, &mut theirs);
            prop_assert_eq!(ours, theirs);
        }
    }
}
