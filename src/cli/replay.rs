//! `tetris replay`: a recorded game, on screen or printed.

use anyhow::{Context, Result};
use clap::Args;

use super::choice::Choice;
use super::flags::{SettingFlags, is_personal};
use super::launch::{Request, open, read_layers, today};
use super::{fumen, output};
use crate::app::{App, Launch, Opening, Purpose};
use crate::replay::{Playback, Report};
use crate::settings::Layer;
use crate::store::Store;
use crate::terminal;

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
    /// Print the replay's file
    #[arg(long, conflicts_with_all = ["json", "fumen", "pages"])]
    print: bool,
    /// Print the game as an asciicast, for asciinema to play
    #[arg(long, conflicts_with_all = ["json", "fumen", "pages", "print"])]
    cast: bool,
}

impl Watch {
    pub(super) fn request(&self, flags: Layer, store: &Store) -> Result<Request> {
        if self.print {
            return Ok(Request::Print(self.choice.read(store)?.replay.to_string()));
        }
        if self.cast {
            return self.cast(flags, store).map(Request::Print);
        }
        if !(self.json || self.fumen || self.pages) {
            let opening = self.choice.opening(Purpose::Watch, store)?;
            return open(opening, read_layers(flags, store)?, store);
        }
        let chosen = self.choice.read(store)?;
        let Playback { whole: played, mismatch, .. } = chosen.playback()?;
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

    fn cast(&self, flags: Layer, store: &Store) -> Result<String> {
        let playback = self.choice.read(store)?.playback()?;
        let length = playback.length();
        let opening = Opening::Replay(playback.into());
        let launch = Launch::new(opening, read_layers(flags, store)?, String::new());
        // The app gets no store, so that no warning of this machine's is drawn into the cast.
        let mut app = App::new(launch, &Store::default(), today(), 0);
        terminal::cast(&mut app, length).context("--cast")
    }
}
