//! The title's lines on a club: its announcement, its name, who is on, and the open rooms.

use ratatui::prelude::*;
use textwrap::core::display_width;

use crate::app::{ClubNews, Menu};
use crate::ui::canvas::{Canvas, take_bottom, take_top};

/// Returns what is left of the window for the title.
pub fn draw(canvas: &mut Canvas, mut window: Rect, menu: &Menu) -> Rect {
    // The row is kept from the first frame, so that nothing moves when the news comes.
    let row = &mut take_bottom(&mut window, if canvas.cx.is_at_a_club() { 1 } else { 0 });
    let Some(news) = menu.club.news() else { return window };
    canvas.centred_line(row, line(news, window.width));
    if let Some(announcement) = &news.announcement {
        let announcement = announcement.as_str().fg(canvas.palette.accent());
        canvas.centred_line(&mut take_top(&mut window, 1), announcement);
    }
    window
}

fn line(ClubNews { name, guests, rooms, .. }: &ClubNews, width: u16) -> String {
    let name = name.as_ref().map(|name| format!("{name} · ")).unwrap_or_default();
    let width = usize::from(width).saturating_sub(display_width(&name));
    let rooms = if rooms.is_empty() {
        String::new()
    } else {
        format!(" · {}", listed("Rooms", rooms, width / 2))
    };
    name + &listed("On now", guests, width.saturating_sub(display_width(&rooms))) + &rooms
}

/// As many of the names as fit, and the number of the rest.
fn listed(heading: &str, names: &[String], width: usize) -> String {
    let with = |shown: usize| match names.len() - shown {
        0 => format!("{heading}: {}", names.join(", ")),
        rest => format!("{heading}: {} and {rest} more", names[..shown].join(", ")),
    };
    let mut lines = (1..=names.len().min(width / 3)).rev().map(with);
    let fitting = lines.find(|line| display_width(line) <= width);
    fitting.unwrap_or_else(|| format!("{heading}: {}", names.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_do_not_fit_are_counted() {
        let names = |text: &str| text.split(' ').map(String::from).collect();
        let news = ClubNews {
            guests: names("Ann Bob Charlotte Dan Evangeline"),
            rooms: names("den"),
            ..ClubNews::default()
        };
        assert_eq!(line(&news, 80), "On now: Ann, Bob, Charlotte, Dan, Evangeline · Rooms: den");
        assert_eq!(line(&news, 40), "On now: Ann, Bob and 3 more · Rooms: den");
        assert_eq!(line(&news, 18), "On now: 5 · Rooms: 1");
    }
}
