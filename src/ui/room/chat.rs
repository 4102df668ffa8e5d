//! A room's chat: what has been said, and the line that is being typed.

use ratatui::prelude::*;

use crate::app::{Room, TextField};
use crate::room::ChatLine;
use crate::ui::canvas::{Canvas, take_bottom, wrapped};
use crate::ui::hints::{Hint, hint};
use crate::ui::text_field;

const PROMPT: &str = "› ";
pub const TYPING_HINTS: [Hint; 2] = [hint("enter", "send"), hint("esc", "cancel")];

/// Fills an area from the bottom up, with the prompt and then the latest lines.
pub fn draw(canvas: &mut Canvas, area: Rect, room: &Room) {
    let mut area = area.inner(Margin::new(2, 0));
    let prompt = match &room.typing {
        Some(field) => prompt(canvas, field, area.width),
        None => canvas.faint(format!("{PROMPT}press t to talk")).into(),
    };
    canvas.line(&mut take_bottom(&mut area, 1), prompt);
    let said = room.client.chat.iter().flat_map(|said| lines(canvas, said, area.width));
    let said = Vec::from_iter(said);
    let shown = &mut take_bottom(&mut area, said.len() as u16);
    let hidden = said.len() - usize::from(shown.height);
    said.into_iter().skip(hidden).for_each(|line| canvas.line(shown, line));
}

pub fn prompt(canvas: &Canvas, field: &TextField, width: u16) -> Line<'static> {
    let prompt = PROMPT.fg(canvas.palette.accent());
    let mut line = text_field::line(field, width.saturating_sub(prompt.width() as u16));
    line.spans.insert(0, prompt);
    line
}

/// What someone has said, after their name.
pub fn lines(canvas: &Canvas, said: &ChatLine, width: u16) -> Vec<Line<'static>> {
    let ChatLine { name, text, .. } = said;
    let mut lines = wrapped(&format!("{name}: {text}"), width).into_iter();
    let first = lines.next().unwrap_or_default();
    let first = match first.strip_prefix(name) {
        Some(rest) => name.clone().fg(canvas.palette.accent()) + Span::raw(rest.to_owned()),
        None => first.into(),
    };
    std::iter::once(first).chain(lines.map(Line::from)).collect()
}
