//! The options screen, with a picture of the setting under the cursor.

use ratatui::prelude::*;

use super::canvas::{Canvas, ROOMY_PAGE, centred, page_area, skip_row_if, take_left};
use super::hints::{BACK, Hint, hint};
use super::text_field;
use super::tiles::Scale;
use super::well::Well;
use super::{lists, pictures, words};
use crate::app::{Contest, Options, Row, Screen};
use crate::board::Color;
use crate::game::Handling;
use crate::settings::{Scope, Setting};
use crate::stage::Stage;

const LIST_WIDTH: u16 = 36;
/// With less room than this beside it, the list takes the whole width and there is no picture.
const LEAST_PICTURE: u16 = 24;

pub fn draw(canvas: &mut Canvas, area: Rect, options: &Options, beneath: Option<&Screen>) {
    let rows = Row::all();
    let selected = rows[options.selected];
    let area = &mut canvas.page(page_area(area), "Options", &hints(options, selected));
    tabs(canvas, area, &rows, selected);
    skip_row_if(area, area.height >= ROOMY_PAGE);
    let about = about(canvas, selected, options, beneath);
    let about = if options.capture.is_some() { about.bold() } else { canvas.faint(about) };
    canvas.footnote(area, about);

    let width = canvas.sized(LIST_WIDTH, LIST_WIDTH + 10);
    let list = take_left(area, if area.width < width + LEAST_PICTURE { area.width } else { width });
    let beside = area.inner(Margin::new(1, 0));
    let page = selected.page_rows();
    lists::list(
        canvas,
        list,
        page.len(),
        Some(options.selected - page[0]),
        |canvas, line, index| {
            let (name, value) = entry(canvas, rows[page[index]]);
            let value = match (page[index] == options.selected, selected, &options.field) {
                (true, ..) if options.capture.is_some() => "press a key".into(),
                (true, _, Some(field)) => {
                    let typed = text_field::line(field, line.width / 2) + Span::raw(" ");
                    canvas.line(&mut line.clone(), name);
                    return canvas.line(line, typed.right_aligned());
                }
                (true, Row::Setting(_), _) => format!("‹ {value} ›").into(),
                (_, Row::Setting(_), _) => Span { content: format!("{value}  ").into(), ..value },
                _ => value,
            };
            canvas.ends(line, name, value);
        },
    );
    match (&options.tryout, selected) {
        (Some(stage), _) => tryout(canvas, if beside.is_empty() { list } else { beside }, stage),
        (None, Row::Setting(setting)) => pictures::draw(canvas, beside, setting),
        (None, Row::Binding(_)) => {}
    }
}

fn tryout(canvas: &mut Canvas, area: Rect, stage: &Stage) {
    let size = |scale| Well::size(stage.game(), scale, 1);
    let fits =
        |&scale: &Scale| size(scale).width <= area.width && size(scale).height <= area.height;
    let scale = Scale::all(&canvas.palette).find(fits).unwrap_or(Scale::Half);
    let mut well = Well::new(stage.game(), "Try it".into());
    well.marks.ghost = canvas.cx.setup().ghost;
    well.marks.effects = Some(&stage.effects);
    let place = centred(area, size(scale).width, size(scale).height);
    canvas.clear(place);
    well.draw(canvas, place, scale);
}

fn hints(options: &Options, selected: Row) -> Vec<Hint> {
    if options.capture.is_some() || options.field.is_some() {
        return vec![hint("enter", "set").when(options.field.is_some()), hint("esc", "cancel")];
    }
    if options.tryout.is_some() {
        return vec![
            hint("- +", "change"),
            hint("tab", "next setting"),
            hint("esc", "stop playing"),
        ];
    }
    let [first, second] = match selected {
        Row::Setting(_) => {
            [hint("← →", "change"), hint("enter", "type").when(selected.takes_text())]
        }
        Row::Binding(_) => [hint("enter", "set"), hint("→", "add")],
    };
    let try_it = hint("t", "try").when(selected.is_handling());
    vec![first, try_it, second, hint("tab", "page"), hint("delete", "default"), BACK]
}

/// The names of all the pages, or of the open one if they do not fit.
fn tabs(canvas: &mut Canvas, area: &mut Rect, rows: &[Row], selected: Row) {
    let mut pages: Vec<_> = rows.iter().map(|row| row.page()).collect();
    pages.dedup();
    let tab = |&page: &&str| {
        let is_open = page == selected.page();
        let name =
            if is_open { canvas.loud(page, Color::Cyan).underlined() } else { canvas.faint(page) };
        ["   ".into(), name]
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
        let key = canvas.key_names([key]);
        let owner = owner.meaning();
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
        (Row::Setting(setting), _) if options.field.is_some() => {
            format!("Type a value: {}.", setting.allowed())
        }
        (Row::Setting(Setting::Mode), _) => words::mode(canvas.cx.setup()) + ".",
        (Row::Setting(setting), _) => {
            format!("{}. {}", setting.help(), caveat(canvas, setting, beneath))
        }
    }
}

/// Why a change to the setting will not be felt, or not yet.
fn caveat(canvas: &Canvas, setting: Setting, beneath: Option<&Screen>) -> &'static str {
    let needs_releases = setting == Setting::Handling || setting.is_handling();
    let is_a_speed = matches!(setting, Setting::Das | Setting::Arr | Setting::SoftDrop);
    if needs_releases && !canvas.cx.releases {
        "No effect here: this terminal reports no key releases."
    } else if is_a_speed && canvas.cx.setup().rules.handling == Handling::Nes {
        "No effect under nes handling."
    } else if matches!(beneath, Some(Screen::Play(_))) && setting.scope() != Scope::Personal {
        "From the next game on."
    } else {
        ""
    }
}
