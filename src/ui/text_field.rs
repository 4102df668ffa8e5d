//! A line that is being typed, with its cursor.

use ratatui::prelude::*;
use textwrap::core::display_width;

use crate::app::TextField;

/// The start of the line is left out if that keeps the cursor within `width`.
pub fn line(field: &TextField, width: u16) -> Line<'static> {
    let [before, at_cursor, after] = field.parts();
    let cursor = if at_cursor.is_empty() { "_".into() } else { at_cursor.to_owned().reversed() };
    let space = usize::from(width).saturating_sub(cursor.width());
    let mut before = before.chars();
    while display_width(before.as_str()) > space {
        before.next();
    }
    Line::from(vec![before.as_str().to_owned().into(), cursor, after.to_owned().into()])
}
