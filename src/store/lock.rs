//! Locks on files. A lock stops only those who ask for it, and ends with its process.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

/// A lock is asked for this many times, with this pause between.
const TRIES: u32 = 500;
const PAUSE: Duration = Duration::from_millis(2);

/// An open file that is locked until this is dropped.
pub struct Locked {
    pub file: Arc<File>,
    _guard: Option<system::Guard>,
}

impl Locked {
    /// It goes without the lock on a file system that has none, or after waiting for a second.
    pub fn new(file: File) -> Self {
        let file = Arc::new(file);
        for _ in 0..TRIES {
            match system::lock(file.clone()) {
                Err(error) if is_refusal(&error) => std::thread::sleep(PAUSE),
                guard => return Self { file, _guard: guard.ok() },
            }
        }
        Self { file, _guard: None }
    }
}

pub fn is_locked(path: &Path) -> bool {
    File::open(path).and_then(|file| system::probe(&file)).is_err_and(|error| is_refusal(&error))
}

fn is_refusal(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::WouldBlock
}

#[cfg(unix)]
mod system {
    use super::*;

    pub struct Guard(Arc<File>);

    pub fn lock(file: Arc<File>) -> io::Result<Guard> {
        file.try_lock()?;
        Ok(Guard(file))
    }

    pub fn probe(file: &File) -> io::Result<()> {
        Ok(file.try_lock_shared()?)
    }

    /// Closing alone would leave the lock with any child process that another thread is just starting.
    impl Drop for Guard {
        fn drop(&mut self) {
            let _ = self.0.unlock();
        }
    }
}

/// Windows lets nobody else read or write locked bytes, so the lock is on one that no file reaches.
#[cfg(windows)]
mod system {
    use file_guard::{FileGuard, Lock, try_lock};

    use super::*;

    const BYTE: usize = isize::MAX as usize - 1;

    pub type Guard = FileGuard<Arc<File>>;

    pub fn lock(file: Arc<File>) -> io::Result<Guard> {
        try_lock(file, Lock::Exclusive, BYTE, 1)
    }

    pub fn probe(file: &File) -> io::Result<()> {
        try_lock(file, Lock::Shared, BYTE, 1).map(drop)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::io::Write;

    use super::*;
    use crate::store::disk::open_to_append;

    #[test]
    fn a_locked_file_can_still_be_read_and_added_to() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        fs::write(&path, "one").unwrap();
        let lock = Locked::new(open_to_append(&path).unwrap());
        assert!(is_locked(&path));
        open_to_append(&path).unwrap().write_all(b" two").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "one two");
        drop(lock);
        assert!(!is_locked(&path));
    }
}
