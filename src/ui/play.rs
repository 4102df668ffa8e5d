//! A game on screen, with the countdown, the pause menu or the ending over it.

use ratatui::buffer::Cell;
use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_bottom, take_top, wrapped};
use super::hints::{Hint, SIDES, hint};
use super::layout::{self, SeatLayout};
use super::scene::Scene;
use super::{big, lists, result, words};
use crate::app::{Choice, Pause, Play, Reason, Status};
use crate::board::Color;
use crate::game::{Action, Outcome, Side, Uptime};
use crate::settings::Command;

/// The pause menu is as wide as the inside of the standard well.
const PAUSE_WIDTH: u16 = 20;

/// A game keeps the whole window, so that a notice does not move it. Its result has only `area`.
pub fn draw(canvas: &mut Canvas, area: Rect, play: &Play) {
    let recording = play.recording();
    let now = canvas.cx.now();
    let mut window = canvas.buffer.area;
    if let Status::Over(ending) = &play.status
        && (now >= ending.shown_from
            || layout::own_plan(recording, window, &canvas.palette).is_err())
    {
        return result::draw(canvas, area, play, ending);
    }
    let mut scene = scene(play, now);
    scene.hints = hints(canvas, play);
    let Some(plan) = scene.draw(canvas, window) else {
        let foot = take_bottom(&mut window, canvas.buffer.area.height / 3);
        return canvas.message(foot, format!("Paused; {} quits", canvas.quit_hint().keys));
    };
    round_trip(canvas);
    let own = &plan.seats[0];
    match (&play.status, play.stage.countdown_number(now)) {
        (_, Some(count)) => countdown(canvas, own, count, &words::goal(recording.setup())),
        (Status::Paused(pause), _) => pause_menu(canvas, own.well, pause, &play.choices()),
        (Status::Over(_), _) => {
            let has_won = recording.game().outcome() == Outcome::Won;
            let color = if has_won { Color::Green } else { Color::Red };
            let text = words::ending(recording.game(), play.is_demo());
            big::banner(canvas, own.well, text, color, own.scale.smaller());
        }
        _ => {}
    }
}

/// Draws only the player's well, unless the round trip is shown over it, and returns its area.
pub fn draw_well(canvas: &mut Canvas, play: &Play) -> Option<Rect> {
    let plan = layout::own_plan(play.recording(), canvas.buffer.area, &canvas.palette);
    let own = plan.ok()?.seats[0];
    if round_trip_label(canvas).is_some_and(|(corner, _)| corner.intersects(own.well)) {
        return None;
    }
    scene(play, canvas.cx.now()).seats[own.seat.0].draw_well(canvas, &own);
    Some(own.well)
}

fn scene(play: &Play, now: Uptime) -> Scene<'_> {
    let recording = play.recording();
    let mut scene = Scene::new(recording, Some(recording.own()));
    for view in &mut scene.seats {
        view.well.label = words::capitalised(&view.well.label);
        view.well.marks.ghost = play.ghost && recording.setup().players > 1;
        view.well.is_hidden = play.is_hidden(now);
    }
    let own = &mut scene.seats[recording.own().0];
    own.well.label = words::own_label(play);
    own.well.marks.effects = Some(&play.stage.effects);
    own.well.marks.ghost = play.ghost;
    own.well.marks.hint = play.hint();
    own.best = if play.is_ranked() { play.best() } else { None };
    own.is_coached = !play.is_demo();
    scene
}

pub fn round_trip(canvas: &mut Canvas) {
    let Some((mut corner, text)) = round_trip_label(canvas) else { return };
    if corner.positions().all(|at| canvas.buffer[at] == Cell::EMPTY) {
        canvas.line(&mut corner, canvas.faint(text));
    }
}

/// The round trip is shown to the nearest 10 ms, so that jitter costs no bytes.
fn round_trip_label(canvas: &Canvas) -> Option<(Rect, String)> {
    let time = canvas.cx.link.noticeable_round_trip()?;
    let text = format!("{} ms", (time.0 + 5) / 10 * 10);
    Some((Rect::new(0, 0, text.len() as u16, 1).intersection(canvas.buffer.area), text))
}

