//! The editor's files: a board that a player saves, and the last position. That is kept as the
//! replay of a game in which nothing has been played.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use anyhow::{Result, bail};

use super::{Store, disk, read_replay};
use crate::replay::{Header, Recording};
use crate::settings::{Layer, Setup};

const FILE: &str = "position.toml";

impl Store {
    /// The set-up with the last position in place of its own, if one has been kept.
    pub fn with_last_position(&self, setup: &Setup) -> Setup {
        let read = || -> Result<Option<Setup>> {
            let path = self.paths.data()?.join(FILE);
            if !path.exists() {
                return Ok(None);
            }
            let last = read_replay(&path)?;
            Ok(Some(setup.with_position(Layer::position_of(last.header.setup()))?))
        };
        let last = self.warnings.unless_ok("The last position cannot be opened", read());
        last.flatten().unwrap_or_else(|| setup.clone())
    }

    pub fn keep_position(&self, setup: Setup) {
        let write = || {
            self.check_space()?;
            let replay = Recording::new(Header::of_one_seat(setup)).replay();
            disk::write(&self.paths.data()?.join(FILE), replay.to_string().as_bytes())
        };
        self.warnings.unless_ok("The position is not kept", write());
    }
}

/// Writes a file that a player has named, and never over one that is there.
pub fn write_new(path: &Path, text: &str) -> Result<()> {
    let name = path.display();
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{name} is there already; choose another name")
        }
        Err(error) => bail!("cannot write {name}: {}", error.kind()),
    }
}
