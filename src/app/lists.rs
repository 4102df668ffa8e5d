//! The lists of scores and of replays. A line of either opens in the viewer.

use std::path::PathBuf;

use super::jobs::Task;
use super::{Context, Opening, Transition};
use crate::game::Side;
use crate::input::Nav;
use crate::replay::Playback;
use crate::store::{Folder, Leaderboard, Listing, ScoreTable, Store, read_replay};

/// One table, and its place among them all.
pub struct ScorePage {
    pub tables: Vec<ScoreTable>,
    pub index: usize,
    pub leaderboard: Leaderboard,
}

impl ScorePage {
    /// The table that lies so many steps on from the one with this key, or from the first.
    fn read(store: &mut Store, key: &str, steps: i32) -> Option<Self> {
        let tables = store.tables();
        let start = tables.iter().position(|table| table.key == key).unwrap_or(0);
        let index = (start as i32 + steps).checked_rem_euclid(tables.len() as i32)? as usize;
        let leaderboard = store.leaderboard_with_accuracy(&tables[index].key);
        Some(Self { tables, index, leaderboard })
    }
}

pub struct ScoreList {
    /// There is no page if there are no scores.
    pub page: Task<Option<ScorePage>>,
    pub selected: usize,
    /// The key of the table that it opened at, and the steps taken from there.
    first_key: String,
    steps: i32,
}

impl ScoreList {
    /// Opens at the table that a new game would go into.
    pub(super) fn new(cx: &mut Context) -> Box<Self> {
        let first_key = cx.setup().next_category(cx.date.daily_seed(), cx.releases).key;
        let mut list = Self { page: Task::default(), selected: 0, first_key, steps: 0 };
        list.turn(0, cx);
        Box::new(list)
    }

    fn turn(&mut self, step: i32, cx: &mut Context) {
        self.steps += step;
        self.selected = 0;
        let key = self.first_key.clone();
        let steps = self.steps;
        self.page.renew(cx.jobs.read(move |store| ScorePage::read(store, &key, steps)));
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let page = self.page.get().and_then(Option::as_ref);
        let games = page.map_or(&[][..], |page| &page.leaderboard.top);
        nav.scroll(&mut self.selected, games.len());
        match (nav, games.get(self.selected)) {
            (Nav::Side(side) | Nav::Tab(side), _) => self.turn(side.dx(), cx),
            (Nav::Select, Some(game)) => return watch(game.replay.clone().into(), cx),
            _ => {}
        }
        Transition::by_default(nav)
    }
}

pub struct ReplayList {
    pub listings: Task<Vec<Listing>>,
    pub selected: usize,
}

impl ReplayList {
    pub(super) fn new(cx: &mut Context) -> Self {
        Self { listings: cx.jobs.read(|store| store.listings()), selected: 0 }
    }

    pub(super) fn key(&mut self, nav: Nav, cx: &mut Context) -> Transition {
        let listings = self.listings.get().map_or(&[][..], Vec::as_slice);
        nav.scroll(&mut self.selected, listings.len());
        match (nav, listings.get(self.selected)) {
            (Nav::Select, Some(listing)) => watch(listing.path.clone(), cx),
            (Nav::Side(Side::Right), Some(listing)) if listing.folder == Folder::Saved => {
                Transition::continue_game(listing.id.clone(), cx)
            }
            _ => Transition::by_default(nav),
        }
    }
}

fn watch(replay: PathBuf, cx: &mut Context) -> Transition {
    Transition::Await(cx.jobs.read(move |store| {
        store.check_watchable(&replay)?;
        Ok(Opening::Replay(Playback::load(&read_replay(&replay)?)?.into()))
    }))
}
