//! What a guest has missed since their last visit: who passed their best, and who asked for a game.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::Club;
use crate::replay::Date;
use crate::settings::Access;
use crate::store::score::Entry;
use crate::store::scores::first_game;
use crate::store::{PlayerId, Score, Store, disk};

/// In a guest's folder, the date on which they were last told what they had missed.
const LAST_TOLD: &str = "last-told";
/// In a guest's folder, an empty file for each guest who has asked for a game, named by their id.
const ASKED_BY: &str = "asked-by";
const MOST_NAMED: usize = 2;

impl Club {
    pub fn note_request_for_a_game(&self, from: PlayerId, to: PlayerId) -> Result<()> {
        disk::write(&self.file(&to.folder()).join(ASKED_BY).join(format!("{}.id", from.0)), b"")
    }

    /// A line on what the guest has missed, if anything. It is given only once.
    pub fn take_missed(&self, guest: PlayerId, now: Date) -> Option<String> {
        let folder = self.file(&guest.folder());
        let last_told = fs::read_to_string(folder.join(LAST_TOLD)).unwrap_or_default();
        let since = last_told.trim().parse().unwrap_or_default();
        let _ = fs::write(folder.join(LAST_TOLD), format!("{now}\n"));
        let store = Store { player: Some(guest), ..self.store(None, Access::Full) };
        let passes = store.passes_since(since);
        let mut clauses = Vec::new();
        if !passes.is_empty() {
            let names = listed(passes.iter().map(|game| game.name.clone()), "others");
            let tables = listed(passes.iter().map(|game| game.table.clone()), "more");
            clauses.push(format!("{names} passed your best in {tables}"));
        }
        let askers = self.take_askers(folder.join(ASKED_BY));
        if !askers.is_empty() {
            clauses.push(format!("{} asked for a game", listed(askers.into_iter(), "others")));
        }
        (!clauses.is_empty()).then(|| format!("Since last time: {}.", clauses.join("; ")))
    }

    fn take_askers(&self, folder: PathBuf) -> Vec<String> {
        let files = disk::files_in(&folder, "id");
        if files.is_empty() {
            return Vec::new();
        }
        let _ = fs::remove_dir_all(folder);
        let mut names = self.names();
        let id = |path: &PathBuf| path.file_stem()?.to_str()?.parse().ok().map(PlayerId);
        files.iter().filter_map(|path| names.remove(&id(path)?)).collect()
    }
}

impl Store {
    /// The games since this date that took a rival past one of the player's bests.
    fn passes_since(&self, since: Date) -> Vec<Score> {
        let has_changed = |path: &PathBuf| {
            let changed = path.metadata().and_then(|file| file.modified());
            changed.is_ok_and(|changed| Date::of(changed) >= since)
        };
        let changed = self.table_files().into_iter().filter(has_changed);
        let mut games = Vec::new();
        for first in changed.filter_map(|path| first_game(&path)?.score()) {
            let table = self.table(&first.key);
            let passes = passes(table.entries(), self.player);
            games.extend(passes.iter().filter_map(|entry| table.score(entry)));
        }
        games.retain(|game| game.date.parse().is_ok_and(|date: Date| date >= since));
        games
    }
}

/// For each rival who was behind the player's best and is now ahead, the game that took them past.
fn passes(entries: impl Iterator<Item = Entry>, player: Option<PlayerId>) -> Vec<Entry> {
    let mut bests = FxHashMap::<Option<PlayerId>, i64>::default();
    let mut passes = Vec::<Entry>::new();
    for entry in entries {
        let previous = bests.get(&entry.player).copied().unwrap_or(i64::MAX);
        if entry.order >= previous {
            continue;
        }
        bests.insert(entry.player, entry.order);
        let Some(&own) = bests.get(&player) else { continue };
        if entry.player == player {
            passes.retain(|pass| bests[&pass.player] < own);
        } else if entry.order < own && own <= previous {
            passes.push(entry);
        }
    }
    passes
}

/// Such as `ann and bob`, or `ann and 2 others`.
fn listed(words: impl Iterator<Item = String>, rest: &str) -> String {
    let mut words = Vec::from_iter(words);
    words.sort();
    words.dedup();
    if words.len() <= MOST_NAMED {
        return words.join(" and ");
    }
    format!("{} and {} {rest}", words[0], words.len() - 1)
}
