//! The result of a game: its main figure and how that compares, its other figures and its pace.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, skip_row_if, take_bottom, take_left, take_top};
use super::chart::Chart;
use super::hints::{self, Hint, hint};
use super::tiles::Scale;
use super::well::Well;
use super::{big, figures, layout, sections, words};
use crate::app::{Ending, Play, Standing};
use crate::board::Color;
use crate::game::{AttackTable, Game, Grade, Outcome, RankedBy, Ticks, grouped};
use crate::replay::{Report, Unranked};
use crate::settings::Command;
use crate::store::Score;

/// The least width of the page beside one board, and between two.
const WIDTH: u16 = 52;
const WIDTH_BETWEEN: u16 = 34;
/// The page widens by this much for each step up in the size of the cells.
const WIDTH_A_ZOOM: u16 = 36;
const HEIGHT: u16 = 23;
/// A page with this many rows inside has gaps between its parts.
const ROOMY: u16 = 19;
const LEAST_ROWS_FOR_BIG_LETTERS: u16 = 15;
const LEAST_CHART_ROWS: u16 = 5;
const SPLITS_SHOWN: usize = 4;
const FIRST_ADVICE: &str = "Fill a row from wall to wall, and it clears. \
                            Keep the stack low and flat, and leave no gaps under it.";

