//! The landed blocks as rows of bits, without colour: all that collisions and the bot need.

use super::Shape;

#[derive(Debug, PartialEq, Eq)]
pub struct Stack {
    width: i32,
    /// Bottom row first; bit x is column x. The last row is never empty.
    pub(super) rows: Vec<u64>,
}

impl Stack {
    pub fn new(width: i32) -> Self {
        Self { width, rows: Vec::new() }
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    /// The first row with nothing in it or above it.
    pub fn top(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn row(&self, y: i32) -> u64 {
        self.rows.get(y as usize).copied().unwrap_or(0)
    }

    pub fn count_blocks(&self) -> u32 {
        self.rows.iter().map(|row| row.count_ones()).sum()
    }

    pub fn full_row(&self) -> u64 {
        u64::MAX >> (64 - self.width)
    }

    pub fn full_rows(&self) -> impl Iterator<Item = i32> {
        (0..self.top()).filter(|&y| self.row(y) == self.full_row())
    }

    /// Whether a block, a wall or the floor is there.
    pub fn solid(&self, x: i32, y: i32) -> bool {
        y < 0 || !(0..self.width).contains(&x) || self.row(y) >> x & 1 == 1
    }

    pub fn fits(&self, shape: &Shape, x: i32, y: i32) -> bool {
        let inside = y >= 0 && x >= 0 && x + shape.width() <= self.width;
        let rows = self.rows.get(y as usize..).unwrap_or_default();
        inside && rows.iter().zip(shape.rows()).all(|(row, bits)| bits << x & row == 0)
    }

    /// Whether any block lies over the shape, so that no straight drop could put it there.
    pub fn covers(&self, shape: &Shape, x: i32, y: i32) -> bool {
        (y + 1..self.top()).any(|y| !self.fits(shape, x, y))
    }

    /// Adds a shape that fits.
    pub fn place(&mut self, shape: &Shape, x: i32, y: i32) {
        while self.top() < y + shape.height() {
            self.rows.push(0);
        }
        for (row, bits) in self.rows[y as usize..].iter_mut().zip(shape.rows()) {
            *row |= bits << x;
        }
    }

    /// Pushes everything up by one row of garbage.
    pub fn raise(&mut self, hole: i32) {
        self.rows.insert(0, self.full_row() & !(1 << hole));
    }

    /// Replaces every row, from the floor up.
    pub fn set_rows(&mut self, rows: impl Iterator<Item = u64>) {
        self.rows.clear();
        self.rows.extend(rows);
        self.trim();
    }

    /// The naive clear.
    pub fn remove_full_rows(&mut self) {
        let full = self.full_row();
        self.rows.retain(|&row| row != full);
        self.trim();
    }

    pub fn remove_rows(&mut self, rows: std::ops::Range<i32>) {
        self.rows.drain(rows.start as usize..rows.end as usize);
        self.trim();
    }

    pub(super) fn trim(&mut self) {
        while self.rows.last() == Some(&0) {
            self.rows.pop();
        }
    }
}

// Derived, `clone_from` would allocate for each of the millions of positions the bot tries.
impl Clone for Stack {
    fn clone(&self) -> Self {
        Self { width: self.width, rows: self.rows.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.width = source.width;
        self.rows.clone_from(&source.rows);
    }
}

/// The columns set in a row, left to right.
pub fn columns(mut row: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        if row == 0 {
            return None;
        }
        let x = row.trailing_zeros() as i32;
        row &= row - 1;
        Some(x)
    })
}
