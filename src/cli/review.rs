//! `tetris review`: a game's grades on screen, as a summary, or as JSON.

use std::fmt::Write;

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;
use strum::VariantArray;

use super::choice::Choice;
use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, open, read_layers};
use super::output;
use super::progress::Progress;
use crate::app::Purpose;
use crate::budget::Budget;
use crate::engine::{self, Thinker};
use crate::game::Game;
use crate::replay::{PieceReport, Recording};
use crate::settings::{Command, Layer, Settings};
use crate::store::Store;
use crate::terminal;
use crate::training::review::{self, Graded, Review, Step, review};

#[derive(Args)]
#[command(settings = is_personal)]
pub struct Grade {
    #[command(flatten)]
    choice: Choice,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
}

impl Grade {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        if !self.json && terminal::require().is_ok() {
            let opening = self.choice.opening(Purpose::Review, store)?;
            return open(opening, read_layers(flags, store)?, store);
        }
        let played = self.choice.read(store)?.playback()?.whole;
        let review = grade(&played, &read_layers(flags, store)?.settings)?;
        if let Some(accuracy) = review.accuracy() {
            store.keep_accuracy(&played, accuracy);
        }
        Ok(Request::Print(if self.json {
            output::json(&Printed::of(&review, played.game()))?
        } else {
            summary(&review, &played)?
        }))
    }
}

fn grade(recording: &Recording, settings: &Settings) -> Result<Review> {
    engine::end_all_on_a_signal();
    let seat = &recording.games[recording.own()];
    let thinker = Thinker::own(settings);
    let review = Progress::during(seat.game().stats().pieces.into(), "pieces", |progress| {
        review(seat, &thinker, &Budget::unlimited(), || progress.count_one())
    });
    if let Some(failure) = &review.failure {
        bail!("--engine: {failure}");
    }
    Ok(review)
}

fn summary(review: &Review, recording: &Recording) -> Result<String> {
    let Some(accuracy) = review.accuracy() else {
        return Ok("No piece was placed, so there is nothing to review.\n".into());
    };
    let mut text = String::new();
    let name = &recording.header().player().name;
    if !name.is_empty() {
        writeln!(text, "Player: {name}")?;
    }
    writeln!(text, "Accuracy: {accuracy:.1}%")?;
    let count = |&grade: &review::Grade| format!("{} {}", grade.name(), review.count(grade));
    let counts = Vec::from_iter(review::Grade::VARIANTS.iter().map(count));
    writeln!(text, "Pieces: {} ({})", review.graded.len(), counts.join(", "))?;
    writeln!(text, "Finesse faults: {}", review.finesse_faults())?;
    let Some((fault, times)) = review.commonest_fault() else {
        return Ok(text + "No placement was worse than good.\n");
    };
    writeln!(text, "Most often: {fault} ({times})\n\nThe moments that cost most:")?;
    for (index, reason) in review.costliest() {
        let Graded { at, grade, .. } = review.graded[index];
        writeln!(text, "  Piece {} at {}, {}. {reason}", index + 1, at.clock(), grade.name())?;
    }
    Ok(text)
}

#[derive(Serialize)]
struct Printed {
    accuracy: Option<f64>,
    placements: Vec<Placement>,
}

#[derive(Serialize)]
struct Placement {
    #[serde(flatten)]
    played: PieceReport,
    grade: &'static str,
    best: PieceReport,
    book: bool,
    reason: Option<String>,
    line: Vec<BetterPlacement>,
    time_ms: u64,
    finesse_fault: bool,
    shortest_keys: Option<Vec<&'static str>>,
}

#[derive(Serialize)]
struct BetterPlacement {
    #[serde(flatten)]
    piece: PieceReport,
    hold: bool,
}

impl Printed {
    fn of(review: &Review, game: &Game) -> Self {
        let report = |piece| PieceReport::of(piece, &game.rules().pieces, game.shapes());
        let better =
            |step: &Step| BetterPlacement { piece: report(step.placement.piece), hold: step.holds };
        let names = |keys: &[_]| keys.iter().map(|&key| Command::Play(key).name()).collect();
        let placement = |graded: &Graded| Placement {
            played: report(graded.played),
            grade: graded.grade.name(),
            best: report(graded.best()),
            book: graded.is_book,
            reason: graded.reason.map(|reason| reason.to_string()),
            line: graded.line.iter().map(better).collect(),
            time_ms: graded.at.0,
            finesse_fault: graded.fault.is_some(),
            shortest_keys: graded.fault.as_deref().map(names),
        };
        Self {
            accuracy: review.accuracy(),
            placements: review.graded.iter().map(placement).collect(),
        }
    }
}
