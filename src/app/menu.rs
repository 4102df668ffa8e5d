//! The title: which game Enter plays, and the way to every other screen.

use std::sync::Arc;

use super::cards::{self, Card};
use super::club::ClubWatch;
use super::jobs::Task;
use super::{
    Choices, Chooser, Context, Options, ReplayList, ScoreList, Screen, Transition, start,
    step_round,
};
use crate::bot::Demo;
use crate::game::{Side, Ticks, Uptime};
use crate::input::Nav;
use crate::settings::{Category, Setting, Settings};
use crate::store::{SaveSummary, Score, Store};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Item {
    Continue,
    #[default]
    NewGame,
    Setup(Setting),
    Multiplayer,
    Train,
    Scores,
    Replays,
    Bot,
    Options,
    Help,
    Quit,
}

const LOOK_EVERY: Ticks = Ticks(500);
/// The settings that can be changed under the cards.
const SETUP: [Setting; 4] = [Setting::Width, Setting::Height, Setting::Gravity, Setting::Level];
const SCREENS: [Item; 8] = {
    use Item::*;
    [Multiplayer, Train, Scores, Replays, Bot, Options, Help, Quit]
};

#[derive(Default)]
pub struct Menu {
    pub selected: Item,
    /// The game that Continue goes on with.
    pub saved: Option<SaveSummary>,
    pub cards: Vec<Card>,
    pub club: ClubWatch,
    /// The best game of each card.
    bests: Task<Vec<Option<Score>>>,
    table: Option<Table>,
    latest_save: Task<Option<SaveSummary>>,
    /// The player has chosen an item, so a save that turns up leaves the selection alone.
    has_chosen: bool,
}

/// The table of scores for a new game, and all that it and the cards' tables depend on.
struct Table {
    category: Category,
    settings: Arc<Settings>,
    daily_seed: u64,
    releases: bool,
}

impl Menu {
    /// Offers the game that is given, or else looks for one on the disk.
    pub(super) fn new(saved: Option<SaveSummary>) -> Box<Self> {
        let selected = if saved.is_some() { Item::Continue } else { Item::NewGame };
        Box::new(Self { selected, saved, cards: Card::all(), ..Self::default() })
    }

    pub(super) fn at_launch(store: &Store, cx: &mut Context) -> Box<Self> {
        let mut menu = Self::new(store.latest_save());
        if cx.layers().flags.chooses_a_game() {
            // Someone who typed game flags wants that game, and not the saved one.
            menu.selected = Item::NewGame;
            menu.has_chosen = true;
        } else if let Some(layers) = cards::recalled(cx.layers(), &store.last_choice()) {
            cx.choose(layers);
        }
        menu
    }

    pub fn items(&self) -> Vec<Item> {
        let games = &[Item::Continue, Item::NewGame][usize::from(self.saved.is_none())..];
        [games, &SETUP.map(Item::Setup), &SCREENS].concat()
    }

    /// The best game of the card in this place.
    pub fn best(&self, place: usize) -> Option<&Score> {
        self.bests.get()?.get(place)?.as_ref()
    }

    /// The table that a new game would go into.
    pub fn category(&self) -> Option<&Category> {
        Some(&self.table.as_ref()?.category)
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        self.follow_saves(cx);
        self.club.advance(cx);
        self.follow_bests(cx);
    }

    fn follow_bests(&mut self, cx: &mut Context) {
        self.bests.poll();
        let daily_seed = cx.date.daily_seed();
        let releases = cx.releases;
        if let Some(known) = &self.table
            && Arc::ptr_eq(&known.settings, cx.settings())
            && (known.daily_seed, known.releases) == (daily_seed, releases)
        {
            return;
        }
        let category = cx.setup().next_category(daily_seed, releases);
        self.table =
            Some(Table { category, settings: cx.settings().clone(), daily_seed, releases });
        let layers = cx.layers().clone();
        let best = move |card: Card, store: &mut Store| {
            let settings = card.chosen_in(&layers).ok()?.settings;
            store
                .leaderboard(&settings.setup.next_category(daily_seed, releases).key)
                .best()
                .cloned()
        };
        let read = move |store: &mut _| Card::all().iter().map(|&card| best(card, store)).collect();
        self.bests.renew(cx.jobs.read(read));
    }

    /// Another terminal may pause a game, or take the one on offer.
    fn follow_saves(&mut self, cx: &mut Context) {
        if let Some(latest) = self.latest_save.take() {
            self.saved = latest;
            if !self.has_chosen || self.selected == Item::Continue {
                self.selected = self.items()[0];
            }
        }
        if self.latest_save.is_due(LOOK_EVERY, cx.now()) {
            self.latest_save = cx.jobs.read(|store| store.latest_save());
        }
    }

    pub(super) fn next_look(&self) -> Option<Uptime> {
        self.latest_save.next_due(LOOK_EVERY)
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let items = self.items();
        let mut row = items.iter().position(|&item| item == self.selected).unwrap_or(0);
        nav.scroll(&mut row, items.len());
        self.selected = items[row];
        self.has_chosen = true;
        match (nav, self.selected) {
            (Nav::Select, _) => return self.open(cx),
            (Nav::Side(side), Item::Setup(setting)) => change_setup(setting, side, cx),
            (Nav::Side(side), Item::Continue | Item::NewGame) => {
                self.selected = Item::NewGame;
                self.change_card(side, cx);
            }
            // The other screens are listed in two columns, to the right of the setup.
            (Nav::Side(side), _) => {
                let beside = row as i32 + side.dx() * SETUP.len() as i32;
                self.selected = *items.get(beside as usize).unwrap_or(&self.selected);
            }
            (Nav::Back, _) => {}
            _ => return Transition::by_default(nav),
        }
        Transition::Stay
    }

    /// Takes the next card that works with the other settings.
    fn change_card(&self, side: Side, cx: &mut Context) {
        let present = Card::of(cx.setup());
        let mut place = self.cards.iter().position(|&card| card == present).unwrap_or(0);
        for _ in &self.cards {
            place = step_round(place, side, self.cards.len());
            if let Ok(layers) = self.cards[place].chosen_in(cx.layers()) {
                return cx.choose(layers);
            }
        }
    }

    fn open(&mut self, cx: &mut Context) -> Transition {
        match self.selected {
            Item::Continue => match &self.saved {
                Some(saved) => Transition::continue_game(saved.id.clone(), cx),
                None => Transition::Stay,
            },
            Item::NewGame | Item::Setup(_) => start::new_game(None, cx),
            Item::Bot => start::new_game(Some(Demo::USUAL), cx),
            Item::Multiplayer => Transition::Open(Screen::Rooms(Box::default())),
            Item::Train => Transition::Open(Chooser::screen(Choices::Topics)),
            Item::Scores => Transition::Open(Screen::Scores(ScoreList::new(cx))),
            Item::Replays => Transition::Open(Screen::Replays(ReplayList::new(cx))),
            Item::Options => Transition::Open(Screen::Options(Options::default())),
            Item::Help => Transition::Open(Screen::Help(0)),
            Item::Quit => Transition::Quit,
        }
    }
}

/// Takes the next value that works with the other settings.
fn change_setup(setting: Setting, side: Side, cx: &mut Context) {
    for value in cx.layers().steps(setting, cx.setup(), side) {
        if let Ok(layers) = cx.layers().with([value]) {
            return cx.choose(layers);
        }
    }
}
