//! Ranking a table's games, in one pass and in memory that does not grow with them.
//!
//! In a shared table, a player is ranked by their best game alone.

use std::collections::{BTreeMap, VecDeque};

use rustc_hash::FxHashMap;

use super::score::Entry;
use super::{PlayerId, Score};

const RECENT: usize = 50;

/// What the screens show of one table. All but the top is about the player's own games.
#[derive(Clone, Debug, Default)]
pub struct Leaderboard {
    pub games: usize,
    /// The best come first. Of two that tie, the earlier is ahead.
    pub top: Vec<Score>,
    /// The latest games, oldest first.
    pub recent: Vec<Score>,
    /// That of each of them that was reviewed, in percent. It is read only when asked for.
    pub accuracy: Vec<f64>,
    /// Whether the top is of many players.
    pub is_shared: bool,
    best: Option<Score>,
}

impl Leaderboard {
    /// Keeps so many of the best, and has `read` parse only the entries that are kept.
    pub(super) fn of(
        entries: impl Iterator<Item = Entry>,
        player: Option<PlayerId>,
        length: usize,
        read: impl Fn(&Entry) -> Option<Score>,
    ) -> Self {
        let mut top = Top { length, ..Top::default() };
        let mut best = None;
        let mut recent = VecDeque::new();
        let mut games = 0;
        for entry in entries {
            top.add(&entry);
            if entry.player == player {
                keep_better(&mut best, &entry);
                games += 1;
                if recent.len() == RECENT {
                    recent.pop_front();
                }
                recent.push_back(entry);
            }
        }
        let top: Vec<_> = top.entries.values().filter_map(&read).collect();
        let is_shared = player.is_some();
        let best = if is_shared { best.as_ref().and_then(&read) } else { top.first().cloned() };
        let recent = recent.iter().filter_map(&read).collect();
        Self { games, top, recent, accuracy: Vec::new(), is_shared, best }
    }

    /// The personal best.
    pub fn best(&self) -> Option<&Score> {
        self.best.as_ref()
    }
}

fn keep_better(best: &mut Option<Entry>, entry: &Entry) {
    if best.as_ref().is_none_or(|best| entry.order < best.order) {
        *best = Some(entry.clone());
    }
}

/// The best entries so far, with at most one for each player.
#[derive(Default)]
struct Top {
    length: usize,
    seen: usize,
    entries: BTreeMap<SortKey, Entry>,
    bests: FxHashMap<PlayerId, SortKey>,
}

/// Lower is better, and the first field counts most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey {
    order: i64,
    line: usize,
}

impl Top {
    fn add(&mut self, entry: &Entry) {
        self.seen += 1;
        let key = SortKey { order: entry.order, line: self.seen };
        let is_full = self.entries.len() == self.length;
        if is_full && self.entries.last_key_value().is_some_and(|(&last, _)| last < key) {
            return;
        }
        if let Some(player) = entry.player {
            let best = self.bests.entry(player).or_insert(key);
            if *best < key {
                return;
            }
            self.entries.remove(best);
            *best = key;
        }
        self.entries.insert(key, entry.clone());
        if self.entries.len() > self.length {
            self.entries.pop_last();
        }
    }
}

/// How a game that has just been posted stands.
#[derive(Clone, Debug)]
pub struct Rank {
    /// The rank counts from 1.
    pub rank: usize,
    pub of: usize,
    pub previous_best: Option<Score>,
}

impl Rank {
    /// A player's earlier best counts against the new game only if it is better.
    pub(super) fn of(
        new: &Entry,
        entries: impl Iterator<Item = Entry>,
        read: impl Fn(&Entry) -> Option<Score>,
    ) -> Self {
        let mut rank = 1;
        let mut of = 1;
        let mut players_ahead = FxHashMap::<PlayerId, bool>::default();
        let mut best = None;
        for entry in entries {
            let is_ahead = entry.order <= new.order;
            let is_own = entry.player == new.player;
            match entry.player {
                Some(_) if is_own && !is_ahead => {}
                Some(player) => *players_ahead.entry(player).or_default() |= is_ahead,
                None => {
                    rank += usize::from(is_ahead);
                    of += 1;
                }
            }
            if is_own {
                keep_better(&mut best, &entry);
            }
        }
        Self {
            rank: rank + players_ahead.values().filter(|&&is_ahead| is_ahead).count(),
            of: of + players_ahead.len(),
            previous_best: best.as_ref().and_then(read),
        }
    }
}
