//! High scores: one file of all ranked games, and the tables that they sort into.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

use super::{Date, Store, disk};
use crate::game::{Outcome, Ticks, grouped};
use crate::replay::{MAX_TIME, Newer, Recording};

const VERSION: u64 = 1;
const FILE: &str = "scores.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankedBy {
    Score,
    Time,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub table: String,
    pub ranked_by: RankedBy,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub time_ms: u64,
    /// In a race, the time at each tenth line.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub splits_ms: Vec<u64>,
    pub date: String,
    /// The replay's path. The file gives it from the data folder, so that the folder can move.
    pub replay: String,
}

impl Score {
    /// The entry for a game that has ended, unless it is practice or a race that was not won.
    pub fn of(recording: &Recording, date: Date) -> Option<Self> {
        let (game, stats) = (recording.game(), recording.game().stats());
        let race = game.rules().mode.is_race();
        let ranked = !recording.is_practice() && (!race || game.outcome() == Outcome::Won);
        ranked.then(|| Self {
            table: recording.settings().table_name(),
            ranked_by: if race { RankedBy::Time } else { RankedBy::Score },
            score: stats.score,
            lines: stats.lines,
            level: game.level(),
            pieces: stats.pieces,
            time_ms: game.now().0,
            splits_ms: stats.splits.iter().filter(|_| race).map(|split| split.0).collect(),
            date: date.to_string(),
            replay: String::new(),
        })
    }

    /// The figure that it is ranked by.
    pub fn figure(&self) -> u64 {
        match self.ranked_by {
            RankedBy::Score => self.score,
            RankedBy::Time => self.time_ms,
        }
    }

    pub fn headline(&self) -> String {
        match self.ranked_by {
            RankedBy::Score => grouped(self.score),
            RankedBy::Time => Ticks(self.time_ms).stopwatch(),
        }
    }

    pub fn day(&self) -> &str {
        self.date.split('T').next().unwrap_or_default()
    }

    /// Lower is better.
    fn order(&self) -> u64 {
        if self.ranked_by == RankedBy::Time { self.time_ms } else { u64::MAX - self.score }
    }
}

/// The games of one mode and rules. Never empty.
#[derive(Debug)]
pub struct Table {
    /// Oldest first.
    pub games: Vec<Score>,
    /// Places in `games`, best first. Of two that tie, the earlier is ahead.
    ranking: Vec<usize>,
}

impl Table {
    pub fn name(&self) -> &str {
        &self.best().table
    }

    pub fn best(&self) -> &Score {
        &self.games[self.ranking[0]]
    }

    pub fn ranked(&self) -> impl Iterator<Item = &Score> {
        self.ranking.iter().map(|&place| &self.games[place])
    }

    /// The rank of the latest game, from 1.
    pub fn latest_rank(&self) -> usize {
        1 + self.ranking.iter().take_while(|&&place| place + 1 != self.games.len()).count()
    }
}

#[derive(Debug, Default)]
pub struct Scores {
    /// In order of name.
    pub tables: Vec<Table>,
}

impl Scores {
    pub fn new(games: Vec<Score>, data: &Path) -> Self {
        let mut by_name = BTreeMap::<_, Vec<_>>::new();
        for mut game in games {
            game.replay = data.join(&game.replay).display().to_string();
            by_name.entry(game.table.clone()).or_default().push(game);
        }
        let table = |games: Vec<Score>| {
            let mut ranking: Vec<_> = (0..games.len()).collect();
            ranking.sort_by_key(|&place| games[place].order());
            Table { games, ranking }
        };
        Self { tables: by_name.into_values().map(table).collect() }
    }

    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name() == name)
    }
}

#[derive(Serialize, Deserialize)]
struct ScoreFile<Games> {
    version: u64,
    games: Games,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

fn read(path: &Path) -> Result<Vec<Score>> {
    if !path.exists() {
        return Ok(Vec::new());
    }
    let text = disk::read_text(path)?;
    let parse = || match serde_json::from_str::<ScoreFile<Vec<Score>>>(&text) {
        Ok(ScoreFile { version: VERSION, games }) => {
            let times = games.iter().flat_map(|game| game.splits_ms.iter().chain([&game.time_ms]));
            ensure!(times.max() <= Some(&MAX_TIME.0), "a game is longer than any can be");
            Ok(games)
        }
        other => match serde_json::from_str(&text) {
            Ok(Versioned { version: found }) if found > VERSION => {
                Err(Newer { found, known: VERSION }.into())
            }
            _ => Err(other.map_or_else(Into::into, |_| anyhow!("there is no such version"))),
        },
    };
    parse().with_context(|| path.display().to_string())
}

impl Store {
    pub fn scores(&mut self) -> Result<Scores> {
        let Some(data) = self.data.clone() else { return Ok(Scores::default()) };
        let games = match read(&data.join(FILE)) {
            // Setting the file aside is a change, and so needs the lock.
            Err(error) if !error.is::<Newer>() => self.open_scores()?.2,
            games => games?,
        };
        Ok(Scores::new(games, &data))
    }

    pub(super) fn add_score(&mut self, score: Score) -> Option<Scores> {
        let added = self.open_scores().and_then(|(_lock, data, mut games)| {
            games.push(score);
            let text = serde_json::to_vec(&ScoreFile { version: VERSION, games: &games })?;
            disk::write(&data.join(FILE), &text)?;
            Ok(Scores::new(games, &data))
        });
        self.or_warn("Scores are not kept", added)
    }

    /// Waits for any other `tetris` to finish with the scores, and reads them.
    fn open_scores(&mut self) -> Result<(File, PathBuf, Vec<Score>)> {
        let data = self.data()?.to_owned();
        let lock = fs::create_dir_all(&data)
            .and_then(|()| File::create(data.join("scores.lock")))
            .and_then(|lock| lock.lock().map(|()| lock))
            .with_context(|| format!("cannot write in {}", data.display()))?;
        let games = match read(&data.join(FILE)) {
            Err(damage) if !damage.is::<Newer>() && !disk::is_unreadable(&damage) => {
                self.set_aside(&data.join(FILE), &damage)?;
                Vec::new()
            }
            games => games?,
        };
        Ok((lock, data, games))
    }
}
