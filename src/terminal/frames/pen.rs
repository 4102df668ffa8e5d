//! The colours and marks that a terminal writes with, and the shortest codes that change them.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

const MODIFIER_CODES: [(Modifier, u16); 4] =
    [(Modifier::BOLD, 1), (Modifier::DIM, 2), (Modifier::UNDERLINED, 4), (Modifier::REVERSED, 7)];
const NOT_REVERSED: u16 = 27;
/// The codes of colours count from these.
const FOREGROUND: u16 = 30;
const BACKGROUND: u16 = 40;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Pen {
    fg: Color,
    bg: Color,
    modifier: Modifier,
}

impl Pen {
    pub const PLAIN: Self =
        Self { fg: Color::Reset, bg: Color::Reset, modifier: Modifier::empty() };

    pub fn of(cell: &Cell) -> Self {
        Self { fg: cell.fg, bg: cell.bg, modifier: cell.modifier }
    }

    /// Whether a space written with this pen shows nothing.
    pub fn is_clear(self) -> bool {
        self.bg == Color::Reset
            && !self.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED)
    }

    /// Becomes another pen by the shorter of two ways: from this one, or from a reset.
    pub fn change_to(&mut self, pen: Self, out: &mut String) {
        if pen == *self {
            return;
        }
        let mut from_reset = pen.sequence_after(Self::PLAIN);
        if pen != Self::PLAIN {
            // An empty first code is a reset.
            from_reset.insert("\x1b[".len(), ';');
        }
        let from_here = pen.sequence_after(*self);
        // Reversal is the only modifier that is ever ended without a reset.
        let needs_reset = !pen.modifier.contains(self.modifier - Modifier::REVERSED);
        if needs_reset || from_reset.len() <= from_here.len() {
            out.push_str(&from_reset);
        } else {
            out.push_str(&from_here);
        }
        *self = pen;
    }

    /// The sequence that makes another pen into this one.
    fn sequence_after(self, from: Self) -> String {
        let mut codes = Vec::with_capacity(16);
        for (modifier, code) in MODIFIER_CODES {
            if (self.modifier - from.modifier).contains(modifier) {
                codes.push(code);
            }
        }
        if from.modifier - self.modifier == Modifier::REVERSED {
            codes.push(NOT_REVERSED);
        }
        if self.fg != from.fg {
            push_color(&mut codes, self.fg, FOREGROUND);
        }
        if self.bg != from.bg {
            push_color(&mut codes, self.bg, BACKGROUND);
        }
        let mut sequence = String::with_capacity(48);
        push_control(&mut sequence, &codes, 'm');
        sequence
    }
}

fn push_color(codes: &mut Vec<u16>, color: Color, base: u16) {
    use Color::*;
    let dark = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    let light =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];
    match color {
        Reset => codes.push(base + 9),
        Rgb(red, green, blue) => codes.extend([base + 8, 2, red.into(), green.into(), blue.into()]),
        Indexed(index) => codes.extend([base + 8, 5, index.into()]),
        named => {
            let mut all = (base..).zip(dark).chain((base + 60..).zip(light));
            codes.extend(all.find(|&(_, known)| known == named).map(|(code, _)| code));
        }
    }
}

/// Writes a control sequence. This is on the path of every key, where `write!` is much slower.
pub fn push_control(out: &mut String, numbers: &[u16], letter: char) {
    out.push_str("\x1b[");
    for (index, &number) in numbers.iter().enumerate() {
        if index > 0 {
            out.push(';');
        }
        out.push_str(itoa::Buffer::new().format(number));
    }
    out.push(letter);
}
