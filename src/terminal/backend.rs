//! A ratatui backend that is light on the wire. It writes the changed cells grouped by style,
//! gets between them by the shortest move, and collects a frame for one write.

use std::convert::Infallible;
use std::fmt::Write;

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

pub struct Wire {
    pub size: Size,
    frame: String,
    pen: Pen,
    /// `None` if the terminal may not agree on where it is.
    cursor: Option<Position>,
}

impl Wire {
    pub fn new(size: Size) -> Self {
        Self { size, frame: String::new(), pen: Pen::default(), cursor: None }
    }

    pub fn area(&self) -> Rect {
        (Position::ORIGIN, self.size).into()
    }

    /// All that has been drawn since the last call.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.frame)
    }

    fn go(&mut self, to: Position) {
        let absolute = || format!("\x1b[{};{}H", to.y + 1, to.x + 1);
        let way = match self.cursor {
            Some(from) if from == to => return,
            Some(from) => {
                // In raw mode a line feed keeps its column.
                let relative = step(from.y, to.y, ("", 'A'), ("\n", 'B'))
                    + &step(from.x, to.x, ("\x08", 'D'), ("", 'C'));
                std::cmp::min_by_key(relative, absolute(), String::len)
            }
            None => absolute(),
        };
        self.frame += &way;
    }

    fn take_up(&mut self, pen: Pen) {
        const MODIFIERS: [(Modifier, &str); 4] = [
            (Modifier::BOLD, "1"),
            (Modifier::DIM, "2"),
            (Modifier::UNDERLINED, "4"),
            (Modifier::REVERSED, "7"),
        ];
        let changes = |from: Pen| {
            let added =
                MODIFIERS.iter().filter(|known| (pen.modifier - from.modifier).contains(known.0));
            let colors = [(from.fg, pen.fg, 30), (from.bg, pen.bg, 40)]
                .into_iter()
                .filter(|color| color.0 != color.1);
            let codes = added
                .map(|known| known.1.into())
                .chain(colors.map(|(_, color, base)| color_code(color, base)));
            codes.collect::<Vec<String>>().join(";")
        };
        if pen != self.pen {
            let afresh = if pen == Pen::default() {
                String::new()
            } else {
                format!("0;{}", changes(Pen::default()))
            };
            let onward = pen.modifier.contains(self.pen.modifier).then(|| changes(self.pen));
            let codes = onward.filter(|onward| onward.len() < afresh.len()).unwrap_or(afresh);
            let _ = write!(self.frame, "\x1b[{codes}m");
            self.pen = pen;
        }
    }
}

/// A move along one axis. Each direction has a sequence, and may have a one-byte control too.
fn step(from: u16, to: u16, back: (&str, char), forth: (&str, char)) -> String {
    let (control, letter) = if to < from { back } else { forth };
    match from.abs_diff(to) {
        0 => String::new(),
        far @ ..=3 if !control.is_empty() => control.repeat(far.into()),
        1 => format!("\x1b[{letter}"),
        far => format!("\x1b[{far}{letter}"),
    }
}

/// `base` is 30 for text and 40 for a background.
fn color_code(color: Color, base: usize) -> String {
    use Color::*;
    const SIXTEEN: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match (color, SIXTEEN.iter().position(|&known| known == color)) {
        (Rgb(red, green, blue), _) => format!("{};2;{red};{green};{blue}", base + 8),
        (Indexed(index), _) => format!("{};5;{index}", base + 8),
        (_, Some(place)) => (base + place % 8 + place / 8 * 60).to_string(),
        (_, None) => (base + 9).to_string(),
    }
}

/// Whether every terminal gives the symbol one column: Latin letters, arrows, lines and blocks.
fn is_narrow(symbol: &str) -> bool {
    matches!(
        symbol.parse(),
        Ok(' '..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '‹' | '›' | '•' | '←'..='↓' | '─'..='▟')
    )
}

impl Backend for Wire {
    type Error = Infallible;

    fn draw<'a, I>(&mut self, content: I) -> Result<(), Infallible>
    where
        I: Iterator<Item = (u16, u16, &'a Cell)>,
    {
        let cells: Vec<_> = content.collect();
        let pen_of = |cell: &Cell| Pen { fg: cell.fg, bg: cell.bg, modifier: cell.modifier };
        // A bare space can be written with any pen that has no background, so it goes with the
        // cell after it, or else the one before.
        let is_bare = |cell: &Cell| cell.symbol() == " " && pen_of(cell) == Pen::default();
        let is_clear = |pen: &Pen| {
            pen.bg == Color::Reset
                && !pen.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED)
        };
        let mut groups = vec![(self.pen, Vec::new())];
        for run in cells
            .chunk_by(|a, b| (a.0 + 1, a.1) == (b.0, b.1) && is_bare(a.2) && is_clear(&pen_of(b.2)))
        {
            let last = run[run.len() - 1].2;
            let suits = |group: &(Pen, _)| {
                if is_bare(last) { is_clear(&group.0) } else { group.0 == pen_of(last) }
            };
            match groups.iter_mut().rfind(|group| suits(group)) {
                Some(group) => group.1.extend(run),
                None => groups.push((pen_of(last), run.iter().collect())),
            }
        }
        for (pen, cells) in groups.into_iter().filter(|group| !group.1.is_empty()) {
            self.take_up(pen);
            for &(x, y, cell) in cells {
                self.go(Position { x, y });
                self.frame += cell.symbol();
                self.cursor = (is_narrow(cell.symbol()) && x + 1 < self.size.width)
                    .then_some(Position { x: x + 1, y });
            }
        }
        Ok(())
    }

    /// The cursor is hidden all along.
    fn hide_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn show_cursor(&mut self) -> Result<(), Infallible> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> Result<Position, Infallible> {
        Ok(self.cursor.unwrap_or_default())
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> Result<(), Infallible> {
        let position = position.into();
        self.go(position);
        self.cursor = Some(position);
        Ok(())
    }

    fn clear(&mut self) -> Result<(), Infallible> {
        self.frame += "\x1b[m\x1b[2J";
        (self.pen, self.cursor) = (Pen::default(), None);
        Ok(())
    }

    /// A full-screen viewport only ever clears everything.
    fn clear_region(&mut self, _: ClearType) -> Result<(), Infallible> {
        self.clear()
    }

    fn size(&self) -> Result<Size, Infallible> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> Result<WindowSize, Infallible> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
