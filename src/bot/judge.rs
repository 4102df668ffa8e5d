//! What a move and a position are worth to the bot.

use fearless_simd::{Level, dispatch};

use super::features::Scene;
use super::network::{self, Network};
use crate::board::{Spin, Stack, columns};
use crate::game::{AttackTable, LineClear};
use crate::moves::{Landing, Position, View};

#[derive(Clone, Copy, Debug)]
pub enum Style<'a> {
    /// Stay low and clean.
    Survive,
    /// Build for four-line clears and T-spins, by rules of thumb.
    Attack,
    /// Send as much garbage as it can and live, as a network judges it.
    Learned(Network<'a>),
}

impl Style<'_> {
    /// About what a needless hole costs.
    pub fn hole(self) -> i32 {
        match self {
            Self::Survive => 9000,
            Self::Attack => 250,
            Self::Learned(_) => 2 * network::ROW,
        }
    }

    /// What is worth 1 now is worth this much a piece later.
    pub fn discount(self) -> f32 {
        if matches!(self, Self::Learned(_)) { network::DISCOUNT } else { 1.0 }
    }

    /// What is worth 1 now is worth this much so many pieces later.
    pub fn discount_after(self, pieces: usize) -> f32 {
        (0..pieces).fold(1.0, |so_far, _| so_far * self.discount())
    }

    pub fn reward(self, view: &View, landing: &Landing) -> i32 {
        let Landing { piece, shape, eroded, line_clear, spins } = landing;
        match self {
            Self::Survive => {
                let twice_the_middle = 2 * piece.y + shape.height() - 1;
                weight::LANDING_HALF_ROW * twice_the_middle
                    + weight::ERODED * (line_clear.rows * eroded) as i32
            }
            Self::Attack => {
                let clear = match (line_clear.spin, line_clear.rows) {
                    (_, 0) => 0,
                    (Some(Spin::Full), rows) => [120, 420, 600][rows.min(3) as usize - 1],
                    (_, rows) => [-140, -100, -60, 400][rows.min(4) as usize - 1],
                };
                let wasted = *spins && (line_clear.spin.is_none() || line_clear.rows == 0);
                let extras = 100 * i32::from(line_clear.back_to_back)
                    + 60 * line_clear.combo.saturating_sub(1) as i32;
                clear + extras + 1000 * i32::from(line_clear.perfect) - 150 * i32::from(wasted)
            }
            Self::Learned(_) => network::ROW * rows_earned(view.rules.attack, *line_clear),
        }
    }

    /// The position's stack is working space, and may be changed.
    pub fn value(self, view: &View, position: &mut Position) -> i32 {
        match self {
            Self::Survive => survival(&position.stack),
            Self::Attack => {
                let Position { stack, streak, .. } = position;
                let danger = danger(stack.top() + view.position.waiting, view.rules.height);
                let slot = if view.t_spins { t_slot(stack) } else { 0 };
                danger + slot + tidiness(stack) + 50 * i32::from(streak.difficult)
            }
            Self::Learned(network) => {
                let scene = Scene::of(view, position);
                dispatch!(Level::new(), _ => network.value(&scene.features()))
            }
        }
    }
}

/// The rows that a clear sends or stores. A surge counts as it is stored, and not again when it is
/// sent. Under the discount it would otherwise be sent early, which costs the back-to-back.
fn rows_earned(table: AttackTable, clear: LineClear) -> i32 {
    /// Rows beyond these count only when they are sent, so that a surge is sent in the end.
    const MOST_STORED: u32 = 32;
    let stored = |back_to_backs| table.surge(back_to_backs).min(MOST_STORED) as i32;
    let before = clear.broken_back_to_backs.max(clear.back_to_backs.saturating_sub(1));
    table.rows(clear) as i32 + stored(clear.back_to_backs) - stored(before)
}

/// What it may cost to leave the stack high for one piece, when garbage can rise unannounced. A
/// plan is otherwise judged only by where it ends, and may pass through any danger on the way.
pub fn exposure(landing: &Landing, position: &Position) -> i32 {
    const SAFE_ROWS: i32 = 6;
    if landing.line_clear.rows > 0 {
        return 0;
    }
    let excess = (position.stack.top() + position.risen - SAFE_ROWS).max(0);
    excess * excess * network::ROW / 80
}

fn count(row: u64) -> i32 {
    row.count_ones() as i32
}

/// The cells whose left neighbour is solid, and those whose right one is.
fn walled(stack: &Stack, row: u64) -> (u64, u64) {
    (row << 1 | 1, row >> 1 | 1 << (stack.width() - 1))
}

/// Changes between block and gap along a row, beyond the two that an empty row has.
fn row_transitions(stack: &Stack, row: u64) -> i32 {
    let (on_left, _) = walled(stack, row);
    2 * count(!row & on_left & stack.full_row()) - 2
}

/// What each feature is worth when surviving. The first eight are those of BCTS, by Thiery and
/// Scherrer; the weights were found by the cross-entropy method.
mod weight {
    pub const LANDING_HALF_ROW: i32 = -550;
    pub const ERODED: i32 = 760;
    pub const ROW_TRANSITION: i32 = -1150;
    pub const COLUMN_TRANSITION: i32 = -1080;
    pub const HOLE: i32 = -550;
    pub const WELL: i32 = -1190;
    pub const BLOCK_ON_HOLE: i32 = -620;
    pub const ROW_WITH_HOLE: i32 = -3750;
    /// A hole that is open to one side.
    pub const TUCK: i32 = 1530;
    /// Each different step, of two rows at most, between neighbouring columns.
    pub const STEP: i32 = 575;
}

