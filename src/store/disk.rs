//! Reading text as people save it, and writing so that a crash leaves the old file or the new.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

const LIMIT: u64 = 64 << 20;
/// How the name of a file starts while it is being written.
const UNFINISHED: &str = ".tetris-unfinished-";

pub fn read_text(path: &Path) -> Result<String> {
    // Text pasted from the web has no-break spaces, and old Macs end lines with a bare return.
    let text = decode(path)?.replace('\u{a0}', " ");
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

fn decode(path: &Path) -> Result<String> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let cannot_read = || format!("cannot read {name}");
    let file = File::open(path).with_context(cannot_read)?;
    // A pipe or a device tells no length beforehand.
    let length = file.metadata().map_or(0, |file| file.len());
    if length > LIMIT
        || file.take(LIMIT + 1).read_to_end(&mut bytes).with_context(cannot_read)? as u64 > LIMIT
    {
        bail!("{name}: the file is too big; the limit is 64 MiB");
    }
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => Ok(utf16(rest, u16::from_le_bytes)),
        [0xfe, 0xff, rest @ ..] => Ok(utf16(rest, u16::from_be_bytes)),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => {
            str::from_utf8(rest).map(String::from).map_err(|error| {
                let line = rest[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                anyhow!("{name}: line {line}: this is not text; save the file as UTF-8")
            })
        }
    }
}

/// Whether the fault lies with the disk or the permissions, and not with what the file holds.
pub fn is_unreadable(error: &anyhow::Error) -> bool {
    error.is::<io::Error>()
}

/// Replaces a file in one step, and returns the new one, still open. A link is followed.
pub fn write(path: &Path, bytes: &[u8]) -> Result<File> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(&path);
    let replace = || -> io::Result<File> {
        fs::create_dir_all(folder)?;
        sweep(folder);
        let mut new = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, folder)?;
        if let Ok(old) = fs::metadata(&path) {
            if old.permissions().readonly() || !old.is_file() {
                return Err(io::ErrorKind::PermissionDenied.into());
            }
            new.as_file().set_permissions(old.permissions())?;
        }
        new.write_all(bytes)?;
        new.as_file().sync_all()?;
        Ok(new.persist(&path)?)
    };
    // The full error names the temporary file, and so would be a new warning each time.
    replace().map_err(|error| anyhow!("{} in {}", error.kind(), folder.display()))
}

/// Removes what a process that was killed in the middle of a write left behind.
fn sweep(folder: &Path) {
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
    let numbered = (2..).map(|number| format!("damaged-{number}"));
    let endings = ["damaged".into()].into_iter().chain(numbered);
    let free = endings.map(|ending| path.with_added_extension(ending)).find(|kept| !kept.exists());
    let kept = free.unwrap_or_default();
    fs::rename(path, &kept)
        .with_context(|| format!("cannot move the damaged {}", path.display()))?;
    Ok(kept)
}
