//! `tetris stats`: how each table of scores is going, and the progress in training.

use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;
use strum::VariantArray;

use super::output;
use crate::store::{AVERAGED, Leaderboard, Measure, Progress, Store};
use crate::training::puzzle;

const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const GAMES_DRAWN: usize = 24;

#[derive(Serialize)]
struct Figures {
    average: Option<f64>,
    trend: Vec<f64>,
}

#[derive(Serialize)]
struct Table {
    table: String,
    games: usize,
    best: Option<u64>,
    result: Figures,
    pieces_per_second: Figures,
    keys_per_piece: Figures,
    finesse: Figures,
    accuracy: Figures,
}

#[derive(Serialize)]
struct Printed {
    modes: Vec<Table>,
    training: Progress,
}

impl Table {
    fn of(title: String, games: &Leaderboard) -> Self {
        let figures = |measure| {
            let trend = games.trend(measure);
            Figures { average: trend.average(), trend: trend.values }
        };
        Self {
            table: title,
            games: games.games,
            best: games.best().map(|best| best.figure()),
            result: figures(Measure::Result),
            pieces_per_second: figures(Measure::Speed),
            keys_per_piece: figures(Measure::Keys),
            finesse: figures(Measure::Finesse),
            accuracy: figures(Measure::Accuracy),
        }
    }
}

pub fn run(store: &mut Store, as_json: bool) -> Result<String> {
    let mut text = String::new();
    let mut modes = Vec::new();
    for table in store.tables() {
        let games = store.leaderboard_with_accuracy(&table.key);
        // A club has tables that this player has no game in.
        if games.games > 0 {
            describe(&mut text, &table.title, &games)?;
            modes.push(Table::of(table.title, &games));
        }
    }
    let training = store.progress();
    if as_json {
        return output::json(&Printed { modes, training });
    }
    if modes.is_empty() {
        writeln!(text, "No ranked games yet. Finish one, and it will be here.\n")?;
    }
    let puzzles = puzzle::built_in();
    let solved = puzzles.iter().filter(|puzzle| training.solved.contains(&puzzle.name)).count();
    writeln!(text, "Puzzles: {solved} of {} solved", puzzles.len())?;
    for (start, tally) in &training.perfect {
        write!(text, "Perfect clears, {start}: {}%", tally.rate().unwrap_or(0))?;
        writeln!(text, " of {}, best streak {}", tally.deals, tally.best_streak)?;
    }
    Ok(text)
}

fn describe(text: &mut String, title: &str, games: &Leaderboard) -> Result<()> {
    let best = games.best().map(|best| best.headline()).unwrap_or_default();
    writeln!(text, "{title}: best {best} of {}", games.games)?;
    writeln!(text, "{:17} {:>11}  Oldest first", "", format!("Last {AVERAGED}"))?;
    for &measure in Measure::VARIANTS {
        let mut trend = games.trend(measure);
        trend.values.drain(..trend.values.len().saturating_sub(GAMES_DRAWN));
        let (Some(scale), Some(average)) = (trend.scale(), trend.average()) else { continue };
        let (low, high) = scale.into_inner();
        let bar = |value: &f64| BARS[((value - low) / (high - low) * 7.0).round() as usize];
        let bars: String = trend.values.iter().map(bar).collect();
        let [average, low, high] = [average, low, high].map(|value| trend.show(value));
        writeln!(text, "  {:15} {average:>11}  {bars}  {low} to {high}", trend.name())?;
    }
    Ok(writeln!(text)?)
}
