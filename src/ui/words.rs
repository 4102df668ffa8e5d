//! The words for goals, values and clears, so that every screen uses the same ones.

use ratatui::prelude::*;

use super::canvas::Canvas;
use crate::board::{Color, Spin};
use crate::game::{Game, Goal, LineClear, Mode, Outcome, Scoring, Ticks};
use crate::notation::printable;
use crate::settings::{Deal, Settings};

pub fn capitalised(text: &str) -> String {
    text.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}

pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What the title calls a game.
pub fn game_name(settings: &Settings) -> String {
    let rules = &settings.rules;
    if settings.deal == Deal::Daily {
        "Daily".into()
    } else if rules.mode == Mode::default() && rules.scoring == Scoring::Nes {
        "Classic".into()
    } else {
        capitalised(rules.mode.name())
    }
}

/// The value of a setting as a menu shows it, with its unit.
pub fn value(key: &str, value: &str) -> String {
    let unit = match (key, value) {
        (_, "true") => return "on".into(),
        (_, "false") => return "off".into(),
        ("countdown", "0ms") | (_, "") => return "none".into(),
        _ if value.parse::<f64>().is_err() => "",
        ("width", _) => " columns",
        ("height", _) => " rows",
        ("gravity", "1") => " row/s",
        ("gravity", _) => " rows/s",
        ("next", "1") => " piece",
        ("next", _) => " pieces",
        ("soft-drop", _) => "×",
        _ => "",
    };
    printable(value) + unit
}

pub fn goal(settings: &Settings) -> String {
    match settings.rules.goal() {
        Goal::Endless | Goal::Combo | Goal::Survive => settings.rules.mode.row().aim.into(),
        Goal::Lines(lines) => format!("Clear {}", counted(lines, "line")),
        Goal::Time(time) => format!("Score all you can in {}", time.clock()),
        Goal::Garbage(rows) => format!("Dig through {} of garbage", counted(rows, "row")),
        Goal::Outlast if settings.players > 1 => "Outlast each other".into(),
        Goal::Outlast => format!("Outlast the {} bot", settings.opponent_name()),
    }
}

/// The goal, and what sets the mode apart.
pub fn mode(settings: &Settings) -> String {
    let rules = &settings.rules;
    let row = rules.mode.row();
    let speeds_up = row.about.is_empty() && rules.gravity.is_none() && !rules.mode.is_timed();
    goal(settings) + if speeds_up { ", as the pieces speed up" } else { row.about }
}

pub fn ending(game: &Game, watched: bool) -> &'static str {
    match (game.outcome(), game.rules().goal()) {
        (Outcome::Won, _) if watched => "A win!",
        (Outcome::Won, Goal::Time(_)) => "Time up!",
        (Outcome::Won, _) => "You win!",
        (Outcome::Failed, Goal::Combo) => "Combo broken",
        (Outcome::ToppedOut | Outcome::Failed, _) => "Game over",
        (Outcome::Unfinished, _) => "Game ended",
    }
}

/// The lines of a call-out.
pub fn line_clear(line_clear: LineClear) -> Vec<String> {
    let rows = match line_clear.rows {
        ..=4 => ["", "single", "double", "triple", "tetris!"][line_clear.rows as usize].into(),
        rows => format!("{rows} lines!"),
    };
    let mut lines = match line_clear.spin {
        Some(Spin::Full) => vec![format!("T-spin {rows}")],
        Some(Spin::Mini) => vec!["Mini T-spin".into(), rows],
        None => vec![capitalised(&rows)],
    };
    lines.retain(|line| !line.is_empty());
    lines.extend((line_clear.chain > 1).then(|| format!("Chain ×{}", line_clear.chain)));
    lines.extend(line_clear.perfect.then(|| "Perfect clear".into()));
    lines.extend(line_clear.back_to_back.then(|| "Back-to-back".into()));
    lines.extend((line_clear.combo > 0).then(|| format!("Combo ×{}", line_clear.combo)));
    lines
}

/// How far behind or ahead of the best a time is, in seconds.
pub fn gap(canvas: &Canvas, own: Ticks, best: Ticks) -> Span<'static> {
    let seconds = (own.0 as f64 - best.0 as f64) / 1000.0;
    let color = if own <= best { Color::Green } else { Color::Red };
    format!("{seconds:+.2}").fg(canvas.palette.text(color))
}

pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["th", "st", "nd", "rd"].get(place).unwrap_or(&"th"))
}
