//! The tables of scores: a file for each, with a line of JSON for each game.
//! A club's players share one folder of tables.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::score::Entry;
use super::{Leaderboard, Names, Rank, Score, Store, disk, lines};
use crate::game::Mode;
use crate::notation::lasting_hash;
use crate::settings::Category;

const FOLDER: &str = "scores";
const ENDING: &str = "jsonl";
const TOP: usize = 100;

/// A table that has games in it.
pub struct ScoreTable {
    pub key: String,
    /// The title as it was worded when the table began.
    pub title: String,
    pub mode: Option<Mode>,
}

impl Store {
    pub fn leaderboard(&self, key: &str) -> Leaderboard {
        let table = self.table(key);
        Leaderboard::of(table.entries(), self.player, TOP, |entry| table.score(entry))
    }

    /// Every game of a table, or if it is shared each player's best, with the best first.
    pub fn ranking(&self, key: &str) -> Vec<Score> {
        let mut table = self.table(key);
        if self.club.is_some() {
            // Players are not told where the shared folder is.
            table.folder = Path::new("");
        }
        Leaderboard::of(table.entries(), self.player, usize::MAX, |entry| table.score(entry)).top
    }

    pub fn post(&self, score: Score) -> Result<Rank> {
        let path = self.table_file(&score.key)?;
        if !path.exists() {
            self.check_new_table(&score.key)?;
        }
        let table = self.table(&score.key);
        let new = Entry::new(&score, self.player);
        let rank = Rank::of(&new, table.entries(), |entry| table.score(entry));
        lines::append(&path, str::from_utf8(&new.json)?)?;
        Ok(rank)
    }

    /// The tables that have any game, in order of title.
    pub fn tables(&self) -> Vec<ScoreTable> {
        let old = self.old_tables().iter().map(|(key, old)| (key.clone(), old.title.clone()));
        let new = self.first_games().filter_map(|entry| entry.score());
        let titles: BTreeMap<_, _> = old.chain(new.map(|game| (game.key, game.table))).collect();
        let mut all: Vec<_> = titles
            .into_iter()
            .map(|(key, title)| ScoreTable { mode: Category::mode_of_key(&key), key, title })
            .collect();
        all.sort_by(|a, b| a.title.cmp(&b.title));
        all
    }

    /// The game that started each table.
    pub(super) fn first_games(&self) -> impl Iterator<Item = Entry> {
        self.table_files().into_iter().filter_map(|path| first_game(&path))
    }

    pub(super) fn table_files(&self) -> Vec<PathBuf> {
        let files = self.shared_folder().map(|folder| disk::files_in(&folder.join(FOLDER), ENDING));
        files.unwrap_or_default()
    }

    /// The folder that holds the tables.
    fn shared_folder(&self) -> Result<&Path> {
        self.club_folder().map_or_else(|| self.paths.data(), Ok)
    }

    fn table_file(&self, key: &str) -> Result<PathBuf> {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
        let start: String = key.chars().take(60).map(plain).collect();
        let name = format!("{start}-{:08x}.{ENDING}", lasting_hash(key));
        Ok(self.shared_folder()?.join(FOLDER).join(name))
    }

    pub(super) fn table<'a>(&'a self, key: &'a str) -> Table<'a> {
        Table {
            store: self,
            key,
            path: self.table_file(key).unwrap_or_default(),
            folder: self.shared_folder().unwrap_or(Path::new("")),
            names: self.club_names(),
        }
    }

    /// The damage stays in the file, so a list is kept of what has been reported.
    pub(super) fn report_damage(&self, path: &Path, line: Option<usize>) {
        let line = line.map(|line| format!(": line {line}")).unwrap_or_default();
        let report = format!("A damaged score is skipped, and kept in {}{line}", path.display());
        // With nowhere to keep that list, the damage is reported on every run.
        if let Ok(data) = self.paths.data() {
            let list = data.join(FOLDER).join("reported.txt");
            if disk::read_text(&list).is_ok_and(|list| list.lines().any(|old| old == report)) {
                return;
            }
            let _ = lines::append(&list, &report);
        }
        self.warnings.add(report);
    }
}

pub(super) fn first_game(path: &Path) -> Option<Entry> {
    let mut entries = lines::read(path).ok()?.filter_map(|line| Entry::read(line.text));
    entries.find(|entry| entry.score().is_some())
}

/// One table, for reading.
pub(super) struct Table<'a> {
    store: &'a Store,
    key: &'a str,
    path: PathBuf,
    /// The paths of replays start here.
    folder: &'a Path,
    names: Names,
}

impl Table<'_> {
    /// Its games, oldest first, without those of players who are banned or gone.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        let old = self.store.old_tables().get(self.key).into_iter().flat_map(|old| &old.entries);
        let loss = format!("The scores in {} are not shown", self.path.display());
        let lines = self.store.warnings.unless_ok(&loss, lines::read(&self.path));
        let mut is_reported = false;
        let new = lines.into_iter().flatten().filter_map(move |line| {
            let is_whole = line.text.ends_with(b"\n");
            let entry = Entry::read(line.text);
            if entry.is_none() && is_whole && !is_reported {
                self.store.report_damage(&self.path, Some(line.number));
                is_reported = true;
            }
            entry
        });
        let is_shown =
            |entry: &Entry| entry.player.is_none_or(|player| self.names.contains_key(&player));
        old.cloned().chain(new.filter(is_shown))
    }

    /// An entry in full, with its replay's whole path and its player's present name.
    pub(super) fn score(&self, entry: &Entry) -> Option<Score> {
        let Some(mut score) = entry.score() else {
            self.store.report_damage(&self.path, None);
            return None;
        };
        let mut folder = self.folder.to_owned();
        if let Some(player) = entry.player {
            score.name.clone_from(self.names.get(&player)?);
            folder.push(player.folder());
        }
        let replay = folder.join(&score.replay).display().to_string();
        Some(Score { key: self.key.into(), replay, ..score })
    }
}
