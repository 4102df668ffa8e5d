//! `tetris bot --games`: many games on all cores, with no terminal.

use std::collections::BTreeSet;
use std::fmt::Write;

use anyhow::Result;
use rayon::prelude::*;
use serde::Serialize;

use super::output::{self, report};
use super::progress::Progress;
use crate::arena::SeatId;
use crate::bot::{Demo, play_out};
use crate::budget::Budget;
use crate::engine::{Contestant, Problem, Tally};
use crate::game::{DrillKind, Game, Outcome, Random, Ticks, grouped};
use crate::replay::{Header, Totals};
use crate::settings::{Settings, Setup};
use crate::training::{Exercise, perfect, puzzle};

#[derive(Debug, PartialEq, Serialize)]
pub struct BotGame {
    seed: u64,
    #[serde(flatten)]
    own: Side,
    time_ms: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Side>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Side {
    #[serde(flatten)]
    totals: Totals,
    /// The rows that its clears were worth, and those left to send after cancelling.
    attack: u32,
    garbage_sent: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<Tally>,
    /// What went wrong with its engine.
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<String>,
}

impl Side {
    fn of(game: &Game) -> Self {
        let attack = game.stats().attack;
        let garbage_sent = game.stats().sent;
        Self { totals: Totals::of(game), attack, garbage_sent, engine: None, forfeit: None }
    }
}

pub fn play(settings: &Settings, demo: Demo, first_seed: u64, count: u32) -> Vec<BotGame> {
    let games: Vec<_> = Progress::during(count.into(), "games", |progress| {
        let play = |number: u32| play_one(settings, demo, first_seed.wrapping_add(number.into()));
        let games = (0..count).into_par_iter().with_max_len(1).map(play);
        games.inspect(|_| progress.count_one()).collect()
    });
    let sides = games.iter().flat_map(|game| [&game.own].into_iter().chain(&game.opponent));
    for forfeit in BTreeSet::from_iter(sides.filter_map(|side| side.forfeit.as_ref())) {
        report(&format!("{forfeit}, and so forfeits"));
    }
    games
}

fn play_one(settings: &Settings, mut demo: Demo, seed: u64) -> BotGame {
    if settings.setup.rules.mode.is_drill() {
        return play_drill(&settings.setup, seed);
    }
    // Where the clock is no part of the contest, the bot plays as fast as it can.
    if demo.skill.is_none() && !settings.setup.rules.goal().depends_on_pace() {
        demo.pace.get_or_insert(Ticks::ONE);
    }
    let mut games = Header::local(settings.setup.clone().seeded(seed)).new_match().unrecorded();
    let rival = SeatId(1);
    let contestants =
        [Contestant::own(settings, demo), Contestant::opponent(settings, rival, Some(demo))];
    let mut bots = contestants.each_ref().map(|contestant| contestant.bot.clone());
    let mut failures = [None, None];
    play_out(&mut games, &mut bots, demo.max_pieces, |seat, search| {
        let answer = contestants[seat.0].thinker.answer(search, &Budget::unlimited());
        answer.map_err(|failure| failures[seat.0] = Some(failure)).ok()
    });
    let side = |game: &Game, seat: SeatId| {
        // An engine that gives up under a high stack has only lost.
        let is_high = game.board().stack().top() >= game.rules().height / 2;
        let failure = failures[seat.0].as_ref();
        let fault = failure.filter(|failure| failure.problem != Problem::GivesUp || !is_high);
        let engine = contestants[seat.0].thinker.tally();
        Side { engine, forfeit: fault.map(ToString::to_string), ..Side::of(game) }
    };
    let mut sides = games.games().zip(games.ids()).map(|(game, seat)| side(game, seat));
    let own = sides.next().expect("a match has a seat");
    BotGame { seed, own, opponent: sides.next(), time_ms: games.now().0 }
}

/// One deal for a perfect clear, or one of the puzzles, played by the solver.
fn play_drill(setup: &Setup, seed: u64) -> BotGame {
    let exercise = match setup.rules.mode.drill() {
        Some(DrillKind::PerfectClear) => {
            perfect::Dealer::new(setup).deal(&mut Random::new(seed), &Budget::unlimited())
        }
        _ => {
            let puzzles = puzzle::built_in();
            Some(puzzles[seed as usize % puzzles.len()].exercise.clone())
        }
    };
    let solved = exercise.and_then(Exercise::played_out);
    let outcome = if solved.is_some() { Outcome::Won } else { Outcome::Failed };
    let game = solved.unwrap_or_else(|| Game::new(setup.rules.clone(), seed));
    let mut own = Side::of(&game);
    own.totals.outcome = outcome;
    BotGame { seed, own, opponent: None, time_ms: game.now().0 }
}

pub fn summary(games: &[BotGame], as_json: bool) -> Result<String> {
    if as_json {
        return output::json_list("games", games);
    }
    let own: Vec<_> = games.iter().map(|game| &game.own).collect();
    let opponent: Vec<_> = games.iter().filter_map(|game| game.opponent.as_ref()).collect();
    let count_of = |outcome| own.iter().filter(|side| side.totals.outcome == outcome).count();
    let failed = Some(Outcome::Failed).filter(|&failed| count_of(failed) > 0);
    let shown = [Outcome::Won, Outcome::ToppedOut, Outcome::Unfinished].into_iter().chain(failed);
    let outcomes: Vec<_> =
        shown.map(|outcome| format!("{} {}", count_of(outcome), outcome.name())).collect();
    let count = games.len();
    let seed = games.first().map_or(0, |game| game.seed);
    let noun = if count == 1 { "game" } else { "games" };
    let mut text = format!("{count} {noun} from seed {seed}: {}\n", outcomes.join(", "));
    write_table(&mut text, &own)?;
    let finished = count - count_of(Outcome::Unfinished);
    if !opponent.is_empty() && finished > 0 {
        let wins = count_of(Outcome::Won);
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let share = percent(wins as f64 / finished as f64);
        let [low, high] = confidence(wins, finished).map(percent);
        write!(text, "Wins: {wins} of {finished}, or {share}; ")?;
        writeln!(text, "{low} to {high} at 95% confidence")?;
    }
    write_side(&mut text, ["Attack", "Engine"], &own)?;
    if !opponent.is_empty() {
        write_side(&mut text, ["Opponent's attack", "Opponent's engine"], &opponent)?;
    }
    Ok(text)
}

fn write_table(text: &mut String, sides: &[&Side]) -> Result<()> {
    let mut row = |name: &str, [mean, median, least, most]: [String; 4]| {
        writeln!(text, "{name:6} {mean:>15} {median:>15} {least:>15} {most:>15}")
    };
    row("", ["Mean", "Median", "Least", "Most"].map(String::from))?;
    let mut spread = |name: &str, figure: fn(&Totals) -> u64| {
        let mut all = Vec::from_iter(sides.iter().map(|side| figure(&side.totals)));
        all.sort_unstable();
        let mean = all.iter().sum::<u64>() / all.len() as u64;
        row(name, [mean, all[all.len() / 2], all[0], all[all.len() - 1]].map(grouped))
    };
    spread("Lines", |totals| totals.lines)?;
    spread("Score", |totals| totals.score)?;
    Ok(spread("Pieces", |totals| totals.pieces)?)
}

fn write_side(text: &mut String, [attack, engine]: [&str; 2], sides: &[&Side]) -> Result<()> {
    let sum = |figure: &dyn Fn(&Side) -> u64| sides.iter().map(|side| figure(side)).sum::<u64>();
    let rows = sum(&|side| side.attack.into());
    let pieces = sum(&|side| side.totals.pieces);
    writeln!(text, "{attack}: {:.3} a piece", rows as f64 / pieces.max(1) as f64)?;
    let tallied = |figure: fn(Tally) -> u64| sum(&|side| side.engine.map_or(0, figure));
    if let moves @ 1.. = tallied(|tally| tally.moves) {
        let [moves, refused] = [moves, tallied(|tally| tally.refused)].map(grouped);
        writeln!(text, "{engine}: first choice refused in {refused} of {moves} moves")?;
    }
    Ok(())
}

/// Wilson's interval for the true share of wins, at 95%.
fn confidence(wins: usize, games: usize) -> [f64; 2] {
    const Z: f64 = 1.96;
    let wins = wins as f64;
    let games = games as f64;
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-spread, spread]
        .map(|spread| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_interval_is_wilsons() {
        let in_thousandths =
            |wins, games| super::confidence(wins, games).map(|at| (at * 1000.0).round());
        assert_eq!(in_thousandths(150, 200), [686.0, 805.0]);
        assert_eq!(in_thousandths(0, 10), [0.0, 278.0]);
    }
}
