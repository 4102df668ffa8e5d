//! Pieces outside the well: the held one, the next ones, and how many of each have come.

use ratatui::prelude::*;

use super::canvas::{Canvas, take_top};
use super::tiles::{Scale, Tiles, piece_box};
use super::well::Well;
use crate::game::Game;

/// A narrower panel has no boxes, and each value goes under its label.
pub const WIDE: u16 = 14;

fn inside_width(panel: Rect) -> u16 {
    panel.width - if panel.width >= WIDE { 4 } else { 0 }
}

pub struct Previews<'a> {
    game: &'a Game,
    piece: Size,
    scale: Scale,
    /// Whether to leave the boxes empty.
    is_hidden: bool,
}

impl<'a> Previews<'a> {
    /// Chooses the size of the previews. The pieces shrink before any of the queue is left out of its panel.
    pub fn new(canvas: &Canvas, well: &Well<'a>, panel: Rect, cells: Scale) -> Self {
        let game = well.game;
        let piece = piece_box(game);
        let palette = &canvas.palette;
        // The queue is most of what a drop sends, so the leanest look draws it small.
        let is_lean = palette.is_flat() && !canvas.cx.shows_effects() && cells == Scale::NORMAL;
        let largest = if is_lean { Scale::Half } else { cells.max(Scale::NORMAL) };
        let count = game.rules().next.max(1) as u16;
        let fits = |&scale: &Scale| {
            let is_narrow = scale.columns(piece.width) <= inside_width(panel);
            scale <= largest && is_narrow && count * (scale.rows(piece.height) + 1) < panel.height
        };
        let smallest = if palette.has_half_blocks() { Scale::Half } else { Scale::NORMAL };
        let scale = Scale::all(palette).find(fits).unwrap_or(smallest);
        Self { game, piece, scale, is_hidden: well.is_hidden }
    }

    /// A held piece that cannot be used again yet is grey.
    pub fn hold(&self, canvas: &mut Canvas, area: &mut Rect) {
        let slots = self.slots(canvas, area, "Hold", self.game.rules().hold.into());
        if let Some((kind, &slot)) = self.game.in_hold().zip(slots.first()) {
            let mut tiles = Tiles::of_piece(self.game, kind);
            if !self.game.can_hold() {
                tiles.grey();
            }
            tiles.paint_centred(canvas, slot, self.scale);
        }
    }

    /// A queue that has run out leaves an empty box.
    pub fn next(&self, canvas: &mut Canvas, area: &mut Rect) {
        let kinds = Vec::from_iter(self.game.previews());
        let count = (kinds.len() as u32).max(self.game.rules().next.min(1));
        for (kind, slot) in kinds.into_iter().zip(self.slots(canvas, area, "Next", count as u16)) {
            Tiles::of_piece(self.game, kind).paint_centred(canvas, slot, self.scale);
        }
    }

    /// Makes room under a title for as many of `count` pieces as fit, and returns the places
    /// where they may be shown.
    fn slots(&self, canvas: &mut Canvas, area: &mut Rect, title: &str, count: u16) -> Vec<Rect> {
        let rows = self.scale.rows(self.piece.height);
        let is_boxed = area.width >= WIDE;
        let count = count.min(area.height.saturating_sub(1) / (rows + 1));
        if count == 0 || self.scale.columns(self.piece.width) > inside_width(*area) {
            return Vec::new();
        }
        // Large pieces get a blank row between them and their box.
        let height = count * (rows + 1) + 1;
        let has_margin = is_boxed && self.scale > Scale::NORMAL && area.height >= height + 2;
        let margin = if has_margin { 1 } else { 0 };
        let mut area = take_top(area, height + 2 * margin);
        if is_boxed {
            area = canvas.frame(area, canvas.faint(title)).inner(Margin::new(0, margin));
        } else {
            canvas.centred_line(&mut area, canvas.faint(title));
        }
        if self.is_hidden {
            return Vec::new();
        }
        (0..count).map(|_| Rect { height: rows, ..take_top(&mut area, rows + 1) }).collect()
    }

    /// How many of each piece have locked. Where their pictures would touch, they go by name.
    pub fn counts(&self, canvas: &mut Canvas, area: &mut Rect) {
        let set = &self.game.rules().pieces;
        let scale = self.scale.smaller();
        let count = set.kinds().count() as u16;
        let rows = scale.rows(self.piece.height);
        let can_draw = scale > Scale::Half || canvas.palette.has_half_blocks();
        let has_pictures = can_draw && count * (rows + 1) < area.height;
        let pitch = if has_pictures { rows + 1 } else { 1 };
        let height = count * pitch + if has_pictures { 1 } else { 2 };
        if area.height < height || area.width < WIDE {
            return;
        }
        let mut inside = canvas.frame(take_top(area, height), canvas.faint("Pieces"));
        for kind in set.kinds() {
            let row = take_top(&mut inside, pitch).inner(Margin::new(1, 0));
            let name = if has_pictures { String::new() } else { set[kind].name.to_string() };
            let locked = self.game.stats().kinds.get(kind.index()).unwrap_or(&0);
            canvas.figure(&mut row.clone(), &name, locked.to_string());
            if has_pictures {
                let picture = Rect { width: scale.columns(self.piece.width), height: rows, ..row };
                Tiles::of_piece(self.game, kind).paint_centred(canvas, picture, scale);
            }
        }
    }
}
