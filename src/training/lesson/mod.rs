//! Lessons: pieces to put in given places, from a built-in opener or from any fumen.

mod build;
mod drawing;
mod pages;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use toml_edit::{DocumentMut, Table};

pub use build::Build;
use build::Step;
use drawing::Drawing;

use super::perfect::Dealer;
use super::{Aim, Exercise, Solution, StartingBoard};
use crate::board::{Board, Draw, Kind, Pattern};
use crate::budget::{Budget, Spent};
use crate::game::{Random, Rules, grouped};
use crate::notation::{fumen, lasting_hash};

/// The rarest opener fits about one deal in a hundred.
const DEALS_TRIED: usize = 5000;
/// Reading a fumen gives up after so many positions, over all its pages.
const MAX_POSITIONS: u64 = 100_000;

#[derive(Clone)]
pub struct Lesson {
    /// What `tetris learn` calls the lesson, and what its progress is kept under.
    pub name: String,
    pub title: String,
    pub about: String,
    /// An opener's first pieces.
    pub picture: Option<Board>,
    /// The perfect clears that an opener is known for.
    pub perfect_clears: Option<Dealer>,
    /// The parts are played in turn. An opener has one.
    parts: Vec<Part>,
}

/// The pieces to place on one board.
#[derive(Clone)]
struct Part {
    start: StartingBoard,
    pieces: Pieces,
}

#[derive(Clone)]
enum Pieces {
    /// An opener and its mirror. Real bags are dealt until some allow one of the two.
    FromBags([Arc<[Step]>; 2]),
    /// The pieces come in the order of the steps.
    InTurn(Arc<[Step]>),
    /// The pieces come in any order that builds the drawing. `known` has them in one such order.
    Drawn { drawing: Drawing, known: Step },
}

impl Lesson {
    pub fn openers() -> Vec<Self> {
        let file: DocumentMut =
            include_str!("openers.toml").parse().expect("a test reads the openers");
        let start = StartingBoard::new(Rules::default());
        tables(&file, "opener").map(|table| Self::opener(table, &start)).collect()
    }

    fn opener(table: &Table, start: &StartingBoard) -> Self {
        let steps = |drawn: fn(&str) -> String| {
            let step = |step: &Table| {
                let picture = Vec::from_iter(text(step, "board").lines().map(drawn));
                let targets = Drawing::of_all_colors(&picture).whole_pieces(start);
                Step { targets, comment: text(step, "tip").into() }
            };
            tables(table, "step").map(step).collect()
        };
        let pieces = Pieces::FromBags([steps(str::to_owned), steps(mirror)]);
        Self {
            name: text(table, "name").into(),
            title: text(table, "title").into(),
            about: text(table, "about").into(),
            picture: tables(table, "step").next().and_then(|step| {
                let Rules { width, height, pieces, .. } = &*start.rules;
                Board::from_picture(text(step, "board"), *width, *height, pieces).ok()
            }),
            perfect_clears: perfect_clears(table, &start.rules),
            parts: vec![Part { start: start.clone(), pieces }],
        }
    }

    /// Each page's piece is a step. Where no page has one, the coloured pieces in each field are.
    pub fn of_fumen(text: &str, budget: &Budget) -> Result<Self, String> {
        let pages = fumen::pages(text)?;
        let budget = budget.at_most(MAX_POSITIONS);
        let parts = if pages.iter().any(|page| page.piece.is_some()) {
            pages::played_parts(&pages, &budget)
        } else {
            pages::drawn_parts(&pages, &budget)
        };
        let parts = parts.map_err(|Spent| {
            let limit = grouped(MAX_POSITIONS);
            format!(
                "no order for this fumen's pieces was found within the limit of {limit} positions"
            )
        })?;
        if parts.is_empty() {
            return Err(
                "this fumen has no piece that can be played; --board plays on its field".into()
            );
        }
        let name = format!("fumen {:08x}", lasting_hash(text));
        Ok(Self {
            name,
            title: "Fumen".into(),
            about: String::new(),
            picture: None,
            perfect_clears: None,
            parts,
        })
    }