fn survival(stack: &Stack) -> i32 {
    let rows = stack.rows();
    let full = stack.full_row();
    let mut value = 0;
    let mut above = 0;
    let mut cover = 0;
    // The tops of the columns in this row and the two above, and the steps seen between them.
    let mut tops = [0; 3];
    let mut steps = [0; 5];
    let mut find_steps = |top: u64| {
        tops = [top, tops[0], tops[1]];
        let pairs = [(0, 0), (0, 1), (1, 0), (0, 2), (2, 0)];
        for (step, (left, right)) in steps.iter_mut().zip(pairs) {
            *step |= tops[left] & tops[right] >> 1;
        }
    };
    for (y, &row) in rows.iter().enumerate().rev() {
        find_steps(row & !cover);
        value += weight::ROW_TRANSITION * row_transitions(stack, row);
        let holes = cover & !row;
        let open = !(cover | row) & full;
        if holes != 0 {
            // Each run of blocks over a gap adds two transitions to its column.
            value += 2 * weight::COLUMN_TRANSITION * count(above & !row) + weight::ROW_WITH_HOLE;
            value +=
                weight::HOLE * count(holes) + weight::TUCK * count(holes & (open << 1 | open >> 1));
            value += weight::BLOCK_ON_HOLE * run_lengths(holes, rows[y + 1..].iter().copied());
        }
        let (left, right) = walled(stack, row);
        value += weight::WELL
            * run_lengths(left & right & full, rows[..=y].iter().rev().map(|row| !row));
        above = row;
        cover |= row;
    }
    find_steps(full & !cover);
    value + weight::STEP * steps.iter().filter(|&&seen| seen != 0).count() as i32
}

/// How far the given columns run on through the rows, summed.
fn run_lengths(columns: u64, rows: impl Iterator<Item = u64>) -> i32 {
    let runs = rows.scan(columns, |running, row| {
        *running &= row;
        (*running != 0).then(|| count(*running))
    });
    runs.sum()
}

fn danger(top: i32, height: i32) -> i32 {
    -30 * top - 150 * (top - height / 2).max(0) - 500 * (top - height * 3 / 4).max(0)
}

/// Values a slot for a T-spin. One that would clear two rows is cut out, so that its overhang
/// is not taken for a hole.
fn t_slot(stack: &mut Stack) -> i32 {
    let mut cover = 0;
    for y in (0..stack.top() - 2).rev() {
        let [low, middle, high] = [0, 1, 2].map(|up| stack.row(y + up));
        cover |= high;
        let overhung = high << 1 & !(cover >> 1) | high >> 1 & !(cover << 1);
        let slots =
            !low & low << 1 & low >> 1 & !(middle | middle << 1 | middle >> 1 | cover) & overhung;
        if let Some(x) = columns(slots).next() {
            let filled = [low | 1 << x, middle | 7 << (x - 1)].map(|row| row == stack.full_row());
            if filled == [true; 2] {
                stack.remove_rows(y..y + 2);
            }
            return [30, 150, 260][filled.iter().filter(|&&full| full).count()];
        }
    }
    0
}

/// Few holes, a level top, and one deep well.
fn tidiness(stack: &Stack) -> i32 {
    let mut heights = [0; 64];
    let mut value = 0;
    let mut cover = 0;
    for (y, &row) in stack.rows().iter().enumerate().rev() {
        for x in columns(row & !cover) {
            heights[x as usize] = y as i32 + 1;
        }
        let open = !(cover | row) & stack.full_row();
        for x in columns(cover & !row) {
            let can_tuck = (open << 1 | open >> 1) >> x & 1 == 1;
            let depth = heights[x as usize] - y as i32 - 1;
            value -= if can_tuck { 70 } else { 190 } + 18 * depth.min(6);
        }
        value -= 5 * row_transitions(stack, row);
        cover |= row;
    }
    let heights = &heights[..stack.width() as usize];
    let well = (0..heights.len()).min_by_key(|&x| heights[x]).unwrap_or(0);
    let ready = (heights[well]..).take_while(|&y| stack.row(y) | 1 << well == stack.full_row());
    let others = heights.iter().enumerate().filter(|&(x, _)| x != well).map(|(_, height)| height);
    let steps = others.clone().zip(others.skip(1)).map(|(left, right)| (left - right).abs());
    value + 55 * ready.take(8).count() as i32
        - steps.map(|step| 24 * step + 7 * step * step).sum::<i32>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Streak;

    #[test]
    fn a_surge_counts_once_and_is_worth_sending_only_when_it_is_large() {
        let table = AttackTable::Tetrio;
        for tetrises in 0..50 {
            let mut streak = Streak::default();
            let rows = std::iter::repeat_n(4, tetrises).chain([1]);
            let clears = Vec::from_iter(rows.map(|rows| {
                streak.clearing_pieces = 0;
                streak.add(LineClear::of(rows, None), table)
            }));
            let earned = Vec::from_iter(clears.iter().map(|&clear| rows_earned(table, clear)));
            let sent: u32 = clears.iter().map(|&clear| table.rows(clear)).sum();
            assert_eq!(earned.iter().sum::<i32>(), sent as i32);
            assert_eq!(earned[tetrises], (tetrises as i32 - 33).max(0));
        }
    }
}
