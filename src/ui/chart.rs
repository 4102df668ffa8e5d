//! Bars from zero, with a scale beside them and captions under them.

use ratatui::prelude::*;

use super::canvas::{Canvas, take_bottom, take_left, take_top};
use crate::board::Color;

const EIGHTHS: [char; 8] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇'];

pub struct Chart<'a> {
    /// If the values do not all fit, the last ones are shown.
    pub values: &'a [f64],
    /// How a value is written on the scale.
    pub label: fn(f64) -> String,
    /// The captions under the left and the right end.
    pub from: &'a str,
    pub to: &'a str,
    /// The index of a bar that stands out.
    pub marked: Option<usize>,
}

impl Chart<'_> {
    /// A chart needs three rows at least.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) {
        let top = round_up(self.values.iter().copied().fold(0.0, f64::max));
        let [high, middle, zero] = [top, top / 2.0, 0.0].map(self.label);
        let margin = high.len().max(middle.len()).max(zero.len());
        if area.height < 3 || usize::from(area.width) < margin + 8 {
            return;
        }
        take_top(&mut area, canvas.spacing());
        let mut scale = take_left(&mut area, margin as u16 + 3);
        let mut axis = take_bottom(&mut area, 1);
        for row in 0..=area.height {
            let (label, line) = if row == 0 {
                (high.as_str(), '┤')
            } else if row == area.height {
                (zero.as_str(), '└')
            } else if row == area.height / 2 && row > 1 {
                (middle.as_str(), '┤')
            } else {
                ("", '│')
            };
            canvas.line(&mut scale, canvas.faint(format!("{label:>margin$} {line}")));
        }
        let used = usize::from(self.bars(canvas, area, top));
        let rule = "─".repeat(used.saturating_sub(self.from.len() + self.to.len() + 3).max(1));
        canvas.line(&mut axis, canvas.faint(format!("{} {rule} {}", self.from, self.to)));
    }

    /// Returns the columns that the bars take.
    fn bars(&self, canvas: &mut Canvas, area: Rect, top: f64) -> u16 {
        let skipped = self.values.len().saturating_sub(area.width.into());
        let count = (self.values.len() - skipped).max(1) as u16;
        let pitch = (area.width / count).min(area.width / 10 + 1);
        for (place, (index, value)) in (0..).zip(self.values.iter().enumerate().skip(skipped)) {
            let color = if self.marked == Some(index) { Color::Orange } else { Color::Cyan };
            let style = Style::new().fg(canvas.palette.text(color));
            let eighths = ((value / top * f64::from(area.height) * 8.0).round() as u16).max(1);
            for up in 0..eighths.div_ceil(8).min(area.height) {
                // A font's full block may leave gaps between rows, and a reversed space does not.
                let part = EIGHTHS.get(usize::from(eighths - 8 * up));
                let (symbol, style) = part.map_or((' ', style.reversed()), |&part| (part, style));
                for across in 0..(pitch - 1).max(1) {
                    canvas.put(
                        area.x + place * pitch + across,
                        area.bottom() - 1 - up,
                        symbol,
                        style,
                    );
                }
            }
        }
        count * pitch
    }
}

/// The next round number, for the top of a scale.
fn round_up(most: f64) -> f64 {
    let power = 10_u64.pow((most as u64).max(1).ilog10()) as f64;
    let steps = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0].map(|step| step * power);
    steps.into_iter().find(|&step| step >= most).unwrap_or(10.0 * power)
}
