//! Saved games and replays. Both are replay files, on different shelves.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, bail};

use super::{Date, Score, Scores, Store, disk};
use crate::game::Ticks;
use crate::replay::{Newer, Recording, Replay, Totals};

const KEPT_SAVES: usize = 10;
const KEPT_RECENT: usize = 20;
const LISTED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Saved,
    Ranked,
    Recent,
}

impl Shelf {
    const ALL: [Self; 3] = [Self::Saved, Self::Ranked, Self::Recent];

    pub fn folder(self) -> &'static str {
        ["saves", "replays/ranked", "replays/recent"][self as usize]
    }
}

/// The name that one process keeps one game under. No two processes share one.
#[derive(Clone, Debug)]
pub struct GameFile {
    name: String,
    /// The save that the game was continued from, to be removed once this file holds it.
    pub replaces: Option<PathBuf>,
}

impl GameFile {
    pub fn new(date: Date, chance: u32) -> Self {
        let date = date.to_string().replace([':', 'Z'], "").replace('T', "-");
        Self { name: format!("{date}-{chance:08x}.toml"), replaces: None }
    }

    /// Where it lies, from the data folder.
    fn on(&self, shelf: Shelf) -> String {
        format!("{}/{}", shelf.folder(), self.name)
    }
}

/// A line in the list of replays.
pub struct Listing {
    pub path: PathBuf,
    pub shelf: Shelf,
    pub date: Date,
    pub table: String,
    pub totals: Totals,
    pub time: Ticks,
}

pub fn read_replay(path: &Path) -> Result<Replay> {
    Replay::read(&path.display().to_string(), &disk::read_text(path)?)
}

fn read_save(path: &Path) -> Result<Recording> {
    let replay = read_replay(path)?;
    let recording = replay.play();
    match replay.mismatch(&recording) {
        Some(mismatch) => bail!("{}: {mismatch}", path.display()),
        None if replay.claimed.is_none() => bail!("{}: it is cut short", path.display()),
        None => Ok(recording),
    }
}

fn is_in_play(path: &Path) -> bool {
    File::open(path)
        .is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

impl Store {
    /// The latest saved game that no one is playing.
    pub fn saved_game(&mut self) -> Option<(PathBuf, Recording)> {
        for (_, _, path) in self.newest_first(&[Shelf::Saved]) {
            if is_in_play(&path) {
                continue;
            }
            let skipped = match read_save(&path) {
                Ok(recording) if recording.games().is_over() => self.retire(&path),
                Ok(recording) => return Some((path, recording)),
                Err(_) if !path.exists() => Ok(()),
                Err(error) if error.is::<Newer>() || disk::is_unreadable(&error) => Err(error),
                Err(damage) => self.set_aside(&path, &damage),
            };
            self.or_warn("A saved game is skipped", skipped);
        }
        None
    }

    /// Saves an unfinished game, and says whether that worked.
    pub fn save(&mut self, file: &GameFile, replay: &Replay, in_play: bool) -> bool {
        let Some(saved) = self.put(file, Shelf::Saved, replay) else { return false };
        self.in_play = (in_play && saved.try_lock().is_ok()).then_some(saved);
        for (_, _, path) in self.newest_first(&[Shelf::Saved]).into_iter().skip(KEPT_SAVES) {
            let retired = self.retire(&path);
            self.or_warn("An old save is left", retired);
        }
        true
    }

    /// Files a game that will not be continued. With a score, returns the tables that hold it.
    pub fn finish(
        &mut self,
        file: &GameFile,
        replay: &Replay,
        score: Option<Score>,
    ) -> Option<Scores> {
        let shelf = if score.is_some() { Shelf::Ranked } else { Shelf::Recent };
        self.put(file, shelf, replay)?;
        let scores =
            score.and_then(|score| self.add_score(Score { replay: file.on(shelf), ..score }));
        let _ = fs::remove_file(self.data().ok()?.join(file.on(Shelf::Saved)));
        for (_, _, path) in self.newest_first(&[Shelf::Recent]).into_iter().skip(KEPT_RECENT) {
            if !read_replay(&path).is_err_and(|error| error.is::<Newer>()) {
                let _ = fs::remove_file(path);
            }
        }
        scores
    }

    fn put(&mut self, file: &GameFile, shelf: Shelf, replay: &Replay) -> Option<File> {
        self.in_play = None;
        let text = replay.to_string();
        let written =
            self.data().and_then(|data| disk::write(&data.join(file.on(shelf)), text.as_bytes()));
        let written = self.or_warn("Games are not saved", written)?;
        // The file system's own stamps are too coarse to order games that end close together.
        let _ = written.set_modified(SystemTime::now());
        if let Some(continued) = &file.replaces {
            let _ = fs::remove_file(continued);
        }
        Some(written)
    }

    /// Moves a save to the recent replays.
    fn retire(&self, save: &Path) -> Result<()> {
        let folder = self.data()?.join(Shelf::Recent.folder());
        fs::create_dir_all(&folder)
            .and_then(|()| fs::rename(save, folder.join(save.file_name().unwrap_or_default())))
            .with_context(|| format!("cannot move {}", save.display()))
    }

    /// The file of the latest game in which a key was played.
    pub fn last(&self) -> Result<PathBuf> {
        let latest = self.newest_first(&Shelf::ALL).into_iter().next().map(|found| found.2);
        latest.context("there is no last game yet; play one first")
    }

    pub fn listings(&self) -> Vec<Listing> {
        let list = |(time, shelf, path): (SystemTime, _, PathBuf)| {
            let replay = read_replay(&path).ok()?;
            let totals = replay.claimed.clone().unwrap_or_else(|| Totals::of(replay.play().game()));
            let table = replay.settings.table_name();
            Some(Listing { path, shelf, date: time.into(), table, totals, time: replay.end })
        };
        self.newest_first(&Shelf::ALL).into_iter().filter_map(list).take(LISTED).collect()
    }

    fn newest_first(&self, shelves: &[Shelf]) -> Vec<(SystemTime, Shelf, PathBuf)> {
        let mut found = Vec::new();
        for &shelf in shelves {
            let folder =
                self.data.as_ref().and_then(|data| fs::read_dir(data.join(shelf.folder())).ok());
            for entry in folder.into_iter().flatten().flatten() {
                let path = entry.path();
                if path.extension().is_some_and(|extension| extension == "toml")
                    && let Ok(time) = entry.metadata().and_then(|file| file.modified())
                {
                    found.push((time, shelf, path));
                }
            }
        }
        found.sort_by(|a, b| (b.0, &b.2).cmp(&(a.0, &a.2)));
        found
    }
}
