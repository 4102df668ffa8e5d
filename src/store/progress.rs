//! What a player has achieved in training, kept in one small file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Store, disk};

const FILE: &str = "progress.json";
const VERSION: u64 = 1;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The names of puzzles.
    pub solved: BTreeSet<String>,
    /// For each lesson, the runs that had no slip, less those that had one.
    pub lessons: BTreeMap<String, u32>,
    /// There is a tally for each kind of board that deals start from.
    pub perfect: BTreeMap<String, Tally>,
    /// By table and then by game, the accuracy of the recent games that were reviewed, per mille.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub accuracy: BTreeMap<String, BTreeMap<String, u16>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub deals: u32,
    /// Those that were cleared at the first try, with no help.
    pub cleared: u32,
    pub streak: u32,
    pub best_streak: u32,
}

impl Tally {
    pub fn count(&mut self, cleared: bool) {
        self.deals = self.deals.saturating_add(1);
        self.cleared = self.cleared.saturating_add(cleared.into());
        self.streak = if cleared { self.streak.saturating_add(1) } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// In percent.
    pub fn rate(self) -> Option<u64> {
        (100 * u64::from(self.cleared)).checked_div(self.deals.into())
    }
}

/// The whole file.
#[derive(Default, Serialize, Deserialize)]
struct Stored {
    version: u64,
    #[serde(flatten)]
    progress: Progress,
    /// What a later release has added is written back as it is.
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Store {
    pub fn progress(&self) -> Progress {
        let Ok(data) = self.paths.data() else { return Progress::default() };
        let stored = self.read_progress(&data.join(FILE));
        self.warnings.unless_ok("Progress is not shown", stored).unwrap_or_default().progress
    }

    /// Changes the file as it is now, so that another game's progress is kept. If there can be no
    /// file, it changes what was `known`.
    pub fn change_progress(&self, known: Progress, change: impl FnOnce(&mut Progress)) -> Progress {
        let mut progress = known;
        let path = self.paths.data().map(|data| data.join(FILE));
        let mut opened = path.and_then(|path| Ok((self.read_progress(&path)?, path)));
        if let Ok((stored, _)) = &mut opened {
            progress = std::mem::take(&mut stored.progress);
        }
        change(&mut progress);
        let written = opened.and_then(|(stored, path)| {
            let changed = Stored { version: VERSION, progress: progress.clone(), ..stored };
            disk::write(&path, &serde_json::to_vec_pretty(&changed)?)
        });
        self.warnings.unless_ok("Progress is not saved", written);
        progress
    }

    /// A damaged file is set aside, and progress starts anew.
    fn read_progress(&self, path: &Path) -> Result<Stored> {
        if !path.exists() {
            return Ok(Stored::default());
        }
        let bytes = disk::read_bytes(path, disk::MAX_BYTES)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let json: Value = serde_json::from_str(&text).unwrap_or_default();
        ensure!(
            json["version"].as_u64() <= Some(VERSION),
            "{} is from a newer tetris",
            path.display()
        );
        serde_json::from_value(json).or_else(|_| {
            let kept = disk::set_aside(path)?;
            self.warnings.add(format!("Damaged progress is kept as {}", kept.display()));
            Ok(Stored::default())
        })
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::store::Paths;

    /// Solves a puzzle in a home whose file holds this, and returns the texts of the files after.
    fn after_a_puzzle(text: &str) -> Vec<String> {
        let home = tempfile::tempdir().unwrap();
        let store = Store::new(Paths::within(home.path()));
        let path = store.paths.data().unwrap().join(FILE);
        disk::write(&path, text.as_bytes()).unwrap();
        let changed = store
            .change_progress(store.progress(), |progress| progress.solved.extend(["Hook".into()]));
        assert!(changed.solved.contains("Hook"));
        let paths = [path.clone(), path.with_added_extension("damaged")];
        paths.iter().filter_map(|path| fs::read_to_string(path).ok()).collect()
    }

    #[test]
    fn the_first_format_is_read_and_added_to() {
        let files = after_a_puzzle(include_str!("../../tests/formats/progress-1.json"));
        let Stored { version, progress: contents, .. } = serde_json::from_str(&files[0]).unwrap();
        assert_eq!((version, files.len(), contents.lessons["tki"]), (1, 1, 2));
        assert_eq!(Vec::from_iter(&contents.solved), ["Fill the gap", "Hook"]);
        assert_eq!(
            contents.perfect["first set-up"],
            Tally { deals: 8, cleared: 6, streak: 2, best_streak: 4 }
        );
    }

    #[test]
    fn a_field_that_is_not_known_is_kept() {
        let files = after_a_puzzle(r#"{"version": 1, "medals": [3]}"#);
        let file: Value = serde_json::from_str(&files[0]).unwrap();
        assert_eq!((&file["medals"][0], &file["solved"][0]), (&3.into(), &"Hook".into()));
    }

    #[test]
    fn a_damaged_file_is_set_aside_whole() {
        let files = after_a_puzzle("{\"version\": 1, \"solved\": [\"Mi");
        assert!(files[0].contains("Hook"));
        assert_eq!(files[1], "{\"version\": 1, \"solved\": [\"Mi");
    }

    #[test]
    fn a_file_from_a_later_release_is_left_alone() {
        let later = "{\"version\": 2, \"solved\": 7}";
        assert_eq!(after_a_puzzle(later), [later]);
    }
}
