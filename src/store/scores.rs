//! The tables of scores: a file for each, with a line of JSON for each game.
//! A club has one folder of tables for all its guests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::club::Names;
use super::score::Entry;
use super::{Club, Leaderboard, Limit, Rank, Score, Store, disk, lines};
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
        Leaderboard::of(table.entries(), self.guest_id(), TOP, |entry| table.score(entry))
    }

    /// Every game of a table, or in a club each guest's best, with the best first.
    pub fn ranking(&self, key: &str) -> Vec<Score> {
        let mut table = self.table(key);
        if self.club.is_some() {
            // A guest is not told where the club's folder is.
            table.folder = Path::new("");
        }
        Leaderboard::of(table.entries(), self.guest_id(), usize::MAX, |entry| table.score(entry))
            .top
    }

    pub fn post(&self, score: Score) -> Result<Rank> {
        let path = self.table_file(&score.key)?;
        if !path.exists() && !Category::is_standard(&score.key) {
            self.check_tables()?;
        }
        let (table, new) = (self.table(&score.key), Entry::new(&score, self.guest_id()));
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
    fn first_games(&self) -> impl Iterator<Item = Entry> {
        let files = self.shared_folder().map(|folder| disk::files_in(&folder.join(FOLDER), ENDING));
        files.unwrap_or_default().into_iter().filter_map(|path| {
            let mut entries = lines::read(&path).ok()?.filter_map(|line| Entry::read(line.text));
            entries.find(|entry| entry.score().is_some())
        })
    }

    /// Refuses a guest one more table for custom rules, if they or the club have too many.
    fn check_tables(&self) -> Result<()> {
        let Some(Club { limits, .. }) = &self.club else { return Ok(()) };
        let is_custom =
            |entry: &Entry| entry.score().is_some_and(|game| !Category::is_standard(&game.key));
        let starters: Vec<_> =
            self.first_games().filter(is_custom).map(|first| first.guest).collect();
        let own = starters.iter().filter(|&&starter| starter == self.guest_id()).count();
        let (each, all) = (limits[Limit::Tables], limits[Limit::ClubTables]);
        ensure!(own < each, "you have reached the limit of {each} tables for custom rules");
        ensure!(
            starters.len() < all,
            "the club has reached its limit of {all} tables for custom rules"
        );
        Ok(())
    }

    /// The folder that holds the tables.
    fn shared_folder(&self) -> Result<&Path> {
        self.club.as_ref().map_or_else(|| self.paths.data(), |club| Ok(&club.folder))
    }

    fn table_file(&self, key: &str) -> Result<PathBuf> {
        let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
        let start: String = key.chars().take(60).map(plain).collect();
        let name = format!("{start}-{:08x}.{ENDING}", lasting_hash(key));
        Ok(self.shared_folder()?.join(FOLDER).join(name))
    }

    fn table<'a>(&'a self, key: &'a str) -> Table<'a> {
        Table {
            store: self,
            key,
            path: self.table_file(key).unwrap_or_default(),
            folder: self.shared_folder().unwrap_or(Path::new("")),
            names: self.club.as_ref().map(Club::names).unwrap_or_default(),
        }
    }

    /// The damage stays in the file, so a list is kept of what has been reported.
    pub(super) fn report_damage(&self, path: &Path, line: Option<usize>) {
        let Ok(data) = self.paths.data() else { return };
        let line = line.map(|line| format!(": line {line}")).unwrap_or_default();
        let report = format!("A damaged score is skipped, and kept in {}{line}", path.display());
        let list = data.join(FOLDER).join("reported.txt");
        if !disk::read_text(&list).is_ok_and(|list| list.lines().any(|old| old == report)) {
            let _ = lines::append(&list, &report);
            self.warnings.add(report);
        }
    }
}

/// One table, for reading.
struct Table<'a> {
    store: &'a Store,
    key: &'a str,
    path: PathBuf,
    /// The paths of replays start here.
    folder: &'a Path,
    names: Names,
}

impl Table<'_> {
    /// Its games, oldest first, without those of guests who are banned or gone.
    fn entries(&self) -> impl Iterator<Item = Entry> {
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
            |entry: &Entry| entry.guest.is_none_or(|guest| self.names.contains_key(&guest));
        old.cloned().chain(new.filter(is_shown))
    }

    /// An entry in full, with its replay's whole path and its guest's present name.
    fn score(&self, entry: &Entry) -> Option<Score> {
        let Some(mut score) = entry.score() else {
            self.store.report_damage(&self.path, None);
            return None;
        };
        let mut folder = self.folder.to_owned();
        if let Some(guest) = entry.guest {
            score.name.clone_from(self.names.get(&guest)?);
            folder.push(guest.folder());
        }
        let replay = folder.join(&score.replay).display().to_string();
        Some(Score { key: self.key.into(), replay, ..score })
    }
}
