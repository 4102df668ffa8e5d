//! The game's name in blocks, at the top of the title.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_top};
use super::tiles::{Scale, Tiles};
use crate::board::{Board, PieceSet};

const LOGO: &str = "
    ZZZ.LLL.OOO.SS..III.TTT
    .Z..L....O..S.S..I..T..
    .Z..LL...O..SS...I..TTT
    .Z..L....O..S.S..I....T
    .Z..LLL..O..S.S.III.TTT";
const WIDTH: i32 = 23;
const HEIGHT: i32 = 5;

/// Draws the largest logo that leaves so many rows under it, and returns those rows.
pub fn draw(canvas: &mut Canvas, window: Rect, rows: u16) -> Rect {
    let set = PieceSet::tetrominoes();
    let Ok(board) = Board::from_picture(LOGO, WIDTH, HEIGHT, &set) else { return window };
    let mut tiles = Tiles::new(&set, WIDTH, HEIGHT);
    tiles.set_blocks(board.blocks());
    // The logo has a margin of one block above it and below it.
    let height = |scale: Scale| scale.rows(HEIGHT as u16 + 2);
    let largest = canvas.sized(Scale::NORMAL, Scale::Whole(3));
    let fits =
        |scale| tiles.size(scale).width <= window.width && height(scale) + rows <= window.height;
    let scale = Scale::all(&canvas.palette).find(|&scale| scale <= largest && fits(scale));
    let Some(scale) = scale else { return window };
    let mut area = centred(window, window.width, height(scale) + rows);
    tiles.paint_centred(canvas, take_top(&mut area, height(scale)), scale);
    area
}
