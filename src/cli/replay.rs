//! `tetris replay` and `tetris review`: a recorded game, on screen or printed.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use serde::Serialize;

use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, open, read_layers};
use super::progress::Progress;
use super::{fumen, output};
use crate::app::Opening;
use crate::budget::Budget;
use crate::engine::{self, Thinker};
use crate::replay::{PieceReport, Playback, Recording, Report};
use crate::settings::{Layer, Settings};
use crate::store::{Store, read_replay};
use crate::training::review::{Graded, Review, review};

#[derive(Args)]
#[command(settings = is_personal)]
pub struct Watch {
    /// A replay file, or last for the latest game
    #[arg(value_name = "FILE|last")]
    file: PathBuf,
    /// Print the state at its end as JSON
    #[arg(long)]
    json: bool,
    /// Print the board at its end as a fumen
    #[arg(long, conflicts_with = "json")]
    fumen: bool,
    /// Print the whole game as a fumen, with a page for each piece
    #[arg(long, conflicts_with = "json")]
    pages: bool,
}

#[derive(Args)]
#[command(settings = is_personal)]
pub struct Grade {
    /// A replay file, or last for the latest game
    #[arg(value_name = "FILE|last")]
    file: PathBuf,
    /// Print the grades as JSON
    #[arg(long)]
    json: bool,
}

fn path_of(file: &Path, store: &Store) -> Result<PathBuf> {
    if file == Path::new("last") { store.last() } else { Ok(file.into()) }
}

impl Watch {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let path = path_of(&self.file, store)?;
        let replay = read_replay(&path)?;
        let name = path.display().to_string();
        if !(self.json || self.fumen || self.pages) {
            let playback = Playback::load(&replay).context(name)?;
            return open(Opening::Replay(playback.into()), read_layers(flags, store)?, store);
        }
        let played = replay.play().context(name.clone())?;
        let mismatch = replay.mismatch(&played);
        if let Some(mismatch) = &mismatch {
            store.warnings.add(format!("{name}: {mismatch}"));
        }
        let verified = replay.own_track().claimed.map(|_| mismatch.is_none());
        let report = Report { verified, ..Report::of(&played) };
        Ok(Request::Print(if self.pages {
            fumen::of_game(&played)?
        } else if self.fumen {
            report.fumen.context(fumen::SIZE_LIMIT).context("--fumen")? + "\n"
        } else {
            output::json(&report)?
        }))
    }
}

impl Grade {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        let path = path_of(&self.file, store)?;
        let played = read_replay(&path)?.play().context(path.display().to_string())?;
        let layers = read_layers(flags, store)?;
        if self.json {
            return grades(&played, &layers.settings).map(Request::Print);
        }
        open(Opening::Review(Playback::of(&played).into()), layers, store)
    }
}

#[derive(Serialize)]
struct Placement {
    #[serde(flatten)]
    played: PieceReport,
    grade: &'static str,
    best: PieceReport,
    time_ms: u64,
    finesse_fault: bool,
}

fn grades(recording: &Recording, settings: &Settings) -> Result<String> {
    engine::end_all_on_a_signal();
    let game = recording.game();
    let seat = &recording.games[recording.own()];
    let thinker = Thinker::own(settings);
    let Review { graded, failure } =
        Progress::during(game.stats().pieces.into(), "pieces", |progress| {
            review(seat, &thinker, &Budget::unlimited(), || progress.count_one())
        });
    if let Some(failure) = failure {
        bail!("--engine: {failure}");
    }
    let report = |piece| PieceReport::of(piece, &game.rules().pieces, game.shapes());
    let placement = |graded: Graded| Placement {
        played: report(graded.played),
        grade: graded.grade.name(),
        best: report(graded.best()),
        time_ms: graded.at.0,
        finesse_fault: graded.fault.is_some(),
    };
    output::json_list("placements", graded.into_iter().map(placement))
}
