//! A replay being watched: the match, the keys pressed, a timeline, and a review's marks on them.

mod review;
pub mod rounds;

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_left};
use super::hints::{BACK, Hint, hint};
use super::layout::{self, Plan};
use super::scene::Scene;
use super::words;
use crate::app::{BetterLine, ReviewPage, Viewer};
use crate::replay::Recording;
use crate::training::review::Graded;

const KEYS_SHOWN: usize = 6;
const USUAL_TIMELINE: u16 = 78;
const LARGE_TIMELINE: u16 = 118;

pub fn draw(canvas: &mut Canvas, area: Rect, viewer: &Viewer) {
    let graded = viewer.graded().filter(|_| viewer.is_paused());
    let (mut scene, remarks) = match (viewer.review_page(), graded) {
        (Some(&ReviewPage::Summary { selected }), _) => {
            return review::summary(canvas, area, viewer, selected);
        }
        (Some(ReviewPage::Line(line)), _) => {
            (line_scene(viewer, line), review::line_remarks(canvas, line))
        }
        (_, Some(graded)) => {
            (graded_scene(viewer, graded), review::remarks(canvas, viewer, graded))
        }
        (_, None) => (watched_scene(viewer), Vec::new()),
    };
    scene.hints = hints(viewer);
    let stage = room_for_match(canvas, viewer);
    let with_notes = if wants_notes(canvas, viewer, stage) {
        scene.draw_with_notes(canvas, stage)
    } else {
        None
    };
    let plan = match with_notes {
        Some(plan) => {
            notes(canvas, plan.notes.unwrap_or_default(), viewer, remarks);
            plan
        }
        None => {
            if remarks.is_empty() {
                let keys = keys_pressed(canvas, viewer).into();
                scene.hints.insert(0, Hint { keys, action: "" });
            }
            let Some(plan) = scene.draw(canvas, stage) else { return };
            if !remarks.is_empty() {
                return remarks_in_a_row(canvas, last_row(canvas, &plan), remarks);
            }
            plan
        }
    };
    timeline(canvas, last_row(canvas, &plan), viewer);
}

/// The player's name is set into the floor, with the caption after it.
fn scene<'a>(viewer: &Viewer, recording: &'a Recording, caption: &str) -> Scene<'a> {
    let mut scene = Scene::new(recording, Some(viewer.seat()));
    let shown = &mut scene.seats[viewer.seat().0];
    shown.is_coached = true;
    if shown.well.label.is_empty() {
        shown.well.label = caption.into();
    } else {
        shown.caption = caption.into();
    }
    scene
}

fn watched_scene(viewer: &Viewer) -> Scene<'_> {
    let game = viewer.game();
    let caption = if game.is_over() { words::ending(game, true) } else { "Replay" };
    let mut scene = scene(viewer, &viewer.stage.recording, caption);
    scene.seats[viewer.seat().0].well.marks.effects = Some(&viewer.stage.effects);
    scene
}

fn graded_scene<'a>(viewer: &'a Viewer, graded: &Graded) -> Scene<'a> {
    let caption = words::capitalised(review::verdict(graded));
    let mut scene = scene(viewer, &viewer.stage.recording, &caption);
    let marks = &mut scene.seats[viewer.seat().0].well.marks;
    marks.ghost = false;
    marks.outlines = vec![graded.played];
    marks.hint = graded.reason.map(|_| graded.best());
    scene
}

fn line_scene<'a>(viewer: &Viewer, line: &'a BetterLine) -> Scene<'a> {
    let mut scene = scene(viewer, &line.recording, "Better");
    let marks = &mut scene.seats[viewer.seat().0].well.marks;
    marks.ghost = false;
    marks.hint = line.steps.get(line.played).map(|next| next.placement.piece);
    scene
}

/// The last row is the timeline's, unless the boards would be smaller without it.
fn room_for_match(canvas: &Canvas, viewer: &Viewer) -> Rect {
    let window = canvas.buffer.area;
    let above_timeline = layout::above_last_row(window);
    let sizes = |area| {
        let games = &viewer.stage.recording.games;
        layout::plan(games, Some(viewer.seat()), area, &canvas.palette).ok().map(Plan::scales)
    };
    let is_watching = viewer.review_page().is_none();
    let has_room = sizes(above_timeline).is_some_and(|_| !is_watching);
    if has_room || sizes(above_timeline) == sizes(window) { above_timeline } else { window }
}

