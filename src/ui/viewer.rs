//! A replay being watched: the keys pressed, a timeline, and the review's grades.

use ratatui::prelude::*;
use strum::VariantArray;

use super::canvas::{Canvas, centred, take_left, take_top};
use super::hints::{BACK, Hint, hint};
use super::scene::Scene;
use super::{layout, words};
use crate::app::Viewer;
use crate::board::Color;
use crate::training::review::{Grade, Graded};

const KEYS_SHOWN: usize = 6;
const FAULT: char = '×';

pub fn draw(canvas: &mut Canvas, viewer: &Viewer) {
    let (window, recording) = (canvas.buffer.area, &viewer.stage.recording);
    let graded = viewer.graded().filter(|_| viewer.is_paused());
    let mut scene = Scene::new(recording, Some(viewer.seat()));
    scene.hints = hints(viewer);
    let own = &mut scene.seats[viewer.seat().0];
    (own.well.marks.effects, own.is_coached) = (Some(&viewer.stage.effects), true);
    if let Some(graded @ &Graded { grade, played, .. }) = graded {
        let best = graded.best();
        (own.well.marks.ghost, own.well.marks.outlines) = (false, vec![played]);
        own.well.marks.hint = (grade > Grade::Good).then_some(best);
        own.well.label = words::capitalised(grade.name());
    } else if viewer.game().is_over() {
        own.well.label = words::ending(viewer.game(), true).into();
    } else if recording.games.seats().len() == 1 {
        own.well.label = "Replay".into();
    } else {
        own.caption = "Replay".into();
    }
    let area = layout::above_last_row(window);
    let Some(mut plan) = scene.draw_with_notes(canvas, area).or_else(|| {
        scene.hints.insert(0, Hint { keys: keys_pressed(canvas, viewer).into(), action: "" });
        scene.draw(canvas, area)
    }) else {
        return;
    };
    if let Some(notes) = &mut plan.notes {
        counts(canvas, notes, viewer);
        remarks(canvas, notes, viewer, graded);
    }
    let y = plan.footer.bottom().max(plan.seats[0].well.bottom());
    timeline(canvas, Rect { y, ..centred(window, 78 + 40 * canvas.spacing(), 1) }, viewer);
}

fn hints(viewer: &Viewer) -> Vec<Hint> {
    let is_review = viewer.review.is_some();
    let space = if viewer.is_paused() { "play" } else { "pause" };
    vec![
        hint("n b", "next, last mark").when(is_review),
        hint("enter", "try again").when(is_review),
        hint("space", if viewer.stage.has_ended() { "again" } else { space }),
        hint("← →", "seek").when(!is_review),
        hint("↑ ↓", "speed").when(!is_review),
        hint("enter", "play on").when(!is_review),
        hint("g", "review").when(!is_review),
        hint(", .", "step"),
        BACK,
    ]
}

fn keys_pressed(canvas: &Canvas, viewer: &Viewer) -> String {
    let pressed = viewer.keys_pressed();
    let latest = pressed[pressed.len().saturating_sub(KEYS_SHOWN)..].iter();
    Vec::from_iter(latest.map(|&action| canvas.first_key(action))).join(" ")
}

/// In a review, how many pieces have each grade.
fn counts(canvas: &mut Canvas, area: &mut Rect, viewer: &Viewer) {
    if let Some(grades) = viewer.grades() {
        for &grade in Grade::VARIANTS {
            let count = grades.iter().filter(|graded| graded.grade == grade).count();
            let name =
                format!("{} {}", mark(grade).unwrap_or(' '), words::capitalised(grade.name()));
            canvas.ends(area, name.fg(canvas.palette.text(color(grade))), count.to_string().into());
        }
        let faults = grades.iter().filter(|graded| graded.fault.is_some()).count();
        canvas.ends(area, format!("{FAULT} Finesse fault"), faults.to_string().into());
        take_top(area, 1);
    } else if viewer.review.is_some() {
        canvas.line(&mut take_top(area, 2), "Grading each piece");
    }
}

fn remarks(canvas: &mut Canvas, area: &mut Rect, viewer: &Viewer, graded: Option<&Graded>) {
    let Some(graded @ &Graded { grade, played, .. }) = graded else {
        canvas.line(area, canvas.faint("Keys pressed"));
        return canvas.paragraph(area, keys_pressed(canvas, viewer));
    };
    let best = graded.best();
    let verdict = format!("Piece {}: {}", viewer.game().stats().pieces + 1, grade.name());
    canvas.line(area, canvas.loud(verdict, color(grade)));
    if grade > Grade::Good {
        let [played, best] =
            [played, best].map(|piece| viewer.game().rules().pieces[piece.kind].name);
        canvas.line(area, format!("Played: {played}, in outline"));
        canvas.line(area, format!("Better: {best}, shaded"));
    }
    if graded.fault.is_some() {
        canvas.line(area, "It took too many keys.");
    }
}

fn mark(grade: Grade) -> Option<char> {
    match grade {
        Grade::Blunder => Some('!'),
        Grade::Mistake => Some('?'),
        _ => None,
    }
}

fn color(grade: Grade) -> Color {
    match grade {
        Grade::Best => Color::Green,
        Grade::Good => Color::Cyan,
        Grade::Inaccuracy => Color::Yellow,
        Grade::Mistake => Color::Orange,
        Grade::Blunder => Color::Red,
    }
}

fn timeline(canvas: &mut Canvas, mut area: Rect, viewer: &Viewer) {
    let (position, length) = (viewer.stage.position(), viewer.playback.length());
    let state = match (viewer.stage.has_ended(), viewer.is_paused()) {
        (true, _) => "end".into(),
        (_, true) => "paused".into(),
        _ => format!("×{}", viewer.stage.clock().tempo().factor()),
    };
    let (left, right) =
        (format!("{state:>6} {} ", position.clock()), format!(" {}", length.clock()));
    canvas.ends(&mut area.clone(), left.as_str(), right.as_str().into());
    take_left(&mut area, left.chars().count() as u16);
    area.width = area.width.saturating_sub(right.len() as u16);
    canvas.meter(&mut area.clone(), position.0 as f64 / length.0 as f64);
    let grades = viewer.grades().unwrap_or_default().iter();
    let mut moments =
        Vec::from_iter(grades.filter(|graded| graded.reason.is_some() && area.width > 0));
    // Where several share a column, the worst is drawn last.
    moments.sort_by_key(|graded| graded.grade);
    for &Graded { at, grade, .. } in moments {
        let column = u64::from(area.width) * at.0.min(length.0) / (length.0 + 1);
        let style = mark(grade).map_or(Style::new(), |_| canvas.loud("", color(grade)).style);
        canvas.put(area.x + column as u16, area.y, mark(grade).unwrap_or(FAULT), style);
    }
}
