//! The time of each section of a game of master, against that in the player's best game.

use ratatui::prelude::*;

use super::canvas::{Canvas, split, take_top};
use super::previews::WIDE;
use super::words;
use crate::game::{Game, Master, Ticks};
use crate::store::Score;

/// The rows that are left under the table for call-outs.
const CALLOUT_ROWS: u16 = 4;
const FRAME_ROWS: u16 = 2;
const ROWS_IN_A_COLUMN: usize = 5;

/// Draws as many of the latest sections as fit, and last the one in play.
pub fn draw(canvas: &mut Canvas, area: &mut Rect, game: &Game, best: Option<&Score>) {
    let Some(master) = game.master() else { return };
    let mut rows = finished(canvas, master, best);
    if !game.is_over() {
        let start = master.sections().last().copied().unwrap_or_default();
        rows.push(row(canvas, rows.len(), game.now() - start));
    }
    let room = area.height.saturating_sub(CALLOUT_ROWS + FRAME_ROWS);
    let shown = rows.split_off(rows.len().saturating_sub(room.into()));
    if shown.is_empty() || area.width < WIDE {
        return;
    }
    let frame = take_top(area, shown.len() as u16 + FRAME_ROWS);
    let inside = &mut canvas.frame(frame, canvas.faint("Sections"));
    let widest = shown.iter().map(|row| row.time.width() + 1 + row.gap.width()).max();
    let has_margin = widest.is_some_and(|widest| widest + 2 <= inside.width.into());
    *inside = inside.inner(Margin::new(has_margin.into(), 0));
    for Row { time, gap } in shown {
        let has_room = time.width() + gap.width() < inside.width.into();
        canvas.ends(inside, time, if has_room { gap } else { Span::default() });
    }
}

/// Draws all the finished sections, in two columns.
pub fn table(canvas: &mut Canvas, mut area: Rect, master: &Master, best: Option<&Score>) {
    canvas.line(&mut area, canvas.faint("Sections"));
    let mut rows = finished(canvas, master, best).into_iter();
    for mut column in split(area, [1, 1], 4 * canvas.pitch()) {
        for Row { time, gap } in rows.by_ref().take(ROWS_IN_A_COLUMN) {
            canvas.ends(&mut column, time, gap);
        }
    }
}

struct Row {
    /// The level at which the section ends, and how long it took.
    time: Line<'static>,
    gap: Span<'static>,
}

fn row(canvas: &Canvas, section: usize, time: Ticks) -> Row {
    let level = canvas.faint(format!("{} ", Master::section_end(section)));
    Row { time: level + Span::raw(time.clock()), gap: Span::default() }
}

fn finished(canvas: &Canvas, master: &Master, best: Option<&Score>) -> Vec<Row> {
    let best_ends = best.into_iter().flat_map(|best| &best.splits_ms).copied().map(Ticks);
    let mut best_times = lengths(best_ends);
    let mut rows = Vec::new();
    for time in lengths(master.sections().iter().copied()) {
        let gap = best_times.next().map(|best| words::gap(canvas, time, best));
        let mut gap = gap.unwrap_or_default();
        // The usual panel has room for tenths, and not for hundredths.
        gap.content.to_mut().pop();
        rows.push(Row { gap, ..row(canvas, rows.len(), time) });
    }
    rows
}

/// How long each section took, from when each ended.
fn lengths(ends: impl Iterator<Item = Ticks>) -> impl Iterator<Item = Ticks> {
    ends.scan(Ticks::ZERO, |start, end| Some(end - std::mem::replace(start, end)))
}
