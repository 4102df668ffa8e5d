//! Settings in TOML: reading a config file, or those of a replay or a puzzle.

use anyhow::Result;
use toml_edit::{Item, TableLike};

use super::format::{Format, Switch};
use super::layer::ChosenKeys;
use super::{Assignment, Command, Key, Kind, Layer, Origin, Scope, Setting};
use crate::game::Mode;
use crate::notation::{Entry, Source, color, entries, quoted, suggestion, word};

const TABLES: [&str; 4] = ["bindings", "player1", "player2", "colors"];

/// Reads a config file. What is merely unknown is left out, with a warning.
pub fn read(name: &str, text: &str, warnings: &mut Vec<String>) -> Result<Layer> {
    let source = &Source::parse(name, text)?;
    let mut reader = Reader { source, layer: Layer::default(), warnings };
    for Entry { key, item } in entries(source.document.as_table()) {
        match key.as_str() {
            "bindings" => reader.read_bindings(&key, item, None)?,
            "player1" => reader.read_bindings(&key, item, Some(0))?,
            "player2" => reader.read_bindings(&key, item, Some(1))?,
            "colors" | "colours" => reader.read_colors(item)?,
            _ => reader.read_setting(&key, item)?,
        }
    }
    if let Some(mode) = mode_in(source.document.as_table()) {
        reader.layer.tie_to(mode);
    }
    Ok(reader.layer)
}

pub(super) fn mode_in(table: &dyn TableLike) -> Option<Mode> {
    word(table.get(&spelling(table, "mode"))?.as_str()?).parse().ok()
}

pub fn unknown(key: &str) -> String {
    let names = Setting::public().map(Setting::key).chain(TABLES);
    format!("{} is not a setting{}", quoted(key), suggestion(key, names))
}

/// What a key in a file means. A key is a flag's name, so `no-hold` is one too, and `sprint-lines`
/// is `lines` for that mode alone.
pub struct FileKey {
    pub setting: Setting,
    is_negated: bool,
    mode: Option<Mode>,
}

impl FileKey {
    pub fn named(key: &str) -> Option<Self> {
        if let Some(setting) = Setting::named(key) {
            return Some(Self { setting, is_negated: false, mode: None });
        }
        let (prefix, rest) = key.split_once('-')?;
        let setting = Setting::named(rest)?;
        if prefix == "no" && setting.kind() == Kind::Switch {
            Some(Self { setting, is_negated: true, mode: None })
        } else if setting.is_per_mode() {
            Some(Self { setting, is_negated: false, mode: Some(prefix.parse().ok()?) })
        } else {
            None
        }
    }
}

/// Reads one key and its value, unless the key names no setting.
pub fn assignment(source: &Source, key: &str, item: &Item) -> Result<Option<Assignment>> {
    let Some(FileKey { setting, is_negated, mode }) = FileKey::named(key) else { return Ok(None) };
    let mut text = source.text(key, item)?;
    if is_negated && let Some(is_on) = Switch.read(&text) {
        text = Switch.show(&!is_on);
    }
    let origin = Origin::File { name: source.name.into(), line: source.first_line(item) };
    Ok(Some(Assignment { mode, ..Assignment::read(setting, &text, origin)? }))
}

struct Reader<'a> {
    source: &'a Source<'a>,
    layer: Layer,
    warnings: &'a mut Vec<String>,
}

impl Reader<'_> {
    fn read_setting(&mut self, key: &str, item: &Item) -> Result<()> {
        let is_public =
            FileKey::named(key).is_some_and(|key| key.setting.scope() != Scope::Internal);
        if !is_public {
            self.warnings.push(self.source.error(item, unknown(key)).to_string());
        } else if let Some(assigned) = assignment(self.source, key, item)? {
            self.layer.assign(assigned);
        }
        Ok(())
    }

    fn read_bindings(&mut self, title: &str, table: &Item, player: Option<usize>) -> Result<()> {
        let commands = Command::all().filter(|one| player.is_none() || one.action().is_some());
        for Entry { key: name, item } in self.source.entries(title, table)? {
            let Some(command) = commands.clone().find(|command| command.name() == name) else {
                let nearest = suggestion(&name, commands.clone().map(Command::name));
                self.warn(title, &name, item, &format!("is not an action{nearest}"));
                continue;
            };
            let fail = |problem: &str| self.source.error(item, format!("{name}: {problem}"));
            let listed = item.as_array().map(|keys| keys.iter().map(Item::from).collect());
            let mut keys = Vec::new();
            for key in listed.unwrap_or_else(|| vec![item.clone()]) {
                let text =
                    self.source.text(&name, &key).or(Err(fail("list keys by their names")))?;
                let Some(key) = Key::named(&text) else {
                    let problem = format!("{} is not a key; use {}", quoted(&text), Key::ALLOWED);
                    return Err(fail(&problem));
                };
                if let Some(other) = self.layer.owner(key, player.is_some()) {
                    return Err(fail(&format!("{key} is bound to {} too", other.name())));
                }
                keys.push(key);
            }
            self.layer.bindings.push(ChosenKeys { player, command, keys });
        }
        Ok(())
    }

    fn read_colors(&mut self, table: &Item) -> Result<()> {
        self.source.entries("colors", table)?;
        // The names of pieces keep their case, which those of entries do not.
        for (name, item) in table.as_table_like().into_iter().flat_map(TableLike::iter) {
            let Ok(piece) = name.parse::<char>() else {
                self.warn("colors", name, item, "is not a piece; a piece's name is one character");
                continue;
            };
            let text = self.source.text(name, item)?;
            let Some(color) = color::read(&text) else {
                let problem = format!("{} is not a colour; use {}", quoted(&text), color::ALLOWED);
                return Err(self.source.error(item, format!("{name}: {problem}")));
            };
            self.layer.colors.push((piece, color));
        }
        Ok(())
    }

    /// Warns of a key that its table has no use for. A setting that is typed at the end of the
    /// file lands in the last table, and gets advice of its own.
    fn warn(&mut self, table: &str, key: &str, item: &Item, problem: &str) {
        let key_as_word = word(key);
        let warning = match Setting::named(key_as_word.trim_start_matches("no-")) {
            Some(_) => format!("{key_as_word} has no effect here; move it above [{table}]"),
            None => format!("{} {problem}", quoted(key)),
        };
        self.warnings.push(self.source.error(item, warning).to_string());
    }
}

/// The key as this table spells it.
pub(super) fn spelling(table: &dyn TableLike, key: &str) -> String {
    let typed = table.iter().map(|(typed, _)| typed);
    typed.filter(|typed| word(typed) == key).last().unwrap_or(key).into()
}
