//! A field whose coloured cells are pieces to place, and an order in which they can be.

use std::collections::HashSet;

use super::build::Target;
use crate::board::{Facing, Kind, Piece, Stack};
use crate::budget::{Budget, Spent};
use crate::game::Random;
use crate::moves::View;
use crate::notation::fumen::WIDTH;
use crate::training::StartingBoard;

/// The search for the order of one drawing's pieces gives up after so many positions.
const MAX_POSITIONS: u64 = 20_000;
const EMPTY: char = '.';

#[derive(Clone)]
pub struct Drawing {
    /// The blocks that are there from the start. Both grids have their bottom row first.
    blocks: Grid,
    /// The letter of the piece that is to cover each cell.
    wanted: Grid,
}

type Grid = Vec<Vec<char>>;

impl Drawing {
    /// Every coloured cell is to be covered. A piece may be cut in two by rows that clear before it.
    pub fn of_all_colors(picture: &[String]) -> Self {
        let blocks: Grid = picture.iter().rev().map(|row| row.chars().collect()).collect();
        let mut drawing = Self { wanted: vec![vec![EMPTY; WIDTH as usize]; blocks.len()], blocks };
        for cell in drawing.cells() {
            if letter_at(&drawing.blocks, cell).is_alphabetic() {
                drawing.swap(cell);
            }
        }
        drawing
    }

    /// Only whole tetrominoes are to be placed. The other coloured cells are what earlier clears
    /// have left, so they stay, and so do the pieces that they rest on.
    pub fn of_whole_pieces(picture: &[String], start: &StartingBoard) -> Self {
        let mut drawing = Self::of_all_colors(picture);
        let mut pieces = drawing.whole_pieces(start);
        for cell in drawing.cells() {
            let is_stray = !pieces.iter().any(|piece| piece.cells.contains(&cell));
            if is_stray && letter_at(&drawing.wanted, cell) != EMPTY {
                drawing.swap(cell);
            }
        }
        while let Some(index) = pieces.iter().position(|piece| drawing.holds_up_a_color(piece)) {
            pieces.remove(index).cells.into_iter().for_each(|cell| drawing.swap(cell));
        }
        drawing
    }

    fn cells(&self) -> impl Iterator<Item = (i32, i32)> + use<> {
        (0..self.blocks.len() as i32).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
    }

    /// Makes a block a cell to cover, or the other way round.
    fn swap(&mut self, (x, y): (i32, i32)) {
        let wanted = &mut self.wanted[y as usize][x as usize];
        std::mem::swap(wanted, &mut self.blocks[y as usize][x as usize]);
    }

    /// Whether a coloured block lies on the piece, and would be in mid-air without it.
    fn holds_up_a_color(&self, piece: &Target) -> bool {
        let mut above = piece.cells.into_iter().map(|(x, y)| (x, y + 1));
        above.any(|cell| letter_at(&self.blocks, cell).is_alphabetic() && !self.is_grounded(cell))
    }

    /// Whether blocks join this one to the floor.
    fn is_grounded(&self, block: (i32, i32)) -> bool {
        let mut joined = vec![block];
        let mut next = 0;
        while let Some(&(x, y)) = joined.get(next) {
            for cell in [(x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)] {
                if letter_at(&self.blocks, cell) != EMPTY && !joined.contains(&cell) {
                    joined.push(cell);
                }
            }
            next += 1;
        }
        joined.iter().any(|&(_, y)| y == 0)
    }

    /// The tetrominoes that the letters make. A small `t` is a T-spin that clears the full rows.
    pub fn whole_pieces(&self, StartingBoard { rules, shapes, .. }: &StartingBoard) -> Vec<Target> {
        let is_empty =
            |cell| [&self.blocks, &self.wanted].map(|grid| letter_at(grid, cell)) == [EMPTY; 2];
        let is_full = |&y: &i32| !(0..WIDTH).any(|x| is_empty((x, y)));
        let full_rows = (0..self.blocks.len() as i32).filter(is_full).count() as u32;
        let mut left = self.wanted.clone();
        let mut targets = Vec::new();
        for (x, y) in self.cells() {
            let letter = letter_at(&left, (x, y));
            let Some(kind) = rules.pieces.named(letter) else { continue };
            let starting_here = |facing| {
                let piece = Piece { kind, facing, x, y };
                let first_column = shapes.of(piece).rows()[0].trailing_zeros() as i32;
                Target::of(piece.moved(-first_column, 0), shapes)
            };
            let is_drawn =
                |target: &Target| target.cells.iter().all(|&cell| letter_at(&left, cell) == letter);
            if let Some(target) = Facing::ALL.into_iter().filter_map(starting_here).find(is_drawn) {
                target.cells.into_iter().for_each(|(x, y)| left[y as usize][x as usize] = EMPTY);
                targets.push(Target { spin_rows: (letter == 't').then_some(full_rows), ..target });
            }
        }
        targets
    }

