//! Puzzles: their files, and the search that finds a hint for any of them.

mod goal;
#[cfg(test)]
mod tests;

use anyhow::Result;

pub use goal::{Goal, Task};

use super::{Aim, Exercise, StartingBoard};
use crate::budget::{Budget, Spent};
use crate::moves::{Placement, View};
use crate::notation::{Entry, Fields, Source, one_line};
use crate::settings::{self, Layer, Setting, config};

const KEYS: [&str; 4] = ["name", "chapter", "tip", "goal"];
/// The settings that a puzzle may give. Its handling and look stay the player's.
const SETTINGS: [Setting; 9] = [
    Setting::Board,
    Setting::Queue,
    Setting::Hold,
    Setting::Held,
    Setting::Clear,
    Setting::Rotation,
    Setting::Pieces,
    Setting::Width,
    Setting::Height,
];
/// The search for a hint gives up after this many positions, which is a few seconds.
const MAX_POSITIONS: u64 = 3_000_000;
const MAX_PIECES: usize = 100;

#[derive(Clone)]
pub struct Puzzle {
    pub name: String,
    pub chapter: String,
    pub tip: String,
    pub goal: Goal,
    pub exercise: Exercise,
}

pub fn built_in() -> Vec<Puzzle> {
    read("puzzles", include_str!("puzzles.toml")).expect("a test reads the built-in puzzles")
}

/// A file is one puzzle, or several under `[[puzzle]]`. There is at least one.
pub fn read(name: &str, text: &str) -> Result<Vec<Puzzle>> {
    let source = Source::parse(name, text)?;
    let top = Fields::of(&source);
    let mut tables = top.tables("puzzle")?;
    if tables.is_empty() {
        tables.push(top);
    } else {
        top.allow("a file of [[puzzle]] tables", &["puzzle"])?;
    }
    let mut puzzles: Vec<Puzzle> = Vec::new();
    for table in &tables {
        let chapter = puzzles.last().map_or("", |last| &last.chapter);
        puzzles.push(read_one(table, chapter)?);
    }
    Ok(puzzles)
}

/// A puzzle that names no chapter is in the one before it.
fn read_one(table: &Fields, chapter: &str) -> Result<Puzzle> {
    table.allow("a puzzle", &[&KEYS[..], &SETTINGS.map(Setting::key)].concat())?;
    let goal = table.read("goal", Goal::read)?;
    let mut layer = Layer::default();
    for Entry { key, item } in
        table.entries.iter().filter(|entry| SETTINGS.map(Setting::key).contains(&&*entry.key))
    {
        if let Some(assigned) = config::assignment(table.source, key, item)? {
            layer.assign(assigned);
        }
    }
    let rules = settings::resolve(&[&layer])?.setup.rules;
    let queue = rules.queue.queue(|_| 0);
    if rules.queue.count() > 1 || !(1..=MAX_PIECES).contains(&queue.len()) {
        let problem = format!("a puzzle needs a queue of 1 to {MAX_PIECES} pieces, such as \"LT\"");
        return Err(table.error("queue", problem));
    }
    let goal = goal
        .ok_or_else(|| table.error("goal", "a puzzle needs a goal, such as goal = \"2 lines\""))?;
    let words = |key, default: &str| -> Result<String> {
        let given = table.read(key, |text| Ok(one_line(text)))?;
        Ok(given.filter(|text| !text.is_empty()).unwrap_or(default.into()))
    };
    let view = StartingBoard::new(rules).deal(queue);
    let view = view.ok_or_else(|| table.error("board", "the first piece has no room"))?;
    Ok(Puzzle {
        name: words("name", "Puzzle")?,
        chapter: words("chapter", chapter)?,
        tip: words("tip", "")?,
        exercise: Exercise { view, aim: Aim::Goal(goal.clone()) },
        goal,
    })
}

/// The first placement of a solution. Every order and place is tried.
pub(super) fn solve(exercise: &Exercise, budget: &Budget) -> Result<Option<Placement>, Spent> {
    search(exercise, &budget.at_most(MAX_POSITIONS))
}

fn search(exercise: &Exercise, budget: &Budget) -> Result<Option<Placement>, Spent> {
    let view = &exercise.view;
    if !matches!(&exercise.aim, Aim::Goal(goal) if has_enough_pieces(view, goal)) {
        return Ok(None);
    }
    for placement in view.choices(&view.position) {
        budget.spend(1)?;
        let next = exercise.after(placement);
        if next.is_met() || search(&next, budget)?.is_some() {
            return Ok(Some(placement));
        }
    }
    Ok(None)
}

/// Whether enough pieces are left for the goal's spins, and for its combo.
fn has_enough_pieces(view: &View, goal: &Goal) -> bool {
    let pieces = || view.queue.iter().chain(&view.position.in_hold);
    let spins = goal.tasks.iter().filter(|task| matches!(task, Task::Spin(_) | Task::MiniSpin));
    let spinners = pieces().filter(|&&kind| view.shapes.spins(kind));
    // The first of a run of clears is a combo of 0.
    let longest_run = view.position.streak.clearing_pieces + pieces().count() as u32;
    let is_too_long = |task: &Task| matches!(*task, Task::Combo(length) if length >= longest_run);
    spins.count() <= spinners.count() && !goal.tasks.iter().any(is_too_long)
}
