//! What a game starts with: the piece set, the queue and the board. Each depends on other
//! settings, and so is read into the rules last. Two of them can come from a file.

use std::sync::Arc;

use super::format::{Description, Format, Kind};
use super::resolve::Assigned;
use super::{Assignment, Origin, Refusal, Setting, Settings, Setup, Value};
use crate::board::{Board, PieceSet};
use crate::game::{Randomizer, Rules};
use crate::notation::fumen::{self, Page, Quiz};
use crate::notation::job::FieldFile;
use crate::notation::{pattern, piece_file, word};

/// The empty rows over a fumen's field that was too tall for the well.
const ROOM_ABOVE: i32 = 4;

type Checked = Result<(), Refusal>;

/// The name of a built-in set, or the path of a piece file.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceChoice {
    name: String,
    /// The file's pieces, once it has been read.
    from_file: Option<Arc<PieceSet>>,
}

impl Default for PieceChoice {
    fn default() -> Self {
        Self { name: "tetromino".into(), from_file: None }
    }
}

impl PieceChoice {
    /// The pieces that a replay carries in itself.
    pub fn embedded(set: PieceSet) -> Self {
        Self { name: "embedded".into(), from_file: Some(set.into()) }
    }
}

/// A picture of a board, a fumen, or the path of a file that has not been read yet.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BoardText {
    pub text: String,
    /// The file that the text was read from.
    pub file: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PageChoice {
    Number(usize),
    Last,
}

pub struct Pieces;

impl Format<PieceChoice> for Pieces {
    fn read(&self, text: &str) -> Option<PieceChoice> {
        Some(PieceChoice { name: text.into(), from_file: None })
    }

    fn show(&self, choice: &PieceChoice) -> String {
        choice.name.clone()
    }

    fn describe(&self) -> Description {
        let allowed = "tetromino, tromino, pentomino, or a piece file";
        Description::new(Kind::Text("NAME|FILE"), allowed, "tromino tetromino pentomino")
    }
}

pub struct BoardOrFumen;

impl Format<BoardText> for BoardOrFumen {
    fn read(&self, text: &str) -> Option<BoardText> {
        Some(BoardText { text: text.into(), file: None })
    }

    fn show(&self, board: &BoardText) -> String {
        board.text.clone()
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Text("FILE|FUMEN"), "a board file, or a fumen or its link", "")
    }
}

pub struct PieceName;

impl Format<Option<char>> for PieceName {
    fn read(&self, text: &str) -> Option<Option<char>> {
        match text.trim() {
            "" => Some(None),
            name => name.parse().ok().map(Some),
        }
    }

    fn show(&self, name: &Option<char>) -> String {
        name.map(String::from).unwrap_or_default()
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Text("PIECE"), "the name of a piece", "")
    }
}

pub struct PageNumber;

impl Format<Option<PageChoice>> for PageNumber {
    fn read(&self, text: &str) -> Option<Option<PageChoice>> {
        match word(text).as_str() {
            "" => Some(None),
            "last" => Some(Some(PageChoice::Last)),
            number => Some(Some(PageChoice::Number(number.parse().ok()?))),
        }
    }

    fn show(&self, page: &Option<PageChoice>) -> String {
        match page {
            None => String::new(),
            Some(PageChoice::Last) => "last".into(),
            Some(PageChoice::Number(number)) => number.to_string(),
        }
    }

    fn describe(&self) -> Description {
        Description::new(Kind::Text("N|last"), "a number from 1, or last", "")
    }
}

impl Setting {
    pub fn may_name_a_file(self) -> bool {
        matches!(self, Self::Pieces | Self::Board)
    }
}

impl Value {
    /// Whether the value makes sense only as the path of a file.
    pub fn must_be_a_file(&self) -> bool {
        match self {
            Self::Pieces(choice) => piece_file::built_in(&word(&choice.name)).is_none(),
            Self::Board(board) => !fumen::is_meant(&board.text),
            _ => false,
        }
    }

    pub(super) fn is_from_a_file(&self) -> bool {
        match self {
            Self::Pieces(choice) => choice.from_file.is_some(),
            Self::Board(board) => board.file.is_some(),
            _ => false,
        }
    }

    /// Takes in the text of the file that the value names.
    pub fn load(&mut self, file: String, text: String) -> Checked {
        match self {
            Self::Pieces(choice) => {
                let set = piece_file::read(&file, &text).map_err(Refusal::new)?;
                choice.from_file = Some(set.into());
            }
            Self::Board(board) => *board = BoardText { text, file: Some(file) },
            _ => {}
        }
        Ok(())
    }
}

