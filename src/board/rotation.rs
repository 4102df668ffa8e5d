//! How pieces move: spawning, shifting, dropping, and the one kick routine.

use std::array::from_fn;

use strum::{EnumString, IntoStaticStr, VariantArray};

use super::tables::{self, Kick};
use super::{Block, Definition, Kind, Outline, Paint, PieceSet, Shape, Stack};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Rotation {
    Srs,
    SrsPlus,
    Wall,
    Plain,
    Nes,
    Ars,
}

impl Rotation {
    pub fn has_flip(self) -> bool {
        !matches!(self, Self::Nes | Self::Ars)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    Flip,
}

impl Turn {
    pub const ALL: [Self; 3] = [Self::Clockwise, Self::Anticlockwise, Self::Flip];
    pub const QUARTERS: [Self; 2] = [Self::Clockwise, Self::Anticlockwise];
}

/// Quarter turns clockwise from the spawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facing(u8);

impl Facing {
    pub const ALL: [Self; 4] = [Self(0), Self(1), Self(2), Self(3)];

    pub fn index(self) -> usize {
        usize::from(self.0 % 4)
    }

    pub fn after(self, turn: Turn) -> Self {
        Self((self.0 + [1, 3, 2][turn as usize]) % 4)
    }

    pub fn before(self, turn: Turn) -> Self {
        Self((self.0 + [3, 1, 2][turn as usize]) % 4)
    }
}

/// A piece in play. `x` is its leftmost column and `y` its lowest row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub kind: Kind,
    pub facing: Facing,
    pub x: i32,
    pub y: i32,
}

impl Piece {
    pub fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turned {
    pub piece: Piece,
    /// It took a kick that makes any T-spin a full one.
    pub far_kick: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spin {
    Mini,
    Full,
}

/// Which turns score as spins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Spins {
    /// A T with three corners filled.
    T,
    /// The same, but as in TETR.IO the last kick makes a full spin only of an upright T.
    TTetrio,
    /// As `TTetrio`, and any piece that cannot move after its turn scores at least a mini.
    All,
}

/// When a kick in the table may be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Condition {
    Always,
    /// Only the kick that brings the piece just inside a wall.
    BackInside,
    /// Not if the first blocked cell, in reading order, is in the middle column.
    OffCentre,
}

/// One kind of piece under one rotation system.
#[derive(Debug)]
struct Orientations {
    size: i32,
    shapes: [Shape; 4],
    /// For each facing, the first with the same blocks.
    twins: [Facing; 4],
    /// By facing and turn, how `x` and `y` change. The first entry is the turn in place.
    kicks: [[Vec<Kick>; 3]; 4],
    condition: Condition,
    t_spins: bool,
}

/// A piece set under a rotation system.
#[derive(Debug)]
pub struct Shapes {
    rotation: Rotation,
    spins: Spins,
    orientations: Vec<Orientations>,
}

impl Shapes {
    pub fn new(set: &PieceSet, rotation: Rotation) -> Self {
        let orientations = set.kinds().map(|kind| Orientations::of(set, kind, rotation)).collect();
        Self { rotation, spins: Spins::T, orientations }
    }

    pub fn with_spins(self, spins: Spins) -> Self {
        Self { spins, ..self }
    }

    /// The same shapes for a player who never flips, so that no search counts on a flip.
    pub fn without_flips(mut self) -> Self {
        for kicks in self.orientations.iter_mut().flat_map(|piece| &mut piece.kicks) {
            kicks[Turn::Flip as usize].clear();
        }
        self
    }

    /// How many kinds there are.
    pub fn count(&self) -> usize {
        self.orientations.len()
    }

    pub fn of(&self, piece: Piece) -> &Shape {
        &self.orientations(piece.kind).shapes[piece.facing.index()]
    }

    pub fn at_spawn(&self, kind: Kind) -> &Shape {
        &self.orientations(kind).shapes[0]
    }

    /// The side of the square that the piece turns in.
    pub fn size(&self, kind: Kind) -> i32 {
        self.orientations(kind).size
    }

    pub fn cells(&self, piece: Piece) -> impl Iterator<Item = (i32, i32)> {
        self.of(piece).cells().iter().map(move |&(x, y)| (piece.x + x, piece.y + y))
    }

    pub fn blocks(&self, piece: Piece) -> impl Iterator<Item = (i32, i32, Block)> {
        let shape = self.of(piece);
        let paint = Paint::Piece(piece.kind);
        shape.cells().iter().map(move |&(x, y)| {
            let block =
                Block { paint, linked_right: shape.has(x + 1, y), linked_up: shape.has(x, y + 1) };
            (piece.x + x, piece.y + y, block)
        })
    }

    /// The row of the middle of the piece's square.
    pub fn pivot_row(&self, piece: Piece) -> i32 {
        piece.y - self.of(piece).bottom + (self.size(piece.kind) - 1) / 2
    }

