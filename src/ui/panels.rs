//! What stands beside a well: the previews, the figures and the call-outs.

use ratatui::prelude::*;

use super::canvas::{Canvas, skip_row_if, take_bottom, take_left, take_top};
use super::figures;
use super::layout::SeatLayout;
use super::previews::{Previews, WIDE};
use super::seat_view::{Figure, SeatView};
use super::tiles::Scale;
use super::{big, moments, sections};
use crate::game::Game;

/// The rows that the held piece leaves for figures, and that call-outs need.
const LEAST_ROWS: u16 = 4;
/// A figure is written in big digits only if so many rows are left, and the second so many columns.
const ROWS_FOR_BIG: u16 = 8;
const COLUMNS_FOR_TWO_BIG: u16 = 24;
const DIGIT_DOTS: Size = Size::new(3, 5);
/// A panel this tall can spare a blank row above and below its first figure.
const ROOMY_PANEL: u16 = 15;

pub fn draw(canvas: &mut Canvas, view: &SeatView, layout: SeatLayout) {
    let SeatLayout { mut left, mut right, scale, .. } = layout;
    let game = view.well.game;
    if left.is_empty() {
        return;
    }
    if left.width > Scale::NORMAL.columns(4) {
        left.width -= 1;
        take_left(&mut right, 1);
    }
    let previews = Previews::new(canvas, &view.well, right, scale);
    previews.next(canvas, &mut right);
    let kept = take_bottom(&mut left, LEAST_ROWS);
    previews.hold(canvas, &mut left);
    left.height += kept.height;
    if figures::is_classic(game) {
        previews.counts(canvas, &mut right);
    }
    sections::draw(canvas, &mut right, game, view.best);
    let callouts = moments::callouts(canvas, view, left.width);
    let rows = callouts.len() as u16;
    let spot = &mut if right.height >= LEAST_ROWS { right } else { take_bottom(&mut left, rows) };
    skip_row_if(spot, spot.height > rows);
    callouts.into_iter().for_each(|line| canvas.centred_line(spot, line));
    let figures = view.figures.clone().unwrap_or_else(|| figures::of(canvas, view));
    if left.width >= WIDE {
        wide(canvas, &mut left.inner(Margin::new(1, 0)), figures, game, layout);
    } else {
        narrow(canvas, &mut left, figures);
    }
}

/// The first figure is big, with a meter under it, and beside large cells the second is big too.
fn wide(
    canvas: &mut Canvas,
    area: &mut Rect,
    figures: Vec<Figure>,
    game: &Game,
    layout: SeatLayout,
) {
    let scale = layout.scale;
    let is_large = scale > Scale::NORMAL;
    let is_roomy = area.height >= ROOMY_PANEL;
    skip_row_if(area, is_roomy);
    for (index, figure) in figures.into_iter().enumerate() {
        let can_be_big = area.height >= ROWS_FOR_BIG;
        if index == 0 && can_be_big {
            let has_meter = headline(canvas, area, figure, game, layout);
            skip_row_if(area, !is_large && (is_roomy || !has_meter));
        } else if index == 1 && can_be_big && is_large && area.width >= COLUMNS_FOR_TWO_BIG {
            canvas.line(area, canvas.faint(figure.label));
            big::write(canvas, area, inked(figure.value, Color::Reset), scale.smaller().smaller());
        } else {
            on_one_line(canvas, area, figure, index < 2);
        }
        skip_row_if(area, is_large && area.height > ROWS_FOR_BIG);
    }
}

/// Draws the main figure, and says whether it has a meter.
fn headline(
    canvas: &mut Canvas,
    area: &mut Rect,
    figure: Figure,
    game: &Game,
    layout: SeatLayout,
) -> bool {
    let is_large = layout.scale > Scale::NORMAL;
    canvas.line(area, canvas.faint(figure.label));
    skip_row_if(area, is_large);
    // A figure that is too long for the panel grows into the margin, away from the well.
    let size = layout.scale.smaller();
    let mut digits = take_top(area, size.rows(DIGIT_DOTS.height));
    let wanted = size.columns(dots_wide(&figure.value.content));
    let overhang = wanted.saturating_sub(digits.width).min(layout.margin);
    digits.x -= overhang;
    digits.width += overhang;
    big::write(canvas, &mut digits, inked(figure.value, canvas.palette.accent()), size);
    let Some(share) = figures::progress(game) else { return false };
    skip_row_if(area, is_large);
    canvas.meter(area, share);
    true
}

/// The width of a figure in big digits. A comma, a point or a colon is one dot wide.
fn dots_wide(figure: &str) -> u16 {
    let width = |letter: char| if letter.is_alphanumeric() { DIGIT_DOTS.width } else { 1 };
    figure.chars().map(|letter| width(letter) + 1).sum::<u16>().saturating_sub(1)
}

/// A value in its own colour, or else in this one.
fn inked(value: Span, ink: Color) -> Line {
    Line::from(value.content).fg(value.style.fg.unwrap_or(ink))
}

fn on_one_line(canvas: &mut Canvas, area: &mut Rect, figure: Figure, is_bold: bool) {
    let Figure { label, short, value } = figure;
    let fitting =
        [&label, short].into_iter().find(|label| label.len() + value.width() < area.width.into());
    match fitting {
        Some(label) => canvas.figure(area, label, if is_bold { value.bold() } else { value }),
        // A value never loses its last digits to its label.
        None => {
            canvas.line(area, canvas.faint(label));
            canvas.figure(area, "", value.bold());
        }
    }
}

fn narrow(canvas: &mut Canvas, area: &mut Rect, figures: Vec<Figure>) {
    let has_gaps = usize::from(area.height) >= 3 * figures.len();
    for (index, Figure { short, value, .. }) in figures.into_iter().enumerate() {
        if area.height >= 2 && value.width() <= area.width.into() {
            let is_first = index == 0 && value.style.fg.is_none();
            let value = if is_first { value.fg(canvas.palette.accent()) } else { value };
            canvas.centred_line(area, canvas.faint(short));
            canvas.centred_line(area, value.bold());
            skip_row_if(area, has_gaps);
        }
    }
}
