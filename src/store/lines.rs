//! Files that are only ever added to, a line at a time, such as the tables of scores.
//! A crash, a second writer or a line that is not understood spoils no other line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::disk::{self, Locked};

pub struct Line {
    /// It counts from 1.
    pub number: usize,
    /// It ends in its line break, unless another process is still writing it.
    pub text: Arc<[u8]>,
}

/// The lines that are not blank. A file that does not exist has none.
pub fn read(path: &Path) -> Result<impl Iterator<Item = Line> + use<>> {
    let mut file = match File::open(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            None
        }
        opened => Some(BufReader::with_capacity(1 << 15, opened.context("cannot open the file")?)),
    };
    let mut text = Vec::new();
    let lines = (1..).map_while(move |number| {
        text.clear();
        let length = file.as_mut()?.read_until(b'\n', &mut text).ok()?;
        (length > 0).then(|| Line { number, text: text[..].into() })
    });
    Ok(lines.filter(|line| !line.text.trim_ascii().is_empty()))
}

/// Adds a line in one write, after ending any that a crash left unfinished.
pub fn append(path: &Path, line: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = disk::open_to_append(path)?;
        let lock = Locked::new(file.try_clone()?);
        let mut last = *b"\n";
        if file.seek(SeekFrom::End(-1)).is_ok() {
            file.read_exact(&mut last)?;
        }
        let start = if last == *b"\n" { "" } else { "\n" };
        file.write_all(format!("{start}{line}\n").as_bytes())?;
        // Other writers need not wait for the disk.
        drop(lock);
        file.sync_data()
    };
    write().map_err(|error| disk::write_error(&error, path))
}