    /// The picture of the start.
    pub fn board(&self) -> Vec<String> {
        self.blocks.iter().rev().map(String::from_iter).collect()
    }

    /// The pieces, in a random one of the orders in which they can be placed on the starting board.
    /// `None` if there is no such order, or no piece.
    pub fn order(
        &self,
        start: &StartingBoard,
        random: &mut Random,
        budget: &Budget,
    ) -> Result<Option<Vec<Target>>, Spent> {
        let count = |letter: &char| self.wanted.iter().flatten().filter(|&c| c == letter).count();
        let letters = self.wanted.iter().flatten().filter(|&&letter| letter != EMPTY);
        if letters.clone().count() == 0 || !letters.map(count).all(|cells| cells % 4 == 0) {
            return Ok(None);
        }
        let Some(view) = start.deal(start.rules.pieces.kinds().collect()) else { return Ok(None) };
        // The starting board has lost the rows that were full from the start.
        let rows = self.blocks.iter().zip(&self.wanted).filter(|(row, _)| row.contains(&EMPTY));
        let rows = (0..).zip(rows).map(|(y, (_, wanted))| Row { y, wanted: wanted.clone() });
        let budget = budget.at_most(MAX_POSITIONS);
        let mut search = Search { view, random, budget, seen: HashSet::new() };
        let last_first = search.fill(start.board.stack(), rows.collect())?;
        Ok(last_first.map(|targets| targets.into_iter().rev().collect()))
    }
}

fn letter_at(grid: &Grid, (x, y): (i32, i32)) -> char {
    grid.get(y as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(EMPTY)
}

/// A row that has not been cleared.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    /// Where the row was at the start.
    y: i32,
    wanted: Vec<char>,
}

struct Search<'a> {
    /// Its queue has one piece of each kind.
    view: View,
    random: &'a mut Random,
    budget: Budget,
    seen: HashSet<Vec<Row>>,
}

impl Search<'_> {
    /// Pieces that cover all that is wanted, the last first.
    fn fill(&mut self, stack: &Stack, rows: Vec<Row>) -> Result<Option<Vec<Target>>, Spent> {
        if rows.iter().flat_map(|row| &row.wanted).all(|&letter| letter == EMPTY) {
            return Ok(Some(Vec::new()));
        }
        let is_new = self.seen.insert(rows.clone());
        if !is_new {
            return Ok(None);
        }
        self.budget.spend(1)?;
        let pieces = Vec::from_iter(
            self.view.queue.iter().flat_map(|&kind| self.places(kind, stack, &rows)),
        );
        for piece in self.random.shuffled(&pieces) {
            let Some(mut target) = Target::of(piece, &self.view.shapes) else { continue };
            let mut rows = rows.clone();
            for (x, y) in &mut target.cells {
                let row = &mut rows[*y as usize];
                row.wanted[*x as usize] = EMPTY;
                *y = row.y;
            }
            let mut stack = stack.clone();
            stack.place(self.view.shapes.of(piece), piece.x, piece.y);
            for (cleared_below, y) in stack.full_rows().enumerate() {
                rows.remove(y as usize - cleared_below);
            }
            stack.remove_full_rows();
            if let Some(mut targets) = self.fill(&stack, rows)? {
                targets.push(target);
                return Ok(Some(targets));
            }
        }
        Ok(None)
    }

    /// Where a piece of this kind can be steered to and covers only its own letter.
    fn places(&self, kind: Kind, stack: &Stack, rows: &[Row]) -> Vec<Piece> {
        let View { rules, shapes, .. } = &self.view;
        let letter = rules.pieces[kind].name;
        let is_left = rows.iter().any(|row| row.wanted.contains(&letter));
        if !is_left {
            return Vec::new();
        }
        let Some(spawned) = shapes.spawn(stack, rules.height, kind) else { return Vec::new() };
        let is_wanted = |(x, y): (i32, i32)| {
            rows.get(y as usize).is_some_and(|row| row.wanted[x as usize] == letter)
        };
        let reached = self.view.placements(stack, spawned, 0).into_iter().map(|place| place.piece);
        reached.filter(|&piece| shapes.cells(piece).all(is_wanted)).collect()
    }
}
