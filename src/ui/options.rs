//! The options screen, with a picture of the setting under the cursor.

use ratatui::prelude::*;

use super::canvas::{Canvas, page_area, take_left, take_top};
use super::hints::{BACK, Hint, hint};
use super::{lists, pictures, words};
use crate::app::{Contest, Options, Row, Screen};
use crate::board::Color;
use crate::game::Handling;
use crate::notation::printable;
use crate::settings::{Scope, Setting};

const LIST_WIDTH: u16 = 36;
/// With less room than this beside it, the list takes the whole width and there is no picture.
const LEAST_PICTURE: u16 = 24;

pub fn draw(canvas: &mut Canvas, area: Rect, options: &Options, beneath: Option<&Screen>) {
    let rows = Row::all();
    let selected = rows[options.selected];
    let area = &mut canvas.page(page_area(area), "Options", &hints(options, selected));
    tabs(canvas, area, &rows, selected);
    take_top(area, (area.height > 14).into());
    let about = about(canvas, selected, options, beneath);
    canvas
        .footnote(area, if options.capture.is_some() { about.bold() } else { canvas.faint(about) });

    let width = LIST_WIDTH + 10 * canvas.spacing();
    let list = take_left(area, if area.width < width + LEAST_PICTURE { area.width } else { width });
    if let Row::Setting(setting) = selected {
        pictures::draw(canvas, area.inner(Margin::new(1, 0)), setting);
    }
    let page: Vec<_> = (0..rows.len()).filter(|&row| rows[row].page() == selected.page()).collect();
    lists::list(
        canvas,
        list,
        page.len(),
        Some(options.selected - page[0]),
        |canvas, line, index| {
            let (name, value) = entry(canvas, rows[page[index]]);
            let value = match (page[index] == options.selected, selected, &options.field) {
                (true, ..) if options.capture.is_some() => "press a key".into(),
                (true, _, Some(typed)) => format!("{}_ ", printable(typed)).into(),
                (true, Row::Setting(_), _) => format!("‹ {value} ›").into(),
                (_, Row::Setting(_), _) => Span { content: format!("{value}  ").into(), ..value },
                _ => value,
            };
            canvas.ends(line, name, value);
        },
    );
}

fn hints(options: &Options, selected: Row) -> Vec<Hint> {
    if options.capture.is_some() || options.field.is_some() {
        return vec![hint("enter", "set").when(options.field.is_some()), hint("esc", "cancel")];
    }
    let [first, second] = match selected {
        Row::Setting(_) => {
            [hint("← →", "change"), hint("enter", "type").when(selected.takes_text())]
        }
        Row::Binding(_) => [hint("enter", "set"), hint("→", "add")],
    };
    vec![first, second, hint("tab", "page"), hint("delete", "default"), BACK]
}

/// The names of all the pages, or of the open one if they do not fit.
fn tabs(canvas: &mut Canvas, area: &mut Rect, rows: &[Row], selected: Row) {
    let mut pages: Vec<_> = rows.iter().map(|row| row.page()).collect();
    pages.dedup();
    let tab = |&page: &&str| match page == selected.page() {
        true => ["   ".into(), canvas.loud(page, Color::Cyan).underlined()],
        false => ["   ".into(), canvas.faint(page)],
    };
    let line = Line::from_iter(pages.iter().flat_map(tab).skip(1));
    match pages.iter().position(|&page| page == selected.page()) {
        Some(index) if line.width() > area.width.into() => {
            canvas.page_heading(area, pages[index].into(), index, pages.len())
        }
        _ => canvas.line(area, line),
    }
}

fn entry(canvas: &Canvas, row: Row) -> (String, Span<'static>) {
    match row {
        Row::Binding(command) => (command.meaning().into(), canvas.all_keys(command).into()),
        Row::Setting(setting) => {
            let value = words::value(&canvas.cx.settings().value(setting));
            let name = match setting {
                Setting::Das | Setting::Arr => setting.key().to_uppercase(),
                _ => words::capitalised(&setting.key().replace('-', " ")),
            };
            let is_used = canvas.cx.setup().uses(setting);
            (name, if is_used { value.into() } else { canvas.faint(value) })
        }
    }
}

fn about(canvas: &Canvas, row: Row, options: &Options, beneath: Option<&Screen>) -> String {
    let in_use = |Contest { key, owner }| {
        let (key, owner) = (canvas.key_names([key]), owner.meaning());
        format!("{key} is in use: {owner}. Press it again to take it, or press another key.")
    };
    match (row, options.capture) {
        (Row::Binding(command), Some(capture)) => capture
            .contested
            .map_or_else(|| format!("Press a key for: {}.", command.meaning()), in_use),
        (Row::Binding(_), None) if !canvas.cx.releases => {
            "This terminal cannot send Shift, Ctrl, Alt or the number pad as keys of their own."
                .into()
        }
        (Row::Binding(_), None) => "An action can have several keys. Ctrl-C always quits.".into(),
        (Row::Setting(setting), _) => match setting {
            _ if options.field.is_some() => {
                format!("Type a value: {}.", setting.allowed())
            }
            Setting::Mode => words::mode(canvas.cx.setup()) + ".",
            _ if (setting == Setting::Handling || setting.is_handling()) && !canvas.cx.releases => {
                format!(
                    "{}. No effect here: this terminal reports no key releases.",
                    setting.help()
                )
            }
            Setting::Das | Setting::Arr | Setting::SoftDrop
                if canvas.cx.setup().rules.handling == Handling::Nes =>
            {
                format!("{}. No effect under nes handling.", setting.help())
            }
            _ if matches!(beneath, Some(Screen::Play(_))) && setting.scope() != Scope::Personal => {
                format!("{}. From the next game on.", setting.help())
            }
            _ => format!("{}.", setting.help()),
        },
    }
}
