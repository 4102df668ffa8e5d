//! The screens of past games: scores, progress and replays.

use ratatui::prelude::*;
use strum::VariantArray;

use super::canvas::{Canvas, ROOMY_PAGE, page_area, skip_row_if, take_bottom, take_left, take_top};
use super::chart::Chart;
use super::hints::{BACK, CHOOSE, Hint, hint};
use super::lists::{self, Column};
use super::words;
use crate::app::{ReplayList, ScoreList, ScorePage};
use crate::game::{ColumnKind, Mode, RankedBy, Ticks, grouped};
use crate::replay::Date;
use crate::settings::Setting;
use crate::store::{AVERAGED, Folder, Leaderboard, Listing, Measure, Players, Score, Trend};

const WATCH: Hint = hint("enter", "watch");
const WIDEST_WORDS: u16 = 20;
/// The names of games leave this much for the other columns of the list of replays.
const BESIDE_GAMES: u16 = 48;
/// The charts of progress stand in two rows, if each can be this wide.
const LEAST_CHART_WIDTH: u16 = 22;
/// A chart of this many rows can spare a blank one above it.
const ROOMY_CHART: u16 = 7;

/// Draws the page and the heading of a table, and returns the table and the room that is left.
fn table_page<'a>(
    canvas: &mut Canvas,
    area: Rect,
    title: &str,
    hints: &[Hint],
    list: &'a ScoreList,
) -> Option<(&'a ScorePage, Rect)> {
    let hints = if matches!(list.page.get(), Some(Some(_))) { hints } else { &[BACK] };
    let mut area = canvas.page(page_area(area), title, hints);
    let Some(page) = list.page.get()? else {
        canvas.message(area, canvas.faint("No scores yet. Finish a game, and it will be here."));
        return None;
    };
    let title = words::capitalised(&page.tables[page.index].title);
    canvas.page_heading(&mut area, title, page.index, page.tables.len());
    Some((page, area))
}

pub fn scores(canvas: &mut Canvas, area: Rect, list: &ScoreList) {
    let hints = [WATCH, hint("← →", "table"), CHOOSE, BACK];
    let Some((page, mut area)) = table_page(canvas, area, "Scores", &hints, list) else { return };
    let area = &mut area;
    skip_row_if(area, area.height >= ROOMY_PAGE);
    if page.leaderboard.recent.len() > 1 && area.height >= 12 {
        let results = page.leaderboard.trend(Measure::Result);
        chart(canvas, &mut take_bottom(area, area.height * 2 / 5), &results);
    }
    let mode = page.tables[page.index].mode;
    let columns = score_columns(mode.unwrap_or_default(), &page.leaderboard);
    lists::table(canvas, *area, &columns, Some(list.selected));
}

/// The columns that matter to a mode, and the players' names in a club or if they differ.
fn score_columns(mode: Mode, Leaderboard { top, is_shared, .. }: &Leaderboard) -> Vec<Column> {
    let column = |heading, cell: fn(&Score) -> String| Column::of(heading, top, cell);
    let mut columns = vec![Column::of("Rank", &Vec::from_iter(1..=top.len()), usize::to_string)];
    let mut names = top.iter().map(|game| &game.name).filter(|name| !name.is_empty());
    if *is_shared || names.next().is_some_and(|first| names.any(|name| name != first)) {
        columns.push(column("Name", |game| game.name.clone()).words(WIDEST_WORDS));
    }
    columns.push(column(top.first().map_or("", |game| game.ranked_by.heading()), Score::headline));
    columns.extend(mode.row().columns.iter().map(|kind| match kind {
        ColumnKind::Score => column("Score", |game| grouped(game.score)),
        ColumnKind::Lines => column("Lines", |game| game.lines.to_string()),
        ColumnKind::Level => column("Level", |game| game.level.to_string()),
        ColumnKind::Time => column("Time", |game| Ticks(game.time_ms).clock()),
        ColumnKind::Pieces => column("Pieces", |game| game.pieces.to_string()),
        ColumnKind::Pace => {
            column("Pieces/s", |game| format!("{:.2}", Measure::Speed.of(game).unwrap_or(0.0)))
        }
    }));
    columns.push(column("Date", |game| game.day().into()));
    columns
}

