//! The figures that each mode shows during a game, the most telling first.

use ratatui::prelude::*;

use super::canvas::Canvas;
use super::seat_view::{Figure, SeatView};
use super::words;
use crate::board::Color;
use crate::game::{
    AttackTable, FigureKind, Game, Goal, Grade, Master, RankedBy, Scoring, Ticks, grouped,
};

/// The time left is red from here on.
const LAST_SECONDS: Ticks = Ticks::seconds(10);
/// So many pieces without an I are a drought, by the custom of classic tournaments.
const DROUGHT: u32 = 13;

pub fn figure(label: &str, short: &'static str, value: impl Into<Span<'static>>) -> Figure {
    Figure { label: label.into(), short, value: value.into() }
}

/// The share of the way to its goal, its next level or its next grade that a game has come.
pub fn progress(game: &Game) -> Option<f64> {
    let stats = game.stats();
    let rules = game.rules();
    let (done, whole) = match rules.goal() {
        Goal::Lines(lines) => (stats.lines.into(), lines.into()),
        Goal::Garbage(rows) => (stats.dug.into(), rows.into()),
        Goal::Time(time) => (game.now().0, time.0),
        Goal::Endless if rules.mode.row().levels_up => {
            let behind = lines_on_this_level(game, (0..stats.lines).rev());
            (behind, behind + lines_on_this_level(game, stats.lines..))
        }
        Goal::Level(_) => {
            let least = game.grade()?.least_score();
            let next = next_grade_score(game)?;
            (stats.score.min(next) - least, next - least)
        }
        Goal::Endless | Goal::Outlast | Goal::Combo | Goal::Survive => return None,
    };
    Some(done as f64 / whole as f64)
}

/// How many of these counts of lines in turn belong to the game's present level.
fn lines_on_this_level(game: &Game, counts: impl Iterator<Item = u32>) -> u64 {
    counts.take_while(|&lines| game.rules().level_at(lines) == game.level()).count() as u64
}

fn next_grade_score(game: &Game) -> Option<u64> {
    game.master()?.next_grade_score(game.stats().score)
}

pub fn grade(game: &Game) -> &'static str {
    game.grade().map_or("-", Grade::name)
}

/// In master, the level comes with the end of its section.
fn level(game: &Game) -> String {
    match game.master() {
        Some(master) => {
            format!("{}/{}", game.level(), Master::section_end(master.sections().len()))
        }
        None => game.level().to_string(),
    }
}

/// The one figure to show where there is room for no other.
pub fn summary(game: &Game) -> String {
    let stats = game.stats();
    match game.rules().goal() {
        Goal::Endless => grouped(stats.score),
        Goal::Lines(lines) => format!("{}/{lines}", stats.lines),
        Goal::Time(time) => time_left(game, time),
        Goal::Garbage(rows) => format!("{}/{rows}", stats.dug),
        Goal::Outlast => format!("Sent {}", stats.sent),
        Goal::Combo => format!("Combo {}", stats.best_combo),
        Goal::Survive => game.now().clock(),
        Goal::Level(_) => format!("{} at {}", grade(game), game.level()),
    }
}

fn time_left(game: &Game, limit: Ticks) -> String {
    (limit - game.now() + Ticks(999)).clock()
}

pub fn pace(game: &Game) -> String {
    format!("{:.2}", rate(game, game.stats().pieces))
}

pub fn attack(game: &Game) -> String {
    format!("{:.1}", 60.0 * rate(game, game.stats().attack))
}

pub fn attack_per_piece(game: &Game) -> String {
    format!("{:.2}", game.stats().attack_per_piece())
}

pub fn vs_score(game: &Game) -> String {
    format!("{:.1}", game.stats().vs_score(game.now()))
}

/// So many a second. It changes only with a lock or a new second, so it costs few redraws.
fn rate(game: &Game, count: u32) -> f64 {
    let last_lock = game.stats().locks.last().unwrap_or_default();
    let last_second = Ticks::seconds(game.now().0 / 1000);
    let time = if game.is_over() { game.now() } else { last_lock.max(last_second) };
    f64::from(count) * 1000.0 / time.0.max(1000) as f64
}

pub fn is_classic(game: &Game) -> bool {
    game.rules().scoring == Scoring::Nes
}

/// The share of lines that were cleared four at a time.
pub fn tetris_rate(game: &Game) -> String {
    let stats = game.stats();
    (400 * stats.clears[3]).checked_div(stats.lines).map_or("-".into(), |rate| format!("{rate}%"))
}

/// The share of pieces that took no more keys than they needed.
pub fn finesse(game: &Game) -> String {
    let stats = game.stats();
    let clean = (100 * (stats.judged - stats.faults)).checked_div(stats.judged);
    clean.map_or("-".into(), |clean| format!("{clean}%"))
}

pub fn of(canvas: &Canvas, view: &SeatView) -> Vec<Figure> {
    let game = view.well.game;
    let stats = game.stats();
    let mut figures = Vec::from_iter(kinds(game).into_iter().map(|kind| show(canvas, game, kind)));
    if game.rules().attack.counts_back_to_backs() {
        // A short panel drops its last figures, so these come early.
        figures.splice(1..1, back_to_back(canvas, game));
    }
    figures.extend(record(canvas, view));
    if is_classic(game) {
        let drought = warning(canvas, stats.drought.to_string(), stats.drought >= DROUGHT);
        figures.push(figure("Tetris rate", "TRT", tetris_rate(game)));
        figures.push(figure("Drought", "DRT", drought));
        figures.push(figure("Burn", "BRN", stats.burn.to_string()));
    }
    let wants_finesse = canvas.cx.preferences().look.coach || game.rules().mode.row().shows_finesse;
    if view.is_coached && wants_finesse {
        figures.push(figure("Finesse", "Finesse", finesse(game)));
    }
    figures
}

