//! Asking an outside engine for its moves.

use std::fmt;
use std::process::ExitStatus;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::clock::Usage;
use super::process::Process;
use super::protocol::*;
use crate::board::{Kind, Spin};
use crate::budget::Budget;
use crate::game::{self, Rules};
use crate::moves::{Placement, Position, Router, View};
use crate::notation::{printable, quoted};
use crate::settings::command_words;

/// How long an engine may take to answer, beyond its time to think.
const PATIENCE: Duration = Duration::from_secs(5);
/// A wait looks this often to see whether it is cancelled.
const GLANCE: Duration = Duration::from_millis(20);
/// A longer gap between two looks means that the game itself was suspended, and does not count.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// The lines that are ignored while an answer is due, and the moves that are tried of one.
const MAX_IGNORED: usize = 1000;
const MAX_MOVES: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    command: String,
    pub problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Problem {
    /// It has the setting's name.
    Unsupported(&'static str),
    CannotStart(String),
    Refuses(String),
    Ended(Option<ExitStatus>),
    Hangs,
    Floods,
    Nonsense(String),
    Illegal,
    /// An engine that sees no way to survive has no move.
    GivesUp,
    Cancelled,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let problem = match &self.problem {
            Problem::Unsupported(setting) => format!("cannot play with this --{setting}"),
            Problem::CannotStart(why) => format!("cannot be started: {why}"),
            Problem::Refuses(why) => format!("refused the game: {}", quoted(why)),
            Problem::Ended(Some(status)) => format!("ended ({status})"),
            Problem::Ended(None) => "closed its output".into(),
            Problem::Hangs => format!("did not answer within {} s", PATIENCE.as_secs()),
            Problem::Floods => "sent a flood of text".into(),
            Problem::Nonsense(line) => format!("sent nonsense: {}", quoted(line)),
            Problem::Illegal => "suggested only illegal moves".into(),
            Problem::GivesUp => "found no move".into(),
            Problem::Cancelled => "was interrupted".into(),
        };
        f.write_str(&printable(&format!("engine {} {problem}", quoted(&self.command))))
    }
}

/// How an engine has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Tally {
    pub moves: u64,
    /// The moves for which its first choice could not be played as it asked.
    pub refused: u64,
    /// Its time on the processor, where the system counts that.
    pub cpu_ms: u64,
}

pub struct Engine {
    command: String,
    time: Duration,
    process: Option<Process>,
    /// The last position that it was asked about, and the move that it gave.
    last: Option<(View, Placement)>,
    pub tally: Tally,
}

impl Engine {
    pub fn new(command: &str, time: Duration) -> Self {
        Self { command: command.into(), time, process: None, last: None, tally: Tally::default() }
    }

    /// The engine's best legal move, which is by hold if it is not of the falling piece. After a
    /// failure its process is gone, and the next question starts another.
    pub fn suggest(&mut self, view: &View, budget: &Budget) -> Result<Placement, Failure> {
        self.ask(view, budget).map_err(|problem| {
            self.quit();
            Failure { command: self.command.clone(), problem }
        })
    }

    fn ask(&mut self, view: &View, budget: &Budget) -> Result<Placement, Problem> {
        if let Some(setting) = unsupported(&view.rules) {
            return Err(Problem::Unsupported(setting.key()));
        }
        let process = match &mut self.process {
            Some(process) => process,
            none => none.insert(start(&self.command, &view.rules, budget)?),
        };
        let before = Usage::of(process.id()).time;
        updates(self.last.take(), view).iter().for_each(|message| process.send(line_of(message)));
        process.resume();
        let_think(process, before, self.time, budget);
        process.send(line_of(&ToEngine::Suggest));
        let moves = expect(process, PATIENCE + self.time, budget, |message| match message {
            FromEngine::Suggestion { moves } => Some(moves),
            _ => None,
        })?;
        // It thinks only in its turn, as the bot does.
        process.pause();
        self.tally.cpu_ms = Usage::of(process.id()).time.as_millis() as u64;

        let asked = moves.iter().map(|one| one.placement(&view.rules.pieces, &view.shapes));
        let first = asked.clone().next().ok_or(Problem::GivesUp)?;
        let legal = asked.take(MAX_MOVES).find_map(|asked| nearest_legal(view, asked));
        self.tally.moves += 1;
        self.tally.refused += u64::from(legal != Some(first));
        let legal = legal.ok_or(Problem::Illegal)?;
        self.last = Some((view.clone(), legal));
        Ok(legal)
    }

    fn quit(&mut self) {
        self.last = None;
        if let Some(process) = self.process.take() {
            process.send(line_of(&ToEngine::Quit));
        }
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.quit();
    }
}

