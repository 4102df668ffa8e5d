//! A picture of the setting under the cursor in the options, made by the rules themselves.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_bottom, take_left, take_top};
use super::chart::Chart;
use super::tiles::{Scale, Tile, Tiles, piece_box};
use super::well::{Well, walls};
use crate::board::{Board, Clear, Facing, Kind, Paint, Piece, PieceSet, Shapes, Stack, Turn};
use crate::game::{Action, Game, Input, LineClear, Mode, Rules, Ticks, grouped};
use crate::settings::{Group, Setting};

/// What is left of the I may float, or fall and clear another row.
const BEFORE_A_CLEAR: &str = "
    ....I.
    OO..I.
    OOT.I.
    #TTTIJ
    ####.J
    ##.#.#";
const EVERY_COLOUR: &str = "
    ...TTT....
    ....T.....
    ..........
    OO......JI
    OO......JI
    L.SS.ZZJJI
    LSS#.#ZZ.I";
/// The size of each of two boards that show a before and an after.
const SMALL: i32 = 6;
/// The speed that stands for instant gravity on a chart, in rows a second.
const FASTEST: f64 = 60.0;
const CHART: Size = Size::new(60, 16);
/// The levels on the chart, and the most of them that come before the starting level.
const LEVELS_SHOWN: u32 = 25;
const LEVELS_BEFORE: u32 = 20;
/// A row of pieces has room for one bag.
const MOST_ACROSS: u16 = 7;

pub fn draw(canvas: &mut Canvas, area: Rect, setting: Setting) {
    let rules = &canvas.cx.setup().rules;
    match setting {
        Setting::Clear => clear(canvas, area, rules),
        Setting::Rotation => kick(canvas, area, rules),
        Setting::Pieces => {
            pieces(canvas, area, rules, rules.pieces.kinds().collect(), "The whole set")
        }
        Setting::Randomizer => {
            pieces(canvas, area, rules, dealt(rules, 14), "A deal, from its start")
        }
        Setting::Next => {
            pieces(canvas, area, rules, dealt(rules, rules.next), "The pieces in view")
        }
        Setting::Scoring => points(canvas, area, rules),
        Setting::Curve | Setting::Level => curve(canvas, area, rules),
        Setting::Gravity => well(canvas, area, rules, Ticks::seconds(1)),
        other if other.group() == Group::Game => well(canvas, area, rules, Ticks::ZERO),
        _ => sample(canvas, area),
    }
}

/// The largest scale at which a picture fits over its caption, and its place in the area.
fn place(
    canvas: &mut Canvas,
    area: Rect,
    caption: &str,
    size: impl Fn(Scale) -> Size,
) -> Option<(Scale, Rect)> {
    let fits = |&scale: &Scale| size(scale).width <= area.width && size(scale).height < area.height;
    let scale = Scale::all(&canvas.palette).filter(|scale| scale.zoom() <= 2).find(fits)?;
    let mut whole = centred(area, area.width, size(scale).height + 1);
    canvas.centred_line(&mut take_bottom(&mut whole, 1), canvas.faint(caption));
    Some((scale, centred(whole, size(scale).width, whole.height)))
}

/// A new game by these rules, so much time after its start. If it is too large, its shape is shown.
fn well(canvas: &mut Canvas, area: Rect, rules: &Rules, time: Ticks) {
    let mut game = Game::new(rules.clone(), 1);
    let start = if time > Ticks::ZERO { game.piece() } else { None };
    game.advance(time);
    let size = format!("{} × {}", rules.width, rules.height);
    let caption = if start.is_some() { "After one second" } else { &size };
    if let Some((scale, area)) = place(canvas, area, caption, |scale| Well::size(&game, scale, 1)) {
        let mut well = Well::new(&game, String::new());
        well.marks.ghost = canvas.cx.setup().ghost && start.is_none();
        well.marks.outlines.extend(start);
        return well.draw(canvas, area, scale);
    }
    // A cell is two characters wide.
    let width = 2.0 * f64::from(rules.width);
    let height = f64::from(rules.height);
    let factor = (f64::from(area.width) / width).min((f64::from(area.height) - 1.0) / height);
    let shape = Size::new(((width * factor) as u16).max(3), ((height * factor) as u16).max(2));
    if let Some((_, area)) = place(canvas, area, &size, |_| shape) {
        walls(canvas, area, area.height, "", canvas.palette.wall());
    }
}

/// Boards of one size between walls, with an arrow from the first to the second.
fn boards(canvas: &mut Canvas, area: Rect, boards: &[Tiles], caption: &str) {
    const WALLS: u16 = 2;
    const ARROW: u16 = 3;
    let count = boards.len() as u16;
    let width = |scale| boards[0].size(scale).width + WALLS;
    let height = |scale| boards[0].size(scale).height + 1;
    let size = |scale| Size::new(count * (width(scale) + ARROW) - ARROW, height(scale));
    let Some((scale, mut area)) = place(canvas, area, caption, size) else { return };
    for tiles in boards {
        let own = take_left(&mut area, width(scale));
        let inside = walls(canvas, own, own.height, "", canvas.palette.wall());
        tiles.paint(canvas, inside, scale);
        canvas.message(take_left(&mut area, ARROW), "›");
    }
}

fn dotted(set: &PieceSet, width: i32, height: i32) -> Tiles<'_> {
    let mut tiles = Tiles::new(set, width, height);
    tiles.dot_rows(height);
    tiles
}

