//! What a club lets each guest keep: so much disk, and so many tables for custom rules.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::{Club, Limit};
use crate::settings::Category;
use crate::store::Store;

const MEGABYTE: u64 = 1_000_000;
/// Even the smallest file takes this much of a disk.
const BLOCK: u64 = 4096;
/// Adding up a whole club is slow, so this file keeps the sum for a while.
const SIZE: &str = "size";
const SIZE_LASTS: Duration = Duration::from_mins(1);

impl Club {
    pub fn is_measured(&self) -> bool {
        let age = || fs::metadata(self.file(SIZE)).ok()?.modified().ok()?.elapsed().ok();
        age().is_some_and(|age| age < SIZE_LASTS)
    }

    /// Adds up the club's files, unless another process is doing that.
    pub fn measure(&self) {
        let Ok(lock) = self.open("size.lock") else { return };
        let is_first = lock.try_lock().is_ok();
        if is_first {
            let _ = self.write(SIZE, &folder_size(&self.folder).to_string());
        }
    }

    pub(super) fn check_space(&self) -> Result<()> {
        let size = fs::read_to_string(self.file(SIZE)).ok().and_then(|size| size.parse().ok());
        let limit = self.limits[Limit::ClubDisk] as u64;
        ensure!(
            size.unwrap_or(0) < limit * MEGABYTE,
            "the club's files have reached their limit of {limit} MB; tell its organiser"
        );
        Ok(())
    }
}

fn folder_size(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(about) if about.is_dir() => BLOCK + folder_size(&entry.path()),
        Ok(about) => about.len().next_multiple_of(BLOCK),
        Err(_) => 0,
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}

impl Store {
    /// Refuses a guest whose files, or whose club's, are at their limit.
    pub(in crate::store) fn check_space(&self) -> Result<()> {
        let Some(club) = &self.club else { return Ok(()) };
        let limit = club.limits[Limit::Disk] as u64;
        ensure!(
            folder_size(self.paths.data()?) < limit * MEGABYTE,
            "your files have reached the limit of {limit} MB; tell the club's organiser"
        );
        club.check_space()
    }

    /// Refuses a guest one more table for custom rules, if they or the club have too many.
    pub(in crate::store) fn check_new_table(&self, key: &str) -> Result<()> {
        let Some(club) = &self.club else { return Ok(()) };
        if Category::is_standard(key) {
            return Ok(());
        }
        let mut starters = Vec::new();
        for first in self.first_games() {
            if first.score().is_some_and(|game| !Category::is_standard(&game.key)) {
                starters.push(first.player);
            }
        }
        let limit = club.limits[Limit::Tables];
        ensure!(
            starters.iter().filter(|&&starter| starter == self.player).count() < limit,
            "you have reached the limit of {limit} tables for custom rules"
        );
        let limit = club.limits[Limit::ClubTables];
        ensure!(
            starters.len() < limit,
            "the club has reached its limit of {limit} tables for custom rules"
        );
        Ok(())
    }
}