fn start(command: &str, rules: &Rules, budget: &Budget) -> Result<Process, Problem> {
    let mut process = Process::start(&command_words(command).unwrap_or_default())
        .map_err(|error| Problem::CannotStart(error.to_string()))?;
    expect(&mut process, PATIENCE, budget, |got| matches!(got, FromEngine::Info(_)).then_some(()))?;
    let randomizer = has_bag(rules).then_some(RandomizerName::SevenBag);
    process.send(line_of(&ToEngine::Rules { randomizer }));
    expect(&mut process, PATIENCE, budget, |got| matches!(got, FromEngine::Ready).then_some(()))?;
    Ok(process)
}

/// Waits for the message that `pick` takes something from, and ignores others.
fn expect<T>(
    process: &mut Process,
    limit: Duration,
    budget: &Budget,
    pick: impl Fn(FromEngine) -> Option<T>,
) -> Result<T, Problem> {
    let mut waited = Duration::ZERO;
    let mut last_look = Instant::now();
    let mut ignored = 0;
    while waited < limit {
        waited += last_look.elapsed().min(LONGEST_GAP);
        last_look = Instant::now();
        if budget.is_spent() {
            return Err(Problem::Cancelled);
        }
        let line = match process.output.recv_timeout(GLANCE) {
            Ok(Line::Text(line)) if ignored < MAX_IGNORED => line,
            Ok(_) => return Err(Problem::Floods),
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Problem::Ended(process.wait_briefly()));
            }
        };
        match serde_json::from_str(&line) {
            Ok(FromEngine::Error { reason }) => return Err(Problem::Refuses(reason)),
            Ok(message) => match pick(message) {
                Some(answer) => return Ok(answer),
                None => ignored += 1,
            },
            Err(_) if !line.is_empty() => return Err(Problem::Nonsense(line)),
            Err(_) => ignored += 1,
        }
    }
    Err(Problem::Hangs)
}

/// Waits for `time` to pass, and then for as long as the engine is busy and has had less.
fn let_think(process: &Process, before: Duration, time: Duration, budget: &Budget) {
    let start = Instant::now();
    let mut left = time;
    while !left.is_zero() && !budget.is_spent() && start.elapsed() < time + PATIENCE {
        std::thread::sleep(left.clamp(Duration::from_micros(500), GLANCE));
        let usage = Usage::of(process.id());
        let had = if usage.is_busy { usage.time.saturating_sub(before) } else { start.elapsed() };
        left = time.saturating_sub(had);
    }
}

/// The messages that bring an engine to this view. It keeps what it has worked out, unless
/// something other than its last move has happened.
fn updates(last: Option<(View, Placement)>, view: &View) -> Vec<ToEngine> {
    let Some((last, placement)) = last else { return vec![ToEngine::Start(start_of(view))] };
    let state = |at: &Position| (at.stack.clone(), at.streak, at.in_hold);
    let after = last.after(&last.position, placement);
    let is_as_expected = state(&after) == state(&view.position) && last.can_hold && view.can_hold;
    match view.queue.strip_prefix(&last.queue[after.used..]) {
        Some(new) if is_as_expected => {
            let new = new.iter().map(|&kind| ToEngine::NewPiece { piece: Letter::of(kind) });
            [ToEngine::Play { r#move: Move::of(placement) }].into_iter().chain(new).collect()
        }
        _ => vec![ToEngine::Stop, ToEngine::Start(start_of(view))],
    }
}

/// Whether the engine can be told what is left in the bag. A set queue is no part of one.
fn has_bag(rules: &Rules) -> bool {
    rules.randomizer == game::Randomizer::Bag && rules.queue.is_empty()
}

fn start_of(view: &View) -> Start {
    let Position { stack, streak, in_hold, .. } = &view.position;
    let letters = |kinds: &[Kind]| kinds.iter().copied().map(Letter::of).collect();
    let row = |y| std::array::from_fn(|x| stack.solid(x as i32, y).then_some('G'));
    let bag =
        if view.bag.is_empty() { view.rules.pieces.kinds().collect() } else { view.bag.clone() };
    Start {
        // The protocol cannot forbid a hold, but a twin of the falling piece makes it no choice.
        hold: if view.can_hold { *in_hold } else { Some(view.piece.kind) }.map(Letter::of),
        queue: letters(&view.queue),
        combo: streak.clearing_pieces,
        back_to_back: streak.difficult,
        board: (0..ROWS as i32).map(row).collect(),
        randomizer: has_bag(&view.rules).then(|| Randomizer::SevenBag { bag_state: letters(&bag) }),
    }
}

/// The placement if keys lead there, or else the same cells with a spin that keys do give.
fn nearest_legal(view: &View, asked: Placement) -> Option<Placement> {
    let View { position: Position { stack, .. }, shapes, grounded, .. } = view;
    let mut starts = view.starts(&view.position, view.rules.height).into_iter().flatten();
    let start = starts.find(|start| start.kind == asked.piece.kind)?;
    let router = Router { stack, shapes, grounded: *grounded };
    let spins = [asked.spin, None, Some(Spin::Full), Some(Spin::Mini)];
    let mut tries = spins.into_iter().map(|spin| Placement { spin, ..asked });
    tries.find(|&one| shapes.fits(stack, one.piece) && router.route(start, one).is_some())
}
