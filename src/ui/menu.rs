//! The title: the logo, a card for each game, its settings, and the way to every other screen.

use ratatui::prelude::*;

use super::canvas::{Canvas, centred, skip_row_if, split, take_bottom, take_left, take_top};
use super::hints::{self, Hint, hint};
use super::tiles::{Scale, Tiles};
use super::{lists, logo, rule_words, words};
use crate::app::{Arrangement, Card, Context, Item, Menu, MenuTarget, Target, cards_in_a_row};
use crate::board::{Color, PieceSet};
use crate::game::{Game, Goal, Rules, Side, grouped};
use crate::settings::{Setting, Setup};

/// The size of all that is under the logo, in a window of the usual size and in a large one.
const STANDARD: Size = Size::new(76, 16);
const LARGE: Size = Size::new(110, 32);
/// The widths of a column of settings and of a column of screens, under the cards.
const SETTINGS_WIDTH: u16 = 22;
const SCREENS_WIDTH: u16 = 16;
/// The width of the first column where there are no cards.
const LIST_WIDTH: u16 = 28;
/// The rows for the hints, and for the words about the selection with a gap above them.
const FOOT_ROWS: u16 = 4;
const MULTIPLAYER_HELP: &str = if cfg!(unix) {
    "Play friends in a room, or at this keyboard"
} else {
    "Play a friend at this keyboard"
};

pub fn draw(canvas: &mut Canvas, window: Rect, menu: &Menu) {
    #[cfg(unix)]
    let window = super::club::news::draw(canvas, window, menu);
    let arrangement = menu.arrangement(canvas.cx);
    let mut size = canvas.sized(STANDARD, LARGE);
    let longest = arrangement.columns.iter().map(Vec::len).max().unwrap_or(0);
    if arrangement.has_cards {
        size.height += Arrangement::extra_rows(longest) * canvas.pitch();
    } else {
        size.height = longest as u16 + FOOT_ROWS;
    }
    let area = &mut centred(logo::draw(canvas, window, size.height), size.width, size.height);
    let hints = hints::line(canvas, &hints(canvas, menu.selected), area.width);
    canvas.line(&mut take_bottom(area, 1), hints);
    let about = about(menu, &arrangement, canvas.cx);
    canvas.message(take_bottom(area, 1 + canvas.pitch()), canvas.faint(about));
    if arrangement.has_cards {
        if menu.saved.is_some() {
            let row = take_top(area, canvas.pitch());
            items(canvas, centred(row, LIST_WIDTH, 1), menu, &[Item::Continue]);
        }
        cards(canvas, area, menu);
        skip_row_if(area, menu.saved.is_none() || canvas.is_large());
        under_the_cards(canvas, *area, menu, &arrangement.columns);
    } else {
        let widths = &[LIST_WIDTH, SCREENS_WIDTH + 2][..arrangement.columns.len()];
        let row = &mut centred(*area, widths.iter().sum(), area.height);
        for (column, &width) in arrangement.columns.iter().zip(widths) {
            items(canvas, take_left(row, width), menu, column);
        }
    }
}

/// The screens keep their places, however many settings the chosen mode has.
fn under_the_cards(canvas: &mut Canvas, area: Rect, menu: &Menu, columns: &[Vec<Item>]) {
    let widths = [SETTINGS_WIDTH, SETTINGS_WIDTH + 2, SCREENS_WIDTH - 2, SCREENS_WIDTH];
    let [size, of_mode, first_screens, last_screens] = split(area, widths, 2 * canvas.spacing());
    let (settings, screens) = columns.split_at(columns.len() - 2);
    let settings = settings.iter().zip([size, of_mode]);
    for (column, place) in settings.chain(screens.iter().zip([first_screens, last_screens])) {
        items(canvas, place, menu, column);
    }
}

fn hints(canvas: &Canvas, selected: Item) -> [Hint; 4] {
    let (enter, arrows) = match selected {
        Item::Continue => ("continue", hint("↓", "new game")),
        Item::NewGame => ("play", hint("← ↑ ↓ →", "choose")),
        Item::Setting(_) => ("play", hint("← →", "change")),
        #[cfg(unix)]
        Item::Club(item) => (super::club::action(item, canvas.cx), hint("← ↑ ↓ →", "choose")),
        _ => ("open", hint("← ↑ ↓ →", "choose")),
    };
    let is_above_the_columns = matches!(selected, Item::Continue | Item::NewGame);
    let tab = hint("tab", if is_above_the_columns { "settings" } else { "next column" });
    [hint("enter", enter), arrows, tab, canvas.quit_hint()]
}

