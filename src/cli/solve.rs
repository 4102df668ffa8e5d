//! `tetris solve`: how a queue clears the board, or how many of a pattern's queues can.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::{Args, value_parser};
use serde::Serialize;

use super::flags::SettingFlags;
use super::progress::Progress;
use super::{learn, output};
use crate::board::{Kind, MAX_WIDTH, Piece, Shapes};
use crate::budget::Budget;
use crate::game::{Rules, grouped};
use crate::notation::fumen::{self, Page};
use crate::replay::PieceReport;
use crate::settings::{self, Layer, Origin, Setting, Value};
use crate::store::Store;
use crate::training::puzzle::Puzzle;
use crate::training::solver::{Allowed, MAX_LINES, MAX_QUEUES, Queue, Solver};
use crate::training::{Exercise, Setup, Solution};

const SETTINGS: [Setting; 9] = [
    Setting::Board,
    Setting::Page,
    Setting::Queue,
    Setting::Held,
    Setting::Hold,
    Setting::Width,
    Setting::Height,
    Setting::Pieces,
    Setting::Rotation,
];
const DEFAULT_LINES: i32 = 4;
const FAILURES_SHOWN: usize = 8;
const PAGE_WIDTH: usize = 80;

const QUEUE_HELP: &str = "Pieces such as TIOLJ, or a pattern: *p4 is any four, [SZO]p2 two of \
                          those, [^T] any but T [default: the fumen's quiz]";

#[derive(Args)]
#[command(allow_negative_numbers = true, settings = |setting| SETTINGS.contains(&setting))]
#[command(mut_arg("queue", |queue| queue.value_name("PATTERN").help(QUEUE_HELP)))]
pub struct Solve {
    /// Keep within this many rows; without it, 4 or as many as the board has
    #[arg(long = "lines", value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(1..=MAX_LINES as i64))]
    rows: Option<i32>,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Solve the puzzles in this file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = SETTINGS.map(Setting::key).into_iter().chain(["rows", "json"]))]
    puzzle: Option<PathBuf>,
}

#[derive(Default)]
struct Answer {
    solved: u64,
    /// The last solution found.
    solution: Option<Vec<Piece>>,
    /// The first few queues that have none.
    failures: Vec<Vec<Kind>>,
}

#[derive(Serialize)]
struct Printed {
    solved: u64,
    total: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Option<Vec<PieceReport>>>,
}

impl Solve {
    pub fn run(&self, flags: Layer, store: &Store) -> Result<String> {
        if let Some(path) = &self.puzzle {
            return solve_puzzles(path);
        }
        let given = read_rules(flags, store)?;
        let start = Setup::new(given.clone());
        let rules = &start.rules;
        let stack = given.board.as_ref().unwrap_or(&start.board).stack();
        let top = stack.top();
        let total = rules.queue.count();
        let lines = self.rows.unwrap_or(top.clamp(DEFAULT_LINES, MAX_LINES));
        if rules.queue.is_empty() {
            bail!("--queue: give the pieces, such as TIOLJ, or a pattern such as *p7");
        } else if total > MAX_QUEUES {
            bail!(
                "--queue: this pattern is past the solver's limit of {} queues",
                grouped(MAX_QUEUES)
            );
        } else if top > lines {
            bail!("--lines: the board is {top} rows tall, which is more than {lines}");
        }
        let shapes = Shapes::new(&rules.pieces, rules.rotation).without_flips().into();
        let solver = Solver::new(stack, lines, Allowed::by(rules, &shapes));
        let answer = Progress::during(total, "queues", |progress| answer(solver, rules, progress))?;
        if self.json {
            let report = |&piece: &Piece| PieceReport::of(piece, &rules.pieces, &start.shapes);
            let solution = answer.solution.map(|pieces| pieces.iter().map(report).collect());
            let solution = (total == 1).then_some(solution);
            return output::json(&Printed { solved: answer.solved, total, solution });
        }
        if total > 1 {
            return Ok(tally(&answer, total, rules));
        }
        Ok(match answer.solution {
            Some(solution) => {
                format!("A perfect clear:\n{}", drawn(&start, &rules.queue.nth(0), &solution))
            }
            None => format!("This queue has no perfect clear within {lines} lines.\n"),
        })
    }
}

/// The config plays no part, so that the same command gives everyone the same answer. A board
/// file gives the width, unless a flag does.
fn read_rules(mut flags: Layer, store: &Store) -> Result<Rules> {
    store.read_named_files(&mut flags, Path::new(""))?;
    if !flags.has(Setting::Width)
        && let Some(Value::Board(board)) = flags.value(Setting::Board)
        && !fumen::is_meant(&board.text)
        && let Some(row) = board.text.split_whitespace().next()
    {
        let width = row.chars().count().clamp(4, MAX_WIDTH);
        flags.set(Value::Width(width as i32), Origin::Flag);
    }
    Ok(settings::resolve(&[&flags])?.setup.rules)
}

