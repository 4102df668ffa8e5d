//! All that the command line prints goes through here, so no text can give the terminal orders.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Write, stderr, stdout};

use anyhow::{Result, bail};
use serde::Serialize;

use crate::notation::{is_printable, printable};

/// The exit code for a mistake in what was typed, or in a file that it names.
pub const BAD_INPUT: u8 = 2;

/// Text with no control codes but its line breaks and tabs.
fn safe(text: &str) -> String {
    let is_safe = |c| is_printable(c) || c == '\n' || c == '\t';
    text.chars().map(|c| if is_safe(c) { c } else { '?' }).collect()
}

/// A reader that has seen enough, such as `head`, is no error.
pub fn print(text: &str) -> Result<()> {
    let printed = stdout().write_all(safe(text).as_bytes()).and_then(|()| stdout().flush());
    match printed {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => bail!("cannot print: {error}"),
        _ => Ok(()),
    }
}

/// Prints on the standard error.
pub fn print_aside(text: &str) {
    let _ = stderr().write_all(safe(text).as_bytes());
}

/// Prints a problem as one line.
pub fn report(problem: &str) {
    print_aside(&format!("tetris: {}\n", printable(problem)));
}

/// One line of JSON. What [`print()`] would replace is escaped, so that a program reads it whole.
pub fn json(value: &impl Serialize) -> Result<String> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_printable(c) {
            line.push(c);
        } else {
            line += &format!("\\u{:04x}", u32::from(c));
        }
    }
    Ok(line + "\n")
}

/// An object whose only field is a list.
pub fn json_list(name: &str, items: impl IntoIterator<Item: Serialize>) -> Result<String> {
    json(&BTreeMap::from([(name, Vec::from_iter(items))]))
}

/// Rows of words in columns, each as wide as its widest cell on a terminal.
#[cfg(unix)]
pub fn columns<const N: usize>(rows: &[[String; N]]) -> String {
    use textwrap::core::display_width;

    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max();
    let widths: [usize; N] = std::array::from_fn(|column| widest(column).unwrap_or(0));
    let mut text = String::new();
    for row in rows {
        let mut line = String::new();
        for (cell, width) in row.iter().zip(widths) {
            line += cell;
            line += &" ".repeat(width - display_width(cell) + 2);
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_are_replaced_in_text_and_escaped_in_json() {
        let name = "a\x1b[2J\u{9b}\u{202e}\r";
        assert_eq!(safe(&format!("{name}\n")), "a?[2J???\n");
        let printed = safe(&json(&name).unwrap());
        assert_eq!(serde_json::from_str::<String>(&printed).unwrap(), name);
    }
}
