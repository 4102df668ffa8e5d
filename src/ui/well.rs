//! The well: its walls, its blocks, the falling piece and the effects on them.

use ratatui::prelude::*;

use super::canvas::{Canvas, take_bottom, wrapped};
use super::tiles::{Scale, Tile, Tiles, piece_box};
use crate::board::{Paint, Piece};
use crate::game::{Game, Goal, Locked, Master, Outcome};
use crate::stage::{ClearAnimation, Effects};

/// The walls warn when the stack and the garbage to come fill this many fifths of the well.
const DANGER_FIFTHS: i32 = 4;
/// The rows of a hard drop's trail at the usual scale. Larger cells have longer trails.
const TRAIL: i32 = 2;

/// What is shown in a well besides its game.
#[derive(Clone, Default)]
pub struct Marks<'a> {
    pub ghost: bool,
    pub hint: Option<Piece>,
    /// Further places to mark, each as a ghost is.
    pub outlines: Vec<Piece>,
    pub effects: Option<&'a Effects>,
}

#[derive(Clone)]
pub struct Well<'a> {
    pub game: &'a Game,
    pub marks: Marks<'a>,
    /// The words that are set into the floor.
    pub label: String,
    /// Whether to show nothing between the walls.
    pub is_hidden: bool,
    /// Whether the blocks have lost their colours, as they do at a top-out.
    pub is_grey: bool,
}

impl<'a> Well<'a> {
    pub fn new(game: &'a Game, label: String) -> Self {
        let is_grey = game.outcome() == Outcome::ToppedOut;
        Self { game, marks: Marks::default(), label, is_hidden: false, is_grey }
    }

    /// The size of a well with its walls, its floor and `sky` open rows of cells above it.
    pub fn size(game: &Game, scale: Scale, sky: u16) -> Size {
        let rows = (game.rules().height + game.solid_rows()) as u16 + sky;
        Size::new(scale.columns(game.rules().width as u16) + 2, scale.rows(rows) + 1)
    }