/// A figure's name and its value.
type Total = (&'static str, String);

pub fn draw(canvas: &mut Canvas, window: Rect, play: &Play, ending: &Ending) {
    let game = play.recording().game();
    let (own, rival) = wells(play);
    let title = if is_shared(play) { "Two players" } else { words::ending(game, play.is_demo()) };
    let page = boards(canvas, layout::above_last_row(window), &own, rival.as_ref());
    let foot = &mut Rect { y: page.bottom(), height: 1, ..window };
    canvas.line(foot, hints::line(canvas, &hints(canvas, play, rival.is_some()), foot.width));
    let area = &mut canvas.page(page, title, &[]);
    let has_gaps = area.height >= ROOMY;
    take_top(area, canvas.spacing());
    match &rival {
        Some(rival) => winner(canvas, area, play, [&own.label, &rival.label]),
        None => headline(canvas, area, game, ending),
    }
    standing(canvas, area, play, ending);
    if rival.is_none() && is_a_false_start(game) {
        return encouragement(canvas, area, game);
    }
    skip_row_if(area, has_gaps);
    let report = Report::of(play.recording());
    match &rival {
        Some(rival) => both_players(canvas, area, [game, rival.game]),
        None => totals(canvas, area, course(game, &report), cleared(game, &report)),
    }
    splits(canvas, area, game, ending);
    skip_row_if(area, has_gaps);
    match game.master() {
        Some(master) if !master.sections().is_empty() => {
            sections::table(canvas, *area, master, ending.previous_best.as_ref());
        }
        _ => pace(canvas, area, game, &report),
    }
}

fn hints(canvas: &Canvas, play: &Play, has_a_rival: bool) -> Vec<Hint> {
    vec![
        hint("enter", if has_a_rival { "rematch" } else { "again" }),
        hint("v", "replay"),
        hint("g", "review"),
        hint("y", "copy"),
        hint("tab", "editor").when(play.editor.is_some()),
        canvas.bound(&[Command::Undo], "undo").when(play.can_undo()),
        canvas.quit_hint(),
        hint("esc", "menu"),
    ]
}

/// A loss with no line cleared has nothing to measure, and is likely someone's first game.
fn is_a_false_start(game: &Game) -> bool {
    game.outcome() == Outcome::ToppedOut && game.stats().lines == 0
}

fn encouragement(canvas: &mut Canvas, area: &mut Rect, game: &Game) {
    take_top(area, 1);
    let time = ("Time", game.now().stopwatch());
    totals(canvas, area, vec![time], vec![("Pieces", game.stats().pieces.to_string())]);
    let help = canvas.bound(&[Command::Help], "help").keys;
    let more = if help.is_empty() { String::new() } else { format!("\n\n{help} shows the keys.") };
    canvas.message(area.inner(Margin::new(4, 0)), format!("{FIRST_ADVICE}{more}"));
}

fn pace(canvas: &mut Canvas, area: &mut Rect, game: &Game, report: &Report) {
    canvas.figure(area, "Pieces a second", format!("{:.2}", report.pieces_per_second));
    if area.height > LEAST_CHART_ROWS {
        take_bottom(area, 1);
    }
    let label = |pace| format!("{pace:.1}");
    let to = &game.now().clock();
    Chart { values: &report.pace, label, from: "0:00", to, marked: None }.draw(canvas, *area);
}

/// Whether two people played at this keyboard.
fn is_shared(play: &Play) -> bool {
    play.recording().setup().players > 1
}

/// The player's last board, and the rival's. A loser's board is grey only beside a winner's.
fn wells(play: &Play) -> (Well<'_>, Option<Well<'_>>) {
    let recording = play.recording();
    let rival = recording.games.ids().find(|&seat| seat != recording.own()).map(|seat| {
        let name = &recording.header().seats[seat.0].name;
        Well::new(recording.games.game(seat), words::capitalised(name))
    });
    let own = Well::new(recording.game(), words::own_label(play));
    (Well { is_grey: own.is_grey && rival.is_some(), ..own }, rival)
}

/// Draws the last boards as large as they fit, and returns the place for the page. The row under
/// that is free.
fn boards(canvas: &mut Canvas, window: Rect, own: &Well, rival: Option<&Well>) -> Rect {
    let (count, least) = if rival.is_some() { (2, WIDTH_BETWEEN) } else { (1, WIDTH) };
    let height = canvas.sized(HEIGHT, 2 * HEIGHT - 1);
    let fits = |&scale: &Scale| {
        let size = Well::size(own.game, scale, 0);
        count * (size.width + 1) + least <= window.width && size.height <= window.height
    };
    let Some(scale) = Scale::all(&canvas.palette).find(fits) else {
        return centred(window, WIDTH * canvas.pitch(), height);
    };
    let well = Well::size(own.game, scale, 2);
    let zoom = scale.zoom().max(1);
    let wells = count * (well.width + zoom);
    let page = (least + WIDTH_A_ZOOM * (zoom - 1)).min(window.width.saturating_sub(wells));
    let area = &mut centred(window, wells + page, well.height.max(height));
    own.draw(canvas, take_left(area, well.width), scale);
    take_left(area, zoom);
    let page = take_left(area, page);
    take_left(area, zoom);
    if let Some(rival) = rival {
        rival.draw(canvas, *area, scale);
    }
    page
}

/// In a short window the words are plain, to leave room for the figures.
fn lead(canvas: &mut Canvas, area: &mut Rect, text: &str, color: Color) {
    let line = Line::from(text).fg(canvas.palette.text(color)).centered();
    if area.height < LEAST_ROWS_FOR_BIG_LETTERS {
        return canvas.line(area, line.bold());
    }
    big::write(canvas, area, line, canvas.sized(Scale::Half, Scale::NORMAL));
    take_top(area, 1);
}

fn figure(game: &Game, ranked_by: RankedBy) -> u64 {
    match ranked_by {
        RankedBy::Score => game.stats().score,
        RankedBy::Combo => game.stats().best_combo.into(),
        RankedBy::Time | RankedBy::Survival => game.now().0,
        RankedBy::Grade => game.grade().map_or(0, Grade::number),
    }
}

/// Neither nought nor a false start is a personal best, even in an empty table.
fn is_a_best(game: &Game, ending: &Ending) -> bool {
    let is_nought = game.rules().mode.row().ranked_by.is_none_or(|by| figure(game, by) == 0);
    let is_first = matches!(ending.standing, Standing::Ranked { rank: 1, .. });
    is_first && !is_nought && !is_a_false_start(game)
}

fn headline(canvas: &mut Canvas, area: &mut Rect, game: &Game, ending: &Ending) {
    let text = match game.rules().mode.row().ranked_by {
        None | Some(RankedBy::Score) => grouped(game.stats().score),
        Some(RankedBy::Time) if game.outcome() == Outcome::Won => game.now().stopwatch(),
        Some(RankedBy::Grade) => format!("Grade {}", figures::grade(game)),
        Some(_) => figures::summary(game),
    };
    lead(canvas, area, &text, if is_a_best(game, ending) { Color::Orange } else { Color::Cyan });
}

fn winner(canvas: &mut Canvas, area: &mut Rect, play: &Play, [own, rival]: [&str; 2]) {
    let outcome = play.recording().game().outcome();
    let has_won = outcome == Outcome::Won;
    let (text, color) = if outcome == Outcome::Unfinished {
        ("Ended", Color::Cyan)
    } else if is_shared(play) {
        (if has_won { "P1 wins" } else { "P2 wins" }, Color::Green)
    } else if has_won {
        (if play.is_demo() { "A win" } else { "You win" }, Color::Green)
    } else {
        (if play.is_demo() { "A loss" } else { "You lose" }, Color::Red)
    };
    lead(canvas, area, text, color);
    let tally = play.tally();
    canvas.ends(&mut area.clone(), own.bold(), rival.bold());
    canvas.centred_line(area, format!(" {} - {} ", tally.won, tally.lost).bold());
}

/// The rank, and the distance from the personal best.
fn standing(canvas: &mut Canvas, area: &mut Rect, play: &Play, ending: &Ending) {
    if is_shared(play) {
        return;
    }
    let game = play.recording().game();
    let best = ending.previous_best.as_ref();
    let against_best = best.map(|best| distance(canvas, game, best)).unwrap_or_default();
    let (verdict, detail) = match ending.standing {
        Standing::Ranked { of, .. } if is_a_best(game, ending) => {
            (canvas.loud(format!("New personal best! Rank 1 of {of}"), Color::Orange), against_best)
        }
        Standing::Ranked { rank, of } => (format!("Rank {rank} of {of}").bold(), against_best),
        Standing::Awaited => Default::default(),
        Standing::NotKept => ("Not ranked".into(), canvas.faint("The score was not kept").into()),
        Standing::Unranked => ("Not ranked".into(), canvas.faint(why_unranked(play)).into()),
    };
    canvas.centred_line(area, verdict);
    canvas.centred_line(area, detail);
}

fn distance(canvas: &Canvas, game: &Game, best: &Score) -> Line<'static> {
    let own = figure(game, best.ranked_by);
    let (sign, color) = if own < best.figure() { ('-', Color::Red) } else { ('+', Color::Green) };
    let gap = match best.ranked_by {
        RankedBy::Time => words::gap(canvas, game.now(), Ticks(best.time_ms)),
        RankedBy::Grade => {
            let reached = format!("{} at level {}", best.headline(), best.level);
            return canvas
                .faint(format!("Best before: {reached} in {}", Ticks(best.time_ms).clock()))
                .into();
        }
        by => canvas.loud(format!("{sign}{}", by.show(own.abs_diff(best.figure()))), color),
    };
    gap + canvas.faint(format!(" on the best, {}", best.headline()))
}

