//! Themes, and what is left of them on a given terminal. Every colour is a mid-tone, since the
//! background is the terminal's own and may be dark or light.

use ratatui::style::{Color as Ink, Style};

use super::face::{Face, Pattern};
use crate::board::{Color, Paint, PieceSet};
use crate::settings::{Charset, Depth, Look, Theme};

/// What the terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub charset: Charset,
}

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
const GOLD: Color = Color::Rgb(0xd7, 0xaf, 0);
const PHOSPHOR: u32 = 0x14b43c;
const BLACK: u32 = 0;
const GREY: u32 = 0x484848;
const WHITE: u32 = 0xffffff;
/// Either grey may be the background, so garbage has the colour of text.
const ANSI: [Ink; 9] = {
    use Ink::*;
    [Cyan, Yellow, Magenta, Green, Red, LightBlue, LightRed, LightMagenta, Reset]
};
/// The two colours of each of ten levels on the NES, after which they repeat.
const LEVELS: [[u32; 2]; 10] = [
    [0x2864f8, 0x3cbcfc],
    [0x00a800, 0xa0dc14],
    [0xd800cc, 0xf878f8],
    [0x2864f8, 0x58d854],
    [0xe40058, 0x46dc8c],
    [0x46dc8c, 0x6888fc],
    [0xf83800, 0x7c7c7c],
    [0x6844fc, 0xc81432],
    [0x2864f8, 0xf83800],
    [0xf83800, 0xfca044],
];
/// The patterns theme has two characters for each piece, in the order of its set.
const PATTERNS: &[u8] = br"==[]<>//\\oo++()%%><{}||~~**^^@@$$&&";

#[derive(Clone, Copy)]
pub struct Palette<'a> {
    look: &'a Look,
    depth: Depth,
    charset: Charset,
    level: Option<u32>,
}

impl<'a> Palette<'a> {
    pub fn new(look: &'a Look, found: Abilities) -> Self {
        let most = if look.theme == Theme::Terminal { Depth::Ansi16 } else { Depth::True };
        let depth = look.depth.unwrap_or(found.depth).min(most);
        Self { look, depth, charset: look.charset.unwrap_or(found.charset), level: None }
    }

    /// Takes the NES's colours for a level, unless the player has chosen a theme of other colours.
    pub fn at_level(self, level: Option<u32>) -> Self {
        let is_free = matches!(self.look.theme, Theme::Vivid | Theme::Flat) && self.has_shades();
        if is_free { Self { level, ..self } } else { self }
    }

    fn has_shades(&self) -> bool {
        self.depth >= Depth::Ansi256
    }

