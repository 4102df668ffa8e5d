//! The words for goals, values and clears, so that every screen uses the same ones.

use ratatui::prelude::*;

use super::canvas::Canvas;
use crate::app::Play;
use crate::board::{Color, Spin};
use crate::game::{Game, Goal, LineClear, Mode, Outcome, Scoring, Ticks};
use crate::settings::{Deal, Setting, Setup, Value};

pub fn capitalised(text: &str) -> String {
    text.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }).collect()
}

pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// What the title calls a game.
pub fn game_name(setup: &Setup) -> String {
    let rules = &setup.rules;
    if setup.deal == Deal::Daily {
        "Daily".into()
    } else if rules.mode == Mode::default() && rules.scoring == Scoring::Nes {
        "Classic".into()
    } else {
        capitalised(rules.mode.name())
    }
}

/// The value of a setting as a menu shows it, with its unit.
pub fn value(value: &Value) -> String {
    let setting = value.setting();
    let text = value.to_string();
    if setting.may_name_a_file() {
        return text.rsplit(['/', '\\']).next().unwrap_or_default().into();
    }
    let unit = match (setting, text.as_str()) {
        (_, "true") => return "on".into(),
        (_, "false") => return "off".into(),
        (Setting::Countdown, "0ms") | (_, "") => return "none".into(),
        (_, word) if word.parse::<f64>().is_err() => "",
        (Setting::Width, _) => " columns",
        (Setting::Height, _) => " rows",
        (Setting::Gravity, "1") => " row/s",
        (Setting::Gravity, _) => " rows/s",
        (Setting::Next, "1") => " piece",
        (Setting::Next, _) => " pieces",
        (Setting::SoftDrop, _) => "×",
        _ => "",
    };
    text + unit
}

pub fn goal(setup: &Setup) -> String {
    match setup.rules.goal() {
        Goal::Endless | Goal::Combo | Goal::Survive => setup.rules.mode.row().aim.into(),
        Goal::Lines(lines) => format!("Clear {}", counted(lines, "line")),
        Goal::Time(time) => format!("Score all you can in {}", time.clock()),
        Goal::Garbage(rows) => format!("Dig through {} of garbage", counted(rows, "row")),
        Goal::Level(level) => format!("Reach level {level}"),
        Goal::Outlast if setup.players > 1 => "Outlast each other".into(),
        Goal::Outlast => format!("Outlast the {} bot", setup.opponent_name()),
    }
}

/// The goal, and what sets the mode apart.
pub fn mode(setup: &Setup) -> String {
    let rules = &setup.rules;
    let row = rules.mode.row();
    let speeds_up = row.about.is_empty() && rules.gravity.is_none() && !rules.mode.is_timed();
    goal(setup) + if speeds_up { ", as the pieces speed up" } else { row.about }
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

/// A spin, by the name of its piece.
pub fn spin(line_clear: LineClear) -> String {
    format!("{}-spin", line_clear.spun_by.unwrap_or('T'))
}

/// The lines of a call-out.
pub fn line_clear(line_clear: LineClear) -> Vec<String> {
    let rows = match line_clear.rows {
        ..=4 => ["", "single", "double", "triple", "tetris!"][line_clear.rows as usize].into(),
        rows => format!("{rows} lines!"),
    };
    let mut lines = match line_clear.spin {
        Some(Spin::Full) => vec![format!("T-spin {rows}")],
        Some(Spin::Mini) if line_clear.spun_by.is_none() => vec!["Mini T-spin".into(), rows],
        Some(Spin::Mini) => vec![format!("{} {rows}", spin(line_clear))],
        None => vec![capitalised(&rows)],
    };
    lines.retain(|line| !line.is_empty());
    lines.extend((line_clear.chain > 1).then(|| format!("Chain ×{}", line_clear.chain)));
    lines.extend(line_clear.perfect.then(|| "Perfect clear".into()));
    match line_clear.back_to_backs {
        0 => {}
        1 => lines.push("Back-to-back".into()),
        count => lines.push(format!("Back-to-back ×{count}")),
    }
    lines.extend((line_clear.combo > 0).then(|| format!("Combo ×{}", line_clear.combo)));
    lines
}

/// How far behind or ahead of the best a time is, in seconds.
pub fn gap(canvas: &Canvas, own: Ticks, best: Ticks) -> Span<'static> {
    let seconds = (own.0 as f64 - best.0 as f64) / 1000.0;
    let color = if own <= best { Color::Green } else { Color::Red };
    format!("{seconds:+.2}").fg(canvas.palette.text(color))
}

#[cfg(unix)]
pub fn ordinal(place: usize) -> String {
    format!("{place}{}", ["th", "st", "nd", "rd"].get(place).unwrap_or(&"th"))
}

/// The words under the player's well.
pub fn own_label(play: &Play) -> String {
    let recording = play.recording();
    let mode = recording.game().rules().mode;
    if let Some(demo) = play.demo {
        format!("Bot · {:.1}/s", 1000.0 / demo.pace().0 as f64)
    } else if recording.setup().players > 1 {
        "Player 1".into()
    } else if play.editor.is_some() {
        "Your position".into()
    } else if mode.row().ranked_by.is_some() && recording.is_practice() {
        "Practice".into()
    } else if mode.is_battle() {
        "You".into()
    } else {
        game_name(recording.setup())
    }
}
