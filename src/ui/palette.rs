//! Themes, and what is left of them on a given terminal. Every colour is a mid-tone, since the
//! background is the terminal's own and may be dark or light.

use ratatui::style::{Color as Ink, Style};

use crate::board::{Color, Paint, PieceSet};
use crate::settings::{Charset, Depth, Look, Theme};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub charset: Charset,
}

/// The two characters of a cell, and their style.
pub type Face = ([char; 2], Style);

const NAMED: [Color; 9] = {
    use Color::*;
    [Cyan, Yellow, Purple, Green, Red, Blue, Orange, Pink, Gray]
};
const VIVID: [u32; 9] =
    [0x00bedc, 0xf5c800, 0xaa5ae6, 0x50c850, 0xf04650, 0x3c78fa, 0xfa8c14, 0xfa82be, 0x949494];
const PASTEL: [u32; 9] =
    [0x87d7d7, 0xe1d282, 0xb996eb, 0x96d287, 0xeb8791, 0x87aaf5, 0xf5af7d, 0xf5afd7, 0xa8a8a8];
/// Okabe and Ito's colours, which most colour-blind people can tell apart.
const SAFE: [u32; 9] =
    [0x56b4e9, 0xe6d732, 0xcc79a7, 0x009e73, 0xd55e00, 0x2882d7, 0xe69f00, 0xf0b4d2, 0x999999];
const PHOSPHOR: u32 = 0x14b43c;
const ANSI: [Ink; 9] = {
    use Ink::*;
    [Cyan, Yellow, Magenta, Green, Red, LightBlue, LightRed, LightMagenta, Gray]
};
/// By a piece's place in its set.
const PATTERNS: [[char; 2]; 18] = [
    ['=', '='],
    ['[', ']'],
    ['<', '>'],
    ['/', '/'],
    ['\\', '\\'],
    ['o', 'o'],
    ['+', '+'],
    ['(', ')'],
    ['%', '%'],
    ['>', '<'],
    ['{', '}'],
    ['|', '|'],
    ['~', '~'],
    ['*', '*'],
    ['^', '^'],
    ['@', '@'],
    ['$', '$'],
    ['&', '&'],
];

#[derive(Clone, Copy)]
pub struct Palette<'a> {
    look: &'a Look,
    depth: Depth,
    charset: Charset,
}

impl<'a> Palette<'a> {
    pub fn new(look: &'a Look, found: Abilities) -> Self {
        let most = if look.theme == Theme::Terminal { Depth::Ansi16 } else { Depth::True };
        let depth = look.depth.unwrap_or(found.depth).min(most);
        Self { look, depth, charset: look.charset.unwrap_or(found.charset) }
    }

    pub fn is_unicode(&self) -> bool {
        self.charset == Charset::Unicode
    }

    pub fn has_half_blocks(&self) -> bool {
        self.is_unicode() && self.depth != Depth::None
    }

    pub fn faint(&self) -> Style {
        match (self.depth, self.look.theme) {
            // Some schemes make their dark grey the background itself.
            (Depth::None | Depth::Ansi16, _) => Style::new().dim(),
            (_, Theme::Retro) => Style::new().fg(Ink::Indexed(65)),
            _ => Style::new().fg(Ink::Indexed(244)),
        }
    }

    pub fn wall(&self) -> Style {
        Style::new().fg(if self.look.theme == Theme::Retro { self.accent() } else { Ink::Reset })
    }

    pub fn accent(&self) -> Ink {
        self.text(Color::Cyan)
    }

    pub fn warning(&self) -> Ink {
        self.text(Color::Red)
    }

    /// Pastels are too pale to read on white.
    pub fn text(&self, color: Color) -> Ink {
        self.ink_in(
            if self.look.theme == Theme::Retro { Theme::Retro } else { Theme::Vivid },
            color,
        )
    }

    pub fn ink(&self, set: &PieceSet, paint: Paint) -> Ink {
        let Paint::Piece(kind) = paint else { return self.ink_in(self.look.theme, Color::Gray) };
        match self.look.colors.iter().rfind(|own| set.named(own.0) == Some(kind)) {
            Some(own) if self.look.theme == Theme::Retro => self.ink_in(Theme::Vivid, own.1),
            own => self.ink_in(self.look.theme, own.map_or(set[kind].color, |own| own.1)),
        }
    }

