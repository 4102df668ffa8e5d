//! Draws an [`App`] with ratatui, one file for each screen or widget. It changes nothing.

mod big;
mod canvas;
mod chart;
#[cfg(unix)]
mod club;
mod copied;
mod editor;
mod face;
mod figures;
mod help;
mod hints;
mod layout;
mod lists;
mod logo;
mod menu;
mod moments;
mod options;
mod palette;
mod panels;
mod pictures;
mod play;
mod previews;
mod records;
mod result;
#[cfg(unix)]
mod room;
mod rule_words;
mod scene;
mod seat_view;
mod sections;
#[cfg(test)]
mod tests;
mod text_field;
mod tiles;
mod train;
mod viewer;
mod well;
mod words;

use ratatui::prelude::*;

pub use palette::Abilities;

use crate::app::{App, Screen, Status, Target};
use canvas::{Canvas, take_bottom, wrapped};
use palette::Palette;

pub fn draw(app: &App, abilities: Abilities, buffer: &mut Buffer) {
    draw_on(&mut Canvas::new(buffer, &app.cx, abilities), app);
}

/// Draws only the well of the game in play, just as [`draw`] would, and returns its area. `None`,
/// with nothing drawn, if anything may lie over it.
pub fn draw_well(app: &App, abilities: Abilities, buffer: &mut Buffer) -> Option<Rect> {
    let Some(Screen::Play(play)) = app.screen() else { return None };
    #[cfg(unix)]
    if club::challenge::has_a_line(app) {
        return None;
    }
    if app.cx.notice().is_some() {
        return None;
    }
    let canvas = &mut Canvas::new(buffer, &app.cx, abilities);
    let well = play::draw_well(canvas, play);
    canvas.finish();
    well
}

/// What the mouse is over. The screen is drawn to find out, so that clicks follow any layout.
pub fn target_at(app: &App, abilities: Abilities, pointer: Position) -> Option<Target> {
    let window = app.cx.window;
    let mut buffer = Buffer::empty(Rect::new(0, 0, window.columns, window.rows));
    let mut canvas = Canvas::new(&mut buffer, &app.cx, abilities);
    canvas.pointer = Some(pointer);
    draw_on(&mut canvas, app);
    canvas.pointed_at
}

fn draw_on(canvas: &mut Canvas, app: &App) {
    let mut area = canvas.buffer.area;
    // A notice must not hide a well that is in play, so there it gets one line.
    let in_play =
        matches!(app.screen(), Some(Screen::Play(play)) if matches!(play.status, Status::Playing));
    let mut notice = wrapped(app.cx.notice().unwrap_or_default(), area.width);
    notice.truncate(if in_play { 1 } else { usize::from(area.height / 3) });
    #[cfg(unix)]
    let challenge_row = club::challenge::take_row(&mut area, &mut notice, app);
    let mut notice_area = take_bottom(&mut area, notice.len() as u16);
    match app.screen() {
        Some(Screen::Menu(menu)) => menu::draw(canvas, area, menu),
        Some(Screen::Play(play)) => play::draw(canvas, area, play),
        Some(Screen::Options(options)) => options::draw(canvas, area, options, app.beneath()),
        Some(Screen::Scores(list)) => records::scores(canvas, area, list),
        Some(Screen::Replays(list)) => records::replays(canvas, area, list),
        Some(Screen::Train(chooser)) => train::chooser::draw(canvas, area, chooser),
        Some(Screen::Drill(drill)) => train::drill::draw(canvas, drill),
        Some(Screen::Progress(list)) => records::progress(canvas, area, list),
        #[cfg(unix)]
        Some(Screen::Rooms(list)) => room::list::draw(canvas, area, list),
        #[cfg(unix)]
        Some(Screen::Room(room)) => room::draw(canvas, area, room),
        #[cfg(unix)]
        Some(Screen::Club(screen)) => club::draw(canvas, area, screen),
        Some(Screen::Viewer(viewer)) => viewer::draw(canvas, area, viewer),
        Some(Screen::Rounds(rounds)) => viewer::rounds::draw(canvas, area, rounds),
        Some(Screen::Editor(editor)) => editor::draw(canvas, area, editor),
        Some(Screen::Copied(copied)) => copied::draw(canvas, area, copied),
        Some(Screen::Help(turns)) => help::draw(canvas, area, app.beneath(), *turns),
        None => {}
    }
    canvas.clear(notice_area);
    for line in notice {
        canvas.centred_line(&mut notice_area, line.fg(canvas.palette.warning()).bold());
    }
    #[cfg(unix)]
    club::challenge::draw(canvas, challenge_row);
    canvas.finish();
}

/// Whether the game in view, if any, can be shown in a window of this size.
pub fn fits(app: &App, abilities: Abilities, size: Size) -> bool {
    try_fit(app, abilities, size).is_ok()
}

/// A window of at least this size, in which the game in view has a row to spare under it.
pub fn size_needed(app: &App, abilities: Abilities, least: Size) -> Size {
    let needed = try_fit(app, abilities, least).err().unwrap_or_default();
    Size::new(least.width.max(needed.width), least.height.max(needed.height + 1))
}

/// The error is the smallest window that would do.
fn try_fit(app: &App, abilities: Abilities, size: Size) -> Result<(), Size> {
    let recording = match app.screen() {
        Some(Screen::Play(play)) if !matches!(play.status, Status::Over(_)) => play.recording(),
        Some(Screen::Viewer(viewer)) => &viewer.stage.recording,
        _ => return Ok(()),
    };
    let palette = Palette::new(&app.cx.preferences().look, abilities);
    layout::own_plan(recording, size.into(), &palette).map(drop)
}
