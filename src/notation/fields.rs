//! The keys of one TOML table, in a replay, a piece file or a puzzle.

use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use anyhow::{Error, Result};
use toml_edit::{Item, Table};

use super::{Entry, Source, entries, quoted, suggestion};

pub struct Fields<'a> {
    pub source: &'a Source<'a>,
    pub entries: Vec<Entry<'a>>,
    /// Each error starts with this, such as `piece T: `.
    pub prefix: String,
    span: Option<Range<usize>>,
}

impl<'a> Fields<'a> {
    /// The keys at the top of a file.
    pub fn of(source: &'a Source) -> Self {
        Self::of_table(source, source.document.as_table())
    }

    fn of_table(source: &'a Source, table: &'a Table) -> Self {
        Self { source, entries: entries(table), prefix: String::new(), span: table.span() }
    }

    pub fn get(&self, key: &str) -> Option<&'a Item> {
        self.entries.iter().find(|entry| entry.key == key).map(|entry| entry.item)
    }

    /// An error that names the key's line, or the table's if there is no such key.
    pub fn error(&self, key: &str, problem: impl Display) -> Error {
        let span = self.get(key).map_or(self.span.clone(), Item::span);
        self.source.error_on(self.source.line_at(span), format!("{}{problem}", self.prefix))
    }

    /// Refuses any key but these. The table is `what`, such as "a puzzle".
    pub fn allow(&self, what: &str, keys: &[&str]) -> Result<()> {
        let mut given = self.entries.iter().map(|entry| entry.key.as_str());
        let Some(key) = given.find(|key| !keys.contains(key)) else { return Ok(()) };
        let mut advice = suggestion(key, keys.iter().copied());
        if advice.is_empty() {
            advice = format!("; use {}", keys.join(", "));
        }
        Err(self.error(key, format!("{} is not part of {what}{advice}", quoted(key))))
    }

    /// Gives the key's value to `read` as text, if the key is there.
    pub fn read<T>(
        &self,
        key: &str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>> {
        let Some(item) = self.get(key) else { return Ok(None) };
        read(&self.source.text(key, item)?).map(Some).map_err(|problem| self.error(key, problem))
    }

    pub fn parsed<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        self.read(key, |text| {
            text.parse().map_err(|_| format!("{key}: {} is not allowed", quoted(text)))
        })
    }

    /// The table `[key]`.
    pub fn table(&self, key: &str) -> Result<Option<Self>> {
        let Some(item) = self.get(key) else { return Ok(None) };
        let entries = self.source.entries(key, item)?;
        Ok(Some(Self { source: self.source, entries, prefix: String::new(), span: item.span() }))
    }

    /// The tables under `[[key]]`.
    pub fn tables(&self, key: &str) -> Result<Vec<Self>> {
        let Some(item) = self.get(key) else { return Ok(Vec::new()) };
        let tables = item.as_array_of_tables();
        let tables =
            tables.ok_or_else(|| self.error(key, format!("start each {key} with [[{key}]]")))?;
        Ok(tables.iter().map(|table| Self::of_table(self.source, table)).collect())
    }

    /// Gives the first words of each line of a text to `read`, without blank lines and comments.
    pub fn lines(
        &self,
        key: &str,
        mut read: impl FnMut(&[&str]) -> Result<(), String>,
    ) -> Result<()> {
        let Some(item) = self.get(key) else { return Ok(()) };
        let text = item.as_str();
        let text =
            text.ok_or_else(|| self.error(key, format!("{key} is text, with one to a line")))?;
        let mut words = Vec::new();
        for (line, text) in (self.source.first_line(item)..).zip(text.lines()) {
            words.clear();
            words.extend(text.split('#').next().unwrap_or(text).split_whitespace().take(4));
            if !words.is_empty() {
                read(&words).map_err(|problem| self.source.error_on(line, problem))?;
            }
        }
        Ok(())
    }
}
