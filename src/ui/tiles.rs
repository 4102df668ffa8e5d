//! A grid of cells, painted at any scale: the well, a preview or the logo.

use ratatui::layout::Rect;
use ratatui::style::{Color as Ink, Style};

use super::canvas::Canvas;
use super::palette::Palette;
use crate::board::{Block, Kind, Paint, PieceSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    /// A cell is half a character.
    Half,
    /// A cell is this many rows, and twice as many columns.
    Whole(u16),
}

impl Scale {
    pub const NORMAL: Self = Self::Whole(1);

    /// Those that the terminal can show, largest first.
    pub fn all(palette: &Palette) -> impl Iterator<Item = Self> + use<> {
        (1..=4).rev().map(Self::Whole).chain(palette.has_half_blocks().then_some(Self::Half))
    }

    pub fn columns(self, cells: i32) -> u16 {
        match self {
            Self::Half => cells as u16,
            Self::Whole(zoom) => 2 * zoom * cells as u16,
        }
    }

    pub fn rows(self, cells: i32) -> u16 {
        match self {
            Self::Half => (cells as u16).div_ceil(2),
            Self::Whole(zoom) => zoom * cells as u16,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    Blank,
    Dot,
    Block(Block),
    Ghost(Kind),
    Hint(Kind),
    Flash,
}

pub struct Tiles<'a> {
    set: &'a PieceSet,
    width: i32,
    height: i32,
    tiles: Vec<Tile>,
    /// Whether to draw the links that hold the blocks of a piece together.
    pub shows_links: bool,
}

impl<'a> Tiles<'a> {
    pub fn new(set: &'a PieceSet, width: i32, height: i32) -> Self {
        Self {
            set,
            width,
            height,
            tiles: vec![Tile::Blank; (width * height) as usize],
            shows_links: false,
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn get(&self, x: i32, y: i32) -> Tile {
        self.index(x, y).map_or(Tile::Blank, |index| self.tiles[index])
    }

    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if let Some(index) = self.index(x, y) {
            self.tiles[index] = tile;
        }
    }

    pub fn set_blocks(&mut self, blocks: impl Iterator<Item = (i32, i32, Block)>) {
        blocks.for_each(|(x, y, block)| self.set(x, y, Tile::Block(block)));
    }

    pub fn dot_rows(&mut self, rows: i32) {
        self.tiles[..(self.width * rows) as usize].fill(Tile::Dot);
    }

    /// Stands the grid in the bottom-left corner of an area. What does not fit is left out.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, scale: Scale) {
        for (up, row) in (0..scale.rows(self.height)).zip((area.top()..area.bottom()).rev()) {
            for (across, column) in (0..scale.columns(self.width)).zip(area.left()..area.right()) {
                let (symbol, style) = match scale {
                    Scale::Half => self.halves(canvas, across.into(), 2 * i32::from(up)),
                    Scale::Whole(zoom) => self.part(canvas, across, up, zoom),
                };
                canvas.put(column, row, symbol, style);
            }
        }
    }

    /// The character for a cell and the one above it.
    fn halves(&self, Canvas { palette, .. }: &Canvas, x: i32, y: i32) -> (char, Style) {
        let ink = |y| match self.get(x, y) {
            Tile::Blank | Tile::Dot => None,
            Tile::Block(block) => Some(palette.ink(self.set, block.paint)),
            Tile::Ghost(_) => Some(palette.shadow()),
            Tile::Hint(_) | Tile::Flash => Some(Ink::Reset),
        };
        match (ink(y + 1), ink(y)) {
            (None, None) => (' ', Style::new()),
            (Some(both), Some(same)) if both == same => ('█', Style::new().fg(both)),
            // The text colour cannot be a background.
            (upper, Some(lower)) if upper.is_none() || lower == Ink::Reset => {
                ('▄', Style::new().fg(lower).bg(upper.unwrap_or_default()))
            }
            (upper, lower) => {
                ('▀', Style::new().fg(upper.unwrap_or_default()).bg(lower.unwrap_or_default()))
            }
        }
    }

    /// One character of a whole cell, counted from the grid's bottom-left corner.
    fn part(
        &self,
        Canvas { palette, .. }: &Canvas,
        across: u16,
        up: u16,
        zoom: u16,
    ) -> (char, Style) {
        let (x, y) = (i32::from(across / (2 * zoom)), i32::from(up / zoom));
        // From the character at the cell's middle.
        let (dx, dy) = (
            i32::from(across % (2 * zoom)) - i32::from(zoom - 1),
            i32::from(up % zoom) - i32::from(zoom / 2),
        );
        let shaded =
            |symbol, kind| (symbol, Style::new().fg(palette.ink(self.set, Paint::Piece(kind))));
        match self.get(x, y) {
            Tile::Dot if (dx, dy) == (1, 0) => ('·', palette.faint()),
            Tile::Blank | Tile::Dot => (' ', Style::new()),
            Tile::Block(block) if self.shows_links => {
                (self.link(x, y, dx, dy), palette.marked(palette.ink(self.set, block.paint)))
            }
            Tile::Block(block) => {
                let (symbols, style) = palette.block(self.set, block.paint);
                (symbols[usize::from(across % 2)], style)
            }
            Tile::Ghost(kind) => shaded('░', kind),
            Tile::Hint(kind) => shaded(if palette.is_unicode() { '▒' } else { '+' }, kind),
            Tile::Flash => (' ', Style::new().reversed()),
        }
    }

    /// Lines run from the middle of a block to the middle of each that it is linked to.
    fn link(&self, x: i32, y: i32, dx: i32, dy: i32) -> char {
        let links = |x, y| match self.get(x, y) {
            Tile::Block(block) => (block.linked_right, block.linked_up),
            _ => (false, false),
        };
        let ((right, up), left, down) = (links(x, y), links(x - 1, y).0, links(x, y - 1).1);
        match (dx.signum(), dy.signum()) {
            (0, 0) => {
                let arms = [down, up, right, left]
                    .into_iter()
                    .fold(0, |arms, arm| arms << 1 | usize::from(arm));
                "•───│┘└┴│┐┌┬│┤├┼".chars().nth(arms).unwrap_or(' ')
            }
            (-1, 0) if left => '─',
            (1, 0) if right => '─',
            (0, 1) if up => '│',
            (0, -1) if down => '│',
            _ => ' ',
        }
    }
}
