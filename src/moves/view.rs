//! What a player sees of a game, and the positions that can follow from it.

use std::sync::Arc;

use super::{Finder, Placement, Position, Router};
use crate::board::{Board, Kind, Piece, Shape, Shapes, Stack, Turn};
use crate::game::{Action, Game, LineClear, Rules, Speed};

#[derive(Clone)]
pub struct View {
    pub rules: Arc<Rules>,
    pub shapes: Arc<Shapes>,
    pub piece: Piece,
    pub can_hold: bool,
    /// The falling piece, then the previews.
    pub queue: Vec<Kind>,
    /// What is left in the bag after the previews, which a player can count.
    pub bag: Vec<Kind>,
    pub position: Position,
    /// Gravity is instant.
    pub grounded: bool,
    pub finder: Arc<Finder>,
    /// Some piece of the set can score a T-spin.
    pub t_spins: bool,
}

/// A piece that has just been placed.
pub struct Landing<'a> {
    pub piece: Piece,
    pub shape: &'a Shape,
    /// The piece's cells that its own clear removed.
    pub eroded: u32,
    pub line_clear: LineClear,
    /// The piece is a T that could have spun.
    pub spins: bool,
}

impl View {
    /// `None` if no piece is falling.
    pub fn of(game: &Game) -> Option<Self> {
        let piece = game.piece()?;
        let rules = game.rules();
        let position = Position {
            streak: game.streak(),
            in_hold: game.in_hold(),
            waiting: game.incoming() as i32,
            ..Position::on(game.board(), rules)
        };
        Some(Self {
            can_hold: game.can_hold(),
            queue: [piece.kind].into_iter().chain(game.previews()).collect(),
            bag: game.bag().to_vec(),
            grounded: game.gravity() == Speed::Instant,
            ..Self::new(rules.clone(), game.shapes().clone(), position, piece)
        })
    }

    /// A view with no previews.
    pub fn new(rules: Arc<Rules>, shapes: Arc<Shapes>, position: Position, piece: Piece) -> Self {
        Self {
            can_hold: rules.hold,
            queue: vec![piece.kind],
            bag: Vec::new(),
            grounded: false,
            finder: Finder::new(&shapes, rules.width, &Turn::ALL).into(),
            t_spins: rules.pieces.kinds().any(|kind| shapes.t_spins(kind)),
            rules,
            shapes,
            piece,
            position,
        }
    }

    pub fn is_versus(&self) -> bool {
        self.rules.mode.is_battle()
    }

    /// The next piece as it comes, and the one that hold would give instead. `height` is the
    /// room that they have.
    pub fn starts(&self, position: &Position, height: i32) -> [Option<Piece>; 2] {
        let spawn = |kind| {
            if height == self.rules.height {
                self.rules.spawn(&self.shapes, &position.stack, kind, position.streak)
            } else {
                self.shapes.spawn(&position.stack, height, kind)
            }
        };
        let next = self.queue.get(position.used).copied();
        let is_falling = position.used == 0;
        let start = if is_falling { Some(self.piece) } else { next.and_then(spawn) };
        let may_hold = if is_falling { self.can_hold } else { self.rules.hold };
        let other = position.in_hold.or(self.queue.get(position.used + 1).copied());
        if start.is_none() || !may_hold || other == next {
            return [start, None];
        }
        [start, other.and_then(spawn)]
    }

    /// Every placement that can come next, by hold too.
    pub fn choices(&self, position: &Position) -> impl Iterator<Item = Placement> {
        let starts = self.starts(position, self.rules.height).into_iter().flatten();
        starts.flat_map(|start| self.placements(&position.stack, start, 0))
    }

    /// The placements that do not end the game, once the stack is `lifted` by that many rows.
    pub fn placements(&self, stack: &Stack, start: Piece, lifted: i32) -> Vec<Placement> {
        let mut found = if self.grounded {
            Router { stack, shapes: &self.shapes, grounded: true }.reachable(start)
        } else {
            self.finder.placements(stack, start)
        };
        found.retain(|one| {
            !self.rules.tops_out(one.piece.moved(0, lifted), self.shapes.of(one.piece))
        });
        found
    }

