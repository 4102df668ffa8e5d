//! What is on the title, and where each item stands, so that the arrows go where the eye expects.

use crate::app::{Context, Window};
use crate::settings::Setting;

/// The cards need a window of this size. A smaller one lists the items.
const LEAST_FOR_CARDS: Window = Window { columns: 76, rows: 16 };
const LEAST_FOR_TWO_COLUMNS: u16 = 46;
const ROWS_OF_CARDS: usize = 2;

/// Of these, the title shows those that the chosen mode uses.
const SIZE_AND_GRAVITY: [Setting; 3] = [Setting::Width, Setting::Height, Setting::Gravity];
const MODE_SETTINGS: [Setting; 4] =
    [Setting::Opponent, Setting::Time, Setting::Lines, Setting::Level];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Item {
    Continue,
    /// The card of the chosen game.
    #[default]
    NewGame,
    Setting(Setting),
    #[cfg(unix)]
    Club(crate::app::ClubItem),
    Multiplayer,
    Train,
    Scores,
    Replays,
    Options,
    Bot,
    Help,
    Quit,
}

const PLACES: [Item; 4] = [Item::Multiplayer, Item::Train, Item::Scores, Item::Replays];
const EXTRAS: [Item; 4] = [Item::Options, Item::Bot, Item::Help, Item::Quit];

/// The items as a window has room for them.
pub struct Arrangement {
    /// With cards, Continue and the cards stand above the columns. Otherwise they start the first.
    pub has_cards: bool,
    /// From left to right. None is empty.
    pub columns: Vec<Vec<Item>>,
}

impl Arrangement {
    pub fn new(cx: &Context, has_a_save: bool) -> Self {
        let window = cx.window;
        let setup = cx.setup();
        let screens = [PLACES, EXTRAS].concat();
        #[cfg(unix)]
        let screens = [cx.club_items(), screens].concat();
        let (left, right) = screens.split_at(screens.len().div_ceil(2));
        let least_rows = LEAST_FOR_CARDS.rows + Self::extra_rows(left.len());
        let used = |settings: &[Setting]| {
            let used = settings.iter().copied().filter(|&setting| setup.uses(setting));
            Vec::from_iter(used.map(Item::Setting))
        };
        let size = used(&SIZE_AND_GRAVITY);
        let of_mode = used(&MODE_SETTINGS);
        let has_cards = window.columns >= LEAST_FOR_CARDS.columns && window.rows >= least_rows;
        if has_cards {
            let mut columns = vec![size, of_mode, left.into(), right.into()];
            columns.retain(|column| !column.is_empty());
            return Self { has_cards, columns };
        }
        let saved = if has_a_save { vec![Item::Continue] } else { Vec::new() };
        let game = [saved, vec![Item::NewGame], size, of_mode].concat();
        if window.columns >= LEAST_FOR_TWO_COLUMNS {
            Self { has_cards, columns: vec![game, screens] }
        } else {
            Self { has_cards, columns: vec![[game, screens].concat()] }
        }
    }

    /// How much longer a column of so many items is than those outside a club.
    pub fn extra_rows(items: usize) -> u16 {
        items.saturating_sub(PLACES.len()) as u16
    }

    /// The column and the row of an item. Those above the columns have none.
    pub fn place_of(&self, item: Item) -> Option<(usize, usize)> {
        self.columns.iter().enumerate().find_map(|(column, items)| {
            Some((column, items.iter().position(|&other| other == item)?))
        })
    }

    /// The item in this row of a column, or the last of a shorter column.
    pub fn nearest(&self, column: usize, row: usize) -> Item {
        let items = &self.columns[column];
        items[row.min(items.len() - 1)]
    }

    /// The column that stands under the middle of a card.
    pub fn column_under(&self, card: usize, cards: usize) -> usize {
        let in_a_row = cards_in_a_row(cards);
        let half_cards = 2 * (card % in_a_row) + 1;
        half_cards * self.columns.len() / (2 * in_a_row)
    }

    /// The settings that the title has a row for, and so need not put into words.
    pub fn settings(&self) -> Vec<Setting> {
        let setting = |item: &Item| match item {
            Item::Setting(setting) => Some(*setting),
            _ => None,
        };
        self.columns.iter().flatten().filter_map(setting).collect()
    }
}

pub fn cards_in_a_row(cards: usize) -> usize {
    cards.div_ceil(ROWS_OF_CARDS)
}
