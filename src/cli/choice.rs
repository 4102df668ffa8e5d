//! Which game `tetris replay` and `tetris review` are about: a file, a round of it and a seat.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use crate::app::{Opening, Purpose, Rounds};
use crate::arena::SeatId;
use crate::notation::quoted;
use crate::replay::{Header, Playback, Replay, TetrioMatch};
use crate::store::{ReplayFile, Store, read_replay_file};

#[derive(Args)]
pub struct Choice {
    /// A replay file, a match from TETR.IO (.ttrm), or last for the latest game
    #[arg(value_name = "FILE|last")]
    file: PathBuf,
    /// The round of a match from TETR.IO, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    round: Option<u32>,
    /// The player to follow, by name or by the number of their seat
    #[arg(long, value_name = "NAME")]
    seat: Option<String>,
}

/// A replay whose own seat is the chosen one.
pub struct Chosen {
    /// What a message calls it.
    pub name: String,
    pub replay: Replay,
}

impl Chosen {
    pub fn playback(&self) -> Result<Playback> {
        Playback::load(&self.replay).context(self.name.clone())
    }
}

impl Choice {
    /// For printing. Of a match, that is the first round unless another was named.
    pub fn read(&self, store: &Store) -> Result<Chosen> {
        let (name, file) = self.read_file(store)?;
        if let ReplayFile::Tetrio(rounds) = &file
            && rounds.rounds() > 1
            && self.round.is_none()
        {
            let count = rounds.rounds();
            store.warnings.add(format!("{name}: this is round 1 of {count}; see --round"));
        }
        self.choose(name, file)
    }

    /// For the screen, where the player chooses a match's round unless one was named.
    pub fn opening(&self, purpose: Purpose, store: &Store) -> Result<Opening> {
        match self.read_file(store)? {
            (name, ReplayFile::Tetrio(rounds)) if self.round.is_none() => {
                self.list_rounds(&name, &rounds, purpose, store)
            }
            (name, file) => Ok(purpose.opening(self.choose(name, file)?.playback()?)),
        }
    }

    fn read_file(&self, store: &Store) -> Result<(String, ReplayFile)> {
        let path = if self.file == Path::new("last") { store.last()? } else { self.file.clone() };
        Ok((path.display().to_string(), read_replay_file(&path)?))
    }

    fn choose(&self, mut name: String, file: ReplayFile) -> Result<Chosen> {
        let round = self.round.unwrap_or(1) as usize;
        let mut replay = match file {
            ReplayFile::Ours(replay) => {
                ensure!(round == 1, "--round: {name} has only one round");
                replay
            }
            ReplayFile::Tetrio(rounds) => {
                let last = rounds.rounds();
                ensure!(round <= last, "--round: the last round of {name} is {last}");
                name = format!("{name}: round {round}");
                rounds.round(round - 1).context(name.clone())?
            }
        };
        replay.header = replay.header.seen_from(self.seat_in(&replay.header)?).into();
        Ok(Chosen { name, replay })
    }

    fn list_rounds(
        &self,
        name: &str,
        rounds: &TetrioMatch,
        purpose: Purpose,
        store: &Store,
    ) -> Result<Opening> {
        let play = |index| Playback::load(&rounds.round(index)?);
        let played = Vec::from_iter((0..rounds.rounds()).map(play));
        let Some(first) = played.iter().flatten().next() else {
            for (number, refusal) in (1..).zip(played.iter().filter_map(|one| one.as_ref().err())) {
                store.warnings.add(format!("{name}: round {number}: {refusal:#}"));
            }
            bail!("{name}: no round of it can be opened");
        };
        let seat = self.seat_in(first.whole.header())?;
        Ok(Opening::Rounds(Rounds::new(played, seat, purpose).into()))
    }

    /// An exact name comes first, then one in another case, and then a number.
    fn seat_in(&self, header: &Header) -> Result<SeatId> {
        let Some(wanted) = &self.seat else { return Ok(header.own) };
        let names = Vec::from_iter(header.seats.iter().map(|seat| seat.name.as_str()));
        let exact = names.iter().position(|name| name == wanted);
        let alike = names.iter().position(|name| name.to_lowercase() == wanted.to_lowercase());
        let numbered = (1..=names.len()).position(|number| number.to_string() == *wanted);
        let Some(index) = exact.or(alike).or(numbered) else {
            let seats = (1..).zip(&names).map(|(number, name)| format!("{number} {name}"));
            let seats = Vec::from_iter(seats).join(", ");
            bail!("--seat: {} is not in this game; its seats are {}", quoted(wanted), seats.trim());
        };
        Ok(SeatId(index))
    }
}
