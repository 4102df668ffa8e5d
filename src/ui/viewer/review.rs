//! A review's words: the summary that leads it, and the notes on one piece.

use ratatui::prelude::*;
use strum::VariantArray;

use crate::app::{BetterLine, Viewer};
use crate::board::Color;
use crate::game::Game;
use crate::training::review::{Grade, Graded, Review, Step};
use crate::ui::canvas::{Canvas, ROOMY_PAGE, centred, page_area, skip_row_if, take_left, take_top};
use crate::ui::hints::{BACK, hint};
use crate::ui::tiles::Scale;
use crate::ui::{big, lists, moments, words};

pub const FAULT: char = '×';
const USUAL_SUMMARY: Size = Size::new(78, 19);
const LARGE_SUMMARY: Size = Size::new(96, 28);
const COUNTS_WIDTH: u16 = 22;
/// The rows of the accuracy and the counts beside it, and the least width that has room for both.
const FIGURES_ROWS: u16 = 6;
const FIGURES_WIDTH: u16 = 48;

pub fn mark(grade: Grade) -> Option<char> {
    match grade {
        Grade::Blunder => Some('!'),
        Grade::Mistake => Some('?'),
        Grade::Inaccuracy => Some('•'),
        Grade::Best | Grade::Good => None,
    }
}

pub fn color(grade: Grade) -> Color {
    match grade {
        Grade::Best => Color::Green,
        Grade::Good => Color::Cyan,
        Grade::Inaccuracy => Color::Yellow,
        Grade::Mistake => Color::Orange,
        Grade::Blunder => Color::Red,
    }
}

/// A placement from the book is called that, since its grade matters less.
pub fn verdict(graded: &Graded) -> &'static str {
    if graded.is_book { "book" } else { graded.grade.name() }
}

pub fn summary(canvas: &mut Canvas, area: Rect, viewer: &Viewer, selected: usize) {
    let review = viewer.review();
    let accuracy = review.and_then(Review::accuracy);
    let has_rivals = viewer.stage.recording.games.seats().len() > 1;
    let hints = [
        hint("enter", "look").when(accuracy.is_some()),
        hint("n", "mistakes").when(accuracy.is_some()),
        hint("f", "finesse").when(accuracy.is_some()),
        hint("tab", "player").when(has_rivals),
        BACK,
    ];
    let title = match viewer.name() {
        "" => "Review".into(),
        name => format!("Review of {name}'s game"),
    };
    let size = canvas.sized(USUAL_SUMMARY, LARGE_SUMMARY);
    let area = &mut canvas.page(centred(page_area(area), size.width, size.height), &title, &hints);
    let Some(review) = review else { return canvas.message(*area, "Grading each piece") };
    let Some(accuracy) = accuracy else {
        return canvas.message(*area, "No piece was placed, so there is nothing to review.");
    };
    let is_roomy = area.height >= ROOMY_PAGE;
    if is_roomy && area.width >= FIGURES_WIDTH {
        take_top(area, 1);
        figures(canvas, take_top(area, FIGURES_ROWS), review, accuracy);
    } else {
        canvas.figure(area, "Accuracy", format!("{accuracy:.1}%").bold());
    }
    skip_row_if(area, is_roomy);
    let Some((fault, times)) = review.commonest_fault() else {
        return canvas.paragraph(area, "No placement was worse than good.");
    };
    canvas.line(area, canvas.faint("Most often"));
    let times = words::counted(times as u32, "time");
    canvas.line(area, format!("  {}, {times}", words::capitalised(fault)));
    skip_row_if(area, is_roomy);
    canvas.line(area, canvas.faint("The moments that cost most"));
    skip_row_if(area, canvas.is_large());
    costliest(canvas, *area, review, selected);
}

fn figures(canvas: &mut Canvas, mut area: Rect, review: &Review, accuracy: f64) {
    let beside_counts = area.width - COUNTS_WIDTH;
    let left = &mut take_left(&mut area, beside_counts);
    canvas.line(left, canvas.faint("Accuracy, in percent"));
    let digits = Line::from(format!("{accuracy:.1}")).fg(canvas.palette.accent());
    big::write(canvas, left, digits, Scale::NORMAL);
    for &grade in Grade::VARIANTS {
        let name = format!("{} {}", mark(grade).unwrap_or(' '), words::capitalised(grade.name()));
        let count = review.count(grade).to_string();
        canvas.ends(&mut area, name.fg(canvas.palette.text(color(grade))), count.into());
    }
    let faults = review.finesse_faults().to_string();
    canvas.ends(&mut area, format!("{FAULT} Finesse fault"), faults.into());
}

fn costliest(canvas: &mut Canvas, area: Rect, review: &Review, selected: usize) {
    let moments = review.costliest();
    lists::list(canvas, area, moments.len(), Some(selected), |canvas, row, place| {
        let (index, reason) = moments[place];
        let grade = review.graded[index].grade;
        let name = canvas.loud(format!("{:12}", words::capitalised(grade.name())), color(grade));
        let piece = format!("Piece {:<4}", index + 1);
        canvas.line(row, vec![piece.into(), name, reason.to_string().into()]);
    });
}

/// What there is to say of the falling piece, a paragraph at a time, the most useful first.
pub fn remarks(canvas: &Canvas, viewer: &Viewer, graded: &Graded) -> Vec<Span<'static>> {
    let heading = format!("Piece {}: {}", viewer.piece_index() + 1, verdict(graded));
    let mut remarks = vec![canvas.loud(heading, color(graded.grade))];
    if let (Some(reason), Some(&better)) = (graded.reason, graded.line.first()) {
        let played = viewer.game().rules().pieces[graded.played.kind].name;
        remarks.push(reason.to_string().bold());
        remarks.push(format!("Better: {}, filled", step_name(better, viewer.game())).into());
        remarks.push(format!("Played: {played}, in outline").into());
    }
    if let Some(shortest) = &graded.fault {
        remarks.push(canvas.loud("Finesse fault.", Color::Red));
        remarks.push(format!("Shortest: {}", moments::route(canvas, shortest)).into());
    }
    remarks
}

/// The steps of the better line, with those that have been played in bold.
pub fn line_remarks(canvas: &Canvas, line: &BetterLine) -> Vec<Span<'static>> {
    let heading = format!("Better line, {} of {}", line.played, line.steps.len());
    let step = |(number, &step): (usize, &Step)| {
        let text = format!("{number}. {}", step_name(step, line.recording.game()));
        if number <= line.played { text.bold() } else { canvas.faint(text) }
    };
    let steps = (1..).zip(&line.steps).map(step);
    [canvas.loud(heading, Color::Green)].into_iter().chain(steps).collect()
}

fn step_name(step: Step, game: &Game) -> String {
    let name = game.rules().pieces[step.placement.piece.kind].name;
    let hold = if step.holds { "hold, " } else { "" };
    let spin = if step.placement.spin.is_some() { "-spin" } else { "" };
    format!("{hold}{name}{spin}")
}
