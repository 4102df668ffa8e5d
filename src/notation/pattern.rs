//! Queue patterns as solution-finder writes them: `T,*p4` is T and then any four different pieces.

use std::iter::Peekable;
use std::str::Chars;

use crate::board::{Draw, Kind, Pattern, PieceSet};

pub fn read(text: &str, set: &PieceSet) -> Result<Pattern, String> {
    let mut rest = text.chars().peekable();
    let mut draws = Vec::new();
    while let Some(first) = rest.next() {
        if let Some(kind) = set.named(first) {
            draws.push(Draw { from: vec![kind], count: 1 });
        } else if !is_a_separator(first) {
            let from = match first {
                '*' => set.kinds().collect(),
                '[' => bracket(&mut rest, set)?,
                _ => return Err(unknown(first, set)),
            };
            draws.push(Draw { count: count(&mut rest, from.len())?, from });
        }
    }
    Ok(Pattern { draws })
}

/// Reads patterns that are alternatives: each has a line, or `;` parts them. `#` starts a note.
pub fn read_alternatives(text: &str, set: &PieceSet) -> Result<Vec<Pattern>, String> {
    let without_notes = text.lines().map(|line| line.split('#').next().unwrap_or(line));
    let is_a_break = |c| c == ';' && set.named(c).is_none();
    let patterns = without_notes.flat_map(|line| line.split(is_a_break)).map(|one| read(one, set));
    patterns.filter(|pattern| !pattern.as_ref().is_ok_and(Pattern::is_empty)).collect()
}

/// Reads a plain queue, which has only the names of pieces.
pub fn read_names(text: &str, set: &PieceSet) -> Result<Vec<Kind>, String> {
    let kind = |name| set.named(name).ok_or_else(|| not_a_piece(name, set));
    text.chars().filter(|&c| !is_a_separator(c)).map(kind).collect()
}

fn is_a_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

fn unknown(name: char, set: &PieceSet) -> String {
    format!("{}, or a pattern such as *p4", not_a_piece(name, set))
}

fn not_a_piece(name: char, set: &PieceSet) -> String {
    format!("{name:?} is not a piece; use {}", set.names())
}

/// The pieces of `[SZO]` or `[^T]`, read from after the `[`.
fn bracket(rest: &mut Peekable<Chars>, set: &PieceSet) -> Result<Vec<Kind>, String> {
    let inverted = rest.next_if_eq(&'^').is_some();
    let mut listed = Vec::new();
    loop {
        let name = rest.next().ok_or("a [ has no ] after it")?;
        if name == ']' {
            break;
        }
        match set.named(name) {
            Some(kind) if listed.contains(&kind) => {
                return Err(format!("{name} is twice in one [ ]"));
            }
            Some(kind) => listed.push(kind),
            None if is_a_separator(name) => {}
            None => return Err(unknown(name, set)),
        }
    }
    let from: Vec<_> = set.kinds().filter(|kind| listed.contains(kind) != inverted).collect();
    if from.is_empty() { Err("a [ ] leaves no piece to choose".into()) } else { Ok(from) }
}

/// How many of `choices` pieces a `p4` or a `!` takes. With neither, it is one.
fn count(rest: &mut Peekable<Chars>, choices: usize) -> Result<usize, String> {
    let takes_all = rest.next_if_eq(&'!').is_some();
    if takes_all {
        return Ok(choices);
    }
    let digits: String = rest.clone().skip(1).take_while(char::is_ascii_digit).collect();
    if digits.is_empty() || !matches!(rest.peek(), Some('p' | 'P')) {
        return Ok(1);
    }
    rest.nth(digits.len());
    let count = digits.parse().ok().filter(|count| (1..=choices).contains(count));
    count.ok_or_else(|| {
        format!("p{digits:.9} cannot be drawn from {choices} pieces; use p1 to p{choices}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn queues(text: &str) -> Vec<String> {
        let set = PieceSet::tetrominoes();
        let pattern = read(text, &set).unwrap();
        let names = |index| pattern.nth(index).iter().map(|&kind| set[kind].name).collect();
        (0..pattern.count()).map(names).collect()
    }

    #[test]
    fn a_pattern_stands_for_every_queue_that_it_allows() {
        assert_eq!(queues("t, i o"), ["TIO"]);
        assert_eq!(queues("T,[SZO]p2"), ["TOS", "TOZ", "TSO", "TSZ", "TZO", "TZS"]);
        assert_eq!(queues("[^TIOSZ]I"), ["JI", "LI"]);
        assert_eq!(queues("*!"), queues("*p7"));
        assert_eq!(
            (queues("T,*p4").len(), queues("*!").len(), queues("**").len()),
            (840, 5040, 49)
        );
    }

    #[test]
    fn a_wrong_pattern_names_its_fault() {
        let faults = [
            ("TX", "'X' is not a piece"),
            ("*p8", "p1 to p7"),
            ("*p0", "p1 to p7"),
            ("*p99999999999999999999999", "p1 to p7"),
            ("*p", "'p' is not a piece"),
            ("[SZ", "no ]"),
            ("[]", "no piece"),
            ("[SS]p2", "twice"),
        ];
        for (text, fault) in faults {
            assert!(read(text, &PieceSet::tetrominoes()).unwrap_err().contains(fault), "{text}");
        }
    }
}
