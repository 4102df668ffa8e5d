//! What stands beside the well: hold, next, the figures, call-outs and key hints.

use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::canvas::{Canvas, Hint, centred, take_left, take_top};
use super::layout::{Plan, piece_box};
use super::tiles::{Scale, Tile, Tiles};
use super::words;
use crate::app::{Callout, Effects};
use crate::board::{Clear, Color, Facing, Kind, Piece};
use crate::game::{Game, Goal, Ticks, grouped};
use crate::store::Score;

/// The rows that the figures need most: the goal, the score, and one more.
const LEAST_FIGURES: u16 = 5;

pub struct Panels<'a> {
    pub game: &'a Game,
    pub effects: &'a Effects,
    pub best: Option<&'a Score>,
    /// Whether a person is at the keys.
    pub coached: bool,
    pub hints: Vec<Hint>,
}

impl Panels<'_> {
    pub fn draw(&self, canvas: &mut Canvas, plan: &Plan) {
        let Some(mut right) = plan.right else { return };
        let next: Vec<_> = self.game.previews().collect();
        let Some(mut left) = plan.left else {
            self.pieces(
                canvas,
                &mut right,
                plan.scale,
                "Next",
                &next[..next.len().min(1)],
                LEAST_FIGURES,
            );
            self.hold(canvas, &mut right, plan.scale);
            return self.figures(canvas, right);
        };
        self.hold(canvas, &mut left, plan.scale);
        self.figures(canvas, left);
        self.pieces(canvas, &mut right, plan.scale, "Next", &next, 0);
        if plan.rival.is_none() {
            right.width = canvas.buffer.area.right() - right.x;
        }
        self.hints(canvas, right);
    }

    fn hold(&self, canvas: &mut Canvas, area: &mut Rect, scale: Scale) {
        if self.game.rules().hold {
            let spent = !self.game.can_hold();
            let (scale, mut slot) = self.boxed(canvas, area, scale, "Hold", 1, LEAST_FIGURES);
            self.game
                .held()
                .into_iter()
                .for_each(|kind| self.piece(canvas, &mut slot, scale, kind, spent));
        }
    }

    fn pieces(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        scale: Scale,
        title: &str,
        kinds: &[Kind],
        keep: u16,
    ) {
        let (scale, mut slots) = self.boxed(canvas, area, scale, title, kinds.len() as u16, keep);
        kinds.iter().for_each(|&kind| self.piece(canvas, &mut slots, scale, kind, false));
    }

    /// Draws a box for `count` pieces that leaves `keep` rows of the area, and returns their
    /// scale and its inside. They shrink before any is left out.
    fn boxed(
        &self,
        canvas: &mut Canvas,
        area: &mut Rect,
        most: Scale,
        title: &str,
        count: u16,
        keep: u16,
    ) -> (Scale, Rect) {
        let ((width, height), room) = (piece_box(self.game), area.height.saturating_sub(keep + 1));
        let fitting = |scale: Scale| (room / (scale.rows(height) + 1)).min(count);
        let fits = |&scale: &Scale| {
            scale <= most.max(Scale::NORMAL)
                && fitting(scale) == count
                && scale.columns(width) + 4 <= area.width
        };
        let least = if canvas.palette.has_half_blocks() { Scale::Half } else { Scale::NORMAL };
        let scale = Scale::LARGEST_FIRST
            .into_iter()
            .filter(|_| area.height > 16 || most > least)
            .find(fits)
            .unwrap_or(least)
            .max(least);
        match fitting(scale) {
            0 => (scale, Rect::ZERO),
            count => (
                scale,
                canvas.frame(
                    take_top(area, count * (scale.rows(height) + 1) + 1),
                    canvas.faint(title),
                ),
            ),
        }
    }

    fn piece(&self, canvas: &mut Canvas, slots: &mut Rect, scale: Scale, kind: Kind, spent: bool) {
        let (shapes, piece) =
            (self.game.shapes(), Piece { kind, facing: Facing::ALL[0], x: 0, y: 0 });
        let (width, height) = (shapes.of(piece).width(), shapes.of(piece).height());
        let mut tiles = Tiles::new(&self.game.rules().pieces, width, height);
        tiles.shows_links = self.game.rules().clear == Clear::Cascade;
        for (x, y, block) in shapes.blocks(piece) {
            tiles.set(x, y, if spent { Tile::Ghost(kind) } else { Tile::Block(block) });
        }
        let slot = take_top(slots, scale.rows(piece_box(self.game).1));
        tiles.paint(canvas, centred(slot, scale.columns(width), scale.rows(height)), scale);
        take_top(slots, 1);
    }

    fn figures(&self, canvas: &mut Canvas, area: Rect) {
        let (game, stats, roomy) = (self.game, self.game.stats(), area.height > 14);
        let area = &mut Rect { x: area.x + 1, width: area.width - 1, ..area };
        let figures = &mut Rect { width: area.width - 1, ..*area };
        let (goal, progress) = words::progress(game);
        take_top(figures, roomy.into());
        if goal != "Score" {
            canvas.figure(figures, goal, progress.fg(canvas.palette.accent()).bold());
        }
        canvas.line(figures, canvas.faint("Score"));
        canvas.line(figures, Line::from(grouped(stats.score).bold()));
        take_top(figures, roomy.into());
        canvas.figure(figures, "Level", game.level().to_string());
        if goal != "Lines" {
            canvas.figure(figures, "Lines", stats.lines.to_string());
        }
        if !matches!(game.rules().goal(), Goal::Time(_)) {
            canvas.figure(figures, "Time", game.now().clock());
        }
        let news = self.news(canvas, area.width);
        if self.coached && figures.height > news.len() as u16 {
            canvas.figure(figures, "Faults", stats.faults.to_string());
        }
        if figures.height > news.len() as u16 {
            self.record(canvas, figures);
        }
        take_top(area, figures.y - area.y + u16::from(figures.height > news.len() as u16));
        news.into_iter().for_each(|line| canvas.line(area, line));
    }

    /// The personal best, or in a race how the latest split compares with it.
    fn record(&self, canvas: &mut Canvas, area: &mut Rect) {
        let splits = &self.game.stats().splits;
        let race = self.game.rules().mode.is_race();
        match (splits.last().filter(|_| race), self.best) {
            (Some(&own), best) => {
                let label = format!("At {}", 10 * splits.len());
                match best.and_then(|best| best.splits_ms.get(splits.len() - 1)) {
                    Some(&best) => {
                        canvas.figure(area, &label, words::gap(canvas, own, Ticks(best)))
                    }
                    None => canvas.figure(area, &label, own.clock()),
                }
            }
            (None, Some(best)) if race => canvas.figure(area, "Best", Ticks(best.time_ms).clock()),
            (None, Some(best)) if best.score < 1_000_000 => {
                canvas.figure(area, "Best", best.headline())
            }
            (None, Some(best)) => {
                canvas.figure(area, "Best", format!("{:.1}M", best.score as f64 / 1e6))
            }
            (None, None) => {}
        }
    }

    /// The call-out for the latest clear, or else the coach's word on the latest piece.
    fn news(&self, canvas: &Canvas, width: u16) -> Vec<Line<'static>> {
        let coaching =
            self.effects.fault.as_ref().filter(|_| self.coached && canvas.cx.settings.look.coach);
        let mut lines = Vec::new();
        if let Some(shortest) = coaching {
            lines.push("Shortest:".fg(canvas.palette.warning()).bold().into());
            let keys = super::canvas::wrapped(&words::route(canvas, shortest), width);
            lines.extend(keys.into_iter().map(Line::from));
        }
        if let Some(Callout { feat, points, new_level, .. }) = self.effects.callout(self.game) {
            let color = if feat.spin.is_some() {
                Color::Purple
            } else if feat.rows >= 4 {
                Color::Cyan
            } else {
                Color::Green
            };
            let style = Style::new().fg(canvas.palette.text(color)).bold();
            lines.extend(words::feat(feat).into_iter().map(|words| Line::styled(words, style)));
            lines.extend((points > 0).then(|| format!("+{}", grouped(points)).into()));
            lines.extend(new_level.map(|level| {
                format!("Level {level}!").fg(canvas.palette.text(Color::Orange)).bold().into()
            }));
        }
        lines
    }

    /// In two columns if there is room. The last, which leads to all the keys, always stays.
    fn hints(&self, canvas: &mut Canvas, mut area: Rect) {
        take_left(&mut area, 1);
        let lines: Vec<_> = self
            .hints
            .chunks(1)
            .map(|hint| canvas.hints(hint, area.width).left_aligned())
            .collect();
        let mut lines: Vec<_> = lines.into_iter().filter(|line| line.width() > 0).collect();
        let widest =
            |lines: &[Line]| lines.iter().map(|line| line.width() as u16).max().unwrap_or(0);
        let (first, second) = lines.split_at(lines.len().div_ceil(2));
        let (first_width, two) = (
            widest(first) + 2,
            widest(first) + 2 + widest(second) <= area.width && first.len() <= area.height.into(),
        );
        let rows = if two { first.len() } else { lines.len().min(area.height.into()) };
        if area.height > rows as u16 {
            take_top(&mut area, 1);
        }
        let second = lines.split_off(rows);
        if let (false, Some(place), Some(last)) = (two, lines.last_mut(), second.last()) {
            *place = last.clone();
        }
        let mut column =
            if two { take_left(&mut area, first_width) } else { std::mem::take(&mut area) };
        lines.into_iter().for_each(|line| canvas.line(&mut column, line));
        second.into_iter().for_each(|line| canvas.line(&mut area, line));
    }
}
