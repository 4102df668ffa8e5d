//! `tetris fumen`: the pages of a fumen, for a person or as JSON; and a replay as a fumen.

use std::fmt::Write;

use anyhow::{Context, Error, Result, ensure};
use serde::Serialize;

use super::output;
use crate::notation::fumen::{self, MAX_PAGES, Page, WIDTH};
use crate::replay::{PieceReport, Recording};
use crate::training::fumen_pages;

pub const SIZE_LIMIT: &str = "a fumen is 10 cells wide and at most 23 tall";

#[derive(Serialize)]
struct Printed<'a> {
    board: &'a [String],
    piece: Option<PieceReport>,
    comment: &'a str,
}

pub fn run(fumen: &str, as_json: bool) -> Result<String> {
    let pages = fumen::pages(fumen).map_err(Error::msg)?;
    if as_json {
        let pages = pages.iter().map(|Page { board, piece, comment, .. }| Printed {
            board,
            piece: piece.map(|piece| PieceReport { name: piece.name, cells: piece.cells.into() }),
            comment,
        });
        return output::json_list("pages", pages);
    }
    let mut text = String::new();
    for (number, page) in (1..).zip(&pages) {
        let piece = page.piece.map(|piece| format!(", with {} in small letters", piece.name));
        writeln!(text, "\nPage {number} of {}{}", pages.len(), piece.unwrap_or_default())?;
        for line in page.comment.lines().map(String::from).chain(picture(page)) {
            writeln!(text, "{line}")?;
        }
    }
    Ok(text.trim_start().into())
}

fn picture(Page { board, piece, .. }: &Page) -> Vec<String> {
    let letter = |x: i32, y: i32| match piece {
        Some(piece) if piece.cells.contains(&(x, y)) => piece.name.to_ascii_lowercase(),
        _ => board.iter().nth_back(y as usize).map_or('.', |row| row.as_bytes()[x as usize].into()),
    };
    let top = piece.map_or(1, |piece| piece.cells[3].1 + 1).max(board.len() as i32);
    let row = |y| String::from_iter((0..WIDTH).map(|x| letter(x, y)));
    (0..top).rev().map(|y| format!("  {}", row(y))).collect()
}

/// A page for each piece that was placed, or one for the board if none was.
pub fn of_game(recording: &Recording) -> Result<String> {
    let game = recording.game();
    ensure!(game.stats().pieces as usize <= MAX_PAGES, "--pages: the limit is {MAX_PAGES} pieces");
    ensure!(game.rules().width == WIDTH, "--pages: {SIZE_LIMIT}");
    let pages = fumen_pages(&recording.games[recording.own()], 0);
    Ok(fumen::write(&pages).context(SIZE_LIMIT).context("--pages")? + "\n")
}
