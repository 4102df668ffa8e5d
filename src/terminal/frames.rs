//! From ratatui's buffer to as few bytes as possible: only the changed cells, grouped by style,
//! with the shortest move between them.

mod pen;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::Color;
use ratatui::text::Span;

use pen::{Pen, push_control};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Glyph {
    symbol: char,
    pen: Pen,
}

const BARE: Glyph = Glyph { symbol: ' ', pen: Pen::PLAIN };
/// The bytes in the shortest sequence that moves the cursor.
const SHORTEST_MOVE: usize = 3;
/// The second column of a wide character.
const COVERED: Glyph = Glyph { symbol: '\0', ..BARE };

#[derive(Clone, Copy)]
struct Change {
    at: Position,
    glyph: Glyph,
}

impl Change {
    /// A bare space needs no particular pen, since any clear one can write it.
    fn needed_pen(&self) -> Option<Pen> {
        (self.glyph != BARE).then_some(self.glyph.pen)
    }
}

/// Changes that one pen can write.
struct Group {
    pen: Pen,
    changes: Vec<Change>,
}

impl Glyph {
    fn of(cell: &Cell) -> Self {
        Self { symbol: cell.symbol().chars().next().unwrap_or(' '), pen: Pen::of(cell) }
    }

    /// Whether every terminal gives it one column: Latin letters, arrows, lines, blocks and braille.
    fn is_narrow(self) -> bool {
        matches!(self.symbol, ' '..='\u{ac}' | '\u{ae}'..='\u{2ff}' | '‹' | '›' | '•' | '←'..='↓' | '─'..='▟' | '⠀'..='⣿')
    }
}

#[derive(Default)]
pub struct FrameWriter {
    /// The buffer is blank between frames.
    buffer: Buffer,
    /// What the terminal shows, with `None` for a bare cell. Empty if that is not known.
    shown: Vec<Option<Glyph>>,
    pen: Pen,
    /// `None` if the terminal may not agree on where the cursor is.
    cursor: Option<Position>,
    frame: String,
}

impl FrameWriter {
    /// Has the next frame start from a cleared screen.
    pub fn forget(&mut self) {
        self.shown.clear();
    }

    /// The bytes that bring the terminal up to date with a drawing; none if nothing has changed.
    pub fn frame(&mut self, size: Size, draw: impl FnOnce(&mut Buffer)) -> String {
        let area = Rect::from((Position::ORIGIN, size));
        if area != self.buffer.area || self.shown.is_empty() {
            self.buffer.resize(area);
            self.shown = vec![None; self.buffer.content.len()];
            self.frame = "\x1b[m\x1b[2J".into();
            self.pen = Pen::PLAIN;
            self.cursor = None;
        }
        draw(&mut self.buffer);
        self.update(area)
    }

    /// The same for a drawing of only the area that it returns. The rest stays as it is shown.
    /// `None` if that is not known, or if nothing was drawn.
    pub fn part(&mut self, draw: impl FnOnce(&mut Buffer) -> Option<Rect>) -> Option<String> {
        if self.shown.is_empty() {
            return None;
        }
        let area = draw(&mut self.buffer)?;
        Some(self.update(area.intersection(self.buffer.area)))
    }

    fn update(&mut self, area: Rect) -> String {
        let mut changes = Vec::new();
        for row in area.rows() {
            self.take_changes(row, &mut changes);
        }
        for Group { pen, changes } in grouped(&changes, self.pen) {
            self.pen.change_to(pen, &mut self.frame);
            let mut runs: Vec<_> = changes.chunk_by(is_beside).collect();
            while let Some(run) = self.take_nearest(&mut runs) {
                for &change in run {
                    self.write(change);
                }
            }
        }
        std::mem::take(&mut self.frame)
    }

