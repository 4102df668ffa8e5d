//! Everything, but for the seed and the inputs, that decides how a game goes.

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::{
    Action, AttackTable, Curve, EntryDelay, Goal, Handling, Mode, Randomizer, Scoring, SoftDrop,
    Speed, Streak, Ticks,
};
use crate::board::{
    Board, Clear, Kind, Pattern, Piece, PieceSet, Rotation, Shape, Shapes, Spins, Stack,
};

/// Under [`TopOut::Blocked`], pieces may come and lock up to this many rows above the well.
const BUFFER_ROWS: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Lock {
    Move,
    Step,
    Fall,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum TopOut {
    Guideline,
    Strict,
    /// As in TETR.IO: only a blocked spawn loses, and after a clear the new piece may move up.
    Blocked,
}

/// A rule that is `None` is on auto, or off.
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
    pub spins: Spins,
    pub attack: AttackTable,
    pub clear: Clear,
    pub randomizer: Randomizer,
    /// How often the history randomizer draws, at most, to avoid a recent piece.
    pub history_draws: usize,
    pub scoring: Scoring,
    pub lock: Lock,
    pub lock_delay: Ticks,
    pub top_out: TopOut,
    pub next: u32,
    pub hold: bool,
    pub hard_drop: bool,
    pub handling: Handling,
    pub das: Ticks,
    pub arr: Ticks,
    /// A held slide pauses for this long after a turn or a new piece.
    pub das_cut: Ticks,
    pub soft_drop: SoftDrop,
    /// Soft drop is let go when a piece locks.
    pub fresh_soft_drop: bool,
    pub entry_delay: EntryDelay,
    pub clear_delay: Option<Ticks>,
    /// The first pieces.
    pub queue: Pattern,
    /// The piece that starts in hold.
    pub in_hold: Option<Kind>,
    /// No pieces follow the queue.
    pub finite_queue: bool,
    pub board: Option<Board>,
    /// The level rises in a sprint, as it does in replays of version 1.
    pub sprint_levels_up: bool,
    /// How long an attack waits before it can rise, and the most rows that rise at once.
    pub garbage_delay: Ticks,
    pub garbage_cap: u32,
    /// When solid rows start to rise, to end a round that drags on.
    pub solid_after: Option<Ticks>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            mode: Mode::default(),
            lines: None,
            time: Self::DEFAULT_TIME,
            width: 10,
            height: 20,
            gravity: None,
            curve: Curve::Guideline,
            level: 1,
            pieces: PieceSet::tetrominoes(),
            rotation: Rotation::Srs,
            spins: Spins::T,
            attack: AttackTable::Guideline,
            clear: Clear::Naive,
            randomizer: Randomizer::Bag,
            history_draws: 6,
            scoring: Scoring::Guideline,
            lock: Lock::Move,
            lock_delay: Ticks(500),
            top_out: TopOut::Guideline,
            next: 5,
            hold: true,
            hard_drop: true,
            handling: Handling::Modern,
            das: Ticks(167),
            arr: Ticks(33),
            das_cut: Ticks::ZERO,
            soft_drop: SoftDrop::Factor(20),
            fresh_soft_drop: false,
            entry_delay: EntryDelay::Fixed(Ticks::ZERO),
            clear_delay: None,
            queue: Pattern::default(),
            in_hold: None,
            finite_queue: false,
            board: None,
            sprint_levels_up: false,
            garbage_delay: Ticks(500),
            garbage_cap: 8,
            solid_after: None,
        }
    }
}

impl Rules {
    /// Every timed mode lasts as long as the setting `time` says.
    pub const DEFAULT_TIME: Ticks = Ticks::seconds(120);

    pub fn goal(&self) -> Goal {
        Goal::of(self)
    }

    pub fn shapes(&self) -> Shapes {
        Shapes::new(&self.pieces, self.rotation).with_spins(self.spins)
    }

    /// The name that a spin of this piece goes by, unless it is a T-spin.
    pub fn spin_name(&self, shapes: &Shapes, kind: Kind) -> Option<char> {
        let name = self.pieces[kind].name;
        if shapes.t_spins(kind) || name == 'T' { None } else { Some(name) }
    }

    pub fn level_at(&self, lines: u32) -> u32 {
        let levels_up = self.mode.row().levels_up || self.sprint_levels_up && self.mode.is_race();
        if levels_up { self.curve.level(self.level, lines) } else { self.level }
    }

    /// Whether the time sets the speed, and not the level. That ends a battle which drags on.
    pub fn has_rising_gravity(&self) -> bool {
        self.curve == Curve::Tetrio && self.gravity.is_none() && self.mode.is_battle()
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
            TopOut::Blocked => piece.y >= self.height + BUFFER_ROWS,
        }
    }

    /// A new piece, unless the stack is in its way. `streak` is that of the last piece.
    pub fn spawn(
        &self,
        shapes: &Shapes,
        stack: &Stack,
        kind: Kind,
        streak: Streak,
    ) -> Option<Piece> {
        if self.top_out != TopOut::Blocked {
            return shapes.spawn(stack, self.height, kind);
        }
        // TETR.IO's pieces come two rows higher than ours. Over a low stack that makes no
        // difference to where they can go, so there they come in view.
        let lowest = shapes.spawn(&Stack::new(self.width), self.height, kind)?;
        let lift = (stack.top() + shapes.size(kind) - lowest.y).clamp(0, 2);
        let most = if streak.clearing_pieces > 0 { BUFFER_ROWS } else { lift };
        (lift..=most).find_map(|rows| shapes.shifted(stack, lowest, 0, rows))
    }

    pub fn is_master(&self) -> bool {
        matches!(self.goal(), Goal::Level(_))
    }

    /// Whether a player's key for this action does anything. The NES has no shortcuts, and master
    /// has no quick drop.
    pub fn allows(&self, action: Action) -> bool {
        let is_nes = self.handling == Handling::Nes;
        match action {
            Action::ToWall(_) => !is_nes,
            Action::SonicDrop => !is_nes && !self.is_master(),
            _ => true,
        }
    }

    /// Whether the game needs to know for how long the key of this action is down.
    pub fn needs_release(&self, action: Action) -> bool {
        action.repeats() || self.is_master() && matches!(action, Action::Turn(_))
    }

    /// Whether the player races the clock, and so needs to see fractions of a second.
    pub fn has_stopwatch(&self) -> bool {
        self.mode.is_race() && !self.mode.is_battle()
    }

    /// Whether the game starts from a position that the player chose.
    pub fn is_setup(&self) -> bool {
        !self.queue.is_empty() || self.in_hold.is_some() || self.board.is_some()
    }
}
