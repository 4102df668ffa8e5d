//! Fumen, the community's format for sharing positions: pages of a field, a piece and a comment.
//!
//! After `v115@` come base-64 numbers, least digit first. A page gives its field as runs of changes
//! from the page before, then its piece and flags, then any new comment. The `fumen` crate is only
//! the tests' second opinion, as it panics on a piece that sticks out of the field.

mod comment;
mod field;
#[cfg(test)]
mod tests;

pub use comment::Quiz;
pub use field::{Placed, WIDTH};

use field::{CELLS, Field};

use crate::board::{Board, Piece, PieceSet, Shapes};

/// A fumen that follows this is a link to it, in the editor that the format was made for.
pub const VIEWER: &str = "https://fumen.zui.jp/?";
pub const MAX_PAGES: usize = 20_000;
/// A comment stays until the next, so a short fumen could put a long one on every page.
const MAX_COMMENT_MIB: usize = 2;
const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BASE: usize = DIGITS.len();
/// A run gives its change from the page before, with this added.
const UNCHANGED: usize = 8;
/// The run that leaves the whole field as it was. A count of further such pages follows it.
const SAME_FIELD: usize = UNCHANGED * CELLS + CELLS - 1;
/// A page's flags are counted in units of this, above its piece.
const PIECES: usize = 32 * CELLS;
const RISES: usize = 1;
const MIRRORS: usize = 2;
const GUIDELINE_COLORS: usize = 4;
const HAS_COMMENT: usize = 8;
const STAYS_LOOSE: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page {
    /// The picture from its highest block down, without the piece.
    pub board: Vec<String>,
    pub piece: Option<Placed>,
    /// The piece is only shown, and does not lock before the next page.
    pub loose: bool,
    pub comment: String,
}

impl Page {
    /// A piece that is no tetromino becomes part of the board.
    pub fn of(board: &Board, piece: Piece, set: &PieceSet, shapes: &Shapes) -> Self {
        let mut board = board.clone();
        let mut cells = Vec::from_iter(shapes.cells(piece));
        cells.sort_unstable_by_key(|&(x, y)| (y, x));
        let placed =
            cells.try_into().ok().map(|cells| Placed { name: set[piece.kind].name, cells });
        let placed = placed.filter(|placed| placed.number().is_some());
        if placed.is_none() {
            board.place(shapes, piece);
        }
        Self { board: board.picture(set), piece: placed, ..Self::default() }
    }
}

/// Whether the text is, or tries to be, a fumen or a link to one.
pub fn is_meant(text: &str) -> bool {
    text.contains("://") || find_version(&unescaped(text)).is_some()
}

/// Undoes what links and wrapped lines do to a fumen.
fn unescaped(text: &str) -> String {
    let escapes = [("%40", "@"), ("%2B", "+"), ("%2F", "/"), ("%3F", "?")];
    let breaks = ["%20", "%0A", "%0D"].map(|code| (code, ""));
    let mut text: String = text.split_whitespace().collect();
    for (code, plain) in escapes.into_iter().chain(breaks) {
        text = text.replace(code, plain).replace(&code.to_lowercase(), plain);
    }
    text
}

/// The version, and what follows it.
fn find_version(text: &str) -> Option<(&str, &str)> {
    text.match_indices('@').find_map(|(at, _)| {
        let (kind, version) = text.get(at.checked_sub(4)?..at)?.split_at_checked(1)?;
        let found = "vmdVMD".contains(kind) && version.bytes().all(|digit| digit.is_ascii_digit());
        found.then(|| (version, &text[at + 1..]))
    })
}

/// The digits that are still to be read.
struct Reader {
    digits: std::vec::IntoIter<usize>,
}

impl Reader {
    fn new(text: &str) -> Result<Self, String> {
        let text = unescaped(text);
        let (version, data) =
            find_version(&text).ok_or("there is no fumen here; one starts with v115@")?;
        if version != "115" {
            return Err(format!("this fumen is version {version}; only v115 can be read"));
        }
        let data = data.split(['#', '&']).next().unwrap_or(data);
        let digit = |c| DIGITS.find(c).ok_or_else(|| format!("{c:?} cannot be part of a fumen"));
        let digits = data.chars().filter(|&c| c != '?').map(digit);
        Ok(Self { digits: digits.collect::<Result<Vec<_>, _>>()?.into_iter() })
    }

