//! A match of any number of seats, seen from one of them or from none.

use ratatui::prelude::*;

use super::canvas::Canvas;
use super::hints::{self, Hint};
use super::layout::{self, Plan, SeatLayout};
use super::seat_view::SeatView;
use super::well::Well;
use super::{figures, moments, panels};
use crate::arena::SeatId;
use crate::board::Color;
use crate::replay::Recording;

pub struct Scene<'a> {
    recording: &'a Recording,
    chosen: Option<SeatId>,
    pub seats: Vec<SeatView<'a>>,
    /// The hints go at the foot of the notes, or else on the row under the match.
    pub hints: Vec<Hint>,
}

impl<'a> Scene<'a> {
    /// The chosen seat starts with a ghost if its settings have one, and no seat has effects.
    pub fn new(recording: &'a Recording, chosen: Option<SeatId>) -> Self {
        let games = &recording.games;
        let view = |seat: SeatId| {
            let player = &recording.header().seats[seat.0];
            let mut well = Well::new(games.game(seat), player.name.clone());
            well.marks.ghost = player.setup.ghost && chosen == Some(seat);
            let is_ally = chosen.is_some_and(|own| own != seat && games.are_allies(own, seat));
            let caption = match player.team {
                Some(_) if is_ally => "ally".into(),
                Some(team) if chosen != Some(seat) => format!("team {}", team.number()),
                _ => String::new(),
            };
            SeatView { well, caption, is_ally, best: None, is_coached: false, figures: None }
        };
        let seats = games.ids().map(view).collect();
        Self { recording, chosen, seats, hints: Vec::new() }
    }

    /// Returns where each seat went. If the area is too small, it says so on screen instead.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Option<Plan> {
        let plan = layout::plan(&self.recording.games, self.chosen, area, &canvas.palette);
        let plan = plan.map_err(|needed| too_small(canvas, area, needed)).ok()?;
        Some(self.draw_as(canvas, plan))
    }

    /// Draws nothing unless there is room for notes too. The plan has what is left of their column.
    pub fn draw_with_notes(&self, canvas: &mut Canvas, area: Rect) -> Option<Plan> {
        let plan = layout::with_notes(&self.recording.games, self.chosen?, area, &canvas.palette)?;
        Some(self.draw_as(canvas, plan))
    }

    fn draw_as(&self, canvas: &mut Canvas, mut plan: Plan) -> Plan {
        plan.seats.iter().for_each(|layout| self.seats[layout.seat.0].draw(canvas, layout));
        match (&mut plan.notes, plan.footer) {
            (Some(notes), _) => hints::list(canvas, notes, &self.hints),
            (None, mut footer) => {
                let line = hints::line(canvas, &self.hints, footer.width);
                canvas.line(&mut footer, line);
            }
        }
        plan
    }
}

/// Says what size of window would make `area` as large as is needed.
fn too_small(canvas: &mut Canvas, area: Rect, needed: Size) {
    let window @ Rect { width, height, .. } = canvas.buffer.area;
    let columns = needed.width + width - area.width;
    let rows = needed.height + height - area.height;
    canvas
        .message(window, format!("Window too small\nNeeds {columns}×{rows}, has {width}×{height}"));
}

impl SeatView<'_> {
    fn draw(&self, canvas: &mut Canvas, layout: &SeatLayout) {
        self.draw_well(canvas, layout);
        panels::draw(canvas, self, *layout);
    }

    /// The well, with all that is written in it.
    pub fn draw_well(&self, canvas: &mut Canvas, layout: &SeatLayout) {
        let mut well = self.well.clone();
        let with_caption = format!("{} · {}", well.label, self.caption);
        let is_in_floor = Span::raw(&with_caption).width() + 4 <= layout.well.width.into();
        if layout.left.is_empty() && self.is_coached {
            // With no panels, the player needs the goal more than a name.
            well.label = figures::summary(well.game);
        } else if is_in_floor && !self.caption.is_empty() {
            well.label = with_caption;
        }
        well.draw(canvas, layout.well, layout.scale);
        moments::draw(canvas, self, layout);
        if !is_in_floor {
            let top = &mut layout.well.inner(Margin::new(1, 0));
            let color = if self.is_ally { Color::Green } else { Color::Orange };
            canvas.centred_line(top, canvas.loud(&self.caption, color));
        }
    }
}
