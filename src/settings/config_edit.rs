//! Changing one value in a config file, and leaving the rest as the player wrote it.

use anyhow::Result;
use toml_edit::{Array, DocumentMut, Item, Table, TableLike, Value};

use super::config::{mode_in, spelling};
use super::{Edit, Key, Setting};
use crate::game::Mode;
use crate::notation::{Source, toml_value};

/// The text of a config file with one change, and its comments, order and line ends as they were.
pub fn edited_config(name: &str, text: &str, edit: &Edit) -> Result<String> {
    Source::parse(name, text)?;
    let plain = text.replace("\r\n", "\n");
    let mut document: DocumentMut = plain.parse()?;
    // In a file of nothing but comments they count as trailing, and would sink below a new key.
    let mut heading = String::new();
    if document.is_empty() {
        heading.extend(plain.trim_end().lines().map(|line| format!("{line}\n")));
        document.set_trailing("");
    }
    let comments = match edit {
        Edit::Set { value, mode } => {
            set(document.as_table_mut(), value.setting(), Some(&value.to_string()), *mode)
        }
        Edit::Reset { setting, mode } => set(document.as_table_mut(), *setting, None, *mode),
        Edit::Bind(command, keys) => {
            let title = spelling(document.as_table(), "bindings");
            let keys = keys.as_ref().map(|keys| Array::from_iter(keys.iter().map(Key::to_string)));
            match document.entry(&title).or_insert_with(toml_edit::table).as_table_like_mut() {
                Some(table) => put(table, command.name(), keys.map(Value::from)),
                None => String::new(),
            }
        }
    };
    let new = format!("{heading}{document}{comments}");
    Ok(if text.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
}

/// Sets or removes a setting in all its spellings. Returns the comments that are left behind.
fn set(table: &mut Table, setting: Setting, value: Option<&str>, mode: Option<Mode>) -> String {
    let mut comments = put(table, &format!("no-{}", setting.key()), None);
    if mode.is_some() || setting == Setting::Mode {
        comments += &tie_to_mode(table);
    }
    if value.is_none() {
        comments += &put(table, setting.key(), None);
    }
    let key = mode.map_or(setting.key().into(), |mode| key_for(mode, setting));
    comments + &put(table, &key, value.map(toml_value))
}

/// Renames a bare `lines` after the file's mode, so that it stays with that if the mode changes.
fn tie_to_mode(table: &mut Table) -> String {
    let mut comments = String::new();
    let Some(mode) = mode_in(table) else { return comments };
    for setting in Setting::public().filter(|setting| setting.is_per_mode()) {
        let bare = table.get(&spelling(table, setting.key())).and_then(Item::as_value).cloned();
        comments += &put(table, setting.key(), None);
        let key = spelling(table, &key_for(mode, setting));
        if let Some(mut bare) = bare
            && !table.contains_key(&key)
        {
            bare.decor_mut().clear();
            put(table, &key, Some(bare));
        }
    }
    comments
}

fn key_for(mode: Mode, setting: Setting) -> String {
    format!("{}-{}", mode.name(), setting.key())
}

/// Sets or removes a key. Returns the comments that a removed key leaves behind.
fn put(table: &mut dyn TableLike, key: &str, value: Option<Value>) -> String {
    let key = spelling(table, key);
    let mut comments = String::new();
    match (table.get_key_value_mut(&key), value) {
        (Some((_, Item::Value(old))), Some(mut new)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (_, Some(new)) => _ = table.insert(&key, Item::Value(new)),
        (Some((name, item)), None) => {
            let after = item.as_value().and_then(|old| old.decor().suffix());
            let around = [name.leaf_decor().prefix(), after].into_iter().flatten();
            for line in around.filter_map(|raw| raw.as_str()).flat_map(str::lines) {
                if line.contains('#') {
                    comments += &format!("{}\n", line.trim());
                }
            }
            table.remove(&key);
        }
        (None, None) => {}
    }
    comments
}
