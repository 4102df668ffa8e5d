//! The blocks of a piece: as drawn in its square, and trimmed to bit rows for collisions.

/// A piece as drawn, padded to the square that it turns in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    size: i32,
    /// Sorted, from the square's bottom-left corner. Never empty.
    cells: Vec<(i32, i32)>,
}

impl Outline {
    pub const MAX_SIZE: usize = 8;

    /// Pads rows, top first, to a square: the odd row below, the odd column on the right.
    /// `None` if there is no block.
    pub fn new(rows: &[Vec<bool>]) -> Option<Self> {
        let width = rows.iter().map(Vec::len).max()? as i32;
        let height = rows.len() as i32;
        let size = width.max(height);
        let left = (size - width) / 2;
        let top = size - 1 - (size - height) / 2;
        let mut cells = Vec::new();
        for (down, row) in (0..).zip(rows) {
            cells.extend(
                (left..).zip(row).filter(|&(_, &is_block)| is_block).map(|(x, _)| (x, top - down)),
            );
        }
        cells.sort_unstable();
        (!cells.is_empty()).then_some(Self { size, cells })
    }

    /// Reads a built-in drawing, such as `.x./xxx`.
    pub(super) fn drawn(drawing: &str) -> Self {
        let row = |row: &str| row.chars().map(|c| c == 'x').collect();
        let rows: Vec<_> = drawing.split('/').map(row).collect();
        Self::new(&rows).expect("every built-in drawing has a block")
    }

    pub fn size(&self) -> i32 {
        self.size
    }

    /// The whole square, top row first, in `x` and `.`.
    pub fn picture(&self) -> String {
        let cell = |x, y| if self.cells.contains(&(x, y)) { 'x' } else { '.' };
        let row = |y| (0..self.size).map(move |x| cell(x, y)).chain(['\n']);
        (0..self.size).rev().flat_map(row).collect()
    }

    pub(super) fn clockwise(&self) -> Self {
        let mut cells: Vec<_> = self.cells.iter().map(|&(x, y)| (y, self.size - 1 - x)).collect();
        cells.sort_unstable();
        Self { size: self.size, cells }
    }

    /// Whether some turn of this outline is the other's mirror image.
    pub(super) fn mirrors(&self, other: &Self) -> bool {
        let other = other.shape();
        let mirrored = |row: &u64| row.reverse_bits() >> (64 - other.width);
        let image = Vec::from_iter(other.rows.iter().map(mirrored));
        let turns = std::iter::successors(Some(self.clone()), |turn| Some(turn.clockwise()));
        turns.take(4).any(|turn| turn.shape().rows == image)
    }

    pub fn shape(&self) -> Shape {
        let left = self.cells.iter().map(|&(x, _)| x).min().unwrap_or(0);
        let bottom = self.cells.iter().map(|&(_, y)| y).min().unwrap_or(0);
        let cells: Vec<_> = self.cells.iter().map(|&(x, y)| (x - left, y - bottom)).collect();
        let mut rows = vec![0; cells.iter().map(|&(_, y)| y as usize + 1).max().unwrap_or(0)];
        for &(x, y) in &cells {
            rows[y as usize] |= 1 << x;
        }
        let width = cells.iter().map(|&(x, _)| x + 1).max().unwrap_or(0);
        Shape { cells, rows, width, left, bottom }
    }
}

/// One facing of a piece, measured from its leftmost column and lowest row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    cells: Vec<(i32, i32)>,
    rows: Vec<u64>,
    width: i32,
    /// Where that corner lies in the square that the piece turns in.
    pub(super) left: i32,
    pub(super) bottom: i32,
}

impl Shape {
    pub fn cells(&self) -> &[(i32, i32)] {
        &self.cells
    }

    /// Bottom row first.
    pub fn rows(&self) -> &[u64] {
        &self.rows
    }

    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.rows.len() as i32
    }

    pub fn has(&self, x: i32, y: i32) -> bool {
        self.cells.contains(&(x, y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_odd_row_goes_below_and_the_odd_column_on_the_right() {
        assert_eq!(Outline::drawn("xxxx").picture(), "....\nxxxx\n....\n....\n");
        assert_eq!(Outline::drawn("x./x./xx").picture(), "x..\nx..\nxx.\n");
    }

    #[test]
    fn a_piece_turns_about_the_centre_of_its_square() {
        assert_eq!(Outline::drawn("x.x/xxx").clockwise().picture(), ".xx\n.x.\n.xx\n");
    }
}
