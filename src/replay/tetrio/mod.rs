//! TETR.IO's replays. Each round of a `.ttrm` file becomes an ordinary replay, or is refused.

mod engine;
mod falling;
mod file;
mod garbage;
mod options;
mod random;
mod shift;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, ensure};

use super::date::Date;
use super::header::{Header, Player};
use super::record::Replay;
use super::recording::Recording;
use crate::arena::SeatId;
use crate::game::{Game, Input, Mode, SoftDrop, Ticks};
use crate::notation::{is_a_name, printable};
use crate::settings::{Layer, Preset, Value, resolve};
use engine::Engine;
use file::{Entrant, File};
use garbage::Garbage;
use options::Options;
use random::Random;

const MAX_PIECES: u64 = 10_000;
/// Whoever plays on from a round's end still gets this many of its pieces.
const SPARE_PIECES: u64 = 70;
/// Before this, cancelling an attack left the next hole where it was.
const CANCELLING_MOVES_HOLE_FROM: &str = "2025-05-06T19:00:00Z";

/// A match whose file has been read, and whose rounds have yet to be played.
pub struct TetrioMatch {
    file: File,
}

impl TetrioMatch {
    /// Whether the text is JSON, as none of our own replays is.
    pub fn recognises(text: &str) -> bool {
        text.trim_start().starts_with('{')
    }

    pub fn read(text: &str) -> Result<Self> {
        Ok(Self { file: File::read(text)? })
    }

    /// There is at least one.
    pub fn rounds(&self) -> usize {
        self.file.replay.rounds.len()
    }

    /// Plays the round of this index. The error says why it is refused.
    pub fn round(&self, index: usize) -> Result<Replay> {
        let entrants = self.entrants(index);
        let count = entrants.len();
        ensure!((1..=2).contains(&count), "it has {count} players, and only a duel can be opened");
        let options = entrants.iter().map(|entrant| Options::read(&entrant.replay.options));
        let options = options.collect::<Result<Vec<_>>>()?;
        let seats = entrants.iter().zip(&options).map(|(entrant, its)| player(entrant, its));
        let header = Header { seats: seats.collect::<Result<_>>()?, own: SeatId::FIRST };
        let mut recording = Recording::new(header);
        recording.games = recording.games.refereed();
        for (seat, entrant) in recording.games.ids().zip(entrants) {
            self.play(&mut recording, seat, entrant, &options[seat.0])
                .with_context(|| format!("{}'s game", name_of(entrant)))?;
        }
        let mut replay = recording.replay();
        replay.label.date = self.date();
        Ok(replay)
    }

    fn date(&self) -> Option<Date> {
        self.file.ts.as_ref()?.parse().ok()
    }

    /// A round lists its winner first, so the seats go by the order of the match's players.
    fn entrants(&self, index: usize) -> Vec<&Entrant> {
        let round = self.file.replay.rounds[index].iter();
        let mut entrants = Vec::from_iter(round.filter(|entrant| entrant.active != Some(false)));
        entrants.sort_by_cached_key(|entrant| {
            let mut users = self.file.users.iter();
            users.position(|user| user.username.as_ref() == Some(&entrant.username))
        });
        entrants
    }

    fn play(
        &self,
        recording: &mut Recording,
        seat: SeatId,
        entrant: &Entrant,
        options: &Options,
    ) -> Result<()> {
        let changed = CANCELLING_MOVES_HOLE_FROM.parse()?;
        let is_recent = self.date().is_none_or(|played| played > changed);
        let garbage = Garbage::new(options.garbage, options.seed, is_recent);
        Engine::new(&mut recording.games, seat, options, garbage).play(&entrant.replay)?;
        recording.games[seat].input(if entrant.alive { Input::Win } else { Input::Forfeit });
        check_totals(recording.games.game(seat), entrant)
    }
}

/// The name, cut down if need be to one that a player here could have.
fn name_of(entrant: &Entrant) -> String {
    const LONGEST: usize = 20;
    let name = printable(&String::from_iter(entrant.username.chars().take(LONGEST)));
    if is_a_name(name.trim()) { name.trim().into() } else { "?".into() }
}

/// One of the totals that TETR.IO recorded, by its path.
fn recorded(entrant: &Entrant, path: &str) -> Option<u64> {
    entrant.replay.results["stats"].pointer(path)?.as_u64()
}

fn player(entrant: &Entrant, options: &Options) -> Result<Player> {
    let pieces = recorded(entrant, "/piecesplaced").context("it is cut short, with no result")?;
    ensure!(pieces <= MAX_PIECES, "it is too long; the limit is {MAX_PIECES} pieces");
    // The handling is for whoever plays on, and has no effect on what is imported.
    let handling = options.handling;
    let ticks = |frames: f64| Ticks((frames.clamp(0.0, 60.0) * 1000.0 / 60.0).round() as u64);
    let factor = SoftDrop::Factor(handling.sdf.clamp(1.0, 40.0) as u32);
    let soft_drop = if handling.has_instant_soft_drop() { SoftDrop::Instant } else { factor };
    let rules = Layer::of([
        Value::Mode(Mode::Versus),
        Value::Rules(Preset::Tetrio),
        Value::Spins(options.spins),
        Value::Attack(options.attack),
        Value::Seed(Some(options.seed.unsigned_abs())),
        Value::Das(ticks(handling.das)),
        Value::Arr(ticks(handling.arr)),
        Value::DasCut(ticks(handling.dcd)),
        Value::SoftDrop(soft_drop),
        Value::Queue(Random::new(options.seed).deal((pieces + SPARE_PIECES) as usize)),
    ]);
    Ok(Player::new(&name_of(entrant), resolve(&[&rules])?.setup))
}

/// A game that ends in other totals than TETR.IO's went wrong somewhere, and must not be shown.
fn check_totals(game: &Game, entrant: &Entrant) -> Result<()> {
    let stats = game.stats();
    let totals = [
        ("pieces", recorded(entrant, "/piecesplaced"), stats.pieces),
        ("lines", recorded(entrant, "/lines"), stats.lines),
        ("attack", recorded(entrant, "/garbage/attack"), stats.attack),
        ("rows sent", recorded(entrant, "/garbage/sent").or(Some(stats.sent.into())), stats.sent),
    ];
    for (name, recorded, played) in totals {
        let recorded = recorded.with_context(|| format!("it is cut short, with no {name}"))?;
        ensure!(
            recorded == u64::from(played),
            "its totals cannot be reproduced: the file has {name} {recorded}, and its keys give \
             {played}"
        );
    }
    Ok(())
}
