//! Fitting a match into a window: the largest cells that fit, with side panels giving way first.

use ratatui::prelude::*;

use super::canvas::{centred, take_bottom, take_left, take_top};
use super::palette::Palette;
use super::tiles::{Scale, piece_box};
use super::well::Well;
use crate::arena::{Match, SeatId};
use crate::game::Game;
use crate::replay::Recording;

/// The panels beside a short well may still be this tall.
const PANEL_HEIGHT: u16 = 21;
const LEAST_PANEL_HEIGHT: u16 = 17;
/// The columns of a panel that its figures would like, and that its margins and a box take.
const FIGURES_WIDTH: u16 = 14;
const PANEL_MARGINS: u16 = 3;
const PREVIEW_BOX: u16 = 5;
/// The columns between two seats that have panels.
const GAP: u16 = 2;
/// The width of a column of notes.
const NOTES: u16 = 25;
/// A game gives up room for notes only if it keeps panels this wide.
const LEAST_PANEL_BY_NOTES: u16 = 8;

/// Where one seat is drawn.
#[derive(Clone, Copy)]
pub struct SeatLayout {
    pub seat: SeatId,
    pub scale: Scale,
    /// The well includes the walls, the floor and the open rows above.
    pub well: Rect,
    /// These two are empty if there is no room for panels.
    pub left: Rect,
    pub right: Rect,
    /// The free columns to the left of the left panel.
    pub margin: u16,
}

pub struct Plan {
    /// The chosen seat is first. Others are left out if there is no room for them.
    pub seats: Vec<SeatLayout>,
    /// The row under it all, across the whole area. It is empty in a short window.
    pub footer: Rect,
    /// A column for words beside the match.
    pub notes: Option<Rect>,
}

impl Plan {
    /// How large each board is drawn.
    pub fn scales(self) -> Vec<Scale> {
        self.seats.iter().map(|seat| seat.scale).collect()
    }
}

pub fn above_last_row(area: Rect) -> Rect {
    Rect { height: area.height.saturating_sub(1), ..area }
}

/// The [`plan`] of a match as seen from the player's own seat.
pub fn own_plan(recording: &Recording, area: Rect, palette: &Palette) -> Result<Plan, Size> {
    plan(&recording.games, Some(recording.own()), area, palette)
}

/// Lays out a match as seen from a seat or from none, or names the smallest area that would do.
pub fn plan(
    games: &Match,
    chosen: Option<SeatId>,
    area: Rect,
    palette: &Palette,
) -> Result<Plan, Size> {
    // The chosen seat comes first, and then its allies.
    let mut seats = Vec::from_iter(games.ids());
    if let Some(own) = chosen {
        seats.sort_by_key(|&seat| (seat != own, !games.are_allies(own, seat)));
    }
    let game = games.game(seats[0]);
    let has_half_blocks = palette.has_half_blocks();
    // A watcher is better off with rough boards than with none.
    let rough = (chosen.is_none() && !has_half_blocks).then_some(Scale::Half);
    let mut fit = Fit { game, piece: piece_box(game), has_half_blocks, scale: Scale::Half };
    for scale in Scale::all(palette).chain(rough) {
        fit.scale = scale;
        let best = |area| fit.best(&seats, chosen.is_some(), area);
        if let Some(seats) = best(above_last_row(area)).or_else(|| best(area)) {
            let bottoms = seats.iter().map(|seat| seat.well.bottom().max(seat.left.bottom()));
            let footer = Rect { y: bottoms.fold(0, u16::max), height: 1, ..area };
            return Ok(Plan { seats, footer: footer.intersection(area), notes: None });
        }
    }
    if chosen.is_some() { Err(fit.least()) } else { plan(games, Some(seats[0]), area, palette) }
}

/// Lays out a match with a column of notes beside it, if there is room for both.
pub fn with_notes(games: &Match, chosen: SeatId, area: Rect, palette: &Palette) -> Option<Plan> {
    let room = Rect { width: area.width.saturating_sub(GAP + NOTES), ..area };
    let plan = plan(games, Some(chosen), room, palette).ok()?;
    let edge = plan.seats.iter().map(|seat| seat.well.right().max(seat.right.right())).max()?;
    let notes = Rect { x: edge + GAP, width: NOTES, ..plan.seats[0].right };
    if plan.seats[0].right.width < LEAST_PANEL_BY_NOTES {
        return None;
    }
    Some(Plan { notes: Some(notes), ..plan })
}

/// The ways to lay out seats whose boards are like this game's, at one scale.
#[derive(Clone, Copy)]
struct Fit<'a> {
    game: &'a Game,
    piece: Size,
    has_half_blocks: bool,
    scale: Scale,
}

