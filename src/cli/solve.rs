//! `tetris solve`: how a queue clears the board, or how many of a pattern's queues can.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use clap::{Args, value_parser};
use serde::Serialize;

use super::flags::SettingFlags;
use super::progress::Progress;
use super::{learn, output};
use crate::board::{Kind, MAX_WIDTH, Pattern, Piece, Shapes, Stack};
use crate::budget::Budget;
use crate::game::{Rules, grouped};
use crate::notation::fumen::{self, Page};
use crate::notation::job::{FieldFile, Job};
use crate::notation::pattern;
use crate::replay::PieceReport;
use crate::settings::{self, Layer, Origin, PageChoice, Setting, Value};
use crate::store::Store;
use crate::training::puzzle::Puzzle;
use crate::training::solver::{Allowed, MAX_LINES, MAX_QUEUES, Queue, Solver};
use crate::training::{Exercise, Solution, StartingBoard};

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
                          those, [^T] any but T; a ; parts alternatives \
                          [default: the fumen's quiz, or the -p in its comment]";

#[derive(Args)]
#[command(allow_negative_numbers = true, settings = |setting| SETTINGS.contains(&setting))]
#[command(mut_arg("queue", |queue| queue.value_name("PATTERN").help(QUEUE_HELP)))]
pub struct Solve {
    /// Keep within this many rows; without it, 4 or as many as the board has
    #[arg(long = "lines", value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(1..=MAX_LINES as i64))]
    rows: Option<i32>,
    /// Allow turns by 180 degrees
    #[arg(long)]
    flip: bool,
    /// Print the answer as JSON
    #[arg(long)]
    json: bool,
    /// Solve the puzzles in this file instead
    #[arg(long, value_name = "FILE", conflicts_with_all = SETTINGS.map(Setting::key).into_iter().chain(["rows", "flip", "json"]))]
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

/// What the flags ask, together with what the board's file or comment does.
struct Problem {
    rules: Rules,
    lines: i32,
    /// The queues of all these patterns are tried.
    patterns: Vec<Pattern>,
}

impl Solve {
    pub fn run(&self, flags: Layer, store: &Store) -> Result<String> {
        if let Some(path) = &self.puzzle {
            return solve_puzzles(path);
        }
        let problem = self.problem(flags, store)?;
        let Problem { rules, lines, patterns } = &problem;
        let shapes = if self.flip { rules.shapes() } else { rules.shapes().without_flips() }.into();
        let total = count(patterns);
        let answer =
            Progress::during(total, "queues", |progress| problem.answer(&shapes, progress))?;
        if self.json {
            let report = |&piece: &Piece| PieceReport::of(piece, &rules.pieces, &shapes);
            let solution = answer.solution.map(|pieces| pieces.iter().map(report).collect());
            let solution = (total == 1).then_some(solution);
            return output::json(&Printed { solved: answer.solved, total, solution });
        }
        let mut text = if total > 1 {
            tally(&answer, total, rules)
        } else if let Some(solution) = &answer.solution {
            let start = StartingBoard::new(rules.clone());
            format!("A perfect clear:\n{}", drawn(&start, &patterns[0].nth(0), solution))
        } else {
            format!("This queue has no perfect clear within {lines} lines.\n")
        };
        if answer.solved < total && !self.flip && rules.rotation.has_flip() {
            text += "Flips were left out; --flip allows them.\n";
        }
        Ok(text)
    }

    /// The config plays no part, so that the same command gives everyone the same answer.
    fn problem(&self, mut flags: Layer, store: &Store) -> Result<Problem> {
        store.read_named_files(&mut flags, Path::new(""))?;
        let job = take_in_board(&mut flags);
        let typed = flags.value(Setting::Queue).map(Value::to_string);
        let source = if typed.is_some() { "--queue" } else { "--board: its comment's pattern" };
        let text = typed.or(job.pattern);
        if text.is_some() {
            // A game's queue has no alternatives, so the text is read here instead.
            flags.set(Value::Queue(String::new()), Origin::Flag);
        }
        let rules = settings::resolve(&[&flags])?.setup.rules;
        let patterns = match text {
            Some(text) => pattern::read_alternatives(&text, &rules.pieces)
                .map_err(|problem| anyhow!("{source}: {problem}"))?,
            None => vec![rules.queue.clone()],
        };
        let top = rules.board.as_ref().map_or(0, |board| board.stack().top());
        let lines = match (self.rows, job.lines) {
            (Some(lines), _) => lines,
            (None, None) => top.clamp(DEFAULT_LINES, MAX_LINES),
            (None, Some(lines)) if (1..=MAX_LINES as u32).contains(&lines) => lines as i32,
            (None, Some(lines)) => {
                bail!("--board: it asks for {lines} lines; use 1 to {MAX_LINES}")
            }
        };
        ensure!(
            patterns.iter().any(|pattern| !pattern.is_empty()),
            "--queue: give the pieces, such as TIOLJ, or a pattern such as *p7"
        );
        ensure!(top <= lines, "--lines: the board is {top} rows tall, which is more than {lines}");
        let mut problem = Problem { rules, lines, patterns };
        if count(&problem.patterns) > MAX_QUEUES {
            problem.drop_spare_pieces();
        }
        ensure!(
            count(&problem.patterns) <= MAX_QUEUES,
            "{source}: this pattern is past the solver's limit of {} queues",
            grouped(MAX_QUEUES)
        );
        Ok(problem)
    }
}

/// Returns the job that comes with the board, and sets the width and the hold that the board gives,
/// unless a flag does.
fn take_in_board(flags: &mut Layer) -> Job {
    let Some(Value::Board(board)) = flags.value(Setting::Board).cloned() else {
        return Job::default();
    };
    if fumen::is_meant(&board.text) {
        let pages = fumen::pages(&board.text).unwrap_or_default();
        let page = match flags.value(Setting::Page) {
            Some(Value::Page(Some(PageChoice::Last))) => pages.last(),
            Some(Value::Page(Some(PageChoice::Number(number)))) => {
                pages.get(number.wrapping_sub(1))
            }
            _ => pages.first(),
        };
        let job = page.map(|page| Job::in_comment(&page.comment)).unwrap_or_default();
        if let Some(hold) = job.hold
            && !flags.has(Setting::Hold)
        {
            flags.set(Value::Hold(hold), Origin::Flag);
        }
        return job;
    }
    let file = FieldFile::read(&board.text);
    let picture = file.as_ref().map_or(&board.text, |file| &file.picture);
    if let Some(row) = picture.split_whitespace().next()
        && !flags.has(Setting::Width)
    {
        let width = row.chars().count().clamp(4, MAX_WIDTH);
        flags.set(Value::Width(width as i32), Origin::Flag);
    }
    Job { lines: file.map(|file| file.lines), ..Job::default() }
}

fn count(patterns: &[Pattern]) -> u64 {
    patterns.iter().map(Pattern::count).fold(0, u64::saturating_add)
}

impl Problem {
    fn stack(&self) -> Stack {
        let board = self.rules.board.as_ref();
        board.map_or_else(|| Stack::new(self.rules.width), |board| board.stack().clone())
    }

    /// Cuts each pattern after the last piece that the board could use.
    fn drop_spare_pieces(&mut self) {
        let rules = &self.rules;
        let cells = (self.lines * rules.width) as usize - self.stack().count_blocks() as usize;
        let placed = cells / Allowed::by(rules, &rules.shapes().into()).smallest_piece();
        let spare = usize::from(rules.hold && rules.in_hold.is_none());
        for mut pattern in std::mem::take(&mut self.patterns) {
            pattern.truncate(placed + spare);
            if !self.patterns.contains(&pattern) {
                self.patterns.push(pattern);
            }
        }
    }

    fn answer(&self, shapes: &Arc<Shapes>, progress: &Progress) -> Result<Answer> {
        let mut solver = Solver::new(&self.stack(), self.lines, Allowed::by(&self.rules, shapes));
        let mut answer = Answer::default();
        for queue in
            self.patterns.iter().flat_map(|one| (0..one.count()).map(|index| one.nth(index)))
        {
            let kinds = [self.rules.in_hold.as_slice(), &queue].concat();
            let solution =
                solver.solve(Queue { kinds: &kinds, committed: false }, &Budget::unlimited());
            match solution.map_err(|limit| anyhow!("--lines: {limit}"))? {
                Some(solution) => {
                    answer.solved += 1;
                    answer.solution = Some(solution);
                }
                None if answer.failures.len() < FAILURES_SHOWN => answer.failures.push(kinds),
                None => {}
            }
            progress.count_one();
        }
        Ok(answer)
    }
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
    let board = StartingBoard::new(Rules::clone(&start.view.rules));
    drawn(&board, &start.view.queue, &solution)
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
fn drawn(
    StartingBoard { rules, shapes, board }: &StartingBoard,
    queue: &[Kind],
    solution: &[Piece],
) -> String {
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
    match fumen::write(&pages) {
        Some(fumen) if rules.width == fumen::WIDTH => format!("{text}\n{fumen}\n"),
        _ => text,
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
