//! A TOML file that a person may have written, and errors that name its lines.

use std::fmt::Display;
use std::ops::Range;

use anyhow::{Error, Result, anyhow, bail};
use toml_edit::{Document, Item, TableLike, Value};

use super::word;

pub struct Source<'a> {
    pub name: &'a str,
    pub document: Document<&'a str>,
    /// The lines of the file before this text.
    lines_before: usize,
}

/// Parsing takes memory for each word, sign and space, and no real file comes near this many.
const MAX_TOKENS: usize = 20_000;
/// A queue or a board takes far more memory than its text does.
const MAX_VALUE_BYTES: usize = 256 << 10;

/// A key in its standard spelling, and its value.
pub struct Entry<'t> {
    pub key: String,
    pub item: &'t Item,
}

impl<'a> Source<'a> {
    pub fn parse(name: &'a str, text: &'a str) -> Result<Self> {
        Self::parse_part(name, text, 0)
    }

    /// Parses a part of a file that is a whole document in itself.
    pub fn parse_part(name: &'a str, text: &'a str, lines_before: usize) -> Result<Self> {
        if let Some(extra) = toml_parser::Source::new(text).lex().nth(MAX_TOKENS) {
            let line = lines_before + line_at(text, Some(extra.span().start()..0));
            bail!(
                "{name}: line {line}: the file is too big; the limit is {MAX_TOKENS} words and signs"
            );
        }
        match Document::parse(text) {
            Ok(document) => Ok(Self { name, document, lines_before }),
            Err(error) => {
                let line = lines_before + line_at(text, error.span());
                let problem = if error.message().contains("must be quoted") {
                    "put this value in \"quotes\"".into()
                } else {
                    error.message().replace('\n', "; ")
                };
                Err(anyhow!("{name}: line {line}: {problem}"))
            }
        }
    }

    /// The line on which an item starts.
    pub fn line(&self, item: &Item) -> usize {
        self.line_at(item.span())
    }

    pub fn line_at(&self, span: Option<Range<usize>>) -> usize {
        self.lines_before + line_at(self.document.raw(), span)
    }

    /// The line of a string's first character, which is after that of an opening `"""`.
    pub fn first_line(&self, item: &Item) -> usize {
        let after_quotes =
            item.span().and_then(|span| self.document.raw().get(span.start + 3..span.end));
        let starts_below = after_quotes.is_some_and(|text| text.starts_with(['\r', '\n']));
        if starts_below { self.line(item) + 1 } else { self.line(item) }
    }

    pub fn error(&self, item: &Item, problem: impl Display) -> Error {
        self.error_on(self.line(item), problem)
    }

    pub fn error_on(&self, line: usize, problem: impl Display) -> Error {
        anyhow!("{}: line {line}: {problem}", self.name)
    }

    /// A string, number or boolean as text, so that quotes never matter.
    pub fn text(&self, key: &str, item: &Item) -> Result<String> {
        Ok(match item.as_value() {
            Some(Value::String(text)) if text.value().len() > MAX_VALUE_BYTES => {
                let limit = MAX_VALUE_BYTES >> 10;
                bail!(self.error(item, format!("{key} is too long; the limit is {limit} KiB")))
            }
            Some(Value::String(text)) => text.value().clone(),
            Some(Value::Integer(number)) => number.value().to_string(),
            Some(Value::Float(number)) => number.value().to_string(),
            Some(Value::Boolean(switch)) => switch.value().to_string(),
            _ => bail!(
                self.error(item, format!("{key} takes one value, not this {}", item.type_name()))
            ),
        })
    }

    /// The entries of a table, with each key in its standard spelling.
    pub fn entries<'t>(&self, key: &str, item: &'t Item) -> Result<Vec<Entry<'t>>> {
        let wrong = || self.error(item, format!("{key} must be a table: [{key}]"));
        item.as_table_like().map(entries).ok_or_else(wrong)
    }
}

pub fn entries(table: &dyn TableLike) -> Vec<Entry<'_>> {
    table.iter().map(|(key, item)| Entry { key: word(key), item }).collect()
}

fn line_at(text: &str, span: Option<Range<usize>>) -> usize {
    let before = text.get(..span.map_or(0, |span| span.start)).unwrap_or(text);
    1 + before.matches('\n').count()
}

/// A setting's value as a person would write it: quoted only if need be.
pub fn toml_value(text: &str) -> Value {
    match text.parse::<i64>() {
        Ok(number) if number.to_string() == text => number.into(),
        _ => text.parse::<bool>().map_or_else(|_| text.into(), Value::from),
    }
}
