//! A grid of cells, painted at any scale: the well, a preview or the logo.

use ratatui::buffer::Cell;
use ratatui::prelude::*;
use ratatui::style::Color as Ink;

use super::canvas::{Canvas, centred, styled_cell};
use super::face::{Face, Links, Pattern};
use super::palette::Palette;
use crate::board::{Block, Clear, Color, Facing, Kind, Paint, Piece, PieceSet};
use crate::game::{Curve, Game};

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

    /// The rows of one cell, which are none for half a character.
    pub fn zoom(self) -> u16 {
        if let Self::Whole(zoom) = self { zoom } else { 0 }
    }

    /// The next size down, as far as there is one.
    pub fn smaller(self) -> Self {
        if self > Self::NORMAL { Self::Whole(self.zoom() - 1) } else { Self::Half }
    }

    pub fn columns(self, cells: u16) -> u16 {
        cells * (2 * self.zoom()).max(1)
    }

    pub fn rows(self, cells: u16) -> u16 {
        if self == Self::Half { cells.div_ceil(2) } else { cells * self.zoom() }
    }
}

/// The box that would hold any piece as it spawns, in cells.
pub fn piece_box(game: &Game) -> Size {
    let shapes = game.rules().pieces.kinds().map(|kind| game.shapes().at_spawn(kind));
    shapes.fold(Size::new(1, 1), |most, shape| {
        Size::new(most.width.max(shape.width() as u16), most.height.max(shape.height() as u16))
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// A blank leaves the screen as it is.
    Blank,
    Dot,
    Block(Block),
    /// A block that has just locked.
    Lit(Paint),
    /// A row that can never be cleared.
    Solid,
    Ghost(Kind),
    /// A hint has the text's colour, since some pieces' colours are faint on some backgrounds.
    Hint,
    /// A piece of a solution, which its colour tells from the others.
    Shaded(Kind),
    /// The streak over a piece that has been dropped.
    Trail(Kind),
    /// The row just over the last one that has to be cleared.
    Goal,
    Flash,
    /// The editor's cursor, over a block or an empty cell.
    Cursor(Option<Paint>),
}

/// One row of the characters of the tile that was last painted. Most tiles are like the one before,
/// and copying its characters is much less work than finding their colours again.
#[derive(Default)]
struct Stamp {
    /// The tile, and how far down it the row is.
    shows: Option<(Tile, u16)>,
    cells: Vec<Cell>,
}

pub struct Tiles<'a> {
    set: &'a PieceSet,
    width: i32,
    height: i32,
    /// The solid rows under row 0. They are part of `height`.
    floor: i32,
    tiles: Vec<Tile>,
    /// Whether to draw the links that hold the blocks of a piece together.
    pub shows_links: bool,
    /// The level whose colours the pieces take, as on the NES.
    level: Option<u32>,
}

impl<'a> Tiles<'a> {
    pub fn new(set: &'a PieceSet, width: i32, height: i32) -> Self {
        let tiles = vec![Tile::Blank; (width * height) as usize];
        Self { set, width, height, floor: 0, tiles, shows_links: false, level: None }
    }

    /// A grid whose blocks look as they do in this game.
    pub fn of_game(game: &'a Game, width: i32, height: i32) -> Self {
        let rules = game.rules();
        Self {
            shows_links: rules.clear == Clear::Cascade,
            level: (rules.curve == Curve::Nes).then(|| game.level()),
            ..Self::new(&rules.pieces, width, height)
        }
    }

    /// One piece of a game, as it spawns.
    pub fn of_piece(game: &'a Game, kind: Kind) -> Self {
        let shape = game.shapes().at_spawn(kind);
        let mut tiles = Self::of_game(game, shape.width(), shape.height());
        tiles.set_blocks(game.shapes().blocks(Piece { kind, facing: Facing::ALL[0], x: 0, y: 0 }));
        tiles
    }

    /// Takes the colours from the blocks.
    pub fn grey(&mut self) {
        let blocks = self.tiles.iter_mut().filter(|tile| matches!(tile, Tile::Block(_)));
        blocks.for_each(|tile| *tile = Tile::Block(Block::default()));
    }

    /// Puts solid rows under the grid.
    pub fn raised(mut self, rows: i32) -> Self {
        self.tiles.splice(..0, vec![Tile::Solid; (self.width * rows) as usize]);
        Self { height: self.height + rows, floor: self.floor + rows, ..self }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let y = y + self.floor;
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        is_inside.then(|| (y * self.width + x) as usize)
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

    pub fn set_row(&mut self, y: i32, tile: Tile) {
        (0..self.width).for_each(|x| self.set(x, y, tile));
    }

    pub fn dot_rows(&mut self, rows: i32) {
        (0..rows).for_each(|y| self.set_row(y, Tile::Dot));
    }

    pub fn size(&self, scale: Scale) -> Size {
        Size::new(scale.columns(self.width as u16), scale.rows(self.height as u16))
    }

    pub fn paint_centred(&self, canvas: &mut Canvas, area: Rect, scale: Scale) {
        self.paint(canvas, centred(area, self.size(scale).width, self.size(scale).height), scale);
    }

    /// Stands the grid in the bottom-left corner of an area. What does not fit is left out.
    pub fn paint(&self, canvas: &mut Canvas, area: Rect, scale: Scale) {
        let palette = canvas.palette.at_level(self.level);
        let size = self.size(scale);
        let area = Rect { width: area.width.min(size.width), ..area };
        let mut stamp = Stamp::default();
        for (up, row) in (0..size.height).zip(area.rows().rev()) {
            let row = canvas.row_mut(row);
            match scale {
                Scale::Half => self.paint_halves(&palette, row, up),
                Scale::Whole(zoom) => self.paint_wholes(&palette, row, up, zoom, &mut stamp),
            }
        }
    }

    /// Paints the row of the screen that is so far up the grid, with two tiles to a character.
    fn paint_halves(&self, palette: &Palette, row: &mut [Cell], up: u16) {
        let y = 2 * i32::from(up) - self.floor;
        for (x, cell) in (0..).zip(row) {
            if let Some((symbol, style)) = self.halves(palette, x, y) {
                *cell = styled_cell(symbol, style);
            }
        }
    }

    /// Paints the row of the screen that is so far up the grid, with several characters to a tile.
    fn paint_wholes(
        &self,
        palette: &Palette,
        row: &mut [Cell],
        up: u16,
        zoom: u16,
        stamp: &mut Stamp,
    ) {
        let y = i32::from(up / zoom) - self.floor;
        let down = zoom - 1 - up % zoom;
        for (x, cells) in (0..).zip(row.chunks_mut(usize::from(2 * zoom))) {
            let wanted = Some((self.get(x, y), down));
            // Links depend on a block's neighbours, so those blocks are never alike.
            if stamp.shows != wanted || self.shows_links {
                let Some(face) = self.face(palette, x, y) else { continue };
                stamp.shows = wanted;
                stamp.cells.clear();
                for across in 0..2 * zoom {
                    let symbol = face.symbol(across, down, zoom);
                    stamp.cells.push(styled_cell(symbol, face.style(symbol, zoom)));
                }
            }
            cells.clone_from_slice(&stamp.cells[..cells.len()]);
        }
    }

    /// The character for a cell and the one above it.
    fn halves(&self, palette: &Palette, x: i32, y: i32) -> Option<(char, Style)> {
        let ink = |paint| palette.ink(self.set, paint);
        let ink = |y| match self.get(x, y) {
            Tile::Blank | Tile::Dot | Tile::Goal | Tile::Trail(_) => None,
            Tile::Block(Block { paint, .. }) | Tile::Lit(paint) => Some(ink(paint)),
            Tile::Ghost(kind) => Some(palette.shadow(ink(Paint::Piece(kind)))),
            Tile::Solid => Some(palette.shadow(ink(Paint::Garbage))),
            Tile::Hint | Tile::Shaded(_) | Tile::Flash | Tile::Cursor(_) => Some(Ink::Reset),
        };
        let (symbol, front, back) = match (ink(y + 1), ink(y)) {
            (Some(upper), Some(lower)) if upper == lower || !palette.is_unicode() => {
                ('█', upper, None)
            }
            // The text colour cannot be a background.
            (upper, Some(lower)) if upper.is_none() || lower == Ink::Reset => ('▄', lower, upper),
            (upper, lower) => ('▀', upper?, lower),
        };
        Some((symbol, Style::new().fg(front).bg(back.unwrap_or_default())))
    }

    fn face(&self, palette: &Palette, x: i32, y: i32) -> Option<Face> {
        let inked = |kind| Style::new().fg(palette.ink(self.set, Paint::Piece(kind)));
        Some(match self.get(x, y) {
            Tile::Blank => return None,
            Tile::Dot => palette.dot(),
            Tile::Block(Block { paint, .. }) | Tile::Lit(paint) if self.shows_links => Face {
                pattern: Pattern::Links(self.links(x, y)),
                style: palette.marked(palette.ink(self.set, paint)),
            },
            Tile::Block(block) => palette.block(self.set, block.paint),
            Tile::Lit(paint) => Face::filled(' ', palette.lit(palette.ink(self.set, paint))),
            Tile::Solid => Face::filled('▒', palette.faint()),
            Tile::Ghost(kind) => Face { pattern: palette.ghost(), style: inked(kind) },
            Tile::Hint => Face::filled('+', Style::new().reversed()),
            Tile::Shaded(kind) if palette.is_unicode() => Face::filled('▒', inked(kind)),
            Tile::Shaded(kind) => Face::filled('+', inked(kind)),
            Tile::Trail(kind) => Face::filled('░', inked(kind)),
            Tile::Goal => {
                Face { pattern: Pattern::Underline, style: palette.text(Color::Green).into() }
            }
            Tile::Cursor(None) => Face { pattern: Pattern::Outline, style: Style::new().bold() },
            Tile::Cursor(Some(paint)) => Face {
                pattern: Pattern::Outline,
                style: palette.marked(palette.ink(self.set, paint)).bold(),
            },
            Tile::Flash => Face::filled(' ', Style::new().reversed()),
        })
    }

    fn links(&self, x: i32, y: i32) -> Links {
        let block = |x, y| match self.get(x, y) {
            Tile::Block(block) => block,
            _ => Block::default(),
        };
        Links {
            left: block(x - 1, y).linked_right,
            right: block(x, y).linked_right,
            up: block(x, y).linked_up,
            down: block(x, y - 1).linked_up,
        }
    }
}
