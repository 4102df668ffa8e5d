//! The line that a challenge puts on any screen. It has the window's last row, where a well has at
//! most its floor.

use ratatui::prelude::*;

use crate::app::App;
use crate::board::Color;
use crate::ui::canvas::{Canvas, take_bottom};
use crate::ui::hints::{self, hint};

/// A narrower line names only the key that accepts.
const WIDTH_FOR_BOTH_KEYS: u16 = 72;

/// Takes the row, if there is a challenge to show. While anything moves there is no second row for
/// a notice, which then goes after a challenge that has come and before the player's own.
pub fn take_row(window: &mut Rect, notice: &mut Vec<String>, app: &App) -> Rect {
    let challenges = &app.cx.club.challenges;
    if challenges.received.is_some() && app.is_moving() {
        notice.clear();
    }
    let has_room = notice.is_empty() || !app.is_moving();
    take_bottom(window, if has_a_line(app) && has_room { 1 } else { 0 })
}

pub fn has_a_line(app: &App) -> bool {
    let challenges = &app.cx.club.challenges;
    challenges.received.is_some() || challenges.waiting().is_some()
}

/// The challenge that the player has received, or else their own.
pub fn draw(canvas: &mut Canvas, mut row: Rect) {
    let challenges = &canvas.cx.club.challenges;
    let (words, keys) = match (&challenges.received, challenges.waiting()) {
        (Some(received), _) => {
            let when = if canvas.cx.is_in_a_round() { "accept after this round" } else { "accept" };
            let accept = hint("ctrl+y", when);
            let words = canvas.loud(received.to_string(), Color::Green);
            (words, vec![accept, hint("ctrl+n", "decline").when(row.width >= WIDTH_FOR_BOTH_KEYS)])
        }
        (None, Some(sent)) => {
            let words = format!("Waiting for {}", sent.to.as_deref().unwrap_or("a rival"));
            (words.fg(canvas.palette.accent()), vec![hint("ctrl+n", "withdraw")])
        }
        (None, None) => return,
    };
    let words = words + Span::from("  ");
    let keys = hints::line(canvas, &keys, row.width.saturating_sub(words.width() as u16));
    canvas.clear(row);
    canvas.centred_line(&mut row, Line::from_iter(words.into_iter().chain(keys)));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::rig::Rig;
    use crate::settings::{Charset, Depth};
    use crate::ui::{self, Abilities};

    const ABILITIES: Abilities = Abilities { depth: Depth::Ansi256, charset: Charset::Unicode };

    fn challenge(rig: &mut Rig) {
        let view = serde_json::json!({"received": {"from": "ann", "is_open": false}});
        rig.app.cx.club.challenges = serde_json::from_value(view).unwrap();
    }

    fn rows(rig: &Rig, size: Size) -> Vec<String> {
        let mut buffer = Buffer::empty(size.into());
        ui::draw(&rig.app, ABILITIES, &mut buffer);
        let rows = buffer.content.chunks(size.width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect()).collect()
    }

    #[test]
    fn a_challenge_covers_no_cell_and_moves_nothing_in_any_window() {
        for flags in ["", "mode=versus", "height=22"] {
            let mut rig = Rig::new(flags);
            rig.keys("enter 2000 space");
            let sizes = (10..=50).map(|height| Size::new(80, height));
            let sizes = Vec::from_iter(sizes.filter(|&size| ui::fits(&rig.app, ABILITIES, size)));
            let before = Vec::from_iter(sizes.iter().map(|&size| rows(&rig, size)));
            challenge(&mut rig);
            for (size, mut before) in sizes.into_iter().zip(before) {
                let mut after = rows(&rig, size);
                let line = after.pop().unwrap();
                assert_eq!(line.trim(), "ann challenges you  ctrl+y accept  ctrl+n decline");
                let covered = before.pop().unwrap();
                assert!(!covered.contains('│'), "{size}: {covered}");
                assert_eq!(before, after);
            }
        }
    }

    #[test]
    fn a_paused_game_sleeps_on_under_a_challenge() {
        let mut rig = Rig::new("");
        rig.keys("enter space p 2000");
        challenge(&mut rig);
        assert_eq!(rig.keys("1").app.next_due(), None);
    }
}
