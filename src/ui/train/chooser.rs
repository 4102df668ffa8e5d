//! The lists under Train, each line with how far the player has got.

use ratatui::prelude::*;
use strum::VariantArray;

use crate::app::{Choices, Chooser, Outlines, Topic};
use crate::board::{Board, Color, PieceSet};
use crate::store::Progress;
use crate::training::perfect::{EMPTY_BOARD, FIRST_SET_UP};
use crate::ui::canvas::Canvas;
use crate::ui::hints::{BACK, CHOOSE, hint};
use crate::ui::lists::{self, Choice};
use crate::ui::tiles::{Scale, Tiles};

/// A standard board at the normal scale, with a margin.
const PICTURE_COLUMNS: u16 = 24;

pub fn draw(canvas: &mut Canvas, area: Rect, chooser: &Chooser) {
    let progress = chooser.progress.get().cloned().unwrap_or_default();
    let green = canvas.palette.text(Color::Green);
    let choice =
        |name: &str, state: &str, about: &str| Choice::new(name, state.to_owned().fg(green), about);
    let mut choices = Vec::new();
    let title = match &chooser.choices {
        Choices::Topics => {
            for &topic in Topic::VARIANTS {
                let (name, about) = words(topic);
                choices.push(choice(name, &state(topic, &progress).unwrap_or_default(), about));
            }
            "Train".into()
        }
        Choices::Openers(all) => {
            for lesson in all.iter() {
                let state = match progress.lessons.get(&lesson.name).copied().unwrap_or(0) {
                    0 => "",
                    Outlines::LEARNED.. => "learned",
                    _ => "learning",
                };
                choices.push(choice(&lesson.title, state, &lesson.about));
            }
            "Openers".into()
        }
        Choices::Puzzles(all) => {
            for (number, puzzle) in (1..).zip(all.iter()) {
                let width = if puzzle.chapter.is_empty() { 0 } else { 16 };
                let name = format!("{number:2}  {:width$.width$}{}", puzzle.chapter, puzzle.name);
                let state = if progress.solved.contains(&puzzle.name) { "solved" } else { "" };
                choices.push(choice(&name, state, &format!("Goal: {}", puzzle.goal)));
            }
            let solved = all.iter().filter(|puzzle| progress.solved.contains(&puzzle.name));
            format!("Puzzles · {} of {} solved", solved.count(), all.len())
        }
    };
    let hints = [hint("enter", "open"), CHOOSE, BACK];
    let Choices::Openers(all) = &chooser.choices else {
        return lists::choices(canvas, area, &title, &hints, &choices, chooser.selected);
    };
    let columns = canvas.sized(PICTURE_COLUMNS, 2 * PICTURE_COLUMNS);
    let free =
        lists::choices_beside(canvas, area, &title, &hints, &choices, chooser.selected, columns);
    if let Some(board) = &all[chooser.selected].picture {
        picture(canvas, free, board);
    }
}

/// An opener's finished stack, as large as it fits.
fn picture(canvas: &mut Canvas, area: Rect, board: &Board) {
    let set = PieceSet::tetrominoes();
    let mut tiles = Tiles::new(&set, board.stack().width(), board.stack().top());
    tiles.dot_rows(board.stack().top());
    tiles.set_blocks(board.blocks());
    let fits = |&scale: &Scale| {
        let size = tiles.size(scale);
        size.width <= area.width && size.height <= area.height
    };
    if let Some(scale) = Scale::all(&canvas.palette).find(fits) {
        tiles.paint_centred(canvas, area, scale);
    }
}

/// A topic's name, and a line about it.
fn words(topic: Topic) -> (&'static str, &'static str) {
    match topic {
        Topic::Puzzles => ("Puzzles", "Tucks, spins, combos and more, from easy to hard."),
        Topic::Openers => ("Openers", "Learn how strong players stack their first pieces."),
        Topic::FirstSetUp => ("Perfect clear: first set-up", "Four pieces can empty the board."),
        Topic::EmptyBoard => ("Perfect clear: empty board", "Ten pieces can clear four lines."),
        Topic::Combo => ("Combo", "Clear with every piece, in a well four wide."),
        Topic::Survival => ("Survival", "Last as long as you can, as garbage rises ever faster."),
        Topic::Finesse => ("Finesse", "Play a piece again whenever it took too many keys."),
        Topic::Editor => ("Editor", "Draw any position, and play it, solve it or share it."),
        Topic::Review => {
            ("Review the last game", "See each placement graded, and retry the worst.")
        }
        Topic::Progress => ("Progress", "Your results, speed and finesse, game by game."),
    }
}

fn state(topic: Topic, progress: &Progress) -> Option<String> {
    let rate = |start| Some(format!("{}% cleared", progress.perfect.get(start)?.rate()?));
    match topic {
        Topic::Puzzles if !progress.solved.is_empty() => {
            Some(format!("{} solved", progress.solved.len()))
        }
        Topic::FirstSetUp => rate(FIRST_SET_UP),
        Topic::EmptyBoard => rate(EMPTY_BOARD),
        _ => None,
    }
}
