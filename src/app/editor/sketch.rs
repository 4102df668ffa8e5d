//! A position as it is drawn: blocks, a queue and a held piece, with no game behind them.

use crate::board::{Board, Kind, Paint, PieceSet};
use crate::game::{Game, Rules};

/// A cell of the well, counted from the bottom left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sketch {
    /// Every row of the well, from the floor up.
    rows: Vec<Vec<Option<Paint>>>,
    /// The falling piece is first.
    pub queue: Vec<Kind>,
    pub held: Option<Kind>,
}

impl Sketch {
    /// What a game by these rules starts with. A pattern gives the first of its queues.
    pub fn of_start(rules: &Rules) -> Self {
        let empty = Board::new(rules.width);
        let board = rules.board.as_ref().unwrap_or(&empty);
        Self::new(board, rules.height, rules.queue.nth(0), rules.in_hold)
    }

    /// A game as its player sees it, so the queue goes no further than the previews.
    pub fn of_game(game: &Game) -> Self {
        let falling = game.piece().map(|piece| piece.kind);
        let queue = falling.into_iter().chain(game.previews()).collect();
        Self::new(game.board(), game.rules().height, queue, game.in_hold())
    }

    /// Blocks above the well are left out.
    fn new(board: &Board, height: i32, queue: Vec<Kind>, held: Option<Kind>) -> Self {
        let mut sketch = Self { rows: Vec::new(), queue, held };
        sketch.resize(board.stack().width(), height);
        for (x, y, block) in board.blocks() {
            sketch.set(Cell { x, y }, Some(block.paint));
        }
        sketch
    }

    pub fn width(&self) -> i32 {
        self.rows[0].len() as i32
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn get(&self, Cell { x, y }: Cell) -> Option<Paint> {
        *self.rows.get(y as usize)?.get(x as usize)?
    }

    pub(super) fn set(&mut self, Cell { x, y }: Cell, paint: Option<Paint>) {
        if let Some(cell) = self.rows.get_mut(y as usize).and_then(|row| row.get_mut(x as usize)) {
            *cell = paint;
        }
    }

    /// The nearest cell that is in the well.
    pub(super) fn nearest(&self, Cell { x, y }: Cell) -> Cell {
        Cell { x: x.clamp(0, self.width() - 1), y: y.clamp(0, self.height() - 1) }
    }

    pub(super) fn resize(&mut self, width: i32, height: i32) {
        self.rows.resize(height as usize, Vec::new());
        for row in &mut self.rows {
            row.resize(width as usize, None);
        }
    }

    /// Fills the gaps in a row, and leaves one hole.
    pub(super) fn fill_row(&mut self, hole: Cell, paint: Paint) {
        for cell in &mut self.rows[hole.y as usize] {
            cell.get_or_insert(paint);
        }
        self.set(hole, None);
    }

    /// Swaps left and right, and so S with Z and J with L.
    pub(super) fn mirror(&mut self, set: &PieceSet) {
        let twins = Vec::from_iter(set.kinds().map(|kind| set.mirror_of(kind)));
        let swap = |kind: &mut Kind| *kind = twins[kind.index()];
        for row in &mut self.rows {
            row.reverse();
        }
        for paint in self.rows.iter_mut().flatten().flatten() {
            if let Paint::Piece(kind) = paint {
                swap(kind);
            }
        }
        self.queue.iter_mut().chain(&mut self.held).for_each(swap);
    }

    pub(super) fn clear(&mut self) {
        self.rows.iter_mut().for_each(|row| row.fill(None));
        self.queue.clear();
        self.held = None;
    }

    pub fn board(&self) -> Board {
        Board::from_rows(self.width(), &self.rows)
    }

    /// The text of a board file. Even an empty board has a row, which tells its width.
    pub fn rows_of_text(&self, set: &PieceSet) -> String {
        let mut rows = self.board().picture(set);
        if rows.is_empty() {
            rows.push(".".repeat(self.width() as usize));
        }
        rows.join("\n") + "\n"
    }
}
