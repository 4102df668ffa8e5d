//! Which built-in openers a game is following.

use super::moves::Move;
use crate::board::Stack;
use crate::notation::fumen;
use crate::training::lesson::{Build, Lesson};

pub struct Book {
    /// Each opener and each mirror, before its first piece.
    openers: Vec<Build>,
    /// Those that every move since the board was empty has followed.
    followed: Vec<Build>,
    /// What those moves have built, without any garbage.
    stack: Stack,
}

impl Book {
    pub fn new() -> Self {
        let openers = Lesson::openers().iter().flat_map(Lesson::builds).collect();
        Self { openers, followed: Vec::new(), stack: Stack::new(fumen::WIDTH) }
    }

    /// Takes the game's next move, and says whether it follows an opener.
    pub fn follow(&mut self, next: &Move) -> bool {
        let view = &next.view;
        let is_standard = view.rules.width == fumen::WIDTH && view.rules.pieces.is_tetrominoes();
        if is_standard && view.position.stack.top() == 0 {
            self.followed = self.openers.clone();
            self.stack = view.position.stack.clone();
        }
        let made = next.on(&self.stack);
        let after = |build: &Build| build.after(&self.stack, &view.shapes, made?);
        self.followed = self.followed.iter().filter_map(after).collect();
        if let Some(made) = made
            && !self.followed.is_empty()
        {
            self.stack.place(view.shapes.of(made.piece), made.piece.x, made.piece.y);
            self.stack.remove_full_rows();
        }
        !self.followed.is_empty()
    }
}
