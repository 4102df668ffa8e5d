//! The ready screen.

use std::sync::Arc;

use super::options::steps_from;
use super::{Chore, Context, Options, Play, ReplayList, ScoreList, Screen, Step};
use crate::bot::Demo;
use crate::game::Side;
use crate::input::Nav;
use crate::settings::{Place, Setting};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Continue,
    NewGame,
    Scores,
    Replays,
    Bot,
    Options,
    Help,
    Quit,
}

#[derive(Default)]
pub struct Menu {
    pub selected: usize,
}

impl Menu {
    /// Someone who typed game flags wants that game, and not the saved one.
    pub(super) fn at_launch(cx: &Context) -> Self {
        Self { selected: usize::from(!cx.saved.is_empty() && cx.layers.flags.chooses_a_game()) }
    }

    pub fn items(cx: &Context) -> &'static [Item] {
        use Item::*;
        &[Continue, NewGame, Scores, Replays, Bot, Options, Help, Quit]
            [usize::from(cx.saved.is_empty())..]
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Step {
        let items = Self::items(cx);
        nav.scroll(&mut self.selected, items.len());
        match (nav, items[self.selected]) {
            (Nav::Select, item) => return open(item, cx),
            (Nav::Side(side), Item::NewGame) => change_mode(side, cx),

            (Nav::Back, _) => {}
            _ => return Step::usual(nav),
        }
        Step::Stay
    }
}

fn open(item: Item, cx: &mut Context) -> Step {
    match item {
        Item::Continue => cx.saved.pop().map_or(Step::Stay, |play| Step::Start(play.into())),
        Item::NewGame => Step::Start(Play::new_game(None, cx)),
        Item::Bot => Step::Start(Play::new_game(Some(Demo::USUAL), cx)),
        Item::Scores => {
            cx.ask(Chore::ReadScores);
            Step::Open(Screen::Scores(ScoreList::new(cx)))
        }
        Item::Replays => {
            cx.ask(Chore::ListReplays);
            Step::Open(Screen::Replays(ReplayList::default()))
        }
        Item::Options => Step::Open(Screen::Options(Options::default())),
        Item::Help => Step::Open(Screen::Help(0)),
        Item::Quit => Step::Quit,
    }
}

/// Acts as a flag would, and so is not written to the config.
fn change_mode(side: Side, cx: &mut Context) {
    let Some(setting) = Setting::named("mode") else { return };
    for mode in steps_from(setting, side, cx) {
        let mut layers = cx.layers.clone();
        layers.flags.set(setting, mode, Place::Options);
        if let Ok(settings) = layers.resolve() {
            (cx.layers, cx.settings) = (layers, Arc::new(settings));
            return;
        }
    }
}
