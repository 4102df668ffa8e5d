//! The club's log, which keeps the details of a fault while the guest gets plain words.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

use super::Club;
use crate::notation::printable;
use crate::replay::Date;

const LOG: &str = "log";
const LONGEST_LOG: u64 = 1_000_000;
/// The standard library ends the text of an error from the system with this and a number.
const SYSTEM_ERROR: &str = "(os error ";

impl Club {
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
    pub fn read_log(&self, seen: &mut u64) -> Vec<u8> {
        let mut news = Vec::new();
        let _ = File::open(self.file(LOG)).and_then(|mut log| {
            let was_replaced = log.metadata()?.len() < *seen;
            *seen = log.seek(SeekFrom::Start(if was_replaced { 0 } else { *seen }))?;
            log.read_to_end(&mut news)
        });
        *seen += news.len() as u64;
        news
    }

    /// What to tell a guest in place of a message that has one of the club's paths or an error
    /// number in it. Any other message will do as it is. This works on the finished text, so that
    /// no source of errors can forget it.
    pub fn plain_words(&self, message: &str) -> Option<String> {
        let folder = self.folder.display().to_string();
        let first_detail = [folder.as_str(), SYSTEM_ERROR].map(|detail| message.find(detail));
        let before_details = &message[..first_detail.into_iter().flatten().min()?];
        let cause = match kind_of_error(message) {
            Some(ErrorKind::StorageFull | ErrorKind::QuotaExceeded) => "the club's disk is full",
            Some(ErrorKind::NotFound) => "that file is no longer at the club",
            _ => "one of the club's files is damaged or cannot be used",
        };
        // The whole clauses that come before the details say what was lost.
        Some(match before_details.rfind([':', ',']) {
            Some(end) => format!("{}: {cause}; tell the organiser", &before_details[..end]),
            None => format!("{cause}; tell the organiser"),
        })
    }
}

fn kind_of_error(message: &str) -> Option<ErrorKind> {
    // A failed write gives its kind in words.
    let full = [ErrorKind::StorageFull, ErrorKind::QuotaExceeded];
    if let Some(kind) = full.into_iter().find(|kind| message.contains(&kind.to_string())) {
        return Some(kind);
    }
    let (number, _) = message.split_once(SYSTEM_ERROR)?.1.split_once(')')?;
    Some(io::Error::from_raw_os_error(number.parse().ok()?).kind())
}
