//! The result of a game: its main figure and how that compares, its other figures and its pace.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_left, take_top};
use super::chart::Chart;
use super::hints::hint;
use super::tiles::Scale;
use super::well::Well;
use super::{big, figures, play, words};
use crate::app::{Ending, Play, Standing};
use crate::board::Color;
use crate::game::{AttackTable, Game, Outcome, RankedBy, Ticks, grouped};
use crate::notation::printable;
use crate::replay::{Report, Unranked};
use crate::settings::Command;
use crate::store::Score;

/// The least width of the page beside one board, and between two.
const WIDTH: u16 = 52;
const WIDTH_BETWEEN: u16 = 34;
const HEIGHT: u16 = 23;

pub fn draw(canvas: &mut Canvas, play: &Play, ending: &Ending) {
    let (game, report) = (play.recording().game(), Report::of(play.recording()));
    let (own, rival) = wells(play);
    let hints = [
        hint("enter", if rival.is_some() { "rematch" } else { "again" }),
        hint("v", "replay"),
        hint("g", "review"),
        canvas.bound(&[Command::Undo], "undo").when(play::can_undo(play)),
        canvas.quit_hint(),
        hint("esc", "menu"),
    ];
    let title = if is_shared(play) { "Two players" } else { words::ending(game, play.is_demo()) };
    let area = boards(canvas, &own, rival.as_ref());
    let area = &mut canvas.page(area, title, &hints);
    let gap = u16::from(area.height >= HEIGHT - 2);
    take_top(area, canvas.spacing());
    match &rival {
        Some(rival) => winner(canvas, area, play, [&own.label, &rival.label]),
        None => headline(canvas, area, game, ending),
    }
    standing(canvas, area, play, ending);
    take_top(area, gap);
    match &rival {
        Some(rival) => both_players(canvas, area, [game, rival.game]),
        None => totals(canvas, area, game, &report),
    }
    splits(canvas, area, game, ending);
    take_top(area, gap);
    canvas.figure(area, "Pieces a second", format!("{:.2}", report.pieces_per_second));
    area.height -= u16::from(area.height > 5);
    let (label, to) = (|pace| format!("{pace:.1}"), &game.now().clock());
    Chart { values: &report.pace, label, from: "0:00", to, marked: None }.draw(canvas, *area);
}

/// Whether two people played at this keyboard.
fn is_shared(play: &Play) -> bool {
    play.recording().setup().players > 1
}

/// The player's last board, and the rival's. A loser's board is grey only beside a winner's.
fn wells(play: &Play) -> (Well<'_>, Option<Well<'_>>) {
    let (recording, seats) = (play.recording(), &play.recording().header().seats);
    let rival = recording.games.ids().find(|&seat| seat != recording.own()).map(|seat| {
        Well::new(recording.games.game(seat), words::capitalised(&printable(&seats[seat.0].name)))
    });
    let own = Well::new(recording.game(), play::label(play));
    (Well { is_grey: own.is_grey && rival.is_some(), ..own }, rival)
}

/// Draws the last boards as large as they fit, and returns the place for the page.
fn boards(canvas: &mut Canvas, own: &Well, rival: Option<&Well>) -> Rect {
    let (count, least) = if rival.is_some() { (2, WIDTH_BETWEEN) } else { (1, WIDTH) };
    let (window, height) = (canvas.buffer.area, HEIGHT + (HEIGHT - 1) * canvas.spacing());
    let fits = |&scale: &Scale| {
        let size = Well::size(own.game, scale, 0);
        count * (size.width + 1) + least <= window.width && size.height <= window.height
    };
    let Some(scale) = Scale::all(&canvas.palette).find(fits) else {
        return centred(window, WIDTH * (1 + canvas.spacing()), height);
    };
    let (well, zoom) = (Well::size(own.game, scale, 2), scale.zoom().max(1));
    let wells = count * (well.width + zoom);
    let page = (least + 36 * (zoom - 1)).min(window.width.saturating_sub(wells));
    let area = &mut centred(window, wells + page, well.height.max(height));
    own.draw(canvas, take_left(area, well.width), scale);
    take_left(area, zoom);
    let page = take_left(area, page);
    take_left(area, zoom);
    rival.inspect(|rival| rival.draw(canvas, *area, scale));
    page
}

/// In a short window the words are plain, to leave room for the figures.
fn lead(canvas: &mut Canvas, area: &mut Rect, text: &str, color: Color) {
    let line = Line::from(text).fg(canvas.palette.text(color)).centered();
    let largest = if canvas.is_large() { Scale::NORMAL } else { Scale::Half };
    if area.height < 15 {
        return canvas.line(area, line.bold());
    }
    big::write(canvas, area, line, largest);
    take_top(area, 1);
}

fn figure(game: &Game, ranked_by: RankedBy) -> u64 {
    match ranked_by {
        RankedBy::Score => game.stats().score,
        RankedBy::Combo => game.stats().best_combo.into(),
        RankedBy::Time | RankedBy::Survival => game.now().0,
    }
}

/// Nought is no personal best, even in an empty table.
fn is_a_best(game: &Game, ending: &Ending) -> bool {
    let is_nought = game.rules().mode.row().ranked_by.is_none_or(|by| figure(game, by) == 0);
    !is_nought && matches!(ending.standing, Standing::Ranked { rank: 1, .. })
}