fn hints(canvas: &Canvas, play: &Play) -> Vec<Hint> {
    let game = play.recording().setup();
    let pause = canvas.bound(&[Command::Pause], "pause");
    let back = hint("tab", "editor").when(play.editor.is_some());
    if play.is_demo() {
        let speed = canvas.played(game, &SIDES.map(Action::Shift), "speed");
        return vec![speed, pause, back, canvas.quit_hint()];
    }
    let needs_walls = !canvas.cx.releases && game.rules.allows(Action::ToWall(Side::Left));
    let mut hints = canvas.steering_hints(game);
    hints.extend([
        canvas.bound(&[Command::Undo], "undo").when(play.can_undo()),
        canvas.played(game, &SIDES.map(Action::ToWall), "wall").when(needs_walls),
        pause,
    ]);
    // The last hint is the one that always has room.
    hints.push(if play.editor.is_some() { back } else { canvas.bound(&[Command::Help], "help") });
    hints
}

/// A big number in the upper half of a well, with a few words under it.
pub fn countdown(canvas: &mut Canvas, seat: &SeatLayout, count: u64, goal: &str) {
    let area = &mut seat.well.inner(Margin::new(1, 0));
    // The first piece stays in view.
    take_top(area, seat.scale.rows(4).min(seat.well.height / 4));
    let goal = if area.width >= 10 { wrapped(goal, area.width - 2) } else { Vec::new() };
    area.height = area.height.saturating_sub(1).min(seat.scale.rows(5) + 1 + goal.len() as u16);
    canvas.clear(*area);
    let digit = Line::from(count.to_string()).fg(canvas.palette.accent());
    big::write(canvas, area, digit.centered(), seat.scale);
    take_top(area, 1);
    goal.into_iter().for_each(|line| canvas.centred_line(area, line.bold()));
}

fn pause_menu(canvas: &mut Canvas, well: Rect, pause: &Pause, choices: &[Choice]) {
    let why = match pause.reason {
        Reason::Asked | Reason::Unfocused => "",
        Reason::TooSmall => "The window was too small.",
        Reason::Stalled => "The connection stalled. No piece was lost.",
        Reason::Overslept => "The game was held up.",
        Reason::NoKeys => "No keys came, so the game went back to your last.",
    };
    let window = canvas.buffer.area;
    let width = canvas.sized(PAUSE_WIDTH, PAUSE_WIDTH + 10);
    let list_rows = choices.len() as u16 * canvas.pitch();
    let why_rows = wrapped(why, width - 4).len() as u16;
    let size = centred(window, width, list_rows + why_rows + 2 + canvas.spacing());
    let x = (well.x + well.width / 2).saturating_sub(size.width / 2);
    let y = (well.y + well.height / 2).saturating_sub(size.height / 2);
    let area = Rect { x, y, ..size }.clamp(window);
    canvas.clear(area);
    let inside = &mut canvas.frame(area, "Paused".bold());
    let list = take_bottom(inside, list_rows).outer(Margin::new(1, 0));
    canvas.paragraph(inside, why.fg(canvas.palette.warning()));
    lists::list(canvas, list, choices.len(), Some(pause.selected), |canvas, row, index| {
        let Hint { keys, action } = match choices[index] {
            Choice::Resume => canvas.bound(&[Command::Pause], "Resume"),
            Choice::Restart => canvas.bound(&[Command::Restart], "Restart"),
            Choice::Options => hint("", "Options"),
            Choice::Help => canvas.bound(&[Command::Help], "Help"),
            Choice::Edit => hint("", "Edit the board"),
            Choice::End => hint("", "End game"),
            Choice::Menu => hint("", "Menu"),
            Choice::Quit => canvas.bound(&[Command::Quit], "Quit"),
        };
        canvas.ends(row, action, canvas.faint(keys));
    });
}
