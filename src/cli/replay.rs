//! `tetris replay`: a recorded game, on screen or printed.

use anyhow::{Context, Result};
use clap::Args;

use super::choice::Choice;
use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, open, read_layers};
use super::{fumen, output};
use crate::app::Purpose;
use crate::replay::{Playback, Report};
use crate::settings::Layer;
use crate::store::Store;

#[derive(Args)]
#[command(settings = is_personal)]
pub struct Watch {
    #[command(flatten)]
    choice: Choice,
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

impl Watch {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        if !(self.json || self.fumen || self.pages) {
            let opening = self.choice.opening(Purpose::Watch, store)?;
            return open(opening, read_layers(flags, store)?, store);
        }
        let chosen = self.choice.read(store)?;
        let Playback { whole: played, mismatch } = chosen.playback()?;
        if let Some(mismatch) = &mismatch {
            store.warnings.add(format!("{}: {mismatch}", chosen.name));
        }
        let verified = chosen.replay.own_track().claimed.map(|_| mismatch.is_none());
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
