//! The characters that make up one cell of a board, at any whole scale.

use ratatui::style::Style;

/// The directions in which a block is joined to others of its piece.
#[derive(Clone, Copy)]
pub struct Links {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
}

#[derive(Clone, Copy)]
pub enum Pattern {
    /// Two characters, repeated over the cell.
    Fill([char; 2]),
    /// A shaded edge at the right and at the bottom.
    Edges,
    /// The same in characters that every font has.
    PlainEdges,
    /// A mixture of the ink and its background, with less ink at the edges.
    Hatched,
    Outline,
    /// A dot from the braille block, which can stand nearer the middle than any other.
    Dot,
    PlainDot,
    /// A line along the bottom.
    Underline,
    Links(Links),
}

#[derive(Clone, Copy)]
pub struct Face {
    pub pattern: Pattern,
    pub style: Style,
}

impl Face {
    pub fn filled(symbol: char, style: Style) -> Self {
        Self { pattern: Pattern::Fill([symbol; 2]), style }
    }

    /// The style for one of the cell's characters.
    pub fn style(self, symbol: char, zoom: u16) -> Style {
        match self.pattern {
            // Only a cell of one row has no room for a character as its lower edge.
            Pattern::Edges | Pattern::Hatched if zoom > 1 => self.style.not_underlined(),
            // A blank that has no colour is the cheapest to send.
            Pattern::Dot | Pattern::PlainDot if symbol == ' ' => Style::new(),
            _ => self.style,
        }
    }

    /// The character so far across and down from the cell's top-left corner.
    pub fn symbol(self, across: u16, down: u16, zoom: u16) -> char {
        let is_right = across == 2 * zoom - 1;
        let is_bottom = down == zoom - 1;
        // These count from the character just above and to the left of the cell's middle.
        let dx = i32::from(across) - i32::from(zoom - 1);
        let dy = i32::from(down) - i32::from((zoom - 1) / 2);
        let is_middle = dx == 0 && dy == 0;
        let is_even = zoom.is_multiple_of(2);
        let box_row = |[left, middle, right]: [char; 3]| match (across, is_right) {
            (0, _) => left,
            (_, true) => right,
            _ => middle,
        };
        match self.pattern {
            Pattern::Fill(pair) => pair[usize::from(across % 2)],
            Pattern::Edges if zoom == 1 && is_right => '▕',
            Pattern::Edges if zoom == 1 => ' ',
            Pattern::Edges if is_bottom && is_right => '▟',
            Pattern::Edges if is_bottom => '▂',
            Pattern::Edges if is_right => '▐',
            Pattern::PlainEdges if is_right => '|',
            Pattern::PlainEdges if is_bottom => '_',
            Pattern::Hatched if is_right || is_bottom && zoom > 1 => '░',
            Pattern::Hatched => '▒',
            Pattern::Outline if zoom == 1 && is_right => ']',
            Pattern::Outline if zoom == 1 => '[',
            Pattern::Outline if down == 0 => box_row(['┌', '─', '┐']),
            Pattern::Outline if is_bottom => box_row(['└', '─', '┘']),
            Pattern::Outline => box_row(['│', ' ', '│']),
            Pattern::Dot if is_middle && is_even => '⢀',
            Pattern::Dot if is_middle => '⠐',
            Pattern::PlainDot if is_middle && is_even => '.',
            Pattern::PlainDot if is_middle => '·',
            Pattern::Underline if is_bottom => '▁',
            Pattern::Links(links) => links.symbol(dx, dy),
            _ => ' ',
        }
    }
}

impl Links {
    /// Lines run from the middle of a block to the middle of each that it is linked to.
    fn symbol(self, dx: i32, dy: i32) -> char {
        let Self { left, right, up, down } = self;
        match (dx.signum(), dy.signum()) {
            (0, 0) => {
                let arms = [down, up, right, left].into_iter();
                let arms = arms.fold(0, |arms, arm| arms << 1 | usize::from(arm));
                "•───│┘└┴│┐┌┬│┤├┼".chars().nth(arms).unwrap_or(' ')
            }
            (-1, 0) if left => '─',
            (1, 0) if right => '─',
            (0, -1) if up => '│',
            (0, 1) if down => '│',
            _ => ' ',
        }
    }
}
