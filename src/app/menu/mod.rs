//! The title: which game Enter plays, and the way to every other screen.

mod bests;
mod items;
mod moving;

pub use items::{Arrangement, Item, cards_in_a_row};

use super::cards::{self, Card};
#[cfg(unix)]
use super::club::ClubWatch;
use super::jobs::Task;
use super::{Choices, Chooser, Context, Options, ReplayList, ScoreList, Screen, Transition, start};
use crate::bot::Demo;
use crate::game::{Goal, Side, Ticks, Uptime};
use crate::input::Nav;
use crate::settings::{Edit, Setting, Value};
use crate::store::{SaveSummary, Score, Store};
use bests::Bests;

const LOOK_EVERY: Ticks = Ticks(500);

/// What the mouse can click on the title.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuTarget {
    Item(Item),
    Card(Card),
    /// One of the marks at the sides of a value.
    Step(Item, Side),
}

pub struct Menu {
    pub selected: Item,
    /// The game that Continue goes on with.
    pub saved: Option<SaveSummary>,
    pub cards: Vec<Card>,
    #[cfg(unix)]
    pub club: ClubWatch,
    bests: Bests,
    latest_save: Task<Option<SaveSummary>>,
    /// The player has chosen an item, so a save that turns up leaves the selection alone.
    has_chosen: bool,
}

impl Menu {
    /// Offers the game that is given, or else looks for one on the disk.
    pub(super) fn new(saved: Option<SaveSummary>, cx: &Context) -> Box<Self> {
        Box::new(Self {
            selected: if saved.is_some() { Item::Continue } else { Item::NewGame },
            saved,
            cards: Card::on_the_title(Card::of(cx.setup())),
            #[cfg(unix)]
            club: ClubWatch::default(),
            bests: Bests::default(),
            latest_save: Task::default(),
            has_chosen: false,
        })
    }

    pub(super) fn at_launch(store: &Store, cx: &mut Context) -> Box<Self> {
        let has_game_flags = cx.layers().flags.chooses_a_game();
        if !has_game_flags && let Some(layers) = cards::recalled(cx.layers(), &store.last_choice())
        {
            cx.choose(layers);
        }
        let mut menu = Self::new(store.latest_save(), cx);
        // Someone who typed game flags wants that game, and not the saved one.
        if has_game_flags {
            menu.select(Item::NewGame);
        }
        menu
    }

    pub fn arrangement(&self, cx: &Context) -> Arrangement {
        Arrangement::new(cx, self.saved.is_some())
    }

    /// The best game of the card in this place.
    pub fn best(&self, place: usize) -> Option<&Score> {
        self.bests.get(place)
    }

    pub(super) fn advance(&mut self, cx: &mut Context) {
        // The options may have chosen a mode that has no card, or no use for the selected setting.
        let chosen = Card::of(cx.setup());
        if !self.cards.contains(&chosen) {
            self.cards = Card::on_the_title(chosen);
        }
        // A club's items go too, if the way to it is lost.
        if !matches!(self.selected, Item::Continue | Item::NewGame)
            && self.arrangement(cx).place_of(self.selected).is_none()
        {
            self.selected = Item::NewGame;
        }
        self.follow_saves(cx);
        #[cfg(unix)]
        self.club.advance(cx);
        self.bests.advance(&self.cards, cx);
    }

    /// Another terminal may pause a game, or take the one on offer.
    fn follow_saves(&mut self, cx: &mut Context) {
        if let Some(latest) = self.latest_save.take() {
            self.saved = latest;
            if !self.has_chosen || self.selected == Item::Continue {
                self.selected = self.first_item();
            }
        }
        if self.latest_save.is_due(LOOK_EVERY, cx.now()) {
            self.latest_save = cx.jobs.read(|store| store.latest_save());
        }
    }

    pub(super) fn next_look(&self) -> Option<Uptime> {
        self.latest_save.next_due(LOOK_EVERY)
    }

    fn first_item(&self) -> Item {
        if self.saved.is_some() { Item::Continue } else { Item::NewGame }
    }

