//! Everything, but for the seed and the inputs, that decides how a game goes.

use super::{Curve, EntryDelay, Randomizer, Scoring, SoftDrop, Speed, Ticks};
use crate::board::{Board, Clear, Kind, Piece, PieceSet, Rotation, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Versus,
}

impl Mode {
    pub fn has_countdown(self) -> bool {
        !matches!(self, Self::Marathon | Self::Zen)
    }

    /// Whether the best game is the quickest win, rather than the highest score.
    pub fn is_race(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig | Self::Versus)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Endless,
    Lines(u32),
    Time(Ticks),
    Garbage(u32),
    Outlast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lock {
    Move,
    Step,
    Fall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopOut {
    Guideline,
    Strict,
}

/// `None` means "auto" throughout.
#[derive(Clone, Debug)]
pub struct Rules {
    pub mode: Mode,
    pub lines: Option<u32>,
    pub time: Ticks,
    pub width: i32,
    pub height: i32,
    pub gravity: Option<Speed>,
    pub curve: Curve,
    pub level: u32,
    pub pieces: PieceSet,
    pub rotation: Rotation,
    pub clear: Clear,
    pub randomizer: Randomizer,
    pub scoring: Scoring,
    pub lock: Lock,
    pub lock_delay: Ticks,
    pub top_out: TopOut,
    pub next: u32,
    pub hold: bool,
    pub hard_drop: bool,
    pub das: Ticks,
    pub arr: Ticks,
    pub soft_drop: SoftDrop,
    pub entry_delay: EntryDelay,
    pub clear_delay: Option<Ticks>,
    /// The first pieces.
    pub queue: Vec<Kind>,
    pub board: Option<Board>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            mode: Mode::Marathon,
            lines: None,
            time: Ticks::seconds(120),
            width: 10,
            height: 20,
            gravity: None,
            curve: Curve::Guideline,
            level: 1,
            pieces: PieceSet::tetrominoes(),
            rotation: Rotation::Srs,
            clear: Clear::Naive,
            randomizer: Randomizer::Bag,
            scoring: Scoring::Guideline,
            lock: Lock::Move,
            lock_delay: Ticks(500),
            top_out: TopOut::Guideline,
            next: 5,
            hold: true,
            hard_drop: true,
            das: Ticks(167),
            arr: Ticks(33),
            soft_drop: SoftDrop::Factor(20),
            entry_delay: EntryDelay::Fixed(Ticks::ZERO),
            clear_delay: None,
            queue: Vec::new(),
            board: None,
        }
    }
}

impl Rules {
    pub fn goal(&self) -> Goal {
        match self.mode {
            Mode::Marathon | Mode::Zen => self.lines.map_or(Goal::Endless, Goal::Lines),
            Mode::Sprint => Goal::Lines(self.lines.unwrap_or(40)),
            Mode::Ultra => Goal::Time(self.time),
            Mode::Dig => Goal::Garbage(self.lines.unwrap_or(10)),
            Mode::Versus => Goal::Outlast,
        }
    }

    pub fn level_at(&self, lines: u32) -> u32 {
        if self.mode == Mode::Zen { self.level } else { self.curve.level(self.level, lines) }
    }

    pub fn speed_at(&self, level: u32) -> Speed {
        self.gravity.unwrap_or_else(|| self.curve.speed(level))
    }

    /// The pause for each step of a chain.
    pub fn step_delay(&self) -> Ticks {
        self.clear_delay.unwrap_or(Ticks(if self.clear == Clear::Naive { 0 } else { 200 }))
    }

    /// Whether locking there ends the game.
    pub fn tops_out(&self, piece: Piece, shape: &Shape) -> bool {
        match self.top_out {
            TopOut::Guideline => piece.y >= self.height,
            TopOut::Strict => piece.y + shape.height() > self.height,
        }
    }

    /// Whether the game starts from a position that the player chose.
    pub fn is_setup(&self) -> bool {
        !self.queue.is_empty() || self.board.is_some()
    }
}