fn cards(canvas: &mut Canvas, area: &mut Rect, menu: &Menu) {
    let has_cursor = menu.selected == Item::NewGame;
    let title =
        if has_cursor { canvas.loud("› New game", Color::Cyan) } else { "New game".bold() };
    let in_a_row = cards_in_a_row(menu.cards.len());
    let card_rows = canvas.sized(3, 7);
    let rows = menu.cards.len().div_ceil(in_a_row) as u16 * card_rows;
    let mut inside = canvas.frame(take_top(area, rows + canvas.pitch()), title);
    take_top(&mut inside, canvas.spacing());
    let set = PieceSet::tetrominoes();
    let width = inside.width / in_a_row as u16;
    let kinds = Vec::from_iter(set.kinds());
    let pictured = canvas.is_large().then(|| Game::new(Rules::default(), 0));
    for (place, (&card, &kind)) in menu.cards.iter().zip(kinds.iter().cycle()).enumerate() {
        let x = inside.x + (place % in_a_row) as u16 * width;
        let y = inside.y + (place / in_a_row) as u16 * card_rows;
        let area = &mut Rect::new(x, y, width, card_rows - 1).intersection(inside);
        canvas.target(*area, Target::Menu(MenuTarget::Card(card)));
        if let Some(game) = &pictured {
            Tiles::of_piece(game, kind).paint_centred(canvas, take_top(area, 2), Scale::NORMAL);
            take_top(area, 1);
        }
        let words = take_top(&mut area.clone(), 2);
        let best = menu.best(place).map(|best| best.headline()).unwrap_or_default();
        canvas.centred_line(area, words::capitalised(card.name()).bold());
        canvas.centred_line(area, canvas.faint(best));
        if card == Card::of(canvas.cx.setup()) {
            let style = canvas.palette.selected(set[kind].color).bold();
            canvas.buffer.set_style(words, style);
            if has_cursor && !words.is_empty() {
                canvas.put(words.x, words.y, '‹', style);
                canvas.put(words.right() - 1, words.y, '›', style);
            }
        }
    }
}

fn items(canvas: &mut Canvas, area: Rect, menu: &Menu, items: &[Item]) {
    let selected = items.iter().position(|&item| item == menu.selected);
    lists::list(canvas, area, items.len(), selected, |canvas, row, index| {
        let item = items[index];
        let (name, _) = name_and_help(item);
        canvas.target(*row, Target::Menu(MenuTarget::Item(item)));
        canvas.line(&mut Rect { width: row.width + 1, ..*row }, words::capitalised(name));
        let value = value(item, menu, canvas.cx);
        let can_change = item == menu.selected && matches!(item, Item::NewGame | Item::Setting(_));
        let value = if can_change { format!("‹ {value} ›") } else { value + "  " };
        let width = value.chars().count() as u16;
        if name.len() as u16 + width > row.width {
            return;
        }
        take_left(row, row.width - width);
        if can_change {
            let [back, onward] = split(*row, [1, 1], 0);
            canvas.target(back, Target::Menu(MenuTarget::Step(item, Side::Left)));
            canvas.target(onward, Target::Menu(MenuTarget::Step(item, Side::Right)));
        }
        canvas.line(row, value.fg(canvas.palette.accent()));
    });
}

fn name_and_help(item: Item) -> (&'static str, &'static str) {
    match item {
        Item::Continue => ("Continue", ""),
        Item::NewGame => ("New game", ""),
        Item::Setting(Setting::Lines) => ("Lines", "How many lines to clear to win"),
        Item::Setting(Setting::Level) => {
            ("Start level", "A higher level is faster, and scores more")
        }
        Item::Setting(Setting::Opponent) => ("Opponent", "How well the bot plays"),
        Item::Setting(setting) => (setting.key(), setting.help()),
        Item::Train => ("Train", "Puzzles, openers, perfect clears, combos, an editor and reviews"),
        #[cfg(unix)]
        Item::Club(item) => super::club::name_and_help(item),
        Item::Multiplayer => ("Multiplayer", MULTIPLAYER_HELP),
        Item::Scores => ("Scores", "Your best games, and how you are getting on"),
        Item::Replays => ("Replays", "Watch a recent game, or play on from any point"),
        Item::Bot => ("Watch the bot", "See how the bot plays by these rules"),
        Item::Options => ("Options", "Rules, handling, colours and keys"),
        Item::Help => ("Help", "The keys, and how to play"),
        Item::Quit => ("Quit", ""),
    }
}

fn value(item: Item, menu: &Menu, cx: &Context) -> String {
    match (item, &menu.saved) {
        (Item::Continue, Some(saved)) => words::game_name(saved.header.setup()).to_lowercase(),
        (Item::NewGame, _) => Card::of(cx.setup()).name().into(),
        (Item::Setting(Setting::Lines), _) => lines_to_win(cx.setup()),
        (Item::Setting(Setting::Width), _) => cx.setup().rules.width.to_string(),
        (Item::Setting(Setting::Height), _) => cx.setup().rules.height.to_string(),
        (Item::Setting(setting), _) => words::value(&cx.settings().value(setting)),
        _ => String::new(),
    }
}

fn lines_to_win(setup: &Setup) -> String {
    match setup.rules.goal() {
        Goal::Lines(lines) | Goal::Garbage(lines) => lines.to_string(),
        _ => "no end".into(),
    }
}

fn about(menu: &Menu, arrangement: &Arrangement, cx: &Context) -> String {
    match (menu.selected, &menu.saved) {
        (Item::Continue, Some(saved)) => {
            let score = grouped(saved.totals.score);
            let time = saved.time.clock();
            let rules = rule_words::sentence(saved.header.setup(), &[]);
            format!("Score {score} · lines {} · time {time}\n{rules}", saved.totals.lines)
        }
        (Item::Continue | Item::NewGame, _) => {
            let mut shown = arrangement.settings();
            let goal = match Card::of(cx.setup()) {
                Card::Classic => {
                    shown.push(Setting::Rules);
                    "The NES's rules and colours: no hold, ghost or hard drop".into()
                }
                Card::Daily => {
                    shown.push(Setting::Daily);
                    "A marathon with today's pieces, the same for everyone".into()
                }
                Card::Mode(_) => words::mode(cx.setup()),
            };
            let next_game = cx.setup().dealt(cx.date.daily_seed(), 0).for_keyboard(cx.releases);
            format!("{goal}\n{}", rule_words::sentence(&next_game, &shown))
        }
        (item, _) => name_and_help(item).1.into(),
    }
}