    /// An opener and its mirror, before their first piece.
    pub(super) fn builds(&self) -> Vec<Build> {
        match &self.parts[0].pieces {
            Pieces::FromBags(both) => both.iter().cloned().map(Build::new).collect(),
            Pieces::InTurn(_) | Pieces::Drawn { .. } => Vec::new(),
        }
    }

    /// How many deals make one run.
    pub fn length(&self) -> usize {
        self.parts.len()
    }

    /// A deal that allows this part of the run.
    pub fn deal(&self, part: usize, random: &mut Random, budget: &Budget) -> Option<Exercise> {
        self.parts[part].deal(random, budget)
    }
}

impl Part {
    fn deal(&self, random: &mut Random, budget: &Budget) -> Option<Exercise> {
        match &self.pieces {
            Pieces::FromBags(both) => {
                (0..DEALS_TRIED).take_while(|_| !budget.is_spent()).find_map(|_| {
                    let steps = random.pick(&both.each_ref());
                    self.deal_bags(steps, random, budget)
                })
            }
            Pieces::InTurn(steps) => self.exercise(steps, kinds_of(steps)),
            Pieces::Drawn { drawing, known } => {
                let mut step = known.clone();
                if let Ok(Some(targets)) = drawing.order(&self.start, random, budget) {
                    step.targets = targets;
                }
                let steps = [step].into();
                self.exercise(&steps, kinds_of(&steps))
            }
        }
    }

    /// Shuffled bags, if they happen to allow the steps.
    fn deal_bags(
        &self,
        steps: &Arc<[Step]>,
        random: &mut Random,
        budget: &Budget,
    ) -> Option<Exercise> {
        let bag: Vec<_> = self.start.rules.pieces.kinds().collect();
        let placed = kinds_of(steps).len();
        // One more piece lets the last be chosen by hold.
        let length = if placed.is_multiple_of(bag.len()) { placed } else { placed + 1 };
        let bags = std::iter::repeat_with(|| random.shuffled(&bag));
        let exercise = self.exercise(steps, bags.flatten().take(length).collect())?;
        matches!(exercise.solve(budget), Solution::Found(_)).then_some(exercise)
    }

    fn exercise(&self, steps: &Arc<[Step]>, queue: Vec<Kind>) -> Option<Exercise> {
        let aim = Aim::Build(Build::new(steps.clone()));
        Some(Exercise { view: self.start.deal(queue)?, aim })
    }
}

/// The drill that starts from the step which gives `perfect`, the lines to clear. Its deals begin
/// with what the opener has left of a bag.
fn perfect_clears(opener: &Table, rules: &Rules) -> Option<Dealer> {
    let steps = Vec::from_iter(tables(opener, "step"));
    let last = steps.iter().position(|step| step.contains_key("perfect"))?;
    let lines = steps[last]["perfect"].as_integer()? as u32;
    let letters = String::from_iter(steps[..=last].iter().map(|step| text(step, "board")));
    let placed = |kind: &Kind| letters.to_uppercase().matches(rules.pieces[*kind].name).count();
    let fewest = rules.pieces.kinds().map(|kind| placed(&kind)).min()?;
    let from = Vec::from_iter(rules.pieces.kinds().filter(|kind| placed(kind) == fewest));
    let queue = Pattern { draws: vec![Draw { count: from.len(), from }] };
    let rules = Rules { lines: Some(lines), queue, ..rules.clone() };
    let name = format!("after {}", text(opener, "title"));
    Some(Dealer::either_way_round(name, text(steps[last], "board"), &rules))
}

fn kinds_of(steps: &[Step]) -> Vec<Kind> {
    steps.iter().flat_map(|step| &step.targets).map(|target| target.kind).collect()
}

fn tables<'t>(table: &'t Table, key: &str) -> impl Iterator<Item = &'t Table> + use<'t> {
    table.get(key).and_then(|item| item.as_array_of_tables()).into_iter().flatten()
}

fn text<'t>(table: &'t Table, key: &str) -> &'t str {
    table.get(key).and_then(|item| item.as_str()).unwrap_or_default()
}

pub(super) fn mirror(row: &str) -> String {
    let twin = |letter| match letter {
        'S' => 'Z',
        'Z' => 'S',
        'J' => 'L',
        'L' => 'J',
        other => other,
    };
    row.chars().rev().map(twin).collect()
}
