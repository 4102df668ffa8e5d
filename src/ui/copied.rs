//! What has just been copied, with no border, so that it can be selected by hand too.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_bottom, take_top, wrapped};
use super::hints::{self, BACK};
use crate::app::Copied;
use crate::board::Color;

const BY_HAND: &str = "If your terminal did not take it, hold Shift and select it here.";
const TOO_LONG: &str = "This window is too small to show all of it.";
/// The heading and the advice, a blank row on each side of the text, and the hints.
const ROWS_AROUND: u16 = 5;

pub fn draw(canvas: &mut Canvas, window: Rect, copied: &Copied) {
    let lines = Vec::from_iter(copied.text.lines().flat_map(|line| pieces(line, window.width)));
    let height = ROWS_AROUND.saturating_add(lines.len() as u16);
    let area = &mut centred(window, window.width, height);
    let foot = &mut take_bottom(area, 1);
    canvas.line(foot, hints::line(canvas, &[BACK], foot.width));
    canvas.centred_line(area, canvas.loud(format!("Copied {}", copied.what), Color::Green));
    let advice = if height <= window.height { BY_HAND } else { TOO_LONG };
    for line in wrapped(advice, area.width) {
        canvas.centred_line(area, canvas.faint(line));
    }
    take_top(area, 1);
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    let text = &mut centred(*area, width as u16, area.height);
    for line in lines {
        canvas.line(text, line);
    }
}

/// A link has no spaces to break at, so it is cut at the window's edge.
fn pieces(line: &str, width: u16) -> Vec<String> {
    let letters = Vec::from_iter(line.chars());
    letters.chunks(width.max(1).into()).map(String::from_iter).collect()
}