    pub(super) fn select(&mut self, item: Item) {
        self.selected = item;
        self.has_chosen = true;
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        match nav {
            Nav::Select => return self.open(cx),
            Nav::Side(side) => self.go_sideways(side, cx),
            Nav::Up => self.go_up(cx),
            Nav::Down => self.go_down(cx),
            Nav::Tab(side) => self.go_to_next_part(side, cx),
            Nav::Home | Nav::PageUp | Nav::Back => self.select(self.first_item()),
            Nav::End | Nav::PageDown => self.select(Item::Quit),
            Nav::Remove | Nav::Help | Nav::Quit => return Transition::by_default(nav),
        }
        Transition::Stay
    }

    /// A click chooses a card or a setting, and opens anything else. So does one on the chosen card.
    pub(super) fn click(&mut self, target: MenuTarget, cx: &mut Context) -> Transition {
        match target {
            MenuTarget::Card(card) if card == Card::of(cx.setup()) => {
                self.select(Item::NewGame);
                return self.open(cx);
            }
            MenuTarget::Card(card) => {
                self.select(Item::NewGame);
                choose_card(card, cx);
            }
            MenuTarget::Step(item, side) => {
                self.select(item);
                self.go_sideways(side, cx);
            }
            MenuTarget::Item(item @ Item::Setting(_)) => self.select(item),
            MenuTarget::Item(item) => {
                self.select(item);
                return self.open(cx);
            }
        }
        Transition::Stay
    }

    fn open(&self, cx: &mut Context) -> Transition {
        match (self.selected, &self.saved) {
            (Item::Continue, Some(saved)) => Transition::continue_game(saved.id.clone(), cx),
            (Item::Continue | Item::NewGame | Item::Setting(_), _) => start::new_game(None, cx),
            (Item::Bot, _) => start::new_game(Some(Demo::DEFAULT), cx),
            #[cfg(unix)]
            (Item::Multiplayer, _) => Transition::Open(Screen::Rooms(Box::default())),
            #[cfg(not(unix))]
            (Item::Multiplayer, _) => start::two_players(cx),
            #[cfg(unix)]
            (Item::Club(item), _) => item.open(cx),
            (Item::Train, _) => Transition::Open(Chooser::screen(Choices::Topics)),
            (Item::Scores, _) => Transition::Open(Screen::Scores(ScoreList::new(cx))),
            (Item::Replays, _) => Transition::Open(Screen::Replays(ReplayList::new(cx))),
            (Item::Options, _) => Transition::Open(Screen::Options(Options::default())),
            (Item::Help, _) => Transition::Open(Screen::Help(0)),
            (Item::Quit, _) => Transition::Quit,
        }
    }
}

/// Chooses a card, or says why it cannot go with the other settings.
fn choose_card(card: Card, cx: &mut Context) {
    match card.chosen_in(cx.layers()) {
        Ok(layers) => cx.choose(layers),
        Err(refusal) => cx.tell(format!("Not possible: {}.", refusal.problem)),
    }
}

/// Takes the next value that works with the other settings.
fn step_setting(setting: Setting, side: Side, cx: &mut Context) {
    let mode = cx.setup().rules.mode;
    for value in shown_steps(setting, side, cx) {
        let mut flags = cx.layers().flags.clone();
        flags.edit(&Edit::set(value, mode));
        if let Ok(layers) = cx.layers().with_flags(flags) {
            return cx.choose(layers);
        }
    }
}

/// The title shows a race's own number of lines in place of auto, so its steps start from there.
fn shown_steps(setting: Setting, side: Side, cx: &Context) -> Vec<Value> {
    let mut shown = cx.setup().clone();
    let (Goal::Lines(lines) | Goal::Garbage(lines)) = shown.rules.mode.row().goal else {
        return cx.layers().steps(setting, &shown, side);
    };
    shown.rules.lines.get_or_insert(lines);
    let mut steps = cx.layers().steps(setting, &shown, side);
    steps.retain(|step| *step != Value::Lines(None));
    steps
}