    fn write(&mut self, Change { at, glyph }: Change) {
        if self.cursor != Some(at) {
            self.go(at);
        }
        self.frame.push(glyph.symbol);
        let next = Position { x: at.x + 1, ..at };
        let is_cursor_known = glyph.is_narrow() && next.x < self.buffer.area.width;
        self.cursor = is_cursor_known.then_some(next);
    }

    /// Of the next few runs, the one that the cursor reaches in the fewest bytes.
    fn take_nearest<'r>(&mut self, runs: &mut Vec<&'r [Change]>) -> Option<&'r [Change]> {
        const FEW: usize = 8;
        if runs.len() <= 1 {
            return runs.pop();
        }
        let start = self.frame.len();
        let cost = |&index: &usize| {
            self.go(runs[index][0].at);
            let length = self.frame.len() - start;
            self.frame.truncate(start);
            length
        };
        let nearest = (0..runs.len().min(FEW)).min_by_key(cost)?;
        Some(runs.remove(nearest))
    }

    /// Compares a row of the buffer with what is shown, and blanks it in the same pass.
    fn take_changes(&mut self, row: Rect, changes: &mut Vec<Change>) {
        let start = usize::from(row.y) * usize::from(self.buffer.area.width) + usize::from(row.x);
        let mut is_covered = false;
        let cells = self.buffer.content[start..].iter_mut().zip(&mut self.shown[start..]);
        for (x, (cell, shown)) in (row.left()..row.right()).zip(cells) {
            // Most of a window is blank and stays so, and this test is the cheapest.
            if shown.is_none() && !is_covered && is_bare(cell) {
                continue;
            }
            let glyph = if is_covered { COVERED } else { Glyph::of(cell) };
            is_covered = !is_covered && !glyph.is_narrow() && Span::raw(cell.symbol()).width() > 1;
            cell.reset();
            if glyph == shown.unwrap_or(BARE) {
                continue;
            }
            *shown = (glyph != BARE).then_some(glyph);
            if glyph != COVERED {
                changes.push(Change { at: Position::new(x, row.y), glyph });
            }
        }
    }

    /// Moves the cursor by the shorter of a relative move and an absolute one.
    fn go(&mut self, to: Position) {
        let start = self.frame.len();
        if let Some(from) = self.cursor {
            // In raw mode a line feed keeps its column, but not on Windows.
            let line_feed = cfg!(unix).then_some('\n');
            self.step(from.y.saturating_sub(to.y), 'A', None);
            self.step(to.y.saturating_sub(from.y), 'B', line_feed);
            let has_crossed = self.write_over(from.x..to.x, to.y);
            if !has_crossed {
                self.step(to.x.saturating_sub(from.x), 'C', None);
            }
            self.step(from.x.saturating_sub(to.x), 'D', Some('\x08'));
        }
        let digits = |place: u16| (place + 1).ilog10() as usize + 1;
        let absolute = "\x1b[;H".len() + digits(to.x) + digits(to.y);
        if self.cursor.is_none() || self.frame.len() - start > absolute {
            self.frame.truncate(start);
            push_control(&mut self.frame, &[to.y + 1, to.x + 1], 'H');
        }
    }

    /// Crosses a few cells by writing what they show, if the pen in hand can do that more briefly
    /// than a move could.
    fn write_over(&mut self, columns: std::ops::Range<u16>, y: u16) -> bool {
        let row = usize::from(y) * usize::from(self.buffer.area.width);
        let glyphs = columns.clone().map(|x| self.shown[row + usize::from(x)].unwrap_or(BARE));
        let suits = |glyph: Glyph| {
            let is_plain = matches!(glyph.symbol, ' '..='~');
            is_plain && (glyph.pen == self.pen || (glyph == BARE && self.pen.is_clear()))
        };
        if columns.len() > SHORTEST_MOVE || !glyphs.clone().all(suits) {
            return false;
        }
        self.frame.extend(glyphs.map(|glyph| glyph.symbol));
        true
    }

    /// A move in one direction, which has a letter and may have a one-byte control too.
    fn step(&mut self, distance: u16, letter: char, control: Option<char>) {
        match (distance, control) {
            (0, _) => {}
            (1..=3, Some(control)) => {
                self.frame.extend(std::iter::repeat_n(control, distance.into()))
            }
            (1, None) => push_control(&mut self.frame, &[], letter),
            _ => push_control(&mut self.frame, &[distance], letter),
        }
    }
}

