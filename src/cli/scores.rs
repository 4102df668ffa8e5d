//! `tetris scores`: every table, with the best game first.

use std::fmt::Write;

use anyhow::Result;
use serde::Serialize;

use super::output;
use crate::game::{Ticks, grouped};
use crate::store::{Score, Store};

#[derive(Serialize)]
struct Ranked {
    rank: usize,
    #[serde(flatten)]
    game: Score,
}

pub fn run(store: &Store, as_json: bool) -> Result<String> {
    let mut all = Vec::new();
    for table in store.tables() {
        for (rank, game) in (1..).zip(store.ranking(&table.key)) {
            all.push(Ranked { rank, game: Score { table: table.title.clone(), ..game } });
        }
    }
    if as_json {
        return output::json(&all);
    }
    if all.is_empty() {
        return Ok("No scores yet. Finish a game, and it will be here.\n".into());
    }
    let mut text = String::new();
    for Ranked { rank, game } in all {
        if rank == 1 {
            writeln!(text, "\n{}", game.table)?;
            let grade = if game.grade.is_some() { "  Grade" } else { "" };
            writeln!(
                text,
                " Rank{grade}        Score  Lines  Level         Time  Date        Name"
            )?;
        }
        let grade =
            game.grade.as_ref().map(|_| format!("{:>7}", game.headline())).unwrap_or_default();
        let score = grouped(game.score);
        let time = Ticks(game.time_ms).stopwatch();
        write!(text, "{rank:5}{grade} {score:>12} {:6} {:6} {time:>12}", game.lines, game.level)?;
        writeln!(text, "  {:10}  {}", game.day(), game.name)?;
    }
    Ok(text.trim_start().into())
}