fn why_unranked(play: &Play) -> &'static str {
    if play.is_demo() {
        return "The bot played";
    }
    match play.recording().ranking() {
        Err(Unranked::Mode) => "This mode never is",
        Err(Unranked::Practice) => "This was practice",
        Err(Unranked::NotPlayed) => "No key was played",
        Err(Unranked::Rewound) => "Time was given back",
        Err(Unranked::NotWon) => "Only a win counts in this mode",
        Ok(_) => "It went on in another terminal",
    }
}

/// How the game went.
fn course(game: &Game, report: &Report) -> Vec<Total> {
    let totals = &report.totals;
    let mut course = vec![
        ("Score", grouped(totals.score)),
        ("Time", game.now().stopwatch()),
        ("Lines", grouped(totals.lines)),
    ];
    if game.rules().mode.is_race() {
        course.push(("Keys a piece", format!("{:.2}", report.keys_per_piece)));
    } else {
        course.push(("Level", report.level.to_string()));
    }
    course.push(("Pieces", grouped(totals.pieces)));
    if figures::is_classic(game) {
        course.push(("Points a line", grouped(totals.score / totals.lines.max(1))));
    } else {
        course.push(("Finesse", figures::finesse(game)));
    }
    if game.rules().attack != AttackTable::Guideline {
        course.push(("Attack a piece", figures::attack_per_piece(game)));
    }
    course
}

