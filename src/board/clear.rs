//! Line clears. The falling kinds share one mover, and differ only in how they group blocks.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{Block, Board, MAX_WIDTH, Stack, columns};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Clear {
    Naive,
    Clump,
    Sticky,
    Cascade,
    Loose,
}

/// Some blocks of row `y`, and how far they fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Fall {
    y: i32,
    blocks: u64,
    distance: i32,
}

/// One step of a chain: enough to show it happening.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cleared {
    pub rows: Vec<i32>,
    /// Every block that is left, including those that did not move.
    falls: Vec<Fall>,
    before: Vec<[Block; MAX_WIDTH]>,
}

impl Cleared {
    pub fn longest_fall(&self) -> i32 {
        self.falls.iter().map(|fall| fall.distance).max().unwrap_or(0)
    }

    /// The blocks that are left, and where they are once none has fallen more than `rows`.
    pub fn blocks_after(&self, rows: i32) -> impl Iterator<Item = (i32, i32, Block)> {
        self.falls.iter().flat_map(move |&Fall { y, blocks, distance }| {
            let row = &self.before[y as usize];
            columns(blocks).map(move |x| (x, y - distance.min(rows), row[x as usize]))
        })
    }
}

/// For one row, the cells that are in one body with their right and upper neighbours.
#[derive(Clone, Copy, Default)]
struct Ties {
    right: u64,
    up: u64,
}

impl Board {
    /// Removes the full rows, if any, and lets the rest fall. That may fill more rows.
    pub fn clear(&mut self, clear: Clear) -> Option<Cleared> {
        let rows: Vec<i32> = self.stack.full_rows().collect();
        let lowest = *rows.first()?;
        for &y in &rows {
            self.stack.rows[y as usize] = 0;
            if y > 0 {
                self.blocks[y as usize - 1].iter_mut().for_each(|block| block.linked_up = false);
            }
        }
        let falls = if clear == Clear::Naive {
            let distance = |y| rows.partition_point(|&removed| removed < y) as i32;
            let fall = |y| Fall { y, blocks: self.stack.row(y), distance: distance(y) };
            (0..self.stack.top()).map(fall).filter(|fall| fall.blocks != 0).collect()
        } else {
            let ties: Vec<_> = (0..self.stack.top()).map(|y| self.ties(clear, y, &rows)).collect();
            drop_bodies(&self.stack, &ties, if clear == Clear::Clump { lowest } else { 0 })
        };
        let cleared = Cleared { rows, falls, before: self.blocks.clone() };
        self.apply(&cleared);
        Some(cleared)
    }

    fn ties(&self, clear: Clear, y: i32, removed: &[i32]) -> Ties {
        let row = self.stack.row(y);
        let above = self.stack.row(y + 1);
        let linked = |link: fn(&Block) -> bool| {
            let blocks = self.blocks[y as usize].iter().rev();
            row & blocks.fold(0, |mask, block| mask << 1 | u64::from(link(block)))
        };
        // A clump need not be connected, so its ties run through the empty cells too.
        let unless_removed = |y| if removed.contains(&y) { 0 } else { u64::MAX };
        match clear {
            Clear::Clump => {
                Ties { right: unless_removed(y), up: unless_removed(y) & unless_removed(y + 1) }
            }
            Clear::Sticky => Ties { right: row & row >> 1, up: row & above },
            Clear::Cascade => Ties {
                right: linked(|block| block.linked_right),
                up: linked(|block| block.linked_up),
            },
            Clear::Naive | Clear::Loose => Ties::default(),
        }
    }

    fn apply(&mut self, Cleared { falls, before, .. }: &Cleared) {
        self.stack.rows.fill(0);
        for fall in falls {
            let from = fall.y as usize;
            let to = (fall.y - fall.distance) as usize;
            self.stack.rows[to] |= fall.blocks;
            for x in columns(fall.blocks).map(|x| x as usize) {
                self.blocks[to][x] = before[from][x];
            }
        }
        self.stack.trim();
        self.blocks.truncate(self.stack.rows.len());
    }
}

/// Drops all bodies together, a row at a time, and lands each once it is supported. The rows under
/// `fixed` stay. What is still falling keeps its first coordinates, so its ties stay true.
fn drop_bodies(stack: &Stack, ties: &[Ties], fixed: i32) -> Vec<Fall> {
    let mut falling = stack.rows().to_vec();
    let mut landed = vec![0; falling.len()];
    let mut falls = Vec::new();
    for distance in 0..falling.len() {
        let support = |y: usize| match y.checked_sub(distance + 1) {
            Some(below) if y as i32 >= fixed => landed[below],
            _ => u64::MAX,
        };
        let resting = (0..falling.len()).map(|y| (y, falling[y] & support(y)));
        let supported =
            supported(resting.filter(|&(_, cells)| cells != 0).collect(), &falling, ties);
        for (y, row) in falling.iter_mut().enumerate() {
            let blocks = supported[y] & *row;
            if blocks != 0 {
                *row &= !blocks;
                landed[y - distance] |= blocks;
                falls.push(Fall { y: y as i32, blocks, distance: distance as i32 });
            }
        }
        if falling.iter().all(|&row| row == 0) {
            break;
        }
    }
    falls
}

/// Spreads support from the cells in `found` to their bodies, and to all that rests on those.
fn supported(mut found: Vec<(usize, u64)>, falling: &[u64], ties: &[Ties]) -> Vec<u64> {
    let mut supported = vec![0; falling.len()];
    while let Some((y, cells)) = found.pop() {
        let mut new = 0;
        let mut edge = cells & !supported[y];
        while edge != 0 {
            new |= edge;
            let neighbours = (edge & ties[y].right) << 1 | edge >> 1 & ties[y].right;
            edge = neighbours & !(new | supported[y]);
        }
        if new == 0 {
            continue;
        }
        supported[y] |= new;
        if let Some(above) = falling.get(y + 1) {
            found.push((y + 1, new & (ties[y].up | falling[y] & above)));
        }
        if y > 0 {
            found.push((y - 1, new & ties[y - 1].up));
        }
    }
    supported
}
