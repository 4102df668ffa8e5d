//! The title: the logo, a card for each game, its setup, and the way to every other screen.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, take_bottom, take_left, take_top};
use super::hints::{self, CHOOSE, Hint, hint};
use super::tiles::{Scale, Tiles};
use super::{club, lists, words};
use crate::app::{Card, Context, Item, Menu};
use crate::board::{Board, Color, PieceSet};
use crate::game::{Game, Rules, grouped};

const LOGO: &str = "
    ZZZ.LLL.OOO.SS..III.TTT
    .Z..L....O..S.S..I..T..
    .Z..LL...O..SS...I..TTT
    .Z..L....O..S.S..I....T
    .Z..LLL..O..S.S.III.TTT";
const LOGO_WIDTH: i32 = 23;
const LOGO_HEIGHT: i32 = 5;
/// The size of all that is under the logo, in a window of the usual size.
const WIDTH: u16 = 76;
const HEIGHT: u16 = 16;
const CARDS_IN_A_ROW: usize = 6;
/// Without the cards, the items are in a column this wide, and the screens in one beside it.
const ITEM_WIDTH: u16 = 28;
const SCREEN_WIDTH: u16 = 18;

pub fn draw(canvas: &mut Canvas, mut window: Rect, menu: &Menu) {
    if let Some(news) = menu.club.news() {
        canvas.centred_line(&mut take_bottom(&mut window, 1), club::line(news, window.width));
    }
    let (all, spacing) = (menu.items(), canvas.spacing());
    let screens = all.iter().rposition(|item| matches!(item, Item::Setup(_))).unwrap_or(0) + 1;
    let (game, screens) = all.split_at(screens);
    let has_cards = window.width >= WIDTH - 10 && window.height >= HEIGHT;
    let has_columns = window.width >= ITEM_WIDTH + SCREEN_WIDTH;
    let rows = match (has_cards, has_columns) {
        (true, _) => HEIGHT * (1 + spacing),
        (_, true) => screens.len() as u16 + 4,
        _ => all.len() as u16 + 4,
    };
    let area = &mut centred(logo(canvas, window, rows), WIDTH + WIDTH / 2 * spacing, rows);
    let hints = hints::line(canvas, &hints(canvas, menu.selected), area.width);
    canvas.line(&mut take_bottom(area, 1), hints);
    canvas.message(take_bottom(area, 2 + spacing), canvas.faint(about(menu, canvas.cx)));
    if has_cards {
        let setup = &game[game.iter().position(|&item| item == Item::NewGame).unwrap_or(0) + 1..];
        cards(canvas, area, menu);
        let mut columns = area.inner(Margin::new(2, 0));
        let width = columns.width / 9;
        items(canvas, take_left(&mut columns, 3 * width + 3), menu, setup);
        for column in screens.chunks(screens.len().div_ceil(2)) {
            take_left(&mut columns, width / 2);
            items(canvas, take_left(&mut columns, 5 * width / 2), menu, column);
        }
    } else if has_columns {
        let mut columns = centred(*area, ITEM_WIDTH + SCREEN_WIDTH, area.height);
        items(canvas, take_left(&mut columns, ITEM_WIDTH), menu, game);
        items(canvas, columns.inner(Margin::new(1, 0)), menu, screens);
    } else {
        items(canvas, centred(*area, ITEM_WIDTH, area.height), menu, &all);
    }
}

fn hints(canvas: &Canvas, selected: Item) -> [Hint; 4] {
    let (enter, sides) = match selected {
        Item::Continue => ("continue", ""),
        Item::NewGame => ("play", "mode"),
        Item::Setup(_) => ("play", "change"),
        _ => ("open", ""),
    };
    [hint("enter", enter), hint("← →", sides).when(!sides.is_empty()), CHOOSE, canvas.quit_hint()]
}

/// Draws the largest logo that leaves so many rows under it, and returns those rows.
fn logo(canvas: &mut Canvas, window: Rect, rows: u16) -> Rect {
    let set = PieceSet::tetrominoes();
    let Ok(board) = Board::from_picture(LOGO, LOGO_WIDTH, LOGO_HEIGHT, &set) else { return window };
    let mut tiles = Tiles::new(&set, LOGO_WIDTH, LOGO_HEIGHT);
    tiles.set_blocks(board.blocks());
    // It has a margin of one block above it and below it.
    let height = |scale: Scale| scale.rows(LOGO_HEIGHT as u16 + 2);
    let largest = Scale::Whole(1 + 2 * canvas.spacing());
    let fits =
        |scale| tiles.size(scale).width <= window.width && height(scale) + rows <= window.height;
    let scale = Scale::all(&canvas.palette).find(|&scale| scale <= largest && fits(scale));
    let Some(scale) = scale else { return window };
    let mut area = centred(window, window.width, height(scale) + rows);
    tiles.paint_centred(canvas, take_top(&mut area, height(scale)), scale);
    area
}