fn clear(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let set = PieceSet::tetrominoes();
    let Ok(before) = Board::from_picture(BEFORE_A_CLEAR, SMALL, SMALL, &set) else { return };
    let mut after = before.clone();
    let steps = std::iter::from_fn(|| after.clear(rules.clear)).count();
    let both = [before, after].map(|board| {
        let mut tiles = dotted(&set, SMALL, SMALL);
        tiles.shows_links = rules.clear == Clear::Cascade;
        tiles.set_blocks(board.blocks());
        tiles
    });
    let caption = if steps > 1 { "A row clears, and then another" } else { "A row clears" };
    boards(canvas, area, &both, caption);
}

/// A T that stands with its back to a wall is turned.
fn kick(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let set = PieceSet::tetrominoes();
    let shapes = Shapes::new(&set, rules.rotation);
    let stack = &Stack::new(SMALL);
    let Some(kind) = set.named('T') else { return };
    let upright = Facing::ALL.map(|facing| Piece { kind, facing, x: 0, y: 2 });
    let has_its_back_left = |piece: &Piece| (0..3).all(|y| shapes.of(*piece).has(0, y));
    let Some(before) = upright.into_iter().find(has_its_back_left) else { return };
    let after = shapes.turned(stack, before, Turn::Clockwise).map(|turned| turned.piece);
    let both = [before, after.unwrap_or(before)].map(|piece| {
        let mut tiles = dotted(&set, SMALL, SMALL);
        tiles.set_blocks(shapes.blocks(piece));
        tiles
    });
    let caption =
        if after.is_some() { "A turn kicks off the wall" } else { "The wall blocks a turn" };
    boards(canvas, area, &both, caption);
}

fn dealt(rules: &Rules, count: u32) -> Vec<Kind> {
    let rules =
        Rules { pieces: rules.pieces.clone(), randomizer: rules.randomizer, ..Rules::default() };
    let mut game = Game::new(Rules { mode: Mode::Zen, ..rules }, 1);
    let deal = |_| {
        let kind = game.piece()?.kind;
        game.input(Input::Tap(Action::HardDrop));
        Some(kind)
    };
    (0..count).filter_map(deal).collect()
}

/// Pieces in rows, as large as they all fit.
fn pieces(canvas: &mut Canvas, area: Rect, rules: &Rules, kinds: Vec<Kind>, caption: &str) {
    let game = Game::new(rules.clone(), 1);
    let cell = piece_box(&game);
    let count = kinds.len().max(1) as u16;
    let slot = |scale: Scale| Size::new(scale.columns(cell.width), scale.rows(cell.height));
    let across = |scale| (area.width / (slot(scale).width + 1)).clamp(1, count.min(MOST_ACROSS));
    let size = |scale| {
        let Size { width, height } = slot(scale);
        let across = across(scale);
        Size::new(across * (width + 1), count.div_ceil(across) * (height + 1))
    };
    let Some((scale, mut area)) = place(canvas, area, caption, size) else { return };
    for kinds in kinds.chunks(across(scale).into()) {
        let row = &mut take_top(&mut area, slot(scale).height);
        take_top(&mut area, 1);
        for &kind in kinds {
            let own = take_left(row, slot(scale).width + 1);
            Tiles::of_piece(&game, kind).paint_centred(canvas, own, scale);
        }
    }
}

fn points(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let area = &mut centred(area, 22, 6);
    for (rows, name) in (1..).zip(["Single", "Double", "Triple", "Tetris"]) {
        let line_clear = LineClear { rows, chain: 1, ..LineClear::default() };
        let points = rules.scoring.points(line_clear, rules.level, rules.level);
        canvas.figure(area, name, grouped(points));
    }
    take_top(area, 1);
    canvas.centred_line(area, canvas.faint(format!("Points on level {}", rules.level)));
}

fn curve(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let speed = |level| rules.speed_at(level).per_second().min(FASTEST);
    let first = rules.level.min(1).max(rules.level.saturating_sub(LEVELS_BEFORE));
    let last = first + LEVELS_SHOWN - 1;
    let values: Vec<_> = (first..=last).map(speed).collect();
    let mut area = centred(area, CHART.width, CHART.height);
    canvas.centred_line(&mut take_bottom(&mut area, 1), canvas.faint("Rows a second, up to 60"));
    let from = &format!("level {first}");
    let to = &last.to_string();
    let marked = Some((rules.level - first) as usize);
    Chart { values: &values, label: |speed| format!("{speed:.0}"), from, to, marked }
        .draw(canvas, area);
}

/// A board with every colour, for the look and for settings that have no picture of their own.
fn sample(canvas: &mut Canvas, area: Rect) {
    const WIDTH: i32 = 10;
    const HEIGHT: i32 = 7;
    /// The T is the only piece above this row, and would fall this far.
    const DROP: i32 = 4;
    let set = PieceSet::tetrominoes();
    let Ok(board) = Board::from_picture(EVERY_COLOUR, WIDTH, HEIGHT, &set) else { return };
    let mut tiles = dotted(&set, WIDTH, HEIGHT);
    tiles.set_blocks(board.blocks());
    for (x, y, block) in board.blocks().filter(|&(_, y, _)| y > DROP) {
        if let Paint::Piece(kind) = block.paint
            && canvas.cx.setup().ghost
        {
            tiles.set(x, y - DROP, Tile::Ghost(kind));
        }
    }
    boards(canvas, area, &[tiles], "");
}
