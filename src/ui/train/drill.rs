//! A drill: the well with its outlines, and beside it the task, the light and the keys.

use ratatui::prelude::*;

use crate::app::{Attempt, Drill, Outlines, Subject};
use crate::board::{Color, Turn};
use crate::game::Action;
use crate::settings::Command;
use crate::training::{Aim, Solution};
use crate::ui::canvas::{Canvas, take_bottom, take_top};
use crate::ui::figures::figure;
use crate::ui::hints::{BACK, Hint, hint};
use crate::ui::layout::{SeatLayout, above_last_row};
use crate::ui::scene::Scene;
use crate::ui::seat_view::Figure;
use crate::ui::{big, words};

pub fn draw(canvas: &mut Canvas, drill: &Drill) {
    let window = canvas.buffer.area;
    let Some(attempt) = &drill.attempt else {
        return canvas.message(window, canvas.faint("Dealing"));
    };
    let seat = attempt.stage.recording.own();
    let exercise = attempt.exercise();
    let mut scene = Scene::new(&attempt.stage.recording, Some(seat));
    scene.hints = hints(canvas, drill, attempt);
    let own = &mut scene.seats[seat.0];
    own.well.label = label(drill);
    own.figures = Some(figures(drill));
    let marks = &mut own.well.marks;
    if let (Aim::Build(build), Outlines::All) = (&exercise.aim, outlines(drill)) {
        marks.outlines = build.outlines(attempt.game().shapes());
    }
    // Among outlines, a ghost would look like one more.
    marks.ghost = canvas.cx.setup().ghost && marks.outlines.is_empty() && !exercise.is_over();
    if shows_next(drill) {
        marks.hint = attempt.next().map(|next| next.piece);
    }
    if !attempt.game().is_over() {
        marks.effects = Some(&attempt.stage.effects);
    }
    let last_row = &mut take_bottom(&mut window.clone(), 1);
    let plan = scene.draw_with_notes(canvas, window);
    let Some(mut plan) = plan.or_else(|| scene.draw(canvas, above_last_row(window))) else {
        return;
    };
    let light = light(canvas, drill, attempt);
    let task = hinted_keys(canvas, drill, attempt).unwrap_or_else(|| task(drill, attempt));
    match &mut plan.notes {
        Some(notes) => remarks(canvas, notes, drill, light, task),
        None => canvas.line(last_row, vec![light, "  ".into(), task.into()]),
    }
    if exercise.is_met() && attempt.stage.effects.moment(attempt.game()).is_none() {
        let SeatLayout { mut well, scale, .. } = plan.seats[0];
        take_top(&mut well, scale.rows(4));
        well.height /= 2;
        big::banner(canvas, well, "Well done", Color::Green, scale.smaller());
    }
}

fn outlines(drill: &Drill) -> Outlines {
    let Subject::Lesson { lesson, .. } = &drill.subject else { return Outlines::None };
    let runs = drill.progress.get().and_then(|progress| progress.lessons.get(&lesson.name));
    Outlines::after(runs.copied().unwrap_or(0))
}

fn shows_next(drill: &Drill) -> bool {
    drill.shows_solution || drill.took_back || outlines(drill) != Outlines::None
}

fn label(drill: &Drill) -> String {
    match &drill.subject {
        Subject::Perfect(_) => "Perfect clear".into(),
        Subject::Puzzles { all, index } => format!("Puzzle {} of {}", index + 1, all.len()),
        Subject::Lesson { lesson, .. } if lesson.length() <= 1 => "Lesson".into(),
        Subject::Lesson { lesson, part } => format!("Part {} of {}", part + 1, lesson.length()),
    }
}

/// Only perfect clears keep a tally.
fn figures(drill: &Drill) -> Vec<Figure> {
    let (Subject::Perfect(dealer), None) = (&drill.subject, drill.demo) else {
        return Vec::new();
    };
    let tally = drill.progress.get().and_then(|all| all.perfect.get(&dealer.name));
    let tally = tally.copied().unwrap_or_default();
    vec![
        figure("Streak", "Streak", tally.streak.to_string()),
        figure("Best streak", "Best", tally.best_streak.to_string()),
        figure("Deals", "Deals", tally.deals.to_string()),
        figure("Cleared", "Rate", tally.rate().map_or("-".into(), |rate| format!("{rate}%"))),
    ]
}

