//! One game's file, from its first save until it is filed as a replay.
//!
//! A game has one owner at a time. The owner keeps the file locked while the game is in play. A
//! paused game is offered to any other `tetris`, since its terminal may be a connection that has
//! died. Whoever goes on with it first claims it by renaming the file, which only one can do.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::disk::{self, Locked};
use super::games::{GameFile, game_id, is_game_id};
use super::{Folder, Rank, Score, Store};
use crate::replay::{Date, Label, Replay, Save};

const NOT_SAVED: &str = "Games are not saved";

#[derive(Debug, thiserror::Error)]
#[error("This game went on in another terminal.")]
pub struct Taken;

#[derive(Default)]
pub struct SaveFile {
    id: String,
    written: Option<Written>,
    /// The file is kept open and locked while the game is in play.
    in_play: Option<Locked>,
}

/// The file as this process last saw it.
struct Written {
    file: GameFile,
    length: u64,
    /// What the file holds, if parts can be added to it.
    replay: Option<Replay>,
}

/// What came of filing a game that has ended.
pub enum Filed {
    Ranked(Box<Rank>),
    Unranked,
    /// The score could not be written.
    NotKept,
}

impl SaveFile {
    pub fn new(began: Date, random: u32) -> Self {
        Self { id: game_id(began, random), ..Self::default() }
    }