impl Fit<'_> {
    /// Large cells are given up before anyone's board is, or the panels of a chosen seat.
    fn best(&self, seats: &[SeatId], is_one_chosen: bool, area: Rect) -> Option<Vec<SeatLayout>> {
        let alike = |seats| self.grid(seats, area, true).or_else(|| self.grid(seats, area, false));
        if !is_one_chosen {
            return alike(seats);
        }
        let is_pair = seats.len() <= 2;
        let is_small = self.scale <= Scale::NORMAL;
        if is_pair && let Some(both) = self.grid(seats, area, true) {
            return Some(both);
        }
        if is_pair && !is_small {
            return None;
        }
        let all = self.with_small_others(seats, area);
        if all.is_some() || !is_small { all } else { alike(&seats[..1]) }
    }

    /// A piece drops one row as it spawns, and must then be seen whole.
    fn least(&self) -> Size {
        Well::size(self.game, self.scale, self.piece.height - 1)
    }

    /// The narrowest panel that is worth having, which is one with room for a preview.
    fn least_panel(&self) -> u16 {
        let is_small = self.scale <= Scale::NORMAL && self.has_half_blocks;
        let previews = if is_small { Scale::Half } else { Scale::NORMAL.max(self.scale.smaller()) };
        previews.columns(self.piece.width).max(4)
    }

    fn widest_panel(&self) -> u16 {
        let for_figures = PANEL_MARGINS + FIGURES_WIDTH * self.scale.zoom().max(1);
        let for_previews = PREVIEW_BOX + self.scale.columns(self.piece.width);
        for_figures.max(for_previews)
    }

    /// Seats that are all alike, in as few rows as will do.
    fn grid(&self, seats: &[SeatId], area: Rect, has_panels: bool) -> Option<Vec<SeatLayout>> {
        let count = seats.len() as u16;
        let scale = self.scale;
        let well = Well::size(self.game, scale, 0);
        let least_panel = if has_panels { self.least_panel() } else { 0 };
        let least_gap = if has_panels && count > 1 { 1 } else { 0 };
        let most_columns = area.width / (well.width + 2 * least_panel + least_gap);
        if most_columns == 0 {
            return None;
        }
        let rows = count.div_ceil(most_columns);
        let columns = count.div_ceil(rows);
        let spare = area.width / columns - well.width;
        let tallest = area.height / rows;
        // Only a seat that may be played needs rows to spawn in.
        let least = if has_panels && rows == 1 || count == 1 { self.least() } else { well };
        let needs_one_row = has_panels && (count == 2 || scale == Scale::Half);
        if tallest < least.height || needs_one_row && rows > 1 {
            return None;
        }
        let gap = if count > 1 { GAP.min(spare - 2 * least_panel) } else { 0 };
        let panel = if has_panels { self.widest_panel().min((spare - gap) / 2) } else { 0 };
        let well_rows = Well::size(self.game, scale, self.piece.height.max(2)).height.min(tallest);
        let sky = well_rows - well.height;
        let height = well_rows.max(if has_panels { sky + PANEL_HEIGHT } else { 0 }).min(tallest);
        // In a short window the panels need the rows beside the sky too.
        let panel_rows = if height < sky + LEAST_PANEL_HEIGHT { height } else { height - sky };
        let width = well.width + 2 * panel + gap;
        let mut rest = centred(area, columns * width, rows * height);
        let mut layouts = Vec::new();
        for line in seats.chunks(columns.into()) {
            let row = &mut centred(take_top(&mut rest, height), line.len() as u16 * width, height);
            for &seat in line {
                let place = &mut centred(take_left(row, width), width - gap, height);
                let left = take_bottom(&mut take_left(place, panel), panel_rows);
                let well = take_top(&mut take_left(place, well.width), well_rows);
                let right = take_bottom(place, panel_rows);
                let margin = if count == 1 { left.x.saturating_sub(area.x) } else { 0 };
                layouts.push(SeatLayout { seat, scale, well, left, right, margin });
            }
        }
        Some(layouts)
    }

    /// The first seat with its panels, and beside it the others, as large as they can be.
    fn with_small_others(&self, seats: &[SeatId], area: Rect) -> Option<Vec<SeatLayout>> {
        let others = seats.get(1..).filter(|others| !others.is_empty())?;
        let first_well = self.least().width;
        let panels = 2 * self.widest_panel();
        (1..self.scale.zoom()).rev().map(Scale::Whole).chain([Scale::Half]).find_map(|scale| {
            let well = Well::size(self.game, scale, 0);
            let columns = (others.len() as u16).div_ceil((area.height / well.height).max(1));
            let spare = area.width.checked_sub(first_well + columns * well.width)?;
            let gap = (spare.saturating_sub(panels) / columns).min(GAP);
            let first = first_well + spare.min(panels);
            let mut rest = centred(area, first + columns * (well.width + gap), area.height);
            let mut layouts = self.grid(&seats[..1], take_left(&mut rest, first), true)?;
            layouts.extend(Self { scale, ..*self }.grid(others, rest, false)?);
            Some(layouts)
        })
    }
}