fn task(drill: &Drill, attempt: &Attempt) -> String {
    match (&drill.subject, &attempt.exercise().aim) {
        (_, Aim::Goal(goal)) => format!("Goal: {goal}"),
        (Subject::Puzzles { all, index }, _) => format!("Goal: {}", all[*index].goal),
        (Subject::Perfect(_), &Aim::Perfect(lines)) => {
            format!("Empty the board: {}", words::counted(lines as u32, "line"))
        }
        (Subject::Perfect(_), _) => "Empty the board".into(),
        (_, Aim::Build(build)) => build.comment().into(),
        (Subject::Lesson { lesson, .. }, _) => lesson.about.clone(),
    }
}

/// Each state has its own words, so that the colour is never needed.
fn light(canvas: &Canvas, drill: &Drill, attempt: &Attempt) -> Span<'static> {
    let (text, color) = status(drill, attempt);
    if text.is_empty() {
        return Span::default();
    }
    canvas.loud(format!("• {text}"), color)
}

fn status(drill: &Drill, attempt: &Attempt) -> (&'static str, Color) {
    let is_lesson = matches!(drill.subject, Subject::Lesson { .. });
    let falling = attempt.game().piece().map(|piece| piece.kind);
    let needs_hold = attempt.next().is_some_and(|next| Some(next.piece.kind) != falling);
    if attempt.exercise().is_met() {
        (if is_lesson { "Done!" } else { "Solved!" }, Color::Green)
    } else if attempt.exercise().is_over() {
        ("Missed", Color::Red)
    } else if attempt.is_lost() {
        ("No longer possible", Color::Red)
    } else if needs_hold && shows_next(drill) {
        ("Hold this piece", Color::Orange)
    } else if drill.took_back {
        ("Taken back; try again", Color::Orange)
    } else if is_lesson {
        ("", Color::Gray)
    } else {
        match attempt.solution {
            Some(Solution::Found(_)) => ("Still possible", Color::Green),
            Some(_) => ("Too hard to tell", Color::Gray),
            None => ("Thinking", Color::Gray),
        }
    }
}

/// The keys to the place that a hint shows. A flip is named too, since few players know its key.
fn hinted_keys(canvas: &Canvas, drill: &Drill, attempt: &Attempt) -> Option<String> {
    if !drill.shows_solution || drill.demo.is_some() {
        return None;
    }
    let keys = attempt.next_keys()?;
    let note = if keys.contains(&Action::Turn(Turn::Flip)) { ", with a flip" } else { "" };
    let names = Vec::from_iter(keys.into_iter().map(|action| canvas.first_key(action)));
    Some(format!("Keys{note}: {}", names.join(" ")))
}

fn remarks(canvas: &mut Canvas, area: &mut Rect, drill: &Drill, light: Span, task: String) {
    let shown = match outlines(drill) {
        Outlines::All => "All outlines are shown.",
        Outlines::Next => "One outline at a time.",
        Outlines::None => "From memory.",
    };
    let (title, remark) = match &drill.subject {
        Subject::Perfect(dealer) => (dealer.name.as_str(), ""),
        Subject::Puzzles { all, index } => (all[*index].name.as_str(), all[*index].tip.as_str()),
        Subject::Lesson { lesson, .. } => (lesson.title.as_str(), shown),
    };
    canvas.line(area, canvas.loud(words::capitalised(title), Color::Cyan));
    canvas.line(&mut take_top(area, 2), light);
    canvas.paragraph(area, task);
    take_top(area, 1);
    canvas.paragraph(area, canvas.faint(remark));
}

fn hints(canvas: &Canvas, drill: &Drill, attempt: &Attempt) -> Vec<Hint> {
    let bound = |command, action| canvas.bound(&[command], action);
    let undo = bound(Command::Undo, "undo");
    let skip = hint("tab", "skip");
    let again = bound(Command::Restart, "this again");
    let leads_on =
        matches!(&drill.subject, Subject::Lesson { lesson, .. } if lesson.perfect_clears.is_some());
    let mut hints = if drill.demo.is_some() {
        vec![canvas.quit_hint()]
    } else if attempt.exercise().is_met() && leads_on {
        vec![hint("enter", "perfect clear"), hint("tab", "new deal"), again]
    } else if attempt.exercise().is_met() {
        vec![hint("enter", "next"), again]
    } else if attempt.is_lost() {
        vec![hint("enter", "retry"), undo, skip]
    } else {
        let mut hints = canvas.steering_hints(attempt.stage.recording.setup());
        hints.extend([bound(Command::Hint, "show the way"), undo]);
        hints.extend([bound(Command::Restart, "retry"), skip]);
        hints
    };
    hints.push(BACK);
    hints
}