    fn number(&mut self, digits: u32) -> Result<usize, &'static str> {
        let digit = |place| Some(self.digits.next()? * BASE.pow(place));
        (0..digits).map(digit).sum::<Option<_>>().ok_or("this fumen is cut short")
    }

    /// Applies a page's changes, and returns how many later pages have none.
    fn changes(&mut self, field: &mut Field) -> Result<usize, &'static str> {
        let mut done = 0;
        while done < CELLS {
            let run = self.number(2)?;
            if run == SAME_FIELD && done == 0 {
                return self.number(1);
            }
            let length = run % CELLS + 1;
            // Some editors write one cell more than a field has.
            if done + length > CELLS + 1 {
                return Err("this fumen is damaged: it has more cells than a field");
            }
            for cell in field.cells.iter_mut().skip(done).take(length) {
                let color = (*cell + run / CELLS).checked_sub(UNCHANGED);
                *cell = color
                    .filter(|&color| color <= field::GARBAGE)
                    .ok_or("this fumen is damaged: it has a cell of no colour")?;
            }
            done += length;
        }
        Ok(0)
    }
}

/// Every page. There is at least one.
pub fn pages(text: &str) -> Result<Vec<Page>, String> {
    let mut reader = Reader::new(text)?;
    let mut field = Field::EMPTY;
    let mut comment = String::new();
    // The pages still to come that have no changes to the field.
    let mut unchanged = 0;
    let mut comment_bytes = 0;
    let mut pages = Vec::new();
    while pages.is_empty() || reader.digits.len() > 0 {
        if pages.len() == MAX_PAGES {
            return Err(format!("this fumen has more than {MAX_PAGES} pages"));
        }
        unchanged = if unchanged > 0 { unchanged - 1 } else { reader.changes(&mut field)? };
        let number = reader.number(3)?;
        let piece = Placed::numbered(number % PIECES)?;
        let has = |flag| (number / PIECES) & flag != 0;
        if has(HAS_COMMENT) {
            comment = comment::read(&mut reader)?;
        }
        comment_bytes += comment.len();
        if comment_bytes > MAX_COMMENT_MIB << 20 {
            return Err(format!(
                "the comments of this fumen's pages are past the limit of {MAX_COMMENT_MIB} MiB"
            ));
        }
        let loose = has(STAYS_LOOSE);
        pages.push(Page { board: field.picture(), piece, loose, comment: comment.clone() });
        if !loose {
            field.lock(piece);
            if has(RISES) {
                field.rise();
            }
            if has(MIRRORS) {
                field.mirror();
            }
        }
        if let Some(quiz) = Quiz::read(&comment) {
            let locked = if loose { None } else { piece };
            comment = quiz.after(locked.map(|piece| piece.name));
        }
    }
    Ok(pages)
}

/// The fumen of one picture.
pub fn encode(picture: &[String]) -> Option<String> {
    write(&[Page { board: picture.to_vec(), ..Page::default() }])
}

/// The fumen of these pages, if their boards and pieces fit its field. The blocks of pieces
/// that fumen does not know become garbage.
pub fn write(pages: &[Page]) -> Option<String> {
    if pages.len() > MAX_PAGES {
        return None;
    }
    let mut digits = Vec::new();
    let mut before = Field::EMPTY;
    // Where the count of unchanged pages is, while a run of them lasts.
    let mut count_at = None;
    let mut last_comment = "";
    for (index, page) in pages.iter().enumerate() {
        let field = Field::drawn(&page.board)?;
        if field != before {
            digits.extend(changes_between(&before, &field));
            count_at = None;
        } else if let Some(at) = count_at.filter(|&at| digits[at] < BASE - 1) {
            digits[at] += 1;
        } else {
            digits.extend(digits_of(SAME_FIELD, 2));
            count_at = Some(digits.len());
            digits.push(0);
        }
        let piece = page.piece.map_or(Some(0), Placed::number)?;
        let colors = if index == 0 { GUIDELINE_COLORS } else { 0 };
        let loose = if page.loose { STAYS_LOOSE } else { 0 };
        // A quiz changes from page to page by itself, so its text is always written.
        let has_comment = page.comment != last_comment || Quiz::read(last_comment).is_some();
        let flags = colors + loose + if has_comment { HAS_COMMENT } else { 0 };
        digits.extend(digits_of(piece + flags * PIECES, 3));
        if has_comment {
            digits.extend(comment::write(&page.comment)?);
        }
        last_comment = &page.comment;
        before = field;
        if !page.loose {
            before.lock(page.piece);
        }
    }
    Some(digits.iter().fold("v115@".into(), |text: String, &digit| text + &DIGITS[digit..=digit]))
}

fn changes_between(before: &Field, after: &Field) -> Vec<usize> {
    let cells = after.cells.iter().zip(before.cells);
    let changes: Vec<_> = cells.map(|(new, old)| new + UNCHANGED - old).collect();
    let runs = changes.chunk_by(|a, b| a == b);
    runs.flat_map(|run| digits_of(run[0] * CELLS + run.len() - 1, 2)).collect()
}

fn digits_of(number: usize, digits: u32) -> impl Iterator<Item = usize> {
    (0..digits).map(move |place| number / BASE.pow(place) % BASE)
}