fn answer(
    mut solver: Solver,
    Rules { queue, in_hold, .. }: &Rules,
    progress: &Progress,
) -> Result<Answer> {
    let mut answer = Answer::default();
    for index in 0..queue.count() {
        let kinds = [in_hold.as_slice(), &queue.nth(index)].concat();
        let solution =
            solver.solve(Queue { kinds: &kinds, committed: false }, &Budget::unlimited());
        progress.count_one();
        match solution.map_err(|limit| anyhow!("--lines: {limit}"))? {
            Some(solution) => {
                answer.solved += 1;
                answer.solution = Some(solution);
            }
            None if answer.failures.len() < FAILURES_SHOWN => answer.failures.push(kinds),
            None => {}
        }
    }
    Ok(answer)
}

fn solve_puzzles(path: &Path) -> Result<String> {
    let puzzles = learn::read_puzzles(path)?;
    let answers = Progress::during(puzzles.len() as u64, "puzzles", |progress| {
        let answer = |puzzle: &Puzzle| {
            format!("{}: {}\n{}", puzzle.name, puzzle.goal, solve_puzzle(&puzzle.exercise))
        };
        Vec::from_iter(puzzles.iter().map(answer).inspect(|_| progress.count_one()))
    });
    Ok(answers.join("\n"))
}

fn solve_puzzle(start: &Exercise) -> String {
    let mut exercise = start.clone();
    let mut solution = Vec::new();
    while !exercise.is_met() {
        match exercise.solve(&Budget::unlimited()) {
            Solution::Found(placement) => {
                solution.push(placement.piece);
                exercise = exercise.after(placement);
            }
            Solution::None => return "It has no solution.\n".into(),
            Solution::Unknown => return "It is past the search's limit.\n".into(),
        }
    }
    let setup = Setup::new(Rules::clone(&start.position.rules));
    drawn(&setup, &start.position.queue, &solution)
}

fn tally(answer: &Answer, total: u64, rules: &Rules) -> String {
    let solved = answer.solved;
    let share = 100.0 * answer.solved as f64 / total as f64;
    let tally = format!("{} of {} queues", grouped(solved), grouped(total));
    let names = |queue: &Vec<Kind>| queue.iter().map(|&kind| rules.pieces[kind].name).collect();
    let failures = answer.failures.iter().map(names).collect::<Vec<String>>().join(" ");
    let failures = match total - solved {
        0 => String::new(),
        more if more > FAILURES_SHOWN as u64 => format!("The first that cannot: {failures}\n"),
        _ => format!("Those that cannot: {failures}\n"),
    };
    format!("{tally} can clear the board: {share:.2}%\n{failures}")
}

/// A picture for each move, side by side, and then the same as a fumen.
fn drawn(Setup { rules, shapes, board }: &Setup, queue: &[Kind], solution: &[Piece]) -> String {
    let tops = solution.iter().map(|&piece| piece.y + shapes.of(piece).height());
    let height = tops.fold(board.stack().top(), i32::max);
    let mut board = board.clone();
    let mut queue = queue.iter();
    let mut in_hold = rules.in_hold;
    let mut steps = Vec::new();
    let mut pages = Vec::new();
    for (number, &piece) in (1..).zip(solution) {
        let falling = queue.next().copied().or(in_hold);
        let holds = falling != Some(piece.kind);
        if holds {
            if in_hold.is_none() {
                queue.next();
            }
            in_hold = falling;
        }
        let name = rules.pieces[piece.kind].name;
        let letter = |x, y| {
            if board.stack().solid(x, y) {
                '#'
            } else if shapes.cells(piece).any(|cell| cell == (x, y)) {
                name
            } else {
                '.'
            }
        };
        let rows = (0..height).rev().map(|y| (0..rules.width).map(|x| letter(x, y)).collect());
        let title = format!("{number}. {}{name}", if holds { "hold, " } else { "" });
        steps.push([title].into_iter().chain(rows).collect::<Vec<String>>());
        pages.push(Page::of(&board, piece, &rules.pieces, shapes));
        board.place(shapes, piece);
        while board.clear(rules.clear).is_some() {}
    }
    let text = side_by_side(&steps, rules.width as usize);
    match fumen::write(&pages).filter(|_| rules.width == fumen::WIDTH) {
        Some(fumen) => format!("{text}\n{fumen}\n"),
        None => text,
    }
}

/// Sets pictures of one size in rows across the page.
fn side_by_side(pictures: &[Vec<String>], width: usize) -> String {
    let mut text = String::new();
    let width = width.max("10. hold, T".len()) + 2;
    for row in pictures.chunks(PAGE_WIDTH / width) {
        for line in 0..row[0].len() {
            let parts = row.iter().map(|picture| format!("{:width$}", picture[line]));
            text = text + "\n" + String::from_iter(parts).trim_end();
        }
        text += "\n";
    }
    text
}
