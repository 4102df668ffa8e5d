//! A fumen's field and pieces, and what happens to them between one page and the next.

pub const WIDTH: i32 = 10;
const ROW: usize = WIDTH as usize;
const HEIGHT: usize = 23;
/// One more row lies under the floor, ready to rise.
pub const CELLS: usize = (HEIGHT + 1) * ROW;
const COLORS: [char; 9] = ['.', 'I', 'L', 'O', 'Z', 'T', 'J', 'S', '#'];
pub const GARBAGE: usize = COLORS.len() - 1;

/// A piece on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub name: char,
    /// From the bottom left, row by row.
    pub cells: [(i32, i32); 4],
}

impl Placed {
    /// The number holds the piece's colour, its facing, and the cell that it is placed by.
    pub(super) fn numbered(number: usize) -> Result<Option<Self>, &'static str> {
        let name = COLORS[number % 8];
        let facing = number / 8 % 4;
        let at = (number / 32) as i32;
        let Some(offsets) = offsets(name, facing) else { return Ok(None) };
        let cells = offsets.map(|(x, y)| (at % WIDTH + x, HEIGHT as i32 - 1 - at / WIDTH + y));
        if cells.iter().any(|&cell| index(cell).is_none()) {
            return Err("this fumen is damaged: it has a piece outside the field");
        }
        Ok(Some(Self { name, cells }))
    }

    pub(super) fn number(self) -> Option<usize> {
        let color = COLORS.iter().position(|&name| name == self.name)?;
        let numbers =
            |cell| [2, 1, 0, 3].map(|facing| Some(color + 8 * facing + 32 * index(cell)?));
        let mut numbers = self.cells.into_iter().flat_map(numbers).flatten();
        numbers.find(|&number| Self::numbered(number) == Ok(Some(self)))
    }
}

/// A piece's cells around the one that it is placed by. Facing 2 is the spawn, and 1 is to the right.
fn offsets(name: char, facing: usize) -> Option<[(i32, i32); 4]> {
    let (at_spawn, facings) = match name {
        'I' => ([(-1, 0), (0, 0), (1, 0), (2, 0)], [2, 1, 2, 1]),
        'O' => ([(0, -1), (1, -1), (0, 0), (1, 0)], [2, 2, 2, 2]),
        'S' => ([(-1, -1), (0, -1), (0, 0), (1, 0)], [2, 1, 2, 1]),
        'Z' => ([(0, -1), (1, -1), (-1, 0), (0, 0)], [2, 3, 2, 3]),
        'T' => ([(-1, 0), (0, 0), (1, 0), (0, 1)], [0, 1, 2, 3]),
        'L' => ([(-1, 0), (0, 0), (1, 0), (1, 1)], [0, 1, 2, 3]),
        'J' => ([(-1, 0), (0, 0), (1, 0), (-1, 1)], [0, 1, 2, 3]),
        _ => return None,
    };
    let mut cells = at_spawn.map(|(x, y)| [(-x, -y), (y, -x), (x, y), (-y, x)][facings[facing]]);
    cells.sort_unstable_by_key(|&(x, y)| (y, x));
    Some(cells)
}

/// A piece that fumen does not know is garbage.
fn color_of(letter: char) -> usize {
    COLORS.iter().position(|&name| name == letter).unwrap_or(GARBAGE)
}

fn index((x, y): (i32, i32)) -> Option<usize> {
    let inside = (0..WIDTH).contains(&x) && (0..HEIGHT as i32).contains(&y);
    inside.then(|| (HEIGHT - 1 - y as usize) * ROW + x as usize)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field {
    /// Each cell's colour, top row first.
    pub cells: [usize; CELLS],
}

impl Field {
    pub const EMPTY: Self = Self { cells: [0; CELLS] };

    pub fn drawn(picture: &[String]) -> Option<Self> {
        let top = HEIGHT.checked_sub(picture.len())?;
        let mut field = Self::EMPTY;
        let letters = picture.iter().flat_map(|row| row.chars());
        for (cell, letter) in field.cells[top * ROW..].iter_mut().zip(letters) {
            *cell = color_of(letter);
        }
        picture.iter().all(|row| row.chars().count() == ROW).then_some(field)
    }

    pub fn picture(&self) -> Vec<String> {
        let rows = self.cells.chunks(ROW).take(HEIGHT).skip_while(|row| **row == [0; ROW]);
        rows.map(|row| row.iter().map(|&color| COLORS[color]).collect()).collect()
    }

    /// Adds the piece, if there is one, and clears the full rows.
    pub fn lock(&mut self, piece: Option<Placed>) {
        if let Some(Placed { name, cells }) = piece {
            for at in cells.into_iter().filter_map(index) {
                self.cells[at] = color_of(name);
            }
        }
        for start in (0..HEIGHT * ROW).step_by(ROW) {
            if !self.cells[start..start + ROW].contains(&0) {
                self.cells.copy_within(..start, ROW);
                self.cells[..ROW].fill(0);
            }
        }
    }

    pub fn rise(&mut self) {
        self.cells.copy_within(ROW.., 0);
        self.cells[HEIGHT * ROW..].fill(0);
    }

    pub fn mirror(&mut self) {
        for row in self.cells.chunks_mut(ROW).take(HEIGHT) {
            row.reverse();
        }
    }
}
