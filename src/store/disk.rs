//! Reading text as people save it, and writing so that a crash leaves the old data or the new.

use std::fs::{self, DirBuilder, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use super::lock::{Locked, is_locked};
use crate::replay::Damaged;

pub const MAX_BYTES: u64 = 64 << 20;
/// How the name of a file starts while it is being written.
const UNFINISHED: &str = ".tetris-unfinished-";

pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let name = path.display();
    let cannot_read = || format!("cannot read {name}");
    let too_big = || format!("{name}: the file is too big; the limit is {} MiB", limit >> 20);
    let file = File::open(path).with_context(cannot_read)?;
    ensure!(file.metadata().map_or(0, |file| file.len()) <= limit, too_big());
    // A pipe or a device tells no length beforehand.
    let mut bytes = Vec::new();
    file.take(limit + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= limit, too_big());
    Ok(bytes)
}

pub fn read_text(path: &Path) -> Result<String> {
    let (text, is_malformed) = decode(&read_bytes(path, MAX_BYTES)?);
    if is_malformed {
        let is_text = |line: &&str| !line.contains(char::REPLACEMENT_CHARACTER);
        let line = text.lines().take_while(is_text).count() + 1;
        let name = path.display();
        bail!(Damaged(format!("{name}: line {line}: this is not text; save the file as UTF-8")));
    }
    Ok(text)
}

/// The text of a file that a person may have saved, and whether some of its bytes were not text.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    // Text pasted from the web has no-break spaces, and old Macs end lines with a bare return.
    let text = text.replace('\u{a0}', " ");
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    (text, is_malformed)
}

/// Replaces a file in one step. A link is followed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    write_locked(path, bytes).map(drop)
}

/// Replaces a file in one step, without waiting for the disk. Its writers have to hold a lock.
#[cfg(unix)]
pub fn write_unsynced(path: &Path, bytes: &[u8]) -> Result<()> {
    let new = path.with_extension("new");
    let written = fs::write(&new, bytes).and_then(|()| fs::rename(new, path));
    written.map_err(|error| write_error(&error, path))
}

/// Replaces a file, and returns the new one, which was locked before anyone else could see it.
pub fn write_locked(path: &Path, bytes: &[u8]) -> Result<Locked> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(&path);
    let replace = || -> io::Result<Locked> {
        make_folder(folder)?;
        remove_unfinished(folder);
        let mut new = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
        match_owner(new.path());
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() || !old.is_file() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(bytes)?;
        new.as_file().sync_all()?;
        let (file, name) = new.into_parts();
        let locked = Locked::new(file);
        name.persist(&path)?;
        Ok(locked)
    };
    replace().map_err(|error| write_error(&error, &path))
}

/// It names only the folder, or each new file that failed would make a new warning.
pub fn write_error(error: &io::Error, path: &Path) -> anyhow::Error {
    anyhow!("{} in {}", error.kind(), path.parent().unwrap_or(path).display())
}

/// Opens a file to add to, and makes it if need be.
pub fn open_to_append(path: &Path) -> io::Result<File> {
    let is_new = !path.exists();
    path.parent().map_or(Ok(()), make_folder)?;
    let file = OpenOptions::new().read(true).append(true).create(true).open(path)?;
    if is_new {
        match_owner(path);
    }
    Ok(file)
}

/// Makes a folder and its parents, for their owner alone.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    if folder.is_dir() || folder.as_os_str().is_empty() {
        return Ok(());
    }
    folder.parent().map_or(Ok(()), make_folder)?;
    let builder = &mut DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
    builder.recursive(true).create(folder)?;
    match_owner(folder);
    Ok(())
}

/// Gives a new file to the owner of its folder, so that one run as root locks no player out of
/// their own home. For anyone but root it does nothing.
fn match_owner(path: &Path) {
    #[cfg(unix)]
    if let Some(Ok(folder)) = path.parent().map(fs::metadata) {
        use std::os::unix::fs::{MetadataExt, lchown};
        let _ = lchown(path, Some(folder.uid()), Some(folder.gid()));
    }
    #[cfg(not(unix))]
    let _ = path;
}

/// The files in a folder that have this ending, in no order.
pub fn files_in(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|own| own == ending)).collect()
}

/// Removes what a process that was killed in the middle of a write left behind.
fn remove_unfinished(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(UNFINISHED)
            && age() > Some(Duration::from_hours(1))
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// Renames a file to one that nothing reads or overwrites.
pub fn set_aside(path: &Path) -> Result<PathBuf> {
    let mut kept = path.with_added_extension("damaged");
    let mut number = 1;
    while kept.exists() {
        number += 1;
        kept = path.with_added_extension(format!("damaged-{number}"));
    }
    fs::rename(path, &kept)
        .with_context(|| format!("cannot move the damaged {}", path.display()))?;
    Ok(kept)
}