    /// The same cells under their first facing, so that equal placements compare equal.
    pub fn plain(&self, piece: Piece) -> Piece {
        Piece { facing: self.orientations(piece.kind).twins[piece.facing.index()], ..piece }
    }

    pub fn fits(&self, stack: &Stack, piece: Piece) -> bool {
        stack.fits(self.of(piece), piece.x, piece.y)
    }

    /// A new piece in a well `height` rows tall, unless the stack is in its way.
    pub fn spawn(&self, stack: &Stack, height: i32, kind: Kind) -> Option<Piece> {
        let shape = self.at_spawn(kind);
        let size = self.size(kind);
        let width = stack.width();
        let left = match self.rotation {
            Rotation::Nes => width / 2 - size / 2,
            _ => (width - size).div_euclid(2),
        };
        let x = (left + shape.left).min(width - shape.width()).max(0);
        let inside = matches!(self.rotation, Rotation::Nes | Rotation::Ars);
        let y = if inside { height - shape.height() } else { height };
        let piece = self.shifted(stack, Piece { kind, facing: Facing(0), x, y }, 0, 0)?;
        Some(if inside { piece } else { self.shifted(stack, piece, 0, -1).unwrap_or(piece) })
    }

    pub fn shifted(&self, stack: &Stack, piece: Piece, dx: i32, dy: i32) -> Option<Piece> {
        let moved = piece.moved(dx, dy);
        self.fits(stack, moved).then_some(moved)
    }

    /// As far as the piece goes in one direction.
    pub fn slid(&self, stack: &Stack, mut piece: Piece, dx: i32, dy: i32) -> Piece {
        while let Some(moved) = self.shifted(stack, piece, dx, dy) {
            piece = moved;
        }
        piece
    }

    pub fn dropped(&self, stack: &Stack, piece: Piece) -> Piece {
        self.slid(stack, Piece { y: piece.y.min(stack.top()), ..piece }, 0, -1)
    }

    pub fn turned(&self, stack: &Stack, piece: Piece, turn: Turn) -> Option<Turned> {
        let kicks = self.kicks(piece, turn);
        let kicked =
            |&(dx, dy): &Kick| Piece { facing: piece.facing.after(turn), ..piece.moved(dx, dy) };
        let in_place = kicked(kicks.first()?);
        let (index, piece) = kicks.iter().map(kicked).enumerate().find(|&(index, tried)| {
            self.fits(stack, tried) && (index == 0 || self.may_kick(stack, in_place, tried))
        })?;
        Some(Turned { piece, far_kick: self.is_far_kick(turn, piece.facing, index) })
    }

    /// Whether the kick of this index, in a turn that ends at `to`, makes any T-spin a full one.
    pub fn is_far_kick(&self, turn: Turn, to: Facing, kick: usize) -> bool {
        let is_upright = to.index() % 2 == 1;
        kick == 4 && turn != Turn::Flip && (is_upright || self.spins == Spins::T)
    }

    /// The moves that a turn tries, in order. Empty if the system has no such turn.
    pub fn kicks(&self, piece: Piece, turn: Turn) -> &[Kick] {
        &self.orientations(piece.kind).kicks[piece.facing.index()][turn as usize]
    }

    /// Whether the first of [`Self::kicks`] that fits is always the one taken.
    pub fn kicks_freely(&self, kind: Kind) -> bool {
        self.orientations(kind).condition == Condition::Always
    }

    /// Whether this piece can score a spin by the three corners of a T.
    pub fn t_spins(&self, kind: Kind) -> bool {
        self.orientations(kind).t_spins
    }

    /// Whether any piece scores a spin by turning into a place that it cannot move from.
    pub fn has_all_spins(&self) -> bool {
        self.spins == Spins::All
    }

    /// Whether this piece can score a spin of any kind.
    pub fn spins(&self, kind: Kind) -> bool {
        self.has_all_spins() || self.t_spins(kind)
    }

    /// What kind of spin it is to lock straight after this turn.
    pub fn spin(&self, stack: &Stack, turned: Turned) -> Option<Spin> {
        let is_blocked = |&(dx, dy): &(i32, i32)| !self.fits(stack, turned.piece.moved(dx, dy));
        let is_stuck =
            self.has_all_spins() && [(0, 1), (-1, 0), (1, 0), (0, -1)].iter().all(is_blocked);
        self.t_spin(stack, turned).or(is_stuck.then_some(Spin::Mini))
    }

    fn t_spin(&self, stack: &Stack, Turned { piece, far_kick }: Turned) -> Option<Spin> {
        if !self.t_spins(piece.kind) {
            return None;
        }
        let Shape { left, bottom, .. } = *self.of(piece);
        // Clockwise from the top left, so that corners f and f + 1 flank the point at facing f.
        let corners = [(0, 2), (2, 2), (2, 0), (0, 0)]
            .map(|(x, y)| stack.solid(piece.x - left + x, piece.y - bottom + y));
        let front = corners[piece.facing.index()] && corners[(piece.facing.index() + 1) % 4];
        let spin = if front || far_kick { Spin::Full } else { Spin::Mini };
        (corners.iter().filter(|&&solid| solid).count() >= 3).then_some(spin)
    }