    pub fn is_flat(&self) -> bool {
        self.look.theme == Theme::Flat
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

    /// The style of whatever the cursor is on.
    pub fn selected(&self, color: Color) -> Style {
        Style::reset().patch(self.marked(self.text(color)))
    }

    pub fn accent(&self) -> Ink {
        self.text(Color::Cyan)
    }

    pub fn warning(&self) -> Ink {
        self.text(Color::Red)
    }

    /// The ink for words. Pastels and the yellow of blocks are too pale to read on white.
    pub fn text(&self, color: Color) -> Ink {
        let theme = if self.look.theme == Theme::Retro { Theme::Retro } else { Theme::Vivid };
        self.ink_in(theme, if color == Color::Yellow { GOLD } else { color })
    }

    pub fn ink(&self, set: &PieceSet, paint: Paint) -> Ink {
        let Paint::Piece(kind) = paint else { return self.ink_in(self.look.theme, Color::Gray) };
        let chosen = self.look.colors.iter().rfind(|&&(name, _)| set.named(name) == Some(kind));
        let chosen = chosen.map(|&(_, color)| color);
        match (chosen, self.level) {
            (Some(color), _) if self.look.theme == Theme::Retro => self.ink_in(Theme::Vivid, color),
            (None, Some(level)) if set.is_tetrominoes() => {
                let [first, second] = LEVELS[level as usize % LEVELS.len()];
                self.nearest(match set[kind].name {
                    'J' | 'S' => first,
                    'Z' | 'L' => second,
                    // The NES has these in white, which a light background would hide.
                    _ => mixed(first, WHITE, 60),
                })
            }
            _ => self.ink_in(self.look.theme, chosen.unwrap_or(set[kind].color)),
        }
    }

    fn ink_in(&self, theme: Theme, color: Color) -> Ink {
        let named = NAMED.iter().position(|&named| named == color).unwrap_or(0);
        let is_named = theme != Theme::Retro && !matches!(color, Color::Rgb(..));
        if is_named && self.depth == Depth::Ansi16 {
            return ANSI[named];
        }
        let rgb = match (theme, color) {
            (Theme::Retro, _) => PHOSPHOR,
            (_, Color::Rgb(red, green, blue)) => u32::from_be_bytes([0, red, green, blue]),
            (Theme::Pastel, _) => PASTEL[named],
            (Theme::Patterns, _) => SAFE[named],
            _ => VIVID[named],
        };
        self.nearest(rgb)
    }

    fn nearest(&self, rgb: u32) -> Ink {
        match self.depth {
            Depth::None => Ink::Reset,
            // Only garbage is grey.
            Depth::Ansi16 => nearest(rgb, VIVID.into_iter().zip(ANSI).take(ANSI.len() - 1)),
            Depth::Ansi256 => nearest_indexed(rgb),
            Depth::True => Ink::from_u32(rgb),
        }
    }

    fn mixed(&self, ink: Ink, with: u32, percent: u32) -> Ink {
        self.nearest(mixed(rgb_of(ink), with, percent))
    }

    /// The colour of a ghost in half blocks, which are too small for an outline.
    pub fn shadow(&self, ink: Ink) -> Ink {
        match self.depth {
            Depth::None => Ink::Reset,
            Depth::Ansi16 => Ink::DarkGray,
            _ => self.mixed(ink, GREY, 65),
        }
    }

    /// The style of dark marks on a colour.
    pub fn marked(&self, ink: Ink) -> Style {
        match self.depth {
            Depth::None => Style::new().reversed(),
            Depth::Ansi16 => Style::new().fg(Ink::Black).bg(ink),
            _ => Style::new().fg(Ink::Indexed(16)).bg(ink),
        }
    }

    /// Whether blocks are drawn as brackets with no colour behind them.
    fn has_bracket_blocks(&self) -> bool {
        self.look.theme == Theme::Retro || self.depth == Depth::None && !self.is_unicode()
    }

    pub fn block(&self, set: &PieceSet, paint: Paint) -> Face {
        let ink = self.ink(set, paint);
        let plain = Style::new().fg(ink);
        match paint {
            Paint::Piece(kind) if self.look.theme == Theme::Patterns => {
                let at = 2 * kind.index() % PATTERNS.len();
                let pattern = Pattern::Fill([PATTERNS[at].into(), PATTERNS[at + 1].into()]);
                Face { pattern, style: self.marked(ink) }
            }
            Paint::Garbage if self.has_bracket_blocks() => Face::filled('#', plain),
            Paint::Garbage if self.depth == Depth::None => {
                Face { pattern: Pattern::Hatched, style: plain.underlined() }
            }
            _ => self.coloured_block(ink),
        }
    }

    fn coloured_block(&self, ink: Ink) -> Face {
        let plain = Style::new().fg(ink);
        let brackets = Pattern::Fill(['[', ']']);
        if self.has_bracket_blocks() {
            return Face { pattern: brackets, style: plain.bold() };
        }
        // The colour may be the background's own, or lost in a terminal with only eight.
        if !self.has_shades() && !self.is_unicode() {
            return Face { pattern: brackets, style: self.marked(ink) };
        }
        // Sixteen colours have no orange, and their bright red is easily taken for red.
        if ink == Ink::LightRed {
            let pattern = if self.is_flat() { Pattern::Fill(['▒'; 2]) } else { Pattern::Hatched };
            return Face { pattern, style: Style::new().fg(Ink::Yellow).bg(Ink::Red) };
        }
        // A flat block differs from its ghost by the shortest of codes.
        if self.is_flat() {
            return Face::filled(' ', plain.reversed());
        }
        // Not all such terminals have the codes for bright backgrounds, or can underline.
        if !self.has_shades() {
            return Face { pattern: Pattern::PlainEdges, style: plain.reversed() };
        }
        let shaded = Style::new().fg(self.mixed(ink, BLACK, 32)).bg(ink);
        if self.is_unicode() {
            Face { pattern: Pattern::Edges, style: shaded.underlined() }
        } else {
            Face { pattern: Pattern::PlainEdges, style: shaded }
        }
    }

    /// A block in the moment after it has locked.
    pub fn lit(&self, ink: Ink) -> Style {
        if self.has_shades() && !self.has_bracket_blocks() {
            Style::new().bg(self.mixed(ink, WHITE, 60))
        } else {
            Style::new().reversed()
        }
    }

    pub fn ghost(&self) -> Pattern {
        if self.has_bracket_blocks() { Pattern::Fill([':'; 2]) } else { Pattern::Outline }
    }

    /// An empty cell of the well. A font with no braille would fill the well with boxes, so only a
    /// terminal that is recent enough for true colour is trusted to find it in another font.
    pub fn dot(&self) -> Face {
        let pattern = if self.depth == Depth::True { Pattern::Dot } else { Pattern::PlainDot };
        // Dark grey has a short code, and little is lost where a scheme hides it.
        let ink = if self.look.theme == Theme::Retro { Ink::Indexed(65) } else { Ink::DarkGray };
        if self.is_flat() {
            Face::filled(' ', Style::new())
        } else if self.has_shades() && self.is_unicode() {
            Face { pattern, style: Style::new().fg(ink) }
        } else {
            Face { pattern: Pattern::PlainDot, style: self.faint() }
        }
    }
}

/// A colour that has gone so many percent of the way to another.
fn mixed(from: u32, to: u32, percent: u32) -> u32 {
    let channel = |shift: u32| {
        (((from >> shift & 255) * (100 - percent) + (to >> shift & 255) * percent) / 100) << shift
    };
    channel(16) | channel(8) | channel(0)
}

/// The colour of an ink that [`Palette::nearest`] gave on a terminal with shades.
fn rgb_of(ink: Ink) -> u32 {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    u32::from_be_bytes(match ink {
        Ink::Rgb(red, green, blue) => [0, red, green, blue],
        Ink::Indexed(grey @ 232..) => return 0x010101 * u32::from(8 + 10 * (grey - 232)),
        Ink::Indexed(index @ 16..) => {
            [0, level((index - 16) / 36), level((index - 16) / 6 % 6), level((index - 16) % 6)]
        }
        _ => return BLACK,
    })
}

fn nearest(rgb: u32, inks: impl Iterator<Item = (u32, Ink)>) -> Ink {
    let distance = |other: u32| {
        let channels = rgb.to_be_bytes().into_iter().zip(other.to_be_bytes());
        channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum::<u32>()
    };
    inks.min_by_key(|&(other, _)| distance(other)).map_or(Ink::Reset, |(_, ink)| ink)
}

/// The nearer of the closest in xterm's colour cube and the closest of its greys.
fn nearest_indexed(rgb: u32) -> Ink {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let step = |channel: u8| if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) };
    let cube = 16 + 36 * step(red) + 6 * step(green) + step(blue);
    let grey = 232 + (green.saturating_sub(3) / 10).min(23);
    nearest(rgb, [cube, grey].map(Ink::Indexed).into_iter().map(|ink| (rgb_of(ink), ink)))
}