    /// Stands the well at the bottom of an area that is as wide as [`Self::size`] says.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, scale: Scale) {
        let game = self.game;
        let rows = Self::size(game, scale, 0).height - 1;
        let warning = Style::new().fg(canvas.palette.warning());
        let style = if self.is_in_danger() { warning.bold() } else { canvas.palette.wall() };
        let inside = walls(canvas, area, rows, &self.label, style);
        if self.is_hidden {
            return;
        }
        self.stack(canvas, scale).paint(canvas, inside, scale);
        let meter = scale.rows(game.incoming().min(game.rules().height as u32) as u16);
        for row in inside.bottom().saturating_sub(meter).max(inside.y)..inside.bottom() {
            canvas.put(area.x, row, '█', warning);
        }
    }

    /// Draws the falling piece again, over whatever has been written in the well.
    pub fn redraw_piece(&self, canvas: &mut Canvas, mut area: Rect, scale: Scale) {
        let mut tiles = self.grid();
        self.add_piece(&mut tiles);
        take_bottom(&mut area, 1);
        tiles.paint(canvas, area.inner(Margin::new(1, 0)), scale);
    }

    fn is_in_danger(&self) -> bool {
        let game = self.game;
        let rules = game.rules();
        let rows = game.board().stack().top() + game.incoming().min(rules.height as u32) as i32;
        let is_high = 5 * rows >= DANGER_FIFTHS * rules.height && rules.mode.row().tops_out;
        is_high && !self.is_hidden && (self.is_grey || !game.is_over())
    }

    fn grid(&self) -> Tiles<'a> {
        let rules = self.game.rules();
        let sky = piece_box(self.game).height.max(2);
        Tiles::of_game(self.game, rules.width, rules.height + i32::from(sky))
            .raised(self.game.solid_rows())
    }

    fn stack(&self, canvas: &Canvas, scale: Scale) -> Tiles<'a> {
        let game = self.game;
        let rules = game.rules();
        let mut tiles = self.grid();
        let effects = if canvas.cx.shows_effects() { self.marks.effects } else { None };
        tiles.dot_rows(rules.height);
        if let Goal::Lines(goal) = rules.goal()
            && let left = goal.saturating_sub(game.stats().lines) as i32
            && (1..rules.height).contains(&left)
        {
            tiles.set_row(left, Tile::Goal);
        }
        match effects.and_then(|effects| effects.clear(game)) {
            None => tiles.set_blocks(game.board().blocks()),
            Some((ClearAnimation::Fall(thirds), cleared)) => {
                tiles.set_blocks(cleared.blocks_after((cleared.longest_fall() * thirds + 2) / 3));
            }
            Some((animation, cleared)) => {
                tiles.set_blocks(cleared.blocks_after(0));
                let lit = if animation == ClearAnimation::Flash {
                    rules.width
                } else {
                    (rules.width + 2) / 4
                };
                for x in (0..rules.width).filter(|&x| x < lit || x >= rules.width - lit) {
                    cleared.rows.iter().for_each(|&y| tiles.set(x, y, Tile::Flash));
                }
            }
        }
        if self.is_grey {
            tiles.grey();
        }
        if let Some(locked) = effects.and_then(|effects| effects.lock(game)) {
            self.add_lock(&mut tiles, locked, TRAIL * i32::from(scale.zoom().pow(2)));
        }
        self.add_piece(&mut tiles);
        tiles
    }

    /// Lights the piece that has just locked, unless garbage has moved it since.
    fn add_lock(&self, tiles: &mut Tiles, Locked { piece, by_itself, .. }: Locked, trail: i32) {
        let cells = || self.game.shapes().cells(piece);
        let paint = Paint::Piece(piece.kind);
        let is_still_there =
            |(x, y)| matches!(tiles.get(x, y), Tile::Block(block) if block.paint == paint);
        if !cells().all(is_still_there) {
            return;
        }
        for (x, y) in cells() {
            if !tiles.shows_links {
                tiles.set(x, y, Tile::Lit(paint));
            }
            if by_itself || !self.game.rules().hard_drop {
                continue;
            }
            for above in y + 1..=y + trail {
                if tiles.get(x, above) != Tile::Dot {
                    break;
                }
                tiles.set(x, above, Tile::Trail(piece.kind));
            }
        }
    }

    /// Adds the falling piece and the marks. During a clear the marks may not match the blocks,
    /// and so they give way to them.
    fn add_piece(&self, tiles: &mut Tiles) {
        let game = self.game;
        let Marks { ghost, hint, outlines, .. } = &self.marks;
        let has_ghost = *ghost && game.master().is_none_or(Master::has_ghost);
        let ghost = if has_ghost { game.ghost() } else { None };
        let ghosts = outlines.iter().copied().chain(ghost);
        let ghosts = ghosts.map(|at| (at, Tile::Ghost(at.kind)));
        for (piece, tile) in ghosts.chain(hint.map(|at| (at, Tile::Hint))) {
            for (x, y) in game.shapes().cells(piece) {
                if !matches!(tiles.get(x, y), Tile::Block(_) | Tile::Flash) {
                    tiles.set(x, y, tile);
                }
            }
        }
        tiles.set_blocks(game.piece().into_iter().flat_map(|piece| game.shapes().blocks(piece)));
    }
}

/// Draws the floor, and walls `rows` tall. Returns the space between and above them.
pub fn walls(canvas: &mut Canvas, mut area: Rect, rows: u16, label: &str, style: Style) -> Rect {
    canvas.open_box(take_bottom(&mut area.clone(), rows.saturating_add(1)), style);
    let floor = take_bottom(&mut area, 1).inner(Margin::new(1, 0));
    let label = wrapped(label, floor.width.saturating_sub(2)).into_iter().next();
    canvas.label(floor, Line::from(label.unwrap_or_default()).centered());
    area.inner(Margin::new(1, 0))
}
