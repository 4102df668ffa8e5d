//! A club's ladder, and one guest's record.

use anyhow::Result;
use ratatui::prelude::*;

use crate::app::{LadderList, RecordPage};
use crate::board::Color;
use crate::replay::Date;
use crate::store::{ROUNDS_TO_SETTLE, RecentRound, Record, Rung};
use crate::ui::canvas::{Canvas, ROOMY_PAGE, page_area, skip_row_if, split, take_bottom};
use crate::ui::hints::{BACK, CHOOSE, hint};
use crate::ui::lists::{self, Column};
use crate::ui::words;

const WIDEST_NAME: u16 = 20;
const WIDEST_OPPONENTS: u16 = 16;
/// From this width on, a record's two tables stand side by side.
const TWO_TABLES: u16 = 70;
const RIVALS_SHARE: u16 = 42;

/// The club's answer, once it has come. A refusal is shown in its place.
fn answered<'a, T>(
    canvas: &mut Canvas,
    area: Rect,
    answer: Option<&'a Result<T>>,
) -> Option<&'a T> {
    let show = |problem| canvas.message(area, format!("Not possible: {problem:#}."));
    answer?.as_ref().map_err(show).ok()
}

pub fn draw(canvas: &mut Canvas, area: Rect, list: &LadderList) {
    let has_rungs = matches!(list.rungs.get(), Some(Ok(rungs)) if !rungs.is_empty());
    let hints = [hint("enter", "record").when(has_rungs), CHOOSE.when(has_rungs), BACK];
    let area = &mut canvas.page(page_area(area), "Ladder", &hints);
    let Some(rungs) = answered(canvas, *area, list.rungs.get()) else { return };
    if rungs.is_empty() {
        let text = "No rated round yet. Challenge someone, and you will both be here.";
        return canvas.message(*area, canvas.faint(text));
    }
    skip_row_if(area, area.height >= ROOMY_PAGE && !canvas.is_large());
    if rungs.iter().any(|rung| rung.newcomer) {
        let key = format!("? marks a newcomer, with fewer than {ROUNDS_TO_SETTLE} rounds");
        canvas.centred_line(&mut take_bottom(area, 1), canvas.faint(key));
    }
    let column = |heading, cell: fn(&Rung) -> String| Column::of(heading, rungs, cell);
    let columns = [
        Column::of("Rank", &Vec::from_iter(1..=rungs.len()), usize::to_string),
        column("Name", |rung| rung.name.clone()).words(WIDEST_NAME),
        column("Rating ", Rung::marked_rating),
        column("Wins", |rung| rung.wins.to_string()),
        column("Losses", |rung| rung.losses.to_string()),
    ];
    lists::table(canvas, *area, &columns, Some(list.selected));
}

pub fn record(canvas: &mut Canvas, area: Rect, page: &RecordPage) {
    let rounds = page.record.get().into_iter().flatten().map(|record| record.recent.len()).sum();
    let rival = page.selected.checked_sub(rounds);
    let other_table = hint("← →", if rival.is_some() { "rounds" } else { "rivals" });
    let hints = [hint("enter", "watch").when(rival.is_none()), other_table, CHOOSE, BACK];
    let area = &mut canvas.page(page_area(area), "Record", &hints);
    let standing = canvas.faint(super::standing(&page.rung));
    canvas.ends(area, canvas.loud(&page.rung.name, Color::Cyan), standing);
    skip_row_if(area, area.height >= ROOMY_PAGE);
    let Some(record) = answered(canvas, *area, page.record.get()) else { return };
    let round = rival.is_none().then_some(page.selected);
    if area.width >= TWO_TABLES {
        let [left, right] = split(*area, [100 - RIVALS_SHARE, RIVALS_SHARE], 1);
        recent_rounds(canvas, left, &record.recent, round);
        rivals(canvas, right, record, rival);
    } else if rival.is_some() {
        rivals(canvas, *area, record, rival);
    } else {
        recent_rounds(canvas, *area, &record.recent, round);
    }
}

fn recent_rounds(canvas: &mut Canvas, area: Rect, rounds: &[RecentRound], selected: Option<usize>) {
    let place = |round: &RecentRound| match round.place {
        1 => canvas.loud(words::ordinal(1), Color::Green),
        place => words::ordinal(place).into(),
    };
    let day = |round: &RecentRound| Date::at_start_of(&round.id).map(Date::day).unwrap_or_default();
    let columns = [
        Column::of("Place", rounds, place),
        Column::of("Against", rounds, |round| round.opponents.join(", ")).words(WIDEST_OPPONENTS),
        Column::of("Date", rounds, day),
    ];
    lists::table(canvas, area, &columns, selected);
}

fn rivals(canvas: &mut Canvas, area: Rect, record: &Record, selected: Option<usize>) {
    let rivals = &record.rivals;
    let columns = [
        Column::of("Rival", rivals, |rival| rival.name.clone()).words(WIDEST_OPPONENTS),
        Column::of("Won-lost", rivals, |rival| format!("{}-{}", rival.wins, rival.losses)),
    ];
    lists::table(canvas, area, &columns, selected);
}
