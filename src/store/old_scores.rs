//! `scores.json`, the first format of scores. It is read where it lies, and never written.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};
use serde::Deserialize;

use super::score::Entry;
use super::{Score, Store, disk};
use crate::settings::key_of_old_title;

const MAX_BYTES: u64 = 1 << 30;
/// No entry is longer, so a broken one cannot make each attempt read to the end of the file.
const LONGEST_ENTRY: usize = 1 << 18;

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

#[derive(Default)]
pub(super) struct OldTable {
    pub title: String,
    pub entries: Vec<Entry>,
}

/// The tables, by key.
pub(super) type OldTables = BTreeMap<String, OldTable>;

impl Store {
    pub(super) fn old_tables(&self) -> &OldTables {
        self.old_tables.get_or_init(|| {
            let path = self.paths.data().map(|data| data.join("scores.json"));
            let Some(path) = path.ok().filter(|path| path.exists()) else {
                return OldTables::new();
            };
            let loss = "Some scores are not shown, and are left as they are";
            self.warnings.unless_ok(loss, self.read_old_tables(&path)).unwrap_or_default()
        })
    }

    /// Reads entry by entry, so that a fault costs only the entry that it is in.
    fn read_old_tables(&self, path: &Path) -> Result<OldTables> {
        let bytes = disk::read_bytes(path, MAX_BYTES)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let mut damaged_line = match serde_json::from_str(&text) {
            Ok(Versioned { version: found @ 2.. }) => {
                bail!("{}: version {found} is from a newer tetris", path.display())
            }
            Ok(_) => None,
            Err(error) => Some(error.line()),
        };
        let mut tables = OldTables::new();
        let mut keys = BTreeMap::new();
        let mut at = text.find('{').map_or(text.len(), |outermost| outermost + 1);
        while let Some(start) = text[at..].find('{').map(|ahead| at + ahead) {
            let json = &text.as_bytes()[start..text.len().min(start + LONGEST_ENTRY)];
            let Some((score, length)) = Score::read(json) else {
                damaged_line.get_or_insert_with(|| text[..start].matches('\n').count() + 1);
                at = start + 1;
                continue;
            };
            let title = &score.table;
            let key = keys.entry(title.clone()).or_insert_with(|| key_of_old_title(title));
            let table = tables.entry(key.clone()).or_default();
            table.entries.push(Entry {
                order: score.order(),
                player: None,
                json: json[..length].into(),
            });
            table.title = score.table;
            at = start + length;
        }
        if damaged_line.is_some() {
            self.report_damage(path, damaged_line);
        }
        Ok(tables)
    }
}
