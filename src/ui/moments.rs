//! The big moments of a game: large words in the well, and call-outs beside it.

use ratatui::prelude::*;

use super::canvas::{Canvas, wrapped};
use super::layout::SeatLayout;
use super::seat_view::SeatView;
use super::tiles::Scale;
use super::well::{Well, walls};
use super::{big, words};
use crate::board::Color;
use crate::game::{Action, LineClear, RankedBy, grouped};
use crate::stage::Callout;

/// A combo is a big moment from this length on.
const BIG_COMBO: u32 = 3;
/// The rows of cells at the top of the well that are left free for a new piece.
const SPAWN_ROWS: u16 = 3;
const BACK_TO_BACK: &str = "Back-to-back";

/// The greatest thing that a clear achieved, if that is worth large letters.
fn feat(view: &SeatView, callout: Callout) -> Option<(String, Color)> {
    let LineClear { rows, spin, combo, chain, perfect, .. } = callout.line_clear;
    let surge = surge(view, callout);
    if perfect {
        Some(("All clear".into(), Color::Yellow))
    } else if passes_the_best(view, callout) {
        Some(("New best".into(), Color::Orange))
    } else if surge > 0 {
        Some((format!("Surge {surge}"), Color::Red))
    } else if spin.is_some() && rows > 0 {
        Some((words::spin(callout.line_clear), Color::Purple))
    } else if let Some(level) = callout.new_level {
        Some((format!("Level {level}"), Color::Orange))
    } else if rows >= 4 {
        Some(("Tetris".into(), Color::Cyan))
    } else if chain > 1 {
        Some((format!("Chain ×{chain}"), Color::Pink))
    } else if combo >= BIG_COMBO {
        Some((format!("Combo ×{combo}"), Color::Green))
    } else {
        None
    }
}

/// The stored surge that a clear let go.
fn surge(view: &SeatView, callout: Callout) -> u32 {
    view.well.game.rules().attack.surge(callout.line_clear.broken_back_to_backs)
}

fn passes_the_best(view: &SeatView, callout: Callout) -> bool {
    let score = view.well.game.stats().score;
    let best = view.best.filter(|best| best.ranked_by == RankedBy::Score && best.score > 0);
    best.is_some_and(|best| (score.saturating_sub(callout.points)..score).contains(&best.score))
}

/// Lights the walls, and writes in the empty rows between the stack and the new piece.
pub fn draw(canvas: &mut Canvas, view: &SeatView, layout: &SeatLayout) {
    let well = &view.well;
    let game = well.game;
    let scale = layout.scale;
    if !canvas.cx.shows_effects() || well.is_hidden || scale == Scale::Half {
        return;
    }
    let Some(callout) = well.marks.effects.and_then(|effects| effects.moment(game)) else { return };
    let Some((text, color)) = feat(view, callout) else { return };
    let rows = Well::size(game, scale, 0).height - 1;
    if game.incoming() == 0 {
        walls(canvas, layout.well, rows, &well.label, canvas.loud("", color).style);
    }
    // The rows of a clear are still on show for a moment, over the stack that is left.
    let stack = game.board().stack().top() + callout.line_clear.rows as i32;
    let height = scale.rows((game.rules().height as u16).saturating_sub(SPAWN_ROWS + stack as u16));
    let y = layout.well.bottom().saturating_sub(1 + rows) + scale.rows(SPAWN_ROWS);
    big::banner(canvas, Rect { y, height, ..layout.well }, &text, color, scale.smaller());
    well.redraw_piece(canvas, layout.well, scale);
}

/// The coach's word on the latest piece, and the call-out for the latest clear, in short lines.
pub fn callouts(canvas: &Canvas, view: &SeatView, width: u16) -> Vec<Span<'static>> {
    let Some(effects) = view.well.marks.effects else { return Vec::new() };
    let game = view.well.game;
    let mut texts = Vec::new();
    let coaches = view.is_coached && (canvas.cx.preferences().look.coach || effects.is_redo);
    if coaches && let Some(shortest) = &effects.fault {
        texts.extend([canvas.loud("Shortest:", Color::Red), route(canvas, shortest).into()]);
    }
    if let Some(callout @ Callout { line_clear, points, new_level, .. }) = effects.callout(game) {
        let color = match (line_clear.spin, line_clear.rows) {
            (Some(_), _) => Color::Purple,
            (_, 4..) => Color::Cyan,
            _ => Color::Green,
        };
        texts.extend(words::line_clear(line_clear).iter().map(|text| canvas.loud(text, color)));
        if let surge @ 1.. = surge(view, callout) {
            texts.push(canvas.loud(format!("Surge {surge}!"), Color::Red));
        }
        texts.extend(new_level.map(|level| canvas.loud(format!("Level {level}!"), Color::Orange)));
        if passes_the_best(view, callout) {
            texts.push(canvas.loud("New best!", Color::Orange));
        }
        if points > 0 && !game.rules().mode.is_race() && view.figures.is_none() {
            texts.push(format!("+{}", grouped(points)).into());
        }
    }
    let lines = |Span { content, style }: Span| {
        let text = if usize::from(width) < content.chars().count() {
            content.replace(BACK_TO_BACK, "B2B")
        } else {
            content.into()
        };
        wrapped(&text, width).into_iter().map(move |line| Span::styled(line, style))
    };
    texts.into_iter().flat_map(lines).collect()
}

/// The keys to press, for the coach.
pub fn route(canvas: &Canvas, actions: &[Action]) -> String {
    let name = |&action| match action {
        Action::ToWall(side) if canvas.cx.releases => {
            format!("hold {}", canvas.first_key(Action::Shift(side)))
        }
        action => canvas.first_key(action),
    };
    let keys = Vec::from_iter(actions.iter().map(name));
    if keys.is_empty() { "just drop".into() } else { keys.join(", ") }
}
