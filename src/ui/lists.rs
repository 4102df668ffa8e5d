//! The screens of scores and of replays.

use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::canvas::{Canvas, centred, take_bottom, take_left, take_top};
use super::words;
use crate::app::{ReplayList, ScoreList};
use crate::game::{Ticks, grouped};
use crate::settings::printable;
use crate::store::{RankedBy, Score, Shelf};

const SIZE: (u16, u16) = (76, 23);
/// The games that the chart of progress looks back over.
const CHARTED: usize = 36;

/// Cells set right in columns of these widths, as many as fit.
fn row<const N: usize>(area: &Rect, widths: [usize; N], cells: [String; N]) -> String {
    let mut room = usize::from(area.width);
    let cell = |(width, cell): (usize, String)| {
        room = room.checked_sub(width)?;
        Some(format!("{cell:>width$}"))
    };
    widths.into_iter().zip(cells).map_while(cell).collect()
}

fn heading<const N: usize>(
    canvas: &mut Canvas,
    area: &mut Rect,
    widths: [usize; N],
    names: [&str; N],
) {
    let mut line = take_top(area, 1);
    take_left(&mut line, 2);
    line.width = line.width.saturating_sub(1);
    let text = row(&line, widths, names.map(String::from));
    canvas.line(&mut line, canvas.faint(text));
}

pub fn scores(canvas: &mut Canvas, area: Rect, list: &ScoreList) {
    const WIDTHS: [usize; 6] = [5, 14, 12, 12, 7, 7];
    let (area, tables) = (centred(area, SIZE.0, SIZE.1), &canvas.cx.scores.tables);
    let Some(table) = tables.get(list.table) else {
        return empty(canvas, area, "Scores", "No scores yet. Finish a game, and it will be here.");
    };
    let hints =
        words::fixed(&[("enter", "watch"), ("← →", "table"), ("↑ ↓", "choose"), ("esc", "back")]);
    let area = &mut canvas.page(area, "Scores", &hints);
    let mut title = take_top(area, 1);
    let place = format!(" ‹ {} of {} ›", list.table + 1, tables.len());
    canvas.line(&mut title.clone(), Line::from(canvas.faint(&place)).right_aligned());
    title.width = title.width.saturating_sub(place.chars().count() as u16);
    canvas.line(
        &mut title,
        words::capitalised(&printable(table.name())).fg(canvas.palette.accent()).bold(),
    );
    take_top(area, u16::from(area.height > 14));

    let race = table.best().ranked_by == RankedBy::Time;
    if table.games.len() > 1 && area.height >= 10 {
        let mut chart = take_bottom(area, if area.height > 14 { 6 } else { 4 });
        let recent = &table.games[table.games.len().saturating_sub(CHARTED)..];
        take_top(&mut chart, 1);
        let measure = if race { "Times" } else { "Scores" };
        canvas.line(
            &mut chart,
            canvas.faint(format!("{measure} of the last {} games, oldest first", recent.len())),
        );
        canvas.chart(chart, &Vec::from_iter(recent.iter().map(Score::figure)));
    }
    let (first, second) = if race { ("Time", "Score") } else { ("Score", "Time") };
    heading(canvas, area, WIDTHS, ["Rank", first, second, "Date", "Lines", "Level"]);
    canvas.list(*area, table.games.len(), list.selected, |canvas, line, index| {
        let Some(game) = table.ranked().nth(index) else { return };
        let other = if race { grouped(game.score) } else { Ticks(game.time_ms).clock() };
        let cells = [
            (index + 1).to_string(),
            game.headline(),
            other,
            printable(game.day()),
            game.lines.to_string(),
            game.level.to_string(),
        ];
        let text = row(line, WIDTHS, cells);
        canvas.line(line, text);
    });
}

pub fn replays(canvas: &mut Canvas, area: Rect, list: &ReplayList) {
    const WIDTHS: [usize; 6] = [9, 11, 12, 9, 7, 19];
    let area = centred(area, SIZE.0, SIZE.1);
    let listings = match list.listings.as_deref() {
        None => return empty(canvas, area, "Replays", ""),
        Some([]) => {
            return empty(
                canvas,
                area,
                "Replays",
                "No replays yet. Play a game, and it will be here.",
            );
        }
        Some(listings) => listings,
    };
    let mut hints = words::fixed(&[("enter", "watch"), ("↑ ↓", "choose"), ("esc", "back")]);
    if listings.get(list.selected).is_some_and(|chosen| chosen.shelf == Shelf::Saved) {
        hints.insert(1, ("→".into(), "continue"));
    }
    let area = &mut canvas.page(area, "Replays", &hints);
    if let Some(chosen) = listings.get(list.selected) {
        let mut about = take_bottom(area, 3);
        take_top(&mut about, 1);
        canvas.line(&mut about, canvas.faint(words::capitalised(&chosen.table)));
        let file = chosen.path.file_name().unwrap_or_default().display();
        canvas.line(
            &mut about,
            canvas.faint(printable(&format!("{}/{file}", chosen.shelf.folder()))),
        );
    }
    heading(canvas, area, WIDTHS, ["Mode", "Kept as", "Score", "Time", "Lines", "Date (UTC)"]);
    canvas.list(*area, listings.len(), list.selected, |canvas, line, index| {
        let game = &listings[index];
        let kept = match game.shelf {
            Shelf::Saved => "saved",
            Shelf::Ranked => "ranked",
            Shelf::Recent => "recent",
        };
        let (mode, date) = (
            game.table.split(',').next().unwrap_or_default(),
            game.date.to_string().replace('T', " "),
        );
        let cells = [
            mode.into(),
            kept.into(),
            grouped(game.totals.score),
            game.time.clock(),
            game.totals.lines.to_string(),
            format!("{date:.16}"),
        ];
        let text = row(line, WIDTHS, cells);
        canvas.line(line, text);
    });
}

fn empty(canvas: &mut Canvas, area: Rect, title: &str, text: &str) {
    let inside = canvas.page(area, title, &words::fixed(&[("esc", "back")]));
    canvas.paragraph(&mut centred(inside, text.len() as u16, 2), text, canvas.palette.faint());
}
