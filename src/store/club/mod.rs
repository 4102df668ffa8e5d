//! A club's folder: what its guests share, how full it is, and its log.

mod guests;
mod limits;
#[cfg(test)]
mod tests;
mod visits;

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub use guests::{BadName, Guest, GuestId, Names, Visitor, is_same_name};
pub use limits::{Limit, Limits};
pub use visits::Visit;

use super::games::is_a_save;
use super::{Paths, Store, disk, read_replay};
use crate::notation::printable;
use crate::replay::Date;

const MEGABYTE: u64 = 1_000_000;
/// Even the smallest file takes this much of a disk.
const BLOCK: u64 = 4096;
/// Adding up a whole club is slow, so this file keeps the sum for a while.
const SIZE: &str = "size";
const SIZE_LASTS: Duration = Duration::from_mins(1);
const LOG: &str = "log";
const LONGEST_LOG: u64 = MEGABYTE;

#[derive(Clone, Debug)]
pub struct Club {
    pub folder: PathBuf,
    pub limits: Limits,
}

impl Club {
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<()> {
        disk::write(&self.file(name), text.as_bytes())
    }

    /// The store of a guest, or of a visitor who has no name yet and so no files.
    pub fn store(&self, guest: Option<Guest>) -> Store {
        let paths = guest.as_ref().map(|guest| Paths::within(&self.file(&guest.id.folder())));
        Store { club: Some(self.clone()), guest, ..Store::new(paths.unwrap_or_default()) }
    }

    /// Opens a file to lock or to add to, and makes it if need be.
    pub fn open(&self, name: &str) -> Result<File> {
        let path = self.file(name);
        disk::open_to_append(&path).map_err(|error| disk::write_error(&error, &path))
    }

    pub fn rooms(&self) -> PathBuf {
        self.file("rooms")
    }

    /// Waits until no other process is changing this part of the club.
    pub fn lock(&self, part: &str) -> Result<File> {
        let file = self.open(&format!("{part}.lock"))?;
        file.lock().context("cannot lock the club's folder")?;
        Ok(file)
    }

    pub fn is_measured(&self) -> bool {
        let age = || fs::metadata(self.file(SIZE)).ok()?.modified().ok()?.elapsed().ok();
        age().is_some_and(|age| age < SIZE_LASTS)
    }

    /// Adds up the club's files, unless another process is doing that.
    pub fn measure(&self) {
        if let Ok(file) = self.open("size.lock")
            && file.try_lock().is_ok()
        {
            let _ = self.write(SIZE, &folder_size(&self.folder).to_string());
        }
    }

    pub(super) fn check_space(&self) -> Result<()> {
        let size = fs::read_to_string(self.file(SIZE)).ok().and_then(|size| size.parse().ok());
        let limit = self.limits[Limit::ClubDisk] as u64;
        ensure!(
            size.unwrap_or(0) < limit * MEGABYTE,
            "the club's files have reached their limit of {limit} MB; tell its host"
        );
        Ok(())
    }

    pub fn log(&self, date: Date, news: &str) {
        let path = self.file(LOG);
        if fs::metadata(&path).is_ok_and(|log| log.len() > LONGEST_LOG) {
            let _ = fs::rename(&path, path.with_extension("old"));
        }
        let line = format!("{date} {}\n", printable(news));
        if let Ok(mut log) = self.open(LOG) {
            let _ = log.write_all(line.as_bytes());
        }
    }

    /// What the log has gained after its first `seen` bytes. It adds those to `seen`.
    pub fn news(&self, seen: &mut u64) -> Vec<u8> {
        let mut news = Vec::new();
        let _ = File::open(self.file(LOG)).and_then(|mut log| {
            let was_replaced = log.metadata()?.len() < *seen;
            *seen = log.seek(SeekFrom::Start(if was_replaced { 0 } else { *seen }))?;
            log.read_to_end(&mut news)
        });
        *seen += news.len() as u64;
        news
    }
}

fn folder_size(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(about) if about.is_dir() => BLOCK + folder_size(&entry.path()),
        about => about.map_or(0, |about| about.len().next_multiple_of(BLOCK)),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}

impl Store {
    pub fn player_name(&self) -> Option<String> {
        self.guest.as_ref().map(|guest| guest.name.clone())
    }

    pub(super) fn guest_id(&self) -> Option<GuestId> {
        self.guest.as_ref().map(|guest| guest.id)
    }

    /// Refuses a guest whose files, or whose club's, are at their limit.
    pub(super) fn check_space(&self) -> Result<()> {
        let Some(club) = &self.club else { return Ok(()) };
        let limit = club.limits[Limit::Disk] as u64;
        ensure!(
            folder_size(self.paths.data()?) < limit * MEGABYTE,
            "your files have reached the limit of {limit} MB; tell the club's host"
        );
        club.check_space()
    }

    /// Refuses a guest a game that could still be ranked, since they could play on from it, see
    /// the pieces to come, and then go back to the real one.
    pub fn check_watchable(&self, path: &Path) -> Result<()> {
        ensure!(
            self.club.is_none() || !is_a_save(path) || read_replay(path)?.play()?.is_practice(),
            "a ranked game can be watched here only once it has ended"
        );
        Ok(())
    }
}
