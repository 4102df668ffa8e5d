//! The best game under each card of the title.

use std::sync::Arc;

use crate::app::jobs::Task;
use crate::app::{Card, Context};
use crate::settings::Settings;
use crate::store::{Score, Store};

#[derive(Default)]
pub struct Bests {
    scores: Task<Vec<Option<Score>>>,
    read_for: Option<Tables>,
}

/// All that decides which table each card's game goes into.
struct Tables {
    settings: Arc<Settings>,
    daily_seed: u64,
    releases: bool,
}

impl Bests {
    pub fn get(&self, place: usize) -> Option<&Score> {
        self.scores.get()?.get(place)?.as_ref()
    }

    pub fn advance(&mut self, cards: &[Card], cx: &mut Context) {
        self.scores.poll();
        let daily_seed = cx.date.daily_seed();
        let releases = cx.releases;
        let is_current = self.read_for.as_ref().is_some_and(|known| {
            Arc::ptr_eq(&known.settings, cx.settings())
                && known.daily_seed == daily_seed
                && known.releases == releases
        });
        if is_current {
            return;
        }
        self.read_for = Some(Tables { settings: cx.settings().clone(), daily_seed, releases });
        let layers = cx.layers().clone();
        let best = move |card: Card, store: &Store| {
            let settings = card.chosen_in(&layers).ok()?.settings;
            let table = settings.setup.next_category(daily_seed, releases);
            store.leaderboard(&table.key).best().cloned()
        };
        let cards = cards.to_vec();
        let read = move |store: &mut Store| cards.iter().map(|&card| best(card, store)).collect();
        self.scores.renew(cx.jobs.read(read));
    }
}
