//! A recorded game as the pages of a fumen.

use super::{Turn, turns};
use crate::arena::Seat;
use crate::notation::fumen::Page;

/// A page for each piece but so many at the start, or one for the board if that leaves none.
pub fn fumen_pages(seat: &Seat, left_out: usize) -> Vec<Page> {
    let game = seat.game();
    let set = &game.rules().pieces;
    let page = |Turn { before, locked, .. }| {
        Some(Page::of(before?.board(), locked.piece, set, game.shapes()))
    };
    let mut pages = Vec::from_iter(turns(seat).skip(left_out).filter_map(page));
    if pages.is_empty() {
        pages.push(Page { board: game.board().picture(set), ..Page::default() });
    }
    pages
}