pub fn read_pieces(pieces: &Assignment, assigned: &Assigned, settings: &mut Settings) -> Checked {
    let setup = &mut settings.setup;
    let mut set = match &setup.pieces.from_file {
        Some(set) => PieceSet::clone(set),
        None => {
            piece_file::built_in(&word(&setup.pieces.name)).ok_or_else(|| pieces.not_allowed())?
        }
    };
    let Rules { width, height, .. } = setup.rules;
    for piece in set.definitions() {
        let name = piece.name;
        let shape = piece.outline.shape();
        if shape.width() > width || shape.height() > height {
            let size = format!("piece {name} is {} by {}", shape.width(), shape.height());
            return Err(pieces.error(format!("{size}, too big for a grid of {width} by {height}")));
        }
    }
    if set == PieceSet::tetrominoes() {
        // A replay names this set, and must not hold the path of a file that has it.
        setup.pieces = PieceChoice::default();
    } else if setup.pieces_as_drawn {
        set.treat_as_custom();
    }
    if set.has_weights() && !assigned.has(Setting::Randomizer) {
        setup.rules.randomizer = Randomizer::Weighted;
    }
    setup.rules.pieces = set;
    Ok(())
}

pub fn read_queue(queue: &Assignment, _: &Assigned, settings: &mut Settings) -> Checked {
    let setup = &mut settings.setup;
    let pattern = pattern::read(&setup.queue, &setup.rules.pieces);
    setup.rules.queue = pattern.map_err(|problem| queue.error(problem))?;
    Ok(())
}

pub fn read_held(held: &Assignment, _: &Assigned, settings: &mut Settings) -> Checked {
    let Some(name) = settings.setup.held else { return Ok(()) };
    let rules = &mut settings.setup.rules;
    let kind = rules.pieces.named(name).ok_or_else(|| held.not_allowed())?;
    if !rules.hold {
        return Err(held.error("these rules have no hold"));
    }
    rules.in_hold = Some(kind);
    Ok(())
}

pub fn check_page(page: &Assignment, assigned: &Assigned, _: &mut Settings) -> Checked {
    match assigned.winner(Setting::Board).map(|board| &board.value) {
        Some(Value::Board(board)) if fumen::is_meant(&board.text) => Ok(()),
        _ => Err(page.error("only a fumen has pages; give one as the board")),
    }
}

pub fn read_board(board: &Assignment, assigned: &Assigned, settings: &mut Settings) -> Checked {
    let mut board = board.clone();
    if let Some(name) = settings.setup.board.file.take() {
        board.origin = Origin::File { name, line: 1 };
    }
    let is_fumen = fumen::is_meant(&settings.setup.board.text);
    if is_fumen {
        read_page(&board, assigned, settings)?;
    } else if let Some(file) = FieldFile::read(&settings.setup.board.text) {
        settings.setup.board.text = file.picture;
    }
    let Setup { board: picture, rules, .. } = &mut settings.setup;
    match Board::from_picture(&picture.text, rules.width, rules.height, &rules.pieces) {
        Ok(blocks) => {
            rules.board = (blocks.stack().top() > 0).then_some(blocks);
            Ok(())
        }
        Err(error) => {
            if !is_fumen && let Origin::File { line, .. } = &mut board.origin {
                *line += error.line - 1;
            }
            Err(board.error(error.problem))
        }
    }
}

/// Takes a page's field, and its height and pieces unless the player has chosen others.
fn read_page(board: &Assignment, assigned: &Assigned, settings: &mut Settings) -> Checked {
    let setup = &mut settings.setup;
    if setup.rules.width != fumen::WIDTH {
        let problem = format!("a fumen is 10 cells wide, but the width is {}", setup.rules.width);
        return Err(board.error(problem));
    }
    let page = chosen_page(board, assigned, setup)?;
    let rules = &mut setup.rules;
    let rows = page.board.len() as i32;
    if rows > rules.height && !assigned.has(Setting::Height) {
        rules.height = rows + ROOM_ABOVE;
    }
    setup.board.text = page.board.join("\n");
    if !rules.pieces.is_tetrominoes() || assigned.has(Setting::Queue) {
        return Ok(());
    }
    setup.queue = String::from_iter(page.piece.map(|piece| piece.name));
    if let Some(quiz) = Quiz::read(&page.comment) {
        setup.queue = quiz.queue;
        if rules.hold && rules.in_hold.is_none() {
            setup.held = quiz.hold;
            rules.in_hold = quiz.hold.and_then(|name| rules.pieces.named(name));
        }
    }
    read_queue(board, assigned, settings)
}

fn chosen_page(board: &Assignment, assigned: &Assigned, setup: &Setup) -> Result<Page, Refusal> {
    let mut pages = fumen::pages(&setup.board.text).map_err(|problem| board.error(problem))?;
    let count = pages.len();
    let starts_empty = pages[0].board.is_empty() && pages.iter().any(|page| !page.board.is_empty());
    let number = match setup.page {
        Some(PageChoice::Last) => count,
        Some(PageChoice::Number(number)) => number,
        None if starts_empty => {
            return Err(board.error(format!(
                "the first of this fumen's {count} pages is empty; \
                 choose another with --page, or play through them with tetris learn"
            )));
        }
        None => 1,
    };
    if !(1..=count).contains(&number) {
        let page = assigned.winner(Setting::Page).unwrap_or(board);
        return Err(page.error(format!("use 1 to {count} for this fumen, or last")));
    }
    Ok(pages.swap_remove(number - 1))
}
