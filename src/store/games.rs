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

/// A file as it was when it was last read or written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    modified: SystemTime,
    path: PathBuf,
}

impl Stamp {
    fn of(path: PathBuf) -> Option<Self> {
        Some(Self { modified: fs::metadata(&path).ok()?.modified().ok()?, path })
    }

    fn is_current(&self) -> bool {
        Self::of(self.path.clone()).as_ref() == Some(self)
    }
}

/// The name that one process keeps one game under. No two processes share one.
#[derive(Clone, Debug)]
pub struct GameFile {
    name: String,
    /// The save that the game was continued from, to be removed once this file holds it.
    continues: Option<Stamp>,
}

impl GameFile {
    pub fn new(date: Date, chance: u32, continues: Option<Stamp>) -> Self {
        let date = date.to_string().replace([':', 'Z'], "").replace('T', "-");
        Self { name: format!("{date}-{chance:08x}.toml"), continues }
    }

    /// Where it lies, from the data folder.
    fn on(&self, shelf: Shelf) -> String {
        format!("{}/{}", shelf.folder(), self.name)
    }
}

/// What this process knows of a game that it has saved.
///
/// A paused game is offered to any other `tetris`, since its own terminal may be a connection that
/// has died. So two can hold one game, and the first to play on keeps its place in the ranking.
pub(super) struct Custody {
    save: Option<Stamp>,
    is_copy: bool,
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

fn is_newer(path: &Path) -> bool {
    read_replay(path).is_err_and(|error| error.is::<Newer>())
}

impl Store {
    /// The chosen saved game, or else the latest, unless someone is playing it.
    pub fn saved_game(&mut self, chosen: Option<&Path>) -> Option<(Stamp, Recording)> {
        for save in self.newest_first(&[Shelf::Saved]) {
            let path = &save.path;
            if is_in_play(path) || chosen.is_some_and(|chosen| chosen != path) {
                continue;
            }
            let skipped = match read_save(path) {
                Ok(recording) if recording.games().is_over() => self.retire(path),
                Ok(recording) => return Some((save, recording)),
                Err(_) if !path.exists() => Ok(()),
                Err(error) if error.is::<Newer>() || disk::is_unreadable(&error) => Err(error),
                Err(damage) => self.set_aside(path, &damage),
            };
            self.or_warn("A saved game is skipped", skipped);
        }
        None
    }

    /// Saves an unfinished game, and says whether that worked.
    pub fn save(&mut self, file: &GameFile, mut replay: Replay, in_play: bool) -> bool {
        replay.assisted |= self.is_copy(file);
        let Some((saved, stamp)) = self.put(file, Shelf::Saved, &replay) else { return false };
        self.in_play = (in_play && saved.try_lock().is_ok()).then_some(saved);
        self.replace_save(file, Some(stamp));
        for old in self.newest_first(&[Shelf::Saved]).into_iter().skip(KEPT_SAVES) {
            if !is_in_play(&old.path) && !is_newer(&old.path) {
                let retired = self.retire(&old.path);
                self.or_warn("An old save is left", retired);
            }
        }
        true
    }

    /// Files a game that will not be continued. With a score, returns the tables that hold it.
    pub fn finish(
        &mut self,
        file: &GameFile,
        mut replay: Replay,
        score: Option<Score>,
    ) -> Option<Scores> {
        replay.assisted |= self.is_copy(file);
        let score = score.filter(|_| !replay.assisted);
        let shelf = if score.is_some() { Shelf::Ranked } else { Shelf::Recent };
        let written = self.put(file, shelf, &replay);
        let scores =
            score.and_then(|score| self.add_score(Score { replay: file.on(shelf), ..score }));
        self.in_play = None;
        // The save goes last, so that a crash on the way loses nothing.
        if written.is_some() {
            self.replace_save(file, None);
        }
        for old in self.newest_first(&[Shelf::Recent]).into_iter().skip(KEPT_RECENT) {
            if !is_newer(&old.path) {
                let _ = fs::remove_file(old.path);
            }
        }
        scores
    }

    fn custody(&mut self, file: &GameFile) -> &mut Custody {
        let first = || Custody { save: file.continues.clone(), is_copy: false };
        self.games.entry(file.name.clone()).or_insert_with(first)
    }

    /// Whether another `tetris` has played on from the same save.
    fn is_copy(&mut self, file: &GameFile) -> bool {
        if self.custody(file).save.take_if(|save| !save.is_current()).is_some() {
            self.custody(file).is_copy = true;
            self.warnings
                .push("This game went on in another terminal, so this copy is not ranked.".into());
        }
        self.custody(file).is_copy
    }

    fn put(&mut self, file: &GameFile, shelf: Shelf, replay: &Replay) -> Option<(File, Stamp)> {
        if cfg!(windows) {
            // An open file cannot be replaced there.
            self.in_play = None;
        }
        let written = self.data().and_then(|data| {
            let path = data.join(file.on(shelf));
            Ok((disk::write(&path, replay.to_string().as_bytes())?, path))
        });
        let (written, path) = self.or_warn("Games are not saved", written)?;
        // The file system's own stamps are too coarse to order games that end close together.
        let _ = written.set_modified(SystemTime::now());
        Some((written, Stamp::of(path)?))
    }

    /// Removes the save that held the game until now.
    fn replace_save(&mut self, file: &GameFile, new: Option<Stamp>) {
        let old = std::mem::replace(&mut self.custody(file).save, new.clone());
        if let Some(old) = old.filter(|old| new.is_none_or(|new| new.path != old.path)) {
            let _ = fs::remove_file(old.path);
        }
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
        let latest = self.newest_first(&Shelf::ALL).into_iter().next();
        Ok(latest.context("there is no last game yet; play one first")?.path)
    }

    pub fn listings(&self) -> Vec<Listing> {
        let list = |Stamp { modified, path }| {
            let shelf = Shelf::ALL.into_iter().find(|shelf| {
                path.parent().is_some_and(|folder| folder.ends_with(shelf.folder()))
            })?;
            let replay = read_replay(&path).ok()?;
            let totals = replay.claimed.clone().unwrap_or_else(|| Totals::of(replay.play().game()));
            let table = replay.settings.table_name();
            Some(Listing {
                path,
                shelf,
                date: Date::from(modified),
                table,
                totals,
                time: replay.end,
            })
        };
        self.newest_first(&Shelf::ALL).into_iter().filter_map(list).take(LISTED).collect()
    }

    fn newest_first(&self, shelves: &[Shelf]) -> Vec<Stamp> {
        let folder = |shelf: &Shelf| fs::read_dir(self.data.as_ref()?.join(shelf.folder())).ok();
        let paths = shelves.iter().filter_map(folder).flatten().flatten().map(|entry| entry.path());
        let games = paths.filter(|path| path.extension().is_some_and(|ending| ending == "toml"));
        let mut found: Vec<_> = games.filter_map(Stamp::of).collect();
        found.sort_by(|a, b| b.cmp(a));
        found
    }
}