    fn ink_in(&self, theme: Theme, color: Color) -> Ink {
        let named = NAMED.iter().position(|&named| named == color).unwrap_or(0);
        let rgb = match (theme, color) {
            (Theme::Retro, _) => PHOSPHOR,
            (_, Color::Rgb(red, green, blue)) => u32::from_be_bytes([0, red, green, blue]),
            _ if self.depth == Depth::Ansi16 => return ANSI[named],
            (Theme::Pastel, _) => PASTEL[named],
            (Theme::Patterns, _) => SAFE[named],
            _ => VIVID[named],
        };
        match self.depth {
            Depth::None => Ink::Reset,
            // Grey is left out, since it may be the background.
            Depth::Ansi16 => {
                nearest(rgb, VIVID.into_iter().zip(ANSI).filter(|ink| ink.1 != Ink::Gray))
            }
            Depth::Ansi256 => nearest_indexed(rgb),
            Depth::True => Ink::from_u32(rgb),
        }
    }

    /// A ghost in half-blocks, which have no shading.
    pub fn shadow(&self) -> Ink {
        if self.depth == Depth::Ansi16 { Ink::DarkGray } else { Ink::Indexed(240) }
    }

    /// For dark marks on a block.
    pub fn marked(&self, ink: Ink) -> Style {
        match self.depth {
            Depth::None => Style::new().reversed(),
            Depth::Ansi16 => Style::new().fg(Ink::Black).bg(ink),
            _ => Style::new().fg(Ink::Indexed(16)).bg(ink),
        }
    }

    pub fn block(&self, set: &PieceSet, paint: Paint) -> Face {
        let ink = self.ink(set, paint);
        let (plain, drawn) =
            (Style::new().fg(ink), self.look.theme == Theme::Retro || !self.is_unicode());
        match (self.look.theme, self.depth, paint) {
            (Theme::Patterns, _, Paint::Piece(kind)) => {
                (PATTERNS[kind.index() % PATTERNS.len()], self.marked(ink))
            }
            (Theme::Retro, ..) | (_, Depth::None, _) => match (paint, drawn) {
                (Paint::Garbage, true) => (['#'; 2], plain),
                (Paint::Garbage, false) => (['▓'; 2], plain),
                (_, true) => (['[', ']'], plain.bold()),
                (_, false) => (['█'; 2], plain),
            },
            // Sixteen colours have no orange, and their bright red is easily taken for red.
            (_, Depth::Ansi16, _) if ink == Ink::LightRed && !drawn => {
                (['▒'; 2], Style::new().fg(Ink::Yellow).bg(Ink::Red))
            }
            // The colour may be the background's own, or lost in a terminal with only eight.
            (_, Depth::Ansi16, _) if drawn => (['[', ']'], self.marked(ink)),
            // Not all such terminals have the codes for bright backgrounds.
            (_, Depth::Ansi16, _) => ([' '; 2], plain.reversed()),
            _ => ([' '; 2], Style::new().bg(ink)),
        }
    }
}

fn nearest(rgb: u32, inks: impl Iterator<Item = (u32, Ink)>) -> Ink {
    let distance = |other: u32| {
        let channels = rgb.to_be_bytes().into_iter().zip(other.to_be_bytes());
        channels.map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum::<u32>()
    };
    inks.min_by_key(|ink| distance(ink.0)).map_or(Ink::Reset, |ink| ink.1)
}

/// The nearer of the closest in xterm's colour cube and the closest of its greys.
fn nearest_indexed(rgb: u32) -> Ink {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let step = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
    let level = |channel: u8| if channel < 48 { 0 } else { 55 + 40 * step(channel) };
    let cube = u32::from_be_bytes([0, level(red), level(green), level(blue)]);
    let grey = (green.saturating_sub(3) / 10).min(23);
    let cube = (cube, Ink::Indexed(16 + 36 * step(red) + 6 * step(green) + step(blue)));
    nearest(
        rgb,
        [cube, (0x010101 * u32::from(8 + 10 * grey), Ink::Indexed(232 + grey))].into_iter(),
    )
}
