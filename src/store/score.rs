//! One ranked game, as it is printed and as a line of its table.

use std::str::FromStr;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::arena::MAX_TIME;
use crate::game::{Grade, RankedBy};
use crate::replay::{Date, Recording};

/// Who a player is in tables that many share. An id is drawn at random, so that a newcomer does not
/// inherit the scores of someone who was removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

impl PlayerId {
    /// Where the player's files are, from the folder that holds the shared tables.
    pub fn folder(self) -> String {
        format!("guests/{}", self.0)
    }
}

pub type Names = FxHashMap<PlayerId, String>;

#[derive(Serialize, Deserialize)]
#[serde(remote = "RankedBy", rename_all = "lowercase")]
enum RankedByName {
    Score,
    Time,
    Combo,
    Survival,
    Grade,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The first format has no name and no key.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub key: String,
    /// The table's title, as it was worded then.
    pub table: String,
    #[serde(with = "RankedByName")]
    pub ranked_by: RankedBy,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub time_ms: u64,
    /// The first format has none of these four.
    #[serde(default)]
    pub keys: u32,
    #[serde(default)]
    pub judged: u32,
    #[serde(default)]
    pub faults: u32,
    #[serde(default)]
    pub best_combo: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grade: Option<String>,
    /// In a race, the time at each tenth line. In master, the time at the end of each section.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits_ms: Vec<u64>,
    pub date: String,
    /// The replay's path. The file gives it from the data folder, so that the folder can move.
    pub replay: String,
}

impl Score {
    /// The entry for a game that has ended, if it is ranked.
    pub fn of(recording: &Recording, date: Date) -> Option<Self> {
        let game = recording.game();
        let stats = game.stats();
        let ranked_by = recording.ranking().ok()?;
        let category = recording.setup().category();
        let splits = match game.master() {
            Some(master) => master.sections().to_vec(),
            None if ranked_by == RankedBy::Time => stats.splits.iter().collect(),
            None => Vec::new(),
        };
        Some(Self {
            name: recording.header().player().name.clone(),
            table: category.title(),
            key: category.key,
            ranked_by,
            score: stats.score,
            lines: stats.lines,
            level: game.level(),
            pieces: stats.pieces,
            time_ms: game.now().0,
            keys: stats.keys,
            judged: stats.judged,
            faults: stats.faults,
            best_combo: stats.best_combo,
            grade: game.grade().map(|grade| grade.name().into()),
            splits_ms: splits.iter().map(|split| split.0).collect(),
            date: date.to_string(),
            replay: String::new(),
        })
    }

    /// Reads the entry that the JSON starts with, and says how many bytes it took.
    pub(super) fn read(json: &[u8]) -> Option<(Self, usize)> {
        let mut values = serde_json::Deserializer::from_slice(json).into_iter::<Self>();
        let score = values.next()?.ok()?;
        let is_possible =
            score.splits_ms.iter().chain([&score.time_ms]).all(|&time| time <= MAX_TIME.0);
        is_possible.then_some((score, values.byte_offset()))
    }

    /// The figure that it is ranked by.
    pub fn figure(&self) -> u64 {
        match self.ranked_by {
            RankedBy::Score => self.score,
            RankedBy::Time | RankedBy::Survival => self.time_ms,
            RankedBy::Combo => self.best_combo.into(),
            RankedBy::Grade => {
                self.grade.as_deref().and_then(Grade::named).map_or(0, Grade::number)
            }
        }
    }

    pub fn headline(&self) -> String {
        self.ranked_by.show(self.figure())
    }

    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }

    /// Lower is better.
    pub fn order(&self) -> i64 {
        let figure = i64::try_from(self.figure()).unwrap_or(i64::MAX);
        match self.ranked_by {
            RankedBy::Time => figure,
            RankedBy::Score | RankedBy::Combo | RankedBy::Survival => -figure,
            // A game has under 1,000 levels and under a billion ticks.
            RankedBy::Grade => {
                let reached = 1000 * figure + i64::from(self.level);
                self.time_ms as i64 - 1_000_000_000 * reached
            }
        }
    }
}

/// A line of a table. The line starts with the two fields that rank it, so that a long table can be
/// ranked without parsing the rest.
#[derive(Clone)]
pub struct Entry {
    pub order: i64,
    /// Only shared tables say who played.
    pub player: Option<PlayerId>,
    pub json: Arc<[u8]>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    #[serde(default)]
    order: i64,
    #[serde(rename = "guest", skip_serializing_if = "Option::is_none")]
    player: Option<PlayerId>,
    #[serde(flatten)]
    score: Score,
}

impl Entry {
    pub fn new(score: &Score, player: Option<PlayerId>) -> Self {
        let line = StoredEntry { order: score.order(), player, score: score.clone() };
        let json = serde_json::to_vec(&line).unwrap_or_default().into();
        Self { order: line.order, player, json }
    }

    pub fn read(json: Arc<[u8]>) -> Option<Self> {
        fn number<T: FromStr>(field: Option<&[u8]>, name: &[u8]) -> Option<T> {
            str::from_utf8(field?.strip_prefix(name)?).ok()?.parse().ok()
        }
        let mut fields = json.split(|&byte| byte == b',');
        if let Some(order) = number(fields.next(), b"{\"order\":")
            && json.ends_with(b"}\n")
        {
            let player = number(fields.next(), b"\"guest\":").map(PlayerId);
            return Some(Self { order, player, json });
        }
        // Another program may have laid the line out in its own way.
        let StoredEntry { player, score, .. } = serde_json::from_slice(&json).ok()?;
        Some(Self { order: score.order(), player, json })
    }

    pub fn score(&self) -> Option<Score> {
        Score::read(&self.json).map(|(score, _)| score)
    }
}

#[cfg(all(unix, any(test, feature = "bench")))]
pub fn line_of(score: &Score, player: Option<PlayerId>) -> Vec<u8> {
    [&Entry::new(score, player).json[..], b"\n"].concat()
}
