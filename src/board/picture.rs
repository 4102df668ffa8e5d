//! A board as text: `.` is empty, `#` is garbage, and a letter is a block of that piece.

use super::{Block, Board, Paint, PieceSet};

#[derive(Debug, PartialEq, Eq)]
pub struct PictureError {
    /// Counted from 1.
    pub line: usize,
    pub problem: String,
}

impl Board {
    /// Reads rows, top first, and stands them on the floor. Blank lines and indentation mean
    /// nothing. Touching cells with the same character are one piece.
    pub fn from_picture(
        picture: &str,
        width: i32,
        height: i32,
        set: &PieceSet,
    ) -> Result<Self, PictureError> {
        let mut rows = Vec::new();
        for (line, text) in (1..).zip(picture.lines().map(str::trim)) {
            let fail = |problem| PictureError { line, problem };
            if text.is_empty() {
                continue;
            }
            if rows.len() as i32 == height {
                return Err(fail(format!("the board is taller than the height, {height}")));
            }
            rows.push(read_row(text, width, set).map_err(fail)?);
        }
        rows.reverse();
        Ok(Self::from_rows(width, &rows))
    }

    /// Takes the rows from the floor up. Touching cells with the same paint are one piece.
    pub fn from_rows(width: i32, rows: &[Vec<Option<Paint>>]) -> Self {
        let paint = |x: i32, y: i32| *rows.get(y as usize)?.get(x as usize)?;
        let mut board = Self::new(width);
        for (x, y) in (0..rows.len() as i32).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if let Some(here) = paint(x, y) {
                let linked_right = paint(x + 1, y) == Some(here);
                let linked_up = paint(x, y + 1) == Some(here);
                board.put(x, y, Block { paint: here, linked_right, linked_up });
            }
        }
        board
    }

    /// The rows from the highest occupied one down.
    pub fn picture(&self, set: &PieceSet) -> Vec<String> {
        let letter = |x, y| match self.block(x, y).map(|block| block.paint) {
            None => '.',
            Some(Paint::Garbage) => '#',
            Some(Paint::Piece(kind)) => set[kind].name,
        };
        let row = |y| (0..self.stack.width()).map(|x| letter(x, y)).collect();
        (0..self.stack.top()).rev().map(row).collect()
    }
}

fn read_row(text: &str, width: i32, set: &PieceSet) -> Result<Vec<Option<Paint>>, String> {
    let length = text.chars().count();
    if length != width as usize {
        return Err(format!(
            "this row of the board is {length} cells wide, but the width is {width}"
        ));
    }
    let cell = |letter| match letter {
        '.' => Ok(None),
        '#' => Ok(Some(Paint::Garbage)),
        _ => set.named(letter).map(|kind| Some(Paint::Piece(kind))).ok_or_else(|| {
            format!("{letter:?} is not a cell; use '.', '#' or one of {}", set.names())
        }),
    };
    text.chars().map(cell).collect()
}
