//! The parts of a lesson that a fumen's pages make.

use std::sync::Arc;

use super::build::{Step, Target};
use super::drawing::Drawing;
use super::{Part, Pieces};
use crate::board::{Board, Stack};
use crate::budget::{Budget, Spent};
use crate::game::{Random, Rules};
use crate::notation::fumen::{self, Page, Placed, Quiz};
use crate::notation::one_line;
use crate::training::StartingBoard;

/// A fumen's field is taller than the default well, and a piece needs room above it.
const HEADROOM: i32 = 2;

/// Each page's piece is a step. A new part starts wherever a page's field is not what the piece
/// before it left. A piece that cannot be brought to its place is left out, and so is shown as part
/// of the next field.
pub fn played_parts(pages: &[Page], budget: &Budget) -> Result<Vec<Part>, Spent> {
    let mut runs: Vec<(StartingBoard, Vec<Step>)> = Vec::new();
    let mut left: Option<Stack> = None;
    let mut comment = String::new();
    for page in pages {
        budget.spend(1)?;
        if !comment_of(page).is_empty() {
            comment = comment_of(page);
        }
        let Some(Played { start, target, leaves }) =
            page.piece.and_then(|piece| Played::of(page, piece))
        else {
            continue;
        };
        let step = Step { targets: vec![target], comment: std::mem::take(&mut comment) };
        match runs.last_mut() {
            Some((first, steps)) if left.as_ref() == Some(start.board.stack()) => {
                let height = first.rules.height.max(start.rules.height);
                Arc::make_mut(&mut first.rules).height = height;
                steps.push(step);
            }
            _ => runs.push((start, vec![step])),
        }
        left = Some(leaves);
    }
    let part = |(start, steps): (StartingBoard, Vec<Step>)| Part {
        start,
        pieces: Pieces::InTurn(steps.into()),
    };
    Ok(runs.into_iter().map(part).collect())
}

/// A page's piece, which can be steered to its place.
struct Played {
    start: StartingBoard,
    target: Target,
    leaves: Stack,
}

impl Played {
    fn of(page: &Page, Placed { name, cells }: Placed) -> Option<Self> {
        let [.., (_, highest)] = cells;
        let rules = rules_for(&page.board, highest + 1);
        let mut target = Target { kind: rules.pieces.named(name)?, cells, spin_rows: None };
        target.follow_clear(rules.board.as_ref()?.stack());
        let start = StartingBoard::new(rules);
        let piece = target.piece(&start.shapes)?;
        let view = start.deal(vec![piece.kind])?;
        let placement = view.choices(&view.position).find(|choice| choice.piece == piece)?;
        Some(Self { start, target, leaves: view.after(&view.position, placement).stack })
    }
}

/// The coloured pieces in each field are a part. Those that cannot be built in any order are a
/// picture, and no lesson.
pub fn drawn_parts(pages: &[Page], budget: &Budget) -> Result<Vec<Part>, Spent> {
    let plain = StartingBoard::new(Rules::default());
    let mut parts = Vec::new();
    for page in pages {
        budget.spend(1)?;
        let readings =
            [Drawing::of_all_colors(&page.board), Drawing::of_whole_pieces(&page.board, &plain)];
        for drawing in readings {
            let start = StartingBoard::new(rules_for(&drawing.board(), 0));
            if let Some(targets) = drawing.order(&start, &mut Random::new(0), budget)? {
                let known = Step { targets, comment: comment_of(page) };
                parts.push(Part { start, pieces: Pieces::Drawn { drawing, known } });
                break;
            }
        }
    }
    Ok(parts)
}

/// The default rules on this board, with room for it and for pieces that reach `top`.
fn rules_for(picture: &[String], top: i32) -> Rules {
    let default = Rules::default();
    let height = (top.max(picture.len() as i32) + HEADROOM).max(default.height);
    let board = Board::from_picture(&picture.join("\n"), fumen::WIDTH, height, &default.pieces);
    Rules { board: board.ok(), height, ..default }
}

fn comment_of(page: &Page) -> String {
    match Quiz::read(&page.comment) {
        Some(quiz) => one_line(&quiz.remark),
        None => one_line(&page.comment),
    }
}
