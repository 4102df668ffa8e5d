//! The config file, the files that settings name, and the choice on the title.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Store, disk};
use crate::settings::{Assignment, Edit, Layer, Value, config, edited_config};

const LAST_CHOICE: &str = "title.txt";

impl Store {
    pub fn read_config(&self) -> Result<Layer> {
        let Some(path) = self.paths.config.as_ref().filter(|path| path.exists()) else {
            return Ok(Layer::default());
        };
        let text = disk::read_text(path)?;
        let mut unknown = Vec::new();
        let layer = config::read(&path.display().to_string(), &text, &mut unknown);
        for warning in unknown {
            self.warnings.add(warning);
        }
        let mut layer = layer?;
        // A restricted player cannot edit the file, so a refused line must not lock them out.
        for assigned in std::mem::take(&mut layer.assignments) {
            match self.access.check(&assigned) {
                Ok(()) => layer.assignments.push(assigned),
                Err(refusal) => {
                    let key = assigned.setting().key();
                    self.warnings.add(format!("An option is left out: {key}: {}", refusal.problem));
                }
            }
        }
        self.read_named_files(&mut layer, path.parent().unwrap_or(path))?;
        Ok(layer)
    }

    /// Reads the files that a layer's values name, if the player may name any. A relative path
    /// starts at `folder`.
    pub fn read_named_files(&self, layer: &mut Layer, folder: &Path) -> Result<()> {
        if !self.access.reads_files() {
            return Ok(());
        }
        layer.assignments.iter_mut().try_for_each(|assigned| read_named_file(assigned, folder))
    }

    /// What was last chosen on the title, if anything.
    pub fn last_choice(&self) -> String {
        let read = self.paths.data().and_then(|data| disk::read_text(&data.join(LAST_CHOICE)));
        read.unwrap_or_default()
    }

    pub fn remember_choice(&self, text: &str) {
        if let Ok(data) = self.paths.data() {
            // The loss of it is too small to warn of.
            let _ = disk::write(&data.join(LAST_CHOICE), text.as_bytes());
        }
    }

    /// Starts from the file as it is now, so that changes made in an editor meanwhile are kept.
    pub fn edit_config(&self, edit: &Edit) {
        let Some(path) = &self.paths.config else { return };
        let write = || {
            let text = if path.exists() { disk::read_text(path)? } else { String::new() };
            let edited = edited_config(&path.display().to_string(), &text, edit)?;
            disk::write(path, edited.as_bytes())
        };
        self.warnings.unless_ok("Options are not saved", write());
    }
}

fn read_named_file(assigned: &mut Assignment, folder: &Path) -> Result<()> {
    let setting = assigned.setting();
    let path = path_of(&assigned.value.to_string(), folder);
    if let Value::Rooms(rooms) = &mut assigned.value
        && !rooms.is_empty()
    {
        *rooms = path.display().to_string();
    }
    // A board's file may have a name that looks like a fumen.
    let is_a_board_file = matches!(assigned.value, Value::Board(_)) && path.is_file();
    if assigned.value.must_be_a_file() || is_a_board_file {
        let text = disk::read_text(&path)
            .map_err(|error| assigned.error(format!("{error:#}; use {}", setting.allowed())))?;
        assigned.value.load(path.display().to_string(), text)?;
    }
    Ok(())
}

fn path_of(value: &str, folder: &Path) -> PathBuf {
    match value.strip_prefix("~/").and_then(|rest| Some(etcetera::home_dir().ok()?.join(rest))) {
        Some(in_home) => in_home,
        None => folder.join(value),
    }
}
