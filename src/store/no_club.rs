//! What the store asks of `club`, answered for a system that has no clubs.

use std::path::Path;

use anyhow::Result;

use super::{Names, Store};

#[derive(Clone)]
pub enum Club {}

impl Store {
    pub fn player_name(&self) -> Option<String> {
        None
    }

    pub(super) fn club_names(&self) -> Names {
        Names::default()
    }

    pub(super) fn club_folder(&self) -> Option<&Path> {
        None
    }

    pub(super) fn check_space(&self) -> Result<()> {
        Ok(())
    }

    pub(super) fn check_new_table(&self, _: &str) -> Result<()> {
        Ok(())
    }
}