    /// Plays a placement, by hold if it is not of the next piece, and writes the result over `to`.
    pub fn land(&self, from: &Position, placement: Placement, to: &mut Position) -> Landing<'_> {
        let piece = placement.piece;
        let shape = self.shapes.of(piece);
        let stack = &mut to.stack;
        stack.clone_from(&from.stack);
        stack.place(shape, piece.x, piece.y);
        let mut rows = 0;
        let mut eroded = 0;
        for (y, cells) in (piece.y..).zip(shape.rows()) {
            if stack.row(y) == stack.full_row() {
                rows += 1;
                eroded += cells.count_ones();
            }
        }
        let is_gone = |&row: &u64| row == 0 || row == stack.full_row();
        let perfect = rows > 0 && from.risen == 0 && stack.rows().iter().all(is_gone);
        if rows > 0 {
            match self.board_after(from, piece) {
                Some(board) => stack.clone_from(board.stack()),
                None => stack.remove_full_rows(),
            }
        }
        to.streak = from.streak;
        let filled = LineClear { perfect, ..LineClear::of(rows, placement.spin) };
        let mut line_clear = to.streak.add(filled, self.rules.attack);
        // A later step of the chain may be what empties the board.
        line_clear.perfect = stack.top() + from.risen == 0;
        if rows == 0 {
            to.waiting = 0;
            to.risen = from.risen + from.waiting;
        } else {
            to.waiting = (from.waiting - self.rules.attack.rows(line_clear) as i32).max(0);
            to.risen = from.risen;
        }
        let next = self.queue[from.used];
        let by_hold = piece.kind != next;
        to.in_hold = if by_hold { Some(next) } else { from.in_hold };
        to.used = from.used + if by_hold && from.in_hold.is_none() { 2 } else { 1 };
        Landing { piece, shape, eroded, line_clear, spins: self.shapes.t_spins(piece.kind) }
    }

    pub fn after(&self, from: &Position, placement: Placement) -> Position {
        let mut to = Position::new(Stack::new(self.rules.width), from.streak, None);
        self.land(from, placement, &mut to);
        Position { board: self.board_after(from, placement.piece), ..to }
    }

    fn board_after(&self, position: &Position, piece: Piece) -> Option<Board> {
        let mut board = position.board.clone()?;
        board.place(&self.shapes, piece);
        while board.clear(self.rules.clear).is_some() {}
        Some(board)
    }
}

/// A view followed move by move, as a game would follow it.
impl View {
    /// The view of the next piece. `None` if the game is over, or no piece is left in sight.
    pub fn next(&self, placement: Placement) -> Option<Self> {
        if self.rules.tops_out(placement.piece, self.shapes.of(placement.piece)) {
            return None;
        }
        let mut position = self.after(&self.position, placement);
        let mut queue = self.queue[position.used..].to_vec();
        position.used = 0;
        // When the queue runs out, the piece in hold is played last.
        if queue.is_empty() {
            queue.extend(position.in_hold.take());
        }
        self.spawning(position, queue, self.rules.hold)
    }

    /// The view after a hold. `None` if there is nothing to take instead, or no room for it.
    pub fn after_hold(&self) -> Option<Self> {
        let mut position = self.position.clone();
        let taken = position.in_hold.replace(self.piece.kind);
        let queue = taken.into_iter().chain(self.queue[1..].iter().copied()).collect();
        self.spawning(position, queue, false)
    }

    fn spawning(&self, position: Position, queue: Vec<Kind>, can_hold: bool) -> Option<Self> {
        Some(Self {
            piece: self.rules.spawn(
                &self.shapes,
                &position.stack,
                *queue.first()?,
                position.streak,
            )?,
            position,
            queue,
            can_hold,
            rules: self.rules.clone(),
            shapes: self.shapes.clone(),
            finder: self.finder.clone(),
            bag: self.bag.clone(),
            ..*self
        })
    }

    /// Each step of what a placement clears.
    pub fn line_clears(&self, placement: Placement) -> Vec<LineClear> {
        let mut after = self.position.clone();
        let mut step = self.land(&self.position, placement, &mut after).line_clear;
        step.spun_by = step.spin.and(self.rules.spin_name(&self.shapes, placement.piece.kind));
        let Some(mut board) = after.board else {
            return if step.rows > 0 { vec![step] } else { Vec::new() };
        };
        let mut steps = Vec::new();
        board.place(&self.shapes, placement.piece);
        while board.clear(self.rules.clear).is_some() {
            steps.push(LineClear { perfect: board.stack().top() == 0, ..step });
            let rows = board.stack().full_rows().count() as u32;
            step = LineClear { rows, chain: step.chain + 1, ..LineClear::default() };
        }
        steps
    }

    /// The keys that make a placement from where the piece is, with any hold and the hard drop.
    pub fn keys_to(&self, placement: Placement) -> Option<Vec<Action>> {
        let mut starts = self.starts(&self.position, self.rules.height).into_iter().flatten();
        let start = starts.find(|start| start.kind == placement.piece.kind)?;
        let router =
            Router { stack: &self.position.stack, shapes: &self.shapes, grounded: self.grounded };
        let mut keys = router.route(start, placement)?;
        if start.kind != self.piece.kind {
            keys.insert(0, Action::Hold);
        }
        keys.push(Action::HardDrop);
        Some(keys)
    }
}
