//! What a player keeps for rooms: the folder that they meet in, and the tokens for their seats.

use std::path::PathBuf;

use anyhow::Result;

use super::{Store, disk, random};
use crate::notation::lasting_hash;

impl Store {
    /// The folder that `named` is the path of, or with no path the player's own.
    pub fn rooms_folder(&self, named: &str) -> Result<PathBuf> {
        match named {
            "" => Ok(self.paths.data()?.join("rooms")),
            _ => Ok(named.into()),
        }
    }

    /// The secret that brings the player back to their seat. Each room has its own, so that one
    /// room cannot use it in another.
    pub fn token(&self, room: &str) -> String {
        let path =
            self.paths.data().map(|data| data.join(format!("tokens/{:08x}", lasting_hash(room))));
        if let Some(known) = path.as_ref().ok().and_then(|path| disk::read_text(path).ok()) {
            return format!("{known:.32}");
        }
        let token = format!("{:016x}{:016x}", random(), random());
        let kept = path.and_then(|path| disk::write(&path, token.as_bytes()));
        self.warnings.unless_ok("A lost seat cannot be rejoined", kept);
        token
    }
}