/// The saved game, and the cards in their box.
fn cards(canvas: &mut Canvas, area: &mut Rect, menu: &Menu) {
    let spacing = canvas.spacing();
    if menu.saved.is_some() {
        let row = take_top(area, 1 + spacing);
        items(canvas, centred(row, ITEM_WIDTH, row.height), menu, &[Item::Continue]);
    }
    let is_chosen = menu.selected == Item::NewGame;
    let title =
        if is_chosen { canvas.loud("› New game", Color::Cyan) } else { "New game".bold() };
    let (lines, rows) = (menu.cards.len().div_ceil(CARDS_IN_A_ROW), 3 + 4 * spacing);
    let mut inside = canvas.frame(take_top(area, lines as u16 * rows + 1 + spacing), title);
    take_top(&mut inside, spacing);
    take_top(area, if menu.saved.is_some() { spacing } else { 1 });
    let (set, width) = (PieceSet::tetrominoes(), inside.width / CARDS_IN_A_ROW as u16);
    let kinds = Vec::from_iter(set.kinds());
    let pictured = canvas.is_large().then(|| Game::new(Rules::default(), 0));
    for (place, (&card, &kind)) in menu.cards.iter().zip(kinds.iter().cycle()).enumerate() {
        let (across, down) = ((place % CARDS_IN_A_ROW) as u16, (place / CARDS_IN_A_ROW) as u16);
        let area = &mut Rect::new(inside.x + across * width, inside.y + down * rows, width, rows);
        if let Some(game) = &pictured {
            Tiles::of_piece(game, kind).paint_centred(canvas, take_top(area, 2), Scale::NORMAL);
            take_top(area, 1);
        }
        let words = Rect { height: 2, ..*area };
        let best = menu.best(place).map_or("-".into(), |best| best.headline());
        canvas.centred_line(area, words::capitalised(card.name()).bold());
        canvas.centred_line(area, canvas.faint(best));
        if card == Card::of(canvas.cx.setup()) {
            let style = canvas.palette.selected(set[kind].color).bold();
            canvas.buffer.set_style(words, style);
            if is_chosen {
                canvas.put(words.x, words.y, '‹', style);
                canvas.put(words.right() - 1, words.y, '›', style);
            }
        }
    }
}

fn items(canvas: &mut Canvas, area: Rect, menu: &Menu, items: &[Item]) {
    let selected = items.iter().position(|&item| item == menu.selected);
    lists::list(canvas, area, items.len(), selected, |canvas, row, index| {
        let (item, value) = (items[index], value(items[index], menu, canvas.cx));
        let can_change = item == menu.selected && matches!(item, Item::NewGame | Item::Setup(_));
        let value = if can_change { format!("‹ {value} ›") } else { value + "  " };
        let (name, _) = name_and_help(item);
        let fits = name.len() + value.chars().count() < row.width.into();
        canvas.line(&mut row.clone(), words::capitalised(name));
        canvas.ends(row, "", if fits { value.fg(canvas.palette.accent()) } else { "".into() });
    });
}

fn name_and_help(item: Item) -> (&'static str, &'static str) {
    match item {
        Item::Continue => ("Continue", ""),
        Item::NewGame => ("New game", ""),
        Item::Setup(setting) => (setting.key(), setting.help()),
        Item::Train => ("Train", "Puzzles, openers, perfect clears and reviews"),
        Item::Multiplayer => ("Multiplayer", "Play friends in a room, or at this keyboard"),
        Item::Scores => ("Scores", "Your best games, and how you are getting on"),
        Item::Replays => ("Replays", "Watch a recent game, or play on from any point"),
        Item::Bot => ("Watch the bot", "See how the bot plays by these rules"),
        Item::Options => ("Options", "Rules, handling, colours and keys"),
        Item::Help => ("Help", "All the keys"),
        Item::Quit => ("Quit", ""),
    }
}

fn value(item: Item, menu: &Menu, cx: &Context) -> String {
    match (item, &menu.saved) {
        (Item::Continue, Some(saved)) => words::game_name(saved.header.setup()).to_lowercase(),
        (Item::NewGame, _) => Card::of(cx.setup()).name().into(),
        (Item::Setup(setting), _) => words::value(&cx.settings().value(setting)),
        _ => String::new(),
    }
}

fn about(menu: &Menu, cx: &Context) -> String {
    let (_, help) = name_and_help(menu.selected);
    match (menu.selected, &menu.saved) {
        (Item::Continue, Some(saved)) => {
            let score = grouped(saved.totals.score);
            let rules = saved.header.setup().category().details();
            let time = saved.time.clock();
            format!("Score {score} · lines {} · time {time}\n{rules}", saved.totals.lines)
        }
        (Item::Continue | Item::NewGame, _) => {
            let goal = match Card::of(cx.setup()) {
                Card::Classic => "The NES's rules and colours: no hold, ghost or hard drop".into(),
                Card::Daily => "A marathon with today's pieces, the same for everyone".into(),
                Card::Mode(_) => words::mode(cx.setup()),
            };
            let rules = menu.category().map(|category| category.details());
            goal + "\n" + &rules.filter(|rules| rules != "classic").unwrap_or_default()
        }
        _ => help.into(),
    }
}