    pub(super) fn opened(mut file: GameFile, text_length: u64, save: Save) -> Self {
        let label = &save.replay.label;
        let known_id = label.id.iter().chain([&file.id]).find(|id| is_game_id(id)).cloned();
        let new_id = || game_id(label.date.unwrap_or_default(), super::random() as u32);
        let id = known_id.unwrap_or_else(new_id);
        file.generation = file.generation.max(label.generation);
        let length = length_of(&file.path).unwrap_or(0);
        // A file in another encoding has to be written afresh.
        let replay = (save.can_grow && length == text_length).then_some(save.replay);
        Self { id, written: Some(Written { file, length, replay }), in_play: None }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// Takes a paused game back into play, unless another `tetris` has done so first.
    pub fn claim(&mut self, store: &Store) -> Result<(), Taken> {
        if self.in_play.is_some() {
            return Ok(());
        }
        if self.is_taken(store) {
            return Err(Taken);
        }
        let renamed = self.lock_and_rename(self.next_generation(store));
        // Any other failure is the disk's, and must not cost the player their game.
        if renamed.is_err() && self.is_taken(store) { Err(Taken) } else { Ok(()) }
    }

    /// The lock comes first, so that the file is never free under its new name.
    fn lock_and_rename(&mut self, generation: u64) -> io::Result<()> {
        let Some(Written { file, .. }) = &mut self.written else { return Ok(()) };
        if file.folder == Folder::Saved {
            // Windows can neither lock nor shorten a file that is open only to append to.
            let locked = Locked::new(File::options().write(true).open(&file.path)?);
            rename(file, &self.id, generation)?;
            self.in_play = Some(locked);
        }
        Ok(())
    }

    /// Whether another `tetris` has claimed the game since this one last had it.
    pub fn is_taken(&self, store: &Store) -> bool {
        let Some(Written { file, .. }) = &self.written else { return false };
        let is_later = |other: &GameFile| other.id == self.id && other.generation > file.generation;
        // Where a game in play may not be watched, one that was pushed among the replays may have been.
        let may_be_spoilt = store.hides_games_in_play() && !file.path.exists();
        may_be_spoilt || store.newest_first().iter().any(is_later)
    }

    /// Saves an unfinished game, and says whether that worked.
    pub fn save(&mut self, store: &Store, mut replay: Replay, date: Date, in_play: bool) -> bool {
        if self.claim(store).is_err() {
            return false;
        }
        // A game keeps its generation while it stays in play. A pause makes it the newest.
        let kept_generation = match (&self.written, &self.in_play) {
            (Some(written), Some(_)) if in_play => Some(written.file.generation),
            _ => None,
        };
        let generation = kept_generation.unwrap_or_else(|| self.next_generation(store));
        replay.label = self.label(date, generation);
        let saved = store.check_space().and_then(|()| {
            self.append(&replay).or_else(|_| self.rewrite(store, &replay, Folder::Saved))
        });
        if !in_play {
            self.in_play = None;
        }
        if kept_generation.is_none() {
            store.prune();
        }
        store.warnings.unless_ok(NOT_SAVED, saved).is_some()
    }

    /// Files a game that will not be continued, and posts its score if it has one.
    pub fn finish(
        &mut self,
        store: &Store,
        mut replay: Replay,
        date: Date,
        score: Option<Score>,
    ) -> Filed {
        if self.claim(store).is_err() {
            return Filed::Unranked;
        }
        if store.warnings.unless_ok(NOT_SAVED, store.check_space()).is_none() {
            self.in_play = None;
            return if score.is_some() { Filed::NotKept } else { Filed::Unranked };
        }
        replay.label = self.label(date, self.next_generation(store));
        let folder = if score.is_some() { Folder::Ranked } else { Folder::Recent };
        // The score goes first, so that a crash on the way leaves the save and loses nothing.
        let filed = score.map_or(Filed::Unranked, |score| self.post(store, score, &replay.label));
        store.warnings.unless_ok(NOT_SAVED, self.rewrite(store, &replay, folder));
        self.in_play = None;
        store.prune();
        filed
    }

    fn post(&self, store: &Store, score: Score, label: &Label) -> Filed {
        let replay = format!("{}/{}", Folder::Ranked.name(), file_name(&self.id, label.generation));
        let rank =
            store.warnings.unless_ok("Scores are not kept", store.post(Score { replay, ..score }));
        rank.map_or(Filed::NotKept, |rank| Filed::Ranked(rank.into()))
    }

    /// A generation above all others.
    fn next_generation(&self, store: &Store) -> u64 {
        let present = self.written.as_ref().map_or(0, |written| written.file.generation);
        let newest = store.newest_first().first().map_or(0, |newest| newest.generation);
        present.max(newest).saturating_add(1)
    }

    fn label(&self, date: Date, generation: u64) -> Label {
        Label { id: Some(self.id.clone()), generation, date: Some(date), ..Label::default() }
    }

    /// Adds a part to the save, which costs the same however long the game is.
    fn append(&mut self, replay: &Replay) -> Result<()> {
        let written = self.written.as_mut().context("there is no file yet")?;
        ensure!(
            written.file.folder == Folder::Saved && written.is_unchanged(),
            "it is not the save"
        );
        let part = replay.since(written.replay.as_ref().context("the file cannot grow")?);
        let length = written.length + part.len() as u64;
        ensure!(length <= disk::MAX_BYTES, "the save has too many parts");
        let mut open = &*self.in_play.as_ref().context("the file is not claimed")?.file;
        open.seek(SeekFrom::Start(written.length))?;
        if let Err(error) = open.write_all(part.as_bytes()).and_then(|()| open.sync_data()) {
            open.set_len(written.length)?;
            return Err(error.into());
        }
        written.length = length;
        written.replay = Some(replay.clone());
        if written.file.generation != replay.label.generation {
            rename(&mut written.file, &self.id, replay.label.generation)?;
        }
        Ok(())
    }

    /// Writes the whole game, and removes the file that held it.
    fn rewrite(&mut self, store: &Store, replay: &Replay, folder: Folder) -> Result<()> {
        let text = replay.to_string();
        let path = store.folder(folder)?.join(file_name(&self.id, replay.label.generation));
        self.in_play = Some(disk::write_locked(&path, text.as_bytes())?);
        if let Some(old) = self.written.take().filter(|old| old.file.path != path) {
            // Newer games may have pushed it among the recent replays.
            let moved = store.folder(Folder::Recent)?.join(old.file.name());
            let _ = fs::remove_file(old.file.path).or_else(|_| fs::remove_file(moved));
        }
        let file = GameFile::at(path, folder);
        self.written =
            Some(Written { file, length: text.len() as u64, replay: Some(replay.clone()) });
        Ok(())
    }
}

impl Written {
    fn is_unchanged(&self) -> bool {
        length_of(&self.file.path) == Some(self.length)
    }
}

fn file_name(id: &str, generation: u64) -> String {
    format!("{id}-{generation}.toml")
}

fn rename(file: &mut GameFile, id: &str, generation: u64) -> io::Result<()> {
    let renamed = file.path.with_file_name(file_name(id, generation));
    fs::rename(&file.path, &renamed)?;
    *file = GameFile::at(renamed, file.folder);
    Ok(())
}

fn length_of(path: &Path) -> Option<u64> {
    Some(fs::metadata(path).ok()?.len())
}
