//! The keys that take a piece to a placement, found one position at a time.

use super::Placement;
use crate::board::{Piece, Shapes, Spin, Stack, Turn};
use crate::game::{Action, MOVE_LIMIT, Side};

pub struct Router<'a> {
    pub stack: &'a Stack,
    pub shapes: &'a Shapes,
    /// Gravity is instant, so the piece is on the ground after every key.
    pub grounded: bool,
}

#[derive(Clone, Copy)]
struct Node {
    piece: Piece,
    /// The spin that it would score by locking here.
    spin: Option<Spin>,
    /// The index of the node before, and the key from there.
    from: Option<(usize, Action)>,
    /// As the lock rule counts them: the piece's lowest row, and its moves on the ground since.
    lowest: i32,
    moves: u32,
}

impl Router<'_> {
    /// The keys after which a hard drop puts the piece on the cells of `target`, with its spin.
    pub fn route(&self, start: Piece, target: Placement) -> Option<Vec<Action>> {
        let target = Placement { piece: self.shapes.plain(target.piece), ..target };
        if target.spin.is_none()
            && let Some(keys) = self.straight_route(start, target.piece)
        {
            return Some(keys);
        }
        let is_there = |node: &Node| self.placement(node) == target;
        let nodes = self.explore(start, MOVE_LIMIT, is_there);
        let last = nodes.last()?;
        if !is_there(last) {
            return None;
        }
        let trail = std::iter::successors(last.from, |&(before, _)| nodes[before].from);
        let mut keys: Vec<_> = trail.map(|(_, key)| key).collect();
        keys.reverse();
        Some(keys)
    }

    /// Each placement once. This is the slow way, for when gravity limits where a piece can go.
    pub fn reachable(&self, start: Piece) -> Vec<Placement> {
        self.reachable_within(start, MOVE_LIMIT)
    }

    /// The same for a piece that locks after `move_limit` moves on the ground.
    pub(super) fn reachable_within(&self, start: Piece, move_limit: u32) -> Vec<Placement> {
        let mut placements: Vec<_> = self
            .explore(start, move_limit, |_| false)
            .iter()
            .map(|node| self.placement(node))
            .collect();
        placements.sort_unstable_by_key(|placement| placement.order());
        placements.dedup();
        placements
    }

    /// Where the key takes the piece, if it moves it at all.
    pub fn press(&self, piece: Piece, key: Action) -> Option<Piece> {
        let moved = key.moves(self.shapes, self.stack, piece)?;
        Some(if self.grounded { self.shapes.dropped(self.stack, moved) } else { moved })
    }

    fn landing(&self, piece: Piece) -> Piece {
        self.shapes.plain(self.shapes.dropped(self.stack, piece))
    }

    fn placement(&self, node: &Node) -> Placement {
        Placement { piece: self.landing(node.piece), spin: node.spin }
    }

    /// The spin of a piece that locks straight after this key. A fall in between undoes it.
    fn spin(&self, piece: Piece, key: Action) -> Option<Spin> {
        let Action::Turn(turn) = key else { return None };
        let turned = self.shapes.turned(self.stack, piece, turn)?;
        let falls = self.shapes.fits(self.stack, turned.piece.moved(0, -1));
        if falls { None } else { self.shapes.spin(self.stack, turned) }
    }

    /// Most placements need no search: turn, shift and drop.
    fn straight_route(&self, start: Piece, target: Piece) -> Option<Vec<Action>> {
        use Turn::*;
        if self.grounded {
            return None;
        }
        let openings: [&[Turn]; 5] =
            [&[], &[Clockwise], &[Anticlockwise], &[Flip], &[Clockwise, Clockwise]];
        openings.iter().find_map(|turns| {
            let turned = turns
                .iter()
                .try_fold(start, |piece, &turn| self.press(piece, Action::Turn(turn)))?;
            if self.shapes.plain(turned).facing != target.facing {
                return None;
            }
            let shift = Action::Shift(if target.x < turned.x { Side::Left } else { Side::Right });
            let shifts = std::iter::repeat_n(shift, target.x.abs_diff(turned.x) as usize);
            let above = shifts.clone().try_fold(turned, |piece, key| self.press(piece, key))?;
            let touches_down =
                start.y <= self.stack.top() && shifts.len() + 2 >= MOVE_LIMIT as usize;
            let may_spin = above == target && self.shapes.spins(target.kind);
            if self.landing(above) != target || touches_down || may_spin {
                return None;
            }
            Some(turns.iter().map(|&turn| Action::Turn(turn)).chain(shifts).collect())
        })
    }

    /// Breadth first from `start`. The last node is the first that is `wanted`, if any is.
    fn explore(&self, start: Piece, move_limit: u32, wanted: impl Fn(&Node) -> bool) -> Vec<Node> {
        let start = if self.grounded { self.shapes.dropped(self.stack, start) } else { start };
        let first = Node { piece: start, spin: None, from: None, lowest: start.y, moves: 0 };
        let ceiling = start.y.max(self.stack.top()) + self.shapes.size(start.kind);
        let mut seen = vec![[[0_u64; 3]; 4]; ceiling as usize + 1];
        let mut visit = |&Node { piece, spin, .. }: &Node| {
            let Some(row) = seen.get_mut(piece.y as usize) else { return false };
            let columns = &mut row[piece.facing.index()][spin.map_or(2, |spin| spin as usize)];
            let is_new = *columns & 1 << piece.x == 0;
            *columns |= 1 << piece.x;
            is_new
        };
        visit(&first);
        let mut nodes = vec![first];
        if wanted(&first) {
            return nodes;
        }
        let mut index = 0;
        while let Some(&Node { piece: from, lowest, moves, .. }) = nodes.get(index) {
            let resting = !self.shapes.fits(self.stack, from.moved(0, -1));
            let keys = Action::STEERING.into_iter().chain([Action::SonicDrop, Action::SoftDrop]);
            // On the ground, a slide to the wall would drop into each gap on its way.
            for key in keys.filter(|key| !(self.grounded && matches!(key, Action::ToWall(_)))) {
                let Some(piece) = self.press(from, key) else { continue };
                let moves =
                    if piece.y < lowest { 0 } else { moves + u32::from(resting || moves > 0) };
                if moves >= move_limit {
                    continue;
                }
                let spin = if self.shapes.spins(piece.kind) { self.spin(from, key) } else { None };
                let lowest = lowest.min(piece.y);
                let node = Node { piece, spin, from: Some((index, key)), lowest, moves };
                let is_new = visit(&node);
                if is_new {
                    nodes.push(node);
                    if wanted(&node) {
                        return nodes;
                    }
                }
            }
            index += 1;
        }
        nodes
    }
}