fn is_bare(cell: &Cell) -> bool {
    let is_unstyled = matches!((cell.fg, cell.bg), (Color::Reset, Color::Reset));
    is_unstyled && cell.modifier.is_empty() && cell.symbol() == " "
}

fn is_beside(this: &Change, next: &Change) -> bool {
    Position { x: this.at.x + 1, ..this.at } == next.at
}

/// Sorts changes by pen, starting with the one in hand.
fn grouped(changes: &[Change], current: Pen) -> Vec<Group> {
    let mut pens = std::iter::once(current).chain(changes.iter().filter_map(Change::needed_pen));
    let any_clear = pens.find(|pen| pen.is_clear()).unwrap_or(Pen::PLAIN);
    let mut groups = vec![Group { pen: current, changes: Vec::new() }];
    for run in changes.chunk_by(is_beside) {
        for (index, &change) in run.iter().enumerate() {
            let pen = change.needed_pen().or_else(|| clear_pen_beside(run, index));
            let pen = pen.unwrap_or(any_clear);
            match groups.iter_mut().rfind(|group| group.pen == pen) {
                Some(group) => group.changes.push(change),
                None => groups.push(Group { pen, changes: vec![change] }),
            }
        }
    }
    groups.retain(|group| !group.changes.is_empty());
    groups
}

