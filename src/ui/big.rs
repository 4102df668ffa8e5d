//! Figures and short words in letters that are five dots tall.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_top};
use super::tiles::Scale;
use crate::board::Color;

const DOTS_TALL: usize = 5;

/// The first line of a strip names its letters.
const FONT: [[&str; DOTS_TALL + 1]; 2] = [
    [
        "0   1   2   3   4   5   6   7   8   9   : . , !  -  +   ×   %   /",
        "### ##. ### ### #.# ### ### ### ### ### . . . # .. ... ... #.# ..#",
        "#.# .#. ..# ..# #.# #.. #.. ..# #.# #.# # . . # .. .#. #.# ..# ..#",
        "#.# .#. ### .## ### ### ### ..# ### ### . . . # ## ### .#. .#. .#.",
        "#.# .#. #.. ..# ..# ..# #.# ..# #.# ..# # . # . .. .#. #.# #.. #..",
        "### ### ### ### ..# ### ### ..# ### ### . # # # .. ... ... #.# #..",
    ],
    [
        "A   B   C   D   E   F   G   H   I J   L   M     N    O   P   R   S   T   U   V   W     Y   Z",
        ".#. ##. ### ##. ### ### ### #.# # ..# #.. #...# #..# ### ### ##. .## ### #.# #.# #...# #.# ###",
        "#.# #.# #.. #.# #.. #.. #.. #.# # ..# #.. ##.## ##.# #.# #.# #.# #.. .#. #.# #.# #...# #.# ..#",
        "### ##. #.. #.# ##. ##. #.# ### # ..# #.. #.#.# #.## #.# ### ##. .#. .#. #.# #.# #.#.# ### .#.",
        "#.# #.# #.. #.# #.. #.. #.# #.# # #.# #.. #...# #..# #.# #.. #.# ..# .#. #.# #.# ##.## .#. #..",
        "#.# ##. ### ##. ### #.. ### #.# # ### ### #...# #..# ### #.. #.# ##. .#. ### .#. #...# .#. ###",
    ],
];

/// Writes a line with dots of the largest size that fits. Where none does, or the font lacks a
/// letter, the line is plain and bold.
pub fn write(canvas: &mut Canvas, area: &mut Rect, line: Line, largest: Scale) {
    let dots = dots(&line.to_string());
    let scale = dots.as_ref().and_then(|dots| fitting(canvas, dots[0].len(), *area, largest));
    let (Some(scale), Some(dots)) = (scale, dots) else { return canvas.line(area, line.bold()) };
    let rows = take_top(area, scale.rows(DOTS_TALL as u16));
    let width = scale.columns(dots[0].len() as u16);
    let left = rows.x + line.alignment.map_or(0, |_| (rows.width - width) / 2);
    let is_lit = |x: u16, y: u16| dots[usize::from(y)].as_bytes()[usize::from(x)] == b'#';
    let style = Style::new().fg(line.style.fg.unwrap_or_default());
    for Position { x, y } in Rect::new(0, 0, width, rows.height).positions() {
        let halves = match scale {
            // The half row that is left over goes on top, to part the dots from a label.
            Scale::Half => [y > 0 && is_lit(x, 2 * y - 1), is_lit(x, 2 * y)],
            Scale::Whole(zoom) => [is_lit(x / (2 * zoom), y / zoom); 2],
        };
        let (symbol, style) = match halves {
            // A font's full block may spill over its cell, and leave marks behind.
            [true, true] => (' ', style.reversed()),
            [true, false] => ('▀', style),
            [false, true] => ('▄', style),
            [false, false] => continue,
        };
        canvas.put(left + x, rows.y + y, symbol, style);
    }
}

/// Writes over the middle of a well's `area`, with each word on a line and all of one size.
pub fn banner(canvas: &mut Canvas, area: Rect, text: &str, color: Color, largest: Scale) {
    let ink = canvas.palette.text(color);
    let count = text.split(' ').count() as u16;
    let widths: Option<Vec<_>> = text.split(' ').map(|word| Some(dots(word)?[0].len())).collect();
    let widest = widths.into_iter().flatten().max();
    let each = Rect { height: (area.height / count).saturating_sub(largest.zoom()), ..area };
    let scale = widest.and_then(|widest| fitting(canvas, widest, each, largest));
    let rows = scale.map_or(1, |scale| scale.rows(DOTS_TALL as u16));
    let gap = scale.map_or(0, Scale::zoom);
    let mut block = centred(area, area.width, count * (rows + gap) - gap);
    // A word that is wider than the well breaks through both walls alike.
    let columns = scale.zip(widest).map_or(0, |(scale, widest)| scale.columns(widest as u16));
    let is_between_walls = columns + 2 <= area.width;
    canvas.clear(if is_between_walls { block.inner(Margin::new(1, 0)) } else { block });
    for word in text.split(' ') {
        let line = Line::from(word).fg(ink).centered();
        write(canvas, &mut take_top(&mut block, rows), line, scale.unwrap_or(largest));
        take_top(&mut block, gap);
    }
}

/// The largest size of dot at which a line that is so many dots wide fits.
fn fitting(canvas: &Canvas, width: usize, area: Rect, largest: Scale) -> Option<Scale> {
    let halves = canvas.palette.is_unicode().then_some(Scale::Half);
    (1..=largest.zoom()).rev().map(Scale::Whole).chain(halves).find(|scale| {
        scale.columns(width as u16) <= area.width && scale.rows(DOTS_TALL as u16) <= area.height
    })
}

/// The rows of dots that spell a text, top first.
fn dots(text: &str) -> Option<[String; DOTS_TALL]> {
    let letters: Vec<_> = text.chars().map(letter).collect::<Option<_>>()?;
    Some(std::array::from_fn(|row| Vec::from_iter(letters.iter().map(|rows| rows[row])).join(".")))
}

fn letter(name: char) -> Option<[&'static str; DOTS_TALL]> {
    if name == ' ' {
        return Some(["."; DOTS_TALL]);
    }
    FONT.iter().find_map(|[names, rows @ ..]| {
        let mut names = names.chars().filter(|&known| known != ' ');
        let place = names.position(|known| known == name.to_ascii_uppercase())?;
        Some(rows.map(|row| row.split(' ').nth(place).unwrap_or_default()))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_grade_s5_does_not_read_as_55() {
        assert_ne!(letter('S'), letter('5'));
    }

    #[test]
    fn every_letter_is_as_wide_in_each_of_its_rows() {
        for name in FONT.iter().flat_map(|strip| strip[0].chars()) {
            let rows = letter(name).unwrap();
            assert!(rows.iter().all(|row| !row.is_empty() && row.len() == rows[0].len()), "{name}");
        }
    }
}
