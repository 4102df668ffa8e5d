//! What solution-finder's users write beside a board: the lines to clear, and the pieces to use.

const NARROWEST_ROW: usize = 4;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Job {
    pub lines: Option<u32>,
    pub pattern: Option<String>,
    pub hold: Option<bool>,
}

impl Job {
    /// Reads a fumen's comment such as `4 -p T,*p4`. Any other comment gives an empty job.
    pub fn in_comment(comment: &str) -> Self {
        let words = Vec::from_iter(comment.split_whitespace());
        let mut job = Self::default();
        for option in words.chunk_by(|_, next| !next.starts_with('-')) {
            match *option {
                [lines] | ["-c" | "--clear-line", lines] if let Ok(lines) = lines.parse() => {
                    job.lines = Some(lines);
                }
                ["-p" | "--patterns", ref pattern @ ..] => {
                    job.pattern = Some(pattern.join(" ").replace(['"', '\''], ""));
                }
                ["-H" | "--hold", hold] => job.hold = Some(!matches!(hold, "avoid" | "no")),
                [first, ..] if !first.starts_with('-') => return Self::default(),
                _ => {}
            }
        }
        job
    }
}

/// A board file whose first line is the number of lines, and whose rows have `_` and `X`.
pub struct FieldFile {
    pub lines: u32,
    /// The same board in our notation. Each row is on the line that it has in the file.
    pub picture: String,
}

impl FieldFile {
    /// `None` if the text does not start with a number. No row is as short as such a number.
    pub fn read(text: &str) -> Option<Self> {
        let without_note = |line: &str| line.split('#').next().unwrap_or(line).trim().to_owned();
        let mut rows = Vec::from_iter(text.lines().map(without_note));
        let number = std::mem::take(rows.iter_mut().find(|row| !row.is_empty())?);
        if number.len() >= NARROWEST_ROW {
            return None;
        }
        let lines = number.parse().ok()?;
        Some(Self { lines, picture: rows.join("\n").replace('_', ".").replace(['X', 'x'], "#") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_carries_a_job_only_if_it_is_nothing_else() {
        let job = |lines, pattern: &str, hold| Job { lines, pattern: Some(pattern.into()), hold };
        assert_eq!(Job::in_comment("2 -p OO"), job(Some(2), "OO", None));
        assert_eq!(
            Job::in_comment("--patterns \"T, *p4\" -H avoid"),
            job(None, "T, *p4", Some(false))
        );
        assert_eq!(Job::in_comment("-c 3 -td 1 -p *!"), job(Some(3), "*!", None));
        assert_eq!(Job::in_comment("4").lines, Some(4));
        for remark in ["", "100 % of queues", "2nd PC -p is best", "-- note"] {
            assert_eq!(Job::in_comment(remark), Job::default(), "{remark}");
        }
    }

    #[test]
    fn a_field_file_has_notes_and_ours_has_garbage() {
        let file = FieldFile::read("# mine\n2 # lines\nXXJ_\r\nxX__ # low\n").unwrap();
        assert_eq!((file.lines, file.picture.as_str()), (2, "\n\n##J.\n##.."));
        assert!(FieldFile::read("##..\n#...").is_none() && FieldFile::read("1111").is_none());
    }
}
