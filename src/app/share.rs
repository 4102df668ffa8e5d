//! Copying a position or a game, as a fumen's link if a fumen can hold it.

use super::{Context, Screen, Sketch, Transition};
use crate::board::PieceSet;
use crate::notation::fumen::{self, Page, Quiz};
use crate::replay::Recording;
use crate::training::fumen_pages;

/// The link to a game of this many pieces still fits a window of 80 by 24.
const MOST_PIECES: usize = 300;

/// Text that has been sent to the clipboard. It is shown too, since some terminals ignore that.
pub struct Copied {
    pub text: String,
    /// What the text is, in words.
    pub what: String,
}

impl Copied {
    pub(super) fn position(sketch: &Sketch, set: &PieceSet) -> Self {
        let name = |&kind| set[kind].name;
        let quiz = Quiz {
            hold: sketch.held.as_ref().map(name),
            queue: sketch.queue.iter().map(name).collect(),
            remark: String::new(),
        };
        let board = sketch.board().picture(set);
        let page = Page { board, comment: quiz.to_string(), ..Page::default() };
        match link(&[page], sketch, set) {
            Some(text) => Self { text, what: "a link to the position".into() },
            None => Self {
                text: sketch.rows_of_text(set),
                what: "rows that the editor can paste, since no link holds this board".into(),
            },
        }
    }

    /// A game that no fumen can hold gives its last position.
    pub(super) fn game(recording: &Recording) -> Self {
        let game = recording.game();
        let set = &game.rules().pieces;
        let last = Sketch::of_game(game);
        let left_out = (game.stats().pieces as usize).saturating_sub(MOST_PIECES);
        let pages = fumen_pages(&recording.games[recording.own()], left_out);
        let Some(text) = link(&pages, &last, set) else { return Self::position(&last, set) };
        let what = if left_out == 0 {
            "a link to the game".into()
        } else {
            format!("a link to the game's last {MOST_PIECES} pieces")
        };
        Self { text, what }
    }

    pub(super) fn open(self, cx: &mut Context) -> Transition {
        cx.clipboard = Some(self.text.clone());
        Transition::Open(Screen::Copied(self))
    }
}

fn link(pages: &[Page], sketch: &Sketch, set: &PieceSet) -> Option<String> {
    if sketch.width() != fumen::WIDTH || !set.is_tetrominoes() {
        return None;
    }
    Some(format!("{}{}", fumen::VIEWER, fumen::write(pages)?))
}