/// The pen of the nearest mark on either side of a bare space, if that pen can write the space.
fn clear_pen_beside(run: &[Change], index: usize) -> Option<Pen> {
    let before = run[..index].iter().rev().find_map(Change::needed_pen);
    let after = run[index..].iter().find_map(Change::needed_pen);
    [before, after].into_iter().flatten().find(|pen| pen.is_clear())
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroU16;

    use proptest::prelude::*;
    use proptest::sample::select;
    use ratatui::style::{Modifier, Style};

    use super::*;
    use crate::app::Changed;
    use crate::app::rig::Rig;
    use crate::game::Random;
    use crate::input::Stroke;
    use crate::settings::{Charset, Depth, Key};
    use crate::ui::{self, Abilities};

    const ABILITIES: Abilities = Abilities { depth: Depth::Ansi256, charset: Charset::Unicode };

    #[test]
    fn a_move_changes_only_the_well_and_a_drop_or_a_hold_changes_more() {
        let mut rig = Rig::new("seed=1");
        let app = &mut rig.keys("enter").app;
        let changed = ["left", "up", "down", "c", "space"]
            .map(|key| app.key(Key::named(key).unwrap(), Stroke::Tap));
        assert_eq!(changed[..2], [Changed::Well; 2]);
        assert_eq!(changed[2..], [Changed::Anything; 3]);
        let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
        assert_eq!(ui::draw_well(app, ABILITIES, &mut buffer), Some(Rect::new(29, 0, 22, 23)));
    }

    #[test]
    fn an_unchanged_frame_costs_nothing() {
        let mut frames = FrameWriter::default();
        let mut frame = || {
            frames.frame(Size::new(9, 2), |buffer| buffer.set_string(2, 1, "ab", Color::LightRed))
        };
        assert_eq!([frame(), frame()], ["\x1b[m\x1b[2J\x1b[91m\x1b[2;3Hab", ""]);
    }

    #[test]
    fn a_piece_and_a_second_at_rest_keep_to_their_budgets() {
        let mut rig = Rig::new("queue=TIOLJSZ seed=1");
        let mut frames = FrameWriter::default();
        let mut cost = |keys: &str| {
            let mut frame = |key| {
                frames
                    .frame(Size::new(80, 24), |buffer| {
                        ui::draw(&rig.keys(key).app, ABILITIES, buffer)
                    })
                    .len()
            };
            keys.split_whitespace().map(&mut frame).sum::<usize>()
        };
        cost("enter");
        assert!(cost("1000") <= 145);
        assert!(
            cost(&"up left left left space 1000 up right right right space 1000 ".repeat(3))
                <= 6 * 1250
        );
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(200))]

        #[test]
        fn a_key_that_changes_only_the_well_needs_no_more_of_the_frame(
            flags in select(vec![
                "", "mode=sprint coach=true", "mode=versus", "mode=versus players=2", "mode=master",
                "rules=classic", "rules=tetrio gravity=instant", "charset=ascii soft-drop=instant",
                "width=4 clear=cascade queue=IIII das=50ms", "mode=dig redo=true",
            ]),
            size in select(vec![Size::new(80, 24), Size::new(24, 22), Size::new(44, 14), Size::new(130, 50)]),
            keys in prop::collection::vec(select(vec![
                "left", "right", "up", "z", "a", "d", ",", "down", "s", "space", "space", "c", "p", "u", "h",
            ]), 60),
            seed: u64,
        ) {
            let mut random = Random::new(seed);
            let mut rig = Rig::new(&format!("seed={seed} {flags}"));
            let mut frames = FrameWriter::default();
            rig.keys("enter");
            for key in keys {
                rig.keys(random.pick(&["1", "1", "60", "700"]));
                frames.frame(size, |buffer| ui::draw(&rig.app, ABILITIES, buffer));
                let stroke = random.pick(&[Stroke::Tap, Stroke::Press, Stroke::Release]);
                let changed = rig.app.key(Key::named(key).unwrap(), stroke);
                let well = |buffer: &mut _| ui::draw_well(&rig.app, ABILITIES, buffer);
                if changed == Changed::Well && frames.part(well).is_some() {
                    let rest = frames.frame(size, |buffer| ui::draw(&rig.app, ABILITIES, buffer));
                    prop_assert_eq!(rest, "", "after {} {:?}", key, stroke);
                }
            }
        }

        #[test]
        fn a_terminal_shows_each_frame_as_it_was_drawn(frames in prop::collection::vec(
            prop::collection::vec((0..12_u16, 0..5_u16, select(vec![" ", "a", "░", "ж", "日"]), 0..5_usize), 0..40), 1..6,
        )) {
            let plain = Style::new();
            let styles = [plain, plain.fg(Color::Indexed(40)), plain.bg(Color::Indexed(99)), plain.bold(), plain.reversed()];
            let cells = |count| NonZeroU16::new(count).unwrap();
            let mut writer = FrameWriter::default();
            let mut terminal = vt100::Parser::new(cells(5), cells(24), 0);
            for marks in frames {
                let mut drawn = Buffer::empty(Rect::new(0, 0, 24, 5));
                for (x, y, text, style) in marks {
                    drawn[(2 * x, y)].reset();
                    drawn.set_string(2 * x, y, text, styles[style]);
                }
                terminal.process(writer.frame(drawn.area.as_size(), |buffer| *buffer = drawn.clone()).as_bytes());
                for at in drawn.area.positions().filter(|at| at.x % 2 == 0) {
                    let cell = &drawn[at];
                    let seen = terminal.screen().cell(at.y, at.x).unwrap();
                    let is_set = |color| color != vt100::Color::Default;
                    prop_assert_eq!(cell.symbol().trim(), seen.contents().trim());
                    prop_assert_eq!((cell.bg != Color::Reset, cell.modifier == Modifier::REVERSED), (is_set(seen.bgcolor()), seen.inverse()));
                    if cell.symbol() != " " {
                        prop_assert_eq!((cell.fg != Color::Reset, cell.modifier == Modifier::BOLD), (is_set(seen.fgcolor()), seen.bold()));
                    }
                }
            }
        }
    }
}
