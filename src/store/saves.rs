//! The unfinished games: which one the title offers, and claiming one to continue it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Arc, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use super::games::GameFile;
use super::{Folder, SaveFile, Store, Taken, disk};
use crate::game::Ticks;
use crate::replay::{Damaged, Date, Header, Recording, Replay, Totals};

/// A game that can be continued.
pub struct Saved {
    pub recording: Recording,
    pub file: SaveFile,
}

/// What the title shows of a game that can be continued.
#[derive(Clone)]
pub struct SaveSummary {
    pub id: String,
    pub header: Arc<Header>,
    pub totals: Totals,
    pub time: Ticks,
}

impl SaveSummary {
    pub fn new(id: &str, recording: &Recording) -> Self {
        Self {
            id: id.into(),
            header: recording.header().clone().into(),
            totals: Totals::of(recording.game()),
            time: recording.game().now(),
        }
    }
}

/// What a store remembers between one look at the saves and the next.
#[derive(Default)]
pub(super) struct Offer {
    /// The files that were free at the last look. The summary holds until these change.
    free_files: Vec<PathBuf>,
    summary: Option<SaveSummary>,
    /// A game that could not be written is kept here, so that it lasts as long as the program runs.
    unwritten: Option<Saved>,
}

fn read_save(file: GameFile) -> Result<Saved> {
    let name = file.path.display().to_string();
    let text = disk::read_text(&file.path)?;
    let save = Replay::read_save(&name, &text)?;
    let recording = save.replay.play().context(name.clone())?;
    if let Some(mismatch) = save.replay.mismatch(&recording) {
        bail!(Damaged(format!("{name}: {mismatch}")));
    }
    Ok(Saved { recording, file: SaveFile::opened(file, text.len() as u64, save) })
}

impl Store {
    fn offer(&self) -> MutexGuard<'_, Offer> {
        self.offer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The game that Continue goes on with. Asking again is cheap, unless the saves have changed.
    pub fn latest_save(&self) -> Option<SaveSummary> {
        let mut offer = self.offer();
        if let Some(Saved { recording, file }) = &offer.unwritten {
            return Some(SaveSummary::new(file.id(), recording));
        }
        let paths = self.files_in(Folder::Saved).map(|file| file.path);
        let free_files = Vec::from_iter(paths.filter(|path| !disk::is_locked(path)));
        if free_files != offer.free_files {
            offer.free_files = free_files;
            offer.summary = self.free_saves().find_map(|file| {
                let saved = self.open_or_tidy_away(file.clone())?;
                Some(SaveSummary::new(&file.id, &saved.recording))
            });
        }
        offer.summary.clone()
    }

    /// Makes this process the one owner of a saved game.
    pub fn continue_game(&self, id: &str) -> Result<Saved, Taken> {
        let unwritten = self.offer().unwritten.take_if(|saved| saved.file.id() == id);
        let on_disk = || self.open_or_tidy_away(self.free_saves().find(|file| file.id == id)?);
        let mut saved = unwritten.or_else(on_disk).ok_or(Taken)?;
        saved.file.claim(self)?;
        Ok(saved)
    }

    /// Saves a game that the player is leaving, and says whether it reached the disk.
    pub fn put_away(&self, mut saved: Saved, date: Date) -> bool {
        if saved.file.claim(self).is_err() {
            return false;
        }
        let is_written = saved.file.save(self, saved.recording.replay(), date, false);
        if !is_written {
            self.offer().unwritten = Some(saved);
        }
        is_written
    }

    /// The saves that nobody is playing and that no later file has outdated, newest first.
    fn free_saves(&self) -> impl Iterator<Item = GameFile> {
        let mut seen = HashSet::new();
        self.newest_first().into_iter().filter(move |file| {
            let is_outdated = !seen.insert(file.id.clone());
            file.folder == Folder::Saved && !is_outdated && !disk::is_locked(&file.path)
        })
    }

    fn open_or_tidy_away(&self, file: GameFile) -> Option<Saved> {
        let tidied = match read_save(file.clone()) {
            Ok(saved) if saved.recording.games.is_over() => self.move_to_recent(&file),
            Ok(saved) => return Some(saved),
            Err(_) if !file.path.exists() => Ok(()),
            Err(damage) if damage.is::<Damaged>() => disk::set_aside(&file.path).map(|kept| {
                let name = kept.file_name().unwrap_or_default().display();
                self.warnings.add(format!("A damaged file is kept as {name}: {damage:#}"));
            }),
            // A later release may well understand the file.
            Err(error) => Err(error),
        };
        self.warnings.unless_ok("A saved game is left as it is", tidied);
        None
    }

    /// The latest saved game, read but not claimed.
    #[cfg(any(test, feature = "bench"))]
    pub fn saved_game(&self) -> Option<Saved> {
        self.free_saves().find_map(|file| self.open_or_tidy_away(file))
    }
}