/// The mode's figures. A goal of lines that the player has set leads, in place of their count.
fn kinds(game: &Game) -> Vec<FigureKind> {
    let mut kinds = game.rules().mode.row().figures.to_vec();
    if matches!(game.rules().goal(), Goal::Lines(_)) {
        kinds.retain(|kind| {
            !matches!(kind, FigureKind::Left | FigureKind::Lines | FigureKind::NextLevel)
        });
        kinds.insert(0, FigureKind::Left);
    }
    kinds
}

fn show(canvas: &Canvas, game: &Game, kind: FigureKind) -> Figure {
    let stats = game.stats();
    match kind {
        FigureKind::Left => left(canvas, game),
        FigureKind::Score => figure("Score", "Score", grouped(stats.score)),
        FigureKind::Level => figure("Level", "Level", level(game)),
        FigureKind::NextLevel => {
            let lines = lines_on_this_level(game, stats.lines..) as u32;
            figure("Next in", "Next", words::counted(lines, "line"))
        }
        FigureKind::Lines => figure("Lines", "Lines", stats.lines.to_string()),
        FigureKind::Time => figure("Time", "Time", time(canvas, game)),
        FigureKind::Pieces => figure("Pieces", "Used", stats.pieces.to_string()),
        FigureKind::Pace => figure("Pieces/s", "PPS", pace(game)),
        FigureKind::Sent => figure("Sent", "Sent", stats.sent.to_string()),
        FigureKind::Attack => figure("Attack/min", "APM", attack(game)),
        FigureKind::Combo => figure("Combo", "Combo", stats.best_combo.to_string()),
        FigureKind::Grade => figure("Grade", "Grade", grade(game)),
        FigureKind::NextGrade => {
            figure("Next grade", "Next", next_grade_score(game).map_or("-".into(), grouped))
        }
    }
}

/// The back-to-back count, and the surge that it has stored.
fn back_to_back(canvas: &Canvas, game: &Game) -> Vec<Figure> {
    let count = game.streak().back_to_backs();
    let mut figures = vec![figure("Back-to-back", "B2B", format!("×{count}"))];
    if game.rules().attack == AttackTable::Tetrio {
        let surge = game.rules().attack.surge(count);
        figures.push(figure("Surge", "Surge", warning(canvas, surge.to_string(), surge > 0)));
    }
    figures
}

/// What is left until the goal.
fn left(canvas: &Canvas, game: &Game) -> Figure {
    let count =
        |label, goal: u32, done| figure(label, "Left", goal.saturating_sub(done).to_string());
    match game.rules().goal() {
        Goal::Lines(goal) => count("Lines left", goal, game.stats().lines),
        Goal::Garbage(goal) => count("Rows left", goal, game.stats().dug),
        Goal::Time(limit) => {
            let is_short = limit - game.now() <= LAST_SECONDS;
            figure("Time left", "Left", warning(canvas, time_left(game, limit), is_short))
        }
        _ => figure("Left", "Left", "-"),
    }
}

fn time(canvas: &Canvas, game: &Game) -> String {
    let now = game.now();
    if game.rules().has_stopwatch() && (canvas.cx.shows_effects() || game.is_over()) {
        format!("{}.{}", now.clock(), now.0 / 100 % 10)
    } else {
        now.clock()
    }
}

fn warning(canvas: &Canvas, text: String, is_due: bool) -> Span<'static> {
    if is_due { canvas.loud(text, Color::Red) } else { text.into() }
}

/// The personal best, or in a race how the latest split compares with it.
fn record(canvas: &Canvas, view: &SeatView) -> Option<Figure> {
    let game = view.well.game;
    let splits = &game.stats().splits;
    if game.rules().has_stopwatch()
        && let Some(latest) = splits.last()
    {
        let split = match view.best.and_then(|best| best.splits_ms.get(splits.len() - 1)) {
            Some(&best) => words::gap(canvas, latest, Ticks(best)),
            None => latest.clock().into(),
        };
        return Some(figure(&format!("At {}", 10 * splits.len()), "Split", split));
    }
    let best = view.best?;
    let best = if best.ranked_by.is_a_time() {
        Ticks(best.time_ms).clock().into()
    } else if best.ranked_by == RankedBy::Score && best.score < game.stats().score {
        "passed".fg(canvas.palette.text(Color::Orange))
    } else {
        best.headline().into()
    };
    Some(figure("Best", "Best", best))
}

#[cfg(test)]
mod tests {
    use crate::testing::played;

    #[test]
    fn the_pace_falls_with_the_clock_while_no_piece_locks() {
        let pace = |wait| {
            let script = format!("500 hard-drop 600 hard-drop {wait}");
            super::pace(played("mode=versus", &script).game())
        };
        assert_eq!([0, 899, 900, 8000].map(pace), ["1.82", "1.82", "1.00", "0.22"]);
    }
}
