//! The log of rated rounds: a file for each UTC day, with a line of JSON for each round. A round's
//! replay is in a folder of the same day, where no guest's practice can push it out.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Club;
use crate::arena::MAX_SEATS;
use crate::replay::{Date, Replay};
use crate::store::games::{game_id, is_game_id};
use crate::store::{Names, PlayerId, disk, lines, random};

/// Two guests can play no more rated rounds than this against each other in a day.
const ROUNDS_A_DAY: usize = 10;
const FOLDER: &str = "rounds";
const ENDING: &str = "jsonl";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LoggedRound {
    /// It starts with the time at which the round ended, and names the replay.
    pub id: String,
    /// They are in the replay's order.
    pub seats: Vec<Placing>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placing {
    pub guest: PlayerId,
    /// It counts from 1. Allies share a place, except for one who has left.
    pub place: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<usize>,
}

impl Placing {
    pub fn opposes(&self, other: &Self) -> bool {
        self.guest != other.guest && (self.team.is_none() || self.team != other.team)
    }
}

impl LoggedRound {
    pub fn new(seats: Vec<Placing>, ended: Date) -> Self {
        Self { id: game_id(ended, random() as u32), seats }
    }

    fn read(line: &[u8]) -> Option<Self> {
        let line = str::from_utf8(line).ok()?;
        let round = Self::read_duel(line).or_else(|| serde_json::from_str(line).ok())?;
        (2..=MAX_SEATS).contains(&round.seats.len()).then_some(round)
    }

    /// Most lines are duels just as a room writes them, which need no general parser.
    fn read_duel(line: &str) -> Option<Self> {
        let (id, mut rest) = line.strip_prefix(r#"{"id":""#)?.split_once('"')?;
        let mut number_after = |start: &str| {
            rest = rest.strip_prefix(start)?;
            let digits = &rest[..rest.bytes().take_while(u8::is_ascii_digit).count()];
            rest = &rest[digits.len()..];
            digits.parse::<u32>().ok()
        };
        let mut seat_after = |start: &str| {
            let guest = PlayerId(number_after(start)?);
            Some(Placing { guest, place: number_after(r#","place":"#)? as usize, team: None })
        };
        let seats = vec![seat_after(r#","seats":[{"guest":"#)?, seat_after(r#"},{"guest":"#)?];
        (rest == "}]}\n").then(|| Self { id: id.into(), seats })
    }

    pub fn date(&self) -> Date {
        Date::at_start_of(&self.id).unwrap_or_default()
    }

    /// Each two opponents, with the smaller id first.
    fn pairs(&self) -> impl Iterator<Item = [PlayerId; 2]> {
        self.seats.iter().flat_map(|one| {
            let later = self.seats.iter().filter(|other| one.guest.0 < other.guest.0);
            later.filter(|other| one.opposes(other)).map(|other| [one.guest, other.guest])
        })
    }

    /// A round counts only while everyone who played it is a guest, and is not banned.
    pub(super) fn counts(&self, names: &Names) -> bool {
        self.seats.iter().all(|seat| names.contains_key(&seat.guest))
    }
}

impl Club {
    /// Adds a round to the log, and files its replay. A round is void, and is left out, if the club
    /// ended it by closing or by a ban.
    pub fn log_round(&self, round: &LoggedRound, replay: &Replay) -> Result<()> {
        if self.is_closing() || !round.counts(&self.names()) {
            return Ok(());
        }
        let lock = self.lock(FOLDER)?;
        // The same guests may have been playing in another room too.
        let spent = self.spent_pairs(round.date());
        if round.pairs().any(|pair| spent.contains(&pair)) {
            return Ok(());
        }
        let line = serde_json::to_string(round)?;
        lines::append(&self.log_of_day(round.date()), &line).context("its result is lost")?;
        drop(lock);
        let path = self.replay_path(&round.id).context("the round has no proper id")?;
        let filed =
            self.check_space().and_then(|()| disk::write(&path, replay.to_string().as_bytes()));
        filed.context("its replay is lost")
    }

    /// The pairs who have had all their rated rounds against each other on that day.
    pub fn spent_pairs(&self, date: Date) -> Vec<[PlayerId; 2]> {
        let mut meetings = FxHashMap::<[PlayerId; 2], usize>::default();
        let lines = lines::read(&self.log_of_day(date)).into_iter().flatten();
        for round in lines.filter_map(|line| LoggedRound::read(&line.text)) {
            for pair in round.pairs() {
                *meetings.entry(pair).or_default() += 1;
            }
        }
        meetings.retain(|_, rounds| *rounds >= ROUNDS_A_DAY);
        meetings.into_keys().collect()
    }

    /// Gives `visit` each round, oldest first, and returns where the first damaged line is, if any.
    pub(super) fn read_rounds(&self, mut visit: impl FnMut(LoggedRound)) -> Result<Option<String>> {
        let mut damage = None;
        for path in self.logs() {
            for line in lines::read(&path).with_context(|| path.display().to_string())? {
                // A line with no end is still being written.
                let is_whole = line.text.ends_with(b"\n");
                match LoggedRound::read(&line.text) {
                    Some(round) => visit(round),
                    None if is_whole && damage.is_none() => {
                        damage = Some(format!("{}: line {}", path.display(), line.number));
                    }
                    None => {}
                }
            }
        }
        Ok(damage)
    }

    /// The bytes of the whole log, which tell cheaply whether it has changed.
    pub(super) fn log_length(&self) -> u64 {
        self.logs().iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum()
    }

    /// The text of a logged round's replay.
    pub fn replay_of_round(&self, id: &str) -> Result<String> {
        let path = self.replay_path(id).filter(|path| path.exists());
        disk::read_text(&path.context("the club has no replay of that round")?)
    }

    fn logs(&self) -> Vec<PathBuf> {
        let mut logs = disk::files_in(&self.file(FOLDER), ENDING);
        logs.sort();
        logs
    }

    pub fn log_of_day(&self, date: Date) -> PathBuf {
        self.file(FOLDER).join(date.day()).with_extension(ENDING)
    }

    /// The id may come from a guest, so it is checked before it becomes a path.
    fn replay_path(&self, id: &str) -> Option<PathBuf> {
        let date = Date::at_start_of(id).filter(|_| is_game_id(id))?;
        Some(self.file(FOLDER).join(date.day()).join(Path::new(id).with_extension("toml")))
    }
}