/// What was cleared, in the terms that the rules reward.
fn cleared(game: &Game, report: &Report) -> Vec<Total> {
    let clears = &report.clears;
    let mut cleared = vec![
        ("Singles", clears.singles.to_string()),
        ("Doubles", clears.doubles.to_string()),
        ("Triples", clears.triples.to_string()),
        ("Tetrises", clears.tetrises.to_string()),
    ];
    if figures::is_classic(game) {
        let burned = clears.singles + 2 * clears.doubles + 3 * clears.triples;
        cleared.push(("Lines burned", burned.to_string()));
        cleared.push(("Tetris rate", figures::tetris_rate(game)));
    } else {
        cleared.push(spins(game, report));
        cleared.push(finest_feat(report));
    }
    if game.rules().attack != AttackTable::Guideline {
        cleared.push(("VS score", figures::vs_score(game)));
    }
    cleared
}

fn spins(game: &Game, report: &Report) -> Total {
    if game.shapes().has_all_spins() {
        ("Spins", report.clears.spins.to_string())
    } else {
        ("T-spins", report.clears.t_spins.to_string())
    }
}

fn finest_feat(report: &Report) -> Total {
    if report.clears.perfect > 0 {
        ("Perfect clears", report.clears.perfect.to_string())
    } else if report.best_chain > 1 {
        ("Best chain", report.best_chain.to_string())
    } else {
        ("Best combo", report.best_combo.to_string())
    }
}

/// Two columns of figures.
fn totals(canvas: &mut Canvas, area: &mut Rect, left: Vec<Total>, right: Vec<Total>) {
    let gap = canvas.sized(4, 8);
    let half = area.width.saturating_sub(gap) / 2;
    for (left, right) in left.into_iter().zip(right) {
        let row = &mut take_top(area, canvas.pitch());
        canvas.figure(&mut take_left(row, half), left.0, left.1);
        take_left(row, gap);
        canvas.figure(row, right.0, right.1);
    }
}

/// Each player's figures on the side of their board.
fn both_players(canvas: &mut Canvas, area: &mut Rect, games: [&Game; 2]) {
    let mut row = |label: &str, value: fn(&Game) -> String| {
        let [own, other] = games.map(value);
        let row = take_top(area, canvas.pitch());
        canvas.centred_line(&mut row.clone(), canvas.faint(label));
        canvas.ends(&mut row.clone(), own, other.into());
    };
    row("Rows sent", |game| game.stats().sent.to_string());
    row("Attack a minute", figures::attack);
    row("Attack a piece", figures::attack_per_piece);
    row("VS score", figures::vs_score);
    row("Pieces a second", figures::pace);
    row("Lines", |game| game.stats().lines.to_string());
    row("Best combo", |game| game.stats().best_combo.to_string());
}

/// In a race, the last few splits against those of the personal best.
fn splits(canvas: &mut Canvas, area: &mut Rect, game: &Game, ending: &Ending) {
    let best = ending.previous_best.as_ref().map_or(&[][..], |best| &best.splits_ms);
    let split = |(place, own): (usize, Ticks)| match best.get(place) {
        Some(&best) => [Span::raw("  "), words::gap(canvas, own, Ticks(best))],
        None => [Span::raw("  "), own.stopwatch().into()],
    };
    let splits = &game.stats().splits;
    let mode = game.rules().mode;
    if mode.is_race() && !mode.is_battle() && splits.len() > 0 {
        let latest = splits.iter().enumerate().skip(splits.len().saturating_sub(SPLITS_SHOWN));
        let line = Line::from_iter(latest.flat_map(split)).right_aligned();
        canvas.line(&mut area.clone(), canvas.faint("Splits"));
        canvas.line(area, line);
    }
}