/// A review needs its notes. Someone who is only watching needs the boards more.
fn wants_notes(canvas: &Canvas, viewer: &Viewer, area: Rect) -> bool {
    let games = &viewer.stage.recording.games;
    let with_notes = layout::with_notes(games, viewer.seat(), area, &canvas.palette);
    let without = layout::plan(games, Some(viewer.seat()), area, &canvas.palette).ok();
    viewer.review_page().is_some() || with_notes.map(Plan::scales) == without.map(Plan::scales)
}

fn hints(viewer: &Viewer) -> Vec<Hint> {
    let space = if viewer.is_paused() { "play" } else { "pause" };
    let space = hint("space", if viewer.stage.has_ended() { "again" } else { space });
    let has_a_line = viewer.graded().is_some_and(|graded| !graded.line.is_empty());
    match viewer.review_page() {
        Some(ReviewPage::Line(line)) => {
            let is_at_end = line.played == line.steps.len();
            vec![hint("v", if is_at_end { "to the game" } else { "next piece" }), BACK]
        }
        Some(_) => vec![
            hint("n b", "go to a mistake"),
            hint("v", "better line").when(has_a_line),
            hint("enter", "try again"),
            hint("f", "finesse fault"),
            hint("g", "summary"),
            space,
            hint(", .", "step"),
            BACK,
        ],
        None => vec![
            space,
            hint("← →", "seek"),
            hint("g", "review"),
            hint("enter", "play on"),
            hint("e", "edit").when(!viewer.playback.is_ranked_in_play),
            hint("y", "copy"),
            hint("↑ ↓", "speed"),
            hint("tab", "player").when(viewer.stage.recording.games.seats().len() > 1),
            hint(", .", "step"),
            BACK,
        ],
    }
}

fn keys_pressed(canvas: &Canvas, viewer: &Viewer) -> String {
    let pressed = viewer.keys_pressed();
    let latest = pressed[pressed.len().saturating_sub(KEYS_SHOWN)..].iter();
    Vec::from_iter(latest.map(|&action| canvas.first_key(action))).join(" ")
}

fn notes(canvas: &mut Canvas, mut area: Rect, viewer: &Viewer, remarks: Vec<Span>) {
    if remarks.is_empty() {
        canvas.line(&mut area, canvas.faint("Keys pressed"));
        canvas.paragraph(&mut area, keys_pressed(canvas, viewer));
    }
    for remark in remarks {
        canvas.paragraph(&mut area, remark);
    }
}

/// With no room for notes, the remarks take the timeline's place. The well shows the grade.
fn remarks_in_a_row(canvas: &mut Canvas, mut row: Rect, remarks: Vec<Span>) {
    let mut line = Line::default();
    for remark in remarks.into_iter().skip(1) {
        let fits = line.width() + remark.width() <= row.width.into();
        if !fits && line.width() > 0 {
            break;
        }
        line.extend([remark, "  ".into()]);
    }
    canvas.centred_line(&mut row, line);
}

/// The row under the match. It is empty if the match fills the window.
fn last_row(canvas: &Canvas, plan: &Plan) -> Rect {
    let window = canvas.buffer.area;
    let y = plan.footer.bottom().max(plan.seats[0].well.bottom());
    let width = canvas.sized(USUAL_TIMELINE, LARGE_TIMELINE);
    Rect { y, ..centred(window, width, 1) }.intersection(window)
}

fn timeline(canvas: &mut Canvas, mut area: Rect, viewer: &Viewer) {
    let position = viewer.stage.position();
    let length = viewer.playback.length();
    let state = match (viewer.stage.has_ended(), viewer.is_paused()) {
        (true, _) => "end".into(),
        (_, true) => "paused".into(),
        _ => format!("×{}", viewer.stage.clock().tempo().factor()),
    };
    let left = format!("{state:>6} {} ", position.clock());
    let right = format!(" {}", length.clock());
    canvas.ends(&mut area.clone(), left.as_str(), right.as_str().into());
    take_left(&mut area, left.chars().count() as u16);
    area.width = area.width.saturating_sub(right.len() as u16);
    canvas.meter(&mut area.clone(), position.0 as f64 / length.0 as f64);
    let Some(review) = viewer.review().filter(|_| !area.is_empty()) else { return };
    let mut all = Vec::from_iter(&review.graded);
    // Where several share a column, the worst is drawn last.
    all.sort_by_key(|graded| graded.grade);
    for Graded { at, grade, fault, .. } in all {
        let x = area.x + (u64::from(area.width) * at.0.min(length.0) / (length.0 + 1)) as u16;
        if let Some(mark) = review::mark(*grade) {
            canvas.put(x, area.y, mark, canvas.loud("", review::color(*grade)).style);
        } else if fault.is_some() {
            canvas.put(x, area.y, review::FAULT, Style::new());
        }
    }
}