fn headline(canvas: &mut Canvas, area: &mut Rect, game: &Game, ending: &Ending) {
    let text = match game.rules().mode.row().ranked_by {
        None | Some(RankedBy::Score) => grouped(game.stats().score),
        Some(RankedBy::Time) if game.outcome() == Outcome::Won => game.now().stopwatch(),
        Some(_) => figures::summary(game),
    };
    lead(canvas, area, &text, if is_a_best(game, ending) { Color::Orange } else { Color::Cyan });
}

fn winner(canvas: &mut Canvas, area: &mut Rect, play: &Play, [own, rival]: [&str; 2]) {
    let (text, color) = match play.recording().game().outcome() {
        Outcome::Unfinished => ("Ended", Color::Cyan),
        Outcome::Won if is_shared(play) => ("P1 wins", Color::Green),
        Outcome::Won => (if play.is_demo() { "A win" } else { "You win" }, Color::Green),
        _ if is_shared(play) => ("P2 wins", Color::Green),
        _ => (if play.is_demo() { "A loss" } else { "You lose" }, Color::Red),
    };
    lead(canvas, area, text, color);
    let tally = play.tally();
    canvas.ends(&mut area.clone(), own.bold(), rival.bold());
    canvas.centred_line(area, format!(" {} - {} ", tally.won, tally.lost).bold());
}

/// The rank, and the distance from the personal best.
fn standing(canvas: &mut Canvas, area: &mut Rect, play: &Play, ending: &Ending) {
    let (game, best) = (play.recording().game(), ending.previous_best.as_ref());
    let against_best = best.map(|best| distance(canvas, game, best)).unwrap_or_default();
    let (verdict, detail) = match ending.standing {
        _ if is_shared(play) => return,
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
        by => canvas.loud(format!("{sign}{}", by.show(own.abs_diff(best.figure()))), color),
    };
    gap + canvas.faint(format!(" on the best, {}", best.headline()))
}

fn why_unranked(play: &Play) -> &'static str {
    match play.recording().ranking() {
        _ if play.is_demo() => "The bot played",
        Err(Unranked::Mode) => "This mode never is",
        Err(Unranked::Practice) => "This was practice",
        Err(Unranked::NotPlayed) => "No key was played",
        Err(Unranked::Rewound) => "Time was given back",
        Err(Unranked::NotWon) => "Only a win counts in this mode",
        Ok(_) => "It went on in another terminal",
    }
}

/// Two columns: how the game went, and what was cleared.
fn totals(canvas: &mut Canvas, area: &mut Rect, game: &Game, report: &Report) {
    let Report { totals, clears, .. } = report;
    let mut left = vec![
        ("Score", grouped(totals.score)),
        ("Time", game.now().stopwatch()),
        ("Lines", grouped(totals.lines)),
        match game.rules().mode.is_race() {
            true => ("Keys a piece", format!("{:.2}", report.keys_per_piece)),
            false => ("Level", report.level.to_string()),
        },
        ("Pieces", grouped(totals.pieces)),
        match figures::is_classic(game) {
            true => ("Tetris rate", figures::tetris_rate(game)),
            false => ("Finesse", figures::finesse(game)),
        },
    ];
    let right = [
        ("Singles", clears.singles),
        ("Doubles", clears.doubles),
        ("Triples", clears.triples),
        ("Tetrises", clears.tetrises),
        if game.shapes().has_all_spins() {
            ("Spins", clears.spins)
        } else {
            ("T-spins", clears.t_spins)
        },
        match (clears.perfect, report.best_chain) {
            (1.., _) => ("Perfect clears", clears.perfect),
            (_, 2..) => ("Best chain", report.best_chain),
            _ => ("Best combo", report.best_combo),
        },
    ];
    let mut right = Vec::from(right.map(|(name, count)| (name, count.to_string())));
    if game.rules().attack != AttackTable::Guideline {
        left.push(("Attack a piece", figures::attack_per_piece(game)));
        right.push(("VS score", figures::vs_score(game)));
    }
    let pitch = 1 + canvas.spacing();
    for ((label, value), (name, count)) in left.into_iter().zip(right) {
        let (mut row, half) = (take_top(area, pitch), area.width.saturating_sub(4 * pitch) / 2);
        canvas.figure(&mut take_left(&mut row, half), label, value);
        take_left(&mut row, 4 * pitch);
        canvas.figure(&mut row, name, count);
    }
}

/// Each player's figures on the side of their board.
fn both_players(canvas: &mut Canvas, area: &mut Rect, games: [&Game; 2]) {
    let mut row = |label: &str, value: fn(&Game) -> String| {
        let ([own, other], row) = (games.map(value), take_top(area, 1 + canvas.spacing()));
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
    let (splits, mode) = (&game.stats().splits, game.rules().mode);
    if mode.is_race() && !mode.is_battle() && splits.len() > 0 {
        let latest = splits.iter().enumerate().skip(splits.len().saturating_sub(4));
        let line = Line::from_iter(latest.flat_map(split)).right_aligned();
        canvas.line(&mut area.clone(), canvas.faint("Splits"));
        canvas.line(area, line);
    }
}