    fn may_kick(&self, stack: &Stack, in_place: Piece, tried: Piece) -> bool {
        let shape = self.of(in_place);
        match self.orientations(in_place.kind).condition {
            Condition::Always => true,
            Condition::BackInside => {
                tried.x == in_place.x.min(stack.width() - shape.width()).max(0)
            }
            Condition::OffCentre => {
                let blocked = self.cells(in_place).filter(|&(x, y)| stack.solid(x, y));
                let first = blocked.min_by_key(|&(x, y)| (-y, x));
                first.is_none_or(|(x, _)| x - in_place.x + shape.left != 1)
            }
        }
    }

    fn orientations(&self, kind: Kind) -> &Orientations {
        &self.orientations[kind.index()]
    }
}

impl Orientations {
    fn of(set: &PieceSet, kind: Kind, rotation: Rotation) -> Self {
        let Definition { name, outline, .. } = &set[kind];
        let tetromino = if set.is_tetrominoes() { PieceSet::TETROMINOES.find(*name) } else { None };
        let drawn = |drawings: &[&str]| from_fn(|at| Outline::drawn(drawings[at % drawings.len()]));
        match (rotation, tetromino) {
            (Rotation::Nes, Some(index)) => Self::new(drawn(tables::NES[index]), rotation, None),
            (Rotation::Ars, Some(index)) => {
                Self::new(drawn(tables::ARS[index]), rotation, Some(*name))
            }
            _ => {
                let turned = |turns| (0..turns).fold(outline.clone(), |last, _| last.clockwise());
                Self::new(from_fn(turned), rotation, None)
            }
        }
    }

    /// `ars_name` is given for the seven ARS pieces, some of which have special rules.
    fn new(outlines: [Outline; 4], rotation: Rotation, ars_name: Option<char>) -> Self {
        let size = outlines[0].size();
        let shapes = outlines.each_ref().map(Outline::shape);
        let twin = |facing: Facing| {
            let same =
                |other: &Facing| shapes[other.index()].rows() == shapes[facing.index()].rows();
            Facing::ALL.into_iter().find(same).unwrap_or(facing)
        };
        let kicks = |facing: Facing, turn| {
            let from = &shapes[facing.index()];
            let to = &shapes[facing.after(turn).index()];
            let mut kicks = kick_table(rotation, size, facing, turn);
            if ars_name == Some('I') {
                kicks.truncate(1);
            }
            kicks
                .iter()
                .map(|(x, y)| (x + to.left - from.left, y + to.bottom - from.bottom))
                .collect()
        };
        Self {
            size,
            twins: Facing::ALL.map(twin),
            kicks: Facing::ALL.map(|facing| Turn::ALL.map(|turn| kicks(facing, turn))),
            condition: match (rotation, ars_name) {
                (Rotation::Wall, _) => Condition::BackInside,
                (_, Some('J' | 'L' | 'T')) => Condition::OffCentre,
                _ => Condition::Always,
            },
            t_spins: matches!(rotation, Rotation::Srs | Rotation::SrsPlus)
                && outlines[0] == Outline::drawn(".x./xxx"),
            shapes,
        }
    }
}

/// The moves of a square of side `size` that a turn tries.
fn kick_table(rotation: Rotation, size: i32, facing: Facing, turn: Turn) -> Vec<Kick> {
    use Rotation::*;
    if turn == Turn::Flip && !rotation.has_flip() {
        return Vec::new();
    }
    let facing = facing.index();
    let direction = turn as usize;
    let table: &[Kick] = match (rotation, turn, size) {
        (Nes | Plain | Wall, ..) => &[],
        (Ars, ..) => &[(1, 0), (-1, 0)],
        (Srs | SrsPlus, Turn::Flip, 4) => &tables::FLIP_I[facing],
        (Srs | SrsPlus, Turn::Flip, _) => &tables::FLIP[facing],
        (Srs, _, 4) => &tables::SRS_I[facing][direction],
        (SrsPlus, _, 4) => &tables::SRS_PLUS_I[facing][direction],
        (Srs | SrsPlus, ..) => &tables::SRS[facing][direction],
    };
    let mut kicks = [&[(0, 0)], table].concat();
    match rotation {
        Wall => kicks.extend((1..size).flat_map(|far| [(far, 0), (-far, 0)])),
        // The tables were made for small pieces, and would leave a big one stuck at a wall.
        Srs | SrsPlus if size > 4 => {
            kicks.extend((1..=size / 2).flat_map(|far| [(far, 0), (-far, 0), (0, far)]));
        }
        _ => {}
    }
    kicks
}