pub fn progress(canvas: &mut Canvas, area: Rect, list: &ScoreList) {
    let hints = [hint("← →", "table"), BACK];
    let Some((page, mut area)) = table_page(canvas, area, "Progress", &hints, list) else { return };
    let area = &mut area;
    let games = page.leaderboard.games;
    let best = page.leaderboard.best().map(Score::headline).unwrap_or_default();
    let averaged = canvas.faint(format!("averages of the last {}", AVERAGED.min(games)));
    canvas.ends(area, format!("Best {best} in {}", words::counted(games as u32, "game")), averaged);
    let mut trends = Vec::from_iter(Measure::VARIANTS.iter().map(|&by| page.leaderboard.trend(by)));
    trends.retain(|trend| trend.measure != Measure::Accuracy || !trend.values.is_empty());
    let count = trends.len() as u16;
    let columns = (area.width / LEAST_CHART_WIDTH).clamp(1, count.div_ceil(2));
    let width = area.width / columns;
    let height = area.height / count.div_ceil(columns);
    for abreast in trends.chunks(columns.into()) {
        let row = &mut take_top(area, height);
        for trend in abreast {
            chart(canvas, &mut take_left(row, width), trend);
        }
    }
}

/// A chart of the recent games by one measure, with the best of them marked.
fn chart(canvas: &mut Canvas, area: &mut Rect, trend: &Trend) {
    let measure = trend.measure;
    area.width = area.width.saturating_sub(1);
    skip_row_if(area, area.height >= ROOMY_CHART);
    let average = trend.average().map_or("-".into(), |average| trend.show(average));
    let between = canvas.faint(if area.width < 30 { " " } else { ", average " });
    canvas.line(area, vec![trend.name().into(), between, average.bold()]);
    let label: fn(f64) -> String = match measure {
        Measure::Result if trend.ranked_by.is_a_time() => |time| Ticks(time as u64).clock(),
        Measure::Result if trend.ranked_by == RankedBy::Grade => {
            |grade| RankedBy::Grade.show(grade.round() as u64)
        }
        Measure::Result | Measure::Finesse | Measure::Accuracy => |figure| grouped(figure as u64),
        Measure::Speed | Measure::Keys => |rate| format!("{rate:.1}"),
    };
    let is_a_race = measure == Measure::Result && trend.ranked_by == RankedBy::Time;
    let better = if is_a_race || measure == Measure::Keys { f64::min } else { f64::max };
    let best = trend.values.iter().copied().reduce(better);
    let marked = trend.values.iter().position(|&value| Some(value) == best);
    Chart { values: &trend.values, label, from: "older", to: "latest", marked }.draw(canvas, *area);
}

pub fn replays(canvas: &mut Canvas, area: Rect, list: &ReplayList) {
    let listings = list.listings.get();
    let Some((listings, chosen)) = listings.and_then(|all| Some((all, all.get(list.selected)?)))
    else {
        let area = canvas.page(page_area(area), "Replays", &[BACK]);
        let text = listings.map_or("", |_| "No replays yet. Play a game, and it will be here.");
        return canvas.message(area, canvas.faint(text));
    };
    let hints = [WATCH, hint("→", "continue").when(chosen.folder == Folder::Saved), CHOOSE, BACK];
    let area = &mut canvas.page(page_area(area), "Replays", &hints);
    skip_row_if(area, area.height >= ROOMY_PAGE && !canvas.is_large());
    let file = chosen.path.file_name().unwrap_or_default().display();
    let file = format!("{}/{file}", chosen.folder.name());
    let title = title_of(chosen);
    canvas.footnote(area, canvas.faint(format!("{title}\n{file}")));
    let column = |heading, cell: fn(&Listing) -> String| Column::of(heading, listings, cell);
    let minute = |date: Date| format!("{:.16}", date.to_string().replace('T', " "));
    let columns = [
        column("Game", name_of).words(area.width.saturating_sub(BESIDE_GAMES).max(WIDEST_WORDS)),
        column("Score", |game| grouped(game.totals.score)),
        column("Time", |game| game.time.clock()),
        column("Lines", |game| grouped(game.totals.lines)),
        Column::of("Date (UTC)", listings, |game| game.date.map(minute).unwrap_or_default()),
    ];
    lists::table(canvas, *area, &columns, Some(list.selected));
}

/// A battle goes by its players alone, which leaves their names more room.
fn name_of(game: &Listing) -> String {
    let mode = words::capitalised(game.category.mode.name());
    match &game.players {
        Some(players) if game.category.mode.is_battle() => outcome(players),
        Some(players) => format!("{mode}: {}", outcome(players)),
        None if game.folder == Folder::Saved => format!("{mode}, unfinished"),
        None => mode,
    }
}

/// The game's rules, and all who played.
fn title_of(game: &Listing) -> String {
    let Some(players) = &game.players else { return words::capitalised(&game.category.title()) };
    let rules = game.category.clone().omitting(&[Setting::Opponent]);
    format!("{}: {}", words::capitalised(&rules.title()), outcome(players))
}

/// Who played and who won: `ann beat bob, cy`.
fn outcome(Players { winners, others }: &Players) -> String {
    let others = others.join(", ");
    if winners.is_empty() { others } else { format!("{} beat {others}", winners.join(", ")) }
}
